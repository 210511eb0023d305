package compliance

import (
	"fmt"
	"slices"

	"github.com/tosagen/tosagen/internal/rules"
)

// Locals names what one routine declares, in any language: arguments, variables and the indices of loops.
type Locals struct {
	Routine   *Routine
	Own       *rules.Argument // the argument whose routine this is, or nil
	arguments map[int64]string
	variables map[*rules.Variable]string
	loops     []*rules.Loop // those that are open, the innermost last
}

// NewLocals starts a routine, which is that of one argument unless own is nil.
func NewLocals(own *rules.Argument) Locals {
	return Locals{Routine: &Routine{}, Own: own, arguments: map[int64]string{}, variables: map[*rules.Variable]string{}}
}

// Open starts an assertion, and returns the index and the count of each of its loops.
func (l *Locals) Open(a *rules.Assertion, spell func(*rules.Expr) string) []Definition {
	var loops []Definition
	l.loops = nil
	for _, loop := range a.Loops {
		count := spell(loop.Count)
		l.loops = append(l.loops, loop)
		loops = append(loops, Definition{l.Index(loop), count})
	}
	return loops
}

// Rounds spells the parts of an expression that runs over a loop.
func (l *Locals) Rounds(e *rules.Expr, spell func(*rules.Expr) string) (count, index, body string) {
	count = spell(e.Loop.Count)
	l.loops = append(l.loops, e.Loop)
	index, body = l.Index(e.Loop), spell(e.Operands[0])
	l.loops = l.loops[:len(l.loops)-1]
	return count, index, body
}

// Index returns the name of an open loop's index.
func (l *Locals) Index(loop *rules.Loop) string { return fmt.Sprint("i", loop.DepthIn(l.loops)) }

// Argument returns the local that stands for an argument. If it is new, its value is format with the argument's place.
func (l *Locals) Argument(e *rules.Expr, local, format string) string {
	if l.Own != nil {
		return "v"
	}
	if l.arguments[e.Number] == "" {
		l.arguments[e.Number] = l.define(local, fmt.Sprintf(format, e.Number))
	}
	return l.arguments[e.Number]
}

// Variable returns the local that holds a variable.
func (l *Locals) Variable(v *rules.Variable, local string, spell func(*rules.Expr) string) string {
	if l.variables[v] == "" {
		loops := l.loops
		l.loops = nil
		l.variables[v] = l.define(local, spell(v.Value))
		l.loops = loops
	}
	return l.variables[v]
}

// define returns the name of a new local, which is longer than the one that was asked for if that is taken.
func (l *Locals) define(local, value string) string {
	for slices.ContainsFunc(l.Routine.Definitions, func(d Definition) bool { return d.Name == local }) {
		local += "_"
	}
	l.Routine.Definitions = append(l.Routine.Definitions, Definition{local, value})
	return local
}
