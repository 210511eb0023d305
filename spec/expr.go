package spec

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tosagen/tosagen/internal/phrase"
)

// ExprKind says what an [Expr] stands for.
type ExprKind string

// The kinds of expression.
const (
	ExprNumber    ExprKind = "number"    // Number
	ExprDimension ExprKind = "dimension" // dimension Index of Argument: KH
	ExprValue     ExprKind = "value"     // value Index of Argument: stride_y, or block_size at index 0
	ExprRank      ExprKind = "rank"      // the rank of Argument; of a list, that of member Index, or of each if Index is -1
	ExprLength    ExprKind = "length"    // how many values the shape, or members the list, Argument has
	ExprSymbol    ExprKind = "symbol"    // the number that a tuple gives the operator's Symbols[Index]: TABLE_SIZE
	ExprAdd       ExprKind = "+"
	ExprSubtract  ExprKind = "-"
	ExprMultiply  ExprKind = "*"
	ExprDivide    ExprKind = "/" // of whole numbers
)

// Expr is a whole number that follows from an operation's arguments: a limit's value or a dimension.
type Expr struct {
	Kind     ExprKind  // says which of the fields below count
	Text     string    // as written
	Number   int64     // a literal's value
	Argument *Argument // whom a name refers to
	Index    int       // which dimension, value, member or symbolic type
	Left     *Expr     // the first operand of + - * /
	Right    *Expr     // the second operand
	BareList bool      // true for an ExprLength whose text is only the list, with no length() around it
}

// Resolve parses an expression that stands under one of the operator's arguments, such as a [Limit]'s Value.
//
// A name is a dimension in an argument's shape, a name in a bracketed list in a description, an argument, a named
// shape, or a symbolic type that is a number. Where several arguments give it, the one that the expression stands
// under comes first, and then the earliest.
func (op *Operator) Resolve(under *Argument, text string) (*Expr, error) {
	arguments := op.Arguments
	if under != nil {
		arguments = slices.Concat([]*Argument{under}, arguments)
	}
	return parseExpr(text, exprScope{op, arguments})
}

// Dimensions returns an expression for each dimension of a shape like "[N,H,W/2 + 1]", or nil for any other shape.
// A name refers to the first dimension, among all arguments, that is only that name. The dimensions of a shape_t
// give its length.
func (op *Operator) Dimensions(arg *Argument) ([]*Expr, error) {
	var dimensions []*Expr
	for _, text := range arg.dimensionTexts() {
		dimension, err := op.Resolve(nil, text)
		if err != nil {
			return nil, fmt.Errorf("shape %s: %w", arg.Shape, err)
		}
		dimensions = append(dimensions, dimension)
	}
	return dimensions, nil
}

func (a *Argument) dimensionTexts() []string { return splitList(a.Shape, "[", "]") }

// ShapeNames returns the name of the argument's shape ("shape1"), or those of a list's members
// ("(value_shape1, scale_shape1)"). It returns nil for a shape with dimensions, and for none.
func (a *Argument) ShapeNames() []string {
	if isIdentifier(a.Shape) {
		return []string{a.Shape}
	}
	return splitList(a.Shape, "(", ")")
}

// ValueNames returns the names that the description gives the argument's values: "[stride_y, stride_x]".
func (a *Argument) ValueNames() []string {
	if a.Kind == KindTensorList {
		return nil
	}
	for rest := a.Description; ; {
		before, after, _ := strings.Cut(rest, "[")
		inner, after, closed := strings.Cut(after, "]")
		if !closed {
			return nil
		}
		isIndex := before != "" && isWordByte(before[len(before)-1])
		list := splitList(inner, "", "")
		if !isIndex && len(list) > 0 && !slices.ContainsFunc(list, func(name string) bool { return !isIdentifier(name) }) {
			return list
		}
		rest = after
	}
}

func splitList(text, opening, closing string) []string {
	text, opens := strings.CutPrefix(text, opening)
	text, closes := strings.CutSuffix(text, closing)
	if !opens || !closes || strings.TrimSpace(text) == "" {
		return nil
	}
	return names(strings.Split(text, ","), strings.TrimSpace)
}

// exprScope gives names their meaning. Its arguments are in the order of precedence.
type exprScope struct {
	op        *Operator
	arguments []*Argument
}

// number resolves a name that stands where a number is needed.
func (s exprScope) number(name string) (*Expr, error) {
	if i := slices.Index(s.op.Symbols, name); i >= 0 && name == strings.ToUpper(name) {
		return &Expr{Kind: ExprSymbol, Index: i}, nil
	}
	for _, arg := range s.arguments {
		if i := slices.Index(arg.dimensionTexts(), name); i >= 0 {
			if arg.Kind == KindShape {
				return &Expr{Kind: ExprLength, Argument: arg}, nil
			}
			return &Expr{Kind: ExprDimension, Argument: arg, Index: i}, nil
		}
	}
	for _, arg := range s.arguments {
		if i := slices.Index(arg.ValueNames(), name); i >= 0 {
			return &Expr{Kind: ExprValue, Argument: arg, Index: i}, nil
		}
	}
	if arg := s.op.Argument(name); arg != nil && arg.holdsOneValue() {
		return &Expr{Kind: ExprValue, Argument: arg}, nil
	}
	list, err := s.call("length", name)
	if err == nil {
		list.BareList = true
	}
	return list, err
}

func (a *Argument) holdsOneValue() bool {
	isRankZero := a.Rank != nil && a.Rank.Max == RankBound{}
	isTensorOfOne := a.Kind == KindTensor && (a.Shape == "[1]" || isRankZero)
	return a.Kind == KindScalar || a.Kind == KindEnum || isTensorOfOne
}

// call resolves rank(name), length(name) or tensor_list_shape(name).
func (s exprScope) call(function, name string) (*Expr, error) {
	if function != "tensor_list_shape" {
		for _, arg := range s.arguments {
			shapes := arg.ShapeNames()
			if i := slices.Index(shapes, name); i >= 0 && arg.Kind != KindShape {
				if arg.Kind == KindTensorList && len(shapes) == 1 {
					i = -1
				}
				return &Expr{Kind: ExprRank, Argument: arg, Index: i}, nil
			}
		}
	}
	arg := s.op.Argument(name)
	if arg == nil {
		return nil, s.unknown(name)
	}
	isList := arg.Kind == KindTensorList || arg.Kind == KindShapeList
	switch {
	case function == "tensor_list_shape" && isList:
		return &Expr{Kind: ExprLength, Argument: arg, BareList: true}, nil
	case function == "length" && isList, function != "tensor_list_shape" && arg.Kind == KindShape:
		return &Expr{Kind: ExprLength, Argument: arg}, nil
	case function == "length" && arg.Kind == KindTensor && len(arg.dimensionTexts()) == 1:
		return &Expr{Kind: ExprDimension, Argument: arg}, nil
	case function == "rank" && arg.Kind == KindTensor:
		return &Expr{Kind: ExprRank, Argument: arg}, nil
	case function == "rank" && isList:
		return &Expr{Kind: ExprRank, Argument: arg, Index: -1}, nil
	}
	return nil, fmt.Errorf("%s is a %s, which has no %s", name, arg.Type, function)
}

func (s exprScope) unknown(name string) error {
	var known []string
	for _, arg := range s.op.Arguments {
		known = slices.Concat(known, []string{arg.Name}, arg.ShapeNames(), arg.ValueNames(), arg.dimensionTexts())
	}
	return fmt.Errorf("%q is no argument, shape, dimension or listed value of %s%s",
		name, s.op.Name, phrase.Hint(name, known))
}
