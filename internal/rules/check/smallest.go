package check

import (
	"fmt"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/spec"
)

// maxTargets bounds the search, since each free choice between two extensions doubles it. No generated validator
// tries more.
const maxTargets = 500_000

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
	s := &search{program: p, operations: operations, largest: p.Largest(), tried: map[candidate]bool{}}
	s.representatives, _ = GroupByAvailability(operations)
	s.versions = p.Spec.Versions()
	levels := s.levels(allowed)
	for _, version := range s.versions {
		for _, level := range levels {
			s.extend(candidate{version, level, s.noParts()}, 0)
		}
	}
	if len(s.tried) > maxTargets {
		return nil, errTooManyTargets
	}
	return s.smallest(), nil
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
	program         *rules.Program
	operations      []rules.Operation
	representatives []rules.Operation // one of each group with the same availability
	largest         *spec.Target
	versions        []spec.Version
	tried           map[candidate]bool // true for a legal one
	legal           []candidate
}

// candidate is a target in a form that is cheap to compare.
type candidate struct {
	version spec.Version
	level   string
	parts   string // "1" or "0" for each profile, and then for each extension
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

// fitsLevel runs the assertions that read nothing of a target but its level, so that extend can leave them out.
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

// extend tries a target. If an operation fails there, it tries each larger target that the first violation asks for.
// It goes once round the operations, from the one that failed last.
func (s *search) extend(c candidate, from int) {
	if _, tried := s.tried[c]; tried || len(s.tried) > maxTargets {
		return
	}
	checker := For(s.program, s.target(c))
	found, at := checker.targetViolations(), from
	for i := 0; i < len(s.representatives) && found == nil; i++ {
		at = (from + i) % len(s.representatives)
		found = checker.check(s.representatives[at], s.representatives[at].Operator.ByTarget)
	}
	s.tried[c] = found == nil
	if found == nil {
		s.legal = append(s.legal, c)
		return
	}
	for _, need := range found[0].Needs {
		if c.version.Includes(need.Version) {
			s.extend(s.with(c, need.Requires), at)
		}
	}
}

func (s *search) noParts() string {
	return strings.Repeat("0", len(s.largest.Profiles)+len(s.largest.Extensions))
}

func (s *search) with(c candidate, more spec.Alternative) candidate {
	parts := []byte(c.parts)
	for i, name := range s.largest.Profiles {
		if slices.Contains(more.Profiles, name) {
			parts[i] = '1'
		}
	}
	for i, name := range s.largest.Extensions {
		if slices.Contains(more.Extensions, name) {
			parts[len(s.largest.Profiles)+i] = '1'
		}
	}
	return candidate{c.version, c.level, string(parts)}
}

// target returns a candidate's target, with its names in the order of the file.
func (s *search) target(c candidate) *spec.Target {
	chosen := func(names []string, parts string) (kept []string) {
		for i, name := range names {
			if parts[i] == '1' {
				kept = append(kept, name)
			}
		}
		return kept
	}
	return &spec.Target{
		Version: c.version, Level: c.level, Profiles: chosen(s.largest.Profiles, c.parts),
		Extensions: chosen(s.largest.Extensions, c.parts[len(s.largest.Profiles):]),
	}
}

// smallest drops each legal target that only asks more than another, which has the same parts or fewer.
func (s *search) smallest() []*spec.Target {
	bySize := make([][]candidate, len(s.noParts())+1)
	for _, c := range s.legal {
		size := strings.Count(c.parts, "1")
		bySize[size] = append(bySize[size], c)
	}
	var kept []candidate
	isKept := map[candidate]bool{}
	for _, candidates := range bySize {
		withFewerParts := kept
		for _, c := range candidates {
			isBeatenBy := func(other candidate) bool { return s.isSmaller(other, c) }
			if !s.canLower(c) && !slices.ContainsFunc(withFewerParts, isBeatenBy) {
				kept, isKept[c] = append(kept, c), true
			}
		}
	}
	var targets []*spec.Target
	for _, c := range s.legal {
		if isKept[c] {
			targets = append(targets, s.target(c))
		}
	}
	return targets
}

// canLower reports whether an older version or a lower level is legal too.
func (s *search) canLower(c candidate) bool {
	for _, version := range s.versions {
		for _, level := range levelNames(s.program) {
			if other := (candidate{version, level, c.parts}); other != c && s.tried[other] && s.isSmaller(other, c) {
				return true
			}
		}
	}
	return false
}

func (s *search) isSmaller(c, other candidate) bool {
	for i := range len(c.parts) {
		if c.parts[i] > other.parts[i] {
			return false
		}
	}
	return isSmaller(s.program, s.target(c), s.target(other))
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
