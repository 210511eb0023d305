package compile

import (
	"fmt"

	"github.com/tosagen/tosagen/internal/rules"
)

// Limits on one assertion, far above what the specification needs.
const (
	maxNodes = 5000
	maxLoops = 4
)

func checkSize(a *rules.Assertion) error {
	size := a.Holds.Terms
	for _, loop := range a.Loops {
		size += loop.Count.Terms
	}
	for _, part := range a.Message {
		if part.Expr != nil {
			size += part.Expr.Terms
		}
	}
	if size > maxNodes {
		return fmt.Errorf("written out, it is larger than the limit of %d terms", maxNodes)
	}
	if len(a.Loops)+loopDepth(a.Holds) > maxLoops {
		return fmt.Errorf("its loops nest deeper than the limit of %d", maxLoops)
	}
	return nil
}

func loopDepth(e *rules.Expr) int {
	if e.Kind == rules.KindVariable {
		return loopDepth(e.Variable.Value)
	}
	depth := 0
	for _, operand := range e.Operands {
		depth = max(depth, loopDepth(operand))
	}
	if e.Loop != nil && e.Kind != rules.KindIndex {
		depth = max(depth+1, loopDepth(e.Loop.Count))
	}
	return depth
}
