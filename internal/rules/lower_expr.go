package rules

import (
	"slices"
	"strconv"

	"github.com/tosagen/tosagen/spec"
)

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

func (arg *Argument) members() *Loop { return &Loop{"m", node(KindLength, arg.value())} }

// typeOf returns the type that an argument gives a slot: its own, its first member's, or what its enum value names.
func (l *lowering) typeOf(arg *Argument, scale bool) *Expr {
	if arg.Kind == spec.KindTensorList {
		return node(KindTypeOf, node(KindMember, arg.value(), number(flag(scale))))
	}
	own := node(KindTypeOf, arg.value())
	if arg.typedBy != nil {
		return known(own, l.typeOf(arg.typedBy, false)).named("type(" + arg.Name + ")")
	}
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
	own := node(KindElement, arg.value(), number(0)).named(arg.Name)
	if arg.isFalseIfAbsent {
		return isSet(node(KindGiven, arg.value())).choose(own, number(0)).named(arg.Name)
	}
	return own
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
		matches := surelyTrue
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
