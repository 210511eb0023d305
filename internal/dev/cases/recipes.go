package cases

import (
	"slices"
	"strings"

	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/spec"
)

var recipes = map[string]func(*builder){
	"ARGMAX": argmax, "ARGMIN": argmax, "MATMUL": product, "MATMUL_T": product, "MATMUL_T_BLOCK_SCALED": product,
	"FFT2D": transform, "RFFT2D": transform, "CLAMP": clamp, "TABLE": table,
	"CONCAT": concat, "PAD": pad, "RESHAPE": reshape, "RESHAPE_BLOCK_SCALED": reshape, "REVERSE": alongAxis,
	"SLICE": slice, "TILE": tile, "TRANSPOSE": transpose,
	"SCATTER": scatter, "ROW_GATHER": rowGather, "ROW_GATHER_BLOCK_SCALED": rowGather,
	"RESIZE": resize, "CAST": cast, "CAST_FROM_BLOCK_SCALED": castBlocks, "CAST_TO_BLOCK_SCALED": castBlocks,
	"RESCALE": rescale, "COND_IF": condIf, "WHILE_LOOP": whileLoop, "VARIABLE": variable,
	"DIM": dim, "CONST_SHAPE": constShape, "CONCAT_SHAPE": concatShape, "SLICE_SHAPE": sliceShape,
}

func recipeOf(op *spec.Operator) func(*builder) {
	switch {
	case recipes[op.Name] != nil:
		return recipes[op.Name]
	case op.Argument("stride") != nil:
		return window
	case strings.HasPrefix(op.Name, "REDUCE_"):
		return reduce
	case strings.HasSuffix(op.Name, "_SHAPE"):
		return shapeArithmetic
	case op.Argument("input2") != nil:
		return broadcast
	}
	return nil
}

func window(b *builder) {
	for _, axis := range []struct{ size, step, before, after string }{
		{"H", "_y", "pad_top", "pad_bottom"}, {"W", "_x", "pad_left", "pad_right"}, {"D", "_d", "pad_d0", "pad_d1"},
	} {
		in, out, stride := "I"+axis.size, "O"+axis.size, b.size("stride"+axis.step)
		kernel := b.size("K" + axis.size)
		if b.has("out_pad") {
			before, after := b.between(1-kernel, 2), b.between(0, 2)
			b.sizes["out_"+axis.before], b.sizes["out_"+axis.after] = before, after
			b.sizes[out] = (b.size(in)-1)*stride + before + after + kernel
			continue
		}
		reach := (kernel-1)*b.size("dilation"+axis.step) + 1
		if b.has("kernel") {
			reach = b.size("kernel" + axis.step)
		}
		before := b.between(0, reach-1)
		after := b.between(0, reach-1-before)
		b.sizes[axis.before], b.sizes[axis.after] = before, after
		b.sizes[in] = (b.size(out)-1)*stride + reach - before - after
	}
	channels := b.size("OC")
	if b.op.Spec.Name == "DEPTHWISE_CONV2D" {
		channels = b.size("C") * b.size("M")
	}
	b.sizes["BC"] = pick(b.random, 1, channels)
}

func product(b *builder) {
	b.sizes["D"] = pick(b.random, 1, b.size("N"))
	if !b.has("A") || b.argument("A").Dimensions != nil {
		return // the revision's shapes say the rest
	}
	batch := []int64{b.size("N")}
	batches := [][]int64{batch, batch}
	if b.target.Version.Minor >= 1 {
		batch = b.numbers(b.between(0, 3), 1, 4)
		shorter := slices.Clone(batch[b.random.IntN(len(batch)+1):])
		longer := slices.Clone(batch)
		for i := range shorter {
			*pick(b.random, &shorter[i], &longer[len(longer)-len(shorter)+i], new(int64)) = 1
		}
		batches = pick(b.random, [][]int64{shorter, longer}, [][]int64{longer, shorter})
	}
	right := []int64{b.size("C"), b.size("W")}
	if b.op.Spec.Name == "MATMUL_T" {
		slices.Reverse(right)
	}
	b.setTensor("A", slices.Concat(batches[0], []int64{b.size("H"), b.size("C")}))
	b.setTensor("B", slices.Concat(batches[1], right))
	b.setTensor("output", slices.Concat(batch, []int64{b.size("H"), b.size("W")}))
}

