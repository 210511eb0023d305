package compile

import (
	"slices"
	"strings"

	"github.com/tosagen/tosagen/internal/input/expr"
	"github.com/tosagen/tosagen/internal/phrase"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/spec"
)

// Conditions is a file of rules that the XML does not hold. Its names are bound to a revision by [New].
type Conditions struct {
	groups    []*group
	inherited int      // how many of the groups, from the first, are those of the conditions that it extends
	removed   []string // the names of inherited rules that do not apply
	facts     []*argumentFact
	records   []argumentRecord
	marks     Marks
	pos       spec.Pos
}

// group is some conditions for the operators that share them.
type group struct {
	operators operatorList
	rules     func() groupRules
}

// groupRules is the part of a group that takes time to read.
type groupRules struct {
	with        string // a name that a revision must give the operator for the group to apply; "" for any revision
	definitions []*definition
	formerNames []*definition
	conditions  []*condition
}

// isFor reports whether a revision's operator has the name that the group asks for, if it asks for one.
func (g *group) isFor(op *spec.Operator) bool {
	name := g.rules().with
	return name == "" || hasName(describeArguments(op), name)
}

// operatorList names operators, or is the word "all".
type operatorList struct {
	all   bool
	names []string
	pos   spec.Pos
}

func (o operatorList) has(op *spec.Operator) bool { return o.hasName(op.Name) }

func (o operatorList) hasName(name string) bool { return o.all || slices.Contains(o.names, name) }

// definition gives an expression a name, for all conditions of its group's operators.
type definition struct {
	name  string
	value *expr.Node
	pos   spec.Pos
}

// condition is one rule with its parsed parts.
type condition struct {
	*rules.Condition

	loops          []expr.Loop
	guard          *expr.Node // nil for none
	require        *expr.Node // nil if it only needs something of the target
	output, equals *expr.Node // in place of require: a fact of an output, and its value
	needs          []string   // profiles and extensions, all of them
	argument       *expr.Node // nil for the default
	message        []piece
}

// argumentFact is what the XML cannot say of an argument, or says wrongly.
type argumentFact struct {
	operators operatorList
	argument  string
	since     spec.Version
	rank      *spec.RankRange
	pos       spec.Pos
}

// applyTo reports whether there are conditions, and the revision is one that they can describe.
func (c *Conditions) applyTo(s *spec.Spec) bool { return c != nil && s.Version.Major >= 1 }

// mentions reports whether the file says anything of an operator by name, even that it has no condition.
func (c *Conditions) mentions(name string) bool {
	return slices.ContainsFunc(c.groups, func(g *group) bool { return slices.Contains(g.operators.names, name) })
}

// unbound reports what no operator's lowering can: conditions for a whole revision or operator that is not there.
func (c *Conditions) unbound(s *spec.Spec) []spec.Diagnostic {
	var unbound spec.Diagnostics
	if c == nil {
		return nil
	}
	if !c.applyTo(s) {
		unbound.Addf(s.Pos, "the ERROR_IF conditions are not checked: they are known from revision 1.0 on")
		return unbound
	}
	var names []string
	for _, op := range s.Operators {
		names = append(names, op.Name)
	}
	var lists []operatorList
	for _, g := range c.groups {
		lists = append(lists, g.operators)
	}
	for _, fact := range c.facts {
		lists = append(lists, fact.operators)
	}
	for _, list := range lists {
		for _, name := range list.names {
			// An operator of another revision leaves nothing unchecked in this one.
			if !slices.Contains(names, name) && !BuiltinConditions().mentions(name) {
				unbound.Addf(list.pos, "the conditions of %s are not checked: it is no operator%s",
					name, phrase.Hint(name, names))
			}
		}
	}
	return unbound
}

// rankOf returns an argument's ranks: those of the XML, unless the conditions correct them.
func (c *Conditions) rankOf(s *spec.Spec, op *spec.Operator, arg *spec.Argument) *spec.RankRange {
	if !c.applyTo(s) {
		return arg.Rank
	}
	for _, fact := range c.facts {
		if fact.rank != nil && fact.operators.has(op) && fact.argument == arg.Name {
			return fact.rank
		}
	}
	return arg.Rank
}

// Prepare does now the parsing that lowering an operator would do, for a caller that waits for the specification.
func (c *Conditions) Prepare(operator string) {
	for _, g := range c.groups {
		if g.operators.hasName(operator) {
			g.rules()
		}
	}
}

// text returns the rule as it is written.
func (c *condition) text() string {
	var demands []string
	if c.require != nil {
		demands = append(demands, c.require.Text)
	}
	if c.output != nil && c.equals != nil {
		demands = append(demands, c.output.Text+" == "+c.equals.Text)
	}
	if c.needs != nil {
		demands = append(demands, "needs "+strings.Join(c.needs, " and "))
	}
	return scopeText(c.loops, c.guard) + strings.Join(demands, ", or else ")
}

// scopeText returns what stands before a rule's demand: "for t in tensors, if rank(t) > 1: ".
func scopeText(loops []expr.Loop, guard *expr.Node) string {
	var scope []string
	for _, loop := range loops {
		scope = append(scope, "for "+loop.Name+" in "+loop.Over.Text)
		if loop.Filter != nil {
			scope = append(scope, "if "+loop.Filter.Text)
		}
	}
	if guard != nil {
		scope = append(scope, "if "+guard.Text)
	}
	if scope == nil {
		return ""
	}
	return strings.Join(scope, ", ") + ": "
}
