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
	Types   []spec.Type // in the order in which MLIR collects them
	Version spec.Version
}

// Placeholder returns a key that accepts nothing: its one group needs "none", which no target has. MLIR asserts that
// every key has a group.
func Placeholder(name string, entries ...Entry) *Operator {
	return &Operator{Name: name, Groups: []*Group{{Names: []string{"none"}, Entries: entries}}}
}

func (g *Group) isPlaceholder() bool { return slices.Equal(g.Names, []string{"none"}) }

// Find returns the key with a name such as tosa.conv2d, or nil.
func Find(keys []*Operator, name string) *Operator {
	if i := slices.IndexFunc(keys, func(op *Operator) bool { return op.Name == name }); i >= 0 {
		return keys[i]
	}
	return nil
}

// Groups returns the groups that both maps have for an operator.
func (t *Table) Groups(name string) []*Group {
	var groups []*Group
	for _, op := range []*Operator{Find(t.Profiles, name), Find(t.Extensions, name)} {
		if op != nil {
			groups = append(groups, op.Groups...)
		}
	}
	return groups
}

// OperatorName returns tosa.conv2d for CONV2D.
func OperatorName(name string) string { return "tosa." + strings.ToLower(name) }

// SpecificationName returns CONV2D for tosa.conv2d.
func SpecificationName(name string) string { return strings.ToUpper(strings.TrimPrefix(name, "tosa.")) }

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
