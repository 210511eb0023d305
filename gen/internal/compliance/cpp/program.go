package cpp

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tosagen/tosagen/gen/internal/compliance"
	"github.com/tosagen/tosagen/gen/internal/compliance/source"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/internal/tuples/offers"
	"github.com/tosagen/tosagen/spec"
)

// Program is the rule program as C++. Each list of routines calls only those above it.
type Program struct {
	Choices  []Array // of requirements
	Mappings []Array // of keys with their values

	Rules     []*Routine // each checks one rule
	Arguments []*Routine // each checks one kind of argument
	Checks    []*Routine // each checks some operators

	Formulas   []*Routine // each applies one formula
	Inferences []*Routine // each applies the formulas of some operators

	check, infer map[*Layout]*Routine
}

// Array is a constant array.
type Array struct {
	Name  string
	Items []string // source code
}

// Routine is a function.
type Routine struct {
	name       string
	comment    string
	parameters []string
	body       []string
	calls      []*Routine

	isOptimized bool
}

// Lines returns the source code, with the comment above it.
func (r *Routine) Lines() []string {
	var lines []string
	if r.comment != "" {
		lines = wrapComment("// ", r.comment)
	}
	macro := "TOSAGEN_PLAIN"
	if r.isOptimized {
		macro = "TOSAGEN_CALLED"
	}
	head := macro + " inline void " + r.name + "(" + strings.Join(r.parameters, ", ") + ") noexcept {"
	return slices.Concat(lines, wrap(head), r.body, []string{"}"})
}

// Program returns the rules and the formulas of every operator.
func (h *Header) Program() *Program {
	if h.builder.program == nil {
		h.builder.program = newProgramWriter(h.builder).write()
	}
	return h.builder.program
}

// Check returns the name of the routine that checks the operator.
func (l *Layout) Check() string { return l.builder.header.Program().check[l].name }

// Infer returns the name of the routine that applies the operator's formulas.
func (l *Layout) Infer() string { return l.builder.header.Program().infer[l].name }

// programWriter fills a Program.
type programWriter struct {
	*headerBuilder
	program    *Program
	terms      terms
	names      globalNames
	assertions ruleList
	formulas   ruleList
	byCode     map[string]*Routine // the routines of arguments and operators, of which no two are the same
}

func newProgramWriter(h *headerBuilder) *programWriter {
	return &programWriter{
		headerBuilder: h, program: &Program{check: map[*Layout]*Routine{}, infer: map[*Layout]*Routine{}},
		terms: terms{}, names: newGlobalNames(), byCode: map[string]*Routine{},
		assertions: ruleList{byOutline: map[ruleKey]*rule{}}, formulas: ruleList{byOutline: map[ruleKey]*rule{}},
	}
}

// operatorUses is the uses of rules by one operator, in the order in which they apply.
type operatorUses struct {
	layout               *Layout
	checkName, inferName string // for its routines, unless it shares those of an earlier operator

	arguments []argumentUses // the forms of all arguments, and then each one's own assertions
	joint     []*use
	formulas  []*use
}

// argumentUses is some uses of rules that read only one argument.
type argumentUses struct {
	argument *term
	uses     []*use
	names    []string // for their routine, the best first
}

func (w *programWriter) write() *Program {
	var all []operatorUses
	for _, layout := range w.header.Layouts {
		all = append(all, w.collect(layout))
	}
	// A rule's parameters are known only once all of its uses are.
	p := w.program
	for _, r := range w.assertions.all {
		p.Rules = append(p.Rules, r.write(w.terms, w.names.claim(r.names("check")...), checker))
	}
	for _, r := range w.formulas.all {
		p.Formulas = append(p.Formulas, r.write(w.terms, w.names.claim(r.names("infer")...), inference))
	}
	for _, op := range all {
		p.check[op.layout] = w.checkRoutine(op)
		b := newBody()
		b.declareArguments(op.formulas)
		for _, u := range op.formulas {
			b.callOf(u, inference)
		}
		p.infer[op.layout] = w.operatorRoutine(&p.Inferences, op.inferName, op.layout, inference, b)
	}
	optimizeBusiest(optimizedChecks, slices.Concat(p.Rules, p.Arguments, p.Checks), p.check)
	optimizeBusiest(optimizedFormulas, slices.Concat(p.Formulas, p.Inferences), p.infer)
	return p
}

func (w *programWriter) collect(layout *Layout) operatorUses {
	op := compliance.Lowered(layout.Operator)
	// An operator has the first choice of names.
	collected := operatorUses{
		layout:    layout,
		checkName: w.names.claim("check" + layout.Name), inferName: w.names.claim("infer" + layout.Name),
	}
	joint := w.newTranslator(op, checker)
	addArgument := func(arg *rules.Argument, assertions []*rules.Assertion, names ...string) {
		if own := w.newTranslator(op, checker); len(assertions) > 0 {
			own.own = arg
			uses := argumentUses{joint.argument(arg), w.addAssertions(own, assertions), names}
			collected.arguments = append(collected.arguments, uses)
		}
	}
	for _, arg := range op.Arguments {
		name := "check" + pascal(source.Words(arg.FormChecks[0].Written()))
		addArgument(arg, arg.FormChecks, name, name+"Like"+pascal(arg.Name))
	}
	for _, arg := range op.Arguments {
		name := "check" + pascal(describe(arg))
		own := w.AssertionsOf(layout.Operator, arg.Own)
		addArgument(arg, own, name, name+"Like"+pascal(arg.Name), name+"Like"+layout.Name+pascal(arg.Name))
	}
	collected.joint = w.addAssertions(joint, w.AssertionsOf(layout.Operator, op.Joint))

	tr := w.newTranslator(op, inference)
	for _, f := range op.Formulas {
		label, written := "", f.String()
		if f.Condition != nil {
			label, written = f.Condition.Name, f.Condition.Text
		}
		u := use{statement: tr.formula(f), written: written, operator: layout.Name}
		collected.formulas = append(collected.formulas, w.formulas.add(ruleKey{label: label}, u))
	}
	return collected
}

