package spec

import (
	"slices"
	"strings"

	"github.com/beevik/etree"

	"github.com/tosagen/tosagen/internal/phrase"
)

// maxTuples is the most that all rows together may stand for.
const maxTuples = 200_000

func (r *resolver) row(el *etree.Element, op *Operator) *Row {
	r.expectChildren(el, "op_profile", "profile", "type_set", "type_bind")
	row := &Row{Mode: r.mode(el), Requires: r.requirement(el), Bindings: unbound(op), Pos: r.pos(el)}
	if len(row.Requires) == 0 && r.oldNotation {
		row.Requires = r.everyProfile()
	}
	r.checkAlternatives(el, row.Requires)
	for _, attr := range el.Attr {
		switch {
		case attr.Key == "mode" || isNamespaced(attr):
		case attr.Key == "version_added":
			var err error
			if row.Version, err = parseVersion(strings.TrimSpace(attr.Value)); err != nil {
				r.errorf(el, attr.Key, "%v", err)
			}
		default:
			binding := Binding{Symbol: attr.Key, Type: r.fixedType(el, attr)}
			if i := slices.Index(op.Symbols, attr.Key); i >= 0 {
				row.Bindings[i] = binding
			} else {
				row.Undeclared = append(row.Undeclared, binding)
			}
		}
	}
	sets := scope{}
	each(el, "type_set", func(el *etree.Element) {
		set := r.typeSet(el)
		r.declare(sets, el, "type set", set.Name)
		row.Sets = append(row.Sets, set)
	})
	each(el, "type_bind", func(el *etree.Element) { r.bind(el, op, row) })
	r.count(op, row)
	return row
}

func unbound(op *Operator) []Binding {
	bindings := make([]Binding, len(op.Symbols))
	for i, symbol := range op.Symbols {
		bindings[i].Symbol = symbol
	}
	return bindings
}

func (r *resolver) fixedType(el *etree.Element, attr etree.Attr) Type {
	t := Type(strings.TrimSpace(attr.Value))
	// A symbolic type in capitals, such as TABLE_SIZE, is a count.
	if attr.Key == strings.ToUpper(attr.Key) && t != NoType && !t.IsData() {
		if r.integer(el, attr.Key) < 0 {
			r.errorf(el, attr.Key, "%s is a count, so it cannot be %s", attr.Key, t)
		}
		return Type(strings.TrimPrefix(string(t), "+"))
	}
	if t.IsAlias() {
		r.errorf(el, attr.Key, "%s is a set of types, so it can stand only in a <type_set>", t)
	} else {
		r.checkType(el, attr.Key, t)
	}
	return t
}

func (r *resolver) checkType(el *etree.Element, attr string, t Type) {
	if t != NoType && !r.types.known(t) {
		hint := r.types.hint(t)
		if hint == "" {
			hint = "; list it in the schema, or declare its extension"
		}
		r.errorf(el, attr, "type %q is unknown%s", t, hint)
	}
}

func (r *resolver) typeSet(el *etree.Element) *TypeSet {
	r.expect(el, []string{"name", "values"})
	set := &TypeSet{Name: r.label(el, "type set"), Pos: r.pos(el)}
	seen := map[Type]bool{}
	for name := range strings.FieldsSeq(attribute(el, "values")) {
		t := Type(name)
		if slices.Contains(set.Declared, t) {
			continue
		}
		if len(set.Declared) == maxDeclarations {
			r.errorf(el, "values", "type set %s has more values than the limit of %d", set.Name, maxDeclarations)
			break
		}
		set.Declared = append(set.Declared, t)
		members := []Type{t}
		if t.IsAlias() {
			members = r.types.members(t)
		} else {
			r.checkType(el, "values", t)
		}
		if len(members) == 0 {
			r.errorf(el, "values", "%q stands for no known type%s", t, r.types.hint(t))
		}
		for _, member := range members {
			if !seen[member] {
				seen[member] = true
				set.Types = append(set.Types, member)
			}
		}
	}
	if len(set.Declared) == 0 {
		r.errorf(el, "values", "type set %s is empty, so its row would stand for nothing", set.Name)
	}
	return set
}

func (r *resolver) bind(el *etree.Element, op *Operator, row *Row) {
	r.expect(el, []string{"type", "set", "same_as", "access_elem_type"})
	symbol := func(attr string) string {
		name := attribute(el, attr)
		if (name != "" || attr == "type") && !slices.Contains(op.Symbols, name) {
			r.errorf(el, attr, "%s declares no type %q%s", op.Name, name, phrase.Hint(name, op.Symbols))
			return ""
		}
		return name
	}
	binding := Binding{Symbol: symbol("type"), SameAs: symbol("same_as"), AccessElementOf: symbol("access_elem_type")}
	setName := attribute(el, "set")
	binding.Set = find(row.Sets, func(set *TypeSet) bool { return set.Name == setName })
	if binding.Set == nil {
		declared := names(row.Sets, func(set *TypeSet) string { return set.Name })
		r.errorf(el, "set", "this row declares no type set %q%s", setName, phrase.Hint(setName, declared))
		binding.Set = &TypeSet{Name: setName}
	}
	switch i := slices.Index(op.Symbols, binding.Symbol); {
	case i < 0:
	case binding.SameAs != "" && binding.AccessElementOf != "":
		r.errorf(el, "same_as", "%s has both same_as and access_elem_type; keep one", binding.Symbol)
	case row.Bindings[i].Type != "" || row.Bindings[i].Set != nil:
		r.errorf(el, "type", "this row gives %s a value twice", binding.Symbol)
	default:
		row.Bindings[i] = binding
		if cycle := bindingCycle(op, row, binding.Symbol); cycle != nil {
			r.errorf(el, "", "the bindings form a cycle: %s", strings.Join(cycle, " -> "))
			row.Bindings[i] = Binding{Symbol: binding.Symbol, Set: &TypeSet{}}
		}
	}
}

// bindingCycle returns the chain that leads from a symbol back to it, or nil. The other bindings hold no cycle.
func bindingCycle(op *Operator, row *Row, start string) []string {
	chain := []string{start}
	for {
		next := row.Bindings[slices.Index(op.Symbols, chain[len(chain)-1])].Follows()
		if next == "" {
			return nil
		}
		chain = append(chain, next)
		if next == start {
			return chain
		}
	}
}

// size returns the number of tuples that the row stands for, or just past maxTuples if it is more.
func (row *Row) size() int {
	size := 1
	for _, binding := range row.Bindings {
		if binding.varies() {
			size = min(size*len(binding.Set.Types), maxTuples+1)
		}
	}
	return size
}

// varies reports whether the binding is a dimension of its row's product.
func (b Binding) varies() bool { return b.Set != nil && b.Follows() == "" }
