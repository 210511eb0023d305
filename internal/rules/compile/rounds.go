package compile

import (
	"fmt"
	"slices"

	"github.com/tosagen/tosagen/internal/rules"
)

// maxRounds bounds the work of one rule on one operation, since nested loops multiply.
const maxRounds = 5_000_000

// A nest of loops needs the limit from this weight on: two loops over numbers or members, or three over axes.
const (
	lengthWeight  = 3
	rankWeight    = 2
	limitedWeight = 6
)

// work is how many rounds some loops have at most.
type work struct {
	rounds *rules.Expr // nil if there is no loop
	weight int         // of the heaviest nest
}

// limitRounds returns an assertion as it is if its loops cannot multiply. Otherwise it returns one that refuses an
// operation with too many rounds, and a copy that leaves such an operation alone.
func limitRounds(a *rules.Assertion) []*rules.Assertion {
	total := workOf(a.Holds)
	for _, loop := range slices.Backward(a.Loops) {
		total = total.within(loop)
	}
	if total.weight < limitedWeight {
		return []*rules.Assertion{a}
	}
	isWithin := comparison(rules.KindLessOrEqual, total.rounds, number(maxRounds))
	limit := &rules.Assertion{
		Rule: a.Rule, Argument: a.Argument, Holds: isWithin, Pos: a.Pos, LimitsWork: true,
		Text: fmt.Sprintf("the rule on line %d takes at most %d rounds", a.Pos.Line, maxRounds),
		Message: []rules.Part{textPart(fmt.Sprintf(
			"the rule on line %d cannot be checked: its loops take more rounds than the limit of %d",
			a.Pos.Line, maxRounds))},
	}
	if name := a.Name(); name != "" {
		limit.Condition = &rules.Condition{Name: name, Pos: a.Pos, Text: limit.Text}
	}
	return []*rules.Assertion{limit, onlyIf(isWithin, a)}
}

// onlyIf returns a copy of an assertion that runs no loop unless a predicate holds.
func onlyIf(isWithin *rules.Expr, a *rules.Assertion) *rules.Assertion {
	limited := *a
	if len(a.Loops) == 0 {
		limited.Holds = or(fails(isWithin), a.Holds)
		return &limited
	}
	r := newRewriter(func(*rules.Expr) *rules.Expr { return nil })
	r.keepsNames = true
	outermost := a.Loops[0]
	count := predicate{isWithin, fails(isWithin)}.choose(outermost.Count, number(0))
	r.loops[outermost] = &rules.Loop{Name: outermost.Name, Count: count}
	limited.Loops, limited.Holds, limited.Message = r.allLoops(a.Loops), r.expr(a.Holds), r.message(a.Message)
	limited.Excused = r.expr(a.Excused)
	return &limited
}

func workOf(e *rules.Expr) work {
	if e.Kind == rules.KindVariable {
		return workOf(e.Variable.Value)
	}
	var total work
	for _, operand := range e.Operands {
		total = total.and(workOf(operand))
	}
	if e.Loop != nil && e.Kind != rules.KindIndex {
		return total.within(e.Loop)
	}
	return total
}

func (w work) and(other work) work {
	switch {
	case w.rounds == nil:
		return other
	case other.rounds == nil:
		return w
	}
	return work{add(w.rounds, other.rounds), max(w.weight, other.weight)}
}

// within returns the work of doing this in each round of a loop.
func (w work) within(loop *rules.Loop) work {
	count := countBound(loop.Count)
	if count == nil {
		return w
	}
	outer := work{known(count, number(0)), w.weight + lengthWeight}
	if count.Kind == rules.KindRank {
		outer.weight = w.weight + rankWeight
	}
	if w.rounds != nil {
		outer.rounds = arithmetic(rules.KindMultiply, outer.rounds, w.rounds)
	}
	return outer
}

// countBound returns the length or the rank of an argument that a loop's count grows with. It returns nil if a level's
// maximum bounds the count, or if the loop is over a part of an outer loop's item, which adds to the work only once.
func countBound(count *rules.Expr) *rules.Expr {
	var bound *rules.Expr
	isBounded := false
	count.Walk(func(e *rules.Expr) {
		isBounded = isBounded || e.Kind == rules.KindMaximum
		isCount := e.Kind == rules.KindLength || e.Kind == rules.KindRank
		if isCount && bound == nil && !readsIndex(e) {
			bound = e
		}
	})
	if isBounded {
		return nil
	}
	return bound
}

func readsIndex(e *rules.Expr) bool {
	return e.Kind == rules.KindIndex || slices.ContainsFunc(e.Operands, readsIndex)
}
