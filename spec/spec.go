// Package spec reads tosa.xml, the source of the TOSA specification, into one resolved model.
//
// [Load] validates a file against its schema and resolves it. Every notation since revision 0.70 gives the same
// kind of model, and everything in the model knows its place in the file. A model is shared and must not be changed.
// Its structs may gain fields, so write their literals with field names.
package spec

import (
	"fmt"
	"slices"
	"strings"
)

// Spec is one revision of the specification. Its lists are in the order of the file.
type Spec struct {
	Version    Version      // 1.1
	Patch      int          // the 2 of 1.0.2
	Draft      bool         // true until the revision is released
	Profiles   []*Profile   // PRO-INT, PRO-FP
	Extensions []*Extension // EXT-INT16, …
	Levels     []*Level     // none, 8K
	Groups     []*Group     // tensor, activation, …
	Operators  []*Operator  // those of all groups
	Enums      []*Enum      // resize_mode_t, …
	Pos        Pos          // of the version
}

// Profile is a base set of operators.
type Profile struct {
	Name        string // PRO-INT
	Title       string // Integer
	Description string // may be empty
	Status      string // Complete; empty in old revisions
	Pos         Pos    // of the declaration
}

// Extension adds to a profile.
type Extension struct {
	Name        string   // EXT-BF16
	Description string   // may be empty
	Status      string   // Complete, Experimental or Deprecated
	Profiles    []string // a target needs one of these beside the extension; any will do if there are none
	Pos         Pos      // of the declaration
}

// Experimental reports whether the extension is exempt from the promise of compatibility.
func (e *Extension) Experimental() bool { return e.Status == "Experimental" }

// Level bounds sizes.
type Level struct {
	Name        string    // 8K
	Description string    // may be empty
	Maxima      []Maximum // those that this level sets
	Pos         Pos       // of the declaration
}

// Maximum is one bound of a level.
type Maximum struct {
	Name  string // MAX_RANK
	Value int64  // 6
}

// Maximum returns the bound with a name such as MAX_RANK, or nil if the level does not set it.
func (l *Level) Maximum(name string) *Maximum {
	if i := slices.IndexFunc(l.Maxima, func(m Maximum) bool { return m.Name == name }); i >= 0 {
		return &l.Maxima[i]
	}
	return nil
}

// Group is a chapter of operators.
type Group struct {
	Name      string      // elementwise-binary
	Operators []*Operator // in the order of the file
	Pos       Pos         // of the declaration
}

// Enum is the type of an attribute with named values.
type Enum struct {
	Name        string       // rounding_mode_t
	Description string       // may be empty
	Extension   string       // needed for the whole enum; usually empty
	Values      []*EnumValue // in the order of the file
	Pos         Pos          // of the declaration
}

// EnumValue is one value of an enum.
type EnumValue struct {
	Name        string   // DOUBLE_ROUND
	Value       int64    // 3
	Description string   // may be empty
	Extensions  []string // the value needs one of these, if there are any, and the enum's own extension
	Pos         Pos      // of the declaration
}

// Type returns the data type that a value of an enum such as acc_type_t names: i32_t for INT32, bool_t for BOOLEAN,
// fp16_t for FP16. It is "" if the name is no type's.
func (v *EnumValue) Type() Type {
	name := strings.ToLower(v.Name)
	if bits, ok := strings.CutPrefix(name, "int"); ok {
		name = "i" + bits
	}
	if t := Type(strings.TrimSuffix(name, "ean") + "_t"); t.Bits() > 0 {
		return t
	}
	return ""
}

// Requires returns what a target needs to use one of the enum's values. It is empty if every target may.
func (e *Enum) Requires(v *EnumValue) Requirement {
	var whole []string
	if e.Extension != "" {
		whole = []string{e.Extension}
	}
	var requirement Requirement
	for _, name := range v.Extensions {
		requirement = append(requirement, Alternative{Extensions: sortedSet(append([]string{name}, whole...))})
	}
	if requirement == nil && whole != nil {
		return Requirement{{Extensions: whole}}
	}
	return requirement
}

// Release returns the full version, such as "1.0.2" or "1.1.0 draft".
func (s *Spec) Release() string {
	release := fmt.Sprintf("%s.%d", s.Version, s.Patch)
	if s.Draft {
		release += " draft"
	}
	return release
}

// Versions returns the versions that a target may name, the oldest first: those of the rows and the file's own.
func (s *Spec) Versions() []Version {
	versions := []Version{s.Version}
	for _, op := range s.Operators {
		for _, row := range op.Rows {
			if !row.Version.IsZero() && !slices.Contains(versions, row.Version) {
				versions = append(versions, row.Version)
			}
		}
	}
	slices.SortFunc(versions, Version.Compare)
	return versions
}

// Profile returns the profile with exactly this name, or nil.
func (s *Spec) Profile(name string) *Profile {
	return find(s.Profiles, func(p *Profile) bool { return p.Name == name })
}

// Extension returns the extension with exactly this name, or nil.
func (s *Spec) Extension(name string) *Extension {
	return find(s.Extensions, func(e *Extension) bool { return e.Name == name })
}

// Level returns the level with exactly this name, or nil.
func (s *Spec) Level(name string) *Level {
	return find(s.Levels, func(l *Level) bool { return l.Name == name })
}

// Operator returns the operator with exactly this name, or nil.
func (s *Spec) Operator(name string) *Operator {
	return find(s.Operators, func(op *Operator) bool { return op.Name == name })
}

// Enum returns the enum with exactly this name, or nil.
func (s *Spec) Enum(name string) *Enum {
	return find(s.Enums, func(e *Enum) bool { return e.Name == name })
}

func find[T any](items []*T, matches func(*T) bool) *T {
	if i := slices.IndexFunc(items, matches); i >= 0 {
		return items[i]
	}
	return nil
}

func names[T any](items []T, name func(T) string) []string {
	list := make([]string, len(items))
	for i, item := range items {
		list[i] = name(item)
	}
	return list
}

func (s *Spec) profileNames() []string {
	return names(s.Profiles, func(p *Profile) string { return p.Name })
}

func (s *Spec) extensionNames() []string {
	return names(s.Extensions, func(e *Extension) string { return e.Name })
}
