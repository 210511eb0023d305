package compliance

import (
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/spec"
)

// Header is the data of the C++ header. Its tables are flat arrays, which compile fast and need no relocation.
type Header struct {
	*Tables
	Choices []Requirements // the distinct choices of requirements, each once
	Layouts []Layout       // one for each of Operators
}

// Layout says where an operator's parts start in the flat arrays.
type Layout struct {
	*Operator
	FirstArgument  int     // among the arguments of all operators
	FirstSlot      int     // among their slots
	FirstSignature int     // among their signatures
	FirstType      int     // among the types of those signatures
	Ranges         []Range // for each of its signatures, its requirements among those of Choices
}

// Range is a part of an array.
type Range struct {
	First int // counted from 0
	Count int // may be 0
}

// NewHeader prepares the header. With a target, it holds only the signatures that the target gets.
func NewHeader(program *rules.Program, target *spec.Target, namespace string) (*Header, error) {
	b, err := newBuilder(program, target, namespace, cppDialect)
	if err != nil {
		return nil, err
	}
	header, ranges := &Header{Tables: b.Tables}, map[string]Range{}
	var next Layout
	requirements := 0
	for _, op := range b.Operators {
		layout := next
		layout.Operator = op
		for _, signature := range op.Signatures {
			key := signature.Requires.String()
			if _, ok := ranges[key]; !ok && key != "" {
				ranges[key] = Range{requirements, len(signature.Requires)}
				header.Choices = append(header.Choices, signature.Requires)
				requirements += len(signature.Requires)
			}
			layout.Ranges = append(layout.Ranges, ranges[key])
		}
		header.Layouts = append(header.Layouts, layout)
		next.FirstArgument += len(op.Model.Arguments)
		next.FirstSlot += len(op.Model.Slots)
		next.FirstSignature += len(op.Signatures)
		next.FirstType += len(op.Signatures) * len(op.Model.Slots)
	}
	return header, nil
}
