package mlirtext

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/tosagen/tosagen/internal/model/graph"
)

// A binding is what a name such as %0 stands for.
type binding struct {
	name   string
	values []*graph.Value // several for %0:2, whose uses are %0#0 and %0#1
	hidden int32          // the binding of the same name in an outer scope, or 0
	// early marks a name that has been used but not yet defined.
	early bool
}

// Scopes link names to values. A binding is known by its index in all, from 1.
type scopes struct {
	all      []binding
	numbered []int32 // %0, %1 and so on, as MLIR prints them, which need no hashing
	named    map[string]int32
	current  scope
}

type scope struct {
	first   int32 // the first binding of the innermost scope
	visible int32 // the first binding of the innermost function
}

// maxNumbered bounds the table of numbered names. Higher numbers are names like any other.
const maxNumbered = 1 << 20

func newScopes() scopes {
	return scopes{all: make([]binding, 1, 16), named: map[string]int32{}, current: scope{1, 1}}
}

// open starts a scope, and returns what close needs. An isolated scope sees no outer names.
func (s *scopes) open(isolated bool) (outer scope) {
	outer = s.current
	s.current.first = int32(len(s.all))
	if isolated {
		s.current.visible = s.current.first
	}
	return outer
}

func (s *scopes) close(outer scope) {
	for i := int32(len(s.all)) - 1; i >= s.current.first; i-- {
		s.point(s.all[i].name, s.all[i].hidden)
	}
	s.all, s.current = s.all[:s.current.first], outer
}

// numberOf returns the number of a name such as %12.
func numberOf[T string | []byte](name T) (number int, ok bool) {
	if len(name) > 2 && name[1] == '0' {
		return 0, false
	}
	for i := 1; i < len(name); i++ {
		number = 10*number + int(name[i]-'0')
		if !is(name[i], digit) || number >= maxNumbered {
			return 0, false
		}
	}
	return number, true
}

// indexOf returns the innermost binding of a name, visible or not, or 0.
func indexOf[T string | []byte](s *scopes, name T) int32 {
	number, numbered := numberOf(name)
	switch {
	case !numbered:
		return s.named[string(name)]
	case number < len(s.numbered):
		return s.numbered[number]
	}
	return 0
}

func (s *scopes) point(name string, index int32) {
	number, numbered := numberOf(name)
	switch {
	case numbered:
		if number >= len(s.numbered) {
			longer := make([]int32, min(2*(number+1), maxNumbered))
			copy(longer, s.numbered)
			s.numbered = longer
		}
		s.numbered[number] = index
	case index == 0:
		delete(s.named, name)
	default:
		s.named[name] = index
	}
}

// find returns a copy of the binding that a name has here.
func (s *scopes) find(name []byte) (binding, bool) {
	index := indexOf(s, name)
	return s.all[index], index >= s.current.visible
}

func (s *scopes) add(b binding) {
	b.hidden = indexOf(s, b.name)
	s.point(b.name, int32(len(s.all)))
	if len(s.all) == cap(s.all) { // append alone grows a long list by a quarter, and copies it many times
		s.all = slices.Grow(s.all, len(s.all))
	}
	s.all = append(s.all, b)
}

// define names values. If the scope has the name already, its values take the place of the new ones.
func (s *scopes) define(name string, values []*graph.Value) {
	for i, value := range values {
		value.Name = name
		if len(values) > 1 {
			value.Name = name + "#" + strconv.Itoa(i)
		}
	}
	index := indexOf(s, name)
	if index < s.current.first {
		s.add(binding{name: name, values: values})
		return
	}
	known := &s.all[index]
	for i := range min(len(values), len(known.values)) {
		if known.early && values[i].Type.Kind != graph.UnknownType {
			known.values[i].Type = values[i].Type
		}
		values[i] = known.values[i]
	}
	known.values, known.early = values, false
}

// newValues makes nameless values of the given types.
func (p *parser) newValues(types ...graph.Type) []*graph.Value {
	pointers, values := p.valueLists.take(len(types)), p.values.take(len(types))
	for i := range values {
		p.valueCount++
		values[i].Type, values[i].Number = types[i], p.valueCount
		pointers[i] = &values[i]
	}
	return pointers
}

// untypedValues makes values that only another dialect's syntax describes. They get a type when TOSA uses them.
func (p *parser) untypedValues(count int64, place graph.Place) []*graph.Value {
	// A few bytes can claim any number of results, so the size of the text bounds them.
	p.untyped += count
	if p.untyped > p.offset()+lookahead {
		p.fail(place, "this operation has more values than its text can describe")
	}
	return p.newValues(make([]graph.Type, count)...)
}

// use reads %name or %name#1, and returns its value.
func (p *parser) use() *graph.Value {
	if p.peek() != '%' {
		p.expected("a value such as %0")
	}
	name := p.name()
	known, found := p.scopes.find(name)
	if !found {
		known = binding{name: string(name), values: p.newValues(graph.Type{}), early: true}
		known.values[0].Name = known.name
		p.scopes.add(known)
	}
	return p.chooseResult(known)
}

// chooseResult reads the #1 that may follow a name.
func (p *parser) chooseResult(known binding) *graph.Value {
	if !p.touching('#') {
		return known.values[0]
	}
	p.next++
	index := p.natural("a result's number")
	if index >= int64(len(known.values)) {
		return &graph.Value{Name: fmt.Sprintf("%s#%d", known.name, index)}
	}
	return known.values[index]
}

// useAs compares values with the types that their user states, and appends a clause for each that differs.
func (p *parser) useAs(faults []string, values []*graph.Value, stated []graph.Type, place graph.Place) []string {
	if len(values) != len(stated) {
		p.fail(place, "the numbers of operands (%d) and of their types (%d) differ", len(values), len(stated))
	}
	for i, value := range values {
		if value.Type.Kind == graph.UnknownType {
			value.Type = stated[i]
		} else if differ(value.Type, stated[i]) {
			fault := fmt.Sprintf("%s is used as %s, but defined as %s", value.Name, stated[i], value.Type)
			faults = append(faults, fault)
		}
	}
	return faults
}

// differ reports whether two types are known to differ. Those of other dialects have spellings that we cannot compare.
func differ(a, b graph.Type) bool {
	return !a.Equal(b) && (a.Kind != graph.OtherType || b.Kind != graph.OtherType)
}
