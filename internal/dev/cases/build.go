package cases

import (
	"slices"

	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/spec"
)

// block is the size of a block in every revision so far.
const block = 32

// builder makes one legal operation. An operator's recipe sets what the XML does not tell, and fill does the rest.
type builder struct {
	*Generator
	op     *rules.Operator
	target *spec.Target
	types  []spec.Type        // of the slots
	sizes  map[string]int64   // of named dimensions and listed values
	shapes map[string][]int64 // of named shapes
	args   map[string]rules.Value
	unit   int64 // the last dimension is a multiple of this
	failed bool  // the target lacks something that these types need
}

func (g *Generator) build(op *rules.Operator, types []spec.Type, target *spec.Target) (rules.Operation, bool) {
	b := &builder{
		Generator: g, op: op, target: target, types: types, unit: 1,
		sizes: map[string]int64{}, shapes: map[string][]int64{}, args: map[string]rules.Value{},
	}
	b.chooseBlocks()
	if recipe := recipeOf(op.Spec); recipe != nil {
		recipe(b)
	}
	o := rules.Operation{Operator: op}
	for _, arg := range op.Arguments {
		value, ok := b.args[arg.Name]
		if !ok {
			value = b.fill(arg)
		}
		mustBeConstant := arg.Category == spec.Input && len(arg.ConstantIn) > 0
		value.Constant = value.Constant || mustBeConstant
		o.Args = append(o.Args, clone(value))
	}
	return o, !b.failed
}

func (b *builder) chooseBlocks() {
	hasScales := b.has("block_size") && !slices.Contains(b.types, spec.NoType)
	if hasScales || slices.ContainsFunc(b.types, func(t spec.Type) bool { return t.BlockValue() != "" }) {
		b.unit = block
		b.sizes["C"], b.sizes["IC"] = block*b.between(1, 2), block*b.between(1, 2)
	}
	if b.has("block_size") {
		b.sizes["block_size"] = b.unit
		b.setEnum("block_size", func(v *spec.EnumValue) bool { return v.Value == b.unit })
	}
}

func (b *builder) argument(name string) *rules.Argument {
	if i := slices.IndexFunc(b.op.Arguments, func(arg *rules.Argument) bool { return arg.Name == name }); i >= 0 {
		return b.op.Arguments[i]
	}
	return nil
}

func (b *builder) has(name string) bool { return b.argument(name) != nil }

func (b *builder) typeOf(name string) spec.Type {
	arg := b.argument(name)
	if arg.Slot >= 0 {
		return b.types[arg.Slot]
	}
	if t := spec.Type(arg.ElementType); t.Bits() > 0 {
		return t
	}
	return "i32_t"
}

func isFloating(t spec.Type) bool { return t[0] != 'i' && t != "bool_t" }

func (b *builder) size(name string) int64 {
	if _, ok := b.sizes[name]; !ok {
		b.sizes[name] = b.between(1, 4)
	}
	return b.sizes[name]
}

func (b *builder) numbers(count, low, high int64) []int64 {
	numbers := make([]int64, count)
	for i := range numbers {
		numbers[i] = b.between(low, high)
	}
	return numbers
}

// anyShape has at least the given rank, and whole blocks.
func (b *builder) anyShape(leastRank int64) []int64 {
	if b.unit > 1 {
		leastRank = max(leastRank, 1)
	}
	shape := b.numbers(b.between(leastRank, 4), 1, 4)
	if len(shape) > 0 {
		shape[len(shape)-1] *= b.unit
	}
	return shape
}

func (b *builder) setTensor(name string, shape []int64) {
	b.args[name] = rules.Tensor(b.typeOf(name), shape...)
}

func (b *builder) setInts(name string, numbers ...int64) { b.args[name] = rules.Ints(numbers...) }

func (b *builder) setFlag(name string, set bool) {
	b.setInts(name, 0)
	if set {
		b.setInts(name, 1)
	}
}

