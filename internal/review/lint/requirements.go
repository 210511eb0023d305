package lint

import (
	"maps"
	"slices"
	"strings"

	"github.com/tosagen/tosagen/internal/tuples/offers"
	"github.com/tosagen/tosagen/spec"
)

// sharedTypes have an extension named after them, and are in a profile too.
var sharedTypes = []spec.Type{"i16_t"}

func typeExtension(p *pass, row *spec.Row) {
	lacking, users := map[string][]*spec.Tuple{}, map[string]spec.Type{}
	for _, tuple := range row.Tuples {
		for _, t := range tuple.Types {
			for _, extension := range p.unrequired(tuple, t) {
				lacking[extension], users[extension] = appendOnce(lacking[extension], tuple), t
			}
		}
	}
	for _, extension := range slices.Sorted(maps.Keys(lacking)) {
		p.reportRow(row, "uses %s without requiring %s, in %s", users[extension], extension, p.describe(lacking[extension]))
	}
}

// unrequired returns the extensions of one of a tuple's types that a target can do without.
func (p *pass) unrequired(tuple *spec.Tuple, t spec.Type) []string {
	if slices.Contains(sharedTypes, t) {
		return nil
	}
	var missing []string
	for _, extension := range p.extensionsOf(t) {
		lacks := func(a spec.Alternative) bool {
			return !slices.Contains(a.Extensions, extension) && !p.bringsAsBlockValue(a, tuple, t)
		}
		if slices.ContainsFunc(tuple.Requires, lacks) {
			missing = append(missing, extension)
		}
	}
	return missing
}

// bringsAsBlockValue reports whether a narrow type stands beside a scale, under its microscaling extension. That is
// EXT-MX-FP8E4M3 for fp8e4m3_t, or in revisions that have one for all such types, EXT-MXFP.
func (p *pass) bringsAsBlockValue(a spec.Alternative, tuple *spec.Tuple, t spec.Type) bool {
	isScale := func(t spec.Type) bool { return strings.HasSuffix(t.Short(), "m0") }
	if t.Bits() > 8 || isScale(t) || !slices.ContainsFunc(tuple.Types, isScale) {
		return false
	}
	if own := "EXT-MX-" + strings.ToUpper(t.Short()); p.spec.Extension(own) != nil {
		return slices.Contains(a.Extensions, own)
	}
	return slices.ContainsFunc(a.Extensions, func(name string) bool { return strings.HasPrefix(name, "EXT-MX") })
}

// floatInIntegerProfile leaves a type that has an extension of its own to typeExtension.
func floatInIntegerProfile(p *pass, row *spec.Row) {
	const integerProfile = "PRO-INT"
	isAlone := func(a spec.Alternative) bool {
		return len(a.Extensions) == 0 && slices.Equal(a.Profiles, []string{integerProfile})
	}
	isFloat := func(t spec.Type) bool { return strings.HasPrefix(string(t), "fp") && p.extensionsOf(t) == nil }
	var found []*spec.Tuple
	for _, tuple := range row.Tuples {
		if slices.ContainsFunc(tuple.Requires, isAlone) && slices.ContainsFunc(tuple.Types, isFloat) {
			found = append(found, tuple)
		}
	}
	if found != nil {
		p.reportRow(row, "offers %s under %s alone, which has no floating-point types",
			p.describe(found), integerProfile)
	}
}

// extensionsOf remembers the answers of spec.ExtensionsOf, which searches all extensions.
func (p *pass) extensionsOf(t spec.Type) []string {
	extensions, ok := p.extensions[t]
	if !ok {
		extensions = p.spec.ExtensionsOf(t)
		p.extensions[t] = extensions
	}
	return extensions
}

func unofferedTuple(p *pass) {
	if len(p.op.Rows) == 0 {
		p.report(p.op.Pos, "", "the operator has no row, so nobody offers it")
	}
	for _, row := range p.op.Rows {
		unoffered := slices.DeleteFunc(slices.Clone(row.Tuples), func(tuple *spec.Tuple) bool { return len(tuple.Requires) > 0 })
		switch {
		case len(unoffered) == 0:
		case len(row.Requires) == 0:
			p.reportRow(row, "names no profile or extension, so it offers %s to nobody", p.describe(unoffered))
		default:
			p.reportRow(row, "offers %s to nobody: it deduces no extension, and names no profile", p.describe(unoffered))
		}
	}
}

