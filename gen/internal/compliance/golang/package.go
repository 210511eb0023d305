// Package golang prepares the data of the generated Go package.
package golang

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/tosagen/tosagen/gen/internal/compliance"
	"github.com/tosagen/tosagen/gen/internal/compliance/released"
	"github.com/tosagen/tosagen/gen/internal/compliance/source"
	"github.com/tosagen/tosagen/gen/internal/text"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/spec"
)

// Package is the data of the Go package: the tables, and the rules of its validator. Its strings are source code.
type Package struct {
	*compliance.Tables
	*released.Go

	Functions            source.Functions
	Mappings             []source.Table // those that Functions use
	Declarations         []Declaration  // one for each of Operators
	Distances, Spellings []string       // a row for each of Types
	Supported            []string       // for each of Profiles, the extensions that are valid beside it
	NotOfferedDistance   int
	MaxInferredCount     int
	MaxArguments         int // the most that one operator has
	MaxSlots             int // likewise
}

// Declaration is an operator's entry in the package's table.
type Declaration struct {
	*compliance.Operator
	Arguments       []string
	Slots, Contents string // lists of names; empty for none
	Rows            []string
	CheckedRows     []string // for a backend, every signature
}

// NewPackage prepares the package. With a target, it holds only the signatures that the target gets.
func NewPackage(program *rules.Program, target *spec.Target, name string) (*Package, error) {
	b, err := compliance.NewBuilder(program, target, name, dialect)
	if err != nil {
		return nil, err
	}
	p := &Package{
		Tables: b.Tables, Go: released.NewGo(b),
		NotOfferedDistance: rules.NotOfferedDistance, MaxInferredCount: rules.MaxInferredCount,
	}
	l := &language{tables: b}
	for _, op := range b.Operators {
		p.Declarations = append(p.Declarations, l.declare(op))
		p.MaxArguments, p.MaxSlots = max(p.MaxArguments, len(op.Model.Arguments)), max(p.MaxSlots, len(op.Model.Slots))
	}
	for _, t := range b.Types {
		p.Distances = append(p.Distances, lines(source.List(t.Name+": {", source.Texts(b.Distances(t)...), "}"), 1))
	}
	for _, t := range b.TypeDetails {
		p.Spellings = append(p.Spellings, lines(source.Hanging(t.Name+": {", source.Quoted(t.Spellings), "}"), 2))
	}
	for _, profile := range b.Spec.Profiles {
		p.Supported = append(p.Supported, lines(union(b.SupportedBeside(profile)), 1))
	}
	p.Functions, err = source.Write(b, l)
	p.Mappings = l.mappings.All
	return p, err
}

// List lays out constants with commas between them, after an opening that stands at a level of indentation.
func (*Package) List(level int, opening string, items []*compliance.Constant, closing string) string {
	return lines(source.Hanging(opening, source.Constants(items), closing), level)
}

func lines(code source.Code, level int) string { return source.Lines(code, "\t", level) }

func (l *language) declare(op *compliance.Operator) Declaration {
	lowered := compliance.Lowered(op)
	d := Declaration{Operator: op, Contents: stringList("contents", compliance.ContentArguments(op))}
	for _, arg := range lowered.Arguments {
		d.Arguments = append(d.Arguments, lines(l.argument(arg), 3))
	}
	var slots []string
	for _, slot := range op.Model.Slots {
		slots = append(slots, slot.Name)
	}
	d.Slots = stringList("slots", slots)
	for _, signature := range lowered.Signatures {
		row := lines(l.row(signature), 3)
		if lowered.Supports(l.tables.Target, signature.Signature) {
			d.Rows = append(d.Rows, row)
		}
		d.CheckedRows = append(d.CheckedRows, row)
	}
	return d
}

func stringList(key string, items []string) string {
	if items == nil {
		return ""
	}
	return lines(source.List(key+": []string{", source.Quoted(items), "}"), 2)
}

func (l *language) argument(arg *rules.Argument) source.Code {
	fields := []string{
		"Name: " + strconv.Quote(arg.Name), "Category: Category" + text.Pascal(string(arg.Category)),
		"Kind: Kind" + text.Pascal(string(arg.Kind)),
	}
	if arg.Shape != "" {
		fields = append(fields, "Shape: "+strconv.Quote(arg.Shape))
	}
	if arg.Optional {
		fields = append(fields, "Optional: true")
	}
	number := func(key string, place int) {
		if place >= 0 {
			fields = append(fields, fmt.Sprint(key, ": ", place+1))
		}
	}
	number("slot", arg.Slot)
	number("scaleSlot", arg.ScaleSlot)
	number("enum", slices.Index(l.tables.Spec.Enums, arg.Enum))
	if arg.Category == spec.Output && len(arg.ConstantIn) > 0 {
		fields = append(fields, "givesConstant: true")
	}
	return source.List("{", source.Texts(fields...), "}")
}

func (l *language) row(signature *rules.Signature) source.Code {
	var types []string
	for _, t := range signature.Types {
		types = append(types, l.tables.DataType(t).String())
	}
	var choice []source.Code
	for _, offer := range signature.Requires {
		choice = append(choice, l.shortRequirement(offer))
	}
	typeList := source.Hanging("[]DataType{", source.Texts(types...), "}")
	return source.Hanging("{", []source.Code{typeList, source.List("[]Requirement{", choice, "}")}, "}")
}

// shortRequirement leaves out the names of the fields, for the tables.
func (l *language) shortRequirement(offer spec.Offer) source.Code {
	version, profiles, extensions := l.tables.Parts(offer)
	if version == "" {
		version = "0"
	}
	return source.List("{", []source.Code{source.Text(version), union(profiles), union(extensions)}, "}")
}

func union(flags []string) source.Code {
	if len(flags) == 0 {
		return source.Text("0")
	}
	return source.Indented(source.Chain(source.Texts(flags...), " |", ""))
}
