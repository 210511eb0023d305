// Package mlirtable holds the content of MLIR's TosaComplianceData.h.inc, in MLIR's own names.
package mlirtable

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tosagen/tosagen/spec"
)

// Table is MLIR's two maps. An operation must pass both.
type Table struct {
	Profiles   []*Operator
	Extensions []*Operator
}

// Operator is one key of a map.
type Operator struct {
	Name   string // tosa.conv2d
	Groups []*Group
}

// Group is the tuples that share a requirement: any of some profiles, or all of some extensions.
type Group struct {
	Names   []string // pro_int or mx_common, in the order of the specification's spelling
	All     bool     // true if a target needs all of them, and not just one
	Entries []Entry  // none for an operator with no typed argument
}

// Entry is one tuple.
type Entry struct {
	Types   []spec.Type // one for each of Columns
	Version spec.Version
}

// Placeholder returns a key that offers nothing. It has a group because MLIR asserts that every key has one.
func Placeholder(name string) *Operator {
	return &Operator{Name: name, Groups: []*Group{{Names: []string{"none"}}}}
}

func (g *Group) isPlaceholder() bool {
	return len(g.Entries) == 0 && slices.Equal(g.Names, []string{"none"})
}

// OperatorName returns tosa.conv2d for CONV2D.
func OperatorName(name string) string { return "tosa." + strings.ToLower(name) }

// ProfileName returns pro_int for PRO-INT.
func ProfileName(name string) string { return strings.ToLower(strings.ReplaceAll(name, "-", "_")) }

// ExtensionName returns mx_common for EXT-MX-COMMON.
func ExtensionName(name string) string { return strings.ToLower(spec.ShortName(name)) }

// TypeName returns fp16T for fp16_t.
func TypeName(t spec.Type) string { return t.Short() + "T" }

// VersionName returns V_1_0, or V_1_1_DRAFT.
func VersionName(v spec.Version, draft bool) string {
	name := fmt.Sprintf("V_%d_%d", v.Major, v.Minor)
	if draft {
		name += "_DRAFT"
	}
	return name
}

// Columns returns the slots whose types MLIR compares: inputs and outputs, the accumulator, and a variable's value.
func Columns(op *spec.Operator) []spec.Slot {
	return slices.DeleteFunc(slices.Clone(op.Slots), func(slot spec.Slot) bool {
		arg := slot.Argument
		isCompared := arg.Category != spec.Attribute || arg.Name == "acc_type" || arg.Name == "initial_value"
		return slot.Scale || !isCompared
	})
}
