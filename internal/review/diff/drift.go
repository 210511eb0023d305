package diff

import (
	"cmp"
	"fmt"
	"slices"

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
// no drift: tuples with no version, no operators without typed arguments, and the types that LLVM's main branch
// collects for some operators.
func Tables(before, after Side, target *spec.Target) (*Report, error) {
	collection, notes, err := collectionOf(before, after)
	if err != nil {
		return nil, err
	}
	older, err := newTableSide(before, collection, target)
	if err != nil {
		return nil, err
	}
	newer, err := newTableSide(after, collection, target)
	if err != nil {
		return nil, err
	}
	if target != nil {
		older.keepWhatConcerns(target, newer)
		newer.keepWhatConcerns(target, older)
	}
	report := &Report{Old: before.Name, New: after.Name, Target: target, IsDrift: true, Notes: notes}
	report.Notes = append(report.Notes, newer.adoptStyleOf(older)...)
	report.Notes = append(report.Notes, older.adoptStyleOf(newer)...)
	for _, lost := range runsOf(mlirtable.Without(older.facts, newer.facts)) {
		report.Changes = append(report.Changes, entriesRemoved(lost))
	}
	for _, gained := range runsOf(mlirtable.Without(newer.facts, older.facts)) {
		report.Changes = append(report.Changes, entriesAdded(gained))
	}
	if before.Spec != nil || after.Spec != nil {
		report.Outdated = operatorsOf(report.Changes)
	}
	return report, nil
}

func operatorsOf(changes []Change) []string {
	var names []string
	for _, change := range changes {
		names = append(names, mlirtable.SpecificationName(change.Subject))
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// collectionOf returns how to make a specification's tuples for a comparison with a table: as LLVM's main branch
// collects types, but for the operators that the table has as Arm's generator writes them. A note names each of those.
func collectionOf(before, after Side) (c mlirtable.Collection, notes []string, err error) {
	s, table := cmp.Or(before.Spec, after.Spec), cmp.Or(before.Table, after.Table)
	if c, err = mlirtable.MainCollection(); err != nil || s == nil {
		return c, nil, err
	}
	for _, op := range s.Operators {
		name := mlirtable.OperatorName(op.Name)
		isUncollected := slices.Contains(c.Uncollected, name)
		if !isUncollected && c.Collects[name] == nil {
			continue
		}
		usual, _ := mlirtable.Collection{}.Columns(op)
		_, mismatch := c.Columns(op)
		isUsual := func(f mlirtable.Fact) bool { return f.Operator == name && len(f.Types) == len(usual) }
		switch {
		case slices.ContainsFunc(table.Facts(), isUsual):
			delete(c.Collects, name)
			c.Uncollected = slices.DeleteFunc(c.Uncollected, func(other string) bool { return other == name })
			notes = append(notes, "LLVM's main branch cannot look up "+name+" by the types that the table has for it")
		case mismatch != nil:
			delete(c.Collects, name)
		case isUncollected:
			notes = append(notes, name+" was not compared, since LLVM's main branch does not collect its types")
		}
	}
	return c, notes, nil
}

// tableSide is a side as the entries of a table.
type tableSide struct {
	name  string
	facts []mlirtable.Fact            // those that are compared
	gets  map[mlirtable.TupleKey]bool // the tuples that the target gets, if there is one
	// The style of an older release, which only a table that was read from a file can have.
	lacksUntyped, lacksVersions bool
}

func newTableSide(side Side, collection mlirtable.Collection, target *spec.Target) (*tableSide, error) {
	if side.Table == nil {
		return specificationSide(side, mlirtable.Options{Collection: collection}, target)
	}
	s := &tableSide{name: side.Name, facts: side.Table.Facts()}
	if len(s.facts) > 0 {
		s.lacksUntyped = !slices.ContainsFunc(s.facts, isUntyped)
		s.lacksVersions = !slices.ContainsFunc(s.facts, hasVersion)
	}
	if target != nil {
		s.gets = allowed(s.facts, target)
	}
	return s, nil
}

func specificationSide(side Side, options mlirtable.Options, target *spec.Target) (*tableSide, error) {
	whole, err := mlirtable.New(side.Spec, options)
	if err != nil {
		return nil, err
	}
	s := &tableSide{name: side.Name, facts: whole.Facts(), gets: map[mlirtable.TupleKey]bool{}}
	if target == nil {
		return s, nil
	}
	// A specification can keep a tuple from a target where its table cannot.
	narrowed, err := mlirtable.New(side.Spec.Narrow(target), options)
	if err != nil {
		return nil, err
	}
	for _, f := range narrowed.Facts() {
		s.gets[f.Tuple()] = true
	}
	return s, nil
}

func isUntyped(f mlirtable.Fact) bool  { return len(f.Types) == 0 }
func hasVersion(f mlirtable.Fact) bool { return !f.Version.IsZero() }

// allowed returns the tuples of which the target meets an entry in each map that has them.
func allowed(facts []mlirtable.Fact, target *spec.Target) map[mlirtable.TupleKey]bool {
	type place struct {
		tuple mlirtable.TupleKey
		inMap mlirtable.MapKind
	}
	met, gets := map[place]bool{}, map[mlirtable.TupleKey]bool{}
	for _, f := range facts {
		here := place{f.Tuple(), f.Map}
		met[here] = met[here] || f.MetBy(target)
		gets[here.tuple] = true
	}
	for here, isMet := range met {
		if !isMet {
			gets[here.tuple] = false
		}
	}
	return gets
}

// keepWhatConcerns keeps the entries that give the target a tuple, and all those of a tuple which it gets on only
// one side.
func (s *tableSide) keepWhatConcerns(target *spec.Target, other *tableSide) {
	s.facts = slices.DeleteFunc(s.facts, func(f mlirtable.Fact) bool {
		tuple := f.Tuple()
		givesTuple := s.gets[tuple] && f.MetBy(target)
		sidesDiffer := s.gets[tuple] != other.gets[tuple]
		return !givesTuple && !sidesDiffer
	})
}

// adoptStyleOf drops from this side what the other side's release cannot say, and returns a note on each such thing.
func (s *tableSide) adoptStyleOf(other *tableSide) (notes []string) {
	if other.lacksUntyped && slices.ContainsFunc(s.facts, isUntyped) {
		all := len(s.facts)
		s.facts = slices.DeleteFunc(s.facts, isUntyped)
		notes = append(notes, fmt.Sprintf("%s has no operator without typed arguments, as MLIR 21 and 22 need, "+
			"so %s of such operators were not compared", other.name, phrase.Count(all-len(s.facts), "entry")))
	}
	if other.lacksVersions {
		for i := range s.facts {
			s.facts[i].Version = spec.Version{}
		}
		notes = append(notes, other.name+" has bare tuples, as MLIR 21 needs, so versions were not compared")
	}
	return notes
}

// runsOf splits facts into the runs that one change can show: the same operator, map and number of types.
func runsOf(facts []mlirtable.Fact) [][]mlirtable.Fact {
	var runs [][]mlirtable.Fact
	for len(facts) > 0 {
		first := facts[0]
		end := slices.IndexFunc(facts, func(f mlirtable.Fact) bool {
			return f.Operator != first.Operator || f.Map != first.Map || len(f.Types) != len(first.Types)
		})
		if end < 0 {
			end = len(facts)
		}
		runs = append(runs, facts[:end])
		facts = facts[end:]
	}
	return runs
}

func entriesRemoved(run []mlirtable.Fact) Change {
	change := driftOf(run, "entries-removed", "loses")
	for i := range change.Tuples {
		change.Tuples[i].Old = change.Tuples[i].Offers
	}
	return change
}

func entriesAdded(run []mlirtable.Fact) Change {
	change := driftOf(run, "entries-added", "gains")
	for i := range change.Tuples {
		change.Tuples[i].New = change.Tuples[i].Offers
	}
	return change
}

func driftOf(run []mlirtable.Fact, kind, verb string) Change {
	message := fmt.Sprintf("the %s map %s %s", run[0].Map, verb, phrase.Count(len(run), "entry"))
	change := Change{Class: Drift, Kind: kind, Subject: run[0].Operator, Message: message}
	for _, f := range run {
		change.Tuples = append(change.Tuples, Tuple{Tuple: fold.Tuple{Types: f.Types, Offers: f.Offers()}})
	}
	return change
}
