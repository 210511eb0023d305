package compile

import (
	"slices"

	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/spec"
)

// sort is the type of a term.
type sort string

const (
	sortNumber    sort = "a number"
	sortPredicate sort = "a true or false value"
	sortType      sort = "a type"
	sortValue     sort = "an argument" // or a member of one
	sortShape     sort = "a shape"     // the dimensions of the value expr
	sortList      sort = "a list"
	sortRange     sort = "a range" // the numbers from 0 to just below expr
	sortText      sort = "a text"  // name
)

// term is what a part of a written expression means. Only numbers, predicates and types are left at run time.
type term struct {
	sort      sort
	name      string // as a message would call it
	expr      *rules.Expr
	predicate predicate
	items     []binding       // of a list
	kind      spec.Kind       // of a value
	argument  *rules.Argument // whom it belongs to, if anyone
	enum      *spec.Enum      // of a number that is an enum's value
	types     []spec.Type     // of a value or a type: those that a legal operation can give it
}

// binding is one item of a list, or with loops, one for each of their rounds.
type binding struct {
	loops []*rules.Loop
	term  term
}

func numberTerm(e *rules.Expr) term { return term{sort: sortNumber, expr: e} }

func predicateTerm(t predicate) term { return term{sort: sortPredicate, predicate: t} }

func argumentTerm(arg *rules.Argument) term {
	return term{sort: sortValue, name: arg.Name, expr: arg.Expr(), kind: arg.Kind, argument: arg, types: arg.Types}
}

func (t term) isTensor() bool { return t.sort == sortValue && t.kind == spec.KindTensor }

func (t term) isList() bool {
	return t.sort == sortValue && (t.kind == spec.KindTensorList || t.kind == spec.KindShapeList)
}

func (t term) member(index *rules.Expr) term {
	member := t
	member.expr, member.kind = node(rules.KindMember, t.expr, index), spec.KindTensor
	member.name = nameOf(member.expr)
	if t.kind == spec.KindShapeList {
		member.kind = spec.KindShape
	}
	return member
}

func (t term) holdsOneNumber() bool {
	if t.sort != sortValue || t.expr.Kind != rules.KindArgument {
		return false
	}
	isTensorOfOne := t.isTensor() && t.argument.Shape == "[1]"
	return t.kind == spec.KindScalar || t.kind == spec.KindEnum || isTensorOfOne
}

func (t term) mayBeReal() bool {
	return t.holdsOneNumber() && t.argument.Enum == nil && slices.ContainsFunc(t.types, isFloating)
}

func (b *binder) wrongSort(t term, want sort) term {
	if t.isTensor() {
		return b.failf("%s is a tensor, where %s should stand; ask for shape(%[1]s), rank(%[1]s) or type(%[1]s)",
			t.name, want)
	}
	return b.failf("%s is %s, where %s should stand", t.name, t.sort, want)
}

func (b *binder) asNumber(t term) *rules.Expr {
	switch {
	case t.sort == sortNumber:
		return t.expr
	case t.holdsOneNumber():
		return b.content(t.argument)
	}
	return b.wrongSort(t, sortNumber).expr
}

func (b *binder) asPredicate(t term) predicate {
	switch {
	case t.sort == sortPredicate:
		return t.predicate
	case t.holdsOneNumber() && t.argument.IsFlag():
		return isSet(b.content(t.argument))
	}
	b.wrongSort(t, sortPredicate)
	return predicate{always, always}
}

// asNumbers takes a shape, a list of numbers, or an argument that holds a row of numbers.
func (b *binder) asNumbers(t term) sequence {
	switch {
	case t.sort == sortShape:
		return dimensionsOf(t.expr)
	case t.sort == sortValue && t.kind == spec.KindShape, t.isTensor() && hasOneAxis(t.argument):
		return numbersOf(t.expr)
	case t.sort == sortList:
		return b.listSequence(t)
	}
	b.wrongSort(t, "a row of numbers")
	return dimensionsOf(&rules.Expr{Kind: rules.KindArgument})
}

func hasOneAxis(arg *rules.Argument) bool {
	hasRankOne := arg.Rank != nil && arg.Rank.Max == spec.RankBound{Value: 1}
	return hasRankOne || len(arg.Dimensions) == 1
}

// asTensor takes a tensor or its shape.
func (b *binder) asTensor(t term) *rules.Expr {
	if t.sort == sortShape || t.isTensor() {
		return t.expr
	}
	b.wrongSort(t, "a tensor")
	return &rules.Expr{Kind: rules.KindArgument}
}

// items returns what a loop goes through. An index that it needs gets the given name.
func (b *binder) items(t term, name string) []binding {
	if t.sort == sortList {
		return t.items
	}
	if t.sort == sortRange {
		loop := &rules.Loop{Name: name, Count: t.expr}
		return []binding{{[]*rules.Loop{loop}, term{sort: sortNumber, name: name, expr: loop.Index()}}}
	}
	if t.isList() {
		loop := &rules.Loop{Name: name + "_index", Count: node(rules.KindLength, t.expr)}
		return []binding{{[]*rules.Loop{loop}, t.member(loop.Index())}}
	}
	numbers := b.asNumbers(t)
	if names := t.valueNames(); names != nil {
		var items []binding
		for i, name := range names {
			item := numbers.item(number(int64(i))).Named(name)
			items = append(items, binding{term: term{sort: sortNumber, name: name, expr: item, argument: t.argument}})
		}
		return items
	}
	loop := &rules.Loop{Name: name + "_index", Count: numbers.length}
	item := numbers.item(loop.Index())
	each := term{sort: sortNumber, name: nameOf(item), expr: item, argument: t.argument}
	return []binding{{[]*rules.Loop{loop}, each}}
}

// valueNames returns the names of an argument's numbers, if it has one for each.
func (t term) valueNames() []string {
	if t.sort != sortValue || t.expr.Kind != rules.KindArgument || len(t.argument.Dimensions) != 1 {
		return nil
	}
	names, count := t.argument.ValueNames(), t.argument.Dimensions[0]
	if count.Kind != spec.ExprNumber || count.Number != int64(len(names)) {
		return nil
	}
	return names
}

// asType takes a type, or an attribute such as acc_type or a value such as FP16 that names one.
func (b *binder) asType(t term) term {
	if t.sort == sortValue && t.kind == spec.KindEnum {
		return b.typeTerm(t)
	}
	if t.enum != nil {
		if named, ok := b.typeNamed(rules.EnumValue(t.enum, t.expr.Number).Type()); ok {
			return named
		}
	}
	if t.sort != sortType {
		return b.wrongSort(t, sortType)
	}
	return t
}

// fixedItems returns the items of a list whose length does not depend on the operation.
func (b *binder) fixedItems(list term) []term {
	var items []term
	for _, item := range list.items {
		if len(item.loops) > 0 {
			b.failf("%s has a length that depends on the operation, which only a list of numbers may have here",
				list.name)
		}
		items = append(items, item.term)
	}
	return items
}
