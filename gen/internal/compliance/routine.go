package compliance

import (
	"fmt"

	"github.com/tosagen/tosagen/internal/rules"
)

// Routine is some assertions, spelled as one function. Operators and arguments whose code is the same share one.
type Routine struct {
	Name        string
	Operators   []*Constant  // whom it checks; empty for the routine of an argument
	Calls       []Call       // the routines of the arguments
	Definitions []Definition // the arguments and variables that Checks use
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
	Needs    Requirements
	Message  string
}

// routineList holds routines of which no two have the same code.
type routineList struct {
	all    []*Routine
	byCode map[string]*Routine
}

// share returns an earlier routine with the same code, or else names this one and keeps it.
func (l *routineList) share(routine *Routine, name string) *Routine {
	code := fmt.Sprintf("%#v", routine)
	if earlier := l.byCode[code]; earlier != nil {
		return earlier
	}
	routine.Name = name
	l.byCode[code] = routine
	l.all = append(l.all, routine)
	return routine
}

// RoutineSet spells operators' assertions in one language, with a routine apart for each argument's own.
type RoutineSet struct {
	spell                func(assertions []*rules.Assertion, own *rules.Argument) *Routine
	argumentPrefix       string // a number follows it, in the name of an argument's routine
	operators, arguments routineList
}

// NewRoutineSet returns an empty set.
func NewRoutineSet(argumentPrefix string, spell func([]*rules.Assertion, *rules.Argument) *Routine) *RoutineSet {
	return &RoutineSet{
		spell: spell, argumentPrefix: argumentPrefix,
		operators: routineList{byCode: map[string]*Routine{}}, arguments: routineList{byCode: map[string]*Routine{}},
	}
}

// Add returns the routine that checks an operator. It has the given name unless an earlier operator shares it.
func (s *RoutineSet) Add(op *Operator, name string) *Routine {
	joint := s.spell(op.rules.Joint, nil)
	for _, arg := range op.rules.Arguments {
		if len(arg.Own) == 0 {
			continue
		}
		own := s.arguments.share(s.spell(arg.Own, arg), fmt.Sprint(s.argumentPrefix, len(s.arguments.all)+1))
		joint.Calls = append(joint.Calls, Call{own.Name, arg.Index, arg.Name})
	}
	routine := s.operators.share(joint, name)
	routine.Operators = append(routine.Operators, op.Constant)
	return routine
}

// Operators returns the routines that check whole operations.
func (s *RoutineSet) Operators() []*Routine { return s.operators.all }

// Arguments returns the routines that check one argument.
func (s *RoutineSet) Arguments() []*Routine { return s.arguments.all }
