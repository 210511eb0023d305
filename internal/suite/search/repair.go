package search

import (
	"slices"

	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/spec"
)

// A goal is what an operation must show, beside keeping to as many assertions as it can.
type goal struct {
	holds         *rules.Expr      // nil for nothing
	keeps         func() bool      // if not nil, it must stay true of the searcher's operation
	breaks        *rules.Assertion // the one that is meant to fail; nil for a legal operation
	alone         bool             // no assertion matters
	isLarge       bool             // it is about a tensor's whole size, so the smallest operation is the best start
	keepsTypes    bool
	allowsUnknown bool
	patience      int // how many operations to take further while none is better than the best so far
}

// The costs by which operations are ranked.
const (
	costOfGoal    = 32   // for each of its comparisons that fails
	costOfBreach  = 1    // of an assertion
	costOfRelated = 0.05 // of an assertion that says the same as the one that is meant to fail
	costOfMove    = 0.001
)

// A candidate is an operation that an attempt has judged.
type candidate struct {
	*operation
	goalDistance float64
	breaches     []breach // in the order of the constraints
	moves        int
	cost         float64
}

// A breach is a constraint that fails, other than the one that is meant to.
type breach struct {
	constraint int
	cost       float64
}

func (c *candidate) meetsGoal() bool { return c != nil && c.goalDistance == 0 }

func (c *candidate) isPerfect() bool { return c.meetsGoal() && len(c.breaches) == 0 }

// breaksOneRule reports whether all that fails beside the assertion that is meant to is related to that.
func (c *candidate) breaksOneRule() bool {
	isUnrelated := func(b breach) bool { return b.cost >= costOfBreach }
	return c.meetsGoal() && !slices.ContainsFunc(c.breaches, isUnrelated)
}

// An attempt is one best-first search for a goal.
type attempt struct {
	goal
	queue    []*candidate
	seen     map[uint64]bool
	best     *candidate
	obstacle string // the first reason for which a move towards the goal was impossible

	mayBreakLinks bool // a tensor may change without those that have to be like it
	movesLeft     int  // from the operation that is being taken further
}

func (a *attempt) isOver() bool { return a.movesLeft <= 0 || a.best.isPerfect() }

func (a *attempt) refuse(obstacle string) {
	if a.obstacle == "" {
		a.obstacle = obstacle
	}
}

// Limits on an attempt, far above what the specification's rules need.
const (
	mostSteps        = 400
	mostMovesPerStep = 150
)

// pursue returns the best operation that it finds from a start, which may fall short of the goal.
func (s *Searcher) pursue(g goal, start *operation) *candidate {
	a := &attempt{goal: g, seen: map[uint64]bool{}}
	s.attempt = a
	s.load(start)
	s.judge(nil)
	idle := 0
	for step := 0; step < mostSteps && len(a.queue) > 0 && idle < g.patience && !a.best.isPerfect(); step++ {
		before := a.best
		s.expand(a.takeCheapest())
		switch {
		case a.best != before:
			idle = 0
		case a.best.breaksOneRule():
			idle += 3 // little is left to gain
		default:
			idle++
		}
	}
	return a.best
}

func (a *attempt) takeCheapest() *candidate {
	cheapest := 0
	for i, c := range a.queue {
		if c.cost < a.queue[cheapest].cost {
			cheapest = i
		}
	}
	c := a.queue[cheapest]
	a.queue = slices.Delete(a.queue, cheapest, cheapest+1)
	return c
}

// expand judges the operations that one move makes of a candidate: towards the goal, or else towards its first breaches.
func (s *Searcher) expand(c *candidate) {
	a := s.attempt
	s.load(c.operation)
	then := func() { s.complete(c) }
	a.movesLeft = mostMovesPerStep
	if !c.meetsGoal() {
		a.mayBreakLinks = a.breaks != nil || s.beyondFiles
		if c.goalDistance < hopeless {
			s.moveTruth(a.holds, true, then)
		}
		return
	}
	a.mayBreakLinks = false
	// A legal operation has to mend every breach, so the first will do. Beside an illegal one, that may be beyond help.
	const mostToMend = 3
	for i, b := range c.breaches {
		hasMoved := a.movesLeft < mostMovesPerStep
		if hasMoved && (i >= mostToMend || a.breaks == nil && a.keeps == nil) {
			break
		}
		s.moveTruth(s.constraints[b.constraint].holds, true, then)
	}
}

