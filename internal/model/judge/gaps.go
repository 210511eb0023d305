package judge

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tosagen/tosagen/internal/phrase"
)

// gaps counts what a verdict does not cover.
type gaps struct {
	elided     int // constants
	open       int // operations with a dimension that is not known
	unread     int // operations whose rules read numbers that are not known
	untyped    int // operations with a value whose type is not known
	measuring  int // operations that measure a tensor which is no constant
	foreign    map[string]int
	partial    []*operator // with rules that could not be lowered
	shapeGraph bool
}

func (g *gaps) countForeign(name string) {
	if g.foreign == nil {
		g.foreign = map[string]int{}
	}
	g.foreign[name]++
}

func (g *gaps) noteOperator(op *operator) {
	if len(op.Unchecked) > 0 && !slices.Contains(g.partial, op) {
		g.partial = append(g.partial, op)
	}
}

func (g *gaps) countOperation(b *binding) {
	if b.hasOpen {
		g.open++
	}
	if b.unread {
		g.unread++
	}
	if b.measures {
		g.measuring++
	}
	if b.unusable && !b.site.hasFaults() {
		g.untyped++
	}
}

func (g *gaps) phrases() []string {
	var phrases []string
	add := func(count int, noun, format string) {
		if count > 0 {
			phrases = append(phrases, fmt.Sprintf(format, phrase.Count(count, noun)))
		}
	}
	add(g.elided, "elided constant", "the data of %s")
	add(g.unread, "operation", "the rules on numbers that are elided or too many, in %s")
	add(g.open, "operation", "the rules on unknown dimensions, in %s")
	add(g.untyped, "operation", "%s with a value of unknown type")
	add(g.measuring, "operation", "that a tensor is a constant where only its dimensions are read, in %s")
	if len(g.foreign) > 0 {
		phrases = append(phrases, g.foreignPhrase())
	}
	if g.shapeGraph {
		phrases = append(phrases, "that outputs are tensors, in a graph of shapes alone")
	}
	for _, op := range g.partial {
		for _, rule := range op.Unchecked {
			phrases = append(phrases, strings.Replace(rule.Message, " is not checked", "", 1))
		}
	}
	return phrases
}

// foreignPhrase returns "3 operations of other dialects (tensor.cast 2, arith.addi 1)".
func (g *gaps) foreignPhrase() string {
	const mostShown = 5
	names := slices.SortedFunc(maps.Keys(g.foreign), func(a, b string) int {
		return cmp.Or(cmp.Compare(g.foreign[b], g.foreign[a]), cmp.Compare(a, b))
	})
	total := 0
	var shown []string
	for i, name := range names {
		total += g.foreign[name]
		if i < mostShown {
			shown = append(shown, fmt.Sprint(name, " ", g.foreign[name]))
		} else if i == mostShown {
			shown = append(shown, "…")
		}
	}
	return fmt.Sprintf("%s of other dialects (%s)", phrase.Count(total, "operation"), strings.Join(shown, ", "))
}

// otherDialects ends the message about a file with no TOSA operation.
func (g *gaps) otherDialects() string {
	if len(g.foreign) == 0 {
		return "; give a model that has some"
	}
	return ", only " + g.foreignPhrase() + "; convert the model to TOSA first"
}
