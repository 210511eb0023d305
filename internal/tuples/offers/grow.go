package offers

import (
	"slices"

	"github.com/tosagen/tosagen/spec"
)

// Both returns the ways to take one offer from each of two lists at once.
func Both(these, those []spec.Offer) []spec.Offer {
	var both []spec.Offer
	for _, a := range these {
		for _, b := range those {
			switch {
			case a.Version.Includes(b.Version):
				both = append(both, spec.Offer{Version: a.Version, Requires: Union(a.Requires, b.Requires)})
			case b.Version.Includes(a.Version):
				both = append(both, spec.Offer{Version: b.Version, Requires: Union(a.Requires, b.Requires)})
			}
		}
	}
	return Smallest(both)
}

// Grow returns the valid targets that hold all of a target and take one of the offers, with no more than they need.
func Grow(s *spec.Spec, target *spec.Target, list []spec.Offer) []*spec.Target {
	held := spec.Alternative{Profiles: target.Profiles, Extensions: target.Extensions}
	var grown []spec.Offer
	for _, offer := range Smallest(list) {
		if target.Version.Includes(offer.Version) {
			offer.Version = target.Version
		}
		offer.Requires = Union(offer.Requires, held)
		grown = append(grown, Complete(s, offer)...)
	}
	var targets []*spec.Target
	for _, offer := range Smallest(grown) {
		larger := &spec.Target{Version: offer.Version, Level: target.Level}
		for _, profile := range s.Profiles {
			if slices.Contains(offer.Requires.Profiles, profile.Name) {
				larger.Profiles = append(larger.Profiles, profile.Name)
			}
		}
		for _, extension := range s.Extensions {
			if slices.Contains(offer.Requires.Extensions, extension.Name) {
				larger.Extensions = append(larger.Extensions, extension.Name)
			}
		}
		targets = append(targets, larger)
	}
	return targets
}
