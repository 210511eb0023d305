package page

import (
	"strings"

	"github.com/tosagen/tosagen/internal/tuples/offers"
	"github.com/tosagen/tosagen/spec"
)

type operator struct {
	Name      string     `json:"name"`
	Group     string     `json:"group"`
	Arguments []argument `json:"arguments"`
	Slots     []slot     `json:"slots"`
	// Tuples holds a place in Offers, and then for each slot one in Types, or -1 where no type applies.
	Tuples [][]int `json:"tuples"`
}

type slot struct {
	Name     string        `json:"name"`
	Category spec.Category `json:"category"`
}

type argument struct {
	Name        string        `json:"name"`
	Category    spec.Category `json:"category"`
	Type        string        `json:"type"`
	Shape       string        `json:"shape"`
	Rank        string        `json:"rank"`
	Optional    bool          `json:"optional,omitempty"`
	Description string        `json:"description"`
	Limits      []limit       `json:"limits,omitempty"`
	ConstantIn  []offer       `json:"constantIn,omitempty"`
	LiftedBy    []offer       `json:"liftedBy,omitempty"`
	Values      []enumValue   `json:"values,omitempty"`
}

type limit struct {
	Value   string `json:"value"`
	Maximum string `json:"maximum"`
}

type enumValue struct {
	Name     string  `json:"name"`
	Requires []offer `json:"requires,omitempty"`
}

func (b *builder) operator(op *spec.Operator) operator {
	view := operator{Name: op.Name, Group: op.Group, Arguments: []argument{}, Slots: []slot{}, Tuples: [][]int{}}
	for _, arg := range op.Arguments {
		view.Arguments = append(view.Arguments, newArgument(arg))
	}
	for _, s := range op.Slots {
		view.Slots = append(view.Slots, slot{s.Name, s.Argument.Category})
	}
	for _, signature := range op.Signatures() {
		tuple := []int{b.intern(signature.Offers())}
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

func newArgument(arg *spec.Argument) argument {
	view := argument{
		Name: arg.Name, Category: arg.Category, Type: arg.Type, Shape: arg.Shape, Optional: arg.Optional,
		// A " +" at the end of a line is AsciiDoc's line break.
		Description: strings.ReplaceAll(arg.Description, " +\n", "\n"),
		ConstantIn:  convert(offers.From(arg.ConstantIn)), LiftedBy: convert(offers.From(arg.LiftedBy)),
	}
	if arg.ElementType != "" && arg.ElementType != arg.Type {
		view.Type = string(arg.Kind) + "<" + arg.ElementType + ">"
	}
	if arg.Rank != nil {
		view.Rank = arg.Rank.String()
	}
	for _, l := range arg.Limits {
		view.Limits = append(view.Limits, limit{l.Value, l.Maximum})
	}
	if arg.Enum != nil {
		for _, value := range arg.Enum.Values {
			view.Values = append(view.Values, enumValue{value.Name, convert(offers.From(arg.Enum.Requires(value)))})
		}
	}
	return view
}
