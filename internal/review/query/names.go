// Package query answers questions about a specification, and takes names as people type them.
package query

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/tosagen/tosagen/internal/phrase"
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
	names := make([]string, len(types))
	for i, t := range types {
		names[i] = t.Short()
	}
	name := strings.TrimSuffix(strings.ToLower(strings.TrimSpace(typed)), "_t")
	if i := pick(name, names, loose, commonSpelling()); i >= 0 {
		return types[i], nil
	}
	return "", fmt.Errorf("specification %s has no type %q%s", s.Release(), typed, phrase.HintOrList(name, names))
}

// findSignless returns i8_t for uint8, ui8 and u8.
func findSignless(s *spec.Spec, typed string) (spec.Type, bool) {
	bits, isUnsigned := strings.CutPrefix(commonSpelling()(typed), "u")
	t := spec.Type("i" + bits + "_t")
	return t, isUnsigned && slices.Contains(s.Types(), t)
}

func commonSpelling() func(string) string {
	var rules []func(string) string
	for _, rule := range [][2]string{
		{`(\d|bool)t$`, "$1"}, {`^(?:f|float)(\d)`, "fp$1"}, {`^bfloat`, "bf"}, {`^(?:int|si)(\d)`, "i$1"}, {`^(?:uint|ui)(\d)`, "u$1"},
		{`^(i1|boolean)$`, "bool"}, {`^half$`, "fp16"}, {`^float$`, "fp32"}, {`fp8e8m0(fnu)?$`, "fp8ue8m0"}, {`fn$`, ""},
	} {
		pattern := regexp.MustCompile(rule[0])
		rules = append(rules, func(name string) string { return pattern.ReplaceAllString(name, rule[1]) })
	}
	return func(name string) string {
		name = loose(name)
		for _, apply := range rules {
			name = apply(name)
		}
		return name
	}
}
