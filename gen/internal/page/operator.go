package page

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tosagen/tosagen/internal/review/digest"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/internal/rules/tree"
	"github.com/tosagen/tosagen/internal/tuples/fold"
	"github.com/tosagen/tosagen/internal/tuples/offers"
	"github.com/tosagen/tosagen/spec"
)

type operator struct {
	Name      string     `json:"name"`
	Group     string     `json:"group"`
	Arguments []argument `json:"arguments"`
	Slots     []slot     `json:"slots"`
	// Tuples holds a place in Offers, and then for each slot one in Types, or -1 where no type applies.
	Tuples       [][]int            `json:"tuples"`
	CountNames   []string           `json:"countNames,omitempty"`
	Counts       [][]spec.Type      `json:"counts,omitempty"` // for each tuple, one for each of CountNames
	Conditions   []condition        `json:"conditions,omitempty"`
	Outputs      []condition        `json:"outputs,omitempty"`
	Definitions  []string           `json:"definitions,omitempty"`
	Unchecked    []string           `json:"unchecked,omitempty"`
	Restrictions []tree.Restriction `json:"restrictions,omitempty"`
}

type condition struct {
	Name  string   `json:"name"`
	Since string   `json:"since,omitempty"`
	Until string   `json:"until,omitempty"`
	Note  string   `json:"note,omitempty"`
	Texts []string `json:"texts"`
}

type slot struct {
	Name     string        `json:"name"`
	Category spec.Category `json:"category"`
	// Offers is for an argument that not every target has. For each tuple, it holds the place in the page's Offers
	// of the alternatives that give both.
	Offers []int `json:"offers,omitempty"`
}

type argument struct {
	Name        string        `json:"name"`
	Category    spec.Category `json:"category"`
	Type        string        `json:"type"`
	Shape       string        `json:"shape"`
	Rank        string        `json:"rank"`
	Optional    bool          `json:"optional,omitempty"`
	Description string        `json:"description"`
	Requires    []offer       `json:"requires,omitempty"`
	Limits      []limit       `json:"limits,omitempty"`
	ConstantIn  []offer       `json:"constantIn,omitempty"`
	LiftedBy    []offer       `json:"liftedBy,omitempty"`
	Values      []enumValue   `json:"values,omitempty"`
}

type limit struct {
	Value   string `json:"value"`
	Maximum string `json:"maximum"`
	Device  string `json:"device,omitempty"` // a device's own bound, if that is lower
}

type enumValue struct {
	Name        string   `json:"name"`
	Requires    []offer  `json:"requires,omitempty"`
	Unsupported []string `json:"unsupported,omitempty"` // a device's reasons
}

func (b *builder) operator(lowered *rules.Operator) operator {
	op := lowered.Spec
	view := operator{Name: op.Name, Group: op.Group, Arguments: []argument{}, Slots: []slot{}, Tuples: [][]int{}}
	for _, arg := range lowered.Arguments {
		view.Arguments = append(view.Arguments, b.argument(lowered, arg))
	}
	b.addConditions(&view, lowered)
	view.Restrictions = tree.RestrictionsOf(lowered)
	signatures := op.Signatures()
	for _, s := range op.Slots {
		arg := lowered.Arguments[slices.Index(op.Arguments, s.Argument)]
		view.Slots = append(view.Slots, b.slot(s.Name, lowered, arg, signatures))
	}
	view.CountNames = fold.Columns(op)[len(op.Slots):]
	for _, signature := range signatures {
		if len(view.CountNames) > 0 {
			view.Counts = append(view.Counts, countCells(op, signature))
		}
		tuple := []int{b.place(lowered, signature, signature.Offers())}
		for _, t := range signature.Types {
			index, ok := b.typeIndex[t]
			if !ok {
				index = -1
			}
			tuple = append(tuple, index)
		}
		view.Tuples = append(view.Tuples, tuple)
	}
	return view
}

func (b *builder) addConditions(view *operator, op *rules.Operator) {
	summary := digest.Summarize(b.program, op)
	convert := func(statements []digest.Statement) (converted []condition) {
		for _, s := range statements {
			converted = append(converted, condition{s.Name, s.Since.String(), s.Until.String(), s.Note, s.Lines})
		}
		return converted
	}
	view.Conditions, view.Outputs = convert(summary.Conditions), convert(summary.Outputs)
	view.Definitions, view.Unchecked = summary.Definitions, digest.Unchecked(op)
}

func countCells(op *spec.Operator, signature *spec.Signature) []spec.Type {
	var cells []spec.Type
	for _, count := range fold.Counts(op, signature.Tuples) {
		cells = append(cells, count.Cell())
	}
	return cells
}

func (b *builder) slot(name string, op *rules.Operator, arg *rules.Argument, signatures []*spec.Signature) slot {
	view := slot{Name: name, Category: arg.Category}
	if existsFor := digest.Availability(arg); len(existsFor) > 0 {
		for _, signature := range signatures {
			view.Offers = append(view.Offers, b.place(op, signature, offers.Both(signature.Offers(), existsFor)))
		}
	}
	return view
}

func (b *builder) argument(op *rules.Operator, arg *rules.Argument) argument {
	view := argument{
		Name: arg.Name, Category: arg.Category, Type: arg.Type, Shape: arg.Shape, Optional: arg.Optional,
		// A " +" at the end of a line is AsciiDoc's line break.
		Description: strings.ReplaceAll(arg.Description, " +\n", "\n"),
		ConstantIn:  convert(offers.From(arg.ConstantIn)), LiftedBy: convert(offers.From(arg.LiftedBy)),
	}
	view.Requires = convert(b.complete(digest.Availability(arg)))
	if arg.ElementType != "" && arg.ElementType != arg.Type {
		view.Type = string(arg.Kind) + "<" + arg.ElementType + ">"
	}
	if arg.Ranks != nil {
		view.Rank = arg.Ranks.String()
	}
	for _, l := range arg.Limits {
		described := limit{Value: l.Value, Maximum: l.Maximum}
		if bound, ok := digest.DeviceBound(b.program, op, l); ok {
			described.Device = strconv.FormatInt(bound, 10)
		}
		view.Limits = append(view.Limits, described)
	}
	if arg.Enum != nil {
		for _, value := range arg.Enum.Values {
			requires := convert(offers.From(arg.Enum.Requires(value)))
			view.Values = append(view.Values, enumValue{value.Name, requires, digest.WhyRefused(op, arg, value)})
		}
	}
	return view
}
