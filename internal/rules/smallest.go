package rules

import (
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/tosagen/tosagen/spec"
)

// maxTargets bounds the search, since each free choice between two extensions doubles it.
const maxTargets = 4000

var errTooManyTargets = fmt.Errorf("the smallest targets are not among the limit of %d that are tried", maxTargets)

// Largest returns the newest version with every profile and extension, at level none.
func (p *Program) Largest() *spec.Target {
	versions := p.Spec.Versions()
	largest := &spec.Target{Version: versions[len(versions)-1], Level: "none"}
	for _, profile := range p.Spec.Profiles {
		largest.Profiles = append(largest.Profiles, profile.Name)
	}
	for _, extension := range p.Spec.Extensions {
		largest.Extensions = append(largest.Extensions, extension.Name)
	}
	return largest
}

// SmallestTargets returns every target on which all of the operations are legal, and from which no profile or
// extension can be taken, and whose version and level cannot be lowered. It returns none if no target will do.
func (p *Program) SmallestTargets(operations []Operation) ([]*spec.Target, error) {
	return p.SmallestTargetsAt(func(string) bool { return true }, operations)
}

// SmallestTargetsAt is [Program.SmallestTargets] among the levels that a caller's own rules allow.
func (p *Program) SmallestTargetsAt(allowed func(level string) bool, operations []Operation) ([]*spec.Target, error) {
	s := &search{program: p, operations: operations, largest: p.Largest(), seen: map[string]bool{}}
	s.offered, _ = GroupByOffer(operations)
	levels := s.levels(allowed)
	for _, version := range p.Spec.Versions() {
		for _, level := range levels {
			s.grow(&spec.Target{Version: version, Level: level}, 0)
		}
	}
	if len(s.seen) > maxTargets {
		return nil, errTooManyTargets
	}
	isBeaten := func(t *spec.Target) bool {
		return slices.ContainsFunc(s.legal, func(other *spec.Target) bool { return p.isSmaller(other, t) })
	}
	return slices.DeleteFunc(slices.Clone(s.legal), isBeaten), nil
}

// levelNames puts none first, as generated code does.
func (p *Program) levelNames() []string {
	names := []string{"none"}
	for _, level := range p.Spec.Levels {
		if level.Name != "none" {
			names = append(names, level.Name)
		}
	}
	return names
}

type search struct {
	program    *Program
	operations []Operation
	offered    []Operation // one of each group that is offered alike
	largest    *spec.Target
	seen       map[string]bool
	legal      []*spec.Target
}

// levels returns those that the operations fit, but for any that can give no smallest target.
func (s *search) levels(allowed func(level string) bool) []string {
	var fitting []string
	mayTrade := s.tradesLevelForExtensions()
	for _, level := range slices.Backward(s.program.levelNames()) {
		isBeaten := !mayTrade && slices.ContainsFunc(fitting, func(tighter string) bool {
			return s.program.isSmaller(&spec.Target{Level: tighter}, &spec.Target{Level: level})
		})
		if !isBeaten && allowed(level) && s.fitsLevel(level) {
			fitting = append(fitting, level)
		}
	}
	slices.Reverse(fitting)
	return fitting
}

// tradesLevelForExtensions reports whether some assertion reads both, so that a looser level may need less.
func (s *search) tradesLevelForExtensions() bool {
	trades := false
	look := func(e *Expr) { trades = trades || e.Kind == KindMaximum }
	seen := map[*Operator]bool{}
	for _, o := range s.operations {
		if seen[o.Operator] {
			continue
		}
		seen[o.Operator] = true
		walkWithVariables(o.Operator.byTarget, look)
	}
	return trades
}

// fitsLevel runs the assertions that read nothing of a target but its level, so that growing can leave them out.
func (s *search) fitsLevel(level string) bool {
	checker := s.program.For(&spec.Target{Level: level})
	var fails atomic.Bool
	InParts(s.operations, func(part []Operation) {
		r := &run{evaluator: evaluator{Checker: checker}}
		for i := 0; i < len(part) && !fails.Load(); i++ {
			r.op, r.args = part[i].Operator, part[i].Args
			if r.checkCount() {
				r.checkAssertions(r.op.forAnyTarget)
			}
			if r.found != nil {
				fails.Store(true)
			}
		}
	})
	return !fails.Load()
}

// grow mends the first violation, in each of the ways that it can be mended. It goes once round the operations,
// from the one that failed last.
func (s *search) grow(t *spec.Target, from int) {
	name := t.String()
	if s.seen[name] || len(s.seen) > maxTargets {
		return
	}
	s.seen[name] = true
	checker := s.program.For(t)
	found, at := checker.targetViolations(), from
	for i := 0; i < len(s.offered) && found == nil; i++ {
		at = (from + i) % len(s.offered)
		found = checker.check(s.offered[at], s.offered[at].Operator.byTarget)
	}
	if found == nil {
		s.legal = append(s.legal, t)
		return
	}
	for _, need := range found[0].Needs {
		if t.Version.Includes(need.Version) {
			s.grow(s.with(t, need.Requires), at)
		}
	}
}

// with returns a larger target, with its names in the order of the file.
func (s *search) with(t *spec.Target, more spec.Alternative) *spec.Target {
	keep := func(all, have, added []string) []string {
		left := without(all, slices.Concat(have, added))
		return without(all, left)
	}
	return &spec.Target{
		Version: t.Version, Level: t.Level,
		Profiles:   keep(s.largest.Profiles, t.Profiles, more.Profiles),
		Extensions: keep(s.largest.Extensions, t.Extensions, more.Extensions),
	}
}

// isSmaller reports whether a target asks less of a backend than another does.
func (p *Program) isSmaller(t, other *spec.Target) bool {
	return p.within(t, other) && !p.within(other, t)
}

// within reports whether a target asks no more of a backend than another does.
func (p *Program) within(t, other *spec.Target) bool {
	needed := spec.Requirement{{Profiles: t.Profiles, Extensions: t.Extensions}}
	if !other.Version.Includes(t.Version) || !other.Meets(needed) {
		return false
	}
	bounds := p.Spec.Level(other.Level)
	if bounds == nil {
		return true
	}
	own := p.For(t)
	return !slices.ContainsFunc(bounds.Maxima, func(theirs spec.Maximum) bool {
		mine := own.maximum(theirs.Name)
		return mine == Unknown || mine > theirs.Value
	})
}
