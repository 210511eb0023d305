package mlirtable

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tosagen/tosagen/spec"
)

// MapKind says which of MLIR's two maps is meant.
type MapKind string

// The two maps, as messages name them.
const (
	ProfileMap   MapKind = "profile"
	ExtensionMap MapKind = "extension"
)

// Fact is one entry of a table, with all that stands around it.
type Fact struct {
	Operator string // tosa.conv2d
	Map      MapKind
	Requires spec.Requirement // in the specification's spelling, and sorted
	Types    []spec.Type      // none for a group with no tuples
	Version  spec.Version     // zero for a bare tuple
}

// TupleKey is equal for the facts about one operator with the same types.
type TupleKey struct{ operator, types string }

// FactKey is equal for facts that mean the same.
type FactKey struct {
	tuple    TupleKey
	inMap    MapKind
	requires string
	version  spec.Version
}

// Tuple returns the key of the fact's operator and types.
func (f Fact) Tuple() TupleKey { return TupleKey{f.Operator, fmt.Sprint(f.Types)} }

// Key returns the key of the whole fact.
func (f Fact) Key() FactKey { return FactKey{f.Tuple(), f.Map, f.Requires.String(), f.Version} }

// Offers returns the requirements of the entry, of which a target must meet one.
func (f Fact) Offers() []spec.Offer {
	offers := make([]spec.Offer, len(f.Requires))
	for i, alternative := range f.Requires {
		offers[i] = spec.Offer{Version: f.Version, Requires: alternative}
	}
	return offers
}

// MetBy reports whether a target holds what the entry asks.
func (f Fact) MetBy(t *spec.Target) bool { return t.Version.Includes(f.Version) && t.Meets(f.Requires) }

// Facts returns the table's entries in order, each once.
func (t *Table) Facts() []Fact {
	return Without(slices.Concat(mapFacts(ProfileMap, t.Profiles), mapFacts(ExtensionMap, t.Extensions)), nil)
}

// Without returns the facts that the others lack, in order and each once.
func Without(facts, others []Fact) []Fact {
	seen := map[FactKey]bool{}
	for _, f := range others {
		seen[f.Key()] = true
	}
	var rest []Fact
	for _, f := range facts {
		if key := f.Key(); !seen[key] {
			seen[key] = true
			rest = append(rest, f)
		}
	}
	return rest
}

func mapFacts(kind MapKind, operators []*Operator) []Fact {
	var facts []Fact
	for _, op := range operators {
		for _, group := range op.Groups {
			if group.isPlaceholder() {
				continue
			}
			entries, requires := group.Entries, group.requirement(kind)
			if len(entries) == 0 {
				entries = []Entry{{}}
			}
			for _, entry := range entries {
				facts = append(facts, Fact{op.Name, kind, requires, entry.Types, entry.Version})
			}
		}
	}
	return facts
}

// requirement returns what the group asks of a target, in the specification's spelling.
func (g *Group) requirement(kind MapKind) spec.Requirement {
	names := slices.Sorted(slices.Values(g.Names))
	if g.All || len(names) == 0 {
		return spec.Requirement{kind.allOf(names...)}
	}
	choice := make(spec.Requirement, len(names))
	for i, name := range names {
		choice[i] = kind.allOf(name)
	}
	return choice
}

// allOf returns the alternative that needs some of the map's names together: PRO-INT for pro_int, EXT-FFT for fft.
func (kind MapKind) allOf(names ...string) spec.Alternative {
	var alternative spec.Alternative
	for _, name := range names {
		name = strings.ToUpper(strings.ReplaceAll(name, "_", "-"))
		if kind == ProfileMap {
			alternative.Profiles = append(alternative.Profiles, name)
		} else {
			alternative.Extensions = append(alternative.Extensions, "EXT-"+name)
		}
	}
	return alternative
}
