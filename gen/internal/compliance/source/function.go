package source

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/tosagen/tosagen/gen/internal/text"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/spec"
)

// The parameters of a function that checks one argument.
const (
	nameParameter  = "name"
	valueParameter = "value"
)

// function writes the body of one function.
type function struct {
	*writer
	op            *rules.Operator
	own           *rules.Argument // the one argument that the function checks; nil if it gets all arguments
	writesOutputs bool
	terms         terms
	names         Scope
	arguments     []string             // the local of each argument that is used
	indexNames    map[string][]string  // the index variables so far, by the name of their loop
	freeNames     map[nameKey][]string // of locals whose blocks have ended
	out           Printer
	heading       string   // of the last statement
	pos           spec.Pos // of the statement that is being written

	// The state of that statement.
	place                      place
	open                       []*rules.Loop // the outermost first
	indices                    []string      // one for each of open
	statementLoops             int           // how many of open are statements, and not parts of an expression
	before, inRound, onFailure block
	bodies                     []*block // one for each of the other open loops; nil where it can have no locals
}

// place is the part of a statement that is being spelled.
type place int

const (
	inLoopCount place = iota
	inRound
	inMessage
)

// block is the locals that are defined at one place.
type block struct {
	steps []Code
	terms []*term
}

// nameKey says what a local holds. A later local may reuse the name only if it has the same type.
type nameKey struct {
	words                string
	isValue, isPredicate bool
}

func (w *writer) newFunction(op *rules.Operator, own *rules.Argument) *function {
	f := &function{writer: w, op: op, own: own, terms: newTerms(op), indexNames: map[string][]string{}}
	f.freeNames = map[nameKey][]string{}
	f.out = Printer{Indent: w.syntax.Indent, Level: 1}
	f.arguments = make([]string, len(op.Arguments))
	if own != nil {
		f.names.Take(nameParameter)
		f.arguments[own.Index] = f.names.Take(valueParameter)
	}
	return f
}

func (f *function) argument(arg *rules.Argument) string {
	if f.arguments[arg.Index] == "" {
		name := Words(arg.Name)
		f.arguments[arg.Index] = f.names.Take(f.language.LocalName(name), f.language.LocalName(name+" argument"))
	}
	return f.arguments[arg.Index]
}

// body returns the statements, after those that name the arguments.
func (f *function) body() string {
	if f.own != nil {
		return f.out.String()
	}
	head := Printer{Indent: f.syntax.Indent, Level: 1}
	for _, code := range f.language.Arguments(f.arguments) {
		head.Print(code)
	}
	return strings.Trim(head.String()+"\n\n"+f.out.String(), "\n")
}

func (f *function) call(name string, arg *rules.Argument) {
	if f.heading != "" {
		f.out.BlankLine()
	}
	f.heading = ""
	f.print(f.language.Call(name, Text(strconv.Quote(arg.Name)), Text(f.argument(arg))))
}

func (f *function) countUses(assertions []*rules.Assertion) {
	for _, a := range assertions {
		for _, loop := range a.Loops {
			f.terms.count(loop.Count)
		}
		f.terms.count(a.Holds)
	}
}

// check writes an assertion. The uses of its expressions must have been counted.
func (f *function) check(a *rules.Assertion) {
	f.pos = a.Pos
	f.comment(Heading(a, f.own == nil))
	loops := f.openStatement(a.Loops)
	fails := f.spellNegation(a.Holds)
	f.place = inMessage
	parts := make([]Code, len(a.Message))
	for i, part := range a.Message {
		if part.Expr != nil {
			parts[i] = f.spell(part.Expr)
		}
	}
	argument := Text(`""`)
	if f.own != nil {
		argument = Text(nameParameter)
	} else if a.Argument != nil {
		argument = Text(strconv.Quote(a.Argument.Name))
	}
	label := ""
	if len(loops) > 1 {
		label = f.names.Take(f.language.LocalName(Words(cmp.Or(a.Name(), string(a.Rule))) + " loops"))
	}
	openings, exit := f.language.Loops(loops, label)
	statements := slices.Concat(f.onFailure.steps, f.language.Report(a, argument, parts))
	if len(loops) > 0 {
		statements = append(statements, Text(exit))
	}
	if neverHolds := a.Holds.Kind == rules.KindOr && len(a.Holds.Operands) == 0; neverHolds && len(loops) == 0 {
		f.printStatement(nil, nil, statements)
		return
	}
	f.printStatement(openings, &fails, statements)
}

