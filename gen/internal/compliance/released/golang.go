// Package released gives folders of Go and Python templates that were exported from f285ac2 or 099924f the data that
// they read. It is made only when a template asks for it, which today's templates never do. Nothing here should change.
package released

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/tosagen/tosagen/gen/internal/compliance"
	"github.com/tosagen/tosagen/gen/internal/text"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/spec"
)

// Go is the members of the Go package's view that only old templates read.
type Go struct {
	tables   *compliance.Builder
	routines func() *routineSet
}

// NewGo does no work yet.
func NewGo(b *compliance.Builder) *Go {
	return &Go{b, sync.OnceValue(func() *routineSet {
		routines := &routineSet{tables: b, argumentPrefix: "checkArgument"}
		routines.spell = func(assertions []*rules.Assertion, own *rules.Argument) *Routine {
			return spellInGo(b, assertions, own)
		}
		for _, op := range b.Operators {
			routines.add(op, "check"+op.Name)
		}
		return routines
	})}
}

// OperatorRoutines returns those that check whole operations.
func (g *Go) OperatorRoutines() []*Routine { return g.routines().operators }

// ArgumentRoutines returns those that check one argument.
func (g *Go) ArgumentRoutines() []*Routine { return g.routines().arguments }

// goSpeller writes the assertions of one routine as Go, for the functions in expression.tmpl and properties.tmpl.
type goSpeller struct {
	*compliance.Builder
	locals
}

func spellInGo(b *compliance.Builder, assertions []*rules.Assertion, own *rules.Argument) *Routine {
	g := &goSpeller{Builder: b, locals: newLocals(own)}
	for _, a := range assertions {
		g.routine.Checks = append(g.routine.Checks, g.check(a))
	}
	return g.routine
}

func (g *goSpeller) check(a *rules.Assertion) Check {
	check := Check{Rule: "Rule" + text.Pascal(string(a.Rule)), Argument: `""`, Needs: g.Offers(a.Needs)}
	if g.own != nil {
		check.Argument = "name"
	} else if a.Argument != nil {
		check.Argument = strconv.Quote(a.Argument.Name)
	}
	check.Loops = g.open(a, g.spell)
	check.Holds = g.spell(a.Holds)
	if compliance.IsConnective(a.Holds) {
		check.Holds = "(" + check.Holds + ")"
	}
	parts := make([]string, len(a.Message))
	for i, part := range a.Message {
		parts[i] = g.part(part, check.Needs)
	}
	check.Message = strings.Join(parts, ", ")
	return check
}

func (g *goSpeller) part(part rules.Part, needs compliance.Requirements) string {
	switch part.Kind {
	case rules.PartNumber:
		if part.Expr.CanFault() {
			return fmt.Sprintf("c.show(%q, %s)", part.Text, g.spell(part.Expr))
		}
		return "tosaNumberText(" + g.spell(part.Expr) + ")"
	case rules.PartType:
		return "tosaTypeText(" + g.spell(part.Expr) + ")"
	case rules.PartEnum:
		return fmt.Sprintf("tosaEnumText(%d, %s)", 1+slices.Index(g.Spec.Enums, part.Enum), g.spell(part.Expr))
	case rules.PartContent, rules.PartShape, rules.PartNumbers:
		return g.spell(part.Expr) + "." + string(part.Kind) + "Text()"
	case rules.PartLacks:
		return "c.target.lacks([]Requirement{" + needs.String() + "})"
	case rules.PartLevel:
		return "c.target.Level.String()"
	}
	return strconv.Quote(part.Text)
}

// valueMethods are the kinds that are a method of their first operand, under the same name.
var valueMethods = []rules.Kind{
	rules.KindMember, rules.KindGiven, rules.KindTypeOf, rules.KindRank, rules.KindDimension, rules.KindNamedSize,
	rules.KindLength, rules.KindElement, rules.KindSizeBits, rules.KindIsNaN, rules.KindOrder, rules.KindOrderWith,
}

func (g *goSpeller) spell(e *rules.Expr) string {
	switch e.Kind {
	case rules.KindArgument:
		return g.argument(e, "arg"+text.Pascal(e.Name), "&values[%d]")
	case rules.KindNumber:
		if e.Number == rules.Unknown {
			return "Unknown"
		}
		return strconv.FormatInt(e.Number, 10)
	case rules.KindType:
		return "int64(" + g.DataType(spec.Type(e.Name)).String() + ")"
	case rules.KindVariable:
		return g.variable(e.Variable, "the"+text.Pascal(e.Variable.Name), g.spell)
	case rules.KindIndex:
		return g.index(e.Loop)
	case rules.KindMaximum:
		return "c.maxima[" + g.Maximum(e.Name).String() + "]"
	case rules.KindMeets:
		return "c.target.Meets(Requirement" + strings.Join(g.Offers(e.Offers), ", Requirement") + ")"
	case rules.KindAnd:
		return g.connect(e.Operands, " && ", "true")
	case rules.KindOr:
		return g.connect(e.Operands, " || ", "false")
	case rules.KindFails:
		return "!" + g.connect(e.Operands, "", "")
	case rules.KindConstant:
		return "tosaFlagOf(" + g.spell(e.Operands[0]) + ".isConstant())"
	case rules.KindAll, rules.KindAny:
		return g.overLoop(e, "bool")
	case rules.KindSum, rules.KindProduct:
		return g.overLoop(e, "int64")
	}
	operands := make([]string, len(e.Operands))
	for i, operand := range e.Operands {
		operands[i] = g.spell(operand)
	}
	if slices.Contains(valueMethods, e.Kind) {
		return operands[0] + "." + string(e.Kind) + "(" + strings.Join(operands[1:], ", ") + ")"
	}
	function := goFunction(e.Kind)
	if e.IsComparison() && slices.ContainsFunc(e.Operands, (*rules.Expr).CanFault) {
		function += "Checked"
	}
	return function + "(" + strings.Join(operands, ", ") + ")"
}

func goFunction(kind rules.Kind) string {
	return "tosa" + strings.ToUpper(string(kind[:1])) + string(kind[1:])
}

func (g *goSpeller) connect(operands []*rules.Expr, operator, ofNone string) string {
	if len(operands) == 0 {
		return ofNone
	}
	spelled := make([]string, len(operands))
	for i, operand := range operands {
		spelled[i] = g.spell(operand)
		if compliance.IsConnective(operand) {
			spelled[i] = "(" + spelled[i] + ")"
		}
	}
	if joined := strings.Join(spelled, operator); len(joined) <= 100 {
		return joined
	}
	return strings.Join(spelled, operator+"\n")
}

func (g *goSpeller) overLoop(e *rules.Expr, result string) string {
	count, index, body := g.rounds(e, g.spell)
	return fmt.Sprintf("%s(%s, func(%s int64) %s { return %s })", goFunction(e.Kind), count, index, result, body)
}
