package mlirtable

import (
	"errors"
	"fmt"
	"slices"

	"github.com/tosagen/tosagen/spec"
)

// Options say what goes into a table.
type Options struct {
	Collection
	// Keep, if it is not nil, chooses the tuples. It gets each with the types that MLIR collects.
	Keep func(tuple *spec.Tuple, types []spec.Type) bool
}

// New flattens a specification's requirements into MLIR's two maps. Its error, of type spec.Diagnostics, names
// every row that the format cannot express.
func New(s *spec.Spec, options Options) (*Table, error) {
	var faults spec.Diagnostics
	if incomplete, ok := errors.AsType[spec.Diagnostics](s.CheckComplete()); ok {
		faults = incomplete
	}
	if len(s.Operators) > 0 && !slices.ContainsFunc(s.Operators, hasVersion) {
		faults.Addf(s.Pos, "MLIR's table gives every tuple a version, but no row of specification %s has version_added", s.Release())
		return nil, faults.Err()
	}
	table, profileName, extensionName := &Table{}, remembered(ProfileName), remembered(ExtensionName)
	for _, op := range s.Operators {
		if slices.Contains(options.Uncollected, OperatorName(op.Name)) {
			continue
		}
		columns, err := options.Columns(op)
		if err != nil {
			faults.Addf(op.Pos, "%s: %v", op.Name, err)
			continue
		}
		profiles, extensions := newBuilder(op, profileName, false), newBuilder(op, extensionName, true)
		for _, row := range op.Rows {
			if err := options.addTuples(row.Tuples, columns, profiles, extensions); err != nil {
				faults.Addf(row.Pos, "%s: MLIR's table cannot express row %q: %v", op.Name, row.Mode, err)
			}
		}
		if len(profiles.Groups) > 0 {
			table.Profiles = append(table.Profiles, profiles.Operator)
		}
		if len(extensions.Groups) > 0 {
			table.Extensions = append(table.Extensions, extensions.Operator)
		}
	}
	if len(faults) > 0 {
		return nil, faults.Err()
	}
	return table, nil
}

// remembered spells each name only once.
func remembered(spell func(string) string) func(string) string {
	spellings := map[string]string{}
	return func(name string) string {
		if spellings[name] == "" {
			spellings[name] = spell(name)
		}
		return spellings[name]
	}
}

func hasVersion(op *spec.Operator) bool {
	return slices.ContainsFunc(op.Rows, func(row *spec.Row) bool { return !row.Version.IsZero() })
}

func (o Options) addTuples(tuples []*spec.Tuple, columns Columns, profiles, extensions *builder) error {
	for _, tuple := range tuples {
		types, err := columns.Types(tuple)
		if err != nil {
			return err
		}
		if o.Keep != nil && !o.Keep(tuple, types) {
			continue
		}
		if tuple.Row.Version.IsZero() {
			return errors.New("it has no version_added")
		}
		entry := Entry{types, tuple.Row.Version}
		anyOf, allOf, err := flatten(tuple.Requires)
		if err != nil {
			return err
		}
		if !tuple.Deduced {
			profiles.add(anyOf, entry)
		}
		extensions.add(allOf, entry)
	}
	return nil
}

// flatten rewrites a requirement as "any of these profiles, and all of these extensions", which is all that MLIR can say.
func flatten(r spec.Requirement) (profiles, extensions []string, err error) {
	for _, alternative := range r {
		switch {
		case !slices.Equal(alternative.Extensions, r[0].Extensions):
			return nil, nil, fmt.Errorf("%q is a choice between extensions, and the table can only require them all", r)
		case len(alternative.Profiles) > 1:
			return nil, nil, fmt.Errorf("%q needs several profiles at once, and the table can only offer a choice of them", r)
		case len(alternative.Profiles) != len(r[0].Profiles):
			return nil, nil, fmt.Errorf("%q needs a profile in only some of its alternatives", r)
		}
		profiles = append(profiles, alternative.Profiles...)
		extensions = alternative.Extensions
	}
	slices.Sort(profiles)
	return slices.Compact(profiles), extensions, nil
}

// builder collects one operator's groups, in order of first appearance and without repeated entries.
type builder struct {
	*Operator
	spell  func(string) string
	all    bool
	groups map[string]*Group // by their names
	seen   map[entryKey]bool
	key    []byte
}

func newBuilder(op *spec.Operator, spell func(string) string, all bool) *builder {
	return &builder{Operator: &Operator{Name: OperatorName(op.Name)}, spell: spell, all: all, groups: map[string]*Group{}, seen: map[entryKey]bool{}}
}

func (b *builder) add(names []string, entry Entry) {
	if len(names) == 0 {
		return
	}
	b.key = b.key[:0]
	for _, name := range names {
		b.key = append(append(b.key, name...), ' ')
	}
	group := b.groups[string(b.key)]
	if group == nil {
		group = &Group{All: b.all}
		for _, name := range names {
			group.Names = append(group.Names, b.spell(name))
		}
		b.groups[string(b.key)] = group
		b.Groups = append(b.Groups, group)
	}
	if len(entry.Types) > 0 && b.isNew(group, entry) {
		group.Entries = append(group.Entries, entry)
	}
}

type entryKey struct {
	group   *Group
	types   string
	version spec.Version
}

// isNew searches the first entries of a group, which for nearly every group are all, and keeps the rest in a map.
func (b *builder) isNew(group *Group, entry Entry) bool {
	const searched = 32
	equal := func(other Entry) bool {
		return other.Version == entry.Version && slices.Equal(other.Types, entry.Types)
	}
	found := slices.ContainsFunc(group.Entries[:min(len(group.Entries), searched)], equal)
	if found || len(group.Entries) < searched {
		return !found
	}
	key := entryKey{group, (&spec.Signature{Types: entry.Types}).String(), entry.Version}
	known := b.seen[key]
	b.seen[key] = true
	return !known
}
