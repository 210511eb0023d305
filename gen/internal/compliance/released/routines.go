package released

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/tosagen/tosagen/gen/internal/compliance"
	"github.com/tosagen/tosagen/internal/rules"
)

// Routine is some assertions, spelled as one function. Operators and arguments whose code is the same share one.
type Routine struct {
	Name        string
	Operators   []*compliance.Constant // whom it checks; empty for the routine of an argument
	Calls       []Call                 // the routines of the arguments
	Definitions []Definition           // the arguments and variables that Checks use
	Checks      []Check
}

// Call runs the routine of one argument.
type Call struct {
	Routine  string
	Argument int    // counted from 0
	Name     string // of the argument
}

// Definition is a local variable.
type Definition struct{ Name, Value string }

// Check is one assertion. Its fields are source code.
type Check struct {
	Loops    []Definition // each index, and what it stays below
	Holds    string
	Rule     string
	Argument string
	Needs    compliance.Requirements
	Message  string
}

// routineSet spells operators' assertions in one language, with a routine apart for each argument's own.
type routineSet struct {
	tables               *compliance.Builder
	spell                func(assertions []*rules.Assertion, own *rules.Argument) *Routine
	argumentPrefix       string // a number follows it, in the name of an argument's routine
	operators, arguments []*Routine
}

// add returns the routine that checks an operator. It has the given name unless an earlier operator shares it.
func (s *routineSet) add(op *compliance.Operator, name string) *Routine {
	lowered := compliance.Lowered(op)
	joint := s.spell(s.tables.ForOldTemplates(lowered.Joint), nil)
	for _, arg := range lowered.Arguments {
		if own := s.tables.ForOldTemplates(arg.Own); len(own) > 0 {
			routine := share(&s.arguments, s.spell(own, arg), fmt.Sprint(s.argumentPrefix, len(s.arguments)+1))
			joint.Calls = append(joint.Calls, Call{Routine: routine.Name, Argument: arg.Index, Name: arg.Name})
		}
	}
	routine := share(&s.operators, joint, name)
	routine.Operators = append(routine.Operators, op.Constant)
	return routine
}

// share returns an earlier routine with the same code, or else names this one and keeps it.
func share(all *[]*Routine, routine *Routine, name string) *Routine {
	for _, earlier := range *all {
		if slices.Equal(earlier.Calls, routine.Calls) && slices.Equal(earlier.Definitions, routine.Definitions) &&
			reflect.DeepEqual(earlier.Checks, routine.Checks) {
			return earlier
		}
	}
	routine.Name = name
	*all = append(*all, routine)
	return routine
}
