package search

import (
	"math"
	"slices"

	"github.com/tosagen/tosagen/internal/rules"
)

// An interval is the numbers from low to high. The least and the greatest number stand for no bound.
type interval struct{ low, high int64 }

var anyNumber = interval{least, greatest}

func exactly(n int64) interval { return interval{n, n} }

func (r interval) isEmpty() bool { return r.low > r.high }

func (r interval) has(n int64) bool { return r.low <= n && n <= r.high }

func (r interval) intersect(other interval) interval {
	return interval{max(r.low, other.low), min(r.high, other.high)}
}

func (r interval) nearest(n int64) int64 { return min(max(n, r.low), r.high) }

// gap returns how far a number lies outside.
func (r interval) gap(n int64) float64 { return math.Abs(float64(n) - float64(r.nearest(n))) }

func (r interval) negated() interval {
	flip := func(n int64) int64 {
		switch {
		case n == least:
			return greatest
		case n >= -least:
			return least
		}
		return -n
	}
	return interval{flip(r.high), flip(r.low)}
}

// apply computes with both ends. An end that is no bound stays so, and one that overflows leaves nothing or no bound.
// The operation must keep the order of numbers.
func (r interval) apply(kind rules.Kind, n int64) interval {
	result := r
	if r.low != least {
		if result.low = rules.Calculate(kind, r.low, n); result.low == rules.Overflow {
			if r.low > 0 {
				return interval{1, 0}
			}
			result.low = least
		}
	}
	if r.high != greatest || r.low == greatest {
		if result.high = rules.Calculate(kind, r.high, n); result.high == rules.Overflow {
			if r.high < 0 {
				return interval{1, 0}
			}
			result.high = greatest
		}
	}
	return result
}

// quotients returns the numbers whose product with a factor other than 0 lies in the interval.
func (r interval) quotients(factor int64) interval {
	if factor < 0 {
		r, factor = r.negated(), -factor
	}
	result := interval{r.low / factor, r.high / factor}
	if r.low%factor > 0 {
		result.low++
	}
	if r.high%factor < 0 {
		result.high--
	}
	return result
}

// satisfying returns the numbers x for which "x kind n" holds.
func satisfying(kind rules.Kind, n int64) []interval {
	below, above := interval{least, n - 1}, interval{1, 0}
	if n < greatest {
		above = interval{n + 1, greatest}
	}
	switch kind {
	case rules.KindEqual:
		return []interval{exactly(n)}
	case rules.KindNotEqual:
		return []interval{above, below}
	case rules.KindLess:
		return []interval{below}
	case rules.KindLessOrEqual:
		return []interval{{least, n}}
	case rules.KindGreater:
		return []interval{above}
	}
	return []interval{{n, greatest}}
}

// mirrored returns the comparison that says the same with its operands swapped.
func mirrored(kind rules.Kind) rules.Kind {
	switch kind {
	case rules.KindLess:
		return rules.KindGreater
	case rules.KindLessOrEqual:
		return rules.KindGreaterOrEqual
	case rules.KindGreater:
		return rules.KindLess
	case rules.KindGreaterOrEqual:
		return rules.KindLessOrEqual
	}
	return kind
}

// primeFactors returns the factors of a positive number, the greatest first. That one may be composite if it is vast.
func primeFactors(n int64) []int64 {
	const lastDivisor = 1 << 12
	var factors []int64
	for divisor := int64(2); divisor <= lastDivisor && divisor*divisor <= n; divisor += 1 + divisor%2 {
		for n%divisor == 0 {
			factors, n = append(factors, divisor), n/divisor
		}
	}
	if n > 1 {
		factors = append(factors, n)
	}
	slices.Reverse(factors)
	return factors
}

// evenFactors deals prime factors out to some numbers, so that those are about equal.
func evenFactors(primes []int64, count int) []int64 {
	factors := slices.Repeat([]int64{1}, count)
	for _, prime := range primes {
		factors[slices.Index(factors, slices.Min(factors))] *= prime
	}
	return factors
}
