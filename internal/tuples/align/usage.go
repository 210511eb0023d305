package align

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/tosagen/tosagen/spec"
)

// usage holds where one revision uses the names that the other lacks. A respelled name is recognised by this:
// the new name is used in the same places.
type usage struct {
	names  []string
	places map[string]map[string]bool // by name
}

// newUsage returns a usage, with no places yet, of the names that are not among the others.
func newUsage(names, others []string) usage {
	isShared := map[string]bool{}
	for _, name := range others {
		isShared[name] = true
	}
	u := usage{places: map[string]map[string]bool{}}
	for _, name := range names {
		if !isShared[name] {
			u.names = append(u.names, name)
			u.places[name] = map[string]bool{}
		}
	}
	return u
}

// masked hides the names that may be respelled, so that a place reads the same in both revisions.
func (u usage) masked(names []string) []string {
	return each(names, func(name string) string {
		if u.places[name] != nil {
			return "*"
		}
		return name
	})
}

func (u usage) hasAny(names []string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return u.places[name] != nil })
}

func (u usage) add(name, place string) {
	if places := u.places[name]; places != nil {
		places[place] = true
	}
}

// pairUp gives each old name the new one that is used most alike, unless a rival does as well. The new name must have
// half of the old one's places; for a type, whose name itself says what it is, one place is enough.
func pairUp(sort Sort, old, now usage, mayBeSame func(oldName, newName string) bool) []Respelling {
	type candidate struct {
		Respelling
		likeness float64
	}
	var candidates []candidate
	for _, oldName := range old.names {
		for _, newName := range now.names {
			if !mayBeSame(oldName, newName) {
				continue
			}
			had, has := old.places[oldName], now.places[newName]
			shared := countShared(had, has)
			if shared > 0 && (sort == Type || 2*shared >= len(had)) {
				likeness := float64(shared) / float64(len(had)+len(has)-shared)
				candidates = append(candidates, candidate{Respelling{sort, oldName, newName}, likeness})
			}
		}
	}
	bestOfOld, bestOfNew := map[string]best{}, map[string]best{}
	for _, c := range candidates {
		bestOfOld[c.Old], bestOfNew[c.New] = bestOfOld[c.Old].with(c.likeness), bestOfNew[c.New].with(c.likeness)
	}
	var found []Respelling
	for _, c := range candidates {
		if alone := (best{c.likeness, 1}); bestOfOld[c.Old] == alone && bestOfNew[c.New] == alone {
			found = append(found, c.Respelling)
		}
	}
	return found
}

// best is the highest likeness so far, and how many candidates have it.
type best struct {
	likeness float64
	count    int
}

func (b best) with(likeness float64) best {
	switch cmp.Compare(likeness, b.likeness) {
	case 1:
		return best{likeness, 1}
	case 0:
		b.count++
	}
	return b
}

func countShared(a, b map[string]bool) int {
	if len(a) > len(b) {
		a, b = b, a
	}
	count := 0
	for place := range a {
		if b[place] {
			count++
		}
	}
	return count
}

func namesOf[T any](items []T) []string {
	names := make([]string, len(items))
	for i, item := range items {
		names[i] = fmt.Sprint(item)
	}
	return names
}

// maxPairs bounds the search: with more pairs of a gone and a new name than this, nothing counts as respelled.
const maxPairs = 1 << 16

// usages returns the empty usages of both sides, and whether there is anything to pair up.
func usages(oldNames, newNames []string) (old, now usage, ok bool) {
	old, now = newUsage(oldNames, newNames), newUsage(newNames, oldNames)
	pairs := len(old.names) * len(now.names)
	return old, now, 0 < pairs && pairs <= maxPairs
}

// findOperators asks for the same arguments. As many operators have those, it also asks that they are described in
// the same words, or that one name is a part of the other, as DIV is of INTDIV.
func findOperators(before, after *spec.Spec) []Respelling {
	old, now, ok := usages(namesOf(before.Operators), namesOf(after.Operators))
	if !ok {
		return nil
	}
	oldTypes, newTypes, _ := usages(namesOf(before.Types()), namesOf(after.Types()))
	arguments, descriptions := map[string]string{}, map[string]string{}
	collect := func(s *spec.Spec, u, types usage) {
		for _, op := range s.Operators {
			if u.places[op.Name] == nil {
				continue
			}
			for _, arg := range op.Arguments {
				arguments[op.Name] += fmt.Sprintln(arg.Category, arg.Name)
				descriptions[op.Name] += fmt.Sprintln(strings.Fields(arg.Description))
			}
			for _, signature := range op.Signatures() {
				u.add(op.Name, fmt.Sprint(types.masked(namesOf(signature.Types))))
			}
		}
	}
	collect(before, old, oldTypes)
	collect(after, now, newTypes)
	return pairUp(Operator, old, now, func(a, b string) bool {
		isAlike := descriptions[a] == descriptions[b] || strings.Contains(a, b) || strings.Contains(b, a)
		return arguments[a] == arguments[b] && isAlike
	})
}

