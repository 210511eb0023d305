package suite

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tosagen/tosagen/internal/dev/testenv"
	"github.com/tosagen/tosagen/internal/dev/testenv/testspec"
	"github.com/tosagen/tosagen/internal/model"
	"github.com/tosagen/tosagen/internal/model/graph"
	"github.com/tosagen/tosagen/internal/model/judge"
	"github.com/tosagen/tosagen/internal/model/mlirtext"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/internal/rules/compile"
	"github.com/tosagen/tosagen/internal/suite/index"
	"github.com/tosagen/tosagen/spec"
)

// unusual are the operators whose graphs or attributes have a form of their own. Only slow runs take all.
var unusual = []string{"CLAMP", "COND_IF", "CONST", "CONST_SHAPE", "CUSTOM", "DIM", "VARIABLE", "VARIABLE_READ"}

// A subject is the rules and the target of a suite.
type subject struct {
	*rules.Program
	target *spec.Target
}

// subjectOf returns a device or, with no file, a revision with all its extensions at level 8K.
func subjectOf(t *testing.T, revision, device string) subject {
	t.Helper()
	s, options := testspec.Load(t, revision), compile.Options{Conditions: compile.BuiltinConditions()}
	if device == "" {
		p := compile.New(s, options)
		target := *p.Largest()
		target.Level = "8K"
		return subject{p, &target}
	}
	var err error
	if options.Backend, err = compile.ParseBackend(s, spec.Source{Name: "npu.yaml", Data: []byte(device)}); err != nil {
		t.Fatal(err)
	}
	return subject{compile.New(s, options), options.Backend.Target}
}

// write generates a suite into a new folder.
func (s subject) write(t *testing.T, language index.Language, operators []string) (*index.Index, string) {
	t.Helper()
	newest := mlirtext.Releases[len(mlirtext.Releases)-1]
	made, err := Generate(s.Program, Options{s.target, operators, language, newest, "A mark."})
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	for _, file := range made.Files {
		if firstLine, _, _ := bytes.Cut(file.Data, []byte("\n")); !bytes.Contains(firstLine, []byte("A mark.")) {
			t.Errorf("%s lacks the mark in its first line", file.Name)
		}
		testenv.WriteFile(t, filepath.Join(dir, file.Name), string(file.Data))
	}
	return made.Index, dir
}

func readParts(t *testing.T, path string) []graph.Part {
	t.Helper()
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	return model.Read(file)
}

// judgeAll holds every test to its verdict, and returns the legal models by operator.
func (s subject) judgeAll(t *testing.T, suite *index.Index, dir string) map[string][]*graph.Model {
	t.Helper()
	j, err := judge.New(s.Program)
	if err != nil {
		t.Fatal(err)
	}
	legal := map[string][]*graph.Model{}
	var parts []graph.Part
	for _, test := range suite.Tests {
		if len(parts) == 0 {
			parts = readParts(t, filepath.Join(dir, test.File))
		}
		part := parts[0]
		if parts = parts[1:]; part.Err != nil {
			t.Fatalf("%s: %v", test.Name, part.Err)
		}
		found, err := j.Violations(part.Model, s.target)
		isListed := func(v judge.Violation) bool {
			return v.Operator == test.Operator && string(v.Rule) == test.Rule && v.Message == test.Message
		}
		if test.Verdict == index.Legal && err == nil && len(found) == 0 {
			legal[test.Operator] = append(legal[test.Operator], part.Model)
		} else if !slices.ContainsFunc(found, isListed) {
			t.Errorf("%+v gets %v, %v", test, found, err)
		}
	}
	return legal
}

// unsayable matches the reasons that the manual gives for what a format cannot say.
var unsayable = regexp.MustCompile(`^a file holds only the length of a shape` +
	`|write (a negative dimension|the number \S+ in |a constant whose shape is )` +
	`|\.tosa file has no way to write (a dimension or an attribute of more|a small file|data of another type` +
	`|\w+ in another type|the operator \w+ in the schema of TOSA 1.0)` +
	`|write a small file with a constant of more than \d+ scales`)

