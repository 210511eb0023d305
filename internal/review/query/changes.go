package query

import (
	"cmp"
	"slices"

	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/internal/rules/check"
	"github.com/tosagen/tosagen/internal/tuples/offers"
	"github.com/tosagen/tosagen/spec"
)

type targetChange struct {
	Target  string   `json:"target"`
	Version string   `json:"version,omitempty"` // if it must be raised
	Add     []string `json:"add"`
}

// changes returns the changes that make a target take one of some offers and stay valid, the smallest first.
func changes(p *rules.Program, target *spec.Target, alternatives []spec.Offer) []targetChange {
	held := spec.Alternative{Profiles: target.Profiles, Extensions: target.Extensions}
	checker := check.For(p, target)
	var additions []spec.Offer
	for _, offer := range offers.Smallest(alternatives) {
		both := spec.Offer{Version: cmp.Or(offer.Version, target.Version), Requires: offers.Union(offer.Requires, held)}
		for _, valid := range offers.Complete(p.Spec, both) {
			additions = append(additions, checker.Missing([]spec.Offer{valid})...)
		}
	}
	list := []targetChange{}
	for _, addition := range offers.Smallest(additions) {
		list = append(list, newChange(p.Spec, target, addition))
	}
	slices.SortStableFunc(list, func(a, b targetChange) int { return cmp.Compare(a.size(), b.size()) })
	return list
}

func newChange(s *spec.Spec, target *spec.Target, addition spec.Offer) targetChange {
	profiles, extensions := namesOf(s.Profiles), namesOf(s.Extensions)
	added := addition.Requires.Names()
	larger := spec.Target{
		Version:    cmp.Or(addition.Version, target.Version),
		Profiles:   among(profiles, slices.Concat(target.Profiles, added)),
		Extensions: among(extensions, slices.Concat(target.Extensions, added)),
		Level:      target.Level,
	}
	return targetChange{larger.String(), addition.Version.String(), among(slices.Concat(profiles, extensions), added)}
}

// among returns the declared names that are chosen, in the order of their declarations.
func among(declared, chosen []string) []string {
	return slices.DeleteFunc(slices.Clone(declared), func(name string) bool { return !slices.Contains(chosen, name) })
}

// size counts the steps: one for each name, and one for the version.
func (c targetChange) size() int {
	if c.Version != "" {
		return len(c.Add) + 1
	}
	return len(c.Add)
}
