package compile

import (
	"errors"
	"fmt"
	"slices"

	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/spec"
)

// bindConditions adds the conditions that the operator has in this revision, and notes what they do not cover.
func (l *lowering) bindConditions(c *Conditions) {
	s, source := l.program.Spec, l.op.Spec
	if !c.applyTo(s) {
		return
	}
	if !c.mentions(source.Name) {
		l.unchecked(source.Pos, "any ERROR_IF condition", fmt.Errorf("%s do not name the operator", c.describe()))
	} else if err := c.compareRecords(source); err != nil {
		l.unchecked(source.Pos, "any rule that came with its new arguments", err)
	}
	for _, fact := range c.facts {
		if fact.operators.has(source) {
			l.bindFact(fact)
		}
	}
	conditions, own := l.conditionsOf(c)
	for _, condition := range conditions {
		if !l.hasVersionOf(condition.condition) {
			continue
		}
		assertions, err := condition.binder.bind(condition.condition, rules.RuleCondition)
		if err != nil {
			l.unchecked(condition.Pos, "the condition "+condition.Name, err)
		}
		l.assertions = append(l.assertions, assertions...)
	}
	if result := own.definitions[resultName]; result != nil {
		own.bindResult(result)
	}
	l.op.Summary = own.summarize(conditions)
}

// conditionsOf returns the operator's conditions, and the binder of the file's own. Inherited conditions have another,
// so that no name which the file defines changes their meaning.
func (l *lowering) conditionsOf(c *Conditions) (conditions []boundCondition, own *binder) {
	inherited, own := l.newBinder(), l.newBinder()
	for i, g := range c.groups {
		if !g.operators.has(l.op.Spec) || !l.isRevisionOf(g) {
			continue
		}
		b, removed := own, []string(nil)
		if i < c.inherited {
			b, removed = inherited, c.removed
		}
		for _, d := range g.rules().definitions {
			b.definitions[d.name], own.definitions[d.name] = d, d
		}
		for _, condition := range g.rules().conditions {
			if !slices.Contains(removed, condition.Name) {
				conditions = withCondition(conditions, boundCondition{condition, b})
			}
		}
	}
	return conditions, own
}

// isRevisionOf reports whether the operator has the name that a group asks for. No revision that the file knows may
// have the name, and then it is likely a slip.
func (l *lowering) isRevisionOf(g *group) bool {
	name := g.rules().with
	if g.isFor(l.op.Spec) {
		return true
	}
	isRecorded := func(r argumentRecord) bool { return hasName(r.arguments, name) }
	if !g.operators.all && !slices.ContainsFunc(l.conditions.recordsOf(l.op.Spec.Name), isRecorded) {
		l.unchecked(g.operators.pos, "an item of the conditions",
			fmt.Errorf("it is for revisions with %q, which neither this one nor any in written-for has", name))
	}
	return false
}

// hasVersionOf reports whether a condition holds for some version that the revision describes.
func (l *lowering) hasVersionOf(c *condition) bool {
	s := l.program.Spec
	hasEnded := !c.Until.IsZero() && c.Until.Compare(s.Versions()[0]) < 0
	return c.Since.Compare(s.Version) <= 0 && !hasEnded
}

func (c *Conditions) describe() string {
	if c.pos.File == builtinConditionsName {
		return "the built-in conditions"
	}
	return "the conditions in " + c.pos.File
}

// bindFact lets only targets from some version on set an optional argument. A flag that is false is not set.
func (l *lowering) bindFact(fact *argumentFact) {
	source := l.op.Spec.Argument(fact.argument)
	isRevisionTooOld := fact.since.Compare(l.program.Spec.Version) > 0
	switch {
	case source == nil && !fact.since.IsZero() && (isRevisionTooOld || fact.rank == nil):
		l.op.LaterArguments = append(l.op.LaterArguments, fact.argument)
		return
	case isRevisionTooOld, source == nil && fact.rank == nil:
		return // an argument that is not there cannot be set
	case source == nil:
		l.unchecked(fact.pos, "the rank of "+fact.argument, errors.New("the operator has no such argument"))
		return
	case fact.since.IsZero():
		return
	case !source.Optional:
		l.unchecked(fact.pos, "the version of "+fact.argument, errors.New("the argument is not optional"))
		return
	}
	arg := l.argument(source)
	arg.Since = fact.since
	setting := node(rules.KindGiven, arg.Expr())
	if arg.IsFlag() {
		setting = l.content(arg)
	}
	needs := l.fromVersion(fact.since)
	if len(needs) > 0 {
		l.add(rules.Assertion{
			Rule: rules.RuleArguments, Argument: arg, Holds: or(isSet(setting).mayFail, meets(needs)), Needs: needs,
			Message: message("setting it %s", rules.Part{Kind: rules.PartLacks}), Pos: fact.pos,
			Text: "is set only since " + fact.since.String(),
		})
	}
}

// fromVersion returns what a target needs to be of a version or a newer one, or nil if every target is.
func (l *lowering) fromVersion(since spec.Version) []spec.Offer {
	versions := l.program.Spec.Versions()
	first := slices.IndexFunc(versions, func(v spec.Version) bool { return v.Compare(since) >= 0 })
	if first <= 0 {
		return nil
	}
	var choice []spec.Offer
	for _, version := range versions[first:] {
		if !slices.ContainsFunc(choice, func(o spec.Offer) bool { return version.Includes(o.Version) }) {
			choice = append(choice, spec.Offer{Version: version})
		}
	}
	return choice
}

// afterVersion returns what a target needs to be newer than a version. It returns nil for the zero version, and if no
// target is newer.
func (l *lowering) afterVersion(last spec.Version) []spec.Offer {
	if last.IsZero() {
		return nil
	}
	return l.fromVersion(spec.Version{Major: last.Major, Minor: last.Minor + 1})
}
