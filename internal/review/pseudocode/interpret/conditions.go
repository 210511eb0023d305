package interpret

import (
	"github.com/tosagen/tosagen/internal/review/pseudocode"
	"github.com/tosagen/tosagen/spec"
)

// condition is an expression that gives a Boolean. It keeps its parts, so that an [Aim] can measure each.
type condition struct {
	holds    expr   // gives a Boolean, or an unknown one
	operator string // "&&", "||" or "!"; empty for a leaf
	operands []*condition
	parent   *condition
	compared *comparedPair // nil unless it is a leaf that compares
}

// comparedPair is the two sides of a comparison.
type comparedPair struct {
	comparison
	left, right expr
	doubt       value
}

func isCondition(e *pseudocode.Expr) bool {
	_, compares := comparisons[e.Text]
	isBinary := e.Kind == pseudocode.Binary && (compares || e.Text == "&&" || e.Text == "||")
	return isBinary || (e.Kind == pseudocode.Prefix && e.Text == "!")
}

// topCondition compiles the whole condition of a statement.
func (c *compiler) topCondition(e *pseudocode.Expr) *condition {
	if c.guess != null {
		return &condition{holds: c.topExpr(e)}
	}
	return c.condition(e)
}

func (c *compiler) condition(e *pseudocode.Expr) *condition {
	switch {
	case e.Kind == pseudocode.Paren:
		return c.condition(e.Operands[0])
	case !isCondition(e) || c.terms > maxTerms:
		v, doubt := c.expr(e), c.doubt(e, "is neither true nor false")
		return &condition{holds: func(m *machine) value { return m.asBoolean(v(m), doubt) }}
	case e.Text == "!":
		operand := c.condition(e.Operands[0])
		return newCondition("!", func(m *machine) value { return negation(operand.holds(m)) }, operand)
	case e.Text == "&&" || e.Text == "||":
		return connect(e.Text, c.condition(e.Operands[0]), c.condition(e.Operands[1]))
	}
	left := e.Operands[0]
	if left.Kind == pseudocode.Binary && comparisons[left.Text].isOrdering() && comparisons[e.Text].isOrdering() {
		// "0 <= y < H" is a range, and does not compare a Boolean with H.
		return connect("&&", c.condition(left), c.comparison(e, left.Operands[1]))
	}
	return c.comparison(e, left)
}

func newCondition(operator string, holds expr, operands ...*condition) *condition {
	parent := &condition{holds: holds, operator: operator, operands: operands}
	for _, operand := range operands {
		operand.parent = parent
	}
	return parent
}

// connect joins two conditions by "&&" or "||". The second is evaluated only if the first does not decide.
func connect(operator string, a, b *condition) *condition {
	combine, decidesIfTrue := conjunction, operator == "||"
	if decidesIfTrue {
		combine = disjunction
	}
	return newCondition(operator, func(m *machine) value {
		first := a.holds(m)
		switch {
		case !first.isKnown():
			return combine(first, m.evaluateUncertain(b.holds, first))
		case first.isTrue() == decidesIfTrue:
			return first
		}
		return combine(first, b.holds(m))
	}, a, b)
}

func (c *compiler) comparison(e, left *pseudocode.Expr) *condition {
	right := e.Operands[1]
	pair := &comparedPair{
		comparison: comparisons[e.Text], left: c.expr(left), right: c.expr(right),
		doubt: c.doubt(e, "compares values of different kinds"),
	}
	leaf := &condition{holds: func(m *machine) value {
		return m.compare(pair.comparison, pair.left(m), pair.right(m), pair.doubt)
	}}
	if right.Text != "true" && right.Text != "false" {
		leaf.compared = pair
	}
	return leaf
}

// check compiles an ERROR_IF or a REQUIRE. If its condition could not be read, that is nil, and the doubt says why.
func (c *compiler) check(keyword, text string, pos spec.Pos, written *pseudocode.Expr, doubt value) expr {
	check := &Check{
		Pos: pos, Text: text, IsRequire: keyword == "REQUIRE", Operator: c.operatorName,
		guards: c.guards, owner: c.function, firstDoubt: int64(len(c.doubts)),
	}
	if doubt != null {
		check.firstDoubt = doubt.number
	}
	if c.options.Correct != nil {
		if meant := c.options.Correct(check); meant != nil {
			written = meant
		}
	}
	check.condition = &condition{holds: constant(doubt)}
	if written != nil {
		check.condition = c.topCondition(written)
	}
	check.endOfDoubts = int64(len(c.doubts))
	c.checks, c.Checks = append(c.checks, check), append(c.Checks, check)
	return check.evaluate
}

func (c *Check) evaluate(m *machine) value {
	switch {
	case m.aim == nil:
		m.judge(c, c.condition.holds(m))
	case m.aim.check == c:
		m.aim.measure(m)
	default:
		holds := c.condition.holds(m) // it may call the function that has the check which is aimed at
		if holds.isTrue() && !c.IsRequire && m.forks == 0 {
			m.aim.isPreempted = true
		}
	}
	return data
}
