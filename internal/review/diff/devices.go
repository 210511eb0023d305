package diff

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/tosagen/tosagen/internal/rules"
	interpreter "github.com/tosagen/tosagen/internal/rules/check"
	"github.com/tosagen/tosagen/internal/suite/search"
	"github.com/tosagen/tosagen/internal/tuples/fold"
	"github.com/tosagen/tosagen/spec"
)

// DeviceReport says what one device accepts and another does not.
type DeviceReport struct {
	Old, New string // the devices' names
	Notes    []string
	Changes  []DeviceChange
}

// DeviceChange is something of one operator that only one of two devices accepts.
type DeviceChange struct {
	Class    Class  `json:"class"` // Breaking if only the old device accepts it, and else Additive
	Kind     string `json:"kind"`  // "operator", "types" or "rule"
	Operator string `json:"operator"`
	// Condition is the name of the rule that refuses it, if that has one.
	Condition string `json:"condition,omitempty"`
	Message   string `json:"message"`
	// Examples are the folded tuples, or what the refusing device says of one such operation.
	Examples []string `json:"examples,omitempty"`
}

// Devices compares two programs of one revision, each with a backend. It compares their types in full, and their other
// rules on the operations at and just past each bound of either.
func Devices(before, after *rules.Program) *DeviceReport {
	r := &DeviceReport{Old: before.Backend().Name, New: after.Backend().Name}
	r.noteLimits(before.Backend(), after.Backend())
	var shared []string
	for _, op := range before.Spec.Operators {
		lost := r.compareTypes(Breaking, op.Name, before, after)
		gained := r.compareTypes(Additive, op.Name, after, before)
		if !lost && !gained && len(supportedTuples(before, op.Name)) > 0 {
			shared = append(shared, op.Name)
		}
	}
	changed := slices.DeleteFunc(slices.Clone(shared), func(name string) bool {
		return slices.Equal(deviceTerms(before, name), deviceTerms(after, name))
	})
	operations := slices.Concat(operationsAtBounds(before, changed), operationsAtBounds(after, changed))
	r.compareRules(Breaking, operations, before, after)
	r.compareRules(Additive, operations, after, before)
	r.compareNesting(Breaking, shared, before, after)
	r.compareNesting(Additive, shared, after, before)
	return r
}

// Fails reports whether the new device refuses something that the old one accepts.
func (r *DeviceReport) Fails() bool {
	return slices.ContainsFunc(r.Changes, func(c DeviceChange) bool { return c.Class == Breaking })
}

func (r *DeviceReport) noteLimits(before, after *rules.Backend) {
	if before.Target.String() != after.Target.String() {
		r.Notes = append(r.Notes, fmt.Sprintf("the target was %s, and is %s", before.Target, after.Target))
	}
	for _, was := range before.Level.Maxima {
		if is := after.Level.Maximum(was.Name); is != nil && is.Value != was.Value {
			r.Notes = append(r.Notes, fmt.Sprintf("%s was %d, and is %d", was.Name, was.Value, is.Value))
		}
	}
}

// supportedTuples returns the types of each signature that a device takes.
func supportedTuples(p *rules.Program, operator string) [][]spec.Type {
	var tuples [][]spec.Type
	op := p.Operator(operator)
	for _, signature := range op.Signatures {
		if op.Supports(p.Backend().Target, signature.Signature) {
			tuples = append(tuples, signature.Types)
		}
	}
	return tuples
}

// compareTypes adds the tuples that only the first device takes. It reports whether that is the whole operator.
func (r *DeviceReport) compareTypes(class Class, operator string, taking, refusing *rules.Program) (isWhole bool) {
	others := supportedTuples(refusing, operator)
	only := slices.DeleteFunc(supportedTuples(taking, operator), func(tuple []spec.Type) bool {
		return slices.ContainsFunc(others, func(other []spec.Type) bool { return slices.Equal(tuple, other) })
	})
	if len(only) == 0 {
		return false
	}
	if others == nil {
		change := DeviceChange{Class: class, Kind: "operator", Operator: operator, Message: "the operator"}
		r.Changes = append(r.Changes, change)
		return true
	}
	change := DeviceChange{Class: class, Kind: "types", Operator: operator, Message: "these types"}
	op := taking.Spec.Operator(operator)
	printer, columns := fold.NewPrinter(taking.Spec), fold.Columns(op)[:len(op.Slots)]
	for _, product := range fold.Products(only) {
		change.Examples = append(change.Examples, printer.Format(columns, product))
	}
	r.Changes = append(r.Changes, change)
	return false
}

