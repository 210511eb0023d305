package mlir

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/tosagen/tosagen/gen/internal/text"
	"github.com/tosagen/tosagen/internal/tuples/mlirtable"
	"github.com/tosagen/tosagen/internal/tuples/offers"
	"github.com/tosagen/tosagen/spec"
)

// Sections is the data of TosaSpec.h.inc: what MLIR's C++ says of the specification, beside the table.
type Sections struct {
	Spec        *spec.Spec
	Types       []TypeInfo
	Versioned   []VersionedEnum // none if the release has no versions
	Cooperation []SwitchArm     // the profiles that extensions work with
	Maxima      []string        // the fields of TosaLevel; none if the release has no such struct
	Levels      []LevelMaxima
}

// TypeInfo declares one of the table's types.
type TypeInfo struct {
	Name, Class string
	Bits        int
	// Of a block-scaled type, whose Class is that of its values.
	ScaleClass, BlockSize string
}

// VersionedEnum is an enum for which there is a getMinVersion.
type VersionedEnum struct {
	Name string // Profile
	Arms []SwitchArm
}

// SwitchArm is the values of an enum that have one answer.
type SwitchArm struct {
	Symbols []string
	Answer  []string // a version, or profiles; nothing for "none"
}

// LevelMaxima is one level.
type LevelMaxima struct {
	Symbol string  // eightK
	Values []int64 // one for each of Sections.Maxima
}

// sectionMaker collects the faults of what it cannot say.
type sectionMaker struct {
	spec    *spec.Spec
	release *Release
	faults  spec.Diagnostics
}

// NewSections prepares the sections. They cover every name of the release, and those of the specification if the
// release takes new names, so that they fit the enums of [NewRecords] and a table that is only partly updated.
func NewSections(s *spec.Spec, release *Release) (*Sections, error) {
	m := &sectionMaker{spec: s, release: release}
	var names text.Names
	claimTargetParts(&names, s, func(string) bool { return release.AnyName })
	claimLevels(&names, s, release)
	if err := names.Err(); err != nil {
		return nil, err
	}
	sections := &Sections{Spec: s, Types: m.types()}
	extensions := VersionedEnum{Name: "Extension"}
	for _, facts := range m.extensions() {
		extensions.Arms = addCase(extensions.Arms, facts.Extensions[0], strings.Fields(facts.Since))
		sections.Cooperation = addCase(sections.Cooperation, facts.Extensions[0], facts.Profiles)
	}
	if release.VersionedTuples {
		sections.Versioned = []VersionedEnum{m.profileVersions(), extensions, m.levelVersions()}
	}
	if len(release.Maxima) > 0 {
		sections.Maxima, sections.Levels = m.levels()
	}
	return sections, m.faults.Err()
}

func addCase(arms []SwitchArm, symbol string, answer []string) []SwitchArm {
	i := slices.IndexFunc(arms, func(arm SwitchArm) bool { return slices.Equal(arm.Answer, answer) })
	if i < 0 {
		return append(arms, SwitchArm{[]string{symbol}, answer})
	}
	arms[i].Symbols = append(arms[i].Symbols, symbol)
	return arms
}

// withNew returns a list of the release's, and after it the specification's other names if the release takes them.
func withNew[T any](r *Release, known []string, declared []T, name func(T) string) []string {
	names := slices.Clone(known)
	for _, item := range declared {
		if r.AnyName && !slices.Contains(names, name(item)) {
			names = append(names, name(item))
		}
	}
	return names
}

func (m *sectionMaker) types() []TypeInfo {
	declared := slices.DeleteFunc(m.spec.Types(), func(t spec.Type) bool { return t.Bits() == 0 })
	var infos []TypeInfo
	for _, name := range withNew(m.release, m.release.Types, declared, mlirtable.TypeName) {
		t := spec.Type(strings.TrimSuffix(name, "T") + "_t")
		info := TypeInfo{Name: name, Class: m.release.class(t), Bits: t.Bits()}
		size, scale, value, isBlockScaled := blockParts(t)
		if isBlockScaled {
			info.Class, info.ScaleClass, info.BlockSize = m.release.class(value), m.release.class(scale), size
		}
		if info.Class == "" || isBlockScaled && info.ScaleClass == "" {
			m.faults.Addf(m.spec.Pos, `MLIR's name for %s is not known; add it to "spellings" in the release's file`,
				name)
		}
		infos = append(infos, info)
	}
	return infos
}

func (m *sectionMaker) profileNames() []string {
	name := func(p *spec.Profile) string { return mlirtable.ProfileName(p.Name) }
	return withNew(m.release, m.release.Profiles, m.spec.Profiles, name)
}

func (m *sectionMaker) levelNames() []string {
	name := func(level *spec.Level) string { return strings.ToLower(level.Name) }
	return withNew(m.release, m.release.Levels, m.spec.Levels, name)
}

