// Package export is the model as the JSON format has it. It stands apart from package spec so that the stored format
// changes only on purpose: fields may be added, and anything else needs a new FormatVersion.
package export

import (
	"slices"

	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/internal/rules/tree"
	"github.com/tosagen/tosagen/spec"
)

// FormatVersion is the version of the format.
const FormatVersion = 1

// Model is the whole file. templates/json/model.schema.json describes each field.
type Model struct {
	FormatVersion int           // 1
	Specification specification // version, patch, draft, the versions of targets, and any target
	Profiles      []profile     // in the order of the file
	Extensions    []extension   // in the order of the file
	Levels        []level       // in the order of the file
	Types         []dataType    // by width
	Enums         []enum        // in the order of the file
	Operators     []Operator    // in the order of the file
	Backend       *tree.Backend // nil for none
}

type specification struct {
	Version  string   `json:"version"`
	Patch    int      `json:"patch"`
	Draft    bool     `json:"draft"`
	Versions []string `json:"versions"`
	Target   string   `json:"target,omitempty"`
}

type profile struct {
	Name        string `json:"name"`
	Title       string `json:"title"`
	Description string `json:"description"`
	Status      string `json:"status"`
}

type extension struct {
	Name        string   `json:"name"`
	Description string   `json:"description"`
	Status      string   `json:"status"`
	Profiles    []string `json:"profiles"`
}

type level struct {
	Name        string           `json:"name"`
	Description string           `json:"description"`
	Maxima      map[string]int64 `json:"maxima"`
}

type dataType struct {
	Name       spec.Type `json:"name"`
	Bits       int       `json:"bits,omitempty"`
	BlockValue spec.Type `json:"blockValue,omitempty"`
	Extensions []string  `json:"extensions"`
}

type enum struct {
	Name        string      `json:"name"`
	Description string      `json:"description"`
	Extension   string      `json:"extension,omitempty"`
	Values      []enumValue `json:"values"`
}

type enumValue struct {
	Name        string        `json:"name"`
	Value       int64         `json:"value"`
	Description string        `json:"description"`
	Requires    []alternative `json:"requires,omitempty"`
}

type alternative struct {
	Profiles   []string `json:"profiles"`
	Extensions []string `json:"extensions"`
	Deduce     bool     `json:"deduce,omitempty"`
}

// New returns the model, or with a target the part that it gets.
func New(program *rules.Program, target *spec.Target) *Model {
	s := program.Spec
	m := &Model{
		FormatVersion: FormatVersion,
		Specification: specification{Version: s.Version.String(), Patch: s.Patch, Draft: s.Draft, Versions: each(s.Versions(), spec.Version.String)},
		Profiles:      each(s.Profiles, func(p *spec.Profile) profile { return profile{p.Name, p.Title, p.Description, p.Status} }),
		Extensions: each(s.Extensions, func(e *spec.Extension) extension {
			return extension{e.Name, e.Description, e.Status, list(e.Profiles)}
		}),
		Levels:  each(s.Levels, newLevel),
		Enums:   each(s.Enums, newEnum),
		Backend: tree.BackendOf(program),
	}
	if target != nil {
		s, m.Specification.Target = program.Narrow(target), target.String()
	}
	m.Types = each(slices.SortedFunc(slices.Values(s.Types()), spec.Type.Compare), func(t spec.Type) dataType {
		return dataType{t, t.Bits(), t.BlockValue(), list(s.ExtensionsOf(t))}
	})
	m.Operators = each(s.Operators, func(op *spec.Operator) Operator {
		return newOperator(op, program.Operator(op.Name))
	})
	return m
}

func newLevel(l *spec.Level) level {
	maxima := map[string]int64{}
	for _, maximum := range l.Maxima {
		maxima[maximum.Name] = maximum.Value
	}
	return level{l.Name, l.Description, maxima}
}

func newEnum(e *spec.Enum) enum {
	return enum{e.Name, e.Description, e.Extension, each(e.Values, func(v *spec.EnumValue) enumValue {
		return enumValue{v.Name, v.Value, v.Description, requirement(e.Requires(v))}
	})}
}

func requirement(r spec.Requirement) []alternative {
	return each(r, func(a spec.Alternative) alternative {
		return alternative{list(a.Profiles), list(a.Extensions), a.Deduce}
	})
}

// each and list never return nil, which would be written as null.
func each[From, To any](items []From, convert func(From) To) []To {
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

func list(names []string) []string { return append([]string{}, names...) }
