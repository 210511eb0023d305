package compile

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/spec"
)

// span is the numbers from low to high.
type span struct{ low, high int64 }

var anyNumber = span{math.MinInt64, math.MaxInt64}

// spans holds what some numbers are confined to, by the keys of their expressions. It sees only comparisons with a
// constant, which is enough to notice a slip such as "KH > 3 && KH < 2".
type spans map[string]span

// keyOf is the same for two expressions only if they compute the same, whatever they are called.
func keyOf(e *rules.Expr) string { return string(appendKey(nil, e)) }

func appendKey(key []byte, e *rules.Expr) []byte {
	if e.Kind == rules.KindVariable {
		return appendKey(key, e.Variable.Value)
	}
	key = strconv.AppendInt(append(key, e.Kind...), e.Number, 10)
	switch {
	case e.Kind == rules.KindMaximum:
		key = append(key, e.Name...)
	case e.Loop != nil:
		key = fmt.Appendf(key, " %p", e.Loop)
	}
	key = append(key, '(')
	for _, operand := range e.Operands {
		key = appendKey(key, operand)
	}
	return append(key, ')')
}

// legalSpans returns what the ranks and the maxima leave of an operator's numbers.
func (l *lowering) legalSpans(backend *Backend, withMaxima *substitution) spans {
	limits := &lowering{program: l.program, op: l.op, sizes: l.sizes}
	known := spans{}
	for _, size := range l.sizes {
		known[keyOf(size)] = span{1, math.MaxInt64}
	}
	for _, arg := range l.op.Arguments {
		limits.lowerLimits(arg)
		if arg.Kind == spec.KindTensor {
			limits.lowerRank(arg, arg.Expr(), nil)
		}
		if maxRank, ok := backend.Maximum("MAX_RANK"); ok && arg.CarriesData() {
			known.assume(rules.KindLessOrEqual, node(rules.KindRank, arg.Expr()), number(maxRank))
		}
	}
	for _, a := range limits.assertions {
		if holds := withMaxima.in(a.Holds); holds.IsComparison() {
			known.assumeLimit(holds.Kind, holds.Operands[0], holds.Operands[1])
		}
	}
	return known
}

// assumeLimit also bounds the factors of a limit such as dilation_y * KH, each of which is at least 1.
func (s spans) assumeLimit(kind rules.Kind, value, limit *rules.Expr) {
	s.assume(kind, value, limit)
	isPlain := func(e *rules.Expr) bool { return e.Kind == rules.KindVariable || e.Kind == rules.KindElement }
	isPlainProduct := value.Kind == rules.KindMultiply && isPlain(value.Operands[0]) && isPlain(value.Operands[1])
	if kind == rules.KindLessOrEqual && isPlainProduct {
		s.assume(kind, value.Operands[0], limit)
		s.assume(kind, value.Operands[1], limit)
	}
}

// assume narrows a span by a comparison that is true, and reports whether a number is left.
func (s spans) assume(kind rules.Kind, left, right *rules.Expr) bool {
	if left.IsLiteral() {
		kind, left, right = kind.Mirrored(), right, left
	}
	if !right.IsLiteral() || !rules.IsNumber(right.Number) || right.Number == math.MaxInt64 {
		return true
	}
	if left.IsLiteral() {
		return rules.Compare(kind, left.Number, right.Number)
	}
	key, n := keyOf(left), right.Number
	own, ok := s[key]
	if !ok {
		own = anyNumber
	}
	switch {
	case kind == rules.KindLess, kind == rules.KindNotEqual && n == own.high:
		own.high = min(own.high, n-1)
	case kind == rules.KindGreater, kind == rules.KindNotEqual && n == own.low:
		own.low = max(own.low, n+1)
	case kind == rules.KindLessOrEqual:
		own.high = min(own.high, n)
	case kind == rules.KindGreaterOrEqual:
		own.low = max(own.low, n)
	case kind == rules.KindEqual:
		own = span{max(own.low, n), min(own.high, n)}
	}
	s[key] = own
	return own.low <= own.high
}

// canFail is false only if a predicate holds for all numbers within the spans.
func (s spans) canFail(predicate *rules.Expr) bool {
	switch {
	case predicate.Kind == rules.KindAnd || predicate.Kind == rules.KindAll:
		return slices.ContainsFunc(predicate.Operands, s.canFail)
	case predicate.Kind == rules.KindOr:
		return s.canAllFail(predicate.Operands)
	case predicate.IsComparison():
		return s.canAllFail([]*rules.Expr{predicate})
	}
	return true
}

func (s spans) canAllFail(predicates []*rules.Expr) bool {
	narrowed := maps.Clone(s)
	// A second round lets "x != 1" see a later "x == 1".
	for range 2 {
		for _, p := range predicates {
			if p.IsComparison() && !narrowed.assume(p.Kind.Opposite(), p.Operands[0], p.Operands[1]) {
				return false
			}
		}
	}
	alwaysHolds := func(p *rules.Expr) bool { return !p.IsComparison() && !narrowed.canFail(p) }
	return !slices.ContainsFunc(predicates, alwaysHolds)
}
