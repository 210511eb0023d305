package diff

import (
	"github.com/tosagen/tosagen/internal/phrase"
	"github.com/tosagen/tosagen/internal/tuples/align"
	"github.com/tosagen/tosagen/internal/tuples/fold"
	"github.com/tosagen/tosagen/internal/tuples/offers"
	"github.com/tosagen/tosagen/spec"
)

// offersOf returns the relevant ways to get any tuple of an operator, which may be nil.
func (c *comparison) offersOf(op *spec.Operator) []spec.Offer {
	if op == nil {
		return nil
	}
	return c.relevant(allOffers(op))
}

func allOffers(op *spec.Operator) []spec.Offer {
	return (&spec.Signature{Tuples: op.Tuples()}).Offers()
}

const (
	kindOperatorAdded   = "operator-added"
	kindOperatorRemoved = "operator-removed"
)

func (c *comparison) operator(before, after *spec.Operator) {
	op, had, has := either(before, after), c.offersOf(before), c.offersOf(after)
	s := c.about(op.Name, op.Pos, offers.Experimental(c.old, had))
	switch {
	case c.target != nil && len(had)+len(has) == 0:
	case before == nil:
		s.experimental = offers.Experimental(c.new, has)
		s.wholeOperator(Additive, kindOperatorAdded, "new operator, with %s", c.new, after)
	case after == nil:
		s.wholeOperator(Breaking, kindOperatorRemoved, "the operator is gone, with its %s", c.old, before)
	default:
		table := align.Tuples(before, after)
		// Whoever did not have the operator is not broken by its arguments.
		if c.target == nil || len(had) > 0 {
			s.arguments(before, after, table.Columns)
			s.limits(before, after)
		}
		s.tuples(table)
	}
}

func (s subject) wholeOperator(class Class, kind, format string, side *spec.Spec, op *spec.Operator) {
	table := align.Tuples(op, op)
	var tuples []Tuple
	for _, pair := range table.Pairs {
		all := pair.Old.Offers()
		tuple := Tuple{Tuple: fold.Tuple{Types: pair.Types, Offers: s.relevant(all)}, Old: all}
		if side == s.new {
			tuple.Old, tuple.New = nil, all
		}
		if len(tuple.Offers) > 0 {
			tuples = append(tuples, tuple)
		}
	}
	change := s.add(class, kind, format, phrase.Count(len(tuples), "tuple"))
	change.Columns, change.Tuples, change.from = table.Columns, tuples, side
}

// tuples makes one change of each kind, and another for the tuples that only experimental extensions have.
func (s subject) tuples(table align.Table) {
	for _, kind := range []struct {
		class        Class
		name, format string
		onBothSides  bool
	}{
		{Breaking, "tuples-removed", "loses %s", false},
		{Breaking, "tuples-restricted", "offers %s to fewer targets", true},
		{Additive, "tuples-added", "gains %s", false},
		{Additive, "tuples-widened", "offers %s to more targets", true},
	} {
		side := s.new
		if kind.class == Breaking {
			side = s.old
		}
		byExperimental := map[bool][]Tuple{}
		for _, pair := range table.Pairs {
			tuple := Tuple{Old: pair.Old.Offers(), New: pair.New.Offers()}
			here, there := tuple.New, tuple.Old
			if kind.class == Breaking {
				here, there = there, here
			}
			if (len(there) > 0) != kind.onBothSides {
				continue
			}
			if tuple.Types, tuple.Offers = pair.Types, s.only(side, here, there); len(tuple.Offers) > 0 {
				experimental := offers.Experimental(side, tuple.Offers)
				byExperimental[experimental] = append(byExperimental[experimental], tuple)
			}
		}
		for _, experimental := range []bool{false, true} {
			if tuples := byExperimental[experimental]; tuples != nil {
				change := s.add(kind.class, kind.name, kind.format, phrase.Count(len(tuples), "tuple"))
				change.Experimental, change.Columns, change.Tuples, change.from = experimental, table.Columns, tuples, side
			}
		}
	}
}
