package rules

import (
	"slices"

	"github.com/tosagen/tosagen/spec"
)

// Kind says what an [Expr] computes from its operands. The words are stored in the JSON export.
type Kind string

// Expressions that stand for a [Value].
const (
	KindArgument Kind = "argument" // the operation's argument at the place Number
	KindMember   Kind = "member"   // (value, i): a member of a list, or of a graph; an absent value if there is none
)

// Expressions that give a number, [Unknown], or one of the faults [Overflow] and [DivisionByZero]. A data type is a
// number too. What a value does not have or does not say is Unknown.
const (
	KindNumber   Kind = "number"   // Number
	KindType     Kind = "type"     // Number, which is the place of the type Name in Program.Types
	KindVariable Kind = "variable" // the Value of Variable
	KindIndex    Kind = "index"    // the round of Loop, counted from 0
	KindMaximum  Kind = "maximum"  // the maximum Name of the target's level

	KindGiven      Kind = "given"      // (value): 0 if it is absent, else 1
	KindConstant   Kind = "constant"   // (value): 1 if it is a compile-time constant or a list of them, else 0
	KindTypeOf     Kind = "typeOf"     // (value): the type of a tensor or a scalar
	KindRank       Kind = "rank"       // (value): 1 for numbers or a shape
	KindDimension  Kind = "dimension"  // (value, i): for numbers or a shape, dimension 0 is their count
	KindNamedSize  Kind = "namedSize"  // (value, i, rank): the dimension if it is positive and the value has that rank
	KindLength     Kind = "length"     // (value): how many members, or how many known or unknown numbers, it holds
	KindElement    Kind = "element"    // (value, i): one of the whole numbers that it holds
	KindSizeBits   Kind = "sizeBits"   // (value): the bits in a tensor's count of bytes, 65 at most; an unknown size is 1
	KindIsNaN      Kind = "isNaN"      // (value): 1 if the number that it holds is a NaN, else 0
	KindOrder      Kind = "order"      // (value, value): -1, 0 or 1, by the whole or real number in each; a NaN is least
	KindOrderWith  Kind = "orderWith"  // (value, number): the same
	KindBits       Kind = "bits"       // (type): the width of an element
	KindBlockSize  Kind = "blockSize"  // (type): the elements that share a scale; 1 if it is not block-scaled
	KindIsFloating Kind = "isFloating" // (type): 1 if elements are read as floating-point numbers, else 0

	// These give the greater of their operands' faults if there is one, and else Unknown if an operand is.
	KindAdd       Kind = "add"
	KindSubtract  Kind = "subtract"
	KindMultiply  Kind = "multiply"
	KindDivide    Kind = "divide"    // towards zero
	KindRemainder Kind = "remainder" // with the sign of the dividend
	KindMin       Kind = "min"
	KindMax       Kind = "max"
	KindPow2      Kind = "pow2"      // (n): an Overflow unless n is from 0 to 62
	KindBitLength Kind = "bitLength" // (n): the bits that n takes in two's complement, less the sign
	KindSum       Kind = "sum"       // (n): over the rounds of Loop, in order; Unknown if their count is
	KindProduct   Kind = "product"   // (n): likewise

	KindKnown  Kind = "known"  // (a, b): b if a is Unknown, else a
	KindChoose Kind = "choose" // (yes, no, a, b): a if only yes is true, b if only no is; else a if a == b, or Unknown
)

// Expressions that give a truth. True means "may hold", so there is no third value: a comparison is false if an
// operand is a fault, and otherwise true if one is Unknown. Lowering turns "!(a < b)" into "a >= b".
const (
	KindEqual          Kind = "equal"
	KindNotEqual       Kind = "notEqual"
	KindLess           Kind = "less"
	KindLessOrEqual    Kind = "lessOrEqual"
	KindGreater        Kind = "greater"
	KindGreaterOrEqual Kind = "greaterOrEqual"
	KindAnd            Kind = "and"   // of any number of operands; true with none
	KindOr             Kind = "or"    // false with none
	KindFails          Kind = "fails" // (truth): plain negation, so true if the operand is known not to hold
	KindAll            Kind = "all"   // (truth): in every round of Loop; true if their count is unknown
	KindAny            Kind = "any"   // (truth): in some round of Loop; true if their count is unknown
	KindMeets          Kind = "meets" // the target meets one of Offers
)

// Expr is a typed expression over an operation and a target. Expressions are shared, and must not be changed.
type Expr struct {
	Kind     Kind
	Operands []*Expr
	Number   int64
	Name     string // what the specification calls it, if anything: input, stride_y, i8_t, MAX_RANK
	Variable *Variable
	Loop     *Loop
	Offers   []spec.Offer

	size int // the count of nodes under it, with shared ones and variables written out
}

// Variable is a named number that depends on no loop around it, so that it can be computed once.
type Variable struct {
	Name  string
	Value *Expr
}

