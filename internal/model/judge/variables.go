package judge

import (
	"slices"

	"github.com/tosagen/tosagen/internal/model/graph"
)

// A declaration is the latest of a variable. Variables outlive their graphs: any later graph may read one, but must
// declare it again to write it.
type declaration struct {
	op    *graph.Operation
	entry *graph.Graph // nil if it holds for every graph
}

func declaresVariable(op *graph.Operation) bool { return op.Operator == graph.Variable }

// checkVariable checks that a variable is declared once, before its use, and is used with its type.
func (w *walker) checkVariable(s *site) {
	var used []*graph.Value
	switch s.op.Operator {
	case graph.Variable:
	case graph.VariableRead:
		used = s.op.Results
	case graph.VariableWrite:
		used = s.op.Operands
	default:
		return
	}
	name := s.op.Attribute("name")
	if name == nil {
		return // the rule of arguments says so
	}
	declared, isKnown := w.variables[name.Text]
	isOwn := isKnown && (declared.entry == nil || declared.entry == w.entry)
	switch {
	case declaresVariable(s.op) && !isOwn:
		w.variables[name.Text] = declaration{s.op, w.entry}
	case declaresVariable(s.op):
		s.fault(RuleGraph, "", "the variable %q is declared twice", name.Text)
	case !isKnown:
		s.fault(RuleGraph, "", "the variable %q is not declared before this use", name.Text)
	case !isOwn && s.op.Operator == graph.VariableWrite:
		s.fault(RuleGraph, "", "the variable %q is written here, but declared only in another graph", name.Text)
	case len(used) == 1 && !mayBeSame(used[0].Type, variableType(declared.op)):
		s.fault(RuleGraph, "", "the variable %q is declared as %s, but used as %s",
			name.Text, variableType(declared.op), used[0].Type)
	}
}

func variableType(declaration *graph.Operation) graph.Type {
	element, shape := declaration.Attribute("type"), declaration.Attribute("var_shape")
	switch {
	case element == nil || element.Kind != graph.ElementAttribute:
		return graph.Type{}
	case shape == nil || shape.Kind != graph.IntsAttribute:
		return graph.Type{Kind: graph.UnrankedType, Element: element.Element}
	}
	return graph.Type{Kind: graph.TensorType, Element: element.Element, Dims: shape.Ints}
}

// mayBeSame reports whether two types agree in all that is known of them.
func mayBeSame(a, b graph.Type) bool {
	switch {
	case a.Kind == graph.UnknownType || b.Kind == graph.UnknownType:
		return true
	case a.Element != b.Element:
		return false
	case a.Kind == graph.UnrankedType || b.Kind == graph.UnrankedType:
		return true
	}
	return slices.EqualFunc(a.Dims, b.Dims, func(x, y int64) bool {
		return x == y || x == graph.Dynamic || y == graph.Dynamic
	})
}
