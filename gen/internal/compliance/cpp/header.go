// Package cpp prepares the data of the generated C++ header.
package cpp

import (
	"fmt"
	"slices"

	"github.com/tosagen/tosagen/gen/internal/compliance"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/spec"
)

// Header is the data of the C++ header. Its tables are flat arrays, which compile fast and need few relocations.
type Header struct {
	*compliance.Tables
	SignatureChoices []compliance.Requirements // the distinct choices of requirements that signatures have
	Layouts          []*Layout                 // one for each of Operators
	FirstContents    []int                     // where each Layout's Contents start among all, and then their end

	MaxArguments int // the most that one operator has
	MaxSlots     int // likewise
	MaxOutputs   int // likewise

	builder *headerBuilder
}

// Layout says where an operator's parts start in the flat arrays.
type Layout struct {
	*compliance.Operator
	FirstArgument  int     // among the arguments of all operators
	FirstSlot      int     // among their slots
	FirstSignature int     // among their signatures
	FirstType      int     // among the types of those signatures
	Ranges         []Range // for each of its signatures, its requirements among those of SignatureChoices

	FirstChecked     int     // FirstSignature, for Operator.Checked
	FirstCheckedType int     // FirstType, likewise
	CheckedRanges    []Range // Ranges, likewise

	Typings  []string // an ArgumentTyping for each argument, as source code
	Contents []string // the arguments whose numbers its rules read

	builder *headerBuilder
}

// Range is a part of an array.
type Range struct {
	First int // counted from 0
	Count int // may be 0
}

// headerBuilder fills a Header.
type headerBuilder struct {
	*compliance.Builder
	header       *Header
	choices      []compliance.Requirements
	ranges       map[string]Range // of each choice, by its code
	requirements int              // in all choices

	// These are made when a template first asks, since it needs only one of them.
	program  *Program
	released *releasedView
}

// NewHeader prepares the header. With a target, it holds only the signatures that the target gets.
func NewHeader(program *rules.Program, target *spec.Target, namespace string) (*Header, error) {
	b, err := compliance.NewBuilder(program, target, namespace, Dialect)
	if err != nil {
		return nil, err
	}
	h := &headerBuilder{Builder: b, ranges: map[string]Range{}}
	h.header = &Header{Tables: b.Tables, FirstContents: []int{0}, builder: h}
	next := Layout{builder: h}
	for _, op := range b.Operators {
		layout := next
		layout.Operator = op
		h.addLayout(&layout)
		next.FirstArgument += len(op.Model.Arguments)
		next.FirstSlot += len(op.Model.Slots)
		next.FirstSignature += len(op.Signatures)
		next.FirstType += len(op.Signatures) * len(op.Model.Slots)
		next.FirstChecked += len(op.Checked)
		next.FirstCheckedType += len(op.Checked) * len(op.Model.Slots)
	}
	h.header.SignatureChoices = slices.Clip(h.choices)
	return h.header, nil
}

func (h *headerBuilder) addLayout(layout *Layout) {
	header, op := h.header, compliance.Lowered(layout.Operator)
	for _, signature := range layout.Signatures {
		layout.Ranges = append(layout.Ranges, h.rangeOf(signature.Requires))
	}
	for _, signature := range layout.Checked {
		layout.CheckedRanges = append(layout.CheckedRanges, h.rangeOf(signature.Requires))
	}
	layout.Contents = compliance.ContentArguments(layout.Operator)
	outputs := 0
	for _, arg := range op.Arguments {
		layout.Typings = append(layout.Typings, h.typing(arg))
		if arg.Category == spec.Output {
			outputs++
		}
	}

	header.FirstContents = append(header.FirstContents, header.FirstContents[len(header.Layouts)]+len(layout.Contents))
	header.Layouts = append(header.Layouts, layout)
	header.MaxArguments = max(header.MaxArguments, len(op.Arguments))
	header.MaxSlots = max(header.MaxSlots, len(op.Spec.Slots))
	header.MaxOutputs = max(header.MaxOutputs, outputs)
}

func (h *headerBuilder) typing(arg *rules.Argument) string {
	enum := "{}"
	if arg.Enum != nil && arg.Slot >= 0 {
		enum = h.enumID(arg.Enum)
	}
	return fmt.Sprintf("{%d, %d, %t, %s}", arg.Slot, arg.ScaleSlot, len(arg.ConstantIn) > 0, enum)
}

func (h *headerBuilder) enumID(enum *spec.Enum) string {
	return "EnumId::" + h.Enums[slices.Index(h.Spec.Enums, enum)].Name
}

func (h *headerBuilder) rangeOf(choice compliance.Requirements) Range {
	code := choice.String()
	if _, ok := h.ranges[code]; !ok && code != "" {
		h.ranges[code] = Range{h.requirements, len(choice)}
		h.choices = append(h.choices, choice)
		h.requirements += len(choice)
	}
	return h.ranges[code]
}

// TypeDistances has a row for each of Types and one for any other type, with the distance to each of Types.
func (h *Header) TypeDistances() [][]string {
	var rows [][]string
	for _, given := range append(slices.Clip(h.Types), &compliance.Constant{}) {
		rows = append(rows, h.builder.Distances(given))
	}
	return rows
}

// NotOfferedDistance is added to the distance of a signature that the target does not offer.
func (*Header) NotOfferedDistance() int { return rules.NotOfferedDistance }

// MaxInferredCount is the greatest rank or length that a formula can give.
func (*Header) MaxInferredCount() int { return rules.MaxInferredCount }
