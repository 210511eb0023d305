package rules

import (
	"cmp"
	"math"
	"math/bits"
	"strconv"

	"github.com/tosagen/tosagen/spec"
)

// Operation is one use of an operator.
type Operation struct {
	Operator *Operator
	Args     []Value // one for each of the operator's arguments
}

// Form says what kind of thing a [Value] is.
type Form uint8

// The forms.
const (
	FormAbsent   Form = iota // an optional argument that is left out
	FormTensor               // Type and Dimensions; a constant one may have Numbers or Reals
	FormUnranked             // Type
	FormInts                 // Numbers: a constant attribute, boolean, shape, or tensor of rank 1 with a fixed type
	FormShape                // Numbers: a shape that is computed at run time
	FormScalar               // Type, as for min_val or acc_type; it may have Numbers or Reals
	FormEnum                 // Enum, and one of Numbers
	FormList                 // Members: tensors or shapes; in a list of values and scales, the scales come second
	FormOpaque               // an attribute or a shape of which nothing need be said; it may have Numbers or Reals
	FormGraph                // Members: the list of a subgraph's inputs, and that of its outputs
)

// Value is what is known of one argument. Any of its dimensions and numbers may be [Unknown].
type Value struct {
	Form       Form
	Constant   bool
	Type       spec.Type
	Enum       *spec.Enum
	Dimensions []int64
	Numbers    []int64   // the whole numbers that it holds, in row-major order
	Reals      []float64 // in place of Numbers, for a floating-point type; rules read only the first
	Members    []Value
}

// Tensor returns a tensor with these dimensions.
func Tensor(t spec.Type, dimensions ...int64) Value {
	return Value{Form: FormTensor, Type: t, Dimensions: dimensions}
}

// Ints returns a constant made of whole numbers.
func Ints(numbers ...int64) Value { return Value{Form: FormInts, Constant: true, Numbers: numbers} }

// List returns a list of tensors or of shapes.
func List(members ...Value) Value { return Value{Form: FormList, Members: members} }

// Graph returns the signature of a subgraph.
func Graph(inputs, outputs []Value) Value {
	return Value{Form: FormGraph, Members: []Value{List(inputs...), List(outputs...)}}
}

// Unranked returns a tensor of which only the type is known.
func Unranked(t spec.Type) Value { return Value{Form: FormUnranked, Type: t} }

// Opaque is a value of which nothing is known.
var Opaque = Value{Form: FormOpaque}

var absent Value

func (v *Value) isTensor() bool { return v.Form == FormTensor || v.Form == FormUnranked }

func (v *Value) isNumbers() bool { return v.Form == FormInts || v.Form == FormShape }

// HasType reports whether the value has an element type.
func (v *Value) HasType() bool { return v.isTensor() || v.Form == FormScalar }

// IsConstant computes [KindConstant].
func (v *Value) IsConstant() bool {
	if v.Constant || v.Form != FormList {
		return v.Constant
	}
	for i := range v.Members {
		if !v.Members[i].Constant {
			return false
		}
	}
	return true
}

// Member computes [KindMember].
func (v *Value) Member(i int64) *Value {
	if i < 0 || i >= int64(len(v.Members)) {
		return &absent
	}
	return &v.Members[i]
}

// Rank computes [KindRank].
func (v *Value) Rank() int64 {
	switch {
	case v.Form == FormTensor:
		return int64(len(v.Dimensions))
	case v.isNumbers():
		return 1
	}
	return Unknown
}

func numberAt(numbers []int64, i int64) int64 {
	if i < 0 || i >= int64(len(numbers)) || !IsNumber(numbers[i]) {
		return Unknown
	}
	return numbers[i]
}

// Dimension computes [KindDimension].
func (v *Value) Dimension(i int64) int64 {
	if v.isNumbers() && i == 0 {
		return int64(len(v.Numbers))
	}
	return numberAt(v.Dimensions, i)
}

// NamedSize computes [KindNamedSize].
func (v *Value) NamedSize(i, rank int64) int64 {
	if size := v.Dimension(i); size > 0 && v.Rank() == rank {
		return size
	}
	return Unknown
}

// Length computes [KindLength].
func (v *Value) Length() int64 {
	switch {
	case v.Form == FormList:
		return int64(len(v.Members))
	case v.isNumbers() || len(v.Numbers) > 0:
		return int64(len(v.Numbers))
	}
	return Unknown
}

// Element computes [KindElement].
func (v *Value) Element(i int64) int64 { return numberAt(v.Numbers, i) }

// SizeBits computes [KindSizeBits].
func (v *Value) SizeBits(elementBytes uint64) int64 {
	if v.Form != FormTensor {
		return Unknown
	}
	size := elementBytes
	for _, dimension := range v.Dimensions {
		high, low := bits.Mul64(size, uint64(max(dimension, 1)))
		if high != 0 {
			return 65
		}
		size = low
	}
	return int64(bits.Len64(size))
}

// IsNaN computes [KindIsNaN].
func (v *Value) IsNaN() int64 {
	switch {
	case len(v.Reals) > 0:
		return Flag(math.IsNaN(v.Reals[0]))
	case IsNumber(v.Element(0)):
		return 0
	}
	return Unknown
}

// OrderWith computes [KindOrderWith].
func (v *Value) OrderWith(n int64) int64 {
	switch own := v.Element(0); {
	case !IsNumber(n):
		return n
	case len(v.Reals) > 0:
		return int64(cmp.Compare(v.Reals[0], float64(n)))
	case IsNumber(own):
		return int64(cmp.Compare(own, n))
	}
	return Unknown
}

// Order computes [KindOrder].
func (v *Value) Order(other *Value) int64 {
	switch {
	case len(other.Reals) == 0:
		return v.OrderWith(other.Element(0))
	case len(v.Reals) > 0:
		return int64(cmp.Compare(v.Reals[0], other.Reals[0]))
	}
	return Calculate(KindSubtract, 0, other.OrderWith(v.Element(0)))
}

// NumberText returns a number in digits, or "?".
func NumberText(n int64) string {
	if !IsNumber(n) {
		return "?"
	}
	return strconv.FormatInt(n, 10)
}

// EnumValue returns the value of an enum that has a number, or nil.
func EnumValue(enum *spec.Enum, n int64) *spec.EnumValue {
	for _, value := range enum.Values {
		if value.Value == n {
			return value
		}
	}
	return nil
}
