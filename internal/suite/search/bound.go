package search

import (
	"slices"

	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/spec"
)

// A bound is one comparison in an assertion, with what it takes for that comparison to decide.
type bound struct {
	left, right *rules.Expr
	kind        rules.Kind // the assertion holds while "left kind right" does; "" if it holds while left is known
	subject     string     // what a test's name calls it
	variant     string     // what the name adds for a narrower case: ".0"
	start       *operation // the first to search from, if there is a better one than usual
	path        []step
	isGuard     bool   // it stands in the rule's "if"
	isOptional  bool   // it is no loss if no operation is there
	written     *bound // the comparison as the rule has it, if this is a finer one
}

// A step leads from an assertion to one of its parts: into a loop, or past another part.
type step struct {
	loop      *rules.Loop
	predicate *rules.Expr // what must hold of that other part
	// isDemand is set if that part is another demand, which an operation may break too. Otherwise it is an excuse.
	isDemand bool
}

// boundsOf returns the comparisons of an assertion, those of its "if" last.
func boundsOf(c constraint) []bound {
	// What the compiler negates of the XML's rules only keeps one fault from being reported twice.
	isWritten := c.Condition != nil || c.Restriction != nil
	guards := map[string]bool{} // by their text, since a rewritten rule has copies of them
	if c.Excused != nil {
		c.Excused.Walk(func(e *rules.Expr) {
			if e.IsComparison() {
				guards[e.String()] = true
			}
		})
	}
	var bounds []bound
	var collect func(e *rules.Expr, want bool, path []step)
	collect = func(e *rules.Expr, want bool, path []step) {
		switch e.Kind {
		case rules.KindMeets:
		case rules.KindFails:
			if isWritten {
				collect(e.Operands[0], !want, path)
			}
		case rules.KindAll, rules.KindAny:
			collect(e.Operands[0], want, append(slices.Clip(path), step{loop: e.Loop}))
		case rules.KindAnd, rules.KindOr:
			for i := 0; i < len(e.Operands); i++ {
				n := testedForUnknown(e.Operands[i:])
				if n == nil {
					collect(e.Operands[i], want, pastOthers(path, e, want, i, i+1))
					continue
				}
				if !want {
					inner := pastOthers(path, e, want, i, i+2)
					bounds = append(bounds, bound{left: n, subject: n.String(), path: inner})
				}
				i++
			}
		default:
			for _, b := range comparisonBounds(e, want, path) {
				b.isGuard = guards[e.String()]
				bounds = append(bounds, b)
			}
		}
	}
	collect(inLoops(rules.KindAll, c.Loops, withoutRepeats(plainest(c.Assertion))), true, nil)
	slices.SortStableFunc(bounds, func(a, b bound) int { return int(rules.Flag(a.isGuard) - rules.Flag(b.isGuard)) })
	return bounds
}

// withoutRepeats drops the excuse that the compiler adds for a guard that overflows or divides by zero. It negates the
// guard's own comparisons, none of which could decide beside it.
func withoutRepeats(holds *rules.Expr) *rules.Expr {
	if holds.Kind != rules.KindOr {
		return holds
	}
	var kept []*rules.Expr
	seen := map[string]bool{}
	for _, operand := range holds.Operands {
		var comparisons []string
		negates := false
		operand.Walk(func(e *rules.Expr) {
			negates = negates || e.Kind == rules.KindFails
			if e.IsComparison() {
				comparisons = append(comparisons, rules.NewExpr(min(e.Kind, e.Kind.Opposite()), e.Operands...).String())
			}
		})
		isNew := func(comparison string) bool { return !seen[comparison] }
		if !negates || len(comparisons) == 0 || slices.ContainsFunc(comparisons, isNew) {
			kept = append(kept, operand)
		}
		for _, comparison := range comparisons {
			seen[comparison] = true
		}
	}
	return or(kept...)
}

