package mlirtext

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/tosagen/tosagen/internal/model/graph"
)

// enumMnemonics gives the dialect's word for the enum of an attribute. Other attributes of text are strings.
var enumMnemonics = map[string]string{
	"block_size": "block_size", "mode": "resize_mode", "nan_mode": "nan_mode", "rounding_mode": "rounding_mode",
}

// maxScales bounds the scales of a block-scaled constant, each of which has to be written out.
const maxScales = 4096

func decimal(number int64) string { return strconv.FormatInt(number, 10) }

// elementType returns the word that the reader takes for an element type.
func (w *writer) elementType(e graph.Element) string {
	if blocks, ok := e.Blocks(); ok {
		return w.blockScaledType(blocks, "")
	}
	if w.elementWords[e] == "" {
		w.elementWords[e] = w.elementWord(e)
	}
	return w.elementWords[e]
}

func (w *writer) elementWord(e graph.Element) string {
	short := strings.TrimSuffix(e.Name, "_t")
	candidates := append(slices.Sorted(maps.Keys(irregularNames)), short)
	if layout, isFloat := strings.CutPrefix(short, "fp"); isFloat {
		candidates = append(candidates, "f"+strings.ToUpper(layout)+finiteSuffix(e))
	}
	for _, word := range candidates {
		if named, ok := scalarNamed(word); ok && named == e {
			return word
		}
	}
	if e.Kind != graph.PlainElement || e.Bits() == 0 {
		w.cannot("the type %s", e.Name)
	}
	return "!" + dialectPrefix + short
}

// finiteSuffix returns what MLIR adds to the name of a floating-point type with no infinity.
func finiteSuffix(e graph.Element) string {
	if _, hasLayout := e.Float(0); !hasLayout {
		return ""
	}
	if _, hasInfinity := e.FloatBits(math.Inf(1), e.Bits()); hasInfinity {
		return ""
	}
	return "FN"
}

func (w *writer) blockScaledType(blocks graph.Blocks, scales string) string {
	w.require(blockScaledType)
	return fmt.Sprintf("%s<BLOCK_SHAPE_%d:%s:%s%s>",
		blockScaledType, blocks.Size, w.elementType(blocks.Scale), w.elementType(blocks.Value), scales)
}

func (w *writer) valueType(t graph.Type) string {
	switch t.Kind {
	case graph.TensorType:
		return w.tensorType(t.Dims, w.elementType(t.Element))
	case graph.UnrankedType:
		return "tensor<*x" + w.elementType(t.Element) + ">"
	case graph.ShapeType:
		return "!tosa.shape<" + decimal(t.Dims[0]) + ">"
	}
	w.cannot("a value of %s", t)
	return ""
}

func (w *writer) tensorType(dims []int64, element string) string {
	text := []byte("tensor<")
	for _, dim := range dims {
		switch {
		case dim == graph.Dynamic:
			text = append(text, "?x"...)
		case dim < 0:
			w.cannot("a negative dimension")
		default:
			text = append(strconv.AppendInt(text, dim, 10), 'x')
		}
	}
	return string(text) + element + ">"
}

func (w *writer) attribute(a graph.Attribute) string {
	switch a.Kind {
	case graph.BoolAttribute:
		return strconv.FormatBool(a.Int != 0)
	case graph.IntAttribute:
		return w.integerAttribute(a)
	case graph.FloatAttribute:
		return w.float(a.Float, a.Element) + " : " + w.elementType(a.Element)
	case graph.IntsAttribute:
		return w.integersAttribute(a)
	case graph.ElementAttribute:
		return w.elementType(a.Element)
	case graph.ConstantAttribute:
		return w.constant(a.Constant)
	}
	if mnemonic, ok := enumMnemonics[a.Name]; ok {
		w.require(a.Text)
		return "#tosa." + mnemonic + "<" + a.Text + ">"
	}
	return quote(a.Text)
}

// integerAttribute takes a number with no type for an i32, as every axis is.
func (w *writer) integerAttribute(a graph.Attribute) string {
	element := a.Element
	if element.Name == "" {
		element = plainElement("i32_t")
	}
	spelling := w.elementType(element)
	if strings.HasPrefix(spelling, "!") {
		w.cannot("one number of %s", element.Name)
	}
	if encodingOf(element).width == 1 {
		return w.integer(a.Int, element)
	}
	return w.integer(a.Int, element) + " : " + spelling
}

func (w *writer) integersAttribute(a graph.Attribute) string {
	if a.Name == "var_shape" {
		return w.indices(w.variableShape(a.Ints))
	}
	word := "i64"
	if a.Name == "perms" {
		word = "i32"
	}
	if len(a.Ints) == 0 {
		return "array<" + word + ">"
	}
	spell := func(number int64) string { return w.integer(number, plainElement(word+"_t")) }
	return "array<" + word + ": " + list(a.Ints, spell) + ">"
}

