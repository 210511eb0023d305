// Package page prepares the data of the web page. Each alternative that gives a tuple is a whole valid target, so the
// page's script only compares sets of names.
package page

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"

	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/internal/tuples/offers"
	"github.com/tosagen/tosagen/spec"
)

// Page is the data of page.html.tmpl.
type Page struct {
	Spec  *spec.Spec // the specification
	Title string     // not yet escaped
	JSON  string     // for the script; it holds no "<", so it cannot end its element
}

// pageData and the types below are described again, for the script, in templates/html/model.js.tmpl.
type pageData struct {
	Start      string     `json:"start"`
	Versions   []version  `json:"versions"`
	Profiles   []part     `json:"profiles"`
	Extensions []part     `json:"extensions"`
	Levels     []level    `json:"levels"`
	Types      []dataType `json:"types"`
	Offers     [][]offer  `json:"offers"`
	Operators  []operator `json:"operators"`
	Backend    *backend   `json:"backend,omitempty"`
}

type version struct {
	Name     string   `json:"name"`
	Includes []string `json:"includes"`
}

type part struct {
	Name         string   `json:"name"`
	Full         string   `json:"full"`
	Description  string   `json:"description"`
	Experimental bool     `json:"experimental"`
	Profiles     []string `json:"profiles"`
	Since        string   `json:"since,omitempty"`
}

type level struct {
	Name   string            `json:"name"`
	Maxima map[string]string `json:"maxima"` // as text, since a script's numbers have 53 bits
}

type offer struct {
	Version string   `json:"version"`
	Names   []string `json:"names"`
}

// New prepares the page, which opens with the target, or else with the newest version and every profile.
func New(p *rules.Program, target *spec.Target, title string) (*Page, error) {
	s := p.Spec
	b := &builder{program: p, spec: s, offerIndex: map[string]int{}, typeIndex: map[spec.Type]int{}}
	b.pageData = pageData{
		Profiles: []part{}, Extensions: []part{}, Levels: []level{}, Types: []dataType{}, Offers: [][]offer{},
		Operators: []operator{},
	}
	start := spec.Target{Version: s.Version}
	for _, profile := range s.Profiles {
		start.Profiles = append(start.Profiles, profile.Name)
		b.Profiles = append(b.Profiles, part{
			Name: spec.ShortName(profile.Name), Full: profile.Name, Description: profile.Title, Profiles: []string{},
		})
	}
	b.Start = cmp.Or(target, &start).String()
	b.declarations()
	b.dataTypes()
	b.addBackend(p)
	for _, op := range p.Operators() {
		b.Operators = append(b.Operators, b.operator(op))
	}
	data, err := json.Marshal(b.pageData)
	return &Page{s, title, string(data)}, err
}

type builder struct {
	pageData
	program    *rules.Program
	spec       *spec.Spec
	offerIndex map[string]int
	typeIndex  map[spec.Type]int
}

func (b *builder) declarations() {
	s := b.spec
	versions := s.Versions()
	for _, v := range versions {
		described := version{Name: v.String()}
		for _, other := range versions {
			if v.Includes(other) {
				described.Includes = append(described.Includes, other.String())
			}
		}
		b.Versions = append(b.Versions, described)
	}
	since := offers.Since(s)
	for _, e := range s.Extensions {
		b.Extensions = append(b.Extensions, part{
			Name: spec.ShortName(e.Name), Full: e.Name, Description: e.Description, Experimental: e.Experimental(),
			Profiles: offers.ShortNames(e.Profiles), Since: since[e.Name].String(),
		})
	}
	if s.Level("none") == nil {
		b.Levels = append(b.Levels, level{"none", map[string]string{}})
	}
	for _, l := range s.Levels {
		maxima := map[string]string{}
		for _, maximum := range l.Maxima {
			maxima[maximum.Name] = strconv.FormatInt(maximum.Value, 10)
		}
		b.Levels = append(b.Levels, level{l.Name, maxima})
	}
}

// intern returns the place in Offers of a list of offers, completed to valid targets.
func (b *builder) intern(list []spec.Offer) int {
	key := offers.Format(list)
	if i, ok := b.offerIndex[key]; ok {
		return i
	}
	b.offerIndex[key] = len(b.Offers)
	b.Offers = append(b.Offers, convert(b.complete(list)))
	return b.offerIndex[key]
}

// complete adds to each offer the profiles that make it a valid target.
func (b *builder) complete(list []spec.Offer) []spec.Offer {
	var complete []spec.Offer
	for _, o := range list {
		for _, target := range offers.Complete(b.spec, o) {
			target.Version = o.Version
			complete = append(complete, target)
		}
	}
	return offers.Smallest(complete)
}

func convert(list []spec.Offer) []offer {
	converted := make([]offer, len(list))
	for i, o := range list {
		converted[i] = offer{o.Version.String(), offers.ShortNames(slices.Concat(o.Requires.Profiles, o.Requires.Extensions))}
	}
	return converted
}
