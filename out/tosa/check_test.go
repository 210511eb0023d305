package tosa_test

import (
	"errors"
	"flag"
	"fmt"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/tosagen/tosagen/out/tosa"
)

const (
	i8   = tosa.TypeInt8
	i32  = tosa.TypeInt32
	fp32 = tosa.TypeFP32
)

var tensor, ints = tosa.Tensor, tosa.Ints

func mustParse(t testing.TB, text string) tosa.Target {
	t.Helper()
	target, err := tosa.ParseTarget(text)
	if err != nil {
		t.Fatal(err)
	}
	return target
}

func use(op tosa.Op, args ...tosa.Value) tosa.Operation { return tosa.Operation{Op: op, Args: args} }

type edits map[string]tosa.Value

func edit(o tosa.Operation, changes edits) tosa.Operation {
	for i, arg := range o.Op.Arguments() {
		if value, ok := changes[arg.Name]; ok {
			o.Args[i] = value
		}
	}
	return o
}

func conv(changes edits) tosa.Operation {
	zero := tensor(i8, 1).Const()
	return edit(use(tosa.OpConv2D, tensor(i8, 1, 8, 8, 3), tensor(i8, 4, 2, 2, 3), tensor(i32, 4), zero, zero,
		ints(0, 0, 0, 0), ints(1, 1), ints(1, 1), tosa.AccTypeInt32.Value(), tosa.Value{}, tensor(i32, 1, 7, 7, 4)), changes)
}

func rescale(changes edits) tosa.Operation {
	zero, no := tensor(i8, 1).Const(), ints(0)
	return edit(use(tosa.OpRescale, tensor(i8, 4), tensor(i32, 1).Const(), ints(3), zero, zero,
		ints(1), tosa.RoundingModeSingleRound.Value(), no, no, no, tensor(i8, 4)), changes)
}

func abs(t tosa.DataType) tosa.Operation { return use(tosa.OpAbs, tensor(t), tensor(t)) }

func identity(t tosa.DataType, dims ...int64) tosa.Operation {
	return use(tosa.OpIdentity, tensor(t, dims...), tosa.UnrankedTensor(t))
}

func clamp(low, high float64) tosa.Operation {
	x, bound := tensor(fp32, 4), tosa.Scalar(fp32)
	return use(tosa.OpClamp, x, bound.WithFloat(low), bound.WithFloat(high), tosa.Opaque(), x)
}

func resize(scale ...int64) tosa.Operation {
	image := tensor(i8, 1, 1, 1, 1)
	return use(tosa.OpResize, image, ints(scale...), ints(0, 0), ints(0, 0), tosa.ResizeModeNearestNeighbor.Value(), image)
}

