// Package cpp prepares the data of the generated C++ header.
package cpp

import (
	"slices"

	"github.com/tosagen/tosagen/gen/internal/compliance"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/spec"
)

// Header is the data of the C++ header. Its tables are flat arrays, which compile fast and need few relocations.
type Header struct {
	*compliance.Tables
	Choices []compliance.Requirements // the distinct choices of requirements, each once
	Layouts []Layout                  // one for each of Operators

	MaxArguments     int                   // the most that one operator has
	MaxSlots         int                   // likewise
	Formals          []Formal              // the distinct ones
	Code             *Code                 // every assertion, as a table
	Bounds           []string              // the numbers that routines compute from a level's maxima alone, as source code
	OperatorRoutines []*compliance.Routine // each says whether the Joint assertions of some operators hold
	ArgumentRoutines []*compliance.Routine // each says whether the Own assertions of some arguments do
}

// Layout says where an operator's parts start in the flat arrays.
type Layout struct {
	*compliance.Operator
	FirstArgument  int     // among the arguments of all operators
	FirstSlot      int     // among their slots
	FirstSignature int     // among their signatures
	FirstType      int     // among the types of those signatures
	Ranges         []Range // for each of its signatures, its requirements among those of Choices

	FirstChecked     int     // FirstSignature, for Operator.Checked
	FirstCheckedType int     // FirstType, likewise
	CheckedRanges    []Range // Ranges, likewise

	Formals []int    // for each argument, a place in Header.Formals
	Joint   RuleList // the assertions that are no argument's own
}

// Range is a part of an array.
type Range struct {
	First int // counted from 0
	Count int // may be 0
}

// Formal is what the header's validator knows of an argument.
type Formal struct {
	Forms      compliance.Forms
	Slot       int      // its place among the operator's slots, or -1
	ScaleSlot  int      // the same for its scales
	EnumNumber int      // its enum's place in Tables.Enums, counted from 1; 0 for none
	ExistsFor  Range    // among Header.Choices; empty if it exists for every target
	Own        RuleList // the assertions that read only this argument
}

// RuleList is some assertions.
type RuleList struct {
	Node    int    // the place in Header.Code that runs them
	Routine string // the name of a faster way to learn that they all hold; may be empty
}

// headerBuilder fills a Header.
type headerBuilder struct {
	*compliance.Builder
	header       *Header
	ranges       map[string]Range // of each choice, by its code
	requirements int              // in all choices
}

// NewHeader prepares the header. With a target, it holds only the signatures that the target gets.
func NewHeader(program *rules.Program, target *spec.Target, namespace string) (*Header, error) {
	b, err := compliance.NewBuilder(program, target, namespace, dialect)
	if err != nil {
		return nil, err
	}
	h := &headerBuilder{
		Builder: b, header: &Header{Tables: b.Tables, Code: newCode()},
		ranges: map[string]Range{},
	}
	var next Layout
	for _, op := range b.Operators {
		layout := next
		layout.Operator = op
		h.addLayout(layout)
		next.FirstArgument += len(op.Model.Arguments)
		next.FirstSlot += len(op.Model.Slots)
		next.FirstSignature += len(op.Signatures)
		next.FirstType += len(op.Signatures) * len(op.Model.Slots)
		next.FirstChecked += len(op.Checked)
		next.FirstCheckedType += len(op.Checked) * len(op.Model.Slots)
	}
	h.addRoutines()
	return h.header, nil
}

func (h *headerBuilder) addLayout(layout Layout) {
	header, op := h.header, compliance.Lowered(layout.Operator)
	for _, signature := range layout.Signatures {
		layout.Ranges = append(layout.Ranges, h.rangeOf(signature.Requires))
	}
	for _, signature := range layout.Checked {
		layout.CheckedRanges = append(layout.CheckedRanges, h.rangeOf(signature.Requires))
	}
	for _, arg := range op.Arguments {
		layout.Formals = append(layout.Formals, placeIn(&header.Formals, h.formal(arg)))
	}
	layout.Joint = RuleList{Node: encode(h, op.Joint, nil)}

	header.Layouts = append(header.Layouts, layout)
	header.MaxArguments = max(header.MaxArguments, len(op.Arguments))
	header.MaxSlots = max(header.MaxSlots, len(op.Spec.Slots))
}

func (h *headerBuilder) formal(arg *rules.Argument) Formal {
	return Formal{
		Forms: compliance.FormsOf(arg), Slot: arg.Slot, ScaleSlot: arg.ScaleSlot, EnumNumber: h.enumNumber(arg.Enum),
		ExistsFor: h.rangeOf(h.Offers(arg.ExistsFor)), Own: RuleList{Node: encode(h, arg.Own, arg)},
	}
}

func (h *headerBuilder) enumNumber(enum *spec.Enum) int { return 1 + slices.Index(h.Spec.Enums, enum) }

func (h *headerBuilder) rangeOf(choice compliance.Requirements) Range {
	code := choice.String()
	if _, ok := h.ranges[code]; !ok && code != "" {
		h.ranges[code] = Range{h.requirements, len(choice)}
		h.header.Choices = append(h.header.Choices, choice)
		h.requirements += len(choice)
	}
	return h.ranges[code]
}

// placeIn returns an item's place in a list, to which it adds the item if it is new.
func placeIn[T comparable](list *[]T, item T) int {
	if !slices.Contains(*list, item) {
		*list = append(*list, item)
	}
	return slices.Index(*list, item)
}
