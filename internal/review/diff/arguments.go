package diff

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tosagen/tosagen/internal/tuples/offers"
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
			s.add(Breaking, "argument-added", "new %s %s, which old models lack", now.Category, now.Name)
		case now == nil:
			s.add(Breaking, "argument-removed", "the %s %s is gone", old.Category, old.Name)
		default:
			reported := len(s.changes)
			s.argument(old, now)
			s.types(before, after, now.Name, columns)
			s.constant(before, old, now)
			if len(s.changes) == reported {
				s.notation(old, now)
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
	if reworded != nil {
		s.add(Editorial, kindDescription, "the description of %s changed", strings.Join(reworded, ", "))
	}
}

// common returns the arguments that the other revision has too.
func common(op, other *spec.Operator) []*spec.Argument {
	return slices.DeleteFunc(slices.Clone(op.Arguments), func(arg *spec.Argument) bool {
		return other.Argument(arg.Name) == nil
	})
}

func (s subject) argument(old, now *spec.Argument) {
	if a, b := categories(old), categories(now); a != b {
		s.add(Breaking, "argument-category-changed", "%s was an %s, and is now an %s", now.Name, a, b)
	}
	if a, b := form(old), form(now); a != b {
		class := Breaking
		if s.widensRank(old, now) {
			class = Additive
		}
		s.add(class, "argument-kind-changed", "%s was %s, and is now %s", now.Name, a, b)
	}
	if old.Optional && !now.Optional {
		s.add(Breaking, "argument-optional-changed", "%s is no longer optional", now.Name)
	} else if now.Optional && !old.Optional {
		s.add(Additive, "argument-optional-changed", "%s is now optional", now.Name)
	}
	s.access("argument-requirement-changed", now.Name, orEveryone(old.Requires), orEveryone(now.Requires))
	if a, b := old.ValueNames(), now.ValueNames(); isReordered(a, b) {
		s.add(Breaking, "argument-values-changed", "the values of %s were %v, and are now %v", now.Name, a, b)
	}
}

// notation reports what is written differently in an argument whose meaning is the same.
func (s subject) notation(old, now *spec.Argument) {
	rank := func(arg *spec.Argument) string {
		if arg.Rank == nil {
			return ""
		}
		return arg.Rank.String()
	}
	unusedType := func(arg *spec.Argument) string {
		if arg.Kind != spec.KindEnum {
			return ""
		}
		return arg.ElementType
	}
	sorted := func(r spec.Requirement) string {
		if len(r) == 0 {
			return ""
		}
		return offers.Format(offers.From(r))
	}
	for _, part := range []struct{ name, old, now string }{
		{"kind", old.Type, now.Type},
		{"element type", unusedType(old), unusedType(now)},
		{"rank", rank(old), rank(now)},
		{"ctc", sorted(old.ConstantIn), sorted(now.ConstantIn)},
		{"ctc_remove", sorted(old.LiftedBy), sorted(now.LiftedBy)},
		{"op_profile", sorted(old.Requires), sorted(now.Requires)},
	} {
		// With a target, the meaning may well have changed for others.
		if part.old != part.now && s.target == nil {
			s.add(Editorial, "argument-respelled", "the %s of %s was %s, and is now %s, to the same effect",
				part.name, now.Name, cmp.Or(part.old, notGiven), cmp.Or(part.now, notGiven))
		}
	}
}

const notGiven = "not given"

func categories(arg *spec.Argument) string {
	var parts []string
	for _, c := range arg.Categories {
		part := string(c.Category)
		if len(arg.Categories) > 1 {
			part += fmt.Sprint(" in ", slices.Sorted(slices.Values(c.Profiles)))
		}
		parts = append(parts, part)
	}
	slices.Sort(parts)
	return strings.Join(parts, " or an ")
}

const singleValue = "a single value"

// form describes an argument's kind and rank. A tensor attribute of rank 0 is only another notation for a value.
func form(arg *spec.Argument) string {
	isValue := arg.Kind == spec.KindScalar || arg.Kind == spec.KindEnum
	isTensorAttribute := arg.Kind == spec.KindTensor && arg.Category == spec.Attribute
	hasNoRank := arg.Rank == nil && arg.Shape == ""
	hasRankZero := arg.Rank != nil && arg.Rank.Max == spec.RankBound{}
	switch {
	case isValue, isTensorAttribute && (hasNoRank || hasRankZero):
		return singleValue
	case arg.Rank == nil:
		return "a " + arg.Type
	}
	return fmt.Sprintf("a %s of rank %s", arg.Type, arg.Rank)
}

// elementType is the type of an argument's elements, or of their scales.
type elementType struct {
	name    string // as written, or the enum's; empty if it is not given
	isFixed bool   // it says something by itself: it is a data type or an enum, or says that there are scales
	inRows  bool   // the rows give it
}

func elementTypes(op *spec.Operator, arg *spec.Argument) (values, scales elementType) {
	isFixed := arg.Enum != nil || spec.Type(arg.ElementType).Bits() > 0
	values = elementType{typeOf(arg), isFixed, slices.Contains(op.Symbols, arg.Symbol())}
	scales = elementType{arg.ScaleType, arg.ScaleType != "", slices.Contains(op.Symbols, arg.ScaleType)}
	return values, scales
}

// types leaves the given columns to the comparison of tuples.
func (s subject) types(before, after *spec.Operator, name string, columns []string) {
	old, now := before.Argument(name), after.Argument(name)
	oldValues, oldScales := elementTypes(before, old)
	newValues, newScales := elementTypes(after, now)
	leavesItsEnum := old.Enum != nil && typeOf(old) != typeOf(now)
	if !slices.Contains(columns, name) || leavesItsEnum {
		s.elementType("the type of "+name, oldValues, newValues)
	}
	if !slices.Contains(columns, name+".scale") {
		s.elementType("the type of the scales of "+name, oldScales, newScales)
	}
}

func (s subject) elementType(what string, old, now elementType) {
	const kind = "argument-type-changed"
	switch {
	case old == now:
	case old.name == now.name && now.inRows:
		s.add(Breaking, kind, "the rows now give %s, %s", what, now.name)
	case old.name == now.name:
		s.add(Additive, kind, "the rows no longer give %s, %s", what, now.name)
	default:
		// A name that neither is a type nor gets one from the rows promises nothing.
		isSpelling := signless(spec.Type(old.name)) == signless(spec.Type(now.name))
		isLoose := !old.isFixed && !old.inRows && !now.isFixed && !now.inRows
		class := Breaking
		if isSpelling || isLoose {
			class = Editorial
		}
		s.add(class, kind, "%s was %s, and is now %s", what, cmp.Or(old.name, notGiven), cmp.Or(now.name, notGiven))
	}
}
