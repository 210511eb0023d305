package compile_test

import (
	"math"
	"slices"
	"testing"

	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/internal/rules/check"
	"github.com/tosagen/tosagen/spec"
)

// holding returns a constant tensor with whole numbers in it.
func holding(t spec.Type, shape []int64, numbers ...int64) rules.Value {
	return rules.Value{Form: rules.FormTensor, Constant: true, Type: t, Dimensions: shape, Numbers: numbers}
}

func row(t spec.Type, numbers ...int64) rules.Value {
	return holding(t, []int64{int64(len(numbers))}, numbers...)
}

func realRow(t spec.Type, numbers ...float64) rules.Value {
	v := holding(t, []int64{int64(len(numbers))})
	v.Reals = numbers
	return v
}

type contentsCase struct {
	operator string
	args     []rules.Value
	broken   string // the one condition that fails, or "" if the operation is legal
}

func wantBroken(t *testing.T, all []contentsCase) {
	t.Helper()
	p := load(t, spec.BuiltinName)
	for _, c := range all {
		found := check.For(p, p.Largest()).Check(rules.Operation{Operator: p.Operator(c.operator), Args: c.args})
		isRight := found == nil
		if c.broken != "" {
			isRight = len(found) == 1 && found[0].Condition == c.broken
		}
		if !isRight {
			t.Errorf("%s %v: got %v, want %q", c.operator, c.args, found, c.broken)
		}
	}
}

func TestRequirementsOnTheNumbersInConstants(t *testing.T) {
	type args = []rules.Value
	bytes := func(dimensions ...int64) rules.Value { return rules.Tensor("i8_t", dimensions...) }
	indices := func(numbers ...int64) rules.Value { return holding("i32_t", []int64{2, 2}, numbers...) }
	gather := func(numbers ...int64) args { return args{bytes(2, 5, 1), indices(numbers...), bytes(2, 2, 1)} }
	scatter := func(numbers ...int64) args {
		return args{bytes(2, 5, 1), indices(numbers...), bytes(2, 2, 1), bytes(2, 5, 1)}
	}
	twoRows := func(numbers ...int64) args {
		return args{bytes(2, 5, 1), indices(numbers...), row("i32_t", 2), bytes(2, 4, 1)}
	}
	binary := func(left, right rules.Value) args { return args{left, right, rules.Unranked(left.Type)} }
	shift := func(t spec.Type, amounts ...int64) args { return binary(rules.Unranked(t), row(t, amounts...)) }
	words, floats := rules.Unranked("i32_t"), rules.Unranked("fp32_t")
	wantBroken(t, []contentsCase{
		{"GATHER", gather(0, 4, 4, 4), ""},
		{"GATHER", gather(0, 4, 4, 5), "index-range"},
		{"GATHER", gather(-1, 0, 0, 0), "index-range"},
		{"SCATTER", scatter(4, 1, 1, 4), ""},
		{"SCATTER", scatter(4, 1, 3, 3), "distinct-indices"},
		{"SCATTER", scatter(4, 1, 3, 5), "index-range"},
		{"ROW_GATHER", twoRows(0, 3, 3, 3), ""},
		{"ROW_GATHER", twoRows(0, 4, 3, 3), "row-range"},
		{"ROW_GATHER", twoRows(0, 3, -1, 3), "row-range"},
		{"LOGICAL_LEFT_SHIFT", shift("i8_t", 0, 7), ""},
		{"LOGICAL_LEFT_SHIFT", shift("i8_t", 0, 8), "shift-amount"},
		{"LOGICAL_RIGHT_SHIFT", shift("i16_t", -1), "shift-amount"},
		{"LOGICAL_RIGHT_SHIFT", shift("i64_t", 63), ""},
		{"ARITHMETIC_RIGHT_SHIFT", slices.Insert(shift("i32_t", 31), 2, rules.Ints(0)), ""},
		{"ARITHMETIC_RIGHT_SHIFT", slices.Insert(shift("i32_t", 32), 2, rules.Ints(0)), "shift-amount"},
		{"INTDIV", binary(words, row("i32_t", 1, -1)), ""},
		{"INTDIV", binary(words, row("i32_t", 1, 0)), "divisor-is-not-zero"},
		{"INTDIV", binary(row("i32_t", math.MinInt32, 7), row("i32_t", 1, -1)), ""},
		{"INTDIV", binary(row("i32_t", 7, math.MinInt32), row("i32_t", 1, -1)), "quotient-fits-type"},
		{"INTDIV", binary(row("i32_t", 7, math.MinInt32), row("i32_t", -1)), "quotient-fits-type"},
		{"POW", binary(floats, realRow("fp32_t", -0.5)), ""},
		{"POW", binary(realRow("fp32_t", 2, 0), floats), ""},
		{"POW", binary(realRow("fp32_t", 2, -0.25), floats), "base-sign"},
		{"POW", binary(floats, realRow("fp32_t", 2, math.Inf(1))), "finite-operands"},
		{"POW", binary(realRow("fp32_t", math.NaN()), floats), "finite-operands"},
		{"POW", binary(realRow("fp32_t", 2, 0), realRow("fp32_t", 0, 2)), ""},
		{"POW", binary(realRow("fp32_t", 2, 0), realRow("fp32_t", 0)), "power-of-zero"},
	})
}