// checkMissing wants no test lost between the search and the files, but for what a format cannot say.
func checkMissing(t *testing.T, suite *index.Index) {
	t.Helper()
	ofWriting := regexp.MustCompile(`no way to write|graph around it|read back|format changes|a file holds`)
	for _, missing := range suite.Missing {
		if ofWriting.MatchString(missing.Reason) && !unsayable.MatchString(missing.Reason) {
			t.Errorf("%s is missing: %s", missing.Name, missing.Reason)
		}
	}
}

// typesIn returns the type of each slot of an operation, or "" where the file does not show it.
func typesIn(op *graph.Operation, operator *spec.Operator) []string {
	elements := map[*spec.Argument]graph.Element{}
	values := map[spec.Category][]*graph.Value{spec.Input: op.Operands, spec.Output: op.Results}
	for _, arg := range operator.Arguments {
		attribute := op.Attribute(arg.Name)
		switch rest := values[arg.Category]; {
		case len(rest) > 0 && arg.Kind == spec.KindTensorList:
			members := max(len(rest)-argumentsAfter(operator, arg), 1)
			elements[arg], values[arg.Category] = rest[0].Type.Element, rest[members:]
		case len(rest) > 0:
			elements[arg], values[arg.Category] = rest[0].Type.Element, rest[1:]
		case attribute != nil && attribute.Constant != nil:
			elements[arg] = attribute.Constant.Type.Element
		case attribute != nil:
			elements[arg] = attribute.Element
		}
	}
	var types []string
	for _, slot := range operator.Slots {
		if !slot.Scale {
			types = append(types, elements[slot.Argument].Name)
		}
	}
	return types
}

// argumentsAfter counts those of a list's own category.
func argumentsAfter(operator *spec.Operator, list *spec.Argument) int {
	later := operator.Arguments[slices.Index(operator.Arguments, list)+1:]
	isOther := func(arg *spec.Argument) bool { return arg.Category != list.Category }
	return len(slices.DeleteFunc(slices.Clone(later), isOther))
}

func (s subject) checkEveryTupleIsCovered(t *testing.T, op *rules.Operator, legal []*graph.Model) {
	t.Helper()
	covered := map[string]bool{}
	for _, m := range legal {
		for _, operation := range slices.Concat(m.Globals, m.Main().Operations) {
			if operation.Operator == op.Spec.Name {
				covered[fmt.Sprint(typesIn(operation, op.Spec))] = true
			}
		}
	}
	for _, signature := range op.Signatures {
		var types []string
		for i, slot := range op.Spec.Slots {
			if !slot.Scale {
				types = append(types, string(signature.Types[i]))
			}
		}
		if op.Supports(s.target, signature.Signature) && !covered[fmt.Sprint(types)] {
			t.Errorf("no legal test of %s has the types %v", op.Spec.Name, types)
		}
	}
}

// checkWithFlatc adds the operators that are newer than the schema at hand, so that flatc can pass over them.
func checkWithFlatc(t *testing.T, suite *index.Index, dir string, version spec.Version) {
	t.Helper()
	schema := testenv.ReadFile(t, testenv.Models(t, "schema", "tosa_"+version.String()+".fbs"))
	if version.Minor > 0 {
		const last = "  AvgPool2dAdaptiveAttribute"
		schema = testenv.Edit(t, schema, last+"\n}", last+", A, B, C, D, E\n}\n"+
			"table A { block_size: BlockSize; } table B { block_size: BlockSize; } table C {} table D {} "+
			"table E { axis: int32; nan_mode: NanPropagationMode; }")
	}
	testenv.WriteFile(t, filepath.Join(dir, "tosa.fbs"), schema)
	args := []string{"--json", "--raw-binary", "-o", t.TempDir(), "tosa.fbs", "--"}
	for _, test := range suite.Tests {
		args = append(args, test.File)
	}
	testenv.Run(t, dir, testenv.Program(t, "flatc"), args...)
}

