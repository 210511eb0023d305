package check

import (
	"math"
	"slices"
	"strings"

	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/internal/tuples/offers"
	"github.com/tosagen/tosagen/spec"
)

func (c *Checker) meets(choice []spec.Offer) bool {
	for _, offer := range choice {
		if c.target.Version.Includes(offer.Version) && c.target.Meets(spec.Requirement{offer.Requires}) {
			return true
		}
	}
	return false
}

func (c *Checker) targetViolations() []Violation {
	var found []Violation
	lacksProfile := func(who string, extensions ...string) {
		needs := profilesFor(c.program, extensions)
		found = append(found, Violation{Rule: rules.RuleTarget, Message: who + " " + c.Lacks(needs), Needs: needs})
	}
	if len(c.target.Profiles) == 0 {
		lacksProfile("a target")
	}
	for _, name := range c.target.Extensions {
		if !supports(c.program, c.target.Profiles, name) {
			lacksProfile("the extension "+spec.ShortName(name), name)
		}
	}
	return found
}

func supports(p *rules.Program, profiles []string, extension string) bool {
	declared := p.Spec.Extension(extension)
	return len(profiles) > 0 && declared != nil && declared.WorksWith(profiles)
}

// profilesFor returns an offer for each profile that supports all of some extensions.
func profilesFor(p *rules.Program, extensions []string) []spec.Offer {
	var choice []spec.Offer
	for _, profile := range p.Spec.Profiles {
		alone := []string{profile.Name}
		if !slices.ContainsFunc(extensions, func(name string) bool { return !supports(p, alone, name) }) {
			choice = append(choice, spec.Offer{Requires: spec.Alternative{Profiles: alone}})
		}
	}
	return choice
}

// Missing returns what the target must add to meet a choice, for those of its offers that the target is nearest to.
// An addition has a version only if the target's own will not do, and the profile that its extensions need.
func (c *Checker) Missing(choice []spec.Offer) []spec.Offer {
	var nearest []spec.Offer
	least := math.MaxInt
	for _, offer := range choice {
		missing := c.missing(offer)
		steps := len(missing.Requires.Profiles) + len(missing.Requires.Extensions)
		if !missing.Version.IsZero() {
			steps++
		}
		if steps < least {
			nearest, least = nil, steps
		}
		isSame := func(other spec.Offer) bool { return other.Covers(missing) && missing.Covers(other) }
		if steps == least && !slices.ContainsFunc(nearest, isSame) {
			nearest = append(nearest, missing)
		}
	}
	return nearest
}

func (c *Checker) missing(offer spec.Offer) spec.Offer {
	var missing spec.Offer
	if !c.target.Version.Includes(offer.Version) {
		missing.Version = offer.Version
	}
	missing.Requires.Extensions = without(offer.Requires.Extensions, c.target.Extensions)
	profiles := slices.Concat(c.target.Profiles, offer.Requires.Profiles)
	unsupported := slices.DeleteFunc(slices.Clone(missing.Requires.Extensions), func(name string) bool {
		return supports(c.program, profiles, name)
	})
	needed := offer.Requires
	if choice := profilesFor(c.program, unsupported); len(unsupported) > 0 && len(choice) == 1 {
		needed = offers.Union(needed, choice[0].Requires)
	}
	missing.Requires.Profiles = without(needed.Profiles, c.target.Profiles)
	return missing
}

func without(names, others []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return slices.Contains(others, name) })
}

// Lacks puts [Checker.Missing] in words: "requires version 1.1 (target is 1.0) and all of [FP, bf16]".
func (c *Checker) Lacks(choice []spec.Offer) string {
	var alternatives []string
	for _, missing := range c.Missing(choice) {
		var parts []string
		if !missing.Version.IsZero() {
			parts = append(parts, "version "+missing.Version.String()+" (target is "+c.target.Version.String()+")")
		}
		names := slices.Sorted(slices.Values(offers.ShortNames(missing.Requires.Names())))
		if len(names) > 1 {
			names = []string{"all of [" + strings.Join(names, ", ") + "]"}
		}
		alternatives = append(alternatives, strings.Join(append(parts, names...), " and "))
	}
	if alternatives == nil {
		return "is offered to no target"
	}
	return "requires " + strings.Join(alternatives, " or ")
}
