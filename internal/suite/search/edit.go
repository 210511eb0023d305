package search

import (
	"math"
	"slices"

	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/spec"
)

// Limits that keep a test's file small, and within what validate reads.
const (
	mostContents = 256  // elements of a constant that a rule reads
	mostInVector = 8192 // the same for whole numbers along one axis
	mostItems    = 1000 // dimensions, numbers of a shape, and members of a list
)

// A place is an argument, a member of one, or a member of a graph's inputs or outputs.
type place struct {
	arg     int
	depth   int
	members [2]int64
}

func (p place) member(i int64) place {
	p.members[p.depth] = i
	p.depth++
	return p
}

// A change is what an argument was before a move.
type change struct {
	arg    int
	before rules.Value
}

// placeOf returns the place that an expression stands for, and whether the operation has it.
func (s *Searcher) placeOf(value *rules.Expr) (place, bool) {
	if value.Kind == rules.KindArgument {
		return place{arg: int(value.Number)}, true
	}
	list, ok := s.placeOf(value.Operands[0])
	i := s.evaluator.Number(value.Operands[1])
	if !ok || i < 0 || i >= int64(len(s.at(list).Members)) {
		return place{}, false
	}
	return list.member(i), true
}

func (s *Searcher) at(p place) *rules.Value {
	v := &s.args[p.arg]
	for _, i := range p.members[:p.depth] {
		v = v.Member(i)
	}
	return v
}

// places returns every argument and every member, but not the two lists that make up a graph.
func (s *Searcher) places() []place {
	var all []place
	var add func(place)
	add = func(p place) {
		v := s.at(p)
		if v.Form != rules.FormGraph {
			all = append(all, p)
		}
		for i := range v.Members {
			add(p.member(int64(i)))
		}
	}
	for i := range s.args {
		add(place{arg: i})
	}
	return all
}

func (s *Searcher) put(p place, v rules.Value) {
	s.changes = append(s.changes, change{p.arg, s.args[p.arg]})
	s.args[p.arg] = withMember(s.args[p.arg], p.members[:p.depth], v)
}

func withMember(list rules.Value, path []int64, v rules.Value) rules.Value {
	if len(path) == 0 {
		return v
	}
	list.Members = slices.Clone(list.Members)
	list.Members[path[0]] = withMember(list.Members[path[0]], path[1:], v)
	return list
}

// try makes a change, goes on with it if it is possible, and takes it back.
func (s *Searcher) try(edit func() bool, then func()) {
	if s.attempt.isOver() {
		return
	}
	count, types := len(s.changes), s.types
	if edit() {
		then()
	}
	for _, c := range slices.Backward(s.changes[count:]) {
		s.args[c.arg] = c.before
	}
	s.changes, s.types = s.changes[:count], types
}

func (s *Searcher) changed() (set argumentSet) {
	for _, c := range s.changes {
		set |= onlyArgument(c.arg)
	}
	return set
}

func (s *Searcher) tryValue(p place, v rules.Value, then func()) {
	s.try(func() bool { return s.putFitted(p, v) }, then)
}

func withNumber(numbers []int64, i, n int64) []int64 {
	numbers = slices.Clone(numbers)
	numbers[i] = n
	return numbers
}

// resized drops items from the end, or adds copies of one.
func resized[T any](items []T, length int64, more T) []T {
	if length <= int64(len(items)) {
		return items[:length:length]
	}
	return slices.Concat(items, slices.Repeat([]T{more}, int(length)-len(items)))
}

func lastOr[T any](items []T, otherwise T) T {
	if len(items) == 0 {
		return otherwise
	}
	return items[len(items)-1]
}

func isFloating(t spec.Type) bool { return rules.FactsOf(t).IsFloating == 1 }

// elementCount returns a tensor's number of elements, or no number.
func elementCount(v *rules.Value) int64 {
	count := int64(1)
	for _, size := range v.Dimensions {
		count = rules.Calculate(rules.KindMultiply, count, size)
	}
	return count
}

// putFitted puts a value in its place, with contents that fit its type and shape. It reports false if there would be
// too many of them.
func (s *Searcher) putFitted(p place, v rules.Value) bool {
	count := int64(1)
	switch {
	case v.Form == rules.FormScalar && s.op.Arguments[p.arg].Enum == nil:
	case v.Form == rules.FormTensor && v.Constant && s.readsContents[p.arg]:
		count = elementCount(&v)
	default:
		if v.HasType() {
			v.Numbers, v.Reals = nil, nil
		}
		s.put(p, v)
		return true
	}
	isVector := len(v.Dimensions) == 1 && !isFloating(v.Type)
	switch {
	case count < 0 || count > mostInVector || count > mostContents && !isVector:
		s.attempt.refuse("a constant whose contents a rule reads cannot be so large, or of unknown size")
		return false
	case isFloating(v.Type):
		v.Numbers, v.Reals = nil, resized(v.Reals, count, lastOr(v.Reals, 0))
	default:
		limits := s.rangeOfType(v.Type)
		if slices.ContainsFunc(v.Numbers, func(n int64) bool { return n != rules.Unknown && !limits.has(n) }) {
			v.Numbers = nil
		}
		v.Numbers, v.Reals = resized(v.Numbers, count, lastOr(v.Numbers, 0)), nil
	}
	s.put(p, v)
	return true
}

func (s *Searcher) rangeOfType(t spec.Type) interval {
	bits := t.Bits()
	switch {
	case bits == 1:
		return interval{0, 1}
	case bits <= 0 || bits >= 63 || s.beyondFiles:
		return anyNumber
	}
	return interval{-1 << (bits - 1), 1<<(bits-1) - 1}
}

