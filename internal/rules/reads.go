package rules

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
		case KindElement, KindIsNaN, KindOrderWith, KindIsWhole, KindLeastSign, KindRepeat:
			mark(e.Operands[0])
		case KindOrder:
			mark(e.Operands[0])
			mark(e.Operands[1])
		case KindVariable:
			if !seen[e.Variable] {
				seen[e.Variable] = true
				e.Variable.Value.Walk(visit)
			}
		}
	}
	for _, a := range op.Assertions {
		a.Walk(visit)
		for _, part := range a.Message {
			if part.Kind == PartContent || part.Kind == PartNumbers {
				mark(part.Expr)
			}
		}
	}
	for _, f := range op.Formulas {
		f.Walk(visit)
	}
	return reads
}

// RootArgument returns the place of the argument that the first operand is, or is a member of.
func (e *Expr) RootArgument() int64 {
	for e.Kind != KindArgument {
		e = e.Operands[0]
	}
	return e.Number
}