func TestCheck(t *testing.T) {
	const integer, everything = "TOSA-1.0+INT+8k", "TOSA-1.1+INT+FP+mx_common+mx_int8+shape+8k"
	byte4, scaled := tensor(i8, 4), tosa.List(tensor(tosa.TypeMXInt8, 32), tensor(tosa.TypeFP8UE8M0, 1))
	for _, c := range []struct {
		target    string
		operation tosa.Operation
		want      string
	}{
		{integer, conv(nil), ""},
		{integer, conv(edits{"acc_type": tosa.Scalar(i32), "local_bound": ints(1), "input": tosa.UnrankedTensor(i8)}), ""},
		{integer, conv(edits{"acc_type": tosa.Opaque(), "dilation": ints(tosa.Unknown, 4096), "pad": tosa.Opaque()}), ""},
		{integer, conv(edits{"dilation": ints(8192, 1), "input": tensor(i8, 1, 8199, 8, 3)}),
			"CONV2D weight: level: dilation_y * KH = 16384 exceeds MAX_KERNEL = 8192"},
		{"TOSA-1.0+INT", conv(edits{"dilation": ints(8192, 1), "input": tensor(i8, 1, 8199, 8, 3)}), ""},
		{integer, conv(edits{"dilation": ints(math.MaxInt64, 1), "input": tosa.UnrankedTensor(i8)}),
			"CONV2D weight: level: dilation_y * KH overflows 64 bits"},
		{integer, resize(513, 2, 1, 1), ""},
		{integer, resize(257, 1, 1, 0), "RESIZE scale: level: scale_y_n/scale_y_d = 257 exceeds MAX_SCALE = 256\n" +
			"RESIZE scale: level: scale_x_n/scale_x_d divides by zero\nRESIZE scale: condition: scale_x_d is 0, but must be at least 1"},
		{integer, use(tosa.OpCustom, tosa.List(slices.Repeat([]tosa.Value{byte4}, 65)...), tosa.Opaque(), tosa.Opaque(), tosa.Opaque(), tosa.List()),
			"CUSTOM input_list: level: length(tensor_list_shape(input_list)) = 65 exceeds MAX_TENSOR_LIST_SIZE = 64"},

		{"TOSA-1.1+FP", use(tosa.OpCast, tensor(tosa.TypeBF16, 32), tosa.Value{}, tensor(tosa.TypeBS32FP8UE8M0FP4E2M1, 32)),
			"CAST: types: (input=bf16_t, output=bs32_fp8ue8m0_fp4e2m1_t) requires all of [bf16, mx_common, mx_fp4e2m1]"},
		{"TOSA-1.0+INT+int64", abs(tosa.TypeInt64), "ABS: types: (input1=i64_t, output=i64_t) requires version 1.1 (target is 1.0)"},
		{integer, abs(tosa.TypeBF16), "ABS: types: (input1=bf16_t, output=bf16_t) requires all of [FP, bf16]"},
		{integer, use(tosa.OpAbs, tensor(i32), tensor(i8)),
			"ABS output: types: (input1=i32_t, output=i8_t) is offered to no target; the nearest signature has output=i32_t"},
		{integer, rescale(edits{"shift": tensor(i32, 1).Const()}), "RESCALE shift: types: has the type i32_t, but must have i8_t"},
		{integer, use(tosa.OpWhileLoop, tosa.List(), tosa.Opaque(), tosa.Opaque(), tosa.List()), "WHILE_LOOP: types: the operator requires controlflow"},
		{integer, use(tosa.OpConcat, tosa.List(byte4, tensor(i32, 4)), ints(0), tensor(i8, 8)),
			"CONCAT input1: types: member 1 has the type i32_t, but member 0 has i8_t"},
		{everything, use(tosa.OpReshapeBlockScaled, scaled, ints(32), tosa.BlockSize32.Value(), scaled), ""},
		{everything, use(tosa.OpReshapeBlockScaled, tosa.List(byte4), ints(4), tosa.BlockSize1.Value(), tosa.List(byte4)), ""},

		{integer, conv(edits{"input": tensor(i8)}), "CONV2D input: rank: has rank 0, but needs rank 4"},
		{integer, use(tosa.OpReduceAll, tensor(tosa.TypeBool), ints(0), tensor(tosa.TypeBool, 1, 1, 1, 1, 1, 1, 1)),
			"REDUCE_ALL input: rank: has rank 0, but needs at least 1\nREDUCE_ALL output: rank: has rank 7, but MAX_RANK at level 8K allows at most 6\n" +
				"REDUCE_ALL axis: condition: is 0, but must be at least 0 and less than the input's rank, 0\n" +
				"REDUCE_ALL output: condition: has rank 7, but must have the input's rank, 0"},
		{integer, conv(edits{"pad": ints(0, 0)}), "CONV2D pad: shape: has the shape [2], but dimension 0 of [4] is 4"},
		{integer, conv(edits{"weight": tensor(i8, 4, 2, 2, 5)}), "CONV2D weight: shape: IC = 5, but input has IC = 3"},
		{integer, use(tosa.OpGather, tensor(i8, tosa.Unknown, 2, 2), tensor(i32, 3, 2), tensor(i8, 4, 2, 2)), "GATHER output: shape: N = 4, but indices has N = 3"},
		{integer, use(tosa.OpAbs, tensor(i32, tosa.Unknown, 2), tensor(i32, 5, 3)), "ABS output: shape: has the shape [5,3], but must have that of input1, [?,2]"},
		{integer, use(tosa.OpTable, byte4, tensor(i8, 513).Const(), byte4), "TABLE table: shape: has the shape [513], but dimension 0 of [TABLE_SIZE] is 256"},
		{integer, use(tosa.OpPad, byte4, ints(0), tensor(i8, 1).Const(), byte4), "PAD padding: shape: has the shape [1], but dimension 0 of [2*rank(shape1)] is 2"},
		{integer, conv(edits{"bias": tensor(i32, 0)}),
			"CONV2D bias: shape: dimension 0 is 0, but must be at least 1, or unknown"},

		{integer, identity(i8, 1<<31-1), ""},
		{integer, identity(i32, 1<<29-1), ""},
		{integer, identity(i32, 1<<29),
			"IDENTITY input1: size: [536870912] of i32_t takes more than the 2147483647 bytes that MAX_LOG2_SIZE = 31 allows"},
		{integer + "+int4", identity(tosa.TypeInt4, 1<<31),
			"IDENTITY input1: size: [2147483648] of i4_t takes more than the 2147483647 bytes that MAX_LOG2_SIZE = 31 allows"},
		{"TOSA-1.0+INT", identity(i32, 1<<30, 1<<31-1), ""},
		{"TOSA-1.0+INT", identity(i32, 1<<30, 1<<31), "IDENTITY input1: size: [1073741824,2147483648] of i32_t " +
			"takes more than the 9223372036854775807 bytes that MAX_LOG2_SIZE = 63 allows"},

		{integer, conv(edits{"output": tensor(i32, 1, 5, 7, 4)}),
			"CONV2D output: condition: OH is 5, but input, kernel, padding and stride give 7"},
		{integer, conv(edits{"stride": ints(0, 1)}), "CONV2D stride: condition: stride_y is 0, but must be at least 1"},
		{integer, use(tosa.OpAdd, tensor(i32, tosa.Unknown, 7), tensor(i32, 3, 6), tosa.UnrankedTensor(i32)),
			"ADD input2: condition: has the shape [3,6], and input1 has [?,7]; at axis 1 they must be equal, or one be 1"},
		{integer, use(tosa.OpMul, byte4, byte4, tensor(i8, 1).WithInts(3), tensor(i32, 4)),
			"MUL shift: condition: is 3, but must be 0 for i8_t; only a product of i32_t is shifted"},
		{everything, clamp(-0.5, 0.25), ""},
		{everything, clamp(0.5, 0.25), "CLAMP max_val: condition: is 0.25, but must not be less than min_val = 0.5"},
		{everything, clamp(0, math.NaN()), "CLAMP max_val: condition: is a NaN, but must be a number"},
		{"TOSA-1.0+INT", use(tosa.OpCast, byte4, ints(0), tensor(i32, 4)), ""},
		{"TOSA-1.0+INT", use(tosa.OpCast, byte4, ints(1), tensor(i32, 4)),
			"CAST input_unsigned: arguments: setting it requires version 1.1 (target is 1.0)"},
		{integer + "+cf", use(tosa.OpCondIf, tensor(tosa.TypeBool), tosa.List(byte4),
			tosa.Graph([]tosa.Value{byte4}, nil), tosa.Graph([]tosa.Value{tensor(i8, 5)}, nil), tosa.List()),
			"COND_IF else_graph: condition: tensor 0 is [5] of i8_t in the inputs of else_graph, but [4] of i8_t in input_list"},

		{integer, conv(edits{"input_zp": tensor(i8, 1)}), "CONV2D input_zp: constant: must be a compile-time constant; anything else requires dynamic"},
		{integer + "+dynamic", conv(edits{"input_zp": tensor(i8, 1)}), ""},
		{everything, use(tosa.OpConcatShape, tosa.List(ints(1), tosa.Shape(2)), tosa.Opaque()),
			"CONCAT_SHAPE input: constant: must be a compile-time constant"},
		{integer, rescale(edits{"rounding_mode": tosa.RoundingModeDoubleRound.Value()}), "RESCALE rounding_mode: enum: DOUBLE_ROUND requires doubleround"},
		{integer, rescale(edits{"rounding_mode": ints(9)}), "RESCALE rounding_mode: enum: 9 is no value of rounding_mode_t"},

		{integer, rescale(edits{"rounding_mode": tosa.ResizeModeNearestNeighbor.Value()}), "RESCALE rounding_mode: arguments: has the wrong form; it takes a value of rounding_mode_t"},
		{integer, conv(edits{"bias": {}}), "CONV2D bias: arguments: is missing; it takes a tensor"},
		{integer, use(tosa.OpAbs), "ABS: arguments: got 0 values for the 2 arguments input1, output; the zero Value leaves out an optional one"},
		{integer, use(9999), "Op(9999): arguments: Op(9999) is no operator"},
	} {
		got := ""
		if err := mustParse(t, c.target).Check(c.operation); err != nil {
			got = err.Error()
		}
		if got != c.want {
			t.Errorf("%s on %s:\n got %s\nwant %s", c.operation.Op, c.target, got, c.want)
		}
	}
}

