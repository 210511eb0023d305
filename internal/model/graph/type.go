package graph

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/tosagen/tosagen/spec"
)

// Dynamic is a dimension that the file leaves open. Other negative dimensions are the file's own faults.
const Dynamic = math.MinInt64

// A Type is the type of a value. Values may share Dims, so nothing changes it. The zero Type is not known.
type Type struct {
	Kind    TypeKind
	Element Element // of a tensor; for OtherType, its Name is the whole type as the file spells it
	Dims    []int64 // a tensor's dimensions; for a shape, one number: its length
}

// A TypeKind is the form of a type.
type TypeKind uint8

// The forms of types.
const (
	UnknownType  TypeKind = iota // the file does not say, as for a name that nothing defines
	TensorType                   // of known rank
	UnrankedType                 // a tensor with no Dims
	ShapeType
	OtherType // nothing that TOSA has, such as a memref or a bare i32
)

// An Element is the type of a tensor's elements.
type Element struct {
	Kind ElementKind
	// Name follows the specification's convention for a PlainElement (i8_t, fp64_t, fp8e4m3_t), and is else the file's
	// own (ui8, complex<f32>).
	Name string
}

// An ElementKind says how a file describes an element type.
type ElementKind uint8

// The kinds of element types.
const (
	PlainElement ElementKind = iota // the revision of the specification decides whether TOSA has it
	UnsignedElement
	QuantizedElement
	OtherElement // the specification's convention has no name for it
)

// Bits returns the width of a plain element's value, or 0 if its name gives none.
func (e Element) Bits() int { return spec.Type(e.Name).Bits() }

// BlockSize returns how many elements of a block-scaled type share a scale, or 0 for any other type.
func (e Element) BlockSize() int64 {
	if e.Kind != PlainElement || spec.Type(e.Name).BlockValue() == "" {
		return 0
	}
	digits, _, _ := strings.Cut(strings.TrimPrefix(e.Name, "bs"), "_")
	size, _ := strconv.ParseInt(digits, 10, 32)
	return size
}

// IsOpen reports whether a tensor's rank or one of its dimensions is not known.
func (t Type) IsOpen() bool { return t.Kind == UnrankedType || slices.Contains(t.Dims, Dynamic) }

// IsTensor reports whether the type is that of a tensor, of known rank or not.
func (t Type) IsTensor() bool { return t.Kind == TensorType || t.Kind == UnrankedType }

// Equal reports whether two types are the same in every part.
func (t Type) Equal(other Type) bool {
	return t.Kind == other.Kind && t.Element == other.Element && slices.Equal(t.Dims, other.Dims)
}

// String spells the type for a message: i8_t[1,?,3], fp32_t[*] or shape_t[4].
func (t Type) String() string {
	switch t.Kind {
	case UnknownType:
		return "an unknown type"
	case OtherType:
		return t.Element.Name
	case UnrankedType:
		return t.Element.Name + "[*]"
	case ShapeType:
		return "shape_t" + spellDims(t.Dims)
	default:
		return t.Element.Name + spellDims(t.Dims)
	}
}

func spellDims(dims []int64) string {
	words := make([]string, len(dims))
	for i, dim := range dims {
		words[i] = strconv.FormatInt(dim, 10)
		if dim == Dynamic {
			words[i] = "?"
		}
	}
	return "[" + strings.Join(words, ",") + "]"
}

// Count returns the product of the dimensions. It reports false if one is dynamic or negative, or if the product is
// so large that its size in bits could overflow.
func Count(dims []int64) (int64, bool) {
	const most = math.MaxInt64 / 128
	count := int64(1)
	for _, dim := range dims {
		if dim < 0 || dim > 0 && count > most/dim {
			return 0, false
		}
		count *= dim
	}
	return count, true
}
