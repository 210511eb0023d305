package rules

import "github.com/tosagen/tosagen/spec"

// The nearest signature is the one with the least sum of distances. Each weight here outweighs any sum of those below
// it, and of the differences in width.
const (
	otherTypeDistance = 1 << 24
	otherKindDistance = 1 << 19
	// NotOfferedDistance is added once for a signature that the target does not offer.
	NotOfferedDistance = 1 << 14

	maxWidthDistance = 1 << 9
)

// TypeDistance says how far a signature's type is from the one that an operation has. A type of the same kind of number
// is nearer than any other, and then that of the nearest width; of two such, the wider loses nothing.
func TypeDistance(given, wanted spec.Type) int {
	if given == wanted {
		return 0
	}
	from, to := FactsOf(given), FactsOf(wanted)
	width := 2 * (to.Bits - from.Bits)
	if width < 0 {
		width = 1 - width
	}
	distance := otherTypeDistance + int(min(width, maxWidthDistance))
	if from.kind() != to.kind() {
		distance += otherKindDistance
	}
	if (from.kind() == kindOfBool) != (to.kind() == kindOfBool) {
		distance += maxWidthDistance // any number is nearer to a number than a boolean is
	}
	return distance
}

type kindOfNumber int

const (
	kindOfNone kindOfNumber = iota
	kindOfBool
	kindOfInteger
	kindOfFloat
	kindOfBlockScaled
)

func (f TypeFacts) kind() kindOfNumber {
	switch {
	case f.BlockSize > 1:
		return kindOfBlockScaled
	case f.IsFloating != 0:
		return kindOfFloat
	case f.Bits > 1:
		return kindOfInteger
	case f.Bits == 1:
		return kindOfBool
	}
	return kindOfNone
}
