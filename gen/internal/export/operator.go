package export

import (
	"slices"

	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/internal/rules/tree"
	"github.com/tosagen/tosagen/spec"
)

// Operator is one operator.
type Operator struct {
	Name           string      // CONV2D
	Group          string      // tensor
	Symbols        []string    // in_t, weight_t, …
	TypedArguments []string    // the keys of each tuple's arguments, in order
	Arguments      []argument  // in the order of the file
	Rows           []Row       // in the order of the file
	Rules          *tree.Rules // its conditions, and the definitions that they and its limits use
}

type argument struct {
	Name        string            `json:"name"`
	Category    spec.Category     `json:"category"`
	Categories  []profileCategory `json:"categories,omitempty"`
	Kind        spec.Kind         `json:"kind"`
	Type        string            `json:"type"`
	ElementType string            `json:"elementType,omitempty"`
	ScaleType   string            `json:"scaleType,omitempty"`
	Enum        string            `json:"enum,omitempty"`
	Shape       string            `json:"shape,omitempty"`
	Rank        *rankRange        `json:"rank,omitempty"`
	Optional    bool              `json:"optional"`
	Description string            `json:"description"`
	ValueNames  []string          `json:"valueNames,omitempty"`
	Limits      []limit           `json:"limits,omitempty"`
	ConstantIn  []alternative     `json:"constantIn,omitempty"`
	LiftedBy    []alternative     `json:"liftedBy,omitempty"`
	Requires    []alternative     `json:"requires,omitempty"`
	Since       string            `json:"since,omitempty"`
}

type profileCategory struct {
	Category spec.Category `json:"category"`
	Profiles []string      `json:"profiles"`
}

type rankRange struct {
	Min rankBound `json:"min"`
	Max rankBound `json:"max"`
}

type rankBound struct {
	FromMaxRank bool `json:"fromMaxRank"`
	Value       int  `json:"value"`
}

type limit struct {
	Value   string          `json:"value"`
	Maximum string          `json:"maximum"`
	Check   *tree.Assertion `json:"check,omitempty"`
}

// Row is one type row.
type Row struct {
	Mode     string        // a label for people
	Version  string        // empty in old revisions
	Requires []alternative // as declared
	Bindings []binding     // one for each symbolic type that the row gives
	Tuples   []tuple       // what the row stands for
}

type binding struct {
	Symbol          string      `json:"symbol"`
	Type            spec.Type   `json:"type,omitempty"`
	Set             string      `json:"set,omitempty"`
	Types           []spec.Type `json:"types,omitempty"`
	SameAs          string      `json:"sameAs,omitempty"`
	AccessElementOf string      `json:"accessElementOf,omitempty"`
}

type tuple struct {
	Arguments map[string]spec.Type `json:"arguments"`
	Symbols   map[string]spec.Type `json:"symbols"`
	Requires  []alternative        `json:"requires"`
}

func newOperator(op *spec.Operator, lowered *rules.Operator) Operator {
	trees := tree.Of(lowered)
	return Operator{
		op.Name, op.Group, list(op.Symbols), each(op.Slots, spec.Slot.String),
		each(lowered.Arguments, func(a *rules.Argument) argument { return newArgument(a, trees) }),
		each(op.Rows, func(row *spec.Row) Row { return newRow(op, row) }), trees,
	}
}

func newLimit(l *spec.Limit, trees *tree.Rules) limit {
	exported := limit{Value: l.Value, Maximum: l.Maximum}
	if checks := tree.Find(trees.Limits, l.Pos); len(checks) > 0 {
		exported.Check = checks[0]
	}
	return exported
}

func newArgument(a *rules.Argument, trees *tree.Rules) argument {
	arg := argument{
		Name: a.Name, Category: a.Category, Kind: a.Kind, Type: a.Type, ElementType: a.ElementType, ScaleType: a.ScaleType,
		Shape: a.Shape, Optional: a.Optional, Description: a.Description, ValueNames: a.ValueNames(),
		Limits: each(a.Limits, func(l *spec.Limit) limit { return newLimit(l, trees) }), Since: a.Since.String(),
		ConstantIn: requirement(a.ConstantIn), LiftedBy: requirement(a.LiftedBy), Requires: requirement(a.Requires),
	}
	if len(a.Categories) > 1 {
		arg.Categories = each(a.Categories, func(c spec.ProfileCategory) profileCategory { return profileCategory{c.Category, list(c.Profiles)} })
	}
	if a.Enum != nil {
		arg.Enum = a.Enum.Name
	}
	if a.Rank != nil {
		arg.Rank = &rankRange{rankBound(a.Rank.Min), rankBound(a.Rank.Max)}
	}
	return arg
}

func newRow(op *spec.Operator, row *spec.Row) Row {
	bindings := []binding{}
	for _, b := range slices.Concat(row.Bindings, row.Undeclared) {
		if b.Set != nil {
			bindings = append(bindings, binding{b.Symbol, "", b.Set.Name, b.Set.Types, b.SameAs, b.AccessElementOf})
		} else if b.Type != "" {
			bindings = append(bindings, binding{Symbol: b.Symbol, Type: b.Type})
		}
	}
	return Row{row.Mode, row.Version.String(), requirement(row.Requires), bindings, each(row.Tuples, func(t *spec.Tuple) tuple {
		exported := tuple{map[string]spec.Type{}, map[string]spec.Type{}, requirement(t.Requires)}
		for i, value := range t.Types {
			if value != "" {
				exported.Symbols[op.Symbols[i]] = value
			}
		}
		for _, slot := range op.Slots {
			if value := t.Types[slot.Symbol]; value != "" {
				exported.Arguments[slot.Name] = value
			}
		}
		return exported
	})}
}
