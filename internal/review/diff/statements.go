package diff

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tosagen/tosagen/internal/review/compare"
	"github.com/tosagen/tosagen/internal/tuples/offers"
	"github.com/tosagen/tosagen/spec"
)

// edit is a statement that was removed, added or changed. The side that lacks it is nil.
type edit struct {
	subject     string
	old, new    *statement
	differences []*compare.Difference // at most one operation that it now refuses, and one that it now accepts
}

// statements reports the ERROR_IFs and REQUIREs that differ, or that judge some operation differently.
func (c *comparison) statements(old, now *program, differences []*compare.Difference) {
	var edits []edit
	for _, subject := range slices.Concat(now.subjects, without(old.subjects, now.subjects)) {
		before, after := old.statementsOf(subject), now.statementsOf(subject)
		edits = append(edits, pairStatements(subject, unmatched(before, after), unmatched(after, before))...)
	}
	c.findEffects(old, now, edits)
	unexplained := assignDifferences(differences, edits)
	for _, e := range edits {
		c.statement(e)
	}
	for _, d := range unexplained {
		c.unchangedStatement(d)
	}
}

// unmatched returns the statements that the others lack, or have less often.
func unmatched(statements, others []*statement) []*statement {
	counts := map[string]int{}
	for _, other := range others {
		counts[other.key]++
	}
	var left []*statement
	for _, s := range statements {
		counts[s.key]--
		if counts[s.key] < 0 {
			left = append(left, s)
		}
	}
	return left
}

// maxStatementPairs bounds the search for changed statements. Past it, they count as removed and added.
const maxStatementPairs = 10_000

// pairStatements takes a removed and an added statement for one if most of their words are the same.
func pairStatements(subject string, removed, added []*statement) []edit {
	type candidate struct {
		old, new *statement
		likeness float64
	}
	var candidates []candidate
	if len(removed)*len(added) <= maxStatementPairs {
		for _, old := range removed {
			for _, now := range added {
				if share := likeness(old, now); old.Keyword == now.Keyword && share >= 0.5 {
					candidates = append(candidates, candidate{old, now, share})
				}
			}
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(b.likeness, a.likeness) })
	partners := map[*statement]*statement{}
	for _, c := range candidates {
		if partners[c.old] == nil && partners[c.new] == nil {
			partners[c.old], partners[c.new] = c.new, c.old
		}
	}
	var edits []edit
	for _, old := range removed {
		if partners[old] == nil {
			edits = append(edits, edit{subject: subject, old: old})
		}
	}
	for _, now := range added {
		edits = append(edits, edit{subject: subject, old: partners[now], new: now})
	}
	return edits
}

// likeness returns the share of two statements' words that both have, from 0 to 1.
func likeness(a, b *statement) float64 {
	wordsOf := func(s *statement) []string {
		return slices.Compact(slices.Sorted(slices.Values(word.FindAllString(s.Text, -1))))
	}
	first, second := wordsOf(a), wordsOf(b)
	shared := len(first) - len(without(first, second))
	return float64(2*shared) / float64(len(first)+len(second))
}

// effect returns what both versions of the statement do to the tuples that both sides have.
func (e edit) effect() effect {
	var both effect
	for _, s := range []*statement{e.old, e.new} {
		if s != nil {
			both.isReached = both.isReached || s.effect.isReached
			both.differsFor = append(both.differsFor, s.effect.differsFor...)
		}
	}
	return both
}

// class follows the specification, which freezes ERROR_IFs, but not REQUIREs.
func (e edit) class(had, has *spec.Operator) (class Class, why string) {
	const harmless = ", with no effect on the old operators and types"
	differs := e.effect().differsFor != nil || e.differences != nil
	switch {
	case had == nil && has != nil:
		return Additive, " with the operator"
	case had != nil && has == nil:
		return Editorial, " with the operator"
	case e.old != nil && e.new != nil && e.old.isRespelledAs(e.new) && e.differences == nil:
		return Editorial, " only in its spelling"
	case differs && either(e.old, e.new).Keyword == "ERROR_IF":
		return Breaking, ""
	case differs:
		return Editorial, ""
	case e.new == nil:
		return Editorial, harmless
	}
	return Additive, harmless
}

func (c *comparison) statement(e edit) {
	had, has := c.old.Operator(e.subject), c.new.Operator(e.subject)
	if c.target != nil && !e.effect().isReached && len(c.offersOf(either(had, has))) == 0 {
		return
	}
	verb, oldQuote, newQuote := "changed", "", ""
	if e.old == nil {
		verb = "added"
	} else {
		oldQuote = e.old.quote
	}
	if e.new == nil {
		verb = "removed"
	} else {
		newQuote = e.new.quote
	}
	shown := either(e.old, e.new)
	class, why := e.class(had, has)
	kind := strings.ToLower(strings.ReplaceAll(shown.Keyword, "_", "-")) + "-" + verb
	s := c.about(e.subject, shown.Pos, c.isExperimental(e))
	change := s.add(class, kind, "%s %s%s", shown.Keyword, verb, why)
	change.Old, change.New, change.isStatement = oldQuote, newQuote, true
	if class == Breaking {
		change.Examples = []Example{}
	}
	for _, d := range e.differences {
		change.Examples = append(change.Examples, newExample(d))
	}
}

// isExperimental reports whether an edit bears only on the tuples of experimental extensions.
func (c *comparison) isExperimental(e edit) bool {
	if slices.ContainsFunc(e.differences, func(d *compare.Difference) bool { return !d.Experimental }) {
		return false
	}
	if users := e.effect().differsFor; users != nil {
		return offers.Experimental(c.old, users)
	}
	return e.differences != nil
}
