package rules

import (
	"fmt"

	"github.com/tosagen/tosagen/spec"
)

// Assertion is one thing that must hold for an operation.
type Assertion struct {
	Rule     Rule
	Argument *Argument // whom a violation names; nil for the whole operation
	// Loops, the outermost first, say for what Holds must be true. Only the first failure is reported, and a loop
	// whose count is unknown has no rounds.
	Loops       []*Loop
	Holds       *Expr        // a truth
	Message     []Part       // may use the loops' indices
	Needs       []spec.Offer // a target that met one of these would be rid of the violation
	Condition   *Condition   // where it was written; nil for what the XML says
	Restriction *Restriction // the same for a backend's rule; nil for what its maxima say
	Pos         spec.Pos
}

// PartKind says how a [Part] of a message is printed.
type PartKind string

// The kinds of part.
const (
	PartText    PartKind = "text"    // Text
	PartNumber  PartKind = "number"  // the number Expr, or "?"
	PartType    PartKind = "type"    // the name of the type Expr, or "?"
	PartEnum    PartKind = "enum"    // the name of Enum's value with the number Expr, or else as PartNumber
	PartContent PartKind = "content" // the one number that the value Expr holds; a real one as by C's %g, or "nan"
	PartShape   PartKind = "shape"   // the dimensions of the value Expr, as "[1,?,3]", or "?" if it has no rank
	PartNumbers PartKind = "numbers" // the numbers that the value Expr holds, likewise
	PartLacks   PartKind = "lacks"   // what the target lacks of the assertion's Needs: "requires doubleround"
	PartLevel   PartKind = "level"   // the name of the target's level
)

// Part is a piece of a message. If a PartNumber is a fault, the whole message is instead the first such part's Text
// and " overflows 64 bits" or " divides by zero".
type Part struct {
	Kind PartKind
	Text string // for a part with an Expr, how that was written
	Expr *Expr
	Enum *spec.Enum
}

// walk visits every expression in the assertion, but not the definitions of variables.
func (a *Assertion) walk(visit func(*Expr)) {
	for _, loop := range a.Loops {
		loop.Count.walk(visit)
	}
	a.Holds.walk(visit)
	for _, part := range a.Message {
		if part.Expr != nil {
			part.Expr.walk(visit)
		}
	}
}

// walkWithVariables visits every expression in some assertions, and in the variables that they use.
func walkWithVariables(assertions []*Assertion, visit func(*Expr)) {
	for _, a := range assertions {
		a.walk(visit)
	}
	for _, v := range Variables(assertions) {
		v.Value.walk(visit)
	}
}

// isOwn reports whether the assertion reads nothing of the operation but its own argument.
func (a *Assertion) isOwn() bool {
	if a.Argument == nil {
		return false
	}
	readsMore := false
	a.walk(func(e *Expr) {
		isAnotherArgument := e.Kind == KindArgument && e.Number != int64(a.Argument.Index)
		readsMore = readsMore || isAnotherArgument || e.Kind == KindVariable
	})
	return !readsMore
}

func (a *Assertion) readsTarget() bool {
	reads := false
	a.walk(func(e *Expr) { reads = reads || e.Kind == KindMeets })
	return reads
}

// Variables returns the variables that some assertions use, each after those that it uses itself.
func Variables(assertions []*Assertion) []*Variable {
	var used []*Variable
	seen := map[*Variable]bool{}
	var note func(*Expr)
	note = func(e *Expr) {
		if e.Kind == KindVariable && !seen[e.Variable] {
			seen[e.Variable] = true
			e.Variable.Value.walk(note)
			used = append(used, e.Variable)
		}
	}
	for _, a := range assertions {
		a.walk(note)
	}
	return used
}

// Limits on one assertion, far above what the specification needs.
const (
	maxNodes = 5000
	maxLoops = 4
)

func (a *Assertion) checkSize() error {
	size := a.Holds.size
	for _, part := range a.Message {
		if part.Expr != nil {
			size += part.Expr.size
		}
	}
	if size > maxNodes {
		return fmt.Errorf("written out, it is larger than the limit of %d terms", maxNodes)
	}
	if len(a.Loops)+a.Holds.loopDepth() > maxLoops {
		return fmt.Errorf("its loops nest deeper than the limit of %d", maxLoops)
	}
	return nil
}

func (e *Expr) loopDepth() int {
	if e.Kind == KindVariable {
		return e.Variable.Value.loopDepth()
	}
	depth := 0
	for _, operand := range e.Operands {
		depth = max(depth, operand.loopDepth())
	}
	if e.Loop != nil && e.Kind != KindIndex {
		depth++
	}
	return depth
}
