package tosa_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/tosagen/tosagen/out/tosa"
)

func TestInferLeavesItsArgumentsAsTheyWere(t *testing.T) {
	given := []int64{tosa.Unknown, 7, tosa.Unknown, tosa.Unknown}
	outputs, err := mustParse(t, "TOSA-1.0+INT+8k").Infer(conv(edits{"output": tensor(tosa.TypeNone, given...)}))
	if err != nil {
		t.Fatal(err)
	}
	if got, _ := outputs[0].Dimensions(); !slices.Equal(got, []int64{1, 7, 7, 4}) || outputs[0].Type() != i32 {
		t.Errorf("got %v of %s", got, outputs[0].Type())
	}
	if given[0] != tosa.Unknown {
		t.Errorf("the caller's dimensions became %v", given)
	}
}

func TestInferredShapesFeedTheNextOperation(t *testing.T) {
	target, x := mustParse(t, "TOSA-1.1+INT+shape"), tensor(i8, 6, 4)
	infer := func(op tosa.Op, args ...tosa.Value) tosa.Value {
		outputs, err := target.Infer(use(op, append(args, tosa.Value{})...))
		if err != nil {
			t.Fatal(err)
		}
		return outputs[0]
	}
	rows := infer(tosa.OpMulShape, infer(tosa.OpDim, x, ints(0)), ints(2))
	reshaped := infer(tosa.OpReshape, x, infer(tosa.OpConcatShape, tosa.List(rows, ints(2))))
	if got, _ := reshaped.Dimensions(); !slices.Equal(got, []int64{12, 2}) {
		t.Errorf("got %v", got)
	}
}

func TestInferSaysWhyNot(t *testing.T) {
	target := mustParse(t, "TOSA-1.0+INT+8k")
	cast := use(tosa.OpCast, tensor(i8, 4), tosa.Value{}, tosa.Value{})
	for want, o := range map[string]tosa.Operation{
		"CAST output: types: needs a type; give bool_t, i16_t or i32_t": cast,
		"CONV2D output: condition: OH is 6, but input, kernel, padding and stride give 7": conv(edits{
			"output": tensor(i32, 1, 6, tosa.Unknown, 4),
		}),
	} {
		outputs, err := target.Infer(o)
		if _, ok := errors.AsType[tosa.Violations](err); !ok || err.Error() != want || outputs != nil {
			t.Errorf("got %v and %v, want %s", outputs, err, want)
		}
	}
}

func ExampleTarget_Infer() {
	target := tosa.Target{Version: tosa.Version1_0, Profiles: tosa.ProfileInt, Level: tosa.Level8K}
	pool, err := tosa.OpMaxPool2D.With(tosa.Named{
		"input":  tosa.Tensor(tosa.TypeInt8, tosa.Unknown, 8, 8, 3),
		"kernel": tosa.Ints(2, 2), "stride": tosa.Ints(2, 2), "pad": tosa.Ints(0, 0, 0, 0),
		"nan_mode": tosa.NaNPropagationModePropagate.Value(),
	})
	if err != nil {
		panic(err)
	}
	outputs, err := target.Infer(pool)
	if err != nil {
		panic(err)
	}
	dimensions, _ := outputs[0].Dimensions()
	fmt.Println(outputs[0].Type(), dimensions[0] == tosa.Unknown, dimensions[1:])
	// Output: i8_t true [4 4 3]
}

func inferConv(target tosa.Target) error {
	zero := tosa.Tensor(i8, 1).WithInts(0)
	_, err := target.Infer(tosa.Operation{Op: tosa.OpConv2D, Args: []tosa.Value{
		tosa.Tensor(i8, 1, 8, 8, 3), tosa.Tensor(i8, 4, 2, 2, 3), tosa.Tensor(i32, 4), zero, zero,
		tosa.Ints(0, 0, 0, 0), tosa.Ints(1, 1), tosa.Ints(1, 1), tosa.AccTypeInt32.Value(), {}, {},
	}})
	return err
}

func TestInferAllocatesOnlyForItsResult(t *testing.T) {
	target := mustParse(t, "TOSA-1.0+INT+8k")
	allocations := testing.AllocsPerRun(10, func() {
		if err := inferConv(target); err != nil {
			t.Fatal(err)
		}
	})
	if allocations > 2 {
		t.Errorf("%v allocations", allocations)
	}
}

// BenchmarkInferConv2D runs inference and the check in turn. Their ratio should be at most 2.
func BenchmarkInferConv2D(b *testing.B) {
	const batch = 100
	target := mustParse(b, "TOSA-1.0+INT+8k")
	timeOf := func(run func(tosa.Target) error) float64 {
		start := time.Now()
		for range batch {
			if err := run(target); err != nil {
				b.Fatal(err)
			}
		}
		return float64(time.Since(start))
	}
	var inferring, checking float64
	for b.Loop() {
		inferring += timeOf(inferConv)
		checking += timeOf(checkConv)
	}
	b.ReportMetric(inferring/float64(b.N*batch), "ns/op")
	b.ReportMetric(inferring/checking, "infer/check")
}
