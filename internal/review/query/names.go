// Package query answers questions about a specification, and takes names as people type them.
package query

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/tosagen/tosagen/internal/phrase"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/spec"
)

// loose makes AVG_POOL2D, avg-pool2d and AvgPool2D equal.
func loose(name string) string {
	return strings.ToLower(strings.NewReplacer("_", "", "-", "").Replace(strings.TrimSpace(name)))
}

// pick returns the index of the name that was typed: exactly, or else under the first spelling that makes it equal
// to just one. It is -1 if there is none.
func pick(typed string, names []string, spellings ...func(string) string) int {
	if i := slices.Index(names, typed); i >= 0 {
		return i
	}
	for _, spell := range append([]func(string) string{strings.ToLower}, spellings...) {
		want := spell(typed)
		equal := func(name string) bool { return spell(name) == want }
		if i := slices.IndexFunc(names, equal); i >= 0 && !slices.ContainsFunc(names[i+1:], equal) {
			return i
		}
	}
	return -1
}

func namesOf[T fmt.Stringer](items []T) []string {
	names := make([]string, len(items))
	for i, item := range items {
		names[i] = item.String()
	}
	return names
}

// OperatorNames returns the names of all operators.
func OperatorNames(s *spec.Spec) []string { return namesOf(s.Operators) }

// FindOperator takes any letter case, and MLIR's "tosa." before the name.
func FindOperator(s *spec.Spec, typed string) (*spec.Operator, error) {
	name, names := typed, OperatorNames(s)
	if dialect, rest, ok := strings.Cut(typed, "."); ok && strings.EqualFold(dialect, "tosa") {
		name = rest
	}
	if i := pick(name, names, loose); i >= 0 {
		return s.Operators[i], nil
	}
	hint := phrase.Hint(name, names)
	if hint == "" {
		hint = "; tosagen ops lists them"
	}
	return nil, fmt.Errorf("specification %s has no operator %q%s", s.Release(), typed, hint)
}

// findType takes fp16_t and fp16, and the spellings of MLIR and of frameworks: f16, float16, f8E4M3FN, int8, i1.
func findType(s *spec.Spec, typed string) (spec.Type, error) {
	types := slices.SortedFunc(slices.Values(s.Types()), spec.Type.Compare)
	candidates := []string{typed}
	// The oldest revisions have unsigned types.
	if bits, ok := unsignedBits(typed); ok {
		candidates = append(candidates, "u"+bits, "uint"+bits)
	}
	for _, name := range candidates {
		if t, ok := rules.FindType(types, name); ok {
			return t, nil
		}
	}
	names := make([]string, len(types))
	for i, t := range types {
		names[i] = t.Short()
	}
	name := strings.TrimSuffix(strings.ToLower(strings.TrimSpace(typed)), "_t")
	return "", fmt.Errorf("specification %s has no type %q%s", s.Release(), typed, phrase.HintOrList(name, names))
}

// findSignless returns i8_t for uint8, ui8 and u8.
func findSignless(s *spec.Spec, typed string) (spec.Type, bool) {
	bits, isUnsigned := unsignedBits(typed)
	t := spec.Type("i" + bits + "_t")
	return t, isUnsigned && slices.Contains(s.Types(), t)
}

func unsignedBits(typed string) (bits string, ok bool) {
	match := regexp.MustCompile(`^u(?:int|i)?(\d+)t?$`).FindStringSubmatch(loose(typed))
	if match == nil {
		return "", false
	}
	return match[1], true
}
