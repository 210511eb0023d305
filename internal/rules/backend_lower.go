package rules

import (
	"maps"
	"slices"

	"github.com/tosagen/tosagen/spec"
)

// lowerBackend adds a device's assertions, after all those of the specification.
func (l *lowering) lowerBackend(backend *Backend) {
	if backend == nil {
		return
	}
	l.tighten(backend)
	device, withMaxima := l.narrowedTo(backend.Target), newSubstitution(backend.Level.Maxima)
	l.op.refusals = map[*spec.Tuple][]*Restriction{}
	for _, rule := range backend.Restrictions {
		if !slices.Contains(rule.operators, l.op.Model.Name) {
			continue
		}
		bound := device.bindRestriction(rule)
		for _, pos := range slices.SortedFunc(maps.Keys(bound.faults), spec.Pos.Compare) {
			l.unchecked(pos, "a rule of the backend", bound.faults[pos])
		}
		if len(bound.faults) > 0 || bound.holds == always {
			continue
		}
		a := &Assertion{
			Rule: RuleBackend, Holds: withMaxima.in(bound.holds),
			Message: []Part{textPart(rule.Reason)}, Restriction: rule, Pos: rule.Pos,
		}
		if bound.argument != nil {
			a.Argument = l.op.Arguments[bound.argument.Index]
		}
		l.assertions = append(l.assertions, a)
		l.refuseSignatures(a, device.op.Signatures)
	}
}

// narrowedTo returns a lowering in which the arguments have only the types that a target offers, so that what is
// constant for a device is seen to be. A nil target offers all.
func (l *lowering) narrowedTo(target *spec.Target) *lowering {
	narrowed := &lowering{program: l.program, op: &Operator{Model: l.op.Model}, sizes: l.sizes}
	for _, signature := range l.op.Signatures {
		if target == nil || signature.AllowedBy(target) {
			narrowed.op.Signatures = append(narrowed.op.Signatures, signature)
		}
	}
	for _, whole := range l.op.Arguments {
		arg := *whole
		arg.types = narrowed.possibleTypes(&arg)
		narrowed.op.Arguments = append(narrowed.op.Arguments, &arg)
	}
	return narrowed
}

// boundRule is what a backend's rule says of one operator.
type boundRule struct {
	holds    *Expr
	argument *Argument // if it is about just one
	faults   map[spec.Pos]error
	types    map[*typeChoice][]spec.Type // those that each subject can have
	inScope  bool                        // false if its loops and its guard leave nothing
	steps    int
}

// restrictionBinder binds the parts of a rule one by one, so that each error has the place of its part.
type restrictionBinder struct {
	*binder
	boundRule
	rule     *Restriction
	subjects []*Argument
}

func (l *lowering) bindRestriction(rule *Restriction) boundRule {
	b := &restrictionBinder{binder: l.newBinder(), rule: rule}
	b.holds, b.faults, b.boundRule.types = always, map[spec.Pos]error{}, map[*typeChoice][]spec.Type{}
	for _, d := range rule.definitions {
		b.definitions[d.name] = d
	}
	for _, d := range rule.definitions {
		b.name(d.name)
		b.blame(d.pos)
	}
	if len(b.faults) == 0 {
		b.expand(rule.loops, nil, b.bindItem)
		b.blame(rule.places["for"])
	}
	if err := (&Assertion{Holds: b.holds}).checkSize(); err != nil && len(b.faults) == 0 {
		b.faults[rule.Pos] = err
	}
	if subjects := slices.Compact(b.subjects); len(subjects) == 1 {
		b.boundRule.argument = subjects[0]
	}
	b.boundRule.steps = b.binder.steps
	return b.boundRule
}

// blame puts the binder's error, if it has one, at a place. Past the limit of steps it stays, to end all loops.
func (b *restrictionBinder) blame(pos spec.Pos) {
	if b.err == nil {
		return
	}
	isOverLimit := b.binder.steps > maxSteps
	if b.faults[pos] == nil && (!isOverLimit || len(b.faults) == 0) {
		b.faults[pos] = b.err
	}
	if !isOverLimit {
		b.err = nil
	}
}

// bindItem binds the rule for one item of its loops.
func (b *restrictionBinder) bindItem(loops []*Loop) {
	rule := b.rule
	excused, required := never, always
	if rule.guard != nil {
		excused = b.truth(rule.guard).mayFail
		b.blame(rule.places["if"])
	}
	if rule.unsupported {
		required = never
	}
	for _, choice := range rule.types {
		required = and(required, b.bindChoice(choice))
		b.blame(choice.pos)
	}
	if rule.require != nil {
		required = and(required, b.truth(rule.require).mayHold)
		b.blame(rule.places["require"])
		b.subjects = append(b.subjects, b.subject(&Condition{}))
	}
	b.inScope = b.inScope || excused != always
	b.holds = and(b.holds, over(KindAll, loops, or(excused, required)))
}

func (b *restrictionBinder) bindChoice(choice *typeChoice) *Expr {
	subject := b.name(choice.subject)
	items := []binding{{term: subject}}
	// The members of a list whose type the signatures choose all have that of the first.
	if subject.sort == sortList || subject.isList() && subject.argument.Slot < 0 {
		items = b.items(subject, "m")
	}
	holds := always
	for _, item := range items {
		own := b.choiceType(item.term)
		isListed := never
		for _, t := range choice.types {
			if literal := b.typeLiteral(t); literal != nil {
				isListed = or(isListed, b.sameType(own, term{expr: literal, types: []spec.Type{t}}).mayHold)
			}
		}
		isUnlisted := func(t spec.Type) bool { return t.IsData() && !slices.Contains(choice.types, t) }
		if slices.ContainsFunc(own.types, isUnlisted) {
			holds = and(holds, over(KindAll, item.loops, isListed))
		}
		b.boundRule.types[choice] = append(b.boundRule.types[choice], own.types...)
		b.subjects = append(b.subjects, own.argument)
	}
	return holds
}

func (b *restrictionBinder) choiceType(t term) term {
	switch {
	case t.sort == sortType && t.argument != nil:
		return t
	case t.sort == sortValue && (t.argument.Slot >= 0 || t.kind == spec.KindTensor):
		return b.typeTerm(t)
	}
	return b.failf("%s of %s has no choice of types; restrict its values with \"require\"", t.name, b.op.Model.Name)
}

// refuseSignatures notes the signatures that break an assertion, whatever else an operation holds.
func (l *lowering) refuseSignatures(a *Assertion, offered []*Signature) {
	if !a.IsSettledWhenFalse() {
		return
	}
	ev := evaluator{Checker: l.program.For(&spec.Target{})}
	for _, signature := range offered {
		if ev.args = l.op.valuesOf(signature); ev.truth(a.Holds) {
			continue
		}
		for _, tuple := range signature.Tuples {
			l.op.refusals[tuple] = append(l.op.refusals[tuple], a.Restriction)
		}
	}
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
	case KindGiven, KindConstant, KindFails, KindLength:
		return false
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
