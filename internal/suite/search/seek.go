package search

import (
	"cmp"
	"slices"

	"github.com/tosagen/tosagen/internal/rules"
)

// Limits on how often the search for one operator's suite evaluates an assertion. The specification's operators stay
// below the first; a device with hundreds of rules for one operator reaches the second.
const (
	checksBeforeHurry = 750_000
	mostChecks        = 5_000_000
)

func (s *Searcher) isHurried() bool { return s.checks > checksBeforeHurry }

// seek pursues a goal from each start in turn, until it finds an operation that lacks nothing.
func (s *Searcher) seek(g goal, nearer ...*operation) *candidate {
	starts := slices.Concat(nearer, []*operation{g.start, s.starts.basic, s.starts.smallest})
	if g.isLarge {
		slices.Reverse(starts[len(starts)-2:])
	}
	if g.patience == littlePatience && g.breaks == nil {
		starts = starts[:len(starts)-1]
	}
	if s.isHurried() && !g.alone {
		g.patience = min(g.patience, littlePatience)
	}
	best := s.seekFrom(g, starts, nil)
	if best.breaksOneRule() || best.goalDistance >= hopeless {
		return best
	}
	if g.isLarge && best.meetsGoal() && !s.isHurried() {
		best = s.seekFrom(g, s.startsByWidth(), best)
	}
	if best.wantsWidth && !best.breaksOneRule() {
		g.isWide = true
		best = s.seekFrom(g, starts, best)
	}
	hasLeftBasic := !haveSameLayout(best.types, s.starts.basic.types)
	if !best.breaksOneRule() && (hasLeftBasic || !best.meetsGoal()) {
		best = s.seekFrom(g, s.unusualStarts(), best)
	}
	if !best.meetsGoal() {
		best = s.seekFrom(g, []*operation{g.lastResort}, best)
	}
	return best
}

// seekFrom returns the best of what some starts lead to, and of what was found before. It goes on from an operation
// with large constants, in case another has smaller ones.
func (s *Searcher) seekFrom(g goal, starts []*operation, best *candidate) *candidate {
	const manyElements = 4096
	for i, start := range starts {
		if start == nil || slices.Contains(starts[:i], start) {
			continue
		}
		found := s.pursue(g, start)
		met := found.setbacks
		if best != nil {
			met = setbacks{cmp.Or(best.obstacle, met.obstacle), best.wantsWidth || met.wantsWidth}
		}
		isSmaller := found.isPerfect() && best.isPerfect() && constantElements(found.args) < constantElements(best.args)
		if found.isBetterThan(best) && !best.isPerfect() || isSmaller {
			best = found
		}
		best.setbacks = met
		// Another start seldom parts related assertions, unless they are about sizes or a device's.
		isGoodEnough := best.isPerfect() || best.breaksOneRule() && !g.isLarge && g.breaks.Rule != rules.RuleBackend
		if best.goalDistance >= hopeless || isGoodEnough && constantElements(best.args) <= manyElements {
			break
		}
	}
	return best
}

// constantElements counts what a file has to hold of some values.
func constantElements(values []rules.Value) (count float64) {
	for i := range values {
		if v := &values[i]; v.Form == rules.FormTensor && v.Constant {
			count += float64(max(elementCount(v), 0))
		}
	}
	return count
}
