package search

import (
	"math/rand/v2"
	"slices"

	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/spec"
)

// usualRank is that of a tensor whose rank is free. It has an axis that is neither the first nor the last.
const usualRank = 3

// How many operations an attempt takes further in vain before it gives up.
const (
	littlePatience = 4
	usualPatience  = 10
	greatPatience  = 60
)

// starts are the legal operations from which all others are sought.
type starts struct {
	smallest *operation // every dimension and number is as low as the rules allow; nil if none was found
	basic    *operation // its dimensions differ, so that one cannot be taken for another
	varied   *operation // so do its numbers
	nearest  *candidate // the best that was found, if none is legal
}

// initialValue returns the plainest value of an argument, for the searcher's types.
func (s *Searcher) initialValue(arg *rules.Argument) rules.Value {
	switch arg.Kind {
	case spec.KindTensor:
		if arg.Category == spec.Attribute && arg.Slot < 0 {
			return initialNumbers(arg)
		}
		return s.initialTensor(arg)
	case spec.KindShape:
		return initialNumbers(arg)
	case spec.KindTensorList, spec.KindShapeList:
		member := s.initialMember(arg)
		if arg.Slot < 0 && arg.Kind == spec.KindTensorList {
			return rules.List(member)
		}
		return rules.List(member, member)
	case spec.KindGraph:
		member := []rules.Value{s.initialMember(arg)}
		return rules.Graph(member, member)
	case spec.KindEnum:
		return enumValue(arg.Enum, arg.Enum.Values[0].Value)
	case spec.KindScalar:
		if arg.Slot >= 0 {
			return rules.Value{Form: rules.FormScalar, Constant: true, Type: s.types[arg.Slot]}
		}
		return rules.Ints(0)
	}
	return rules.Value{Form: rules.FormOpaque, Constant: true}
}

func initialNumbers(arg *rules.Argument) rules.Value {
	length := int64(usualRank)
	if len(arg.Dimensions) == 1 && arg.Dimensions[0].Kind == spec.ExprNumber {
		length = min(arg.Dimensions[0].Number, mostItems)
	}
	return rules.Ints(make([]int64, length)...)
}

func (s *Searcher) initialMember(arg *rules.Argument) rules.Value {
	if arg.Kind == spec.KindShapeList {
		return rules.Ints(1)
	}
	return s.initialTensor(arg)
}

func (s *Searcher) initialTensor(arg *rules.Argument) rules.Value {
	t := arg.FixedType()
	if arg.Slot >= 0 {
		t = s.types[arg.Slot]
	} else if t == "" {
		t = s.anyTypes()[0]
	}
	rank := usualRank
	if arg.Dimensions != nil && !arg.IsList() {
		rank = len(arg.Dimensions)
	} else if arg.Ranks != nil && !arg.Ranks.Max.FromMaxRank {
		rank = min(arg.Ranks.Max.Value, mostItems)
	}
	v := rules.Tensor(t, slices.Repeat([]int64{1}, rank)...)
	v.Constant = arg.Category == spec.Attribute && arg.Kind == spec.KindTensor ||
		arg.Category == spec.Input && len(arg.ConstantIn) > 0
	return v
}

// initial returns the plainest operation with some types, which is seldom legal.
func (s *Searcher) initial(types []spec.Type) *operation {
	s.attempt = &attempt{movesLeft: 1}
	s.load(&operation{make([]rules.Value, len(s.args)), types})
	for i, arg := range s.op.Arguments {
		exists := arg.ExistsFor == nil || s.meets(arg.ExistsFor)
		if exists && s.target.Version.Compare(arg.Since) >= 0 {
			s.putFitted(place{arg: i}, s.initialValue(arg))
		}
	}
	s.retype(types)
	s.infer()
	return s.snapshot()
}

// retyped returns an operation with other types, or nil if its constants cannot have them.
func (s *Searcher) retyped(o *operation, types []spec.Type) *operation {
	s.attempt = &attempt{movesLeft: 1}
	s.load(o)
	if !s.retype(types) {
		return nil
	}
	s.infer()
	return s.snapshot()
}

func (s *Searcher) findStarts() *starts {
	if s.starts != nil {
		return s.starts
	}
	s.starts = &starts{}
	const mostSignatures = 8
	for i, signature := range s.signatures {
		if i == mostSignatures || !s.supports(signature) {
			break
		}
		start := s.initial(signature.Types)
		found := s.pursue(goal{keepsTypes: true, patience: greatPatience}, start)
		if !found.isPerfect() && i == 0 {
			found = s.pursue(goal{patience: greatPatience}, start)
		}
		if found.isPerfect() {
			s.starts.smallest = found.operation
			s.starts.basic = s.withDistinctSizes(found.operation)
			s.starts.varied = s.withDistinctNumbers(s.starts.basic)
			break
		}
		if found.isBetterThan(s.starts.nearest) {
			s.starts.nearest = found
		}
	}
	return s.starts
}

// Legal returns a small legal operation with a signature's types, and whether it found one.
func (s *Searcher) Legal(signature *rules.Signature) (rules.Operation, bool) {
	if o := s.legalWith(signature); o != nil {
		return s.export(o), true
	}
	return rules.Operation{}, false
}

func (s *Searcher) legalWith(signature *rules.Signature) *operation {
	o, isKnown := s.legal[signature]
	if !isKnown && signature.AllowedBy(s.target) && s.supports(signature) {
		if found := s.withTypes(signature.Types); found.isPerfect() {
			o = found.operation
		}
		s.legal[signature] = o
	}
	return o
}

