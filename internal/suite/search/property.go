package search

import (
	"fmt"
	"slices"

	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/spec"
)

// moveProperty is move for what is asked of a value.
func (s *Searcher) moveProperty(e *rules.Expr, now int64, want interval, then func()) {
	value := e.Operands[0]
	p, ok := s.placeOf(value)
	if !ok {
		s.addMember(value, then)
		return
	}
	if s.at(p).Form == rules.FormAbsent {
		s.tryValue(p, s.initialValue(s.op.Arguments[p.arg]), then)
		return
	}
	if e.Kind == rules.KindRank {
		// No rank follows from inputs of which only the first has moved yet.
		s.moveFormula(e, p, want, func() { s.moveRank(p, want, then) })
	} else if e.Kind != rules.KindElement {
		s.moveFormula(e, p, want, then)
	}
	switch e.Kind {
	case rules.KindGiven:
		if p.depth == 0 && s.op.Arguments[p.arg].Optional && want.has(0) {
			s.tryValue(p, rules.Value{}, then)
		}
	case rules.KindConstant:
		s.moveConstant(p, now, want, then)
	case rules.KindRank:
		s.moveRank(p, want, then)
	case rules.KindDimension:
		s.moveDimension(p, e.Operands[1], want, then)
	case rules.KindNamedSize:
		if rank := e.Operands[2].Number; s.at(p).Rank() != rank {
			s.moveRank(p, exactly(rank), then)
		} else {
			s.moveDimension(p, e.Operands[1], want.intersect(interval{1, greatest}), then)
		}
	case rules.KindLength:
		s.moveLength(p, want, then)
	case rules.KindSizeBits:
		if !s.at(p).HasType() {
			s.attempt.refuse("a list of numbers has no size in bytes")
		}
		s.moveSize(value, p, want, then)
	default:
		s.moveContents(e, p, want, then)
	}
}

// addMember goes on with the moves that give a list the member that an expression asks for.
func (s *Searcher) addMember(member *rules.Expr, then func()) {
	list, ok := s.placeOf(member.Operands[0])
	if i := s.evaluator.Number(member.Operands[1]); ok && i >= 0 && i < mostItems {
		s.moveLength(list, exactly(i+1), then)
	}
}

func (s *Searcher) moveConstant(p place, now int64, want interval, then func()) {
	if s.op.Arguments[p.arg].Category != spec.Input {
		s.attempt.refuse("only an input can be a constant or not")
		return
	}
	if want.has(1 - now) {
		s.tryValue(p, withConstant(*s.at(p), now == 0), then)
	}
}

func withConstant(v rules.Value, constant bool) rules.Value {
	switch {
	case v.Form == rules.FormList:
		v.Members = slices.Clone(v.Members)
		for i, member := range v.Members {
			v.Members[i] = withConstant(member, constant)
		}
		return v
	case v.Form == rules.FormInts && !constant:
		v.Form, v.Numbers = rules.FormShape, unknownNumbers(v.Length())
	case v.Form == rules.FormShape && constant:
		v.Form, v.Numbers = rules.FormInts, slices.Repeat([]int64{1}, len(v.Numbers))
	}
	v.Constant = constant
	return v
}

// count returns the length in an interval that is nearest to the present one, and whether there is any.
func (s *Searcher) count(now int, want interval, fewest int64) (int64, bool) {
	most := int64(mostItems)
	if s.beyondFiles {
		most /= 10 // to check a long list of known numbers can take cubic time
	}
	if want.low > most {
		s.attempt.refuse(fmt.Sprintf("it takes more than %d dimensions, numbers or tensors", most))
	}
	want = want.intersect(interval{fewest, most})
	return want.nearest(int64(now)), !want.isEmpty()
}

func (s *Searcher) moveRank(p place, want interval, then func()) {
	v := s.at(p)
	if !v.HasType() || v.Form == rules.FormScalar {
		s.attempt.refuse("a list of numbers always has rank 1")
		return
	}
	before := v.Dimensions
	rank, ok := s.count(len(before), want, 0)
	if !ok {
		return
	}
	// The last axis matters more often than the first.
	backwards := slices.Clone(before)
	slices.Reverse(backwards)
	changedAtFront := resized(backwards, rank, 1)
	slices.Reverse(changedAtFront)
	s.reshape(p, changedAtFront, then)
	s.reshape(p, resized(before, rank, 1), then)
}

func (s *Searcher) moveDimension(p place, index *rules.Expr, want interval, then func()) {
	v, axis := s.at(p), s.evaluator.Number(index)
	switch {
	case axis == rules.Unknown:
	case !v.HasType():
		s.moveLength(p, want, then)
	case axis < 0 || axis >= int64(len(v.Dimensions)):
		s.move(index, interval{0, int64(len(v.Dimensions)) - 1}, then)
		s.moveRank(p, exactly(max(axis+1, int64(len(v.Dimensions))+1)), then)
	case want.high < 0:
		s.attempt.refuse("a dimension cannot be negative")
	default:
		if want.high > 0 {
			want.low = max(want.low, 1)
		}
		s.reshape(p, withNumber(v.Dimensions, axis, want.nearest(max(v.Dimensions[axis], 0))), then)
	}
}