// deviceTerm is one node of an expression, or a target.
type deviceTerm struct {
	kind   rules.Kind
	number int64
	name   string
	count  int // of its operands
}

// deviceTerms returns all that a device's verdicts on an operator depend on, beside the revision and the types.
func deviceTerms(p *rules.Program, operator string) []deviceTerm {
	terms := []deviceTerm{{name: p.Backend().Target.String()}}
	isOfSpecification := func(a *rules.Assertion) bool { return a.Rule != rules.RuleBackend }
	own := slices.DeleteFunc(slices.Clone(p.Operator(operator).Assertions), isOfSpecification)
	rules.WalkWithVariables(own, func(e *rules.Expr) {
		terms = append(terms, deviceTerm{e.Kind, e.Number, e.Name, len(e.Operands)})
	})
	return terms
}

func operationsAtBounds(p *rules.Program, operators []string) []search.Test {
	chosen := []*rules.Operator{} // nil would be all
	for _, name := range operators {
		chosen = append(chosen, p.Operator(name))
	}
	return search.Find(p, p.Backend().Target, chosen).Tests
}

// compareRules adds, for each operator, the rules by which the second device refuses an operation that the first takes.
func (r *DeviceReport) compareRules(class Class, tests []search.Test, taking, refusing *rules.Program) {
	violationsOn := func(p *rules.Program, test search.Test) []interpreter.Violation {
		operation := rules.Operation{Operator: p.Operator(test.Operator.Spec.Name), Args: test.Args}
		return interpreter.For(p, p.Backend().Target).Check(operation)
	}
	type ruleOfOperator struct{ operator, rule string }
	seen := map[ruleOfOperator]bool{}
	for _, test := range tests {
		if violationsOn(taking, test) != nil {
			continue
		}
		violations := violationsOn(refusing, test)
		if slices.ContainsFunc(violations, isOfTypes) {
			continue
		}
		for _, v := range violations {
			key := ruleOfOperator{v.Operator, whatRefuses(v)}
			if !seen[key] {
				seen[key] = true
				r.Changes = append(r.Changes, DeviceChange{
					Class: class, Kind: "rule", Operator: v.Operator, Condition: v.Condition,
					Message: "what breaks " + key.rule, Examples: []string{v.String()},
				})
			}
		}
	}
}

// isOfTypes is true of a violation that the comparison of types has shown already.
func isOfTypes(v interpreter.Violation) bool {
	if v.Assertion == nil {
		return v.Rule == rules.RuleTypes
	}
	return v.Assertion.Restriction != nil && v.Assertion.Restriction.IsOfTypes
}

func whatRefuses(v interpreter.Violation) string {
	switch {
	case v.Assertion == nil:
		return "the rule " + string(v.Rule)
	case v.Assertion.Restriction != nil:
		rule := v.Assertion.Restriction
		return fmt.Sprintf("%q", cmp.Or(rule.Name, rule.Reason))
	}
	maximum := ""
	v.Assertion.Holds.Walk(func(e *rules.Expr) {
		if e.Kind == rules.KindMaximum {
			maximum = cmp.Or(maximum, e.Name)
		}
	})
	return cmp.Or(maximum, fmt.Sprintf("%q", v.Assertion.Written()))
}

// compareNesting is for the one maximum that no single operation shows.
func (r *DeviceReport) compareNesting(class Class, operators []string, taking, refusing *rules.Program) {
	const name = "MAX_NESTING"
	more, fewer := taking.Backend().Level.Maximum(name), refusing.Backend().Level.Maximum(name)
	if more == nil || fewer == nil || more.Value <= fewer.Value {
		return
	}
	isGraph := func(arg *spec.Argument) bool { return arg.Kind == spec.KindGraph }
	for _, operator := range operators {
		if slices.ContainsFunc(taking.Spec.Operator(operator).Arguments, isGraph) {
			message := fmt.Sprintf("graphs that nest more than %d deep", fewer.Value)
			change := DeviceChange{Class: class, Kind: "rule", Operator: operator, Message: message}
			r.Changes = append(r.Changes, change)
		}
	}
}
