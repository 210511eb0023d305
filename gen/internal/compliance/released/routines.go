package released

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/tosagen/tosagen/gen/internal/compliance"
	"github.com/tosagen/tosagen/internal/rules"
)

// routineSet spells operators' assertions in one language, with a routine apart for each argument's own.
type routineSet struct {
	tables               *compliance.Builder
	spell                func(assertions []*rules.Assertion, own *rules.Argument) *compliance.Routine
	argumentPrefix       string // a number follows it, in the name of an argument's routine
	operators, arguments []*compliance.Routine
}

// add returns the routine that checks an operator. It has the given name unless an earlier operator shares it.
func (s *routineSet) add(op *compliance.Operator, name string) *compliance.Routine {
	lowered := compliance.Lowered(op)
	joint := s.spell(s.tables.ForOldTemplates(lowered.Joint), nil)
	for _, arg := range lowered.Arguments {
		if own := s.tables.ForOldTemplates(arg.Own); len(own) > 0 {
			routine := share(&s.arguments, s.spell(own, arg), fmt.Sprint(s.argumentPrefix, len(s.arguments)+1))
			joint.Calls = append(joint.Calls, compliance.Call{Routine: routine.Name, Argument: arg.Index, Name: arg.Name})
		}
	}
	routine := share(&s.operators, joint, name)
	routine.Operators = append(routine.Operators, op.Constant)
	return routine
}

// share returns an earlier routine with the same code, or else names this one and keeps it.
func share(all *[]*compliance.Routine, routine *compliance.Routine, name string) *compliance.Routine {
	for _, earlier := range *all {
		startsAlike := slices.Equal(earlier.Calls, routine.Calls) && slices.Equal(earlier.Definitions, routine.Definitions)
		if startsAlike && reflect.DeepEqual(earlier.Checks, routine.Checks) {
			return earlier
		}
	}
	routine.Name = name
	*all = append(*all, routine)
	return routine
}
