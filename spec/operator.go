package spec

import (
	"fmt"
	"slices"
	"strconv"
)

// Operator is one operator with its arguments and the types that it takes.
type Operator struct {
	Name      string      // CONV2D
	Group     string      // tensor
	Arguments []*Argument // in the order of the file
	Symbols   []string    // the symbolic types, to which each row gives values: in_t, weight_t, …
	Slots     []Slot      // the places among the arguments where a symbolic type stands
	Rows      []*Row      // in the order of the file
	Pos       Pos         // of the declaration
}

// Argument returns the argument with exactly this name, or nil.
func (op *Operator) Argument(name string) *Argument {
	return find(op.Arguments, func(a *Argument) bool { return a.Name == name })
}

// Slot is a place among an operator's arguments whose type differs from tuple to tuple.
type Slot struct {
	Name     string    // the argument's name; for the scales of a tensor list, with ".scale" after it
	Argument *Argument // the argument that it belongs to
	Symbol   int       // an index into Operator.Symbols and Tuple.Types
	Scale    bool      // true for the second tensor of a list of values and scales
}

// Category says how an argument reaches an operator.
type Category string

// The categories, in the order in which arguments should stand.
const (
	Input     Category = "input"
	Attribute Category = "attribute"
	Output    Category = "output"
)

// ProfileCategory is an argument's category in some profiles.
type ProfileCategory struct {
	Category Category // input, attribute or output
	Profiles []string // empty for all
}

// Kind is the form of an argument's value.
type Kind string

// The kinds of argument.
const (
	KindTensor     Kind = "tensor"
	KindTensorList Kind = "tensor_list"
	KindShape      Kind = "shape"
	KindShapeList  Kind = "shape_list"
	KindEnum       Kind = "enum"
	KindScalar     Kind = "scalar" // a number or a truth value
	KindString     Kind = "string"
	KindGraph      Kind = "graph"
)

// Argument is an input, an attribute or an output.
type Argument struct {
	Name        string            // input_zp
	Category    Category          // the first of Categories
	Categories  []ProfileCategory // several only in old revisions
	Kind        Kind              // tensor, shape, enum, …
	Type        string            // as declared: tensor_t, shape_t, i32_t, resize_mode_t, String, …
	ElementType string            // a symbolic type, a concrete one or an enum; a scalar's own type; may be empty
	ScaleType   string            // the element type of a tensor list's scales; usually empty
	Enum        *Enum             // the enum that Type or ElementType names, or nil
	Shape       string            // "[N,IH,IW,C]", "shape1" or empty; see Operator.Dimensions and Argument.ShapeNames
	Rank        *RankRange        // nil if none is given
	Optional    bool              // true if an operation may leave it out
	Description string            // with its line breaks
	Limits      []*Limit          // the level checks that stand under this argument
	ConstantIn  Requirement       // a target that meets this needs a compile-time constant here
	LiftedBy    Requirement       // unless it meets this too
	Requires    Requirement       // who has this argument at all; empty for everyone, as is usual
	Pos         Pos               // of the declaration
}

// RankRange is the ranks that an argument may have.
type RankRange struct {
	Min RankBound // inclusive
	Max RankBound // inclusive
	Pos Pos       // of the declaration
}

// String returns "4" or "0 to MAX_RANK - 1".
func (r RankRange) String() string {
	if r.Min == r.Max {
		return r.Min.String()
	}
	return r.Min.String() + " to " + r.Max.String()
}

// RankBound is a number, or a distance from the level's MAX_RANK.
type RankBound struct {
	FromMaxRank bool // true if Value is to be added to MAX_RANK
	Value       int  // 4, or the -1 of "MAX_RANK - 1"
}

// String returns "4", "MAX_RANK" or "MAX_RANK - 1".
func (b RankBound) String() string {
	switch {
	case !b.FromMaxRank:
		return strconv.Itoa(b.Value)
	case b.Value < 0:
		return fmt.Sprintf("MAX_RANK - %d", -b.Value)
	case b.Value > 0:
		return fmt.Sprintf("MAX_RANK + %d", b.Value)
	}
	return "MAX_RANK"
}

// Limit says that an expression must not exceed one of the level's maxima.
type Limit struct {
	Value   string // "dilation_y * KH"; see Operator.Resolve
	Maximum string // MAX_KERNEL
	Pos     Pos    // of the declaration
}

// findSlots links arguments to symbolic types.
func (op *Operator) findSlots() {
	add := func(arg *Argument, symbol string, scale bool) {
		if i := slices.Index(op.Symbols, symbol); i >= 0 {
			slot := Slot{Name: arg.Name, Argument: arg, Symbol: i, Scale: scale}
			if scale {
				slot.Name += ".scale"
			}
			op.Slots = append(op.Slots, slot)
		}
	}
	for _, arg := range op.Arguments {
		add(arg, arg.Symbol(), false)
		add(arg, arg.ScaleType, true)
	}
}

// Symbol returns the name under which a row would give the argument's type: its element type, or acc_t for the
// attribute that chooses the accumulator. The name is symbolic only if the operator's Symbols hold it.
func (a *Argument) Symbol() string {
	switch {
	case a.Enum != nil && (a.Name == "acc_type" || a.Name == "acc_size"):
		return "acc_t"
	case a.Kind == KindEnum:
		return a.Type
	}
	return a.ElementType
}
