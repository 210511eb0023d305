package compile

import (
	"slices"

	"github.com/tosagen/tosagen/internal/rules"
)

// excusedByFault returns what must be added to a guard's "may fail" so that a rule does not apply where a comparison in
// its guard overflows or divides by zero. Such a comparison is false in both of its readings.
func excusedByFault(mayFail *rules.Expr) *rules.Expr {
	switch {
	case mayFail.Terms > maxNodes:
		return never // the rule is refused for its size
	case comparesFaults(mayFail):
		return fails(node(mayFail.Kind.Opposite(), mayFail.Operands...))
	case mayFail.Kind == rules.KindOr:
		excused := never
		for _, operand := range mayFail.Operands {
			excused = or(excused, excusedByFault(operand))
		}
		return excused
	}
	if lenient := trueOnFault(mayFail); lenient != mayFail {
		return lenient
	}
	return never
}

func comparesFaults(e *rules.Expr) bool {
	return e.IsComparison() && slices.ContainsFunc(e.Operands, (*rules.Expr).CanFault)
}

// trueOnFault returns a predicate itself if none of its comparisons can fault.
func trueOnFault(e *rules.Expr) *rules.Expr {
	switch {
	case comparesFaults(e):
		return or(e, excusedByFault(e))
	case e.Kind != rules.KindAnd && e.Kind != rules.KindOr && e.Kind != rules.KindAll && e.Kind != rules.KindAny:
		return e
	}
	changed := *e
	changed.Operands = make([]*rules.Expr, len(e.Operands))
	for i, operand := range e.Operands {
		changed.Operands[i] = trueOnFault(operand)
	}
	if slices.Equal(changed.Operands, e.Operands) {
		return e
	}
	changed.CountTerms()
	return &changed
}

// eitherOf joins two predicates, either of which decides for a legal operation, so that the cheaper is computed first.
func eitherOf(first, second *rules.Expr) *rules.Expr {
	if first.Terms+second.Terms > maxNodes {
		return or(first, second) // the rule is refused for its size
	}
	firstDepth, secondDepth := loopDepth(first), loopDepth(second)
	if secondDepth < firstDepth || (secondDepth == firstDepth && second.Terms < first.Terms) {
		return or(second, first)
	}
	return or(first, second)
}
