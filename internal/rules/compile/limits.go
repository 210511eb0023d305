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

// maxListTerms bounds a list, which each definition or call could double. A rule that loops over a list has an
// assertion for each item, so a list may be larger than one assertion.
const maxListTerms = 10 * maxNodes

var errTooLarge = fmt.Errorf("written out, it is larger than the limit of %d terms", maxNodes)

// size counts the terms of t, with those of its items.
func (t term) size() int {
	size := 1
	if t.expr != nil {
		size += t.expr.Terms
	}
	for _, item := range t.items {
		size += item.term.size()
		for _, loop := range item.loops {
			size += loop.Count.Terms
		}
	}
	return size
}

// nameOf returns what a message calls an expression. One that no assertion can hold would take too long to spell.
func nameOf(e *rules.Expr) string {
	if e.Terms > maxNodes {
		return "a long expression"
	}
	return e.String()
}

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
		return errTooLarge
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
