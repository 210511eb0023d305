package gen_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tosagen/tosagen/gen"
	"github.com/tosagen/tosagen/internal/dev/cases"
	"github.com/tosagen/tosagen/internal/dev/testenv"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/internal/rules/check"
	"github.com/tosagen/tosagen/internal/rules/compile"
	"github.com/tosagen/tosagen/spec"
)

// validatorRevisions are those for which each language's validator is generated, compiled and run.
var validatorRevisions = []string{spec.BuiltinName, "v1.0.2", "1.1-renamed"}

// validatorCases returns the questions that every language is asked, and the interpreter's answers. For the built-in
// specification, they are about 25,000 operations with the slow tests, and else 5,000.
func validatorCases(t *testing.T, s *spec.Spec, revision string) (questions, answers []string) {
	t.Helper()
	perOperator := 50
	if revision == spec.BuiltinName && testenv.RunsSlowTests() {
		perOperator = 250
	}
	p := compile.New(s, compile.Options{Conditions: compile.BuiltinConditions()})
	questions, answers = allQuestions(t, p, perOperator)
	if revision != spec.BuiltinName || !testenv.RunsSlowTests() {
		return questions, answers
	}
	target := p.Largest()
	target.Level = "8K"
	atBounds, moreAnswers := cases.Questions(t, p, cases.AtBounds(p, target, p.Operators()...))
	return append(questions, atBounds...), append(answers, moreAnswers...)
}

// allQuestions asks to check some cases of each operator, and to infer the outputs of some others.
func allQuestions(t *testing.T, p *rules.Program, perOperator int) (questions, answers []string) {
	t.Helper()
	questions, answers = cases.Questions(t, p, cases.New(p, 1).Many(perOperator))
	more, moreAnswers := cases.InferQuestions(t, p, cases.New(p, 2).Many(perOperator*2/5))
	return append(questions, more...), append(answers, moreAnswers...)
}

// validatorSuite is a validator to generate, the questions for it, and the interpreter's answers.
type validatorSuite struct {
	spec               *spec.Spec
	options            gen.Options
	questions, answers []string
}

// forEachValidatorSuite runs a language's test on the revisions, and on rules that a user could write.
func forEachValidatorSuite(t *testing.T, test func(*testing.T, validatorSuite)) {
	t.Helper()
	run := func(name string, suite func(*testing.T) validatorSuite) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, suite(t))
		})
	}
	for _, revision := range validatorRevisions {
		run(revision, func(t *testing.T) validatorSuite {
			if revision != spec.BuiltinName {
				testenv.Slow(t)
			}
			suite := validatorSuite{spec: load(t, revision)}
			suite.questions, suite.answers = validatorCases(t, suite.spec, revision)
			return suite
		})
	}
	run("every kind", everyKindSuite)
	run("backend", backendSuite)
}

func everyKindSuite(t *testing.T) validatorSuite {
	t.Helper()
	p, source := everyKindProgram(t)
	suite := validatorSuite{spec: p.Spec, options: gen.Options{Conditions: source}}
	suite.questions, suite.answers = allQuestions(t, p, 400)
	return suite
}

func everyKindProgram(t *testing.T) (*rules.Program, spec.Source) {
	t.Helper()
	source := spec.Source{Name: "every-kind.yaml", Data: []byte(must(t)(os.ReadFile("testdata/every-kind.yaml")))}
	conditions, err := compile.ParseConditions(source)
	if err != nil {
		t.Fatal(err)
	}
	s := load(t, spec.BuiltinName)
	for _, op := range s.Operators {
		if !strings.Contains(string(source.Data), "["+op.Name+"]") {
			s = s.Without(op.Name)
		}
	}
	p := compile.New(s, compile.Options{Conditions: conditions})
	if unchecked := p.Unchecked(); unchecked != nil {
		t.Fatal(unchecked)
	}
	return p, source
}

