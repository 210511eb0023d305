package compliance

import (
	"fmt"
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
	// Checked is set only for a backend. It is every signature, so that a check says why the device lacks one.
	Checked []Signature

	rules *rules.Operator
}

// Signature is one choice of argument types.
type Signature struct {
	Types    string       // a constant for each of the operator's slots, with commas between them
	Requires Requirements // empty if nobody offers it

	model *spec.Signature
}

// Lowered returns an operator's rules. It is no method, so that templates cannot reach the rule program.
func Lowered(op *Operator) *rules.Operator { return op.rules }

// TuplesOf returns the tuples that give a signature.
func TuplesOf(signature Signature) []*spec.Tuple { return signature.model.Tuples }

// ContentArguments returns the names of the arguments whose contents an operator's rules read.
func ContentArguments(op *Operator) []string {
	var names []string
	for i, isRead := range op.rules.ReadsContents() {
		if isRead {
			names = append(names, op.rules.Arguments[i].Name)
		}
	}
	return names
}

// Distances returns how far each type is from a given one, as source code: see [rules.TypeDistance].
func (b *Builder) Distances(given *Constant) []string {
	distances := make([]string, len(b.Types))
	for i, wanted := range b.Types {
		distances[i] = fmt.Sprintf("%#x", rules.TypeDistance(spec.Type(given.Text), spec.Type(wanted.Text)))
	}
	return distances
}

func (b *Builder) addOperator(lowered *rules.Operator) {
	op := lowered.Spec
	name := b.declare("Op", text.Pascal(op.Name), Constant{Text: op.Name}, op.Pos)
	view := &Operator{Constant: name, Model: op, rules: lowered}
	for _, signature := range lowered.Signatures {
		types := make([]string, len(signature.Types))
		for i, t := range signature.Types {
			types[i] = b.DataType(t).reference
		}
		// A signature that stays keeps all of its requirements, so that they remain exact.
		spelled := Signature{strings.Join(types, ", "), b.Offers(signature.Requires), signature.Signature}
		if lowered.Supports(b.Target, signature.Signature) {
			view.Signatures = append(view.Signatures, spelled)
		}
		if b.Backend != nil {
			view.Checked = append(view.Checked, spelled)
		}
	}
	b.Operators = append(b.Operators, view)
}
