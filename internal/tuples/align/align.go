// Package align lines up the tuples of one operator in two revisions, argument by argument, so that neither the
// names of symbolic types nor the way in which rows are written matters.
package align

import (
	"slices"

	"github.com/tosagen/tosagen/spec"
)

// Table is the distinct tuples of both revisions.
type Table struct {
	Columns []string // arguments, and then the symbolic types that belong to no argument, such as TABLE_SIZE
	Pairs   []*Pair  // the old revision's first

	OnlyOld, OnlyNew []string // the symbolic types that belong to no argument, and that the other revision lacks
}

// Pair is one choice of types, with the tuples that give it on each side. A side that lacks it has none.
type Pair struct {
	Types    []spec.Type // one for each column
	Old, New spec.Signature
}

// column reads one column's type from a tuple.
type column func(*spec.Tuple) spec.Type

// Tuples lines up two revisions of an operator. It leaves out a column that only one of them has.
func Tuples(before, after *spec.Operator) Table {
	var table Table
	var oldColumns, newColumns []column
	for _, name := range columnNames(after, before) {
		if a, b := findColumn(before, name), findColumn(after, name); a != nil && b != nil {
			table.Columns = append(table.Columns, name)
			oldColumns = append(oldColumns, a)
			newColumns = append(newColumns, b)
		}
	}
	table.OnlyOld, table.OnlyNew = unmatchedSymbols(before, after), unmatchedSymbols(after, before)
	if len(table.OnlyOld) == len(table.OnlyNew) {
		// They were only renamed.
		for i, symbol := range table.OnlyNew {
			table.Columns = append(table.Columns, symbol)
			oldColumns = append(oldColumns, findColumn(before, table.OnlyOld[i]))
			newColumns = append(newColumns, findColumn(after, symbol))
		}
		table.OnlyOld, table.OnlyNew = nil, nil
	}
	byTypes := map[string]*Pair{}
	pair := func(columns []column, tuple *spec.Tuple) *Pair {
		types := make([]spec.Type, len(columns))
		for i, read := range columns {
			types[i] = read(tuple)
		}
		key := (&spec.Signature{Types: types}).String()
		if byTypes[key] == nil {
			byTypes[key] = &Pair{Types: types, Old: spec.Signature{Types: types}, New: spec.Signature{Types: types}}
			table.Pairs = append(table.Pairs, byTypes[key])
		}
		return byTypes[key]
	}
	for _, tuple := range before.Tuples() {
		p := pair(oldColumns, tuple)
		p.Old.Tuples = append(p.Old.Tuples, tuple)
	}
	for _, tuple := range after.Tuples() {
		p := pair(newColumns, tuple)
		p.New.Tuples = append(p.New.Tuples, tuple)
	}
	return table
}

func columnNames(operators ...*spec.Operator) []string {
	var names []string
	add := func(name string) {
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	for _, op := range operators {
		for _, slot := range op.Slots {
			add(slot.Name)
		}
	}
	for _, op := range operators {
		for _, symbol := range looseSymbols(op) {
			add(symbol)
		}
	}
	return names
}

// looseSymbols returns the symbolic types that belong to no argument.
func looseSymbols(op *spec.Operator) []string {
	var loose []string
	for i, symbol := range op.Symbols {
		if !slices.ContainsFunc(op.Slots, func(slot spec.Slot) bool { return slot.Symbol == i }) {
			loose = append(loose, symbol)
		}
	}
	return loose
}

func unmatchedSymbols(op, other *spec.Operator) []string {
	return slices.DeleteFunc(looseSymbols(op), func(symbol string) bool { return findColumn(other, symbol) != nil })
}

// findColumn returns nil if the operator does not say what type stands there.
func findColumn(op *spec.Operator, name string) column {
	symbol := slices.Index(op.Symbols, name)
	if i := slices.IndexFunc(op.Slots, func(slot spec.Slot) bool { return slot.Name == name }); i >= 0 {
		symbol = op.Slots[i].Symbol
	}
	if symbol >= 0 {
		return func(tuple *spec.Tuple) spec.Type { return tuple.Types[symbol] }
	}
	if arg := op.Argument(name); arg != nil && spec.Type(arg.ElementType).Bits() > 0 {
		return func(*spec.Tuple) spec.Type { return spec.Type(arg.ElementType) }
	}
	return nil
}
