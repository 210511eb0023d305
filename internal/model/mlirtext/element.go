package mlirtext

import (
	"strconv"
	"strings"

	"github.com/tosagen/tosagen/internal/model/graph"
)

func tosaElement(name string) graph.Element {
	return graph.Element{Kind: graph.TOSAElement, Name: name}
}
func otherElement(name string) graph.Element {
	return graph.Element{Kind: graph.OtherElement, Name: name}
}

// scalars are the types of one number, by MLIR's names. Integers of other widths are in scalarNamed.
var scalars = map[string]encoding{
	"i1":           {element: tosaElement("bool_t"), width: 1},
	"i4":           {element: tosaElement("i4_t"), width: 4},
	"i8":           {element: tosaElement("i8_t"), width: 8},
	"i16":          {element: tosaElement("i16_t"), width: 16},
	"i32":          {element: tosaElement("i32_t"), width: 32},
	"i48":          {element: tosaElement("i48_t"), width: 48},
	"i64":          {element: tosaElement("i64_t"), width: 64},
	"!tosa.mxint8": {element: tosaElement("mxint8_t"), width: 8},
	"f16":          {element: tosaElement("fp16_t"), width: 16, real: true},
	"bf16":         {element: tosaElement("bf16_t"), width: 16, real: true},
	"f32":          {element: tosaElement("fp32_t"), width: 32, real: true},
	"f8E4M3FN":     {element: tosaElement("fp8e4m3_t"), width: 8, real: true},
	"f8E5M2":       {element: tosaElement("fp8e5m2_t"), width: 8, real: true},
	"f6E2M3FN":     {element: tosaElement("fp6e2m3_t"), width: 6, real: true},
	"f6E3M2FN":     {element: tosaElement("fp6e3m2_t"), width: 6, real: true},
	"f4E2M1FN":     {element: tosaElement("fp4e2m1_t"), width: 4, real: true},
	"f8E8M0FNU":    {element: tosaElement("fp8ue8m0_t"), width: 8, real: true, unsigned: true},
	"f64":          {element: otherElement("f64"), width: 64, real: true},
	"index":        {element: otherElement("index"), width: 64},
	"tf32":         {element: otherElement("tf32")},
	"f80":          {element: otherElement("f80")},
	"f128":         {element: otherElement("f128")},
	"none":         {element: otherElement("none")},
}

var encodings = func() map[graph.Element]encoding {
	byElement := make(map[graph.Element]encoding, len(scalars))
	for _, scalar := range scalars {
		byElement[scalar.element] = scalar
	}
	return byElement
}()

// scalarNamed returns the type that MLIR writes as one word.
func scalarNamed(word []byte) (encoding, bool) {
	if scalar, ok := scalars[string(word)]; ok {
		return scalar, true
	}
	if hasPrefix(word, "f8E") { // MLIR keeps adding formats of one byte
		return encoding{element: otherElement(string(word))}, true
	}
	sign := 0
	if hasPrefix(word, "ui") || hasPrefix(word, "si") {
		sign = 1
	}
	if !hasPrefix(word[sign:], "i") {
		return encoding{}, false
	}
	width, err := strconv.Atoi(string(word[sign+1:]))
	if err != nil {
		return encoding{}, false
	}
	scalar := encoding{element: otherElement(string(word)), unsigned: word[0] == 'u'}
	if scalar.unsigned {
		scalar.element.Kind = graph.UnsignedElement
	}
	if width <= 64 {
		scalar.width = width
	}
	return scalar, true
}

// encodingOf returns how an element type stores its numbers.
func encodingOf(element graph.Element) encoding {
	if known, ok := encodings[element]; ok {
		return known
	}
	scalar, _ := scalarNamed([]byte(element.Name))
	scalar.element = element
	return scalar
}

// blockScaled reads the parameters of !tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f4E2M1FN>. In a constant's type,
// the scales follow them.
func (p *parser) blockScaled() graph.Element {
	p.enter()
	defer p.leave()
	p.expect('<')
	shape := p.enumValue()
	p.expect(':')
	scale := p.anyType().element
	p.expect(':')
	value := p.anyType().element
	p.skipThrough('>')
	size := strings.TrimPrefix(shape, "BLOCK_SHAPE_")
	name := "bs" + size + "_" + strings.TrimSuffix(scale.Name, "_t") + "_" + value.Name
	if scale.Kind != graph.TOSAElement || value.Kind != graph.TOSAElement {
		return otherElement(name)
	}
	return tosaElement(name)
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
