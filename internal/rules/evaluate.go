package rules

import (
	"slices"
	"strings"

	"github.com/tosagen/tosagen/spec"
)

// evaluator computes expressions for one operation.
type evaluator struct {
	*Checker
	args    []Value
	rounds  []round     // of the loops that are running, the innermost last
	foreign []spec.Type // the operation's types that the revision lacks; their numbers follow those of Program.Types
}

type round struct {
	loop  *Loop
	index int64
}

func (ev *evaluator) value(e *Expr) *Value {
	if e.Kind == KindArgument {
		return &ev.args[e.Number]
	}
	return ev.value(e.Operands[0]).member(ev.number(e.Operands[1]))
}

func (ev *evaluator) number(e *Expr) int64 {
	x := e.Operands
	switch e.Kind {
	case KindNumber, KindType:
		return e.Number
	case KindVariable:
		return ev.number(e.Variable.Value)
	case KindIndex:
		return ev.index(e.Loop)
	case KindMaximum:
		return ev.maximum(e.Name)
	case KindAdd, KindSubtract, KindMultiply, KindDivide, KindRemainder, KindMin, KindMax:
		return calculate(e.Kind, ev.number(x[0]), ev.number(x[1]))
	case KindPow2:
		return pow2(ev.number(x[0]))
	case KindBitLength:
		return bitLength(ev.number(x[0]))
	case KindSum:
		return ev.total(e, KindAdd, 0)
	case KindProduct:
		return ev.total(e, KindMultiply, 1)
	case KindKnown:
		if first := ev.number(x[0]); first != Unknown {
			return first
		}
		return ev.number(x[1])
	case KindChoose:
		return choose(ev.truth(x[0]), ev.truth(x[1]), ev.number(x[2]), ev.number(x[3]))
	case KindBits, KindBlockSize, KindIsFloating:
		if facts, ok := ev.facts(ev.number(x[0])); ok {
			return facts.get(e.Kind)
		}
		return Unknown
	}
	return ev.property(e, ev.value(x[0]))
}

// property computes what is asked of a value.
func (ev *evaluator) property(e *Expr, v *Value) int64 {
	x := e.Operands
	switch e.Kind {
	case KindGiven:
		return flag(v.Form != FormAbsent)
	case KindConstant:
		return flag(v.isConstant())
	case KindTypeOf:
		return ev.typeOf(v)
	case KindRank:
		return v.rank()
	case KindDimension:
		return v.dimension(ev.number(x[1]))
	case KindNamedSize:
		return v.namedSize(x[1].Number, x[2].Number)
	case KindLength:
		return v.length()
	case KindElement:
		return v.element(ev.number(x[1]))
	case KindSizeBits:
		facts, _ := ev.facts(ev.typeOf(v))
		return v.sizeBits(uint64(max(facts.Bytes, 1)))
	case KindIsNaN:
		return v.isNaN()
	case KindOrder:
		return v.order(ev.value(x[1]))
	case KindOrderWith:
		return v.orderWith(ev.number(x[1]))
	}
	panic("no number: " + e.Kind)
}

func choose(yes, no bool, a, b int64) int64 {
	switch {
	case yes && !no, a == b:
		return a
	case no && !yes:
		return b
	}
	return Unknown
}

func (ev *evaluator) truth(e *Expr) bool {
	switch e.Kind {
	case KindAnd, KindOr:
		decisive := e.Kind == KindOr
		for _, operand := range e.Operands {
			if ev.truth(operand) == decisive {
				return decisive
			}
		}
		return !decisive
	case KindFails:
		return !ev.truth(e.Operands[0])
	case KindAll:
		return ev.while(e.Loop, func() bool { return ev.truth(e.Operands[0]) })
	case KindAny:
		none := ev.while(e.Loop, func() bool { return !ev.truth(e.Operands[0]) })
		return !none || ev.number(e.Loop.Count) == Unknown
	case KindMeets:
		return ev.meets(e.Offers)
	}
	return compare(e.Kind, ev.number(e.Operands[0]), ev.number(e.Operands[1]))
}

// while runs the rounds of a loop until the body returns false, and reports whether it never did.
func (ev *evaluator) while(loop *Loop, body func() bool) bool {
	count := ev.number(loop.Count)
	depth := len(ev.rounds)
	completed := true
	for i := int64(0); i < count && completed; i++ {
		ev.rounds = append(ev.rounds[:depth], round{loop, i})
		completed = body()
	}
	ev.rounds = ev.rounds[:depth]
	return completed
}

// whileAll is while for nested loops.
func (ev *evaluator) whileAll(loops []*Loop, body func() bool) bool {
	if len(loops) == 0 {
		return body()
	}
	return ev.while(loops[0], func() bool { return ev.whileAll(loops[1:], body) })
}

func (ev *evaluator) index(loop *Loop) int64 {
	i := len(ev.rounds) - 1
	for ev.rounds[i].loop != loop {
		i--
	}
	return ev.rounds[i].index
}

func (ev *evaluator) total(e *Expr, pairwise Kind, total int64) int64 {
	if ev.number(e.Loop.Count) == Unknown {
		return Unknown
	}
	ev.while(e.Loop, func() bool {
		total = calculate(pairwise, total, ev.number(e.Operands[0]))
		return true
	})
	return total
}

func (ev *evaluator) typeOf(v *Value) int64 {
	if !v.hasType() {
		return Unknown
	}
	return ev.typeNumber(v.Type)
}

func (ev *evaluator) typeNumber(t spec.Type) int64 {
	if n, ok := ev.program.typeNumbers[t]; ok {
		return n
	}
	if !slices.Contains(ev.foreign, t) {
		ev.foreign = append(ev.foreign, t)
	}
	return int64(len(ev.program.Types) + slices.Index(ev.foreign, t))
}

func (ev *evaluator) facts(typeNumber int64) (TypeFacts, bool) {
	if all := ev.program.typeFacts; typeNumber >= 0 && typeNumber < int64(len(all)) {
		return all[typeNumber], true
	}
	return TypeFacts{}, false
}

func (ev *evaluator) typeName(typeNumber int64) string {
	if typeNumber < 0 {
		return "?"
	}
	return string(slices.Concat(ev.program.Types, ev.foreign)[typeNumber])
}

func (ev *evaluator) message(a *Assertion) string {
	var text strings.Builder
	for _, part := range a.Message {
		if part.Kind == PartNumber {
			if n := ev.number(part.Expr); isFault(n) {
				return part.Text + " " + faultText(n)
			}
		}
		text.WriteString(ev.partText(part, a.Needs))
	}
	return text.String()
}

func (ev *evaluator) partText(part Part, needs []spec.Offer) string {
	switch part.Kind {
	case PartNumber:
		return numberText(ev.number(part.Expr))
	case PartType:
		return ev.typeName(ev.number(part.Expr))
	case PartEnum:
		n := ev.number(part.Expr)
		if value := enumValue(part.Enum, n); value != nil {
			return value.Name
		}
		return numberText(n)
	case PartContent:
		return ev.value(part.Expr).contentText()
	case PartShape:
		v := ev.value(part.Expr)
		return listText(v.rank(), v.dimension)
	case PartNumbers:
		v := ev.value(part.Expr)
		return listText(v.length(), v.element)
	case PartLacks:
		return ev.Lacks(needs)
	case PartLevel:
		return ev.levelName
	}
	return part.Text
}

func enumValue(enum *spec.Enum, n int64) *spec.EnumValue {
	for _, value := range enum.Values {
		if value.Value == n {
			return value
		}
	}
	return nil
}
