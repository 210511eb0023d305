package cpp

import (
	"slices"

	"github.com/tosagen/tosagen/gen/internal/compliance"
)

// To optimise a routine takes a compiler five times as long as to translate it, and makes it two or three times as
// fast. So only the busiest are optimised. That is a hint to the compiler, and the source code is the same either way.
const (
	optimizedChecks   = 64
	inlinedChecks     = 14 // of those, the very busiest may be put into their callers
	optimizedFormulas = 24
)

// effort is the macro that stands before a routine.
type effort string

const (
	unoptimized effort = "TOSAGEN_PLAIN "
	optimized   effort = "TOSAGEN_CALLED "
	inlined     effort = ""
)

// spendEffort ranks routines by the operators that reach them, where an operator counts as much as it has assertions.
// What many operators share comes first then, and next what the slowest ones need.
func spendEffort(routines []*Routine, entries map[*Layout]*Routine, optimizedCount, inlinedCount int) {
	weights := map[*Routine]int{}
	for layout, entry := range entries {
		reached := map[*Routine]bool{}
		entry.reach(reached)
		for routine := range reached {
			weights[routine] += len(compliance.Lowered(layout.Operator).Assertions)
		}
	}
	slices.SortStableFunc(routines, func(a, b *Routine) int { return weights[b] - weights[a] })
	for rank, routine := range routines {
		switch {
		case rank < inlinedCount && len(routine.calls) == 0:
			routine.effort = inlined
		case rank < optimizedCount:
			routine.effort = optimized
		default:
			routine.effort = unoptimized
		}
	}
}

func (r *Routine) reach(reached map[*Routine]bool) {
	reached[r] = true
	for _, called := range r.calls {
		called.reach(reached)
	}
}
