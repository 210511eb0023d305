package diff

import (
	"slices"

	"github.com/tosagen/tosagen/internal/phrase"
	"github.com/tosagen/tosagen/internal/tuples/align"
	"github.com/tosagen/tosagen/internal/tuples/fold"
	"github.com/tosagen/tosagen/internal/tuples/offers"
	"github.com/tosagen/tosagen/spec"
)

// tuples reports each kind of change to an operator's tuples.
func (s subject) tuples(table align.Table) {
	var removed, restricted, added, widened []Tuple
	moved := 0 // how many are both restricted and widened
	var lost, gained Tuple
	for i, pair := range table.Pairs {
		// The tuples of a row follow each other, and most have the same offers.
		if i == 0 || !haveSameOffers(pair, table.Pairs[i-1]) {
			old, now := offersOfAny(pair.Old.Tuples), offersOfAny(pair.New.Tuples)
			lost = Tuple{fold.Tuple{Offers: s.only(s.old, old, now)}, old, now}
			gained = Tuple{fold.Tuple{Offers: s.only(s.new, now, old)}, old, now}
		}
		lost.Types, gained.Types = pair.Types, pair.Types
		lost.Deduces = fold.Deduces(pair.Old.Tuples) || fold.Deduces(pair.New.Tuples)
		gained.Deduces = lost.Deduces
		isLost, isGained := len(lost.Offers) > 0, len(gained.Offers) > 0
		if isLost && len(lost.New) == 0 {
			removed = append(removed, lost)
		} else if isLost {
			restricted = append(restricted, lost)
		}
		if isGained && len(gained.Old) == 0 {
			added = append(added, gained)
		} else if isGained {
			widened = append(widened, gained)
		}
		if isLost && isGained {
			moved++
		}
	}
	fewer, partOf := "offers %s to fewer targets", ""
	if moved == len(restricted) && moved == len(widened) {
		fewer, partOf = "offers %s to other targets", s.name
	}
	losses := Change{Class: Breaking, Columns: table.Columns, from: s.old}
	gains := Change{Class: Additive, Columns: table.Columns, from: s.new}
	s.addTuples(losses, "tuples-removed", "loses %s", removed)
	s.addTuples(losses, kindRestricted, fewer, restricted)
	s.addTuples(gains, "tuples-added", "gains %s", added)
	gains.partOf = partOf
	s.addTuples(gains, kindWidened, "offers %s to more targets", widened)
}

func haveSameOffers(a, b *align.Pair) bool {
	sameNames := func(a, b spec.Alternative) bool {
		return slices.Equal(a.Profiles, b.Profiles) && slices.Equal(a.Extensions, b.Extensions)
	}
	same := func(a, b *spec.Tuple) bool {
		return a.Row.Version == b.Row.Version && slices.EqualFunc(a.Requires, b.Requires, sameNames)
	}
	return slices.EqualFunc(a.Old.Tuples, b.Old.Tuples, same) && slices.EqualFunc(a.New.Tuples, b.New.Tuples, same)
}

// addTuples makes a change like the model, and another for the tuples that only experimental extensions have.
func (s subject) addTuples(model Change, kind, format string, tuples []Tuple) {
	byExperimental := map[bool][]Tuple{}
	for _, tuple := range tuples {
		experimental := offers.Experimental(model.from, tuple.Offers)
		byExperimental[experimental] = append(byExperimental[experimental], tuple)
	}
	for _, experimental := range []bool{false, true} {
		if tuples := byExperimental[experimental]; tuples != nil {
			change := s.add(model.Class, kind, format, phrase.Count(len(tuples), "tuple"))
			change.Experimental, change.Tuples = experimental, tuples
			change.Columns, change.from, change.partOf = model.Columns, model.from, model.partOf
		}
	}
}
