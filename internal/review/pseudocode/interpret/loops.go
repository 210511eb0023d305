package interpret

import (
	"fmt"
	"math"
	"slices"

	"github.com/tosagen/tosagen/internal/review/pseudocode"
	"github.com/tosagen/tosagen/internal/rules"
)

// loop is what all kinds of loop have.
type loop struct {
	head *pseudocode.Statement
	body *block
	// isOverData is true if the loop goes through positions of a tensor, and not through axes or a list.
	isOverData bool
}

func (c *compiler) newLoop(head *pseudocode.Statement) *loop {
	l := &loop{head: head, body: c.block(head.Body)}
	c.loops = append(c.loops, l)
	return l
}

func (c *compiler) loop(s *pseudocode.Statement) statement {
	defer c.openScope()()
	switch {
	case s.For != nil:
		return c.forLoop(s)
	case s.Keyword() == "while":
		test := c.topCondition(s.Exprs[0]).holds
		l := c.newLoop(s)
		return func(m *machine) exit { return m.repeatWhile(l, test, nil) }
	case len(s.Variables) == 1 && s.Variables[0].Value != nil:
		return c.loopOverMembers(s)
	case len(s.Variables) > 0 && len(s.Variables) == len(s.Exprs):
		return c.loopOverRanges(s)
	}
	return c.unread(s)
}

func (c *compiler) doLoop(do, while *pseudocode.Statement) statement {
	if while.Kind != pseudocode.LoopStatement {
		return c.unread(while)
	}
	l := c.newLoop(do)
	test, entered := c.topCondition(while.Exprs[0]).holds, c.newSlot()
	testAfterFirst := func(m *machine) value {
		if m.frame[entered].isTrue() {
			return test(m)
		}
		m.frame[entered] = boolean(true)
		return boolean(true)
	}
	return func(m *machine) exit {
		m.frame[entered] = boolean(false)
		return m.repeatWhile(l, testAfterFirst, nil)
	}
}

func (c *compiler) forLoop(s *pseudocode.Statement) statement {
	start, test := c.simple(s.Variables, s.For.Start), constant(boolean(true))
	var counted *counter
	if bound := boundOfCounter(s); bound != nil {
		slot, _ := c.slotOf(s.For.Test[0].Operands[0])
		first := func(m *machine) value { return m.frame[slot] }
		counted = &counter{slot: slot, low: first, high: c.expr(bound), takesHigh: s.For.Test[0].Text == "<="}
	}
	if len(s.For.Test) > 0 {
		test = c.topCondition(s.For.Test[len(s.For.Test)-1]).holds
	}
	before := c.footprint
	l := c.newLoop(s)
	isCounted := counted != nil && !c.readsAnyOf(s.For.Test[0], l.body.footprint)
	step := c.simple(nil, s.For.Step)
	l.body.writes = c.since(before).writes
	return func(m *machine) exit {
		start(m)
		if isCounted {
			return m.repeatOverRanges(l, []counter{*counted})
		}
		return m.repeatWhile(l, test, step)
	}
}

// boundOfCounter returns the n of "for (int i = …; i < n; i++)", or nil for a loop of any other form.
func boundOfCounter(s *pseudocode.Statement) *pseudocode.Expr {
	if len(s.Variables) != 1 || len(s.For.Test) != 1 || len(s.For.Step) != 1 {
		return nil
	}
	name, test := s.Variables[0].Name, s.For.Test[0]
	countsUp := slices.Contains([]string{name + "++", "++" + name, name + " += 1"}, s.For.Step[0].String())
	isUpperBound := test.Kind == pseudocode.Binary && (test.Text == "<" || test.Text == "<=")
	if !countsUp || !isUpperBound || test.Operands[0].String() != name {
		return nil
	}
	return test.Operands[1]
}

// readsAnyOf reports whether an expression reads a variable that some code assigns.
func (c *compiler) readsAnyOf(e *pseudocode.Expr, code footprint) bool {
	reads := false
	e.Walk(func(part *pseudocode.Expr) {
		slot, isVariable := c.slotOf(part)
		reads = reads || (isVariable && code.writesTo(slot))
	})
	return reads
}

