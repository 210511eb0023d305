package check

import (
	"slices"

	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/spec"
)

// evaluator computes expressions for one operation.
type evaluator struct {
	*Checker
	args    []rules.Value
	rounds  []round     // of the loops that are running, the innermost last
	foreign []spec.Type // the operation's types that the revision lacks; their numbers follow those of Program.Types
	// computed holds the variables that were needed so far. It has no room where the arguments may change.
	computed []computedVariable
}

type computedVariable struct {
	variable *rules.Variable
	value    int64
}

// variable computes a variable only once, although each round of a loop may read it.
func (ev *evaluator) variable(v *rules.Variable) int64 {
	for _, earlier := range ev.computed {
		if earlier.variable == v {
			return earlier.value
		}
	}
	value := ev.number(v.Value)
	if len(ev.computed) < cap(ev.computed) {
		ev.computed = append(ev.computed, computedVariable{v, value})
	}
	return value
}

type round struct {
	loop  *rules.Loop
	index int64
}

func (ev *evaluator) value(e *rules.Expr) *rules.Value {
	if e.Kind == rules.KindArgument {
		return &ev.args[e.Number]
	}
	return ev.value(e.Operands[0]).Member(ev.number(e.Operands[1]))
}

func (ev *evaluator) number(e *rules.Expr) int64 {
	x := e.Operands
	switch e.Kind {
	case rules.KindNumber, rules.KindType:
		return e.Number
	case rules.KindVariable:
		return ev.variable(e.Variable)
	case rules.KindIndex:
		return ev.index(e.Loop)
	case rules.KindMaximum:
		return ev.Maximum(e.Name)
	case rules.KindAdd, rules.KindSubtract, rules.KindMultiply, rules.KindDivide, rules.KindRemainder,
		rules.KindMin, rules.KindMax:
		return rules.Calculate(e.Kind, ev.number(x[0]), ev.number(x[1]))
	case rules.KindPow2:
		return rules.Pow2(ev.number(x[0]))
	case rules.KindBitLength:
		return rules.BitLength(ev.number(x[0]))
	case rules.KindSum:
		return ev.total(e, rules.KindAdd, 0)
	case rules.KindProduct:
		return ev.total(e, rules.KindMultiply, 1)
	case rules.KindKnown:
		if first := ev.number(x[0]); first != rules.Unknown {
			return first
		}
		return ev.number(x[1])
	case rules.KindChoose:
		return choose(ev.mayHold(x[0]), ev.mayHold(x[1]), ev.number(x[2]), ev.number(x[3]))
	case rules.KindBits, rules.KindBlockSize, rules.KindIsFloating:
		if facts, ok := ev.program.Facts(ev.number(x[0])); ok {
			return facts.Get(e.Kind)
		}
		return rules.Unknown
	}
	return ev.property(e, ev.value(x[0]))
}

// property computes what is asked of a value.
func (ev *evaluator) property(e *rules.Expr, v *rules.Value) int64 {
	x := e.Operands
	switch e.Kind {
	case rules.KindGiven:
		return rules.Flag(v.Form != rules.FormAbsent)
	case rules.KindConstant:
		return rules.Flag(v.IsConstant())
	case rules.KindTypeOf:
		return ev.typeOf(v)
	case rules.KindRank:
		return v.Rank()
	case rules.KindDimension:
		return v.Dimension(ev.number(x[1]))
	case rules.KindNamedSize:
		return v.NamedSize(x[1].Number, x[2].Number)
	case rules.KindLength:
		return v.Length()
	case rules.KindElement:
		return v.Element(ev.number(x[1]))
	case rules.KindSizeBits:
		facts, _ := ev.program.Facts(ev.typeOf(v))
		return v.SizeBits(uint64(max(facts.Bytes, 1)))
	case rules.KindIsNaN:
		return v.IsNaN()
	case rules.KindIsWhole:
		return v.IsWhole()
	case rules.KindLeastSign:
		return v.LeastSign()
	case rules.KindRepeat:
		return v.Repeat(ev.number(x[1]))
	case rules.KindOrder:
		return v.Order(ev.value(x[1]))
	case rules.KindOrderWith:
		return v.OrderWith(ev.number(x[1]))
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
	return rules.Unknown
}

func (ev *evaluator) mayHold(e *rules.Expr) bool {
	switch e.Kind {
	case rules.KindAnd, rules.KindOr:
		decisive := e.Kind == rules.KindOr
		for _, operand := range e.Operands {
			if ev.mayHold(operand) == decisive {
				return decisive
			}
		}
		return !decisive
	case rules.KindFails:
		return !ev.mayHold(e.Operands[0])
	case rules.KindAll:
		return ev.while(e.Loop, func() bool { return ev.mayHold(e.Operands[0]) })
	case rules.KindAny:
		none := ev.while(e.Loop, func() bool { return !ev.mayHold(e.Operands[0]) })
		return !none || ev.number(e.Loop.Count) == rules.Unknown
	case rules.KindMeets:
		return ev.meets(e.Offers)
	case rules.KindHasForm:
		return rules.FormSet(e.Number).Has(ev.value(e.Operands[0]).Form)
	case rules.KindIsOfEnum:
		v := ev.value(e.Operands[0])
		return v.Form == rules.FormEnum && v.Enum != nil && v.Enum.Name == e.Name
	}
	return rules.Compare(e.Kind, ev.number(e.Operands[0]), ev.number(e.Operands[1]))
}

// while runs the rounds of a loop until the body returns false, and reports whether it never did.
func (ev *evaluator) while(loop *rules.Loop, body func() bool) bool {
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
func (ev *evaluator) whileAll(loops []*rules.Loop, body func() bool) bool {
	if len(loops) == 0 {
		return body()
	}
	return ev.while(loops[0], func() bool { return ev.whileAll(loops[1:], body) })
}

func (ev *evaluator) index(loop *rules.Loop) int64 {
	i := len(ev.rounds) - 1
	for ev.rounds[i].loop != loop {
		i--
	}
	return ev.rounds[i].index
}

func (ev *evaluator) total(e *rules.Expr, pairwise rules.Kind, total int64) int64 {
	if ev.number(e.Loop.Count) == rules.Unknown {
		return rules.Unknown
	}
	ev.while(e.Loop, func() bool {
		total = rules.Calculate(pairwise, total, ev.number(e.Operands[0]))
		return true
	})
	return total
}

func (ev *evaluator) typeOf(v *rules.Value) int64 {
	if !v.HasType() || v.Type == openType {
		return rules.Unknown
	}
	return ev.typeNumber(v.Type)
}

func (ev *evaluator) typeNumber(t spec.Type) int64 {
	if n, ok := ev.program.TypeNumber(t); ok {
		return n
	}
	if !slices.Contains(ev.foreign, t) {
		ev.foreign = append(ev.foreign, t)
	}
	return int64(len(ev.program.Types) + slices.Index(ev.foreign, t))
}

func (ev *evaluator) typeName(typeNumber int64) string {
	if typeNumber < 0 {
		return "?"
	}
	return string(slices.Concat(ev.program.Types, ev.foreign)[typeNumber])
}
