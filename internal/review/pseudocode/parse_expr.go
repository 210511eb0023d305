package pseudocode

import (
	"errors"
	"fmt"
	"strings"

	"github.com/tosagen/tosagen/spec"
)

// precedence returns how tightly a binary operator binds, as in C, or 0 for any other text.
func precedence(operator string) int {
	switch operator {
	case "||":
		return 1
	case "&&":
		return 2
	case "|":
		return 3
	case "^":
		return 4
	case "&":
		return 5
	case "==", "!=":
		return 6
	case "<", "<=", ">", ">=":
		return 7
	case "<<", ">>":
		return 8
	case "+", "-":
		return 9
	case "*", "/", "%":
		return 10
	case "**":
		return 11
	}
	return 0
}

// ParseExpr reads one expression that another file holds. All its parts get the given place.
func ParseExpr(text string, pos spec.Pos) (*Expr, error) {
	p := &parser{tokens: scan(text)}
	e := p.expr()
	if p.peek(0).kind != endToken {
		p.fail("expected the end")
	}
	switch {
	case p.failure != "":
		return nil, fmt.Errorf("%s, at %s", p.failure, p.tokens[p.failedAt].quoted())
	case p.slips != nil:
		return nil, errors.New(p.slips[0].Message)
	}
	e.Walk(func(part *Expr) { part.Pos = pos })
	return e, nil
}

func join(kind Kind, text string, operands ...*Expr) *Expr {
	return &Expr{Kind: kind, Text: text, Operands: operands, Pos: operands[0].Pos}
}

func (p *parser) expr() *Expr {
	defer func(depth int) { p.depth = depth }(p.depth)
	p.descend()
	left := p.binary(1)
	switch p.peek(0).text {
	case "?":
		p.take()
		yes := p.expr()
		p.expect(":")
		return join(Choice, "", left, yes, p.expr())
	case "=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>=":
		return join(Binary, p.take().text, left, p.expr())
	}
	return left
}

func (p *parser) binary(weakest int) *Expr {
	defer func(depth int) { p.depth = depth }(p.depth)
	left := p.unary()
	for {
		operator, width := p.operator()
		if precedence(operator) < weakest {
			return left
		}
		if t := p.peek(0); t.kind == wordToken {
			p.slip(p.pos(t), fmt.Sprintf("write %q for %q", operator, t.text))
		}
		p.at += width
		p.descend()
		left = join(Binary, operator, left, p.binary(precedence(operator)+1))
	}
}

// operator returns what may be a binary operator, and the number of its tokens.
func (p *parser) operator() (text string, width int) {
	switch t := p.peek(0); {
	case t.text == ">" && p.peek(1).text == ">" && p.peek(1).glued:
		return ">>", 2
	case t.text == "and":
		return "&&", 1
	case t.text == "or":
		return "||", 1
	default:
		return t.text, 1
	}
}

func (p *parser) unary() *Expr {
	defer func(depth int) { p.depth = depth }(p.depth)
	switch t := p.peek(0); t.text {
	case "!", "-", "+", "~", "*", "&", "++", "--", "new":
		p.take()
		p.descend()
		return &Expr{Kind: Prefix, Text: t.text, Operands: []*Expr{p.unary()}, Pos: p.pos(t)}
	}
	for e := p.primary(); ; p.descend() {
		switch t := p.peek(0); {
		case t.text == "(" && isCallable(e):
			p.take()
			e = join(Call, "()", append([]*Expr{e}, p.list(")", p.argument)...)...)
		case t.text == "[":
			p.take()
			e = join(Index, "[]", append([]*Expr{e}, p.list("]", p.slice)...)...)
		case t.text == "." || t.text == "->" || t.text == "::":
			e = join(Member, p.take().text+p.name().text, e)
		case (t.text == "++" || t.text == "--") && !t.startsLine:
			e = join(Postfix, p.take().text, e)
		default:
			return e
		}
	}
}

