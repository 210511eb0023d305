package spec

import (
	"slices"
	"strings"
)

// deduceExt stands, in an alternative, for the extensions that a tuple's types need.
const deduceExt = "DEDUCE-EXT"

// Requirement is a choice: a target meets it by holding all of one alternative. No target meets an empty one.
type Requirement []Alternative

// String returns "EXT-INT64 and PRO-INT or EXT-INT64 and PRO-FP".
func (r Requirement) String() string { return strings.Join(names(r, Alternative.String), " or ") }

// Alternative is a set of profiles and extensions that are needed together.
type Alternative struct {
	Profiles   []string // sorted
	Extensions []string // sorted
	Deduce     bool     // true if a row's alternative has DEDUCE-EXT; never in a tuple's
}

// Names returns all of the alternative's names, sorted.
func (a Alternative) Names() []string {
	all := slices.Concat(a.Extensions, a.Profiles)
	if a.Deduce {
		all = append(all, deduceExt)
	}
	slices.Sort(all)
	return all
}

// String returns "EXT-INT64 and PRO-INT".
func (a Alternative) String() string { return strings.Join(a.Names(), " and ") }

// ShortName returns a profile's or an extension's name as targets spell it: INT for PRO-INT, mx_common for
// EXT-MX-COMMON.
func ShortName(name string) string {
	if rest, ok := strings.CutPrefix(name, "EXT-"); ok {
		name = strings.ToLower(rest)
	}
	return strings.ReplaceAll(strings.TrimPrefix(name, "PRO-"), "-", "_")
}

func containsAll(have, want []string) bool {
	for _, name := range want {
		if !slices.Contains(have, name) {
			return false
		}
	}
	return true
}

func sortedSet(list []string) []string {
	slices.Sort(list)
	return slices.Compact(list)
}
