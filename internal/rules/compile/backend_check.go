package compile

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tosagen/tosagen/internal/input/yamlfile"
	"github.com/tosagen/tosagen/internal/phrase"
	"github.com/tosagen/tosagen/internal/rules/check"
	"github.com/tosagen/tosagen/spec"
)

// maxBackendSteps bounds the work on a whole file, since a rule is bound once for each of its operators.
const maxBackendSteps = 2_000_000

// trial is one rule of a backend, bound to each of its operators as the target has them.
type trial struct {
	*backendReader
	rule *restriction
	at   yamlfile.Node

	faults    map[spec.Pos]*bindFault
	available map[*typeChoice][]spec.Type // all that the target has for each subject
	reads     reads
	inScope   bool // some operation within the maxima could meet the rule's "if"
	canFail   bool // some operation could break the rule
	matters   bool // and one within the maxima could
}

// bindFault is the first error at one place, and the other operators that have one there.
type bindFault struct {
	err    error
	others []string
}

// check reports the names that a rule's operators lack, and a whole rule that can never apply.
func (r *backendReader) check(rule *restriction, isWhole bool, at yamlfile.Node) {
	t := r.bindToOperators(rule, at)
	switch {
	case t == nil:
	case len(rule.operators) > 0 && len(t.faults) == 0:
		hasStrayTypes, hasUnknowableReads := t.reportStrayTypes(), t.reportUnknowableReads()
		if hasStrayTypes || hasUnknowableReads || !isWhole {
			return
		}
		t.reportNoEffect()
	case len(rule.operators) == 0 && isWhole:
		at.Errorf("the rule can never apply: %s", r.whyNoOperator(rule.chosen))
	}
}

// bindToOperators gives a rule the operators that the target gets, and reports the names that those lack. It returns
// nil once the file has passed its limit.
func (r *backendReader) bindToOperators(rule *restriction, at yamlfile.Node) *trial {
	rule.operators = slices.DeleteFunc(slices.Clone(rule.chosen), func(name string) bool {
		return r.lowering(name).op.Signatures == nil
	})
	if r.steps > maxBackendSteps {
		return nil
	}
	t := &trial{
		backendReader: r, rule: rule, at: at,
		faults: map[spec.Pos]*bindFault{}, available: map[*typeChoice][]spec.Type{}, reads: newReads(),
	}
	for _, name := range rule.operators {
		t.try(name)
		if r.steps > maxBackendSteps {
			at.Errorf("written out for all their operators, the rules pass the limit of %d terms", maxBackendSteps)
			return nil
		}
	}
	t.reportFaults()
	return t
}

// lowering returns an operator as the target has it, or whole if the target is invalid.
func (r *backendReader) lowering(operator string) *lowering {
	if r.lowerings[operator] == nil {
		whole := newLowering(r.program, BuiltinConditions(), r.program.Spec.Operator(operator))
		r.lowerings[operator] = whole.narrowedTo(r.Target)
	}
	return r.lowerings[operator]
}

func (r *backendReader) whyNoOperator(chosen []string) string {
	if len(chosen) == 0 || r.Target == nil {
		return "it is left with no operator"
	}
	lacks := check.For(r.program, r.Target).Lacks(r.program.Operator(chosen[0]).Offers())
	return fmt.Sprintf("%s gets none of its operators, as %s %s; delete the rule", r.Target, chosen[0], lacks)
}

func (t *trial) try(operator string) {
	l := t.lowering(operator)
	bound := l.bindRestriction(t.rule)
	t.steps += bound.steps
	for pos, err := range bound.faults {
		if t.faults[pos] == nil {
			t.faults[pos] = &bindFault{err: err}
		} else {
			t.faults[pos].others = append(t.faults[pos].others, operator)
		}
	}
	for choice, types := range bound.types {
		t.available[choice] = append(t.available[choice], types...)
	}
	if len(bound.faults) > 0 {
		return
	}
	t.rule.coversAnyType = t.rule.coversAnyType || bound.coversAnyType
	t.reads.note(l.op, bound)
	if t.matters {
		return
	}
	t.steps += bound.holds.Terms // spans see definitions written out, which binding did not
	withMaxima := newSubstitution(t.Level.Maxima)
	legal, holds := l.legalSpans(t.Backend, withMaxima), withMaxima.in(bound.holds)
	t.inScope = t.inScope || legal.canFail(withMaxima.in(bound.excused))
	t.canFail = t.canFail || spans{}.canFail(holds)
	t.matters = legal.canFail(holds)
}

func (t *trial) reportFaults() {
	for pos, fault := range t.faults {
		message := fault.err.Error()
		if len(t.rule.operators) > 1 {
			message = fault.describe(len(t.rule.operators))
		}
		t.at.ErrorfAt(pos, "%s", message)
	}
}

func (f *bindFault) describe(operators int) string {
	const mostShown = 4
	switch count := len(f.others); {
	case count+1 == operators:
		return fmt.Sprintf("%v (and so for the rule's other operators)", f.err)
	case count == 0:
		return fmt.Sprintf(`%v (or leave the operator out with "except")`, f.err)
	case count > mostShown:
		shown := strings.Join(f.others[:mostShown], ", ")
		return fmt.Sprintf(`%v (and so for %s and %d more; leave them out with "except")`,
			f.err, shown, count-mostShown)
	}
	return fmt.Sprintf(`%v (and so for %s; leave them out with "except")`, f.err, strings.Join(f.others, ", "))
}

// reportStrayTypes reports each listed type that the target gives its subject in none of the rule's operators.
func (t *trial) reportStrayTypes() (found bool) {
	for _, choice := range t.rule.types {
		available := slices.Compact(slices.SortedFunc(slices.Values(t.available[choice]), spec.Type.Compare))
		available = slices.DeleteFunc(available, func(t spec.Type) bool { return !t.IsData() })
		for i, listed := range choice.types {
			if slices.Contains(available, listed) {
				continue
			}
			found = true
			t.at.ErrorfAt(choice.places[i], "a backend only narrows, and its target has no %s for %s of %s%s",
				listed.Short(), choice.subject, t.subjectText(), availableText(available))
		}
	}
	return found
}

func availableText(available []spec.Type) string {
	if len(available) == 0 {
		return ""
	}
	return "; it has " + strings.Join(shortNames(available), ", ")
}

func (t *trial) subjectText() string {
	if len(t.rule.operators) == 1 {
		return t.rule.operators[0]
	}
	return "these " + phrase.Count(len(t.rule.operators), "operator")
}

func (t *trial) reportNoEffect() {
	switch {
	case t.matters:
	case !t.inScope && t.rule.guard != nil:
		t.at.ErrorfAt(t.rule.places["if"], "the rule can never apply: %s is false for every operation of %s that "+
			"the target and the maxima allow; correct it, or delete the rule", t.rule.guard.Text, t.subjectText())
	case !t.inScope:
		t.at.ErrorfAt(t.rule.places["for"], "the rule can never apply: its loop has no item for %s; "+
			"correct it, or delete the rule", t.subjectText())
	case t.canFail:
		t.Warnings.Addf(t.rule.Pos, "the rule refuses nothing that the ranks and the maxima allow for %s",
			t.subjectText())
	case t.rule.require != nil:
		t.at.ErrorfAt(t.rule.places["require"], "the rule can never apply: %s is true for every operation of %s that "+
			"it is for; correct it, or delete the rule", t.rule.require.Text, t.subjectText())
	default:
		// A vendor may well restate the target's types, for the table's readers.
		t.Warnings.Addf(t.rule.places["types"], "the rule refuses nothing: the target has no other types for %s",
			t.subjectText())
	}
}
