package judge

import (
	"slices"

	"github.com/tosagen/tosagen/internal/model/graph"
)

// loopBody is the specification's name for a graph whose outputs are the next round's inputs. Only the name
// tells: in the XML, a loop's arguments have the same kinds as a conditional's.
const loopBody = "body_graph"

// countCallers returns how often a model's operations name each nested graph. A flatbuffer can share one.
func countCallers(m *graph.Model) map[*graph.Graph]int {
	callers := map[*graph.Graph]int{}
	var visit func(operations []*graph.Operation)
	visit = func(operations []*graph.Operation) {
		for _, op := range operations {
			for _, g := range op.Graphs {
				if callers[g]++; g != nil && callers[g] == 1 {
					visit(g.Operations)
				}
			}
		}
	}
	visit(m.Globals)
	for _, g := range m.Graphs {
		visit(g.Operations)
	}
	return callers
}

// walkGraphs walks the graphs of an operation, with what is known of the operands that they get.
func (b *binding) walkGraphs() {
	s, here := &b.site, b.scope.home
	for _, g := range s.op.Graphs {
		if g == nil {
			continue
		}
		inner := b.visited[g]
		switch {
		case inner == nil:
			// Operations further in answer for their own depth.
			inner = &scope{depth: here.depth + 1}
			b.graph(g, inner, b.graphInputTypes(g))
			s.nesting = max(s.nesting, inner.depth)
		case inner.open:
			s.fault(RuleGraph, "", "it runs %q, of which it is itself a part", g.Name)
		default:
			s.nesting = max(s.nesting, here.depth+1+inner.height)
		}
		here.height = max(here.height, 1+inner.height)
	}
	if body := b.body(); body != nil && !b.keepsShapes(body) {
		b.changingBody = body
		b.gaps.changingLoops.add(s.op.Place)
	}
}

// passedOperands returns the operands that an operation passes to its graphs: those that its list takes.
func (b *binding) passedOperands() []*graph.Value {
	operands := b.site.op.Operands
	if b.op == nil || len(operands) < b.op.inputs.required {
		return nil
	}
	first := slices.IndexFunc(b.op.inputs.args, isList)
	if first < 0 || first > b.op.inputs.required {
		return nil
	}
	return operands[first : first+len(operands)-b.op.inputs.required]
}

// graphInputTypes returns the types that a nested graph gets, or nil if another operation may give it others.
func (b *binding) graphInputTypes(g *graph.Graph) []graph.Type {
	uses := 0
	for _, own := range b.site.op.Graphs {
		if own == g {
			uses++
		}
	}
	if b.callers[g] > uses {
		return nil
	}
	var types []graph.Type
	for _, operand := range b.passedOperands() {
		types = append(types, b.typeOf(operand))
	}
	return types
}

// body returns the graph that the operation runs again and again, or nil if it is no loop.
func (b *binding) body() *graph.Graph {
	if b.op == nil || len(b.op.graphs) != len(b.site.op.Graphs) {
		return nil
	}
	for i, arg := range b.op.graphs {
		if arg.Name == loopBody {
			return b.site.op.Graphs[i]
		}
	}
	return nil
}

// keepsShapes reports whether a loop's body gives back every dimension that only the loop's operands fix. Its graphs
// have been walked as the first round runs them, so a violation in them is real. But only if this holds do the later
// rounds, and the results, have the same shapes.
func (b *binding) keepsShapes(body *graph.Graph) bool {
	operands := b.passedOperands()
	if len(body.Inputs) != len(operands) || len(body.Outputs) != len(operands) {
		return true // the program reports the counts
	}
	for i, operand := range operands {
		first := refine(body.Inputs[i].Type, b.typeOf(operand))
		if first != nil && !hasAllOf(b.typeOf(body.Outputs[i]), *first) {
			return false
		}
	}
	return true
}

// unchangedOperands returns, for each result of a loop that may change shapes, the type of its operand if the body
// passes that on untouched, and else the type that the body states for every round.
func (b *binding) unchangedOperands() []graph.Type {
	body, operands := b.changingBody, b.passedOperands()
	types := make([]graph.Type, len(b.site.op.Results))
	for i := range min(len(types), len(operands)) {
		types[i] = body.Inputs[i].Type
		if body.Outputs[i] == body.Inputs[i] {
			types[i] = b.typeOf(operands[i])
		}
	}
	return types
}