// version returns a version's name. A release that cannot learn it, such as 1.1 once it is no draft, gets its newest.
func (m *sectionMaker) version(v spec.Version) string {
	name := versionName(m.spec, v)
	if known := m.release.Versions; !m.release.AnyName && len(known) > 0 && !slices.Contains(known, name) {
		return known[len(known)-1]
	}
	return name
}

// extensions returns the facts of each extension by itself.
func (m *sectionMaker) extensions() []ExtensionFacts {
	name := func(e *spec.Extension) string { return mlirtable.ExtensionName(e.Name) }
	since := offers.Since(m.spec)
	var all []ExtensionFacts
	for _, symbol := range withNew(m.release, m.release.Extensions, m.spec.Extensions, name) {
		var facts ExtensionFacts
		declared := slices.IndexFunc(m.spec.Extensions, func(e *spec.Extension) bool { return name(e) == symbol })
		listed := slices.IndexFunc(m.release.ExtensionFacts, func(f ExtensionFacts) bool {
			return slices.Contains(f.Extensions, symbol)
		})
		switch {
		case symbol == "none":
		case declared >= 0:
			e := m.spec.Extensions[declared]
			facts.Since, facts.Profiles = m.version(cmp.Or(since[e.Name], m.spec.Version)), m.profilesOf(e)
		case listed >= 0:
			facts = m.release.ExtensionFacts[listed]
		default:
			m.faults.Addf(m.spec.Pos,
				`only MLIR %s has the extension %s; add it to "extensionFacts" in the release's file`,
				m.release.Name, symbol)
		}
		facts.Extensions = []string{symbol}
		all = append(all, facts)
	}
	return all
}

func (m *sectionMaker) profilesOf(e *spec.Extension) []string {
	return slices.DeleteFunc(m.profileNames(), func(symbol string) bool {
		isThis := func(name string) bool { return mlirtable.ProfileName(name) == symbol }
		return symbol == "none" || len(e.Profiles) > 0 && !slices.ContainsFunc(e.Profiles, isThis)
	})
}

// profileVersions dates a profile by the oldest row that names it.
func (m *sectionMaker) profileVersions() VersionedEnum {
	since := map[string]spec.Version{}
	for _, op := range m.spec.Operators {
		for _, row := range op.Rows {
			for _, alternative := range row.Requires {
				for _, name := range alternative.Profiles {
					symbol := mlirtable.ProfileName(name)
					if known, ok := since[symbol]; !ok || row.Version.Compare(known) < 0 {
						since[symbol] = row.Version
					}
				}
			}
		}
	}
	enum := VersionedEnum{Name: "Profile"}
	for _, symbol := range m.profileNames() {
		var answer []string
		if symbol != "none" {
			answer = []string{m.version(cmp.Or(since[symbol], m.unstatedVersion(m.release.Profiles, symbol)))}
		}
		enum.Arms = addCase(enum.Arms, symbol, answer)
	}
	return enum
}

// unstatedVersion dates a name that no row does: one that the release has is as old as any, and another is new.
func (m *sectionMaker) unstatedVersion(known []string, name string) spec.Version {
	if slices.Contains(known, name) {
		return m.spec.Versions()[0]
	}
	return m.spec.Version
}

func (m *sectionMaker) levelVersions() VersionedEnum {
	enum := VersionedEnum{Name: "Level"}
	for _, name := range m.levelNames() {
		version := m.version(m.unstatedVersion(m.release.Levels, name))
		enum.Arms = addCase(enum.Arms, m.release.levelCase(name).Symbol, []string{version})
	}
	return enum
}

func (m *sectionMaker) levels() (fields []string, levels []LevelMaxima) {
	fields = m.release.Maxima
	for _, level := range m.spec.Levels {
		fields = withNew(m.release, fields, level.Maxima, func(maximum spec.Maximum) string { return maximum.Name })
	}
	for _, name := range m.levelNames() {
		isNamed := func(level *spec.Level) bool { return strings.EqualFold(level.Name, name) }
		i := slices.IndexFunc(m.spec.Levels, isNamed)
		if i < 0 {
			m.faults.Addf(m.spec.Pos, "MLIR %s has the level %s, and the specification does not", m.release.Name, name)
			continue
		}
		maxima := LevelMaxima{Symbol: m.release.levelCase(name).Symbol}
		for _, field := range fields {
			value, err := maximumOf(m.spec.Levels[i], field)
			if err != nil {
				m.faults.Addf(m.spec.Levels[i].Pos, "MLIR %s %v", m.release.Name, err)
			}
			maxima.Values = append(maxima.Values, value)
		}
		levels = append(levels, maxima)
	}
	return fields, levels
}

// maximumOf gives a maximum that the level does not set the largest value, which bounds nothing.
func maximumOf(level *spec.Level, name string) (int64, error) {
	switch maximum := level.Maximum(name); {
	case maximum == nil:
		return math.MaxInt32, nil
	case maximum.Value > math.MaxInt32:
		return 0, fmt.Errorf("keeps maxima in 32 bits, and %s of level %s is %d", name, level.Name, maximum.Value)
	default:
		return maximum.Value, nil
	}
}
