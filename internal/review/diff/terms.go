package diff

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/spec"
)

// formula writes an expression so that neither its layout nor the order of a sum or a product matters.
func formula(e *spec.Expr, name func(*spec.Expr) string) string {
	switch {
	case e.Argument != nil:
		return name(e)
	case e.Kind == spec.ExprNumber:
		return strconv.FormatInt(e.Number, 10)
	case e.Kind == spec.ExprSymbol:
		return strings.Trim(e.Text, "( )")
	}
	operands := []string{formula(e.Left, name), formula(e.Right, name)}
	if e.Kind == spec.ExprAdd || e.Kind == spec.ExprMultiply {
		slices.Sort(operands)
	}
	return "(" + strings.Join(operands, string(e.Kind)) + ")"
}

// isSize reports whether a name is a dimension, or the length of a shape_t, which is its one dimension.
func isSize(e *spec.Expr) bool {
	isLengthOfShape := e.Kind == spec.ExprLength && e.Argument.Kind == spec.KindShape
	return e.Kind == spec.ExprDimension || isLengthOfShape
}

// place writes a name by what it measures, so that its spelling does not matter.
func place(e *spec.Expr) string {
	if isSize(e) {
		return placeIn(e.Argument, spec.ExprDimension, e.Index)
	}
	return placeIn(e.Argument, e.Kind, e.Index)
}

func placeIn(arg *spec.Argument, kind spec.ExprKind, index int) string {
	return fmt.Sprintf("%s(%s, %d)", kind, arg, index)
}

// terms writes names, of either side, so that those which one operator's shapes make equal read the same.
type terms struct{ *rules.Operator }

func (t terms) argument(name string) *rules.Argument {
	if i := slices.IndexFunc(t.Arguments, func(arg *rules.Argument) bool { return arg.Name == name }); i >= 0 {
		return t.Arguments[i]
	}
	return nil
}

func (t terms) name(e *spec.Expr) string {
	if arg := t.argument(e.Argument.Name); arg != nil && isSize(e) {
		return t.dimension(arg, e.Index)
	}
	return t.nameInShape(e)
}

// nameInShape is for the names within a shape, where a dimension already refers to the first of its name.
func (t terms) nameInShape(e *spec.Expr) string {
	if arg := t.argument(e.Argument.Name); arg != nil && e.Kind == spec.ExprRank {
		return placeIn(t.firstOfShape(arg), e.Kind, e.Index)
	}
	return place(e)
}

func (t terms) dimension(arg *rules.Argument, axis int) string {
	if axis < len(arg.Dimensions) {
		return formula(arg.Dimensions[axis], t.nameInShape)
	}
	return placeIn(t.firstOfShape(arg), spec.ExprDimension, axis)
}

// firstOfShape returns the first argument whose shape has the same name, or else the argument itself.
func (t terms) firstOfShape(arg *rules.Argument) *spec.Argument {
	if arg.ShapeNames() == nil {
		return arg.Argument
	}
	first := slices.IndexFunc(t.Arguments, func(other *rules.Argument) bool {
		return other.Kind == arg.Kind && other.Shape == arg.Shape
	})
	return t.Arguments[first].Argument
}
