package page

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/internal/rules/tree"
	"github.com/tosagen/tosagen/spec"
)

type backend struct {
	Name    string           `json:"name"`
	Reasons map[int][]string `json:"reasons"` // by the place in Offers of the tuples that are refused for them
	Dropped []string         `json:"dropped"` // the operators that its target gets, and of which its rules leave nothing
}

// addBackend also gives the target's level the device's maxima, since the page shows no other level.
func (b *builder) addBackend(p *rules.Program) {
	device := p.Backend()
	if device == nil {
		return
	}
	b.Backend = &backend{device.Name, map[int][]string{}, []string{}}
	for _, dropped := range tree.BackendOf(p).Unsupported {
		b.Backend.Dropped = append(b.Backend.Dropped, dropped.Operator)
	}
	own := b.Levels[slices.IndexFunc(b.Levels, func(l level) bool { return l.Name == device.Level.Name })]
	for _, maximum := range device.Maxima {
		own.Maxima[maximum.Name] = strconv.FormatInt(maximum.Value, 10)
	}
}

// place returns the place in Offers of a signature's alternatives. A signature that the backend refuses has none, at
// a place that tells the reasons.
func (b *builder) place(op *rules.Operator, signature *spec.Signature, alternatives []spec.Offer) int {
	var reasons []string
	for _, rule := range op.Refusals(signature.Tuples[0]) {
		reasons = append(reasons, rule.Reason)
	}
	if reasons == nil {
		return b.intern(alternatives)
	}
	key := "\n" + strings.Join(reasons, "\n") // no list of offers is spelled so
	if _, ok := b.offerIndex[key]; !ok {
		b.offerIndex[key], b.Backend.Reasons[len(b.Offers)] = len(b.Offers), reasons
		b.Offers = append(b.Offers, []offer{})
	}
	return b.offerIndex[key]
}
