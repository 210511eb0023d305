package rules

import (
	"slices"

	"github.com/tosagen/tosagen/internal/input/expr"
	"github.com/tosagen/tosagen/spec"
)

// sort is the type of a term.
type sort string

const (
	sortNumber sort = "a number"
	sortTruth  sort = "a truth"
	sortType   sort = "a type"
	sortValue  sort = "an argument" // or a member of one
	sortShape  sort = "a shape"     // the dimensions of the value expr
	sortList   sort = "a list"
	sortRange  sort = "a range" // the numbers from 0 to just below expr
	sortText   sort = "a text"  // name
)

// term is what a part of a written expression means. Only numbers, truths and types are left at run time.
type term struct {
	sort     sort
	name     string // as a message would call it
	expr     *Expr
	truth    truth
	items    []binding   // of a list
	kind     spec.Kind   // of a value
	argument *Argument   // whom it belongs to, if anyone
	enum     *spec.Enum  // of a number that is an enum's value
	types    []spec.Type // of a value or a type: those that a legal operation can give it
}

// binding is one item of a list, or with loops, one for each of their rounds.
type binding struct {
	loops []*Loop
	term  term
}

func numberTerm(e *Expr) term { return term{sort: sortNumber, expr: e} }

func truthTerm(t truth) term { return term{sort: sortTruth, truth: t} }

func (arg *Argument) term() term {
	return term{sort: sortValue, name: arg.Name, expr: arg.value(), kind: arg.Kind, argument: arg, types: arg.types}
}

func (t term) isList() bool {
	return t.sort == sortValue && (t.kind == spec.KindTensorList || t.kind == spec.KindShapeList)
}

func (t term) member(index *Expr) term {
	member := t
	member.expr, member.kind = node(KindMember, t.expr, index), spec.KindTensor
	member.name = member.expr.String()
	if t.kind == spec.KindShapeList {
		member.kind = spec.KindShape
	}
	return member
}

func (t term) holdsOneNumber() bool {
	if t.sort != sortValue || t.expr.Kind != KindArgument {
		return false
	}
	return t.kind == spec.KindScalar || t.kind == spec.KindEnum ||
		t.kind == spec.KindTensor && t.argument.Shape == "[1]"
}

func (t term) mayBeReal() bool {
	isFloating := func(t spec.Type) bool { return FactsOf(t).IsFloating != 0 }
	return t.holdsOneNumber() && t.argument.Enum == nil && slices.ContainsFunc(t.types, isFloating)
}

// sequence is the dimensions of a value, or the numbers that it holds.
type sequence struct {
	value     *Expr
	count, at Kind
}

func dimensionsOf(value *Expr) sequence { return sequence{value, KindRank, KindDimension} }

func (s sequence) length() *Expr { return node(s.count, s.value) }

// item counts a negative literal from the end.
func (s sequence) item(index *Expr) *Expr {
	if index.isLiteral() && index.Number < 0 {
		fromEnd := node(s.at, s.value, arithmetic(KindSubtract, s.length(), number(-index.Number)))
		return fromEnd.named(node(s.at, s.value, index).String())
	}
	return node(s.at, s.value, index)
}

func (s sequence) equals(other sequence) truth {
	loop := &Loop{"axis", s.length()}
	items := relation(KindEqual, s.item(loop.index()), other.item(loop.index()))
	return relation(KindEqual, s.length(), other.length()).and(items.inAll([]*Loop{loop}))
}

func (b *binder) wrongSort(t term, want sort) term {
	if t.sort == sortValue && t.kind == spec.KindTensor {
		return b.failf("%s is a tensor, where %s should stand; ask for shape(%[1]s), rank(%[1]s) or type(%[1]s)",
			t.name, want)
	}
	return b.failf("%s is %s, where %s should stand", t.name, t.sort, want)
}

func (b *binder) asNumber(t term) *Expr {
	switch {
	case t.sort == sortNumber:
		return t.expr
	case t.holdsOneNumber():
		return t.argument.content()
	}
	return b.wrongSort(t, sortNumber).expr
}

func (b *binder) asTruth(t term) truth {
	switch {
	case t.sort == sortTruth:
		return t.truth
	case t.holdsOneNumber() && t.argument.isFlag():
		return isSet(t.argument.content())
	}
	b.wrongSort(t, sortTruth)
	return truth{always, always}
}

