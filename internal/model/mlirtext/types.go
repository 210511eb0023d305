package mlirtext

import (
	"slices"
	"strings"

	"github.com/tosagen/tosagen/internal/model/graph"
)

// maxSpelling is the longest text of a type that is cached, or quoted whole in a message.
const maxSpelling = 100

// A parsedType is a type in both of its roles.
type parsedType struct {
	value   graph.Type    // as the type of a value
	element graph.Element // as the type of a tensor's elements, or of a number
	scales  int64         // how many a block-scaled element type lists
}

// elementType makes a type that TOSA has at most as an element.
func elementType(spelling string, element graph.Element) parsedType {
	return parsedType{value: graph.Type{Kind: graph.OtherType, Element: otherElement(spelling)}, element: element}
}

func containerType(value graph.Type, name string) parsedType {
	return parsedType{value: value, element: otherElement(name)}
}

// valueType reads the type of a value.
func (p *parser) valueType() graph.Type { return p.cachedType().value }

// cachedType reads any type. Models repeat a few types, so it knows the plain ones by their text.
func (p *parser) cachedType() parsedType {
	text := p.aheadThrough('>', maxSpelling)
	if cached, ok := p.types[string(text)]; ok {
		p.next += len(text)
		return cached
	}
	spelling, start, line := string(text), p.offset(), p.line
	parsed := p.anyType()
	whole := p.offset()-start == int64(len(spelling)) && p.line == line
	if whole {
		remember(p.types, spelling, parsed)
	}
	return parsed
}

func (p *parser) anyType() parsedType {
	switch p.peek() {
	case '!':
		return p.dialectType()
	case '(':
		p.enter()
		defer p.leave()
		p.functionType()
		return elementType("a function", otherElement("a function"))
	}
	place := p.place()
	word := p.word("a type")
	if parsed, ok := p.builtinType(word); ok {
		return parsed
	}
	p.fail(place, "MLIR has no type %q", string(word))
	return parsedType{}
}

// builtinType reads the rest of the type that starts with word. It reads nothing if no type does.
func (p *parser) builtinType(word []byte) (parsedType, bool) {
	switch string(word) {
	case "tensor":
		return p.tensorType(), true
	case "memref", "vector", "complex", "tuple":
		return p.unknownType(string(word)), true
	}
	if known, ok := p.scalars[string(word)]; ok {
		return known, true
	}
	name := string(word)
	element, ok := scalarNamed(name)
	if !ok {
		return parsedType{}, false
	}
	parsed := elementType(name, element)
	remember(p.scalars, name, parsed)
	return parsed, true
}

// tensorType reads <1x?x3xf32> or <*xf32>, and passes over an encoding.
func (p *parser) tensorType() parsedType {
	p.enter()
	defer p.leave()
	p.expect('<')
	tensor := graph.Type{Kind: graph.TensorType}
	if p.accept('*') {
		tensor.Kind = graph.UnrankedType
		p.expect('x')
	} else {
		tensor.Dims = p.dimensions()
	}
	inner := p.anyType()
	tensor.Element = inner.element
	if p.accept(',') {
		p.skipThrough('>')
	} else {
		p.expect('>')
	}
	parsed := containerType(tensor, "tensor")
	parsed.scales = inner.scales
	return parsed
}

func (p *parser) dimensions() []int64 {
	dims := make([]int64, 0, 8)
	for {
		switch {
		case p.accept('?'):
			dims = append(dims, graph.Dynamic)
		case is(p.peek(), digit):
			dims = append(dims, p.natural("a dimension"))
		default:
			return p.integers.clone(dims)
		}
		if len(dims) > graph.MaxRank {
			p.refuse(p.place(), "a tensor has more dimensions than the limit of %d", graph.MaxRank)
		}
		p.expect('x')
	}
}

// dialectType reads an alias, !dialect.name<…>, or the same in its long form, !dialect<name<…>>.
func (p *parser) dialectType() parsedType {
	place := p.place()
	name := p.intern(p.name())
	switch {
	case strings.Contains(name, "."):
		return p.namedType(name)
	case !p.touching('<'):
		alias, ok := p.typeAliases[name]
		if !ok {
			p.fail(place, "the alias %s is used before it is defined", name)
		}
		return alias
	case name == "!tosa" || name == "!quant":
		p.expect('<')
		parsed := p.namedType(name + "." + string(p.word("a type's name")))
		p.expect('>')
		return parsed
	}
	return p.unknownType(name)
}

func (p *parser) namedType(name string) parsedType {
	switch {
	case name == "!tosa.shape":
		p.expect('<')
		length := p.natural("a shape's length")
		p.expect('>')
		return containerType(graph.Type{Kind: graph.ShapeType, Dims: []int64{length}}, name)
	case name == "!tosa.block_scaled":
		element, scales := p.blockScaled()
		parsed := elementType(name, element)
		parsed.scales = scales
		return parsed
	case strings.HasPrefix(name, "!"+dialectPrefix) && !p.touching('<'): // as !tosa.mxint8 is mxint8_t
		return elementType(name, plainElement(strings.TrimPrefix(name, "!"+dialectPrefix)+"_t"))
	case strings.HasPrefix(name, "!quant."):
		return elementType(name, p.quantized(name))
	}
	return p.unknownType(name)
}

// unknownType passes over the parameters of a type that TOSA does not have, and keeps their text if it is short.
func (p *parser) unknownType(name string) parsedType {
	if p.peek() == '<' {
		text := p.ahead()
		text, start := slices.Clone(text[:min(len(text), maxSpelling)]), p.offset()
		p.skipGroup('<')
		if length := p.offset() - start; length <= int64(len(text)) {
			name += strings.Join(strings.Fields(string(text[:length])), " ")
		} else {
			name += "<…>"
		}
	}
	return elementType(name, otherElement(name))
}

// A signature is the type of a function.
type signature struct{ inputs, results []graph.Type }

func (p *parser) functionType() signature {
	inputs := p.typeList(nil)
	p.expectMark("->")
	return signature{inputs, p.resultTypes(nil)}
}

// typeList appends the types of a list in parentheses.
func (p *parser) typeList(types []graph.Type) []graph.Type {
	p.expect('(')
	for i := 0; p.more(i, ')'); i++ {
		types = append(types, p.valueType())
	}
	return types
}

// resultTypes appends the types after an arrow: one, or a list.
func (p *parser) resultTypes(types []graph.Type) []graph.Type {
	if p.peek() == '(' {
		return p.typeList(types)
	}
	return append(types, p.valueType())
}
