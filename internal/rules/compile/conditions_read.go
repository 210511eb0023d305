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
	names := map[string]bool{}
	return parseConditions(source, BuiltinConditions, func(n yamlfile.Node) func() groupRules {
		read := readGroupRules(n, names)
		return func() groupRules { return read }
	})
}

// parseConditions leaves it to readRules when the rules of an item are read. builtin is nil for the built-in file.
func parseConditions(
	source spec.Source, builtin func() *Conditions, readRules func(item yamlfile.Node) func() groupRules,
) (*Conditions, error) {
	c := &Conditions{pos: spec.Pos{File: source.Name, Line: 1, Column: 1}}
	var base *Conditions
	err := yamlfile.ReadWith(source, conditionsFormat, func(root yamlfile.Node) yamlfile.Fields {
		if extends := root.Get("extends"); !extends.IsMissing() && extends.Choice(spec.BuiltinName) != "" {
			base = builtin()
		}
		return yamlfile.Fields{
			"extends":     yamlfile.Text(new(string)),
			"remove":      func(n yamlfile.Node) { c.removed = readRemoved(n, base) },
			"written-for": func(n yamlfile.Node) { c.records = readRecords(n) },
			"departures":  c.marks.readDepartures,
			"implied":     c.marks.readImplied,
			"arguments": func(list yamlfile.Node) {
				for _, item := range list.Items() {
					c.facts = append(c.facts, readArgumentFact(item))
				}
			},
			"conditions": func(list yamlfile.Node) {
				for _, item := range list.Items() {
					c.groups = append(c.groups, &group{readGroupOperators(item), readRules(item)})
				}
			},
		}
	})
	if err != nil {
		return nil, err
	}
	if base != nil {
		c.extend(base)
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

func readGroupOperators(n yamlfile.Node) operatorList {
	var operators operatorList
	n.Require("operators")
	operators.read(n.Get("operators"))
	return operators
}

// readGroupRules adds the names of the rules to those that are taken.
func readGroupRules(n yamlfile.Node, names map[string]bool) groupRules {
	var g groupRules
	n.Fields(yamlfile.Fields{
		"operators":    func(yamlfile.Node) {},
		"with":         yamlfile.Text(&g.with),
		"note":         yamlfile.Text(new(string)),
		"former-names": func(n yamlfile.Node) { g.formerNames = readDefinitions(n) },
		"let":          func(n yamlfile.Node) { g.definitions = readDefinitions(n) },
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
		"until":    readVersion(&c.Until),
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
	if !c.Until.IsZero() && c.Until.Compare(c.Since) < 0 {
		n.Errorf("the rule holds for no version: since is %s, and until is %s", c.Since, c.Until)
	}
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
