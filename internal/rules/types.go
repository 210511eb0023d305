package rules

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tosagen/tosagen/spec"
)

// TypeFacts is what expressions can ask of a data type. All of it follows from the type's name.
type TypeFacts struct {
	Bits       int64
	Bytes      int64 // an element of less than a byte counts as one
	BlockSize  int64 // 1 if the type is not block-scaled
	IsFloating int64 // 1 or 0
}

// FactsOf returns the facts of a type.
func FactsOf(t spec.Type) TypeFacts {
	bits := int64(t.Bits())
	facts := TypeFacts{Bits: bits, Bytes: max(1, (bits+7)/8), BlockSize: 1}
	if t.BlockValue() != "" {
		block, _, _ := strings.Cut(strings.TrimPrefix(string(t), "bs"), "_")
		facts.BlockSize, _ = strconv.ParseInt(block, 10, 32) // BlockValue has seen that these are digits
	}
	family := strings.TrimRight(t.Short(), "0123456789")
	isWhole := slices.Contains([]string{"i", "si", "int", "u", "ui", "uint", "bool"}, family)
	facts.IsFloating = Flag(bits > 0 && !isWhole)
	return facts
}

// Get returns the fact that a kind of expression asks for.
func (f TypeFacts) Get(kind Kind) int64 {
	switch kind {
	case KindBits:
		return f.Bits
	case KindBlockSize:
		return f.BlockSize
	}
	return f.IsFloating
}
