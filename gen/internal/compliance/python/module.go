// Package python prepares the data of the generated Python module.
package python

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tosagen/tosagen/gen/internal/compliance"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/spec"
)

// Module is the data of the Python module: the tables, and the rules of its validator.
type Module struct {
	*compliance.Tables
	Entries          []*Entry                // one for each of Operators
	Numberings       []Numbering             // one for each of Enums
	Choices          []Choice                // the distinct choices of requirements, each once
	Bounds           []compliance.Definition // the numbers that rules compute from a level's maxima alone
	Padding          int                     // rules index this many dimensions or numbers of any value, whatever its length
	OperatorRoutines []*compliance.Routine   // each checks whole operations
	ArgumentRoutines []*compliance.Routine   // each checks one argument
}

// Numbering says which value each number of an enum stands for.
type Numbering struct {
	*compliance.Enum
	Distinct []*compliance.EnumValue // of several with one number, the first
}

// Entry is what the module knows of an operator.
type Entry struct {
	*compliance.Operator
	Parameters  []Parameter // one for each argument
	Rows        []Row       // one for each of Signatures
	CheckedRows []Row       // one for each of Checked
	Routine     string      // the name of one of Module.OperatorRoutines
}

// Parameter is what the module knows of an argument. Its strings are source code, and empty where they do not apply.
type Parameter struct {
	*spec.Argument
	Forms     compliance.Forms
	Slot      int    // its place among the operator's slots, or -1
	ScaleSlot int    // the same for its scales
	EnumClass string // of its values
	ExistsFor string // one of Module.Choices, if not every target has it
}

// Row is a signature, as source code.
type Row struct {
	Types  string // a tuple
	Choice string // one of Module.Choices, or an empty tuple
}

// Choice is a constant that holds some requirements, of which a target needs one.
type Choice struct {
	Name     string
	Requires compliance.Requirements
}

// pythonPadding covers the fixed indices of the built-in rules. Any other index takes a slower way.
const pythonPadding = 6

// moduleBuilder fills a Module.
type moduleBuilder struct {
	*compliance.Builder
	module  *Module
	choices map[string]string // the name of each, by its code
	bounds  map[string]string // likewise
	faults  spec.Diagnostics
}

// NewModule prepares the module. With a target, it holds only the signatures that the target gets.
func NewModule(program *rules.Program, target *spec.Target) (*Module, error) {
	b, err := compliance.NewBuilder(program, target, "", dialect)
	if err != nil {
		return nil, err
	}
	m := &moduleBuilder{
		Builder: b, module: &Module{Tables: b.Tables, Padding: pythonPadding},
		choices: map[string]string{}, bounds: map[string]string{},
	}
	for _, enum := range b.Enums {
		m.module.Numberings = append(m.module.Numberings, numberingOf(enum))
	}
	routines := compliance.NewRoutineSet("_check_argument_", m.spellInPython)
	for _, op := range b.Operators {
		m.addEntry(op, routines.Add(op, "_check_op_"+strings.ToLower(op.Name)))
	}
	m.module.OperatorRoutines, m.module.ArgumentRoutines = routines.Operators(), routines.Arguments()
	return m.module, m.faults.Err()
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

func (m *moduleBuilder) addEntry(op *compliance.Operator, routine *compliance.Routine) {
	entry := &Entry{Operator: op, Routine: routine.Name}
	for _, arg := range compliance.Lowered(op).Arguments {
		entry.Parameters = append(entry.Parameters, m.parameter(arg))
	}
	entry.Rows, entry.CheckedRows = m.rows(op, op.Signatures), m.rows(op, op.Checked)
	m.module.Entries = append(m.module.Entries, entry)
}

func (m *moduleBuilder) rows(op *compliance.Operator, signatures []compliance.Signature) []Row {
	var rows []Row
	for _, signature := range signatures {
		types := signature.Types
		if len(op.Model.Slots) == 1 {
			types += ","
		}
		rows = append(rows, Row{"(" + types + ")", m.choice(signature.Requires)})
	}
	return rows
}

func (m *moduleBuilder) parameter(arg *rules.Argument) Parameter {
	p := Parameter{Argument: arg.Argument, Forms: compliance.FormsOf(arg), Slot: arg.Slot, ScaleSlot: arg.ScaleSlot}
	if arg.Enum != nil {
		p.EnumClass = m.enumClass(arg.Enum)
	}
	if arg.ExistsFor != nil {
		p.ExistsFor = m.choice(m.Offers(arg.ExistsFor))
	}
	return p
}

func (m *moduleBuilder) enumClass(enum *spec.Enum) string {
	return m.Enums[slices.Index(m.Spec.Enums, enum)].Name
}

func (m *moduleBuilder) choice(requires compliance.Requirements) string {
	code := requires.String()
	if code == "" {
		return "()"
	}
	if m.choices[code] == "" {
		m.choices[code] = fmt.Sprint("_CHOICE_", len(m.choices)+1)
		m.module.Choices = append(m.module.Choices, Choice{m.choices[code], requires})
	}
	return m.choices[code]
}

// bound returns the name of a number that follows from the level, and so is computed once for all operations.
func (m *moduleBuilder) bound(name, code string) string {
	if m.bounds[code] == "" {
		m.bounds[code] = name
		m.module.Bounds = append(m.module.Bounds, compliance.Definition{name, code})
	}
	return m.bounds[code]
}
