package rules

import (
	"math"
	"math/bits"
)

// The three least values of int64 are no numbers. Given in an operation, each of them counts as Unknown.
const (
	Unknown        int64 = math.MinInt64 + iota // not known yet; no rule fails because of it
	Overflow                                    // a result that 64 bits do not hold
	DivisionByZero                              // the result of one
)

func isNumber(n int64) bool { return n > DivisionByZero }

func isFault(n int64) bool { return n == Overflow || n == DivisionByZero }

func faultText(fault int64) string {
	if fault == Overflow {
		return "overflows 64 bits"
	}
	return "divides by zero"
}

// noNumber returns the result for two operands of which at least one is no number.
func noNumber(a, b int64) int64 {
	switch {
	case isNumber(a):
		return b
	case isNumber(b):
		return a
	}
	return max(a, b)
}

func calculate(kind Kind, a, b int64) int64 {
	if !isNumber(a) || !isNumber(b) {
		return noNumber(a, b)
	}
	var result int64
	var overflows bool
	switch kind {
	case KindAdd:
		result = a + b
		overflows = (result < a) != (b < 0)
	case KindSubtract:
		result = a - b
		overflows = (result > a) != (b < 0)
	case KindMultiply:
		high, low := bits.Mul64(uint64(max(a, -a)), uint64(max(b, -b)))
		result = a * b
		overflows = high != 0 || low > math.MaxInt64
	case KindMin:
		result = min(a, b)
	case KindMax:
		result = max(a, b)
	case KindDivide, KindRemainder:
		if b == 0 {
			return DivisionByZero
		}
		result = a / b
		if kind == KindRemainder {
			result = a % b
		}
	}
	if overflows || !isNumber(result) {
		return Overflow
	}
	return result
}

func pow2(n int64) int64 {
	switch {
	case !isNumber(n):
		return n
	case n < 0 || n > 62:
		return Overflow
	}
	return 1 << n
}

func bitLength(n int64) int64 {
	if !isNumber(n) {
		return n
	}
	return int64(bits.Len64(uint64(max(n, ^n))))
}

// compare reports whether a comparison may hold.
func compare(kind Kind, a, b int64) bool {
	if !isNumber(a) || !isNumber(b) {
		return noNumber(a, b) == Unknown
	}
	switch kind {
	case KindEqual:
		return a == b
	case KindNotEqual:
		return a != b
	case KindLess:
		return a < b
	case KindLessOrEqual:
		return a <= b
	case KindGreater:
		return a > b
	}
	return a >= b
}

func flag(set bool) int64 {
	if set {
		return 1
	}
	return 0
}