// counter is the n of "0 <= n < N".
type counter struct {
	slot                int
	low, high           expr
	skipsLow, takesHigh bool
}

func (c *compiler) loopOverRanges(s *pseudocode.Statement) statement {
	counters := make([]counter, len(s.Exprs))
	for i, upper := range s.Exprs {
		lower := upper.Operands[0]
		next := counter{skipsLow: lower.Text == "<", takesHigh: upper.Text == "<="}
		next.low, next.high = c.expr(lower.Operands[0]), c.expr(upper.Operands[1])
		// In "0 <= n * stride < N" and in "N > n >= 0", the counter is left unknown.
		if lower.Operands[1].Kind != pseudocode.Name || !comparisons[lower.Text].less || !comparisons[upper.Text].less {
			next.low = constant(c.doubt(upper, "is no plain range"))
		}
		next.slot = c.declare(s.Variables[i].Name)
		counters[i] = next
	}
	l := c.newLoop(s)
	l.isOverData = len(counters) > 1
	return func(m *machine) exit { return m.repeatOverRanges(l, counters) }
}

// loopOverMembers compiles "for_each(member in list)", and the loops over the positions in a shape. A step between
// positions is not taken into account.
func (c *compiler) loopOverMembers(s *pseudocode.Statement) statement {
	over := s.Variables[0].Value
	collection, noList := c.expr(over), c.doubt(over, "is no list")
	slot := c.declare(s.Variables[0].Name)
	l := c.newLoop(s)
	takesPositions := s.Keyword() != "for_each" && s.Keyword() != "for"
	l.isOverData = takesPositions && len(l.body.calls) > 0
	return func(m *machine) exit {
		v := collection(m)
		// TRANSPOSE goes through the "positions" of an attribute, and means its numbers.
		if takesPositions && v.kind != argumentKind {
			return m.repeatOverPositions(l, slot, v, noList)
		}
		return m.repeatOverMembers(&loop{head: l.head, body: l.body}, slot, m.asList(v), noList)
	}
}

func (m *machine) repeatOverMembers(l *loop, slot int, list, noList value) exit {
	if list.kind != listKind {
		m.frame[slot] = unknownOr(list, noList)
		return m.repeatUnknown(l, m.frame[slot], false)
	}
	members := m.lists[list.number]
	return m.repeat(l, int64(len(members)), func(round int64) { m.frame[slot] = m.copyOf(members[round]) })
}

// unknownOr returns what is computed from a value if that is not known, or else the doubt.
func unknownOr(v, doubt value) value {
	if v.isKnown() {
		return doubt
	}
	return v.unknown()
}

func (m *machine) repeatOverPositions(l *loop, slot int, shape, noList value) exit {
	if shape.kind != listKind {
		m.frame[slot] = data
		reason := unknownOr(shape, noList)
		return m.repeatUnknown(l, reason, reason == data) // every shape has a position
	}
	var buffer [8]span
	spans := buffer[:0]
	for _, size := range m.lists[shape.number] {
		if size.kind != integerKind {
			m.frame[slot] = data
			return m.repeatUnknown(l, size, size.kind == atLeastKind)
		}
		spans = append(spans, span{count: size.number})
	}
	count := countOf(spans)
	return m.repeat(l, count, func(round int64) {
		var index []value
		m.frame[slot], index = m.newList(len(spans))
		forEachCoordinate(spans, round, round == count-1, func(axis int, n int64) { index[axis] = integer(n) })
	})
}

// span is the values of one counter.
type span struct{ first, count int64 }

// countOf returns how many combinations of values some counters have, or the largest int64.
func countOf(spans []span) int64 {
	count := int64(1)
	for _, s := range spans {
		if count = rules.Calculate(rules.KindMultiply, count, max(s.count, 0)); !rules.IsNumber(count) {
			count = math.MaxInt64
		}
	}
	return count
}

func forEachCoordinate(spans []span, round int64, isLast bool, set func(axis int, n int64)) {
	for axis := len(spans) - 1; axis >= 0; axis-- {
		s := spans[axis]
		switch {
		case isLast:
			set(axis, s.first+s.count-1)
		case round == 0:
			set(axis, s.first)
		default:
			set(axis, s.first+round%s.count)
			round /= s.count
		}
	}
}

