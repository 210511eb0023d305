package suite

import (
	"slices"
	"strings"

	"github.com/tosagen/tosagen/internal/model/graph"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/spec"
)

// The operators that give a graph its constants.
const (
	constTensor = "CONST"
	constShape  = "CONST_SHAPE"
)

const (
	// anyText is the value of every attribute that is a string, and so the name of the variable.
	anyText = "example"
	// hugeCount is the number of elements past which a tensor should not be a constant.
	hugeCount = 4096
)

// A layout says how to build a graph around an operation. What stands around the operation can be refused for reasons
// of its own, so there are several layouts to try.
type layout struct {
	hugeAsInput bool // a huge constant whose contents no rule reads is an input of the graph
	bare        bool // a variable is used by nothing but the operation under test
}

// layoutsOf returns the layouts that differ for an operation, the best first.
func layoutsOf(o rules.Operation) []layout {
	switch o.Operator.Spec.Name {
	case graph.Variable, graph.VariableRead, graph.VariableWrite:
		return []layout{{}, {bare: true}}
	}
	for i, arg := range o.Operator.Arguments {
		if arg.Category == spec.Input && slices.ContainsFunc(membersOf(o.Args[i]), isHugeConstant) {
			return []layout{{hugeAsInput: true}, {}}
		}
	}
	return []layout{{}}
}

func isHugeConstant(v rules.Value) bool {
	if !v.Constant || v.Form == rules.FormInts || len(v.Numbers)+len(v.Reals) > 0 {
		return false
	}
	return isHuge(typeOf(v))
}

// isHuge reports whether a tensor has more than hugeCount elements, or an unknown number of them.
func isHuge(t graph.Type) bool {
	count, ok := graph.Count(t.Dims)
	return !ok || count > hugeCount || t.Kind == graph.UnrankedType
}

// membersOf returns the tensors or shapes that an input or an output stands for.
func membersOf(v rules.Value) []rules.Value {
	switch v.Form {
	case rules.FormAbsent:
		return nil
	case rules.FormList:
		return v.Members
	}
	return []rules.Value{v}
}

// Model returns a whole model around an operation, with nothing in it that the operation can do without.
func Model(o rules.Operation) *graph.Model { return assemble(o, 1, layout{bare: true}) }

// assemble returns a whole model around an operation. With a depth above 1, that many copies of the operation are
// nested, each in the first graph of the one before.
func assemble(o rules.Operation, depth int, l layout) *graph.Model {
	main := &scope{Graph: &graph.Graph{Name: "main"}}
	op := main.operation(o, depth, func(name string, v rules.Value) *graph.Value {
		if v.Constant && (!l.hugeAsInput || !isHugeConstant(v)) {
			return main.constant(name, constantOf(v))
		}
		return main.input(name, typeOf(v))
	})
	main.Outputs = op.Results
	// Only a graph of shapes alone may give a shape.
	if len(main.Inputs) > 0 || slices.ContainsFunc(main.Operations, givesTensor) {
		main.Outputs = slices.DeleteFunc(slices.Clone(op.Results), isShape)
	}
	model := &graph.Model{Graphs: []*graph.Graph{main.Graph}}
	addVariable(model, main, op, l)
	return model
}

func isShape(v *graph.Value) bool { return v.Type.Kind == graph.ShapeType }

func givesTensor(op *graph.Operation) bool {
	return slices.ContainsFunc(op.Results, func(v *graph.Value) bool { return !isShape(v) })
}

// A scope is a graph in the making.
type scope struct{ *graph.Graph }

func (s *scope) input(name string, t graph.Type) *graph.Value {
	v := &graph.Value{Name: name, Type: t}
	s.Inputs = append(s.Inputs, v)
	return v
}

func (s *scope) constant(name string, data *graph.Constant) *graph.Value {
	v := &graph.Value{Name: name, Type: data.Type}
	op := &graph.Operation{
		Operator: constTensor, Results: []*graph.Value{v},
		Attributes: []graph.Attribute{{Name: "values", Kind: graph.ConstantAttribute, Constant: data}},
	}
	if isShape(v) {
		op.Operator = constShape
	}
	s.Operations = append(s.Operations, op)
	return v
}

// An operandSource gives an operation the operand for one of its inputs.
type operandSource func(name string, v rules.Value) *graph.Value

