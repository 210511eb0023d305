package search

import (
	"math/bits"
	"slices"

	"github.com/tosagen/tosagen/internal/rules"
)

// move goes on with each move that puts a number into an interval, or with none if it is there. It works the
// expression backwards, so a bound of 2^31 takes no more steps than one of 3. A move can miss, where the expression
// reads one value twice.
func (s *Searcher) move(e *rules.Expr, want interval, then func()) {
	if want.isEmpty() || s.attempt.isOver() {
		return
	}
	now := s.evaluator.Number(e)
	if want.has(now) {
		then()
		return
	}
	x := e.Operands
	switch e.Kind {
	case rules.KindNumber, rules.KindType, rules.KindMaximum, rules.KindIndex:
	case rules.KindVariable:
		s.move(e.Variable.Value, want, then)
	case rules.KindAdd, rules.KindSubtract:
		s.moveTerms(e, want, then)
	case rules.KindSum:
		s.moveSum(e, now, want, then)
	case rules.KindMultiply, rules.KindProduct:
		s.moveFactors(s.factorsOf(e), want, then)
	case rules.KindDivide:
		s.moveQuotient(x[0], x[1], want, then)
	case rules.KindRemainder:
		s.moveRemainder(x[0], x[1], want, then)
	case rules.KindMin, rules.KindMax:
		s.moveExtreme(e, now, want, then)
	case rules.KindPow2:
		if want = want.intersect(interval{1, greatest}); !want.isEmpty() {
			s.move(x[0], interval{rules.BitLength(want.low - 1), rules.BitLength(want.high) - 1}, then)
		}
	case rules.KindBitLength:
		positive := numbersOfBits(want)
		s.move(x[0], positive, then)
		s.move(x[0], interval{max(^positive.high, least), ^positive.low}, then)
	case rules.KindKnown:
		s.move(x[0], want, then)
		if s.evaluator.Number(x[0]) == rules.Unknown {
			s.move(x[1], want, then)
		}
	case rules.KindChoose:
		s.moveChoice(e, want, then)
	case rules.KindTypeOf, rules.KindBits, rules.KindBlockSize, rules.KindIsFloating:
		s.moveTypes(e, want, then)
	default:
		s.moveProperty(e, now, want, then)
	}
}

// numbersOfBits returns the numbers from 0 up whose length in bits lies in an interval.
func numbersOfBits(lengths interval) interval {
	lengths = lengths.intersect(interval{0, 63})
	if lengths.isEmpty() {
		return lengths
	}
	return interval{int64(uint64(1) << lengths.low >> 1), int64(uint64(1)<<lengths.high - 1)}
}

// operands returns the values of two operands. If one is no number, it goes on with the moves that make it one, and
// reports false.
func (s *Searcher) operands(left, right *rules.Expr, then func()) (a, b int64, ok bool) {
	a, b = s.evaluator.Number(left), s.evaluator.Number(right)
	switch {
	case !rules.IsNumber(a):
		s.move(left, anyNumber, then)
	case !rules.IsNumber(b):
		s.move(right, anyNumber, then)
	default:
		return a, b, true
	}
	return a, b, false
}

func (s *Searcher) moveTerms(e *rules.Expr, want interval, then func()) {
	left, right := e.Operands[0], e.Operands[1]
	a, b, ok := s.operands(left, right, then)
	switch {
	case !ok:
	case e.Kind == rules.KindAdd:
		s.move(left, want.apply(rules.KindSubtract, b), then)
		s.move(right, want.apply(rules.KindSubtract, a), then)
		if left.Kind == rules.KindElement && right.Kind == rules.KindElement { // one alone may not have the range
			half := want.nearest(a+b) / 2
			s.move(left, exactly(half), func() { s.move(right, want.apply(rules.KindSubtract, half), then) })
		}
	default:
		s.move(left, want.apply(rules.KindAdd, b), then)
		s.move(right, want.negated().apply(rules.KindAdd, a), then)
	}
}

func (s *Searcher) moveSum(e *rules.Expr, sum int64, want interval, then func()) {
	if !rules.IsNumber(sum) {
		return
	}
	count, term := s.evaluator.Number(e.Loop.Count), e.Operands[0]
	for _, round := range roundsToMove(count) {
		s.evaluator.InRound(e.Loop, round, func() {
			s.move(term, want.apply(rules.KindSubtract, sum-s.evaluator.Number(term)), then)
		})
	}
	// A sum can be a count, with equal terms. Many of them would make every later step slow.
	const mostTerms = 80
	if count > 0 && sum >= count {
		s.move(e.Loop.Count, want.quotients(sum/count).intersect(interval{0, mostTerms}), then)
	}
	s.move(e.Loop.Count, exactly(count+1), then)
	s.move(e.Loop.Count, exactly(count-1), then)
}

