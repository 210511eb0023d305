package pseudocode

import "strings"

// clause reads up to the next body or statement. Knowing nothing of blocks, it is cheap to try again.
func (p *parser) clause() *Statement {
	start, first := p.at, p.peek(0)
	s := &Statement{Pos: p.pos(first)}
	switch word := first.text; {
	case p.accept(";"):
	case p.accept("{"):
		s.Kind = openClause
	case p.accept("}"):
		s.Kind = closeClause
	case p.accept("else"):
		s.Kind = elseClause
	case p.accept("if"):
		s.Kind, s.Exprs = IfStatement, p.condition()
	case p.accept("while"):
		s.Kind, s.Exprs = LoopStatement, p.condition()
	case p.accept("do"): // its "while (…);" reads as an empty loop
		s.Kind = LoopStatement
	case p.accept("switch"):
		s.Kind, s.Exprs = SwitchStatement, p.condition()
	case p.seesLoop():
		p.loop(s)
	case p.accept("case"):
		s.Exprs = []*Expr{p.binary(1)}
		fallthrough
	case p.accept("default"):
		s.Kind = CaseStatement
		p.expect(":")
	case p.accept("return"):
		s.Kind = ReturnStatement
		if !p.sees(";") {
			s.Exprs = []*Expr{p.expr()}
		}
		p.semicolon()
	case p.accept("break"), p.accept("continue"):
		p.semicolon()
	case word == "using" || word == "typedef" || word == "struct" || word == "enum":
		p.typeDefinition(s)
		p.semicolon()
	case p.seesDeclaration() && p.functionHead(s):
	default:
		p.simple(s)
		p.semicolon()
	}
	s.tokens = p.tokens[start:p.at]
	return s
}

// seesLoop reports whether C's for follows, or a loop such as for_each.
func (p *parser) seesLoop() bool {
	if strings.HasPrefix(p.peek(0).text, "for_") {
		return p.peek(1).text == "(" || p.peek(1).isName()
	}
	return p.sees("for")
}

// semicolon reads on if only the ";" at the end of a line is missing.
func (p *parser) semicolon() {
	next := p.peek(0)
	startsStatement := (next.startsLine && next.kind != markToken) || next.text == "}"
	if p.failure != "" || !startsStatement {
		p.expect(";")
		return
	}
	p.slip(p.after(&p.tokens[p.at-1]), `";" is missing`)
}

func (p *parser) condition() []*Expr {
	p.expect("(")
	e := p.expr()
	p.expect(")")
	return []*Expr{e}
}

// seesDeclaration reports whether a type and a name follow, on one line.
func (p *parser) seesDeclaration() bool {
	found := false
	if next := p.peek(1); p.peek(0).isName() && next.text != "(" && next.text != "=" {
		p.attempt(func() bool {
			p.typeName(0)
			found = p.peek(0).isName() && !p.peek(0).startsLine
			return false
		})
	}
	return found
}

func (p *parser) expressions(s *Statement) {
	for more := true; more; more = p.accept(",") {
		s.Exprs = append(s.Exprs, p.expr())
	}
}

// simple reads a declaration or expressions.
func (p *parser) simple(s *Statement) {
	if !p.seesDeclaration() {
		p.expressions(s)
		return
	}
	declared := p.typeName(0)
	for more := true; more; more = p.accept(",") {
		p.accept("*")
		s.Variables = append(s.Variables, p.declarator(declared))
	}
}

func (p *parser) variable(declared *Expr) Variable {
	t := p.name()
	return Variable{Name: t.text, Pos: p.pos(t), Declared: declared}
}

func (p *parser) declarator(declared *Expr) Variable {
	v := p.variable(declared)
	for p.accept("[") {
		v.IsList = p.sees("]")
		v.Sizes = append(v.Sizes, p.list("]", p.expr)...)
	}
	if p.accept("(") {
		v.Sizes = append(v.Sizes, p.list(")", p.expr)...)
	} else if p.accept("=") {
		v.Optional = true
		v.Value = p.expr()
	}
	return v
}

// functionHead reports false, and reads nothing, where a variable is declared: "shape_t index(rank(shape));".
func (p *parser) functionHead(s *Statement) bool {
	before, atMargin := *p, p.peek(0).indent == 0
	head := &Signature{Result: p.typeName(0), Name: p.name().text}
	hasGenerics := p.sees("<")
	if hasGenerics {
		head.Generics = p.parameters("<", ">")
	}
	hasParameters := p.sees("(")
	parameters := p.parameters("(", ")")
	startsTyped := len(parameters) == 0 || parameters[0].Declared != nil
	isPrototype := hasParameters && atMargin && startsTyped
	if !hasGenerics && !p.sees("{") && !isPrototype {
		*p = before
		return false
	}
	s.Kind, s.Function, s.Variables = FunctionStatement, head, parameters
	if !p.sees("{") {
		p.semicolon()
	}
	return true
}

