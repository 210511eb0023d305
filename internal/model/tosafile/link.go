package tosafile

import (
	"fmt"
	"slices"

	"github.com/tosagen/tosagen/internal/model/graph"
)

// A linker turns names into pointers.
type linker struct {
	*refusal
	model     *graph.Model
	regions   map[string]*block // the first block of each
	siblings  map[blockKey]*block
	graphs    map[*block]*graph.Graph
	variables map[string]*declaration
}

type blockKey struct {
	region *region
	name   string
}

// A scope is the tensors of a block, inside those of the block that first calls it.
type scope struct {
	block   *block
	graph   *graph.Graph
	tensors map[string]*tensor
	outer   *scope
	depth   int
}

func link(r *refusal, f *file) *graph.Model {
	l := &linker{
		refusal: r, model: &graph.Model{}, regions: map[string]*block{}, siblings: map[blockKey]*block{},
		graphs: map[*block]*graph.Graph{}, variables: map[string]*declaration{},
	}
	if f.minor > newestMinor {
		l.model.NewerFormat = fmt.Sprint("schema 1.", f.minor)
	}
	var blocks []*block
	for _, region := range f.regions {
		blocks = append(blocks, region.blocks...)
	}
	for _, b := range slices.Backward(blocks) { // so that the first of a name stays
		l.regions[b.region.name] = b.region.blocks[0]
		l.siblings[blockKey{b.region, b.name}] = b
	}
	called := map[*block]bool{}
	for _, b := range blocks {
		for _, op := range b.operators {
			for _, name := range op.graphNames {
				called[l.callee(b, name)] = true
			}
		}
	}
	entries := slices.DeleteFunc(slices.Clone(blocks), func(b *block) bool { return called[b] })
	if f.minor > 0 || slices.ContainsFunc(entries, (*block).hasOpenInput) {
		openDimensions(blocks)
	}
	// After the entries, what is left is called only from within a circle of calls.
	for _, b := range slices.Concat(entries, blocks) {
		if l.graphs[b] == nil {
			l.model.Graphs = append(l.model.Graphs, l.graph(b, nil))
		}
	}
	return l.model
}

// openDimension is how writers store a dimension that is not known yet. The schema gives it no meaning, and in TOSA
// 1.0 every shape follows from the inputs. So there it is an open dimension only if an input is open, and else a fault.
const openDimension = -1

func (b *block) hasOpenInput() bool {
	open := map[string]bool{}
	for _, t := range b.tensors {
		if t.Type.Kind == graph.UnrankedType || slices.Contains(t.Type.Dims, openDimension) {
			open[t.Name] = true
		}
	}
	return slices.ContainsFunc(b.inputs, func(name string) bool { return open[name] })
}

func openDimensions(blocks []*block) {
	for _, b := range blocks {
		for _, t := range b.tensors {
			for i, dim := range t.Type.Dims {
				if dim == openDimension && t.Type.Kind == graph.TensorType {
					t.Type.Dims[i] = graph.Dynamic
				}
			}
		}
	}
}

// callee returns the block that a name stands for in an operator's attribute, or nil.
func (l *linker) callee(caller *block, name string) *block {
	if b := l.siblings[blockKey{caller.region, name}]; b != nil {
		return b
	}
	return l.regions[name]
}

func (l *linker) graph(b *block, outer *scope) *graph.Graph {
	if g := l.graphs[b]; g != nil {
		return g
	}
	g := &graph.Graph{Name: b.name, Place: b.place, Operations: make([]*graph.Operation, 0, len(b.operators))}
	l.graphs[b] = g
	s := &scope{block: b, graph: g, tensors: make(map[string]*tensor, len(b.tensors)), outer: outer}
	if outer != nil {
		s.depth = outer.depth + 1
	}
	if s.depth > graph.MaxNesting {
		l.refuse(b.place, "graphs are nested deeper than the limit of %d", graph.MaxNesting)
		return g
	}
	l.declareTensors(s)
	g.Inputs = s.define(b.inputs, &g.Faults)
	for _, op := range b.operators {
		l.operation(s, op)
	}
	g.Outputs = s.use(b.outputs, b.place)
	return g
}

