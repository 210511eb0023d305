package compile

import (
	"slices"

	"github.com/tosagen/tosagen/internal/input/expr"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/spec"
)

// isRow reports whether a term stands for several items, so that "+" joins it to another.
func (t term) isRow() bool {
	if t.sort == sortList || t.sort == sortShape || t.isList() {
		return true
	}
	holdsNumbers := t.kind == spec.KindShape || (t.isTensor() && hasOneAxis(t.argument))
	return t.sort == sortValue && holdsNumbers && !t.holdsOneNumber()
}

func (t term) isFixedList() bool {
	return t.sort == sortList && !slices.ContainsFunc(t.items, func(item binding) bool { return len(item.loops) > 0 })
}

func (b *binder) join(left, right term) term {
	if !left.isRow() || !right.isRow() {
		return b.failf("+ adds two numbers or joins two lists, but only one of %s and %s is a list; "+
			"put a number in brackets to join it", left.name, right.name)
	}
	return term{sort: sortList, items: slices.Concat(b.items(left, "i"), b.items(right, "i"))}
}

func (b *binder) slice(n *expr.Node) term {
	whole := b.term(n.Operands[0])
	from, to := b.sliceBound(n.Operands[1]), b.sliceBound(n.Operands[2])
	if whole.valueNames() != nil {
		whole = term{sort: sortList, items: b.items(whole, "i")}
	}
	isFixed := func(bound *rules.Expr) bool { return bound == nil || bound.IsLiteral() }
	switch {
	case whole.isFixedList() && isFixed(from) && isFixed(to):
		indices := rangeOf(number(int64(len(whole.items)))).slice(from, to)
		start := indices.at(number(0)).Number
		return term{sort: sortList, items: whole.items[start : start+indices.length.Number]}
	case whole.isList():
		indices := rangeOf(node(rules.KindLength, whole.expr)).slice(from, to)
		loop := &rules.Loop{Name: "m", Count: indices.length}
		return term{sort: sortList, items: []binding{{[]*rules.Loop{loop}, whole.member(indices.at(loop.Index()))}}}
	}
	return b.asNumbers(whole).slice(from, to).list()
}

func (b *binder) sliceBound(n *expr.Node) *rules.Expr {
	if n.Kind == expr.Omitted {
		return nil
	}
	return b.asNumber(b.term(n))
}

// rangeOf returns the numbers from 0 to just below a count.
func rangeOf(count *rules.Expr) sequence {
	return sequence{length: count, at: func(index *rules.Expr) *rules.Expr { return index }}
}

// filter adds a loop that has one round if a condition holds, and none if it does not. It reports false if the
// condition never holds.
func (b *binder) filter(condition *expr.Node, loops []*rules.Loop) ([]*rules.Loop, bool) {
	if condition == nil {
		return loops, true
	}
	holds := b.predicate(condition)
	if holds == surelyTrue || holds == surelyFalse {
		return loops, holds == surelyTrue
	}
	return append(loops, &rules.Loop{Name: "match", Count: holds.choose(number(1), number(0))}), true
}

// broadcast returns the size that some sizes broadcast to, or the shape that some shapes do. Shapes are aligned at
// their last dimensions.
func (b *binder) broadcast(operands []term) term {
	if !slices.ContainsFunc(operands, term.isRow) {
		return numberTerm(broadcastSize(b.allNumbers(operands)))
	}
	shapes, rank := b.alignShapes(operands)
	at := func(axis *rules.Expr) *rules.Expr { return broadcastSize(sizesAt(shapes, axis, rank)) }
	return sequence{length: rank, at: at}.list()
}

// canBroadcast is true of sizes that are equal but for those that are 1, and of shapes with such sizes at each axis.
func (b *binder) canBroadcast(operands []term) term {
	if !slices.ContainsFunc(operands, term.isRow) {
		return predicateTerm(sizesCanBroadcast(b.allNumbers(operands)))
	}
	shapes, rank := b.alignShapes(operands)
	axes := &rules.Loop{Name: "axis", Count: rank}
	return predicateTerm(sizesCanBroadcast(sizesAt(shapes, axes.Index(), rank)).inAll([]*rules.Loop{axes}))
}

func (b *binder) allNumbers(terms []term) []*rules.Expr {
	var numbers []*rules.Expr
	for _, t := range terms {
		numbers = append(numbers, b.asNumber(t))
	}
	return numbers
}

// alignShapes returns the operands as sequences, and the length of the longest.
func (b *binder) alignShapes(operands []term) (shapes []sequence, rank *rules.Expr) {
	var ranks []*rules.Expr
	for _, operand := range operands {
		shape := b.asNumbers(operand)
		shapes, ranks = append(shapes, shape), append(ranks, shape.length)
	}
	return shapes, fold(rules.KindMax, ranks)
}

func sizesAt(shapes []sequence, axis, rank *rules.Expr) []*rules.Expr {
	var sizes []*rules.Expr
	for _, shape := range shapes {
		sizes = append(sizes, shape.alignedRight(axis, rank))
	}
	return sizes
}

// broadcastSize is known even if a size is not, provided that another is more than 1.
func broadcastSize(sizes []*rules.Expr) *rules.Expr {
	choices := []*rules.Expr{fold(rules.KindMax, sizes)}
	for _, size := range sizes {
		choices = append(choices, relation(rules.KindGreater, size, number(1)).choose(size, number(rules.Unknown)))
	}
	return known(choices...)
}

func sizesCanBroadcast(sizes []*rules.Expr) predicate {
	isOne := func(size *rules.Expr) predicate { return relation(rules.KindEqual, size, number(1)) }
	all := surelyTrue
	for i, size := range sizes {
		for _, other := range sizes[:i] {
			all = all.and(relation(rules.KindEqual, other, size).or(isOne(other)).or(isOne(size)))
		}
	}
	return all
}

// fold combines one number or more, from the left.
func fold(kind rules.Kind, numbers []*rules.Expr) *rules.Expr {
	result := numbers[0]
	for _, n := range numbers[1:] {
		result = arithmetic(kind, result, n)
	}
	return result
}