// A factor is one of the numbers that a product multiplies.
type factor struct {
	*rules.Expr
	loop  *rules.Loop // nil if it stands in none of the product's own
	round int64
}

func (s *Searcher) inRoundOf(f factor, body func()) {
	if f.loop == nil {
		body()
		return
	}
	s.evaluator.InRound(f.loop, f.round, body)
}

func (s *Searcher) valueOf(f factor) (n int64) {
	s.inRoundOf(f, func() { n = s.evaluator.Number(f.Expr) })
	return n
}

func (s *Searcher) moveFactor(f factor, want interval, then func()) {
	s.inRoundOf(f, func() { s.move(f.Expr, want, then) })
}

func (s *Searcher) factorsOf(e *rules.Expr) []factor {
	switch e.Kind {
	case rules.KindVariable:
		return s.factorsOf(e.Variable.Value)
	case rules.KindMultiply:
		return append(s.factorsOf(e.Operands[0]), s.factorsOf(e.Operands[1])...)
	case rules.KindProduct:
		var factors []factor
		for round := range s.evaluator.Number(e.Loop.Count) {
			factors = append(factors, factor{e.Operands[0], e.Loop, round})
		}
		return factors
	}
	return []factor{{Expr: e}}
}

func (s *Searcher) productOf(factors []factor) int64 {
	product := int64(1)
	for _, f := range factors {
		product = rules.Calculate(rules.KindMultiply, product, s.valueOf(f))
	}
	return product
}

// isFixed reports whether a factor has one value for the operation's types.
func isFixed(f factor) bool {
	fixed := true
	walk(f.Expr, func(e *rules.Expr) {
		isAskedOfValue := len(e.Operands) > 0 && e.Kind != rules.KindTypeOf && e.Kind != rules.KindMember &&
			(e.Operands[0].Kind == rules.KindArgument || e.Operands[0].Kind == rules.KindMember)
		fixed = fixed && !isAskedOfValue
	})
	return fixed
}

// moveFactors moves each factor alone, and then deals the wanted product out to several.
func (s *Searcher) moveFactors(factors []factor, want interval, then func()) {
	var fixed, free []factor
	for _, f := range factors {
		if isFixed(f) {
			fixed = append(fixed, f)
		} else {
			free = append(free, f)
		}
	}
	for _, i := range roundsToMove(int64(len(factors))) {
		rest := s.productOf(slices.Delete(slices.Clone(factors), int(i), int(i)+1))
		if rules.IsNumber(rest) && rest != 0 {
			s.moveFactor(factors[i], want.quotients(rest), then)
		}
	}
	scale, now := s.productOf(fixed), s.productOf(free)
	if len(free) < 2 || !rules.IsNumber(scale) || scale == 0 {
		return
	}
	if now == rules.Overflow {
		now = greatest
	}
	if want = want.quotients(scale).intersect(interval{1, greatest}); !want.isEmpty() {
		s.deal(free, smoothest(want, want.nearest(now)), then)
	}
}

// smoothest returns the prime factors of the number whose greatest one is least, among a few of an interval that lie
// next to a given one.
func smoothest(r interval, near int64) []int64 {
	const reach = 4
	best := primeFactors(near)
	for step := int64(-reach); step <= reach && len(best) > 0 && best[0] > 256; step++ {
		if n := near + step; step != 0 && r.has(n) {
			if primes := primeFactors(n); len(primes) > 0 && primes[0] < best[0] {
				best = primes
			}
		}
	}
	return best
}

// deal gives the prime factors to one, two or more neighbouring factors, and makes the others 1. It also tries the
// smallest prime alone beside the rest, since two tensors may have to differ in size while they share a dimension.
func (s *Searcher) deal(factors []factor, primes []int64, then func()) {
	const mostShares = 6
	var shares [][]int64
	for count := 1; count <= min(len(factors), max(len(primes), 1), mostShares); count++ {
		shares = append(shares, evenFactors(primes, count))
	}
	if last := len(primes) - 1; last >= 2 {
		rest := evenFactors(primes[:last], 1)[0]
		shares = append(shares, []int64{rest, primes[last]}, []int64{primes[last], rest})
	}
	for _, share := range shares {
		for _, first := range roundsToMove(int64(len(factors))) {
			values := slices.Repeat([]int64{1}, len(factors))
			for i, n := range share {
				values[(int(first)+i)%len(values)] = n
			}
			s.moveEach(factors, values, then)
		}
	}
}

