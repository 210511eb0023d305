// Package diff compares two revisions by what they mean, and says whom each change breaks.
package diff

import (
	"fmt"
	"slices"

	"github.com/tosagen/tosagen/internal/review/compare"
	"github.com/tosagen/tosagen/internal/review/pseudocode"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/internal/rules/compile"
	"github.com/tosagen/tosagen/internal/tuples/align"
	"github.com/tosagen/tosagen/internal/tuples/fold"
	"github.com/tosagen/tosagen/internal/tuples/offers"
	"github.com/tosagen/tosagen/spec"
)

// Class says what a change does to those who rely on the old side.
type Class string

// The classes.
const (
	Breaking  Class = "breaking"
	Additive  Class = "additive"
	Editorial Class = "editorial"
	Drift     Class = "drift" // any difference from a table
)

// Change is one difference.
type Change struct {
	Class        Class
	Experimental bool   // it touches only experimental extensions, so it fails nothing
	Kind         string // for programs: operator-added, tuples-removed, …
	Subject      string // the operator or the declaration
	Message      string
	Pos          spec.Pos // in the new file, or for what is gone in the old one; zero for drift
	Columns      []string
	Tuples       []Tuple
	Old, New     string // a respelled name, or a statement of the pseudocode, on each side that has it
	// Examples are operations that a statement now judges differently. They are empty, but not nil, if none was found
	// for an ERROR_IF whose edit is breaking.
	Examples []Example

	from        *spec.Spec       // the side whose offers the tuples hold
	arguments   []*spec.Argument // of a new operator
	isStatement bool             // Old and New are statements
	partOf      string           // the subject of the change whose entry tells of this one too, unless all are listed
}

// Tuple is one that changed.
type Tuple struct {
	fold.Tuple              // with the offers that were lost or gained
	Old, New   []spec.Offer // all of its offers
}

// Report is all the differences.
type Report struct {
	Old, New string // what the sides are called
	Target   *spec.Target
	Changes  []Change
	Notes    []string // what was not compared
	IsDrift  bool
	Outdated []string // the operators in which a table differs from a specification, as that names them

	printer fold.Printer
	newer   *spec.Spec // nil for drift
}

// Fails reports whether there is a change that breaks a promise, or any drift.
func (r *Report) Fails() bool { return slices.ContainsFunc(r.Changes, Change.fails) }

func (c Change) fails() bool { return c.Class == Drift || (c.Class == Breaking && !c.Experimental) }

// comparison is one run. With a target, only what that target can meet counts.
type comparison struct {
	old, new           *spec.Spec // the old one has the new one's spelling of names
	oldRules, newRules *rules.Program
	target             *spec.Target
	changes            []Change
}

// Revision is one side of a comparison.
type Revision struct {
	*spec.Spec
	Pseudocode *pseudocode.Code // nil if it is not to be compared
}

func (r Revision) book() compare.Book { return compare.Book{Spec: r.Spec, Code: r.Pseudocode} }

// Revisions compares two revisions. target may be nil.
func Revisions(before, after Revision, target *spec.Target) *Report {
	respelled, respellings := align.Respell(before.Spec, after.Spec)
	c := &comparison{old: respelled, new: after.Spec, target: align.RespellTarget(target, respellings)}
	c.oldRules, c.newRules = compile.New(c.old, compile.Options{}), compile.New(c.new, compile.Options{})
	if before.Release() != after.Release() {
		c.about("specification", after.Pos, false).add(Editorial, "version-changed", "version %s is now %s", before.Release(), after.Release())
	}
	c.respellings(respellings)
	c.declarations()
	match(c.old.Operators, after.Operators, c.operator)
	var notes []string
	if before.Pseudocode != nil && after.Pseudocode != nil {
		ran := compare.Revisions(before.book(), after.book(), respellings, target)
		c.statements(newProgram(before.Pseudocode, respellings), newProgram(after.Pseudocode, nil), ran.Differences)
		notes = doubtNotes(ran.Doubts)
	} else {
		notes = []string{"the ERROR_IF and REQUIRE statements were not compared; --pseudocode does that"}
	}
	return &Report{
		Old: before.Pos.File + " (" + before.Release() + ")", New: after.Pos.File + " (" + after.Release() + ")",
		Target: target, Changes: c.changes, Notes: notes, printer: fold.NewPrinter(c.old, c.new), newer: c.new,
	}
}

// match calls visit for each name, those that are gone first, with nil for the side that lacks it.
func match[T any, P interface {
	*T
	fmt.Stringer
}](before, after []P, visit func(before, after P)) {
	old, kept := map[string]P{}, map[string]bool{}
	for _, item := range after {
		kept[item.String()] = true
	}
	for _, item := range before {
		old[item.String()] = item
		if !kept[item.String()] {
			visit(item, nil)
		}
	}
	for _, item := range after {
		visit(old[item.String()], item)
	}
}

// subject adds the changes of one operator or declaration.
type subject struct {
	*comparison
	name         string
	pos          spec.Pos
	experimental bool
}

func (c *comparison) about(name string, pos spec.Pos, experimental bool) subject {
	return subject{c, name, pos, experimental}
}

func (s subject) at(pos spec.Pos) subject {
	s.pos = pos
	return s
}

// takenBy narrows the subject to those who take some offers of one side. It is experimental if all of these are.
func (s subject) takenBy(side *spec.Spec, users []spec.Offer) subject {
	s.experimental = s.experimental || offers.Experimental(side, users)
	return s
}

func (s subject) add(class Class, kind, format string, args ...any) *Change {
	s.changes = append(s.changes, Change{
		Class: class, Experimental: s.experimental && class != Editorial,
		Kind: kind, Subject: s.name, Message: fmt.Sprintf(format, args...), Pos: s.pos,
	})
	return &s.changes[len(s.changes)-1]
}

// relevant returns the offers that the target can take, or all if there is none.
func (c *comparison) relevant(list []spec.Offer) []spec.Offer {
	if c.target == nil {
		return list
	}
	return offers.TakenBy(c.target, list)
}

// only returns the offers of one side whose takers get nothing on the other side.
func (c *comparison) only(side *spec.Spec, here, there []spec.Offer) []spec.Offer {
	switch {
	case c.target == nil:
		return offers.Uncovered(side, here, there)
	case len(c.relevant(there)) > 0:
		return nil
	}
	return c.relevant(here)
}

// access reports who lost and who gained something.
func (s subject) access(kind, what string, before, after []spec.Offer) {
	if lost := s.only(s.old, before, after); len(lost) > 0 {
		s.takenBy(s.old, lost).add(Breaking, kind, "%s is no longer for %s", what, offers.Format(lost))
	}
	if gained := s.only(s.new, after, before); len(gained) > 0 {
		s.takenBy(s.new, gained).add(Additive, kind, "%s is now also for %s", what, offers.Format(gained))
	}
}

// orEveryone reads an empty requirement as none at all.
func orEveryone(r spec.Requirement) []spec.Offer {
	if len(r) == 0 {
		return []spec.Offer{{}}
	}
	return offers.From(r)
}
