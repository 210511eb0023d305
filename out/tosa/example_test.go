package tosa_test

import (
	"fmt"

	"github.com/tosagen/tosagen/out/tosa"
)

func ExampleTarget_Allows() {
	target, err := tosa.ParseTarget("TOSA-1.0+INT")
	if err != nil {
		panic(err)
	}
	fmt.Println(tosa.OpTranspose.TypedArguments())
	fmt.Println(target.Allows(tosa.OpTranspose, tosa.TypeInt16, tosa.TypeInt16))
	fmt.Println(tosa.OpTranspose.Requires(tosa.TypeInt64, tosa.TypeInt64))
	// Output:
	// [input1 output]
	// true
	// [version 1.1 and int64]
}

func ExampleTarget_Check() {
	target := tosa.Target{Version: tosa.Version1_0, Profiles: tosa.ProfileInt, Level: tosa.Level8K}
	fmt.Println(target.Check(tosa.Operation{Op: tosa.OpMaxPool2D, Args: []tosa.Value{
		tosa.Tensor(tosa.TypeInt16, tosa.Unknown, 16384, 8, 3), // input
		tosa.Ints(16384, 2),                      // kernel
		tosa.Ints(1, 1),                          // stride
		tosa.Ints(0, 0, 0, 0),                    // pad
		tosa.NaNPropagationModePropagate.Value(), // nan_mode
		tosa.Tensor(tosa.TypeInt16, 1, 1, 7, 4),  // output
	}}))
	// Output:
	// MAX_POOL2D: types: (input=i16_t, output=i16_t) requires int16
	// MAX_POOL2D output: shape: C = 4, but input has C = 3
	// MAX_POOL2D kernel: level: kernel_y = 16384 exceeds MAX_KERNEL = 8192
}

func ExampleSmallestTargets() {
	words, halves := tosa.Tensor(tosa.TypeInt32, 4), tosa.Tensor(tosa.TypeBF16, 4)
	add := tosa.Operation{Op: tosa.OpAdd, Args: []tosa.Value{words, words, words}}
	fmt.Println(tosa.SmallestTargets(add))
	fmt.Println(tosa.SmallestTargets(add, tosa.Operation{Op: tosa.OpCast, Args: []tosa.Value{words, {}, halves}}))
	// Output:
	// [TOSA-1.0+INT+8k TOSA-1.0+FP+8k] <nil>
	// [TOSA-1.0+FP+bf16+8k] <nil>
}
