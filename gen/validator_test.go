package gen_test

import (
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

func TestGoValidatorAgreesWithTheInterpreter(t *testing.T) {
	for _, revision := range validatorRevisions {
		t.Run(revision, func(t *testing.T) {
			t.Parallel()
			s := load(t, revision)
			questions, answers := validatorCases(t, s, revision)
			cases.Hold(t, testenv.BuildCaseProbe(t, must(t)(gen.Go(s, gen.GoOptions{}))), questions, answers)
		})
	}
}