func (p *parser) parameters(opening, closing string) []Variable {
	var parameters []Variable
	p.expect(opening)
	for more := !p.sees(closing); more; more = p.accept(",") {
		parameters = append(parameters, p.parameter())
	}
	p.expect(closing)
	return parameters
}

func (p *parser) parameter() Variable {
	if p.accept("...") {
		return Variable{IsList: true, Optional: true}
	}
	declared := p.typeName(0)
	switch {
	case p.sees("(") && p.peek(1).text == "*": // a function: int32_t (*reference)(int32_t)
		p.at += 2
		v := p.variable(declared)
		p.expect(")")
		p.expect("(")
		p.list(")", func() *Expr { return p.typeName(0) })
		return v
	case p.peek(0).isName():
		return p.declarator(declared)
	}
	return Variable{Name: declared.Text, Pos: declared.Pos}
}

// typeDefinition reads using, enum, struct and typedef. Members are not kept, since nothing checks them.
func (p *parser) typeDefinition(s *Statement) {
	isTypedef := p.accept("typedef")
	declare := func() {
		if p.peek(0).isName() {
			s.Variables = append(s.Variables, p.variable(nil))
		}
	}
	switch {
	case p.accept("using"):
		alias := p.variable(nil)
		if p.sees("<") {
			alias.Generics = p.parameters("<", ">")
		}
		p.expect("=")
		alias.Value = p.expr()
		s.Variables = []Variable{alias}
	case p.accept("enum"):
		declare()
		p.accept("=")
		p.expect("{")
		for more := true; more; more = p.accept(",") && !p.sees("}") {
			s.Variables = append(s.Variables, p.declarator(nil))
		}
		p.expect("}")
	case p.accept("struct"):
		declare()
		p.expect("{")
		for p.peek(0).isName() {
			p.simple(&Statement{})
			p.semicolon()
		}
		p.expect("}")
	default:
		s.Exprs = []*Expr{p.typeName(0)}
	}
	if isTypedef {
		s.Variables = append(s.Variables, p.variable(nil))
	}
}

// loop reads C's for, and the loops over ranges: for_each(0 <= n < N, …) and for_each(index in shape; step = 2).
func (p *parser) loop(s *Statement) {
	s.Kind = LoopStatement
	isFor := p.take().text == "for"
	p.expect("(")
	if isFor && p.seesCounterLoop() {
		s.For = &ForHead{Start: p.loopPart(s, ";"), Test: p.loopPart(s, ";"), Step: p.loopPart(s, ")")}
		return
	}
	for more := true; more; more = p.accept(",") {
		p.loopRange(s)
	}
	for p.sees(";") && p.peek(2).text == "=" {
		p.take()
		s.Exprs = append(s.Exprs, p.argument())
	}
	p.expect(")")
}

// seesCounterLoop tells the head of C's for, which starts with an assignment or with nothing, from a range.
func (p *parser) seesCounterLoop() bool {
	const longestStart = 4 // tensor_t *t =
	for ahead := range longestStart {
		if text := p.peek(ahead).text; text == "=" || text == ";" {
			return true
		}
	}
	return false
}

// loopPart reads one of the three parts of C's for. Only the first may declare, since "i * 2 < n" looks as if it did.
func (p *parser) loopPart(s *Statement, closing string) []*Expr {
	earlier := len(s.Exprs)
	switch {
	case p.sees(closing):
	case p.tokens[p.at-1].text == "(":
		p.simple(s)
	default:
		p.expressions(s)
	}
	p.expect(closing)
	return s.Exprs[earlier:]
}

func (p *parser) loopRange(s *Statement) {
	startsWalk := func() bool { return p.peek(0).isName() && (p.peek(1).text == "in" || p.peek(1).text == ":") }
	var declared *Expr
	if !startsWalk() && p.seesDeclaration() {
		declared = p.typeName(0)
	}
	if declared != nil || startsWalk() {
		v := p.variable(declared)
		if !p.accept(":") {
			p.expect("in")
		}
		v.Value = p.expr()
		s.Variables = append(s.Variables, v)
		return
	}
	bounds := p.expr()
	counter := counterOf(bounds)
	if counter == nil {
		p.fail(`expected a range, such as "0 <= n < N" or "index in shape"`)
		return
	}
	s.Variables = append(s.Variables, Variable{Name: counter.Text, Pos: counter.Pos})
	s.Exprs = append(s.Exprs, bounds)
}

// counterOf returns the n of "0 <= n < N" or of "0 <= n * stride < N", or nil.
func counterOf(bounds *Expr) *Expr {
	compares := func(e *Expr) bool { return e.Kind == Binary && precedence(e.Text) == precedence("<") }
	if !compares(bounds) || !compares(bounds.Operands[0]) {
		return nil
	}
	counter := bounds.Operands[0].Operands[1]
	for counter.Kind == Binary {
		counter = counter.Operands[0]
	}
	if counter.Kind != Name {
		return nil
	}
	return counter
}
