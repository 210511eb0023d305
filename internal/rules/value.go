package rules

import (
	"cmp"
	"math"
	"math/bits"
	"strconv"
	"strings"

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
	FormInts                 // Numbers: a constant attribute, truth value, shape, or tensor of rank 1 with a fixed type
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

var absent Value

func (v *Value) isTensor() bool { return v.Form == FormTensor || v.Form == FormUnranked }

func (v *Value) isNumbers() bool { return v.Form == FormInts || v.Form == FormShape }

func (v *Value) hasType() bool { return v.isTensor() || v.Form == FormScalar }

func (v *Value) isConstant() bool {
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

func (v *Value) member(i int64) *Value {
	if i < 0 || i >= int64(len(v.Members)) {
		return &absent
	}
	return &v.Members[i]
}

func (v *Value) rank() int64 {
	switch {
	case v.Form == FormTensor:
		return int64(len(v.Dimensions))
	case v.isNumbers():
		return 1
	}
	return Unknown
}

func numberAt(numbers []int64, i int64) int64 {
	if i < 0 || i >= int64(len(numbers)) || !isNumber(numbers[i]) {
		return Unknown
	}
	return numbers[i]
}

func (v *Value) dimension(i int64) int64 {
	if v.isNumbers() && i == 0 {
		return int64(len(v.Numbers))
	}
	return numberAt(v.Dimensions, i)
}

func (v *Value) namedSize(i, rank int64) int64 {
	if size := v.dimension(i); size > 0 && v.rank() == rank {
		return size
	}
	return Unknown
}

func (v *Value) length() int64 {
	switch {
	case v.Form == FormList:
		return int64(len(v.Members))
	case v.isNumbers() || len(v.Numbers) > 0:
		return int64(len(v.Numbers))
	}
	return Unknown
}

func (v *Value) element(i int64) int64 { return numberAt(v.Numbers, i) }

func (v *Value) sizeBits(elementBytes uint64) int64 {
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

func (v *Value) isNaN() int64 {
	switch {
	case len(v.Reals) > 0:
		return flag(math.IsNaN(v.Reals[0]))
	case isNumber(v.element(0)):
		return 0
	}
	return Unknown
}

func (v *Value) orderWith(n int64) int64 {
	switch own := v.element(0); {
	case !isNumber(n):
		return n
	case len(v.Reals) > 0:
		return int64(cmp.Compare(v.Reals[0], float64(n)))
	case isNumber(own):
		return int64(cmp.Compare(own, n))
	}
	return Unknown
}

func (v *Value) order(other *Value) int64 {
	switch {
	case len(other.Reals) == 0:
		return v.orderWith(other.element(0))
	case len(v.Reals) > 0:
		return int64(cmp.Compare(v.Reals[0], other.Reals[0]))
	}
	return calculate(KindSubtract, 0, other.orderWith(v.element(0)))
}

func numberText(n int64) string {
	if !isNumber(n) {
		return "?"
	}
	return strconv.FormatInt(n, 10)
}

func (v *Value) contentText() string {
	if len(v.Reals) == 0 {
		return numberText(v.element(0))
	}
	return strings.TrimPrefix(strings.ToLower(strconv.FormatFloat(v.Reals[0], 'g', 6, 64)), "+")
}

func listText(count int64, at func(int64) int64) string {
	if count == Unknown {
		return "?"
	}
	texts := make([]string, count)
	for i := range count {
		texts[i] = numberText(at(i))
	}
	return "[" + strings.Join(texts, ",") + "]"
}
