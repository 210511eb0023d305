package tree

import (
	"slices"

	"github.com/tosagen/tosagen/internal/rules"
)

// Backend is a device. The trees of its restrictions are among each operator's conditions.
type Backend struct {
	Name        string           `json:"name"`
	Target      string           `json:"target"`
	Maxima      map[string]int64 `json:"maxima"` // all: the device's own, and else its level's
	Rules       []Restriction    `json:"rules"`
	Unsupported []Unsupported    `json:"unsupported"`
}

// Restriction is one rule of a backend file.
type Restriction struct {
	Operators []string `json:"operators,omitempty"` // those that it restricts; empty where one operator is the subject
	Name      string   `json:"name,omitempty"`
	Text      string   `json:"text"`
	Reason    string   `json:"reason"`
}

// Unsupported is an operator that the device's target gets, and of which its rules leave nothing.
type Unsupported struct {
	Operator string   `json:"operator"`
	Reasons  []string `json:"reasons"`
}

// BackendOf returns nil for a program with no backend. Its lists are never nil.
func BackendOf(p *rules.Program) *Backend {
	backend := p.Backend()
	if backend == nil {
		return nil
	}
	b := &Backend{
		Name: backend.Name, Target: backend.Target.String(), Maxima: map[string]int64{},
		Rules: []Restriction{}, Unsupported: []Unsupported{},
	}
	for _, maximum := range backend.Level.Maxima {
		b.Maxima[maximum.Name] = maximum.Value
	}
	restricted := map[*rules.Restriction][]string{}
	for _, op := range p.Operators() {
		for _, rule := range op.Restrictions() {
			restricted[rule] = append(restricted[rule], op.Spec.Name)
		}
		if reasons := WhyUnsupported(op, backend); reasons != nil {
			b.Unsupported = append(b.Unsupported, Unsupported{op.Spec.Name, reasons})
		}
	}
	for _, rule := range backend.Restrictions {
		if operators := restricted[rule]; operators != nil {
			b.Rules = append(b.Rules, Restriction{operators, rule.Name, rule.Text, rule.Reason})
		}
	}
	return b
}

// RestrictionsOf returns the backend's rules for one operator.
func RestrictionsOf(op *rules.Operator) []Restriction {
	var list []Restriction
	for _, rule := range op.Restrictions() {
		list = append(list, Restriction{Name: rule.Name, Text: rule.Text, Reason: rule.Reason})
	}
	return list
}

// WhyUnsupported returns the reasons of the rules that leave a device nothing of an operator that its target gets. It
// returns nil for any other operator.
func WhyUnsupported(op *rules.Operator, backend *rules.Backend) []string {
	var refusals [][]*rules.Restriction
	for _, signature := range op.Signatures {
		if op.Supports(backend.Target, signature.Signature) {
			return nil
		}
		if signature.AllowedBy(backend.Target) {
			refusals = append(refusals, op.Refusals(signature.Tuples[0]))
		}
	}
	// A rule that refuses every signature says it all.
	var some, every []string
	for _, rule := range op.Restrictions() {
		refuses := func(list []*rules.Restriction) bool { return slices.Contains(list, rule) }
		if !slices.ContainsFunc(refusals, refuses) || slices.Contains(some, rule.Reason) {
			continue
		}
		some = append(some, rule.Reason)
		if !slices.ContainsFunc(refusals, func(list []*rules.Restriction) bool { return !refuses(list) }) {
			every = append(every, rule.Reason)
		}
	}
	if every != nil {
		return every
	}
	return some
}
