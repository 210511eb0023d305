package mlir

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/tosagen/tosagen/gen/internal/text"
	"github.com/tosagen/tosagen/spec"
)

// EnumStyle is how a release declares one of the enums that operators' arguments take.
type EnumStyle struct {
	Enum     string           `json:"enum"`     // resize_mode_t, its name in the specification
	Name     string           `json:"name"`     // ResizeMode, its name in C++
	Mnemonic string           `json:"mnemonic"` // resize_mode, its name in IR
	Prefix   string           `json:"prefix"`   // Tosa_RESIZE_, with which the records of its values start
	Values   map[string]int64 `json:"values"`
	Getter   bool             `json:"getter"` // the attribute has a function such as getBlockSizeValue
	Bare     bool             `json:"bare"`   // the enum has a record apart from the attribute's, for types to use
}

// ArgumentEnum is the attribute for an enum that operators' arguments take.
type ArgumentEnum struct {
	Name        string // ResizeMode
	Mnemonic    string // resize_mode
	Description string // the specification's, or else Name
	Getter      bool   // the attribute has a function such as getBlockSizeValue
	Bare        bool   // the enum has a record, such as Tosa_BlockShape, apart from the attribute's
	Cases       Cases  // by number
}

// argumentEnums returns the release's enums, with the values that the specification adds to them, and then the
// specification's new enums if the release takes new names.
func (r *Release) argumentEnums(s *spec.Spec, names *text.Names) []ArgumentEnum {
	var enums []ArgumentEnum
	for _, style := range slices.Concat(r.Enums, r.newEnumStyles(s)) {
		declared := cmp.Or(s.Enum(style.Enum), &spec.Enum{Name: style.Enum, Pos: s.Pos})
		enum := style.merge(declared)
		names.Claim("Tosa_"+enum.Name+"Attr", declared.Name, declared.Pos)
		for _, c := range enum.Cases {
			owner := c.Symbol + " of " + declared.Name
			names.Claim(c.Record, owner, declared.Pos)
			claimMember(names, enum.Name, c.Symbol, owner, declared.Pos)
		}
		enums = append(enums, enum)
	}
	return enums
}

// newEnumStyles names the enums that the release has not heard of. A release that lists no enum has none at all.
func (r *Release) newEnumStyles(s *spec.Spec) []EnumStyle {
	if !r.AnyName || len(r.Enums) == 0 {
		return nil
	}
	var styles []EnumStyle
	for _, enum := range s.Enums {
		known := slices.ContainsFunc(r.Enums, func(style EnumStyle) bool { return style.Enum == enum.Name })
		// MLIR gives the like of acc_type_t as a type.
		namesTypes := slices.ContainsFunc(enum.Values, func(v *spec.EnumValue) bool { return v.Type() != "" })
		if known || namesTypes || len(enum.Values) == 0 {
			continue
		}
		word := strings.TrimSuffix(enum.Name, "_t")
		prefix := "Tosa_" + strings.ToUpper(word) + "_"
		styles = append(styles, EnumStyle{Enum: enum.Name, Name: text.Pascal(word), Mnemonic: word, Prefix: prefix})
	}
	return styles
}

// merge adds the specification's values to the release's, which keep their numbers. A new name for the number of one
// that the specification has dropped is taken to be its new spelling.
func (style EnumStyle) merge(declared *spec.Enum) ArgumentEnum {
	isDeclared := map[string]bool{}
	for _, value := range declared.Values {
		isDeclared[value.Name] = true
	}
	names := map[int64]string{}
	for _, name := range slices.Sorted(maps.Keys(style.Values)) {
		names[style.Values[name]] = name
	}
	for _, value := range declared.Values {
		if _, known := style.Values[value.Name]; known {
			continue
		}
		number := value.Value
		for isDeclared[names[number]] {
			number++
		}
		names[number] = value.Name
	}
	enum := ArgumentEnum{
		Name: style.Name, Mnemonic: style.Mnemonic, Description: cmp.Or(declared.Description, style.Name),
		Getter: style.Getter, Bare: style.Bare,
	}
	for _, number := range slices.Sorted(maps.Keys(names)) {
		name := names[number]
		c := &Case{Record: style.Prefix + name, Symbol: name, Number: int(number), Declared: isDeclared[name]}
		enum.Cases = append(enum.Cases, c)
	}
	return enum
}
