package rules

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/tosagen/tosagen/internal/tuples/offers"
	"github.com/tosagen/tosagen/spec"
)

// lowering makes the rules of one operator.
type lowering struct {
	program    *Program
	op         *Operator
	sizes      map[place]*Expr // the variable of each named dimension, under every place that has it
	assertions []*Assertion
}

// newLowering resolves an operator's signatures, arguments and dimensions.
func (p *Program) newLowering(model *spec.Operator) *lowering {
	l := &lowering{program: p, op: &Operator{Model: model}, sizes: map[place]*Expr{}}
	l.addSignatures()
	for i, arg := range model.Arguments {
		l.op.Arguments = append(l.op.Arguments, l.resolve(i, arg))
	}
	l.nameSizes()
	return l
}

func (p *Program) lower(model *spec.Operator) *Operator {
	l := p.newLowering(model)
	for _, arg := range l.op.Arguments {
		l.lowerArgument(arg)
	}
	for _, arg := range l.op.Arguments {
		l.lowerLimits(arg)
	}
	l.bindConditions(p.options.Conditions)
	l.lowerBackend(p.options.Backend)
	l.arrange()
	return l.op
}

func (l *lowering) addSignatures() {
	for _, model := range l.op.Model.Signatures() {
		signature := &Signature{Signature: model, Requires: model.Offers(), numbers: make([]int64, len(model.Types))}
		for i, t := range model.Types {
			signature.numbers[i] = l.program.typeNumbers[t]
		}
		l.op.Signatures = append(l.op.Signatures, signature)
	}
	slices.SortStableFunc(l.op.Signatures, func(a, b *Signature) int { return slices.Compare(a.numbers, b.numbers) })
}

// resolve reads an argument's shape and limits, which nothing else has to parse again.
func (l *lowering) resolve(index int, model *spec.Argument) *Argument {
	op := l.op.Model
	slot := func(scale bool) int {
		return slices.IndexFunc(op.Slots, func(s spec.Slot) bool { return s.Argument == model && s.Scale == scale })
	}
	arg := &Argument{Argument: model, Index: index, Slot: slot(false), ScaleSlot: slot(true)}
	if len(model.Requires) > 0 {
		arg.ExistsFor = offers.From(model.Requires)
	}
	arg.Ranks = l.program.options.Conditions.rankOf(l.program.Spec, op, model)
	arg.types = l.possibleTypes(arg)
	arg.Dimensions, arg.DimensionsError = op.Dimensions(model)
	for _, limit := range model.Limits {
		value, err := op.Resolve(model, limit.Value)
		arg.LevelLimits = append(arg.LevelLimits, Limit{limit, value, err})
	}
	return arg
}

func (l *lowering) possibleTypes(arg *Argument) []spec.Type {
	if fixed := arg.fixedType(); fixed != "" {
		return []spec.Type{fixed}
	}
	if arg.Slot < 0 {
		return l.program.Types[1:]
	}
	var types []spec.Type
	for _, signature := range l.op.Signatures {
		for _, slot := range []int{arg.Slot, arg.ScaleSlot} {
			if slot >= 0 && !slices.Contains(types, signature.Types[slot]) {
				types = append(types, signature.Types[slot])
			}
		}
	}
	return types
}

// fixedType returns the argument's type if that never varies, or "".
func (arg *Argument) fixedType() spec.Type {
	if t := spec.Type(arg.ElementType); arg.Slot < 0 && t.Bits() > 0 {
		return t
	}
	return ""
}

func (arg *Argument) value() *Expr {
	return &Expr{Kind: KindArgument, Name: arg.Name, Number: int64(arg.Index)}
}

// namedSize returns a dimension that is only a name, or nil for any other.
func (arg *Argument) namedSize(axis int) *Expr {
	if arg.Dimensions[axis].Kind != spec.ExprDimension || arg.Kind == spec.KindTensorList {
		return nil
	}
	return node(KindNamedSize, arg.value(), number(int64(axis)), number(int64(len(arg.Dimensions))))
}

