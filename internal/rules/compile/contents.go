package compile

import (
	"slices"

	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/spec"
)

// The functions in this file ask about the numbers that a constant holds, and those that a type can hold.

// elements returns the whole numbers in a tensor of any rank, in row-major order.
func (b *binder) elements(t term) term {
	if !t.isTensor() {
		return b.failf("%s is no tensor", t.name)
	}
	return term{sort: sortValue, kind: spec.KindShape, expr: t.expr, argument: t.argument}
}

func (b *binder) leastSign(t term) term {
	if t.sort != sortValue {
		return b.wrongSort(t, sortValue)
	}
	return numberTerm(node(rules.KindLeastSign, t.expr))
}

func (b *binder) isFinite(t term) term {
	return predicateTerm(relation(rules.KindNotEqual, b.leastSign(t).expr, number(rules.SignNotFinite)))
}

func (b *binder) firstRepeat(operands []term) term {
	if len(operands) != 2 || operands[0].sort != sortValue {
		return b.failf("first_repeat takes an argument and the length of its rows")
	}
	return numberTerm(node(rules.KindRepeat, operands[0].expr, b.asNumber(operands[1])))
}

func (b *binder) minimumOf(t term) term {
	return b.boundOfType(t, "minimum", func(least, _ int64) int64 { return least })
}

func (b *binder) maximumOf(t term) term {
	return b.boundOfType(t, "maximum", func(_, greatest int64) int64 { return greatest })
}

// boundOfType returns one end of the range of a type, or of an argument's type. It is unknown for a type whose numbers
// are not whole, or are all that arithmetic has.
func (b *binder) boundOfType(t term, function string, end func(least, greatest int64) int64) term {
	name := function + "(" + t.name + ")"
	if t.sort != sortType {
		t = b.typeTerm(t)
	}
	bound := number(rules.Unknown)
	for _, possible := range slices.Backward(t.types) {
		facts, literal := rules.FactsOf(possible), b.typeLiteral(possible)
		if literal == nil || facts.IsFloating != 0 || facts.Bits < 1 || facts.Bits >= 64 {
			continue
		}
		least, greatest := int64(-1)<<(facts.Bits-1), int64(1)<<(facts.Bits-1)-1
		if facts.Bits == 1 {
			least, greatest = 0, 1
		}
		isType := b.sameType(t, term{expr: literal, types: []spec.Type{possible}})
		bound = isType.choose(number(end(least, greatest)), bound)
	}
	return numberTerm(bound.Named(name))
}
