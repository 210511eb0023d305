package interpret

import (
	"fmt"

	"github.com/tosagen/tosagen/spec"
)

// Verdict is what the pseudocode says of an operation.
type Verdict uint8

// The verdicts.
const (
	Accepted  Verdict = iota // every ERROR_IF that is reached is false, and no REQUIRE is known to fail
	Refused                  // an ERROR_IF is true, or a REQUIRE is false
	Undecided                // neither is certain
)

// Result is the outcome of one run.
type Result struct {
	Verdict Verdict
	// Fired are the checks that refuse the operation, in the order in which they were reached. As in the specification,
	// a run goes on after the first.
	Fired []*Check
	Doubt Doubt // the first reason not to decide, or else a loop without end. Only Undecided always has one
}

// Cause sorts the reasons why an operation is undecided.
type Cause uint8

// The causes.
const (
	Slip     Cause = iota // the code has a mistake or prose, or asks for something that the operation does not have
	Data                  // an ERROR_IF depends on what is not known
	TooLarge              // the code reads a constant at more positions than are tried
	Endless               // a loop or a recursion passed its limit
)

// Doubt is the line because of which an operation is undecided.
type Doubt struct {
	Cause Cause
	Pos   spec.Pos
	Check *Check // the one that could not be decided; nil if the doubt is about another statement

	subject fmt.Stringer
	reason  string
}

// Subject returns the expression or the statement that is in doubt.
func (d Doubt) Subject() string {
	const longest = 100
	return fmt.Sprintf("%.*s", longest, d.subject)
}

// String returns words such as "input1[i] is past the end".
func (d Doubt) String() string { return d.Subject() + " " + d.reason }

// String returns the statement.
func (c *Check) String() string { return c.Text }
