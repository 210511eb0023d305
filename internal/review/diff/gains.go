package diff

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tosagen/tosagen/internal/tuples/offers"
	"github.com/tosagen/tosagen/spec"
)

// gains sorts the additions by profile and extension. An offer that needs several extensions is listed under one of
// them, its home, and the others point there.
type gains struct {
	*Report
	brings map[spec.Type][]string // each type's own extensions
	isNew  map[string]bool        // profiles and extensions
	demand map[string]int         // how many gained offers need each profile or extension

	// By profile or extension:
	newOperators map[string][]string // those that have a tuple which needs it
	tuples       map[string][]gain   // of the other operators
	elsewhere    map[string][]string // the other homes of the offers that need it
}

// gain is a tuple of an operator, under one home.
type gain struct {
	change *Change
	types  []spec.Type
	needs  string // what is needed besides the home and the types' own extensions; often empty
}

func newGains(r *Report, additive []Change) *gains {
	g := &gains{
		Report: r, brings: map[spec.Type][]string{}, isNew: map[string]bool{}, demand: map[string]int{},
		newOperators: map[string][]string{}, tuples: map[string][]gain{}, elsewhere: map[string][]string{},
	}
	for _, t := range r.newer.Types() {
		g.brings[t] = r.newer.ExtensionsOf(t)
	}
	for _, c := range additive {
		if c.declaresSomething() {
			g.isNew[c.Subject] = true
		}
		for _, tuple := range c.Tuples {
			g.count(c, tuple)
		}
	}
	for i, c := range additive {
		if c.Kind != kindOperatorAdded {
			for _, tuple := range c.Tuples {
				g.place(&additive[i], tuple)
			}
		}
	}
	return g
}

// providers returns the extensions of an offer, or if it has none, its profiles.
func providers(offer spec.Offer) []string {
	if len(offer.Requires.Extensions) > 0 {
		return offer.Requires.Extensions
	}
	return offer.Requires.Profiles
}

func appendOnce(names []string, name string) []string {
	if slices.Contains(names, name) {
		return names
	}
	return append(names, name)
}

func (g *gains) count(c Change, tuple Tuple) {
	for _, offer := range tuple.Offers {
		for _, name := range providers(offer) {
			g.demand[name]++
			if c.Kind == kindOperatorAdded {
				g.newOperators[name] = appendOnce(g.newOperators[name], c.Subject)
			}
		}
	}
}

func (g *gains) place(c *Change, tuple Tuple) {
	var own []string
	for _, t := range tuple.Types {
		own = append(own, g.brings[t]...)
	}
	homeOf := func(offer spec.Offer) string { return g.home(offer, own) }
	for _, group := range groupBy(tuple.Offers, homeOf) {
		home := homeOf(group[0])
		needs := g.furtherNeeds(group, append([]string{home}, own...))
		g.tuples[home] = append(g.tuples[home], gain{c, tuple.Types, needs})
		for _, offer := range group {
			for _, name := range without(providers(offer), []string{home}) {
				g.elsewhere[name] = appendOnce(g.elsewhere[name], home)
			}
		}
	}
}

// home prefers an extension that is not just that of a type, then a new one, and then one that much else needs, as
// that keeps sets of types whole.
func (g *gains) home(offer spec.Offer, own []string) string {
	candidates := providers(offer)
	if others := without(candidates, own); len(others) > 0 {
		candidates = others
	}
	isOld := func(name string) bool { return !g.isNew[name] }
	if fresh := slices.DeleteFunc(slices.Clone(candidates), isOld); len(fresh) > 0 {
		candidates = fresh
	}
	return slices.MaxFunc(candidates, func(a, b string) int { return cmp.Compare(g.demand[a], g.demand[b]) })
}

// furtherNeeds leaves out the given names, the new side's version, and profiles that the extensions need anyway.
func (g *gains) furtherNeeds(list []spec.Offer, given []string) string {
	var further []spec.Offer
	for _, offer := range list {
		bare := spec.Offer{Version: offer.Version, Requires: spec.Alternative{Extensions: offer.Requires.Extensions}}
		if len(offers.Uncovered(g.newer, []spec.Offer{bare}, list)) == 0 {
			offer = bare
		}
		offer.Requires.Profiles = without(offer.Requires.Profiles, given)
		offer.Requires.Extensions = without(offer.Requires.Extensions, given)
		if offer.Version == g.newer.Version {
			offer.Version = spec.Version{}
		}
		further = append(further, offer)
	}
	further = offers.Smallest(further)
	switch first := further[0]; {
	case len(further) > 1 || len(first.Requires.Names()) > 0:
		return "with " + offers.Format(further)
	case !first.Version.IsZero():
		return "since " + first.Version.String()
	}
	return ""
}

func (g *gains) sections() []section {
	var sections []section
	for _, profile := range g.newer.Profiles {
		sections = append(sections, g.section(profile.Name, profile.Description, false))
	}
	for _, extension := range g.newer.Extensions {
		sections = append(sections, g.section(extension.Name, extension.Description, extension.Experimental()))
	}
	return sections
}

func (g *gains) section(name, description string, isExperimental bool) section {
	s := section{title: joinGiven(": ", name, description)}
	switch {
	case g.isNew[name] && isExperimental:
		s.title += " (new, experimental)"
	case g.isNew[name]:
		s.title += " (new)"
	case isExperimental:
		s.title += " (experimental)"
	}
	if operators := g.newOperators[name]; operators != nil {
		s.entries = append(s.entries, entry{message: "New operators: " + strings.Join(operators, ", ")})
	}
	s.entries = append(s.entries, g.entriesOf(g.tuples[name])...)
	if homes := g.elsewhere[name]; homes != nil {
		s.entries = append(s.entries, entry{message: "Also needed by tuples under " + strings.Join(homes, ", ")})
	}
	if s.entries == nil && g.isNew[name] {
		s.entries = []entry{{message: "It brings no tuples"}}
	}
	return s
}

// entriesOf returns one for each operator, or for all operators that gain the same.
func (g *gains) entriesOf(list []gain) []entry {
	var entries []entry
	for _, ofOperator := range groupBy(list, func(part gain) string { return part.change.Subject }) {
		c := ofOperator[0].change
		e := entry{subjects: []string{c.Subject}}
		for _, group := range groupBy(ofOperator, func(part gain) string { return part.needs }) {
			tuples := make([][]spec.Type, len(group))
			for i, part := range group {
				tuples[i] = part.types
			}
			e.details = append(e.details, detail{group[0].needs, g.typeLines(c.Columns, tuples)})
		}
		entries = append(entries, e)
	}
	return joinSubjects(entries)
}
