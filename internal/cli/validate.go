package cli

import (
	"errors"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"github.com/tosagen/tosagen/internal/input/textfile"
	"github.com/tosagen/tosagen/internal/model"
	"github.com/tosagen/tosagen/internal/model/graph"
	"github.com/tosagen/tosagen/internal/model/judge"
	"github.com/tosagen/tosagen/internal/model/report"
	"github.com/tosagen/tosagen/internal/rules/compile"
	"github.com/tosagen/tosagen/spec"
)

// validator holds the flags of "tosagen validate".
type validator struct {
	input
	format string
}

func newValidateCommand() *cobra.Command {
	v := &validator{format: "text"}
	var list strings.Builder
	for _, rule := range report.Rules {
		fmt.Fprintf(&list, "\n  %-12s%s", rule.ID, rule.Purpose)
	}
	cmd := &cobra.Command{
		Use:   "validate FILE...",
		Short: "Say whether a target can run a model, and which is the smallest that can",
		Long: `Say whether a target can run a model, and which is the smallest that can. A FILE is
a .tosa flatbuffer, its JSON form, or MLIR text; - is standard input. With no --target,
it takes the one that the model declares, and else asks whether any would do.

Exit 0 if all models are legal, 1 if one is not, and 2 if one cannot be read.

Rules:` + list.String(),
		Example: `  tosagen validate model.tosa
  tosagen validate model.mlir --target TOSA-1.0+INT+8k
  mlir-opt model.mlirbc | tosagen validate - --format json`,
		Args: needArgs(1, math.MaxInt),
		RunE: v.run,
	}
	v.addFlags(cmd)
	v.addConditionsFlag(cmd)
	v.addTargetFlag(cmd, "the `target` that must run the models")
	addChoice(cmd, &v.format, "format", "how to print the verdicts", "text", "json", "github", "sarif")
	return cmd
}

func (v *validator) run(cmd *cobra.Command, paths []string) error {
	readers := slices.Concat(paths, []string{v.xml})
	if at := slices.Index(readers, stdinPath); at >= 0 && slices.Contains(readers[at+1:], stdinPath) {
		return errors.New(`"-" stands for standard input, which can be read only once`)
	}
	// The first model is read, and its conditions parsed, while the specification loads.
	readFirst := sync.OnceValues(func() (*graph.Model, error) { return readModel(paths[0]) })
	go prepareConditions(readFirst)
	j, target, err := v.loadJudge(cmd)
	if err != nil {
		return err
	}
	results := make([]report.Result, len(paths))
	for i, path := range paths {
		read := func() (*graph.Model, error) { return readModel(path) }
		if i == 0 {
			read, readFirst = readFirst, nil
		}
		results[i] = judgeFile(j, target, path, read)
		if results[i].Err != nil {
			fmt.Fprintln(cmd.ErrOrStderr(), results[i].Refusal())
		}
	}
	if err := v.write(cmd, results); err != nil {
		return err
	}
	return outcome(results)
}

func (v *validator) loadJudge(cmd *cobra.Command) (*judge.Judge, *spec.Target, error) {
	program, target, err := v.loadProgram(cmd)
	if err != nil {
		return nil, nil, err
	}
	j, err := judge.New(program)
	return j, target, err
}

func prepareConditions(read func() (*graph.Model, error)) {
	m, err := read()
	if err != nil {
		return
	}
	for _, name := range m.Operators() {
		compile.BuiltinConditions().Prepare(name)
	}
}

func judgeFile(j *judge.Judge, target *spec.Target, path string, read func() (*graph.Model, error)) report.Result {
	result := report.Result{File: path}
	if path == stdinPath {
		result.File = stdinName
	}
	var m *graph.Model
	m, result.Err = read()
	if result.Err == nil {
		result.Verdict, result.Err = j.Model(m, target)
	}
	return result
}

func readModel(path string) (*graph.Model, error) {
	if path == stdinPath {
		if isStdinTerminal() {
			return nil, errors.New("nothing is piped into standard input")
		}
		return model.Read(os.Stdin)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return model.Read(file)
}

func (v *validator) write(cmd *cobra.Command, results []report.Result) error {
	out := cmd.OutOrStdout()
	switch v.format {
	case "json":
		return report.WriteJSON(out, results)
	case "github":
		return report.Findings(results, modelText).WriteGitHub(out)
	case "sarif":
		return report.Findings(results, modelText).WriteSARIF(out)
	}
	for _, result := range results {
		if result.Err == nil {
			report.WriteText(out, result, len(results) > 1)
		}
	}
	return nil
}

// modelText returns the text in which a model's places are counted, or nil if it is large or cannot be read again.
func modelText(path string) []byte {
	if info, err := os.Stat(path); err != nil || info.Size() > textfile.MaxSize {
		return nil
	}
	source, _ := readRegularSource(path)
	text, _ := textfile.Decode(source.Data)
	return text
}

// outcome picks the exit code: an unreadable file outweighs an illegal one.
func outcome(results []report.Result) error {
	var err error
	for _, result := range results {
		if result.Err != nil {
			return errTrouble
		}
		if !result.Verdict.Legal() {
			err = errNo
		}
	}
	return err
}
