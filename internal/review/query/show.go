package query

import (
	"fmt"
	"io"
	"slices"

	"github.com/tosagen/tosagen/internal/phrase"
	"github.com/tosagen/tosagen/internal/tuples/offers"
	"github.com/tosagen/tosagen/spec"
)

// Description is one operator, with all its tuples or those that a target gets.
type Description struct {
	head
	Name      string     `json:"name"`
	Group     string     `json:"group"`
	Arguments []argument `json:"arguments"`
	Tuples    []tuple    `json:"tuples"`

	spec   *spec.Spec
	op     *spec.Operator
	target *spec.Target
}

type argument struct {
	Name        string        `json:"name"`
	Category    spec.Category `json:"category"`
	Kind        spec.Kind     `json:"kind"`
	ElementType string        `json:"elementType,omitempty"`
	Shape       string        `json:"shape,omitempty"`
	Rank        string        `json:"rank,omitempty"`
	Optional    bool          `json:"optional"`
	Description string        `json:"description"`
	Limits      []limit       `json:"limits,omitempty"`
	ConstantIn  []offers.JSON `json:"constantIn,omitempty"`
	LiftedBy    []offers.JSON `json:"liftedBy,omitempty"`
	Values      []enumValue   `json:"values,omitempty"`
}

type limit struct {
	Value   string           `json:"value"`
	Maximum string           `json:"maximum"`
	Levels  map[string]int64 `json:"levels"`
}

type enumValue struct {
	Name     string        `json:"name"`
	Requires []offers.JSON `json:"requires,omitempty"`
}

// Describe gathers what there is to know of an operator. target may be nil.
func Describe(s *spec.Spec, op *spec.Operator, target *spec.Target) *Description {
	d := &Description{head: newHead(s, target), Name: op.Name, Group: op.Group, Arguments: []argument{}, Tuples: []tuple{}, spec: s, op: op, target: target}
	for _, arg := range op.Arguments {
		d.Arguments = append(d.Arguments, d.argument(arg))
	}
	for _, signature := range op.Signatures() {
		if target == nil || signature.AllowedBy(target) {
			d.Tuples = append(d.Tuples, newTuple(op, signature.Types, takenBy(target, signature.Offers())))
		}
	}
	return d
}

func (d *Description) argument(arg *spec.Argument) argument {
	a := argument{
		Name: arg.Name, Category: arg.Category, Kind: arg.Kind, ElementType: arg.ElementType, Shape: arg.Shape, Optional: arg.Optional,
		Description: arg.Description, ConstantIn: offers.ToJSON(offers.From(arg.ConstantIn)), LiftedBy: offers.ToJSON(offers.From(arg.LiftedBy)),
	}
	if arg.Rank != nil {
		a.Rank = arg.Rank.String()
	}
	for _, l := range arg.Limits {
		values := map[string]int64{}
		for _, level := range d.levels() {
			if maximum := level.Maximum(l.Maximum); maximum != nil {
				values[level.Name] = maximum.Value
			}
		}
		a.Limits = append(a.Limits, limit{l.Value, l.Maximum, values})
	}
	if arg.Enum != nil {
		a.ElementType = arg.Enum.Name
		for _, value := range arg.Enum.Values {
			a.Values = append(a.Values, enumValue{value.Name, offers.ToJSON(offers.From(arg.Enum.Requires(value)))})
		}
	}
	return a
}

func (d *Description) levels() []*spec.Level {
	return slices.DeleteFunc(slices.Clone(d.spec.Levels), func(level *spec.Level) bool { return d.target != nil && d.target.Level != level.Name })
}

// WriteText prints the operator for a terminal.
func (d *Description) WriteText(out io.Writer) error {
	fmt.Fprintf(out, "%s (%s)\n\nArguments\n", d.Name, oneLine(d.Group))
	var rows [][]string
	for _, a := range d.Arguments {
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
		rows = append(rows, []string{"  " + string(a.Category), a.Name, kind, oneLine(a.Shape), a.Rank, string(description)})
	}
	if err := writeTable(out, rows); err != nil {
		return err
	}
	for _, section := range []struct {
		title string
		rows  func(*spec.Argument) [][]string
	}{{"Limits", d.limitRows}, {"Compile-time constants", d.constantRows}, {"Values", d.valueRows}} {
		rows = nil
		for _, arg := range d.op.Arguments {
			rows = append(rows, section.rows(arg)...)
		}
		if rows != nil {
			fmt.Fprintf(out, "\n%s\n", section.title)
		}
		if err := writeTable(out, rows); err != nil {
			return err
		}
	}
	if all := phrase.Count(len(d.op.Signatures()), "distinct tuple"); d.target == nil {
		fmt.Fprintf(out, "\nTypes: %s\n", all)
	} else {
		fmt.Fprintf(out, "\nTypes: %s gets %d of %s\n", d.target, len(d.Tuples), all)
	}
	writeTuples(out, d.spec, d.op, d.Tuples)
	return nil
}

func (d *Description) limitRows(arg *spec.Argument) [][]string {
	var rows [][]string
	for _, l := range arg.Limits {
		row := []string{"  " + oneLine(l.Value), "<= " + l.Maximum}
		for _, level := range d.levels() {
			if maximum := level.Maximum(l.Maximum); maximum != nil {
				row = append(row, fmt.Sprintf("%s: %d", level.Name, maximum.Value))
			}
		}
		rows = append(rows, row)
	}
	return rows
}

func (d *Description) constantRows(arg *spec.Argument) [][]string {
	if len(arg.ConstantIn) == 0 || d.target != nil && (!d.target.Meets(arg.ConstantIn) || d.target.Meets(arg.LiftedBy)) {
		return nil
	}
	rule := "in " + arg.ConstantIn.String()
	if len(arg.LiftedBy) > 0 {
		rule += ", unless the target has " + arg.LiftedBy.String()
	}
	return [][]string{{"  " + arg.Name, rule}}
}

// valueRows leaves out an enum that names types, since the tuples show those.
func (d *Description) valueRows(arg *spec.Argument) [][]string {
	if arg.Enum == nil || slices.Contains(d.op.Symbols, arg.Symbol()) {
		return nil
	}
	var rows [][]string
	name := arg.Name
	for _, value := range arg.Enum.Values {
		needs := ""
		if requires := arg.Enum.Requires(value); len(requires) > 0 && (d.target == nil || !d.target.Meets(requires)) {
			needs = "needs " + requires.String()
		}
		rows, name = append(rows, []string{"  " + name, value.Name, needs}), ""
	}
	return rows
}
