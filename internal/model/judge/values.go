package judge

import (
	"math"
	"slices"

	"github.com/tosagen/tosagen/internal/model/graph"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/spec"
)

// value returns what the program is told of an operand, a result, or a nested graph's input or output.
func (b *binding) value(arg *rules.Argument, v *graph.Value) rules.Value {
	b.noteUse(v, arg)
	var d definition
	t := v.Type
	switch {
	case arg.Category == spec.Input:
		if known := b.definitions.of(v); known != nil {
			d, t = *known, known.typeOf(v)
		}
	case arg.Category == spec.Output:
		if refined := refine(t, b.variableType); refined != nil {
			t = *refined
		}
	case b.changingBody == nil: // else what was inferred holds only for the first round
		t = b.typeOf(v)
	}
	switch t.Kind {
	case graph.TensorType, graph.UnrankedType:
		tensor := b.tensor(arg, t)
		tensor.Constant = d.constant
		if d.data != nil && b.op.readsContents[arg.Index] {
			tensor.Numbers, tensor.Reals = b.contents(d.data)
		}
		return tensor
	case graph.ShapeType:
		return b.shape(arg, v, d)
	case graph.OtherType:
		b.site.fault(rules.RuleTypes, arg.Name, "%s", b.tensorFault(t))
	}
	b.unusable = true
	return rules.Value{}
}

// tensor passes dimensions on as they are, since graph.Dynamic is rules.Unknown.
func (b *binding) tensor(arg *rules.Argument, t graph.Type) rules.Value {
	if arg.Category == spec.Output {
		b.hasOpenResult = b.hasOpenResult || t.IsOpen()
	} else {
		b.hasOpenOperand = b.hasOpenOperand || t.IsOpen()
	}
	element := b.elementType(arg, t.Element)
	if t.Kind == graph.UnrankedType {
		return rules.Value{Form: rules.FormUnranked, Type: element}
	}
	return rules.Tensor(element, t.Dims...)
}

func (b *binding) shape(arg *rules.Argument, v *graph.Value, d definition) rules.Value {
	length := v.Type.Dims[0]
	if length < 0 || length > graph.MaxRank {
		b.site.fault(RuleGraph, arg.Name, "%s is a shape of %d numbers, which no tensor can have", nameOf(v), length)
		b.unusable = true
		return rules.Value{}
	}
	shape := rules.Ints(unknowns(length)...)
	if d.class != nil && int64(len(d.class.result)) == length {
		shape.Numbers = d.class.result
	}
	if arg.Category == spec.Input {
		b.hasOpenOperand = b.hasOpenOperand || slices.Contains(shape.Numbers, rules.Unknown)
		if !d.constant {
			shape.Form, shape.Constant = rules.FormShape, false
		}
	}
	return shape
}

var unknownNumbers = slices.Repeat([]int64{rules.Unknown}, graph.MaxRank)

func unknowns(count int64) []int64 { return unknownNumbers[:count:count] }

// contents returns a constant's elements. If they are not known it returns none, and notes the gap.
func (b *binding) contents(c *graph.Constant) ([]int64, []float64) {
	count, isCounted := graph.Count(c.Type.Dims)
	if isCounted && int64(len(c.Ints)+len(c.Floats)) == count {
		return c.Ints, c.Floats
	}
	if isCounted && c.Splat {
		if expanded, isKept := b.expand(c, count); isKept {
			return expanded.Numbers, expanded.Reals
		}
	}
	b.unread = b.unread || c.Stored == c.Needed // data that does not fit its shape is a violation instead
	return nil, nil
}

// A splat is one number, many times.
type splat struct {
	bits   uint64
	isReal bool
	count  int64
}

// expand writes a splat out once for all its users. It reports false if that would take too much memory.
func (w *walker) expand(c *graph.Constant, count int64) (rules.Value, bool) {
	key := splat{count: count, isReal: len(c.Floats) > 0}
	if key.isReal {
		key.bits = math.Float64bits(c.Floats[0])
	} else {
		key.bits = uint64(c.Ints[0])
	}
	expanded, isKept := w.splats[key]
	if !isKept && (count <= graph.MaxContents || w.allowance.Spend(count)) {
		expanded = rules.Value{Numbers: slices.Repeat(c.Ints, int(count)), Reals: slices.Repeat(c.Floats, int(count))}
		w.splats[key], isKept = expanded, true
	}
	return expanded, isKept
}
