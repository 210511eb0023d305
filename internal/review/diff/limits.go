package diff

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tosagen/tosagen/spec"
)

// check is a level limit, and what it means whichever argument it stands under and however it is spelled.
type check struct {
	*spec.Limit
	meaning   string
	arguments []*spec.Argument // those that it measures
}

func (s subject) limits(before, after *spec.Operator) {
	old, now := checks(before), checks(after)
	isShared := func(arg *spec.Argument) bool {
		return before.Argument(arg.Name) != nil && after.Argument(arg.Name) != nil
	}
	find := func(list []check, wanted check) int {
		return slices.IndexFunc(list, func(c check) bool {
			// The same words stay the same check when the argument that they refer to is renamed.
			return c.meaning == wanted.meaning || c.String() == wanted.String() && !slices.ContainsFunc(c.arguments, isShared)
		})
	}
	for _, c := range old {
		if find(now, c) < 0 {
			s.at(c.Pos).add(Breaking, "limit-removed", "the level check %s is gone", c.Limit)
		}
	}
	for _, c := range now {
		if i := find(old, c); i < 0 {
			class := Breaking
			if slices.ContainsFunc(c.arguments, func(arg *spec.Argument) bool { return arg.Optional && !isShared(arg) }) {
				class = Additive
			}
			s.at(c.Pos).add(class, "limit-added", "new level check %s", c.Limit)
		} else if !slices.ContainsFunc(old, func(earlier check) bool { return sameWords(earlier.Value, c.Value) }) {
			s.at(c.Pos).add(Editorial, "limit-respelled", "the level check on %s is now spelled %s", old[i].Value, c.Value)
		}
	}
}

func checks(op *spec.Operator) []check {
	var list []check
	for _, arg := range op.Arguments {
		for _, limit := range arg.Limits {
			text := strings.Join(strings.Fields(limit.Value), "")
			expr, err := op.Resolve(arg, limit.Value)
			if err == nil {
				text = meaning(op, expr)
			}
			if text += " <= " + limit.Maximum; !slices.ContainsFunc(list, func(c check) bool { return c.meaning == text }) {
				list = append(list, check{limit, text, measured(expr)})
			}
		}
	}
	return list
}

func measured(e *spec.Expr) []*spec.Argument {
	switch {
	case e == nil:
		return nil
	case e.Argument != nil:
		return []*spec.Argument{e.Argument}
	}
	return append(measured(e.Left), measured(e.Right)...)
}

func meaning(op *spec.Operator, e *spec.Expr) string {
	switch e.Kind {
	case spec.ExprNumber:
		return fmt.Sprint(e.Number)
	case spec.ExprSymbol:
		return op.Symbols[e.Index]
	case spec.ExprAdd, spec.ExprMultiply, spec.ExprSubtract, spec.ExprDivide:
		operands := []string{meaning(op, e.Left), meaning(op, e.Right)}
		if e.Kind == spec.ExprAdd || e.Kind == spec.ExprMultiply {
			slices.Sort(operands)
		}
		return "(" + strings.Join(operands, string(e.Kind)) + ")"
	case spec.ExprDimension:
		// The first argument with that dimension stands for all that share it.
		if first, err := op.Resolve(nil, e.Text); err == nil {
			e = first
		}
	case spec.ExprRank:
		first := slices.IndexFunc(op.Arguments, func(arg *spec.Argument) bool {
			return arg == e.Argument || arg.Kind == e.Argument.Kind && arg.Shape == e.Argument.Shape && arg.ShapeNames() != nil
		})
		return fmt.Sprintf("rank(%s, %d)", op.Arguments[first], e.Index)
	default:
	}
	return fmt.Sprintf("%s(%s, %d)", e.Kind, e.Argument, e.Index)
}
