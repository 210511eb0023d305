// Package adoc prepares the data of the AsciiDoc templates. All text in it is already escaped.
package adoc

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tosagen/tosagen/gen/internal/text"
	"github.com/tosagen/tosagen/spec"
)

// Row is the cells of one row of a table.
type Row []string

// String returns "|one|two".
func (r Row) String() string {
	size := len(r)
	for _, cell := range r {
		size += len(cell)
	}
	var line strings.Builder
	line.Grow(size)
	for _, cell := range r {
		line.WriteByte('|')
		line.WriteString(cell)
	}
	return line.String()
}

// Declarations is the data of version.adoc, profiles.adoc, profile_extensions.adoc, levels.adoc and enums.adoc.
type Declarations struct {
	Spec       *spec.Spec // the model
	Profiles   []Row      // title, name, description, status
	Extensions []Row      // name, description, profiles, status
	Levels     []Row      // names, descriptions, and then a row for each maximum
	Enums      []Enum     // in the order of the file
}

// Enum is one section of enums.adoc.
type Enum struct {
	Name        string // resize_mode_t
	Description string // a paragraph
	Extension   string // needed for the whole enum; usually empty
	Values      []Row  // name, number, description, extensions
}

// NewDeclarations prepares what the specification declares beside its operators.
func NewDeclarations(s *spec.Spec) *Declarations {
	view := &Declarations{Spec: s, Levels: levelRows(s.Levels)}
	cell := text.AsciiDocCell
	for _, p := range s.Profiles {
		view.Profiles = append(view.Profiles, Row{cell(p.Title), p.Name, cell(p.Description), cell(p.Status)})
	}
	for _, e := range s.Extensions {
		view.Extensions = append(view.Extensions, Row{e.Name, cell(e.Description), strings.Join(e.Profiles, " or "), cell(e.Status)})
	}
	for _, e := range s.Enums {
		enum := Enum{Name: e.Name, Description: text.AsciiDocParagraph(e.Description), Extension: e.Extension}
		for _, v := range e.Values {
			enum.Values = append(enum.Values, Row{v.Name, strconv.FormatInt(v.Value, 10), cell(v.Description), strings.Join(v.Extensions, " or ")})
		}
		view.Enums = append(view.Enums, enum)
	}
	return view
}

func levelRows(levels []*spec.Level) []Row {
	names, descriptions := Row{"tosa_level_t"}, Row{"Description"}
	var maxima []string
	for _, level := range levels {
		names = append(names, "tosa_level_"+level.Name)
		descriptions = append(descriptions, text.AsciiDocCell(level.Description))
		for _, maximum := range level.Maxima {
			if !slices.Contains(maxima, maximum.Name) {
				maxima = append(maxima, maximum.Name)
			}
		}
	}
	rows := []Row{names, descriptions}
	for _, name := range maxima {
		row := make(Row, 1+len(levels))
		row[0] = name
		for i, level := range levels {
			if maximum := level.Maximum(name); maximum != nil {
				row[1+i] = strconv.FormatInt(maximum.Value, 10)
			}
		}
		rows = append(rows, row)
	}
	return rows
}
