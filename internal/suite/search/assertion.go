package search

import (
	"fmt"
	"slices"

	"github.com/tosagen/tosagen/internal/rules"
)

// An assertionTests gathers the tests of one assertion.
type assertionTests struct {
	*collector
	constraint
	isBroken bool // some test was made to break it
}

// addAssertion adds tests on both sides of each comparison in an assertion.
func (c *collector) addAssertion(constraint constraint) {
	t := &assertionTests{collector: c, constraint: constraint}
	if t.isWaived(t.Holds) {
		return
	}
	anyBreach := t.illegal(and())
	anyBreach.alone, anyBreach.patience = true, littlePatience
	bounds := boundsOf(constraint)
	if found := c.seek(anyBreach); !found.meetsGoal() {
		c.miss("no operation breaks it: "+c.whyUnmet(found), labelOf(t.Assertion, nil), "broken")
		for _, b := range bounds {
			if b.kind != "" && b.isOrdering() && !b.isExcusable() {
				b.isOptional = true
				t.addLastLegal(b)
			}
		}
		return
	}
	if t.Rule != rules.RuleEnum {
		for _, b := range bounds {
			t.addBound(b)
			for _, variant := range t.variantsOf(b) {
				t.addBound(variant)
			}
		}
	}
	if !t.isBroken {
		t.keepIllegal(bound{}, c.seek(t.illegal(and())), "broken")
	}
}

// isWaived reports whether a truth holds because of the target alone.
func (s *Searcher) isWaived(e *rules.Expr) bool {
	if e.Kind == rules.KindOr {
		return slices.ContainsFunc(e.Operands, s.isWaived)
	}
	isOfTarget := e.Kind == rules.KindMeets || e.Kind == rules.KindFails && e.Operands[0].Kind == rules.KindMeets
	return isOfTarget && s.evaluator.Truth(e)
}

func (t *assertionTests) legal(holds *rules.Expr) goal {
	g := goal{holds: holds, patience: usualPatience, allowsUnknown: t.beyondFiles, isLarge: t.Rule == rules.RuleSize}
	if t.Rule == rules.RuleBackend {
		g.patience *= 2
	}
	return g
}

func (t *assertionTests) illegal(holds *rules.Expr) goal {
	g := t.legal(and(holds, fails(t.holds)))
	g.breaks = t.Assertion
	// A device may refuse dynamic shapes. The specification has none, so its tests have none.
	g.allowsUnknown = g.allowsUnknown || t.Restriction != nil
	return g
}

