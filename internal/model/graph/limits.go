package graph

import "fmt"

// Limits on a model, far above real ones. A reader refuses a file that passes one.
const (
	MaxOperations = 1_000_000
	MaxValues     = 4 * MaxOperations
	MaxNesting    = 1000 // graphs inside graphs
	MaxRank       = 1000
)

// A reader keeps the elements of a constant that has at most MaxContents. It also keeps those of a longer vector of
// whole numbers, such as a shift for each channel, up to MaxVector and while its [Allowance] lasts. All else is
// weights.
const (
	MaxContents  = 256
	MaxVector    = 8192
	maxAllowance = 1 << 20
)

// An Allowance bounds the memory that one model's long vectors take.
type Allowance struct{ spent int64 }

// Keeps reports whether to keep the elements of a constant of this type, and if so counts them.
func (a *Allowance) Keeps(t Type) bool {
	count, ok := Count(t.Dims)
	if !ok || count <= MaxContents {
		return ok
	}
	if _, isFloat := t.Element.Float(0); isFloat || len(t.Dims) > 1 || count > MaxVector || a.spent > maxAllowance {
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