func transform(b *builder) { b.sizes["H"], b.sizes["W"] = 1<<b.between(0, 4), 1<<b.between(0, 4) }

func clamp(b *builder) {
	low := b.between(-9, 9)
	b.setConstant("min_val", b.typeOf("min_val"), low)
	b.setConstant("max_val", b.typeOf("max_val"), low+b.between(0, 2))
}

func table(b *builder) {
	b.sizes["TABLE_SIZE"] = map[spec.Type]int64{"i8_t": 256, "i16_t": 513}[b.typeOf("input1")]
}

func broadcast(b *builder) {
	output := b.anyShape(0)
	inputs := slices.DeleteFunc([]string{"input1", "input2", "input3"}, func(name string) bool { return !b.has(name) })
	for _, name := range inputs {
		b.setTensor(name, slices.Clone(output))
	}
	for axis := range output {
		keeper := pick(b.random, inputs...)
		for _, name := range inputs {
			if name != keeper && b.random.IntN(3) == 0 {
				b.args[name].Dimensions[axis] = 1
			}
		}
	}
	b.setTensor("output", output)
	if b.has("shift") {
		b.setConstant("shift", "i8_t", 0)
		if b.typeOf("input1") == "i32_t" {
			b.setConstant("shift", "i8_t", pick[int64](b.random, 0, 7, 63))
		}
	}
	if b.has("round") {
		b.setFlag("round", slices.Contains(b.target.Profiles, "PRO-INT") && b.random.IntN(2) == 0)
	}
}

// chooseAxis sets the attribute axis, and returns it with a shape that has it.
func (b *builder) chooseAxis() (shape []int64, axis int) {
	shape = b.anyShape(1)
	axis = b.random.IntN(len(shape))
	b.setInts("axis", int64(axis))
	return shape, axis
}

func alongAxis(b *builder) { b.shapes["shape"], _ = b.chooseAxis() }

func argmax(b *builder) {
	shape, axis := b.chooseAxis()
	b.setTensor("input", shape)
	b.setTensor("output", slices.Delete(slices.Clone(shape), axis, axis+1))
}

func reduce(b *builder) {
	shape, axis := b.chooseAxis()
	b.setTensor("input", shape)
	b.setTensor("output", slices.Replace(slices.Clone(shape), axis, axis+1, 1))
}

func concat(b *builder) {
	output, axis := b.chooseAxis()
	output[axis] = 0
	var members []rules.Value
	for range b.between(1, 3) {
		member := slices.Clone(output)
		member[axis] = b.between(1, 3) * b.unit
		output[axis] += member[axis]
		members = append(members, rules.Tensor(b.typeOf("input1"), member...))
	}
	b.args["input1"] = rules.List(members...)
	b.setTensor("output", output)
}

func pad(b *builder) {
	input := b.anyShape(1)
	padding, output := b.numbers(2*int64(len(input)), 0, 2), slices.Clone(input)
	for i, n := range padding {
		output[i/2] += n
	}
	b.shapes["shape1"], b.shapes["shape"] = input, output
	b.setInts("padding", padding...)
}

func (b *builder) scalesOf(shape []int64) []int64 {
	scales := slices.Clone(shape)
	scales[len(scales)-1] /= b.unit
	return scales
}

// setValuesAndScales sets a list whose second tensor is there only if the types have scales.
func (b *builder) setValuesAndScales(name string, shape []int64) {
	members := []rules.Value{rules.Tensor(b.typeOf(name), shape...)}
	if scale := b.types[b.argument(name).ScaleSlot]; scale != spec.NoType {
		members = append(members, rules.Tensor(scale, b.scalesOf(shape)...))
	}
	b.args[name] = rules.List(members...)
}

