package mlirtext

import (
	"slices"
	"strings"

	"github.com/tosagen/tosagen/internal/model/graph"
)

// An elementList is what brackets of numbers hold.
type elementList struct {
	count   int64
	first   []literal // those that are not known to be weights
	dims    []int64   // the length of the first list at each depth, or -1 until it ends
	depth   int       // of the elements
	uneven  bool      // lists at one depth differ, or elements stand at different depths
	lengths []int64   // so far, of the lists that are open
}

// dense reads the rest of dense<…> : type, or of dense<type : …>, which MLIR prints for a dialect's own elements.
func (p *parser) dense() *graph.Constant {
	place := p.place()
	constant := p.constants.one()
	p.expect('<')
	typeFirst := p.peek() == '!' || hasPrefix(p.ahead(), "tensor") || hasPrefix(p.ahead(), "vector")
	if typeFirst {
		p.constantType(constant)
		p.expect(':')
	}
	raw, isRaw := rawData{}, hasPrefix(p.ahead(), hexStart)
	if isRaw {
		raw = p.hexString()
	} else {
		p.elements()
	}
	p.expect('>')
	if !typeFirst {
		p.expect(':')
		p.constantType(constant)
	}
	if isRaw {
		p.storeDense(constant, raw)
	} else {
		p.storeElements(constant, place)
	}
	return constant
}

// constantType reads the type that a constant's data says it has, with the scales that a block-scaled one lists.
func (p *parser) constantType(constant *graph.Constant) {
	parsed := p.cachedType()
	constant.Type = parsed.value
	count, sized := elementCount(constant.Type)
	if blockSize := constant.Type.Element.BlockSize(); sized && blockSize > 0 {
		constant.Scales, constant.NeededScales = parsed.scales, count/blockSize
	}
}

// elements reads one element, none, or nested lists of them, into p.list.
func (p *parser) elements() {
	list := &p.list
	*list = elementList{first: list.first[:0], dims: list.dims[:0], lengths: list.lengths[:0]}
	if p.peek() == '>' {
		return
	}
	for {
		for p.accept('[') {
			list.open()
			p.limitBrackets(len(list.lengths))
		}
		if empty := len(list.lengths) > 0 && list.lengths[len(list.lengths)-1] == 0; !empty || p.peek() != ']' {
			p.element()
		}
		for len(list.lengths) > 0 && p.accept(']') {
			list.close()
		}
		if len(list.lengths) == 0 {
			return
		}
		p.expect(',')
	}
}

func (l *elementList) open() {
	if depth := len(l.lengths); depth > 0 {
		l.lengths[depth-1]++
	}
	l.lengths = append(l.lengths, 0)
	if len(l.dims) < len(l.lengths) {
		l.dims = append(l.dims, -1)
	}
}

func (l *elementList) close() {
	last := len(l.lengths) - 1
	if l.dims[last] < 0 {
		l.dims[last] = l.lengths[last]
	}
	l.uneven = l.uneven || l.dims[last] != l.lengths[last]
	l.lengths = l.lengths[:last]
}

// add counts elements of the innermost list.
func (l *elementList) add(count int64) {
	depth := len(l.lengths)
	if depth > 0 {
		l.lengths[depth-1] += count
	}
	l.uneven = l.uneven || l.count > 0 && l.depth != depth
	l.depth = depth
	l.count += count
}

// holdsWeights reports whether the elements so far show that graph.Allowance will not keep them.
func (l *elementList) holdsWeights() bool {
	if l.count < graph.MaxContents {
		return false
	}
	return l.count >= graph.MaxVector || l.first[0].form == realLiteral
}

// element reads an element. Among weights it first passes over those before the last of their list.
func (p *parser) element() {
	isWeight := p.list.holdsWeights()
	if isWeight {
		p.list.add(p.skipListedNumbers())
	}
	var value literal
	switch c := p.peek(); {
	case c == '"':
		p.quoted()
	case c == '(':
		p.skipGroup('(')
	case c == 't' && p.acceptWord("true"):
		value = literal{form: booleanLiteral, magnitude: 1}
	case c == 'f' && p.acceptWord("false"):
		value = literal{form: booleanLiteral}
	case isWeight:
		p.numberText()
	default:
		value = p.number()
	}
	if p.accept(':') {
		p.anyType()
	}
	p.list.add(1)
	if !isWeight {
		p.list.first = append(p.list.first, value)
	}
}

// skipListedNumbers passes over the numbers in view that are laid out as MLIR prints them, and counts them.
func (s *scanner) skipListedNumbers() (count int64) {
	text := s.ahead()
	for {
		number := text
		if hasPrefix(number, "-") {
			number = number[1:]
		}
		_, length := measureNumber(number)
		if length == 0 || !hasPrefix(number[length:], ", ") || hasPrefix(number[length+2:], "[") {
			return count
		}
		rest := number[length+2:]
		s.next += len(text) - len(rest)
		text = rest
		count++
	}
}

// storeElements gives p.list the constant's type.
func (p *parser) storeElements(constant *graph.Constant, place graph.Place) {
	list := &p.list
	constant.Unit = "element"
	constant.Stored, constant.Needed = list.count, list.count
	constant.Splat = list.count == 1 && len(list.dims) == 0
	count, sized := elementCount(constant.Type)
	if sized && !constant.Splat {
		constant.Needed = count
	}
	if constant.Stored != constant.Needed {
		return
	}
	if list.uneven || list.count > 0 && list.depth != len(list.dims) {
		p.fail(place, "the lists of this constant differ in length or depth")
	}
	if sized && list.count > 0 && !constant.Splat && !slices.Equal(list.dims, constant.Type.Dims) {
		p.fail(place, "these lists have the shape %v, but their type has %v", list.dims, constant.Type.Dims)
	}
	format := encodingOf(constant.Type.Element)
	// MLIR writes the elements of a dialect's own type as strings.
	isString := func(value literal) bool { return value.form == otherLiteral }
	isOwnType := strings.HasPrefix(format.element.Name, "mx")
	isDecodable := !format.undecodable && (!isOwnType || !slices.ContainsFunc(list.first, isString))
	isWhole := int64(len(list.first)) == list.count
	if !isDecodable || !isWhole || list.count > graph.MaxContents && !p.allowance.Keeps(constant.Type) {
		constant.Splat = false
		return
	}
	if format.real {
		constant.Floats = p.floats.take(len(list.first))
		for i, value := range list.first {
			constant.Floats[i] = p.floatOf(value, format, place)
		}
		return
	}
	constant.Ints = p.integers.take(len(list.first))
	for i, value := range list.first {
		constant.Ints[i] = p.integerOf(value, format, place)
	}
}

func elementCount(tensor graph.Type) (int64, bool) {
	if tensor.Kind != graph.TensorType {
		return 0, false
	}
	return graph.Count(tensor.Dims)
}
