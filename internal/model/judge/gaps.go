package judge

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tosagen/tosagen/internal/model/graph"
	"github.com/tosagen/tosagen/internal/phrase"
)

// A Gap is something that a verdict does not cover.
type Gap struct {
	Place graph.Place // of the first case, if it has one
	Text  string      // a noun phrase, to follow "not checked:"
}

// occurrences counts the cases of one kind of gap.
type occurrences struct {
	count int
	first graph.Place
}

func (o *occurrences) add(at graph.Place) {
	if o.count++; o.count == 1 {
		o.first = at
	}
}

// gaps holds the cases of each kind that the walk has met.
type gaps struct {
	elided         occurrences // constants
	unread         occurrences // operations whose rules read numbers that are not known
	open           occurrences // operations with a dimension that is not known
	openBorder     occurrences // inputs and outputs with such a dimension, which no operation uses
	changingLoops  occurrences // loops whose later rounds may have other shapes than the first
	untyped        occurrences // operations with a value whose type is not known
	outerConstants occurrences // uses of a constant from around a nested graph
	shapeGraphs    occurrences
	foreignBorder  occurrences // inputs and outputs that only other dialects use
	foreign        occurrences // operations of other dialects
	foreignNames   map[string]int
	ofRules        []Gap       // rules that could not be compiled
	operators      []*operator // whose rules those are
}

func (g *gaps) addForeign(op *graph.Operation) {
	if g.foreignNames == nil {
		g.foreignNames = map[string]int{}
	}
	g.foreign.add(op.Place)
	g.foreignNames[op.Operator]++
}

func (g *gaps) addRules(op *operator, at graph.Place) {
	if len(op.Unchecked) == 0 || slices.Contains(g.operators, op) {
		return
	}
	g.operators = append(g.operators, op)
	for _, rule := range op.Unchecked {
		g.ofRules = append(g.ofRules, Gap{at, fmt.Sprintf("for %s, %s: %s", op.Spec.Name, rule.What, rule.Why)})
	}
}

func (g *gaps) addOperation(b *binding) {
	at, c := b.site.op.Place, b.site.class
	if b.hasOpenOperand || b.hasOpenResult && (c == nil || c.hasOpenResult) {
		g.open.add(at)
	}
	if b.unread {
		g.unread.add(at)
	}
	if b.unusable && !b.site.hasFaults() {
		g.untyped.add(at)
	}
}

// listGaps puts the gaps of a model that has been walked into words.
func (w *walker) listGaps(m *graph.Model) []Gap {
	var list []Gap
	add := func(cases occurrences, before, noun, after string) {
		if cases.count > 0 {
			list = append(list, Gap{cases.first, before + phrase.Count(cases.count, noun) + after})
		}
	}
	g, advice := &w.gaps, w.inputShapeAdvice(m.Main())
	if m.NewerFormat != "" {
		list = append(list, Gap{Text: "whatever " + m.NewerFormat + " adds to the format, which needs a newer tosagen"})
	}
	add(g.elided, "the data of ", "elided constant", "")
	add(g.unread, "the rules on numbers that are elided or too many, in ", "operation", "")
	add(g.open, "the rules on unknown dimensions, in ", "operation", advice)
	if g.open.count > 0 {
		advice = ""
	}
	add(g.openBorder, "the unknown dimensions of ", "unused input", advice)
	add(g.changingLoops, "the rounds after the first of ", "loop", " whose body may change a shape")
	add(g.untyped, "", "operation", " with a value of unknown type")
	add(g.outerConstants, "", "use", " of a constant from outside a nested graph, which the specification does not "+
		"provide for; pass the constant as an input, or define it inside")
	if g.foreign.count > 0 {
		list = append(list, Gap{g.foreign.first, g.foreignPhrase()})
	}
	add(g.foreignBorder, "", "value", " among the graphs' inputs and outputs that only other dialects use")
	add(g.shapeGraphs, "that outputs are tensors, in ", "graph", " of shapes alone")
	return append(list, g.ofRules...)
}

// foreignPhrase returns "3 operations of other dialects (tensor.cast 2, arith.addi 1)".
func (g *gaps) foreignPhrase() string {
	const mostShown = 5
	names := slices.SortedFunc(maps.Keys(g.foreignNames), func(a, b string) int {
		return cmp.Or(cmp.Compare(g.foreignNames[b], g.foreignNames[a]), cmp.Compare(a, b))
	})
	var shown []string
	for _, name := range names[:min(len(names), mostShown)] {
		shown = append(shown, fmt.Sprint(name, " ", g.foreignNames[name]))
	}
	if len(names) > mostShown {
		shown = append(shown, "…")
	}
	total := phrase.Count(g.foreign.count, "operation")
	return fmt.Sprintf("%s of other dialects (%s)", total, strings.Join(shown, ", "))
}
