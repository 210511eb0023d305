package check

import "github.com/tosagen/tosagen/internal/rules"

// An Evaluator computes single expressions, for a search that wants to know why an assertion fails. It is not safe for
// concurrent use.
type Evaluator struct{ ev evaluator }

// Evaluator returns an evaluator for an operation's arguments. The caller may change them between any two calls.
func (c *Checker) Evaluator(args []rules.Value) *Evaluator {
	return &Evaluator{evaluator{Checker: c, args: args}}
}

// Number computes an expression that gives a number.
func (e *Evaluator) Number(number *rules.Expr) int64 { return e.ev.number(number) }

// MayHold reports whether a predicate may hold.
func (e *Evaluator) MayHold(predicate *rules.Expr) bool { return e.ev.mayHold(predicate) }

// InRound calls a function while a loop's index has some value.
func (e *Evaluator) InRound(loop *rules.Loop, index int64, body func()) {
	depth := len(e.ev.rounds)
	e.ev.rounds = append(e.ev.rounds, round{loop, index})
	body()
	e.ev.rounds = e.ev.rounds[:depth]
}
