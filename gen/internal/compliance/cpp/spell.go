package cpp

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/tosagen/tosagen/internal/rules"
)

// code is an expression on one line, for what numbers.tmpl and facts.tmpl declare.
type code struct {
	text       string
	precedence int  // of its outermost operator; the greater binds more tightly
	isPlain    bool // it is a built-in integer or a DataType, and no Number
	lacksLocal bool // it needs a local that can only be declared inside one of its loops
}

type operator struct {
	symbol     string
	precedence int
}

const (
	precedenceOfNot     = 6
	precedenceOfPrimary = 7
)

var operators = map[rules.Kind]operator{
	rules.KindOr: {"||", 1}, rules.KindAnd: {"&&", 2},
	rules.KindEqual: {"==", 3}, rules.KindNotEqual: {"!=", 3}, rules.KindLess: {"<", 3},
	rules.KindLessOrEqual: {"<=", 3}, rules.KindGreater: {">", 3}, rules.KindGreaterOrEqual: {">=", 3},
	rules.KindAdd: {"+", 4}, rules.KindSubtract: {"-", 4},
	rules.KindMultiply: {"*", 5}, rules.KindDivide: {"/", 5}, rules.KindRemainder: {"%", 5},
}

// fields are the kinds that are a field of Facts.
var fields = map[rules.Kind]string{rules.KindTypeOf: "type", rules.KindRank: "rank", rules.KindLength: "length"}

// renamedFunctions are those that do not have the name of their kind. <windows.h> has macros called min and max.
var renamedFunctions = map[rules.Kind]string{
	rules.KindMin: "minOf", rules.KindMax: "maxOf", rules.KindBits: "bitsOf", rules.KindBlockSize: "blockSizeOf",
}

// spell returns the local that holds a term, or else the code that computes it.
func (b *body) spell(t *term) code {
	if local := b.locals[t]; local != "" {
		return code{text: local, precedence: precedenceOfPrimary}
	}
	spelled := b.spellValue(t)
	spelled.lacksLocal = spelled.lacksLocal || t.name != ""
	return spelled
}

// spellValue returns the code that computes a term.
func (b *body) spellValue(t *term) code {
	operands := make([]code, len(t.operands))
	result := code{precedence: precedenceOfPrimary}
	for i, operand := range t.operands {
		if t.isLoop() && i == 1 && b.loopBodies[t] != "" {
			operands[i].text = b.loopBodies[t]
			break
		}
		operands[i] = b.spell(operand)
		result.lacksLocal = result.lacksLocal || operands[i].lacksLocal
	}
	switch infix, isInfix := operators[t.kind]; {
	case t.kind == kindLiteral:
		result.text, result.isPlain = t.code, !strings.HasSuffix(t.code, ")")
	case t.kind == rules.KindArgument:
		result.text = fmt.Sprintf("values[%d]", t.number)
	case t.kind == rules.KindIndex:
		result.text, result.isPlain = indexName(t.number), true
	case t.isConnective() && len(operands) == 0:
		result.text = map[rules.Kind]string{rules.KindAnd: "true", rules.KindOr: "false"}[t.kind]
	case isInfix && isIndexArithmetic(t):
		result.text = operands[0].text + " " + infix.symbol + " " + operands[1].text
		result.precedence, result.isPlain = infix.precedence, true
	case isInfix:
		result.text, result.precedence = infix.join(operands), infix.precedence
	case t.kind == rules.KindFails:
		result.text, result.precedence = "!"+operands[0].within(precedenceOfNot), precedenceOfNot
	case t.kind == rules.KindVariable, t.kind == kindPart && t.code == "":
		return operands[0]
	case t.isLoop() && b.loopBodies[t] == "":
		operands[1].text = lambdaHead(t) + " { return " + operands[1].text + "; }"
		fallthrough
	default:
		result.text = spellCall(t, operands)
	}
	return result
}

// isIndexArithmetic reports whether a term is an index plus, minus or times a small number, or is a comparison of such
// operands. C++'s own operators get those right.
func isIndexArithmetic(t *term) bool {
	isSmall := func(operand *term) bool {
		_, err := strconv.ParseInt(operand.code, 10, 16)
		return operand.kind == rules.KindIndex || operand.kind == kindLiteral && err == nil
	}
	if t.isConnective() || t.kind == rules.KindDivide || t.kind == rules.KindRemainder {
		return false
	}
	return isSmall(t.operands[0]) && isSmall(t.operands[1]) && t.operands[0].kind != t.operands[1].kind
}

func spellCall(t *term, operands []code) string {
	texts := make([]string, len(operands))
	for i, operand := range operands {
		texts[i] = operand.text
	}
	function := string(t.kind)
	switch {
	case t.code != "":
		function = t.code
	case renamedFunctions[t.kind] != "":
		function = renamedFunctions[t.kind]
	case fields[t.kind] != "":
		return texts[0] + "." + fields[t.kind]
	case len(texts) > 0 && t.operands[0].typ == typeValue:
		function, texts = texts[0]+"."+function, texts[1:]
	}
	return function + "(" + strings.Join(texts, ", ") + ")"
}

// within returns the code as an operand of an operator that binds so tightly.
func (c code) within(precedence int) string {
	if c.precedence < precedence {
		return "(" + c.text + ")"
	}
	return c.text
}

func (o operator) join(operands []code) string {
	texts := make([]string, len(operands))
	for i, operand := range operands {
		isAndInOr := o.symbol == "||" && operand.precedence == operators[rules.KindAnd].precedence
		if i > 0 || isAndInOr {
			texts[i] = operand.within(max(o.precedence, operators[rules.KindAnd].precedence) + 1)
		} else {
			texts[i] = operand.within(o.precedence)
		}
	}
	if o.precedence > operators[rules.KindAnd].precedence && operands[0].isPlain && operands[1].isPlain {
		texts[0] = "Number(" + texts[0] + ")" // or C++'s own operator would apply
	}
	return strings.Join(texts, " "+o.symbol+" ")
}
