package graph

import (
	"math"
	"strings"
)

// A floatFormat is the layout of a binary floating-point type narrower than fp32_t.
type floatFormat struct {
	exponentBits, fractionBits int
	top                        topExponent
}

// A topExponent says what the largest exponent means.
type topExponent uint8

const (
	infinityOrNaN topExponent = iota // as in IEEE 754
	oneNaN                           // a number, unless every bit of the fraction is set
	finite
)

// IsFloat reports whether the type's name is that of a floating-point type.
func (e Element) IsFloat() bool {
	isNamedSo := strings.HasPrefix(e.Name, "fp") || strings.HasPrefix(e.Name, "bf") || strings.HasPrefix(e.Name, "tf")
	return e.Kind == PlainElement && isNamedSo
}

// floatFormats are the layouts that contents can be decoded from. A type that is not here is read all the same, and
// its contents stay unknown.
var floatFormats = map[string]floatFormat{
	"fp16_t":    {5, 10, infinityOrNaN},
	"bf16_t":    {8, 7, infinityOrNaN},
	"fp8e5m2_t": {5, 2, infinityOrNaN},
	"fp8e4m3_t": {4, 3, oneNaN},
	"fp6e2m3_t": {2, 3, finite},
	"fp6e3m2_t": {3, 2, finite},
	"fp4e2m1_t": {2, 1, finite},
}

// Float returns the number that bits encode in this type, or false if it is no floating-point type of known layout.
func (e Element) Float(bits uint64) (float64, bool) {
	switch e.Name {
	case "fp64_t":
		return math.Float64frombits(bits), true
	case "fp32_t":
		return float64(math.Float32frombits(uint32(bits))), true
	case "fp8ue8m0_t": // an exponent alone
		if uint8(bits) == math.MaxUint8 {
			return math.NaN(), true
		}
		return math.Ldexp(1, int(uint8(bits))-127), true
	}
	format, ok := floatFormats[e.Name]
	if !ok {
		return 0, false
	}
	magnitude := format.magnitude(bits)
	if bits>>(format.exponentBits+format.fractionBits)&1 == 1 {
		return -magnitude, true
	}
	return magnitude, true
}

func (f floatFormat) magnitude(bits uint64) float64 {
	fullFraction, fullExponent := 1<<f.fractionBits-1, 1<<f.exponentBits-1
	fraction := int(bits) & fullFraction
	exponent := int(bits>>f.fractionBits) & fullExponent
	scale := -fullExponent/2 - f.fractionBits
	switch {
	case exponent == fullExponent && f.top == infinityOrNaN && fraction == 0:
		return math.Inf(1)
	case exponent == fullExponent && f.top == infinityOrNaN:
		return math.NaN()
	case exponent == fullExponent && f.top == oneNaN && fraction == fullFraction:
		return math.NaN()
	case exponent == 0:
		return math.Ldexp(float64(fraction), 1+scale)
	default:
		return math.Ldexp(float64(fraction+fullFraction+1), exponent+scale)
	}
}
