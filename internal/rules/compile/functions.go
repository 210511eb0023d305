package compile

import (
	"maps"
	"path"
	"slices"

	"github.com/tosagen/tosagen/internal/input/expr"
	"github.com/tosagen/tosagen/internal/phrase"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/spec"
)

// unaryFunctions take one argument.
var unaryFunctions = map[string]func(*binder, term) term{
	"rank":              (*binder).rank,
	"shape":             (*binder).shape,
	"length":            (*binder).length,
	"axes":              (*binder).axes,
	"indices":           (*binder).indices,
	"tensor_size":       (*binder).tensorSize,
	"type":              (*binder).typeTerm,
	"bits":              func(b *binder, t term) term { return numberTerm(b.typeFact(rules.KindBits, t)) },
	"block_size":        func(b *binder, t term) term { return numberTerm(b.typeFact(rules.KindBlockSize, t)) },
	"is_block_scale":    (*binder).isBlockScale,
	"is_floating_point": (*binder).isFloatingPoint,
	"is_integer":        (*binder).isInteger,
	"is_nan":            func(b *binder, t term) term { return b.valueFact(rules.KindIsNaN, t) },
	"is_whole":          func(b *binder, t term) term { return b.valueFact(rules.KindIsWhole, t) },
	"is_finite":         (*binder).isFinite,
	"least_sign":        (*binder).leastSign,
	"elements":          (*binder).elements,
	"minimum":           (*binder).minimumOf,
	"maximum":           (*binder).maximumOf,
	"is_constant":       func(b *binder, t term) term { return b.valueFact(rules.KindConstant, t) },
	"given":             func(b *binder, t term) term { return b.valueFact(rules.KindGiven, t) },
	"inputs":            func(b *binder, t term) term { return b.graphList(t, "inputs", 0) },
	"outputs":           func(b *binder, t term) term { return b.graphList(t, "outputs", 1) },
	"abs":               (*binder).abs,
	"pow2":              func(b *binder, t term) term { return numberTerm(node(rules.KindPow2, b.asNumber(t))) },
	"bit_length":        func(b *binder, t term) term { return numberTerm(node(rules.KindBitLength, b.asNumber(t))) },
	"power_of_two":      (*binder).powerOfTwo,
	"may":               (*binder).may,
	"is_unknown":        func(b *binder, t term) term { return predicateTerm(isUnknown(b.asNumber(t))) },
	"optional":          (*binder).optional,
	"named":             (*binder).named,
	"position":          (*binder).position,
	"name":              func(_ *binder, t term) term { return term{sort: sortText, name: t.name} },
}

// listFunctions take several arguments, one list, or "x for x in list".
var listFunctions = []string{"all", "any", "sum", "product", "min", "max", "known", "broadcast", "can_broadcast"}

func (b *binder) call(n *expr.Node) term {
	name := n.Word
	if slices.Contains(listFunctions, name) {
		return b.reduce(name, b.listOperand(n))
	}
	operands := b.fixedItems(term{name: n.Text, items: b.operands(n)})
	switch name {
	case "if":
		return b.choose(operands)
	case "first_repeat":
		return b.firstRepeat(operands)
	}
	function := unaryFunctions[name]
	if function == nil {
		names := slices.Concat(slices.Sorted(maps.Keys(unaryFunctions)), listFunctions, []string{"first_repeat"})
		return b.failf("%q is no function%s", name, phrase.Hint(name, names))
	}
	if len(operands) != 1 {
		return b.failf("%s takes one argument, and %s has %d", name, n.Text, len(operands))
	}
	return function(b, operands[0])
}

func (b *binder) listOperand(n *expr.Node) term {
	items := b.operands(n)
	if len(n.Operands) == 1 && n.Loops == nil && len(items) == 1 {
		items = b.items(items[0].term, "item")
	}
	return term{sort: sortList, name: n.Text, items: items}
}

