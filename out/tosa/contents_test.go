package tosa_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/tosagen/tosagen/out/tosa"
)

const everything = "TOSA-1.1+INT+FP+variable+shape+8k"

func clampBytes(low, high tosa.Value) tosa.Operation {
	return use(tosa.OpClamp, tensor(i8, 4), low, high, tosa.Opaque(), tensor(i8, 4))
}

func binary(op tosa.Op, second ...int64) tosa.Operation {
	return use(op, tensor(i32, 2), tensor(i32, 2).WithInts(second...), tensor(i32, 2))
}

func indexed(op tosa.Op, indices ...int64) tosa.Operation {
	values, rows, at := tensor(i8, 1, 3, 1), tensor(i8, 1, 2, 1), tensor(i32, 1, 2).WithInts(indices...)
	if op == tosa.OpGather {
		return use(op, values, at, rows)
	}
	return use(op, values, at, rows, values)
}

func variable(t tosa.Var, shape ...int64) tosa.Operation {
	o, _ := tosa.OpVariable.With(tosa.Named{"name": tosa.Opaque(), "var_shape": ints(shape...), "type": t.Value()})
	return o
}

// Each pair is an operation that is legal, and one beside it that breaks a rule at one argument.
func TestNumbersReachTheirRules(t *testing.T) {
	half, zero := tosa.Opaque().WithFloat, tensor(i8, 1)
	for _, test := range []struct {
		legal, illegal tosa.Operation
		argument       string
	}{
		{clampBytes(ints(0), ints(127)), clampBytes(ints(0), ints(255)), "max_val"},
		{clampBytes(ints(0), ints(6)), clampBytes(half(0.5), half(6.5)), "min_val"},
		{clampBytes(ints(0), ints(6)), clampBytes(ints(0), tosa.Scalar(i8).WithFloat(6.5)), "max_val"},
		{rescale(edits{"input_zp": zero.WithInts(127)}), rescale(edits{"input_zp": zero.WithInts(300)}), "input_zp"},
		{conv(edits{"input_zp": zero.WithInts(-128)}), conv(edits{"input_zp": zero.WithInts(300)}), "input_zp"},
		{
			rescale(edits{"multiplier": tensor(i32, 1).WithInts(1<<31 - 1)}),
			rescale(edits{"multiplier": tensor(i32, 1).WithInts(1 << 31)}), "multiplier",
		},
		{indexed(tosa.OpGather, 2, 2), indexed(tosa.OpGather, 0, 3), "indices"},
		{indexed(tosa.OpScatter, 2, 0), indexed(tosa.OpScatter, 2, 2), "indices"},
		{binary(tosa.OpIntdiv, 1, -1), binary(tosa.OpIntdiv, 1, 0), "input2"},
		{binary(tosa.OpLogicalLeftShift, 0, 31), binary(tosa.OpLogicalLeftShift, 0, 40), "input2"},
		{
			use(tosa.OpPow, tensor(fp32, 2).WithFloats(2, 0.5), tensor(fp32, 2), tensor(fp32, 2)),
			use(tosa.OpPow, tensor(fp32, 2).WithFloats(2, -0.5), tensor(fp32, 2), tensor(fp32, 2)), "input1",
		},
		{variable(tosa.VarInt8, 1, 1, 1, 1, 1, 1), variable(tosa.VarInt8, 1, 1, 1, 1, 1, 1, 1), "var_shape"},
		{variable(tosa.VarFP32, 2), variable(tosa.VarBF16, 2), "type"},
	} {
		t.Run(fmt.Sprint(test.illegal.Op, " ", test.argument), func(t *testing.T) {
			target := mustParse(t, everything)
			if err := target.Check(test.legal); err != nil {
				t.Error(err)
			}
			if v, ok := errors.AsType[*tosa.Violation](target.Check(test.illegal)); !ok || v.Argument != test.argument {
				t.Errorf("got %v", v)
			}
			if !slices.Contains(test.illegal.Op.ContentArguments(), test.argument) {
				t.Errorf("the rules are said to read only %v", test.illegal.Op.ContentArguments())
			}
		})
	}
}

func TestNoRuleReadsWeights(t *testing.T) {
	if got := tosa.OpConv2D.ContentArguments(); slices.Contains(got, "weight") {
		t.Errorf("got %v", got)
	}
}

func TestDimTakesAPlainInput(t *testing.T) {
	if err := mustParse(t, everything).Check(use(tosa.OpDim, tensor(i8, 5, 3), ints(1), ints(3))); err != nil {
		t.Error(err)
	}
}

func TestAViolationNamesItsCondition(t *testing.T) {
	err := mustParse(t, everything).Check(conv(edits{"stride": ints(0, 1), "output": tensor(i32, 2, 7, 7, 4)}))
	var got []string
	violations, _ := errors.AsType[tosa.Violations](err)
	for _, v := range violations {
		got = append(got, string(v.Rule)+":"+v.Condition)
	}
	if want := []string{"shape:", "condition:stride"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

// Comparing each input with each other would not end within the time that a test has.
func TestAVastConcatGetsAnAnswer(t *testing.T) {
	for _, member := range []tosa.Value{tensor(i8, 1, 2, 3), tensor(i8, tosa.Unknown, tosa.Unknown, tosa.Unknown)} {
		inputs := tosa.List(slices.Repeat([]tosa.Value{member}, 300_000)...)
		_, err := mustParse(t, everything).Infer(use(tosa.OpConcat, inputs, ints(0), tosa.Value{}))
		if err == nil || !strings.Contains(err.Error(), "MAX_TENSOR_LIST_SIZE") {
			t.Errorf("got %v", err)
		}
	}
}
