package mlirtext

import (
	"strconv"
	"strings"

	"github.com/tosagen/tosagen/internal/model/graph"
)

func plainElement(name string) graph.Element { return graph.Element{Name: name} }

func otherElement(name string) graph.Element {
	return graph.Element{Kind: graph.OtherElement, Name: name}
}

// irregularNames are the types for which MLIR's name does not lead to the specification's by the usual steps.
var irregularNames = map[string]graph.Element{
	"i1":        plainElement("bool_t"),
	"f8E8M0FNU": plainElement("fp8ue8m0_t"),
	"f8E4M3":    otherElement("f8E4M3"), // has infinities; the specification's fp8e4m3_t is f8E4M3FN
	"index":     otherElement("index"),
	"none":      otherElement("none"),
}

// scalarNamed returns the type that MLIR writes as one word: a family, a width and perhaps a layout, as in ui8 and
// f8E4M3FN.
func scalarNamed(word string) (graph.Element, bool) {
	if element, ok := irregularNames[word]; ok {
		return element, true
	}
	widthAt := strings.IndexAny(word, decimalDigits)
	if widthAt < 0 {
		return graph.Element{}, false
	}
	family, layout := word[:widthAt], strings.TrimLeft(word[widthAt:], decimalDigits)
	if layout != "" && (family != "f" || layout[0] != 'E') {
		return graph.Element{}, false
	}
	switch family {
	case "i", "bf", "tf":
		return plainElement(word + "_t"), true
	case "f":
		return plainElement("fp" + strings.ToLower(strings.TrimSuffix(word[1:], "FN")) + "_t"), true
	case "ui":
		return graph.Element{Kind: graph.UnsignedElement, Name: word}, true
	case "si":
		return otherElement(word), true
	}
	return graph.Element{}, false
}

const decimalDigits = "0123456789"

// The encodings of numbers that are written with no type.
var (
	untypedInteger = encodingOf(plainElement("i64_t"))
	untypedReal    = encodingOf(plainElement("fp64_t"))
)

// encodingOf returns how an element type stores its numbers.
func encodingOf(element graph.Element) encoding {
	format := encoding{element: element}
	switch {
	case element.Kind == graph.PlainElement:
		_, hasLayout := element.Float(0)
		format.width, format.real = element.Bits(), element.IsFloat()
		format.unsigned = element.Name == "fp8ue8m0_t"
		format.undecodable = format.real && !hasLayout || element.BlockSize() > 0
	case element.Name == "index":
		format.width = 64
	case strings.HasPrefix(element.Name, "ui"), strings.HasPrefix(element.Name, "si"):
		format.width, _ = strconv.Atoi(element.Name[2:])
		format.unsigned = element.Kind == graph.UnsignedElement
	}
	format.undecodable = format.undecodable || format.width == 0 || format.width > 64
	if format.width > maxWidth {
		format.width = 0
	}
	return format
}

// maxWidth is the widest element, in bits, whose data is counted. [graph.Count] leaves room for it.
const maxWidth = 128

// blockScaled reads the parameters of !tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f4E2M1FN>. In a constant's type the
// scales follow them, and are counted.
func (p *parser) blockScaled() (element graph.Element, scales int64) {
	p.enter()
	defer p.leave()
	p.expect('<')
	shape := p.enumValue()
	p.expect(':')
	scale := p.anyType().element
	p.expect(':')
	value := p.anyType().element
	if p.accept(',') && p.accept('{') {
		for i := 0; p.more(i, '}'); i++ {
			p.numberText()
			p.skipValue()
			scales++
		}
	}
	p.skipThrough('>')
	size := strings.TrimPrefix(shape, "BLOCK_SHAPE_")
	name := "bs" + size + "_" + strings.TrimSuffix(scale.Name, "_t") + "_" + value.Name
	if scale.Kind != graph.PlainElement || value.Kind != graph.PlainElement {
		return otherElement(name), scales
	}
	return plainElement(name), scales
}

// quantized reads the parameters of a type such as !quant.uniform<i8:f32, 0.5>. It keeps only the storage type: there
// can be a scale for each channel.
func (p *parser) quantized(name string) graph.Element {
	if p.accept('<') {
		name += "<" + string(p.take(span(p.ahead(), wordByte))) + ">"
		p.skipThrough('>')
	}
	return graph.Element{Kind: graph.QuantizedElement, Name: name}
}
