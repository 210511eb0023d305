package compile_test

import (
	"slices"
	"testing"

	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/internal/rules/check"
	"github.com/tosagen/tosagen/spec"
)

// Each operation is either just legal, or illegal whatever its unknown parts are.
func TestVerdictsAtTheEdgesOfConditions(t *testing.T) {
	p := load(t, spec.BuiltinName)
	target, err := p.Spec.ParseTarget("TOSA-1.1+FP+mx_common+mx_fp8e4m3+8k")
	if err != nil {
		t.Fatal(err)
	}
	type args = []rules.Value
	ints, list := rules.Ints, rules.List
	floats := func(dimensions ...int64) rules.Value { return rules.Tensor("fp32_t", dimensions...) }
	unranked := rules.Value{Form: rules.FormUnranked, Type: "fp32_t"}
	filler := rules.Value{Form: rules.FormTensor, Type: "fp32_t", Dimensions: []int64{1}, Constant: true}
	doubled := func(height int64) args {
		const bilinear = 2
		return args{floats(1, height, 1, 1), ints(2, 1, 1, 1), ints(0, 0), ints(0, 0), ints(bilinear), unranked}
	}
	flattened := func(scales ...int64) args {
		input := list(rules.Tensor("fp8e4m3_t", 2, 3, 64), rules.Tensor("fp8ue8m0_t", scales...))
		return args{input, ints(384), ints(32), list(rules.Tensor("fp8e4m3_t", 384), rules.Tensor("fp8ue8m0_t", 12))}
	}
	joined := func(last int64) args {
		return args{list(floats(unknown, 2), floats(unknown, 2), floats(3, 2), floats(last, 2)), ints(1), unranked}
	}
	for _, c := range []struct {
		operator string
		args     args
		broken   string // the one condition that fails, or "" if the operation is legal
	}{
		{"TRANSPOSE", args{unranked, ints(1, 0), unranked}, ""},
		{"TRANSPOSE", args{unranked, ints(0, 0), unranked}, "perms-distinct"},
		{"TRANSPOSE", args{unranked, ints(0, 1, 2, 3, 4, 4), unranked}, "perms-distinct"},
		{"TRANSPOSE", args{unranked, ints(0, 1, 2, 3, 4, 5), unranked}, ""},
		{"TRANSPOSE", args{unranked, ints(0, 1, 2, 3, 4, 5, 6), unranked}, "axis-count"},
		{"TRANSPOSE", args{unranked, ints(1, 0), floats(2, 3, 4)}, "rank-by-count"},
		{"SLICE", args{unranked, ints(0), ints(2), floats(2, 3)}, "rank-by-count"},
		{"SLICE", args{unranked, ints(), ints(), unranked}, "axis-count"},
		{"TILE", args{unranked, ints(2), floats(2, 3)}, "rank-by-count"},
		{"TILE", args{floats(unknown), ints(2), floats(6)}, ""},
		{"TILE", args{floats(unknown), ints(2), floats(5)}, "tiled-multiple"},
		{"TILE", args{floats(2), ints(unknown), floats(5)}, "tiled-multiple"},
		{"PAD", args{unranked, ints(1, 1, 1), filler, unranked}, "axis-count"},
		{"PAD", args{floats(unknown), ints(2, 2), filler, floats(5)}, ""},
		{"PAD", args{floats(unknown), ints(2, 2), filler, floats(4)}, "padded-at-least"},
		{"REDUCE_SUM", args{unranked, ints(1), floats(2, 1)}, ""},
		{"REDUCE_SUM", args{unranked, ints(2), floats(2, 1)}, "axis"},
		{"REVERSE", args{unranked, ints(2), floats(2, 1)}, "axis"},
		{"ARGMAX", args{unranked, ints(1), ints(1), rules.Tensor("i32_t", 2)}, ""},
		{"ARGMAX", args{unranked, ints(2), ints(1), rules.Tensor("i32_t", 2)}, "axis"},
		{"CONCAT", joined(3), ""},
		{"CONCAT", joined(4), "concat-pairs"},
		{"CONCAT", args{list(floats(unknown), floats(3)), ints(0), floats(4)}, ""},
		{"CONCAT", args{list(floats(unknown), floats(3)), ints(0), floats(3)}, "concat-at-least"},
		{"RESHAPE", args{floats(unknown, 5), ints(7), floats(7)}, "count-of-open-input"},
		{"RESHAPE", args{floats(3, 5), ints(unknown, 7), unranked}, "count-of-open-output"},
		{"RESHAPE", args{floats(unknown, 5), ints(unknown, 7), unranked}, ""},
		{"RESHAPE", args{unranked, ints(1<<29 - 1), unranked}, ""},
		{"RESHAPE", args{unranked, ints(1 << 29), unranked}, "new-shape-fits-level"},
		{"RESHAPE", args{floats(4), ints(1<<30, 1<<30, 1<<30), unranked}, "new-shape-fits-level"},
		{"RESHAPE", args{unranked, ints(1, 1, 1, 1, 1, 1, 1), unranked}, "new-shape-fits-level"},
		{"RESHAPE_BLOCK_SCALED", flattened(2, 3, 2), ""},
		{"RESHAPE_BLOCK_SCALED", flattened(3, 2, 2), ""},
		{"RESHAPE_BLOCK_SCALED", flattened(2, 2, 2), "scales-to-reshape"},
		{"RESHAPE_BLOCK_SCALED", flattened(2, 6, 1), "scales-to-reshape"},
		{"RESHAPE_BLOCK_SCALED", flattened(6, 2), "scales-to-reshape"},
		{"RESIZE", doubled(8192), ""},
		{"RESIZE", doubled(8193), "resized-image-size"},
	} {
		found := check.For(p, target).Check(rules.Operation{Operator: p.Operator(c.operator), Args: c.args})
		var got, want []string
		for _, v := range found {
			if v.Rule == rules.RuleCondition {
				got = append(got, v.Assertion.Condition.Name)
			} else {
				got = append(got, string(v.Rule))
			}
		}
		if c.broken != "" {
			want = []string{c.broken}
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s %v: got %v, want %q", c.operator, c.args, found, want)
		}
	}
}
