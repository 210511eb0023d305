package adoc

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tosagen/tosagen/gen/internal/text"
	"github.com/tosagen/tosagen/spec"
)

// Operator is the data of operators/NAME.adoc.
type Operator struct {
	Spec              *spec.Spec     // the model
	Operator          *spec.Operator // the operator in the model
	Arguments         []Row          // category, type, name, shape, rank, description
	Constants         []Row          // argument, profiles that need it constant, extensions that lift that
	Sets              []Set          // the type sets that the rows name
	UsesSameAs        bool           // true if a column copies another
	UsesAccessElement bool           // true if a column takes another's access element type
	Rows              []Row          // requirement, mode, and a cell for each symbolic type
	Expanded          []Row          // the same for each tuple of the rows that use sets
	Limits            []*spec.Limit  // those of all arguments
}

// Set is a type set, as a formula.
type Set struct {
	Name   string // S1
	Values string // "{fp16_t, bf16_t} ∪ bs32_fp8ue8m0_set_t"
}

// NewOperator prepares one operator's tables.
func NewOperator(s *spec.Spec, op *spec.Operator) *Operator {
	view := &Operator{Spec: s, Operator: op}
	for _, arg := range op.Arguments {
		view.addArgument(arg)
	}
	setNames := view.addSets(op.Rows)
	for _, row := range sortedRows(op.Rows) {
		view.addRow(row, setNames)
	}
	return view
}

func (view *Operator) addArgument(arg *spec.Argument) {
	rank := ""
	if arg.Rank != nil {
		rank = arg.Rank.String()
	}
	shape := text.AsciiDocCell(arg.Shape)
	view.Arguments = append(view.Arguments,
		Row{categoryCell(arg), typeCell(arg, shape), arg.Name, cmp.Or(shape, "-"), rank, descriptionCell(arg)})
	if len(arg.ConstantIn) > 0 {
		view.Constants = append(view.Constants, Row{arg.Name, commaList(arg.ConstantIn), commaList(arg.LiftedBy)})
	}
	view.Limits = append(view.Limits, arg.Limits...)
}

func descriptionCell(arg *spec.Argument) string {
	if len(arg.Requires) == 0 {
		return text.AsciiDoc(arg.Description)
	}
	return text.AsciiDoc("*Requires " + arg.Requires.String() + ".* " + arg.Description)
}

func commaList(r spec.Requirement) string {
	alternatives := make([]string, len(r))
	for i, alternative := range r {
		alternatives[i] = alternative.String()
	}
	return strings.Join(alternatives, ", ")
}

func categoryCell(arg *spec.Argument) string {
	var parts []string
	for _, c := range arg.Categories {
		parts = append(parts, text.Pascal(string(c.Category)))
		switch len(c.Profiles) {
		case 0:
		case 1:
			parts = append(parts, "("+c.Profiles[0]+" profile)")
		default:
			parts = append(parts, "("+strings.Join(c.Profiles, "/")+" profiles)")
		}
	}
	return strings.Join(parts, " ")
}

func typeCell(arg *spec.Argument, shape string) string {
	switch {
	case arg.Kind == spec.KindShape:
		return "shape_t<" + shape + ">"
	case arg.Kind == spec.KindTensor && arg.Category == spec.Attribute && arg.Rank != nil && arg.Rank.String() == "0":
		return cmp.Or(arg.ElementType, "-")
	case arg.Kind == spec.KindTensor:
		return "T<" + cmp.Or(arg.ElementType, "-") + ">"
	case arg.Kind == spec.KindTensorList && arg.ScaleType != "":
		return "tensor_list_t<T<" + arg.ElementType + ">, T<" + arg.ScaleType + ">>"
	case arg.Kind == spec.KindTensorList && arg.ElementType != "":
		return "tensor_list_t<T<" + arg.ElementType + ">>"
	}
	return arg.Type
}

// addSets lists each set once, and returns what the page calls it. Rows may give one name to different sets, and
// then the later ones are numbered.
func (view *Operator) addSets(rows []*spec.Row) map[*spec.TypeSet]string {
	names := map[*spec.TypeSet]string{}
	listed, uses := map[Set]string{}, map[string]int{}
	for _, row := range rows {
		for _, set := range row.Sets {
			declared := Set{set.Name, formula(set)}
			if listed[declared] == "" {
				listed[declared] = set.Name
				uses[set.Name]++
				if uses[set.Name] > 1 {
					listed[declared] = fmt.Sprintf("%s (%d)", set.Name, uses[set.Name])
				}
				view.Sets = append(view.Sets, Set{listed[declared], declared.Values})
			}
			names[set] = listed[declared]
		}
	}
	return names
}

func formula(set *spec.TypeSet) string {
	var types, terms []string
	for _, t := range set.Declared {
		if t.IsAlias() {
			terms = append(terms, string(t))
		} else {
			types = append(types, string(t))
		}
	}
	if len(types) > 0 {
		terms = slices.Insert(terms, 0, "{"+strings.Join(types, ", ")+"}")
	}
	return strings.Join(terms, " ∪ ")
}

// sortedRows orders rows by their first alternative, profiles before extensions, and then by mode. Of two equal rows
// the later comes first, as in upstream's documents.
func sortedRows(rows []*spec.Row) []*spec.Row {
	first := make(map[*spec.Row]string, len(rows))
	for _, row := range rows {
		if len(row.Requires) > 0 {
			first[row] = row.Requires[0].String()
		}
	}
	extensions := func(row *spec.Row) int { return min(strings.Count(first[row], "EXT-"), 1) }
	sorted := slices.DeleteFunc(slices.Clone(rows), func(row *spec.Row) bool { return row.Implicit })
	slices.Reverse(sorted)
	slices.SortStableFunc(sorted, func(a, b *spec.Row) int {
		return cmp.Or(cmp.Compare(extensions(a), extensions(b)), cmp.Compare(first[a], first[b]), cmp.Compare(a.Mode, b.Mode))
	})
	return sorted
}

func (view *Operator) addRow(row *spec.Row, setNames map[*spec.TypeSet]string) {
	cells := append(make(Row, 0, 2+len(row.Bindings)), row.Requires.String(), text.AsciiDocCell(row.Mode))
	usesSets := false
	for _, binding := range row.Bindings {
		cell := string(binding.Type)
		if binding.Set != nil {
			cell, usesSets = setNames[binding.Set], true
		}
		if binding.SameAs != "" {
			cell, view.UsesSameAs = cell+" (= "+binding.SameAs+")", true
		}
		if binding.AccessElementOf != "" {
			cell, view.UsesAccessElement = cell+" (access_elem_type of "+binding.AccessElementOf+")", true
		}
		cells = append(cells, cell)
	}
	view.Rows = append(view.Rows, cells)
	if !usesSets {
		return
	}
	for _, tuple := range row.Tuples {
		expanded := append(make(Row, 0, len(cells)), cells[:2]...)
		for _, t := range tuple.Types {
			expanded = append(expanded, string(t))
		}
		view.Expanded = append(view.Expanded, expanded)
	}
}
