package lint

import (
	"slices"

	"github.com/tosagen/tosagen/spec"
)

func unusedDeclaration(p *pass) {
	used := usedNames(p.spec)
	report := func(what, name string, pos spec.Pos) {
		if !used[name] {
			p.report(pos, name, "nothing uses the %s %s", what, name)
		}
	}
	for _, profile := range p.spec.Profiles {
		report("profile", profile.Name, profile.Pos)
	}
	for _, extension := range p.spec.Extensions {
		report("extension", extension.Name, extension.Pos)
	}
	for _, enum := range p.spec.Enums {
		report("enum", enum.Name, enum.Pos)
	}
	eachOperator(unusedSymbol)(p)
	eachRow(unusedSet)(p)
}

func usedNames(s *spec.Spec) map[string]bool {
	used := map[string]bool{}
	use := func(requirements ...spec.Requirement) {
		for _, alternative := range slices.Concat(requirements...) {
			for _, name := range alternative.Names() {
				used[name] = true
			}
		}
	}
	for _, enum := range s.Enums {
		for _, value := range enum.Values {
			use(enum.Requires(value))
		}
	}
	for _, op := range s.Operators {
		for _, arg := range op.Arguments {
			used[arg.Type], used[arg.ElementType] = true, true
			use(arg.ConstantIn, arg.LiftedBy, arg.Requires)
		}
		for _, tuple := range op.Tuples() {
			use(tuple.Requires)
		}
	}
	return used
}

// unusedSymbol lets pass a type that only rows give, since the pseudocode may use it.
func unusedSymbol(p *pass) {
	for i, symbol := range p.op.Symbols {
		inArgument := slices.ContainsFunc(p.op.Arguments, func(arg *spec.Argument) bool {
			return slices.Contains([]string{arg.Symbol(), arg.ScaleType, arg.Type}, symbol)
		})
		inRow := slices.ContainsFunc(p.op.Tuples(), func(tuple *spec.Tuple) bool { return tuple.Types[i] != "" && tuple.Types[i] != spec.NoType })
		if !inArgument && !inRow {
			p.report(p.op.Pos, symbol, "no argument has the type %s, and no row gives it a value", symbol)
		}
	}
}

func unusedSet(p *pass, row *spec.Row) {
	for _, set := range row.Sets {
		if !slices.ContainsFunc(row.Bindings, func(b spec.Binding) bool { return b.Set == set }) {
			p.report(set.Pos, row.Mode+": "+set.Name, "row %q binds no type to its set %s", row.Mode, set.Name)
		}
	}
}
