package tosafile

import (
	"cmp"
	"fmt"
	"slices"

	flatbuffers "github.com/google/flatbuffers/go"

	"github.com/tosagen/tosagen/internal/model/graph"
)

// WriteOptions say what a file holds beside its model.
type WriteOptions struct {
	// Minor and Draft give the schema's version. A model with a type or a flag of 1.1 gets at least the draft of that.
	// An operator of 1.1 is refused for 1.0, since tools with that schema could not take the file apart.
	Minor int
	Draft bool
	// Note is a text that stands at the start of the file, outside every table, where no reader looks.
	Note string
}

// Write returns a model as a flatbuffer, laid out as by Arm's serializer, on which Arm's reference model relies:
//
//   - Each graph is a region with one block, and the first of both is named main.
//   - No two tensors in the file have one name.
//   - Every operator has its attribute table, and every list and string is there, even if it is empty.
//   - A tensor's data is padded to a multiple of eight bytes.
//   - A variable is a tensor of each block, and an IDENTITY reads or writes it.
//
// An error says what the format has no way to write.
func Write(model *graph.Model, options WriteOptions) ([]byte, error) {
	w := &writer{
		builder: flatbuffers.NewBuilder(1024), options: options, isFirstSchema: options.Minor == 0,
		regionNames: map[*graph.Graph]string{}, variables: map[string]*variable{},
	}
	for _, op := range model.Globals {
		w.declare(op)
	}
	for _, g := range model.Graphs {
		w.enqueue(g, "main")
	}
	var regions []offset
	for i := 0; i < len(w.queue) && w.err == nil; i++ { // a region adds those that it runs
		regions = append(regions, w.region(w.queue[i]))
	}
	if w.err != nil {
		return nil, w.err
	}
	root := w.table(reference(graphVersion, w.version()), reference(graphRegions, w.offsets(regions)))
	if options.Note != "" {
		w.builder.CreateString(options.Note) // a flatbuffer is built from its end
	}
	w.builder.FinishWithFileIdentifier(root, []byte("TOSA"))
	return slices.Clone(w.builder.FinishedBytes()), nil
}

type writer struct {
	builder         *flatbuffers.Builder
	options         WriteOptions
	isFirstSchema   bool // the caller asked for 1.0; needSecondSchema may have changed the options since
	queue           []*graph.Graph
	regionNames     map[*graph.Graph]string
	values, regions graph.Names
	variables       map[string]*variable
	declared        []*variable
	err             error // the first
}

// A variable is the tensor that stands for one.
type variable struct {
	name    string
	tensor  *graph.Value
	initial *graph.Constant
}

func (w *writer) cannot(format string, args ...any) {
	if w.err == nil {
		w.err = fmt.Errorf("a .tosa file has no way to write "+format, args...)
	}
}

func (w *writer) version() offset {
	draft := int64(0)
	if w.options.Draft {
		draft = 1
	}
	return w.table(
		member{field: versionMajor, width: 4, number: 1, absent: -1},
		member{field: versionMinor, width: 4, number: int64(w.options.Minor), absent: -1},
		member{field: versionPatch, width: 4, absent: -1},
		member{field: versionDraft, width: 1, number: draft, absent: 1},
	)
}

// The ends of the schema of 1.0.
const (
	lastOperatorOfFirst = constShape
	lastTypeOfFirst     = "FP8E5M2"
)

// needSecondSchema raises the file's version to the draft of 1.1, for a type or a flag that 1.0 lacks.
func (w *writer) needSecondSchema() {
	if w.options.Minor == 0 {
		w.options.Minor, w.options.Draft = 1, true
	}
}

// enqueue returns the name of the region that a graph is going to be.
func (w *writer) enqueue(g *graph.Graph, name string) string {
	if g == nil {
		w.cannot("a graph that is missing")
		return ""
	}
	if w.regionNames[g] == "" {
		w.regionNames[g], w.queue = w.regions.New(cmp.Or(g.Name, name)), append(w.queue, g)
	}
	return w.regionNames[g]
}

func (w *writer) declare(op *graph.Operation) {
	name, shape, element := op.Attribute("name"), op.Attribute("var_shape"), op.Attribute("type")
	if op.Operator != graph.Variable || name == nil || element == nil || w.variables[name.Text] != nil {
		w.cannot("%s outside a graph, but for one whole declaration of each variable", op.Operator)
		return
	}
	v := &variable{name: name.Text, tensor: &graph.Value{Name: name.Text}}
	v.tensor.Type = graph.Type{Kind: graph.UnrankedType, Element: element.Element}
	if shape != nil {
		v.tensor.Type.Kind, v.tensor.Type.Dims = graph.TensorType, shape.Ints
	}
	if initial := op.Attribute("initial_value"); initial != nil {
		v.initial = w.dataOf(v.tensor, initial)
	}
	w.variables[v.name], w.declared = v, append(w.declared, v)
}

// dataOf returns an attribute's data, which the format keeps on a tensor, and so with that tensor's type.
func (w *writer) dataOf(holder *graph.Value, attribute *graph.Attribute) *graph.Constant {
	if attribute == nil || attribute.Kind != graph.ConstantAttribute {
		w.cannot("a constant with no data")
		return nil
	}
	own, stated := holder.Type, attribute.Constant.Type
	if !own.Equal(stated) && (own.Kind != graph.ShapeType || !slices.Equal(own.Dims, stated.Dims)) {
		w.cannot("data of another type or shape than what holds it")
	}
	return attribute.Constant
}

