package mlirtext

import (
	"encoding/binary"
	"encoding/hex"
	"slices"

	"github.com/tosagen/tosagen/internal/model/graph"
)

// maxRawBytes is the most raw data that is kept: enough for graph.MaxContents elements, after a resource's alignment.
const maxRawBytes = 8*graph.MaxContents + alignmentBytes

// A rawData is a string of hex digits.
type rawData struct {
	size  int64
	bytes []byte // if size is at most maxRawBytes
}

// An elementList is what brackets of numbers hold.
type elementList struct {
	count   int64
	first   []literal // up to graph.MaxContents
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
		constant.Type = p.valueType()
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
		constant.Type = p.valueType()
	}
	if isRaw {
		storeDense(constant, raw)
	} else {
		p.storeElements(constant, place)
	}
	return constant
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

// element reads an element. Among weights it first passes over those before the last of their list.
func (p *parser) element() {
	isWeight := p.list.count >= graph.MaxContents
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
		value = literal{form: decimalLiteral, magnitude: 1}
	case c == 'f' && p.acceptWord("false"):
		value = literal{form: decimalLiteral}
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
	if sized && len(list.dims) > 0 && !slices.Equal(list.dims, constant.Type.Dims) {
		constant.Type.Dims = p.integers.clone(list.dims) // it is the data's shape that must match the result's
	}
	format := encodingOf(constant.Type.Element)
	unknown := func(value literal) bool { return value.form == otherLiteral }
	if list.count > graph.MaxContents || format.width == 0 || slices.ContainsFunc(list.first, unknown) {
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

const hexStart = `"0x`

// hexString reads a string of any length that starts with 0x.
func (p *parser) hexString() rawData {
	place := p.place()
	p.expectMark(hexStart)
	kept := p.text[:0]
	var digits int64
	for {
		text := p.fill()
		run := hexSpan(text)
		kept = append(kept, text[:min(run, 2*maxRawBytes-len(kept))]...)
		digits += int64(run)
		p.next += run
		if run == 0 {
			break
		}
	}
	p.text = kept
	if !p.touching('"') {
		p.fail(p.place(), "the data of this constant has something other than hex digits")
	}
	if digits%2 == 1 {
		p.fail(place, "the data of this constant has an odd number of hex digits")
	}
	p.next++
	raw := rawData{size: digits / 2}
	if raw.size <= maxRawBytes {
		raw.bytes, _ = hex.AppendDecode(nil, kept) // they are hex digits
	}
	return raw
}

// hexSpan is span for hex digits, which are most of a model's bytes. It tests eight at a time.
func hexSpan(text []byte) int {
	const ones, tops = 0x0101010101010101, 0x8080808080808080
	done := 0
	for ; done+8 <= len(text); done += 8 {
		// Adding 0x80-n to a byte below 0x80 sets its top bit if it is at least n.
		eight := binary.LittleEndian.Uint64(text[done:])
		lower := eight | 0x20*ones
		digits := (eight + (0x80-'0')*ones) &^ (eight + (0x80-'9'-1)*ones)
		letters := (lower + (0x80-'a')*ones) &^ (lower + (0x80-'f'-1)*ones)
		if (digits|letters)&^eight&tops != tops {
			break
		}
	}
	return done + span(text[done:], hexDigit)
}

// storeDense fills a constant from the raw data of dense<"0x…">, where one element may stand for all.
func storeDense(constant *graph.Constant, raw rawData) {
	format := encodingOf(constant.Type.Element)
	count, sized := elementCount(constant.Type)
	packedBooleans := format.width == 1 && count <= 8
	if sized && count > 1 && format.width > 0 && raw.size == format.bytes() && !packedBooleans {
		constant.Unit, constant.Stored, constant.Needed = "byte", raw.size, raw.size
		constant.Splat = true
		decode(constant, format, raw.bytes, 1, 8*int(raw.size))
		return
	}
	storeRaw(constant, raw, format.width == 1)
}

// storeRaw fills a constant from raw data. Elements take whole bytes, but where mayPack is set they may also lie bit
// to bit, as booleans do up to MLIR 22.
func storeRaw(constant *graph.Constant, raw rawData, mayPack bool) {
	constant.Unit, constant.Stored, constant.Needed = "byte", raw.size, raw.size
	format := encodingOf(constant.Type.Element)
	count, sized := elementCount(constant.Type)
	if !sized || format.width == 0 {
		return
	}
	stride := 8 * format.bytes()
	if packed := (count*int64(format.width) + 7) / 8; mayPack && raw.size == packed {
		stride = int64(format.width)
	}
	constant.Needed = (count*stride + 7) / 8
	if constant.Stored == constant.Needed && count <= graph.MaxContents {
		decode(constant, format, raw.bytes, int(count), int(stride))
	}
}

// decode sets a constant's contents to count little-endian elements that start stride bits apart.
func decode(constant *graph.Constant, format encoding, data []byte, count, stride int) {
	if format.real {
		constant.Floats = make([]float64, count)
	} else {
		constant.Ints = make([]int64, count)
	}
	for i := range count {
		var window [8]byte
		copy(window[:], data[i*stride/8:])
		pattern := binary.LittleEndian.Uint64(window[:]) >> (i * stride % 8) & (1<<format.width - 1)
		if format.real {
			constant.Floats[i] = format.floatOfBits(pattern)
		} else {
			constant.Ints[i] = format.integerOfBits(pattern)
		}
	}
}
