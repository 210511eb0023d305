package cpp

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tosagen/tosagen/gen/internal/compliance"
	"github.com/tosagen/tosagen/gen/internal/text"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/spec"
)

// speller writes the assertions of one routine as C++, for what numbers.tmpl and facts.tmpl declare.
type speller struct {
	*headerBuilder
	compliance.Locals
	inBound bool // true while it spells one of Header.Bounds
}

func spellInCPP(h *headerBuilder, name string, assertions []*rules.Assertion, own *rules.Argument) *compliance.Routine {
	c := &speller{headerBuilder: h, Locals: compliance.NewLocals(own)}
	c.Routine.Name = name
	for _, a := range assertions {
		c.Routine.Checks = append(c.Routine.Checks, compliance.Check{Loops: c.Open(a, c.spell), Holds: c.grouped(a.Holds)})
	}
	return c.Routine
}

func cppInteger(n int64) string {
	if n == rules.Unknown {
		return "unknown"
	}
	return strconv.FormatInt(n, 10)
}

func (c *speller) spell(e *rules.Expr) string {
	if !c.inBound && e.Kind != rules.KindMaximum && compliance.ReadsOnlyTheLevel(e) {
		return c.spellBound(e)
	}
	x, name := e.Operands, string(e.Kind)
	switch e.Kind {
	case rules.KindArgument:
		return c.Argument(e, "arg"+text.Pascal(e.Name), "values[%d]")
	case rules.KindNumber:
		return cppInteger(e.Number)
	case rules.KindType:
		return "Number(" + c.DataType(spec.Type(e.Name)).String() + ")"
	case rules.KindVariable:
		return c.Variable(e.Variable, "the"+text.Pascal(e.Variable.Name), c.spell)
	case rules.KindIndex:
		return c.Index(e.Loop)
	case rules.KindMaximum:
		if c.inBound {
			return "bound(level, " + c.Maximum(e.Name).String() + ")"
		}
		return c.spellBound(e)
	case rules.KindMeets:
		choice := c.rangeOf(c.Offers(e.Offers))
		return fmt.Sprintf("c.meets({%d, %d})", choice.First, choice.Count)
	case rules.KindAnd:
		return c.connect(x, " &&", "true")
	case rules.KindOr:
		return c.connect(x, " ||", "false")
	case rules.KindFails:
		return "!" + c.grouped(x[0])
	case rules.KindAll, rules.KindAny, rules.KindSum, rules.KindProduct:
		count, index, body := c.Rounds(e, c.spell)
		return fmt.Sprintf("%s(%s, [&]([[maybe_unused]] Number %s) { return %s; })", name, count, index, body)
	case rules.KindTypeOf, rules.KindRank, rules.KindLength:
		return c.spell(x[0]) + "." + name
	case rules.KindMember, rules.KindGiven, rules.KindConstant, rules.KindDimension, rules.KindNamedSize,
		rules.KindElement, rules.KindSizeBits, rules.KindIsNaN, rules.KindOrder, rules.KindOrderWith:
		return c.spell(x[0]) + "." + name + "(" + c.list(x[1:]) + ")"
	case rules.KindMin, rules.KindMax: // <windows.h> has macros of these names
		name += "Of"
	}
	if e.IsComparison() && slices.ContainsFunc(x, (*rules.Expr).CanFault) {
		name += "Checked"
	}
	return name + "(" + c.list(x) + ")"
}

func (c *speller) list(operands []*rules.Expr) string {
	spelled := make([]string, len(operands))
	for i, operand := range operands {
		spelled[i] = c.spell(operand)
	}
	return strings.Join(spelled, ", ")
}

// grouped spells a truth so that any operator can stand beside it.
func (c *speller) grouped(e *rules.Expr) string {
	if compliance.IsConnective(e) {
		return "(" + c.spell(e) + ")"
	}
	return c.spell(e)
}

func (c *speller) connect(operands []*rules.Expr, operator, ofNone string) string {
	if len(operands) == 0 {
		return ofNone
	}
	spelled := make([]string, len(operands))
	for i, operand := range operands {
		spelled[i] = c.grouped(operand)
	}
	if joined := strings.Join(spelled, operator+" "); len(joined) <= 100 {
		return joined
	}
	return strings.Join(spelled, operator+"\n        ")
}

func (c *speller) spellBound(e *rules.Expr) string {
	c.inBound = true
	code := c.spell(e)
	c.inBound = false
	return fmt.Sprintf("c.bounds[%d]", placeIn(&c.header.Bounds, code))
}