func TestEveryTestGetsItsVerdictAndEveryTupleItsTest(t *testing.T) {
	example := testenv.ReadFile(t, testenv.Root(t, "examples", "backend", "npu.yaml"))
	for _, of := range []struct{ name, revision, device string }{
		{"builtin", spec.BuiltinName, ""}, {"v1.0.2", "v1.0.2", ""}, {"device", spec.BuiltinName, example},
	} {
		for _, language := range []index.Language{index.MLIR, index.TOSA} {
			t.Run(fmt.Sprint(of.name, "/", language), func(t *testing.T) {
				if of.name != "builtin" {
					testenv.Slow(t)
				}
				t.Parallel()
				s := subjectOf(t, of.revision, of.device)
				var operators []string
				for _, op := range s.Spec.Operators {
					if testenv.RunsSlowTests() || slices.Contains(unusual, op.Name) {
						operators = append(operators, op.Name)
					}
				}
				suite, dir := s.write(t, language, operators)
				legal := s.judgeAll(t, suite, dir)
				checkMissing(t, suite)
				for _, name := range operators {
					s.checkEveryTupleIsCovered(t, s.Operator(name), legal[name])
				}
				if language == index.TOSA {
					t.Run("flatc", func(t *testing.T) { checkWithFlatc(t, suite, dir, s.target.Version) })
				}
			})
		}
	}
}

const shallow = `format: 1
name: Shallow
target: TOSA-1.0+INT+controlflow+variable+8k
maxima: {MAX_NESTING: 2}
rules:
  - operators: [CONST]
    types: {output: [bool, i32]}
    reason: "Only words. RUN: false // ----- expected-error {{x}} END."
  - operators: [VARIABLE_READ]
    unsupported: true
    reason: It only writes.
`

func TestATestThatBreaksTwoRulesNamesTheOneThatItWasMadeFor(t *testing.T) {
	// Padding past the device's limit is also wider than any kernel that the device takes.
	s := subjectOf(t, spec.BuiltinName, "format: 1\nname: Small\ntarget: TOSA-1.0+INT+8k\nmaxima: {MAX_KERNEL: 20}")
	suite, _ := s.write(t, index.MLIR, []string{"MAX_POOL2D"})
	messages := map[string]string{}
	for _, test := range suite.Tests {
		messages[test.Name] = test.Rule + ": " + test.Message
	}
	const want = "backend: pad_top = 21 exceeds MAX_KERNEL = 20"
	if got := messages["max_pool2d.device.pad_top.past-limit"]; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestWhatStandsAroundAnOperation(t *testing.T) {
	s := subjectOf(t, spec.BuiltinName, shallow)
	suite, dir := s.write(t, index.Lit, []string{"NEGATE", "CONST", "WHILE_LOOP", "VARIABLE_WRITE"})
	s.judgeAll(t, suite, dir)
	got := map[string]string{}
	for _, test := range suite.Tests {
		got[test.Name] = fmt.Sprint(test.Verdict, " ", test.Rule, " ", test.Message)
	}
	for _, missing := range suite.Missing {
		got[missing.Name] = "missing " + missing.Reason
	}
	for name, want := range map[string]string{
		"while_loop.nesting.at-limit":   "legal",
		"while_loop.nesting.past-limit": "illegal backend it nests graphs 3 deep",
		"variable_write.basic":          "legal",
		"negate.types.i32":              "legal",
		"negate.types.i8":               "missing the operation is legal, but the graph around it is not: CONST",
	} {
		if !strings.HasPrefix(got[name], want) {
			t.Errorf("%s: got %q, want %q", name, got[name], want)
		}
	}
	text := testenv.ReadFile(t, filepath.Join(dir, "const.mlir"))
	orders := regexp.MustCompile(`RUN: false|expected-error {{x|END\.`)
	if !strings.Contains(text, "Only words.") || orders.MatchString(text) {
		t.Errorf("a reason is missing from the file, or gives orders:\n%.2000s", text)
	}
}
