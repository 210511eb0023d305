package diff

import (
	"slices"
	"strings"

	"github.com/tosagen/tosagen/internal/tuples/align"
	"github.com/tosagen/tosagen/internal/tuples/offers"
	"github.com/tosagen/tosagen/spec"
)

// respellings are breaking: targets, models and generated code hold the old names.
func (c *comparison) respellings(all []align.Respelling) {
	for _, r := range all {
		users, pos := c.usersOf(r)
		if c.target != nil && len(c.relevant(users)) == 0 {
			continue
		}
		old, now := spec.Type(r.Old).Short(), spec.Type(r.New).Short()
		s := c.about(subjectOf(r), pos, offers.Experimental(c.old, c.relevant(users)))
		change := s.add(Breaking, string(r.Sort)+"-respelled", "is now spelled %s", now)
		change.Old, change.New = r.Old, r.New
		// A type takes its extensions and its block-scaled type along.
		i := slices.IndexFunc(all, func(other align.Respelling) bool {
			from, to := spec.Type(other.Old).Short(), spec.Type(other.New).Short()
			followed := strings.Replace(strings.ToLower(old), from, to, 1)
			return other != r && other.Sort == align.Type && strings.EqualFold(followed, now)
		})
		if i >= 0 {
			change.partOf = subjectOf(all[i])
		}
	}
}

func subjectOf(r align.Respelling) string {
	if r.Sort == align.Type {
		return "type " + spec.Type(r.Old).Short()
	}
	return r.Old
}

// usersOf returns who used the old name, and where the new one stands.
func (c *comparison) usersOf(r align.Respelling) ([]spec.Offer, spec.Pos) {
	switch r.Sort {
	case align.Profile:
		return []spec.Offer{{Requires: spec.Alternative{Profiles: []string{r.New}}}}, c.new.Profile(r.New).Pos
	case align.Extension:
		return []spec.Offer{{Requires: spec.Alternative{Extensions: []string{r.New}}}}, c.new.Extension(r.New).Pos
	case align.Operator:
		return allOffers(c.old.Operator(r.New)), c.new.Operator(r.New).Pos
	}
	pos := c.new.Pos
	if tuples := tuplesWith(c.new, spec.Type(r.New)); tuples != nil {
		pos = tuples[0].Row.Pos
	}
	return offersOfAny(tuplesWith(c.old, spec.Type(r.New))), pos
}

// tuplesWith returns the tuples that hold a type, and all those of an operator that has it as a fixed type.
func tuplesWith(side *spec.Spec, t spec.Type) []*spec.Tuple {
	var tuples []*spec.Tuple
	hasType := func(arg *spec.Argument) bool { return arg.ElementType == string(t) }
	for _, op := range side.Operators {
		isFixed := slices.ContainsFunc(op.Arguments, hasType)
		for _, tuple := range op.Tuples() {
			if isFixed || slices.Contains(tuple.Types, t) {
				tuples = append(tuples, tuple)
			}
		}
	}
	return tuples
}
