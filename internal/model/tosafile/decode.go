package tosafile

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/tosagen/tosagen/internal/model/graph"
)

// A file is the schema's tables, in which only names link one thing to another.
type file struct {
	minor   int64
	regions []*region
}

type region struct {
	name   string
	blocks []*block
}

type block struct {
	name            string
	region          *region
	place           graph.Place
	inputs, outputs []string
	operators       []*operator
	tensors         []*tensor // and shapes
}

type operator struct {
	graph.Operation
	inputs, outputs []string
	graphNames      []string
	elements        []rawElement
}

// A rawElement is an attribute that can be decoded only once the operator's input is known.
type rawElement struct {
	name string
	data blob
}

type tensor struct {
	graph.Value
	place    graph.Place
	encoding encoding
	data     blob
	scales   blob // of a block-scaled type
	variable string
}

// A decoder turns tables into a file.
type decoder struct {
	*refusal
	allowance                  graph.Allowance
	draftOfFirst               bool // the version is a draft of 1.0
	operators, tensors, graphs int  // counts so far
}

func (d *decoder) file(root table) *file {
	root.only(graphKeys)
	f := &file{minor: d.version(root)}
	if d.err != nil {
		return nil
	}
	if software := root.table(graphSoftwareVersion); software != nil {
		software.text(softwareVariant) // only to see that the file is whole
	}
	if demands := root.table(graphCompatibility); demands != nil {
		if demands.integer(compatibilityFeatures, 8, 0)&^knownFeatures != 0 {
			d.refuse(demands.place(), "the file uses a feature of the format that needs a newer tosagen")
		}
	}
	for t := range root.tables(graphRegions) {
		d.count(t, &d.graphs, graph.MaxOperations, "graphs")
		r := &region{name: t.text(regionName)}
		for t := range t.tables(regionBlocks) {
			r.blocks = append(r.blocks, d.block(t, r))
		}
		f.regions = append(f.regions, r)
	}
	return f
}

const convertAgain = "convert the model again with tools for TOSA 1.0 or later"

// version refuses a schema whose numbers we do not know, and returns the minor version.
func (d *decoder) version(root table) int64 {
	version := root.table(graphVersion)
	if version == nil {
		d.refuse(root.place(), "the file has no version, which every TOSA graph has; write it again")
		return 0
	}
	major, minor := version.integer(versionMajor, 4, -1), version.integer(versionMinor, 4, -1)
	switch {
	case major == -1:
		d.refuse(version.place(), "the file gives no major version, as in schemas before TOSA 1.0; %s", convertAgain)
	case major < 1:
		d.refuse(version.place(), "the file has the schema of TOSA %d.%d, from before 1.0; %s",
			major, minor, convertAgain)
	case major > 1:
		d.refuse(version.place(), "the file has the schema of TOSA %d.%d, which needs a newer tosagen", major, minor)
	}
	d.draftOfFirst = minor == 0 && version.boolean(versionDraft, true)
	return minor
}

func (d *decoder) count(t table, counter *int, limit int, what string) {
	if *counter++; *counter > limit {
		d.refuse(t.place(), "the model has more %s than the limit of %d", what, limit)
	}
}

func (d *decoder) block(t table, r *region) *block {
	d.count(t, &d.graphs, graph.MaxOperations, "graphs")
	t.only(blockKeys)
	b := &block{name: t.text(blockName), region: r, inputs: t.texts(blockInputs), outputs: t.texts(blockOutputs)}
	b.place = b.placeOf(t, 0, "")
	for t := range t.tables(blockOperators) {
		d.count(t, &d.operators, graph.MaxOperations, "operations")
		op := d.operator(t)
		op.Place = b.placeOf(t, len(b.operators)+1, first(op.outputs))
		if location := t.table(operatorLocation); location != nil {
			op.Place.Layer = layerName(location.text(locationText))
		}
		b.operators = append(b.operators, op)
	}
	add := func(t table, decoded *tensor) {
		d.count(t, &d.tensors, graph.MaxValues, "tensors")
		decoded.place, decoded.Number = b.placeOf(t, 0, decoded.Name), d.tensors
		b.tensors = append(b.tensors, decoded)
	}
	for t := range t.tables(blockTensors) {
		add(t, d.tensor(t))
	}
	for t := range t.tables(blockShapes) {
		add(t, decodeShape(t))
	}
	return b
}

func (b *block) placeOf(t table, index int, tensor string) graph.Place {
	place := t.place()
	place.Graph, place.Index, place.Tensor = b.name, index, tensor
	return place
}

func first(names []string) string {
	if len(names) == 0 {
		return ""
	}
	return names[0]
}

func (d *decoder) operator(t table) *operator {
	t.only(operatorKeys)
	op := &operator{inputs: t.texts(operatorInputs), outputs: t.texts(operatorOutputs)}
	if op.Operator = t.enum(operatorOp, operators); op.Operator == "" {
		d.refuse(t.place(), "an operation has operator number 0, which is none; write the file again")
	}
	owner := t.enum(operatorAttributeType, attributeTables)
	switch {
	case op.Operator == identity && (owner == graph.VariableRead || owner == graph.VariableWrite):
		op.Operator = owner
	case owner != "" && owner != op.Operator:
		d.misnumbered(t, fmt.Sprintf("an operation has the number of %s and the attributes of %s", op.Operator, owner))
	case owner == "" && d.draftOfFirst && op.Operator == constOfCandidate && len(op.inputs) == 0:
		d.misnumbered(t, "a constant has the number of "+op.Operator)
	}
	if attributes := t.table(operatorAttribute); attributes != nil {
		if owner == "" {
			d.refuse(t.place(), "%s has an attribute table but no attribute_type; write the file again", op.Operator)
		}
		op.decodeAttributes(attributes)
	}
	return op
}

