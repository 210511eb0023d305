package fold

import (
	"slices"

	"github.com/tosagen/tosagen/internal/tuples/offers"
	"github.com/tosagen/tosagen/spec"
)

// Tuple is some types, and the ways to get them.
type Tuple struct {
	Types  []spec.Type
	Offers []spec.Offer
}

// Group is tuples that are offered alike.
type Group struct {
	Offers string // with DEDUCE-EXT where the tuples differ only in their own types' extensions
	Tuples [][]spec.Type
}

// ByOffers groups tuples, in order of first appearance.
func ByOffers(s *spec.Spec, tuples []Tuple) []Group {
	needs := map[spec.Type][]string{}
	exact, general := make([]string, len(tuples)), make([]string, len(tuples))
	varieties := map[string]map[string]bool{}
	for i, tuple := range tuples {
		var needed []string
		for _, t := range tuple.Types {
			if _, known := needs[t]; !known {
				needs[t] = s.ExtensionsOf(t)
			}
			needed = append(needed, needs[t]...)
		}
		exact[i], general[i] = offers.Format(tuple.Offers), offers.Format(generalize(tuple.Offers, needed))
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
			places[text], groups = len(groups), append(groups, Group{Offers: text})
		}
		groups[places[text]].Tuples = append(groups[places[text]].Tuples, tuple.Types)
	}
	return groups
}

// generalize puts DEDUCE-EXT for the needed extensions, in each offer that has them all.
func generalize(list []spec.Offer, needed []string) []spec.Offer {
	list = slices.Clone(list)
	for i := range list {
		requires := &list[i].Requires
		if !slices.ContainsFunc(needed, func(name string) bool { return !slices.Contains(requires.Extensions, name) }) {
			requires.Deduce = true
			requires.Extensions = slices.DeleteFunc(slices.Clone(requires.Extensions), func(name string) bool { return slices.Contains(needed, name) })
		}
	}
	return list
}
