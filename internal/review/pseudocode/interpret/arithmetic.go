package interpret

import (
	"cmp"
	"math"

	"github.com/tosagen/tosagen/internal/rules"
)

// operation is a binary operator of arithmetic. A declared type makes no number wrap: only a cast does.
type operation struct {
	whole func(a, b int64) int64     // as rules.Calculate
	real  func(a, b float64) float64 // nil if it takes only whole numbers
}

func calculation(kind rules.Kind) func(a, b int64) int64 {
	return func(a, b int64) int64 { return rules.Calculate(kind, a, b) }
}

var operations = map[string]operation{
	"+": {calculation(rules.KindAdd), func(a, b float64) float64 { return a + b }},
	"-": {calculation(rules.KindSubtract), func(a, b float64) float64 { return a - b }},
	"*": {calculation(rules.KindMultiply), func(a, b float64) float64 { return a * b }},
	"/": {calculation(rules.KindDivide), func(a, b float64) float64 { return a / b }},
	"%": {whole: calculation(rules.KindRemainder)},
	"&": {whole: func(a, b int64) int64 { return a & b }},
	"|": {whole: func(a, b int64) int64 { return a | b }},
	"^": {whole: func(a, b int64) int64 { return a ^ b }},
	"<<": {
		func(a, b int64) int64 { return rules.Calculate(rules.KindMultiply, a, rules.Pow2(b)) },
		func(a, b float64) float64 { return a * math.Exp2(b) },
	},
	">>": {whole: func(a, b int64) int64 { return a >> uint64(b) }},
	"**": {wholePower, math.Pow},
}

func wholePower(base, exponent int64) int64 {
	const exactBelow = 1 << 53
	if power := math.Pow(float64(base), float64(exponent)); exponent >= 0 && math.Abs(power) < exactBelow {
		return int64(power)
	}
	return rules.Overflow
}

// calculate gives the doubt for a division by zero, and for what is no number.
func (m *machine) calculate(op operation, a, b, doubt value) value {
	if a.kind != integerKind || b.kind != integerKind {
		a, b = m.scalar(a), m.scalar(b)
	}
	switch {
	case a.kind == integerKind && b.kind == integerKind:
		result := op.whole(a.number, b.number)
		if rules.IsNumber(result) {
			return integer(result)
		}
		if result == rules.DivisionByZero && b.number == 0 {
			return doubt
		}
	case !a.isKnown() || !b.isKnown():
		return unknownOf(a, b)
	case !a.isNumber() || !b.isNumber():
		return doubt
	}
	if op.real == nil {
		return data
	}
	return realNumber(op.real(a.float(), b.float()))
}

// comparison says for which order of its operands it holds.
type comparison struct{ less, equal, greater bool }

var comparisons = map[string]comparison{
	"<": {less: true}, "<=": {less: true, equal: true}, "==": {equal: true},
	">": {greater: true}, ">=": {greater: true, equal: true}, "!=": {less: true, greater: true},
}

func (c comparison) isOrdering() bool { return c.less != c.greater }

// maxMargin keeps sums of margins from overflowing.
const maxMargin = 1 << 40

// atDifference returns the comparison's Boolean where the left side is greater than the right by so much.
func (c comparison) atDifference(difference int64) value {
	holds, beyond, size := c.greater, c.less, difference
	switch {
	case difference == 0:
		return boolean(c.equal)
	case difference < 0:
		holds, beyond, size = c.less, c.greater, -difference
	}
	if holds == c.equal && holds != beyond {
		size++
	}
	if !holds {
		size = -size
	}
	return value{booleanKind, size}
}

// differenceOf returns a - b, within maxMargin. It is 0 only if they are equal. Neither may be a NaN.
func differenceOf(a, b value) int64 {
	order := cmp.Compare(a.number, b.number)
	if a.kind == realKind || b.kind == realKind {
		order = cmp.Compare(a.float(), b.float())
		if order == 0 && a.kind != b.kind && a.float() == -math.MinInt64 { // the whole number was rounded up to this
			order = cmp.Compare(a.kind, b.kind)
		}
	} else if difference := rules.Calculate(rules.KindSubtract, a.number, b.number); rules.IsNumber(difference) {
		return max(-maxMargin, min(difference, maxMargin))
	}
	if order == 0 {
		return 0
	}
	return int64(order) * int64(max(1, min(math.Abs(a.float()-b.float()), maxMargin)))
}