func findTypes(before, after *spec.Spec) []Respelling {
	old, now, ok := usages(namesOf(before.Types()), namesOf(after.Types()))
	if !ok {
		return nil
	}
	eachTable(before, after, func(op *spec.Operator, table Table) {
		for _, pair := range table.Pairs {
			u, types := old, namesOf(pair.Types)
			if len(pair.Old.Tuples) == 0 {
				u = now
			}
			if u.hasAny(types) {
				place := fmt.Sprint(op, u.masked(types))
				for _, name := range types {
					u.add(name, place)
				}
			}
		}
	})
	old.addFixedTypes(before)
	now.addFixedTypes(after)
	return pairUp(Type, old, now, func(a, b string) bool { return isSameFormat(spec.Type(a), spec.Type(b)) })
}

func (u usage) addFixedTypes(s *spec.Spec) {
	for _, op := range s.Operators {
		for _, arg := range op.Arguments {
			u.add(arg.ElementType, op.Name+"."+arg.Name)
		}
	}
}

// isSameFormat reports whether two names start alike and hold the same numbers, as fp8e4m3 and fp8e4m3fn do.
// To put bf16 for fp16, or fp8e5m2 for fp8e4m3, is no respelling.
func isSameFormat(a, b spec.Type) bool {
	numbers := func(t spec.Type) []string {
		return strings.FieldsFunc(string(t), func(c rune) bool { return !unicode.IsDigit(c) })
	}
	if a.BlockValue() != "" && b.BlockValue() != "" && !isSameFormat(a.BlockValue(), b.BlockValue()) {
		return false
	}
	return a[0] == b[0] && slices.Equal(numbers(a), numbers(b))
}

// eachTable lines up each operator that both revisions have.
func eachTable(before, after *spec.Spec, visit func(*spec.Operator, Table)) {
	earlier := map[string]*spec.Operator{}
	for _, op := range before.Operators {
		earlier[op.Name] = op
	}
	for _, op := range after.Operators {
		if old := earlier[op.Name]; old != nil {
			visit(op, Tuples(old, op))
		}
	}
}

// findDeclarations finds profiles and extensions together, as an alternative may name both.
func findDeclarations(before, after *spec.Spec) []Respelling {
	declared := func(s *spec.Spec) []string { return slices.Concat(namesOf(s.Profiles), namesOf(s.Extensions)) }
	old, now, ok := usages(declared(before), declared(after))
	if !ok {
		return nil
	}
	eachTable(before, after, func(op *spec.Operator, table Table) {
		for _, pair := range table.Pairs {
			if len(pair.Old.Tuples) > 0 && len(pair.New.Tuples) > 0 {
				old.addTuples(fmt.Sprint(op, pair.Types), pair.Old.Tuples)
				now.addTuples(fmt.Sprint(op, pair.Types), pair.New.Tuples)
			}
		}
	})
	old.addDeclarations(before)
	now.addDeclarations(after)
	profiles := pairUp(Profile, old, now, func(a, b string) bool {
		return before.Profile(a) != nil && after.Profile(b) != nil
	})
	return append(profiles, pairUp(Extension, old, now, func(a, b string) bool {
		return before.Extension(a) != nil && after.Extension(b) != nil
	})...)
}

func (u usage) addTuples(place string, tuples []*spec.Tuple) {
	for _, tuple := range tuples {
		u.addRequirement(place, tuple.Requires)
	}
}

// addRequirement counts an alternative's other names as part of the place. So an extension that was split into
// several, which are then needed together, is none of them respelled.
func (u usage) addRequirement(place string, requirement spec.Requirement) {
	for _, alternative := range requirement {
		if !u.hasAny(alternative.Profiles) && !u.hasAny(alternative.Extensions) {
			continue
		}
		names := alternative.Names()
		whole := place + strings.Join(slices.Sorted(slices.Values(u.masked(names))), " ")
		for _, name := range names {
			u.add(name, whole)
		}
	}
}

// addDeclarations adds the uses outside tuples. A description counts as one, so that it decides between equals.
func (u usage) addDeclarations(s *spec.Spec) {
	for _, profile := range s.Profiles {
		u.add(profile.Name, profile.Title)
	}
	for _, extension := range s.Extensions {
		if extension.Description != "" {
			u.add(extension.Name, extension.Description)
		}
	}
	for _, enum := range s.Enums {
		for _, value := range enum.Values {
			u.addRequirement(enum.Name+"."+value.Name, enum.Requires(value))
		}
	}
	for _, op := range s.Operators {
		for _, arg := range op.Arguments {
			u.addRequirement(op.Name+"."+arg.Name, slices.Concat(arg.Requires, arg.ConstantIn, arg.LiftedBy))
		}
	}
}
