package check

import (
	"slices"

	"github.com/tosagen/tosagen/internal/phrase"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/spec"
)

// openType is the type of an output while inference has not found it. Rules read it as unknown.
const openType spec.Type = "?"

// Infer completes the outputs of an operation, and checks the result. An output may be absent or partly known, and a
// tensor's type may be "". What the inputs leave unknown stays so. The operation that is given is not changed.
func (c *Checker) Infer(o rules.Operation) (rules.Operation, []Violation) {
	if len(o.Args) != len(o.Operator.Arguments) {
		return o, c.Check(o)
	}
	o = c.applyFormulas(o)
	open := c.inferTypes(o)
	violations := c.Check(o)
	if violations == nil {
		violations = open
	}
	closeOutputs(o)
	return o, violations
}

// Complete is [Checker.Infer] without the check, and without the types that only the signatures give.
func (c *Checker) Complete(o rules.Operation) rules.Operation {
	if len(o.Args) != len(o.Operator.Arguments) {
		return o
	}
	o = c.applyFormulas(o)
	closeOutputs(o)
	return o
}

func (c *Checker) applyFormulas(given rules.Operation) rules.Operation {
	o := rules.Operation{Operator: given.Operator, Args: slices.Clone(given.Args)}
	for i, arg := range o.Operator.Arguments {
		if arg.Category == spec.Output {
			o.Args[i] = openOutput(arg, o.Args[i])
		}
	}
	ev := &evaluator{Checker: c, args: o.Args}
	for _, f := range o.Operator.Formulas {
		ev.whileAll(f.Loops, func() bool {
			if f.If == nil || ev.mayHold(f.If) {
				ev.fill(o.Operator, f)
			}
			return true
		})
	}
	for i, arg := range o.Operator.Arguments {
		if arg.Category == spec.Output && given.Args[i].Form == rules.FormAbsent {
			markConstant(arg, &o.Args[i])
		}
	}
	return o
}

// openOutput returns a copy of what a caller gave for an output, which the formulas can fill in.
func openOutput(arg *rules.Argument, given rules.Value) rules.Value {
	if given.Form != rules.FormAbsent {
		return openCopy(given)
	}
	switch arg.Kind {
	case spec.KindTensor:
		return rules.Unranked(openType)
	case spec.KindShape:
		return rules.Opaque
	}
	return given
}

func openCopy(v rules.Value) rules.Value {
	if v.HasType() && v.Type == "" {
		v.Type = openType
	}
	v.Dimensions, v.Numbers, v.Members = slices.Clone(v.Dimensions), slices.Clone(v.Numbers), slices.Clone(v.Members)
	for i := range v.Members {
		v.Members[i] = openCopy(v.Members[i])
	}
	return v
}

func closeOutputs(o rules.Operation) {
	eachOpenTensor(o, func(_ *rules.Argument, tensor *rules.Value) { tensor.Type = "" })
}

// eachOpenTensor visits the outputs, and the members of outputs, whose types are not known.
func eachOpenTensor(o rules.Operation, visit func(*rules.Argument, *rules.Value)) {
	for i, arg := range o.Operator.Arguments {
		v := &o.Args[i]
		if v.Type == openType {
			visit(arg, v)
		}
		for m := range v.Members {
			if v.Members[m].Type == openType {
				visit(arg, &v.Members[m])
			}
		}
	}
}

// markConstant lets the next operation take an output as a compile-time constant: a tensor that the XML calls one, or
// a shape whose numbers are all known.
func markConstant(arg *rules.Argument, v *rules.Value) {
	switch {
	case arg.Kind == spec.KindTensor:
		v.Constant = len(arg.ConstantIn) > 0
	case v.Form == rules.FormShape && !slices.Contains(v.Numbers, rules.Unknown):
		*v = rules.Ints(v.Numbers...)
	}
}

