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

func (r *refuser) broken(args []rules.Value) []*rules.Restriction {
	var broken []*rules.Restriction
	for _, a := range r.restrictions {
		if !r.checker.Holds(a, args) {
			broken = append(broken, a.Restriction)
		}
	}
	return broken
}

// brokenInEverySetting returns nil unless each legal setting of the flags and the enums breaks some rule. A device with
// no BILINEAR has no RESIZE from i8 to i32, since no other mode gives that.
func (r *refuser) brokenInEverySetting(op *rules.Operator, tuple *spec.Tuple) []*rules.Restriction {
	var all []*rules.Restriction
	for _, setting := range r.settings {
		args := op.WithTypes(setting, tuple)
		isBroken := func(a *rules.Assertion) bool { return !r.checker.Holds(a, args) }
		if slices.ContainsFunc(r.conditions, isBroken) {
			continue
		}
		broken := r.broken(args)
		if broken == nil {
			return nil
		}
		all = append(all, broken...)
	}
	slices.SortFunc(all, func(a, b *rules.Restriction) int { return a.Pos.Compare(b.Pos) })
	return slices.Compact(all)
}
