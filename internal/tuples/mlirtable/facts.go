package mlirtable

import (
	"slices"
	"strings"

	"github.com/tosagen/tosagen/spec"
)

// Fact is one entry of a table with all that stands around it, in a form that is equal if the meaning is.
type Fact struct {
	Operator string // tosa.conv2d
	Map      string // profile or extension
	Requires string // "pro_fp or pro_int", "bf16 and int64"
	Types    string // "fp16_t, fp32_t"; empty for a group with no tuples
	Version  spec.Version
}

// Facts returns the table's entries in order, each once.
func (t *Table) Facts() []Fact {
	var facts []Fact
	seen := map[Fact]bool{}
	add := func(name string, operators []*Operator) {
		for _, op := range operators {
			for _, group := range op.Groups {
				for _, fact := range group.facts(op.Name, name) {
					if !seen[fact] {
						seen[fact], facts = true, append(facts, fact)
					}
				}
			}
		}
	}
	add("profile", t.Profiles)
	add("extension", t.Extensions)
	return facts
}

func (g *Group) facts(operator, mapName string) []Fact {
	if g.isPlaceholder() {
		return nil
	}
	conjunction := " or "
	if g.All {
		conjunction = " and "
	}
	fact := Fact{Operator: operator, Map: mapName, Requires: strings.Join(slices.Sorted(slices.Values(g.Names)), conjunction)}
	if len(g.Entries) == 0 {
		return []Fact{fact}
	}
	facts := make([]Fact, len(g.Entries))
	for i, entry := range g.Entries {
		fact.Types, fact.Version = (&spec.Signature{Types: entry.Types}).String(), entry.Version
		facts[i] = fact
	}
	return facts
}

// TypeList returns the tuple's types.
func (f Fact) TypeList() []spec.Type {
	var types []spec.Type
	for name := range strings.FieldsSeq(strings.ReplaceAll(f.Types, ",", "")) {
		types = append(types, spec.Type(name))
	}
	return types
}

// Offers returns what the entry asks of a target, in the specification's spelling.
func (f Fact) Offers() []spec.Offer {
	var offers []spec.Offer
	for alternative := range strings.SplitSeq(strings.ToUpper(strings.ReplaceAll(f.Requires, "_", "-")), " OR ") {
		offer := spec.Offer{Version: f.Version}
		for name := range strings.SplitSeq(alternative, " AND ") {
			if f.Map == "profile" {
				offer.Requires.Profiles = append(offer.Requires.Profiles, name)
			} else {
				offer.Requires.Extensions = append(offer.Requires.Extensions, "EXT-"+name)
			}
		}
		offers = append(offers, offer)
	}
	return offers
}

// MetBy reports whether a target holds what the entry asks.
func (f Fact) MetBy(t *spec.Target) bool {
	return t.Version.Includes(f.Version) &&
		slices.ContainsFunc(f.Offers(), func(offer spec.Offer) bool { return t.Meets(spec.Requirement{offer.Requires}) })
}
