package compile

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/tosagen/tosagen/internal/input/expr"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/spec"
)

// lowerBackend adds a device's assertions, after all those of the specification.
func (l *lowering) lowerBackend(backend *Backend) {
	if backend == nil {
		return
	}
	l.tighten(backend)
	device, withMaxima := l.narrowedTo(backend.Target), newSubstitution(backend.Level.Maxima)
	for _, rule := range backend.restrictions {
		if !slices.Contains(rule.operators, l.op.Spec.Name) {
			continue
		}
		bound := device.bindRestriction(rule)
		for _, pos := range slices.SortedFunc(maps.Keys(bound.faults), spec.Pos.Compare) {
			l.unchecked(pos, "a rule of the backend", bound.faults[pos])
		}
		if len(bound.faults) > 0 {
			continue
		}
		for _, a := range bound.assertions {
			a.Loops = withMaxima.allLoops(a.Loops)
			a.Holds, a.Excused = withMaxima.in(a.Holds), withMaxima.in(a.Excused)
			a.Message = withMaxima.inMessage(a.Message)
			if a.Argument != nil {
				a.Argument = l.op.Arguments[a.Argument.Index]
			}
			l.assertions = append(l.assertions, limitRounds(withLeastSizes(a))...)
		}
	}
	l.refuseSignatures(backend.Target, device.op.Signatures)
}

// narrowedTo returns a lowering in which the arguments have only the types that a target has, so that what is
// constant for a device is seen to be. A nil target has all.
func (l *lowering) narrowedTo(target *spec.Target) *lowering {
	narrowed := &lowering{program: l.program, op: &rules.Operator{Spec: l.op.Spec}, sizes: l.sizes}
	narrowed.absentFlagsAreFalse = true
	for _, signature := range l.op.Signatures {
		if target == nil || signature.AllowedBy(target) {
			narrowed.op.Signatures = append(narrowed.op.Signatures, signature)
		}
	}
	for _, whole := range l.op.Arguments {
		arg := *whole
		arg.Types = narrowed.possibleTypes(&arg)
		narrowed.op.Arguments = append(narrowed.op.Arguments, &arg)
	}
	if tensor, enum := declaredTensor(narrowed.op); tensor != nil {
		narrowed.declared, narrowed.declaredBy = tensor, enum
		enum.Types = tensor.Types
	}
	return narrowed
}

// declaredTensor returns an optional tensor and the enum that names its type, as VARIABLE has them; or else nil.
func declaredTensor(op *rules.Operator) (tensor, enum *rules.Argument) {
	if len(op.Spec.Slots) != 1 {
		return nil, nil
	}
	isType := func(value *spec.EnumValue) bool { return value.Type() != "" }
	for _, arg := range op.Arguments {
		switch {
		case arg.Slot >= 0 && arg.Optional:
			tensor = arg
		case arg.Slot < 0 && arg.Enum != nil && slices.ContainsFunc(arg.Enum.Values, isType):
			enum = arg
		}
	}
	if tensor == nil || enum == nil {
		return nil, nil
	}
	return tensor, enum
}

// boundRule is what a backend's rule says of one operator.
type boundRule struct {
	assertions []*rules.Assertion // one for each item of its loops that can fail
	holds      *rules.Expr        // all of them
	faults     map[spec.Pos]error
	types      map[*typeChoice][]spec.Type // those that each subject can have
	excused    *rules.Expr                 // true if its loops and its guard leave nothing
	parts      map[string][]*rules.Expr    // what "if" and "require" stand for, for each item
	steps      int

	coversAnyType bool
}

// restrictionBinder binds the parts of a rule one by one, so that each error has the place of its part.
type restrictionBinder struct {
	*binder
	boundRule
	rule *restriction
	// Of the item that is being bound: whom it is about, and the types that it restricts.
	subjects  []*rules.Argument
	typesRead []term
	// One for each item of the rule's loops. Joining them one by one would take quadratic time.
	itemHolds, itemExcused []*rules.Expr
}

func (l *lowering) bindRestriction(rule *restriction) boundRule {
	b := &restrictionBinder{binder: l.newBinder(), rule: rule}
	b.faults, b.types = map[spec.Pos]error{}, map[*typeChoice][]spec.Type{}
	b.parts = map[string][]*rules.Expr{}
	for _, d := range rule.definitions {
		b.definitions[d.name] = d
	}
	for _, d := range rule.definitions {
		b.name(d.name)
		if loop := rule.loopUsedIn(d.value); b.err != nil && loop != "" {
			b.err = fmt.Errorf(`%s uses %s, but "let" stands outside the rule's loop; write it out instead`,
				d.name, loop)
		}
		b.blame(d.pos)
	}
	if len(b.faults) == 0 {
		b.expand(rule.loops, nil, b.bindItem)
		b.blame(rule.places["for"])
	}
	b.holds, b.excused = and(b.itemHolds...), and(b.itemExcused...)
	if err := checkSize(&rules.Assertion{Holds: b.holds}); err != nil && len(b.faults) == 0 {
		b.faults[rule.Pos] = err
	}
	b.boundRule.steps = b.binder.steps
	return b.boundRule
}

