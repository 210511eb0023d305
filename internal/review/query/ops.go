package query

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/tosagen/tosagen/internal/phrase"
	"github.com/tosagen/tosagen/internal/tuples/offers"
	"github.com/tosagen/tosagen/spec"
)

// head starts every answer's JSON.
type head struct {
	Format        int    `json:"format"`
	Specification string `json:"specification"`
	Target        string `json:"target,omitempty"`
}

func newHead(s *spec.Spec, target *spec.Target) head {
	h := head{Format: 1, Specification: s.Release()}
	if target != nil {
		h.Target = target.String()
	}
	return h
}

// Listing is the operators of a specification, or those that a target gets.
type Listing struct {
	head
	Tuples    int              `json:"tuples"`
	Operators []listedOperator `json:"operators"`
}

type listedOperator struct {
	Name      string        `json:"name"`
	Group     string        `json:"group"`
	Tuples    int           `json:"tuples"`
	OfferedBy []offers.JSON `json:"offeredBy"` // the smallest targets that get a tuple
	MoreWith  []string      `json:"moreWith"`  // the extensions that add further tuples

	smallest []spec.Offer
}

// List counts distinct tuples. target may be nil.
func List(s *spec.Spec, target *spec.Target) *Listing {
	l := &Listing{head: newHead(s, target), Operators: []listedOperator{}}
	for _, op := range s.Operators {
		listed := listedOperator{Name: op.Name, Group: op.Group, MoreWith: []string{}}
		var ways []spec.Offer
		for _, signature := range op.Signatures() {
			if target == nil || signature.AllowedBy(target) {
				listed.Tuples++
				ways = append(ways, takenBy(target, signature.Offers())...)
			}
		}
		for _, offer := range offers.Smallest(ways) {
			listed.smallest = append(listed.smallest, takenBy(target, offers.Complete(s, offer))...)
		}
		listed.smallest = offers.Smallest(listed.smallest)
		named, needed := extensionsIn(ways), extensionsIn(listed.smallest)
		for _, extension := range s.Extensions {
			if named[extension.Name] && !needed[extension.Name] {
				listed.MoreWith = append(listed.MoreWith, extension.Name)
			}
		}
		listed.OfferedBy = offers.ToJSON(listed.smallest)
		if target == nil || listed.Tuples > 0 {
			l.Operators, l.Tuples = append(l.Operators, listed), l.Tuples+listed.Tuples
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
	for i, op := range l.Operators {
		if i == 0 || l.Operators[i-1].Group != op.Group {
			rows = append(rows, []string{oneLine(op.Group), "", "", ""})
		}
		rows = append(rows, []string{"  " + op.Name, fmt.Sprintf("%6d", op.Tuples), spellTargets(op.smallest), abridge(offers.ShortNames(op.MoreWith))})
	}
	if err := writeTable(out, rows); err != nil {
		return err
	}
	who := "specification " + l.Specification + " has"
	if l.Target != "" {
		who = l.Target + " gets"
	}
	_, err := fmt.Fprintf(out, "\n%s %s and %s\n", who, phrase.Count(len(l.Operators), "operator"), phrase.Count(l.Tuples, "distinct tuple"))
	return err
}

// spellTargets returns "1.0+FP, 1.0+INT+int16".
func spellTargets(list []spec.Offer) string {
	var targets []string
	for _, offer := range list {
		target := spec.Target{Version: offer.Version, Profiles: offer.Requires.Profiles, Extensions: offer.Requires.Extensions}
		targets = append(targets, strings.TrimPrefix(target.String(), "TOSA-"))
	}
	slices.Sort(targets)
	return cmp.Or(abridge(targets), "nobody")
}
