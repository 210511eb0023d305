package compile

import (
	"github.com/tosagen/tosagen/internal/rules"
)

// withLeastSizes makes an assertion fail also where it would whatever its unknown dimensions are, since each is at
// least 1. So "tensor_size(t) <= 100" fails for [?,300].
func withLeastSizes(a *rules.Assertion) *rules.Assertion {
	r := newRewriter(boundedComparison)
	r.keepsNames = true
	bounded := *a
	bounded.Loops = r.allLoops(a.Loops)
	bounded.Holds, bounded.Plain = r.expr(a.Holds), a.Holds
	bounded.Excused, bounded.Message = r.expr(a.Excused), r.message(a.Message)
	if bounded.Holds == a.Holds || bounded.Holds.Terms > maxNodes {
		return a
	}
	return &bounded
}

// boundedComparison returns nil for an expression that is no comparison, or that gains nothing.
func boundedComparison(e *rules.Expr) *rules.Expr {
	if !e.IsComparison() {
		return nil
	}
	left, right := e.Operands[0], e.Operands[1]
	var bounded *rules.Expr
	switch e.Kind {
	case rules.KindLess, rules.KindLessOrEqual:
		bounded = leastIsBelow(e.Kind, left, right)
	case rules.KindGreater, rules.KindGreaterOrEqual:
		bounded = leastIsBelow(e.Kind.Mirrored(), right, left)
	case rules.KindEqual:
		if isZero(right) {
			return nil // is_unknown asks whether a number may be 0
		}
		const atMost = rules.KindLessOrEqual
		bounded = and(leastIsBelow(atMost, left, right), leastIsBelow(atMost, right, left))
	}
	if bounded == nil || bounded == always {
		return nil
	}
	return node(rules.KindAnd, e, bounded).Named("(" + e.String() + ")")
}

// leastIsBelow compares the least value of a number with a limit. It returns always if that says nothing new.
func leastIsBelow(kind rules.Kind, value, limit *rules.Expr) *rules.Expr {
	if isDimension(value) && limit.IsLiteral() && rules.Compare(kind, 1, limit.Number) {
		return always
	}
	if least := leastOf(value); least != value {
		return comparison(kind, least, limit)
	}
	return always
}

// isDimension is true of a dimension, and of a name such as KH that several arguments share.
func isDimension(e *rules.Expr) bool {
	switch e.Kind {
	case rules.KindVariable:
		return isDimension(e.Variable.Value)
	case rules.KindKnown:
		return e.Operands[0].Kind == rules.KindNamedSize && isDimension(e.Operands[1])
	}
	return e.Kind == rules.KindDimension || e.Kind == rules.KindNamedSize
}

// leastOf returns what a number is at least, or an unknown number. It returns the expression itself if that has no
// dimension with which it grows.
func leastOf(e *rules.Expr) *rules.Expr {
	x := e.Operands
	switch {
	case e.Kind == rules.KindDimension:
		exists := isBetween(number(0), x[1], node(rules.KindRank, x[0]))
		return known(e, exists.choose(number(1), number(rules.Unknown)))
	case isDimension(e):
		return known(e, number(1))
	case e.Kind == rules.KindVariable:
		if least := leastOf(e.Variable.Value); least != e.Variable.Value {
			return least
		}
		return e
	}
	least := leastOperands(e)
	if least == nil {
		return e
	}
	changed := *e
	changed.Operands, changed.Name = least, ""
	changed.CountTerms()
	if e.Kind == rules.KindProduct && isPositive(x[0]) {
		return known(&changed, number(0)) // the size of a tensor that has no rank, or is left out
	}
	return &changed
}

// leastOperands returns the operands that make an expression least, or nil if they are its own.
func leastOperands(e *rules.Expr) []*rules.Expr {
	var first, end int // of the operands with which it grows
	switch e.Kind {
	case rules.KindAdd, rules.KindMultiply, rules.KindMin, rules.KindMax, rules.KindSum, rules.KindProduct:
		end = len(e.Operands)
	case rules.KindSubtract, rules.KindDivide:
		end = 1
	case rules.KindKnown:
		first, end = 1, 2
	case rules.KindChoose:
		first, end = 2, 4
	}
	operands, isChanged := make([]*rules.Expr, len(e.Operands)), false
	for i, operand := range e.Operands {
		operands[i] = operand
		if first <= i && i < end {
			operands[i] = leastOf(operand)
		}
		isChanged = isChanged || operands[i] != operand
	}
	if !isChanged {
		return nil
	}
	// A product or a quotient grows with one operand only while the other is not negative.
	for i, operand := range e.Operands {
		isFactor := e.Kind == rules.KindMultiply || e.Kind == rules.KindProduct
		isDivisor := e.Kind == rules.KindDivide && i == 1
		if (isFactor || isDivisor) && !isPositive(operand) {
			isNotNegative := relation(rules.KindGreaterOrEqual, operands[i], number(0))
			operands[i] = isNotNegative.choose(operands[i], number(rules.Unknown))
		}
	}
	return operands
}
