package interpret

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/tosagen/tosagen/internal/review/pseudocode"
)

// expr is a compiled expression.
type expr func(*machine) value

func constant(v value) expr { return func(*machine) value { return v } }

// givenValues are what the pseudocode takes from C, or from the graph that is running.
var givenValues = map[string]value{
	"true": boolean(true), "false": boolean(false), "NULL": null,
	"NaN": realNumber(math.NaN()), "INFINITY": realNumber(math.Inf(1)), "infinity": realNumber(math.Inf(1)),

	"tosa_nesting_depth":    integer(0), // the operation stands in the outermost graph
	"tosa_extra_multiplies": data, "all_allocated_variable_tensors": data,
	"context": data, "level": data, "graph_result": data,
}

// topExpr compiles a whole expression of a statement. If the parser had to repair the statement, the
// value, and every variable that the expression assigns, becomes a doubt.
func (c *compiler) topExpr(e *pseudocode.Expr) expr {
	before := c.footprint
	compiled, guess := c.expr(e), c.guess
	if guess == null {
		return compiled
	}
	writes := c.since(before).writes
	return func(m *machine) value {
		m.evaluateUncertain(compiled, guess)
		m.forget(writes, guess)
		return guess
	}
}

func (c *compiler) exprs(list []*pseudocode.Expr) []expr {
	compiled := make([]expr, len(list))
	for i, e := range list {
		compiled[i] = c.expr(e)
	}
	return compiled
}

// maxTerms bounds a program. Some terms are compiled twice, so nesting them could double its size again and again.
const maxTerms = 2_000_000

func (c *compiler) expr(e *pseudocode.Expr) expr {
	c.size++
	switch c.terms++; {
	case c.terms > maxTerms:
		return constant(c.doubt(e, "lies past the limit on the size of the code"))
	case isCondition(e):
		return c.condition(e).holds
	case isAssignment(e):
		return c.assignment(e)
	}
	switch e.Kind {
	case pseudocode.Literal:
		return constant(c.literal(e))
	case pseudocode.Name:
		return c.name(e)
	case pseudocode.Call:
		return c.call(e)
	case pseudocode.Index:
		return c.index(e)
	case pseudocode.Prefix:
		return c.prefix(e)
	case pseudocode.Binary:
		return c.arithmetic(e, e.Text, c.expr(e.Operands[0]), c.expr(e.Operands[1]))
	case pseudocode.Choice:
		return c.choice(e)
	case pseudocode.Paren, pseudocode.Named:
		return c.expr(e.Operands[0])
	case pseudocode.List:
		return c.list(e.Operands)
	case pseudocode.Cast:
		return c.callBuiltin(e, builtins["static_cast"], c.exprs(e.Operands[:1]), c.exprs(e.Operands[1:]))
	case pseudocode.Each:
		return constant(c.doubt(e, "is prose"))
	}
	return c.untracked(e.Operands...) // a member of a structure, or a pointer's type
}

// untracked evaluates some operands for their checks, and gives unknown data.
func (c *compiler) untracked(operands ...*pseudocode.Expr) expr {
	compiled := c.exprs(operands)
	return func(m *machine) value {
		for _, operand := range compiled {
			operand(m)
		}
		return data
	}
}

func (c *compiler) literal(e *pseudocode.Expr) value {
	if strings.HasPrefix(e.Text, `"`) {
		return data
	}
	if n, err := strconv.ParseInt(strings.TrimRight(e.Text, "uUlL"), 0, 64); err == nil {
		return integer(n)
	}
	if x, err := strconv.ParseFloat(strings.TrimRight(e.Text, "fFuUlL"), 64); err == nil {
		return realNumber(x)
	}
	return c.doubt(e, "is no number")
}

func (c *compiler) name(e *pseudocode.Expr) expr {
	if slot, ok := c.slotOf(e); ok {
		return func(m *machine) value { return m.frame[slot] }
	}
	if e.Types != nil && (builtins[e.Text] != nil || c.overloads(e.Text) != nil) {
		return c.callFunction(e, e, nil) // "is_same<in_t, i8_t>" without its "()" is read as the call
	}
	if i := slices.Index(c.targetNames, e.Text); i >= 0 {
		c.function.targetNames = append(c.function.targetNames, e.Text)
		return func(m *machine) value { return m.target[i] }
	}
	if v, ok := givenValues[e.Text]; ok {
		return constant(v)
	}
	if global := c.globals[e.Text]; global != nil {
		return c.global(e, global)
	}
	if v, ok := c.constants[e.Text]; ok {
		return constant(v)
	}
	name := e.Text
	if width, isSigned := strings.CutPrefix(name, "int"); isSigned && c.options.Signless {
		name = "i" + width
	}
	if t, ok := c.types.named(name); ok {
		return constant(t)
	}
	return constant(c.doubt(e, "is not defined"))
}

