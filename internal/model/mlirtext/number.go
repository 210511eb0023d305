package mlirtext

import (
	"math"
	"math/bits"
	"sort"
	"strconv"

	"github.com/tosagen/tosagen/internal/model/graph"
)

// A literal is a number as it is written. Its type, which comes later in the text, gives it a value.
type literal struct {
	form      literalForm
	negative  bool
	magnitude uint64  // of a decimal, hex or boolean literal
	real      float64 // of a real literal, without its sign
}

type literalForm uint8

const (
	otherLiteral literalForm = iota // a string or a complex number
	hugeLiteral                     // an integer of more than 64 bits
	decimalLiteral
	hexLiteral // an integer, or the bits of a floating-point number
	realLiteral
	booleanLiteral
)

// measureNumber returns the form and length of the number, without a sign, that starts text. The length is 0 for none.
func measureNumber(text []byte) (literalForm, int) {
	if hasPrefix(text, "0x") && len(text) > 2 && is(text[2], hexDigit) {
		return hexLiteral, 2 + span(text[2:], hexDigit)
	}
	whole := span(text, digit)
	if whole == 0 || whole == len(text) || text[whole] == ',' {
		return decimalLiteral, whole
	}
	length := whole
	if text[length] == '.' {
		length += 1 + span(text[length+1:], digit)
	}
	length += exponentLength(text[length:])
	if length == whole {
		return decimalLiteral, whole
	}
	return realLiteral, length
}

func exponentLength(text []byte) int {
	if len(text) < 2 || text[0] != 'e' && text[0] != 'E' {
		return 0
	}
	start := 1
	if text[1] == '+' || text[1] == '-' {
		start++
	}
	if digits := span(text[start:], digit); digits > 0 {
		return start + digits
	}
	return 0
}

// numberText reads a number without working out its value.
func (s *scanner) numberText() (number literal, text []byte) {
	number.negative = s.accept('-')
	form, length := measureNumber(s.ahead())
	if length == 0 {
		s.expected("a number")
	}
	number.form = form
	return number, s.take(length)
}

func (s *scanner) number() literal {
	number, text := s.numberText()
	var err error
	switch number.form {
	case realLiteral:
		number.real, _ = strconv.ParseFloat(string(text), 64) // too large a number is infinite, as in MLIR
	case hexLiteral:
		number.magnitude, err = strconv.ParseUint(string(text[2:]), 16, 64)
	default:
		number.magnitude, err = strconv.ParseUint(string(text), 10, 64)
	}
	if err != nil {
		number.form = hugeLiteral
	}
	return number
}

// natural reads a count or a dimension. It stops at a letter, so 0x4 starts with 0.
func (s *scanner) natural(wanted string) int64 {
	if !is(s.peek(), digit) {
		s.expected(wanted)
	}
	place := s.place()
	value, err := strconv.ParseInt(string(s.take(span(s.ahead(), digit))), 10, 64)
	if err != nil {
		s.fail(place, "%s does not fit in 64 bits", wanted)
	}
	return value
}

// An encoding is how an element type stores a number.
type encoding struct {
	element        graph.Element
	width          int // in bits, or 0 if the reader does not know the type
	real, unsigned bool
	undecodable    bool // the reader cannot tell the numbers from their bits or their text
}

// bytes returns the room that one element takes in MLIR's raw data.
func (e encoding) bytes() int64 { return int64(e.width+7) / 8 }

// integer returns the value of a literal in an integer type. As in MLIR, 255 is -1 in i8, and 256 does not fit.
func (e encoding) integer(number literal) (value int64, fits bool) {
	isWhole := number.form == decimalLiteral || number.form == hexLiteral
	if !isWhole && (number.form != booleanLiteral || e.width != 1) {
		return 0, false
	}
	if !number.negative || number.magnitude == 0 {
		return e.integerOfBits(number.magnitude), bits.Len64(number.magnitude) <= e.width
	}
	return e.integerOfBits(-number.magnitude), !e.unsigned && bits.Len64(number.magnitude-1) < e.width
}

func (e encoding) integerOfBits(pattern uint64) int64 {
	spare := 64 - e.width
	if e.unsigned || e.width == 1 {
		return int64(pattern << spare >> spare)
	}
	return int64(pattern<<spare) >> spare
}

// float returns the value of a literal in a floating-point type.
func (e encoding) float(number literal) (value float64, fits bool) {
	switch number.form {
	case hexLiteral:
		return e.floatOfBits(number.magnitude), !number.negative && bits.Len64(number.magnitude) <= e.width
	case booleanLiteral, hugeLiteral, otherLiteral:
		return 0, false
	case decimalLiteral: // MLIR asks for a point, but there is only one thing that it can mean
		value = e.round(float64(number.magnitude))
	default:
		value = e.round(number.real)
	}
	if number.negative {
		value = -value
	}
	return value, true
}

func (e encoding) floatOfBits(pattern uint64) float64 {
	value, _ := e.element.Float(pattern)
	return value
}

// round returns the type's number that is nearest to a magnitude, so that a decimal and its bits give one value.
func (e encoding) round(magnitude float64) float64 {
	switch e.width {
	case 64:
		return magnitude
	case 32:
		return float64(float32(magnitude))
	}
	// The patterns without a sign rise with their values, and end in infinity or NaN if the type has them.
	patterns := 1 << (e.width - 1)
	if e.unsigned {
		patterns *= 2
	}
	at := func(pattern int) float64 { return e.floatOfBits(uint64(pattern)) }
	above := sort.Search(patterns, func(pattern int) bool { return !(at(pattern) < magnitude) })
	if above == 0 || above == patterns {
		return at(min(above, patterns-1))
	}
	low, high := at(above-1), at(above)
	middle := (low + high) / 2
	if math.IsInf(high, 0) || math.IsNaN(high) {
		middle = low + (low-at(above-2))/2
	}
	if magnitude < middle || magnitude == middle && above%2 == 1 {
		return low
	}
	return high
}
