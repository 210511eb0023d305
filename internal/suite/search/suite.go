package search

import (
	"slices"

	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/internal/rules/check"
	"github.com/tosagen/tosagen/spec"
)

// A collector gathers the suite of one operator.
type collector struct {
	*Searcher
	suite  Suite
	names  names
	varied *operation      // the basic operation with numbers that differ too
	seen   map[uint64]bool // the operations that are tests already
}

// Suite returns the operator's tests. An operation that an earlier test has is repeated only where people would look
// for it by name.
func (s *Searcher) Suite() Suite {
	c := s.newCollector()
	s.checks = 0
	if s.findStarts().basic == nil {
		c.addSignatures()
		c.explainNoLegalOperation()
		return c.suite
	}
	c.addStarts()
	c.addSignatures()
	c.addForeignTypes()
	for _, arg := range s.op.Arguments {
		c.addChoices(arg)
		c.addExtremes(arg)
	}
	// A device's rules come first, in case the limit of checks is reached.
	for _, isOfDevice := range []bool{true, false} {
		for _, constraint := range s.constraints {
			if (constraint.Rule == rules.RuleBackend) == isOfDevice {
				c.addAssertion(constraint)
			}
		}
	}
	return c.suite
}

// SuiteBeyondFiles is Suite with operations that only a caller of a generated validator can make, or that no compiler
// must accept: those with unknown values, say, or with numbers past their type. It is for testing the rules themselves.
func SuiteBeyondFiles(p *rules.Program, target *spec.Target, op *rules.Operator) Suite {
	s := New(p, target, op)
	s.beyondFiles = true
	return s.Suite()
}

func (s *Searcher) newCollector() *collector {
	operator := slug(s.op.Spec.Name, longestName)
	return &collector{Searcher: s, names: names{operator, map[string]bool{}}, seen: map[uint64]bool{}}
}

func (c *collector) addStarts() {
	c.add(c.starts.basic, "basic")
	c.addIfNew(c.starts.smallest, "smallest")
	c.varied = c.withDistinctNumbers(c.starts.basic)
	c.addIfNew(c.varied, "varied")
}

func (s *Searcher) violations(o *operation) []check.Violation { return s.checker.Check(s.export(o)) }

func (c *collector) add(o *operation, name ...string) { c.addFor(nil, o, name...) }

// addFor adds a test that was made for an assertion.
func (c *collector) addFor(a *rules.Assertion, o *operation, name ...string) {
	c.seen[fingerprint(o.args)] = true
	c.suite.Tests = append(c.suite.Tests, Test{c.names.next(name...), c.export(o), c.violations(o), a})
}

func (c *collector) isNew(o *operation) bool { return !c.seen[fingerprint(o.args)] }

func (c *collector) addIfNew(o *operation, name ...string) {
	if c.isNew(o) {
		c.add(o, name...)
	}
}

func (c *collector) miss(reason string, name ...string) {
	c.suite.Missing = append(c.suite.Missing, Missing{c.names.next(name...), c.op.Spec.Name, reason})
}

// whyIllegal says what stands between the best candidate and a legal operation.
func (c *collector) whyIllegal(nearest *candidate) string {
	const none = "no legal operation was found"
	violations := c.violations(nearest.operation)
	if len(violations) == 0 {
		return none
	}
	return none + "; the nearest gets " + violations[0].String()
}

func (c *collector) explainNoLegalOperation() {
	switch nearest := c.starts.nearest; {
	case len(c.signatures) == 0: // its bounds are none of this target's
	case nearest == nil:
		c.miss("the device does not support the operator, so none of its bounds can be tried", "bounds")
	default:
		c.miss(c.whyIllegal(nearest), "bounds")
	}
}

// addSignatures adds a test of each signature: a legal one if the target gets it, and else one that only lacks that.
func (c *collector) addSignatures() {
	builder := c.Searcher
	if c.starts.basic == nil {
		builder = Conforming(c.program, c.target, c.op)
	}
	if builder.findStarts().basic == nil {
		largest := c.program.Largest()
		largest.Level = c.target.Level
		builder = Conforming(c.program, largest, c.op)
	}
	for _, signature := range c.op.Signatures {
		label := typesLabel(c.op, signature.Types)
		if o := c.legalWith(signature); o != nil {
			if label != "" {
				c.add(o, "types", label)
			}
			continue
		}
		found := builder.withTypes(signature.Types)
		if signature.AllowedBy(c.target) && c.supports(signature) {
			c.miss(c.whyIllegal(c.withTypes(signature.Types)), "types", label)
			c.add(found.operation, "types", label, "refused")
		} else {
			c.add(found.operation, "types", label)
		}
	}
}

