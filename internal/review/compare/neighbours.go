package compare

import (
	"slices"

	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/internal/rules/check"
	"github.com/tosagen/tosagen/spec"
)

// visitNeighbours moves each dimension and number of an operation by one. It tries each result as it is,
// and with its outputs inferred again.
func (e *explorer) visitNeighbours(o rules.Operation) {
	for i, arg := range o.Operator.Arguments {
		if arg.IsFlag() || arg.Enum != nil {
			continue
		}
		for _, v := range neighboursOf(o.Args[i]) {
			neighbour := withArgument(o, i, v)
			e.try(neighbour)
			if inferred, ok := withInferredOutputs(e.checker, neighbour); ok && arg.Category != spec.Output {
				e.try(inferred)
			}
		}
	}
}

// withInferredOutputs reports false if the rules do not give the shape of every output that is a tensor.
func withInferredOutputs(checker *check.Checker, o rules.Operation) (rules.Operation, bool) {
	for i, arg := range o.Operator.Arguments {
		if arg.Category == spec.Output && arg.Kind == spec.KindTensor {
			o = withArgument(o, i, rules.Unranked(o.Args[i].Type))
		}
	}
	o = checker.Complete(o)
	return o, !slices.ContainsFunc(o.Args, func(v rules.Value) bool {
		return v.Form == rules.FormUnranked || slices.Contains(v.Dimensions, rules.Unknown)
	})
}

func neighboursOf(v rules.Value) []rules.Value {
	var neighbours []rules.Value
	for i, member := range v.Members {
		for _, changed := range neighboursOf(member) {
			neighbour := v
			neighbour.Members = replaced(v.Members, i, changed)
			neighbours = append(neighbours, neighbour)
		}
	}
	const mostNumbers = 12
	for _, step := range []int64{1, -1} {
		for i, n := range v.Numbers[:min(len(v.Numbers), mostNumbers)] {
			neighbour := v
			neighbour.Numbers = replaced(v.Numbers, i, n+step)
			neighbours = append(neighbours, neighbour)
		}
		for i, size := range v.Dimensions {
			if neighbour := v; len(v.Numbers)+len(v.Reals) == 0 { // contents would no longer fit
				neighbour.Dimensions = replaced(v.Dimensions, i, size+step)
				neighbours = append(neighbours, neighbour)
			}
		}
	}
	return neighbours
}

func replaced[T any](items []T, i int, item T) []T {
	items = slices.Clone(items)
	items[i] = item
	return items
}

func withArgument(o rules.Operation, i int, v rules.Value) rules.Operation {
	return rules.Operation{Operator: o.Operator, Args: replaced(o.Args, i, v)}
}

// dependsOnTypes reports whether an operation breaks only conditions, of which the first asks for a type. The suite
// has it for one choice of types, but an edited helper such as is_integer may differ on any.
func dependsOnTypes(violations []check.Violation) bool {
	if len(violations) == 0 || breaksXML(violations) {
		return false
	}
	asks := false
	violations[0].Assertion.Walk(func(e *rules.Expr) { asks = asks || e.Kind == rules.KindTypeOf })
	return asks
}

// withTypesOf returns an operation with the types of another.
func withTypesOf(o, model rules.Operation) rules.Operation {
	o.Args = slices.Clone(o.Args)
	for i, arg := range o.Operator.Arguments {
		switch {
		case arg.Slot < 0:
		case arg.Enum != nil:
			o.Args[i] = model.Args[i]
		default:
			o.Args[i] = withTypeOf(o.Args[i], &model.Args[i])
		}
	}
	return o
}

func withTypeOf(v rules.Value, model *rules.Value) rules.Value {
	v.Type, v.Members = model.Type, slices.Clone(v.Members)
	for i, member := range v.Members {
		v.Members[i] = withTypeOf(member, model.Member(int64(min(i, len(model.Members)-1))))
	}
	numbers, reals := v.Numbers, v.Reals
	switch isFloating := rules.FactsOf(v.Type).IsFloating == 1; {
	case isFloating && numbers != nil:
		v.Numbers, v.Reals = nil, make([]float64, len(numbers))
		for i, n := range numbers {
			v.Reals[i] = float64(n)
		}
	case !isFloating && reals != nil:
		v.Numbers, v.Reals = make([]int64, len(reals)), nil
		for i, x := range reals {
			v.Numbers[i] = rules.Flag(x != 0)
		}
	}
	return v
}