// A blockWriter collects the tables of one block.
type blockWriter struct {
	*writer
	operators, tensors, shapes []offset
}

func (w *writer) region(g *graph.Graph) offset {
	b := &blockWriter{writer: w}
	for _, input := range g.Inputs {
		b.define(input, nil)
	}
	for _, op := range g.Operations {
		b.operation(op)
	}
	for _, v := range w.declared {
		b.tensors = append(b.tensors, w.tensor(v.tensor, v.initial, v.name))
	}
	name := w.builder.CreateString(w.regionNames[g])
	block := w.table(
		reference(blockName, name),
		reference(blockOperators, w.offsets(b.operators)),
		reference(blockTensors, w.offsets(b.tensors)),
		reference(blockInputs, w.names(g.Inputs)),
		reference(blockOutputs, w.names(g.Outputs)),
		reference(blockShapes, w.offsets(b.shapes)),
	)
	return w.table(reference(regionName, name), reference(regionBlocks, w.offsets([]offset{block})))
}

func (b *blockWriter) define(v *graph.Value, data *graph.Constant) {
	if v.Type.Kind == graph.ShapeType {
		b.shapes = append(b.shapes, b.shape(v, data))
	} else {
		b.tensors = append(b.tensors, b.tensor(v, data, ""))
	}
}

func (b *blockWriter) operation(op *graph.Operation) {
	if other := graph.OtherName(op.Operator); other != "" && slices.Contains(operators.names, other) {
		renamed := *op
		renamed.Operator = other
		op = &renamed
	}
	operatorName, inputs, outputs := op.Operator, op.Operands, op.Results
	switch op.Operator {
	case graph.Variable:
		b.declare(op)
		return
	case graph.VariableRead:
		operatorName, inputs = identity, b.variableOf(op)
	case graph.VariableWrite:
		operatorName, outputs = identity, b.variableOf(op)
	}
	isNewer := slices.Index(operators.names, op.Operator) > slices.Index(operators.names, lastOperatorOfFirst)
	if isNewer && b.isFirstSchema {
		b.cannot("the operator %s in the schema of TOSA 1.0", op.Operator)
	}
	for _, result := range op.Results {
		var data *graph.Constant
		if op.Operator == constTensor || op.Operator == constShape {
			data = b.dataOf(result, op.Attribute("values"))
		}
		b.define(result, data)
	}
	b.operators = append(b.operators, b.table(
		b.choice(operatorOp, operators, operatorName),
		b.choice(operatorAttributeType, attributeTables, op.Operator),
		reference(operatorAttribute, b.attributes(op)),
		reference(operatorInputs, b.names(inputs)),
		reference(operatorOutputs, b.names(outputs)),
	))
}

func (w *writer) variableOf(op *graph.Operation) []*graph.Value {
	if name := op.Attribute("name"); name != nil && w.variables[name.Text] != nil {
		return []*graph.Value{w.variables[name.Text].tensor}
	}
	w.cannot("the use of a variable that is not declared")
	return nil
}

func (w *writer) attributes(op *graph.Operation) offset {
	fields := attributeFields[op.Operator]
	var members []member
	graphs := op.Graphs
	for slot, described := range fields {
		f := field{described.name, slot}
		if described.form == asGraphName && len(graphs) > 0 {
			members = append(members, w.text(f, w.enqueue(graphs[0], f.name)))
			graphs = graphs[1:]
		} else if attribute := op.Attribute(f.name); attribute != nil {
			members = append(members, w.attribute(f, described, attribute, op))
		}
	}
	for _, attribute := range op.Attributes {
		hasName := func(described attributeField) bool { return described.name == attribute.Name }
		isOnTensor := len(fields) == 0 && (attribute.Name == "values" || attribute.Name == "name")
		if !isOnTensor && !slices.ContainsFunc(fields, hasName) {
			w.cannot("the attribute %s of %s", attribute.Name, op.Operator)
		}
	}
	if len(graphs) > 0 {
		w.cannot("the graphs of %s", op.Operator)
	}
	return w.table(members...)
}

func (w *writer) attribute(f field, described attributeField, a *graph.Attribute, op *graph.Operation) member {
	switch described.form {
	case asInt32:
		return member{field: f, width: 4, number: int64(w.int32(a.Int))}
	case asBool:
		if a.Int != 0 && op.Operator == "CAST" {
			w.needSecondSchema()
		}
		return member{field: f, width: 1, number: a.Int}
	case asInt32s:
		return reference(f, w.int32s(a.Ints))
	case asEnum:
		return w.choice(f, described.enum, schemaName(a.Text))
	case asDataType:
		return w.choice(f, dataTypes, w.dataType(a.Element))
	case asBytes:
		return reference(f, w.builder.CreateByteVector([]byte(a.Text)))
	case asElement:
		return reference(f, w.data(w.oneElement(a, op)))
	}
	return w.text(f, a.Text)
}

// schemaName is the reverse of respelled.
func schemaName(name string) string {
	for inSchema, inSpecification := range respelled {
		if inSpecification == name {
			return inSchema
		}
	}
	return name
}
