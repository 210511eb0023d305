package graph

import (
	"math"
	"sort"
	"strconv"
	"strings"
)

// This file holds what the writers of all formats share.

// FloatBits returns the bits that encode a number in this type of that width, or false if none give exactly that
// number.
func (e Element) FloatBits(number float64, width int) (uint64, bool) {
	at := func(pattern uint64) float64 {
		value, _ := e.Float(pattern)
		return value
	}
	var pattern uint64
	switch top := uint64(1) << (width - 1); {
	case width == 64:
		pattern = math.Float64bits(number)
	case width == 32:
		pattern = uint64(math.Float32bits(float32(number)))
	case math.Signbit(at(top)):
		pattern = firstAtLeast(math.Abs(number), top, at)
		if math.Signbit(number) && !math.IsNaN(number) {
			pattern |= top
		}
	default: // the type has no sign
		pattern = firstAtLeast(number, 2*top, at)
	}
	encoded, isFloat := e.Float(pattern)
	return pattern, isFloat && (encoded == number || math.IsNaN(encoded) && math.IsNaN(number))
}

// firstAtLeast searches patterns that rise with their values, and end in NaN if the type has one.
func firstAtLeast(magnitude float64, patterns uint64, at func(uint64) float64) uint64 {
	if math.IsNaN(magnitude) {
		return patterns - 1
	}
	return uint64(sort.Search(int(patterns)-1, func(i int) bool { return !(at(uint64(i)) < magnitude) }))
}

// FitsBits reports whether a whole number has a signed type of that width. One bit holds a truth value.
func FitsBits(number int64, width int) bool {
	if width == 1 {
		return number == 0 || number == 1
	}
	sign := number >> (width - 1)
	return sign == 0 || sign == -1
}

// Blocks are the parts of a block-scaled type.
type Blocks struct {
	Size         int64 // how many values share a scale
	Scale, Value Element
}

// Blocks takes a name such as bs32_fp8ue8m0_fp4e2m1_t apart. It reports false for a type that is not block-scaled.
func (e Element) Blocks() (Blocks, bool) {
	size := e.BlockSize()
	if size == 0 {
		return Blocks{}, false
	}
	_, rest, _ := strings.Cut(e.Name, "_")
	scale, value, _ := strings.Cut(rest, "_")
	return Blocks{size, Element{Name: scale + "_t"}, Element{Name: value}}, true
}

// Names gives each value a name that no other value in the file has, and that every format takes without quotes.
type Names struct {
	byValue map[*Value]string
	uses    map[string]int
}

// Of returns the same name for a value each time.
func (n *Names) Of(v *Value) string {
	if n.byValue[v] == "" {
		name := n.New(v.Name)
		n.byValue[v] = name
	}
	return n.byValue[v]
}

// New returns a name that is close to the wanted one, and not yet taken.
func (n *Names) New(wanted string) string {
	if n.uses == nil {
		n.byValue, n.uses = map[*Value]string{}, map[string]int{}
	}
	stem := strings.Join(strings.FieldsFunc(wanted, isNotInName), "_")
	if stem == "" || stem[0] <= '9' {
		stem = "v" + stem
	}
	name := stem
	for n.uses[name] > 0 {
		name = stem + "_" + strconv.Itoa(n.uses[stem])
		n.uses[stem]++
	}
	n.uses[name]++
	return name
}

func isNotInName(c rune) bool {
	return (c < 'a' || c > 'z') && (c < 'A' || c > 'Z') && (c < '0' || c > '9')
}
