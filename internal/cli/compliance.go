package cli

import (
	"cmp"
	"errors"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tosagen/tosagen/gen"
	"github.com/tosagen/tosagen/internal/cli/config"
)

func newComplianceCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "compliance --lang LANGUAGE",
		Short: "Write which types each operator takes, and who offers them, as code or data",
		Example: `  tosagen compliance --lang cpp --mlir 22 --skip-unknown -o TosaComplianceData.h.inc
  tosagen compliance --lang cpp --update CONV2D,MATMUL -o TosaComplianceData.h.inc
  tosagen compliance --lang cpp --sections -o TosaSpec.h.inc
  tosagen compliance --lang cpp --standalone -o tosa.h
  tosagen compliance --lang cpp --glue tosa.h -o tosa_mlir.h
  tosagen compliance --lang go --package tosa --target TOSA-1.0+INT -o tosa.go
  tosagen compliance --lang python -o tosa.py
  tosagen compliance --lang json -o tosa.json
  tosagen compliance --lang markdown --backend npu.yaml -o SUPPORTED.md
  tosagen compliance --lang tablegen -o TosaSpec.td`,
	}
	j := newJob(cmd)
	var update []string
	cmd.PreRunE = func(*cobra.Command, []string) error {
		if cmd.Flags().Changed("update") {
			j.Update = []config.Word{}
			if j.Path == "" || j.Path == "-" {
				return errors.New("--update needs the table to change; give it with -o")
			}
		}
		if cmd.Flags().Changed("glue") && j.Glue == "" {
			return errors.New("--glue needs the name of the standalone header")
		}
		for _, name := range update {
			j.Update = append(j.Update, config.Word{Text: strings.TrimSpace(name)})
		}
		err := j.CheckCompliance("--")
		j.Package = cmp.Or(j.Package, os.Getenv("GOPACKAGE"))
		return err
	}
	j.addFileFlag(cmd)
	j.addOverrideFlag(cmd)
	j.addRuleFlags(cmd)
	addChoice(cmd, &j.Lang, "lang", "the language; cpp is MLIR's TosaComplianceData.h.inc", config.Languages...)
	addChoice(cmd, &j.MLIR, "mlir", "the MLIR release that cpp or tablegen is for (default main)", gen.MLIRReleases()...)
	flags := cmd.Flags()
	flags.BoolVar(&j.SkipUnknown, "skip-unknown", false, "leave out the rows that need a name which that MLIR release lacks")
	flags.StringSliceVar(&update, "update", nil,
		"rewrite only these `operators` in MLIR's table, with commas between them")
	complete(cmd, "update", j.completeOperator)
	flags.BoolVar(&j.Sections, "sections", false,
		"with cpp, write the types, versions and levels that MLIR has beside its table")
	flags.BoolVar(&j.Standalone, "standalone", false,
		"with cpp, write a C++17 header with look-ups and a validator, and no MLIR")
	flags.StringVar(&j.Glue, "glue", "",
		"with cpp, write a header that checks MLIR's operations, on top of the standalone `header` of this name")
	flags.StringVar(&j.Namespace, "namespace", "", "the `name` of the standalone header's namespace (default tosa)")
	flags.StringVar(&j.Package, "package", "", "the `name` of the Go package (default $GOPACKAGE, else tosa)")
	return cmd
}