func TestTheTargetItselfIsChecked(t *testing.T) {
	target := tosa.Target{Version: tosa.Version1_0, Profiles: tosa.ProfileFP, Extensions: tosa.ExtInt4}
	violation, _ := errors.AsType[*tosa.Violation](target.Check(abs(fp32)))
	if violation == nil || violation.Error() != "target: the extension int4 requires INT" || violation.Needs[0].Profiles != tosa.ProfileInt {
		t.Errorf("got %v", violation)
	}
	if target.Allows(tosa.OpAbs, fp32, fp32) || len(target.Ops()) > 0 {
		t.Error("a target that is not valid allows something")
	}
	if err := (tosa.Target{Version: tosa.Version1_1}).Validate(); fmt.Sprint(err) != "target: a target requires INT or FP" {
		t.Errorf("got %v", err)
	}
}

func TestSmallestTargets(t *testing.T) {
	for want, operations := range map[string][]tosa.Operation{
		"[TOSA-1.0+INT+dynamic+doubleround+8k]": {conv(edits{"input_zp": tensor(i8, 1)}), rescale(edits{"rounding_mode": tosa.RoundingModeDoubleRound.Value()})},
		"[TOSA-1.0+INT+FP]": {
			conv(edits{"stride": ints(9000, 1), "input": tosa.UnrankedTensor(i8)}), abs(fp32),
		},
		"[TOSA-1.1+INT+int64+8k TOSA-1.1+FP+int64+8k]": {abs(tosa.TypeInt64)},
	} {
		if got, err := tosa.SmallestTargets(operations...); fmt.Sprint(got) != want || err != nil {
			t.Errorf("got %v and %v, want %s", got, err, want)
		}
	}
	_, err := tosa.SmallestTargets(abs(i32), conv(edits{"bias": tensor(i32)}))
	want := "target: no target allows all of the operations\n" +
		"operation 2: CONV2D bias: rank: has rank 0, but needs rank 1"
	if fmt.Sprint(err) != want {
		t.Errorf("got %v, want %s", err, want)
	}
}

