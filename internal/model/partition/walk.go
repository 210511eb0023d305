package partition

import (
	"slices"

	"github.com/tosagen/tosagen/internal/model/graph"
)

// outermost stands for the owner of a graph that no operation holds.
const outermost = -1

// A walker goes through a model once. It makes the nodes, and notes which must run after which.
type walker struct {
	*Partition
	refusals    map[*graph.Operation][]Reason
	steps       []step // one for each node
	outerScopes []*scope
	producers   map[*graph.Value]int
	carried     []*graph.Value // one for each edge
	variables   map[string]*variable
	visited     map[*graph.Graph]bool
	contents    map[*graph.Graph]content
}

// A step is a node's place in the order of its graph.
type step struct {
	scope  *scope
	phases phases
	inner  []*scope // its graphs
}

// A scope is the nodes of one graph.
type scope struct {
	owner, depth int
	nodes        []int
}

// A variable is its uses so far.
type variable struct {
	value     *graph.Value // stands for it in crossings
	lastWrite int          // a node, or -1
	reads     []int        // since then
	first     int          // the node that first used it
}

func newWalker(m *graph.Model, refusals map[*graph.Operation][]Reason) *walker {
	size := 0
	for _, g := range m.Graphs {
		for _, op := range g.Operations {
			if !isData(op) {
				size++
			}
		}
	}
	return &walker{
		Partition: &Partition{Nodes: make([]Node, 0, size), Edges: make([]Edge, 0, size)},
		refusals:  refusals, steps: make([]step, 0, size), producers: make(map[*graph.Value]int, size),
		variables: map[string]*variable{}, visited: map[*graph.Graph]bool{}, contents: map[*graph.Graph]content{},
	}
}

// isData reports whether an operation computes nothing: a constant, or the declaration of a variable.
func isData(op *graph.Operation) bool {
	if len(op.Operands) > 0 || len(op.Graphs) > 0 {
		return false
	}
	return op.Operator == graph.Variable || op.Operator == "arith.constant" || op.Attribute("values") != nil
}

// content is what a graph holds, at any depth.
type content struct{ hasTOSA, hasHostOperation bool }

func (w *walker) contentOf(op *graph.Operation) content {
	var all content
	for _, g := range op.Graphs {
		c, isKnown := w.contents[g]
		if !isKnown && g != nil {
			w.contents[g] = c // ends the search if the graph runs itself
			for _, inner := range g.Operations {
				if !isData(inner) {
					c.hasTOSA = c.hasTOSA || !inner.Foreign || w.contentOf(inner).hasTOSA
					c.hasHostOperation = c.hasHostOperation || w.reasonsOf(inner) != nil
				}
			}
			w.contents[g] = c
		}
		all = content{all.hasTOSA || c.hasTOSA, all.hasHostOperation || c.hasHostOperation}
	}
	return all
}

func (w *walker) reasonsOf(op *graph.Operation) []Reason {
	switch refused := w.refusals[op]; {
	case op.Foreign:
		return []Reason{otherDialect}
	case len(refused) > 0:
		return refused
	case w.contentOf(op).hasHostOperation:
		return []Reason{splitGraph}
	}
	return nil
}

// graph makes the nodes of a graph. A graph that several operations run belongs to the first.
func (w *walker) graph(g *graph.Graph, owner int) {
	if g == nil || w.visited[g] {
		return
	}
	w.visited[g] = true
	s := &scope{owner: owner}
	if owner == outermost {
		w.outerScopes = append(w.outerScopes, s)
	} else {
		s.depth = w.steps[owner].scope.depth + 1
		w.steps[owner].inner = append(w.steps[owner].inner, s)
		w.produce(owner, g.Inputs)
	}
	for i, op := range g.Operations {
		isTerminator := op.Foreign && len(op.Results)+len(op.Graphs) == 0 && i == len(g.Operations)-1
		switch {
		case isTerminator && owner != outermost:
			w.consume(owner, op.Operands)
		case !isData(op):
			w.operation(op, s)
		}
	}
	if owner != outermost {
		w.consume(owner, g.Outputs)
	}
}

func (w *walker) operation(op *graph.Operation, s *scope) {
	n := len(w.Nodes)
	w.Nodes = append(w.Nodes, Node{Operator: op.Operator, Place: op.Place, Reasons: w.reasonsOf(op)})
	w.steps = append(w.steps, step{scope: s, phases: firstPhases(w.Nodes[n].OnDevice())})
	s.nodes = append(s.nodes, n)
	w.consume(n, op.Operands)
	w.useVariable(n, op)
	if op.Foreign && !w.contentOf(op).hasTOSA {
		w.absorb(n, op)
	} else {
		for _, g := range op.Graphs {
			w.graph(g, n)
		}
	}
	w.produce(n, op.Results)
}

// absorb takes an operation of another dialect, with all that is in its regions, for one node.
func (w *walker) absorb(n int, op *graph.Operation) {
	for _, g := range op.Graphs {
		if g == nil || w.visited[g] {
			continue
		}
		w.visited[g] = true
		for _, inner := range g.Operations {
			w.consume(n, inner.Operands)
			w.absorb(n, inner)
		}
		w.consume(n, g.Outputs)
	}
}

func (w *walker) produce(n int, values []*graph.Value) {
	for _, v := range values {
		w.producers[v] = n
	}
}

func (w *walker) consume(n int, values []*graph.Value) {
	for _, v := range values {
		if producer, ok := w.producers[v]; ok && producer != n {
			w.link(producer, n, v)
			w.order(producer, n)
		}
	}
}

func (w *walker) link(from, to int, v *graph.Value) {
	w.Edges, w.carried = append(w.Edges, Edge{From: from, To: to}), append(w.carried, v)
}

// useVariable keeps each read between the writes around it.
func (w *walker) useVariable(n int, op *graph.Operation) {
	if op.Operator != graph.VariableRead && op.Operator != graph.VariableWrite {
		return
	}
	name, tensors := op.Attribute("name"), slices.Concat(op.Operands, op.Results)
	if name == nil || len(tensors) == 0 {
		return
	}
	v := w.variables[name.Text]
	if v == nil {
		v = &variable{value: &graph.Value{Name: name.Text, Type: tensors[0].Type}, lastWrite: -1, first: n}
		w.variables[name.Text] = v
	}
	// Its contents outlast a run, so they cross whenever both sides use it.
	if w.Nodes[v.first].OnDevice() != w.Nodes[n].OnDevice() {
		w.link(v.first, n, v.value)
	}
	if v.lastWrite >= 0 {
		w.order(v.lastWrite, n)
	}
	if op.Operator == graph.VariableRead {
		v.reads = append(v.reads, n)
		return
	}
	for _, read := range v.reads {
		w.order(read, n)
	}
	v.lastWrite, v.reads = n, nil
}

// order makes a node run after an earlier one. If they are in different graphs, that holds for the operations around
// them which are in one.
func (w *walker) order(earlier, later int) {
	for earlier != outermost && later != outermost {
		a, b := w.steps[earlier].scope, w.steps[later].scope
		switch {
		case a == b:
			changesSide := w.Nodes[earlier].OnDevice() != w.Nodes[later].OnDevice()
			w.steps[later].phases.follow(w.steps[earlier].phases, changesSide)
			return
		case a.depth > b.depth:
			earlier = a.owner
		default:
			later = b.owner
		}
	}
}
