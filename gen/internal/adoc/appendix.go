package adoc

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tosagen/tosagen/gen/internal/text"
	"github.com/tosagen/tosagen/spec"
)

// Appendix is the data of profile_ops.adoc: what each profile and extension offers.
type Appendix struct {
	Spec       *spec.Spec // the model
	Profiles   []*Section // in the order of the file
	Extensions []*Section // in the order of the file
	UsesDeduce bool       // true if any row has DEDUCE-EXT
}

// Section is what one profile or extension offers.
type Section struct {
	Title       string   // a profile's title, or an extension's name
	Description string   // a paragraph
	Status      string   // Complete
	Profiles    []string // those that an extension works with
	Operators   []Row    // operator, mode, version and, for an extension, a note
	Enums       []Row    // enum, value, note
}

// NewAppendix prepares the appendix.
func NewAppendix(s *spec.Spec) *Appendix {
	view := &Appendix{Spec: s}
	sections := sections{}
	paragraph := text.AsciiDocParagraph
	for _, p := range s.Profiles {
		sections[p.Name] = &Section{Title: paragraph(cmp.Or(p.Title, p.Name)), Description: paragraph(p.Description), Status: paragraph(p.Status)}
		view.Profiles = append(view.Profiles, sections[p.Name])
	}
	for _, e := range s.Extensions {
		sections[e.Name] = &Section{Title: e.Name, Description: paragraph(e.Description), Status: paragraph(e.Status), Profiles: e.Profiles}
		view.Extensions = append(view.Extensions, sections[e.Name])
	}
	byName := func(a, b *spec.Operator) int { return cmp.Compare(a.Name, b.Name) }
	for _, op := range slices.SortedFunc(slices.Values(s.Operators), byName) {
		for _, row := range op.Rows {
			sections.addRow(op, row)
			view.UsesDeduce = view.UsesDeduce || slices.ContainsFunc(row.Requires, func(a spec.Alternative) bool { return a.Deduce })
		}
		sections.addArguments(op)
		sections.addLiftedConstants(op)
	}
	for _, enum := range s.Enums {
		sections.addEnum(enum)
	}
	return view
}

// sections are kept by the name of their profile or extension.
type sections map[string]*Section

// addRow adds a row's tuples, sorted and without repeats, to each section that they belong in.
func (all sections) addRow(op *spec.Operator, row *spec.Row) {
	starts := map[*Section]int{}
	add := func(name string, cells Row) {
		section := all[name]
		if _, ok := starts[section]; !ok {
			starts[section] = len(section.Operators)
		}
		section.Operators = append(section.Operators, cells)
	}
	mode, version, shown := text.AsciiDocCell(row.Mode), row.Version.String(), shownSymbols(op, row)
	for _, tuple := range row.Tuples {
		label := tupleLabel(op, mode, tuple, shown)
		for _, alternative := range tuple.Requires {
			if !tuple.Deduced {
				for _, name := range alternative.Profiles {
					add(name, Row{op.Name, label, version})
				}
			}
			if len(alternative.Extensions) > 0 {
				names := alternative.Names()
				for _, name := range alternative.Extensions {
					add(name, Row{op.Name, label, version, note(names, name)})
				}
			}
		}
	}
	for section, start := range starts {
		added := section.Operators[start:]
		slices.SortFunc(added, slices.Compare)
		section.Operators = section.Operators[:start+len(slices.CompactFunc(added, slices.Equal))]
	}
}

// shownSymbols picks the bound types that tell a row's tuples apart: those of the inputs, or else all.
func shownSymbols(op *spec.Operator, row *spec.Row) []int {
	var bound, inputs []int
	for i, binding := range row.Bindings {
		if binding.Set == nil {
			continue
		}
		bound = append(bound, i)
		if slices.ContainsFunc(op.Slots, func(slot spec.Slot) bool { return slot.Symbol == i && slot.Argument.Category == spec.Input }) {
			inputs = append(inputs, i)
		}
	}
	if len(inputs) > 0 {
		return inputs
	}
	return bound
}

func tupleLabel(op *spec.Operator, mode string, tuple *spec.Tuple, shown []int) string {
	if len(shown) == 0 {
		return mode
	}
	label := append(make([]byte, 0, 256), mode...)
	separator := " ("
	for _, i := range shown {
		label = append(append(append(append(label, separator...), op.Symbols[i]...), " = "...), tuple.Types[i]...)
		separator = ", "
	}
	return string(append(label, ')'))
}

// note says what else an alternative needs, beside one of its extensions.
func note(names []string, extension string) string {
	others := slices.DeleteFunc(append(make([]string, 0, 8), names...), func(name string) bool { return name == extension })
	switch len(others) {
	case 0:
		return ""
	case 1:
		return "If " + others[0] + " is also supported"
	}
	return "If " + strings.Join(others, " and ") + " are also supported"
}

// addArguments lists the arguments that only an extension brings.
func (all sections) addArguments(op *spec.Operator) {
	for _, arg := range op.Arguments {
		for _, alternative := range arg.Requires {
			for _, name := range alternative.Extensions {
				remark := "Add argument " + arg.Name
				if others := note(alternative.Names(), name); others != "" {
					remark += ". " + others
				}
				all[name].Operators = append(all[name].Operators, Row{op.Name, "all", "", remark})
			}
		}
	}
}

func (all sections) addLiftedConstants(op *spec.Operator) {
	for _, arg := range op.Arguments {
		for _, alternative := range arg.LiftedBy {
			for _, name := range alternative.Extensions {
				all[name].Operators = append(all[name].Operators, Row{op.Name, "all", "", "Remove CTC from " + arg.Name})
			}
		}
	}
}

func (all sections) addEnum(enum *spec.Enum) {
	for _, value := range enum.Values {
		if section := all[enum.Extension]; section != nil {
			section.Enums = append(section.Enums, Row{enum.Name, value.Name, "New Enum"})
		}
		for _, name := range value.Extensions {
			if name != enum.Extension {
				all[name].Enums = append(all[name].Enums, Row{enum.Name, value.Name, "New Value"})
			}
		}
	}
}
