package released

import (
	"fmt"
	"slices"

	"github.com/tosagen/tosagen/internal/rules"
)

// locals names what one routine declares, in Go or Python: arguments, variables and the indices of loops.
type locals struct {
	routine   *Routine
	own       *rules.Argument // the argument whose routine this is, or nil
	arguments map[int64]string
	variables map[*rules.Variable]string
	loops     []*rules.Loop // those that are open, the innermost last
}

// newLocals starts a routine, which is that of one argument unless own is nil.
func newLocals(own *rules.Argument) locals {
	return locals{routine: &Routine{}, own: own, arguments: map[int64]string{}, variables: map[*rules.Variable]string{}}
}

// open starts an assertion, and returns the index and the count of each of its loops.
func (l *locals) open(a *rules.Assertion, spell func(*rules.Expr) string) []Definition {
	var loops []Definition
	l.loops = nil
	for _, loop := range a.Loops {
		count := spell(loop.Count)
		l.loops = append(l.loops, loop)
		loops = append(loops, Definition{l.index(loop), count})
	}
	return loops
}

// rounds spells the parts of an expression that runs over a loop.
func (l *locals) rounds(e *rules.Expr, spell func(*rules.Expr) string) (count, index, body string) {
	count = spell(e.Loop.Count)
	l.loops = append(l.loops, e.Loop)
	index, body = l.index(e.Loop), spell(e.Operands[0])
	l.loops = l.loops[:len(l.loops)-1]
	return count, index, body
}

// index returns the name of an open loop's index.
func (l *locals) index(loop *rules.Loop) string { return fmt.Sprint("i", loop.DepthIn(l.loops)) }

// argument returns the local that stands for an argument. If it is new, its value is format with the argument's place.
func (l *locals) argument(e *rules.Expr, local, format string) string {
	if l.own != nil {
		return "v"
	}
	if l.arguments[e.Number] == "" {
		l.arguments[e.Number] = l.define(local, fmt.Sprintf(format, e.Number))
	}
	return l.arguments[e.Number]
}

// variable returns the local that holds a variable.
func (l *locals) variable(v *rules.Variable, local string, spell func(*rules.Expr) string) string {
	if l.variables[v] == "" {
		loops := l.loops
		l.loops = nil
		l.variables[v] = l.define(local, spell(v.Value))
		l.loops = loops
	}
	return l.variables[v]
}

// define returns the name of a new local, which is longer than the one that was asked for if that is taken.
func (l *locals) define(local, value string) string {
	for slices.ContainsFunc(l.routine.Definitions, func(d Definition) bool { return d.Name == local }) {
		local += "_"
	}
	l.routine.Definitions = append(l.routine.Definitions, Definition{local, value})
	return local
}
