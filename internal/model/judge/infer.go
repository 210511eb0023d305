package judge

import (
	"slices"

	"github.com/tosagen/tosagen/internal/model/graph"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/spec"
)

// refine returns a stated type with its open rank and dimensions taken from another type. It returns nil if that adds
// nothing, and also if the two disagree, which a rule then reports.
func refine(stated, known graph.Type) *graph.Type {
	if known.Kind != graph.TensorType || !stated.IsTensor() || !mayHaveOneShape(stated, known) {
		return nil
	}
	refined := graph.Type{Kind: graph.TensorType, Element: stated.Element, Dims: known.Dims}
	if stated.Kind == graph.TensorType && !hasAllOf(known, stated) {
		refined.Dims = slices.Clone(known.Dims)
		for axis, size := range stated.Dims {
			if size != graph.Dynamic {
				refined.Dims[axis] = size
			}
		}
	}
	if refined.Equal(stated) {
		return nil
	}
	return &refined
}

// mayHaveOneShape reports whether two tensors' shapes agree in all that is known of them.
func mayHaveOneShape(a, b graph.Type) bool {
	if a.Kind == graph.UnrankedType || b.Kind == graph.UnrankedType {
		return true
	}
	return slices.EqualFunc(a.Dims, b.Dims, func(x, y int64) bool {
		return x == y || x == graph.Dynamic || y == graph.Dynamic
	})
}

// hasAllOf reports whether a tensor is known to have the rank and every known dimension of another.
func hasAllOf(t, other graph.Type) bool {
	return t.Kind == graph.TensorType && slices.EqualFunc(t.Dims, other.Dims, func(own, wanted int64) bool {
		return own == wanted || wanted == graph.Dynamic
	})
}

// infer completes the outputs of a new class. It costs nothing for an operation whose results are all known.
func (b *binding) infer(c *class) {
	if !b.op.givesShape && !b.hasOpenResult {
		return
	}
	completed := b.largest.Complete(c.operation)
	for _, arg := range b.op.outputs.args {
		if arg.Kind == spec.KindShape {
			// The rules check these numbers by the formula that gives them, and would else report a fault twice.
			c.result, completed.Args[arg.Index] = completed.Args[arg.Index].Numbers, c.operation.Args[arg.Index]
		}
	}
	if !b.hasOpenResult {
		return
	}
	// What an illegal operation would give is no fact, and would bring false violations after it.
	c.isDoubtful = !b.largest.Conforms(completed)
	// A fault that shows without inference is reported with the shapes that the file states.
	if !c.isDoubtful || b.largest.Conforms(c.operation) {
		c.operation = completed
	}
	c.hasOpenResult = slices.ContainsFunc(b.resultTypes(c), graph.Type.IsOpen)
}

// resultTypes returns the shapes that a class has for the operation's results, without their element types.
func (b *binding) resultTypes(c *class) []graph.Type {
	var values []rules.Value
	for _, arg := range b.op.outputs.args {
		switch v := c.operation.Args[arg.Index]; v.Form {
		case rules.FormAbsent:
		case rules.FormList:
			values = append(values, v.Members...)
		default:
			values = append(values, v)
		}
	}
	types := make([]graph.Type, len(b.site.op.Results))
	for i := range min(len(types), len(values)) {
		switch values[i].Form {
		case rules.FormTensor:
			types[i] = graph.Type{Kind: graph.TensorType, Dims: values[i].Dimensions}
		case rules.FormUnranked:
			types[i].Kind = graph.UnrankedType
		}
	}
	return types
}

// inferredResults returns what is known of each result's shape, or nil if that is only what the file states.
func (b *binding) inferredResults() []graph.Type {
	c := b.site.class
	isOpen := func(v *graph.Value) bool { return v.Type.IsOpen() }
	switch {
	case c == nil || c.isDoubtful || !slices.ContainsFunc(b.site.op.Results, isOpen):
		return nil
	case b.changingBody != nil:
		return b.unchangedOperands()
	}
	return b.resultTypes(c)
}
