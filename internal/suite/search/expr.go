package search

import (
	"math"
	"slices"

	"github.com/tosagen/tosagen/internal/rules"
)

// kindWithin is the one kind of expression that only goals have: (n, low, high) holds if all three are numbers, and in
// order. Unlike a comparison, it is false for what is unknown.
const kindWithin rules.Kind = "within"

// The least and the greatest number.
const (
	least    = rules.DivisionByZero + 1
	greatest = math.MaxInt64
)

func literal(n int64) *rules.Expr { return &rules.Expr{Kind: rules.KindNumber, Number: n} }

func within(n *rules.Expr, low, high int64) *rules.Expr {
	return rules.NewExpr(kindWithin, n, literal(low), literal(high))
}

func is(n *rules.Expr, value int64) *rules.Expr { return within(n, value, value) }

func and(predicates ...*rules.Expr) *rules.Expr { return rules.NewExpr(rules.KindAnd, predicates...) }

func or(predicates ...*rules.Expr) *rules.Expr { return rules.NewExpr(rules.KindOr, predicates...) }

func fails(predicate *rules.Expr) *rules.Expr { return rules.NewExpr(rules.KindFails, predicate) }

func plus(a, b *rules.Expr) *rules.Expr { return rules.NewExpr(rules.KindAdd, a, b) }

func minus(a, b *rules.Expr) *rules.Expr { return rules.NewExpr(rules.KindSubtract, a, b) }

func element(value *rules.Expr, i int64) *rules.Expr {
	return rules.NewExpr(rules.KindElement, value, literal(i))
}

// inLoops returns "all", "any", a sum or a product over nested loops.
func inLoops(kind rules.Kind, loops []*rules.Loop, body *rules.Expr) *rules.Expr {
	for _, loop := range slices.Backward(loops) {
		body = rules.NewExpr(kind, body)
		body.Loop = loop
	}
	return body
}

// inSomeRound is "any" for a loop that surely has rounds.
func inSomeRound(loop *rules.Loop, body *rules.Expr) *rules.Expr {
	return and(within(loop.Count, 1, greatest), inLoops(rules.KindAny, []*rules.Loop{loop}, body))
}

// walk visits an expression and all under it, with the definitions of variables.
func walk(e *rules.Expr, visit func(*rules.Expr)) {
	e.Walk(func(part *rules.Expr) {
		visit(part)
		if part.Kind == rules.KindVariable {
			walk(part.Variable.Value, visit)
		}
	})
}

// isUnknown is how the compiler spells is_unknown(n): only an unknown number may be both 0 and not 0.
func isUnknown(n *rules.Expr) *rules.Expr {
	zero := literal(0)
	return and(rules.NewExpr(rules.KindEqual, n, zero), rules.NewExpr(rules.KindNotEqual, n, zero))
}

// testedForUnknown returns n if the operands of an "and" begin with the two of isUnknown(n), and else nil.
func testedForUnknown(operands []*rules.Expr) *rules.Expr {
	if len(operands) < 2 || operands[0].Kind != rules.KindEqual || operands[1].Kind != rules.KindNotEqual {
		return nil
	}
	if !slices.Equal(operands[0].Operands, operands[1].Operands) {
		return nil
	}
	return operands[0].Operands[0]
}