// Heading returns the comment above a check: its name or its kind, and its rule as that is written.
func Heading(a *rules.Assertion, withArgument bool) string {
	written := a.Written()
	if withArgument && a.Argument != nil && a.Condition == nil && a.Restriction == nil {
		written = a.Argument.Name + ": " + written
	}
	return text.Comment("[" + cmp.Or(a.Name(), string(a.Rule)) + "] " + written)
}

var lengthSetters = map[spec.Kind]string{spec.KindShape: "set shape length", spec.KindTensorList: "set list length"}

// apply writes a formula.
func (f *function) apply(formula *rules.Formula) {
	subject := formula.Subject
	output := subject.Operands[0]
	for output.Kind == rules.KindMember {
		output = output.Operands[0]
	}
	arg := f.op.Arguments[output.Number]
	method := "set " + cmp.Or(kindWords[subject.Kind], string(subject.Kind))
	if subject.Kind == rules.KindLength {
		if method = lengthSetters[arg.Kind]; method == "" || output != subject.Operands[0] {
			return // no other length is ever set
		}
	}
	f.pos = arg.Pos
	heading := "[xml] " + arg.Name + ": " + strings.Trim(arg.ElementType+", "+arg.Shape, ", -")
	if formula.Condition != nil {
		f.pos, heading = formula.Condition.Pos, "["+formula.Condition.Name+"] "+formula.Condition.Text
	}
	f.comment(text.Comment(heading))
	openings, _ := f.language.Loops(f.openStatement(formula.Loops), "")
	var applies *Code
	if formula.If != nil {
		if formula.If.Kind == rules.KindFails {
			f.terms.of(formula.If.Operands[0]).words = "may be exempt"
		}
		applies = new(f.spell(formula.If))
	}
	value := f.spell(subject.Operands[0])
	var operands []Code
	for _, operand := range append(slices.Clone(subject.Operands[1:]), formula.Value) {
		operands = append(operands, f.spell(operand))
	}
	f.printStatement(openings, applies, []Code{f.language.Set(method, value, operands)})
}

// comment starts a paragraph, unless the last statement had the same heading.
func (f *function) comment(heading string) {
	if heading != f.heading {
		f.out.BlankLine()
		f.out.Comment(f.syntax.Comment, heading)
	}
	f.heading = heading
}

func (f *function) openStatement(loops []*rules.Loop) []Loop {
	f.place = inLoopCount
	spelled := make([]Loop, len(loops))
	for i, loop := range loops {
		spelled[i] = f.openLoop(loop)
		f.statementLoops++
	}
	f.place = inRound
	return spelled
}

func (f *function) openLoop(loop *rules.Loop) Loop {
	count := f.spell(loop.Count)
	name := f.language.LocalName(Words(loop.Name))
	free := slices.IndexFunc(f.indexNames[name], func(index string) bool { return !slices.Contains(f.indices, index) })
	if free < 0 {
		free = len(f.indexNames[name])
		f.indexNames[name] = append(f.indexNames[name], f.names.Take(name))
	}
	index := f.indexNames[name][free]
	f.open, f.indices = append(f.open, loop), append(f.indices, index)
	return Loop{index, count}
}

func (f *function) closeLoops(count int) {
	f.open, f.indices = f.open[:len(f.open)-count], f.indices[:len(f.indices)-count]
}

// printStatement prints some statements within loops and a condition, with the locals that they need, and forgets
// those locals whose blocks have ended.
func (f *function) printStatement(openings []Code, condition *Code, statements []Code) {
	f.print(f.before.steps...)
	for _, opening := range openings {
		f.print(opening)
		f.out.Level++
	}
	f.print(f.inRound.steps...)
	if condition != nil {
		f.print(f.language.If(*condition))
		f.out.Level++
	}
	f.print(statements...)
	for f.out.Level > 1 {
		if f.out.Level--; f.syntax.EndBlock != "" {
			f.print(Text(f.syntax.EndBlock))
		}
	}
	f.forget(f.inRound, len(openings) > 0)
	f.forget(f.onFailure, len(openings) > 0 || condition != nil)
	f.closeLoops(len(f.open))
	f.before, f.inRound, f.onFailure, f.statementLoops = block{}, block{}, block{}, 0
}

// forget ends the use of a block's locals. If the language ends that block too, their names become free.
func (f *function) forget(b block, hasEnded bool) {
	for _, t := range b.terms {
		if hasEnded {
			f.freeNames[t.name] = append(f.freeNames[t.name], t.local)
			slices.Sort(f.freeNames[t.name])
		}
		t.local = ""
	}
}

func (f *function) print(statements ...Code) {
	for _, code := range statements {
		if limit := f.syntax.MaxDepth; limit > 0 && code.depth > limit {
			f.refuseTooDeep(f.pos, limit)
			continue
		}
		f.out.Print(code)
	}
}
