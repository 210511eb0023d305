package graph

import (
	"fmt"
	"slices"
)

// Limits on a model, far above real ones. A reader refuses a file that passes one.
const (
	MaxOperations = 1_000_000
	MaxValues     = 4 * MaxOperations
	MaxNesting    = 1000 // graphs inside graphs
	MaxRank       = 1000
)

// A reader keeps the elements of a constant that has at most MaxContents. Up to MaxVector, and while its [Allowance]
// lasts, it also keeps whole numbers that are a vector, such as a shift for each channel, or are wide enough to be
// indices. All else is weights.
const (
	MaxContents  = 256
	MaxVector    = 8192
	maxAllowance = 1 << 20
)

// An Allowance bounds the memory that the contents of one model's longer constants take.
type Allowance struct{ spent int64 }

// Keeps reports whether to keep the elements of a constant of this type, and if so counts them.
func (a *Allowance) Keeps(t Type) bool {
	count, ok := Count(t.Dims)
	if !ok || count <= MaxContents {
		return ok
	}
	const indexBits = 32
	isVector := slices.Max(t.Dims) == count
	return !t.Element.IsFloat() && (isVector || t.Element.Bits() >= indexBits) && a.Spend(count)
}

// Spend reports whether there is room for one constant of so many elements, and if so counts them.
func (a *Allowance) Spend(count int64) bool {
	if count > MaxVector || a.spent > maxAllowance {
		return false
	}
	a.spent += count
	return true
}

// An Error says why a file cannot be read, and what to do about it.
type Error struct {
	Line, Column int // or 0
	Message      string
}

func (e *Error) Error() string {
	if e.Line == 0 {
		return e.Message
	}
	return fmt.Sprintf("%d:%d: %s", e.Line, e.Column, e.Message)
}