func (b *binder) reduce(function string, list term) term {
	switch function {
	case "all":
		return predicateTerm(b.all(list.items, func(t predicate) predicate { return t }))
	case "any":
		return predicateTerm(b.all(list.items, predicate.not).not())
	case "sum":
		return b.total(list.items, rules.KindAdd, rules.KindSum, 0)
	case "product":
		return b.total(list.items, rules.KindMultiply, rules.KindProduct, 1)
	}
	items := b.fixedItems(list)
	if len(items) == 0 {
		return b.failf("%s has nothing to choose from", list.name)
	}
	switch function {
	case "known":
		return numberTerm(known(b.allNumbers(items)...))
	case "broadcast":
		return b.broadcast(items)
	case "can_broadcast":
		return b.canBroadcast(items)
	}
	return numberTerm(fold(rules.Kind(function), b.allNumbers(items)))
}

func (b *binder) all(items []binding, read func(predicate) predicate) predicate {
	all := surelyTrue
	for _, item := range items {
		all = all.and(read(b.asPredicate(item.term)).inAll(item.loops))
	}
	return all
}

func (b *binder) total(items []binding, pairwise, overLoop rules.Kind, neutral int64) term {
	total := number(neutral)
	for i, item := range items {
		part := over(overLoop, item.loops, b.asNumber(item.term))
		if i > 0 {
			part = arithmetic(pairwise, total, part)
		}
		total = part
	}
	return numberTerm(total)
}

func (b *binder) choose(operands []term) term {
	if len(operands) != 3 {
		return b.failf("if takes a condition and two numbers or types")
	}
	condition, yes, no := b.asPredicate(operands[0]), operands[1], operands[2]
	if yes.sort == sortType && no.sort == sortType {
		return term{
			sort: sortType, expr: condition.choose(yes.expr, no.expr), types: slices.Concat(yes.types, no.types),
		}
	}
	return numberTerm(condition.choose(b.asNumber(yes), b.asNumber(no)))
}

func (b *binder) rank(t term) term {
	// RESHAPE calls both an argument and its output's shape "shape", and rank() means the latter.
	if shape, ok := b.shapeName(t.name); ok && t.kind == spec.KindShape {
		t = shape
	}
	return numberTerm(node(rules.KindRank, b.asTensor(t)))
}

func (b *binder) shape(t term) term {
	return term{sort: sortShape, expr: b.asTensor(t), argument: t.argument}
}

func (b *binder) length(t term) term {
	switch {
	case t.sort == sortList:
		length := number(0)
		for _, item := range t.items {
			length = add(length, rounds(item.loops))
		}
		return numberTerm(length)
	case t.isList():
		return numberTerm(node(rules.KindLength, t.expr))
	case t.isTensor() && hasOneAxis(t.argument):
		return numberTerm(node(rules.KindDimension, t.expr, number(0)).Named("length(" + t.name + ")"))
	}
	return numberTerm(b.asNumbers(t).length)
}

func (b *binder) axes(t term) term { return counting(node(rules.KindRank, b.asTensor(t))) }

func (b *binder) indices(t term) term {
	if t.isList() || t.sort == sortList {
		return counting(b.length(t).expr)
	}
	return counting(b.asNumbers(t).length)
}

func counting(count *rules.Expr) term { return term{sort: sortRange, expr: count} }

func (b *binder) tensorSize(t term) term {
	dimensions := dimensionsOf(b.asTensor(t))
	axes := &rules.Loop{Name: "axis", Count: dimensions.length}
	product := over(rules.KindProduct, []*rules.Loop{axes}, dimensions.item(axes.Index()))
	return numberTerm(product.Named("tensor_size(" + dimensions.value.String() + ")"))
}

func (b *binder) typeTerm(t term) term {
	if t.sort != sortValue {
		return b.wrongSort(t, sortValue)
	}
	typed := term{sort: sortType, expr: node(rules.KindTypeOf, t.expr), argument: t.argument, types: t.types}
	if t.expr.Kind == rules.KindArgument {
		typed.expr = b.typeOf(t.argument, false)
	}
	return typed
}

