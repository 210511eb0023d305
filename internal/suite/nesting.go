package suite

import (
	"slices"
	"strings"

	"github.com/tosagen/tosagen/internal/model/judge"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/internal/rules/check"
	"github.com/tosagen/tosagen/internal/suite/search"
	"github.com/tosagen/tosagen/spec"
)

const maxNesting = "MAX_NESTING"

// nestingPlans returns the tests of the one bound that no single operation shows: how deep graphs lie in graphs.
func (w *writer) nestingPlans(op *rules.Operator, found []search.Test) []plan {
	isGraph := func(arg *rules.Argument) bool { return arg.Kind == spec.KindGraph }
	first := slices.IndexFunc(found, search.Test.Legal)
	limit, rule := w.nestingLimit()
	if first < 0 || limit < 1 || !slices.ContainsFunc(op.Arguments, isGraph) {
		return nil
	}
	name := strings.ToLower(op.Spec.Name) + ".nesting."
	legal := search.Test{Name: name + "at-limit", Operation: found[first].Operation}
	illegal := search.Test{Name: name + "past-limit", Operation: legal.Operation}
	illegal.Violations = []check.Violation{{Operator: op.Spec.Name, Rule: rule}}
	return []plan{{legal, int(limit)}, {illegal, int(limit) + 1}}
}

// nestingLimit returns the lower of the level's and the device's, or 0 if neither has one.
func (w *writer) nestingLimit() (limit int64, rule rules.Rule) {
	if level := w.program.Spec.Level(w.Target.Level); level != nil && level.Maximum(maxNesting) != nil {
		limit = level.Maximum(maxNesting).Value
	}
	if backend := w.program.Backend(); backend != nil {
		if own, ok := backend.Maximum(maxNesting); ok && (own < limit || limit == 0) {
			return own, rules.RuleBackend
		}
	}
	return limit, judge.RuleGraph
}
