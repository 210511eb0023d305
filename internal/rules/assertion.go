package rules

import (
	"github.com/tosagen/tosagen/spec"
)

// Assertion is one thing that must hold for an operation.
type Assertion struct {
	Rule     Rule
	Argument *Argument // whom a violation names; nil for the whole operation
	// Loops, the outermost first, say for what Holds must be true. Only the first failure is reported, and a loop
	// whose count is unknown has no rounds.
	Loops       []*Loop
	Holds       *Expr        // a predicate
	Plain       *Expr        // Holds as it is written, if lower bounds for unknown dimensions were added; else nil
	Excused     *Expr        // the part of Holds that is true where the rule's "if" does not apply; or nil
	Message     []Part       // may use the loops' indices
	Needs       []spec.Offer // a target that met one of these would be rid of the violation
	Condition   *Condition   // where it was written; nil for what the XML says
	Restriction *Restriction // the same for a backend's rule; nil for what its maxima say
	Text        string       // what the XML or a backend's maxima say; see Written
	LimitsWork  bool         // it is no rule of TOSA or of a device, but refuses what would take too long to check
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

// Walk visits every expression in the assertion, but not the definitions of variables.
func (a *Assertion) Walk(visit func(*Expr)) {
	for _, loop := range a.Loops {
		loop.Count.Walk(visit)
	}
	a.Holds.Walk(visit)
	for _, part := range a.Message {
		if part.Expr != nil {
			part.Expr.Walk(visit)
		}
	}
}

// WalkWithVariables visits every expression in some assertions, and in the variables that they use.
func WalkWithVariables(assertions []*Assertion, visit func(*Expr)) {
	for _, a := range assertions {
		a.Walk(visit)
	}
	for _, v := range Variables(assertions) {
		v.Value.Walk(visit)
	}
}

// Variables returns the variables that some assertions use, each after those that it uses itself.
func Variables(assertions []*Assertion) []*Variable {
	return variablesIn(func(visit func(*Expr)) {
		for _, a := range assertions {
			a.Walk(visit)
		}
	})
}

func variablesIn(walk func(visit func(*Expr))) []*Variable {
	var used []*Variable
	seen := map[*Variable]bool{}
	var note func(*Expr)
	note = func(e *Expr) {
		if e.Kind == KindVariable && !seen[e.Variable] {
			seen[e.Variable] = true
			e.Variable.Value.Walk(note)
			used = append(used, e.Variable)
		}
	}
	walk(note)
	return used
}

// Name returns the name of the condition or the backend's rule that the assertion comes from, or "".
func (a *Assertion) Name() string {
	switch {
	case a.Condition != nil:
		return a.Condition.Name
	case a.Restriction != nil:
		return a.Restriction.Name
	}
	return ""
}

// Written returns the rule as its source says it, on one line. What the XML says of an argument does not repeat the
// argument's name: "rank is 1 to MAX_RANK".
func (a *Assertion) Written() string {
	switch {
	case a.Condition != nil:
		return a.Condition.Text
	case a.Restriction != nil:
		return a.Restriction.Text
	}
	return a.Text
}

// Condition is one rule of a file of conditions. It gives an operator one assertion, or one for each item that it
// loops over.
type Condition struct {
	Name  string       // unique in its file
	Since spec.Version // zero if it always held
	Until spec.Version // the last version for which it holds; zero if it still does
	Note  string       // where and why it departs from the pseudocode; usually empty
	Pos   spec.Pos
	Text  string // the rule as it is written, on one line: "for step in stride: step >= 1"
}
