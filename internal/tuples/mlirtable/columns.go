package mlirtable

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/tosagen/tosagen/spec"
	"github.com/tosagen/tosagen/templates"
)

// Collection is how a release of MLIR collects the types of an operation, which it then looks up in the table. The
// zero Collection is what Arm's generator assumes.
type Collection struct {
	// Collects has the operators for which the release takes other types than usual: the names of the arguments, with
	// ".scale" after that of a list for its second tensor.
	Collects map[string][]string `json:"collects"`
	// Uncollected are the operators for which it collects nothing, and fails if the table has them.
	Uncollected []string `json:"uncollected"`
}

// MainCollection returns that of LLVM's main branch.
func MainCollection() (Collection, error) {
	var collection Collection
	data, err := templates.FS.ReadFile("mlir/main.json")
	if err == nil {
		err = json.Unmarshal(data, &collection)
	}
	return collection, err
}

// Column is a place in an operator's tuples.
type Column struct {
	Name    string
	symbol  int       // an index into the types of a spec.Tuple
	fixed   spec.Type // the type of an argument that has no symbolic one
	isScale bool
}

// Columns are the places of one operator.
type Columns []Column

// Columns returns the places whose types the release compares. Usually those are the inputs and outputs that have a
// symbolic type, the accumulator, and a variable's value.
func (c Collection) Columns(op *spec.Operator) (Columns, error) {
	var columns Columns
	names, isUnusual := c.Collects[OperatorName(op.Name)]
	if !isUnusual {
		for _, slot := range op.Slots {
			arg := slot.Argument
			isCompared := arg.Category != spec.Attribute || arg.Name == "acc_type" || arg.Name == "initial_value"
			if isCompared && !slot.Scale {
				columns = append(columns, Column{Name: slot.Name, symbol: slot.Symbol})
			}
		}
	}
	for _, name := range names {
		slot := slices.IndexFunc(op.Slots, func(slot spec.Slot) bool { return slot.Name == name })
		switch arg := op.Argument(name); {
		case slot >= 0:
			columns = append(columns, Column{Name: name, symbol: op.Slots[slot].Symbol, isScale: op.Slots[slot].Scale})
		case arg != nil && spec.Type(arg.ElementType).Bits() > 0:
			columns = append(columns, Column{Name: name, fixed: spec.Type(arg.ElementType)})
		default:
			return nil, fmt.Errorf(`MLIR collects the type of %q, which is no typed argument; correct "collects" in `+
				"the release's file", name)
		}
	}
	return columns, nil
}

// Types returns a tuple as MLIR collects it. A list without scales has no type for them.
func (columns Columns) Types(tuple *spec.Tuple) ([]spec.Type, error) {
	types := make([]spec.Type, 0, len(columns))
	for _, column := range columns {
		t := column.fixed
		if t == "" {
			t = tuple.Types[column.symbol]
		}
		switch {
		case t == spec.NoType && column.isScale:
		case t != "" && !t.IsData():
			return nil, fmt.Errorf("%s has the type %q, which is no data type", column.Name, t)
		default:
			types = append(types, t)
		}
	}
	return types, nil
}
