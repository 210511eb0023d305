package source

import (
	"cmp"
	"slices"

	"github.com/tosagen/tosagen/gen/internal/compliance"
	"github.com/tosagen/tosagen/internal/rules"
)

// An expression that is wider than maxExpression is broken into steps, of which none is narrower than minStep.
const (
	maxExpression = 80
	minStep       = 20
)

// minStepOf returns the least width of a step. It is greater for a predicate: a short one says more than any name.
func minStepOf(e *rules.Expr) int {
	if isPredicate(e) {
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
	if t.local != "" && t.depth == f.depthOf(t) {
		return Text(t.local)
	}
	code, home := f.spellInFull(e), f.homeOf(t)
	hasSimpleLoop := t.loopDepth == 1 && e.Loop != nil
	isLoopInvariant := home == &f.before && len(f.open) > 0 && (hasSimpleLoop || (t.loopDepth > 0 && !isPredicate(e)))
	hasName := len(e.Operands) > 0 && isIdentifier(e.Name) && e.Kind != rules.KindIsOfEnum && home != &f.onFailure
	if home != nil && (f.isLocal(e) || hasName || isLoopInvariant) {
		return f.define(e, code)
	}
	return code
}

// depthOf returns how many of the open loops a term has to stand within.
func (f *function) depthOf(t *term) int {
	depth := 0
	for _, loop := range t.free {
		depth = max(depth, loop.DepthIn(f.open)+1)
	}
	return depth
}

// blockOf returns the outermost block in which a term can be computed, or nil if the language has none there.
func (f *function) blockOf(t *term) *block {
	depth := f.depthOf(t)
	switch changes := depth > 0 || (f.writesOutputs && t.readsOutput); {
	case depth > f.statementLoops:
		return f.bodies[depth-f.statementLoops-1]
	case f.place == inMessage:
		return &f.onFailure
	case !changes:
		return &f.before
	case f.place == inRound:
		return &f.inRound
	}
	return nil
}

// homeOf returns the block where a term can become a local, or nil. A term that has a loop and reads the index of an
// outer loop gets no local, so that a guard can still skip it.
func (f *function) homeOf(t *term) *block {
	isShadowed := t.local != ""
	if isShadowed || (t.loopDepth > 0 && len(t.free) > 0) {
		return nil
	}
	return f.blockOf(t)
}

func (f *function) define(e *rules.Expr, value Code) Code {
	t := f.terms.of(e)
	home := f.homeOf(t)
	t.depth, t.name = f.depthOf(t), nameKey{cmp.Or(t.words, stepWords(f.op, e)), isValue(e), isPredicate(e)}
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
		return f.spellAggregate(e)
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
	var operands []Code
	for _, operand := range f.terms.operandsOf(e) {
		operands = append(operands, f.spell(operand))
	}
	if compliance.IsConnective(e) {
		return f.language.Connect(e.Kind, operands)
	}
	if e.IsComparison() {
		operands[1] = f.orEnumValue(e.Operands[1], operands[1])
	}
	return f.spellInSteps(e, operands)
}

// roundWords name the function for one round of an aggregate.
var roundWords = map[rules.Kind]string{
	rules.KindAll: "holds at", rules.KindAny: "holds at", rules.KindSum: "term at", rules.KindProduct: "factor at",
}

// spellAggregate spells a sum, a product, an "all" or an "any". A body that needs locals becomes a local function.
func (f *function) spellAggregate(e *rules.Expr) Code {
	home, loop := f.blockOf(f.terms.of(e)), f.openLoop(e.Loop)
	var body *block
	if home != nil {
		body = &block{}
	}
	f.bodies = append(f.bodies, body)
	result := f.spell(e.Operands[0])
	f.bodies = f.bodies[:len(f.bodies)-1]
	f.closeLoops(1)
	if body == nil || body.steps == nil {
		return f.language.Aggregate(e.Kind, loop, result)
	}
	f.forget(*body, true)
	name := f.names.Take(f.language.LocalName(roundWords[e.Kind]))
	home.steps = append(home.steps, f.language.DefineRound(name, e.Kind, loop.Index, body.steps, result))
	return f.language.AggregateOf(e.Kind, loop.Count, name)
}

// spellVariable spells a variable's value, to which no loop around its use applies.
func (f *function) spellVariable(v *rules.Variable) Code {
	_, hasShortcut := f.language.Shortcut(v.Value)
	if t := f.terms.of(v.Value); hasShortcut || t.local != "" || t.uses > 1 {
		return f.spell(v.Value)
	}
	return f.spellInFull(v.Value)
}

// spellNegation spells that a predicate is known not to hold.
func (f *function) spellNegation(e *rules.Expr) Code {
	if e.Let != "" {
		return f.language.Not(f.spell(e))
	}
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
	for _, operand := range f.terms.operandsOf(e) {
		if operand.Kind != rules.KindFails || operand.Let != "" || !f.isPlainConnective(operand.Operands[0], opposite) {
			negations = append(negations, f.spellNegation(operand))
			continue
		}
		for _, inner := range f.terms.operandsOf(operand.Operands[0]) {
			negations = append(negations, f.spell(inner))
		}
	}
	return f.language.Connect(opposite, negations)
}

// isPlainConnective reports whether an expression is spelled as an "and", or as an "or".
func (f *function) isPlainConnective(e *rules.Expr, kind rules.Kind) bool {
	return e.Kind == kind && unknownTested(e) == nil && !f.isLocal(e)
}

// isLocal reports whether an expression has a local, or deserves one wherever it is used.
func (f *function) isLocal(e *rules.Expr) bool {
	t := f.terms.of(e)
	return t.local != "" || e.Kind == rules.KindVariable || e.Let != "" || (t.uses > 1 && isWorthSharing(e, t))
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

// flagTested returns the flag that a predicate compares with 0, if that is never unknown, and whether it must be set.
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
			if t.local != "" && t.depth == f.depthOf(t) && operand.kind != plain {
				// It has become a local as another operand.
				operands[i] = Text(t.local)
				return f.spellInSteps(e, operands)
			}
			isStep := operand.width >= minStepOf(e.Operands[i]) && operand.kind != plain && f.homeOf(t) != nil
			if isStep && (widest < 0 || operand.width > operands[widest].width) {
				widest = i
			}
		}
		if code.width <= maxExpression || widest < 0 {
			return code
		}
		operands[widest] = f.define(e.Operands[widest], operands[widest])
	}
}
