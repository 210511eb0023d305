package cases

import (
	"testing"

	"github.com/tosagen/tosagen/internal/dev/testenv"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/internal/rules/check"
)

// Questions returns a question for each case, and one for the smallest targets of every seventh, with the
// interpreter's answers.
func Questions(t testing.TB, p *rules.Program, all []Case) (questions, answers []string) {
	t.Helper()
	for i, c := range all {
		questions = append(questions, c.Line())
		answers = append(answers, Answer(p.Spec, check.For(p, c.Target).Check(c.Operation)))
		if i%7 != 0 {
			continue
		}
		smallest, err := check.SmallestTargets(p, []rules.Operation{c.Operation})
		if err != nil {
			t.Fatal(err)
		}
		questions = append(questions, c.SmallestLine())
		answers = append(answers, SmallestAnswer(smallest))
	}
	return questions, answers
}

// Hold fails the test unless a probe program gives the interpreter's answers.
func Hold(t testing.TB, probe string, questions, answers []string) {
	t.Helper()
	differences := 0
	for i, got := range testenv.Ask(t, probe, questions) {
		if got == answers[i] {
			continue
		}
		differences++
		if differences <= 5 {
			t.Errorf("%s\n got %s\nwant %s", questions[i], got, answers[i])
		}
	}
	if differences > 0 {
		t.Errorf("%d of %d answers differ from the interpreter's", differences, len(questions))
	}
}
