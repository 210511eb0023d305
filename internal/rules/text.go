package rules

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tosagen/tosagen/internal/tuples/offers"
)

// infix is how an operator is written, and how tightly it binds.
type infix struct {
	symbol     string
	precedence int
}

var infixes = map[Kind]infix{
	KindOr: {"||", 1}, KindAnd: {"&&", 2},
	KindEqual: {"==", 3}, KindNotEqual: {"!=", 3},
	KindLess: {"<", 3}, KindLessOrEqual: {"<=", 3}, KindGreater: {">", 3}, KindGreaterOrEqual: {">=", 3},
	KindAdd: {"+", 4}, KindSubtract: {"-", 4},
	KindMultiply: {"*", 5}, KindDivide: {"/", 5}, KindRemainder: {"%", 5},
}

// functionNames are those that differ from the word of their kind.
var functionNames = map[Kind]string{
	KindTypeOf: "type", KindConstant: "is_constant", KindIsNaN: "is_nan", KindBlockSize: "block_size",
	KindIsFloating: "is_floating_point", KindBitLength: "bit_length", KindSizeBits: "size_bits", KindFails: "!may",
	KindIsWhole: "is_whole", KindLeastSign: "least_sign", KindRepeat: "first_repeat",
}

// String returns the expression for people, much as the language of the conditions would have it.
func (e *Expr) String() string {
	if e.Name != "" {
		return e.Name
	}
	if (e.Kind == KindAnd || e.Kind == KindOr) && len(e.Operands) == 0 {
		return strconv.FormatBool(e.Kind == KindAnd)
	}
	if operator, ok := infixes[e.Kind]; ok {
		return e.infixText(operator)
	}
	operands := make([]string, len(e.Operands))
	for i, operand := range e.Operands {
		operands[i] = operand.String()
	}
	switch e.Kind {
	case KindNumber:
		return NumberText(e.Number)
	case KindMember, KindElement:
		return operands[0] + "[" + operands[1] + "]"
	case KindDimension, KindNamedSize:
		return "shape(" + operands[0] + ")[" + operands[1] + "]"
	case KindMeets:
		return "target(" + offers.Format(e.Offers) + ")"
	case KindChoose:
		return "if(" + strings.Join(slices.Delete(operands, 1, 2), ", ") + ")"
	case KindSum, KindProduct, KindAll, KindAny:
		return string(e.Kind) + "(" + operands[0] + " for " + e.Loop.String() + ")"
	}
	name, renamed := functionNames[e.Kind]
	if !renamed {
		name = string(e.Kind)
	}
	return name + "(" + strings.Join(operands, ", ") + ")"
}

func (e *Expr) infixText(operator infix) string {
	operands := e.withoutFaultTests()
	if first := operands[0]; first.Kind == KindOrder || first.Kind == KindOrderWith {
		operands = first.Operands // their order is compared with 0
	}
	texts := make([]string, len(operands))
	for i, operand := range operands {
		texts[i] = operand.String()
		inner, isInfix := infixes[operand.Kind]
		bindsLess := inner.precedence < operator.precedence
		groupsToTheRight := inner.precedence == operator.precedence && i > 0
		isAndInOr := operand.Kind == KindAnd && e.Kind == KindOr
		if isInfix && operand.Name == "" && (bindsLess || groupsToTheRight || isAndInOr) {
			texts[i] = "(" + texts[i] + ")"
		}
	}
	return strings.Join(texts, " "+operator.symbol+" ")
}

// String returns "i in axes(input)", "m in indices(input1)" or "i in range(n)". A filter is "match if n > 0".
func (l *Loop) String() string {
	switch {
	case l.Count.Kind == KindRank:
		return l.Name + " in axes(" + l.Count.Operands[0].String() + ")"
	case l.Count.Kind == KindLength:
		return l.Name + " in indices(" + l.Count.Operands[0].String() + ")"
	case l.IsFilter():
		return l.Name + " if " + l.Count.Operands[0].String()
	}
	return l.Name + " in range(" + l.Count.String() + ")"
}

// String returns what must hold, with the loops before it.
func (a *Assertion) String() string { return loopsText(a.Loops) + a.Holds.String() }

// loopsText returns "for i in axes(input): ", or "" for no loops.
func loopsText(loops []*Loop) string {
	if len(loops) == 0 {
		return ""
	}
	texts := make([]string, len(loops))
	for i, loop := range loops {
		texts[i] = loop.String()
	}
	return "for " + strings.Join(texts, ", ") + ": "
}

// IsInfix reports whether the expression is written with an operator between its operands.
func (e *Expr) IsInfix() bool { return infixes[e.Kind].symbol != "" }

// withoutFaultTests returns the operands, less those that only make a comparison among them true on a fault. Lowering
// adds "!may(a < b)" to "a >= b" for that, where the comparison is a rule's guard.
func (e *Expr) withoutFaultTests() []*Expr {
	if e.Kind != KindOr {
		return e.Operands
	}
	return slices.DeleteFunc(slices.Clone(e.Operands), func(test *Expr) bool {
		return test.Kind == KindFails && slices.ContainsFunc(e.Operands, func(other *Expr) bool {
			tested := test.Operands[0]
			isOpposite := other.IsComparison() && other.Kind.Opposite() == tested.Kind
			return isOpposite && slices.Equal(other.Operands, tested.Operands)
		})
	})
}
