package judge

import (
	"fmt"
	"slices"

	"github.com/tosagen/tosagen/internal/rules"
)

// A Tally counts one operator's operations in a model.
type Tally struct {
	Operator string
	Failing  int // those that the device cannot take, by any rule
	Total    int
}

// tally notes an operation, if the verdict is for a device.
func (v *trial) tally(s site, fails bool) {
	if v.Backend == "" {
		return
	}
	i := slices.IndexFunc(v.Tallies, func(t Tally) bool { return t.Operator == s.op.Operator })
	if i < 0 {
		i, v.Tallies = len(v.Tallies), append(v.Tallies, Tally{Operator: s.op.Operator})
	}
	if v.Tallies[i].Total++; fails {
		v.Tallies[i].Failing++
	}
}

// checkDeviceNesting is for an operation that the level allows. An assertion reads MAX_NESTING only if it is 0.
func (v *trial) checkDeviceNesting(s site) {
	backend := v.program.Backend()
	if backend == nil {
		return
	}
	if most, ok := backend.Maximum("MAX_NESTING"); ok && most > 0 && s.nesting > most {
		v.Violations = append(v.Violations, s.violation(rules.RuleBackend, "", nestingMessage(s, most)))
	}
}

func nestingMessage(s site, most int64) string {
	return fmt.Sprintf("it nests graphs %d deep, which exceeds MAX_NESTING = %d", s.nesting, most)
}