func TestNamesParseBack(t *testing.T) {
	for _, op := range tosa.Ops() {
		if got, err := tosa.ParseOp("tosa." + op.String()); got != op || err != nil {
			t.Errorf("%s: got %s and %v", op, got, err)
		}
	}
	if mode, err := tosa.ParseResizeMode("bilinear"); mode.String() != "BILINEAR" || err != nil {
		t.Errorf("got %s and %v", mode, err)
	}
	for name, want := range map[string]tosa.DataType{
		"fp16_t": tosa.TypeFP16, "f16": tosa.TypeFP16, "Float16": tosa.TypeFP16, "half": tosa.TypeFP16, "float": fp32,
		"int8_t": i8, "si8": i8, "i1": tosa.TypeBool, "bfloat16": tosa.TypeBF16, "f8E4M3FN": tosa.TypeFP8E4M3,
		"float8_e5m2": tosa.TypeFP8E5M2, "f8E8M0FNU": tosa.TypeFP8UE8M0, "-": tosa.TypeNone,
	} {
		if got, err := tosa.ParseDataType(name); got != want || err != nil {
			t.Errorf("%s: got %s and %v, want %s", name, got, err, want)
		}
	}
	if _, err := tosa.ParseDataType("fp17"); err == nil {
		t.Error("fp17 is a type")
	}
}

func TestArgumentsByName(t *testing.T) {
	x := tensor(i32, 4)
	o, err := tosa.OpCast.With(tosa.Named{"output": tensor(i8, 4), "input": x})
	if err != nil || mustParse(t, "TOSA-1.0+INT").Check(o) != nil {
		t.Errorf("got %v and %v", o, err)
	}
	_, err = tosa.OpAbs.With(tosa.Named{"input": x, "output": x})
	if want := `ABS has no argument "input"; it has input1, output`; fmt.Sprint(err) != want {
		t.Errorf("got %v, want %s", err, want)
	}
}

