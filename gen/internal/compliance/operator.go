package compliance

import (
	"strings"

	"github.com/tosagen/tosagen/gen/internal/text"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/spec"
)

// Operator is an operator with its compliance map.
type Operator struct {
	*Constant
	Model      *spec.Operator // the operator in the model
	Signatures []Signature    // sorted by the position of their types in Tables.Types

	rules *rules.Operator
}

// Signature is one choice of argument types.
type Signature struct {
	Types    string       // a constant for each of the operator's slots, with commas between them
	Requires Requirements // empty if nobody offers it

	model *spec.Signature
}

func (b *builder) addOperator(lowered *rules.Operator) {
	op := lowered.Model
	name := b.declare("Op", text.Pascal(op.Name), Constant{Text: op.Name}, op.Pos)
	view := &Operator{Constant: name, Model: op, rules: lowered}
	for _, signature := range lowered.Signatures {
		// A signature that stays keeps all of its requirements, so that they remain exact.
		if b.Target != nil && !signature.AllowedBy(b.Target) {
			continue
		}
		types := make([]string, len(signature.Types))
		for i, t := range signature.Types {
			types[i] = b.dataType(t).reference
		}
		requires := b.offers(signature.Requires)
		view.Signatures = append(view.Signatures, Signature{strings.Join(types, ", "), requires, signature.Signature})
	}
	b.Operators = append(b.Operators, view)
}
