package spec

import (
	"cmp"
	"strconv"
	"strings"
)

// Type is the value of a symbolic type: a data type such as fp16_t, [NoType], or a number, as for TABLE_SIZE.
type Type string

// NoType says that a symbolic type does not apply to a row.
const NoType Type = "-"

// The parts of upstream's convention for names.
const (
	aliasSuffix  = "_set_t"  // bs32_fp8ue8m0_set_t stands for every bs32_fp8ue8m0_<value>_t
	microscaling = "EXT-MX-" // starts the extension of a block-scaled type's value
	mxCommon     = "EXT-MX-COMMON"
)

// Short returns the name without "_t": fp16.
func (t Type) Short() string { return strings.TrimSuffix(string(t), "_t") }

// IsData reports whether t is a data type, and not a number, NoType or missing.
func (t Type) IsData() bool { return isIdentifier(string(t)) }

// IsAlias reports whether t stands, in a type set, for a family of block-scaled types.
func (t Type) IsAlias() bool { return strings.HasSuffix(string(t), aliasSuffix) }

// BlockValue returns fp4e2m1_t for bs32_fp8ue8m0_fp4e2m1_t, and "" for a type that is not block-scaled.
func (t Type) BlockValue() Type {
	block, rest, _ := strings.Cut(string(t), "_")
	_, value, _ := strings.Cut(rest, "_")
	if size, ok := strings.CutPrefix(block, "bs"); ok && isDigits(size) && strings.Contains(value, "_") {
		return Type(value)
	}
	return ""
}

// AccessElement returns the type in which t's elements are read: fp32_t for a block-scaled type, or else t.
func (t Type) AccessElement() Type {
	if t.BlockValue() != "" {
		return "fp32_t"
	}
	return t
}

// Bits returns the width of an element as the name gives it: 16 for bf16_t, 4 for bs32_fp8ue8m0_fp4e2m1_t and 1 for
// bool_t. It is 0 if the name gives none.
func (t Type) Bits() int {
	switch value := t.BlockValue(); {
	case value != "":
		return value.Bits()
	case t == "bool_t":
		return 1
	case !t.IsData():
		return 0
	}
	rest := strings.TrimLeft(string(t), "abcdefghijklmnopqrstuvwxyz")
	bits, _ := strconv.Atoi(strings.TrimSuffix(rest, strings.TrimLeft(rest, digits)))
	return bits
}

// Compare orders types as people list them: truth values, whole numbers, other plain types and then block-scaled
// ones, each by width.
func (t Type) Compare(other Type) int {
	family := func(t Type) int {
		switch {
		case t.Bits() == 0:
			return 4
		case t.BlockValue() != "":
			return 3
		case t.Bits() == 1 || t[0] == 'i':
			return 1
		}
		return 2
	}
	return cmp.Or(cmp.Compare(family(t), family(other)), cmp.Compare(t.Bits(), other.Bits()), cmp.Compare(t, other))
}

// ExtensionsOf returns the extensions that DEDUCE-EXT gives for a type, sorted. They follow from the type's name and
// the extensions that the file declares: EXT-BF16 for bf16_t, EXT-INT4 for i4_t, EXT-MX-COMMON and EXT-MX-INT8 for
// bs32_fp8ue8m0_mxint8_t. It returns nil for a type whose extensions the file does not declare.
func (s *Spec) ExtensionsOf(t Type) []string {
	for _, extensions := range conventionalExtensions(t) {
		if containsAll(s.extensionNames(), extensions) {
			return extensions
		}
	}
	return nil
}

// conventionalExtensions returns the sets of extensions that may bring a type, the likeliest first.
func conventionalExtensions(t Type) [][]string {
	if value := t.BlockValue(); value != "" {
		return [][]string{sortedSet([]string{mxCommon, microscalingExtension(value)})}
	}
	name := strings.ToUpper(t.Short())
	switch {
	case !t.IsData():
		return nil
	case strings.HasPrefix(name, "I") && isDigits(name[1:]):
		return [][]string{{"EXT-INT" + name[1:]}}
	case strings.Contains(name, "UE") && strings.Contains(name, "M0"): // an unsigned exponent alone: a scale
		return [][]string{{"EXT-" + name}, {mxCommon}}
	}
	return [][]string{{"EXT-" + name}, {microscalingExtension(t)}}
}

func microscalingExtension(value Type) string {
	return microscaling + strings.ToUpper(strings.TrimPrefix(value.Short(), "mx"))
}

// microscalingValue is the reverse of microscalingExtension, in the short form; "" for any other extension.
func microscalingValue(extension string) string {
	value, ok := strings.CutPrefix(extension, microscaling)
	if !ok || extension == mxCommon {
		return ""
	}
	if strings.HasPrefix(value, "INT") {
		value = "mx" + value
	}
	return strings.ToLower(value)
}

const digits = "0123456789"

func isDigits(text string) bool { return text != "" && strings.TrimLeft(text, digits) == "" }

func isLetter(c byte) bool { return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' }

func isWordByte(c byte) bool { return isLetter(c) || '0' <= c && c <= '9' || c == '_' }

// isWord reports whether text is made of ASCII letters, digits and "_".
func isWord(text string) bool {
	for i := range len(text) {
		if !isWordByte(text[i]) {
			return false
		}
	}
	return text != ""
}

func isIdentifier(text string) bool { return isWord(text) && isLetter(text[0]) }