func TestNumbersMustFitTheirType(t *testing.T) {
	type args = []rules.Value
	bound := func(n float64) rules.Value {
		return rules.Value{Form: rules.FormOpaque, Constant: true, Reals: []float64{n}}
	}
	clamp := func(t spec.Type, low, high rules.Value) args {
		return args{rules.Tensor(t, 4), low, high, rules.Opaque, rules.Tensor(t, 4)}
	}
	ints, bytes, zero := rules.Ints, rules.Tensor("i8_t", 1), row("i8_t", 0)
	negate := func(zeroPoint rules.Value) args { return args{bytes, zeroPoint, zero, bytes} }
	pad := func(filler rules.Value) args {
		return args{rules.Tensor(filler.Type, 1), ints(0, 1), filler, rules.Tensor(filler.Type, 2)}
	}
	rescale := func(multiplier, zeroPoint rules.Value, isUnsigned int64) args {
		const singleRound = 1
		scale32 := ints(rules.Flag(multiplier.Type == "i32_t"))
		return args{
			bytes, multiplier, row("i8_t", 30), zeroPoint, zero,
			scale32, ints(singleRound), ints(0), ints(isUnsigned), ints(0), bytes,
		}
	}
	table := func(entry int64) args { return args{bytes, row("i8_t", slices.Repeat([]int64{entry}, 256)...), bytes} }
	one := row("i32_t", 1)
	wantBroken(t, []contentsCase{
		{"CLAMP", clamp("i8_t", ints(-128), ints(127)), ""},
		{"CLAMP", clamp("i8_t", ints(0), ints(255)), "bound-fits-type"},
		{"CLAMP", clamp("i8_t", ints(-129), ints(0)), "bound-fits-type"},
		{"CLAMP", clamp("i16_t", ints(0), ints(32767)), ""},
		{"CLAMP", clamp("i16_t", ints(0), ints(32768)), "bound-fits-type"},
		{"CLAMP", clamp("i8_t", bound(0), bound(6)), ""},
		{"CLAMP", clamp("i8_t", bound(0), bound(6.5)), "bound-fits-type"},
		{"CLAMP", clamp("i8_t", bound(0), bound(math.Inf(1))), "bound-fits-type"},
		{"CLAMP", clamp("fp16_t", bound(0.5), bound(math.Inf(1))), ""},
		{"NEGATE", negate(row("i8_t", -128)), ""},
		{"NEGATE", negate(row("i8_t", 128)), "zero-point-fits-type"},
		{"NEGATE", negate(realRow("i8_t", 0.5)), "zero-point-fits-type"},
		{"PAD", pad(row("i32_t", math.MinInt32)), ""},
		{"PAD", pad(row("i32_t", 1<<31)), "pad-const-fits-type"},
		{"PAD", pad(row("bool_t", 2)), "pad-const-fits-type"},
		{"PAD", pad(realRow("fp32_t", 1e30)), ""},
		{"TABLE", table(127), ""},
		{"TABLE", table(128), "table-fits-type"},
		{"RESCALE", rescale(row("i32_t", 1<<31-1), zero, 0), ""},
		{"RESCALE", rescale(row("i32_t", 1<<31), zero, 0), "multiplier-fits-type"},
		{"RESCALE", rescale(row("i16_t", 1<<15), zero, 0), "multiplier-fits-type"},
		{"RESCALE", rescale(realRow("i32_t", 0.25), zero, 0), "whole-parameters"},
		{"RESCALE", rescale(one, row("i8_t", 128), 0), "rescale-zero-point-fits-type"},
		{"RESCALE", rescale(one, row("i8_t", 255), 1), ""},
		{"RESCALE", rescale(one, row("i8_t", -128), 1), ""},
		{"RESCALE", rescale(one, row("i8_t", 256), 1), "rescale-zero-point-fits-type"},
	})
}