// complete infers the outputs after a move, unless that undoes what was sought, and judges the operation.
func (s *Searcher) complete(parent *candidate) {
	a := s.attempt
	a.movesLeft--
	isOfInput := func(c change) bool { return s.op.Arguments[c.arg].Category != spec.Output }
	if !slices.ContainsFunc(s.changes, isOfInput) {
		s.judge(parent)
		return
	}
	isLost := false
	moved := len(s.changes)
	a.movesLeft++
	s.try(s.infer, func() {
		isLost = len(s.changes) > moved && s.goalDistance() > 0
		s.judge(parent)
	})
	a.movesLeft--
	if isLost && s.goalDistance() == 0 {
		s.judge(parent)
	}
}

func (s *Searcher) goalDistance() float64 {
	switch a := s.attempt; {
	case a.keeps != nil && !a.keeps():
		return hopeless
	case a.holds != nil:
		return s.distance(a.holds, true)
	}
	return 0
}

// judge ranks the searcher's operation, which some changes have made of a parent, and queues it.
func (s *Searcher) judge(parent *candidate) {
	a := s.attempt
	key := fingerprint(s.args)
	if a.seen[key] || a.best.isPerfect() {
		return
	}
	a.seen[key] = true
	c := candidate{goalDistance: s.goalDistance()}
	if parent != nil {
		c.moves = parent.moves + 1
		if c.goalDistance >= hopeless {
			return
		}
	}
	if !a.alone {
		c.breaches = s.breaches(parent)
	}
	c.cost = costOfGoal*c.goalDistance + costOfMove*float64(c.moves)
	for _, b := range c.breaches {
		c.cost += b.cost
	}
	c.operation = s.snapshot()
	a.queue = append(a.queue, &c)
	if a.best == nil || c.isBetterThan(a.best) {
		a.best = &c
	}
}

func (c *candidate) isBetterThan(other *candidate) bool {
	switch {
	case other == nil:
		return true
	case c.meetsGoal() != other.meetsGoal():
		return c.meetsGoal()
	}
	return c.cost < other.cost || c.isPerfect() && !other.isPerfect()
}

// breaches checks the constraints that read a changed argument, and takes the others from the parent.
func (s *Searcher) breaches(parent *candidate) []breach {
	var changed argumentSet
	for _, c := range s.changes {
		changed |= onlyArgument(c.arg)
	}
	var found, inherited []breach
	if parent != nil {
		inherited = parent.breaches
	}
	for i := range s.constraints {
		c := &s.constraints[i]
		isSame := parent != nil && c.reads&changed == 0
		if len(inherited) > 0 && inherited[0].constraint == i {
			if isSame {
				found = append(found, inherited[0])
			}
			inherited = inherited[1:]
		}
		if isSame || c.Assertion == s.attempt.breaks || s.evaluator.Truth(c.holds) {
			continue
		}
		weight := float64(costOfBreach)
		if areRelated(c.Assertion, s.attempt.breaks) {
			weight = costOfRelated
		}
		distance := min(s.distance(c.holds, true), hopeless)
		found = append(found, breach{i, weight * (1 + distance/(distance+8))})
	}
	return found
}

// areRelated reports whether two assertions are one rule for two arguments, such as the highest rank of an input and of
// the output. A test of one may often have to break the other, and is better for that than if it broke a third.
func areRelated(a, b *rules.Assertion) bool {
	switch {
	case b == nil:
		return false
	case a.Condition != nil || b.Condition != nil:
		return a.Condition == b.Condition
	case a.Restriction != nil || b.Restriction != nil:
		return a.Restriction == b.Restriction
	}
	isOfDevice := func(a *rules.Assertion) bool { return a.Rule == rules.RuleBackend }
	if maximum := maximumOf(a); maximum != "" {
		return maximum == maximumOf(b) && isOfDevice(a) == isOfDevice(b)
	}
	return a.Rule == b.Rule && a.Holds.Kind == b.Holds.Kind && maximumOf(b) == ""
}

// maximumOf returns the name of the level's maximum that an assertion reads, or for which it has a device's number.
func maximumOf(a *rules.Assertion) (name string) {
	a.Holds.Walk(func(e *rules.Expr) {
		isDevices := a.Rule == rules.RuleBackend && e.Kind == rules.KindNumber && e.Name != ""
		if e.Kind == rules.KindMaximum || isDevices {
			name = e.Name
		}
	})
	return name
}
