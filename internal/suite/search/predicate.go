package search

import (
	"math"
	"slices"

	"github.com/tosagen/tosagen/internal/rules"
)

// hopeless is the distance of a predicate that no move can change.
const hopeless = 1e6

// needsAll reports whether an "and", "or", "all" or "any" gets the wanted value only if all of its parts do.
func needsAll(e *rules.Expr, want bool) bool {
	return (e.Kind == rules.KindAnd || e.Kind == rules.KindAll) == want
}

// distance returns 0 if a predicate has the wanted value. Otherwise it counts the comparisons that have to change, each
// with a fraction for how far apart its numbers are.
func (s *Searcher) distance(e *rules.Expr, want bool) float64 {
	switch e.Kind {
	case rules.KindFails:
		return s.distance(e.Operands[0], !want)
	case rules.KindAnd, rules.KindOr:
		return s.distanceOfOperands(e, want)
	case rules.KindAll, rules.KindAny:
		return s.distanceOfRounds(e, want)
	case rules.KindMeets:
		if s.evaluator.MayHold(e) == want {
			return 0
		}
		return hopeless
	case kindWithin:
		n, wanted := s.evaluator.Number(e.Operands[0]), s.bounds(e)
		if !rules.IsNumber(n) || wanted.isEmpty() {
			return 2
		}
		if wanted.has(n) {
			return 0
		}
		return distanceOfGap(wanted.gap(n))
	}
	a, b := s.evaluator.Number(e.Operands[0]), s.evaluator.Number(e.Operands[1])
	switch {
	case rules.Compare(e.Kind, a, b) == want:
		return 0
	case !rules.IsNumber(a) || !rules.IsNumber(b):
		return 2
	}
	return distanceOfGap(exactly(b).gap(a))
}

// distanceOfGap grows about as the logarithm, which math.Log2 might round otherwise on another processor.
func distanceOfGap(gap float64) float64 {
	fraction, bits := math.Frexp(gap)
	return 1 + (float64(bits)+fraction)/128
}

// bounds returns the interval of a "within".
func (s *Searcher) bounds(e *rules.Expr) interval {
	low, high := s.evaluator.Number(e.Operands[1]), s.evaluator.Number(e.Operands[2])
	if !rules.IsNumber(low) || !rules.IsNumber(high) {
		return interval{1, 0}
	}
	return interval{low, high}
}

func (s *Searcher) distanceOfOperands(e *rules.Expr, want bool) float64 {
	if !needsAll(e, want) {
		nearest := float64(hopeless)
		for i := 0; i < len(e.Operands) && nearest > 0; i++ {
			nearest = min(nearest, s.distance(e.Operands[i], want))
		}
		return nearest
	}
	sum := 0.0
	for i, operand := range e.Operands {
		n := testedForUnknown(e.Operands[i:])
		if want && n != nil && !s.attempt.allowsUnknown && s.evaluator.Number(n) != rules.Unknown {
			return hopeless
		}
		sum += s.distance(operand, want)
	}
	return sum
}

func (s *Searcher) distanceOfRounds(e *rules.Expr, want bool) float64 {
	count := s.evaluator.Number(e.Loop.Count)
	if count == rules.Unknown {
		return float64(rules.Flag(!want)) * 2
	}
	if !needsAll(e, want) {
		_, nearest := s.nearestRound(e, want, count)
		return nearest
	}
	sum := 0.0
	for i := range count {
		sum += s.distanceInRound(e, want, i)
	}
	return sum
}

func (s *Searcher) distanceInRound(e *rules.Expr, want bool, round int64) (distance float64) {
	s.evaluator.InRound(e.Loop, round, func() { distance = s.distance(e.Operands[0], want) })
	return distance
}

// nearestRound returns the round in which a loop's body is nearest to the wanted value, and its distance.
func (s *Searcher) nearestRound(e *rules.Expr, want bool, count int64) (round int64, nearest float64) {
	const withoutRounds = 16
	if count <= 0 {
		return 0, withoutRounds
	}
	nearest = math.Inf(1)
	for i := count - 1; i >= 0 && nearest > 0; i-- {
		if distance := s.distanceInRound(e, want, i); distance < nearest {
			round, nearest = i, distance
		}
	}
	return round, nearest
}

// movePredicate goes on with each move that brings a predicate nearer to the wanted value, which it must not have yet.
func (s *Searcher) movePredicate(e *rules.Expr, want bool, then func()) {
	switch e.Kind {
	case rules.KindFails:
		s.movePredicate(e.Operands[0], !want, then)
	case rules.KindAnd, rules.KindOr:
		s.moveOperands(e, want, then)
	case rules.KindAll, rules.KindAny:
		s.moveRounds(e, want, then)
	case rules.KindMeets:
	case kindWithin:
		s.moveWithin(e.Operands[0], s.bounds(e), then)
	default:
		s.moveComparison(e, want, then)
	}
}

// moveWithin also tries both ends of a window, since other rules may round a number only up or only down.
func (s *Searcher) moveWithin(n *rules.Expr, window interval, then func()) {
	isOfBound := n.Kind == rules.KindSubtract
	if isOfBound && s.countsTwice(n.Operands[0]) {
		if now := s.evaluator.Number(n); rules.IsNumber(now) {
			s.move(n, exactly(now/2+window.nearest(now)/2), then)
		}
	}
	s.move(n, window, then)
	if window.low < window.high && window.high < greatest {
		s.move(n, exactly(window.low), then)
		s.move(n, exactly(window.high), then)
	}
	if isOfBound {
		s.nudgeRepeated(n, then)
	}
}

