package query

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/tosagen/tosagen/internal/phrase"
	"github.com/tosagen/tosagen/internal/review/digest"
	"github.com/tosagen/tosagen/internal/rules/tree"
	"github.com/tosagen/tosagen/spec"
)

// WriteText prints the operator for a terminal.
func (d *Description) WriteText(out io.Writer) error {
	fmt.Fprintf(out, "%s (%s)\n", d.Name, oneLine(d.Group))
	if d.Unsupported != nil {
		fmt.Fprintf(out, "\nUnsupported on %s: %s\n", d.Backend, strings.Join(d.Unsupported, " "))
	}
	restricted := "Arguments that only some targets have"
	if d.target != nil {
		restricted = "Arguments that " + d.who() + " lacks"
	}
	for _, section := range []struct {
		title string
		rows  [][]string
	}{
		{"Arguments", d.eachAvailable(argumentRows)},
		{restricted, d.restrictedRows()},
		{"Limits", d.eachAvailable(d.limitRows)},
		{"Compile-time constants", d.eachAvailable(d.constantRows)},
		{"Values", d.eachAvailable(d.valueRows)},
		{"Outputs", statementRows(d.summary.Outputs)},
		{"Conditions, each of which must hold", statementRows(d.summary.Conditions)},
		{"Definitions", indented(d.summary.Definitions)},
		{"Restrictions of " + d.Backend, d.backendRows()},
		{"Not checked", indented(d.Unchecked)},
	} {
		if section.rows != nil {
			fmt.Fprintf(out, "\n%s\n", section.title)
		}
		if err := writeTable(out, section.rows); err != nil {
			return err
		}
	}
	all := phrase.Count(len(d.op.Signatures()), "distinct tuple")
	if d.target == nil {
		fmt.Fprintf(out, "\nTypes: %s\n", all)
	} else {
		fmt.Fprintf(out, "\nTypes: %s gets %d of %s\n", d.who(), len(d.Tuples), all)
	}
	writeTuples(out, d.spec, d.op, d.Tuples)
	return nil
}

// eachAvailable gathers the rows of the arguments that the target has.
func (d *Description) eachAvailable(rowsOf func(argument) [][]string) [][]string {
	var rows [][]string
	for _, a := range d.Arguments {
		if !a.Unavailable {
			rows = append(rows, rowsOf(a)...)
		}
	}
	return rows
}

func argumentRows(a argument) [][]string {
	kind, description := string(a.Kind), []rune(oneLine(a.Description))
	if a.Kind == spec.KindScalar || a.Kind == spec.KindEnum {
		kind = a.ElementType
	} else if a.ElementType != "" {
		kind += "<" + a.ElementType + ">"
	}
	if a.Optional {
		kind += ", optional"
	}
	if a.Rank != "" {
		a.Rank = "rank " + a.Rank
	}
	if len(description) > 60 {
		description = append(description[:57], []rune("...")...)
	}
	return [][]string{{"  " + string(a.Category), a.Name, kind, oneLine(a.Shape), a.Rank, string(description)}}
}

func (d *Description) restrictedRows() [][]string {
	var rows [][]string
	for _, a := range d.Arguments {
		if a.Unavailable || (d.target == nil && len(a.existsFor) > 0) {
			rows = append(rows, []string{"  " + a.Name, "needs " + spellNeeds(a.existsFor)})
		}
	}
	return rows
}

func statementRows(statements []digest.Statement) [][]string {
	var rows [][]string
	for _, s := range statements {
		label := s.Name
		if label == "" { // the XML's own shape has no name
			rows = append(rows, indented(s.Lines)...)
			continue
		}
		if !s.Since.IsZero() {
			label += " (" + s.Since.String() + ")"
		}
		if !s.Until.IsZero() {
			label += " (until " + s.Until.String() + ")"
		}
		for _, line := range s.Lines {
			rows = append(rows, []string{"  " + oneLine(label), oneLine(line)})
			label = ""
		}
	}
	return rows
}

// backendRows has the device's own maxima too, since they bound ranks and sizes that no limit shows.
func (d *Description) backendRows() [][]string {
	if d.backend == nil || d.Unsupported != nil {
		return nil
	}
	var rows [][]string
	for _, maximum := range d.backend.Maxima {
		rows = append(rows, []string{fmt.Sprintf("  %s = %d", maximum.Name, maximum.Value)})
	}
	return append(rows, restrictionRows(d.Restrictions)...)
}

func restrictionRows(restrictions []tree.Restriction) [][]string {
	var rows [][]string
	for _, r := range restrictions {
		rows = append(rows, []string{"  " + oneLine(r.Text)}, []string{"    " + r.Reason})
	}
	return rows
}

func indented(lines []string) [][]string {
	var rows [][]string
	for _, line := range lines {
		rows = append(rows, []string{"  " + oneLine(line)})
	}
	return rows
}

func (d *Description) limitRows(a argument) [][]string {
	var rows [][]string
	for _, l := range a.Limits {
		row := []string{"  " + oneLine(l.Value), "<= " + l.Maximum}
		for _, level := range d.levels() {
			if maximum := level.Maximum(l.Maximum); maximum != nil {
				row = append(row, fmt.Sprintf("%s: %d", cmp.Or(d.Backend, level.Name), maximum.Value))
			}
		}
		if l.Device != nil {
			row = []string{row[0], fmt.Sprintf("<= %d", *l.Device), "by a restriction of " + d.Backend}
		}
		rows = append(rows, row)
	}
	return rows
}

func (d *Description) constantRows(a argument) [][]string {
	arg := a.source
	isSpared := d.target != nil && (!d.target.Meets(arg.ConstantIn) || d.target.Meets(arg.LiftedBy))
	if len(arg.ConstantIn) == 0 || isSpared {
		return nil
	}
	rule := "in " + arg.ConstantIn.String()
	if len(arg.LiftedBy) > 0 {
		rule += ", unless the target has " + arg.LiftedBy.String()
	}
	return [][]string{{"  " + arg.Name, rule}}
}

// valueRows leaves out an enum that names types, since the tuples show those.
func (d *Description) valueRows(a argument) [][]string {
	arg := a.source
	if arg.Enum == nil || slices.Contains(d.op.Symbols, arg.Symbol()) {
		return nil
	}
	var rows [][]string
	name := arg.Name
	for i, value := range arg.Enum.Values {
		needs := ""
		if requires := arg.Enum.Requires(value); len(requires) > 0 && (d.target == nil || !d.target.Meets(requires)) {
			needs = "needs " + requires.String()
		}
		if reasons := a.Values[i].Unsupported; reasons != nil {
			needs = "unsupported: " + strings.Join(reasons, " ")
		}
		rows = append(rows, []string{"  " + name, value.Name, needs})
		name = ""
	}
	return rows
}