// fill applies one round of a formula.
func (ev *evaluator) fill(op *rules.Operator, f *rules.Formula) {
	if ev.number(f.Subject) != rules.Unknown {
		return
	}
	n := ev.number(f.Value)
	if !rules.IsNumber(n) {
		return
	}
	v := ev.value(f.Subject.Operands[0]) // a member that is not there is absent, and no case below writes to that
	isCount := n >= 0 && n <= rules.MaxInferredCount
	switch f.Subject.Kind {
	case rules.KindTypeOf:
		if v.Type == openType {
			v.Type = spec.Type(ev.typeName(n))
		}
	case rules.KindRank:
		if v.Form == rules.FormUnranked && isCount {
			v.Form, v.Dimensions = rules.FormTensor, unknownNumbers(n)
		}
	case rules.KindLength:
		if isCount && f.Subject.Operands[0].Kind == rules.KindArgument {
			setLength(op.Arguments[f.Subject.RootArgument()], v, n)
		}
	case rules.KindDimension:
		if n >= 1 {
			setNumber(v.Dimensions, ev.number(f.Subject.Operands[1]), n)
		}
	case rules.KindElement:
		setNumber(v.Numbers, ev.number(f.Subject.Operands[1]), n)
	}
}

func unknownNumbers(count int64) []int64 { return slices.Repeat([]int64{rules.Unknown}, int(count)) }

func setLength(arg *rules.Argument, v *rules.Value, length int64) {
	switch {
	case arg.Kind == spec.KindShape && v.Form == rules.FormOpaque:
		v.Form, v.Numbers = rules.FormShape, unknownNumbers(length)
	case arg.Kind == spec.KindTensorList && v.Form == rules.FormAbsent:
		*v = rules.List(slices.Repeat([]rules.Value{rules.Unranked(openType)}, int(length))...)
	}
}

func setNumber(numbers []int64, index, n int64) {
	if index >= 0 && index < int64(len(numbers)) {
		numbers[index] = n
	}
}

// inferTypes gives the open outputs the types of the signature that fits best. It returns a violation for each output
// whose type is the caller's choice.
func (c *Checker) inferTypes(o rules.Operation) []Violation {
	var open []*rules.Argument
	for i, arg := range o.Operator.Arguments {
		if arg.Slot >= 0 && o.Args[i].Type == openType {
			open = append(open, arg)
		}
	}
	var best []*rules.Signature
	if open != nil {
		best = c.bestSignatures(o, open)
	}
	for _, arg := range open {
		if types := typesAt(best, arg.Slot); len(types) == 1 {
			o.Args[arg.Index].Type = types[0]
		}
	}
	var violations []Violation
	eachOpenTensor(o, func(arg *rules.Argument, _ *rules.Value) {
		if len(violations) > 0 && violations[len(violations)-1].Argument == arg.Name {
			return
		}
		message := "needs a type"
		if slices.Contains(open, arg) {
			message += "; give " + phrase.Or(typesAt(best, arg.Slot))
		}
		violations = append(violations, Violation{
			Operator: o.Operator.Spec.Name, Argument: arg.Name, Rule: rules.RuleTypes, Message: message,
		})
	})
	return violations
}

// bestSignatures returns the signatures with which an operation is legal. If there is none, it returns the first of
// those that fit its known types and leave the fewest violations, so that the check can say what is wrong.
func (c *Checker) bestSignatures(o rules.Operation, open []*rules.Argument) []*rules.Signature {
	r := &run{evaluator: evaluator{Checker: c, args: o.Args}, op: o.Operator}
	known := r.typing()
	var fitting, available []*rules.Signature
	for _, signature := range o.Operator.Signatures {
		if differingTypes(signature, known) == 0 {
			fitting = append(fitting, signature)
			if c.meets(signature.Requires) {
				available = append(available, signature)
			}
		}
	}
	if available != nil {
		fitting = available
	}
	if len(fitting) <= 1 {
		return fitting
	}
	var best []*rules.Signature
	fewest := 0
	trial := rules.Operation{Operator: o.Operator, Args: slices.Clone(o.Args)}
	for _, signature := range fitting {
		for _, arg := range open {
			trial.Args[arg.Index].Type = signature.Types[arg.Slot]
		}
		switch count := len(c.Check(trial)); {
		case best == nil || count < fewest:
			best, fewest = []*rules.Signature{signature}, count
		case count == 0:
			best = append(best, signature)
		}
	}
	return best
}

// typesAt returns the distinct types that some signatures give a slot, in their order.
func typesAt(signatures []*rules.Signature, slot int) []spec.Type {
	var types []spec.Type
	for _, signature := range signatures {
		if t := signature.Types[slot]; !slices.Contains(types, t) {
			types = append(types, t)
		}
	}
	return types
}
