package mlir

import (
	"slices"

	"github.com/tosagen/tosagen/internal/input/jsonfile"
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
	laterKeys
}

// laterKeys are those that the first files of format 1 did not have.
type laterKeys struct {
	mlirtable.Collection
	Operators      []string          `json:"operators"` // those whose types it looks up in the table
	Helpers        []string          `json:"helpers"`   // the dialect's operations that are no operators
	Maxima         []string          `json:"maxima"`    // the fields of TosaLevel, in order
	ExtensionFacts []ExtensionFacts  `json:"extensionFacts"`
	Spellings      map[string]string `json:"spellings"` // of the types whose name in IR does not follow from ours
}

// ExtensionFacts is what a release says of some extensions. It counts where the specification lacks them.
type ExtensionFacts struct {
	Extensions []string `json:"extensions"`
	Since      string   `json:"since"`    // V_1_0
	Profiles   []string `json:"profiles"` // those that they work with
}

// ParseRelease reads a file such as mlir/22.json.
func ParseRelease(file string, data []byte) (*Release, error) {
	var release Release
	return &release, jsonfile.Decode(spec.Source{Name: file, Data: data}, releaseFormat, &release)
}

// Inherit completes a fork's file from the built-in one that it replaces, so that an old copy gives a safe table too.
func (r *Release) Inherit(builtin *Release) {
	if r.Collects == nil {
		r.Collects = builtin.Collects
	}
	if r.Uncollected == nil {
		r.Uncollected = builtin.Uncollected
	}
	if r.Operators == nil {
		r.Operators = builtin.Operators
	}
	if r.Helpers == nil {
		r.Helpers = builtin.Helpers
	}
	if r.Maxima == nil {
		r.Maxima = builtin.Maxima
	}
	if r.ExtensionFacts == nil {
		r.ExtensionFacts = builtin.ExtensionFacts
	}
	if r.Spellings == nil {
		r.Spellings = builtin.Spellings
	}
	if r.AnyName && len(r.Types) == 0 {
		r.Types = builtin.Types
	}
}

// preventFallback adds a key to the extension map for each operator that the release would refuse without one.
func (r *Release) preventFallback(table *mlirtable.Table) {
	if !r.FallsBack {
		return
	}
	for _, op := range table.Profiles {
		if mlirtable.Find(table.Extensions, op.Name) == nil && !slices.Contains(r.ProfileOnly, op.Name) {
			table.Extensions = append(table.Extensions, mlirtable.Placeholder(op.Name))
		}
	}
}
