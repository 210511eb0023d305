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
	"github.com/tosagen/tosagen/internal/model/partition"
	"github.com/tosagen/tosagen/internal/model/report"
	"github.com/tosagen/tosagen/internal/rules/compile"
	"github.com/tosagen/tosagen/spec"
)

// validator holds the flags of "tosagen validate".
type validator struct {
	input
	format      string
	isStrict    bool
	inputShapes []string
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
With --backend it also estimates how the model splits between the device and its host.

Exit 0 if all models are legal, 1 if one is not, and 2 if one cannot be read.
A yes says so if the check was partial, and lists the gaps; --strict makes that exit 1.

Rules:` + list.String(),
		Example: `  tosagen validate model.tosa
  tosagen validate model.mlir --target TOSA-1.0+INT+8k
  tosagen validate model.mlir --input-shape 0=1x224x224x3 --strict
  mlir-opt model.mlirbc | tosagen validate - --format json`,
		Args: needArgs(1, math.MaxInt),
		RunE: v.run,
	}
	v.addFlags(cmd)
	v.addConditionsFlag(cmd)
	v.addTargetFlag(cmd, "the `target` that must run the models")
	cmd.Flags().StringArrayVar(&v.inputShapes, "input-shape", nil,
		"fix a dynamic input by its name or its number from 0, as `NAME=1x224x224x3`; repeatable")
	cmd.Flags().BoolVar(&v.isStrict, "strict", false, "exit 1 if anything could not be checked")
	addChoice(cmd, &v.format, "format", "how to print the verdicts", "text", "json", "github", "sarif", "dot")
	return cmd
}

func (v *validator) run(cmd *cobra.Command, paths []string) error {
	readers := slices.Concat(paths, []string{v.xml})
	if at := slices.Index(readers, stdinPath); at >= 0 && slices.Contains(readers[at+1:], stdinPath) {
		return errors.New(`"-" stands for standard input, which can be read only once`)
	}
	if v.format == "dot" && v.backend == "" {
		return errors.New("--format dot draws how a model splits between a device and its host; give --backend")
	}
	shapes, err := parseInputShapes(v.inputShapes)
	if err != nil {
		return err
	}
	// The first file is read, and its conditions parsed, while the specification loads. A pipe is not: its writer
	// could hold up an error in the flags for ever.
	readFirst := sync.OnceValue(func() []graph.Part { return readModels(paths[0]) })
	var readingAhead sync.WaitGroup
	defer readingAhead.Wait()
	if info, err := os.Stat(paths[0]); err == nil && info.Mode().IsRegular() && paths[0] != stdinPath {
		read := readFirst
		readingAhead.Go(func() { prepareConditions(read()[0]) })
	}
	j, target, err := v.loadJudge(cmd)
	if err != nil {
		return err
	}
	var results []report.Result
	for i, path := range paths {
		var parts []graph.Part
		if i == 0 {
			parts, readFirst = readFirst(), nil // or the first model would stay in memory
		} else {
			parts = readModels(path)
		}
		for _, part := range parts {
			result := judgePart(j, path, part, target, shapes)
			if result.Err != nil {
				fmt.Fprintln(cmd.ErrOrStderr(), result.Refusal())
			}
			results = append(results, result)
		}
	}
	if err := v.write(cmd, results); err != nil {
		return err
	}
	return v.outcome(results)
}

func parseInputShapes(texts []string) ([]judge.InputShape, error) {
	shapes := make([]judge.InputShape, len(texts))
	for i, text := range texts {
		var err error
		if shapes[i], err = judge.ParseInputShape(text); err != nil {
			return nil, fmt.Errorf("--input-shape %q: %w", text, err)
		}
	}
	return shapes, nil
}

func (v *validator) loadJudge(cmd *cobra.Command) (*judge.Judge, *spec.Target, error) {
	program, target, err := v.loadProgram(cmd)
	if err != nil {
		return nil, nil, err
	}
	j, err := judge.New(program)
	return j, target, err
}

func prepareConditions(part graph.Part) {
	if part.Err == nil {
		for _, name := range part.Model.Operators() {
			compile.BuiltinConditions().Prepare(name)
		}
	}
}

func judgePart(j *judge.Judge, path string, part graph.Part, t *spec.Target, shapes []judge.InputShape) report.Result {
	result := report.Result{File: path, Line: part.Line, Err: part.Err}
	if path == stdinPath {
		result.File = stdinName
	}
	if result.Err == nil {
		result.Verdict, result.Err = j.Model(part.Model, t, shapes...)
	}
	if result.Err != nil {
		return result
	}
	if result.Verdict.Backend != "" {
		result.Partition = partition.Of(part.Model, result.Verdict)
	}
	result.Verdict.Detail = nil // or the models of all files would stay in memory
	return result
}

func readModels(path string) []graph.Part {
	if path == stdinPath {
		if isStdinTerminal() {
			return []graph.Part{{Err: errors.New("nothing is piped into standard input")}}
		}
		return model.Read(os.Stdin)
	}
	file, err := os.Open(path)
	if err != nil {
		return []graph.Part{{Err: err}}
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
		switch {
		case result.Err != nil:
		case v.format == "dot":
			report.WriteDot(out, result)
		default:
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

// outcome picks the exit code: an unreadable model outweighs an illegal one.
func (v *validator) outcome(results []report.Result) error {
	var err error
	for _, result := range results {
		if result.Err != nil {
			return errTrouble
		}
		if !result.Verdict.Legal() || v.isStrict && !result.Verdict.Complete() {
			err = errNo
		}
	}
	return err
}
