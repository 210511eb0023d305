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
	// isStrict keeps a search away from the operations that an earlier ERROR_IF refuses.
	isStrict bool
}

func (s subject) adapted(o rules.Operation) rules.Operation {
	if s.adapt == nil {
		return o
	}
	return s.adapt(o)
}

func (s subject) distance(aim *interpret.Aim, o rules.Operation) float64 {
	if s.isStrict {
		return s.runner.StrictDistance(aim, s.adapted(o))
	}
	return s.runner.Distance(aim, s.adapted(o))
}

// aimAt visits operations at the bounds of each check that some code may reach.
func (e *explorer) aimAt(s subject) {
	for _, c := range s.code.Checks() {
		if e.isOver {
			return
		}
		aims := s.code.Aims(c)
		// Most REQUIREs are on data. An ERROR_IF may become decidable in the search,
		// as "rank > 4 && shape[4] == 1" does.
		starts := s.nearerThan(interpret.Undecidable, aims[0], e.starts)
		if starts == nil && !c.IsRequire {
			starts = s.nearerThan(math.Inf(1), aims[0], slices.Concat(e.starts, e.others))
		}
		for _, aim := range aims {
			e.reach(s, aim, starts)
		}
		if starts != nil {
			e.aimFromVaried(s, aims)
		}
	}
}

// aimFromVaried searches again, since the nearest start often has equal numbers, which hide that a check names scale_y
// in place of scale_x. The search is strict, or it would meet "border < -16 * scale" by making the scale 0.
func (e *explorer) aimFromVaried(s subject, aims []*interpret.Aim) {
	s.isStrict = true
	for _, aim := range aims {
		e.reach(s, aim, e.varied)
	}
}

func (s subject) nearerThan(limit float64, aim *interpret.Aim, operations []rules.Operation) []rules.Operation {
	var found []rules.Operation
	for _, o := range operations {
		if s.distance(aim, o) < limit {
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
	if math.IsInf(least, 1) {
		return false
	}
	found, isReached := e.Reach(nearest, func(o rules.Operation) float64 { return s.distance(aim, o) }, triesPerAim)
	violations := e.checker.Check(found)
	e.visit(found, violations)
	if isReached && !e.isOver && !breaksXML(violations) {
		e.clearObstacles(s, aim, found, len(violations) == 0)
	}
	return isReached
}

// clearObstacles searches on from an operation that meets an aim, if other checks refuse it and so hide what the aim's
// own check does. That is needless if both that check and the conditions refuse it.
func (e *explorer) clearObstacles(s subject, aim *interpret.Aim, o rules.Operation, isLegal bool) {
	if obstacles, fires := s.runner.Obstacles(aim, s.adapted(o)); obstacles == 0 || (fires && !isLegal) {
		return
	}
	cleared, _ := e.Reach(o, func(o rules.Operation) float64 {
		// Keeping to the aim comes first.
		if distance := s.distance(aim, o); distance > 0 {
			return interpret.Undecidable + distance
		}
		obstacles, _ := s.runner.Obstacles(aim, s.adapted(o))
		return obstacles
	}, triesPerAim)
	e.try(cleared)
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
			if arg.IsList() {
				e.try(withArgument(start, i, rules.List(slices.Repeat(start.Args[i].Members, copies)...)))
			}
		}
	}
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
