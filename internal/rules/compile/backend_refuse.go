package compile

import (
	"slices"

	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/internal/rules/check"
	"github.com/tosagen/tosagen/spec"
)

// maxSettings bounds the settings of flags and enums that are tried for one signature.
const maxSettings = 1024

// refuseSignatures notes the signatures that the device takes in no operation, so that tables can leave them out.
func (l *lowering) refuseSignatures(target *spec.Target, available []*rules.Signature) {
	r := &refuser{checker: check.For(l.program, target)}
	for _, a := range l.assertions {
		switch {
		case !a.IsConclusiveOnSettings():
		case a.Restriction != nil:
			r.restrictions = append(r.restrictions, a)
		case a.Rule.JudgesSettings() && a.Loops == nil:
			r.conditions = append(r.conditions, a)
		}
	}
	if available == nil {
		l.op.OverMaximum = nil // the target's lack is the better reason
	}
	if r.restrictions != nil {
		r.settings = l.op.Settings(maxSettings, everyChoice)
	}
	l.op.RefusedValues = r.refusedValues(l.op, available)
	l.op.RefusedTuples = map[*spec.Tuple][]*rules.Restriction{}
	nothingSet := slices.Repeat([]rules.Value{rules.Opaque}, len(l.op.Arguments))
	for _, signature := range available {
		refusing := r.broken(l.op.WithTypes(nothingSet, signature.Tuples[0]))
		if l.op.OverMaximum != nil {
			refusing = slices.Insert(refusing, 0, l.op.OverMaximum)
		}
		if refusing == nil {
			refusing = r.brokenInEverySetting(l.op, signature.Tuples[0])
		}
		for _, tuple := range signature.Tuples {
			if refusing != nil {
				l.op.RefusedTuples[tuple] = refusing
			}
		}
	}
}

// everyChoice returns all that a flag or an enum can be. It leaves open an argument that some targets lack.
func everyChoice(arg *rules.Argument) []rules.Value {
	values := arg.Choices()
	switch {
	case values == nil || len(arg.ExistsFor) > 0:
		return nil
	case arg.Optional:
		return append(values, rules.Value{Form: rules.FormAbsent})
	}
	return values
}

// refuser judges operations of which only types, flags and enum values are known.
type refuser struct {
	checker      *check.Checker
	restrictions []*rules.Assertion // the device's
	conditions   []*rules.Assertion // the specification's
	settings     [][]rules.Value
}

// isLegal reports whether the specification's conditions allow a setting.
func (r *refuser) isLegal(args []rules.Value) bool {
	return !slices.ContainsFunc(r.conditions, func(a *rules.Assertion) bool { return !r.checker.Holds(a, args) })
}

// refusedValues returns the enum values that some of the device's rules refuse in every legal setting, with any types.
func (r *refuser) refusedValues(
	op *rules.Operator, available []*rules.Signature,
) map[rules.ArgumentValue][]*rules.Restriction {
	isRead := map[int64]bool{}
	rules.WalkWithVariables(r.restrictions, func(e *rules.Expr) {
		isRead[e.Number] = isRead[e.Number] || e.Kind == rules.KindArgument
	})
	refusing := map[rules.ArgumentValue][]*rules.Restriction{}
	for _, arg := range op.Arguments {
		if arg.Enum == nil || !isRead[int64(arg.Index)] {
			continue
		}
		for _, value := range arg.Enum.Values {
			key := rules.ArgumentValue{Argument: arg.Index, Value: value.Value}
			refusing[key] = r.brokenWithValue(op, available, arg, value)
		}
	}
	return refusing
}

// brokenWithValue returns the rules that every legal operation with an enum value breaks.
func (r *refuser) brokenWithValue(
	op *rules.Operator, available []*rules.Signature, arg *rules.Argument, value *spec.EnumValue,
) []*rules.Restriction {
	var common []*rules.Restriction
	for _, signature := range available {
		for _, setting := range r.settings {
			hasValue := setting[arg.Index].Element(0) == value.Value
			if arg.Slot >= 0 {
				hasValue = signature.Types[arg.Slot] == value.Type()
			}
			args := op.WithTypes(setting, signature.Tuples[0])
			if !hasValue || !r.isLegal(args) {
				continue
			}
			broken := r.broken(args)
			if common != nil {
				isNew := func(rule *rules.Restriction) bool { return !slices.Contains(common, rule) }
				broken = slices.DeleteFunc(broken, isNew)
			}
			if common = broken; len(common) == 0 {
				return nil
			}
		}
	}
	return common
}

func (r *refuser) broken(args []rules.Value) []*rules.Restriction {
	var broken []*rules.Restriction
	for _, a := range r.restrictions {
		if !r.checker.Holds(a, args) {
			broken = append(broken, a.Restriction)
		}
	}
	return rules.InOrder(broken)
}

// brokenInEverySetting returns nil unless each legal setting of the flags and the enums breaks some rule. A device with
// no BILINEAR has no RESIZE from i8 to i32, since no other mode gives that.
func (r *refuser) brokenInEverySetting(op *rules.Operator, tuple *spec.Tuple) []*rules.Restriction {
	var all []*rules.Restriction
	for _, setting := range r.settings {
		args := op.WithTypes(setting, tuple)
		if !r.isLegal(args) {
			continue
		}
		broken := r.broken(args)
		if broken == nil {
			return nil
		}
		all = append(all, broken...)
	}
	return rules.InOrder(all)
}