// typeFact takes a type or an argument. It needs no operation if the fact is the same for every possible type.
func (b *binder) typeFact(kind rules.Kind, t term) *rules.Expr {
	if t.sort != sortType {
		t = b.typeTerm(t)
	}
	var facts []int64
	for _, possible := range t.types {
		facts = append(facts, rules.FactsOf(possible).Get(kind))
	}
	facts = slices.Compact(facts)
	if len(facts) == 1 {
		return number(facts[0])
	}
	return node(kind, t.expr)
}

func (b *binder) isBlockScale(t term) term {
	return predicateTerm(relation(rules.KindGreater, b.typeFact(rules.KindBlockSize, t), number(1)))
}

func (b *binder) isFloatingPoint(t term) term {
	return predicateTerm(isSet(b.typeFact(rules.KindIsFloating, t)))
}

func (b *binder) isInteger(t term) term {
	isNotBoolean := relation(rules.KindGreater, b.typeFact(rules.KindBits, t), number(1))
	return predicateTerm(isSet(b.typeFact(rules.KindIsFloating, t)).not().and(isNotBoolean))
}

func (b *binder) valueFact(kind rules.Kind, t term) term {
	if t.sort != sortValue {
		return b.wrongSort(t, sortValue)
	}
	return predicateTerm(isSet(node(kind, t.expr)))
}

func (b *binder) graphList(graph term, which string, member int64) term {
	if graph.kind != spec.KindGraph {
		return b.wrongSort(graph, "a graph")
	}
	return term{
		sort: sortValue, kind: spec.KindTensorList, name: "the " + which + " of " + graph.name,
		expr:     node(rules.KindMember, graph.expr, number(member)).Named(which + "(" + graph.name + ")"),
		argument: graph.argument, types: b.program.Types[1:],
	}
}

func (b *binder) abs(t term) term {
	n := b.asNumber(t)
	return numberTerm(arithmetic(rules.KindMax, n, arithmetic(rules.KindSubtract, number(0), n)))
}

func (b *binder) powerOfTwo(t term) term {
	n := b.asNumber(t)
	highestBit := node(rules.KindPow2, arithmetic(rules.KindSubtract, node(rules.KindBitLength, n), number(1)))
	return predicateTerm(relation(rules.KindGreaterOrEqual, n, number(1)).and(relation(rules.KindEqual, n, highestBit)))
}

// may is true unless its operand is known to be false. As a guard, it keeps one slip from being reported twice.
func (b *binder) may(t term) term {
	mayHold := b.asPredicate(t).mayHold
	return predicateTerm(predicate{mayHold, fails(mayHold)})
}

// isUnknown lets a rule stand in for another that cannot decide. Only an unknown number may be both 0 and not 0.
func isUnknown(n *rules.Expr) predicate {
	isZero := relation(rules.KindEqual, n, number(0))
	isBoth := isZero.and(isZero.not()).mayHold
	return predicate{isBoth, fails(isBoth)}
}

// named returns the arguments whose names match a pattern such as "*_zp". There must be one.
func (b *binder) named(pattern term) term {
	list := b.optional(pattern)
	if len(list.items) == 0 {
		return b.failf("no argument of %s has a name like %q", b.op.Spec.Name, pattern.name)
	}
	return list
}

// optional is named for an argument that only some revisions have.
func (b *binder) optional(pattern term) term {
	if pattern.sort != sortText {
		return b.wrongSort(pattern, "a pattern in quotes")
	}
	if _, err := path.Match(pattern.name, ""); err != nil {
		return b.failf("%q is no pattern: %w", pattern.name, err)
	}
	return b.collect(func(arg *rules.Argument) bool {
		matches, _ := path.Match(pattern.name, arg.Name)
		return matches
	})
}

func (b *binder) position(t term) term {
	if t.argument == nil {
		return b.wrongSort(t, sortValue)
	}
	return numberTerm(number(int64(t.argument.Index)))
}