// typeOfNumbers returns the type in which a file stores the numbers at a place.
func (s *Searcher) typeOfNumbers(p place) spec.Type {
	if v := s.at(p); v.HasType() {
		return v.Type
	}
	return s.op.Arguments[p.arg].FixedType()
}

// reshape gives a tensor other dimensions. It goes on once with the tensors that have to be like it changed too, and
// once without if that may be what is sought.
func (s *Searcher) reshape(p place, dimensions []int64, then func()) {
	before := *s.at(p)
	reshaped := func(other place, dimensions []int64) bool {
		v := *s.at(other)
		v.Form, v.Dimensions = rules.FormTensor, dimensions
		return s.putFitted(other, v)
	}
	linked := 0
	s.try(func() bool {
		possible := reshaped(p, dimensions)
		for _, other := range s.sameShaped(p, &before) {
			linked++
			possible = possible && reshaped(other, dimensions)
		}
		for _, link := range s.sameNamed(p, before.Dimensions, dimensions) {
			linked++
			changed := withNumber(s.at(link.place).Dimensions, link.axis, link.size)
			possible = possible && reshaped(link.place, changed)
		}
		return possible
	}, then)
	if linked > 0 && (p.depth > 0 || s.attempt.mayBreakLinks) {
		s.try(func() bool { return reshaped(p, dimensions) }, then)
	}
}

// sameShaped returns the other tensors that had the shape of one, and probably have to: those whose shape has the same
// name, the members of the same list, and those of lists and graphs that take any type.
func (s *Searcher) sameShaped(p place, v *rules.Value) []place {
	arg := s.op.Arguments[p.arg]
	if p.depth == 0 && (arg.Dimensions != nil || arg.Shape == "") {
		return nil
	}
	return slices.DeleteFunc(s.places(), func(other place) bool {
		otherArg, w := s.op.Arguments[other.arg], s.at(other)
		if other == p || w.Form != v.Form || !slices.Equal(w.Dimensions, v.Dimensions) {
			return true
		}
		if p.depth == 0 {
			return other.depth > 0 || otherArg.Shape != arg.Shape
		}
		isRelated := otherArg == arg || arg.Slot < 0 && otherArg.Slot < 0
		return other.depth == 0 || !isRelated || w.Type != v.Type
	})
}

// A linkedSize is the size that one dimension gets because another of its name does.
type linkedSize struct {
	place
	axis, size int64
}

func (s *Searcher) sameNamed(p place, before, after []int64) []linkedSize {
	names := s.op.Arguments[p.arg].Dimensions
	if p.depth > 0 || len(before) != len(names) || len(after) != len(names) {
		return nil
	}
	var links []linkedSize
	for axis, name := range names {
		if before[axis] == after[axis] || name.Kind != spec.ExprDimension {
			continue
		}
		for _, other := range s.op.Arguments {
			if other.Index == p.arg || len(s.args[other.Index].Dimensions) != len(other.Dimensions) {
				continue
			}
			for i, its := range other.Dimensions {
				if its.Kind == spec.ExprDimension && its.Argument == name.Argument && its.Index == name.Index {
					links = append(links, linkedSize{place{arg: other.Index}, int64(i), after[axis]})
				}
			}
		}
	}
	return links
}

// retype gives the operation a type for each slot.
func (s *Searcher) retype(types []spec.Type) bool {
	s.types = types
	possible := true
	for i, arg := range s.op.Arguments {
		p, v := place{arg: i}, s.args[i]
		if arg.Slot < 0 || v.Form == rules.FormAbsent {
			continue
		}
		switch t := types[arg.Slot]; {
		case arg.Enum != nil:
			s.put(p, enumOfType(arg.Enum, t))
		case v.Form == rules.FormList:
			s.put(p, retypedList(arg, v, types))
		case v.Type != t:
			v.Type = t
			possible = possible && s.putFitted(p, v)
		}
	}
	return possible
}

func enumValue(enum *spec.Enum, n int64) rules.Value {
	return rules.Value{Form: rules.FormEnum, Constant: true, Enum: enum, Numbers: []int64{n}}
}

func enumOfType(enum *spec.Enum, t spec.Type) rules.Value {
	for _, value := range enum.Values {
		if value.Type() == t {
			return enumValue(enum, value.Value)
		}
	}
	return rules.Value{Form: rules.FormScalar, Constant: true, Type: t}
}

func retypedList(arg *rules.Argument, list rules.Value, types []spec.Type) rules.Value {
	list.Members = slices.Clone(list.Members)
	for i := range list.Members {
		list.Members[i].Type = types[arg.Slot]
	}
	if arg.ScaleSlot < 0 || len(list.Members) == 0 {
		return list
	}
	if scale := types[arg.ScaleSlot]; scale.IsData() {
		list.Members = resized(list.Members, 2, list.Members[0])
		list.Members[1].Type = scale
	} else {
		list.Members = list.Members[:1]
	}
	return list
}

// fingerprint tells operations apart, but for a chance of one in 2^64.
func fingerprint(values []rules.Value) uint64 {
	sum := uint64(len(values))
	add := func(n uint64) {
		sum = (sum ^ n) * 0x9e3779b97f4a7c15
		sum ^= sum >> 29
	}
	for i := range values {
		v := &values[i]
		add(uint64(v.Form)<<1 | uint64(rules.Flag(v.Constant)))
		add(uint64(len(v.Dimensions))<<32 | uint64(len(v.Numbers)))
		for j := range len(v.Type) {
			add(uint64(v.Type[j]))
		}
		for _, n := range v.Dimensions {
			add(uint64(n))
		}
		for _, n := range v.Numbers {
			add(uint64(n))
		}
		for _, real := range v.Reals {
			add(math.Float64bits(real))
		}
		if len(v.Members) > 0 {
			add(fingerprint(v.Members))
		}
	}
	return sum
}
