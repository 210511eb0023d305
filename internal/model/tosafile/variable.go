package tosafile

import (
	"slices"

	"github.com/tosagen/tosagen/internal/model/graph"
)

// In this format a variable is a tensor with a flag, which each block lists anew and operators name like any other.
// This file turns that into the specification's three operators.

// A declaration is the first tensor that stands for a variable.
type declaration struct {
	tensor  *tensor
	claimed bool // by a VARIABLE operator
}

func (l *linker) declareVariable(t *tensor) {
	earlier := l.variables[t.variable]
	if earlier == nil {
		l.variables[t.variable] = &declaration{tensor: t}
	} else if earlier.tensor.Name == t.Name && earlier.tensor.Type.Equal(t.Type) {
		return
	}
	declared := &graph.Operation{Operator: graph.Variable, Place: t.place, Attributes: t.variableAttributes()}
	l.model.Globals = append(l.model.Globals, declared)
}

func (t *tensor) variableAttributes() []graph.Attribute {
	attributes := []graph.Attribute{
		t.nameAttribute(),
		{Name: "var_shape", Kind: graph.IntsAttribute, Ints: t.Type.Dims},
		{Name: "type", Kind: graph.ElementAttribute, Element: t.Type.Element},
	}
	if t.data.size > 0 {
		attributes = append(attributes, constantAttribute("initial_value", t))
	}
	return attributes
}

func (t *tensor) nameAttribute() graph.Attribute {
	return graph.Attribute{Name: "name", Kind: graph.TextAttribute, Text: t.variable}
}

// variable returns the variable that a list of one name stands for, or nil.
func (s *scope) variable(names []string) *tensor {
	if len(names) == 1 {
		if t := s.find(names[0]); t != nil && t.variable != "" {
			return t
		}
	}
	return nil
}

// nameVariable moves the variable of a read, a write or a declaration from its tensors to its attributes. It reports
// false for an operator that only repeats what the variable's tensor has declared.
func (l *linker) nameVariable(s *scope, op *operator) (stays bool) {
	if len(l.variables) == 0 {
		return true
	}
	read, written := s.variable(op.inputs), s.variable(op.outputs)
	switch {
	case read != nil && (op.Operator == graph.VariableRead || op.Operator == identity):
		op.Operator, op.inputs, op.Attributes = graph.VariableRead, nil, []graph.Attribute{read.nameAttribute()}
	case written != nil && (op.Operator == graph.VariableWrite || op.Operator == identity):
		op.Operator, op.outputs, op.Attributes = graph.VariableWrite, nil, []graph.Attribute{written.nameAttribute()}
	case op.Operator == graph.Variable:
		names := slices.Concat(op.inputs, op.outputs)
		t := s.variable(names)
		if t == nil {
			return len(names) > 0
		}
		op.inputs, op.outputs, op.Attributes = nil, nil, t.variableAttributes()
		declared := l.variables[t.variable]
		stays, declared.claimed = declared.claimed, true
		return stays
	}
	return true
}

// readVariable adds the read that an operator implies by taking a variable as its input.
func (s *scope) readVariable(t *tensor, at graph.Place) *graph.Value {
	value := &graph.Value{Name: t.Name, Type: t.Type}
	s.graph.Operations = append(s.graph.Operations, &graph.Operation{
		Operator: graph.VariableRead, Place: at, Results: []*graph.Value{value},
		Attributes: []graph.Attribute{t.nameAttribute()},
	})
	return value
}

// writeVariables adds the writes that an operator implies by giving variables as its outputs.
func (s *scope) writeVariables(op *operator) {
	for i, name := range op.outputs {
		if t := s.find(name); t.variable != "" {
			s.graph.Operations = append(s.graph.Operations, &graph.Operation{
				Operator: graph.VariableWrite, Place: op.Place, Operands: op.Results[i : i+1],
				Attributes: []graph.Attribute{t.nameAttribute()},
			})
		}
	}
}
