package search

import (
	"math/rand/v2"
	"slices"

	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/spec"
)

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

// Varied returns a legal operation with a signature's types, or false if Legal does. It differs from the one before in
// a few random ranks, lengths, sizes, numbers, flags or enum values.
func (s *Searcher) Varied(signature *rules.Signature, random *rand.Rand) (rules.Operation, bool) {
	const changes, callsToRestart = 2, 32
	var o *operation
	if s.lastVaried != nil && signature.AllowedBy(s.target) && random.IntN(callsToRestart) > 0 {
		if start := s.retyped(s.lastVaried, signature.Types); start != nil {
			if found := s.pursue(goal{keepsTypes: true, patience: 1}, start); found.isPerfect() {
				o = found.operation
			}
		}
	}
	if o == nil {
		o = s.legalWith(signature)
	}
	if o == nil {
		return rules.Operation{}, false
	}
	for range changes {
		o = s.adjusted(o, s.randomChange(o, random))
	}
	s.lastVaried = o
	return s.export(o), true
}

// randomChange returns a predicate about one part of an operation.
func (s *Searcher) randomChange(o *operation, random *rand.Rand) *rules.Expr {
	s.load(o)
	sizes, numbers := s.cells()
	cells, n := slices.Concat(sizes, numbers), random.Int64N(5)
	if len(cells) > 0 && random.IntN(4) > 0 {
		c := cells[random.IntN(len(cells))]
		switch {
		case c.arg.Enum != nil:
			n = c.arg.Enum.Values[random.IntN(len(c.arg.Enum.Values))].Value
		case c.arg.IsFlag():
			n %= 2
		case c.Kind == rules.KindElement && random.IntN(8) == 0:
			n = random.Int64N(256) - 128
		}
		return is(c.Expr, n)
	}
	if len(s.op.Arguments) == 0 {
		return and()
	}
	switch arg := s.op.Arguments[random.IntN(len(s.op.Arguments))]; {
	case arg.Optional:
		return is(rules.NewExpr(rules.KindGiven, arg.Expr()), n%2)
	case arg.Dimensions != nil:
		return and()
	case arg.Kind == spec.KindTensor:
		return is(rules.NewExpr(rules.KindRank, arg.Expr()), n)
	default:
		return is(rules.NewExpr(rules.KindLength, arg.Expr()), n)
	}
}
