// Package judge says whether a model is legal on a target, and which are the smallest targets that allow it. It checks
// the rules of the graph itself, infers the dimensions that the file leaves open, and checks each operation by the rule
// program. It changes nothing in the model.
package judge

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/tosagen/tosagen/internal/model/graph"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/internal/rules/check"
	"github.com/tosagen/tosagen/spec"
)

// A Judge judges models by one program. It is not safe for concurrent use.
type Judge struct {
	program   *rules.Program
	largest   *check.Checker
	operators map[string]*operator
	types     []spelling
}

// New returns the judge of a program, whose revision must be 1.0 or later.
func New(program *rules.Program) (*Judge, error) {
	if s := program.Spec; s.Version.Major < 1 {
		return nil, fmt.Errorf("specification %s is from before 1.0, and models are read only from 1.0 on", s.Release())
	}
	return &Judge{
		program: program, largest: check.For(program, program.Largest()),
		operators: map[string]*operator{},
	}, nil
}

// A judgement is the work on one verdict that follows the walk of the model.
type judgement struct {
	*Verdict
	*Judge
	subject
	graphFaults []Violation // those of no operation that hold on every target
}

// A subject is what a target is asked to run: a model, or the part of it that some target allows.
type subject struct {
	sites   []site
	classes []*class
	borders []borderTensor
}

// Model judges a model on a target. With nil it takes the one that the model declares, and else asks whether any
// would do. An error means that there is no verdict.
func (j *Judge) Model(m *graph.Model, target *spec.Target, shapes ...InputShape) (*Verdict, error) {
	v, err := j.walk(m, target, shapes)
	if err != nil {
		return nil, err
	}
	if len(v.graphFaults) == 0 && !slices.ContainsFunc(v.sites, site.hasFaults) {
		if v.Smallest, v.Reasons, err = j.smallestTargets(v.subject); err != nil {
			return nil, err
		}
	}
	if v.Target != nil || len(v.Smallest) == 0 {
		v.findViolations()
	}
	if len(v.Smallest) == 0 && v.NeverLegal < v.Operations {
		if v.SmallestForRest, v.Reasons, err = j.smallestTargets(v.rest()); err != nil {
			return nil, err
		}
	}
	return v.Verdict, nil
}

// Violations returns the violations that [Judge.Model] finds, without the search for the smallest targets.
func (j *Judge) Violations(m *graph.Model, target *spec.Target) ([]Violation, error) {
	v, err := j.walk(m, target, nil)
	if err != nil {
		return nil, err
	}
	v.findViolations()
	return v.Verdict.Violations, nil
}

// walk finds out all that does not depend on a target, and chooses the target.
func (j *Judge) walk(m *graph.Model, target *spec.Target, shapes []InputShape) (*judgement, error) {
	w := newWalker(j)
	if err := w.fixInputs(m.Main(), shapes); err != nil {
		return nil, err
	}
	// The last operators' rules are compiled here while the walk compiles those of the first.
	var compiling sync.WaitGroup
	defer compiling.Wait()
	if names := slices.DeleteFunc(m.Operators(), j.hasMet); len(names) > 1 {
		compiling.Go(func() {
			for _, name := range slices.Backward(names) {
				j.program.Operator(name)
			}
		})
	}
	if err := w.model(m); err != nil {
		return nil, err
	}
	verdict := &Verdict{
		Target: target, Declared: target == nil && m.Target != "", Operations: len(w.sites),
		Gaps: w.listGaps(m), Outputs: w.outputsOf(m.Main()),
		Detail: &Detail{sites: w.sites, definitions: w.definitions},
	}
	if backend := j.program.Backend(); backend != nil {
		verdict.Backend = backend.Name
	}
	var err error
	if verdict.Declared {
		verdict.Target, err = j.declaredTarget(m)
	}
	return &judgement{verdict, j, subject{w.sites, w.classes.all, w.borders}, w.graphFaults}, err
}

func (j *Judge) declaredTarget(m *graph.Model) (*spec.Target, error) {
	s := j.program.Spec
	parts := strings.Split(m.Target, "+")
	if at := slices.Index(parts, graph.MXFP); at >= 0 {
		parts = slices.Replace(parts, at, at+1, graph.MXFPParts(s)...)
	}
	target, err := s.ParseTarget(strings.Join(parts, "+"))
	if err != nil {
		return nil, refusal(m.TargetPlace, "the model declares an invalid %v; correct it, or give --target", err)
	}
	return target, nil
}

func refusal(at graph.Place, format string, args ...any) error {
	return &graph.Error{Line: at.Line, Column: at.Column, Message: fmt.Sprintf(format, args...)}
}

// findViolations checks the model on its target, or on the largest if it has none.
func (v *judgement) findViolations() {
	target := cmp.Or(v.Target, v.program.Largest())
	checker := check.For(v.program, target)
	check.InParts(v.classes, func(part []*class) {
		for _, c := range part {
			c.violations = checker.Check(c.operation)
			c.neverLegal = c.violations != nil && (v.Target == nil || !v.largest.Conforms(c.operation))
		}
	})
	level, device, loosest := limitsOf(checker), v.deviceLimits(), limitsOf(v.largest)
	var found []Violation
	v.Detail.violations = make([][]Violation, len(v.sites))
	for i, s := range v.sites {
		own := s.violations(level, device)
		v.Detail.violations[i], found = own, append(found, own...)
		v.count(s, len(own) > 0, s.isNeverLegal(loosest))
	}
	found = append(found, v.graphFaults...)
	for _, border := range v.borders {
		found = append(found, border.violations(level, device)...)
	}
	slices.SortStableFunc(found, func(a, b Violation) int { return cmp.Compare(a.Place.Line, b.Place.Line) })
	v.Verdict.Violations = found
}

// violations returns an operation's violations on the target, once its class has been checked.
func (s site) violations(level, device limits) []Violation {
	all := slices.Clone(s.faults)
	if s.nesting > level.nesting {
		all = append(all, s.violation(RuleGraph, "", nestingMessage(s.nesting, level.nesting)))
	} else if s.nesting > device.nesting {
		all = append(all, s.violation(rules.RuleBackend, "", nestingMessage(s.nesting, device.nesting)))
	}
	if s.class == nil {
		return all
	}
	for _, found := range s.class.violations {
		violation := s.violation(found.Rule, found.Argument, found.Message)
		violation.Condition = found.Condition
		if found.Assertion != nil {
			violation.Restriction = found.Assertion.Restriction
		}
		all = append(all, violation)
	}
	return all
}

func nestingMessage(depth, most int64) string {
	return fmt.Sprintf("it nests graphs %d deep, which exceeds MAX_NESTING = %d", depth, most)
}

// count adds an operation that has been checked to the verdict's figures.
func (v *judgement) count(s site, fails, isNeverLegal bool) {
	if fails {
		v.Failing++
	}
	if isNeverLegal {
		v.NeverLegal++
	}
	if v.Backend != "" {
		v.tally(s.operator(), fails)
	}
}

// rest returns the part of the model that some target allows, once the violations have been found.
func (v *judgement) rest() subject {
	var rest subject
	loosest := limitsOf(v.largest)
	isListed := map[*class]bool{nil: true}
	for _, s := range v.sites {
		if s.isNeverLegal(loosest) {
			continue
		}
		rest.sites = append(rest.sites, s)
		if !isListed[s.class] {
			rest.classes, isListed[s.class] = append(rest.classes, s.class), true
		}
	}
	rest.borders = slices.DeleteFunc(slices.Clone(v.borders), func(b borderTensor) bool { return !b.fits(loosest) })
	return rest
}
