package compile

import (
	"slices"

	"github.com/tosagen/tosagen/internal/input/yamlfile"
	"github.com/tosagen/tosagen/internal/phrase"
)

// extend puts the conditions of a base before a file's own.
func (c *Conditions) extend(base *Conditions) {
	c.marks.extend(base.marks, c.names())
	c.groups = slices.Concat(base.groups, c.groups)
	c.facts = slices.Concat(c.facts, base.facts) // the first rank wins
	c.records = slices.Concat(c.records, base.records)
	c.inherited = len(base.groups)
}

// readRemoved reads the names of rules that a base has. The base is nil if the file extends none.
func readRemoved(n yamlfile.Node, base *Conditions) []string {
	if base == nil {
		n.Errorf(`there is no rule to remove; start the file with "extends: builtin"`)
		return nil
	}
	var removed []string
	names := base.names()
	for _, word := range n.Words() {
		if !slices.Contains(names, word.Text) {
			word.Errorf("%s have no rule %q%s", base.describe(), word.Text, phrase.Hint(word.Text, names))
		}
		removed = append(removed, word.Text)
	}
	return removed
}

func (c *Conditions) names() []string {
	var names []string
	for _, g := range c.groups {
		for _, condition := range g.rules().conditions {
			names = append(names, condition.Name)
		}
	}
	return names
}

// boundCondition is a condition with the binder that knows the definitions of its file.
type boundCondition struct {
	*condition
	binder *binder
}

// withCondition adds a condition to an operator's, in place of the one with its name if there is one.
func withCondition(conditions []boundCondition, c boundCondition) []boundCondition {
	if i := slices.IndexFunc(conditions, func(other boundCondition) bool { return other.Name == c.Name }); i >= 0 {
		conditions[i] = c
		return conditions
	}
	return append(conditions, c)
}