// variableShape writes an open dimension as -1, which is the only negative one that a variable can have.
func (w *writer) variableShape(dims []int64) []int64 {
	dims = slices.Clone(dims)
	for i, dim := range dims {
		if dim == graph.Dynamic {
			dims[i] = -1
		} else if dim < 0 {
			w.cannot("a negative dimension")
		}
	}
	return dims
}

func (w *writer) indices(numbers []int64) string {
	if len(numbers) == 0 {
		return "dense<> : tensor<0xindex>"
	}
	return fmt.Sprintf("dense<[%s]> : tensor<%dxindex>", list(numbers, decimal), len(numbers))
}

func (w *writer) integer(number int64, e graph.Element) string {
	format := encodingOf(e)
	switch {
	case format.undecodable || format.real || !graph.FitsBits(number, format.width):
		w.cannot("the number %d in %s", number, e.Name)
	case format.width == 1:
		return strconv.FormatBool(number != 0)
	}
	return decimal(number)
}

// float spells a number. A NaN or an infinity is spelled by its bits, since MLIR has no word for those.
func (w *writer) float(number float64, e graph.Element) string {
	format := encodingOf(e)
	if format.undecodable || !format.real {
		w.cannot("the number %g in %s", number, e.Name)
		return ""
	}
	pattern, isExact := e.FloatBits(number, format.width)
	if !isExact {
		w.cannot("the number %g in %s", number, e.Name)
	}
	if math.IsNaN(number) || math.IsInf(number, 0) {
		return fmt.Sprintf("0x%X", pattern)
	}
	text := strconv.FormatFloat(number, 'g', -1, 64)
	if strings.Contains(text, ".") {
		return text
	}
	if digits, exponent, ok := strings.Cut(text, "e"); ok {
		return digits + ".0e" + exponent
	}
	return text + ".0"
}

func (w *writer) constant(c *graph.Constant) string {
	if c.Type.Kind == graph.UnrankedType || slices.Contains(c.Type.Dims, graph.Dynamic) {
		w.cannot("a constant whose shape is not known")
		return ""
	}
	if blocks, ok := c.Type.Element.Blocks(); ok {
		return w.blockScaledConstant(c, blocks)
	}
	if c.Type.Kind == graph.ShapeType && int64(len(c.Ints)) == c.Type.Dims[0] {
		return w.indices(c.Ints)
	}
	elements, stated := w.elements(c), w.valueType(c.Type)
	count, countable := graph.Count(c.Type.Dims)
	switch {
	case slices.Contains(c.Type.Dims, 0):
		return "dense<> : " + stated
	case c.Splat && len(elements) == 1:
		return "dense<" + elements[0] + "> : " + stated
	case !countable || int64(len(elements)) != count:
		w.cannot("a constant whose elements are not known")
		return ""
	}
	return "dense<" + nest(elements, c.Type.Dims) + "> : " + stated
}

// elements spells each number of a constant. Those of the dialect's own types are strings of hexadecimal digits.
func (w *writer) elements(c *graph.Constant) []string {
	var elements []string
	element := c.Type.Element
	isDialectType := strings.HasPrefix(w.elementType(element), "!")
	for _, number := range c.Ints {
		text := w.integer(number, element)
		if isDialectType {
			text = fmt.Sprintf(`"0x%02X"`, uint8(number))
		}
		elements = append(elements, text)
	}
	for _, number := range c.Floats {
		elements = append(elements, w.float(number, element))
	}
	return elements
}

// nest puts elements in brackets, a level for each dimension.
func nest(elements []string, dims []int64) string {
	if len(dims) == 0 {
		return elements[0]
	}
	rows := slices.Collect(slices.Chunk(elements, len(elements)/int(dims[0])))
	return "[" + list(rows, func(row []string) string { return nest(row, dims[1:]) }) + "]"
}

// blockScaledConstant writes one value for all, with every scale 1. A graph does not hold scales.
func (w *writer) blockScaledConstant(c *graph.Constant, blocks graph.Blocks) string {
	w.require(blockScaledType)
	count, countable := graph.Count(c.Type.Dims)
	var value string
	switch {
	case !countable || count/blocks.Size > maxScales:
		w.cannot("a small file with a constant of more than %d scales", maxScales)
		return ""
	case c.Splat && len(c.Floats) == 1:
		value = w.float(c.Floats[0], blocks.Value) + " : " + w.elementType(blocks.Value)
	case c.Splat && len(c.Ints) == 1:
		value = w.integer(c.Ints[0], blocks.Value) + " : i8"
	default:
		w.cannot("a block-scaled constant whose scales are not known")
	}
	scales := strings.Join(slices.Repeat([]string{"1.0"}, int(max(count/blocks.Size, 1))), ", ")
	return "dense<" + w.tensorType(c.Type.Dims, w.blockScaledType(blocks, ", {"+scales+"}")) + " : " + value + ">"
}
