package query

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/tosagen/tosagen/internal/tuples/offers"
	"github.com/tosagen/tosagen/spec"
)

// Explanation says whether a target allows an operator with some types, and else what comes nearest.
type Explanation struct {
	head
	Operator string            `json:"operator"`
	Asked    map[string]string `json:"asked"`
	Allowed  bool              `json:"allowed"`
	Tuples   []tuple           `json:"tuples"`            // with those types: the allowed ones, or if none is, all
	Changes  []targetChange    `json:"changes"`           // the smallest first
	Nearest  []tuple           `json:"nearest"`           // if no tuple has those types
	Reasons  []string          `json:"reasons,omitempty"` // why the answer is no, where the tuples do not show it
	Notes    []string          `json:"notes,omitempty"`

	spec   *spec.Spec
	op     *spec.Operator
	target *spec.Target
	terms  []term
}

type targetChange struct {
	Target  string   `json:"target"`
	Version string   `json:"version,omitempty"` // if it must be raised
	Add     []string `json:"add"`
}

// Explain answers for words of the form ARG=TYPE. With no target, it says whether any target allows them.
func Explain(s *spec.Spec, op *spec.Operator, words []string, target *spec.Target) (*Explanation, error) {
	q, err := parseQuestion(s, op, words)
	if err != nil {
		return nil, err
	}
	e := &Explanation{
		head: newHead(s, target), Operator: op.Name, Asked: map[string]string{}, Notes: q.notes,
		Tuples: []tuple{}, Changes: []targetChange{}, Nearest: []tuple{},
		spec: s, op: op, target: target, terms: q.terms,
	}
	for _, t := range e.terms {
		e.Asked[t.name] = string(t.want)
		e.remarkOn(t)
	}
	closest, distance := e.closest()
	allowed := e.allowedAmong(closest)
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

// remarkOn adds what the tuples will not show of a term.
func (e *Explanation) remarkOn(t term) {
	if t.kind == fixedType && t.arg.ElementType != string(t.want) {
		e.Reasons = append(e.Reasons, fmt.Sprintf("%s is always %s", t.name, spec.Type(t.arg.ElementType).Short()))
	}
	if t.arg != nil && lacks(e.target, offers.From(t.arg.Requires)) {
		e.Reasons = append(e.Reasons, fmt.Sprintf("the argument %s needs %s", t.arg, t.arg.Requires))
	}
	if t.isValue() && len(e.terms) > 1 {
		e.Notes = append(e.Notes,
			"the XML does not say which types go with "+t.String()+"; only what that value needs of a target was checked")
	}
}

// closest returns the tuples, among those that somebody offers, that miss the fewest terms, and how many they miss.
func (e *Explanation) closest() (tuples []tuple, distance int) {
	distance = len(e.terms) + 1
	for _, signature := range e.op.Signatures() {
		near, missed := e.closestPart(signature)
		if near == nil || missed > distance {
			continue
		}
		if missed < distance {
			tuples, distance = nil, missed
		}
		tuples = append(tuples, newTuple(e.op, near, e.withNeeds(near.Offers())))
	}
	return tuples, distance
}

// closestPart narrows a signature, since its tuples can differ in a symbol that is no argument's type.
// It returns nil if nobody offers the signature.
func (e *Explanation) closestPart(signature *spec.Signature) (near *spec.Signature, distance int) {
	for _, candidate := range signature.Tuples {
		if len(candidate.Requires) == 0 {
			continue
		}
		missed := e.misses(candidate)
		if near == nil || missed < distance {
			near, distance = &spec.Signature{Types: signature.Types}, missed
		}
		if missed == distance {
			near.Tuples = append(near.Tuples, candidate)
		}
	}
	return near, distance
}

func (e *Explanation) misses(candidate *spec.Tuple) int {
	count := 0
	for _, t := range e.terms {
		if !t.fits(candidate) {
			count++
		}
	}
	return count
}

// withNeeds adds to each offer what the arguments and the enum values need that the question names.
func (e *Explanation) withNeeds(list []spec.Offer) []spec.Offer {
	for _, t := range e.terms {
		if t.arg != nil && len(t.arg.Requires) > 0 {
			list = offers.Both(list, offers.From(t.arg.Requires))
		}
		if len(t.needs) > 0 {
			list = offers.Both(list, offers.From(t.needs))
		}
	}
	return list
}

func (e *Explanation) allowedAmong(tuples []tuple) []tuple {
	isRefused := func(t tuple) bool { return len(takenBy(e.target, t.folded.Offers)) == 0 }
	return slices.DeleteFunc(slices.Clone(tuples), isRefused)
}

// changes returns the ways to make the target allow one of the tuples, the smallest first.
func (e *Explanation) changes(tuples []tuple) []targetChange {
	changes := []targetChange{}
	if e.target == nil {
		return changes
	}
	var ways []spec.Offer
	for _, t := range tuples {
		ways = append(ways, t.folded.Offers...)
	}
	for _, larger := range offers.Grow(e.spec, e.target, ways) {
		changes = append(changes, changeBetween(e.target, larger))
	}
	slices.SortStableFunc(changes, func(a, b targetChange) int { return cmp.Compare(a.size(), b.size()) })
	return changes
}

func changeBetween(target, larger *spec.Target) targetChange {
	change := targetChange{Target: larger.String(), Add: []string{}}
	if larger.Version != target.Version {
		change.Version = larger.Version.String()
	}
	held := slices.Concat(target.Profiles, target.Extensions)
	for _, name := range slices.Concat(larger.Profiles, larger.Extensions) {
		if !slices.Contains(held, name) {
			change.Add = append(change.Add, name)
		}
	}
	return change
}

// size counts the steps: one for each name, and one for the version.
func (c targetChange) size() int {
	if c.Version != "" {
		return len(c.Add) + 1
	}
	return len(c.Add)
}