// compare gives the doubt for values that have no order, or that cannot be equal.
func (m *machine) compare(c comparison, a, b, doubt value) value {
	if a.kind == integerKind && b.kind == integerKind {
		return c.atDifference(differenceOf(a, b))
	}
	if a.kind == nullKind || b.kind == nullKind || a.kind == listKind || b.kind == listKind {
		return m.compareAsWhole(c, a, b, doubt)
	}
	a, b = m.comparedNumbers(c, a, b)
	switch {
	case a.isNumber() && b.isNumber() && (math.IsNaN(a.float()) || math.IsNaN(b.float())):
		return boolean(c.less && c.greater)
	case a.isNumber() && b.isNumber():
		return c.atDifference(differenceOf(a, b))
	case a.kind == atLeastKind && b.kind == integerKind:
		return c.fromLeast(a.number, b.number)
	case a.kind == integerKind && b.kind == atLeastKind:
		return comparison{c.greater, c.equal, c.less}.fromLeast(b.number, a.number)
	}
	return m.compareAsWhole(c, a, b, doubt)
}

// comparedNumbers returns the numbers that two operands stand for. A tensor's integer has no sign, so that an i16_t
// which holds -32768 equals 32768 too.
func (m *machine) comparedNumbers(c comparison, a, b value) (left, right value) {
	left, right = m.scalar(a), m.scalar(b)
	if c.isOrdering() || left.kind != integerKind || right.kind != integerKind {
		return left, right
	}
	if a.kind == argumentKind {
		right.number = m.signed(m.arguments[a.number], right.number)
	}
	if b.kind == argumentKind {
		left.number = m.signed(m.arguments[b.number], left.number)
	}
	return left, right
}

// signed returns the negative number with the same bits, if n needs the argument's sign bit and that is set.
func (m *machine) signed(arg *rules.Value, n int64) int64 {
	if bits := arg.Type.Bits(); arg.Numbers[0] < 0 && bits > 1 && bits < 63 && n>>(bits-1) == 1 {
		return n - 1<<bits
	}
	return n
}

// fromLeast compares a number of which only the least value is known.
func (c comparison) fromLeast(least, other int64) value {
	if least > other || (least == other && c.equal == c.greater) {
		return boolean(c.greater)
	}
	return data
}

// compareAsWhole compares what is no pair of numbers: lists, types and NULL.
func (m *machine) compareAsWhole(c comparison, a, b, doubt value) value {
	if c.isOrdering() && a.isKnown() && b.isKnown() {
		return doubt
	}
	equal := m.equality(a, b, doubt)
	if c.equal {
		return equal
	}
	return negation(equal)
}

func (m *machine) equality(a, b, doubt value) value {
	if a.kind == listKind || b.kind == listKind {
		a, b = m.asList(a), m.asList(b)
	}
	switch {
	case !a.isKnown() || !b.isKnown():
		return unknownOf(a, b)
	case a.kind == listKind && b.kind == listKind:
		return m.equalityOfLists(m.lists[a.number], m.lists[b.number], doubt)
	case a.kind == listKind && b.kind == typeKind: // the types of a graph's outputs, of which there must be one
		return m.equalityOfLists(m.lists[a.number], []value{b}, doubt)
	case a.kind == nullKind || b.kind == nullKind || (a.kind == typeKind && b.kind == typeKind):
		return boolean(a == b)
	}
	return doubt
}

func (m *machine) equalityOfLists(a, b []value, doubt value) value {
	if m.steps++; m.steps > maxSteps { // a list may hold another twice, again and again
		return data
	}
	all := comparison{equal: true}.atDifference(int64(len(a) - len(b)))
	for i := range min(len(a), len(b)) {
		all = conjunction(all, m.compare(comparison{equal: true}, a[i], b[i], doubt))
	}
	return all
}

// negation takes a Boolean or an unknown one, as conjunction and disjunction do.
func negation(v value) value {
	if v.kind == booleanKind {
		v.number = -v.number
	}
	return v
}

func conjunction(a, b value) value {
	switch {
	case a.isFalse() && b.isFalse():
		return value{booleanKind, max(a.number+b.number, -maxMargin)}
	case a.isFalse():
		return a
	case b.isFalse():
		return b
	case a.isTrue() && b.isTrue():
		return value{booleanKind, min(a.number, b.number)}
	}
	return unknownOf(a, b)
}

func disjunction(a, b value) value { return negation(conjunction(negation(a), negation(b))) }
