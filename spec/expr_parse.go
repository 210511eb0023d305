package spec

import (
	"fmt"
	"slices"

	"github.com/tosagen/tosagen/internal/input/expr"
	"github.com/tosagen/tosagen/internal/phrase"
)

const maxExprLength = 256

// The XML uses only this part of the expression language.
var (
	exprFunctions = []string{"rank", "length", "tensor_list_shape"}
	exprOperators = []ExprKind{ExprAdd, ExprSubtract, ExprMultiply, ExprDivide}
)

func parseExpr(text string, scope exprScope) (*Expr, error) {
	if len(text) > maxExprLength {
		return nil, fmt.Errorf("the expression is longer than the limit of %d characters", maxExprLength)
	}
	node, err := expr.Parse(text)
	if err != nil {
		return nil, err
	}
	return scope.resolve(node)
}

func (s exprScope) resolve(node *expr.Node) (e *Expr, err error) {
	switch {
	case node.Kind == expr.Number:
		e = &Expr{Kind: ExprNumber, Number: node.Number}
	case node.Kind == expr.Name:
		e, err = s.number(node.Word)
	case node.Kind == expr.Call:
		e, err = s.resolveCall(node)
	case node.Kind == expr.Binary && slices.Contains(exprOperators, ExprKind(node.Word)):
		e, err = s.resolveArithmetic(node)
	default:
		err = fmt.Errorf("%q is more than the XML can say; it has names, numbers, functions and + - * /", node.Text)
	}
	if err != nil {
		return nil, err
	}
	e.Text = node.Text
	return e, nil
}

func (s exprScope) resolveArithmetic(node *expr.Node) (*Expr, error) {
	left, err := s.resolve(node.Operands[0])
	if err != nil {
		return nil, err
	}
	right, err := s.resolve(node.Operands[1])
	return &Expr{Kind: ExprKind(node.Word), Left: left, Right: right}, err
}

func (s exprScope) resolveCall(node *expr.Node) (*Expr, error) {
	function := node.Word
	if !slices.Contains(exprFunctions, function) {
		return nil, fmt.Errorf("%q is no function%s", function, phrase.Hint(function, exprFunctions))
	}
	if len(node.Operands) == 1 && node.Loops == nil {
		switch operand := node.Operands[0]; {
		case operand.Kind == expr.Name:
			return s.call(function, operand.Word)
		case function == "length" && operand.Kind == expr.Call && operand.Word == "tensor_list_shape":
			list, err := s.resolveCall(operand)
			if err == nil {
				list.BareList = false
			}
			return list, err
		}
	}
	return nil, fmt.Errorf("%q must have one name between its parentheses", node.Text)
}