func (w *programWriter) addAssertions(tr *translator, assertions []*rules.Assertion) []*use {
	uses, operator := make([]*use, len(assertions)), pascal(tr.operator.Spec.Name)
	for i, a := range assertions {
		key := ruleKey{label: cmp.Or(a.Name(), string(a.Rule)), condition: a.Name()}
		if a.Name() == "" {
			key.topic = topic(a)
		}
		uses[i] = w.assertions.add(key, use{statement: tr.assertion(a), written: a.Written(), operator: operator})
	}
	return uses
}

// describe returns words for what an argument is, such as "constant tensor of rank 1".
func describe(arg *rules.Argument) string {
	words := string(arg.Kind)
	if arg.Enum != nil {
		return strings.TrimSuffix(arg.Enum.Name, "_t") + " value"
	}
	if t := arg.FixedType(); t != "" {
		words = t.Short() + " " + words
	}
	if arg.Category == spec.Attribute {
		words += " attribute"
	} else if len(arg.ConstantIn) > 0 && arg.Category == spec.Input {
		words = "constant " + words
	}
	if arg.Ranks != nil {
		words += " " + strings.ReplaceAll(source.Words("of rank "+arg.Ranks.String()), "max rank", "max")
	}
	return words
}

func (w *programWriter) checkRoutine(op operatorUses) *Routine {
	b := newBody()
	for _, arg := range op.arguments {
		b.declare(arg.argument, eagerly)
	}
	for _, arg := range op.arguments {
		routine := w.argumentRoutine(arg)
		b.calls = append(b.calls, routine)
		b.call(routine.name+"("+checker.name+", ", []*term{arg.argument}, ");")
	}
	for _, u := range op.joint {
		b.callOf(u, checker)
	}
	return w.operatorRoutine(&w.program.Checks, op.checkName, op.layout, checker, b)
}

func (w *programWriter) argumentRoutine(arg argumentUses) *Routine {
	b, own := newBody(), w.terms.intern(ownArgument)
	b.locals[own] = b.names.local(own.name, own.typ)
	for _, u := range arg.uses {
		b.callOf(u, checker)
	}
	routine, isNew := w.share(&w.program.Arguments, b, checker.parameter(), string(own.typ)+own.name)
	if isNew {
		routine.name = w.names.claim(arg.names...)
	}
	return routine
}

// operatorRoutine names a routine after the first operator that has it, and lists all of those above it.
func (w *programWriter) operatorRoutine(list *[]*Routine, name string, op *Layout, s state, b *body) *Routine {
	parameters := []string{s.parameter(), "const Facts *values"}
	if len(b.lines) == 0 {
		parameters = []string{s.typ, "const Facts *"}
	}
	routine, isNew := w.share(list, b, parameters...)
	if isNew {
		routine.name, routine.comment = name, op.Text
	} else {
		routine.comment += ", " + op.Text
	}
	return routine
}

// share returns the routine with these parameters and this body. A new one is added to a list, and has no name yet.
func (w *programWriter) share(list *[]*Routine, b *body, parameters ...string) (routine *Routine, isNew bool) {
	code := strings.Join(slices.Concat(parameters, b.lines), "\n")
	if earlier := w.byCode[code]; earlier != nil {
		return earlier, false
	}
	routine = &Routine{parameters: parameters, body: b.lines, calls: b.calls}
	w.byCode[code] = routine
	*list = append(*list, routine)
	return routine, true
}

// noNeeds is the empty choice.
const noNeeds = "noNeeds"

// choiceWords make "FP version 11" of "PRO-FP (1.1)".
var choiceWords = strings.NewReplacer("PRO-", "", "EXT-", "", "every target", "", "(", "version ", ".", "")

// choiceName returns the name of an array of requirements.
func (w *programWriter) choiceName(choice []spec.Offer) string {
	if len(choice) == 0 {
		return noNeeds
	}
	words := choiceWords.Replace(offers.Format(choice))
	return w.arrayName(&w.program.Choices, "needs"+pascal(words), w.Offers(choice))
}

// mappingName returns the name of an array of keys with their values.
func (tr *translator) mappingName(m source.Mapping) string {
	entries := make([]string, len(m.Keys))
	for i, key := range m.Keys {
		entries[i] = fmt.Sprintf("{%s, %s}", tr.constant(key), tr.constant(m.Values[i]))
	}
	return tr.arrayName(&tr.program.Mappings, "mappingOf"+pascal(m.Key.String()), entries)
}

func (w *programWriter) arrayName(list *[]Array, wanted string, items []string) string {
	place := slices.IndexFunc(*list, func(a Array) bool { return slices.Equal(a.Items, items) })
	if place < 0 {
		place = len(*list)
		*list = append(*list, Array{w.names.claim(wanted), items})
	}
	return (*list)[place].Name
}
