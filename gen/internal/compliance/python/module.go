// Package python prepares the data of the generated Python module.
package python

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tosagen/tosagen/gen/internal/compliance"
	"github.com/tosagen/tosagen/gen/internal/compliance/released"
	"github.com/tosagen/tosagen/gen/internal/compliance/source"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/spec"
)

// Module is the data of the Python module: the tables, and the rules of its validator. Its strings are source code.
type Module struct {
	*compliance.Tables
	*released.Python

	Numberings           []Numbering // one for each of Enums
	Padding              int         // rules index this many dimensions or numbers of any value, whatever its length
	Functions            source.Functions
	Mappings             []source.Table // those that Functions use; Words is the name
	Limits               []string       // each assigns a number that rules compute from a level's maxima alone
	Needs                []string       // each assigns a choice of requirements
	Supported            []string       // for each of Profiles, the extensions that are valid beside it
	Declarations         []Declaration  // one for each of Operators
	Distances, Spellings []string       // a row for each of Types
	NotOfferedDistance   int
	MaxInferredCount     int
}

// Numbering says which value each number of an enum stands for.
type Numbering struct {
	*compliance.Enum
	Distinct []*compliance.EnumValue // of several with one number, the first
}

// Declaration is an operator's entry in the module's table.
type Declaration struct {
	*compliance.Operator
	Check, Infer    string // the names of its functions
	Parameters      []string
	Slots, Contents string // tuples of names, after their keywords
	Rows            []string
	LackedRows      []string // for a backend, the other signatures
}

// NewModule prepares the module. With a target, it holds only the signatures that the target gets.
func NewModule(program *rules.Program, target *spec.Target) (*Module, error) {
	b, err := compliance.NewBuilder(program, target, "", dialect)
	if err != nil {
		return nil, err
	}
	m := &Module{
		Tables: b.Tables, Python: released.NewPython(b), Padding: released.Padding,
		NotOfferedDistance: rules.NotOfferedDistance, MaxInferredCount: rules.MaxInferredCount,
	}
	l := &language{tables: b, module: m, needs: map[string]string{}}
	for _, enum := range b.Enums {
		m.Numberings = append(m.Numberings, numberingOf(enum))
	}
	for i, profile := range b.Profiles {
		extensions := source.Texts(b.SupportedBeside(b.Spec.Profiles[i])...)
		m.Supported = append(m.Supported, lines(source.List(profile.String()+": frozenset([", extensions, "])"), 1))
	}
	for _, t := range b.TypeDetails {
		m.Distances = append(m.Distances, lines(tuple(t.String()+": ", source.Texts(b.Distances(t.Constant)...)), 1))
		m.Spellings = append(m.Spellings, lines(tuple("spellings=", source.Quoted(t.Spellings)), 2))
	}
	if m.Functions, err = source.Write(b, l); err != nil {
		return nil, err
	}
	for _, op := range b.Operators {
		m.Declarations = append(m.Declarations, l.declare(op))
	}
	m.Mappings = l.mappings.All
	return m, nil
}

// Docstring says which operators a function serves.
func (*Module) Docstring(verb string, operators []*compliance.Constant) string {
	var names []string
	for _, op := range operators {
		names = append(names, op.Name)
	}
	return lines(source.Hanging(`"""`+verb+" ", source.Texts(names...), `."""`), 1)
}

func lines(c code, level int) string { return source.Lines(c, indent, level) }

func tuple(before string, items []code) code {
	if len(items) == 1 {
		return source.Between(before+"(", items[0], ",)")
	}
	return source.List(before+"(", items, ")")
}

func numberingOf(enum *compliance.Enum) Numbering {
	numbering, seen := Numbering{Enum: enum}, map[int64]bool{}
	for _, value := range enum.Values {
		if !seen[value.Number] {
			seen[value.Number] = true
			numbering.Distinct = append(numbering.Distinct, value)
		}
	}
	return numbering
}

