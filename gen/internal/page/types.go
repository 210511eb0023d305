package page

import (
	"slices"
	"strings"

	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/internal/tuples/offers"
	"github.com/tosagen/tosagen/spec"
)

type dataType struct {
	Name       string   `json:"name"`
	Spellings  []string `json:"spellings"`
	Extensions []string `json:"extensions,omitempty"`
	Value      string   `json:"value,omitempty"`   // of a block-scaled type
	Element    string   `json:"element,omitempty"` // of a block-scaled type
}

// dataTypes lists the types that tuples have, in the order of the matrix's columns.
func (b *builder) dataTypes() {
	used := map[spec.Type]bool{}
	for _, op := range b.spec.Operators {
		for _, tuple := range op.Tuples() {
			for _, slot := range op.Slots {
				used[tuple.Types[slot.Symbol]] = true
			}
		}
	}
	types := slices.SortedFunc(slices.Values(b.spec.Types()), commonFirst)
	spellings := rules.TypeSpellings(types)
	for i, t := range types {
		if used[t] {
			b.typeIndex[t] = len(b.Types)
			b.Types = append(b.Types, newDataType(b.spec, t, spellings[i]))
		}
	}
}

func newDataType(s *spec.Spec, t spec.Type, spellings []string) dataType {
	view := dataType{Name: t.Short(), Extensions: offers.ShortNames(s.ExtensionsOf(t))}
	// A search matches the starts of spellings. There "float" is to find all floating-point types, and not fp32 alone.
	isFloat := func(spelling string) bool { return spelling == "float" }
	view.Spellings = slices.DeleteFunc(slices.Concat(spellings, view.Extensions), isFloat)
	if strings.HasPrefix(view.Name, "bf") {
		view.Spellings = append(view.Spellings, "float-"+view.Name)
	}
	if value := t.BlockValue(); value != "" {
		view.Value, view.Element = value.Short(), t.AccessElement().Short()
		// A search for fp8 is to find these too, but fp8e4m3 is the plain type's name alone.
		view.Spellings = append(view.Spellings, "block-scaled", view.Value+"-scaled")
	}
	return view
}

// commonFirst puts the wide floating-point types before the narrow ones, which few operators take.
func commonFirst(a, b spec.Type) int {
	isPlainFloat := func(t spec.Type) bool { return t.Bits() > 1 && t[0] != 'i' && t.BlockValue() == "" }
	if isPlainFloat(a) && isPlainFloat(b) && a.Bits() != b.Bits() {
		return b.Compare(a)
	}
	return a.Compare(b)
}