func (l *linker) declareTensors(s *scope) {
	for _, t := range s.block.tensors {
		if s.tensors[t.Name] != nil {
			s.graph.Faults = append(s.graph.Faults, fmt.Sprintf("the block lists %q twice", t.Name))
			continue
		}
		s.tensors[t.Name] = t
		if t.variable != "" {
			l.declareVariable(t)
		}
	}
	if s.outer != nil {
		s.shareOuterTensors()
	}
}

// shareOuterTensors takes a tensor that the block lists, but does not define, for the outer one of that name.
func (s *scope) shareOuterTensors() {
	defined := map[string]bool{}
	for _, name := range s.block.inputs {
		defined[name] = true
	}
	for _, op := range s.block.operators {
		for _, name := range op.outputs {
			defined[name] = true
		}
	}
	for _, t := range s.block.tensors {
		outer := s.outer.find(t.Name)
		if outer == nil || defined[t.Name] || t.variable != "" {
			continue
		}
		s.tensors[t.Name] = outer
		if !outer.Type.Equal(t.Type) {
			fault := fmt.Sprintf("%q is listed as %s, but defined as %s", t.Name, t.Type, outer.Type)
			s.graph.Faults = append(s.graph.Faults, fault)
		}
	}
}

func (s *scope) find(name string) *tensor {
	for ; s != nil; s = s.outer {
		if t := s.tensors[name]; t != nil {
			return t
		}
	}
	return nil
}

// use returns the values of these names. A variable stands for what reading it gives.
func (s *scope) use(names []string, at graph.Place) []*graph.Value {
	values := make([]*graph.Value, len(names))
	for i, name := range names {
		switch t := s.find(name); {
		case t == nil:
			values[i] = &graph.Value{Name: name}
		case t.variable != "":
			values[i] = s.readVariable(t, at)
		default:
			values[i] = &t.Value
		}
	}
	return values
}

// define returns the values of a block's inputs or an operator's outputs.
func (s *scope) define(names []string, faults *[]string) []*graph.Value {
	values := make([]*graph.Value, len(names))
	for i, name := range names {
		t := s.find(name)
		if t == nil {
			*faults = append(*faults, fmt.Sprintf("%q is not among the block's tensors and shapes", name))
			t = &tensor{Value: graph.Value{Name: name}}
			s.tensors[name] = t
		}
		values[i] = &t.Value
		if t.variable != "" {
			values[i] = &graph.Value{Name: name, Type: t.Type}
		}
	}
	return values
}

func (l *linker) operation(s *scope, op *operator) {
	if stays := l.nameVariable(s, op); !stays {
		return
	}
	op.Operands = s.use(op.inputs, op.Place)
	op.Results = s.define(op.outputs, &op.Faults)
	for _, raw := range op.elements {
		op.addElement(raw, s.find(first(op.inputs)))
	}
	if (op.Operator == constTensor || op.Operator == constShape) && len(op.outputs) > 0 {
		t := s.find(op.outputs[0])
		op.Attributes = append(op.Attributes, constantAttribute("values", t))
	}
	for _, name := range op.graphNames {
		var nested *graph.Graph
		if b := l.callee(s.block, name); b != nil {
			nested = l.graph(b, s)
		} else {
			op.Faults = append(op.Faults, fmt.Sprintf("no region or block is named %q", name))
		}
		op.Graphs = append(op.Graphs, nested)
	}
	s.graph.Operations = append(s.graph.Operations, &op.Operation)
	s.writeVariables(op)
}

func constantAttribute(name string, t *tensor) graph.Attribute {
	return graph.Attribute{Name: name, Kind: graph.ConstantAttribute, Constant: t.constant()}
}