// nameSizes makes one variable of all dimensions with one name, so that any of them can give its size.
func (l *lowering) nameSizes() {
	places := map[place][]*Expr{}
	names := map[place]string{}
	for _, arg := range l.op.Arguments {
		for axis, dimension := range arg.Dimensions {
			if size := arg.namedSize(axis); size != nil {
				first := placeOf(dimension)
				places[first] = append(places[first], size)
				names[first] = cmp.Or(names[first], dimension.Text)
			}
		}
	}
	for first, sizes := range places {
		l.sizes[first] = variable(names[first], known(sizes...))
	}
	for _, arg := range l.op.Arguments {
		for axis, dimension := range arg.Dimensions {
			if arg.namedSize(axis) != nil {
				l.sizes[place{arg.Argument, axis}] = l.sizes[placeOf(dimension)]
			}
		}
	}
}

// place is one dimension of one argument.
type place struct {
	argument *spec.Argument
	axis     int
}

func placeOf(dimension *spec.Expr) place { return place{dimension.Argument, dimension.Index} }

func (l *lowering) argument(model *spec.Argument) *Argument {
	return l.op.Arguments[slices.Index(l.op.Model.Arguments, model)]
}

var operatorKinds = map[string]Kind{
	"+": KindAdd, "-": KindSubtract, "*": KindMultiply, "/": KindDivide, "%": KindRemainder,
}

// number lowers an expression of the XML. One about each member of a list adds a loop.
func (l *lowering) number(e *spec.Expr, loops *[]*Loop) *Expr {
	switch e.Kind {
	case spec.ExprNumber:
		return number(e.Number)
	case spec.ExprSymbol:
		return l.symbolicNumber(e.Index)
	case spec.ExprAdd, spec.ExprSubtract, spec.ExprMultiply, spec.ExprDivide:
		return arithmetic(operatorKinds[string(e.Kind)], l.number(e.Left, loops), l.number(e.Right, loops))
	}
	arg := l.argument(e.Argument)
	index := number(int64(e.Index))
	switch e.Kind {
	case spec.ExprDimension:
		if size := l.sizes[placeOf(e)]; size != nil {
			return size
		}
		return node(KindDimension, arg.value(), index)
	case spec.ExprValue:
		return node(KindElement, arg.value(), index).named(e.Text)
	case spec.ExprLength:
		return node(KindLength, arg.value())
	}
	if !arg.isList() {
		return node(KindRank, arg.value())
	}
	if e.Index < 0 {
		members := arg.members()
		*loops = append(*loops, members)
		index = members.index()
	}
	return node(KindRank, node(KindMember, arg.value(), index))
}

func (arg *Argument) isList() bool {
	return arg.Kind == spec.KindTensorList || arg.Kind == spec.KindShapeList
}

func (arg *Argument) members() *Loop { return &Loop{"m", node(KindLength, arg.value())} }

// typeOf returns the type that an argument gives a slot: its own, its first member's, or what its enum value names.
func (l *lowering) typeOf(arg *Argument, scale bool) *Expr {
	if arg.Kind == spec.KindTensorList {
		return node(KindTypeOf, node(KindMember, arg.value(), number(flag(scale))))
	}
	own := node(KindTypeOf, arg.value())
	if arg.Kind != spec.KindEnum {
		return own
	}
	named := number(Unknown)
	for _, value := range slices.Backward(arg.Enum.Values) {
		if t := l.typeLiteral(value.Type()); t != nil {
			named = arg.isEnumValue(value).choose(t, named)
		}
	}
	return known(own, named).named("type(" + arg.Name + ")")
}

func (arg *Argument) isEnumValue(value *spec.EnumValue) truth {
	return relation(KindEqual, arg.content(), number(value.Value).named(value.Name))
}

// content returns the one whole number that the argument holds.
func (arg *Argument) content() *Expr {
	return node(KindElement, arg.value(), number(0)).named(arg.Name)
}

