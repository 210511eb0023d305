package mlir

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tosagen/tosagen/internal/phrase"
	"github.com/tosagen/tosagen/internal/tuples/mlirtable"
	"github.com/tosagen/tosagen/spec"
)

// Update returns a table in which some operators have the entries that [NewTable] would give them. One that only the
// table has gets entries that refuse it.
func Update(r Request, source spec.Source, operators []string) ([]byte, error) {
	file, err := mlirtable.Open(source)
	if err != nil {
		return nil, err
	}
	u := update{Request: r, old: file.Table, pos: spec.Pos{File: source.Name, Line: 1, Column: 1}}
	if err := u.checkStyle(); err != nil {
		return nil, err
	}
	var order []string
	for _, op := range r.Whole.Operators {
		order = append(order, mlirtable.OperatorName(op.Name))
	}
	names, err := u.resolve(operators, order)
	if err != nil {
		return nil, err
	}
	u.warnOfExcluded(names)
	u.Whole, u.Supported = only(r.Whole, names), only(r.Supported, names)
	table, err := u.entries()
	if err != nil {
		return nil, err
	}
	u.warnOfUncollected("left as it is")
	names = slices.DeleteFunc(names, u.isOutOfReach)
	for _, name := range names {
		if !slices.Contains(order, name) {
			u.refuseRemoved(table, name)
			order = append(order, name)
		}
		u.warnOfOperator(table, name)
	}
	u.warnOfNewNames(table)
	spelled := u.spell(table)
	changes := make([]mlirtable.Change, len(names))
	for i, name := range names {
		changes[i].Operator = name
		changes[i].Profiles, changes[i].Extensions = spelled.Profiles.layout(name), spelled.Extensions.layout(name)
	}
	return file.Rewrite(changes, order)
}

// update is a request for some operators of an existing table.
type update struct {
	Request
	old *mlirtable.Table
	pos spec.Pos // the start of its file
}

func (u update) notef(format string, args ...any) {
	u.Warn(spec.Diagnostic{Pos: u.pos, Message: fmt.Sprintf(format, args...)})
}

func (m Map) layout(name string) mlirtable.Layout {
	if i := slices.IndexFunc(m.Operators, func(op Operator) bool { return op.Name == name }); i >= 0 {
		return m.Operators[i].layOut
	}
	return nil
}

// only returns the specification with just the operators that have these names in MLIR.
func only(s *spec.Spec, names []string) *spec.Spec {
	var others []string
	for _, op := range s.Operators {
		if !slices.Contains(names, mlirtable.OperatorName(op.Name)) {
			others = append(others, op.Name)
		}
	}
	return s.Without(others...)
}

// checkStyle refuses to mix tuples with and without versions, which would not compile.
func (u update) checkStyle() error {
	facts := u.old.Facts()
	i := slices.IndexFunc(facts, func(f mlirtable.Fact) bool { return len(f.Types) > 0 })
	if i < 0 || facts[i].Version.IsZero() != u.Release.VersionedTuples {
		return nil
	}
	difference := "have versions, and those of MLIR %s have none"
	if u.Release.VersionedTuples {
		difference = "have no versions, and those of MLIR %s do"
	}
	message := fmt.Sprintf("this table's tuples "+difference+"; name its release with --mlir", u.Release.Name)
	return spec.Diagnostics{{Pos: u.pos, Message: message}}
}

