package interpret

import (
	"slices"

	"github.com/tosagen/tosagen/internal/review/pseudocode"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/spec"
)

// compiler compiles one function, or the code of one operator.
type compiler struct {
	*Program
	function     *function
	operator     *Operator        // nil in a function
	operatorName string           // empty in the library
	own          functions        // those of the operator's file
	scope        map[string][]int // the slots of each name, the innermost last
	declared     []string         // in the open scopes, the innermost last
	guards       []*condition
	expanding    []string // the library's variables whose first values are being compiled
	guess        value    // a doubt within a statement that was repaired, and null elsewhere
	footprint             // of all that has been compiled so far
}

// footprint is what some code holds, but not what the functions that it calls hold.
type footprint struct {
	checks []*Check
	calls  []*function
	writes []write
	size   int // in terms
}

// write is an assignment to a variable, or to one of its elements.
type write struct {
	slot        int
	isOfElement bool
}

// since returns what was added after an earlier state.
func (f footprint) since(earlier footprint) footprint {
	return footprint{
		f.checks[len(earlier.checks):], f.calls[len(earlier.calls):], f.writes[len(earlier.writes):],
		f.size - earlier.size,
	}
}

// steps returns what one run through the code counts for.
func (f *footprint) steps() int {
	const termsPerStep = 100
	return 1 + f.size/termsPerStep
}

func (f footprint) writesTo(slot int) bool {
	return slices.ContainsFunc(f.writes, func(w write) bool { return w.slot == slot })
}

func (p *Program) newCompiler(f *function, own functions, operatorName string) *compiler {
	return &compiler{
		Program: p, function: f, own: own, operatorName: operatorName, scope: map[string][]int{}, guess: null,
	}
}

func (p *Program) compileOperator(op *rules.Operator, f *pseudocode.File) *Operator {
	own, earlier := functions{}, len(p.functions)
	p.declareFunctions(f, own)
	for _, helper := range p.functions[earlier:] {
		p.compileFunction(helper, own, op.Spec.Name)
	}
	main := &function{source: f.Statements, misreading: p.misreading(f.Statements)}
	p.functions = append(p.functions, main)
	compiled := &Operator{Rules: op, Start: spec.Pos{File: f.Name, Line: 1, Column: 1}, program: p, main: main}
	if len(f.Statements) > 0 {
		compiled.Start = f.Statements[0].Pos
	}
	c := p.newCompiler(main, own, op.Spec.Name)
	c.operator = compiled
	main.body = c.block(f.Statements)
	return compiled
}

// Question compiles a condition with an operator's names, as code that refuses the operations for which it is true. It
// must not be called while another goroutine uses the program.
func (p *Program) Question(op *rules.Operator, condition *pseudocode.Expr) *Operator {
	question := &Operator{Rules: op, program: p, main: &function{misreading: null}}
	c := p.newCompiler(question.main, nil, op.Spec.Name)
	c.operator = question
	check := &Check{Pos: condition.Pos, Text: condition.String(), condition: c.condition(condition)}
	question.main.body = &block{statements: []statement{discard(check.evaluate)}}
	return question
}

// misreading returns a doubt if the braces of some statements had to be guessed, or else null.
func (p *Program) misreading(statements []*pseudocode.Statement) value {
	doubt := null
	pseudocode.Walk(statements, func(s *pseudocode.Statement) {
		isGuessedHead := s.Kind == pseudocode.FunctionStatement && s.Guessed
		if doubt == null && (s.Misnested || isGuessedHead) {
			doubt = p.syntaxDoubt(s)
		}
	})
	return doubt
}

func (p *Program) syntaxDoubt(s *pseudocode.Statement) value {
	return p.addDoubt(Doubt{Pos: s.Pos, subject: s, reason: "has a syntax error, or is prose"})
}

func (c *compiler) newSlot() int {
	c.function.slots++
	return c.function.slots - 1
}

func (c *compiler) declare(name string) int {
	slot := c.newSlot()
	c.scope[name] = append(c.scope[name], slot)
	c.declared = append(c.declared, name)
	return slot
}

// openScope returns a function that forgets all that is declared from now on.
func (c *compiler) openScope() func() {
	outer := len(c.declared)
	return func() {
		for _, name := range c.declared[outer:] {
			c.scope[name] = c.scope[name][:len(c.scope[name])-1]
		}
		c.declared = c.declared[:outer]
	}
}

// slotOf finds a variable, or a name that the XML gives the operator. Such a name gets its slot when it is first used.
func (c *compiler) slotOf(e *pseudocode.Expr) (slot int, ok bool) {
	if len(c.expanding) > 0 || e.Kind != pseudocode.Name {
		return 0, false
	}
	if slots := c.scope[e.Text]; len(slots) > 0 {
		return slots[len(slots)-1], true
	}
	if c.operator == nil {
		return 0, false
	}
	bound := c.bind(e)
	if bound == nil {
		return 0, false
	}
	slot = c.newSlot()
	c.scope[e.Text] = []int{slot}
	c.noteResult(e, slot)
	c.operator.bindings = append(c.operator.bindings, binding{slot, bound})
	return slot, true
}
