package check

import (
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/spec"
)

// maxTargets bounds the search, since each free choice between two extensions doubles it.
const maxTargets = 4000

var errTooManyTargets = fmt.Errorf("the smallest targets are not among the limit of %d that are tried", maxTargets)

// SmallestTargets returns every target on which all of the operations are legal, and from which no profile or
// extension can be taken, and whose version and level cannot be lowered. It returns none if no target will do.
func SmallestTargets(p *rules.Program, operations []rules.Operation) ([]*spec.Target, error) {
	return SmallestTargetsAt(p, func(string) bool { return true }, operations)
}

// SmallestTargetsAt is [SmallestTargets] among the levels that a caller's own rules allow.
func SmallestTargetsAt(
	p *rules.Program, allowed func(level string) bool, operations []rules.Operation,
) ([]*spec.Target, error) {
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
		return slices.ContainsFunc(s.legal, func(other *spec.Target) bool { return isSmaller(p, other, t) })
	}
	return slices.DeleteFunc(slices.Clone(s.legal), isBeaten), nil
}

// levelNames puts none first, as generated code does.
func levelNames(p *rules.Program) []string {
	names := []string{"none"}
	for _, level := range p.Spec.Levels {
		if level.Name != "none" {
			names = append(names, level.Name)
		}
	}
	return names
}

type search struct {
	program    *rules.Program
	operations []rules.Operation
	offered    []rules.Operation // one of each group that is offered alike
	largest    *spec.Target
	seen       map[string]bool
	legal      []*spec.Target
}

// levels returns those that the operations fit, but for any that can give no smallest target.
func (s *search) levels(allowed func(level string) bool) []string {
	var fitting []string
	mayTrade := s.tradesLevelForExtensions()
	for _, level := range slices.Backward(levelNames(s.program)) {
		isBeaten := !mayTrade && slices.ContainsFunc(fitting, func(tighter string) bool {
			return isSmaller(s.program, &spec.Target{Level: tighter}, &spec.Target{Level: level})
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
	look := func(e *rules.Expr) { trades = trades || e.Kind == rules.KindMaximum }
	seen := map[*rules.Operator]bool{}
	for _, o := range s.operations {
		if seen[o.Operator] {
			continue
		}
		seen[o.Operator] = true
		rules.WalkWithVariables(o.Operator.ByTarget, look)
	}
	return trades
}

// fitsLevel runs the assertions that read nothing of a target but its level, so that growing can leave them out.
func (s *search) fitsLevel(level string) bool {
	checker := For(s.program, &spec.Target{Level: level})
	var fails atomic.Bool
	InParts(s.operations, func(part []rules.Operation) {
		r := &run{evaluator: evaluator{Checker: checker}}
		for i := 0; i < len(part) && !fails.Load(); i++ {
			r.op, r.args = part[i].Operator, part[i].Args
			if r.checkCount() {
				r.checkAssertions(r.op.ForAnyTarget)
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
	checker := For(s.program, t)
	found, at := checker.targetViolations(), from
	for i := 0; i < len(s.offered) && found == nil; i++ {
		at = (from + i) % len(s.offered)
		found = checker.check(s.offered[at], s.offered[at].Operator.ByTarget)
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
func isSmaller(p *rules.Program, t, other *spec.Target) bool {
	return within(p, t, other) && !within(p, other, t)
}

// within reports whether a target asks no more of a backend than another does.
func within(p *rules.Program, t, other *spec.Target) bool {
	needed := spec.Requirement{{Profiles: t.Profiles, Extensions: t.Extensions}}
	if !other.Version.Includes(t.Version) || !other.Meets(needed) {
		return false
	}
	bounds := p.Spec.Level(other.Level)
	if bounds == nil {
		return true
	}
	own := For(p, t)
	return !slices.ContainsFunc(bounds.Maxima, func(theirs spec.Maximum) bool {
		mine := own.Maximum(theirs.Name)
		return mine == rules.Unknown || mine > theirs.Value
	})
}
