package judge

import "github.com/tosagen/tosagen/internal/model/graph"

// A declaration is the latest of a variable. Variables outlive their graphs: any later graph may read one, but must
// declare it again, with the same type, to write it.
type declaration struct {
	typed graph.Type
	graph *graph.Graph // the outermost graph that has it, or nil if it holds for every graph
}

func (d declaration) holdsIn(g *graph.Graph) bool { return d.graph == nil || d.graph == g }

func declaresVariable(op *graph.Operation) bool { return op.Operator == graph.Variable }

// checkVariable checks that a variable is declared once, before its use, and is used with its type.
func (b *binding) checkVariable() {
	s := &b.site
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
	if declaresVariable(s.op) {
		b.declareVariable(name.Text)
		return
	}
	declared, isKnown := b.variables[name.Text]
	switch {
	case !isKnown:
		s.fault(RuleGraph, "", "the variable %q is not declared before this use", name.Text)
	case s.op.Operator == graph.VariableWrite && !declared.holdsIn(b.outermost):
		s.fault(RuleGraph, "", "the variable %q is written here, but declared only in another graph", name.Text)
	case len(used) == 1 && !mayBeSame(b.typeOf(used[0]), declared.typed):
		s.fault(RuleGraph, "", "the variable %q is declared as %s, but used as %s",
			name.Text, declared.typed, b.typeOf(used[0]))
	default:
		b.variableType = declared.typed
	}
}

func (b *binding) declareVariable(name string) {
	typed := declaredType(b.site.op)
	earlier, isKnown := b.variables[name]
	if isKnown && earlier.holdsIn(b.outermost) {
		b.site.fault(RuleGraph, "", "the variable %q is declared twice", name)
		return
	}
	if isKnown && !mayBeSame(typed, earlier.typed) {
		b.site.fault(RuleGraph, "", "the variable %q is declared again as %s, but keeps the type that it has, %s",
			name, typed, earlier.typed)
		typed = earlier.typed
	} else if refined := refine(typed, earlier.typed); refined != nil {
		typed = *refined
	}
	b.variables[name] = declaration{typed, b.outermost}
}

func declaredType(variable *graph.Operation) graph.Type {
	element, shape := variable.Attribute("type"), variable.Attribute("var_shape")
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
	if a.Kind == graph.UnknownType || b.Kind == graph.UnknownType {
		return true
	}
	return a.Element == b.Element && mayHaveOneShape(a, b)
}
