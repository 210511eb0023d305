package query

import (
	"fmt"
	"slices"

	"github.com/tosagen/tosagen/internal/review/digest"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/internal/rules/check"
	"github.com/tosagen/tosagen/internal/rules/tree"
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
	Nearest  []tuple           `json:"nearest"`           // if no tuple has those types, or conditions rule all out
	Broken   []brokenCondition `json:"broken,omitempty"`  // those conditions
	Reasons  []string          `json:"reasons,omitempty"` // why the answer is no, where the tuples do not show it
	Notes    []string          `json:"notes,omitempty"`

	Unsupported  []string           `json:"unsupported,omitempty"`  // why a backend refuses what its target allows
	Restrictions []tree.Restriction `json:"restrictions,omitempty"` // what it may still refuse an allowed operation for

	spec              *spec.Spec
	op                *rules.Operator
	target            *spec.Target
	terms             []term
	isRefusedAnywhere bool // by a device, whatever its target were
}

type brokenCondition struct {
	Name     string `json:"name"`
	Argument string `json:"argument,omitempty"`
	Message  string `json:"message"`
}

// Explain answers for words of the form ARG=TYPE. With no target, it says whether any target allows them.
func Explain(p *rules.Program, op *spec.Operator, words []string, target *spec.Target) (*Explanation, error) {
	q, err := parseQuestion(p.Spec, op, words)
	if err != nil {
		return nil, err
	}
	e := &Explanation{
		head: newHead(p, target), Operator: op.Name, Asked: map[string]string{}, Notes: q.notes,
		Tuples: []tuple{}, Changes: []targetChange{}, Nearest: []tuple{},
		spec: p.Spec, op: p.Operator(op.Name), target: target, terms: q.terms,
	}
	for _, t := range e.terms {
		e.Asked[t.name] = string(t.want)
		e.remarkOn(t)
	}
	e.noteWhatIsUnchecked()

	j := newJudge(p, e.op, target, e.terms)
	exact, broken := e.tuplesAt(0, j)
	allowed := e.allowedAmong(exact)
	switch refusals := e.refusals(broken); {
	case len(allowed) > 0:
		e.Allowed, e.Tuples, e.Restrictions = true, allowed, e.openRestrictions()
	case refusals != nil:
		e.Unsupported, e.Nearest = refusals, e.allowedAmong(e.nearest(j))
	case len(exact) > 0:
		e.Tuples, e.Changes = exact, changes(p, target, offersOf(exact))
		e.remarkOnEnums()
		if p.Backend() != nil {
			e.withdrawUselessChanges(p.OnLargestTarget())
		}
	default:
		e.Nearest, e.Broken = e.nearest(j), distinctConditions(broken)
	}
	return e, nil
}

// withdrawUselessChanges keeps a larger target from being advised where the device's rules would refuse the answer
// there too. The program is the device's, with every profile and extension.
func (e *Explanation) withdrawUselessChanges(larger *rules.Program) {
	op := larger.Operator(e.Operator)
	if reasons := tree.WhyUnsupported(op, larger.Backend()); reasons != nil {
		e.Unsupported, e.Changes = reasons, []targetChange{}
		return
	}
	there := &Explanation{spec: e.spec, op: op, target: larger.Backend().Target, terms: e.terms}
	if tuples, _ := there.tuplesAt(0, newJudge(larger, op, there.target, e.terms)); tuples == nil {
		// The rule's own reason is for the types that the target has, and may not fit these.
		e.Reasons = append(e.Reasons, "its target lacks that, and its rules would refuse it on a larger target too")
		e.Changes, e.isRefusedAnywhere = []targetChange{}, true
	}
}

// refusals returns the reasons of the backend's rules that refuse some tuple with the terms.
func (e *Explanation) refusals(broken []check.Violation) []string {
	refusing := map[*rules.Restriction]bool{}
	for _, v := range broken {
		refusing[v.Assertion.Restriction] = true
	}
	for _, candidate := range e.op.Spec.Tuples() {
		for _, rule := range e.op.Refusals(candidate) {
			refusing[rule] = refusing[rule] || e.misses(candidate) == 0
		}
	}
	var reasons []string
	for _, rule := range e.op.Restrictions() {
		if refusing[rule] && !slices.Contains(reasons, rule.Reason) {
			reasons = append(reasons, rule.Reason)
		}
	}
	return reasons
}

// openRestrictions returns the backend's rules that the allowed tuples do not already show.
func (e *Explanation) openRestrictions() []tree.Restriction {
	var open []tree.Restriction
	for _, rule := range e.op.Restrictions() {
		if !rule.IsOfTypes || !slices.ContainsFunc(e.op.Spec.Tuples(), e.isRefusedBy(rule)) {
			open = append(open, tree.Restriction{Name: rule.Name, Text: rule.Text, Reason: rule.Reason})
		}
	}
	return open
}

