package compliance

import (
	"slices"

	"github.com/tosagen/tosagen/internal/rules"
)

// IsConnective reports whether an expression is an "and" or an "or".
func IsConnective(e *rules.Expr) bool { return e.Kind == rules.KindAnd || e.Kind == rules.KindOr }

// ReadsOnlyTheLevel reports whether a number is computed from nothing but maxima and literals.
func ReadsOnlyTheLevel(e *rules.Expr) bool {
	readsMore := func(x *rules.Expr) bool { return x.Kind != rules.KindNumber && !ReadsOnlyTheLevel(x) }
	switch e.Kind {
	case rules.KindMaximum:
		return true
	case rules.KindAdd, rules.KindSubtract, rules.KindMultiply, rules.KindDivide, rules.KindRemainder, rules.KindMin,
		rules.KindMax, rules.KindPow2, rules.KindBitLength, rules.KindKnown:
		return !slices.ContainsFunc(e.Operands, readsMore)
	}
	return false
}
