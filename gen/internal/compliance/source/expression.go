package source

import (
	"slices"

	"github.com/tosagen/tosagen/gen/internal/compliance"
	"github.com/tosagen/tosagen/internal/rules"
)

// An expression that is wider than maxExpression is broken into steps, of which none is narrower than minStep.
const (
	maxExpression = 80
	minStep       = 20
)

// minStepOf asks more of a truth, since no name says as much as a short one does.
func minStepOf(e *rules.Expr) int {
	if isTruth(e) {
		return 3 * minStep
	}
	return minStep
}

// spell returns an expression, or the local that it has defined for it.
func (f *function) spell(e *rules.Expr) Code {
	if e.Kind == rules.KindArgument {
		return Text(f.argument(f.op.Arguments[e.Number]))
	}
	if code, ok := f.language.Shortcut(e); ok {
		return code
	}
	t := f.terms.of(e)
	home := f.homeOf(t)
	if home != nil && t.local != "" {
		return Text(t.local)
	}
	code := f.spellInFull(e)
	isLoopInvariant := t.loopDepth > 0 && (!isTruth(e) || e.Loop != nil && t.loopDepth == 1) && home == &f.before && len(f.open) > 0
	hasName := len(e.Operands) > 0 && isIdentifier(e.Name) && e.Kind != rules.KindIsOfEnum && home != &f.onFailure
	if home != nil && (f.isLocal(e) || hasName || isLoopInvariant) {
		return f.define(e, code)
	}
	return code
}

// homeOf returns the block where a term could become a local, or nil if it reads the index of a sum or the like.
func (f *function) homeOf(t *term) *block {
	for _, loop := range t.free {
		if loop.DepthIn(f.open) >= f.statementLoops {
			return nil
		}
	}
	changes := len(t.free) > 0 || (f.writesOutputs && t.readsOutput)
	switch {
	case f.place == inMessage:
		return &f.onFailure
	case !changes:
		return &f.before
	case f.place == inRound && t.loopDepth == 0: // a guard must be able to skip a loop within a loop
		return &f.inRound
	}
	return nil
}

func (f *function) define(e *rules.Expr, value Code) Code {
	t := f.terms.of(e)
	home := f.homeOf(t)
	t.name = nameKey{stepWords(f.op, e), isValue(e), isTruth(e)}
	if free := f.freeNames[t.name]; len(free) > 0 {
		t.local, f.freeNames[t.name] = free[0], free[1:]
	} else {
		t.local = f.names.Take(f.language.LocalName(t.name.words))
	}
	home.steps, home.terms = append(home.steps, f.language.Define(t.local, value)), append(home.terms, t)
	return Text(t.local)
}

func (f *function) spellInFull(e *rules.Expr) Code {
	switch e.Kind {
	case rules.KindVariable:
		return f.spellVariable(e.Variable)
	case rules.KindIndex:
		return Text(f.indices[e.Loop.DepthIn(f.open)])
	case rules.KindFails:
		return f.spellNegation(e.Operands[0])
	case rules.KindAll, rules.KindAny, rules.KindSum, rules.KindProduct:
		loop := f.openLoop(e.Loop)
		body := f.spell(e.Operands[0])
		f.closeLoops(1)
		return f.language.Aggregate(e.Kind, loop, body)
	}
	if number := unknownTested(e); number != nil {
		return f.language.IsUnknown(f.spell(number), false)
	}
	if flag, isSet := flagTested(e); flag != nil {
		return f.spellFlag(flag, isSet)
	}
	if m, ok := MappingOf(e); ok {
		return f.spellMapping(m)
	}
	operands := make([]Code, len(e.Operands))
	for i, operand := range e.Operands {
		operands[i] = f.spell(operand)
	}
	if compliance.IsConnective(e) {
		return f.language.Connect(e.Kind, operands)
	}
	if e.IsComparison() {
		operands[1] = f.orEnumValue(e.Operands[1], operands[1])
	}
	return f.spellInSteps(e, operands)
}

// spellVariable spells a variable's value, to which no loop around its use applies.
func (f *function) spellVariable(v *rules.Variable) Code {
	_, hasShortcut := f.language.Shortcut(v.Value)
	if t := f.terms.of(v.Value); hasShortcut || t.local != "" || t.uses > 1 {
		return f.spell(v.Value)
	}
	return f.spellInFull(v.Value)
}

