package rules

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tosagen/tosagen/internal/input/expr"
	"github.com/tosagen/tosagen/internal/input/yamlfile"
	"github.com/tosagen/tosagen/internal/phrase"
	"github.com/tosagen/tosagen/spec"
)

const conditionsFormat = 1

// Conditions is a file of rules that the XML does not hold. Its names are bound to a revision by [New].
type Conditions struct {
	groups []*group
	facts  []*argumentFact
	pos    spec.Pos
}

// group is some conditions for the operators that share them.
type group struct {
	operators   operatorList
	definitions []*definition
	conditions  []*Condition
	parse       func() // if not nil, it must be called before definitions and conditions are read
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

// resultName is the definition that gives the numbers of a shape operator's output.
const resultName = "result"

// Condition is one rule as it is written. It gives an operator one assertion, or one for each item that it loops over.
type Condition struct {
	Name  string       // unique in its file
	Since spec.Version // zero if it always held
	Note  string       // where and why it departs from the pseudocode; usually empty
	Pos   spec.Pos

	loops    []expr.Loop
	guard    *expr.Node // nil for none
	require  *expr.Node // nil if it only needs something of the target
	needs    []string   // profiles and extensions, all of them
	argument *expr.Node // nil for the default
	message  []piece
}

// argumentFact is what the XML cannot say of an argument, or says wrongly.
type argumentFact struct {
	operators operatorList
	argument  string
	since     spec.Version
	rank      *spec.RankRange
	pos       spec.Pos
}

// ParseConditions reads a file of conditions. The zero Source means the built-in ones. The error is of type
// spec.Diagnostics.
func ParseConditions(source spec.Source) (*Conditions, error) {
	if source.Name == "" && source.Data == nil {
		return BuiltinConditions(), nil
	}
	return parseConditions(source)
}

func parseConditions(source spec.Source) (*Conditions, error) {
	c := &Conditions{pos: spec.Pos{File: source.Name, Line: 1, Column: 1}}
	names := map[string]bool{}
	err := yamlfile.Read(source, conditionsFormat, yamlfile.Fields{
		"arguments": func(list yamlfile.Node) {
			for _, item := range list.Items() {
				c.facts = append(c.facts, readArgumentFact(item))
			}
		},
		"conditions": func(list yamlfile.Node) {
			for _, item := range list.Items() {
				c.groups = append(c.groups, readGroup(item, names))
			}
		},
	})
	if err != nil {
		return nil, err
	}
	return c, nil
}

func readArgumentFact(n yamlfile.Node) *argumentFact {
	fact := &argumentFact{pos: n.Pos}
	n.Require("operators", "argument")
	n.Fields(yamlfile.Fields{
		"operators": fact.operators.read,
		"argument":  yamlfile.Text(&fact.argument),
		"since":     readVersion(&fact.since),
		"note":      yamlfile.Text(new(string)),
		"rank": func(n yamlfile.Node) {
			rank, err := strconv.ParseUint(n.Text(), 10, 8)
			if err != nil {
				n.Errorf("rank needs a small whole number, not %q", n.Text())
			}
			bound := spec.RankBound{Value: int(rank)}
			fact.rank = &spec.RankRange{Min: bound, Max: bound, Pos: n.Pos}
		},
	})
	return fact
}

func (o *operatorList) read(n yamlfile.Node) {
	o.pos = n.Pos
	for _, item := range n.Items() {
		o.names = append(o.names, strings.ToUpper(item.Text()))
	}
	if slices.Equal(o.names, []string{"ALL"}) {
		o.all, o.names = true, nil
	}
}

func readGroup(n yamlfile.Node, names map[string]bool) *group {
	g := &group{}
	n.Require("operators")
	n.Fields(yamlfile.Fields{
		"operators": g.operators.read,
		"note":      yamlfile.Text(new(string)),
		"let":       func(n yamlfile.Node) { g.definitions = readDefinitions(n) },
		"rules": func(list yamlfile.Node) {
			for _, item := range list.Items() {
				condition := readCondition(item)
				if names[condition.Name] && condition.Name != "" {
					item.Errorf("an earlier rule has the name %q too", condition.Name)
				}
				names[condition.Name] = true
				g.conditions = append(g.conditions, condition)
			}
		},
	})
	return g
}

// readDefinitions leaves out one that does not parse.
func readDefinitions(n yamlfile.Node) []*definition {
	var definitions []*definition
	for _, entry := range n.Entries() {
		d := &definition{name: entry.Key, pos: entry.Pos}
		readExpression(&d.value)(entry)
		if d.value != nil {
			definitions = append(definitions, d)
		}
	}
	return definitions
}

func readCondition(n yamlfile.Node) *Condition {
	c := &Condition{Pos: n.Pos}
	n.Require("name", "message")
	if n.Get("needs").IsMissing() {
		n.Require("require")
	}
	n.Fields(yamlfile.Fields{
		"name":     yamlfile.Text(&c.Name),
		"since":    readVersion(&c.Since),
		"note":     yamlfile.Text(&c.Note),
		"for":      readLoops(&c.loops),
		"if":       readExpression(&c.guard),
		"require":  readExpression(&c.require),
		"argument": readExpression(&c.argument),
		"needs": func(n yamlfile.Node) {
			for _, item := range n.Items() {
				c.needs = append(c.needs, item.Text())
			}
		},
		"message": readWith(&c.message, func(text string) ([]piece, error) { return parseMessage(oneLine(text)) }),
	})
	c.Note = oneLine(c.Note)
	return c
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

func readWith[T any](into *T, parse func(string) (T, error)) func(yamlfile.Node) {
	return func(n yamlfile.Node) {
		text := oneLine(n.Text())
		if !n.IsText() {
			return // Text has said why
		}
		parsed, err := parse(text)
		if err != nil {
			n.Errorf("%s: %v", n.Key, err)
			return
		}
		*into = parsed
	}
}

func readExpression(into **expr.Node) func(yamlfile.Node) { return readWith(into, expr.Parse) }

func readLoops(into *[]expr.Loop) func(yamlfile.Node) { return readWith(into, expr.ParseLoops) }

func readVersion(into *spec.Version) func(yamlfile.Node) {
	return readWith(into, func(text string) (spec.Version, error) {
		var v spec.Version
		if _, err := fmt.Sscanf(text, "%d.%d", &v.Major, &v.Minor); err != nil || v.String() != text {
			return v, fmt.Errorf("%q is not major.minor, such as 1.1", text)
		}
		return v, nil
	})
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
