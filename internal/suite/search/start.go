package search

import (
	"slices"

	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/spec"
)

// usualRank is that of a tensor whose rank is free. It has an axis that is neither the first nor the last.
const usualRank = 3

// How many operations an attempt takes further with no progress before it gives up.
const (
	littlePatience = 4
	usualPatience  = 10
	greatPatience  = 60
)

// starts are the legal operations from which all others are sought.
type starts struct {
	smallest *operation   // every dimension and number is as low as the rules allow; nil if none was found
	basic    *operation   // its dimensions differ, so that one cannot be taken for another
	unusual  []*operation // see unusualStarts
	byWidth  []*operation // see startsByWidth
	nearest  *candidate   // the best that was found, if none is legal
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
			s.dropIdleAxes()
			break
		}
		if found.isBetterThan(s.starts.nearest) {
			s.starts.nearest = found
		}
	}
	return s.starts
}

// dropIdleAxes gives rank 0 to the tensors of the starts that can have only one element, as compilers expect.
func (s *Searcher) dropIdleAxes() {
	s.load(s.starts.basic)
	for _, p := range s.places() {
		s.load(s.starts.basic)
		if v := s.at(p); v.Form == rules.FormTensor && s.op.Arguments[p.arg].Dimensions == nil && elementCount(v) == 1 {
			isScalar := is(rules.NewExpr(rules.KindRank, p.expr(s.op)), 0)
			s.starts.basic = s.adjusted(s.starts.basic, isScalar)
			s.starts.smallest = s.adjusted(s.starts.smallest, isScalar)
		}
	}
}

// unusualStarts returns a few legal operations whose types have blocks or scales where the basic one's have none. To
// get there takes several moves, of which only the last helps.
func (s *Searcher) unusualStarts() []*operation {
	const most = 3
	if s.starts.unusual != nil {
		return s.starts.unusual
	}
	s.starts.unusual = []*operation{}
	for _, signature := range s.signatures {
		isLike := func(o *operation) bool { return haveSameLayout(o.types, signature.Types) }
		if len(s.starts.unusual) == most || isLike(s.starts.basic) || slices.ContainsFunc(s.starts.unusual, isLike) {
			continue
		}
		if o := s.legalWith(signature); o != nil {
			s.starts.unusual = append(s.starts.unusual, o)
		}
	}
	return s.starts.unusual
}

// startsByWidth returns the smallest operation with some signatures whose types have other widths. Those decide which
// tensor is the first to be too large.
func (s *Searcher) startsByWidth() []*operation {
	const most = 6
	if s.starts.byWidth != nil {
		return s.starts.byWidth
	}
	found := []*operation{s.starts.smallest}
	for _, signature := range s.signatures {
		isLike := func(o *operation) bool {
			return slices.EqualFunc(o.types, signature.Types, func(a, b spec.Type) bool { return a.Bits() == b.Bits() })
		}
		if len(found) > most || !s.supports(signature) || slices.ContainsFunc(found, isLike) {
			continue
		}
		if o := s.retyped(s.starts.smallest, signature.Types); o != nil {
			found = append(found, o)
		}
	}
	s.starts.byWidth = found[1:]
	return s.starts.byWidth
}

func haveSameLayout(a, b []spec.Type) bool {
	return slices.EqualFunc(a, b, func(x, y spec.Type) bool {
		return x == y || x.IsData() == y.IsData() && rules.FactsOf(x).BlockSize == rules.FactsOf(y).BlockSize
	})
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
