package compare

import (
	"math"

	"github.com/tosagen/tosagen/internal/review/pseudocode/interpret"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/internal/rules/check"
)

// Nothing says which ERROR_IF a rule restates. But where only the conditions refuse, the finding should stand at that
// line, so it is guessed from the cases that both refuse.

// coincidence is a check that fired on a case which violated an assertion.
type coincidence struct {
	check     *interpret.Check
	assertion *rules.Assertion
}

// counterparts holds, for each coincidence, the fewest that any one case had. The fewer, the more it tells.
type counterparts map[coincidence]int

func (c counterparts) add(fired []*interpret.Check, violations []check.Violation) {
	count := len(fired) * len(violations)
	for _, statement := range fired {
		for _, v := range violations {
			key := coincidence{statement, v.Assertion}
			if v.Rule == rules.RuleCondition && (c[key] == 0 || count < c[key]) {
				c[key] = count
			}
		}
	}
}

// looseness is low for a check that fires where little else than an assertion is violated, and infinite if it never
// fired with that assertion's rule. Another assertion of the rule, as for pad_top beside pad_left, tells less.
func (c counterparts) looseness(statement *interpret.Check, violated *rules.Assertion) float64 {
	const weightOfOtherAssertion = 8
	least := math.Inf(1)
	for key, count := range c {
		switch {
		case key.check != statement:
		case key.assertion == violated:
			least = min(least, float64(count))
		case key.assertion.Name() == violated.Name():
			least = min(least, float64(count*weightOfOtherAssertion))
		}
	}
	return least
}

// counterpartOf returns the check that most likely stands for a violated rule, or nil. Beside the looseness it weighs
// how near the check has come to firing, measured against a legal case.
func (t *trial) counterpartOf(d *disagreement) *interpret.Check {
	var best *interpret.Check
	least, runner := math.Inf(1), t.code.On(d.target.Target)
	for _, c := range t.code.Checks() {
		fires := t.code.Aims(c)[0]
		remoteness := 1 + runner.Distance(fires, d.operation)
		if t.legal.Args != nil {
			remoteness /= 1 + min(runner.Distance(fires, t.legal), interpret.Undecidable)
		}
		if score := remoteness * t.counterparts.looseness(c, d.violation.Assertion); score < least {
			best, least = c, score
		}
	}
	return best
}