// asNumbers takes a shape, or an argument that holds a row of numbers.
func (b *binder) asNumbers(t term) sequence {
	switch {
	case t.sort == sortShape:
		return dimensionsOf(t.expr)
	case t.sort == sortValue && (t.kind == spec.KindShape || t.kind == spec.KindTensor && t.argument.hasOneAxis()):
		return sequence{t.expr, KindLength, KindElement}
	}
	b.wrongSort(t, "a row of numbers")
	return dimensionsOf(&Expr{Kind: KindArgument})
}

func (arg *Argument) hasOneAxis() bool {
	return len(arg.Dimensions) == 1 || arg.Rank != nil && arg.Rank.Max == spec.RankBound{Value: 1}
}

// asTensor takes a tensor or its shape.
func (b *binder) asTensor(t term) *Expr {
	if t.sort == sortShape || t.sort == sortValue && t.kind == spec.KindTensor {
		return t.expr
	}
	b.wrongSort(t, "a tensor")
	return &Expr{Kind: KindArgument}
}

// items returns what a loop goes through. An index that it needs gets the given name.
func (b *binder) items(t term, name string) []binding {
	if t.sort == sortList {
		return t.items
	}
	if t.sort == sortRange {
		loop := &Loop{name, t.expr}
		return []binding{{[]*Loop{loop}, term{sort: sortNumber, name: name, expr: loop.index()}}}
	}
	if t.isList() {
		loop := &Loop{name + "_index", node(KindLength, t.expr)}
		return []binding{{[]*Loop{loop}, t.member(loop.index())}}
	}
	numbers := b.asNumbers(t)
	if names := t.valueNames(); names != nil {
		var items []binding
		for i, name := range names {
			item := numbers.item(number(int64(i))).named(name)
			items = append(items, binding{term: term{sort: sortNumber, name: name, expr: item, argument: t.argument}})
		}
		return items
	}
	loop := &Loop{name + "_index", numbers.length()}
	item := numbers.item(loop.index())
	return []binding{{[]*Loop{loop}, term{sort: sortNumber, name: item.String(), expr: item, argument: t.argument}}}
}

// valueNames returns the names of an argument's numbers, if it has one for each.
func (t term) valueNames() []string {
	if t.sort != sortValue || t.expr.Kind != KindArgument || len(t.argument.Dimensions) != 1 {
		return nil
	}
	names, count := t.argument.ValueNames(), t.argument.Dimensions[0]
	if count.Kind != spec.ExprNumber || count.Number != int64(len(names)) {
		return nil
	}
	return names
}

func (b *binder) truth(n *expr.Node) truth { return b.asTruth(b.term(n)) }

func (b *binder) term(n *expr.Node) term {
	b.steps++
	if b.steps > maxSteps {
		return b.failf("written out, it is larger than the limit of %d terms", maxNodes)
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
	case expr.List:
		t = term{sort: sortList, items: b.operands(n)}
	case expr.Call:
		t = b.call(n)
	}
	if t.name == "" {
		t.name = n.Text
	}
	return t
}

// operands returns the items of a list or the arguments of a call, with any "for" among them expanded.
func (b *binder) operands(n *expr.Node) []binding {
	var items []binding
	b.expand(n.Loops, nil, func(loops []*Loop) {
		for _, operand := range n.Operands {
			items = append(items, binding{loops, b.term(operand)})
		}
	})
	return items
}

func (b *binder) unary(operator string, operand term) term {
	if operator == "!" {
		return truthTerm(b.asTruth(operand).not())
	}
	value := b.asNumber(operand)
	negated := arithmetic(KindSubtract, number(0), value)
	if _, isInfix := infixes[value.Kind]; !isInfix && !negated.isLiteral() {
		negated = negated.named("-" + value.String())
	}
	return numberTerm(negated)
}

var relationKinds = map[string]Kind{
	"==": KindEqual, "!=": KindNotEqual, "<": KindLess, "<=": KindLessOrEqual,
	">": KindGreater, ">=": KindGreaterOrEqual,
}

func (b *binder) binary(operator string, left, right term) term {
	switch operator {
	case "&&":
		return truthTerm(b.asTruth(left).and(b.asTruth(right)))
	case "||":
		return truthTerm(b.asTruth(left).or(b.asTruth(right)))
	case "in":
		none := truth{always, never}
		for _, item := range b.items(right, "item") {
			none = none.and(b.relate(KindNotEqual, left, item.term).inAll(item.loops))
		}
		return truthTerm(none.not())
	}
	if kind, ok := relationKinds[operator]; ok {
		return truthTerm(b.relate(kind, left, right))
	}
	return numberTerm(arithmetic(operatorKinds[operator], b.asNumber(left), b.asNumber(right)))
}

