package fold

import (
	"slices"

	"github.com/tosagen/tosagen/internal/tuples/offers"
	"github.com/tosagen/tosagen/spec"
)

// Tuple is some types, and their offers.
type Tuple struct {
	Types  []spec.Type
	Offers []spec.Offer
	// Deduces is true if its row says DEDUCE-EXT. Only then may that stand for its extensions.
	Deduces bool
}

// Deduces reports whether the row of one of some tuples says DEDUCE-EXT.
func Deduces(tuples []*spec.Tuple) bool {
	return slices.ContainsFunc(tuples, func(tuple *spec.Tuple) bool {
		return slices.ContainsFunc(tuple.Row.Requires, func(a spec.Alternative) bool { return a.Deduce })
	})
}

// Group is tuples with the same offers.
type Group struct {
	Offers string // with DEDUCE-EXT where the tuples differ only in their own types' extensions
	Tuples [][]spec.Type
}

// ByOffers groups tuples, in order of first appearance.
func ByOffers(s *spec.Spec, tuples []Tuple) []Group {
	needs := extensionsByType{}
	exact, general := make([]string, len(tuples)), make([]string, len(tuples))
	varieties := map[string]map[string]bool{}
	for i, tuple := range tuples {
		exact[i], general[i] = offers.Format(tuple.Offers), offers.Format(needs.generalize(s, tuple))
		if varieties[general[i]] == nil {
			varieties[general[i]] = map[string]bool{}
		}
		varieties[general[i]][exact[i]] = true
	}
	// A few exact requirements read better than one that must be worked out.
	const fewVarieties = 6
	var groups []Group
	places := map[string]int{}
	for i, tuple := range tuples {
		text := exact[i]
		if len(varieties[general[i]]) > fewVarieties {
			text = general[i]
		}
		if _, ok := places[text]; !ok {
			places[text] = len(groups)
			groups = append(groups, Group{Offers: text})
		}
		groups[places[text]].Tuples = append(groups[places[text]].Tuples, tuple.Types)
	}
	return groups
}

// Generalize puts DEDUCE-EXT for the extensions of a tuple's own types, in each of its offers that has them all.
func Generalize(s *spec.Spec, tuple Tuple) []spec.Offer {
	return extensionsByType{}.generalize(s, tuple)
}

// extensionsByType holds the answers of Spec.ExtensionsOf so far.
type extensionsByType map[spec.Type][]string

func (needs extensionsByType) generalize(s *spec.Spec, tuple Tuple) []spec.Offer {
	if !tuple.Deduces {
		return tuple.Offers
	}
	var needed []string
	for _, t := range tuple.Types {
		if _, known := needs[t]; !known {
			needs[t] = s.ExtensionsOf(t)
		}
		needed = append(needed, needs[t]...)
	}
	list := slices.Clone(tuple.Offers)
	for i := range list {
		requires := &list[i].Requires
		if !slices.ContainsFunc(needed, func(name string) bool { return !slices.Contains(requires.Extensions, name) }) {
			requires.Deduce = true
			requires.Extensions = slices.DeleteFunc(slices.Clone(requires.Extensions), func(name string) bool { return slices.Contains(needed, name) })
		}
	}
	return list
}
