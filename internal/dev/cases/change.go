package cases

import (
	"math"
	"slices"

	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/spec"
)

// values returns every value of an operation, members too, but not the two lists that make up a graph.
func values(list []rules.Value) []*rules.Value {
	var all []*rules.Value
	for i := range list {
		all = append(all, &list[i])
		if members := list[i].Members; list[i].Form == rules.FormGraph {
			all = slices.Concat(all, values(members[0].Members), values(members[1].Members))
		} else {
			all = append(all, values(members)...)
		}
	}
	return all
}

// Forget returns a case of which less is known. A legal one stays legal.
func (g *Generator) Forget(c Case) Case {
	c.Args = cloneAll(c.Args)
	for _, v := range values(c.Args) {
		switch choice := g.random.IntN(8); {
		case choice == 0 && v.Form == rules.FormTensor:
			*v = rules.Value{Form: rules.FormUnranked, Type: v.Type, Constant: v.Constant}
		case choice == 1 && (v.Form == rules.FormTensor || v.Form == rules.FormScalar):
			v.Numbers, v.Reals = nil, nil
		case choice == 2 && v.Form == rules.FormGraph:
			*v = rules.Value{Form: rules.FormOpaque}
		case choice <= 4 && len(v.Dimensions) > 0:
			v.Dimensions[g.random.IntN(len(v.Dimensions))] = rules.Unknown
		case choice <= 4 && len(v.Numbers) > 0:
			v.Numbers[g.random.IntN(len(v.Numbers))] = rules.Unknown
		}
	}
	return c
}

// Near returns a case that differs in one thing: a number, a rank, a type, a form, its constants' contents or the
// target.
func (g *Generator) Near(c Case) Case {
	c.Args, c.Legal = cloneAll(c.Args), false
	switch g.random.IntN(16) {
	case 0:
		c.Target = pick(g.random, g.Targets...)
	case 1:
		g.retype(c.Operation)
	case 2:
		g.refill(c.Operation)
	default:
		for all := values(c.Args); !g.change(pick(g.random, all...)); {
			continue
		}
	}
	return c
}

// retype gives an operation the types of another signature.
func (g *Generator) retype(o rules.Operation) {
	types := pick(g.random, o.Operator.Signatures...).Types
	for i, arg := range o.Operator.Arguments {
		for _, v := range values(o.Args[i : i+1]) {
			if arg.Slot >= 0 && v.Type != "" {
				v.Type = types[arg.Slot]
			}
		}
	}
}

// refill gives new numbers to the small tensors whose contents a rule reads.
func (g *Generator) refill(o rules.Operation) {
	const mostElements = 600
	for i, isRead := range o.Operator.ReadsContents() {
		v := &o.Args[i]
		if !isRead || v.Form != rules.FormTensor || v.SizeBits(1) > rules.BitLength(mostElements) {
			continue
		}
		count := int64(1)
		for _, size := range v.Dimensions {
			count *= max(size, 1)
		}
		v.Constant, v.Numbers, v.Reals = true, nil, nil
		if rules.FactsOf(v.Type).IsFloating != 0 || g.random.IntN(8) == 0 {
			v.Reals = []float64{pick(g.random, 0, 0, 2, 0.5, -1, math.Inf(1))}
			continue
		}
		few := pick(g.random, []int64{0, 1}, []int64{1, 2, 3}, []int64{-1}, []int64{math.MinInt32}, []int64{7, 200})
		for range count {
			v.Numbers = append(v.Numbers, pick(g.random, few...))
		}
	}
}

// change tries one change, and reports whether it applies to the value.
func (g *Generator) change(v *rules.Value) bool {
	hasNumbers := v.Form == rules.FormInts || v.Form == rules.FormShape
	switch choice := g.random.IntN(20); {
	case choice < 5 && len(v.Dimensions) > 0:
		g.changeNumber(v.Dimensions)
	case choice < 12 && v.Form == rules.FormEnum:
		v.Numbers[0] = pick(g.random, v.Enum.Values...).Value + pick[int64](g.random, 0, 0, 0, 0, 1)
	case choice < 12 && len(v.Numbers) > 0:
		g.changeNumber(v.Numbers)
	case choice < 12 && len(v.Reals) > 0:
		v.Reals[0] = pick(g.random, v.Reals[0]+0.5, v.Reals[0]-1, math.NaN(), math.Inf(-1),
			math.Copysign(0, -1), 1e-7, 3e38)
	case choice == 12 || choice == 13:
		return g.changeLength(v, hasNumbers)
	case choice == 14 && v.Type != "":
		v.Type = pick(g.random, g.Program.Types[1:]...)
	case choice == 15 && v.Constant && v.Form != rules.FormInts:
		v.Constant, v.Numbers, v.Reals = false, nil, nil
	case choice == 15 && v.Form == rules.FormInts:
		v.Form, v.Constant = rules.FormShape, false
	case choice == 16 && g.random.IntN(3) == 0:
		*v = clone(pick(g.random, otherForms...))
	default:
		return false
	}
	return true
}

var otherForms = []rules.Value{
	{}, {Form: rules.FormOpaque}, {Form: rules.FormScalar, Type: "i32_t"},
	{Form: rules.FormUnranked, Type: spec.Type("i8_t")},
	rules.Ints(1), rules.Ints(), rules.Tensor("i32_t", 2), rules.List(), rules.Graph(nil, nil),
}

// edges are numbers at the limits of levels, of conditions and of 64 bits.
var edges = []int64{
	0, 1, -1, 2, 31, 32, 33, 63, 64, 2048, 2049, 8192, 8193, 16383, 16384, 32768, -32768,
	1<<31 - 1, 1 << 31, -1 << 31, -1<<31 - 1, 1 << 32, 1 << 62, -1 << 62, 3037000500,
	math.MaxInt64, math.MaxInt64 - 1, math.MinInt64 + 3, math.MinInt64 + 2, math.MinInt64 + 1, rules.Unknown,
}

func (g *Generator) changeNumber(numbers []int64) {
	n := &numbers[g.random.IntN(len(numbers))]
	edge := pick(g.random, g.Edges...)
	*n = pick(g.random, *n+1, *n+1, *n-1, *n-1, *n*2, -*n, 0, pick(g.random, numbers...), edge, edge, edge)
}

func (g *Generator) changeLength(v *rules.Value, hasNumbers bool) bool {
	switch {
	case v.Form == rules.FormTensor:
		v.Dimensions = resized(g, v.Dimensions, 1)
	case hasNumbers:
		v.Numbers = resized(g, v.Numbers, 1)
	case v.Form == rules.FormGraph:
		return g.changeLength(&v.Members[g.random.IntN(2)], false)
	case v.Form == rules.FormList && len(v.Members) > 0:
		v.Members = cloneAll(resized(g, v.Members, v.Members[0]))
	default:
		return false
	}
	return true
}

// resized mostly adds or drops one item, and now and then drops all or goes past a level's limit.
func resized[T any](g *Generator, items []T, more T) []T {
	length := pick(g.random, len(items)-1, len(items)-1, len(items)+1, len(items)+1, 0, pick(g.random, 7, 17, 33, 65))
	if length <= len(items) {
		return items[:max(length, 0)]
	}
	return append(items, slices.Repeat([]T{more}, length-len(items))...)
}
