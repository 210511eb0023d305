package compile

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tosagen/tosagen/internal/input/expr"
	"github.com/tosagen/tosagen/internal/input/yamlfile"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/spec"
)

const conditionsFormat = 1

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
	for _, word := range n.Words() {
		o.names = append(o.names, strings.ToUpper(word.Text))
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

func readCondition(n yamlfile.Node) *condition {
	c := &condition{Condition: &rules.Condition{Pos: n.Pos}}
	checkConditionKeys(n)
	n.Fields(yamlfile.Fields{
		"name":     yamlfile.Text(&c.Name),
		"since":    readVersion(&c.Since),
		"note":     yamlfile.Text(&c.Note),
		"for":      readLoops(&c.loops),
		"if":       readExpression(&c.guard),
		"require":  readExpression(&c.require),
		"output":   readExpression(&c.output),
		"equals":   readExpression(&c.equals),
		"argument": readExpression(&c.argument),
		"needs": func(n yamlfile.Node) {
			for _, item := range n.Items() {
				c.needs = append(c.needs, item.Text())
			}
		},
		"message": readWith(&c.message, parseMessage),
	})
	c.Note, c.Text = oneLine(c.Note), c.text()
	return c
}

// checkConditionKeys sees that a rule says what it demands in one way only.
func checkConditionKeys(n yamlfile.Node) {
	has := func(key string) bool { return !n.Get(key).IsMissing() }
	switch {
	case has("output") || has("equals"):
		n.Require("name", "output", "equals")
		if has("require") || has("needs") {
			n.Errorf(`a rule with "output" and "equals" takes no "require" or "needs"; give those a rule of their own`)
		}
	case has("needs"):
		n.Require("name", "message")
	default:
		n.Require("name", "message", "require")
	}
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// readWith returns a reader that parses a value's text, joined into one line.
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
