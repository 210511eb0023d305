// Package judge says whether a model is legal on a target, and which are the smallest targets that allow it. It checks
// the rules of the graph itself, and puts each operation to the rule program.
package judge

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tosagen/tosagen/internal/model/graph"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/internal/rules/check"
	"github.com/tosagen/tosagen/spec"
)

// RuleGraph is the rule of what no single operation shows.
const RuleGraph rules.Rule = "graph"

// A Violation is one reason why a model is not legal.
type Violation struct {
	Place    graph.Place
	Operator string // "" if it concerns a graph as a whole
	Argument string // "" if it concerns the whole operation
	Rule     rules.Rule
	Message  string
}

// A Verdict is all that was found out about one model.
type Verdict struct {
	Target   *spec.Target // nil if the question was whether any would do
	Declared bool         // the target is the model's own
	Backend  string       // the name of the device that has the target, or ""
	Tallies  []Tally      // for a device, each operator in the order of first use

	Violations []Violation // in the order of the file
	Operations int         // of TOSA
	Failing    int         // operations with a violation
	Hopeless   int         // those of them that no target allows

	Smallest  []*spec.Target // empty if no target allows the model
	Reasons   []Reason       // why their parts are needed
	Unchecked []string       // what could not be checked, each a noun phrase
}

// A trial is a verdict in the making. The verdict alone keeps nothing of the model in memory.
type trial struct {
	*Verdict
	program *rules.Program
	sites   []site
	classes []*class
	// offers and offerOf are the classes as [check.GroupByOffer] sorts them.
	offers  []rules.Operation
	offerOf []int
}

// Legal reports whether no violation was found.
func (v *Verdict) Legal() bool { return len(v.Violations) == 0 }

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

// Model judges a model on a target. With nil it takes the one that the model declares, and else asks whether any
// would do. An error means that there is no verdict.
func (j *Judge) Model(m *graph.Model, target *spec.Target) (*Verdict, error) {
	go j.lowerAhead(m)
	w := newWalker(j)
	if err := w.model(m); err != nil {
		return nil, err
	}
	v := &trial{
		Verdict: &Verdict{Target: target, Operations: len(w.sites), Unchecked: w.gaps.phrases()},
		program: j.program, sites: w.sites, classes: w.classes.all,
	}
	if backend := j.program.Backend(); backend != nil {
		v.Backend = backend.Name
	}
	var err error
	if v.Declared = target == nil && m.Target != ""; v.Declared {
		if v.Target, err = j.declaredTarget(m); err != nil {
			return nil, err
		}
	}
	if len(w.graphFaults) == 0 && !slices.ContainsFunc(v.sites, site.hasFaults) {
		if v.Smallest, err = check.SmallestTargetsAt(j.program, v.fitsNesting, operationsOf(v.classes)); err != nil {
			return nil, err
		}
	}
	if v.Target != nil || len(v.Smallest) == 0 {
		v.findViolations(w.graphFaults)
	}
	for _, smallest := range v.Smallest {
		v.explain(smallest)
	}
	return v.Verdict, nil
}

// lowerAhead makes the rules of the last operators while the walk makes those of the first.
func (j *Judge) lowerAhead(m *graph.Model) {
	for _, name := range slices.Backward(m.Operators()) {
		j.program.Operator(name)
	}
}

func (j *Judge) declaredTarget(m *graph.Model) (*spec.Target, error) {
	s := j.program.Spec
	parts := strings.Split(m.Target, "+")
	// MLIR 22 has one extension for what later revisions split up.
	if at := slices.Index(parts, "mxfp"); at >= 0 && s.Extension("EXT-MXFP") == nil {
		parts = slices.Delete(parts, at, at+1)
		for _, extension := range s.Extensions {
			if strings.HasPrefix(extension.Name, "EXT-MX-") {
				parts = append(parts, extension.Name)
			}
		}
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

// maxNesting returns how many graphs a level allows around an operation.
func (v *trial) maxNesting(levelName string) int64 {
	if level := v.program.Spec.Level(levelName); level != nil {
		if maximum := level.Maximum("MAX_NESTING"); maximum != nil {
			return maximum.Value
		}
	}
	return graph.MaxNesting
}

func (v *trial) fitsNesting(level string) bool {
	most := v.maxNesting(level)
	return !slices.ContainsFunc(v.sites, func(s site) bool { return s.nesting > most })
}

func (v *trial) findViolations(graphFaults []Violation) {
	largest := v.program.Largest()
	target := cmp.Or(v.Target, largest)
	checker, anyTarget := check.For(v.program, target), check.For(v.program, largest)
	check.InParts(v.classes, func(part []*class) {
		for _, c := range part {
			c.violations = checker.Check(c.operation)
			c.hopeless = c.violations != nil && (v.Target == nil || !anyTarget.Conforms(c.operation))
		}
	})
	mostNesting, mostNestingAnywhere := v.maxNesting(target.Level), v.maxNesting(largest.Level)
	for _, s := range v.sites {
		before := len(v.Violations)
		v.Violations = append(v.Violations, s.faults...)
		if s.nesting > mostNesting {
			v.Violations = append(v.Violations, s.violation(RuleGraph, "", nestingMessage(s, mostNesting)))
		} else {
			v.checkDeviceNesting(s)
		}
		if s.class != nil {
			for _, found := range s.class.violations {
				v.Violations = append(v.Violations, s.violation(found.Rule, found.Argument, found.Message))
			}
		}
		v.tally(s, len(v.Violations) > before)
		if len(v.Violations) > before {
			v.Failing++
		}
		if s.hasFaults() || s.nesting > mostNestingAnywhere || s.class != nil && s.class.hopeless {
			v.Hopeless++
		}
	}
	v.Violations = append(v.Violations, graphFaults...)
	slices.SortStableFunc(v.Violations, func(a, b Violation) int { return cmp.Compare(a.Place.Line, b.Place.Line) })
}