// resolve returns MLIR's names for what the user typed, each once.
func (u update) resolve(typed, specified []string) ([]string, error) {
	var names []string
	for _, text := range typed {
		name := mlirtable.OperatorName(strings.TrimPrefix(strings.ToLower(text), "tosa."))
		if !slices.Contains(specified, name) && u.old.Groups(name) == nil {
			var known []string
			for _, op := range u.Whole.Operators {
				known = append(known, op.Name)
			}
			return nil, fmt.Errorf("neither specification %s nor %s has the operator %q%s",
				u.Whole.Release(), u.pos.File, text, phrase.Hint(mlirtable.SpecificationName(name), known))
		}
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names, nil
}

// refuseRemoved refuses an operator that the specification does not have, with one of its old tuples.
func (u update) refuseRemoved(table *mlirtable.Table, name string) {
	var types []spec.Type
	for _, group := range u.old.Groups(name) {
		if len(group.Entries) > 0 {
			types = group.Entries[len(group.Entries)-1].Types
		}
	}
	if len(types) > 0 || u.Release.UntypedOperators {
		u.addRefusal(table, name, types)
		u.notef("specification %s has no %s, so the table refuses it", u.Whole.Release(), name)
	}
}

// warnOfExcluded names the excluded operators that are not updated, and so are not refused.
func (u update) warnOfExcluded(updated []string) {
	for _, excluded := range u.Excluded {
		if !slices.Contains(updated, mlirtable.OperatorName(excluded)) {
			u.notef("%s is excluded but stays as it is; to refuse it, name it in --update too", excluded)
		}
	}
}

// warnOfOperator says what else the tree needs for one operator's new keys.
func (u update) warnOfOperator(table *mlirtable.Table, name string) {
	old, groups := u.old.Groups(name), table.Groups(name)
	isTyped := slices.ContainsFunc(groups, func(g *mlirtable.Group) bool { return len(g.Entries) > 0 })
	isUntyped := func(f mlirtable.Fact) bool { return len(f.Types) == 0 }
	switch {
	case old != nil:
	case groups == nil:
		u.notef("%s has no typed argument, so the table of MLIR %s has no entry for it", name, u.Release.Name)
	case isTyped && !slices.Contains(u.Release.Operators, name):
		u.notef("%s is new: ProfileInfoDepot must collect the types of %s, in that order", name, u.columnNames(name))
	case !isTyped && !slices.ContainsFunc(u.old.Facts(), isUntyped):
		u.notef("%s is this table's first operator without typed arguments, which crash MLIR 22; "+
			"for that release give --mlir 22", name)
	}
	if key := mlirtable.Find(u.old.Extensions, name); key != nil {
		if gone := u.droppedExtensions(key); gone != nil {
			u.notef("%s is no longer enabled by %s, which specification %s does not have",
				name, strings.Join(gone, ", "), u.Whole.Release())
		}
	}
}

func (u update) columnNames(name string) string {
	// The operator has entries, so its columns were found before.
	columns, _ := u.Release.Columns(u.Whole.Operator(mlirtable.SpecificationName(name)))
	names := make([]string, len(columns))
	for i, column := range columns {
		names[i] = column.Name
	}
	return strings.Join(names, ", ")
}

// droppedExtensions returns those that a key names, and the specification does not.
func (u update) droppedExtensions(key *mlirtable.Operator) []string {
	dropped := map[string]bool{}
	for _, group := range key.Groups {
		for _, name := range group.Names {
			dropped[name] = true
		}
	}
	delete(dropped, "none")
	for _, e := range u.Whole.Extensions {
		delete(dropped, mlirtable.ExtensionName(e.Name))
	}
	return slices.Sorted(maps.Keys(dropped))
}

// warnOfNewNames goes by the file, and not by the release's lists, since a tree can be at any commit.
func (u update) warnOfNewNames(table *mlirtable.Table) {
	if !u.Release.AnyName {
		return
	}
	names := namesIn(table)
	for name := range namesIn(u.old) {
		delete(names, name)
	}
	// Parsing does not tell a draft from its release, so here the list decides.
	for _, f := range table.Facts() {
		version := versionName(u.Whole, f.Version)
		if len(f.Types) > 0 && !slices.Contains(u.Release.Versions, version) {
			names["SpecificationVersion::"+version] = true
		}
	}
	if len(names) > 0 {
		u.notef("the tree must declare these names, which are new to the table: %s",
			strings.Join(slices.Sorted(maps.Keys(names)), ", "))
	}
}

// namesIn returns the identifiers that a table needs its tree to declare.
func namesIn(table *mlirtable.Table) map[string]bool {
	names := map[string]bool{}
	byScope := map[string][]*mlirtable.Operator{"Profile::": table.Profiles, "Extension::": table.Extensions}
	for scope, keys := range byScope {
		for _, key := range keys {
			for _, group := range key.Groups {
				addNames(names, scope, group)
			}
		}
		delete(names, scope+"none")
	}
	return names
}

func addNames(names map[string]bool, scope string, group *mlirtable.Group) {
	for _, name := range group.Names {
		names[scope+name] = true
	}
	for _, entry := range group.Entries {
		for _, t := range entry.Types {
			names[mlirtable.TypeName(t)] = true
		}
	}
}