// loopUsedIn returns the name of one of the rule's loops that an expression has, or "".
func (r *restriction) loopUsedIn(n *expr.Node) string {
	for _, loop := range r.loops {
		if n.Mentions(loop.Name) {
			return loop.Name
		}
	}
	return ""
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
func (b *restrictionBinder) bindItem(loops []*rules.Loop) {
	rule := b.rule
	excused, required := never, always
	b.subjects, b.typesRead = nil, nil
	if rule.guard != nil {
		excused = b.predicate(rule.guard).mayFail
		b.blame(rule.places["if"])
		b.parts["if"] = append(b.parts["if"], excused)
	}
	if rule.unsupported {
		required = never
	}
	for _, choice := range rule.types {
		required = and(required, b.bindChoice(choice))
		b.blame(choice.pos)
	}
	if rule.require != nil {
		demand := b.predicate(rule.require).mayHold
		required = and(required, demand)
		b.parts["require"] = append(b.parts["require"], demand)
		b.blame(rule.places["require"])
	}
	if rule.require != nil || rule.unsupported {
		b.subjects = append(b.subjects, b.subject(&condition{}))
	}
	b.addAssertion(loops, excused, required)
	b.itemExcused = append(b.itemExcused, over(rules.KindAll, loops, excused))
	b.itemHolds = append(b.itemHolds, over(rules.KindAll, loops, or(excused, required, excusedByFault(excused))))
}

func (b *restrictionBinder) addAssertion(loops []*rules.Loop, excused, required *rules.Expr) {
	if len(b.faults) > 0 {
		return
	}
	a := &rules.Assertion{
		Rule: rules.RuleBackend, Loops: loops, Holds: or(excused, required, excusedByFault(excused)),
		Message:     b.itemMessage(b.typesRead),
		Restriction: b.rule.Restriction, Pos: b.rule.Pos,
	}
	if err := checkSize(&rules.Assertion{Holds: always, Message: a.Message}); err != nil {
		b.failf("%w", err)
	}
	b.blame(cmp.Or(b.rule.places["message"], b.rule.Pos))
	if excused != never {
		a.Excused = excused
	}
	if subjects := slices.Compact(b.subjects); len(subjects) == 1 {
		a.Argument = subjects[0]
	}
	if a.Holds != always {
		b.assertions = append(b.assertions, a)
	}
}

func (b *restrictionBinder) bindChoice(choice *typeChoice) *rules.Expr {
	subject := b.name(choice.subject)
	items := []binding{{term: subject}}
	// The members of a list whose type the signatures choose all have that of the first.
	if subject.sort == sortList || (subject.isList() && subject.argument.Slot < 0) {
		items = b.items(subject, "m")
	}
	if b.declared != nil && choice.subject == "tensors" {
		items = append(items, binding{term: argumentTerm(b.declared)})
	}
	holds := always
	for _, item := range items {
		own := b.choiceType(item.term)
		isUntypedMember := item.loops != nil && own.argument != nil && own.argument.Slot < 0
		b.coversAnyType = b.coversAnyType || isUntypedMember
		isListed := never
		for _, t := range choice.types {
			if literal := b.typeLiteral(t); literal != nil {
				isListed = or(isListed, b.sameType(own, term{expr: literal, types: []spec.Type{t}}).mayHold)
			}
		}
		isUnlisted := func(t spec.Type) bool { return t.IsData() && !slices.Contains(choice.types, t) }
		if slices.ContainsFunc(own.types, isUnlisted) {
			holds = and(holds, over(rules.KindAll, item.loops, isListed))
			if item.loops == nil {
				b.typesRead = append(b.typesRead, own)
			}
		}
		b.types[choice] = append(b.types[choice], own.types...)
		b.subjects = append(b.subjects, own.argument)
	}
	return holds
}

func (b *restrictionBinder) choiceType(t term) term {
	switch {
	case t.sort == sortType && t.argument != nil:
		return t
	case t.sort == sortValue && t.argument == b.declaredBy:
		return b.typeTerm(argumentTerm(b.declared))
	case t.sort == sortValue && (t.argument.Slot >= 0 || t.kind == spec.KindTensor):
		return b.typeTerm(t)
	}
	return b.failf("%s of %s has no choice of types; restrict its values with \"require\"", t.name, b.op.Spec.Name)
}