var mirrored = map[Kind]Kind{
	KindEqual: KindEqual, KindNotEqual: KindNotEqual,
	KindLess: KindGreater, KindGreater: KindLess, KindLessOrEqual: KindGreaterOrEqual,
	KindGreaterOrEqual: KindLessOrEqual,
}

func (t term) isOneNumber() bool { return t.sort == sortNumber || t.holdsOneNumber() }

// enumOf returns the enum of a value's name or of an argument, or nil.
func (t term) enumOf() *spec.Enum {
	if t.sort == sortValue {
		return t.argument.Enum
	}
	return t.enum
}

func (b *binder) relate(kind Kind, left, right term) truth {
	switch {
	case left.enumOf() != nil && right.enumOf() != nil && left.enumOf() != right.enumOf():
		b.failf("%s is a %s, but %s is a %s", left.name, left.enumOf().Name, right.name, right.enumOf().Name)
	case left.mayBeReal() && right.mayBeReal():
		return relation(kind, node(KindOrder, left.expr, right.expr), number(0))
	case left.mayBeReal() && right.isOneNumber():
		return relation(kind, node(KindOrderWith, left.expr, b.asNumber(right)), number(0))
	case right.mayBeReal() && left.isOneNumber():
		return b.relate(mirrored[kind], right, left)
	case kind == KindEqual:
		return b.equal(left, right)
	case kind == KindNotEqual:
		return b.equal(left, right).not()
	}
	return relation(kind, b.asNumber(left), b.asNumber(right))
}

func (b *binder) equal(left, right term) truth {
	switch {
	case left.sort == sortTruth || right.sort == sortTruth:
		x, y := b.asTruth(left), b.asTruth(right)
		return x.and(y).or(x.not().and(y.not()))
	case left.sort == sortType || right.sort == sortType:
		return b.sameType(b.asType(left), b.asType(right))
	case left.isOneNumber() || right.isOneNumber():
		return relation(KindEqual, b.asNumber(left), b.asNumber(right))
	case left.sort == sortList:
		return b.equalsList(b.asNumbers(right), left)
	case right.sort == sortList:
		return b.equalsList(b.asNumbers(left), right)
	}
	return b.asNumbers(left).equals(b.asNumbers(right))
}

// asType takes a type, or an attribute such as acc_type that names one.
func (b *binder) asType(t term) term {
	if t.sort == sortValue && t.kind == spec.KindEnum {
		return b.typeTerm(t)
	}
	if t.sort != sortType {
		return b.wrongSort(t, sortType)
	}
	return t
}

// sameType needs no operation where the signatures leave no choice: any other types break the rule of types.
func (b *binder) sameType(left, right term) truth {
	isShared := func(t spec.Type) bool { return slices.Contains(right.types, t) }
	switch {
	case !slices.ContainsFunc(left.types, isShared):
		return truth{never, always}
	case len(left.types) == 1 && len(right.types) == 1:
		return truth{always, never}
	}
	return relation(KindEqual, left.expr, right.expr)
}

func (b *binder) equalsList(numbers sequence, list term) truth {
	items := b.fixedItems(list)
	same := relation(KindEqual, numbers.length(), number(int64(len(items))))
	for i, item := range items {
		same = same.and(relation(KindEqual, numbers.item(number(int64(i))), b.asNumber(item)))
	}
	return same
}

// fixedItems returns the items of a list whose length does not depend on the operation.
func (b *binder) fixedItems(list term) []term {
	var items []term
	for _, item := range list.items {
		if len(item.loops) > 0 {
			b.failf("%s has a length that depends on the operation, so only all, any, sum, product or for can read it",
				list.name)
		}
		items = append(items, item.term)
	}
	return items
}

func (b *binder) index(t term, index *Expr) term {
	switch {
	case t.isList():
		return t.member(index)
	case t.sort != sortList:
		item := b.asNumbers(t).item(index)
		return term{sort: sortNumber, name: item.String(), expr: item, argument: t.argument}
	}
	items := b.fixedItems(t)
	if !index.isLiteral() || index.Number < 0 || index.Number >= int64(len(items)) {
		return b.failf("%s needs a fixed index from 0 to %d", t.name, len(items)-1)
	}
	return items[index.Number]
}
