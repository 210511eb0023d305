package rules

import (
	"slices"

	"github.com/tosagen/tosagen/spec"
)

// maxSettings bounds the ways to set flags and enums that are tried for one signature.
const maxSettings = 1024

// refuseSignatures notes the signatures that the device takes in no operation, so that tables can leave them out.
func (l *lowering) refuseSignatures(target *spec.Target, offered []*Signature) {
	r := &refuser{evaluator: evaluator{Checker: l.program.For(target)}}
	for _, a := range l.assertions {
		switch {
		case a.Restriction != nil && a.IsSettledWhenFalse():
			r.restrictions = append(r.restrictions, a)
		case IsOfChoices(a.Rule) && a.Loops == nil && a.IsSettledWhenFalse():
			r.conditions = append(r.conditions, a)
		}
	}
	if offered == nil {
		l.op.overMaximum = nil // the target's lack is the better reason
	}
	l.op.refusals = map[*spec.Tuple][]*Restriction{}
	for _, signature := range offered {
		r.args = l.op.valuesOf(signature)
		refusing := r.broken()
		if l.op.overMaximum != nil {
			refusing = slices.Insert(refusing, 0, l.op.overMaximum)
		}
		if refusing == nil && r.restrictions != nil {
			refusing = r.brokenInEverySetting(l.op.Arguments)
		}
		for _, tuple := range signature.Tuples {
			if refusing != nil {
				l.op.refusals[tuple] = refusing
			}
		}
	}
}

// refuser judges operations of which only types, flags and enum values are known.
type refuser struct {
	evaluator
	restrictions []*Assertion // the device's
	conditions   []*Assertion // the specification's
}

func (r *refuser) fails(a *Assertion) bool { return !r.truth(a.Holds) }

func (r *refuser) broken() []*Restriction {
	var rules []*Restriction
	for _, a := range r.restrictions {
		if r.fails(a) {
			rules = append(rules, a.Restriction)
		}
	}
	return rules
}

// brokenInEverySetting returns nil unless each legal way to set the flags and the enums breaks some rule. A device with
// no BILINEAR has no RESIZE from i8 to i32, since no other mode gives that.
func (r *refuser) brokenInEverySetting(arguments []*Argument) []*Restriction {
	var rules []*Restriction
	for _, r.args = range settingsOf(arguments, r.args) {
		if slices.ContainsFunc(r.conditions, r.fails) {
			continue
		}
		broken := r.broken()
		if broken == nil {
			return nil
		}
		rules = append(rules, broken...)
	}
	slices.SortFunc(rules, func(a, b *Restriction) int { return a.Pos.Compare(b.Pos) })
	return slices.Compact(rules)
}

// settingsOf returns copies of some values, one for each way to set the flags and the enums among them.
func settingsOf(arguments []*Argument, values []Value) [][]Value {
	settings := [][]Value{values}
	for _, arg := range arguments {
		choices := arg.choices()
		if choices == nil || len(settings)*len(choices) > maxSettings {
			continue
		}
		var more [][]Value
		for _, setting := range settings {
			for _, choice := range choices {
				changed := slices.Clone(setting)
				changed[arg.Index] = choice
				more = append(more, changed)
			}
		}
		settings = more
	}
	return settings
}

// choices returns all that a flag or an enum can be, or nil for any other argument, and one that some targets lack.
func (arg *Argument) choices() []Value {
	var values []Value
	switch {
	case len(arg.ExistsFor) > 0:
		return nil
	case arg.isFlag():
		values = []Value{Ints(0), Ints(1)}
	case arg.Enum != nil && arg.Slot < 0:
		for _, value := range arg.Enum.Values {
			values = append(values, Ints(value.Value))
		}
	}
	if values != nil && arg.Optional {
		values = append(values, absent)
	}
	return values
}

// valuesOf returns arguments of which only a signature's types are known.
func (op *Operator) valuesOf(signature *Signature) []Value {
	values := make([]Value, len(op.Arguments))
	for i, arg := range op.Arguments {
		typed := func(slot int) Value { return Value{Form: FormUnranked, Type: signature.Types[slot]} }
		switch {
		case arg.Slot < 0 || !signature.Types[arg.Slot].IsData():
			values[i] = Value{Form: FormOpaque}
		case !arg.isList():
			values[i] = typed(arg.Slot)
		case arg.ScaleSlot >= 0 && signature.Types[arg.ScaleSlot].IsData():
			values[i] = List(typed(arg.Slot), typed(arg.ScaleSlot))
		default:
			values[i] = List(typed(arg.Slot))
		}
	}
	return values
}

// IsSettledWhenFalse reports whether an assertion that fails for some types, flags and enum values fails for every
// operation with those. That is not so if it asks what is constant, given or unknown, or how long a list is.
func (a *Assertion) IsSettledWhenFalse() bool { return a.Holds.isSettled() }

func (e *Expr) isSettled() bool {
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
		return e.Variable.Value.isSettled()
	case KindKnown:
		// The program's own uses choose among places that all say the same.
		if first := e.Operands[0].Kind; first != KindNamedSize && first != KindTypeOf {
			return false
		}
	case KindAny, KindSum, KindProduct:
		if !e.Loop.Count.isSettled() {
			return false
		}
	}
	return !slices.ContainsFunc(e.Operands, func(operand *Expr) bool { return !operand.isSettled() })
}

// isContentOrDefault is true of "if(given(x), x, 0)", which is unknown for as long as x is.
func (e *Expr) isContentOrDefault() bool {
	condition, content := e.Operands[0], e.Operands[2]
	if condition.Kind != KindNotEqual || content.Kind != KindElement || !e.Operands[3].isLiteral() {
		return false
	}
	given := condition.Operands[0]
	return given.Kind == KindGiven && given.Operands[0].key() == content.Operands[0].key()
}
