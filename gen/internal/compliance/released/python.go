package released

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/tosagen/tosagen/gen/internal/compliance"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/spec"
)

// Python is the members of the Python module's view that only old templates read.
type Python struct{ module func() *moduleBuilder }

// Entries returns one for each operator.
func (p *Python) Entries() []*Entry { return p.module().entries }

// Choices returns the distinct choices of requirements, each once.
func (p *Python) Choices() []Choice { return p.module().allChoices }

// Bounds returns the numbers that rules compute from a level's maxima alone.
func (p *Python) Bounds() []Definition { return p.module().allBounds }

// OperatorRoutines returns those that check whole operations.
func (p *Python) OperatorRoutines() ([]*Routine, error) {
	return p.module().routines.operators, p.module().faults.Err()
}

// ArgumentRoutines returns those that check one argument.
func (p *Python) ArgumentRoutines() []*Routine { return p.module().routines.arguments }

// Entry is what the module knows of an operator.
type Entry struct {
	*compliance.Operator
	Parameters  []Parameter // one for each argument
	Rows        []Row       // one for each of Signatures
	CheckedRows []Row       // one for each of Checked
	Routine     string      // the name of one of Python.OperatorRoutines
}

// Parameter is what the module knows of an argument. Its strings are source code, and empty where they do not apply.
type Parameter struct {
	*spec.Argument
	Forms     compliance.Forms
	Slot      int    // its place among the operator's slots, or -1
	ScaleSlot int    // the same for its scales
	EnumClass string // of its values
	ExistsFor string // one of Python.Choices, if not every target has it
}

// Row is a signature, as source code.
type Row struct {
	Types  string // a tuple
	Choice string // one of Python.Choices, or an empty tuple
}

// Choice is a constant that holds some requirements, of which a target needs one.
type Choice struct {
	Name     string
	Requires compliance.Requirements
}

// Padding is how many dimensions or numbers of any value rules may index, whatever its length. It covers the fixed
// indices of the built-in rules. Any other index takes a slower way.
const Padding = 6

type moduleBuilder struct {
	*compliance.Builder
	routines   *routineSet
	entries    []*Entry
	allChoices []Choice
	allBounds  []Definition
	choices    map[string]string // the name of each, by its code
	bounds     map[string]string // likewise
	faults     spec.Diagnostics
}

// NewPython does no work yet.
func NewPython(b *compliance.Builder) *Python {
	return &Python{sync.OnceValue(func() *moduleBuilder {
		m := &moduleBuilder{Builder: b, choices: map[string]string{}, bounds: map[string]string{}}
		m.routines = &routineSet{tables: b, spell: m.spellInPython, argumentPrefix: "_check_argument_"}
		for _, op := range b.Operators {
			m.addEntry(op, m.routines.add(op, "_check_op_"+strings.ToLower(op.Name)))
		}
		return m
	})}
}

func (m *moduleBuilder) addEntry(op *compliance.Operator, routine *Routine) {
	entry := &Entry{Operator: op, Routine: routine.Name}
	for _, arg := range compliance.Lowered(op).Arguments {
		entry.Parameters = append(entry.Parameters, m.parameter(arg))
	}
	entry.Rows, entry.CheckedRows = m.rows(op, op.Signatures), m.rows(op, op.Checked)
	m.entries = append(m.entries, entry)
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
		m.allChoices = append(m.allChoices, Choice{m.choices[code], requires})
	}
	return m.choices[code]
}

// bound returns the name of a number that follows from the level, and so is computed once for all operations.
func (m *moduleBuilder) bound(name, code string) string {
	if m.bounds[code] == "" {
		m.bounds[code] = name
		m.allBounds = append(m.allBounds, Definition{name, code})
	}
	return m.bounds[code]
}
