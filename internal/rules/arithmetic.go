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

// IsNumber reports whether n is neither [Unknown] nor a fault.
func IsNumber(n int64) bool { return n > DivisionByZero }

// IsFault reports whether n is [Overflow] or [DivisionByZero].
func IsFault(n int64) bool { return n == Overflow || n == DivisionByZero }

// noNumber returns the result for two operands of which at least one is no number.
func noNumber(a, b int64) int64 {
	switch {
	case IsNumber(a):
		return b
	case IsNumber(b):
		return a
	}
	return max(a, b)
}

// Calculate returns the result of an arithmetic kind with two operands.
func Calculate(kind Kind, a, b int64) int64 {
	if !IsNumber(a) || !IsNumber(b) {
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
	if overflows || !IsNumber(result) {
		return Overflow
	}
	return result
}

// Pow2 computes [KindPow2].
func Pow2(n int64) int64 {
	switch {
	case !IsNumber(n):
		return n
	case n < 0 || n > 62:
		return Overflow
	}
	return 1 << n
}

// BitLength computes [KindBitLength].
func BitLength(n int64) int64 {
	if !IsNumber(n) {
		return n
	}
	return int64(bits.Len64(uint64(max(n, ^n))))
}

// Compare reports whether a comparison may hold.
func Compare(kind Kind, a, b int64) bool {
	if !IsNumber(a) || !IsNumber(b) {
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

// Flag returns 1 for true and 0 for false.
func Flag(set bool) int64 {
	if set {
		return 1
	}
	return 0
}