// withTypes returns the operation with some types that breaks the fewest assertions.
func (s *Searcher) withTypes(types []spec.Type) *candidate {
	starts := s.findStarts()
	var best *candidate
	for _, start := range []*operation{starts.basic, starts.smallest, nil} {
		if start != nil {
			start = s.retyped(start, types)
		}
		if start == nil {
			start = s.initial(types)
		}
		if found := s.pursue(goal{keepsTypes: true, patience: usualPatience}, start); found.isBetterThan(best) {
			best = found
		}
		if best.isPerfect() || starts.basic == nil {
			break
		}
	}
	return best
}

// A cell is one number of an operation: a dimension, or one that an argument holds.
type cell struct {
	*rules.Expr
	arg *rules.Argument
	at  int64 // its axis, or its place among the numbers
}

func (p place) expr(op *rules.Operator) *rules.Expr {
	e := op.Arguments[p.arg].Expr()
	for _, i := range p.members[:p.depth] {
		e = rules.NewExpr(rules.KindMember, e, literal(i))
	}
	return e
}

// cells returns the dimensions and the whole numbers of the searcher's operation, but only the first few of each value.
func (s *Searcher) cells() (sizes, numbers []cell) {
	const most = 12
	for _, p := range s.places() {
		v, arg, e := s.at(p), s.op.Arguments[p.arg], p.expr(s.op)
		if p.depth > 0 && p.members[p.depth-1] >= most {
			continue
		}
		for i := range int64(min(len(v.Dimensions), most)) {
			sizes = append(sizes, cell{rules.NewExpr(rules.KindDimension, e, literal(i)), arg, i})
		}
		if arg.Category == spec.Output {
			continue
		}
		for i := range int64(min(len(v.Numbers), most)) {
			numbers = append(numbers, cell{element(e, i), arg, i})
		}
	}
	return sizes, numbers
}

// adjusted returns a legal operation near another, with the same types, of which something holds; or else that other.
func (s *Searcher) adjusted(o *operation, holds *rules.Expr) *operation {
	if found := s.pursue(goal{holds: holds, keepsTypes: true, patience: 2}, o); found.isPerfect() {
		return found.operation
	}
	return o
}

func (s *Searcher) valueIn(o *operation, e *rules.Expr) int64 {
	s.load(o)
	return s.evaluator.Number(e)
}

// withDistinctSizes grows each dimension of 1 that the rules let grow.
func (s *Searcher) withDistinctSizes(o *operation) *operation {
	s.load(o)
	sizes, _ := s.cells()
	isInferred := slices.ContainsFunc(sizes, func(c cell) bool { return c.arg.Category != spec.Output })
	named := int64(0)
	for _, c := range sizes {
		isFixed := c.at < int64(len(c.arg.Dimensions)) && c.arg.Dimensions[c.at].Kind != spec.ExprDimension
		if isFixed || isInferred && c.arg.Category == spec.Output || s.valueIn(o, c.Expr) != 1 {
			continue
		}
		size := 2 + c.at
		if c.arg.Dimensions != nil {
			size = namedSizes[named%int64(len(namedSizes))]
			named++
		}
		o = s.adjusted(o, is(c.Expr, size))
	}
	return o
}

// namedSizes are for the named dimensions of an operator in turn. Those of its first tensor are the larger, since a
// later one is often a window on it.
var namedSizes = []int64{2, 8, 7, 5, 4, 3, 2, 6}

// withDistinctNumbers raises each number of the arguments that the rules let rise.
func (s *Searcher) withDistinctNumbers(o *operation) *operation {
	s.load(o)
	_, numbers := s.cells()
	var kept []*rules.Expr
	for _, c := range numbers {
		now := s.valueIn(o, c.Expr)
		if c.arg.Choices() != nil || c.arg.Enum != nil || !rules.IsNumber(now) {
			continue
		}
		for _, step := range []int64{1 + c.at, 1} {
			raised := append(slices.Clone(kept), is(c.Expr, now+step))
			if changed := s.adjusted(o, and(raised...)); changed != o {
				o, kept = changed, raised
				break
			}
		}
	}
	return o
}

// Varied returns a legal operation with a signature's types, and with random ranks, lengths, sizes, numbers, flags and
// enum values. It reports false if Legal does.
func (s *Searcher) Varied(signature *rules.Signature, random *rand.Rand) (rules.Operation, bool) {
	o := s.legalWith(signature)
	if o == nil {
		return rules.Operation{}, false
	}
	s.load(o)
	sizes, numbers := s.cells()
	cells := slices.Concat(sizes, numbers)
	for range min(len(cells), 8) {
		c := cells[random.IntN(len(cells))]
		n := random.Int64N(5)
		if c.arg.Enum != nil {
			n = c.arg.Enum.Values[random.IntN(len(c.arg.Enum.Values))].Value
		} else if c.Kind == rules.KindElement && random.IntN(8) == 0 {
			n = random.Int64N(256) - 128
		}
		o = s.adjusted(o, is(c.Expr, n))
	}
	for range 2 {
		arg := s.op.Arguments[random.IntN(len(s.op.Arguments))]
		kind := rules.KindLength
		switch {
		case arg.Optional && arg.IsFlag():
			o = s.adjusted(o, is(rules.NewExpr(rules.KindGiven, arg.Expr()), 0))
			continue
		case arg.Dimensions != nil:
			continue
		case arg.Kind == spec.KindTensor:
			kind = rules.KindRank
		}
		o = s.adjusted(o, is(rules.NewExpr(kind, arg.Expr()), random.Int64N(5)))
	}
	return s.export(o), true
}