// global compiles a use of a library's global variable as the variable's initial value.
func (c *compiler) global(e *pseudocode.Expr, v *pseudocode.Variable) expr {
	const maxExpansions = 1000
	if slices.Contains(c.expanding, v.Name) || len(c.function.globalValues) > maxExpansions {
		return constant(c.doubt(e, "is defined by itself, or by too many others"))
	}
	c.function.globalValues = append(c.function.globalValues, v.Value)
	c.expanding = append(c.expanding, v.Name)
	defer func() { c.expanding = c.expanding[:len(c.expanding)-1] }()
	return c.expr(v.Value)
}

func (c *compiler) arithmetic(e *pseudocode.Expr, operator string, left, right expr) expr {
	op, ok := operations[operator]
	if !ok {
		return constant(c.doubt(e, "is no number"))
	}
	doubt := c.doubt(e, "divides by zero, or has an operand that is no number")
	return func(m *machine) value { return m.calculate(op, left(m), right(m), doubt) }
}

func (c *compiler) prefix(e *pseudocode.Expr) expr {
	switch operand := e.Operands[0]; e.Text {
	case "-", "+":
		return c.arithmetic(e, e.Text, constant(integer(0)), c.expr(operand))
	case "~":
		return c.arithmetic(e, "^", constant(integer(-1)), c.expr(operand))
	}
	return constant(data) // a pointer, or what it points to
}

func (c *compiler) choice(e *pseudocode.Expr) expr {
	test, yes, no := c.condition(e.Operands[0]).holds, c.expr(e.Operands[1]), c.expr(e.Operands[2])
	return func(m *machine) value {
		holds := test(m)
		switch {
		case holds.isTrue():
			return yes(m)
		case holds.isFalse():
			return no(m)
		}
		if a, b := m.evaluateUncertain(yes, holds), m.evaluateUncertain(no, holds); a == b {
			return a
		}
		return holds
	}
}

func (c *compiler) list(operands []*pseudocode.Expr) expr {
	compiled := c.exprs(operands)
	return func(m *machine) value {
		list, members := m.newList(len(compiled))
		for i, member := range compiled {
			members[i] = member(m)
		}
		return list
	}
}

func (c *compiler) index(e *pseudocode.Expr) expr {
	result, outOfRange := c.expr(e.Operands[0]), c.doubt(e, "lies outside its list")
	for _, index := range e.Operands[1:] {
		indexed := result
		if index.Kind == pseudocode.Binary && index.Text == ":" {
			first, last := c.expr(index.Operands[0]), c.expr(index.Operands[1])
			result = func(m *machine) value { return m.slice(indexed(m), first(m), last(m), outOfRange) }
			continue
		}
		place := c.place(index)
		result = func(m *machine) value {
			list := indexed(m)
			return m.element(list, place(m, list), outOfRange)
		}
	}
	return result
}

// place compiles an index into some list. Only a negative literal, as in "shape[-1]", counts from the end.
func (c *compiler) place(index *pseudocode.Expr) func(m *machine, list value) value {
	compiled := c.expr(index)
	isFromEnd := index.Kind == pseudocode.Prefix && index.Text == "-" && index.Operands[0].Kind == pseudocode.Literal
	return func(m *machine, list value) value {
		i := m.scalar(compiled(m))
		if isFromEnd && list.kind == listKind && i.kind == integerKind {
			i.number += int64(len(m.lists[list.number]))
		}
		return i
	}
}

// slice returns the members from first to last, both included.
func (m *machine) slice(list, first, last, outOfRange value) value {
	list, first, last = m.asList(list), m.scalar(first), m.scalar(last)
	for _, v := range []value{list, first, last} {
		if !v.isKnown() {
			return v.unknown()
		}
	}
	if list.kind != listKind || first.kind != integerKind || last.kind != integerKind {
		return outOfRange
	}
	all := m.lists[list.number]
	if first.number < 0 || last.number >= int64(len(all)) || first.number > last.number+1 {
		return outOfRange
	}
	part, members := m.newList(int(last.number - first.number + 1))
	copy(members, all[first.number:])
	return part
}