// spellNegation spells that a truth is known not to hold.
func (f *function) spellNegation(e *rules.Expr) Code {
	if e.Kind == rules.KindFails {
		return f.spell(e.Operands[0])
	}
	if number := unknownTested(e); number != nil {
		return f.language.IsUnknown(f.spell(number), true)
	}
	if flag, isSet := flagTested(e); flag != nil {
		return f.spellFlag(flag, !isSet)
	}
	if !isMostlyNegated(e) || f.isLocal(e) {
		return f.language.Not(f.spell(e))
	}
	opposite := rules.KindAnd
	if e.Kind == rules.KindAnd {
		opposite = rules.KindOr
	}
	var negations []Code
	for _, operand := range e.Operands {
		if operand.Kind != rules.KindFails || operand.Operands[0].Kind != opposite || f.isLocal(operand.Operands[0]) {
			negations = append(negations, f.spellNegation(operand))
			continue
		}
		for _, inner := range operand.Operands[0].Operands {
			negations = append(negations, f.spell(inner))
		}
	}
	return f.language.Connect(opposite, negations)
}

// isLocal reports whether an expression has a local, or deserves one wherever it is used.
func (f *function) isLocal(e *rules.Expr) bool {
	t := f.terms.of(e)
	return t.local != "" || e.Kind == rules.KindVariable || (t.uses > 1 && isWorthSharing(e, t))
}

// isMostlyNegated reports whether at least half of the operands of an "and" or an "or" are negations.
func isMostlyNegated(e *rules.Expr) bool {
	negated := 0
	for _, operand := range e.Operands {
		if flag, isSet := flagTested(operand); operand.Kind == rules.KindFails || (flag != nil && !isSet) {
			negated++
		}
	}
	return compliance.IsConnective(e) && 2*negated >= len(e.Operands)
}

// flagTested returns the flag that a truth compares with 0, if that is never unknown, and whether it must be set.
func flagTested(e *rules.Expr) (flag *rules.Expr, isSet bool) {
	if e.Kind != rules.KindEqual && e.Kind != rules.KindNotEqual || !isZero(e.Operands[1]) {
		return nil, false
	}
	if flag = e.Operands[0]; flag.Kind != rules.KindGiven && flag.Kind != rules.KindConstant {
		return nil, false
	}
	return flag, e.Kind == rules.KindNotEqual
}

func (f *function) spellFlag(flag *rules.Expr, isSet bool) Code {
	code := f.language.Flag(flag.Kind, f.spell(flag.Operands[0]))
	if !isSet {
		return f.language.Not(code)
	}
	return code
}

func (f *function) spellMapping(m Mapping) Code {
	table := Table{Words: "number by "}
	if m.Values[0].Kind == rules.KindType {
		table.Words = "type by "
	}
	table.Words += Words(m.Key.String())
	literal := func(e *rules.Expr) Code { return f.language.Term(e, nil) }
	for i, key := range m.Keys {
		table.Keys = append(table.Keys, Lines(f.orEnumValue(key, literal(key)), "", 0))
		table.Values = append(table.Values, Lines(literal(m.Values[i]), "", 0))
	}
	return f.language.LookUp(table, f.spell(m.Key), literal(m.Otherwise))
}

// orEnumValue returns the constant of an enum's value that a number was written as, or else the code that it has.
func (f *function) orEnumValue(e *rules.Expr, code Code) Code {
	if e.Kind != rules.KindNumber || e.Name == "" {
		return code
	}
	for _, arg := range f.op.Arguments {
		if constant := f.tables.EnumValue(arg.Enum, e.Name); constant != nil && constant.Number == e.Number {
			return f.language.EnumValue(constant.String())
		}
	}
	return code
}

// spellInSteps makes locals of the widest operands, until the expression is short or none can become one.
func (f *function) spellInSteps(e *rules.Expr, operands []Code) Code {
	for {
		code, widest := f.language.Term(e, slices.Clone(operands)), -1
		for i, operand := range operands {
			t := f.terms.of(e.Operands[i])
			isStep := operand.width >= minStepOf(e.Operands[i]) && operand.kind != plain && f.homeOf(t) != nil
			if isStep && (widest < 0 || operand.width > operands[widest].width) {
				widest = i
			}
		}
		if code.width <= maxExpression || widest < 0 {
			return code
		}
		if t := f.terms.of(e.Operands[widest]); t.local != "" { // as another operand
			operands[widest] = Text(t.local)
		} else {
			operands[widest] = f.define(e.Operands[widest], operands[widest])
		}
	}
}
