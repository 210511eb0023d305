package check

import (
	"slices"

	"github.com/tosagen/tosagen/internal/rules"
)

// GroupByAvailability sorts operations into groups whose members get the same answer from [Checker.IsAvailable] on
// every target. That answer seldom depends on a dimension, so a network has few groups. It returns the first of
// each group, and each operation's group.
func GroupByAvailability(operations []rules.Operation) (firsts []rules.Operation, groupOf []int) {
	// Only so many of an operator's groups are compared, which keeps the work linear.
	const mostCompared = 32
	type history struct {
		inDetail []bool
		groups   []int
	}
	histories := map[*rules.Operator]*history{}
	groupOf = make([]int, len(operations))
	for i, o := range operations {
		h := histories[o.Operator]
		if h == nil {
			h = &history{inDetail: availabilityReadsInDetail(o.Operator)}
			histories[o.Operator] = h
		}
		recent := h.groups[max(len(h.groups)-mostCompared, 0):]
		isOwnGroup := func(group int) bool { return haveSameAvailability(firsts[group].Args, o.Args, h.inDetail) }
		if at := slices.IndexFunc(recent, isOwnGroup); at >= 0 {
			groupOf[i] = recent[at]
			continue
		}
		groupOf[i] = len(firsts)
		h.groups = append(h.groups, len(firsts))
		firsts = append(firsts, o)
	}
	return firsts, groupOf
}

// availabilityReadsInDetail reports, for each argument, whether availability depends on its dimensions or numbers.
func availabilityReadsInDetail(op *rules.Operator) []bool {
	inDetail := make([]bool, len(op.Arguments))
	visit := func(e *rules.Expr) {
		switch e.Kind {
		case rules.KindGiven, rules.KindConstant, rules.KindTypeOf, rules.KindMember:
			return
		}
		for _, operand := range e.Operands {
			for operand.Kind == rules.KindMember {
				operand = operand.Operands[0]
			}
			if operand.Kind == rules.KindArgument {
				inDetail[operand.Number] = true
			}
		}
	}
	rules.WalkWithVariables(op.ByTarget, visit)
	for i, arg := range op.Arguments {
		inDetail[i] = inDetail[i] || arg.Enum != nil // its value may be a type
	}
	return inDetail
}

// haveSameAvailability reports whether two operations' arguments agree in all that availability depends on.
func haveSameAvailability(a, b []rules.Value, inDetail []bool) bool {
	if len(a) != len(inDetail) || len(b) != len(inDetail) {
		return false
	}
	for i := range a {
		if !isEquivalent(&a[i], &b[i], inDetail[i]) {
			return false
		}
	}
	return true
}

func isEquivalent(v, other *rules.Value, inDetail bool) bool {
	sameKind := v.Form == other.Form && v.Constant == other.Constant && v.Type == other.Type && v.Enum == other.Enum
	sameCounts := len(v.Members) == len(other.Members) && (len(v.Numbers) == 1) == (len(other.Numbers) == 1)
	if !sameKind || !sameCounts {
		return false
	}
	if inDetail && !haveSameDetails(v, other) {
		return false
	}
	for i := range v.Members {
		if !isEquivalent(&v.Members[i], &other.Members[i], inDetail) {
			return false
		}
	}
	return true
}

func haveSameDetails(v, other *rules.Value) bool {
	return slices.Equal(v.Dimensions, other.Dimensions) && slices.Equal(v.Numbers, other.Numbers) &&
		slices.Equal(v.Reals, other.Reals)
}

// IsAvailable reports whether the target's version, profiles and extensions allow an operation. It leaves out the rules
// that no such choice affects, and does not ask whether the target is valid.
func (c *Checker) IsAvailable(o rules.Operation) bool {
	r := &run{evaluator: evaluator{Checker: c, args: o.Args}, op: o.Operator}
	if !r.checkCount() || !r.typesAvailable() {
		return false
	}
	for _, arg := range r.op.Arguments {
		r.checkForm(arg)
	}
	r.checkAssertions(o.Operator.ByTarget)
	return r.found == nil
}

func (r *run) typesAvailable() bool {
	types := r.typing()
	for _, signature := range r.op.Signatures {
		if differingTypes(signature, types) == 0 && r.meets(signature.Requires) {
			return true
		}
	}
	return false
}