// pastOthers extends a path so that only some operands of an "and" or an "or" decide it.
func pastOthers(path []step, e *rules.Expr, want bool, from, to int) []step {
	others := slices.Delete(slices.Clone(e.Operands), from, to)
	if len(others) == 0 {
		return path
	}
	predicate := and(others...)
	if e.Kind == rules.KindOr {
		predicate = fails(or(others...))
	}
	return append(slices.Clip(path), step{predicate: predicate, isDemand: needsAll(e, want)})
}

func comparisonBounds(e *rules.Expr, want bool, path []step) []bound {
	b := bound{left: e.Operands[0], right: e.Operands[1], kind: e.Kind, path: path}
	if !want {
		b.kind = b.kind.Opposite()
	}
	if isPlainer(b.right, b.left) {
		b.left, b.right, b.kind = b.right, b.left, mirrored(b.kind)
	}
	b.subject = b.left.String()
	switch b.left.Kind {
	case rules.KindOrder, rules.KindOrderWith:
		b.subject = b.left.Operands[0].String()
	case rules.KindSizeBits, rules.KindBitLength:
		if b.isOrdering() {
			return b.inNumbers()
		}
	}
	return []bound{b}
}

// isPlainer reports whether a is more like the subject of a comparison than b, which is then more like its limit.
func isPlainer(a, b *rules.Expr) bool {
	isNegation := b.Kind == rules.KindSubtract && b.Operands[0].IsLiteral()
	return argumentsOf(a) != 0 && (argumentsOf(b) == 0 || isNegation)
}

// inNumbers restates a bound on a length in bits, of which one step is a doubling, as one on the number itself.
func (b bound) inNumbers() []bound {
	finer, bits := b, b.right
	finer.written, finer.kind = &b, rules.KindLessOrEqual
	if !b.isUpper() {
		finer.kind = rules.KindGreater
	}
	if b.kind == rules.KindLess || b.kind == rules.KindGreaterOrEqual {
		bits = minus(bits, literal(1))
	}
	half := rules.NewExpr(rules.KindPow2, minus(bits, literal(1)))
	finer.left, finer.right = b.left.Operands[0], plus(minus(half, literal(1)), half)
	finer.subject = finer.left.String()
	if b.left.Kind == rules.KindSizeBits {
		tensor := finer.left
		elementBits := rules.NewExpr(rules.KindBits, rules.NewExpr(rules.KindTypeOf, tensor))
		bytes := rules.NewExpr(rules.KindDivide, plus(elementBits, literal(7)), literal(8))
		finer.left, finer.right = elementsOf(tensor), rules.NewExpr(rules.KindDivide, finer.right, bytes)
		finer.subject = tensor.String() + ".size"
		return []bound{finer}
	}
	negative := finer
	negative.right, negative.kind = minus(literal(-1), finer.right), mirrored(finer.kind)
	negative.isOptional, negative.written = true, nil
	return []bound{finer, negative}
}

func (b bound) isOrdering() bool { return b.kind != rules.KindEqual && b.kind != rules.KindNotEqual }

func (b bound) isUpper() bool { return b.kind == rules.KindLess || b.kind == rules.KindLessOrEqual }

// isExcusable reports whether the assertion can hold although the comparison does not.
func (b bound) isExcusable() bool {
	return slices.ContainsFunc(b.path, func(s step) bool { return s.predicate != nil && !s.isDemand })
}

// isOfChoices reports whether a number stands for a type, a flag or an enum's value, which has no neighbours.
func isOfChoices(op *rules.Operator, e *rules.Expr) bool {
	switch e.Kind {
	case rules.KindType, rules.KindTypeOf, rules.KindBlockSize, rules.KindIsFloating, rules.KindGiven,
		rules.KindConstant, rules.KindIsNaN, rules.KindIsWhole, rules.KindRepeat:
		return true
	case rules.KindVariable:
		return isOfChoices(op, e.Variable.Value)
	case rules.KindKnown:
		return isOfChoices(op, e.Operands[0])
	case rules.KindChoose:
		return isOfChoices(op, e.Operands[2])
	case rules.KindElement:
		arg := op.Arguments[e.RootArgument()]
		return arg.IsFlag() || arg.Kind == spec.KindEnum
	}
	return false
}

