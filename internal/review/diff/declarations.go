package diff

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tosagen/tosagen/internal/tuples/offers"
	"github.com/tosagen/tosagen/spec"
)

func (c *comparison) declarations() {
	match(c.old.Profiles, c.new.Profiles, c.profile)
	match(c.old.Extensions, c.new.Extensions, c.extension)
	match(c.old.Levels, c.new.Levels, c.level)
	match(c.old.Enums, c.new.Enums, c.enum)
}

// either returns the new one, or else the old.
func either[T any](before, after *T) *T {
	if after != nil {
		return after
	}
	return before
}

// presence reports a declaration that only one side has, and returns whether both have it.
func (s subject) presence(what string, inOld, inNew bool) bool {
	if !inOld {
		s.add(Additive, what+"-added", "new %s", what)
	} else if !inNew {
		s.add(Breaking, what+"-removed", "the %s is gone", what)
	}
	return inOld && inNew
}

func sameWords(a, b string) bool { return slices.Equal(strings.Fields(a), strings.Fields(b)) }

const kindDescription = "description-changed"

func (s subject) description(before, after string) {
	if !sameWords(before, after) {
		s.add(Editorial, kindDescription, "the description changed")
	}
}

func (c *comparison) profile(before, after *spec.Profile) {
	profile := either(before, after)
	if c.target != nil && !slices.Contains(c.target.Profiles, profile.Name) {
		return
	}
	s := c.about(profile.Name, profile.Pos, false)
	if !s.presence("profile", before != nil, after != nil) {
		return
	}
	s.description(before.Title+" / "+before.Description, after.Title+" / "+after.Description)
	if before.Status != after.Status {
		s.add(Editorial, "status-changed", "status %q is now %q", before.Status, after.Status)
	}
}

func (c *comparison) extension(before, after *spec.Extension) {
	extension := either(before, after)
	if c.target != nil && !slices.Contains(c.target.Extensions, extension.Name) {
		return
	}
	// The promise is the old side's to make.
	s := c.about(extension.Name, extension.Pos, either(after, before).Experimental())
	if !s.presence("extension", before != nil, after != nil) {
		return
	}
	s.description(before.Description, after.Description)
	s.access("extension-profiles-changed", "the extension", supported(before), supported(after))
	if before.Status != after.Status {
		class := Editorial
		if after.Experimental() && before.Status != "" {
			class = Breaking
		} else if before.Experimental() && after.Status == "Complete" {
			class = Additive
		}
		change := s.add(class, "status-changed", "status %q is now %q", before.Status, after.Status)
		change.Experimental = false
	}
}

func supported(extension *spec.Extension) []spec.Offer {
	var requirement spec.Requirement
	for _, profile := range extension.Profiles {
		requirement = append(requirement, spec.Alternative{Profiles: []string{profile}})
	}
	return orEveryone(requirement)
}

func (c *comparison) level(before, after *spec.Level) {
	level := either(before, after)
	if c.target != nil && c.target.Level != level.Name {
		return
	}
	s := c.about("level "+level.Name, level.Pos, false)
	if !s.presence("level", before != nil, after != nil) {
		return
	}
	s.description(before.Description, after.Description)
	for _, old := range before.Maxima {
		if now := after.Maximum(old.Name); now == nil {
			s.maximumChange(old.Name, "maximum-removed", "is gone")
		} else if now.Value != old.Value {
			s.maximumChange(old.Name, "maximum-changed", fmt.Sprintf("was %d, and is now %d", old.Value, now.Value))
		}
	}
	for _, now := range after.Maxima {
		if before.Maximum(now.Name) == nil {
			s.add(Additive, "maximum-added", "new maximum %s = %d", now.Name, now.Value)
		}
	}
}

// maximumChange reports a breaking change, unless the maximum limits only operators that the target lacks. One that no
// limit names, such as MAX_NESTING, is for the pseudocode, and so for everyone.
func (s subject) maximumChange(name, kind, what string) {
	all := allUsers(s.old, limitedBy(name))
	if users := s.relevant(all); len(users) > 0 || len(all) == 0 {
		change := s.add(Breaking, kind, "%s %s", name, what)
		change.Experimental = offers.Experimental(s.old, users)
	}
}

func limitedBy(maximum string) func(*spec.Argument) bool {
	return func(arg *spec.Argument) bool {
		// MAX_RANK and the size of a tensor bind arguments that have no limit of their own too.
		return maximum == "MAX_RANK" || maximum == "MAX_LOG2_SIZE" ||
			slices.ContainsFunc(arg.Limits, func(limit *spec.Limit) bool { return limit.Maximum == maximum })
	}
}

// users returns the relevant ones of allUsers.
func (c *comparison) users(side *spec.Spec, uses func(*spec.Argument) bool) []spec.Offer {
	return c.relevant(allUsers(side, uses))
}

// allUsers returns the offers of the operators that have such an argument.
func allUsers(side *spec.Spec, uses func(*spec.Argument) bool) []spec.Offer {
	var list []spec.Offer
	for _, op := range side.Operators {
		if slices.ContainsFunc(op.Arguments, uses) {
			list = append(list, allOffers(op)...)
		}
	}
	return list
}

func (c *comparison) enum(before, after *spec.Enum) {
	enum := either(before, after)
	uses := func(arg *spec.Argument) bool { return arg.Enum != nil && arg.Enum.Name == enum.Name }
	if c.target != nil && len(c.users(c.old, uses))+len(c.users(c.new, uses)) == 0 {
		return
	}
	side, promised := c.old, before
	if before == nil {
		side, promised = c.new, after
	}
	hasOnlyExperimentalUsers := offers.Experimental(side, c.users(side, uses))
	needsExperimental := promised.Extension != "" && side.Extension(promised.Extension).Experimental()
	s := c.about("enum "+enum.Name, enum.Pos, hasOnlyExperimentalUsers || needsExperimental)
	if !s.presence("enum", before != nil, after != nil) {
		return
	}
	reported := len(c.changes)
	reworded := !sameWords(before.Description, after.Description)
	match(before.Values, after.Values, func(old, now *spec.EnumValue) {
		s.at(either(old, now).Pos).enumValue(before, after, old, now)
		if old != nil && now != nil && !sameWords(old.Description, now.Description) {
			reworded = true
		}
	})
	if len(c.changes) == reported && before.Extension != after.Extension && c.target == nil {
		s.add(Editorial, "enum-respelled", "the extension of the whole enum was %s, and is now %s, to the same effect",
			cmp.Or(before.Extension, notGiven), cmp.Or(after.Extension, notGiven))
	}
	if reworded {
		s.add(Editorial, kindDescription, "descriptions changed")
	}
}

func (s subject) enumValue(before, after *spec.Enum, old, now *spec.EnumValue) {
	var had, has []spec.Offer
	if old != nil {
		had = s.relevant(orEveryone(before.Requires(old)))
	}
	if now != nil {
		has = s.relevant(orEveryone(after.Requires(now)))
	}
	switch {
	case len(had)+len(has) == 0:
	case old == nil:
		s.takenBy(s.new, has).add(Additive, "enum-value-added", "new value %s = %d", now.Name, now.Value)
	case now == nil:
		s.takenBy(s.old, had).add(Breaking, "enum-value-removed", "the value %s is gone", old.Name)
	default:
		if old.Value != now.Value {
			const format = "%s was %d, and is now %d"
			s.takenBy(s.old, had).add(Breaking, "enum-value-changed", format, old.Name, old.Value, now.Value)
		}
		s.access("enum-value-changed", now.Name, had, has)
	}
}
