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

func (s subject) limits(before, after terms) {
	old, now := checks(before), checks(after)
	isKept := func(arg *spec.Argument) bool {
		return before.argument(arg.Name) != nil && after.argument(arg.Name) != nil
	}
	isNewOption := func(arg *spec.Argument) bool { return arg.Optional && !isKept(arg) }
	sameAs := func(c check) func(check) bool {
		return func(other check) bool {
			// The same words stay the same check when the argument that they refer to is renamed.
			bothResolve := c.Error == nil && other.Error == nil
			bothMeasureKept := measures(c.Expr, isKept) && measures(other.Expr, isKept)
			isRenamed := c.words == other.words && bothResolve && !bothMeasureKept
			return c.literal == other.literal || c.shared == other.shared || isRenamed
		}
	}
	reported := len(s.changes)
	for i, c := range old {
		if slices.ContainsFunc(old[:i], sameAs(c)) || slices.ContainsFunc(now, sameAs(c)) {
			continue
		}
		if kept := find(now, c.hasWordsOf); kept == nil || kept.Error == nil && c.Error == nil {
			s.at(c.Pos).add(Breaking, "limit-removed", "the level check %s is gone", c.Limit)
		} else if kept.Error != nil {
			s.at(kept.Pos).add(Breaking, "limit-removed", "the level check %s no longer applies: %v", c.Limit,
				kept.Error)
		}
	}
	for i, c := range now {
		was := find(old, sameAs(c))
		switch hadWords := slices.ContainsFunc(old, c.hasWordsOf); {
		case slices.ContainsFunc(now[:i], sameAs(c)), hadWords && (was != nil || c.Error != nil):
		case was != nil:
			s.at(c.Pos).add(Editorial, kindLimitRespelled, "the level check on %s is now spelled %s", was.Value,
				c.Value)
		case measures(c.Expr, isNewOption):
			s.at(c.Pos).add(Additive, "limit-added", "new level check %s", c.Limit)
		default:
			s.at(c.Pos).add(Breaking, "limit-added", "new level check %s", c.Limit)
		}
	}
	if len(s.changes) == reported {
		s.movedLimits(before.Model, after.Model)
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
