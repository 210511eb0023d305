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
	breach   *operation // one that breaks it, and perhaps much else
	isTried  bool       // some test breaks it
	isBroken bool       // some test breaks it, and no other rule
}

// addAssertion adds tests on both sides of each comparison in an assertion.
func (c *collector) addAssertion(constraint constraint) {
	t := &assertionTests{collector: c, constraint: constraint}
	if t.LimitsWork || t.isWaived(t.Holds) {
		return
	}
	if c.checks > mostChecks {
		c.miss(fmt.Sprintf("the search of the operator's tests has reached its limit of %d checks", mostChecks),
			labelOf(t.Assertion, bound{}), "broken")
		return
	}
	anyBreach := t.illegal(and())
	anyBreach.alone, anyBreach.patience = true, greatPatience
	bounds := boundsOf(constraint)
	found := c.seek(anyBreach)
	if !found.meetsGoal() {
		c.miss("no operation breaks it: "+whyUnmet(found), labelOf(t.Assertion, bound{}), "broken")
		for _, b := range bounds {
			if b.kind != "" && b.isOrdering() && !b.isGuard {
				b.isOptional = true
				t.addLastLegal(b)
			}
		}
		return
	}
	t.breach = found.operation
	if t.Rule != rules.RuleEnum && t.Rule != rules.RuleConstant { // those are one comparison, in several words
		for _, b := range bounds {
			t.addBound(b)
			for _, variant := range t.variantsOf(b) {
				t.addBound(variant)
			}
		}
	}
	if !t.isBroken {
		t.keepIllegal(bound{isOptional: t.isTried}, c.seek(t.illegal(and())), "broken")
	}
}

// isWaived reports whether a predicate holds because of the target alone.
func (s *Searcher) isWaived(e *rules.Expr) bool {
	if e.Kind == rules.KindOr {
		return slices.ContainsFunc(e.Operands, s.isWaived)
	}
	isOfTarget := e.Kind == rules.KindMeets || e.Kind == rules.KindFails && e.Operands[0].Kind == rules.KindMeets
	return isOfTarget && s.evaluator.MayHold(e)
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
	g.breaks, g.lastResort = t.Assertion, t.breach
	// A device may refuse dynamic shapes. The specification has none, so its tests have none.
	g.allowsUnknown = g.allowsUnknown || t.Restriction != nil
	return g
}

