// Package compare holds the pseudocode against something else, by running it on many operations: against the rows of
// the XML, against a file of conditions, or against the pseudocode of another revision.
package compare

import (
	"runtime"
	"slices"
	"sync"

	"github.com/tosagen/tosagen/internal/review/pseudocode/interpret"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/internal/rules/check"
	"github.com/tosagen/tosagen/internal/suite/search"
	"github.com/tosagen/tosagen/spec"
)

// explorer finds the cases of one operator on one target.
type explorer struct {
	*search.Searcher
	program *rules.Program
	checker *check.Checker
	judge   judge
	isOver  bool
	starts  []rules.Operation // legal, small, and with each type of each argument
	others  []rules.Operation // the small tests that are illegal
	varied  []rules.Operation // a plain test with more different numbers than the first, if there is one
}

// judge takes a case with the violations that the rules give it. It reports false to end the exploration, as it should
// after a run without end, since each would take long.
type judge func(rules.Operation, []check.Violation) bool

func (e *explorer) visit(o rules.Operation, violations []check.Violation) {
	e.isOver = e.isOver || !e.judge(o, violations)
}

func (e *explorer) try(o rules.Operation) { e.visit(o, e.checker.Check(o)) }

// explore visits the generated tests of an operator, and some operations near them. It returns an explorer that can
// then aim at checks.
func explore(p *rules.Program, target *spec.Target, op *rules.Operator, j judge) *explorer {
	e := &explorer{Searcher: search.New(p, target, op), program: p, checker: check.For(p, target), judge: j}
	e.FillConstants()
	seen := map[trait]bool{}
	var plain, byType []rules.Operation
	for i, test := range e.Suite().Tests {
		e.visit(test.Operation, test.Violations)
		const plainTests = 3 // the suite starts with its basic, its smallest and its varied operation
		if i < plainTests && !isLarge(test.Operation) {
			e.visitNeighbours(test.Operation)
			plain = append(plain, test.Operation)
		}
		switch {
		case isLarge(test.Operation):
		case test.Legal() && addTraits(seen, test.Operation):
			e.starts = append(e.starts, test.Operation)
		case !test.Legal():
			e.others = append(e.others, test.Operation)
			if dependsOnTypes(test.Violations) {
				byType = append(byType, test.Operation)
			}
		}
	}
	for _, o := range byType {
		for _, start := range e.starts {
			e.try(withTypesOf(o, start))
		}
	}
	for _, o := range plain {
		if variety(o) > variety(plain[0]) {
			e.varied = []rules.Operation{o}
		}
	}
	return e
}

// variety counts the different numbers that an operation's arguments hold.
func variety(o rules.Operation) int {
	var numbers []int64
	for _, v := range o.Args {
		numbers = append(numbers, v.Numbers...)
	}
	slices.Sort(numbers)
	return len(slices.Compact(numbers))
}

// trait is something about one argument that a search by small steps is slow to change.
type trait struct {
	argument int
	dataType spec.Type
	choice   int64 // of a flag or an enum, or else the rank or the count of members
}

// addTraits reports whether an operation has a trait that is not yet in the set.
func addTraits(seen map[trait]bool, o rules.Operation) bool {
	known := len(seen)
	seen[trait{argument: -1}] = true
	for i, arg := range o.Operator.Arguments {
		v := &o.Args[i]
		choice := int64(len(v.Dimensions) + len(v.Members))
		if arg.IsFlag() || arg.Enum != nil {
			choice = v.Element(0)
		}
		seen[trait{argument: i, choice: choice}] = true
		seen[trait{argument: i, dataType: v.Type + v.Member(0).Type}] = true
	}
	return len(seen) > known
}

// namedTarget is a target, and what sets it apart from the largest.
type namedTarget struct {
	*spec.Target
	phrase string // ", without PRO-INT"; empty for the largest
}

// targetsFor returns the largest target, and those that differ from it in a profile, an extension or a maximum that
// some names stand for.
func targetsFor(p *rules.Program, names []string) []namedTarget {
	largest := p.Largest()
	targets, hasMaximum := []namedTarget{{Target: largest}}, false
	for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
		if p.Spec.Profile(name) == nil && p.Spec.Extension(name) == nil {
			hasMaximum = true
			continue
		}
		smaller := *largest
		isNamed := func(own string) bool { return own == name }
		smaller.Profiles = slices.DeleteFunc(slices.Clone(largest.Profiles), isNamed)
		smaller.Extensions = slices.DeleteFunc(slices.Clone(largest.Extensions), func(own string) bool {
			return isNamed(own) || !p.Spec.Extension(own).WorksWith(smaller.Profiles)
		})
		if len(smaller.Profiles) > 0 {
			targets = append(targets, namedTarget{&smaller, ", without " + name})
		}
	}
	for _, level := range p.Spec.Levels {
		if atLevel := *largest; hasMaximum && level.Name != largest.Level {
			atLevel.Level = level.Name
			targets = append(targets, namedTarget{&atLevel, ", at level " + level.Name})
		}
	}
	return targets
}

// breaksXML reports whether an operation is none that the pseudocode has to judge, since the XML refuses it.
func breaksXML(violations []check.Violation) bool {
	return slices.ContainsFunc(violations, func(v check.Violation) bool { return v.Rule != rules.RuleCondition })
}

// isBeyondRun reports whether an operation is undecided by a fault of its own, and not by one of the pseudocode.
func isBeyondRun(o rules.Operation, doubt interpret.Doubt) bool {
	switch doubt.Cause {
	case interpret.TooLarge:
		return true
	case interpret.Endless:
		return isLarge(o)
	case interpret.Data: // with EXT-DYNAMIC, a zero point or a shape may be computed
		return slices.ContainsFunc(o.Operator.Arguments, func(arg *rules.Argument) bool {
			return len(arg.ConstantIn) > 0 && arg.Category == spec.Input && !o.Args[arg.Index].IsConstant()
		})
	}
	return false
}

// inParallel returns the result of a function for each item, in their order.
func inParallel[Item, Result any](items []Item, f func(Item) Result) []Result {
	results := make([]Result, len(items))
	turns := make(chan struct{}, runtime.GOMAXPROCS(0))
	var running sync.WaitGroup
	for i, item := range items {
		turns <- struct{}{}
		running.Go(func() {
			results[i] = f(item)
			<-turns
		})
	}
	running.Wait()
	return results
}