// countsTwice reports whether a number adds inputs to outputs, which may follow them and so double a step.
func (s *Searcher) countsTwice(n *rules.Expr) bool {
	if n.Kind != rules.KindAdd {
		return false
	}
	read := argumentsOf(n)
	return read&s.readByFormulas != 0 && read&^s.readByFormulas != 0
}

// nudgeRepeated moves by one each number that an expression reads twice, since working it backwards then misses.
func (s *Searcher) nudgeRepeated(e *rules.Expr, then func()) {
	var read []string
	e.Walk(func(part *rules.Expr) {
		isNamedNumber := part.Name != "" && (part.Kind == rules.KindVariable || part.Kind == rules.KindElement)
		if !isNamedNumber || readsIndex(part) {
			return
		}
		if now := s.evaluator.Number(part); rules.IsNumber(now) && slices.Contains(read, part.Name) {
			s.move(part, exactly(now).apply(rules.KindAdd, 1), then)
			s.move(part, exactly(now).apply(rules.KindSubtract, 1), then)
		}
		read = append(read, part.Name)
	})
}

func (s *Searcher) moveOperands(e *rules.Expr, want bool, then func()) {
	for i, operand := range e.Operands {
		if n := testedForUnknown(e.Operands[i:]); want && n != nil && s.evaluator.Number(n) != rules.Unknown {
			s.forget(n, then)
			return
		}
		if distance := s.distance(operand, want); distance == 0 || distance >= hopeless {
			continue
		}
		s.movePredicate(operand, want, then)
		if needsAll(e, want) {
			return // the later operands get their turn in the operations that follow from these moves
		}
	}
}

// roundsToMove returns the rounds of a loop in which moves are tried: the last, and the first few.
func roundsToMove(count int64) []int64 {
	const most = 5
	if count <= 0 {
		return nil
	}
	rounds := []int64{count - 1}
	for i := range min(count, most) - 1 {
		rounds = append(rounds, i)
	}
	return rounds
}

func (s *Searcher) moveRounds(e *rules.Expr, want bool, then func()) {
	count := s.evaluator.Number(e.Loop.Count)
	moveRound := func(round int64) {
		s.evaluator.InRound(e.Loop, round, func() { s.movePredicate(e.Operands[0], want, then) })
	}
	if needsAll(e, want) {
		for round := range count {
			if s.distanceInRound(e, want, round) > 0 {
				moveRound(round)
				return
			}
		}
		return
	}
	if count > 0 {
		nearest, _ := s.nearestRound(e, want, count)
		moveRound(nearest)
		for _, round := range roundsToMove(count) {
			if round != nearest {
				moveRound(round)
			}
		}
	}
	const longestToGrow = 4
	if count < longestToGrow {
		s.move(e.Loop.Count, exactly(max(count, 0)+1), then)
	}
}

func (s *Searcher) moveComparison(e *rules.Expr, want bool, then func()) {
	kind := e.Kind
	if !want {
		kind = kind.Opposite()
	}
	for side, operand := range e.Operands {
		other := s.evaluator.Number(e.Operands[1-side])
		switch {
		case rules.IsNumber(other):
			for _, wanted := range satisfying(kind, other) {
				s.move(operand, wanted, then)
			}
		case !rules.IsNumber(s.evaluator.Number(operand)):
			s.move(operand, anyNumber, then)
		}
		kind = mirrored(kind)
	}
}

// forget goes on with each move that makes a number unknown.
func (s *Searcher) forget(e *rules.Expr, then func()) {
	if s.evaluator.Number(e) == rules.Unknown {
		then()
		return
	}
	if !s.attempt.allowsUnknown {
		return
	}
	x := e.Operands
	switch e.Kind {
	case rules.KindVariable:
		s.forget(e.Variable.Value, then)
	case rules.KindKnown:
		s.forget(x[0], func() { s.forget(x[1], then) })
	case rules.KindSum, rules.KindProduct:
		for _, round := range roundsToMove(s.evaluator.Number(e.Loop.Count)) {
			s.evaluator.InRound(e.Loop, round, func() { s.forget(x[0], then) })
		}
	case rules.KindChoose:
		s.forget(x[2], then)
		s.forget(x[3], then)
	case rules.KindRank, rules.KindDimension, rules.KindNamedSize, rules.KindElement:
		if p, ok := s.placeOf(x[0]); ok {
			s.forgetAt(p, e, then)
		}
	case rules.KindAdd, rules.KindSubtract, rules.KindMultiply, rules.KindDivide, rules.KindRemainder,
		rules.KindMin, rules.KindMax, rules.KindPow2, rules.KindBitLength:
		for _, operand := range x {
			s.forget(operand, then)
		}
	}
}

func (s *Searcher) forgetAt(p place, e *rules.Expr, then func()) {
	v := *s.at(p)
	switch {
	case e.Kind == rules.KindElement:
		if s.beyondFiles {
			v.Numbers = withNumber(v.Numbers, s.evaluator.Number(e.Operands[1]), rules.Unknown)
			s.tryValue(p, v, then)
		}
	case v.Form != rules.FormTensor:
	case v.Constant && !s.beyondFiles:
		s.attempt.refuse("a constant's shape is always known")
	case e.Kind == rules.KindRank:
		v.Form, v.Dimensions = rules.FormUnranked, nil
		s.tryValue(p, v, then)
	default:
		s.reshape(p, withNumber(v.Dimensions, s.evaluator.Number(e.Operands[1]), rules.Unknown), then)
	}
}
