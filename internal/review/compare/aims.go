package compare

import (
	"math"
	"slices"

	"github.com/tosagen/tosagen/internal/review/pseudocode/interpret"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/spec"
)

// triesPerAim bounds the runs of the pseudocode in one search.
const triesPerAim = 200

// subject is the code at whose checks an explorer aims.
type subject struct {
	code   *interpret.Operator
	runner *interpret.Runner
	adapt  func(rules.Operation) rules.Operation // makes an operation one of the code's revision; may be nil
}

func (s subject) adapted(o rules.Operation) rules.Operation {
	if s.adapt == nil {
		return o
	}
	return s.adapt(o)
}

func (s subject) distance(aim *interpret.Aim, o rules.Operation) float64 {
	return s.runner.Distance(aim, s.adapted(o))
}

// aimAt visits operations at the bounds of each check that some code may reach.
func (e *explorer) aimAt(s subject) {
	for _, c := range s.code.Checks() {
		if e.isOver {
			return
		}
		aims := s.code.Aims(c)
		starts := s.decidable(e.starts, aims[0])
		if starts == nil && !c.IsRequire {
			starts = s.decidable(e.others, aims[0])
		}
		for _, aim := range aims {
			e.reach(s, aim, starts)
		}
	}
}

// decidable returns the operations for which a run comes to an aim's check, and can tell its value.
func (s subject) decidable(operations []rules.Operation, aim *interpret.Aim) []rules.Operation {
	var found []rules.Operation
	for _, o := range operations {
		if s.distance(aim, o) < interpret.Undecidable {
			found = append(found, o)
		}
	}
	return found
}

// reach searches from the start that is nearest to an aim, and visits what it finds, even if that falls short.
func (e *explorer) reach(s subject, aim *interpret.Aim, starts []rules.Operation) bool {
	var nearest rules.Operation
	least := math.Inf(1)
	for i := 0; i < len(starts) && least > 0 && !e.isOver; i++ {
		if distance := s.distance(aim, starts[i]); distance < least {
			nearest, least = starts[i], distance
		}
	}
	if least >= interpret.Undecidable {
		return false
	}
	found, isReached := e.Reach(nearest, func(o rules.Operation) float64 { return s.distance(aim, o) }, triesPerAim)
	violations := e.checker.Check(found)
	e.visit(found, violations)
	// The search has mended what the conditions refuse. A check that they do not know may still hide the one aimed at.
	obstacles := func(o rules.Operation) float64 { return s.runner.Obstacles(aim, s.adapted(o)) }
	if isReached && len(violations) == 0 && !e.isOver && obstacles(found) > 0 {
		both := func(o rules.Operation) float64 { return s.distance(aim, o) + obstacles(o) }
		cleared, _ := e.Reach(found, both, triesPerAim)
		e.visit(cleared, e.checker.Check(cleared))
	}
	return isReached
}

// aimPastXML tries to make a check fire with types and lengths of lists that the XML does not allow, which is what some
// ERROR_IFs are there for.
func (e *explorer) aimPastXML(s subject, c *interpret.Check) {
	fires := s.code.Aims(c)[0]
	if e.reach(s, fires, slices.Concat(e.starts, e.others)) || len(e.starts) == 0 {
		return
	}
	start := e.starts[0]
	var retyped []rules.Operation
	for symbol := range start.Operator.Spec.Symbols {
		for _, t := range e.program.Types[1:] {
			retyped = append(retyped, withType(start, symbol, t))
		}
	}
	e.reach(s, fires, retyped)
	for i, arg := range start.Operator.Arguments {
		for _, copies := range []int{0, 3} {
			if o := withMembers(start, i, slices.Repeat(start.Args[i].Members, copies)); arg.IsList() {
				e.visit(o, e.checker.Check(o))
			}
		}
	}
}

func withMembers(o rules.Operation, argument int, members []rules.Value) rules.Operation {
	o.Args = slices.Clone(o.Args)
	o.Args[argument].Members = members
	return o
}

// withType returns an operation whose tensors of one symbolic type have another type.
func withType(o rules.Operation, symbol int, t spec.Type) rules.Operation {
	o.Args = slices.Clone(o.Args)
	for i, arg := range o.Operator.Arguments {
		if arg.Slot >= 0 && o.Operator.Spec.Slots[arg.Slot].Symbol == symbol && o.Args[i].HasType() {
			o.Args[i].Type = t
		}
	}
	return o
}
