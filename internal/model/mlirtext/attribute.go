package mlirtext

import (
	"strings"

	"github.com/tosagen/tosagen/internal/model/graph"
)

const (
	// maxAttributes is the most attributes of one TOSA operation, not counting those of other dialects.
	maxAttributes = 100
	// maxIntegers is the longest list of integers that an attribute keeps: two for each dimension.
	maxIntegers = 2 * graph.MaxRank
)

var otherAttribute = graph.Attribute{Kind: graph.OtherAttribute}

// dictionary reads {key = value, …}. It calls read before each value, and passes over those that read declines.
// For a key with no value it calls flag, unless that is nil.
func (p *parser) dictionary(read func(key string) bool, flag func(key string)) {
	p.expect('{')
	for i := 0; p.more(i, '}'); i++ {
		key := p.intern(p.wordOrString("an attribute's name"))
		hasValue := p.accept('=')
		if hasValue && !read(key) {
			p.skipValue()
		} else if !hasValue && flag != nil {
			flag(key)
		}
	}
}

// startsDictionary tells an operation's attributes from the resources at the end of the file.
func (p *parser) startsDictionary() bool {
	return p.peek() == '{' && !hasPrefix(p.ahead(), resourcesStart)
}

// attribute reads a value.
func (p *parser) attribute() graph.Attribute {
	switch c := p.peek(); {
	case c == '-' || is(c, digit):
		return p.numberAttribute()
	case c == '"':
		return p.stringAttribute()
	case c == '[':
		p.next++
		return p.integerList(']', untypedInteger)
	case c == '{':
		p.skipGroup('{')
		return otherAttribute
	case c == '@':
		return p.symbolAttribute()
	case c == '#':
		return p.dialectAttribute()
	case c == '!' || c == '(':
		return elementAttribute(p.anyType().element)
	}
	return p.wordAttribute()
}

func textAttribute(text string) graph.Attribute {
	return graph.Attribute{Kind: graph.TextAttribute, Text: text}
}

func elementAttribute(element graph.Element) graph.Attribute {
	return graph.Attribute{Kind: graph.ElementAttribute, Element: element}
}

func constantAttribute(constant *graph.Constant) graph.Attribute {
	return graph.Attribute{Kind: graph.ConstantAttribute, Constant: constant}
}

func (p *parser) wordAttribute() graph.Attribute {
	word := p.word("an attribute's value")
	switch string(word) {
	case "true":
		return graph.Attribute{Kind: graph.BoolAttribute, Int: 1}
	case "false":
		return graph.Attribute{Kind: graph.BoolAttribute}
	case "unit":
		return otherAttribute
	case "array":
		return p.denseArray()
	case "dense":
		return constantAttribute(p.dense())
	case "dense_resource":
		return constantAttribute(p.denseResource())
	case "sparse", "opaque":
		p.skipGroup('<')
		p.expect(':')
		return constantAttribute(&graph.Constant{Type: p.valueType(), Elided: true})
	case "loc":
		p.skipGroup('(')
		return otherAttribute
	case "affine_map", "affine_set", "strided", "distinct":
		p.skipGroup('[')
		p.skipGroup('<')
		return otherAttribute
	}
	if parsed, ok := p.builtinType(word); ok {
		return elementAttribute(parsed.element)
	}
	return textAttribute(p.intern(word)) // an enum's value, in MLIR 22's custom form
}

func (p *parser) stringAttribute() graph.Attribute {
	text, _ := p.quoted() // of a long string, the start is enough
	attribute := textAttribute(p.intern(text))
	if p.accept(':') {
		p.anyType()
	}
	return attribute
}

func (p *parser) symbolAttribute() graph.Attribute {
	name := p.symbol()
	for p.acceptMark("::") {
		name = p.symbol()
	}
	return textAttribute(name)
}