func (l *language) declare(op *compliance.Operator) Declaration {
	lowered, functions := compliance.Lowered(op), l.module.Functions
	d := Declaration{
		Operator: op, Check: source.Of(functions.Checks, op).Name, Infer: source.Of(functions.Inferences, op).Name,
		Contents: lines(tuple("contents=", source.Quoted(compliance.ContentArguments(op))), 2),
	}
	for _, arg := range lowered.Arguments {
		d.Parameters = append(d.Parameters, lines(l.parameter(arg), 3))
	}
	var slots []string
	for _, slot := range op.Model.Slots {
		slots = append(slots, slot.Name)
	}
	d.Slots = lines(tuple("slots=", source.Quoted(slots)), 2)
	for _, signature := range lowered.Signatures {
		switch {
		case lowered.Supports(l.tables.Target, signature.Signature):
			d.Rows = append(d.Rows, l.row(signature))
		case l.tables.Backend != nil:
			d.LackedRows = append(d.LackedRows, l.row(signature))
		}
	}
	return d
}

func (l *language) row(signature *rules.Signature) string {
	var types []string
	for _, t := range signature.Types {
		types = append(types, l.tables.DataType(t).String())
	}
	key := source.Hanging("(", source.Texts(types...), ")")
	if len(types) == 1 {
		key = source.Text("(" + types[0] + ",)")
	}
	value := source.Chain([]code{{}, source.Text(l.choice(signature.Requires))}, ":", "")
	return lines(source.Join(key, source.Indented(value)), 3)
}

func (l *language) parameter(arg *rules.Argument) code {
	public := []string{
		strconv.Quote(arg.Name), "Category." + strings.ToUpper(string(arg.Category)),
		"Kind." + strings.ToUpper(string(arg.Kind)),
	}
	if arg.Shape != "" {
		public = append(public, strconv.Quote(arg.Shape))
	}
	if arg.Optional {
		public = append(public, "optional=True")
	}
	if arg.Enum != nil {
		public = append(public, "enum="+l.enumClass(arg.Enum))
	}
	private := []string{strconv.Quote(arg.Takes())}
	if arg.Slot >= 0 {
		private = append(private, fmt.Sprint("slot=", arg.Slot))
	}
	if arg.ScaleSlot >= 0 {
		private = append(private, fmt.Sprint("scale_slot=", arg.ScaleSlot))
	}
	if arg.Category == spec.Output && len(arg.ConstantIn) > 0 {
		private = append(private, "gives_constant=True")
	}
	argument := source.List("Argument(", source.Texts(public...), ")")
	forms := source.Text(formSet(rules.FormsWhere(arg.Accepts)))
	return source.List("_Parameter(", slices.Concat([]code{argument, forms}, source.Texts(private...)), ")")
}

func (l *language) enumClass(enum *spec.Enum) string {
	return l.tables.Enums[slices.Index(l.tables.Spec.Enums, enum)].Name
}

// choice returns a constant that holds some requirements, of which a target needs one. Its name lists them.
func (l *language) choice(offers []spec.Offer) string {
	if len(offers) == 0 {
		return "()"
	}
	key := l.tables.Offers(offers).String()
	if name := l.needs[key]; name != "" {
		return name
	}
	var requirements []code
	var words []string
	for _, offer := range offers {
		version, profiles, extensions := l.tables.Parts(offer)
		parts := []string{offer.Version.String()}
		if version == "" {
			version = "None"
		}
		requirements = append(requirements, source.List("_need(", []code{
			source.Text(version), source.List("[", source.Texts(profiles...), "]"),
			source.List("[", source.Texts(extensions...), "]"),
		}, ")"))
		for _, name := range offer.Requires.Names() {
			parts = append(parts, spec.ShortName(name))
		}
		words = append(words, strings.Join(parts, " "))
	}
	name := l.names.Take(constantName(source.Words("needs " + strings.Join(words, " or "))))
	l.needs[key] = name
	l.module.Needs = append(l.module.Needs, lines(tuple(name+" = ", requirements), 0))
	return name
}

func constantName(words string) string {
	return "_" + strings.ToUpper(strings.ReplaceAll(words, " ", "_"))
}
