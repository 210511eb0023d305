package compliance

import (
	"slices"
	"strings"

	"github.com/tosagen/tosagen/gen/internal/text"
	"github.com/tosagen/tosagen/spec"
)

// Operator is an operator with its compliance map.
type Operator struct {
	*Constant
	Model      *spec.Operator // the operator in the model
	Signatures []Signature    // sorted by the position of their types in Tables.Types
}

// Signature is one choice of argument types.
type Signature struct {
	Types    string       // a constant for each of the operator's slots, with commas between them
	Requires Requirements // empty if nobody offers it

	model *spec.Signature
}

func (b *builder) addOperator(op *spec.Operator) {
	view := &Operator{Constant: b.declare("Op", text.Pascal(op.Name), Constant{Text: op.Name}, op.Pos), Model: op}
	place := map[spec.Type]int{}
	for i, t := range b.Types {
		place[spec.Type(t.Text)] = i
	}
	signatures := op.Signatures()
	slices.SortFunc(signatures, func(x, y *spec.Signature) int {
		return slices.CompareFunc(x.Types, y.Types, func(a, b spec.Type) int { return place[a] - place[b] })
	})
	for _, signature := range signatures {
		// A signature that stays keeps all of its requirements, so that they remain exact.
		if b.Target != nil && !signature.AllowedBy(b.Target) {
			continue
		}
		types := make([]string, len(signature.Types))
		for i, t := range signature.Types {
			types[i] = b.dataType(t).reference
		}
		var requires Requirements
		for _, offer := range signature.Offers() {
			requires = append(requires, b.offer(offer))
		}
		view.Signatures = append(view.Signatures, Signature{strings.Join(types, ", "), requires, signature})
	}
	b.Operators = append(b.Operators, view)
}
