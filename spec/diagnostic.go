package spec

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Pos is a place in a file.
type Pos struct {
	File   string // as it was given
	Line   int    // starts at 1
	Column int    // starts at 1 and counts bytes of UTF-8
}

// String returns "file:line:column".
func (p Pos) String() string { return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column) }

// Compare orders places by file, line and column.
func (p Pos) Compare(other Pos) int {
	return cmp.Or(cmp.Compare(p.File, other.File), cmp.Compare(p.Line, other.Line), cmp.Compare(p.Column, other.Column))
}

// Diagnostic is one fault in the input.
type Diagnostic struct {
	Pos     Pos
	Message string
}

// String returns "file:line:column: message".
func (d Diagnostic) String() string { return d.Pos.String() + ": " + d.Message }

// Diagnostics is the error for input that could be read but is invalid. It holds every fault that was found.
type Diagnostics []Diagnostic

// Error returns one line for each fault.
func (list Diagnostics) Error() string {
	return strings.Join(names(list, Diagnostic.String), "\n")
}

// Addf appends a fault.
func (list *Diagnostics) Addf(pos Pos, format string, args ...any) {
	*list = append(*list, Diagnostic{pos, fmt.Sprintf(format, args...)})
}

// Err returns the faults as an error, in the order of the file and without repeats, or nil if there are none.
func (list Diagnostics) Err() error {
	if len(list) == 0 {
		return nil
	}
	return slices.Compact(Diagnostics(slices.SortedStableFunc(slices.Values(list), func(a, b Diagnostic) int {
		return cmp.Or(a.Pos.Compare(b.Pos), cmp.Compare(a.Message, b.Message))
	})))
}
