package tosafile

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/tosagen/tosagen/internal/model/graph"
)

// maxWritten is the most bytes to which one number is spread. The format has no splats.
const maxWritten = 128 << 10

// dataType returns the schema's name for an element type.
func (w *writer) dataType(e graph.Element) string {
	for _, name := range dataTypes.names[1:] {
		if elementOf(name) == e {
			return name
		}
	}
	w.cannot("the type %s", e.Name)
	return dataTypes.names[1]
}

// tensor writes a tensor, with its data if it has any. It is a variable unless variableName is empty.
func (w *writer) tensor(v *graph.Value, data *graph.Constant, variableName string) offset {
	t := v.Type
	if t.Kind != graph.TensorType && t.Kind != graph.UnrankedType {
		w.cannot("a value of %s", t)
	}
	var members []member
	element := t.Element
	if blocks, ok := element.Blocks(); ok {
		element, members = blocks.Value, w.scales(blocks, data)
	}
	dataType := w.dataType(element)
	return w.table(append(members,
		reference(tensorName, w.builder.CreateSharedString(w.values.Of(v))),
		reference(tensorShape, w.int32s(storedDimensions(t.Dims))),
		w.choice(tensorType, dataTypes, dataType),
		reference(tensorValues.data, w.data(w.encode(data, dataType))),
		flag(tensorVariable, variableName != ""),
		flag(tensorUnranked, t.Kind == graph.UnrankedType),
		w.text(tensorVariableName, variableName),
	)...)
}

func flag(f field, isSet bool) member {
	if isSet {
		return member{field: f, width: 1, number: 1}
	}
	return member{field: f, width: 1}
}

func storedDimensions(dims []int64) []int64 {
	dims = slices.Clone(dims)
	for i, dim := range dims {
		if dim == graph.Dynamic {
			dims[i] = openDimension
		}
	}
	return dims
}

// scales returns what a block-scaled tensor has beyond others. A graph does not hold scales, so each is 1.
func (w *writer) scales(blocks graph.Blocks, data *graph.Constant) []member {
	var ones *graph.Constant
	if data != nil {
		if !data.Splat {
			w.cannot("a block-scaled constant whose scales are not known")
		}
		count, _ := graph.Count(data.Type.Dims)
		ones = &graph.Constant{Type: graph.Type{Dims: []int64{count / blocks.Size}}, Floats: []float64{1}, Splat: true}
	}
	scaleType := w.dataType(blocks.Scale)
	return []member{
		w.choice(tensorScaleType, dataTypes, scaleType),
		w.choice(tensorBlockShape, scaleBlocks, fmt.Sprint("BLOCK_SHAPE_", blocks.Size)),
		reference(tensorScales.data, w.data(w.encode(ones, scaleType))),
	}
}

func (w *writer) shape(v *graph.Value, data *graph.Constant) offset {
	return w.table(
		reference(shapeName, w.builder.CreateSharedString(w.values.Of(v))),
		member{field: shapeRank, width: 4, number: int64(w.int32(v.Type.Dims[0]))},
		reference(shapeData, w.data(w.encode(data, shapeType))),
	)
}

// oneElement returns the bytes of an attribute that has the type of the operation's first input.
func (w *writer) oneElement(a *graph.Attribute, op *graph.Operation) []byte {
	if len(op.Operands) == 0 || a.Element.Name != "" && a.Element != op.Operands[0].Type.Element {
		w.cannot("%s in another type than the input's", a.Name)
		return nil
	}
	one := &graph.Constant{Ints: []int64{a.Int}}
	if a.Kind == graph.FloatAttribute {
		one = &graph.Constant{Floats: []float64{a.Float}}
	}
	return w.encode(one, w.dataType(op.Operands[0].Type.Element))
}

// encode packs the elements of a constant, the first in the lowest bits. With no constant there are no bytes.
func (w *writer) encode(c *graph.Constant, dataType string) []byte {
	if c == nil || w.err != nil {
		return nil
	}
	e := encodingOf(dataType)
	patterns := w.patterns(c, e)
	count, countable := graph.Count(c.Type.Dims)
	switch {
	case c.Type.Kind == graph.UnrankedType || slices.ContainsFunc(c.Type.Dims, func(dim int64) bool { return dim < 0 }):
		w.cannot("a constant whose shape is negative or not known")
	case c.Splat && (!countable || count*e.bits > 8*maxWritten):
		w.cannot("a small file with a constant of more than %d KiB", maxWritten>>10)
	case int64(len(patterns)) != count && (!c.Splat || len(patterns) != 1):
		w.cannot("a constant whose elements are not known")
	}
	if w.err != nil {
		return nil
	}
	data := make([]byte, (count*e.bits+7)/8)
	for i := range count {
		pattern := patterns[i%int64(len(patterns))]
		for bit := int64(0); bit < e.bits && pattern>>bit != 0; bit++ {
			at := i*e.bits + bit
			data[at/8] |= byte(pattern>>bit&1) << (at % 8)
		}
	}
	return data
}

// patterns returns the bits of each number that a constant holds.
func (w *writer) patterns(c *graph.Constant, e encoding) []uint64 {
	element := graph.Element{Name: e.element}
	width := cmp.Or(element.Bits(), int(e.bits)) // a boolean has one bit, but takes a byte
	var patterns []uint64
	for _, number := range c.Ints {
		if element.IsFloat() || !graph.FitsBits(number, width) {
			w.cannot("the number %d in %s", number, e.element)
		}
		patterns = append(patterns, uint64(number))
	}
	for _, number := range c.Floats {
		pattern, isExact := element.FloatBits(number, width)
		if !isExact {
			w.cannot("the number %g in %s", number, e.element)
		}
		patterns = append(patterns, pattern)
	}
	return patterns
}
