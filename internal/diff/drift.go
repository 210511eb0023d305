package diff

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tosagen/tosagen/internal/fold"
	"github.com/tosagen/tosagen/internal/mlirtable"
	"github.com/tosagen/tosagen/internal/plural"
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
	denied := map[tupleKey]bool{}
	for i, side := range sides {
		var err error
		if facts[i], err = side.facts(target, denied); err != nil {
			return nil, err
		}
	}
	for i, side := range sides {
		other := facts[1-i]
		if side.Table == nil || len(side.Table.Facts()) == 0 {
			continue
		}
		if !slices.ContainsFunc(side.Table.Facts(), isUntyped) && slices.ContainsFunc(other, isUntyped) {
			facts[1-i] = slices.DeleteFunc(slices.Clone(other), isUntyped)
			report.Notes = append(report.Notes, fmt.Sprintf("%s has no operator without typed arguments, as MLIR 21 and 22 need, so %s of such operators were not compared",
				side.Name, plural.Of(len(other)-len(facts[1-i]), "entry")))
		}
		if hasVersion := func(f mlirtable.Fact) bool { return !f.Version.IsZero() }; !slices.ContainsFunc(side.Table.Facts(), hasVersion) {
			report.Notes = append(report.Notes, side.Name+" has bare tuples, as MLIR 21 needs, so versions were not compared")
			for j := range facts[1-i] {
				facts[1-i][j].Version = spec.Version{}
			}
		}
	}
	report.addDrift("entries-removed", "loses", missing(facts[0], facts[1], denied))
	report.addDrift("entries-added", "gains", missing(facts[1], facts[0], denied))
	return report, nil
}

func isUntyped(f mlirtable.Fact) bool { return f.Types == "" }

type tupleKey struct{ operator, types string }

// facts returns the entries of the tuples that the target gets. A table says less than a specification, so denied
// gathers the tuples that the specification keeps from the target, though its table would not.
func (side Side) facts(target *spec.Target, denied map[tupleKey]bool) ([]mlirtable.Fact, error) {
	if side.Table != nil {
		return allowed(side.Table.Facts(), target), nil
	}
	table, err := mlirtable.New(side.Spec, nil)
	if err != nil {
		return nil, err
	} else if target == nil {
		return table.Facts(), nil
	}
	narrowed, err := mlirtable.New(side.Spec.Narrow(target), nil)
	if err != nil {
		return nil, err
	}
	facts := allowed(table.Facts(), target)
	for _, f := range facts {
		denied[tupleKey{f.Operator, f.Types}] = true
	}
	for _, f := range narrowed.Facts() {
		delete(denied, tupleKey{f.Operator, f.Types})
	}
	return facts, nil
}

// allowed keeps the entries that a target meets, of the tuples that neither map keeps from it.
func allowed(facts []mlirtable.Fact, target *spec.Target) []mlirtable.Fact {
	if target == nil {
		return facts
	}
	passes := map[tupleKey]map[string]bool{}
	for _, f := range facts {
		key := tupleKey{f.Operator, f.Types}
		if passes[key] == nil {
			passes[key] = map[string]bool{}
		}
		passes[key][f.Map] = passes[key][f.Map] || f.MetBy(target)
	}
	return slices.DeleteFunc(facts, func(f mlirtable.Fact) bool {
		for _, passed := range passes[tupleKey{f.Operator, f.Types}] {
			if !passed {
				return true
			}
		}
		return !f.MetBy(target)
	})
}

// missing returns the facts that the others lack, each once.
func missing(facts, others []mlirtable.Fact, denied map[tupleKey]bool) []mlirtable.Fact {
	seen := map[mlirtable.Fact]bool{}
	for _, f := range others {
		seen[f] = true
	}
	return slices.DeleteFunc(slices.Clone(facts), func(f mlirtable.Fact) bool {
		known := seen[f]
		seen[f] = true
		return known || denied[tupleKey{f.Operator, f.Types}]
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
		change := Change{Class: Drift, Kind: kind, Subject: first.Operator, Message: fmt.Sprintf("the %s map %s %s", first.Map, verb, plural.Of(count, "entry"))}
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
