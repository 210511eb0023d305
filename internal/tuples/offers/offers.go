// Package offers compares the ways to get a tuple by the valid targets that can take them.
package offers

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tosagen/tosagen/spec"
)

// Of returns the ways to get one tuple.
func Of(tuple *spec.Tuple) []spec.Offer {
	return (&spec.Signature{Tuples: []*spec.Tuple{tuple}}).Offers()
}

// From returns a requirement's alternatives as offers of any version.
func From(r spec.Requirement) []spec.Offer {
	list := make([]spec.Offer, len(r))
	for i, alternative := range r {
		list[i].Requires = alternative
	}
	return list
}

// Complete returns the smallest valid targets that take an offer: it gains a version if it has none, and the
// profiles that it or its extensions need.
func Complete(s *spec.Spec, offer spec.Offer) []spec.Offer {
	if offer.Version.IsZero() {
		offer.Version = s.Version
	}
	var choices []string
	for _, name := range offer.Requires.Extensions {
		if extension := s.Extension(name); extension != nil && !extension.WorksWith(offer.Requires.Profiles) {
			if choices == nil || len(extension.Profiles) < len(choices) {
				choices = extension.Profiles
			}
		}
	}
	if choices == nil && len(offer.Requires.Profiles) == 0 {
		for _, profile := range s.Profiles {
			choices = append(choices, profile.Name)
		}
	}
	if choices == nil {
		return []spec.Offer{offer}
	}
	var complete []spec.Offer
	for _, profile := range choices {
		next := offer
		next.Requires.Profiles = slices.Sorted(slices.Values(append(slices.Clone(offer.Requires.Profiles), profile)))
		complete = append(complete, Complete(s, next)...)
	}
	return Smallest(complete)
}

// Union returns what needs all that either of two alternatives does.
func Union(a, b spec.Alternative) spec.Alternative {
	join := func(x, y []string) []string { return slices.Compact(slices.Sorted(slices.Values(slices.Concat(x, y)))) }
	return spec.Alternative{Profiles: join(a.Profiles, b.Profiles), Extensions: join(a.Extensions, b.Extensions)}
}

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

func isCovered(offer spec.Offer, by []spec.Offer) bool {
	return slices.ContainsFunc(by, func(other spec.Offer) bool { return other.Covers(offer) })
}

// Uncovered returns the part of some offers that a valid target of s can take while it can take none of the others.
func Uncovered(s *spec.Spec, list, others []spec.Offer) []spec.Offer {
	var uncovered []spec.Offer
	for _, offer := range list {
		if isCovered(offer, others) {
			continue
		}
		targets := Complete(s, offer)
		left := slices.DeleteFunc(slices.Clone(targets), func(t spec.Offer) bool { return isCovered(t, others) })
		if len(left) == len(targets) {
			left = []spec.Offer{offer}
		}
		uncovered = append(uncovered, left...)
	}
	return uncovered
}

// TakenBy returns the offers that a target can take.
func TakenBy(t *spec.Target, list []spec.Offer) []spec.Offer {
	return slices.DeleteFunc(slices.Clone(list), func(offer spec.Offer) bool {
		return !t.Version.Includes(offer.Version) || !t.Meets(spec.Requirement{offer.Requires})
	})
}

// Experimental reports whether there are offers, and each needs an experimental extension.
func Experimental(s *spec.Spec, list []spec.Offer) bool {
	isExperimental := func(name string) bool { return s.Extension(name) != nil && s.Extension(name).Experimental() }
	isStable := func(offer spec.Offer) bool { return !slices.ContainsFunc(offer.Requires.Extensions, isExperimental) }
	return len(list) > 0 && !slices.ContainsFunc(list, isStable)
}

// Format returns "PRO-INT or PRO-FP (1.0)", in an order of its own, or "nobody".
func Format(list []spec.Offer) string {
	if len(list) == 0 {
		return "nobody"
	}
	type spelled struct {
		version spec.Version
		names   string
	}
	sorted := make([]spelled, len(list))
	for i, offer := range list {
		sorted[i] = spelled{offer.Version, offer.Requires.String()}
	}
	slices.SortFunc(sorted, func(a, b spelled) int {
		return cmp.Or(a.version.Compare(b.version), strings.Compare(a.names, b.names))
	})
	parts := make([]string, len(sorted))
	for i, offer := range sorted {
		parts[i] = cmp.Or(offer.names, "every target")
		endsVersion := i+1 == len(sorted) || sorted[i+1].version != offer.version
		if endsVersion && !offer.version.IsZero() {
			parts[i] += " (" + offer.version.String() + ")"
		}
	}
	return strings.Join(parts, " or ")
}

// ShortNames spells profiles and extensions as targets do. It never returns nil.
func ShortNames(names []string) []string {
	short := make([]string, len(names))
	for i, name := range names {
		short[i] = spec.ShortName(name)
	}
	return short
}

// JSON is an offer as the commands' JSON has it.
type JSON struct {
	Version    string   `json:"version,omitempty"`
	Profiles   []string `json:"profiles"`
	Extensions []string `json:"extensions"`
}

// ToJSON converts offers.
func ToJSON(list []spec.Offer) []JSON {
	converted := make([]JSON, len(list))
	for i, offer := range list {
		converted[i] = JSON{offer.Version.String(), append([]string{}, offer.Requires.Profiles...), append([]string{}, offer.Requires.Extensions...)}
	}
	return converted
}
