package cpp

import (
	"slices"

	"github.com/tosagen/tosagen/gen/internal/compliance"
)

// To optimise a routine takes a compiler several times as long as to translate it, and makes it two or three times as
// fast. So only the busiest are optimised. That is a hint to the compiler, and the source code is the same either way.
const (
	optimizedChecks   = 64
	optimizedFormulas = 24
)

// optimizeBusiest marks some routines. It ranks them by the operators that reach them, where an operator counts as much
// as it has assertions. What many operators share comes first then, and next what the slowest ones need.
func optimizeBusiest(count int, routines []*Routine, entries map[*Layout]*Routine) {
	weights := map[*Routine]int{}
	for layout, entry := range entries {
		reached := map[*Routine]bool{}
		entry.reach(reached)
		for routine := range reached {
			weights[routine] += len(compliance.Lowered(layout.Operator).Assertions)
		}
	}
	slices.SortStableFunc(routines, func(a, b *Routine) int { return weights[b] - weights[a] })
	for _, routine := range routines[:min(count, len(routines))] {
		routine.isOptimized = true
	}
}

func (r *Routine) reach(reached map[*Routine]bool) {
	reached[r] = true
	for _, called := range r.calls {
		called.reach(reached)
	}
}
