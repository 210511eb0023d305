package cpp

import (
	"slices"

	"github.com/tosagen/tosagen/gen/internal/compliance"
)

// An optimised routine takes several times as long to compile, and runs two or three times as fast. So only the busiest
// routines are marked for optimisation. The mark is a macro before the routine, and does not change its body.
const (
	optimizedChecks   = 64
	optimizedFormulas = 24
)

// optimizeBusiest marks the count heaviest routines. A routine's weight is the number of assertions of all operators
// that reach it. So the routines that many operators share come first, and then those of the slowest operators.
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