// addForeignTypes adds types that no target gets: another one for each symbolic type, and for the last slot alone.
func (c *collector) addForeignTypes() {
	slots := c.op.Spec.Slots
	for i, slot := range slots {
		sharesSymbol := func(other spec.Slot) bool { return other.Symbol == slot.Symbol }
		switch {
		case slices.IndexFunc(slots, sharesSymbol) == i:
			c.addForeignType(sharesSymbol)
		case i == len(slots)-1:
			c.addForeignType(func(other spec.Slot) bool { return other == slot })
		}
	}
}

func (c *collector) addForeignType(isChanged func(spec.Slot) bool) {
	for _, t := range c.anyTypes() {
		types, canBeWritten := slices.Clone(c.starts.basic.types), isOrdinary(t) || t.Bits() == 1
		for i, slot := range c.op.Spec.Slots {
			if enum := slot.Argument.Enum; isChanged(slot) {
				types[i] = t
				canBeWritten = canBeWritten && (enum == nil || enumOfType(enum, t).Form == rules.FormEnum)
			}
		}
		hasTypes := func(signature *rules.Signature) bool { return slices.Equal(signature.Types, types) }
		if canBeWritten && !slices.ContainsFunc(c.op.Signatures, hasTypes) {
			c.addIfNew(c.withTypes(types).operation, "types", typesLabel(c.op, types), "no-target")
			return
		}
	}
}

// addChoices adds each value of a flag or an enum.
func (c *collector) addChoices(arg *rules.Argument) {
	for _, choice := range arg.Choices() {
		n, name := choice.Numbers[0], "false"
		if arg.Enum != nil {
			name = rules.EnumValue(arg.Enum, n).Name
		} else if n != 0 {
			name = "true"
		}
		found := c.seek(goal{holds: is(element(arg.Expr(), 0), n), patience: usualPatience})
		if !found.meetsGoal() {
			c.miss(whyUnmet(found), arg.Name, name)
			continue
		}
		violations := c.violations(found.operation)
		isRefused := func(v check.Violation) bool { return len(v.Needs) > 0 || v.Rule == rules.RuleBackend }
		if len(violations) > 0 && !slices.ContainsFunc(violations, isRefused) {
			c.miss(c.whyIllegal(found), arg.Name, name)
			c.add(found.operation, arg.Name, name, "refused")
		} else {
			c.add(found.operation, arg.Name, name)
		}
	}
}

// addExtremes adds legal operations at the ends that no assertion stands for, where there are any.
func (c *collector) addExtremes(arg *rules.Argument) {
	tryLegal := func(kind rules.Kind, value *rules.Expr, n int64, name ...string) bool {
		found := c.seek(goal{holds: is(rules.NewExpr(kind, value), n), patience: usualPatience})
		if found.isPerfect() {
			c.addIfNew(found.operation, append([]string{arg.Name}, name...)...)
		}
		return found.isPerfect()
	}
	value := arg.Expr()
	if arg.Optional && arg.Slot < 0 {
		tryLegal(rules.KindGiven, value, 0, "left-out")
	}
	if arg.Kind == spec.KindTensor && arg.Category == spec.Input && c.target.Meets(arg.LiftedBy) {
		tryLegal(rules.KindConstant, value, 0, "not-constant")
	}
	if arg.IsList() || arg.Kind == spec.KindShape && arg.Dimensions == nil {
		_ = tryLegal(rules.KindLength, value, 0, "length", "at-minimum") ||
			tryLegal(rules.KindLength, value, 1, "length", "at-minimum")
	}
	if arg.Kind == spec.KindTensorList {
		value = rules.NewExpr(rules.KindMember, value, literal(0))
	} else if arg.Kind != spec.KindTensor {
		return
	}
	if arg.Dimensions == nil && (arg.Ranks == nil || arg.Ranks.Min == spec.RankBound{}) {
		for rank := int64(0); rank < usualRank && !tryLegal(rules.KindRank, value, rank, "rank", "at-minimum"); {
			rank++
		}
	}
}

// whyUnmet says why a search found no operation that shows its goal.
func whyUnmet(nearest *candidate) string {
	switch {
	case nearest.goalDistance >= hopeless:
		return "it applies only where something is unknown, and a test's shapes and constants are known"
	case nearest.obstacle != "":
		return nearest.obstacle
	}
	return "no operation was found in which this decides"
}
