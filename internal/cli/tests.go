package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tosagen/tosagen/gen"
	"github.com/tosagen/tosagen/internal/cli/config"
	"github.com/tosagen/tosagen/internal/model/mlirtext"
	"github.com/tosagen/tosagen/internal/review/query"
	"github.com/tosagen/tosagen/internal/suite/index"
)

func newTestsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "tests --target TARGET --outdir DIR",
		Short: "Write a suite of small graphs that a compiler must accept or refuse",
		Long: `Write a suite of small graphs that a compiler must accept or refuse: one for each choice of types,
and one on each side of every bound of the rules. tests.json lists them, and what is missing.
They try what a compiler accepts, and not what it computes.`,
		Example: `  tosagen tests --target TOSA-1.0+INT+8k --outdir suite
  tosagen tests --backend npu.yaml --lang tosa --operators CONV2D,RESCALE --outdir suite
  tosagen tests run suite -- npu-compile {}`,
	}
	j := newJob(cmd)
	var operators []string
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		if len(args) > 0 && !strings.HasSuffix(strings.ToLower(args[0]), ".xml") {
			return refuseSubcommand(cmd, args)
		}
		return onlyFlags(cmd, args)
	}
	cmd.PreRunE = func(*cobra.Command, []string) error {
		for _, name := range operators {
			j.Operators = append(j.Operators, config.Word{Text: strings.TrimSpace(name)})
		}
		if j.Path == "" || j.Path == "-" {
			return errors.New("--outdir is missing; it names the folder of the suite")
		}
		return j.CheckTests("--")
	}
	j.addRuleFlags(cmd)
	cmd.Flag("target").Usage = "the `target` that the compiler is for, such as TOSA-1.0+INT+int16+8k"
	cmd.Flags().StringVar(&j.Path, "outdir", "", "the `folder` to write")
	cmd.Flags().StringSliceVar(&operators, "operators", nil,
		"test only these `operators`, with commas between them (default all)")
	complete(cmd, "operators", j.completeOperator)
	addChoice(cmd, &j.Lang, "lang", "the form of the files (default mlir)", index.Languages...)
	addChoice(cmd, &j.MLIR, "mlir", "the MLIR release that must parse them (default 22)", mlirtext.ReleaseNames()...)
	cmd.AddCommand(newTestsRunCommand())
	return cmd
}

func renderTests(r request) (gen.Output, error) {
	operators, err := r.testedOperators()
	if err != nil {
		return gen.Output{}, err
	}
	return gen.Tests(r.whole, gen.TestsOptions{
		Options: r.options, Language: r.Lang, Release: r.MLIR, Operators: operators,
	})
}

// testedOperators returns those that are asked for and not excluded, in the order of the specification.
func (r request) testedOperators() ([]string, error) {
	var asked, tested []string
	for _, name := range r.Operators {
		op, err := query.FindOperator(r.whole, name.Text)
		if err != nil {
			return nil, name.Fault(err)
		}
		asked = append(asked, op.Name)
	}
	for _, op := range r.spec.Operators {
		if asked == nil || slices.Contains(asked, op.Name) {
			tested = append(tested, op.Name)
		}
	}
	if tested == nil {
		return nil, fmt.Errorf("every operator is excluded, so %s would have no tests", r.Path)
	}
	return tested, nil
}