func anyValue(t *rapid.T, depth int) tosa.Value {
	numbers := rapid.SliceOfN(rapid.SampledFrom([]int64{1, 1, 2, 32, 0, -1, 1 << 32, math.MaxInt64, tosa.Unknown}), 0, 7).Draw(t, "numbers")
	dataType := tosa.DataType(rapid.IntRange(0, 40).Draw(t, "type"))
	values := []tosa.Value{tensor(dataType, numbers...), ints(numbers...), tosa.Shape(numbers...), tosa.UnrankedTensor(dataType),
		tosa.Scalar(dataType), tosa.Opaque(), tosa.BlockSize(len(numbers)).Value(), tosa.List(), {}}
	if depth < 2 && rapid.IntRange(0, 5).Draw(t, "list") == 0 {
		return tosa.List(anyValue(t, depth+1), anyValue(t, depth+1))
	}
	return rapid.SampledFrom(values).Draw(t, "value")
}

func TestAnyOperationGetsAnAnswer(t *testing.T) {
	if err := errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", "5000")); err != nil {
		t.Fatal(err)
	}
	rapid.Check(t, func(t *rapid.T) {
		o := tosa.Operation{Op: tosa.Op(rapid.IntRange(0, len(tosa.Ops())+1).Draw(t, "op"))}
		surplus := rapid.SampledFrom([]int{0, 0, 0, 0, 0, -1, 1}).Draw(t, "surplus")
		for range len(o.Op.Arguments()) + surplus {
			o.Args = append(o.Args, anyValue(t, 0))
		}
		target := tosa.Target{Version: tosa.Version1_1, Profiles: tosa.AllProfiles, Extensions: tosa.AllExtensions, Level: tosa.Level(rapid.IntRange(0, 2).Draw(t, "level"))}
		err := target.Check(o)
		if _, ok := errors.AsType[tosa.Violations](err); err != nil && !ok || err == nil && surplus != 0 {
			t.Fatalf("got %v", err)
		}
		if outputs, err := target.Infer(o); err != nil && outputs != nil {
			t.Fatalf("Infer gives %v and %v", outputs, err)
		}
		smallest, refusal := tosa.SmallestTargets(o)
		if err == nil && refusal != nil || len(smallest) > 0 && smallest[0].Check(o) != nil {
			t.Fatalf("Check says %v, but SmallestTargets says %v and %v", err, smallest, refusal)
		}
	})
}

func checkConv(target tosa.Target) error {
	zero := tosa.Tensor(i8, 1).WithInts(0)
	return target.Check(tosa.Operation{Op: tosa.OpConv2D, Args: []tosa.Value{
		tosa.Tensor(i8, 1, 8, 8, 3), tosa.Tensor(i8, 4, 2, 2, 3), tosa.Tensor(i32, 4), zero, zero,
		tosa.Ints(0, 0, 0, 0), tosa.Ints(1, 1), tosa.Ints(1, 1), tosa.AccTypeInt32.Value(), {}, tosa.Tensor(i32, 1, 7, 7, 4),
	}})
}

func TestALegalOperationAllocatesNothing(t *testing.T) {
	target := mustParse(t, "TOSA-1.0+INT+8k")
	allocations := testing.AllocsPerRun(10, func() {
		if checkConv(target) != nil || !target.Allows(tosa.OpAbs, i32, i32) {
			t.Fatal("refused")
		}
	})
	if allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func BenchmarkCheckConv2D(b *testing.B) {
	target := mustParse(b, "TOSA-1.0+INT+8k")
	for b.Loop() {
		if err := checkConv(target); err != nil {
			b.Fatal(err)
		}
	}
}

// BenchmarkAllows goes round the largest map.
func BenchmarkAllows(b *testing.B) {
	target, signatures := mustParse(b, "TOSA-1.1+FP+bf16"), tosa.OpConv2D.Signatures()
	for i := 0; b.Loop(); i++ {
		target.Allows(tosa.OpConv2D, signatures[i%len(signatures)].Types...)
	}
}