func (p *parser) primary() *Expr {
	t := p.peek(0)
	switch {
	case t.kind == literalToken:
		return &Expr{Kind: Literal, Text: p.take().text, Pos: p.pos(t)}
	case t.isName():
		return p.nameWithTypes()
	case p.accept("["):
		return &Expr{Kind: List, Text: "[]", Operands: p.list("]", p.expr), Pos: p.pos(t)}
	case p.accept("{"):
		return &Expr{Kind: List, Text: "{}", Operands: p.list("}", p.expr), Pos: p.pos(t)}
	case p.accept("("):
		inner := p.expr()
		p.expect(")")
		next := p.peek(0)
		startsValue := next.isName() || next.kind == literalToken || next.text == "("
		if looksLikeType(inner) && startsValue {
			p.descend()
			p.slip(p.pos(t), "write static_cast<"+inner.Text+">(…) for C's cast")
			return join(Cast, "", inner, p.unary())
		}
		return &Expr{Kind: Paren, Text: "()", Operands: []*Expr{inner}, Pos: p.pos(t)}
	}
	p.fail("expected a value")
	return &Expr{}
}

func isCallable(e *Expr) bool {
	isPointedTo := e.Kind == Paren && e.Operands[0].Text == "*"
	return e.Kind == Name || e.Kind == Member || isPointedTo
}

func looksLikeType(e *Expr) bool {
	isOfC := e.Text == "int" || e.Text == "float" || e.Text == "double"
	return e.Kind == Name && (isOfC || strings.HasSuffix(e.Text, "_t"))
}

// nameWithTypes takes "<" for a comparison unless a list of types follows, with no value right after it.
func (p *parser) nameWithTypes() *Expr {
	e := p.qualifiedName()
	if p.sees("<") {
		var types []*Expr
		readTypes := func() bool {
			types = p.typeArguments(0)
			next := p.peek(0)
			return next.startsLine || next.kind == markToken
		}
		if p.attempt(readTypes) {
			e.Types = types
		}
	}
	return e
}

func (p *parser) qualifiedName() *Expr {
	t := p.name()
	e := &Expr{Kind: Name, Text: t.text, Pos: p.pos(t)}
	if t.text == "std" && p.accept("::") {
		e.Text += "::" + p.name().text
	}
	return e
}

func (p *parser) argument() *Expr {
	if t := p.peek(0); t.isName() && p.peek(1).text == "=" {
		p.at += 2
		return &Expr{Kind: Named, Text: t.text, Operands: []*Expr{p.expr()}, Pos: p.pos(t)}
	}
	e := p.expr()
	if t := p.peek(0); t.text == "for" && p.peek(1).text == "all" {
		p.at += 2
		p.slip(p.pos(t), `"for all" is prose; write a loop`)
		return join(Each, p.name().text, e)
	}
	return e
}

func (p *parser) slice() *Expr {
	e := p.expr()
	if p.accept(":") {
		return join(Binary, ":", e, p.expr())
	}
	return e
}

// maxTypeDepth keeps a long chain of comparisons from being tried as types again and again.
const maxTypeDepth = 8

func (p *parser) typeArguments(depth int) []*Expr {
	p.expect("<")
	if depth > maxTypeDepth {
		p.fail("the types are nested too deeply")
	}
	return p.list(">", func() *Expr {
		if p.peek(0).kind == literalToken {
			return p.primary()
		}
		e := p.typeName(depth + 1)
		switch {
		case p.sees(".") || p.sees("::"):
			return join(Member, p.take().text+p.name().text, e)
		case p.sees("(") && e.Types != nil:
			p.take()
			p.expect(")")
			return join(Call, "()", e)
		}
		return e
	})
}

func (p *parser) typeName(depth int) *Expr {
	p.accept("const")
	placeholder := p.accept("<") // as in "<type> value"
	e := p.qualifiedName()
	if placeholder {
		p.expect(">")
	} else if p.sees("<") {
		e.Types = p.typeArguments(depth)
	}
	switch {
	case p.sees("*") || p.sees("**") || p.sees("&"):
		return join(Postfix, p.take().text, e)
	case p.sees("[") && p.peek(1).text == "]":
		p.at += 2
		return join(Postfix, "[]", e)
	}
	return e
}
