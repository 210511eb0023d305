// Package tree is the rule program as plain data, for the JSON export, the commands' JSON answers and users' templates.
// It stands apart from package rules so that these stored and released forms change only on purpose: fields and kinds
// may be added, and nothing else.
package tree

import (
	"slices"

	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/internal/tuples/offers"
	"github.com/tosagen/tosagen/spec"
)

// Rules is what an operator must meet beyond its types, ranks and shapes.
type Rules struct {
	Conditions  []*Assertion // from the conditions, and from a backend
	Limits      []*Assertion // the level checks that could be resolved
	Definitions []Definition // the variables that those use, each after the ones that it uses itself
	Unchecked   []string     // the rules that could not be resolved, with the reason
}

// Assertion is one thing that must hold.
type Assertion struct {
	Rule     string        `json:"rule"`
	Name     string        `json:"name,omitempty"` // of the condition or the backend's rule that it comes from
	Since    string        `json:"since,omitempty"`
	Note     string        `json:"note,omitempty"`
	Argument string        `json:"argument,omitempty"`
	Text     string        `json:"text"`
	Loops    []*Loop       `json:"loops,omitempty"`
	Tree     *Node         `json:"tree"`
	Message  []Part        `json:"message"`
	Needs    []offers.JSON `json:"needs,omitempty"`

	source *rules.Assertion
}

// Find returns the assertions of a list that were written at one place in a file.
func Find(list []*Assertion, pos spec.Pos) []*Assertion {
	return slices.DeleteFunc(slices.Clone(list), func(a *Assertion) bool { return a.source.Pos != pos })
}

// Definition is a named number.
type Definition struct {
	Name string `json:"name"`
	Text string `json:"text"`
	Tree *Node  `json:"tree"`
}

// Loop counts from 0 to just below Count.
type Loop struct {
	Name  string `json:"name"`
	Count *Node  `json:"count"`
}

// Node is an expression. Its kinds are those of rules.Kind, and "unknown".
type Node struct {
	Kind     string        `json:"kind"`
	Name     string        `json:"name,omitempty"`
	Number   int64         `json:"number,omitempty"`
	Operands []*Node       `json:"operands,omitempty"`
	Loop     *Loop         `json:"loop,omitempty"`
	Requires []offers.JSON `json:"requires,omitempty"`
}

// Part is a piece of a message.
type Part struct {
	Kind string `json:"kind"`
	Text string `json:"text,omitempty"`
	Tree *Node  `json:"tree,omitempty"`
	Enum string `json:"enum,omitempty"`
}

// Of returns an operator's rules. Its lists are never nil.
func Of(op *rules.Operator) *Rules {
	c := &converter{
		Rules: &Rules{
			Conditions: []*Assertion{}, Limits: []*Assertion{}, Definitions: []Definition{}, Unchecked: []string{},
		},
		names: map[*rules.Variable]string{},
	}
	for _, a := range op.Assertions {
		switch a.Rule {
		case rules.RuleLevel:
			c.Limits = append(c.Limits, c.assertion(a))
		case rules.RuleCondition, rules.RuleArguments, rules.RuleBackend:
			c.Conditions = append(c.Conditions, c.assertion(a))
		}
	}
	for _, unchecked := range op.Unchecked {
		c.Unchecked = append(c.Unchecked, unchecked.Message)
	}
	return c.Rules
}

type converter struct {
	*Rules
	names map[*rules.Variable]string
}

func (c *converter) assertion(a *rules.Assertion) *Assertion {
	converted := &Assertion{
		Rule: string(a.Rule), Text: a.String(), Tree: c.node(a.Holds, a.Loops), Needs: offers.ToJSON(a.Needs),
		Message: []Part{}, source: a,
	}
	if a.Condition != nil {
		converted.Name, converted.Since, converted.Note = a.Condition.Name, a.Condition.Since.String(), a.Condition.Note
	}
	if a.Restriction != nil {
		converted.Name = a.Restriction.Name
	}
	if a.Argument != nil {
		converted.Argument = a.Argument.Name
	}
	for i, loop := range a.Loops {
		converted.Loops = append(converted.Loops, &Loop{loop.Name, c.node(loop.Count, a.Loops[:i])})
	}
	for _, part := range a.Message {
		piece := Part{Kind: string(part.Kind), Text: part.Text}
		if part.Expr != nil {
			piece.Tree = c.node(part.Expr, a.Loops)
		}
		if part.Enum != nil {
			piece.Enum = part.Enum.Name
		}
		converted.Message = append(converted.Message, piece)
	}
	return converted
}

// node converts an expression that stands within some loops, the outermost first.
func (c *converter) node(e *rules.Expr, loops []*rules.Loop) *Node {
	n := &Node{Kind: string(e.Kind), Name: e.Name, Number: e.Number, Requires: offers.ToJSON(e.Offers)}
	switch {
	case e.Kind == rules.KindNumber && e.Number == rules.Unknown:
		return &Node{Kind: "unknown"}
	case e.Kind == rules.KindType:
		n.Number = 0 // the name says which
	case e.Kind == rules.KindVariable:
		n.Name = c.define(e.Variable)
	case e.Kind == rules.KindIndex:
		n.Number = int64(e.Loop.DepthIn(loops))
	case e.Loop != nil:
		n.Loop = &Loop{e.Loop.Name, c.node(e.Loop.Count, loops)}
		loops = append(slices.Clone(loops), e.Loop)
	}
	for _, operand := range e.Operands {
		n.Operands = append(n.Operands, c.node(operand, loops))
	}
	return n
}

// define returns the name of a variable's definition, which is unique within the operator.
func (c *converter) define(v *rules.Variable) string {
	if c.names[v] == "" {
		d := Definition{Name: v.Name, Text: v.Value.String(), Tree: c.node(v.Value, nil)}
		for slices.ContainsFunc(c.Definitions, func(other Definition) bool { return other.Name == d.Name }) {
			d.Name += "_"
		}
		c.names[v] = d.Name
		c.Definitions = append(c.Definitions, d)
	}
	return c.names[v]
}
