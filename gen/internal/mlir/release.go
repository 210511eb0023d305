package mlir

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tosagen/tosagen/internal/input/jsonfile"
	"github.com/tosagen/tosagen/internal/phrase"
	"github.com/tosagen/tosagen/internal/tuples/mlirtable"
	"github.com/tosagen/tosagen/spec"
)

const releaseFormat = 1

// Release is what one release of MLIR knows. In the lists of an enum, a name's position is its number.
type Release struct {
	Format           int               `json:"format"`
	Name             string            `json:"name"`
	AnyName          bool              `json:"anyName"`          // new names are added along with the table
	VersionedTuples  bool              `json:"versionedTuples"`  // a version stands beside each tuple
	UntypedOperators bool              `json:"untypedOperators"` // it copes with operators that have no tuple
	Profiles         []string          `json:"profiles"`
	Extensions       []string          `json:"extensions"`
	Levels           []string          `json:"levels"`
	LevelSymbols     map[string]string `json:"levelSymbols"` // for the levels whose name is no C++ identifier
	Versions         []string          `json:"versions"`
	Types            []string          `json:"types"`
	Enums            []EnumStyle       `json:"enums"`
	// FallsBack says that the release demands one of the extensions in an operator's TableGen record, whatever the
	// types, if the extension map lacks that operator. The records of ProfileOnly list none.
	FallsBack   bool     `json:"fallsBack"`
	ProfileOnly []string `json:"profileOnly"`
}

// ParseRelease reads a file such as mlir/22.json.
func ParseRelease(file string, data []byte) (*Release, error) {
	var release Release
	return &release, jsonfile.Decode(spec.Source{Name: file, Data: data}, releaseFormat, &release)
}

// preventFallback gives a key in the extension map to each operator that would else be refused without an extension.
func (r *Release) preventFallback(table *mlirtable.Table) {
	if !r.FallsBack {
		return
	}
	for _, op := range table.Profiles {
		hasKey := slices.ContainsFunc(table.Extensions, func(other *mlirtable.Operator) bool { return other.Name == op.Name })
		if !hasKey && !slices.Contains(r.ProfileOnly, op.Name) {
			table.Extensions = append(table.Extensions, mlirtable.Placeholder(op.Name))
		}
	}
}

// fit sorts out the tuples that a release cannot take.
type fit struct {
	spec    *spec.Spec
	release *Release
	columns map[*spec.Operator][]spec.Slot
	unknown map[*spec.Row][]string
	skipped int
}

func newFit(s *spec.Spec, release *Release) *fit {
	f := &fit{spec: s, release: release, columns: map[*spec.Operator][]spec.Slot{}, unknown: map[*spec.Row][]string{}}
	for _, op := range s.Operators {
		f.columns[op] = mlirtable.Columns(op)
	}
	return f
}

func (f *fit) keep(op *spec.Operator, tuple *spec.Tuple) bool {
	if len(f.columns[op]) == 0 && !f.release.UntypedOperators {
		return false
	}
	if f.release.AnyName || len(tuple.Requires) == 0 {
		return true
	}
	keep := true
	need := func(known []string, scope, name string) {
		if !slices.Contains(known, name) {
			keep = false
			if !slices.Contains(f.unknown[tuple.Row], scope+name) {
				f.unknown[tuple.Row] = append(f.unknown[tuple.Row], scope+name)
			}
		}
	}
	// A release with bare tuples would offer a newer version's tuple to every target.
	need(f.release.Versions, "SpecificationVersion::", versionName(f.spec, tuple.Row.Version))
	for _, alternative := range tuple.Requires {
		for _, name := range alternative.Profiles {
			need(f.release.Profiles, "Profile::", mlirtable.ProfileName(name))
		}
		for _, name := range alternative.Extensions {
			need(f.release.Extensions, "Extension::", mlirtable.ExtensionName(name))
		}
	}
	for _, column := range f.columns[op] {
		need(f.release.Types, "", mlirtable.TypeName(tuple.Types[column.Symbol]))
	}
	if !keep {
		f.skipped++
	}
	return keep
}

func (f *fit) summary() string {
	names := slices.Concat(slices.Collect(maps.Values(f.unknown))...)
	slices.Sort(names)
	return fmt.Sprintf("%s of %s, for MLIR %s lacks %s",
		phrase.Count(f.skipped, "tuple"), phrase.Count(len(f.unknown), "row"),
		f.release.Name, strings.Join(slices.Compact(names), ", "))
}

func (f *fit) refusals() error {
	var faults spec.Diagnostics
	for _, op := range f.spec.Operators {
		for _, row := range op.Rows {
			if names := f.unknown[row]; names != nil {
				faults.Addf(row.Pos, "%s: row %q needs %s, which MLIR %s lacks", op.Name, row.Mode, strings.Join(names, ", "), f.release.Name)
			}
		}
	}
	if len(faults) > 0 {
		faults.Addf(f.spec.Pos, "the table cannot hold %s; --skip-unknown leaves them out", f.summary())
	}
	return faults.Err()
}

func (f *fit) reportSkipped(table *mlirtable.Table, warn func(spec.Diagnostic)) {
	if f.skipped == 0 {
		return
	}
	warn(spec.Diagnostic{Pos: f.spec.Pos, Message: "left out " + f.summary()})
	present := map[string]bool{}
	for _, op := range slices.Concat(table.Profiles, table.Extensions) {
		present[op.Name] = true
	}
	var gone []string
	for _, op := range f.spec.Operators {
		if name := mlirtable.OperatorName(op.Name); len(f.columns[op]) > 0 && !present[name] {
			gone = append(gone, name)
		}
	}
	if gone != nil {
		warn(spec.Diagnostic{Pos: f.spec.Pos, Message: "no tuple is left of " + strings.Join(gone, ", ") +
			"; MLIR does not check the types of an operator that its table lacks"})
	}
}
