package rules

import (
	"slices"
	"strings"

	"github.com/tosagen/tosagen/spec"
)

// TypeSpellings returns, for each type, the names that people type for it: its own, and those of MLIR and of
// frameworks, such as f16, float16 and half. They are in lower case, with no "_" or "-". A name that would fit two
// types belongs to the one whose own it is, or to none.
func TypeSpellings(types []spec.Type) [][]string {
	all := make([][]string, len(types))
	users := map[string]int{}
	for i, t := range types {
		all[i] = spellingsOf(BareName(t.Short()))
		for _, spelling := range all[i] {
			users[spelling]++
		}
	}
	for i, spellings := range all {
		shared := func(spelling string) bool { return users[spelling] > 1 }
		all[i] = append(spellings[:1], slices.DeleteFunc(spellings[1:], shared)...)
	}
	return all
}

// FindType returns the type that a name spells, in any letter case and with or without "_t".
func FindType(types []spec.Type, name string) (spec.Type, bool) {
	bare := BareName(name)
	for i, spellings := range TypeSpellings(types) {
		if slices.Contains(spellings, bare) || slices.Contains(spellings, strings.TrimSuffix(bare, "t")) {
			return types[i], true
		}
	}
	return "", false
}

// BareName returns a name in lower case, with no "_" or "-".
func BareName(name string) string {
	return strings.ToLower(strings.NewReplacer("_", "", "-", "").Replace(strings.TrimSpace(name)))
}

var (
	otherNames = map[string][]string{
		"bool": {"boolean", "i1"}, "fp16": {"half"}, "fp32": {"float"}, "fp8ue8m0": {"fp8e8m0", "fp8e8m0fnu"},
	}
	otherPrefixes = map[string][]string{"fp": {"f", "float"}, "bf": {"bfloat"}, "i": {"int", "si"}}
)

// spellingsOf returns a type's own name first.
func spellingsOf(own string) []string {
	stems := append([]string{own}, otherNames[own]...)
	// A small floating-point type is written with and without "fn", for "finite".
	if stem := strings.TrimSuffix(own, "fn"); stem != own {
		stems = append(stems, stem)
	} else if strings.HasSuffix(strings.TrimRight(own, "0123456789"), "m") {
		stems = append(stems, own+"fn")
	}
	spellings := slices.Clone(stems)
	for _, stem := range stems {
		width := strings.TrimLeft(stem, "abcdefghijklmnopqrstuvwxyz")
		for _, prefix := range otherPrefixes[strings.TrimSuffix(stem, width)] {
			spellings = append(spellings, prefix+width)
		}
	}
	return spellings
}
