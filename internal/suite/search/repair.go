package search

import (
	"math"
	"slices"

	"github.com/tosagen/tosagen/internal/rules"
)

// A goal is what an operation must show, beside keeping to as many assertions as it can.
type goal struct {
	holds         *rules.Expr      // nil for nothing
	keeps         func() bool      // if not nil, it must stay true of the searcher's operation
	breaks        *rules.Assertion // the one that is meant to fail; nil for a legal operation
	start         *operation       // if not nil, seek tries it first
	lastResort    *operation       // if not nil, seek tries it if no other start leads to the goal
	alone         bool             // no assertion matters
	isLarge       bool             // it is about a tensor's whole size, so the smallest operation is the best start
	isWide        bool             // a dimension may need more than the 32 bits that a .tosa file has for it
	keepsTypes    bool
	allowsUnknown bool
	patience      int // how many operations to take further while none is better than the best so far
}

// The costs by which operations are ranked.
const (
	costOfGoal    = 32   // for each of its comparisons that fails
	costOfBreach  = 1    // of an assertion
	costOfRelated = 0.05 // of an assertion that says the same as the one that is meant to fail
	costOfRepeat  = 0.4  // for each candidate that was taken further and failed in the same way
	costOfMove    = 0.001
)

// A candidate is an operation that an attempt has judged.
type candidate struct {
	*operation
	goalDistance float64
	breaches     []breach // in the order of the constraints
	failure      uint64   // a hash of which those are
	moves        int
	cost         float64
	setbacks     // of the attempt whose best it is
}

// setbacks are why some moves were impossible.
type setbacks struct {
	obstacle   string // the first reason, in words
	wantsWidth bool   // a goal that isWide would have allowed one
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
	queue     []*candidate
	seen      map[uint64]bool // whether each operation that was judged meets the goal
	taken     map[uint64]int  // how many candidates were taken further, by their failure
	completed map[uint64]bool // the operations whose outputs were inferred
	best      *candidate
	setbacks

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
	a := &attempt{goal: g, seen: map[uint64]bool{}, completed: map[uint64]bool{}, taken: map[uint64]int{}}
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
			idle += 5 // little is left to gain
		default:
			idle++
		}
	}
	a.best.setbacks = a.setbacks
	return a.best
}

// takeCheapest prefers what fails in a new way, so that many variants of one dead end do not use up the patience.
func (a *attempt) takeCheapest() *candidate {
	cheapest, lowest := 0, math.Inf(1)
	for i, c := range a.queue {
		cost := c.cost
		if c != a.best {
			cost += float64(costOfRepeat * float64(a.taken[c.failure]))
		}
		if cost < lowest {
			cheapest, lowest = i, cost
		}
	}
	c := a.queue[cheapest]
	a.taken[c.failure]++
	a.queue = slices.Delete(a.queue, cheapest, cheapest+1)
	return c
}

// expand judges the operations that one move makes of a candidate: towards the goal, or else to mend a breach.
func (s *Searcher) expand(c *candidate) {
	a := s.attempt
	s.load(c.operation)
	then := func() { s.complete(c) }
	a.movesLeft = mostMovesPerStep
	if !c.meetsGoal() {
		a.mayBreakLinks = a.breaks != nil || s.beyondFiles
		if c.goalDistance < hopeless {
			s.movePredicate(a.holds, true, then)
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
		s.movePredicate(s.constraints[b.constraint].holds, true, then)
	}
	if a.breaks != nil {
		s.leaveOut(s.constraints[c.breaches[0].constraint].Argument, then)
	}
}

// leaveOut goes on without an optional argument, and so without the rules about it.
func (s *Searcher) leaveOut(arg *rules.Argument, then func()) {
	if arg != nil && arg.Optional && s.args[arg.Index].Form != rules.FormAbsent {
		s.tryValue(place{arg: arg.Index}, rules.Value{}, then)
	}
}

// complete infers the outputs after a move, unless that undoes what was sought, and judges the operation.
func (s *Searcher) complete(parent *candidate) {
	a := s.attempt
	defer func() { a.movesLeft-- }()
	if len(s.changes) > 0 && s.changed()&s.readByFormulas == 0 {
		s.judge(parent)
		return
	}
	// Several moves often come to the same.
	key := fingerprint(s.args)
	if a.completed[key] {
		return
	}
	a.completed[key] = true
	isLost := false
	moved := len(s.changes)
	s.try(s.infer, func() { isLost = !s.judge(parent) && len(s.changes) > moved })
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

// judge ranks the searcher's operation, which some changes have made of a parent, and queues it. It reports whether
// the operation meets the goal.
func (s *Searcher) judge(parent *candidate) bool {
	a := s.attempt
	key := fingerprint(s.args)
	if meetsGoal, isSeen := a.seen[key]; isSeen {
		return meetsGoal
	}
	if parent != nil && !a.isWide && slices.ContainsFunc(s.args, isWide) {
		a.wantsWidth = true
		return false
	}
	c := candidate{goalDistance: s.goalDistance()}
	a.seen[key] = c.meetsGoal()
	if parent != nil {
		c.moves = parent.moves + 1
		if c.goalDistance >= hopeless {
			return false
		}
	}
	if !a.alone {
		c.breaches = s.breaches(parent)
	}
	// The conversions keep a processor from fusing the steps, which would round them otherwise.
	c.cost = float64(costOfGoal*c.goalDistance) + float64(costOfMove*float64(c.moves))
	for _, b := range c.breaches {
		c.cost += b.cost
		c.failure = c.failure*1021 + uint64(b.constraint) + 1
	}
	c.operation = s.snapshot()
	a.queue = append(a.queue, &c)
	if a.best == nil || c.isBetterThan(a.best) {
		a.best = &c
	}
	return c.meetsGoal()
}

func isWide(v rules.Value) bool {
	return len(v.Dimensions) > 0 && slices.Max(v.Dimensions) > math.MaxInt32 || slices.ContainsFunc(v.Members, isWide)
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
	changed := s.changed()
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
		if isSame || c.Assertion == s.attempt.breaks {
			continue
		}
		if s.checks++; s.evaluator.MayHold(c.holds) {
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