// moveEach gives each factor its value, by the first move that does so.
func (s *Searcher) moveEach(factors []factor, values []int64, then func()) {
	if len(factors) == 0 {
		then()
		return
	}
	moved := false
	s.moveFactor(factors[0], exactly(values[0]), func() {
		if !moved {
			moved = true
			s.moveEach(factors[1:], values[1:], then)
		}
	})
}

func (s *Searcher) moveQuotient(dividend, divisor *rules.Expr, want interval, then func()) {
	a, b, ok := s.operands(dividend, divisor, then)
	switch {
	case !ok:
	case b <= 0:
		s.move(divisor, exactly(1), then)
	default:
		s.move(dividend, want.apply(rules.KindMultiply, b), then)
		if quotient := want.nearest(a / b); quotient > 0 && a >= quotient {
			s.move(divisor, exactly(a/quotient), then)
		} else if quotient == 0 && a > 0 && a < greatest {
			s.move(divisor, exactly(a+1), then)
		}
		if b > 1 {
			s.move(divisor, exactly(1), func() { s.move(dividend, want, then) })
		}
	}
}

func (s *Searcher) moveRemainder(dividend, divisor *rules.Expr, want interval, then func()) {
	want = want.intersect(interval{0, greatest - 1})
	a, b, ok := s.operands(dividend, divisor, then)
	if !ok || want.isEmpty() {
		return
	}
	if b <= want.low {
		s.move(divisor, exactly(want.low+1), then)
		return
	}
	below := max(a-a%b, 0) + want.low
	s.move(dividend, exactly(below), then)
	s.move(dividend, exactly(below).apply(rules.KindAdd, b), then)
	if want.low == 0 {
		s.move(divisor, exactly(1), then)
	}
	if rest := a - want.low; a > 0 && rest > want.low {
		s.move(divisor, exactly(rest), then)
	}
}

func (s *Searcher) moveExtreme(e *rules.Expr, now int64, want interval, then func()) {
	left, right := e.Operands[0], e.Operands[1]
	oneSuffices := (e.Kind == rules.KindMax) == (now < want.low)
	if oneSuffices {
		s.move(left, want, then)
		s.move(right, want, then)
		return
	}
	notBeyond := interval{least, want.high}
	if e.Kind == rules.KindMin {
		notBeyond = interval{want.low, greatest}
	}
	s.move(left, notBeyond, func() { s.move(right, notBeyond, then) })
}

func (s *Searcher) moveChoice(e *rules.Expr, want interval, then func()) {
	for _, isTaken := range []bool{true, false} {
		for side, branch := range e.Operands[2:] {
			condition := e.Operands[side]
			if s.evaluator.MayHold(condition) != isTaken {
				continue
			}
			if isTaken {
				s.move(branch, want, then)
			} else if s.canBe(branch, want) {
				s.movePredicate(condition, true, then)
			}
		}
	}
}

// canBe reports whether a number is in an interval, or might be after some moves.
func (s *Searcher) canBe(e *rules.Expr, want interval) bool {
	if e.Kind == rules.KindChoose {
		return s.canBe(e.Operands[2], want) || s.canBe(e.Operands[3], want)
	}
	return !e.IsLiteral() || want.has(e.Number)
}

// moveSize moves a tensor's dimensions so that its count of bytes has some number of bits, which may be 64.
func (s *Searcher) moveSize(tensor *rules.Expr, p place, want interval, then func()) {
	v := s.at(p)
	if v.Form != rules.FormTensor {
		return
	}
	bytes := rules.FactsOf(v.Type).Bytes
	s.move(elementsOf(tensor), numbersOfBits(want).quotients(bytes), then)
	if want.has(64) && !want.has(63) && len(v.Dimensions) >= 2 {
		twos := slices.Repeat([]int64{2}, 64-bits.Len64(uint64(bytes)))
		s.reshape(p, evenFactors(twos, len(v.Dimensions)), then)
		for axis := range int64(len(v.Dimensions) - 1) {
			ones := slices.Repeat([]int64{1}, len(v.Dimensions))
			s.reshape(p, withNumber(withNumber(ones, axis, 1<<(len(twos)-1)), int64(len(ones)-1), 2), then)
		}
	}
}

func elementsOf(tensor *rules.Expr) *rules.Expr {
	axes := &rules.Loop{Name: "axis", Count: rules.NewExpr(rules.KindRank, tensor)}
	return inLoops(rules.KindProduct, []*rules.Loop{axes}, rules.NewExpr(rules.KindDimension, tensor, axes.Index()))
}