func reshape(b *builder) {
	input := b.anyShape(0)
	output := append([]int64{1}, input...)
	if len(input) >= 2 && b.random.IntN(2) == 0 {
		output = append([]int64{input[0] * input[1]}, input[2:]...)
	}
	if b.has("new_value_shape") {
		b.setValuesAndScales("input", input)
		b.setValuesAndScales("output", output)
		b.setInts("new_value_shape", output...)
		return
	}
	b.setTensor("input1", input)
	b.setTensor("output", output)
	b.setInts("shape", output...)
}

func slice(b *builder) {
	size := b.anyShape(1)
	start, input := b.numbers(int64(len(size)), 0, 2), slices.Clone(size)
	for i := range size {
		start[i] *= b.unit
		input[i] += start[i] + b.between(0, 1)*b.unit
	}
	b.shapes["shape1"], b.shapes["shape"] = input, size
	b.setInts("start", start...)
	b.setInts("size", size...)
}

func tile(b *builder) {
	input := b.anyShape(1)
	multiples, output := b.numbers(int64(len(input)), 1, 3), slices.Clone(input)
	for i, n := range multiples {
		output[i] *= n
	}
	b.shapes["shape1"], b.shapes["shape"] = input, output
	b.setInts("multiples", multiples...)
}

func transpose(b *builder) {
	input := b.anyShape(1)
	order := b.random.Perm(len(input))
	if last := len(input) - 1; b.unit > 1 {
		order = append(b.random.Perm(last), last)
	}
	var perms, output []int64
	for _, axis := range order {
		perms = append(perms, int64(axis))
		output = append(output, input[axis])
	}
	b.shapes["shape1"], b.shapes["shape"] = input, output
	b.setInts("perms", perms...)
}

func scatter(b *builder) { b.sizes["K"] = b.size("W") + b.between(0, 2) }

func rowGather(b *builder) {
	count := b.size("row_count")
	b.setConstant("row_count", "i32_t", count)
	b.sizes["K"] = count + b.between(0, 2)
	if b.has("block_size") {
		b.setValuesAndScales("values", []int64{b.size("N"), b.size("K"), b.size("C")})
		b.setValuesAndScales("output", []int64{b.size("N"), b.size("W") * count, b.size("C")})
	}
}

func resize(b *builder) {
	for _, axis := range []struct{ size, name string }{{"H", "y"}, {"W", "x"}} {
		numerator, denominator := b.size("scale_"+axis.name+"_n"), b.size("scale_"+axis.name+"_d")
		in, offset := b.between(2, 9), b.between(-numerator, numerator-1)
		span := (in-1)*numerator - offset
		border := -(span % denominator)
		b.sizes["offset_"+axis.name], b.sizes["border_"+axis.name] = offset, border
		b.sizes["I"+axis.size], b.sizes["O"+axis.size] = in, (span+border)/denominator+1
	}
	in, out := b.typeOf("input"), b.typeOf("output")
	b.setEnum("mode", func(v *spec.EnumValue) bool {
		isFree := isFloating(in) && in.BlockValue() == ""
		return isFree || (v.Name == "BILINEAR") == (in != out)
	})
}

func cast(b *builder) {
	if b.has("input_unsigned") {
		isPossible := b.typeOf("input")[0] == 'i' && b.target.Version.Minor >= 1
		b.setFlag("input_unsigned", isPossible && b.random.IntN(2) == 0)
	}
}

func castBlocks(b *builder) {
	shape := b.anyShape(1)
	b.shapes["shape"] = shape
	b.shapes["in_scale_shape"], b.shapes["out_scale_shape"] = b.scalesOf(shape), b.scalesOf(shape)
}