func (t *assertionTests) addBound(b bound) {
	switch {
	case b.kind == "":
		if t.Restriction != nil {
			t.addUnknown(b)
		}
	case isOfChoices(t.op, b.left) || isOfChoices(t.op, b.right):
		if b.isExcusable() {
			t.keepLegal(b, t.seekLegal(b, b.surely(b.kind)), "allowed")
		}
		t.keepIllegal(b, t.seekIllegal(b, b.surely(b.kind.Opposite())), "refused")
	case b.kind == rules.KindEqual:
		t.addEquality(b)
	case b.kind == rules.KindNotEqual:
		found := t.seekLegal(b, or(b.differsBy(1, 1), b.differsBy(-1, -1)))
		if !found.isPerfect() {
			found = t.seekLegal(b, b.surely(b.kind))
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
		t.miss("what it leaves unknown follows from the inputs", labelOf(t.Assertion, b), "unknown")
		return
	}
	t.keepIllegal(b, found, "unknown")
}

func (t *assertionTests) addEquality(b bound) {
	// What the XML's own rules excuse is only that another of them fails.
	if b.isExcusable() && (t.Condition != nil || t.Restriction != nil) {
		t.keepLegal(b, t.seekLegal(b, b.differsBy(0, 0)), "equal")
	}
	more := t.seek(t.paced(b, t.illegal(b.decides(b.differsBy(1, 1)))))
	var less *candidate
	if b.left.Kind != rules.KindRemainder {
		less = t.seek(t.paced(b, t.illegal(b.decides(b.differsBy(-1, -1)))))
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
	if b.left.Kind == rules.KindRemainder && !b.isGuard {
		t.addMultiples(b)
	}
}

// addMultiples adds the tests that tell one divisor from another, since 0 is a multiple of all, and 1 of none.
func (t *assertionTests) addMultiples(b bound) {
	dividend, divisor := b.left.Operands[0], b.left.Operands[1]
	b = b.where(within(divisor, 2, greatest), b.variant)
	found := t.seekLegal(b, is(minus(dividend, divisor), 0))
	if !found.isPerfect() {
		found = t.seekLegal(b, within(minus(dividend, divisor), 0, greatest))
	}
	t.keepLegal(b, found, "multiple")
	half := rules.NewExpr(rules.KindDivide, divisor, literal(2))
	t.keepIllegal(b, t.seekIllegal(b, is(minus(b.left, half), 0)), "half-multiple")
}

// addLastLegal returns the operation that it adds, or nil.
func (t *assertionTests) addLastLegal(b bound) *operation {
	b, _ = b.withoutDemands()
	lastLegal, outwards := b.edge()
	found := t.seekLegal(b, b.differsBy(lastLegal, lastLegal))
	if !found.isPerfect() && !b.isOptional {
		if near := t.seekNearest(b, lastLegal, -outwards, t.legal); near != nil {
			found = near
		}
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
	first := b.differsBy(edge, edge)
	illegal := t.illegal
	if _, hasDemands := b.withoutDemands(); hasDemands && t.Restriction != nil && len(b.loops()) > 0 {
		illegal = func(holds *rules.Expr) goal { return t.illegal(and(holds, b.meetsDemandsInEveryRound())) }
	}
	found := t.seek(t.paced(b, illegal(b.decides(first))), lastLegal)
	// If no legal operation is near the bound, another rule is in the way, and would be on this side too.
	if !found.breaksOneRule() && !b.isOptional && (lastLegal != nil || !found.meetsGoal()) {
		if near := t.seekNearest(b, edge, outwards, illegal); near != nil {
			found = near
		}
	}
	if !found.breaksOneRule() {
		found = t.seekRelaxed(b, first, found, lastLegal)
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

func (t *assertionTests) seekLegal(b bound, predicate *rules.Expr) *candidate {
	b, _ = b.withoutDemands() // a legal operation meets them anyway
	return t.seek(t.paced(b, t.legal(b.decides(predicate))))
}

// paced fits a goal to its bound. It gives up early on what is mostly impossible: a condition's guard tends to exempt
// only what another rule refuses.
func (t *assertionTests) paced(b bound, g goal) goal {
	if t.Condition != nil && b.isGuard && g.breaks == nil {
		g.patience = littlePatience
	}
	g.start = b.start
	return g
}

func (t *assertionTests) seekIllegal(b bound, predicate *rules.Expr) *candidate {
	found := t.seek(t.paced(b, t.illegal(b.decides(predicate))))
	if found.breaksOneRule() {
		return found
	}
	return t.seekRelaxed(b, predicate, found, nil)
}

// seekRelaxed lets an operation break the assertion in other ways too, if the one that was found breaks another rule.
func (t *assertionTests) seekRelaxed(b bound, predicate *rules.Expr, found *candidate, start *operation) *candidate {
	relaxed, isOther := b.withoutDemands()
	if !isOther {
		return found
	}
	other := t.seek(t.paced(b, t.illegal(relaxed.decides(predicate))), start)
	if other.breaksOneRule() || !found.meetsGoal() {
		return other
	}
	return found
}

// seekNearest is for a value that other rules leave out, such as a prime for a product of two small numbers. It
// returns the operation that lacks nothing and is nearest to a difference between the bound's sides, in one direction;
// or nil.
func (t *assertionTests) seekNearest(b bound, edge, direction int64, goalOf func(*rules.Expr) goal) *candidate {
	isReal := b.left.Kind == rules.KindOrder || b.left.Kind == rules.KindOrderWith
	if isReal || t.isHurried() && t.Rule != rules.RuleBackend {
		return nil
	}
	best := t.seek(goalOf(b.decides(b.isNear(edge, direction))))
	if !best.isPerfect() {
		return nil
	}
	const mostFailures = 10
	failures := 0
	isWithin := func(first, last int64) bool {
		g := goalOf(b.decides(b.differsBy(edge+direction*first, edge+direction*last)))
		g.isWide = slices.ContainsFunc(best.args, isWide)
		if found := t.seekFrom(g, []*operation{best.operation, t.starts.smallest}, nil); found.isPerfect() {
			best = found
			return true
		}
		failures++
		return false
	}
	// Widen the window until it is enough, and then halve what is left.
	first, last := int64(1), int64(1)
	for failures < mostFailures && !isWithin(first, last) {
		first, last = last+1, 4*last
	}
	for failures < mostFailures && first < last {
		if middle := first + (last-first)/2; isWithin(first, middle) {
			last = middle
		} else {
			first = middle + 1
		}
	}
	return best
}

func (t *assertionTests) keepLegal(b bound, found *candidate, side string) {
	name := t.nameOf(b, side, "exempt")
	switch {
	case found.isPerfect():
		t.keep(b, found, name)
	case b.isOptional:
	case found.meetsGoal() && b.isGuard && t.beyondFiles:
		t.keep(b, found, name+"-but-refused") // it shows that the rule adds no violation to another's
	case found.meetsGoal():
		t.miss(t.whyIllegal(found), name)
	default:
		t.miss(whyUnmet(found), name)
	}
}

func (t *assertionTests) keepIllegal(b bound, found *candidate, side string) {
	name := t.nameOf(b, side, "applies")
	switch {
	case found.meetsGoal() && (!b.isOptional || found.breaksOneRule() || t.beyondFiles):
		t.isTried = true
		t.isBroken = t.isBroken || found.breaksOneRule()
		t.keep(b, found, name)
	case !b.isOptional:
		t.miss(whyUnmet(found), name)
	}
}

// keep adds a test, unless an earlier one has its operation. A limit that people would look for by name is repeated.
func (t *assertionTests) keep(b bound, found *candidate, name string) {
	isLimit := b.kind != "" && b.isOrdering() && !b.isOptional && !b.isGuard
	isLookedFor := t.Rule == rules.RuleLevel || t.Rule == rules.RuleBackend || t.Condition != nil && !b.isExcusable()
	if isLimit && isLookedFor || t.isNew(found.operation) {
		t.addFor(t.Assertion, found.operation, name)
	}
}

func (t *assertionTests) nameOf(b bound, side, sideOfGuard string) string {
	if b.isGuard {
		b.subject, side = "if-"+b.subject, sideOfGuard
	}
	return labelOf(t.Assertion, b) + "." + side
}