func (e *Explanation) isRefusedBy(rule *rules.Restriction) func(*spec.Tuple) bool {
	return func(t *spec.Tuple) bool { return slices.Contains(e.op.Refusals(t), rule) }
}

// remarkOn adds what the tuples will not show of a term.
func (e *Explanation) remarkOn(t term) {
	if t.arg == nil {
		return
	}
	if t.kind == fixedType && t.arg.ElementType != string(t.want) {
		e.Reasons = append(e.Reasons, fmt.Sprintf("%s is always %s", t.name, spec.Type(t.arg.ElementType).Short()))
	}
	arg := e.op.Arguments[slices.Index(e.op.Spec.Arguments, t.arg)]
	needs := digest.Availability(arg)
	if t.kind == flag && *t.number == 0 {
		needs = arg.ExistsFor // a flag that is false is not set, so its version does not count
	}
	if lacks(e.target, needs) {
		e.Reasons = append(e.Reasons, fmt.Sprintf("the argument %s needs %s", arg, spellNeeds(needs)))
	}
}

// remarkOnEnums names each argument that an operation must have, and of whose values the target has none.
func (e *Explanation) remarkOnEnums() {
	for _, arg := range e.op.Arguments {
		if arg.Enum == nil || arg.Optional || lacks(e.target, arg.ExistsFor) {
			continue
		}
		isUsable := func(value *spec.EnumValue) bool { return !lacks(e.target, offers.From(arg.Enum.Requires(value))) }
		if !slices.ContainsFunc(arg.Enum.Values, isUsable) {
			e.Reasons = append(e.Reasons, "it has none of the values of "+arg.Name)
		}
	}
}

// noteWhatIsUnchecked warns where the answer rests on conditions that may be missing.
func (e *Explanation) noteWhatIsUnchecked() {
	if !slices.ContainsFunc(e.terms, term.isForConditions) {
		return
	}
	if e.spec.Version.Major == 0 {
		e.Notes = append(e.Notes,
			"conditions are known from revision 1.0 on, so what goes with a value was not checked")
	}
	e.Notes = append(e.Notes, digest.Unchecked(e.op)...)
}

// tuplesAt returns the tuples that miss just so many terms, that somebody offers, and that the conditions allow.
// It also returns the conditions that rule others out.
func (e *Explanation) tuplesAt(distance int, j *judge) (tuples []tuple, broken []check.Violation) {
	for _, signature := range e.op.Spec.Signatures() {
		// A signature's tuples can differ in a symbol that is no argument's type.
		kept := &spec.Signature{Types: signature.Types}
		var alternatives []spec.Offer
		for _, candidate := range signature.Tuples {
			if e.misses(candidate) != distance || e.op.Refusals(candidate) != nil {
				continue
			}
			v := j.try(candidate)
			broken = append(broken, v.broken...)
			if len(v.alternatives) > 0 {
				kept.Tuples = append(kept.Tuples, candidate)
				alternatives = append(alternatives, v.alternatives...)
			}
		}
		if len(alternatives) > 0 {
			tuples = append(tuples, newTuple(e.op.Spec, kept, offers.Smallest(alternatives)))
		}
	}
	return tuples, broken
}

// nearest returns the tuples that miss the fewest terms: those that the target allows, or if it allows none, all.
func (e *Explanation) nearest(j *judge) []tuple {
	for distance := 1; distance <= len(e.terms); distance++ {
		tuples, _ := e.tuplesAt(distance, j)
		if allowed := e.allowedAmong(tuples); len(allowed) > 0 {
			return allowed
		}
		if len(tuples) > 0 {
			return tuples
		}
	}
	return []tuple{}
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

func (e *Explanation) allowedAmong(tuples []tuple) []tuple {
	isRefused := func(t tuple) bool { return len(takenBy(e.target, t.folded.Offers)) == 0 }
	return slices.DeleteFunc(slices.Clone(tuples), isRefused)
}

func offersOf(tuples []tuple) []spec.Offer {
	var alternatives []spec.Offer
	for _, t := range tuples {
		alternatives = append(alternatives, t.folded.Offers...)
	}
	return alternatives
}

// distinctConditions keeps the first violation of each assertion, since the others differ only in their values.
func distinctConditions(violations []check.Violation) []brokenCondition {
	var broken []brokenCondition
	seen := map[*rules.Assertion]bool{}
	for _, v := range violations {
		if v.Assertion.Condition != nil && !seen[v.Assertion] {
			seen[v.Assertion] = true
			broken = append(broken, brokenCondition{v.Assertion.Condition.Name, v.Argument, v.Message})
		}
	}
	return broken
}
