package diff

import (
	"fmt"
	"slices"

	"github.com/tosagen/tosagen/spec"
)

// releaseNotes returns what breaks, the new operators, what each profile and extension gains, and then the rest.
func (r *Report) releaseNotes() []section {
	var newOperators []entry
	var statements, others []Change
	additive := r.changesIn(string(Additive))
	for _, c := range additive {
		switch {
		case c.Kind == kindOperatorAdded:
			types := detail{lines: r.typeLines(c.Columns, typesOf(c.Tuples))}
			newOperators = append(newOperators, newEntry(c, "", []detail{types}))
		case c.isStatement:
			statements = append(statements, c)
		case c.Tuples == nil && !c.declaresSomething():
			others = append(others, c)
		}
	}
	newSection := func(title string, changes []Change) section {
		return section{title, joinSubjects(r.entries(changes, false))}
	}
	ofBucket := func(bucket string) section { return newSection(titles[bucket], r.changesIn(bucket)) }
	return slices.Concat(
		[]section{ofBucket(string(Breaking)), ofBucket(bucketExperimental)},
		[]section{{"New operators", joinSubjects(newOperators)}},
		newGains(r, additive).sections(),
		[]section{newSection("Other additions", others), newSection("New conditions", statements)},
		[]section{ofBucket(string(Editorial))},
	)
}

func (c Change) declaresSomething() bool {
	return c.Kind == "profile-added" || c.Kind == "extension-added"
}

// joinSubjects makes one entry of those that say the same of different subjects.
func joinSubjects(entries []entry) []entry {
	var joined []entry
	for _, group := range groupBy(entries, func(e entry) string { return fmt.Sprintf("%q %q", e.message, e.details) }) {
		first := group[0]
		for _, other := range group[1:] {
			first.subjects = append(first.subjects, other.subjects...)
		}
		first.subjects = slices.Compact(first.subjects)
		joined = append(joined, first)
	}
	return joined
}

// typeLines leaves out the arguments' names if all have one type, so that many operators can share the line.
func (r *Report) typeLines(columns []string, tuples [][]spec.Type) []string {
	hasWidth := func(t spec.Type) bool { return t.Bits() > 0 }
	if !slices.ContainsFunc(tuples, func(types []spec.Type) bool { return slices.ContainsFunc(types, hasWidth) }) {
		return nil // an operator on shapes, or with no typed argument
	}
	firsts := make([][]spec.Type, len(tuples))
	for i, types := range tuples {
		if slices.ContainsFunc(types, func(t spec.Type) bool { return t != types[0] }) {
			return r.products(columns, tuples)
		}
		firsts[i] = types[:1]
	}
	return r.products([]string{"all"}, firsts)
}
