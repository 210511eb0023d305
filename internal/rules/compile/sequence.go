package compile

import (
	"slices"

	"github.com/tosagen/tosagen/internal/rules"
)

// sequence is a row of numbers that can be read at any index: a value's dimensions, the numbers that it holds, or a
// list that is computed. Generated code has no lists of its own, so a computed one becomes arithmetic on indices.
type sequence struct {
	length *rules.Expr
	at     func(index *rules.Expr) *rules.Expr // a computed list needs an index within its length
	value  *rules.Expr                         // the value that it is read from; nil for a computed list
}

func sequenceOf(value *rules.Expr, count, at rules.Kind) sequence {
	read := func(index *rules.Expr) *rules.Expr { return node(at, value, index) }
	return sequence{length: node(count, value), at: read, value: value}
}

func dimensionsOf(value *rules.Expr) sequence {
	return sequenceOf(value, rules.KindRank, rules.KindDimension)
}

func numbersOf(value *rules.Expr) sequence {
	return sequenceOf(value, rules.KindLength, rules.KindElement)
}

// item counts a negative literal from the end. It is unknown past either end.
func (s sequence) item(index *rules.Expr) *rules.Expr {
	isFromEnd := index.IsLiteral() && index.Number < 0
	position := index
	if isFromEnd {
		position = subtract(s.length, number(-index.Number))
	}
	switch {
	case s.value == nil:
		return isBetween(number(0), position, s.length).choose(s.at(position), number(rules.Unknown))
	case isFromEnd:
		return s.at(position).Named(s.at(index).String())
	}
	return s.at(position)
}

func (s sequence) equals(other sequence) predicate {
	loop := &rules.Loop{Name: "axis", Count: s.length}
	items := relation(rules.KindEqual, s.at(loop.Index()), other.item(loop.Index()))
	return relation(rules.KindEqual, s.length, other.length).and(items.inAll([]*rules.Loop{loop}))
}

// list returns the sequence as a term.
func (s sequence) list() term {
	loop := &rules.Loop{Name: "i", Count: s.length}
	item := numberTerm(s.at(loop.Index()))
	item.name = nameOf(item.expr)
	return term{sort: sortList, items: []binding{{[]*rules.Loop{loop}, item}}}
}

// slice returns the numbers from one index to just below another, either of which may be nil. As in Python, a negative
// literal counts from the end, and an index past an end stands for that end.
func (s sequence) slice(from, to *rules.Expr) sequence {
	start, end := number(0), s.length
	if from != nil {
		start = s.bound(from)
	}
	if to != nil {
		end = s.bound(to)
	}
	length := end
	if from != nil {
		length = arithmetic(rules.KindMax, subtract(end, start), number(0))
	}
	return sequence{length: length, at: func(index *rules.Expr) *rules.Expr { return s.at(add(start, index)) }}
}

// bound returns where a slice starts or ends. It is never a fault.
func (s sequence) bound(index *rules.Expr) *rules.Expr {
	if index.IsLiteral() && index.Number < 0 {
		return arithmetic(rules.KindMax, subtract(s.length, number(-index.Number)), number(0))
	}
	notNegative := relation(rules.KindGreaterOrEqual, index, number(0)).choose(index, number(0))
	return arithmetic(rules.KindMin, notNegative, s.length)
}

// alignedRight returns the number that a sequence has at an index of a longer row, whose end is its own. Before its
// start it has ones.
func (s sequence) alignedRight(index, length *rules.Expr) *rules.Expr {
	own := subtract(index, subtract(length, s.length))
	return relation(rules.KindGreaterOrEqual, own, number(0)).choose(s.at(own), number(1))
}

// numberRun is some numbers of a list: one, or with loops, one for each of their rounds.
type numberRun struct {
	loops  []*rules.Loop
	number *rules.Expr
	start  *rules.Expr // the index in the list of its first number
}

// runs returns the numbers of a list, and how many there are.
func (b *binder) runs(list term) (runs []numberRun, length *rules.Expr) {
	length = number(0)
	for _, item := range list.items {
		runs = append(runs, numberRun{item.loops, b.asNumber(item.term), length})
		length = add(length, rounds(item.loops))
	}
	return runs, length
}

func (b *binder) listSequence(list term) sequence {
	runs, length := b.runs(list)
	at := func(index *rules.Expr) *rules.Expr {
		found := number(rules.Unknown)
		for i, run := range slices.Backward(runs) {
			own := numberInRound(run.loops, run.number, subtract(index, run.start))
			if i+1 < len(runs) {
				own = relation(rules.KindLess, index, runs[i+1].start).choose(own, found)
			}
			found = own
		}
		return found
	}
	return sequence{length: length, at: at}
}

// rounds returns how many rounds nested loops have in all.
func rounds(loops []*rules.Loop) *rules.Expr {
	if len(loops) == 0 {
		return number(1)
	}
	last := len(loops) - 1
	return over(rules.KindSum, loops[:last], loops[last].Count)
}

// roundsBefore returns how many rounds nested loops had before the current round of the outermost.
func roundsBefore(loops []*rules.Loop) *rules.Expr {
	outer, inner := loops[0], loops[1:]
	if len(inner) == 0 {
		return outer.Index()
	}
	earlier := &rules.Loop{Name: "earlier", Count: outer.Index()}
	return over(rules.KindSum, []*rules.Loop{earlier}, atRound(outer, earlier.Index()).expr(rounds(inner)))
}

// index returns the place in its list of the number of the current round.
func (run numberRun) index() *rules.Expr {
	index := run.start
	for i := range run.loops {
		index = add(index, roundsBefore(run.loops[i:]))
	}
	return index
}

// numberInRound returns what an expression is in one round of nested loops, whose rounds are counted through from 0.
func numberInRound(loops []*rules.Loop, e, round *rules.Expr) *rules.Expr {
	switch len(loops) {
	case 0:
		return e
	case 1:
		return atRound(loops[0], round).expr(e)
	}
	// Exactly one round of the outermost loop holds it, so the others add nothing. The loop is a new one, since the
	// number of the round may come from this one.
	outer := &rules.Loop{Name: loops[0].Name, Count: loops[0].Count}
	renamed := atRound(loops[0], outer.Index())
	inner := renamed.allLoops(loops[1:])
	within := subtract(round, roundsBefore(append([]*rules.Loop{outer}, inner...)))
	own := isBetween(number(0), within, rounds(inner)).choose(numberInRound(inner, renamed.expr(e), within), number(0))
	return over(rules.KindSum, []*rules.Loop{outer}, own)
}

// isBetween is "low <= n < end".
func isBetween(low, n, end *rules.Expr) predicate {
	return relation(rules.KindLessOrEqual, low, n).and(relation(rules.KindLess, n, end))
}

func isZero(e *rules.Expr) bool { return e.IsLiteral() && e.Number == 0 }

func add(a, b *rules.Expr) *rules.Expr {
	switch {
	case isZero(a):
		return b
	case isZero(b):
		return a
	}
	return arithmetic(rules.KindAdd, a, b)
}

func subtract(a, b *rules.Expr) *rules.Expr {
	if isZero(b) {
		return a
	}
	return arithmetic(rules.KindSubtract, a, b)
}