func (s *Searcher) moveLength(p place, want interval, then func()) {
	v, arg := *s.at(p), s.op.Arguments[p.arg]
	switch {
	case v.Form == rules.FormList && arg.ScaleSlot >= 0:
		s.attempt.refuse("the signature says whether a list has scales, so the rule of types comes first")
		s.trySignatures(arg.ScaleSlot, func() {
			if want.has(s.at(p).Length()) {
				then()
			}
		})
	case v.Form == rules.FormList:
		if length, ok := s.count(len(v.Members), want, rules.Flag(arg.Slot >= 0)); ok {
			v.Members = resized(v.Members, length, lastOr(v.Members, s.initialMember(arg)))
			s.tryValue(p, v, then)
		}
	case v.Form == rules.FormTensor && !v.Constant:
		s.moveConstant(p, 0, exactly(1), then)
	case v.Form == rules.FormTensor:
		s.move(elementsOf(p.expr(s.op)), want, then)
	case arg.Kind == spec.KindScalar || arg.Kind == spec.KindEnum:
	case v.Form == rules.FormInts || v.Form == rules.FormShape:
		if length, ok := s.count(len(v.Numbers), want, 0); ok {
			s.moveCountOfNumbers(p, length, then)
		}
	}
}

// moveCountOfNumbers fills up with the last number, with 0, with 1, and with each number's own place.
func (s *Searcher) moveCountOfNumbers(p place, length int64, then func()) {
	v := *s.at(p)
	if s.hidesNumbers(s.op.Arguments[p.arg]) {
		s.tryValue(p, rules.Ints(unknownNumbers(length)...), then)
		return
	}
	before := v.Numbers
	counting := resized(before, length, 0)
	for i := len(before); i < len(counting); i++ {
		counting[i] = int64(i)
	}
	last := lastOr(before, 1)
	for _, numbers := range [][]int64{
		resized(before, length, 0), resized(before, length, 1), counting, resized(before, length, last),
	} {
		v.Numbers = numbers
		s.tryValue(p, v, then)
	}
}

const noTypes = "the target has no types for it"

// moveTypes is move for a type, or a fact of one.
func (s *Searcher) moveTypes(e *rules.Expr, want interval, then func()) {
	isPossible := false
	ifWanted := func() {
		if want.has(s.evaluator.Number(e)) {
			isPossible = true
			then()
		}
	}
	walk(e, func(part *rules.Expr) {
		if part.Kind != rules.KindTypeOf {
			return
		}
		if p, ok := s.placeOf(part.Operands[0]); ok {
			s.tryTypes(p, ifWanted)
		} else {
			s.addMember(part.Operands[0], then)
		}
	})
	if !isPossible {
		s.attempt.refuse(noTypes)
	}
}

// tryTypes goes on with each other type that a place can have.
func (s *Searcher) tryTypes(p place, then func()) {
	v, arg := *s.at(p), s.op.Arguments[p.arg]
	isLaterMember := p.depth > 0 && p.members[0] > 0
	switch {
	case arg.ScaleSlot >= 0 && isLaterMember:
		s.trySignatures(arg.ScaleSlot, then)
	case arg.Slot >= 0 && !isLaterMember:
		s.trySignatures(arg.Slot, then)
	case arg.Enum != nil:
		s.moveEnum(p, anyNumber, then)
	case !v.HasType():
		s.attempt.refuse("a file fixes the type of an attribute")
	default:
		for _, t := range s.anyTypes() {
			if t != v.Type {
				s.tryType(p, t, then)
			}
		}
	}
}

// tryType gives a tensor a type that no signature governs: with those like it in other lists and graphs, and alone.
func (s *Searcher) tryType(p place, t spec.Type, then func()) {
	retyped := func(places ...place) bool {
		return !slices.ContainsFunc(places, func(p place) bool {
			v := *s.at(p)
			v.Type = t
			return !s.putFitted(p, v)
		})
	}
	if p.depth > 0 && s.op.Arguments[p.arg].Slot < 0 {
		s.try(func() bool { return retyped(append(s.sameShaped(p, s.at(p)), p)...) }, then)
	}
	s.try(func() bool { return retyped(p) }, then)
}

// trySignatures goes on with a signature for each other type of a slot: the one that changes the fewest other slots.
func (s *Searcher) trySignatures(slot int, then func()) {
	if s.attempt.keepsTypes {
		return
	}
	var choices [][]spec.Type
	for _, signature := range s.signatures {
		types := signature.Types
		if types[slot] == s.types[slot] {
			continue
		}
		i := slices.IndexFunc(choices, func(other []spec.Type) bool { return other[slot] == types[slot] })
		if i < 0 {
			choices = append(choices, types)
		} else if differences(types, s.types) < differences(choices[i], s.types) {
			choices[i] = types
		}
	}
	for _, types := range choices {
		s.try(func() bool { return s.retype(types) }, then)
	}
}

func differences(a, b []spec.Type) (count int) {
	for i := range a {
		if a[i] != b[i] {
			count++
		}
	}
	return count
}
