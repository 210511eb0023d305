package tosafile

import (
	"encoding/binary"
	"fmt"

	"github.com/tosagen/tosagen/internal/model/graph"
)

// constant returns a tensor's data, with its contents if they are kept and fit its shape.
func (t *tensor) constant() *graph.Constant {
	c := &graph.Constant{Type: t.Type, Elided: t.data.elided, Unit: "byte"}
	count, countable := graph.Count(t.Type.Dims)
	if !countable || t.Type.Kind == graph.UnrankedType || t.encoding.bits == 0 {
		return c
	}
	c.Needed = (count*t.encoding.bits + 7) / 8
	c.Stored = t.data.size
	if !fits(c.Stored, c.Needed) && (!t.encoding.mayFillByte || !fits(c.Stored, count)) {
		return c
	}
	c.Stored = c.Needed
	inDoubt := t.encoding.scaled || t.encoding.mayFillByte && count > 1
	if int64(len(t.data.content)) >= c.Needed && !inDoubt {
		c.Ints, c.Floats = t.encoding.decode(t.data.content, count)
	}
	return c
}

// fits reports whether stored bytes are those needed, padded at most to the next multiple of eight.
func fits(stored, needed int64) bool {
	return stored >= needed && stored <= (needed+7)/8*8
}

// scaleFaults says if a block-scaled constant lacks its one byte for each block.
func (t *tensor) scaleFaults() []string {
	count, countable := graph.Count(t.Type.Dims)
	if needed := count / valuesPerScale; t.encoding.scaled && countable && !fits(t.scales.size, needed) {
		return []string{fmt.Sprintf("the scales have %d bytes, but %s takes %d", t.scales.size, t.Type, needed)}
	}
	return nil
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
	if input != nil && input.encoding.bits > 0 {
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