// variantsOf returns a bound once more for single rounds of its innermost loop, since a compiler may check only some
// axes. A device's rule gets the first few, and a condition the first; the plain bound tends to get the last.
func (t *assertionTests) variantsOf(b bound) []bound {
	var variants []bound
	if loops := b.loops(); len(loops) > 0 && b.kind != "" && (t.Condition != nil || t.Restriction != nil) {
		rounds := int64(1)
		if t.Restriction != nil {
			rounds = min(t.roundsOf(loops)-1, 5)
		}
		loop := loops[len(loops)-1]
		for round := range rounds {
			variant := b.where(is(loop.Index(), round))
			variant.subject = fmt.Sprintf("%s.%d", slug(b.subject, longestSubject-2), round)
			variants = append(variants, variant)
		}
	}
	if t.beyondFiles && t.Condition != nil && b.kind != "" {
		for _, n := range replacedIfUnknown(rules.NewExpr(b.kind, b.left, b.right)) {
			variants = append(variants, b.where(n))
		}
	}
	return variants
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

func (t *assertionTests) addBound(b bound) {
	switch {
	case b.kind == "":
		if t.Restriction != nil {
			t.addUnknown(b)
		}
	case isOfChoices(t.op, b.left) || isOfChoices(t.op, b.right):
		if b.isExcusable() {
			t.keepLegal(b, t.seek(t.legal(b.decides(b.surely(b.kind)))), "allowed")
		}
		t.keepIllegal(b, t.seekIllegal(b, b.surely(b.kind.Opposite())), "refused")
	case b.kind == rules.KindEqual:
		t.addEquality(b)
	case b.kind == rules.KindNotEqual:
		found := t.seek(t.legal(b.decides(or(b.differsBy(1, 1), b.differsBy(-1, -1)))))
		if !found.isPerfect() {
			found = t.seek(t.legal(b.decides(b.surely(b.kind))))
		}
		t.keepLegal(b, found, "different")
		t.keepIllegal(b, t.seekIllegal(b, b.differsBy(0, 0)), "equal")
	default:
		t.addFirstIllegal(b, t.addLastLegal(b))
	}
}

// addUnknown adds the test of a rule against dynamic shapes, unless inference would find what it leaves unknown.
func (t *assertionTests) addUnknown(b bound) {
	found := t.seekIllegal(b, isUnknown(b.left))
	if found.meetsGoal() && t.checker.Holds(t.Assertion, t.checker.Complete(t.export(found.operation)).Args) {
		t.miss("what it leaves unknown follows from the inputs", labelOf(t.Assertion, &b), "unknown")
		return
	}
	t.keepIllegal(b, found, "unknown")
}

func (t *assertionTests) addEquality(b bound) {
	// What the XML's own rules excuse is only that another of them fails.
	if b.isExcusable() && (t.Condition != nil || t.Restriction != nil) {
		t.keepLegal(b, t.seek(t.legal(b.decides(b.differsBy(0, 0)))), "equal")
	}
	more := t.seek(t.illegal(b.decides(b.differsBy(1, 1))))
	var less *candidate
	if b.left.Kind != rules.KindRemainder {
		less = t.seek(t.illegal(b.decides(b.differsBy(-1, -1))))
	}
	if !more.breaksOneRule() && !less.breaksOneRule() {
		// No neighbour will do, as for a dimension that has to hold whole blocks.
		other := t.seekIllegal(b, b.surely(rules.KindNotEqual))
		if other.breaksOneRule() || !more.meetsGoal() {
			t.keepIllegal(b, other, "different")
			return
		}
	}
	if more.breaksOneRule() || !less.breaksOneRule() {
		t.keepIllegal(b, more, "one-more")
	}
	if less.breaksOneRule() {
		t.keepIllegal(b, less, "one-less")
	}
}

// addLastLegal returns the operation that it adds, or nil.
func (t *assertionTests) addLastLegal(b bound) *operation {
	lastLegal, outwards := b.edge()
	found := t.seek(t.legal(b.decides(b.differsBy(lastLegal, lastLegal))))
	if !found.isPerfect() && !b.isOptional {
		obstacle := t.attempt.obstacle
		if near := t.seekNearest(b, lastLegal, -outwards, t.legal); near != nil {
			found = near
		}
		t.attempt.obstacle = obstacle
	}
	name := "at-minimum"
	if b.isUpper() {
		name = "at-limit"
	}
	if t.keepLegal(b, found, name); found.isPerfect() {
		return found.operation
	}
	return nil
}

func (t *assertionTests) addFirstIllegal(b bound, lastLegal *operation) {
	edge, outwards := b.edge()
	edge += outwards
	found := t.seekIllegal(b, b.differsBy(edge, edge), lastLegal)
	if !found.breaksOneRule() && !b.isOptional {
		obstacle := t.attempt.obstacle
		if near := t.seekNearest(b, edge, outwards, t.illegal); near != nil {
			found = near
		}
		t.attempt.obstacle = obstacle
	}
	if w := b.written; w != nil && !found.meetsGoal() {
		edge, outwards = w.edge()
		found = t.seekIllegal(*w, w.differsBy(edge+outwards, edge+outwards))
	}
	name := "below-minimum"
	if b.isUpper() {
		name = "past-limit"
	}
	t.keepIllegal(b, found, name)
}

// seekIllegal lets the operation break the assertion in other ways too, if it has to.
func (t *assertionTests) seekIllegal(b bound, truth *rules.Expr, nearer ...*operation) *candidate {
	found := t.seek(t.illegal(b.decides(truth)), nearer...)
	if relaxed, isOther := b.withoutDemands(); isOther && !found.meetsGoal() {
		return t.seek(t.illegal(relaxed.decides(truth)))
	}
	return found
}

// seekNearest is for a value that other rules leave out, such as a prime for a product of two small numbers. It
// returns the operation that lacks nothing and is nearest to a difference between the bound's sides, in one direction;
// or nil.
func (t *assertionTests) seekNearest(b bound, edge, direction int64, goalOf func(*rules.Expr) goal) *candidate {
	if b.left.Kind == rules.KindOrder || b.left.Kind == rules.KindOrderWith {
		return nil
	}
	best := t.seek(goalOf(b.decides(b.isNear(edge, direction))))
	if !best.isPerfect() {
		return nil
	}
	isWithin := func(first, last int64) bool {
		truth := b.differsBy(edge+direction*first, edge+direction*last)
		g := goalOf(b.decides(truth))
		if t.pursue(goal{holds: g.holds, alone: true, allowsUnknown: g.allowsUnknown}, best.operation).meetsGoal() {
			return true
		}
		found := t.seek(g, best.operation)
		if found.isPerfect() {
			best = found
		}
		return found.isPerfect()
	}
	// Double the width until it is enough, and then halve what is left.
	first, last := int64(1), int64(1)
	for !isWithin(first, last) {
		if last > greatest/4 {
			return best
		}
		first, last = last+1, 2*last
	}
	for first < last {
		if middle := first + (last-first)/2; isWithin(first, middle) {
			last = middle
		} else {
			first = middle + 1
		}
	}
	return best
}

func (t *assertionTests) keepLegal(b bound, found *candidate, name string) {
	switch {
	case found.isPerfect():
		t.keep(b, found, name)
	case b.isOptional:
	case found.meetsGoal():
		t.miss(t.whyIllegal(found), labelOf(t.Assertion, &b), name)
	default:
		t.miss(t.whyUnmet(found), labelOf(t.Assertion, &b), name)
	}
}

func (t *assertionTests) keepIllegal(b bound, found *candidate, name string) {
	switch {
	case found.meetsGoal() && (!b.isOptional || found.breaksOneRule()):
		t.isBroken = true
		t.keep(b, found, name)
	case !b.isOptional:
		t.miss(t.whyUnmet(found), labelOf(t.Assertion, &b), name)
	}
}

func (t *assertionTests) keep(b bound, found *candidate, name string) {
	label := labelOf(t.Assertion, &b)
	isLimit := b.kind != "" && b.isOrdering() && !b.isOptional
	isLookedFor := t.Rule == rules.RuleLevel || t.Rule == rules.RuleBackend || t.Condition != nil && !b.isExcusable()
	if isLimit && isLookedFor {
		t.add(found.operation, label, name)
	} else {
		t.addIfNew(found.operation, label, name)
	}
}