// setConstant gives an argument that is a tensor of rank 1, or in some revisions a scalar, its numbers.
func (b *builder) setConstant(name string, t spec.Type, numbers ...int64) {
	value := rules.Value{Form: rules.FormScalar, Constant: true, Type: t, Numbers: numbers}
	if b.argument(name).Kind == spec.KindTensor {
		value.Form, value.Dimensions = rules.FormTensor, []int64{int64(len(numbers))}
	}
	if isFloating(t) {
		value.Numbers, value.Reals = nil, []float64{float64(numbers[0]) / 4}
	}
	b.args[name] = value
}

// setEnum chooses among the values that fit, and that the target offers.
func (b *builder) setEnum(name string, fits func(*spec.EnumValue) bool) {
	enum := b.argument(name).Enum
	values := slices.DeleteFunc(slices.Clone(enum.Values), func(v *spec.EnumValue) bool {
		needs := enum.Requires(v)
		return !fits(v) || (len(needs) > 0 && !b.target.Meets(needs))
	})
	b.failed = b.failed || len(values) == 0
	if !b.failed {
		b.args[name] = rules.Value{Form: rules.FormEnum, Enum: enum, Numbers: []int64{pick(b.random, values...).Value}}
	}
}

func (b *builder) fill(arg *rules.Argument) rules.Value {
	name := arg.Name
	switch {
	case arg.Kind == spec.KindEnum:
		b.setEnum(name, func(v *spec.EnumValue) bool { return arg.Slot < 0 || v.Type() == b.typeOf(name) })
	case arg.Optional && b.random.IntN(2) == 0:
	case arg.Kind == spec.KindScalar:
		b.setInts(name, b.between(0, 1))
	case arg.Kind == spec.KindTensorList:
		b.args[name] = rules.List(b.anyTensors()...)
	case arg.Kind != spec.KindTensor && arg.Kind != spec.KindShape:
		b.args[name] = rules.Value{Form: rules.FormOpaque}
	case arg.Shape == "[1]":
		b.fillZeroPoint(name)
	case arg.Dimensions == nil:
		if b.shapes[arg.Shape] == nil {
			b.shapes[arg.Shape] = b.anyShape(int64(arg.Rank.Min.Value))
		}
		b.setTensor(name, b.shapes[arg.Shape])
	case arg.Kind == spec.KindShape || arg.Category == spec.Attribute:
		var numbers []int64
		for _, valueName := range arg.ValueNames() {
			numbers = append(numbers, b.size(valueName))
		}
		b.setInts(name, numbers...)
	default:
		var shape []int64
		for _, dimension := range arg.Dimensions {
			shape = append(shape, b.evaluate(dimension))
		}
		b.setTensor(name, shape)
	}
	return b.args[name]
}

func (b *builder) fillZeroPoint(name string) {
	t, zero := b.typeOf(name), int64(0)
	if t == "i8_t" {
		zero = b.between(-128, 127)
	}
	b.setConstant(name, t, zero)
}

func (b *builder) anyTensors() []rules.Value {
	tensors := make([]rules.Value, b.between(1, 3))
	for i := range tensors {
		tensors[i] = rules.Tensor(pick[spec.Type](b.random, "i32_t", "bool_t"), b.anyShape(0)...)
	}
	return tensors
}

func (b *builder) evaluate(e *spec.Expr) int64 {
	switch e.Kind {
	case spec.ExprNumber:
		return e.Number
	case spec.ExprAdd:
		return b.evaluate(e.Left) + b.evaluate(e.Right)
	case spec.ExprMultiply:
		return b.evaluate(e.Left) * b.evaluate(e.Right)
	case spec.ExprDivide:
		return b.evaluate(e.Left) / b.evaluate(e.Right)
	}
	return b.size(e.Text)
}

func clone(v rules.Value) rules.Value {
	v.Dimensions, v.Numbers, v.Reals = slices.Clone(v.Dimensions), slices.Clone(v.Numbers), slices.Clone(v.Reals)
	v.Members = cloneAll(v.Members)
	return v
}

func cloneAll(values []rules.Value) []rules.Value {
	var clones []rules.Value
	for _, v := range values {
		clones = append(clones, clone(v))
	}
	return clones
}
