package search

import (
	"fmt"
	"slices"

	"github.com/tosagen/tosagen/internal/rules"
)

// variantsOf returns a bound of a condition or a device once more for each narrower case that a compiler might get
// wrong by itself.
func (t *assertionTests) variantsOf(b bound) []bound {
	if b.kind == "" || t.Condition == nil && t.Restriction == nil {
		return nil
	}
	var variants []bound
	if !b.isGuard {
		variants = append(t.byRound(b), t.byWidth(b)...)
	}
	if !t.beyondFiles || t.Condition == nil {
		return variants
	}
	for _, truth := range replacedIfUnknown(rules.NewExpr(b.kind, b.left, b.right)) {
		variant := b.where(truth, ".unknown")
		variant.start = t.varied
		variants = append(variants, variant)
	}
	return variants
}

// byRound returns a bound for single rounds of its innermost loop, since a compiler may check only some axes. A
// device's rule gets the first few, and a condition the first; the plain bound tends to get the last.
func (t *assertionTests) byRound(b bound) []bound {
	loops := b.loops()
	if len(loops) == 0 {
		return nil
	}
	rounds := int64(1)
	if t.Restriction != nil {
		const most = 5
		rounds = min(t.roundsOf(loops)-1, most)
	}
	var variants []bound
	for round := range rounds {
		variants = append(variants, b.where(is(loops[len(loops)-1].Index(), round), fmt.Sprint(".", round)))
	}
	return variants
}

// byWidth returns a bound that computes with the width of a type for each width that there is.
func (t *assertionTests) byWidth(b bound) []bound {
	var width *rules.Expr
	walk(minus(b.left, b.right), func(e *rules.Expr) {
		if e.Kind == rules.KindBits && e != b.left && !readsIndex(e) {
			width = e
		}
	})
	if width == nil {
		return nil
	}
	var widths []int64
	for _, signature := range t.signatures {
		for _, slotType := range signature.Types {
			widths = append(widths, int64(slotType.Bits()))
		}
	}
	slices.Sort(widths)
	var variants []bound
	for _, bits := range slices.Compact(widths) {
		variants = append(variants, b.where(is(width, bits), fmt.Sprintf(".%d-bit", bits)))
	}
	return variants
}

func readsIndex(e *rules.Expr) (reads bool) {
	e.Walk(func(part *rules.Expr) { reads = reads || part.Kind == rules.KindIndex })
	return reads
}

// replacedIfUnknown returns, for each known(a, b) in an expression, the truth that a is unknown.
func replacedIfUnknown(e *rules.Expr) []*rules.Expr {
	var truths []*rules.Expr
	switch e.Kind {
	case rules.KindVariable:
		return replacedIfUnknown(e.Variable.Value)
	case rules.KindKnown:
		if e.Operands[0].Kind == rules.KindNamedSize {
			return nil
		}
		first := isUnknown(e.Operands[0])
		truths = append(truths, first)
		for _, further := range replacedIfUnknown(e.Operands[1]) {
			truths = append(truths, and(first, further))
		}
		return truths
	}
	for _, operand := range e.Operands {
		for _, truth := range replacedIfUnknown(operand) {
			if e.Loop != nil {
				truth = inSomeRound(e.Loop, truth)
			}
			truths = append(truths, truth)
		}
	}
	return truths
}

// roundsOf returns how many rounds the innermost of some loops has in the basic operation, when the others begin.
func (s *Searcher) roundsOf(loops []*rules.Loop) (count int64) {
	if len(loops) == 1 {
		return max(s.valueIn(s.starts.basic, loops[0].Count), 0)
	}
	s.evaluator.InRound(loops[0], 0, func() { count = s.roundsOf(loops[1:]) })
	return count
}
