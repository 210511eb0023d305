package spec

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tosagen/tosagen/internal/phrase"
)

// maxExprLength bounds the parser's depth as well.
const maxExprLength = 256

var exprFunctions = []string{"rank", "length", "tensor_list_shape"}

// exprParser reads:
//
//	sum     = product { ("+" | "-") product }
//	product = operand { ("*" | "/") operand }
//	operand = number | name | function "(" name ")" | "length(tensor_list_shape(" name "))" | "(" sum ")"
type exprParser struct {
	text  string
	at    int
	scope exprScope
}

func parseExpr(text string, scope exprScope) (*Expr, error) {
	if len(text) > maxExprLength {
		return nil, fmt.Errorf("the expression is longer than the limit of %d characters", maxExprLength)
	}
	p := &exprParser{text: text, scope: scope}
	e, err := p.sum()
	if err == nil && p.peek() != "" {
		return nil, p.unexpected("an operator")
	}
	return e, err
}

// peek returns the next word or character, or "" at the end.
func (p *exprParser) peek() string {
	rest := strings.TrimLeft(p.text[p.at:], " ")
	n := 0
	for n < len(rest) && isWordByte(rest[n]) {
		n++
	}
	return rest[:min(max(n, 1), len(rest))]
}

func (p *exprParser) next() string {
	token := p.peek()
	p.at += strings.Index(p.text[p.at:], token) + len(token)
	return token
}

func (p *exprParser) unexpected(want string) error {
	if p.peek() == "" {
		return fmt.Errorf("%q ends where %s should follow", p.text, want)
	}
	return fmt.Errorf("%q has %q where %s should stand", p.text, p.peek(), want)
}

func (p *exprParser) sum() (*Expr, error) { return p.chain(p.product, ExprAdd, ExprSubtract) }

func (p *exprParser) product() (*Expr, error) { return p.chain(p.operand, ExprMultiply, ExprDivide) }

func (p *exprParser) chain(operand func() (*Expr, error), operators ...ExprKind) (*Expr, error) {
	start := p.at
	e, err := operand()
	for err == nil {
		e.Text = strings.TrimSpace(p.text[start:p.at])
		if !slices.Contains(operators, ExprKind(p.peek())) {
			return e, nil
		}
		e = &Expr{Kind: ExprKind(p.next()), Left: e}
		from := p.at
		if e.Right, err = operand(); err == nil {
			e.Right.Text = strings.TrimSpace(p.text[from:p.at])
		}
	}
	return nil, err
}

func (p *exprParser) operand() (*Expr, error) {
	switch token := p.peek(); {
	case token == "(":
		return p.parenthesized(p.sum)
	case isDigits(token):
		number, err := strconv.ParseInt(p.next(), 10, 64)
		if err != nil {
			return nil, fmt.Errorf("%s is too large a number", token)
		}
		return &Expr{Kind: ExprNumber, Number: number}, nil
	case !isIdentifier(token):
		return nil, p.unexpected("a name or a number")
	}
	name := p.next()
	if p.peek() != "(" {
		return p.scope.number(name)
	}
	return p.call(name)
}

func (p *exprParser) call(function string) (*Expr, error) {
	if !slices.Contains(exprFunctions, function) {
		return nil, fmt.Errorf("%q is no function%s", function, phrase.Hint(function, exprFunctions))
	}
	return p.parenthesized(func() (*Expr, error) {
		if !isIdentifier(p.peek()) {
			return nil, p.unexpected("a name")
		}
		name := p.next()
		if function != "length" || name != "tensor_list_shape" || p.peek() != "(" {
			return p.scope.call(function, name)
		}
		list, err := p.call(name)
		if err == nil {
			list.BareList = false
		}
		return list, err
	})
}

func (p *exprParser) parenthesized(inner func() (*Expr, error)) (*Expr, error) {
	p.next()
	e, err := inner()
	if err != nil {
		return nil, err
	}
	if p.peek() != ")" {
		return nil, p.unexpected(`")"`)
	}
	p.next()
	return e, nil
}
