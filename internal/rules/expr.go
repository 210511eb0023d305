package rules

import (
	"math"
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
	KindSizeBits   Kind = "sizeBits"   // (value): the bits in its count of bytes, 65 at most; an unknown size is 1
	KindIsNaN      Kind = "isNaN"      // (value): 1 if the number that it holds is a NaN, else 0
	KindOrder      Kind = "order"      // (value, value): -1, 0 or 1, by the number in each, whole or real; NaN is least
	KindOrderWith  Kind = "orderWith"  // (value, number): the same
	KindBits       Kind = "bits"       // (type): the width of an element
	KindBlockSize  Kind = "blockSize"  // (type): the elements that share a scale; 1 if it is not block-scaled
	KindIsFloating Kind = "isFloating" // (type): 1 if elements are read as floating-point numbers, else 0

	KindIsWhole Kind = "isWhole" // (value): 1 if the number that it holds is finite and has no fraction, else 0
	// (value): the least sign, -1, 0 or 1, of the known numbers that it holds, whole or real; or [SignNotFinite].
	KindLeastSign Kind = "leastSign"
	// (value, n): with its whole numbers in rows of n, the first place whose number stands earlier in its row; or -1.
	KindRepeat Kind = "repeat"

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

// Expressions that give a predicate. True means "may hold", so there is no third value: a comparison is false if an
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
	KindFails          Kind = "fails" // (predicate): plain negation, so true if the operand is known not to hold
	KindAll            Kind = "all"   // (predicate): in every round of Loop; true if their count is unknown
	KindAny            Kind = "any"   // (predicate): in some round of Loop; true if their count is unknown
	KindMeets          Kind = "meets" // the target meets one of Offers
)

// Expr is a typed expression over an operation and a target. Expressions are shared, and must not be changed.
type Expr struct {
	Kind     Kind
	Operands []*Expr
	Number   int64
	Name     string // what the specification calls it, if anything: input, stride_y, i8_t, MAX_RANK
	// Let is the name that a "let" gives a predicate or a member, so that generated code can make a local of it.
	// It starts with "not " on the expression that says that the named predicate may fail.
	Let      string
	Variable *Variable
	Loop     *Loop
	Offers   []spec.Offer
	Terms    int // the count of nodes under it, with shared ones and variables written out
}

// Variable is a named number that depends on no loop around it, so that it can be computed once.
type Variable struct {
	Name  string
	Value *Expr
}

// Loop counts from 0 to just below a number, which is mostly a rank or a length.
type Loop struct {
	Name  string
	Count *Expr // never a fault
}

// IsFilter reports whether the loop stands for the "if" of a comprehension: it has one round if that holds, and none
// if it does not.
func (l *Loop) IsFilter() bool {
	isLiteral := func(operand int, n int64) bool {
		return l.Count.Operands[operand].IsLiteral() && l.Count.Operands[operand].Number == n
	}
	return l.Count.Kind == KindChoose && isLiteral(2, 1) && isLiteral(3, 0)
}

// DepthIn returns the loop's last place among some that are open, the outermost first. It must be one of them.
func (l *Loop) DepthIn(open []*Loop) int {
	depth := len(open) - 1
	for open[depth] != l {
		depth--
	}
	return depth
}

// Walk visits the expression and all under it, but not the definitions of variables.
func (e *Expr) Walk(visit func(*Expr)) {
	visit(e)
	if e.Loop != nil && e.Kind != KindIndex {
		e.Loop.Count.Walk(visit)
	}
	for _, operand := range e.Operands {
		operand.Walk(visit)
	}
}

// IsComparison reports whether the expression compares two numbers.
func (e *Expr) IsComparison() bool { return opposites[e.Kind] != "" }

// CanFault reports whether a number can be [Overflow] or [DivisionByZero]. Generated code for one that cannot is
// simpler.
func (e *Expr) CanFault() bool {
	switch e.Kind {
	case KindAdd, KindSubtract, KindMultiply, KindDivide, KindRemainder, KindPow2, KindSum, KindProduct:
		return true
	case KindVariable:
		return e.Variable.Value.CanFault()
	case KindMin, KindMax, KindBitLength, KindKnown, KindOrderWith:
		return slices.ContainsFunc(e.Operands, (*Expr).CanFault)
	case KindChoose:
		return slices.ContainsFunc(e.Operands[2:], (*Expr).CanFault)
	}
	return false
}

// NewExpr returns an expression of a kind that has only operands.
func NewExpr(kind Kind, operands ...*Expr) *Expr {
	e := &Expr{Kind: kind, Operands: operands}
	e.CountTerms()
	return e
}

// CountTerms sets Terms from the operands and the loop.
func (e *Expr) CountTerms() {
	const most = math.MaxInt32 / 4 // so that sums cannot overflow
	e.Terms = 0
	if e.Loop != nil && e.Kind != KindIndex {
		e.Terms = e.Loop.Count.Terms
	}
	for _, operand := range e.Operands {
		e.Terms = min(e.Terms+operand.Terms+1, most)
	}
}

// Named returns a copy with another name.
func (e *Expr) Named(name string) *Expr {
	renamed := *e
	renamed.Name = name
	return &renamed
}

// IsLiteral reports whether the expression is a number or a type that no operation changes.
func (e *Expr) IsLiteral() bool { return e.Kind == KindNumber || e.Kind == KindType }

// Index returns the expression that stands for the loop's round.
func (l *Loop) Index() *Expr { return &Expr{Kind: KindIndex, Name: l.Name, Loop: l} }

var opposites = map[Kind]Kind{
	KindEqual: KindNotEqual, KindNotEqual: KindEqual,
	KindLess: KindGreaterOrEqual, KindGreaterOrEqual: KindLess,
	KindGreater: KindLessOrEqual, KindLessOrEqual: KindGreater,
}

// Opposite returns the comparison that holds for the numbers for which this one does not, or "" for any other kind.
func (k Kind) Opposite() Kind { return opposites[k] }

// Mirrored returns the comparison that says the same with its sides swapped.
func (k Kind) Mirrored() Kind { return mirrored[k] }

var mirrored = map[Kind]Kind{
	KindEqual: KindEqual, KindNotEqual: KindNotEqual,
	KindLess: KindGreater, KindGreater: KindLess,
	KindLessOrEqual: KindGreaterOrEqual, KindGreaterOrEqual: KindLessOrEqual,
}
