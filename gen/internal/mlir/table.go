// Package mlir prepares the data of the templates that write for MLIR's TOSA dialect.
package mlir

import (
	"github.com/tosagen/tosagen/internal/tuples/mlirtable"
	"github.com/tosagen/tosagen/spec"
)

// Table is the data of TosaComplianceData.h.inc and of compliance.meta.
type Table struct {
	Spec       *spec.Spec // the model
	Profiles   Map        // what profiles offer
	Extensions Map        // what extensions offer
}

// Map is one of MLIR's two maps.
type Map struct {
	Name      string     // profileComplianceMap
	Operators []Operator // in the order of the file
}

// Operator is one key of a map.
type Operator struct {
	Name   string  // tosa.conv2d
	Groups []Group // in order of first appearance
}

// Formatted returns the operator's initializer as clang-format lays it out, for a line that is indented by four
// spaces and ends with a comma.
func (op Operator) Formatted() string { return op.layOut(4, len(",")) }

func (op Operator) layOut(column, trailing int) string {
	groups := make([]node, len(op.Groups))
	for i, group := range op.Groups {
		groups[i] = group.node
	}
	entry := list(name(`"`+op.Name+`"`), list(groups...))
	return string(entry.appendFormatted(make([]byte, 0, entry.width*3/2), column, trailing))
}

// Group is the tuples that share a requirement.
type Group struct{ node node }

// Unformatted returns the group's initializer on one line.
func (g Group) Unformatted() string { return string(g.node.appendFlat(make([]byte, 0, g.node.width))) }

// NewMeta prepares compliance.meta, which holds everything and marks no draft.
func NewMeta(s *spec.Spec) (*Table, error) {
	table, err := mlirtable.New(s, mlirtable.Options{})
	if err != nil {
		return nil, err
	}
	return spell(s, table, func(v spec.Version) string { return mlirtable.VersionName(v, false) }), nil
}

// NewTable prepares a release's table, or names the rows that it cannot hold.
func NewTable(r Request) (*Table, error) {
	table, err := r.entries()
	if err != nil {
		return nil, err
	}
	r.warnOfUncollected("left out, and goes unchecked")
	r.warnOfAbsent()
	return r.spell(table), nil
}

func (r Request) spell(table *mlirtable.Table) *Table {
	s := r.Supported
	if !r.Release.VersionedTuples {
		return spell(s, table, nil)
	}
	return spell(s, table, func(v spec.Version) string { return versionName(s, v) })
}

func versionName(s *spec.Spec, v spec.Version) string {
	return mlirtable.VersionName(v, s.Draft && v == s.Version)
}

// spell writes tuples bare if versionName is nil.
func spell(s *spec.Spec, table *mlirtable.Table, versionName func(spec.Version) string) *Table {
	w := speller{versionName, map[spec.Type]node{}, map[spec.Version]node{}}
	return &Table{
		Spec:       s,
		Profiles:   Map{"profileComplianceMap", w.operators(table.Profiles, "Profile::")},
		Extensions: Map{"extensionComplianceMap", w.operators(table.Extensions, "Extension::")},
	}
}

// speller turns a table into C++, and spells each type and version only once.
type speller struct {
	versionName func(spec.Version) string
	types       map[spec.Type]node
	versions    map[spec.Version]node
}

func (w speller) operators(operators []*mlirtable.Operator, scope string) []Operator {
	views := make([]Operator, len(operators))
	for i, op := range operators {
		views[i].Name = op.Name
		for _, group := range op.Groups {
			views[i].Groups = append(views[i].Groups, Group{w.group(group, scope)})
		}
	}
	return views
}

func (w speller) group(group *mlirtable.Group, scope string) node {
	names := make([]node, len(group.Names))
	for i, member := range group.Names {
		names[i] = name(scope + member)
	}
	entries := make([]node, len(group.Entries))
	for i, entry := range group.Entries {
		entries[i] = w.entry(entry)
	}
	switch {
	case len(names) == 1:
		return list(list(names...), list(entries...))
	case group.All:
		return list(list(names...), list(entries...), name("allOf"))
	}
	return list(list(names...), list(entries...), name("anyOf"))
}

func (w speller) entry(entry mlirtable.Entry) node {
	types := make([]node, len(entry.Types))
	for i, t := range entry.Types {
		types[i] = w.types[t]
		if types[i].name == "" {
			types[i] = name(mlirtable.TypeName(t))
			w.types[t] = types[i]
		}
	}
	if w.versionName == nil {
		return list(types...)
	}
	if _, ok := w.versions[entry.Version]; !ok {
		w.versions[entry.Version] = name("SpecificationVersion::" + w.versionName(entry.Version))
	}
	return list(list(types...), w.versions[entry.Version])
}
