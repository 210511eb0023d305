package tosafile

import (
	"encoding/binary"
	"fmt"
	"strings"
	"sync"

	"github.com/tosagen/tosagen/internal/model/graph"
)

// An encoding is how the elements of one type are stored. Those of less than a byte lie bit to bit.
type encoding struct {
	element string // the specification's name
	bits    int64
	scaled  bool // a block-scaled type, whose scales are stored apart
}

// encodingOf returns the encoding of one of the schema's data types, which follows from its name.
func encodingOf(dataType string) encoding {
	if known, ok := schemaEncodings()[dataType]; ok {
		return known
	}
	return deriveEncoding(dataType)
}

var schemaEncodings = sync.OnceValue(func() map[string]encoding {
	encodings := map[string]encoding{"": {}}
	for _, dataType := range dataTypes.names[1:] {
		encodings[dataType] = deriveEncoding(dataType)
	}
	return encodings
})

func deriveEncoding(dataType string) encoding {
	name := strings.ToLower(dataType) + "_t"
	if width, isInteger := strings.CutPrefix(name, "int"); isInteger {
		name = "i" + width
	}
	switch dataType {
	case "BOOL":
		return encoding{element: name, bits: 8}
	case shapeType:
		return encoding{element: name, bits: 64}
	}
	return encoding{element: name, bits: int64(graph.Element{Name: name}.Bits())}
}

// isDecodable reports whether the reader can tell an element's number from its bits.
func (e encoding) isDecodable() bool {
	element := graph.Element{Name: e.element}
	_, hasLayout := element.Float(0)
	return e.bits > 0 && e.bits <= 64 && (hasLayout || !element.IsFloat())
}

// constant returns a tensor's data, with its contents if they are kept and fit its shape.
func (t *tensor) constant() *graph.Constant {
	c := &graph.Constant{Type: t.Type, Elided: t.data.elided, Unit: "byte"}
	count, countable := graph.Count(t.Type.Dims)
	if !countable || t.Type.Kind == graph.UnrankedType || t.encoding.bits == 0 {
		return c
	}
	c.Needed = (count*t.encoding.bits + 7) / 8
	c.Stored = t.data.size
	if t.encoding.scaled {
		c.Scales, c.NeededScales = t.scales.size, count/valuesPerScale
		if fits(c.Scales, c.NeededScales) {
			c.Scales = c.NeededScales
		}
	}
	if !fits(c.Stored, c.Needed) {
		return c
	}
	c.Stored = c.Needed
	if int64(len(t.data.content)) >= c.Needed && !t.encoding.scaled && t.encoding.isDecodable() {
		c.Ints, c.Floats = t.encoding.decode(t.data.content, count)
	}
	return c
}

// fits reports whether stored bytes are those needed, padded at most to the next multiple of eight.
func fits(stored, needed int64) bool {
	return stored >= needed && stored <= (needed+7)/8*8
}

// decode returns the first elements of data, which must hold them, as one kind of number.
func (e encoding) decode(data []byte, count int64) (ints []int64, floats []float64) {
	element := graph.Element{Name: e.element}
	if _, isFloat := element.Float(0); isFloat {
		floats = make([]float64, count)
		for i := range count {
			floats[i], _ = element.Float(e.bitsAt(data, i))
		}
		return nil, floats
	}
	ints = make([]int64, count)
	for i := range count {
		ints[i] = signExtend(e.bitsAt(data, i), e.bits)
		if e.element == "bool_t" && ints[i] != 0 {
			ints[i] = 1
		}
	}
	return ints, nil
}

// bitsAt returns an element in the low bits of a number, whose other bits mean nothing.
func (e encoding) bitsAt(data []byte, index int64) uint64 {
	var word [8]byte
	copy(word[:], data[index*e.bits/8:])
	return binary.LittleEndian.Uint64(word[:]) >> (index * e.bits % 8)
}

func signExtend(number uint64, bits int64) int64 {
	return int64(number<<(64-bits)) >> (64 - bits)
}

// addElement decodes an attribute that is one element of the input's type.
func (op *operator) addElement(raw rawElement, input *tensor) {
	attribute := graph.Attribute{Name: raw.name}
	if input != nil && input.encoding.isDecodable() {
		attribute.Element = input.Type.Element
		if needed := (input.encoding.bits + 7) / 8; !fits(raw.data.size, needed) {
			op.Faults = append(op.Faults,
				fmt.Sprintf("%s has %d bytes, but %s takes %d",
					raw.name, raw.data.size, attribute.Element.Name, needed))
		} else if ints, floats := input.encoding.decode(raw.data.content, 1); ints != nil {
			attribute.Kind, attribute.Int = graph.IntAttribute, ints[0]
		} else {
			attribute.Kind, attribute.Float = graph.FloatAttribute, floats[0]
		}
	}
	op.Attributes = append(op.Attributes, attribute)
}
