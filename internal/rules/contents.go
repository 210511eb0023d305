package rules

import (
	"cmp"
	"math"
)

// SignNotFinite is what [KindLeastSign] gives for a NaN or an infinity.
const SignNotFinite = -2

// IsWhole computes [KindIsWhole].
func (v *Value) IsWhole() int64 {
	switch {
	case len(v.Reals) > 0:
		_, fraction := math.Modf(v.Reals[0]) // NaN for a number that is not finite
		return Flag(fraction == 0)
	case IsNumber(v.Element(0)):
		return 1
	}
	return Unknown
}

// LeastSign computes [KindLeastSign].
func (v *Value) LeastSign() int64 {
	const none = 2
	least := none
	for _, number := range v.Reals {
		if math.IsNaN(number) || math.IsInf(number, 0) {
			return SignNotFinite
		}
		least = min(least, cmp.Compare(number, 0))
	}
	for _, number := range v.Numbers {
		if IsNumber(number) {
			least = min(least, cmp.Compare(number, 0))
		}
	}
	if least == none {
		return Unknown
	}
	return int64(least)
}

// Repeat computes [KindRepeat].
func (v *Value) Repeat(rowLength int64) int64 {
	if len(v.Numbers) == 0 || rowLength < 1 {
		return Unknown
	}
	lastRow := make(map[int64]int64) // in which each number stood
	for i, number := range v.Numbers {
		row := int64(i) / rowLength
		if last, seen := lastRow[number]; seen && last == row && IsNumber(number) {
			return int64(i)
		}
		lastRow[number] = row
	}
	return -1
}
