package judge

import (
	"github.com/tosagen/tosagen/internal/model/graph"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/internal/rules/check"
)

// limits are the maxima of a level or a device that the graph's own rules read.
type limits struct {
	nesting  int64 // how many graphs may be around an operation
	rank     int64
	log2Size int64
}

// newLimits takes the maxima from a function that returns [rules.Unknown] for one that is not set.
func newLimits(maximum func(name string) int64) limits {
	atMost := func(name string, bound int64) int64 {
		if value := maximum(name); value != rules.Unknown {
			return min(value, bound)
		}
		return bound
	}
	return limits{
		nesting:  atMost("MAX_NESTING", graph.MaxNesting),
		rank:     atMost("MAX_RANK", graph.MaxRank),
		log2Size: atMost("MAX_LOG2_SIZE", 63),
	}
}

func limitsOf(level *check.Checker) limits { return newLimits(level.Maximum) }

// deviceLimits are those of the program's backend, and limit nothing if it has none.
func (j *Judge) deviceLimits() limits {
	device := newLimits(func(name string) int64 {
		if backend := j.program.Backend(); backend != nil {
			if value, isSet := backend.Maximum(name); isSet {
				return value
			}
		}
		return rules.Unknown
	})
	if device.nesting == 0 { // the program refuses the operators that have graphs
		device.nesting = graph.MaxNesting
	}
	return device
}