func (s *scope) operation(o rules.Operation, depth int, operand operandSource) *graph.Operation {
	op := &graph.Operation{Operator: o.Operator.Spec.Name}
	for i, arg := range o.Operator.Arguments {
		switch value := o.Args[i]; {
		case arg.Category == spec.Input:
			for _, member := range membersOf(value) {
				op.Operands = append(op.Operands, operand(arg.Name, member))
			}
		case arg.Category == spec.Output:
			for _, member := range membersOf(value) {
				op.Results = append(op.Results, &graph.Value{Name: arg.Name, Type: typeOf(member)})
			}
		case value.Form == rules.FormGraph:
			op.Graphs = append(op.Graphs, nestedGraph(value, o, depth-1))
			depth = 0 // only the first graph nests further
		case value.Form != rules.FormAbsent:
			op.Attributes = append(op.Attributes, attributeOf(arg, value))
		}
	}
	s.Operations = append(s.Operations, op)
	return op
}

// nestedGraph returns a graph with a signature. Unless depth is 0 or less, the graph runs an operation of that depth.
func nestedGraph(signature rules.Value, o rules.Operation, depth int) *graph.Graph {
	s := &scope{Graph: &graph.Graph{}}
	for _, input := range signature.Members[0].Members {
		s.input("in", typeOf(input))
	}
	atHand := s.Inputs
	if depth > 0 {
		operand := func(name string, v rules.Value) *graph.Value { return s.provide(name, typeOf(v), atHand, 0) }
		atHand = slices.Concat(s.operation(o, depth, operand).Results, s.Inputs)
	}
	for i, output := range signature.Members[1].Members {
		s.Outputs = append(s.Outputs, s.provide("out", typeOf(output), atHand, i))
	}
	return s.Graph
}

// provide returns a value of a type: the one at hand at an index if it fits, else any that fits, and else zeros. A
// single boolean is always false, so that a loop ends.
func (s *scope) provide(name string, t graph.Type, atHand []*graph.Value, index int) *graph.Value {
	count, _ := graph.Count(t.Dims)
	isCondition := t.Element.Bits() == 1 && count == 1 && !t.IsOpen()
	fits := func(v *graph.Value) bool { return v.Type.Equal(t) }
	switch first := slices.IndexFunc(atHand, fits); {
	case first < 0 || isCondition:
		return s.constant(name, zeros(t))
	case index < len(atHand) && fits(atHand[index]):
		return atHand[index]
	default:
		return atHand[first]
	}
}

// addVariable completes the graph of an operator of variables: it declares the variable, gives it a value before it is
// read, and makes it the graph's output.
func addVariable(model *graph.Model, main *scope, op *graph.Operation, l layout) {
	var t graph.Type
	switch {
	case op.Operator == graph.Variable:
		model.Globals, main.Operations = main.Operations, nil
		t = declaredType(op)
	case op.Operator == graph.VariableRead && len(op.Results) == 1:
		t = op.Results[0].Type
		model.Globals = append(model.Globals, declaration(t, l.bare && !isHuge(t)))
	case op.Operator == graph.VariableWrite && len(op.Operands) == 1:
		t = op.Operands[0].Type
		model.Globals = append(model.Globals, declaration(t, false))
	}
	if l.bare || t.Kind == graph.UnknownType {
		return
	}
	name := []graph.Attribute{textAttribute("name", anyText)}
	if op.Operator != graph.VariableWrite && op.Attribute("initial_value") == nil {
		write := &graph.Operation{Operator: graph.VariableWrite, Attributes: name}
		write.Operands = []*graph.Value{main.input("input", t)}
		main.Operations = slices.Insert(main.Operations, 0, write)
	}
	if op.Operator != graph.VariableRead {
		main.Outputs = []*graph.Value{{Name: "output", Type: t}}
		read := &graph.Operation{Operator: graph.VariableRead, Attributes: name, Results: main.Outputs}
		main.Operations = append(main.Operations, read)
	}
}

func declaredType(variable *graph.Operation) graph.Type {
	shape, element := variable.Attribute("var_shape"), variable.Attribute("type")
	if shape == nil || element == nil {
		return graph.Type{}
	}
	return graph.Type{Kind: graph.TensorType, Element: element.Element, Dims: shape.Ints}
}

