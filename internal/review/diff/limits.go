package diff

import (
	"slices"

	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/spec"
)

// check is a level limit, and what it means however it is spelled.
type check struct {
	rules.Limit
	words   string // as written, without spaces
	literal string // by the arguments that it measures; the words if a name does not resolve
	shared  string // likewise, but the same under each argument that shares the dimension or the shape
}

func checks(op terms) []check {
	var list []check
	for _, arg := range op.Arguments {
		for _, limit := range arg.LevelLimits {
			words := withoutSpaces(limit.String())
			c := check{limit, words, words, words}
			if limit.Error == nil {
				c.literal = formula(limit.Expr, place) + " <= " + limit.Maximum
				c.shared = formula(limit.Expr, op.name) + " <= " + limit.Maximum
			}
			list = append(list, c)
		}
	}
	return list
}

// measures reports whether an expression reads such an argument.
func measures(e *spec.Expr, isSuch func(*spec.Argument) bool) bool {
	switch {
	case e == nil:
		return false
	case e.Argument != nil:
		return isSuch(e.Argument)
	}
	return measures(e.Left, isSuch) || measures(e.Right, isSuch)
}

// limitComparison matches the level checks of two revisions of an operator.
type limitComparison struct {
	subject
	before, after        terms
	oldChecks, newChecks []check
}

func (s subject) limits(before, after terms) {
	l := limitComparison{s, before, after, checks(before), checks(after)}
	reported := len(s.changes)
	for i, c := range l.oldChecks {
		if isRepeat := slices.ContainsFunc(l.oldChecks[:i], l.sameAs(c)); !isRepeat {
			l.reportOld(c)
		}
	}
	for i, c := range l.newChecks {
		if isRepeat := slices.ContainsFunc(l.newChecks[:i], l.sameAs(c)); !isRepeat {
			l.reportNew(c)
		}
	}
	if len(s.changes) == reported {
		s.movedLimits(before.Spec, after.Spec)
	}
}

// isKept reports whether both revisions have an argument.
func (l limitComparison) isKept(arg *spec.Argument) bool {
	return l.before.argument(arg.Name) != nil && l.after.argument(arg.Name) != nil
}

func (l limitComparison) sameAs(c check) func(check) bool {
	return func(other check) bool {
		// The same words stay the same check when the argument that they refer to is renamed.
		bothResolve := c.Error == nil && other.Error == nil
		bothMeasureKept := measures(c.Expr, l.isKept) && measures(other.Expr, l.isKept)
		isRenamed := c.words == other.words && bothResolve && !bothMeasureKept
		return c.literal == other.literal || c.shared == other.shared || isRenamed
	}
}

// reportOld reports a check of the old side if the new side does not make it.
func (l limitComparison) reportOld(c check) {
	if slices.ContainsFunc(l.newChecks, l.sameAs(c)) {
		return
	}
	const kind = "limit-removed"
	sameWords := find(l.newChecks, c.hasWordsOf)
	switch {
	case sameWords != nil && sameWords.Error != nil:
		l.at(sameWords.Pos).add(Breaking, kind, "the level check %s no longer applies: %v", c.Limit, sameWords.Error)
	case sameWords == nil || c.Error == nil:
		l.at(c.Pos).add(Breaking, kind, "the level check %s is gone", c.Limit)
	}
}

// reportNew reports a check of the new side if the old side lacked it, or spelled it otherwise.
func (l limitComparison) reportNew(c check) {
	was := find(l.oldChecks, l.sameAs(c))
	hadWords := slices.ContainsFunc(l.oldChecks, c.hasWordsOf)
	isNewOption := func(arg *spec.Argument) bool { return arg.Optional && !l.isKept(arg) }
	switch {
	case hadWords && was != nil: // it is unchanged
	case hadWords && c.Error != nil: // reportOld says that it no longer applies
	case was != nil:
		l.at(c.Pos).add(Editorial, kindLimitRespelled, "the level check on %s is now spelled %s", was.Value, c.Value)
	case measures(c.Expr, isNewOption), l.boundsOnlyNewRanks(c):
		l.at(c.Pos).add(Additive, "limit-added", "new level check %s", c.Limit)
	default:
		l.at(c.Pos).add(Breaking, "limit-added", "new level check %s", c.Limit)
	}
}

const kindLimitRespelled = "limit-respelled"

func (c check) hasWordsOf(other check) bool { return c.words == other.words }

func find(list []check, matches func(check) bool) *check {
	if i := slices.IndexFunc(list, matches); i >= 0 {
		return &list[i]
	}
	return nil
}

// movedLimits reports the checks that mean the same as before, but stand under other arguments, or more or less often.
func (s subject) movedLimits(before, after *spec.Operator) {
	written := func(arg *spec.Argument) []string {
		var all []string
		for _, limit := range arg.Limits {
			all = append(all, withoutSpaces(limit.String()))
		}
		slices.Sort(all)
		return all
	}
	for _, now := range common(after, before) {
		if !slices.Equal(written(before.Argument(now.Name)), written(now)) {
			s.at(now.Pos).add(Editorial, kindLimitRespelled, "the level checks under %s differ, to the same effect",
				now.Name)
		}
	}
}
