package fold

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tosagen/tosagen/spec"
)

// Count is the values that some tuples give a symbol which stands for a number, as TABLE_SIZE does.
type Count struct {
	Name   string
	Values []int64 // sorted; empty if the tuples give it none
}

// Cell returns the count as a column beside types: "256", "256|513" or "-".
func (c Count) Cell() spec.Type {
	if len(c.Values) == 0 {
		return spec.NoType
	}
	words := make([]string, len(c.Values))
	for i, value := range c.Values {
		words[i] = strconv.FormatInt(value, 10)
	}
	return spec.Type(strings.Join(words, "|"))
}

// Counts returns a count for each of the operator's symbols that is in capitals and is no argument's type.
func Counts(op *spec.Operator, tuples []*spec.Tuple) []Count {
	var counts []Count
	for i, symbol := range op.Symbols {
		isSlot := slices.ContainsFunc(op.Slots, func(slot spec.Slot) bool { return slot.Symbol == i })
		if isSlot || symbol != strings.ToUpper(symbol) {
			continue
		}
		var values []int64
		for _, tuple := range tuples {
			if value, err := strconv.ParseInt(string(tuple.Types[i]), 10, 64); err == nil {
				values = append(values, value)
			}
		}
		slices.Sort(values)
		counts = append(counts, Count{symbol, slices.Compact(values)})
	}
	return counts
}

// Columns returns the names of the operator's slots, and then those of its counts.
func Columns(op *spec.Operator) []string {
	var columns []string
	for _, slot := range op.Slots {
		columns = append(columns, slot.Name)
	}
	for _, count := range Counts(op, nil) {
		columns = append(columns, count.Name)
	}
	return columns
}
