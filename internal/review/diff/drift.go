package diff

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tosagen/tosagen/internal/phrase"
	"github.com/tosagen/tosagen/internal/tuples/fold"
	"github.com/tosagen/tosagen/internal/tuples/mlirtable"
	"github.com/tosagen/tosagen/spec"
)

// Side is a specification or else a table.
type Side struct {
	Name  string
	Spec  *spec.Spec
	Table *mlirtable.Table
}

// Tables compares the entries of two sides, of which one at least is a table. What follows from a release's style is
// no drift: tuples with no version, and no operators without typed arguments.
func Tables(before, after Side, target *spec.Target) (*Report, error) {
	report := &Report{Old: before.Name, New: after.Name, Target: target, IsDrift: true}
	sides, facts := []Side{before, after}, make([][]mlirtable.Fact, 2)
	var gets [2]map[tupleKey]bool
	for i, side := range sides {
		var err error
		if facts[i], gets[i], err = side.facts(target); err != nil {
			return nil, err
		}
	}
	for i := range facts {
		// An entry concerns a target that meets it, or that it may keep from a tuple which the other side offers.
		facts[i] = slices.DeleteFunc(facts[i], func(f mlirtable.Fact) bool {
			return target != nil && gets[0][keyOf(f)] == gets[1][keyOf(f)] && (!gets[i][keyOf(f)] || !f.MetBy(target))
		})
	}
	for i, side := range sides {
		other := facts[1-i]
		if side.Table == nil || len(side.Table.Facts()) == 0 {
			continue
		}
		if !slices.ContainsFunc(side.Table.Facts(), isUntyped) && slices.ContainsFunc(other, isUntyped) {
			facts[1-i] = slices.DeleteFunc(slices.Clone(other), isUntyped)
			report.Notes = append(report.Notes, fmt.Sprintf("%s has no operator without typed arguments, as MLIR 21 and 22 need, so %s of such operators were not compared",
				side.Name, phrase.Count(len(other)-len(facts[1-i]), "entry")))
		}
		if hasVersion := func(f mlirtable.Fact) bool { return !f.Version.IsZero() }; !slices.ContainsFunc(side.Table.Facts(), hasVersion) {
			report.Notes = append(report.Notes, side.Name+" has bare tuples, as MLIR 21 needs, so versions were not compared")
			for j := range facts[1-i] {
				facts[1-i][j].Version = spec.Version{}
			}
		}
	}
	report.addDrift("entries-removed", "loses", missing(facts[0], facts[1]))
	report.addDrift("entries-added", "gains", missing(facts[1], facts[0]))
	return report, nil
}

func isUntyped(f mlirtable.Fact) bool { return f.Types == "" }

type tupleKey struct{ operator, types string }

func keyOf(f mlirtable.Fact) tupleKey { return tupleKey{f.Operator, f.Types} }

// facts returns all entries, and which tuples the target gets, if there is one.
func (side Side) facts(target *spec.Target) ([]mlirtable.Fact, map[tupleKey]bool, error) {
	table, gets := side.Table, map[tupleKey]bool{}
	var err error
	if table == nil {
		if table, err = mlirtable.New(side.Spec, nil); err != nil {
			return nil, nil, err
		}
	}
	switch {
	case target == nil:
	case side.Table != nil:
		gets = allowed(table.Facts(), target)
	default:
		// A specification can keep a tuple from a target where its table cannot.
		narrowed, err := mlirtable.New(side.Spec.Narrow(target), nil)
		if err != nil {
			return nil, nil, err
		}
		for _, f := range narrowed.Facts() {
			gets[keyOf(f)] = true
		}
	}
	return table.Facts(), gets, nil
}

// allowed returns the tuples of which the target meets an entry in each map that has them.
func allowed(facts []mlirtable.Fact, target *spec.Target) map[tupleKey]bool {
	type inMap struct {
		tupleKey
		name string
	}
	met, gets := map[inMap]bool{}, map[tupleKey]bool{}
	for _, f := range facts {
		key := inMap{keyOf(f), f.Map}
		met[key], gets[keyOf(f)] = met[key] || f.MetBy(target), true
	}
	for key, isMet := range met {
		gets[key.tupleKey] = gets[key.tupleKey] && isMet
	}
	return gets
}

// missing returns the facts that the others lack, each once.
func missing(facts, others []mlirtable.Fact) []mlirtable.Fact {
	seen := map[mlirtable.Fact]bool{}
	for _, f := range others {
		seen[f] = true
	}
	return slices.DeleteFunc(slices.Clone(facts), func(f mlirtable.Fact) bool {
		known := seen[f]
		seen[f] = true
		return known
	})
}

// addDrift makes one change of each run of an operator's entries in one map.
func (r *Report) addDrift(kind, verb string, facts []mlirtable.Fact) {
	for len(facts) > 0 {
		first := facts[0]
		count := slices.IndexFunc(facts, func(f mlirtable.Fact) bool {
			return f.Operator != first.Operator || f.Map != first.Map || strings.Count(f.Types, ",") != strings.Count(first.Types, ",") || isUntyped(f) != isUntyped(first)
		})
		if count < 0 {
			count = len(facts)
		}
		change := Change{Class: Drift, Kind: kind, Subject: first.Operator, Message: fmt.Sprintf("the %s map %s %s", first.Map, verb, phrase.Count(count, "entry"))}
		for _, f := range facts[:count] {
			tuple := Tuple{Tuple: fold.Tuple{Types: f.TypeList(), Offers: f.Offers()}}
			if kind == "entries-added" {
				tuple.New = tuple.Offers
			} else {
				tuple.Old = tuple.Offers
			}
			change.Tuples = append(change.Tuples, tuple)
		}
		r.Changes, facts = append(r.Changes, change), facts[count:]
	}
}
