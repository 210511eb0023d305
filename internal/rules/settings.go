package rules

import (
	"cmp"
	"slices"

	"github.com/tosagen/tosagen/spec"
)

// A setting is the arguments of an operation of which only flags and enum values are known. With a tuple's types, the
// settings show whether any operation can have that tuple.

// JudgesSettings reports whether the specification refuses some flags and enum values by rules of this kind.
func (r Rule) JudgesSettings() bool { return r == RuleCondition || r == RuleEnum || r == RuleArguments }

// Choices returns the values that a flag or an enum can be given. It returns nil for any other argument, and for an
// enum that names one of the tuple's types.
func (arg *Argument) Choices() []Value {
	if arg.IsFlag() {
		return []Value{Ints(0), Ints(1)}
	}
	if arg.Enum == nil || arg.Slot >= 0 {
		return nil
	}
	var values []Value
	for _, value := range arg.Enum.Values {
		values = append(values, Ints(value.Value))
	}
	return values
}

// Settings returns every combination of the values that choices gives the arguments. An argument is [Opaque] if it has
// no choice, or if its choices would take the count of settings past the limit.
func (op *Operator) Settings(limit int, choices func(*Argument) []Value) [][]Value {
	settings := [][]Value{nil}
	for _, arg := range op.Arguments {
		values := choices(arg)
		isPastLimit := len(values) > 1 && len(values)*len(settings) > limit
		if len(values) == 0 || isPastLimit {
			values = []Value{Opaque}
		}
		var longer [][]Value
		for _, setting := range settings {
			for _, value := range values {
				longer = append(longer, append(slices.Clone(setting), value))
			}
		}
		settings = longer
	}
	return settings
}

// WithTypes returns a copy of a setting in which the opaque arguments have a tuple's types. A list gets one member, and
// a second for its scales.
func (op *Operator) WithTypes(setting []Value, tuple *spec.Tuple) []Value {
	typeAt := func(slot int) spec.Type { return tuple.Types[op.Spec.Slots[slot].Symbol] }
	args := slices.Clone(setting)
	for i, arg := range op.Arguments {
		if arg.Slot < 0 || args[i].Form != FormOpaque || !typeAt(arg.Slot).IsData() {
			continue
		}
		t := typeAt(arg.Slot)
		switch {
		case arg.Kind == spec.KindTensor:
			args[i] = Unranked(t)
		case !arg.IsList():
			args[i] = Value{Form: FormScalar, Type: t}
		case arg.ScaleSlot >= 0 && typeAt(arg.ScaleSlot).IsData():
			args[i] = List(Unranked(t), Unranked(typeAt(arg.ScaleSlot)))
		default:
			args[i] = List(Unranked(t))
		}
	}
	return args
}

// IsConclusiveOnSettings reports whether an assertion that fails for some types, flags and enum values fails for every
// operation with those. That is not so if it asks what is constant, given or unknown, or how long a list is.
func (a *Assertion) IsConclusiveOnSettings() bool {
	return cmp.Or(a.Plain, a.Holds).isConclusive() && !slices.ContainsFunc(a.Loops, isInconclusiveFilter)
}

func isInconclusiveFilter(loop *Loop) bool { return loop.IsFilter() && !loop.Count.isConclusive() }

func (e *Expr) isConclusive() bool {
	switch e.Kind {
	case KindGiven, KindConstant, KindLength:
		return false
	case KindFails:
		return e.Operands[0].Kind == KindMeets
	case KindChoose:
		if e.isContentOrDefault() {
			return true
		}
	case KindVariable:
		return e.Variable.Value.isConclusive()
	case KindKnown:
		// The program's own uses choose among places that all say the same.
		if first := e.Operands[0].Kind; first != KindNamedSize && first != KindTypeOf {
			return false
		}
	case KindAll:
		if isInconclusiveFilter(e.Loop) {
			return false
		}
	case KindAny, KindSum, KindProduct:
		if !e.Loop.Count.isConclusive() {
			return false
		}
	}
	return !slices.ContainsFunc(e.withoutFaultTests(), func(operand *Expr) bool { return !operand.isConclusive() })
}

// isContentOrDefault is true of "if(given(x), x, 0)", which is unknown for as long as x is.
func (e *Expr) isContentOrDefault() bool {
	condition, content := e.Operands[0], e.Operands[2]
	if condition.Kind != KindNotEqual || content.Kind != KindElement || !e.Operands[3].IsLiteral() {
		return false
	}
	given := condition.Operands[0]
	if given.Kind != KindGiven {
		return false
	}
	asked, read := given.Operands[0], content.Operands[0]
	return asked.Kind == KindArgument && read.Kind == KindArgument && asked.Number == read.Number
}
