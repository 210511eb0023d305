package query

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/tosagen/tosagen/internal/phrase"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/internal/rules/tree"
	"github.com/tosagen/tosagen/internal/tuples/offers"
	"github.com/tosagen/tosagen/spec"
)

// head starts every answer's JSON.
type head struct {
	Format        int    `json:"format"`
	Specification string `json:"specification"`
	Target        string `json:"target,omitempty"`
	Backend       string `json:"backend,omitempty"` // the name of the device that has this target
}

// who names the device, or else the target.
func (h head) who() string { return cmp.Or(h.Backend, h.Target) }

func newHead(p *rules.Program, target *spec.Target) head {
	h := head{Format: 1, Specification: p.Spec.Release()}
	if backend := p.Backend(); backend != nil {
		h.Backend = backend.Name
	}
	if target != nil {
		h.Target = target.String()
	}
	return h
}

// Listing is the operators of a specification, or those that a target gets.
type Listing struct {
	head
	Tuples      int                `json:"tuples"`
	Operators   []listedOperator   `json:"operators"`
	Unsupported []tree.Unsupported `json:"unsupported,omitempty"` // what a backend takes from its target
}

type listedOperator struct {
	Name         string             `json:"name"`
	Group        string             `json:"group"`
	Tuples       int                `json:"tuples"`
	OfferedBy    []offers.JSON      `json:"offeredBy"` // the smallest targets that get a tuple
	MoreWith     []string           `json:"moreWith"`  // the extensions that add further tuples
	Restrictions []tree.Restriction `json:"restrictions,omitempty"`

	smallest []spec.Offer
}

// List counts distinct tuples. target may be nil.
func List(p *rules.Program, target *spec.Target) *Listing {
	s, l := p.Spec, &Listing{head: newHead(p, target), Operators: []listedOperator{}}
	backend := tree.BackendOf(p)
	if backend != nil {
		s, l.Unsupported = p.Narrow(target), backend.Unsupported
	}
	for _, op := range s.Operators {
		listed := listedOperator{Name: op.Name, Group: op.Group, MoreWith: []string{}}
		var alternatives []spec.Offer
		for _, signature := range op.Signatures() {
			if target == nil || signature.AllowedBy(target) {
				listed.Tuples++
				alternatives = append(alternatives, takenBy(target, signature.Offers())...)
			}
		}
		for _, offer := range offers.Smallest(alternatives) {
			listed.smallest = append(listed.smallest, takenBy(target, offers.Complete(s, offer))...)
		}
		listed.smallest = offers.Smallest(listed.smallest)
		named, needed := extensionsIn(alternatives), extensionsIn(listed.smallest)
		for _, extension := range s.Extensions {
			if named[extension.Name] && !needed[extension.Name] {
				listed.MoreWith = append(listed.MoreWith, extension.Name)
			}
		}
		listed.OfferedBy = offers.ToJSON(listed.smallest)
		if backend != nil {
			listed.Restrictions = tree.RestrictionsOf(p.Operator(op.Name))
		}
		if target == nil || listed.Tuples > 0 {
			l.Operators = append(l.Operators, listed)
			l.Tuples += listed.Tuples
		}
	}
	return l
}

func extensionsIn(list []spec.Offer) map[string]bool {
	names := map[string]bool{}
	for _, offer := range list {
		for _, name := range offer.Requires.Extensions {
			names[name] = true
		}
	}
	return names
}

func takenBy(target *spec.Target, list []spec.Offer) []spec.Offer {
	if target == nil {
		return list
	}
	return offers.TakenBy(target, list)
}

// WriteNames prints one operator on each line.
func (l *Listing) WriteNames(out io.Writer) {
	for _, op := range l.Operators {
		fmt.Fprintln(out, op.Name)
	}
}

// WriteText prints the operators by group.
func (l *Listing) WriteText(out io.Writer) error {
	rows := [][]string{{"OPERATOR", "TUPLES", "OFFERED BY", "MORE WITH"}}
	if l.Backend != "" {
		rows[0] = append(rows[0], "RESTRICTIONS")
	}
	for i, op := range l.Operators {
		if i == 0 || l.Operators[i-1].Group != op.Group {
			rows = append(rows, []string{oneLine(op.Group), "", "", "", ""})
		}
		rows = append(rows, op.row())
	}
	if err := writeTable(out, rows); err != nil {
		return err
	}
	if err := l.writeUnsupported(out); err != nil {
		return err
	}
	who := "specification " + l.Specification + " has"
	if l.Target != "" {
		who = l.who() + " gets"
	}
	_, err := fmt.Fprintf(out, "\n%s %s and %s\n",
		who, phrase.Count(len(l.Operators), "operator"), phrase.Count(l.Tuples, "distinct tuple"))
	return err
}

func (op listedOperator) row() []string {
	restrictions := ""
	if op.Restrictions != nil {
		restrictions = fmt.Sprint(len(op.Restrictions))
	}
	tuples, moreWith := fmt.Sprintf("%6d", op.Tuples), abridge(offers.ShortNames(op.MoreWith))
	return []string{"  " + op.Name, tuples, spellTargets(op.smallest), moreWith, restrictions}
}

func (l *Listing) writeUnsupported(out io.Writer) error {
	var rows [][]string
	for _, op := range l.Unsupported {
		rows = append(rows, []string{"  " + op.Operator, strings.Join(op.Reasons, " ")})
	}
	if rows != nil {
		fmt.Fprintln(out, "\nunsupported")
	}
	return writeTable(out, rows)
}

// spellTargets returns "1.0+FP, 1.0+INT+int16".
func spellTargets(list []spec.Offer) string {
	var targets []string
	for _, offer := range list {
		target := spec.Target{
			Version: offer.Version, Profiles: offer.Requires.Profiles, Extensions: offer.Requires.Extensions,
		}
		targets = append(targets, strings.TrimPrefix(target.String(), "TOSA-"))
	}
	slices.Sort(targets)
	return cmp.Or(abridge(targets), "nobody")
}
