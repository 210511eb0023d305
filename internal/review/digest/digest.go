// Package digest arranges an operator's rules for people to read, as show and the web page present them.
package digest

import (
	"slices"

	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/internal/tuples/offers"
	"github.com/tosagen/tosagen/spec"
)

// Availability returns who may give an argument, by the XML and by the conditions. It is empty for everyone.
func Availability(arg *rules.Argument) []spec.Offer {
	i := slices.IndexFunc(arg.Own, func(a *rules.Assertion) bool { return a.Rule == rules.RuleArguments })
	switch {
	case i < 0:
		return arg.ExistsFor
	case len(arg.ExistsFor) == 0:
		return arg.Own[i].Needs
	}
	return offers.Both(arg.ExistsFor, arg.Own[i].Needs)
}

// Condition is one named condition, with the assertions that it gives for an operator's arguments.
type Condition struct {
	*rules.Condition
	Assertions []*rules.Assertion
}

// Conditions returns an operator's conditions, in the order of their file.
func Conditions(op *rules.Operator) []*Condition {
	var list []*Condition
	byModel := map[*rules.Condition]*Condition{}
	for _, a := range op.Assertions {
		if a.Rule != rules.RuleCondition {
			continue
		}
		if byModel[a.Condition] == nil {
			byModel[a.Condition] = &Condition{Condition: a.Condition}
			list = append(list, byModel[a.Condition])
		}
		byModel[a.Condition].Assertions = append(byModel[a.Condition].Assertions, a)
	}
	slices.SortStableFunc(list, func(a, b *Condition) int { return a.Pos.Compare(b.Pos) })
	return list
}

// Texts returns what must hold, one line for each assertion.
func (c *Condition) Texts() []string {
	texts := make([]string, len(c.Assertions))
	for i, a := range c.Assertions {
		texts[i] = a.String()
	}
	return texts
}

// Definitions returns lines such as "span_y = IH - 1" for the variables that some conditions use. It leaves out the
// names of dimensions, which the arguments' shapes show.
func Definitions(op *rules.Operator, conditions []*Condition) []string {
	isDimension := map[string]bool{}
	for _, arg := range op.Arguments {
		for _, dimension := range arg.Dimensions {
			isDimension[dimension.Text] = dimension.Kind == spec.ExprDimension
		}
	}
	var assertions []*rules.Assertion
	for _, c := range conditions {
		assertions = append(assertions, c.Assertions...)
	}
	var lines []string
	for _, v := range rules.Variables(assertions) {
		if !isDimension[v.Name] {
			lines = append(lines, v.Name+" = "+v.Value.String())
		}
	}
	return lines
}

// Unchecked returns a sentence for each of an operator's rules that the program could not take in.
func Unchecked(op *rules.Operator) []string {
	var sentences []string
	for _, d := range op.Unchecked {
		sentences = append(sentences, d.Message)
	}
	return sentences
}
