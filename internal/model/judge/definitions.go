package judge

import (
	"fmt"
	"slices"

	"github.com/tosagen/tosagen/internal/model/graph"
)

// A definition is what is known of a value.
type definition struct {
	value    *graph.Value
	scope    *scope
	constant bool            // a compile-time constant
	data     *graph.Constant // of a constant tensor
	class    *class          // of the operation that gives it, which has the numbers of a shape; or nil
	inferred *graph.Type     // nil if nothing is known beyond the type that the file states
}

// typeOf returns all that is known of the defined value's type. The definition may be nil.
func (d *definition) typeOf(v *graph.Value) graph.Type {
	if d != nil && d.inferred != nil {
		return *d.inferred
	}
	return v.Type
}

// definitions are those of the values that the walk has met. Both indexes hold a place in all, counted from 1.
type definitions struct {
	all      []definition
	numbered []int32                // by a value's number
	others   map[*graph.Value]int32 // for values with no number, or a number that another has taken
}

func newDefinitions(size int) definitions {
	return definitions{make([]definition, 0, size), make([]int32, 2*size+1), map[*graph.Value]int32{}}
}

// add reports false, and changes nothing, if the value has a definition already.
func (ds *definitions) add(v *graph.Value, d definition) bool {
	if ds.of(v) != nil {
		return false
	}
	d.value = v
	ds.all = append(ds.all, d)
	if place := int32(len(ds.all)); v.Number < len(ds.numbered) && ds.numbered[v.Number] == 0 {
		ds.numbered[v.Number] = place
	} else {
		ds.others[v] = place
	}
	return true
}

// of returns a value's definition, or nil.
func (ds *definitions) of(v *graph.Value) *definition {
	if v.Number < len(ds.numbered) {
		if place := ds.numbered[v.Number]; place > 0 && ds.all[place-1].value == v {
			return &ds.all[place-1]
		}
	}
	if place := ds.others[v]; place > 0 {
		return &ds.all[place-1]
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
