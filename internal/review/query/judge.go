package query

import (
	"slices"

	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/internal/rules/check"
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
	// settings holds the arguments of an operation, less a tuple's types, for each setting of the flags and the enums
	// that the question leaves open. Conditions can rule out together what none of them does alone.
	settings [][]rules.Value
}

func newJudge(p *rules.Program, op *rules.Operator, target *spec.Target, terms []term) *judge {
	narrowed := &rules.Operator{Spec: op.Spec, Arguments: op.Arguments}
	for _, a := range op.Assertions {
		if a.Rule.JudgesSettings() || (a.Restriction != nil && a.IsConclusiveOnSettings()) {
			narrowed.Assertions = append(narrowed.Assertions, a)
		}
	}
	j := &judge{program: p, op: narrowed, target: target, terms: terms}
	j.settings = op.Settings(maxTrials/max(len(op.Spec.Tuples()), 1), j.choices)
	return j
}

// choices returns the values to try for an argument.
func (j *judge) choices(arg *rules.Argument) []rules.Value {
	i := slices.IndexFunc(j.terms, func(t term) bool { return t.arg == arg.Argument })
	if i >= 0 {
		return []rules.Value{j.terms[i].value()}
	}
	mayBeLeftOut := (arg.Optional && arg.Slot < 0) || len(arg.ExistsFor) > 0 || !arg.Since.IsZero()
	switch {
	case mayBeLeftOut && arg.IsFlag() && j.program.Backend() != nil:
		return []rules.Value{{Form: rules.FormAbsent}, rules.Ints(1)} // a device may need it set
	case mayBeLeftOut:
		return []rules.Value{{Form: rules.FormAbsent}}
	}
	return arg.Choices()
}

// value returns what the term says of its argument, beyond what a tuple does.
func (t term) value() rules.Value {
	switch {
	case t.number != nil:
		return rules.Ints(*t.number)
	case t.kind == openType:
		return rules.Unranked(t.want)
	}
	return rules.Opaque
}

// verdict is what the rules say of one tuple.
type verdict struct {
	alternatives []spec.Offer      // to get the tuple with what was asked; none if the conditions rule that out
	broken       []check.Violation // if so, those of the settings that break the fewest
}

func (j *judge) try(tuple *spec.Tuple) verdict {
	var v verdict
	available := j.withArguments(offers.Of(tuple))
	fewest := 0
	for _, setting := range j.settings {
		alternatives, broken := available, []check.Violation(nil)
		for _, violation := range j.violations(tuple, setting) {
			if len(violation.Needs) > 0 {
				alternatives = offers.Both(alternatives, violation.Needs)
			} else {
				broken = append(broken, violation)
			}
		}
		switch {
		case broken == nil:
			v.alternatives = append(v.alternatives, alternatives...)
		case v.broken == nil || len(broken) < fewest:
			v.broken, fewest = broken, len(broken)
		case len(broken) == fewest:
			v.broken = append(v.broken, broken...)
		}
	}
	if len(v.alternatives) > 0 {
		return verdict{alternatives: offers.Smallest(v.alternatives)}
	}
	return v
}

// withArguments adds what a target needs to have the arguments that the question names.
func (j *judge) withArguments(alternatives []spec.Offer) []spec.Offer {
	for _, arg := range j.op.Arguments {
		isNamed := slices.ContainsFunc(j.terms, func(t term) bool { return t.arg == arg.Argument })
		if isNamed && len(arg.ExistsFor) > 0 {
			alternatives = offers.Both(alternatives, arg.ExistsFor)
		}
	}
	return alternatives
}

// violations checks on targets that hold only a version, so that all that the operation needs shows as a violation.
// One is the oldest with the tuple. The other is the target's own, since a condition can be newer than a tuple.
func (j *judge) violations(tuple *spec.Tuple, setting []rules.Value) []check.Violation {
	if len(j.op.Assertions) == 0 {
		return nil
	}
	versions := []spec.Version{tuple.Row.Version}
	if j.target != nil && j.target.Version != tuple.Row.Version && j.target.Version.Includes(tuple.Row.Version) {
		versions = append(versions, j.target.Version)
	}
	operation := rules.Operation{Operator: j.op, Args: j.withTypes(setting, tuple)}
	var found []check.Violation
	for _, version := range versions {
		found = append(found, check.For(j.program, &spec.Target{Version: version}).CheckAssertions(operation)...)
	}
	// A backend speaks only of what its target gets.
	return slices.DeleteFunc(found, func(v check.Violation) bool {
		return v.Rule == rules.RuleBackend && !j.target.Allows(tuple)
	})
}

// withTypes leaves a plain list unknown, since to give its type is to give its length too.
func (j *judge) withTypes(setting []rules.Value, tuple *spec.Tuple) []rules.Value {
	args := j.op.WithTypes(setting, tuple)
	for i, arg := range j.op.Arguments {
		if arg.IsList() && arg.ScaleSlot < 0 {
			args[i] = setting[i]
		}
	}
	return args
}
