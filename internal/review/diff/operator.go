package diff

import (
	"github.com/tosagen/tosagen/internal/phrase"
	"github.com/tosagen/tosagen/internal/tuples/align"
	"github.com/tosagen/tosagen/internal/tuples/fold"
	"github.com/tosagen/tosagen/internal/tuples/offers"
	"github.com/tosagen/tosagen/spec"
)

// offersOf returns the relevant offers of any tuple of an operator, which may be nil.
func (c *comparison) offersOf(op *spec.Operator) []spec.Offer {
	if op == nil {
		return nil
	}
	return c.relevant(allOffers(op))
}

func allOffers(op *spec.Operator) []spec.Offer {
	return offersOfAny(op.Tuples())
}

// offersOfAny returns the offers of any of some tuples.
func offersOfAny(tuples []*spec.Tuple) []spec.Offer {
	var list []spec.Offer
	for _, tuple := range tuples {
		for _, alternative := range tuple.Requires {
			list = append(list, spec.Offer{Version: tuple.Row.Version, Requires: alternative})
		}
	}
	return offers.Smallest(list)
}

const (
	kindOperatorAdded   = "operator-added"
	kindOperatorRemoved = "operator-removed"
	kindRestricted      = "tuples-restricted"
	kindWidened         = "tuples-widened"
)

func (c *comparison) operator(before, after *spec.Operator) {
	op, had, has := either(before, after), c.offersOf(before), c.offersOf(after)
	s := c.about(op.Name, op.Pos, offers.Experimental(c.old, had))
	switch {
	case c.target != nil && len(had)+len(has) == 0:
	case before == nil:
		s.experimental = offers.Experimental(c.new, has)
		change := s.add(Additive, kindOperatorAdded, "new operator")
		change.Columns, change.Tuples = c.allTuples(c.new, after)
		change.from, change.arguments = c.new, after.Arguments
	case after == nil:
		columns, tuples := c.allTuples(c.old, before)
		change := s.add(Breaking, kindOperatorRemoved, "the operator is gone, with its %s",
			phrase.Count(len(tuples), "tuple"))
		change.Columns, change.Tuples, change.from = columns, tuples, c.old
	default:
		table := align.Tuples(before, after)
		// Whoever did not have the operator is not broken by its arguments.
		if c.target == nil || len(had) > 0 {
			s.arguments(before, after, table.Columns)
			old, now := terms{c.oldRules.Operator(op.Name)}, terms{c.newRules.Operator(op.Name)}
			s.shapes(old, now)
			s.limits(old, now)
			s.symbols(table)
		}
		s.tuples(table)
	}
}

// allTuples returns the relevant tuples of an operator that only one side has.
func (c *comparison) allTuples(side *spec.Spec, op *spec.Operator) (columns []string, tuples []Tuple) {
	table := align.Tuples(op, op)
	for _, pair := range table.Pairs {
		all := offersOfAny(pair.Old.Tuples)
		tuple := Tuple{Tuple: fold.Tuple{Types: pair.Types, Offers: c.relevant(all)}, Old: all}
		tuple.Deduces = fold.Deduces(pair.Old.Tuples)
		if side == c.new {
			tuple.Old, tuple.New = nil, all
		}
		if len(tuple.Offers) > 0 {
			tuples = append(tuples, tuple)
		}
	}
	return table.Columns, tuples
}

// symbols reports the symbolic types that belong to no argument, and that the rows of only one side give.
func (s subject) symbols(table align.Table) {
	for _, symbol := range table.OnlyOld {
		s.add(Editorial, "symbol-removed", "the rows no longer give %s", symbol)
	}
	for _, symbol := range table.OnlyNew {
		s.add(Editorial, "symbol-added", "the rows now give %s", symbol)
	}
}
