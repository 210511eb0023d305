package diff

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tosagen/tosagen/spec"
)

// arguments leaves the types of the given columns to the comparison of tuples.
func (s subject) arguments(before, after *spec.Operator, columns []string) {
	var reworded []string
	match(before.Arguments, after.Arguments, func(old, now *spec.Argument) {
		s := s.at(either(old, now).Pos)
		switch {
		case old == nil && now.Optional && now.Category == spec.Attribute:
			s.add(Additive, "argument-added", "new optional attribute %s", now.Name)
		case old == nil:
			s.add(Breaking, "argument-added", "new %s %s, which is no optional attribute", now.Category, now.Name)
		case now == nil:
			s.add(Breaking, "argument-removed", "the %s %s is gone", old.Category, old.Name)
		default:
			s.argument(old, now)
			if !slices.Contains(columns, now.Name) {
				s.fixedType(old, now, slices.Contains(before.Symbols, old.Symbol()) != slices.Contains(after.Symbols, now.Symbol()))
			}
			s.constant(before, old, now)
			if a, b := old.ValueNames(), now.ValueNames(); isReordered(a, b) {
				s.add(Breaking, "argument-values-changed", "the values of %s were %v, and are now %v", now.Name, a, b)
			}
			if !sameWords(old.Description, now.Description) {
				reworded = append(reworded, now.Name)
			}
		}
	})
	old, now := common(before, after), common(after, before)
	if !slices.EqualFunc(old, now, func(a, b *spec.Argument) bool { return a.Name == b.Name }) {
		s.add(Breaking, "argument-order-changed", "the order of arguments was %v, and is now %v", old, now)
	}
	s.shapes(old, after)
	if reworded != nil {
		s.add(Editorial, kindDescription, "the description of %s changed", strings.Join(reworded, ", "))
	}
}

// common returns the arguments that the other revision has too.
func common(op, other *spec.Operator) []*spec.Argument {
	return slices.DeleteFunc(slices.Clone(op.Arguments), func(arg *spec.Argument) bool { return other.Argument(arg.Name) == nil })
}

func (s subject) argument(old, now *spec.Argument) {
	if a, b := categories(old), categories(now); a != b {
		s.add(Breaking, "argument-category-changed", "%s was an %s, and is now an %s", now.Name, a, b)
	}
	if a, b := form(old), form(now); a != b {
		s.add(Breaking, "argument-kind-changed", "%s was %s, and is now %s", now.Name, a, b)
	}
	if old.Optional && !now.Optional {
		s.add(Breaking, "argument-optional-changed", "%s is no longer optional", now.Name)
	} else if now.Optional && !old.Optional {
		s.add(Additive, "argument-optional-changed", "%s is now optional", now.Name)
	}
	s.access("argument-requirement-changed", now.Name, orEveryone(old.Requires), orEveryone(now.Requires))
}

func categories(arg *spec.Argument) string {
	var parts []string
	for _, c := range arg.Categories {
		if parts = append(parts, string(c.Category)); len(arg.Categories) > 1 {
			parts[len(parts)-1] += fmt.Sprint(" in ", slices.Sorted(slices.Values(c.Profiles)))
		}
	}
	slices.Sort(parts)
	return strings.Join(parts, " or an ")
}

// form describes an argument's kind and rank. A tensor attribute of rank 0 is only another notation for a value.
func form(arg *spec.Argument) string {
	isValue := arg.Kind == spec.KindScalar || arg.Kind == spec.KindEnum
	hasNoRank := arg.Rank == nil && arg.Shape == "" || arg.Rank != nil && arg.Rank.Max == spec.RankBound{}
	switch {
	case isValue || arg.Kind == spec.KindTensor && arg.Category == spec.Attribute && hasNoRank:
		return "a single value"
	case arg.Rank == nil:
		return "a " + arg.Type
	}
	return fmt.Sprintf("a %s of rank %s", arg.Type, arg.Rank)
}

// fixedType lets a name change that is neither a data type nor an enum, for such a name is only a symbol; but not if
// the rows give the argument's type on one side only.
func (s subject) fixedType(old, now *spec.Argument, inOneSidesRows bool) {
	concrete := func(arg *spec.Argument) string {
		if arg.Enum != nil {
			return arg.Enum.Name
		}
		if spec.Type(arg.ElementType).Bits() > 0 {
			// Old revisions write int32_t for i32_t.
			return strings.Replace(" "+arg.ElementType, " int", " i", 1)[1:]
		}
		return ""
	}
	if a, b := concrete(old), concrete(now); a != b || inOneSidesRows && old.ElementType != now.ElementType {
		s.add(Breaking, "argument-type-changed", "the type of %s was %s, and is now %s", now.Name,
			cmp.Or(a, old.ElementType, "not given"), cmp.Or(b, now.ElementType, "not given"))
	}
}