// Loop counts from 0 to just below a rank or a length.
type Loop struct {
	Name  string
	Count *Expr // never a fault
}

func (e *Expr) walk(visit func(*Expr)) {
	visit(e)
	if e.Loop != nil && e.Kind != KindIndex {
		e.Loop.Count.walk(visit)
	}
	for _, operand := range e.Operands {
		operand.walk(visit)
	}
}

// The functions below make expressions, and compute at once what needs no operation.

var always, never = &Expr{Kind: KindAnd}, &Expr{Kind: KindOr}

func node(kind Kind, operands ...*Expr) *Expr {
	e := &Expr{Kind: kind, Operands: operands}
	for _, operand := range operands {
		e.size = min(e.size+operand.size+1, maxNodes+1)
	}
	return e
}

func number(n int64) *Expr { return &Expr{Kind: KindNumber, Number: n} }

func (e *Expr) named(name string) *Expr {
	renamed := *e
	renamed.Name = name
	return &renamed
}

func (e *Expr) isLiteral() bool { return e.Kind == KindNumber || e.Kind == KindType }

func variable(name string, value *Expr) *Expr {
	if value.isLiteral() {
		return value
	}
	return &Expr{Kind: KindVariable, Name: name, Variable: &Variable{name, value}, size: value.size}
}

func (l *Loop) index() *Expr { return &Expr{Kind: KindIndex, Name: l.Name, Loop: l} }

// over returns a sum, a product, "all" or "any" over nested loops.
func over(kind Kind, loops []*Loop, body *Expr) *Expr {
	if body == always && kind == KindAll {
		return always
	}
	for _, loop := range slices.Backward(loops) {
		body = node(kind, body)
		body.Loop = loop
	}
	return body
}

func arithmetic(kind Kind, a, b *Expr) *Expr {
	if a.isLiteral() && b.isLiteral() {
		if result := calculate(kind, a.Number, b.Number); isNumber(result) {
			return number(result)
		}
	}
	return node(kind, a, b)
}

func known(choices ...*Expr) *Expr {
	if len(choices) == 1 {
		return choices[0]
	}
	return node(KindKnown, choices[0], known(choices[1:]...))
}

func comparison(kind Kind, a, b *Expr) *Expr {
	switch {
	case !a.isLiteral() || !b.isLiteral():
		return node(kind, a, b)
	case compare(kind, a.Number, b.Number):
		return always
	}
	return never
}

func and(operands ...*Expr) *Expr { return connect(always, never, operands) }

func or(operands ...*Expr) *Expr { return connect(never, always, operands) }

func connect(neutral, decisive *Expr, operands []*Expr) *Expr {
	var kept []*Expr
	for _, operand := range operands {
		switch {
		case operand == decisive:
			return decisive
		case operand.Kind == neutral.Kind:
			kept = append(kept, operand.Operands...)
		default:
			kept = append(kept, operand)
		}
	}
	switch len(kept) {
	case 0:
		return neutral
	case 1:
		return kept[0]
	}
	return node(neutral.Kind, kept...)
}

func fails(truth *Expr) *Expr {
	switch truth {
	case always:
		return never
	case never:
		return always
	}
	return node(KindFails, truth)
}

func meets(choice []spec.Offer) *Expr {
	if len(choice) == 0 {
		return never
	}
	return &Expr{Kind: KindMeets, Offers: choice}
}

// truth is a statement in both of its readings, since "may hold" and "may fail" are not each other's negation.
type truth struct{ mayHold, mayFail *Expr }

var opposites = map[Kind]Kind{
	KindEqual: KindNotEqual, KindNotEqual: KindEqual,
	KindLess: KindGreaterOrEqual, KindGreaterOrEqual: KindLess,
	KindGreater: KindLessOrEqual, KindLessOrEqual: KindGreater,
}

func relation(kind Kind, a, b *Expr) truth {
	return truth{comparison(kind, a, b), comparison(opposites[kind], a, b)}
}

func isSet(flag *Expr) truth { return relation(KindNotEqual, flag, number(0)) }

func (t truth) not() truth { return truth{t.mayFail, t.mayHold} }

func (t truth) and(other truth) truth {
	return truth{and(t.mayHold, other.mayHold), or(t.mayFail, other.mayFail)}
}

func (t truth) or(other truth) truth { return t.not().and(other.not()).not() }

func (t truth) inAll(loops []*Loop) truth {
	if t.mayHold == always && t.mayFail == never {
		return t
	}
	return truth{over(KindAll, loops, t.mayHold), over(KindAny, loops, t.mayFail)}
}

func (t truth) choose(a, b *Expr) *Expr {
	switch t {
	case truth{always, never}:
		return a
	case truth{never, always}:
		return b
	}
	return node(KindChoose, t.mayHold, t.mayFail, a, b)
}
