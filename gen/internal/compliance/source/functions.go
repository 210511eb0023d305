package source

import (
	"slices"
	"strings"

	"github.com/tosagen/tosagen/gen/internal/compliance"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/spec"
)

// Functions is the rule program as source code. No two of its functions have the same body.
type Functions struct {
	Checks     []*Function // each checks whole operations, but for the look-up of their types
	Shared     []*Function // each checks one rule of one argument, for several operators
	Inferences []*Function // each fills in the outputs of operations
}

// Function is a function with a name that says what it is for.
type Function struct {
	Name      string
	Operators []*compliance.Constant // those that it serves
	Body      string                 // indented lines; empty if it has nothing to do

	firstUse  *rules.Argument // the first argument that a shared function checks
	label     string
	fullLabel string // with what tells it from others that have its label
	uses      int
}

// Of returns the function that serves an operator.
func Of(functions []*Function, op *compliance.Operator) *Function {
	serves := func(f *Function) bool { return slices.Contains(f.Operators, op.Constant) }
	return functions[slices.IndexFunc(functions, serves)]
}

type writer struct {
	tables   *compliance.Builder
	language Language
	syntax   Syntax
	names    Scope
	faults   spec.Diagnostics
}

// rule holds the assertions of one rule on one argument. They read no other argument.
type rule struct {
	argument   *rules.Argument
	assertions []*rules.Assertion
	function   *Function // would check it for any argument
}

// goesOnWith reports whether the next assertion belongs to the same rule. Every tensor has its size checked after its
// dimensions, so those two count as one, as do an argument's level limits.
func (r rule) goesOnWith(next *rules.Assertion) bool {
	first := r.assertions[0]
	return Heading(first, false) == Heading(next, false) || next.Rule == rules.RuleSize ||
		(first.Rule == rules.RuleLevel && next.Rule == rules.RuleLevel)
}

func (r rule) label() string {
	first, last := r.assertions[0], r.assertions[len(r.assertions)-1]
	switch {
	case last.Rule == rules.RuleSize && first != last:
		return strings.TrimSuffix(Label(first), " are positive") + " and size"
	case last.Rule == rules.RuleLevel && first != last:
		return "level limits of " + Words(r.argument.Name)
	}
	return Label(first)
}

// fullLabel keeps the parentheses that end a rule of the XML, as in "is constant (in PRO-INT)".
func (r rule) fullLabel() string {
	if first := r.assertions[0]; first.Name() == "" && strings.HasSuffix(first.Written(), ")") {
		return Words(first.Written())
	}
	return r.label()
}

// Write spells the rules of every operator.
func Write(tables *compliance.Builder, language Language) (Functions, error) {
	w := &writer{tables: tables, language: language, syntax: language.Syntax()}
	var shared, checks, inferences functionList
	ownRules := make([][]rule, len(tables.Operators))
	for i, op := range tables.Operators {
		ownRules[i] = w.ownRules(op, &shared)
	}
	isShared := func(f *Function) bool { return f.uses > 1 }
	all := Functions{Shared: slices.DeleteFunc(shared.all, func(f *Function) bool { return !isShared(f) })}
	w.nameShared(all.Shared)
	for i, op := range tables.Operators {
		checks.add(w.checks(op, ownRules[i]), op)
		inferences.add(w.inference(compliance.Lowered(op)), op)
	}
	all.Checks, all.Inferences = w.nameByOperators("check", checks), w.nameByOperators("infer", inferences)
	return all, w.faults.Err()
}

// functionList holds functions of which no two have the same body.
type functionList struct {
	all    []*Function
	byBody map[string]*Function
}

func (l *functionList) add(body string, op *compliance.Operator) *Function {
	if l.byBody == nil {
		l.byBody = map[string]*Function{}
	}
	f := l.byBody[body]
	if f == nil {
		f = &Function{Body: body}
		l.byBody[body], l.all = f, append(l.all, f)
	}
	f.uses++
	f.Operators = append(f.Operators, op.Constant)
	return f
}

