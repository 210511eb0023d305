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

// fit sorts out the tuples that a release cannot take.
type fit struct {
	spec    *spec.Spec
	release *Release
	unknown map[*spec.Row][]string
	skipped int
}

func newFit(s *spec.Spec, release *Release) *fit {
	return &fit{spec: s, release: release, unknown: map[*spec.Row][]string{}}
}

func (f *fit) keep(tuple *spec.Tuple, types []spec.Type) bool {
	if len(types) == 0 && !f.release.UntypedOperators {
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
	// A release with bare tuples would accept a newer version's tuple on every target.
	need(f.release.Versions, "SpecificationVersion::", versionName(f.spec, tuple.Row.Version))
	for _, alternative := range tuple.Requires {
		for _, name := range alternative.Profiles {
			need(f.release.Profiles, "Profile::", mlirtable.ProfileName(name))
		}
		for _, name := range alternative.Extensions {
			need(f.release.Extensions, "Extension::", mlirtable.ExtensionName(name))
		}
	}
	for _, t := range types {
		need(f.release.Types, "", mlirtable.TypeName(t))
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
