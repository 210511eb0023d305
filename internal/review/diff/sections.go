package diff

import (
	"fmt"
	"strings"

	"github.com/tosagen/tosagen/internal/phrase"
	"github.com/tosagen/tosagen/internal/tuples/fold"
	"github.com/tosagen/tosagen/internal/tuples/offers"
	"github.com/tosagen/tosagen/spec"
)

// section is a part of a report for people, whichever markup it gets.
type section struct {
	title string
	items []item
}

type item struct {
	subject, message string
	details          []string // tuples, under the offers that they share
}

// bucket is the class under which a change is counted and listed.
func (c Change) bucket() string {
	if c.Class == Breaking && c.Experimental {
		return "experimental"
	}
	return string(c.Class)
}

func (r *Report) buckets() []string {
	if r.IsDrift {
		return []string{string(Drift)}
	}
	return []string{string(Breaking), "experimental", string(Additive), string(Editorial)}
}

var titles = map[string]string{
	"breaking": "Breaking", "experimental": "Breaking only for experimental extensions",
	"additive": "Additive", "editorial": "Editorial", "drift": "Drift",
}

// totals are the numbers of a summary.
type totals struct {
	Changes          map[string]int `json:"changes"`
	OperatorsAdded   int            `json:"operatorsAdded"`
	OperatorsRemoved int            `json:"operatorsRemoved"`
	TuplesGained     int            `json:"tuplesGained"`
	TuplesLost       int            `json:"tuplesLost"`
}

func (r *Report) totals() totals {
	t := totals{Changes: map[string]int{}}
	for _, bucket := range r.buckets() {
		t.Changes[bucket] = 0
	}
	for _, c := range r.Changes {
		t.Changes[c.bucket()]++
		switch c.Kind {
		case kindOperatorAdded:
			t.OperatorsAdded++
		case kindOperatorRemoved:
			t.OperatorsRemoved++
		}
		if c.Class == Breaking || c.Kind == "entries-removed" {
			t.TuplesLost += len(c.Tuples)
		} else {
			t.TuplesGained += len(c.Tuples)
		}
	}
	return t
}

func (r *Report) summary() []string {
	t := r.totals()
	switch {
	case len(r.Changes) == 0 && r.IsDrift:
		return []string{"No drift."}
	case len(r.Changes) == 0:
		return []string{"No changes."}
	case r.IsDrift:
		return []string{fmt.Sprintf("Drift: %s only in the old side, %d only in the new.", phrase.Count(t.TuplesLost, "entry"), t.TuplesGained)}
	}
	var counts []string
	for _, bucket := range r.buckets() {
		counts = append(counts, fmt.Sprintf("%d %s", t.Changes[bucket], bucket))
	}
	tuples := fmt.Sprintf("%s gained, %d lost", phrase.Count(t.TuplesGained, "tuple"), t.TuplesLost)
	if t.TuplesGained+t.TuplesLost == 0 {
		tuples = "no tuple changes"
	}
	return []string{
		"Changes: " + strings.Join(counts, ", ") + ".",
		fmt.Sprintf("%s, %d removed; %s.", phrase.Count(t.OperatorsAdded, "new operator"), t.OperatorsRemoved, tuples),
	}
}

// sections folds tuples into sets and descriptions into one item, unless everything is to be listed.
func (r *Report) sections(listAll bool) []section {
	var sections []section
	for _, bucket := range r.buckets() {
		s := section{title: titles[bucket]}
		var reworded []string
		for _, c := range r.Changes {
			switch {
			case c.bucket() != bucket:
			case c.Kind == kindDescription && !listAll:
				reworded = append(reworded, c.Subject)
			case c.Experimental:
				s.items = append(s.items, item{c.Subject, c.Message + " (experimental)", r.details(c, listAll)})
			default:
				s.items = append(s.items, item{c.Subject, c.Message, r.details(c, listAll)})
			}
		}
		if reworded != nil {
			s.items = append(s.items, item{"descriptions", "changed in " + strings.Join(reworded, ", "), nil})
		}
		if s.items != nil {
			sections = append(sections, s)
		}
	}
	return sections
}

func (r *Report) details(c Change, listAll bool) []string {
	var lines []string
	if listAll || r.IsDrift {
		for _, tuple := range c.Tuples {
			lines = append(lines, r.formatTuple(c, tuple.Types)+": "+tuple.history())
		}
		return lines
	}
	if c.Kind == kindOperatorAdded || c.Kind == kindOperatorRemoved {
		return nil
	}
	for _, group := range c.groups() {
		lines = append(lines, group.Offers+":")
		for _, product := range fold.Products(group.Tuples) {
			lines = append(lines, "  "+r.printer.Format(c.Columns, product))
		}
	}
	return lines
}

// groups says of a tuple that both sides have what it needed and what it needs.
func (c Change) groups() []fold.Group {
	var plain []fold.Tuple
	var groups []fold.Group
	places := map[string]int{}
	for _, tuple := range c.Tuples {
		if len(tuple.Old) == 0 || len(tuple.New) == 0 {
			plain = append(plain, tuple.Tuple)
			continue
		}
		history := tuple.history()
		if _, ok := places[history]; !ok {
			places[history], groups = len(groups), append(groups, fold.Group{Offers: history})
		}
		groups[places[history]].Tuples = append(groups[places[history]].Tuples, tuple.Types)
	}
	return append(groups, fold.ByOffers(c.from, plain)...)
}

func (t Tuple) history() string {
	if len(t.Old) == 0 || len(t.New) == 0 {
		return offers.Format(t.Offers)
	}
	return "was " + offers.Format(t.Old) + ", now " + offers.Format(t.New)
}

// formatTuple writes the types alone if they are a table's, whose columns have no names.
func (r *Report) formatTuple(c Change, types []spec.Type) string {
	if !r.IsDrift {
		return r.printer.Format(c.Columns, fold.Single(types))
	}
	names := make([]string, len(types))
	for i, t := range types {
		names[i] = t.Short()
	}
	return "(" + strings.Join(names, ", ") + ")"
}
