package compile

import (
	"slices"
	"strconv"

	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/spec"
)

var operatorKinds = map[string]rules.Kind{
	"+": rules.KindAdd, "-": rules.KindSubtract,
	"*": rules.KindMultiply, "/": rules.KindDivide, "%": rules.KindRemainder,
}

// number lowers an expression of the XML. One about each member of a list adds a loop.
func (l *lowering) number(e *spec.Expr, loops *[]*rules.Loop) *rules.Expr {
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
		return node(rules.KindDimension, arg.Expr(), index)
	case spec.ExprValue:
		return node(rules.KindElement, arg.Expr(), index).Named(e.Text)
	case spec.ExprLength:
		return node(rules.KindLength, arg.Expr())
	}
	if !arg.IsList() {
		return node(rules.KindRank, arg.Expr())
	}
	if e.Index < 0 {
		members := arg.MemberLoop()
		*loops = append(*loops, members)
		index = members.Index()
	}
	return node(rules.KindRank, node(rules.KindMember, arg.Expr(), index))
}

// typeOf returns the type that an argument gives a slot: its own, its first member's, or what its enum value names.
func (l *lowering) typeOf(arg *rules.Argument, scale bool) *rules.Expr {
	if arg.Kind == spec.KindTensorList {
		return node(rules.KindTypeOf, node(rules.KindMember, arg.Expr(), number(rules.Flag(scale))))
	}
	own := node(rules.KindTypeOf, arg.Expr())
	if arg == l.declared {
		return known(own, l.typeOf(l.declaredBy, false)).Named("type(" + arg.Name + ")")
	}
	if arg.Kind != spec.KindEnum {
		return own
	}
	named := number(rules.Unknown)
	for _, value := range slices.Backward(arg.Enum.Values) {
		if t := l.typeLiteral(value.Type()); t != nil {
			named = l.isEnumValue(arg, value).choose(t, named)
		}
	}
	return known(own, named).Named("type(" + arg.Name + ")")
}

func (l *lowering) isEnumValue(arg *rules.Argument, value *spec.EnumValue) predicate {
	return relation(rules.KindEqual, l.content(arg), number(value.Value).Named(value.Name))
}

// content returns the one whole number that the argument holds.
func (l *lowering) content(arg *rules.Argument) *rules.Expr {
	own := node(rules.KindElement, arg.Expr(), number(0)).Named(arg.Name)
	if l.absentFlagsAreFalse && arg.Optional && arg.IsFlag() {
		return isSet(node(rules.KindGiven, arg.Expr())).choose(own, number(0)).Named(arg.Name)
	}
	return own
}

// typeLiteral returns nil for a type that the revision does not use.
func (l *lowering) typeLiteral(t spec.Type) *rules.Expr {
	if n, ok := l.program.TypeNumber(t); ok {
		return &rules.Expr{Kind: rules.KindType, Name: string(t), Number: n}
	}
	return nil
}

// symbolicNumber returns a number such as TABLE_SIZE, which the types choose. It is unknown for a signature whose
// tuples differ in it.
func (l *lowering) symbolicNumber(symbol int) *rules.Expr {
	chosen := number(rules.Unknown)
	for _, signature := range slices.Backward(l.op.Signatures) {
		given := signature.Tuples[0].Types[symbol]
		differs := func(t *spec.Tuple) bool { return t.Types[symbol] != given }
		n, err := strconv.ParseInt(string(given), 10, 64)
		if err != nil || slices.ContainsFunc(signature.Tuples, differs) || chosen.Terms > maxNodes {
			continue
		}
		matches := surelyTrue
		for i, slot := range l.op.Spec.Slots {
			if t := l.typeLiteral(signature.Types[i]); t != nil && signature.Types[i] != spec.NoType {
				matches = matches.and(relation(rules.KindEqual, l.typeOf(l.argument(slot.Argument), slot.Scale), t))
			}
		}
		chosen = matches.choose(number(n), chosen)
	}
	return variable(l.op.Spec.Symbols[symbol], chosen)
}

// maximum returns nil if no level has a maximum of that name.
func (l *lowering) maximum(name string) *rules.Expr {
	for _, level := range l.program.Spec.Levels {
		if level.Maximum(name) != nil {
			return &rules.Expr{Kind: rules.KindMaximum, Name: name}
		}
	}
	return nil
}
