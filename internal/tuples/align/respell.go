package align

import (
	"slices"

	"github.com/tosagen/tosagen/spec"
)

// Sort says what a name belongs to.
type Sort string

// The sorts of name that can be respelled.
const (
	Profile   Sort = "profile"
	Extension Sort = "extension"
	Type      Sort = "type"
	Operator  Sort = "operator"
)

// Respelling is one thing that has another name in the new revision.
type Respelling struct {
	Sort     Sort
	Old, New string
}

// Respell finds the names that are gone from the old revision while a new name is used in their place. It returns
// them, and a copy of the old revision that has the new names.
func Respell(before, after *spec.Spec) (*spec.Spec, []Respelling) {
	var all []Respelling
	// Each search compares by the names that the earlier ones have settled.
	for _, find := range []func(before, after *spec.Spec) []Respelling{findOperators, findTypes, findDeclarations} {
		if found := find(before, after); found != nil {
			before = newRenamer(found).spec(before)
			all = append(all, found...)
		}
	}
	return before, all
}

// RespellTarget returns a target with the new names. It may be nil.
func RespellTarget(target *spec.Target, respellings []Respelling) *spec.Target {
	if target == nil {
		return nil
	}
	r, renamed := newRenamer(respellings), *target
	renamed.Profiles, renamed.Extensions = each(target.Profiles, r.declared), each(target.Extensions, r.declared)
	return &renamed
}

// renamer copies a model, with new names for old ones.
type renamer struct {
	declarations, types, operators map[string]string
}

func newRenamer(respellings []Respelling) renamer {
	r := renamer{map[string]string{}, map[string]string{}, map[string]string{}}
	for _, respelling := range respellings {
		switch respelling.Sort {
		case Profile, Extension:
			r.declarations[respelling.Old] = respelling.New
		case Type:
			r.types[respelling.Old] = respelling.New
		case Operator:
			r.operators[respelling.Old] = respelling.New
		}
	}
	return r
}

func rename(newNames map[string]string, name string) string {
	if newName, ok := newNames[name]; ok {
		return newName
	}
	return name
}

func (r renamer) declared(name string) string { return rename(r.declarations, name) }

func (r renamer) dataType(t spec.Type) spec.Type { return spec.Type(rename(r.types, string(t))) }

func each[T any](items []T, change func(T) T) []T {
	changed := slices.Clone(items)
	for i, item := range items {
		changed[i] = change(item)
	}
	return changed
}

// copies returns an edited copy of each item.
func copies[T any](items []*T, edit func(*T)) []*T {
	return each(items, func(item *T) *T {
		copied := *item
		edit(&copied)
		return &copied
	})
}

func (r renamer) spec(original *spec.Spec) *spec.Spec {
	s := *original
	s.Profiles = copies(s.Profiles, func(p *spec.Profile) { p.Name = r.declared(p.Name) })
	s.Extensions = copies(s.Extensions, func(e *spec.Extension) {
		e.Name, e.Profiles = r.declared(e.Name), each(e.Profiles, r.declared)
	})
	s.Enums = copies(s.Enums, func(e *spec.Enum) {
		e.Extension = r.declared(e.Extension)
		e.Values = copies(e.Values, func(v *spec.EnumValue) { v.Extensions = each(v.Extensions, r.declared) })
	})
	s.Operators = nil
	s.Groups = copies(s.Groups, func(g *spec.Group) {
		g.Operators = copies(g.Operators, func(op *spec.Operator) { r.operator(&s, op) })
		s.Operators = append(s.Operators, g.Operators...)
	})
	return &s
}

func (r renamer) operator(s *spec.Spec, op *spec.Operator) {
	op.Name = rename(r.operators, op.Name)
	op.Arguments = copies(op.Arguments, func(arg *spec.Argument) { r.argument(s, arg) })
	op.Slots = each(op.Slots, func(slot spec.Slot) spec.Slot {
		slot.Argument = op.Argument(slot.Argument.Name)
		return slot
	})
	op.Rows = copies(op.Rows, r.row)
}

func (r renamer) argument(s *spec.Spec, arg *spec.Argument) {
	arg.Type, arg.ElementType = rename(r.types, arg.Type), rename(r.types, arg.ElementType)
	arg.ScaleType = rename(r.types, arg.ScaleType)
	arg.ConstantIn, arg.LiftedBy = r.requirement(arg.ConstantIn), r.requirement(arg.LiftedBy)
	arg.Requires = r.requirement(arg.Requires)
	arg.Categories = each(arg.Categories, func(c spec.ProfileCategory) spec.ProfileCategory {
		c.Profiles = each(c.Profiles, r.declared)
		return c
	})
	if arg.Enum != nil {
		arg.Enum = s.Enum(arg.Enum.Name)
	}
}

// row leaves the sets and bindings as they were written. Revisions are compared by their tuples.
func (r renamer) row(row *spec.Row) {
	row.Requires = r.requirement(row.Requires)
	row.Tuples = copies(row.Tuples, func(tuple *spec.Tuple) {
		tuple.Types, tuple.Requires, tuple.Row = each(tuple.Types, r.dataType), r.requirement(tuple.Requires), row
	})
}

func (r renamer) requirement(requirement spec.Requirement) spec.Requirement {
	if len(r.declarations) == 0 {
		return requirement
	}
	return each(requirement, func(a spec.Alternative) spec.Alternative {
		a.Profiles, a.Extensions = each(a.Profiles, r.declared), each(a.Extensions, r.declared)
		slices.Sort(a.Profiles)
		slices.Sort(a.Extensions)
		return a
	})
}