func declaration(t graph.Type, hasInitialValue bool) *graph.Operation {
	op := &graph.Operation{Operator: graph.Variable, Attributes: []graph.Attribute{
		textAttribute("name", anyText),
		{Name: "var_shape", Kind: graph.IntsAttribute, Ints: t.Dims},
		{Name: "type", Kind: graph.ElementAttribute, Element: t.Element},
	}}
	if hasInitialValue {
		op.Attributes = append(op.Attributes,
			graph.Attribute{Name: "initial_value", Kind: graph.ConstantAttribute, Constant: zeros(t)})
	}
	return op
}

func textAttribute(name, text string) graph.Attribute {
	return graph.Attribute{Name: name, Kind: graph.TextAttribute, Text: text}
}

func attributeOf(arg *rules.Argument, v rules.Value) graph.Attribute {
	a := graph.Attribute{Name: arg.Name}
	switch {
	case arg.Enum != nil && len(v.Numbers) == 1:
		return choiceAttribute(arg, v.Numbers[0])
	case arg.Enum != nil:
		a.Kind, a.Element = graph.ElementAttribute, elementOf(v.Type)
	case v.Form == rules.FormScalar:
		number := constantOf(v)
		a.Element = elementOf(v.Type)
		if len(number.Floats) > 0 {
			a.Kind, a.Float = graph.FloatAttribute, number.Floats[0]
		} else {
			a.Kind, a.Int = graph.IntAttribute, number.Ints[0]
		}
	case v.Form == rules.FormTensor || v.Form == rules.FormUnranked || arg.Name == "values":
		a.Kind, a.Constant = graph.ConstantAttribute, constantOf(v)
	case v.Form != rules.FormInts:
		return textAttribute(arg.Name, anyText)
	case arg.Kind != spec.KindScalar || len(v.Numbers) != 1:
		a.Kind, a.Ints = graph.IntsAttribute, v.Numbers
	case arg.IsFlag():
		a.Kind, a.Int = graph.BoolAttribute, v.Numbers[0]
	default:
		a.Kind, a.Int = graph.IntAttribute, v.Numbers[0]
	}
	return a
}

// choiceAttribute returns a value of an enum: a type where the enum names types, and else its name.
func choiceAttribute(arg *rules.Argument, number int64) graph.Attribute {
	at := slices.IndexFunc(arg.Enum.Values, func(value *spec.EnumValue) bool { return value.Value == number })
	if at < 0 {
		return graph.Attribute{Name: arg.Name, Kind: graph.IntAttribute, Int: number}
	}
	value := arg.Enum.Values[at]
	if t := value.Type(); t != "" {
		return graph.Attribute{Name: arg.Name, Kind: graph.ElementAttribute, Element: elementOf(t)}
	}
	return textAttribute(arg.Name, value.Name)
}

// elementOf drops the "fn" that some revisions add to the name of a type with no infinity, and that no format has.
func elementOf(t spec.Type) graph.Element {
	if stem, ok := strings.CutSuffix(string(t), "fn_t"); ok {
		return graph.Element{Name: stem + "_t"}
	}
	return graph.Element{Name: string(t)}
}

func typeOf(v rules.Value) graph.Type {
	switch v.Form {
	case rules.FormTensor, rules.FormScalar:
		return graph.Type{Kind: graph.TensorType, Element: elementOf(v.Type), Dims: v.Dimensions}
	case rules.FormUnranked:
		return graph.Type{Kind: graph.UnrankedType, Element: elementOf(v.Type)}
	}
	return graph.Type{Kind: graph.ShapeType, Dims: []int64{int64(len(v.Numbers))}}
}

func constantOf(v rules.Value) *graph.Constant {
	t := typeOf(v)
	if t.Kind != graph.ShapeType && len(v.Numbers)+len(v.Reals) == 0 {
		return zeros(t)
	}
	c := &graph.Constant{Type: t, Ints: v.Numbers, Floats: v.Reals}
	c.Splat = t.Kind != graph.ShapeType && len(c.Ints)+len(c.Floats) == 1
	return c
}

// zeros returns a constant of zeros, or of ones for a type of scales, which has no zero.
func zeros(t graph.Type) *graph.Constant {
	element := t.Element
	if blocks, ok := element.Blocks(); ok {
		element = blocks.Value
	}
	c := &graph.Constant{Type: t, Splat: true}
	switch least, _ := element.Float(0); {
	case !element.IsFloat():
		c.Ints = []int64{0}
	case least == 0:
		c.Floats = []float64{0}
	default:
		c.Floats = []float64{1}
	}
	return c
}
