package graph

import "fmt"

// Limits on a model, far above real ones. A reader refuses a file that passes one.
const (
	MaxOperations = 1_000_000
	MaxNesting    = 1000 // graphs inside graphs
	MaxRank       = 1000
)

// MaxContents is the most elements of one constant that a reader keeps. Larger constants are weights.
const MaxContents = 256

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
