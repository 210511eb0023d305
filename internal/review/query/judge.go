package query

import (
	"slices"

	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/internal/tuples/offers"
	"github.com/tosagen/tosagen/spec"
)

// maxTrials bounds the operations that one question tries. A flag or an enum that would pass it is left unknown.
const maxTrials = 50_000

// judge runs an operator's rules on operations of which only the types, the flags and the enum values are known.
type judge struct {
	program *rules.Program
	op      *rules.Operator // with only the assertions that such an operation can decide
	target  *spec.Target    // may be nil
	terms   []term
	// settings holds the arguments of an operation, less a tuple's types, for each way to set the flags and the enums
	// that the question leaves open. Conditions can rule out together what none of them does alone.
	settings [][]rules.Value
}

func newJudge(p *rules.Program, op *rules.Operator, target *spec.Target, terms []term) *judge {
	narrowed := &rules.Operator{Model: op.Model, Arguments: op.Arguments}
	for _, a := range op.Assertions {
		if rules.IsOfChoices(a.Rule) || (a.Restriction != nil && a.IsSettledWhenFalse()) {
			narrowed.Assertions = append(narrowed.Assertions, a)
		}
	}
	j := &judge{program: p, op: narrowed, target: target, terms: terms, settings: [][]rules.Value{nil}}
	tuples := len(op.Model.Tuples())
	for _, arg := range op.Arguments {
		choices := j.choices(arg)
		if len(choices) > 1 && len(choices)*len(j.settings)*tuples > maxTrials {
			choices = []rules.Value{unknown}
		}
		var longer [][]rules.Value
		for _, setting := range j.settings {
			for _, choice := range choices {
				longer = append(longer, append(slices.Clone(setting), choice))
			}
		}
		j.settings = longer
	}
	return j
}

var unknown = rules.Value{Form: rules.FormOpaque}

// choices returns the values to try for an argument.
func (j *judge) choices(arg *rules.Argument) []rules.Value {
	i := slices.IndexFunc(j.terms, func(t term) bool { return t.arg == arg.Argument })
	if i >= 0 {
		return []rules.Value{j.terms[i].value()}
	}
	mayBeLeftOut := (arg.Optional && arg.Slot < 0) || len(arg.ExistsFor) > 0 || !arg.Since.IsZero()
	switch {
	case mayBeLeftOut && isFlag(arg.Argument) && j.program.Backend() != nil:
		return []rules.Value{{Form: rules.FormAbsent}, rules.Ints(1)} // a device may need it set
	case mayBeLeftOut:
		return []rules.Value{{Form: rules.FormAbsent}}
	case isFlag(arg.Argument):
		return []rules.Value{rules.Ints(0), rules.Ints(1)}
	case arg.Enum == nil || arg.Slot >= 0 || len(arg.Enum.Values) == 0:
		return []rules.Value{unknown}
	}
	var values []rules.Value
	for _, value := range arg.Enum.Values {
		values = append(values, rules.Ints(value.Value))
	}
	return values
}

// value returns what the term says of its argument, beyond what a tuple does.
func (t term) value() rules.Value {
	switch {
	case t.number != nil:
		return rules.Ints(*t.number)
	case t.kind == openType:
		return unranked(t.want)
	}
	return unknown
}

// verdict is what the rules say of one tuple.
type verdict struct {
	ways   []spec.Offer      // to get the tuple with what was asked; none if the conditions rule that out
	broken []rules.Violation // if so, those of the settings that break the fewest
}

func (j *judge) try(tuple *spec.Tuple) verdict {
	var v verdict
	offered := j.withArguments(offers.Of(tuple))
	fewest := 0
	for _, setting := range j.settings {
		ways, broken := offered, []rules.Violation(nil)
		for _, violation := range j.violations(tuple, setting) {
			if len(violation.Needs) > 0 {
				ways = offers.Both(ways, violation.Needs)
			} else {
				broken = append(broken, violation)
			}
		}
		switch {
		case broken == nil:
			v.ways = append(v.ways, ways...)
		case v.broken == nil || len(broken) < fewest:
			v.broken, fewest = broken, len(broken)
		case len(broken) == fewest:
			v.broken = append(v.broken, broken...)
		}
	}
	if len(v.ways) > 0 {
		return verdict{ways: offers.Smallest(v.ways)}
	}
	return v
}

// withArguments adds what a target needs to have the arguments that the question names.
func (j *judge) withArguments(ways []spec.Offer) []spec.Offer {
	for _, arg := range j.op.Arguments {
		isNamed := slices.ContainsFunc(j.terms, func(t term) bool { return t.arg == arg.Argument })
		if isNamed && len(arg.ExistsFor) > 0 {
			ways = offers.Both(ways, arg.ExistsFor)
		}
	}
	return ways
}

// violations checks on targets that hold only a version, so that all that the operation needs shows as a violation.
// One is the oldest with the tuple. The other is the target's own, since a condition can be newer than a tuple.
func (j *judge) violations(tuple *spec.Tuple, setting []rules.Value) []rules.Violation {
	if len(j.op.Assertions) == 0 {
		return nil
	}
	versions := []spec.Version{tuple.Row.Version}
	if j.target != nil && j.target.Version != tuple.Row.Version && j.target.Version.Includes(tuple.Row.Version) {
		versions = append(versions, j.target.Version)
	}
	operation := rules.Operation{Operator: j.op, Args: j.withTypes(setting, tuple)}
	var found []rules.Violation
	for _, version := range versions {
		found = append(found, j.program.For(&spec.Target{Version: version}).Check(operation)...)
	}
	// The forms of the values are ours, and the tuple's offers stand for the look-up of types. A backend speaks only
	// of what its target gets.
	return slices.DeleteFunc(found, func(v rules.Violation) bool {
		return v.Assertion == nil || (v.Rule == rules.RuleBackend && !j.target.Allows(tuple))
	})
}

// withTypes leaves a plain list unknown, since to give its type is to give its length too.
func (j *judge) withTypes(setting []rules.Value, tuple *spec.Tuple) []rules.Value {
	typeAt := func(slot int) spec.Type { return tuple.Types[j.op.Model.Slots[slot].Symbol] }
	args := slices.Clone(setting)
	for i, arg := range j.op.Arguments {
		if arg.Slot < 0 || args[i].Form != rules.FormOpaque || !typeAt(arg.Slot).IsData() {
			continue
		}
		t := typeAt(arg.Slot)
		switch {
		case arg.Kind == spec.KindTensor:
			args[i] = unranked(t)
		case arg.Kind == spec.KindScalar || arg.Kind == spec.KindEnum:
			args[i] = rules.Value{Form: rules.FormScalar, Type: t}
		case arg.ScaleSlot >= 0 && typeAt(arg.ScaleSlot).IsData():
			args[i] = rules.List(unranked(t), unranked(typeAt(arg.ScaleSlot)))
		case arg.ScaleSlot >= 0:
			args[i] = rules.List(unranked(t))
		}
	}
	return args
}

func unranked(t spec.Type) rules.Value { return rules.Value{Form: rules.FormUnranked, Type: t} }
