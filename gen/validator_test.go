package gen_test

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/tosagen/tosagen/gen"
	"github.com/tosagen/tosagen/internal/dev/cases"
	"github.com/tosagen/tosagen/internal/dev/testenv"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/spec"
)

// validatorRevisions are those for which each language's validator is generated, compiled and run.
var validatorRevisions = []string{spec.BuiltinName, "v1.0.2", "1.1-renamed"}

// validatorCases returns the questions that every language is asked, and the interpreter's answers. For the built-in
// specification, they are about 25,000 operations.
func validatorCases(t *testing.T, s *spec.Spec, revision string) (questions, answers []string) {
	t.Helper()
	perOperator := 50
	if revision == spec.BuiltinName {
		perOperator = 250
	}
	p := rules.New(s, rules.Options{Conditions: rules.BuiltinConditions()})
	return cases.Questions(t, p, cases.New(p, 1).Many(perOperator))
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
	source := spec.Source{Name: "every-kind.yaml", Data: []byte(must(t)(os.ReadFile("testdata/every-kind.yaml")))}
	conditions, err := rules.ParseConditions(source)
	if err != nil {
		t.Fatal(err)
	}
	s := load(t, spec.BuiltinName)
	for _, op := range s.Operators {
		if !strings.Contains(string(source.Data), "["+op.Name+"]") {
			s = s.Without(op.Name)
		}
	}
	p := rules.New(s, rules.Options{Conditions: conditions})
	if unchecked := p.Unchecked(); unchecked != nil {
		t.Fatal(unchecked)
	}
	suite := validatorSuite{spec: s, options: gen.Options{Conditions: source}}
	suite.questions, suite.answers = cases.Questions(t, p, cases.New(p, 1).Many(400))
	return suite
}

func TestEveryKindIsInItsSuite(t *testing.T) {
	suite := everyKindSuite(t)
	template := spec.Source{Name: "rules", Data: []byte(`{{range .Spec.Operators}}{{toJson ($.Rules .)}}{{end}}`)}
	trees := must(t)(gen.Template(suite.spec, template, gen.TemplateOptions{Options: suite.options}))
	declarations := must(t)(os.ReadFile("../internal/rules/expr.go")) +
		must(t)(os.ReadFile("../internal/rules/program.go"))
	// Only the XML's own rules have these, and every suite has those.
	ofTheXML := map[string]bool{"sizeBits": true, "level": true}
	for _, match := range regexp.MustCompile(`Kind = "(\w+)"`).FindAllStringSubmatch(declarations, -1) {
		if kind := match[1]; !ofTheXML[kind] && !strings.Contains(trees, `"kind":"`+kind+`"`) {
			t.Errorf("no condition has the kind %s", kind)
		}
	}
}

func TestGoValidatorAgreesWithTheInterpreter(t *testing.T) {
	forEachValidatorSuite(t, func(t *testing.T, suite validatorSuite) {
		source := must(t)(gen.Go(suite.spec, gen.GoOptions{Options: suite.options}))
		cases.Hold(t, testenv.BuildCaseProbe(t, source), suite.questions, suite.answers)
	})
}