func TestEveryKindIsInItsSuite(t *testing.T) {
	// An expression and a part of a message can have kinds of one spelling, so each is kept with its type.
	used := map[string]bool{}
	p, _ := everyKindProgram(t)
	for _, op := range p.Operators() {
		all := slices.Clone(op.Assertions)
		for _, arg := range op.Arguments {
			all = append(all, arg.FormChecks...)
		}
		rules.WalkWithVariables(all, func(e *rules.Expr) { used["Kind "+string(e.Kind)] = true })
		for _, a := range all {
			for _, part := range a.Message {
				used["PartKind "+string(part.Kind)] = true
			}
		}
	}
	declared := map[string]bool{}
	files, _ := filepath.Glob("../internal/rules/*.go")
	declaration := regexp.MustCompile(`\b((?:Part)?Kind) += "(\w+)"`)
	for _, file := range files {
		for _, match := range declaration.FindAllStringSubmatch(testenv.ReadFile(t, file), -1) {
			declared[match[1]+" "+match[2]] = true
		}
	}
	for kind := range declared {
		if !used[kind] {
			t.Errorf("no rule of the suite has the %s", kind)
		}
	}
	// This keeps the search above honest, wherever the declarations move.
	for kind := range used {
		if !declared[kind] {
			t.Errorf("the declaration of the %s was not found", kind)
		}
	}
}

func TestGoValidatorAgreesWithTheInterpreter(t *testing.T) {
	forEachValidatorSuite(t, func(t *testing.T, suite validatorSuite) {
		source := must(t)(gen.Go(suite.spec, gen.GoOptions{Options: suite.options}))
		cases.Hold(t, testenv.BuildCaseProbe(t, source), suite.questions, suite.answers)
	})
}

// Each operator needs one of two extensions of its own, so every one of 2^14 choices is a smallest target.
func TestSmallestTargetsAmongManyFreeChoices(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	const operators = 14
	flip := regexp.MustCompile(`(?s)<operator>\s*<name>FLIP</name>.*?</types>`).FindString(testenv.Small(t))
	var extensions, copies strings.Builder
	for i := range operators {
		const extension = `<profile_extension name="EXT-%s%d" description="" status="Complete">` +
			`<profile_supported>PRO-INT</profile_supported></profile_extension>`
		fmt.Fprintf(&extensions, extension+extension, "A", i, "B", i)
		fmt.Fprintf(&copies,
			`%s<typesupport mode="m" in_out_t="bool_t" version_added="1.0"><op_profile name="EXT-A%d"/>`+
				`<op_profile name="EXT-B%[2]d"/></typesupport></operator>`,
			strings.Replace(flip, "FLIP", fmt.Sprint("F", i), 1), i)
	}
	s := small(t, "</profile_extensions>", extensions.String()+"</profile_extensions>",
		"</operators>", `<operatorgroup name="shape">`+copies.String()+"</operatorgroup></operators>")
	const program = `
func main() {
	var all []Operation
	for _, op := range Ops() {
		if x := Tensor(TypeBool, 2); op.Group() == "shape" {
			all = append(all, Operation{Op: op, Args: []Value{x, x}})
		}
	}
	targets, err := SmallestTargets(all...)
	fmt.Print(len(all), len(targets), err)
}`
	if got := runGo(t, s, gen.Options{}, program); got != fmt.Sprint(operators, 1<<operators, nil) {
		t.Errorf("got %s", got)
	}

	p := compile.New(s, compile.Options{})
	var all []rules.Operation
	for _, op := range p.Operators() {
		if x := rules.Tensor("bool_t", 2); op.Spec.Group == "shape" {
			all = append(all, rules.Operation{Operator: op, Args: []rules.Value{x, x}})
		}
	}
	if targets, err := check.SmallestTargets(p, all); len(targets) != 1<<operators {
		t.Errorf("the interpreter finds %d targets: %v", len(targets), err)
	}
}

// runGo returns what a main function prints, at the end of a generated file.
func runGo(t *testing.T, s *spec.Spec, options gen.Options, main string) string {
	t.Helper()
	dir := t.TempDir()
	testenv.WriteFile(t, filepath.Join(dir, "go.mod"), "module generated\n\ngo 1.21\n")
	source := must(t)(gen.Go(s, gen.GoOptions{Options: options, Package: "main"}))
	testenv.WriteFile(t, filepath.Join(dir, "tosa.go"), source+main)
	return testenv.Run(t, dir, "go", "run", testenv.NoInlining, ".")
}
