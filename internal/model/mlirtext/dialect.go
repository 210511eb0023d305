package mlirtext

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/tosagen/tosagen/internal/model/graph"
)

// An operator is what the reader knows of an operation by its name.
type operator struct {
	name     string // as in graph.Operation
	spelling string // as in MLIR
	kind     operatorKind
	foreign  bool
	// qualified says that the name has its dialect.
	qualified bool
	defaults  []graph.Attribute
	old       oldForm
}

// An operatorKind is a custom syntax, or a role in the model's structure.
type operatorKind uint8

const (
	foreignKind operatorKind = iota
	plainKind                // operands, attributes and a function type, as nearly all of TOSA has
	constShapeKind
	condIfKind
	whileLoopKind
	variableKind
	variableReadKind
	variableWriteKind
	yieldKind
	returnKind
	moduleKind
	functionKind
	arithConstantKind
)

const dialectPrefix = "tosa."

var operatorKinds = map[string]operatorKind{
	"tosa.const_shape":    constShapeKind,
	"tosa.cond_if":        condIfKind,
	"tosa.while_loop":     whileLoopKind,
	"tosa.variable":       variableKind,
	"tosa.variable_read":  variableReadKind,
	"tosa.variable_write": variableWriteKind,
	"tosa.yield":          yieldKind,
	"func.return":         returnKind,
	"func.func":           functionKind,
	"builtin.module":      moduleKind,
	"arith.constant":      arithConstantKind,
}

// shortNames are the operations that MLIR prints without their dialect.
var shortNames = map[string]string{
	"module":                     "builtin.module",
	"unrealized_conversion_cast": "builtin.unrealized_conversion_cast",
	"func":                       "func.func",
	"return":                     "func.return",
	"call":                       "func.call",
	"call_indirect":              "func.call_indirect",
	"constant":                   "func.constant",
}

// utilities are the dialect's aids to code generation, which are no operators of the specification.
var utilities = []string{"apply_scale", "compose_block_scaled", "decompose_block_scaled"}

// defaults are the attributes that the dialect leaves out, with the operations that have them.
var defaults = []struct {
	attribute  graph.Attribute
	operations []string
}{
	{
		graph.Attribute{Name: "nan_mode", Kind: graph.TextAttribute, Text: "PROPAGATE"},
		[]string{
			"argmax", "argmin", "clamp", "max_pool2d", "max_pool2d_adaptive", "maximum", "minimum",
			"reduce_max", "reduce_min",
		},
	},
	{
		graph.Attribute{Name: "local_bound", Kind: graph.BoolAttribute},
		[]string{"conv2d", "conv3d", "depthwise_conv2d", "fft2d", "rfft2d", "transpose_conv2d"},
	},
	{graph.Attribute{Name: "input_unsigned", Kind: graph.BoolAttribute}, []string{"cast"}},
}

func (p *parser) operatorNamed(name []byte, place graph.Place) *operator {
	if known, ok := p.operators[string(name)]; ok {
		return known
	}
	written := string(name)
	if strings.ContainsFunc(written, unicode.IsControl) { // messages print it as it is
		p.fail(place, "%+q is no name of an operation", written)
	}
	spelling := written
	if long, ok := shortNames[written]; ok {
		spelling = long
	}
	found := newOperator(spelling)
	if found.old.gone {
		p.refuseOld(place, spelling+" is an operation")
	}
	p.operators[written] = found
	return found
}

func newOperator(spelling string) *operator {
	found := &operator{name: spelling, spelling: spelling, kind: operatorKinds[spelling], foreign: true}
	found.qualified = strings.Contains(spelling, ".")
	short, isTOSA := strings.CutPrefix(spelling, dialectPrefix)
	if isTOSA && found.kind == foreignKind {
		found.kind = plainKind
	}
	if !isTOSA || found.kind == yieldKind || slices.Contains(utilities, short) {
		return found
	}
	found.name, found.foreign, found.old = strings.ToUpper(short), false, oldForms[short]
	otherName := strings.ToLower(graph.OtherName(found.name))
	for _, entry := range defaults {
		if slices.Contains(entry.operations, short) || slices.Contains(entry.operations, otherName) {
			entry.attribute.IsDefault = true
			found.defaults = append(found.defaults, entry.attribute)
		}
	}
	return found
}

// translate gives a TOSA operation its attributes, as the specification names them.
func (p *parser) translate(d *draft) {
	p.refuseOldForm(d)
	for _, attribute := range d.operator.defaults {
		if p.attributeOf(d, attribute.Name) == nil {
			p.attributeStack = append(p.attributeStack, attribute)
		}
	}
	d.Attributes = p.keepAttributes(d)
	switch d.operator.kind {
	case constShapeKind:
		translateEmptyShape(d.Operation)
	case variableKind:
		translateVariable(d.Operation)
		p.qualifyVariable(d.Attribute("name"))
	case variableReadKind, variableWriteKind:
		p.qualifyVariable(d.Attribute("name"))
	}
	p.adoptConstants(d.Operands)
}

