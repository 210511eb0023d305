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

// Explanation says whether a target allows an operator with some types, and else what comes nearest.
type Explanation struct {
	head
	Operator string            `json:"operator"`
	Asked    map[string]string `json:"asked"`
	Allowed  bool              `json:"allowed"`
	Tuples   []tuple           `json:"tuples"`  // with those types: the allowed ones, or if none is, all
	Changes  []targetChange    `json:"changes"` // the smallest first
	Nearest  []tuple           `json:"nearest"` // if no tuple has those types
	Notes    []string          `json:"notes,omitempty"`

	spec       *spec.Spec
	op         *spec.Operator
	target     *spec.Target
	conditions []condition
	fixed      []string // the conditions that no tuple can meet, since the argument has one type
}

type targetChange struct {
	Target  string   `json:"target"`
	Version string   `json:"version,omitempty"` // if it must be raised
	Add     []string `json:"add"`
}

// Explain answers for words of the form ARG=TYPE. With no target, it says whether any target allows them.
func Explain(s *spec.Spec, op *spec.Operator, words []string, target *spec.Target) (*Explanation, error) {
	conditions, err := parseConditions(s, op, words)
	if err != nil {
		return nil, err
	}
	e := &Explanation{
		head: newHead(s, target), Operator: op.Name, Asked: map[string]string{}, Tuples: []tuple{}, Changes: []targetChange{}, Nearest: []tuple{},
		spec: s, op: op, target: target, conditions: conditions,
	}
	for _, c := range conditions {
		e.Asked[c.name] = string(c.want)
		if c.untied && len(conditions) > 1 {
			e.Notes = append(e.Notes, "the XML does not say which types go with "+c.String()+"; only what that value needs of a target was checked")
		}
		if arg := op.Argument(c.name); arg != nil && arg.Enum == nil && !slices.Contains(op.Symbols, arg.Symbol()) && arg.ElementType != string(c.want) {
			e.fixed = append(e.fixed, fmt.Sprintf("%s is always %s", c.name, spec.Type(arg.ElementType).Short()))
		}
	}
	closest, distance := e.closest()
	allowed := slices.DeleteFunc(slices.Clone(closest), func(t tuple) bool { return len(takenBy(target, t.folded.Offers)) == 0 })
	switch {
	case distance > 0 && len(allowed) > 0:
		e.Nearest = allowed
	case distance > 0:
		e.Nearest = append(e.Nearest, closest...)
	case len(allowed) > 0:
		e.Allowed, e.Tuples = true, allowed
	default:
		e.Tuples, e.Changes = closest, e.changes(closest)
	}
	return e, nil
}

// closest returns the tuples, among those that somebody offers, that miss the fewest conditions.
func (e *Explanation) closest() (tuples []tuple, distance int) {
	distance = len(e.conditions) + 1
	for _, signature := range e.op.Signatures() {
		for missed := 0; missed <= distance; missed++ {
			near := spec.Signature{Tuples: slices.DeleteFunc(slices.Clone(signature.Tuples), func(t *spec.Tuple) bool { return e.misses(t) != missed })}
			if list := near.Offers(); len(list) > 0 {
				if missed < distance {
					tuples, distance = nil, missed
				}
				tuples = append(tuples, newTuple(e.op, signature.Types, e.withValues(list)))
			}
		}
	}
	return tuples, distance
}

func (e *Explanation) misses(t *spec.Tuple) int {
	count := 0
	for _, c := range e.conditions {
		if c.has(t) != c.want {
			count++
		}
	}
	return count
}

// withValues adds to each offer what the enum values need that were asked for.
func (e *Explanation) withValues(list []spec.Offer) []spec.Offer {
	for _, c := range e.conditions {
		if len(c.needs) == 0 {
			continue
		}
		var both []spec.Offer
		for _, offer := range list {
			for _, alternative := range c.needs {
				both = append(both, spec.Offer{Version: offer.Version, Requires: offers.Union(offer.Requires, alternative)})
			}
		}
		list = offers.Smallest(both)
	}
	return list
}

// changes returns the valid targets that hold all of this one and allow one of the tuples, and no more than needed.
func (e *Explanation) changes(tuples []tuple) []targetChange {
	var grown []spec.Offer
	for _, t := range tuples {
		for _, offer := range t.folded.Offers {
			if e.target.Version.Includes(offer.Version) {
				offer.Version = e.target.Version
			}
			offer.Requires = offers.Union(offer.Requires, spec.Alternative{Profiles: e.target.Profiles, Extensions: e.target.Extensions})
			grown = append(grown, offers.Complete(e.spec, offer)...)
		}
	}
	var changes []targetChange
	for _, offer := range offers.Smallest(grown) {
		target, change := spec.Target{Version: offer.Version, Level: e.target.Level}, targetChange{Add: []string{}}
		keep := func(list *[]string, name string, had []string) {
			if slices.Contains(offer.Requires.Names(), name) {
				if *list = append(*list, name); !slices.Contains(had, name) {
					change.Add = append(change.Add, name)
				}
			}
		}
		for _, profile := range e.spec.Profiles {
			keep(&target.Profiles, profile.Name, e.target.Profiles)
		}
		for _, extension := range e.spec.Extensions {
			keep(&target.Extensions, extension.Name, e.target.Extensions)
		}
		if change.Target = target.String(); target.Version != e.target.Version {
			change.Version = target.Version.String()
		}
		changes = append(changes, change)
	}
	slices.SortStableFunc(changes, func(a, b targetChange) int { return cmp.Compare(a.size(), b.size()) })
	return changes
}

func (c targetChange) size() int { return len(c.Add) + min(len(c.Version), 1) }

func (c targetChange) String() string {
	var steps []string
	if c.Version != "" {
		steps = append(steps, "move to version "+c.Version)
	}
	if len(c.Add) > 0 {
		steps = append(steps, "add "+strings.Join(c.Add, ", "))
	}
	return strings.Join(steps, " and ") + ": " + c.Target
}

// WriteText prints the answer for a terminal.
func (e *Explanation) WriteText(out io.Writer) error {
	question := e.op.Name
	if len(e.conditions) > 0 {
		question += " with " + strings.Join(namesOf(e.conditions), " ")
	}
	switch {
	case e.Allowed && e.target == nil:
		fmt.Fprintf(out, "yes: %s exists, in %s\n", question, phrase.Count(len(e.Tuples), "tuple"))
		writeTuples(out, e.spec, e.op, e.Tuples)
	case e.Allowed:
		fmt.Fprintf(out, "yes: %s allows %s, in %s\n", e.target, question, phrase.Count(len(e.Tuples), "tuple"))
		writeTuples(out, e.spec, e.op, e.Tuples)
	case len(e.Changes) > 0:
		fmt.Fprintf(out, "no: %s does not allow %s\nThe smallest change that would:\n", e.target, question)
		for i, change := range e.Changes {
			if change.size() == e.Changes[0].size() {
				fmt.Fprintf(out, "  %s%s\n", strings.Repeat("or ", min(i, 1)), change)
			}
		}
	default:
		fmt.Fprintln(out, strings.Join(append([]string{"no: no target allows " + question}, e.fixed...), "; "))
		if len(e.Nearest) > 0 {
			fmt.Fprintln(out, "The nearest tuples that exist:")
			writeTuples(out, e.spec, e.op, e.Nearest)
		}
	}
	for _, note := range e.Notes {
		fmt.Fprintf(out, "Note: %s.\n", note)
	}
	return nil
}