// edge returns the last legal value of left - right, and the step to the first illegal one. The bound must be an
// ordering.
func (b bound) edge() (lastLegal, outwards int64) {
	switch b.kind {
	case rules.KindLess:
		return -1, 1
	case rules.KindLessOrEqual:
		return 0, 1
	case rules.KindGreater:
		return 1, -1
	}
	return 0, -1
}

// differsBy is true if left - right lies between two numbers, in either order.
func (b bound) differsBy(one, other int64) *rules.Expr {
	low, high := min(one, other), max(one, other)
	switch b.left.Kind {
	case rules.KindOrder:
		return within(b.left, low, high)
	case rules.KindOrderWith:
		value, number := b.left.Operands[0], b.left.Operands[1]
		return is(rules.NewExpr(rules.KindOrderWith, value, plus(number, literal(one))), 0)
	}
	return within(minus(b.left, b.right), low, high)
}

// isNear is true if left lies on one side of right, beyond a difference, by at most half of right. Where that side is
// away from 0, it may be all of right.
func (b bound) isNear(difference, direction int64) *rules.Expr {
	magnitude := rules.NewExpr(rules.KindMax, b.right, minus(literal(0), b.right))
	low, high := literal(difference+1), plus(literal(difference), magnitude)
	if direction < 0 {
		low = minus(literal(difference), rules.NewExpr(rules.KindDivide, magnitude, literal(2)))
		high = literal(difference - 1)
	}
	return rules.NewExpr(kindWithin, minus(b.left, b.right), low, high)
}

// surely is true if a comparison of the bound's two sides holds, and not only because one is unknown.
func (b bound) surely(kind rules.Kind) *rules.Expr {
	return and(fails(rules.NewExpr(kind.Opposite(), b.left, b.right)), rules.NewExpr(kind, b.left, b.right))
}

// decides returns a predicate for operations in which the bound decides, and something is true of it.
func (b bound) decides(predicate *rules.Expr) *rules.Expr {
	for _, s := range slices.Backward(b.path) {
		if s.loop != nil {
			predicate = inSomeRound(s.loop, predicate)
		} else {
			predicate = and(s.predicate, predicate)
		}
	}
	return predicate
}

// meetsDemandsInEveryRound returns a predicate for operations that keep to the assertion's other demands, and not only
// in the round in which the bound decides.
func (b bound) meetsDemandsInEveryRound() *rules.Expr {
	predicate := and()
	for _, s := range slices.Backward(b.path) {
		switch {
		case s.loop != nil:
			predicate = inLoops(rules.KindAll, []*rules.Loop{s.loop}, predicate)
		case s.isDemand:
			predicate = and(s.predicate, predicate)
		default:
			predicate = or(fails(s.predicate), predicate)
		}
	}
	return predicate
}

// withoutDemands returns the bound for operations that may break the assertion in other ways too, and whether that is
// another.
func (b bound) withoutDemands() (bound, bool) {
	steps := len(b.path)
	b.path = slices.DeleteFunc(slices.Clone(b.path), func(s step) bool { return s.isDemand })
	return b, len(b.path) < steps
}

// loops returns those around the comparison, the outermost first.
func (b bound) loops() []*rules.Loop {
	var loops []*rules.Loop
	for _, s := range b.path {
		if s.loop != nil {
			loops = append(loops, s.loop)
		}
	}
	return loops
}

// where returns the bound for operations of which something else is true too.
func (b bound) where(predicate *rules.Expr, variant string) bound {
	b.variant = variant
	b.path, b.isOptional = append(slices.Clip(b.path), step{predicate: predicate}), true
	return b
}
