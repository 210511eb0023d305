package diff

import (
	"fmt"
	"strings"

	"github.com/tosagen/tosagen/internal/phrase"
)

// bucket is the class under which a change is counted and listed.
func (c Change) bucket() string {
	if c.Class == Breaking && c.Experimental {
		return bucketExperimental
	}
	return string(c.Class)
}

const bucketExperimental = "experimental"

func (r *Report) buckets() []string {
	if r.IsDrift {
		return []string{string(Drift)}
	}
	return []string{string(Breaking), bucketExperimental, string(Additive), string(Editorial)}
}

// totals are the numbers of a summary.
type totals struct {
	Changes          map[string]int `json:"changes"`
	OperatorsAdded   int            `json:"operatorsAdded"`
	OperatorsRemoved int            `json:"operatorsRemoved"`
	TuplesGained     int            `json:"tuplesGained"`     // by some target
	TuplesLost       int            `json:"tuplesLost"`       // by some target
	TuplesWidened    int            `json:"tuplesWidened"`    // those of the gained that other targets had before
	TuplesRestricted int            `json:"tuplesRestricted"` // those of the lost that other targets have now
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
		case kindWidened:
			t.TuplesWidened += len(c.Tuples)
		case kindRestricted:
			t.TuplesRestricted += len(c.Tuples)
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
		return []string{fmt.Sprintf("Drift: %s only in the old side, %d only in the new.",
			phrase.Count(t.TuplesLost, "entry"), t.TuplesGained)}
	}
	var counts []string
	for _, bucket := range r.buckets() {
		counts = append(counts, fmt.Sprintf("%d %s", t.Changes[bucket], bucket))
	}
	if r.Target != nil {
		// To one target it is all the same what others get.
		t.TuplesWidened, t.TuplesRestricted = 0, 0
	}
	return []string{
		"Changes: " + strings.Join(counts, ", ") + ".",
		fmt.Sprintf("%s, %d removed; %s.", phrase.Count(t.OperatorsAdded, "new operator"), t.OperatorsRemoved,
			t.tuples()),
	}
}

func (t totals) tuples() string {
	var parts []string
	if gained, lost := t.TuplesGained-t.TuplesWidened, t.TuplesLost-t.TuplesRestricted; gained+lost > 0 {
		parts = append(parts, fmt.Sprintf("%s gained, %d lost", phrase.Count(gained, "tuple"), lost))
	}
	if t.TuplesWidened > 0 {
		parts = append(parts, phrase.Count(t.TuplesWidened, "tuple")+" for further targets")
	}
	if t.TuplesRestricted > 0 {
		parts = append(parts, phrase.Count(t.TuplesRestricted, "tuple")+" no longer for some targets")
	}
	if parts == nil {
		return "no tuple changes"
	}
	return strings.Join(parts, "; ")
}
