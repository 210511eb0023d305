package judge

import (
	"fmt"
	"slices"

	"github.com/tosagen/tosagen/internal/model/graph"
)

// A definition is what is known of a value.
type definition struct {
	scope    *scope
	constant bool            // a compile-time constant
	data     *graph.Constant // of a constant tensor
	numbers  []int64         // of a shape
	inferred *graph.Type     // nil if nothing is known beyond the type that the file states
}

// typeOf returns all that is known of the defined value's type. The definition may be nil.
func (d *definition) typeOf(v *graph.Value) graph.Type {
	if d != nil && d.inferred != nil {
		return *d.inferred
	}
	return v.Type
}

// definitions are those of the values that the walk has met.
type definitions struct {
	all     []definition
	indexOf map[*graph.Value]int32
}

func newDefinitions(size int) definitions {
	return definitions{make([]definition, 0, size), make(map[*graph.Value]int32, size)}
}

// add reports false, and changes nothing, if the value has a definition already.
func (ds *definitions) add(v *graph.Value, d definition) bool {
	if _, isDefined := ds.indexOf[v]; isDefined {
		return false
	}
	ds.indexOf[v] = int32(len(ds.all))
	ds.all = append(ds.all, d)
	return true
}

// of returns a value's definition, or nil.
func (ds *definitions) of(v *graph.Value) *definition {
	if index, isDefined := ds.indexOf[v]; isDefined {
		return &ds.all[index]
	}
	return nil
}

// nameOf returns a value's name for a message: as it is if MLIR could write it, and else in quotes.
func nameOf(v *graph.Value) string {
	isBlank := func(b byte) bool { return b <= ' ' }
	if len(v.Name) > 0 && v.Name[0] == '%' && !slices.ContainsFunc([]byte(v.Name), isBlank) {
		return v.Name
	}
	return fmt.Sprintf("%q", v.Name)
}