// keepAttributes takes an operation's attributes off the stack. Operations with the same text share them.
func (p *parser) keepAttributes(d *draft) []graph.Attribute {
	read := p.attributeStack[d.firstAttribute:]
	if d.dictionary == nil || d.operator.kind != plainKind { // the other kinds go on to change theirs
		return p.attributes.clone(read)
	}
	if d.dictionary.user != d.operator {
		d.dictionary.user, d.dictionary.kept = d.operator, p.attributes.clone(read)
	}
	return d.dictionary.kept
}

// translateEmptyShape drops the one number that the dialect allows in a shape of no length.
func translateEmptyShape(shape *graph.Operation) {
	values := shape.Attribute("values")
	if values == nil || values.Kind != graph.ConstantAttribute || len(shape.Results) != 1 {
		return
	}
	empty := graph.Type{Kind: graph.ShapeType, Dims: []int64{0}}
	stated := values.Constant.Type
	isDummy := slices.Equal(stated.Dims, []int64{1}) && len(values.Constant.Ints) == 1
	if isDummy && shape.Results[0].Type.Equal(empty) {
		stated.Dims = empty.Dims
		values.Constant = &graph.Constant{Type: stated, Unit: "element"}
	}
}

// translateVariable handles the generic form, in which the name is a symbol's and the shape is a constant.
func translateVariable(variable *graph.Operation) {
	if name := variable.Attribute("sym_name"); name != nil {
		name.Name = "name"
	}
	shape := variable.Attribute("var_shape")
	if shape == nil || shape.Kind != graph.ConstantAttribute {
		return
	}
	rank, sized := elementCount(shape.Constant.Type)
	dims := slices.Clone(shape.Constant.Ints)
	if sized && shape.Constant.Splat && rank <= graph.MaxRank {
		dims = slices.Repeat(dims, int(rank))
	}
	if !sized || int64(len(dims)) != rank {
		return
	}
	for i, dim := range dims {
		if dim == -1 {
			dims[i] = graph.Dynamic
		}
	}
	*shape = graph.Attribute{Name: shape.Name, Kind: graph.IntsAttribute, Ints: dims}
}

// qualifyVariable keeps apart the variables of different modules, since a model has one set of names.
func (p *parser) qualifyVariable(name *graph.Attribute) {
	if name == nil {
		return
	}
	owner, taken := p.variables[name.Text]
	if !taken {
		p.variables[name.Text] = p.module
	} else if owner != p.module {
		name.Text = fmt.Sprintf("%s (of the module at %d:%d)", name.Text, p.module.Line, p.module.Column)
	}
}

// noteConstant notes a tensor of arith.constant. It stays foreign unless a TOSA operation uses it: other dialects'
// constants must not add to what the model needs.
func (p *parser) noteConstant(d *draft) {
	value := p.attributeOf(d, "value")
	if value == nil || value.Kind != graph.ConstantAttribute || len(d.Results) != 1 {
		return
	}
	d.Attributes = p.attributes.clone([]graph.Attribute{*value})
	d.Attributes[0].Name = "values"
	p.arithConstants[d.Results[0]] = d.Operation
}

// adoptConstants makes a CONST of each arith.constant among a TOSA operation's operands.
func (p *parser) adoptConstants(operands []*graph.Value) {
	if len(p.arithConstants) == 0 {
		return
	}
	for _, operand := range operands {
		if constant, ok := p.arithConstants[operand]; ok {
			constant.Operator, constant.Foreign = "CONST", false
			delete(p.arithConstants, operand)
		}
	}
}

const (
	targetKey    = "tosa.target_env"
	targetPrefix = "TOSA-"
)

// targetEnvironment reads <specification_version = "1.0", level = "8k", profiles = […], extensions = […]>, and
// spells it as a target.
func (p *parser) targetEnvironment() string {
	version, level := "1.0", "none"
	var parts []string
	p.expect('<')
	for i := 0; p.more(i, '>'); i++ {
		place := p.tokenPlace()
		key := string(p.word("a part of the target"))
		p.expect('=')
		switch key {
		case "specification_version":
			version = strings.TrimSuffix(p.targetWord(), ".draft")
		case "level":
			level = p.targetWord()
		case "profiles", "extensions":
			p.expect('[')
			for j := 0; p.more(j, ']'); j++ {
				if part := p.targetWord(); part != "none" {
					parts = append(parts, part)
				}
			}
		default:
			p.fail(place, "%s has the unknown part %q", targetKey, key)
		}
	}
	return strings.Join(slices.Concat([]string{targetPrefix + version}, parts, []string{level}), "+")
}

// targetWord reads a name, which MLIR quotes if it starts with a digit and people may not.
func (p *parser) targetWord() string {
	if is(p.peek(), digit) {
		return string(p.take(span(p.ahead(), wordByte)))
	}
	return p.enumValue()
}