// typeLiteral returns nil for a type that the revision does not use.
func (l *lowering) typeLiteral(t spec.Type) *Expr {
	if n, ok := l.program.typeNumbers[t]; ok {
		return &Expr{Kind: KindType, Name: string(t), Number: n}
	}
	return nil
}

// symbolicNumber returns a number such as TABLE_SIZE, which the types choose. It is unknown for a signature whose
// tuples differ in it.
func (l *lowering) symbolicNumber(symbol int) *Expr {
	chosen := number(Unknown)
	for _, signature := range slices.Backward(l.op.Signatures) {
		given := signature.Tuples[0].Types[symbol]
		differs := func(t *spec.Tuple) bool { return t.Types[symbol] != given }
		n, err := strconv.ParseInt(string(given), 10, 64)
		if err != nil || slices.ContainsFunc(signature.Tuples, differs) || chosen.size > maxNodes {
			continue
		}
		matches := truth{always, never}
		for i, slot := range l.op.Model.Slots {
			if t := l.typeLiteral(signature.Types[i]); t != nil && signature.Types[i] != spec.NoType {
				matches = matches.and(relation(KindEqual, l.typeOf(l.argument(slot.Argument), slot.Scale), t))
			}
		}
		chosen = matches.choose(number(n), chosen)
	}
	return variable(l.op.Model.Symbols[symbol], chosen)
}

// maximum returns nil if no level has a maximum of that name.
func (l *lowering) maximum(name string) *Expr {
	for _, level := range l.program.Spec.Levels {
		if level.Maximum(name) != nil {
			return &Expr{Kind: KindMaximum, Name: name}
		}
	}
	return nil
}

// Limits on one assertion, far above what the specification needs.
const (
	maxNodes = 5000
	maxLoops = 4
)

func (a *Assertion) checkSize() error {
	size := a.Holds.size
	for _, part := range a.Message {
		if part.Expr != nil {
			size += part.Expr.size
		}
	}
	if size > maxNodes {
		return fmt.Errorf("written out, it is larger than the limit of %d terms", maxNodes)
	}
	if len(a.Loops)+a.Holds.loopDepth() > maxLoops {
		return fmt.Errorf("its loops nest deeper than the limit of %d", maxLoops)
	}
	return nil
}

func (e *Expr) loopDepth() int {
	if e.Kind == KindVariable {
		return e.Variable.Value.loopDepth()
	}
	depth := 0
	for _, operand := range e.Operands {
		depth = max(depth, operand.loopDepth())
	}
	if e.Loop != nil && e.Kind != KindIndex {
		depth++
	}
	return depth
}

// add keeps an assertion about an argument, unless it can never fail.
func (l *lowering) add(a Assertion) {
	if a.Pos == (spec.Pos{}) {
		a.Pos = a.Argument.Pos
	}
	if err := a.checkSize(); err != nil {
		l.unchecked(a.Pos, "a "+string(a.Rule)+" rule", err)
	} else if a.Holds != always {
		l.assertions = append(l.assertions, &a)
	}
}

func (l *lowering) unchecked(pos spec.Pos, what string, why error) {
	message := fmt.Sprintf("%s: %s is not checked: %v", l.op.Model.Name, what, why)
	l.op.Unchecked = append(l.op.Unchecked, spec.Diagnostic{Pos: pos, Message: message})
}

func (l *lowering) arrange() {
	for _, a := range l.assertions {
		if a.isOwn() {
			a.Argument.Own = append(a.Argument.Own, a)
		} else {
			l.op.Joint = append(l.op.Joint, a)
		}
	}
	for _, arg := range l.op.Arguments {
		l.op.Assertions = append(l.op.Assertions, arg.Own...)
	}
	l.op.Assertions = append(l.op.Assertions, l.op.Joint...)
	for _, a := range l.op.Assertions {
		switch {
		case a.Rule == RuleBackend: // the search for targets asks what a model needs, and not what a device lacks
		case a.readsTarget():
			l.op.byTarget = append(l.op.byTarget, a)
		default:
			l.op.forAnyTarget = append(l.op.forAnyTarget, a)
		}
	}
}