func (m *machine) repeatOverRanges(l *loop, counters []counter) exit {
	var buffer [8]span
	spans, reason, isEntered := buffer[:0], null, true
	for _, c := range counters {
		low, high := m.scalar(c.low(m)), m.scalar(c.high(m))
		first := low.number + rules.Flag(c.skipsLow)
		count := rules.Calculate(rules.KindSubtract, high.number, first-rules.Flag(c.takesHigh))
		m.frame[c.slot] = data // a later range may read it
		switch {
		case low.kind == integerKind && high.kind == integerKind && rules.IsNumber(count):
			if count <= 0 {
				return goOn
			}
			spans = append(spans, span{first, count})
		case low.kind == integerKind && high.kind == atLeastKind && count > 0:
			reason = unknownOf(reason, data)
		default:
			reason, isEntered = unknownOf(low, high), false
		}
	}
	if reason != null {
		return m.repeatUnknown(l, reason, isEntered)
	}
	count := countOf(spans)
	return m.repeat(l, count, func(round int64) {
		set := func(i int, n int64) { m.frame[counters[i].slot] = integer(n) }
		forEachCoordinate(spans, round, round == count-1, set)
	})
}

// repeat runs a loop whose rounds are counted. If they are too many, it runs only the first and the last.
func (m *machine) repeat(l *loop, count int64, setCounters func(round int64)) exit {
	limit := int64(maxRounds)
	if l.isOverData {
		limit = int64(m.dataRounds)
	}
	defer m.leaveLoop(m.enterLoop())
	for round := int64(0); round < count; round++ {
		isLong := count > limit || m.steps > hurryAfter
		if isLong && round > 0 && round < count-1 {
			m.forget(l.body.writes, data)
			m.hasSkipped, round = l, count-1
		}
		setCounters(round)
		if e, isOver := m.runRound(l); isOver {
			return e
		}
		if m.mayHaveLeft {
			m.forget(l.body.writes, m.reason)
		}
	}
	return goOn
}

// repeatUnknown runs one round that stands for all, in a loop whose count is not known.
func (m *machine) repeatUnknown(l *loop, reason value, isEntered bool) exit {
	defer m.leaveLoop(m.enterLoop())
	m.forget(l.body.writes, reason)
	if !isEntered {
		m.runUncertain(l.body, reason)
		return goOn
	}
	e, _ := m.runRound(l)
	m.forget(l.body.writes, reason)
	return e
}

// repeatWhile runs a loop for as long as its test is known to hold. The step may be nil.
func (m *machine) repeatWhile(l *loop, test expr, step statement) exit {
	defer m.leaveLoop(m.enterLoop())
	for {
		switch holds := test(m); {
		case holds.isFalse():
			return goOn
		case !holds.isKnown():
			return m.repeatUnknown(l, holds, false)
		case m.mayHaveLeft:
			return m.repeatUnknown(l, m.reason, false)
		}
		if e, isOver := m.runRound(l); isOver {
			return e
		}
		if step != nil {
			step(m)
		}
	}
}

var endlessLoop = fmt.Sprintf("does not end within %d steps", maxSteps)

// runRound reports whether the loop is over, and if so where the run goes.
func (m *machine) runRound(l *loop) (e exit, isOver bool) {
	if m.steps += l.body.steps(); m.steps > maxSteps {
		m.giveUp(Doubt{Pos: l.head.Pos, subject: l.head, reason: endlessLoop})
	}
	switch e := l.body.run(m); {
	case e == exitFunction || m.isStopped:
		return exitFunction, true
	case e == exitLoop:
		return goOn, true
	}
	return goOn, false
}

// enterLoop returns the state that leaveLoop needs.
func (m *machine) enterLoop() control {
	outer := m.control
	m.mayHaveLeft = false
	return outer
}

// leaveLoop ends the uncertainty that a break or a continue has caused.
func (m *machine) leaveLoop(outer control) {
	if m.mayHaveReturned && !outer.mayHaveReturned {
		m.mayHaveLeft = true
		return
	}
	m.control = outer
}
