package mlir

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tosagen/tosagen/gen/internal/text"
	"github.com/tosagen/tosagen/internal/tuples/mlirtable"
	"github.com/tosagen/tosagen/spec"
)

// Records is the data of the TableGen file.
type Records struct {
	Spec       *spec.Spec     // the model
	Profiles   Cases          // the Profile enum
	Extensions Cases          // the Extension enum
	Levels     Cases          // the Level enum
	Versions   Cases          // the SpecificationVersion enum
	Enums      []ArgumentEnum // ResizeMode and the like; none if the release has no such attributes
	Operators  []Availability // in the order of the file
}

// Case is one value of an enum.
type Case struct {
	Record      string // Tosa_EXT_INT16
	Symbol      string // int16, its name in C++
	Number      int    // the release's own, or else after those
	Spelling    string // its name in IR, if that is not Symbol
	Declared    bool   // false for a name that only the release has
	Description string // an extension's
	Profiles    Cases  // those that an extension works with
}

// Cases is a list of an enum's values.
type Cases []*Case

// String returns "Tosa_PRO_INT, Tosa_PRO_FP".
func (list Cases) String() string {
	records := make([]string, len(list))
	for i, c := range list {
		records[i] = c.Record
	}
	return strings.Join(records, ", ")
}

// Availability is every profile and extension that one of an operator's tuples names.
type Availability struct {
	Record     string // Tosa_Conv2DAvailability
	Mnemonic   string // conv2d
	Profiles   Cases  // by number
	Extensions Cases  // by number
}

// enum numbers names in the order in which it first meets them.
type enum struct {
	cases  Cases
	byName map[string]*Case
	fill   func(name string) Case
}

func newEnum(known []string, fill func(name string) Case) *enum {
	e := &enum{byName: map[string]*Case{}, fill: fill}
	for _, name := range known {
		e.get(name)
	}
	return e
}

func (e *enum) get(name string) *Case {
	if e.byName[name] == nil {
		c := e.fill(name)
		c.Number = len(e.cases)
		e.byName[name] = &c
		e.cases = append(e.cases, &c)
	}
	return e.byName[name]
}

func (e *enum) declare(name string) *Case {
	c := e.get(name)
	c.Declared = true
	return c
}

// pick returns the cases for some of the specification's names, by number.
func (e *enum) pick(names []string, spell func(string) string) Cases {
	var cases Cases
	for _, name := range names {
		cases = append(cases, e.get(spell(name)))
	}
	slices.SortFunc(cases, func(a, b *Case) int { return cmp.Compare(a.Number, b.Number) })
	return slices.Compact(cases)
}

// NewRecords prepares the records. MLIR's numbers are append-only, so the release's names all stay, even those
// that the specification does not have.
func NewRecords(s *spec.Spec, release *Release) (*Records, error) {
	named := func(prefix string) func(string) Case {
		return func(name string) Case { return Case{Record: prefix + strings.ToUpper(name), Symbol: name} }
	}
	profiles, extensions := newEnum(release.Profiles, named("Tosa_")), newEnum(release.Extensions, named("Tosa_EXT_"))
	levels, versions := newEnum(release.Levels, release.levelCase), newEnum(release.Versions, versionCase)
	for _, p := range s.Profiles {
		profiles.declare(mlirtable.ProfileName(p.Name))
	}
	for _, e := range s.Extensions {
		c := extensions.declare(mlirtable.ExtensionName(e.Name))
		c.Description, c.Profiles = e.Description, profiles.pick(e.Profiles, mlirtable.ProfileName)
		if len(e.Profiles) == 0 {
			c.Profiles = slices.DeleteFunc(slices.Clone(profiles.cases), func(c *Case) bool { return !c.Declared })
		}
	}
	for _, level := range s.Levels {
		levels.declare(strings.ToLower(level.Name))
	}
	for _, version := range s.Versions() {
		versions.declare(versionName(s, version))
	}
	records := &Records{Spec: s, Profiles: profiles.cases, Extensions: extensions.cases, Levels: levels.cases, Versions: versions.cases}
	var names text.Names
	claimTargetParts(&names, s, func(string) bool { return true })
	claimLevels(&names, s, release)
	records.Enums = release.argumentEnums(s, &names)
	for _, op := range s.Operators {
		var all spec.Alternative
		for _, tuple := range op.Tuples() {
			for _, alternative := range tuple.Requires {
				all.Profiles = append(all.Profiles, alternative.Profiles...)
				all.Extensions = append(all.Extensions, alternative.Extensions...)
			}
		}
		records.Operators = append(records.Operators, Availability{
			names.Claim("Tosa_"+text.Pascal(op.Name)+"Availability", op.Name, op.Pos), strings.ToLower(op.Name),
			profiles.pick(all.Profiles, mlirtable.ProfileName), extensions.pick(all.Extensions, mlirtable.ExtensionName),
		})
	}
	return records, names.Err()
}

func (r *Release) levelCase(name string) Case {
	word := strings.ReplaceAll(name, "-", "_")
	c := Case{Record: "Tosa_LVL_" + strings.ToUpper(word), Symbol: cmp.Or(r.LevelSymbols[name], word)}
	if strings.IndexAny(c.Symbol, "0123456789") == 0 {
		c.Symbol = "level" + strings.ToUpper(word)
	}
	if c.Symbol != name {
		c.Spelling = name
	}
	return c
}

// versionCase spells V_1_1_DRAFT as 1.1.draft.
func versionCase(name string) Case {
	return Case{Record: "Tosa_" + name, Symbol: name, Spelling: strings.ToLower(strings.ReplaceAll(strings.TrimPrefix(name, "V_"), "_", "."))}
}