// constOfCandidate has the number that the release candidate of 1.0 gave to CONST.
const constOfCandidate = "RESIZE"

// misnumbered refuses a file that does not follow the schema that it names. A release candidate calls itself 1.0 too.
func (d *decoder) misnumbered(t table, sign string) {
	if d.draftOfFirst {
		d.refuse(t.place(), "the file has a schema from before the release of TOSA 1.0 (%s); %s", sign, convertAgain)
	} else {
		d.refuse(t.place(), "the file is corrupt: %s; write it again", sign)
	}
}

// decodeAttributes leaves out an attribute that the table does not give and that has no default.
func (op *operator) decodeAttributes(t table) {
	fields := attributeFields[op.Operator]
	op.Attributes = make([]graph.Attribute, 0, len(fields))
	keys := make([]string, len(fields))
	for slot, member := range fields {
		keys[slot] = member.name
		f := field{member.name, slot}
		attribute, given := graph.Attribute{Name: f.name}, true
		switch member.form {
		case asInt32:
			attribute.Kind, attribute.Int = graph.IntAttribute, t.integer(f, 4, 0)
		case asBool:
			attribute.Kind, attribute.IsDefault = graph.BoolAttribute, !t.has(f)
			if t.boolean(f, false) {
				attribute.Int = 1
			}
		case asInt32s:
			attribute.Kind, attribute.Ints = graph.IntsAttribute, t.int32s(f)
		case asEnum:
			name := t.enum(f, member.enum)
			attribute.Kind, attribute.Text, given = graph.TextAttribute, cmp.Or(respelled[name], name), name != ""
		case asDataType:
			name := t.enum(f, dataTypes)
			attribute.Kind, attribute.Element, given = graph.ElementAttribute, elementOf(name), name != ""
		case asString:
			attribute.Kind, attribute.Text = graph.TextAttribute, t.text(f)
		case asBytes:
			t.bytes(f, 0) // only to see that the file is whole
		case asGraphName:
			op.graphNames, given = append(op.graphNames, t.text(f)), false
		case asElement:
			op.elements, given = append(op.elements, rawElement{f.name, t.bytes(f, smallBlob)}), false
		}
		if given {
			op.Attributes = append(op.Attributes, attribute)
		}
	}
	t.only(keys)
}

func elementOf(dataType string) graph.Element {
	if dataType == "" {
		return graph.Element{Kind: graph.OtherElement, Name: dataTypes.names[0]}
	}
	return graph.Element{Name: encodingOf(dataType).element}
}

func (d *decoder) tensor(t table) *tensor {
	t.only(tensorKeys)
	dataType := t.enum(tensorType, dataTypes)
	decoded := &tensor{encoding: encodingOf(dataType)}
	decoded.Name = t.text(tensorName)
	decoded.Type = graph.Type{Kind: graph.TensorType, Element: elementOf(dataType), Dims: t.int32s(tensorShape)}
	keep := int64(0)
	if stored(t, tensorValues, 0).size > 0 && d.allowance.Keeps(decoded.Type) {
		keep = largeBlob
	}
	decoded.data = stored(t, tensorValues, keep)
	if variableName := t.text(tensorVariableName); t.boolean(tensorVariable, false) {
		decoded.variable = cmp.Or(variableName, decoded.Name)
	}
	if scaleType := t.enum(tensorScaleType, dataTypes); scaleType != "" {
		if t.enum(tensorBlockShape, scaleBlocks) == "" {
			d.refuse(t.place(), "tensor %q has a scale_type but no block_shape; write the file again", decoded.Name)
		}
		scale := strings.TrimSuffix(encodingOf(scaleType).element, "_t")
		decoded.Type.Element.Name = fmt.Sprintf("bs%d_%s_%s", valuesPerScale, scale, decoded.Type.Element.Name)
		decoded.scales, decoded.encoding.scaled = stored(t, tensorScales, 0), true
	}
	switch dims := decoded.Type.Dims; {
	case dataType == shapeType && len(dims) == 0:
		decoded.Type = shapeOfLength(decoded.data.size / 8)
	case dataType == shapeType && len(dims) == 1:
		decoded.Type = shapeOfLength(dims[0])
	case dataType == shapeType:
		decoded.Type = graph.Type{Kind: graph.OtherType, Element: graph.Element{Name: decoded.Type.String()}}
	case t.boolean(tensorUnranked, false):
		decoded.Type.Kind, decoded.Type.Dims = graph.UnrankedType, nil
	}
	return decoded
}

func stored(t table, s storage, keep int64) blob {
	if offset := t.integer(s.offset, 8, 0); offset != 0 && offset != 1 { // 1 is a writer's placeholder
		return t.outside(offset, t.integer(s.size, 8, 0), keep)
	}
	return t.bytes(s.data, keep)
}

func decodeShape(t table) *tensor {
	t.only(shapeKeys)
	value := graph.Value{Name: t.text(shapeName), Type: shapeOfLength(t.integer(shapeRank, 4, 0))}
	return &tensor{Value: value, encoding: encodingOf(shapeType), data: t.bytes(shapeData, smallBlob)}
}

func shapeOfLength(length int64) graph.Type {
	return graph.Type{Kind: graph.ShapeType, Dims: []int64{length}}
}