// ownRules returns the rules of an operator's single arguments, in the order in which they are checked.
func (w *writer) ownRules(op *compliance.Operator, shared *functionList) []rule {
	lowered := compliance.Lowered(op)
	var forms, others []rule
	for _, arg := range lowered.Arguments {
		forms = append(forms, rule{argument: arg, assertions: arg.FormChecks})
		for _, a := range w.tables.AssertionsOf(op, arg.Own) {
			last := len(others) - 1
			if last < 0 || others[last].argument != arg || !others[last].goesOnWith(a) {
				others, last = append(others, rule{argument: arg}), last+1
			}
			others[last].assertions = append(others[last].assertions, a)
		}
	}
	all := slices.Concat(forms, others)
	for i, r := range all {
		f := w.newFunction(lowered, r.argument)
		f.countUses(r.assertions)
		for _, a := range r.assertions {
			f.check(a)
		}
		all[i].function = shared.add(f.body(), op)
		if all[i].function.uses == 1 {
			all[i].function.firstUse, all[i].function.label = r.argument, r.label()
			all[i].function.fullLabel = r.fullLabel()
		}
	}
	return all
}

// nameShared names functions by their rules. Of several with one rule, the most used gets the plain name.
func (w *writer) nameShared(functions []*Function) {
	byUses := slices.SortedStableFunc(slices.Values(functions), func(a, b *Function) int { return b.uses - a.uses })
	for _, f := range byUses {
		plain := "check " + f.label
		asIn := plain + " as in " + Words(f.Operators[0].Text)
		name := w.language.FunctionName
		f.Name = w.names.Take(name(plain), name("check "+f.fullLabel), name(asIn), name(asIn+" "+Words(f.firstUse.Name)))
	}
}

func (w *writer) nameByOperators(verb string, functions functionList) []*Function {
	for _, f := range functions.all {
		words := []string{verb, "op", Words(f.Operators[0].Text)}
		if len(f.Operators) > 1 {
			words[1] = "ops like"
		}
		f.Name = w.names.Take(w.language.FunctionName(strings.Join(words, " ")))
	}
	return functions.all
}

func (w *writer) checks(op *compliance.Operator, ownRules []rule) string {
	lowered := compliance.Lowered(op)
	f, joint := w.newFunction(lowered, nil), w.tables.AssertionsOf(op, lowered.Joint)
	for _, arg := range lowered.Arguments {
		f.argument(arg)
	}
	for _, r := range ownRules {
		if r.function.Name == "" {
			f.countUses(r.assertions)
		}
	}
	f.countUses(joint)
	for i, r := range ownRules {
		if i >= len(lowered.Arguments) && r.argument != ownRules[i-1].argument {
			f.out.BlankLine()
		}
		if r.function.Name != "" {
			f.call(r.function.Name, r.argument)
			continue
		}
		for _, a := range r.assertions {
			f.check(a)
		}
	}
	for _, a := range joint {
		f.check(a)
	}
	return f.body()
}

func (w *writer) inference(op *rules.Operator) string {
	f := w.newFunction(op, nil)
	f.writesOutputs = true
	for _, formula := range op.Formulas {
		for _, loop := range formula.Loops {
			f.terms.count(loop.Count)
		}
		if formula.If != nil {
			f.terms.count(formula.If)
		}
		f.terms.count(formula.Value)
	}
	for _, formula := range op.Formulas {
		f.apply(formula)
	}
	return f.body()
}

// refuseTooDeep reports a rule once, though several operators may have it.
func (w *writer) refuseTooDeep(pos spec.Pos, limit int) {
	if !slices.ContainsFunc(w.faults, func(d spec.Diagnostic) bool { return d.Pos == pos }) {
		const format = "this rule nests more than the %d brackets that the language can take; split it up"
		w.faults.Addf(pos, format, limit)
	}
}