// numberAttribute reads 1, 1 : i32, 0.5 : f16 or 0x7F800000 : f32.
func (p *parser) numberAttribute() graph.Attribute {
	place := p.place()
	number := p.number()
	var stated graph.Element
	var format encoding
	switch {
	case p.accept(':'):
		stated = p.anyType().element
		format = encodingOf(stated)
	case number.form == realLiteral:
		format = untypedReal
	default:
		format = untypedInteger
	}
	switch {
	case number.form == hugeLiteral || format.undecodable:
		return otherAttribute
	case format.real:
		return graph.Attribute{Kind: graph.FloatAttribute, Float: p.floatOf(number, format, place), Element: stated}
	case format.width == 1:
		return graph.Attribute{Kind: graph.BoolAttribute, Int: p.integerOf(number, format, place)}
	}
	return graph.Attribute{Kind: graph.IntAttribute, Int: p.integerOf(number, format, place), Element: stated}
}

func (p *parser) integerOf(number literal, format encoding, place graph.Place) int64 {
	value, fits := format.integer(number)
	if !fits {
		p.fail(place, "a number here does not fit its type, %s", format.element.Name)
	}
	return value
}

func (p *parser) floatOf(number literal, format encoding, place graph.Place) float64 {
	value, fits := format.float(number)
	if !fits {
		p.fail(place, "a number here does not fit its type, %s", format.element.Name)
	}
	return value
}

// denseArray reads <i64: 1, 2> or <i64>.
func (p *parser) denseArray() graph.Attribute {
	p.expect('<')
	format := encodingOf(p.anyType().element)
	p.accept(':')
	return p.integerList('>', format)
}

// integerList reads the rest of a list, of which TOSA can take only a short one of integers.
func (p *parser) integerList(closer byte, format encoding) graph.Attribute {
	values := make([]int64, 0, 8)
	for i := 0; p.more(i, closer); i++ {
		value, ok := p.listedInteger(format)
		if !ok || i == maxIntegers {
			p.skipThrough(closer)
			return otherAttribute
		}
		values = append(values, value)
	}
	return graph.Attribute{Kind: graph.IntsAttribute, Ints: p.integers.clone(values)}
}

func (p *parser) listedInteger(format encoding) (int64, bool) {
	c := p.peek()
	if c != '-' && !is(c, digit) || format.real || format.undecodable {
		return 0, false
	}
	number := p.number()
	if p.accept(':') {
		format = encodingOf(p.anyType().element)
	}
	if format.real || format.undecodable {
		return 0, false
	}
	return format.integer(number)
}

// dialectAttribute reads an alias, or #dialect.name<…> with a type if it has one.
func (p *parser) dialectAttribute() graph.Attribute {
	place := p.place()
	name := p.intern(p.name())
	if !strings.Contains(name, ".") && !p.touching('<') {
		alias, ok := p.attributeAliases[name]
		if !ok {
			p.fail(place, "the alias %s is used before it is defined", name)
		}
		if alias == nil {
			return otherAttribute
		}
		return *alias
	}
	var attribute graph.Attribute
	switch {
	case strings.HasPrefix(name, "#tosa."):
		attribute = p.tosaAttribute(name)
	case name == "#tosa": // the long form, #tosa<name<…>>
		p.expect('<')
		attribute = p.tosaAttribute("#tosa." + string(p.wordOrString("an attribute's name")))
		p.skipThrough('>')
	default:
		p.skipGroup('<')
	}
	if p.accept(':') {
		// Some compilers keep weights outside the file, and name them in an attribute of their own.
		if stated := p.valueType(); stated.Kind == graph.TensorType {
			return constantAttribute(&graph.Constant{Type: stated, Elided: true})
		}
	}
	return attribute
}

// tosaAttribute reads the parameters of a target, or of an enum's value such as #tosa.nan_mode<IGNORE>.
func (p *parser) tosaAttribute(name string) graph.Attribute {
	if name == "#"+targetKey {
		return textAttribute(p.targetEnvironment())
	}
	if !p.accept('<') {
		return otherAttribute
	}
	if c := p.peek(); c == '"' || is(c, letter) {
		value := p.intern(p.wordOrString("an enum's value"))
		if p.accept('>') {
			return textAttribute(value)
		}
	}
	p.skipThrough('>')
	return otherAttribute
}

// enumValue reads NAME, "NAME", <NAME> or #tosa.enum<NAME>.
func (p *parser) enumValue() string {
	if p.peek() == '#' {
		p.name()
	}
	bracketed := p.accept('<')
	value := p.intern(p.wordOrString("an enum's value"))
	if bracketed {
		p.expect('>')
	}
	return value
}