func rescale(b *builder) {
	in, out, shape := b.typeOf("input"), b.typeOf("output"), b.anyShape(0)
	b.shapes["shape"] = shape
	scale32, perChannel := in != "i48_t" && b.random.IntN(3) > 0, len(shape) > 0 && b.random.IntN(2) == 0
	b.setFlag("scale32", scale32)
	b.setFlag("per_channel", perChannel)
	b.setEnum("rounding_mode", func(v *spec.EnumValue) bool { return scale32 || v.Name != "DOUBLE_ROUND" })
	channels, multiplier := int64(1), spec.Type("i16_t")
	if perChannel {
		channels = shape[len(shape)-1]
	}
	if scale32 {
		multiplier = "i32_t"
	}
	b.setConstant("multiplier", multiplier, b.numbers(channels, 0, 999)...)
	b.setConstant("shift", "i8_t", b.numbers(channels, 2, 62)...)
	unsigned := ""
	if in.Bits() <= 16 && out.Bits() <= 16 {
		unsigned = pick(b.random, "", "input", "output")
	}
	for _, side := range []string{"input", "output"} {
		b.setFlag(side+"_unsigned", side == unsigned)
		if side == unsigned && b.typeOf(side) == "i16_t" {
			b.setConstant(side+"_zp", "i16_t", pick[int64](b.random, 0, 32768, -32768))
		}
	}
}

func (b *builder) oneTruth() rules.Value {
	return rules.Tensor("bool_t", b.numbers(b.between(0, 2), 1, 1)...)
}

func condIf(b *builder) {
	inputs, outputs := b.anyTensors(), b.anyTensors()
	b.args["condition"] = b.oneTruth()
	b.args["input_list"], b.args["output_list"] = rules.List(inputs...), rules.List(outputs...)
	b.args["then_graph"], b.args["else_graph"] = rules.Graph(inputs, outputs), rules.Graph(inputs, outputs)
}

func whileLoop(b *builder) {
	state := b.anyTensors()
	b.args["input_list"], b.args["output_list"] = rules.List(state...), rules.List(state...)
	b.args["cond_graph"] = rules.Graph(state, []rules.Value{b.oneTruth()})
	b.args["body_graph"] = rules.Graph(state, state)
}

func variable(b *builder) {
	shape := b.anyShape(1)
	b.setTensor("initial_value", shape)
	b.setInts("var_shape", shape...)
	b.setEnum("type", func(v *spec.EnumValue) bool { return v.Type() == b.typeOf("initial_value") })
}

// setResult sets an output of which only the length is known.
func (b *builder) setResult(length int64) {
	b.args["output"] = rules.Value{Form: rules.FormShape, Numbers: slices.Repeat([]int64{rules.Unknown}, int(length))}
}

func dim(b *builder) {
	alongAxis(b)
	b.setResult(1)
}

func constShape(b *builder) {
	length := b.between(0, 4)
	b.setInts("values", b.numbers(length, -9, 9)...)
	b.setResult(length)
}

func shapeArithmetic(b *builder) {
	length := b.between(1, 4)
	first := b.numbers(length, 1, 9)
	b.setInts("input", first...)
	b.setInts("input1", first...)
	b.setInts("input2", b.numbers(length, 1, 9)...)
	b.setResult(length)
	if b.has("allow_broadcast") {
		second, broadcasts := slices.Clone(first), b.random.IntN(2) == 0
		if broadcasts {
			second[0] = 1
		}
		b.setInts("input2", second...)
		b.setFlag("allow_broadcast", broadcasts)
	}
}

func concatShape(b *builder) {
	first, second := b.between(1, 2), b.between(1, 2)
	b.args["input"] = rules.List(rules.Ints(b.numbers(first, -9, 9)...), rules.Ints(b.numbers(second, -9, 9)...))
	b.setResult(first + second)
}

func sliceShape(b *builder) {
	start, size := b.between(0, 2), b.between(1, 2)
	b.setInts("input", b.numbers(start+size+b.between(0, 1), -9, 9)...)
	b.setConstant("start", "i32_t", start)
	b.setConstant("size", "i32_t", size)
	b.setResult(size)
}
