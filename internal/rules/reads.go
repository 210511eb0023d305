package rules

import "github.com/tosagen/tosagen/spec"

// ReadsContents reports, for each argument, whether any rule looks at the numbers in it. Two operations that differ
// only in the numbers of other arguments have the same violations.
func (op *Operator) ReadsContents() []bool {
	reads := make([]bool, len(op.Arguments))
	mark := func(value *Expr) {
		for value.Kind == KindMember {
			value = value.Operands[0]
		}
		reads[value.Number] = true
	}
	seen := map[*Variable]bool{}
	var visit func(*Expr)
	visit = func(e *Expr) {
		switch e.Kind {
		case KindElement, KindIsNaN, KindOrderWith:
			mark(e.Operands[0])
		case KindOrder:
			mark(e.Operands[0])
			mark(e.Operands[1])
		case KindVariable:
			if !seen[e.Variable] {
				seen[e.Variable] = true
				e.Variable.Value.walk(visit)
			}
		}
	}
	for _, a := range op.Assertions {
		a.walk(visit)
		for _, part := range a.Message {
			if part.Kind == PartContent || part.Kind == PartNumbers {
				mark(part.Expr)
			}
		}
	}
	for _, item := range op.result {
		item.term.expr.walk(visit)
	}
	return reads
}

// Offers reports whether the target's version, profiles and extensions allow an operation. It leaves out the rules
// that no such choice affects, and does not ask whether the target is valid.
func (c *Checker) Offers(o Operation) bool {
	r := &run{evaluator: evaluator{Checker: c, args: o.Args}, op: o.Operator}
	if !r.checkCount() || !r.typesOffered() {
		return false
	}
	for i, arg := range r.op.Arguments {
		r.checkForm(arg, &o.Args[i])
	}
	r.checkAssertions(o.Operator.byTarget)
	return r.found == nil
}

func (r *run) typesOffered() bool {
	types := r.typing()
	for _, signature := range r.op.Signatures {
		if signature.distance(types) == 0 && r.meets(signature.Requires) {
			return true
		}
	}
	return false
}

// IsTOSAOperator reports whether the built-in conditions know an operator, which a given revision may still lack.
func IsTOSAOperator(name string) bool { return BuiltinConditions().mentions(name) }

// LaterArguments returns the arguments that the conditions date, and that this revision does not give the operator.
func (p *Program) LaterArguments(op *spec.Operator) []string {
	if !p.options.Conditions.applyTo(p.Spec) {
		return nil
	}
	var later []string
	for _, fact := range p.options.Conditions.facts {
		if !fact.since.IsZero() && fact.operators.has(op) && op.Argument(fact.argument) == nil {
			later = append(later, fact.argument)
		}
	}
	return later
}