func duplicateAlternative(p *pass) {
	for _, row := range p.op.Rows {
		if problem := p.needless(row.Requires); problem != "" {
			p.reportRow(row, "%s", problem)
		}
	}
	for _, arg := range p.arguments() {
		for _, requirement := range []spec.Requirement{arg.ConstantIn, arg.LiftedBy, arg.Requires} {
			if problem := p.needless(requirement); problem != "" {
				p.reportArgument(arg, "%s", problem)
			}
		}
	}
}

func (p *pass) needless(requirement spec.Requirement) string {
	for i, a := range requirement {
		for _, b := range requirement[:i] {
			switch {
			case a.String() == b.String():
				return "repeats the alternative " + a.String()
			case p.isEnough(a, b):
				return "has the alternative " + b.String() + ", though " + a.String() + " is enough"
			case p.isEnough(b, a):
				return "has the alternative " + a.String() + ", though " + b.String() + " is enough"
			}
		}
	}
	return ""
}

// isEnough reports whether every valid target that holds the other alternative holds this one.
func (p *pass) isEnough(a, other spec.Alternative) bool {
	return (!a.Deduce || other.Deduce) && len(a.Profiles)+len(a.Extensions) > 0 &&
		len(offers.Uncovered(p.spec, []spec.Offer{{Requires: other}}, []spec.Offer{{Requires: a}})) == 0
}

// impossibleAlternative reads an alternative that names profiles as meant for targets with just those.
func impossibleAlternative(p *pass, row *spec.Row) {
	listsProfiles := func(e *spec.Extension) bool { return len(e.Profiles) > 0 }
	for _, a := range row.Requires {
		for _, name := range a.Extensions {
			switch extension := p.spec.Extension(name); {
			case len(a.Profiles) > 0 && !extension.WorksWith(a.Profiles):
				p.reportRow(row, "has the alternative %s, but %s works only with %s", a, name, strings.Join(extension.Profiles, " or "))
			case !listsProfiles(extension) && slices.ContainsFunc(p.spec.Extensions, listsProfiles):
				p.reportRow(row, "has the alternative %s, but %s lists no profile that it works with", a, name)
			}
		}
	}
	impossibleDeduction(p, row)
}

// impossibleDeduction reports each extension that DEDUCE-EXT adds to profiles with which it does not work.
func impossibleDeduction(p *pass, row *spec.Row) {
	for _, a := range row.Requires {
		if !a.Deduce || len(a.Profiles) == 0 {
			continue
		}
		needing := map[string][]*spec.Tuple{}
		for _, tuple := range row.Tuples {
			for _, t := range tuple.Types {
				for _, name := range p.extensionsOf(t) {
					needing[name] = appendOnce(needing[name], tuple)
				}
			}
		}
		for _, name := range slices.Sorted(maps.Keys(needing)) {
			extension := p.spec.Extension(name)
			if !slices.Contains(a.Extensions, name) && !extension.WorksWith(a.Profiles) {
				p.reportRow(row, "has the alternative %s, which deduces %s for %s, but %[2]s works only with %[4]s",
					a, name, p.describe(needing[name]), strings.Join(extension.Profiles, " or "))
			}
		}
	}
}

// appendOnce adds a tuple unless it was the last to be added.
func appendOnce(tuples []*spec.Tuple, tuple *spec.Tuple) []*spec.Tuple {
	if len(tuples) > 0 && tuples[len(tuples)-1] == tuple {
		return tuples
	}
	return append(tuples, tuple)
}

func missingExtension(p *pass) {
	for _, extension := range p.spec.Extensions {
		var without []*spec.Row
		// An extension that only comes with a row's types says nothing about the operator.
		forTheOperator := false
		for _, row := range p.op.Rows {
			if !alwaysRequires(row, extension.Name) {
				without = append(without, row)
			} else if !forTheOperator {
				forTheOperator = slices.ContainsFunc(row.Tuples, func(tuple *spec.Tuple) bool { return !p.typesNeed(tuple, extension.Name) })
			}
		}
		if len(without) == 1 && forTheOperator {
			p.reportRow(without[0], "does not require %s, as all other rows do", extension.Name)
		}
	}
}

func alwaysRequires(row *spec.Row, extension string) bool {
	return !slices.ContainsFunc(row.Tuples, func(tuple *spec.Tuple) bool {
		return slices.ContainsFunc(tuple.Requires, func(a spec.Alternative) bool { return !slices.Contains(a.Extensions, extension) })
	})
}

func (p *pass) typesNeed(tuple *spec.Tuple, extension string) bool {
	needs := func(t spec.Type) bool { return slices.Contains(p.extensionsOf(t), extension) }
	return slices.ContainsFunc(tuple.Types, needs)
}
