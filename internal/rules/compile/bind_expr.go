package compile

import (
	"slices"

	"github.com/tosagen/tosagen/internal/input/expr"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/spec"
)

func (b *binder) predicate(n *expr.Node) predicate { return b.asPredicate(b.term(n)) }

func (b *binder) term(n *expr.Node) term {
	b.steps++
	switch {
	case b.err != nil:
		return numberTerm(number(rules.Unknown))
	case b.steps > maxSteps:
		return b.failf("%w", errTooLarge)
	}
	var t term
	switch n.Kind {
	case expr.Number:
		t = numberTerm(number(n.Number))
	case expr.String:
		return term{sort: sortText, name: n.Word}
	case expr.Name:
		t = b.name(n.Word)
	case expr.Unary:
		t = b.unary(n.Word, b.term(n.Operands[0]))
	case expr.Binary:
		t = b.binary(n.Word, b.term(n.Operands[0]), b.term(n.Operands[1]))
	case expr.Index:
		t = b.index(b.term(n.Operands[0]), b.asNumber(b.term(n.Operands[1])))
	case expr.Slice:
		t = b.slice(n)
	case expr.List:
		t = term{sort: sortList, items: b.operands(n)}
	case expr.Call:
		t = b.call(n)
	}
	if t.sort == sortList && t.size() > maxListTerms {
		return b.failf("%w", errTooLarge)
	}
	if t.name == "" {
		t.name = n.Text
	}
	return t
}

// operands returns the items of a list or the arguments of a call, with any "for" among them expanded.
func (b *binder) operands(n *expr.Node) []binding {
	var items []binding
	b.expand(n.Loops, nil, func(loops []*rules.Loop) {
		for _, operand := range n.Operands {
			items = append(items, binding{loops, b.term(operand)})
		}
	})
	return items
}

func (b *binder) unary(operator string, operand term) term {
	if operator == "!" {
		return predicateTerm(b.asPredicate(operand).not())
	}
	value := b.asNumber(operand)
	negated := arithmetic(rules.KindSubtract, number(0), value)
	if !value.IsInfix() && !negated.IsLiteral() {
		negated = negated.Named("-" + nameOf(value))
	}
	return numberTerm(negated)
}

var relationKinds = map[string]rules.Kind{
	"==": rules.KindEqual, "!=": rules.KindNotEqual, "<": rules.KindLess, "<=": rules.KindLessOrEqual,
	">": rules.KindGreater, ">=": rules.KindGreaterOrEqual,
}

func (b *binder) binary(operator string, left, right term) term {
	switch operator {
	case "&&":
		return predicateTerm(b.asPredicate(left).and(b.asPredicate(right)))
	case "||":
		return predicateTerm(b.asPredicate(left).or(b.asPredicate(right)))
	case "in":
		none := surelyTrue
		for _, item := range b.items(right, "item") {
			none = none.and(b.relate(rules.KindNotEqual, left, item.term).inAll(item.loops))
		}
		return predicateTerm(none.not())
	}
	if operator == "+" && (left.isRow() || right.isRow()) {
		return b.join(left, right)
	}
	if kind, ok := relationKinds[operator]; ok {
		return predicateTerm(b.relate(kind, left, right))
	}
	return numberTerm(arithmetic(operatorKinds[operator], b.asNumber(left), b.asNumber(right)))
}

func (t term) isOneNumber() bool { return t.sort == sortNumber || t.holdsOneNumber() }

// enumOf returns the enum of a value's name or of an argument, or nil.
func (t term) enumOf() *spec.Enum {
	if t.sort == sortValue {
		return t.argument.Enum
	}
	return t.enum
}

// namesType is true of an attribute such as acc_type. An operation may give it as a type, which holds no number.
func (t term) namesType() bool {
	return t.sort == sortValue && t.kind == spec.KindEnum && t.argument.Slot >= 0
}

func (b *binder) relate(kind rules.Kind, left, right term) predicate {
	switch {
	case left.enumOf() != nil && right.enumOf() != nil && left.enumOf() != right.enumOf():
		b.failf("%s is a %s, but %s is a %s", left.name, left.enumOf().Name, right.name, right.enumOf().Name)
	case left.mayBeReal() && right.mayBeReal():
		return relation(kind, node(rules.KindOrder, left.expr, right.expr), number(0))
	case left.mayBeReal() && right.isOneNumber():
		return relation(kind, node(rules.KindOrderWith, left.expr, b.asNumber(right)), number(0))
	case right.mayBeReal() && left.isOneNumber():
		return b.relate(kind.Mirrored(), right, left)
	case kind == rules.KindEqual:
		return b.equal(left, right)
	case kind == rules.KindNotEqual:
		return b.equal(left, right).not()
	case left.namesType() || right.namesType():
		b.failf("%s and %s have no order; use == or in, or compare their bits()", left.name, right.name)
	}
	return relation(kind, b.asNumber(left), b.asNumber(right))
}

func (b *binder) equal(left, right term) predicate {
	switch {
	case left.sort == sortPredicate || right.sort == sortPredicate:
		x, y := b.asPredicate(left), b.asPredicate(right)
		return x.and(y).or(x.not().and(y.not()))
	case left.sort == sortType || right.sort == sortType || left.namesType() || right.namesType():
		return b.sameType(b.asType(left), b.asType(right))
	case left.isOneNumber() || right.isOneNumber():
		return relation(rules.KindEqual, b.asNumber(left), b.asNumber(right))
	case left.isFixedList():
		return b.equalsList(b.asNumbers(right), left)
	case right.isFixedList():
		return b.equalsList(b.asNumbers(left), right)
	}
	return b.asNumbers(left).equals(b.asNumbers(right))
}

// sameType needs no operation where the signatures leave no choice: any other types break the rule of types.
func (b *binder) sameType(left, right term) predicate {
	isShared := func(t spec.Type) bool { return slices.Contains(right.types, t) }
	switch {
	case !slices.ContainsFunc(left.types, isShared):
		return surelyFalse
	case len(left.types) == 1 && len(right.types) == 1:
		return surelyTrue
	}
	return relation(rules.KindEqual, left.expr, right.expr)
}

func (b *binder) equalsList(numbers sequence, list term) predicate {
	items := b.fixedItems(list)
	same := relation(rules.KindEqual, numbers.length, number(int64(len(items))))
	for i, item := range items {
		same = same.and(relation(rules.KindEqual, numbers.item(number(int64(i))), b.asNumber(item)))
	}
	return same
}

func (b *binder) index(t term, index *rules.Expr) term {
	switch {
	case t.isList() && index.IsLiteral() && index.Number < 0:
		return t.member(arithmetic(rules.KindSubtract, node(rules.KindLength, t.expr), number(-index.Number)))
	case t.isList():
		return t.member(index)
	case !t.isFixedList() || !index.IsLiteral():
		item := b.asNumbers(t).item(index)
		return term{sort: sortNumber, name: nameOf(item), expr: item, argument: t.argument}
	}
	items := b.fixedItems(t)
	count := int64(len(items))
	if count == 0 {
		return b.failf("%s is an empty list, and has no item to read", t.name)
	}
	if index.Number < -count || index.Number >= count {
		return b.failf("%s needs a fixed index from 0 to %d", t.name, count-1)
	}
	return items[(index.Number+count)%count]
}
