package search

import (
	"math"
	"slices"

	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/spec"
)

// moveContents is move for what is asked of the numbers in a constant, whole or real.
func (s *Searcher) moveContents(e *rules.Expr, p place, want interval, then func()) {
	v := s.at(p)
	if v.Form == rules.FormShape || v.Form == rules.FormTensor && !v.Constant {
		s.moveConstant(p, 0, exactly(1), then)
		return
	}
	if s.hidesNumbers(s.op.Arguments[p.arg]) {
		s.attempt.refuse("a file does not state the numbers of an output")
		return
	}
	if len(v.Numbers)+len(v.Reals) == 0 && e.Kind != rules.KindElement {
		return
	}
	switch e.Kind {
	case rules.KindElement:
		s.moveElement(p, s.evaluator.Number(e.Operands[1]), want, then)
	case rules.KindIsNaN:
		s.moveToReal(p, math.NaN(), want.has(1), then)
	case rules.KindIsWhole:
		s.moveToReal(p, 0.5, want.has(0), then)
	case rules.KindLeastSign:
		s.moveLeastSign(p, want, then)
	case rules.KindRepeat:
		s.moveRepeat(p, e.Operands[1], want, then)
	case rules.KindOrder, rules.KindOrderWith:
		s.moveOrder(e, p, want, then)
	}
}

// moveToReal makes a value hold a number that only floating-point types have, or else 0.
func (s *Searcher) moveToReal(p place, number float64, isWanted bool, then func()) {
	switch {
	case len(s.at(p).Reals) > 0 && isWanted:
		s.tryReal(p, number, then)
	case len(s.at(p).Reals) > 0:
		s.tryReal(p, 0, then)
	case isWanted:
		s.tryFloatingTypes(p, func() { s.tryReal(p, number, then) })
	}
}

func (s *Searcher) tryFloatingTypes(p place, then func()) {
	isPossible := false
	s.tryTypes(p, func() {
		if len(s.at(p).Reals) > 0 {
			isPossible = true
			then()
		}
	})
	if !isPossible {
		s.attempt.refuse(noTypes)
	}
}

// tryReal puts a number in place of every real one of a value, since a rule may read only the first.
func (s *Searcher) tryReal(p place, number float64, then func()) {
	v := *s.at(p)
	v.Reals = slices.Repeat([]float64{number}, len(v.Reals))
	s.tryValue(p, v, then)
}

func (s *Searcher) moveLeastSign(p place, want interval, then func()) {
	const notFinite = -2
	v := *s.at(p)
	switch sign := want.nearest(0); {
	case sign == notFinite:
		s.moveToReal(p, math.NaN(), true, then)
	case sign < notFinite || sign > 1:
	case len(v.Reals) > 0:
		s.tryReal(p, float64(sign), then)
	case s.rangeOfType(s.typeOfNumbers(p)).has(sign):
		v.Numbers = slices.Repeat([]int64{sign}, len(v.Numbers))
		s.tryValue(p, v, then)
	}
}

// moveRepeat makes the numbers in each row differ, or the first two equal.
func (s *Searcher) moveRepeat(p place, rowLength *rules.Expr, want interval, then func()) {
	v, length := *s.at(p), s.evaluator.Number(rowLength)
	if length < 2 || len(v.Numbers) < 2 {
		s.move(rowLength, interval{2, greatest}, then)
		return
	}
	v.Numbers = slices.Clone(v.Numbers)
	for i := range v.Numbers {
		v.Numbers[i] = int64(i) % length
	}
	if !want.has(-1) {
		v.Numbers[1] = v.Numbers[0]
	}
	s.tryValue(p, v, then)
}

func (s *Searcher) moveElement(p place, i int64, want interval, then func()) {
	v, arg := *s.at(p), s.op.Arguments[p.arg]
	switch {
	case arg.Enum != nil:
		s.moveEnum(p, want, then)
	case len(v.Reals) > 0:
		s.tryTypes(p, then)
	case i == rules.Unknown || i >= mostItems:
	case i < 0 || i >= int64(len(v.Numbers)):
		s.moveLength(p, exactly(max(i, int64(len(v.Numbers)))+1), then)
	default:
		t := s.typeOfNumbers(p)
		if fitting := want.intersect(s.rangeOfType(t)); !fitting.isEmpty() {
			now := v.Numbers[i]
			if now == rules.Unknown {
				now = 1
			}
			v.Numbers = withNumber(v.Numbers, i, fitting.nearest(now))
			s.tryValue(p, v, then)
			return
		}
		s.attempt.refuse("the number does not fit " + string(t) + ", the type of " + arg.Name)
		if v.HasType() && arg.FixedType() == "" {
			s.tryTypes(p, func() {
				if wider := s.at(p); !isFloating(wider.Type) && wider.Type.Bits() > t.Bits() {
					then()
				}
			})
		}
	}
}

func (s *Searcher) moveEnum(p place, want interval, then func()) {
	arg := s.op.Arguments[p.arg]
	if !slices.ContainsFunc(arg.Enum.Values, func(value *spec.EnumValue) bool { return want.has(value.Value) }) {
		s.attempt.refuse("a file can give an enum only its own values")
	}
	if arg.Slot >= 0 {
		s.trySignatures(arg.Slot, func() {
			if want.has(s.at(p).Element(0)) {
				then()
			}
		})
		return
	}
	for _, value := range arg.Enum.Values {
		if want.has(value.Value) {
			s.tryValue(p, enumValue(arg.Enum, value.Value), then)
		}
	}
}

// moveOrder puts a number, whole or real, one below another, at it, or one above it.
func (s *Searcher) moveOrder(e *rules.Expr, p place, want interval, then func()) {
	want = want.intersect(interval{-1, 1})
	if want.isEmpty() {
		return
	}
	step := want.nearest(0)
	moveTo := func(p place, n int64) {
		switch {
		case !rules.IsNumber(n):
		case len(s.at(p).Reals) > 0:
			s.tryReal(p, float64(n), then)
		default:
			s.moveElement(p, 0, exactly(n), then)
		}
	}
	if e.Kind == rules.KindOrderWith {
		moveTo(p, rules.Calculate(rules.KindAdd, s.evaluator.Number(e.Operands[1]), step))
		s.move(e.Operands[1], exactly(wholePart(s.at(p))-step), then)
	} else if other, ok := s.placeOf(e.Operands[1]); ok {
		moveTo(p, wholePart(s.at(other))+step)
		moveTo(other, wholePart(s.at(p))-step)
	}
}

// wholePart returns the first number of a value, or 0 if that is a NaN or unknown.
func wholePart(v *rules.Value) int64 {
	if len(v.Reals) > 0 && math.Abs(v.Reals[0]) < 1<<62 {
		return int64(v.Reals[0])
	}
	if n := v.Element(0); n != rules.Unknown {
		return n
	}
	return 0
}
