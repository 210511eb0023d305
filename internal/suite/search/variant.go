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
		variants = slices.Concat(t.byRound(b), t.byWidth(b), byLimit(b), byExtreme(b))
	}
	if !t.beyondFiles || t.Condition == nil {
		return variants
	}
	for _, predicate := range replacedIfUnknown(rules.NewExpr(b.kind, b.left, b.right)) {
		if loops := b.loops(); len(loops) > 0 {
			// In round 0, 2 * i is no other than i.
			predicate = and(within(loops[len(loops)-1].Index(), 1, greatest), predicate)
		}
		variant := b.where(predicate, ".unknown")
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

// byLimit returns a bound such as "x <= if(flag, 255, 127)" for each of its limits.
func byLimit(b bound) []bound {
	limit := b.right
	for limit.Kind == rules.KindVariable {
		limit = limit.Variable.Value
	}
	if b.left.Kind == rules.KindOrderWith {
		limit = b.left.Operands[1]
	}
	if limit.Kind != rules.KindChoose || !b.isOrdering() {
		return nil
	}
	return []bound{b.where(fails(limit.Operands[1]), ".then"), b.where(fails(limit.Operands[0]), ".else")}
}

// byExtreme returns a bound such as "max(IH, IW) <= 224" for each number that can be the greatest, or the least.
func byExtreme(b bound) []bound {
	e := b.left
	for e.Kind == rules.KindVariable {
		e = e.Variable.Value
	}
	if e.Kind != rules.KindMax && e.Kind != rules.KindMin || !b.isOrdering() {
		return nil
	}
	var variants []bound
	operands := operandsOf(e, e.Kind)
	for i, operand := range operands {
		var isExtreme []*rules.Expr
		for j, other := range operands {
			lead := minus(operand, other)
			if e.Kind == rules.KindMin {
				lead = minus(other, operand)
			}
			if j != i {
				isExtreme = append(isExtreme, within(lead, 1, greatest))
			}
		}
		variants = append(variants, b.where(and(isExtreme...), fmt.Sprint(".", i)))
	}
	return variants
}

// operandsOf returns those of a chain of one operation.
func operandsOf(e *rules.Expr, kind rules.Kind) []*rules.Expr {
	if e.Kind != kind {
		return []*rules.Expr{e}
	}
	return append(operandsOf(e.Operands[0], kind), operandsOf(e.Operands[1], kind)...)
}

func readsIndex(e *rules.Expr) (reads bool) {
	e.Walk(func(part *rules.Expr) { reads = reads || part.Kind == rules.KindIndex })
	return reads
}

// replacedIfUnknown returns, for each known(a, b) in an expression, the predicate that b stands in for a.
func replacedIfUnknown(e *rules.Expr) []*rules.Expr {
	var predicates []*rules.Expr
	switch e.Kind {
	case rules.KindVariable:
		return replacedIfUnknown(e.Variable.Value)
	case rules.KindKnown:
		if e.Operands[0].Kind == rules.KindNamedSize {
			return nil
		}
		first := isUnknown(e.Operands[0])
		predicates = append(predicates, and(first, within(e.Operands[1], least, greatest)))
		for _, further := range replacedIfUnknown(e.Operands[1]) {
			predicates = append(predicates, and(first, further))
		}
		return predicates
	case rules.KindChoose:
		for side, branch := range e.Operands[2:] {
			for _, predicate := range replacedIfUnknown(branch) {
				predicates = append(predicates, and(fails(e.Operands[1-side]), predicate))
			}
		}
		return predicates
	}
	for _, operand := range e.Operands {
		for _, predicate := range replacedIfUnknown(operand) {
			if e.Loop != nil {
				predicate = inSomeRound(e.Loop, predicate)
			}
			predicates = append(predicates, predicate)
		}
	}
	return predicates
}

// roundsOf returns how many rounds the innermost of some loops has in the basic operation, when the others begin.
func (s *Searcher) roundsOf(loops []*rules.Loop) (count int64) {
	if len(loops) == 1 {
		return max(s.valueIn(s.starts.basic, loops[0].Count), 0)
	}
	s.evaluator.InRound(loops[0], 0, func() { count = s.roundsOf(loops[1:]) })
	return count
}
