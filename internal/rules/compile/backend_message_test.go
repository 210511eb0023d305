package compile_test

import (
	"strings"
	"testing"

	"github.com/tosagen/tosagen/internal/dev/testenv/testspec"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/internal/rules/check"
	"github.com/tosagen/tosagen/spec"
)

func TestAViolationSaysWhichRuleAndWithWhatValue(t *testing.T) {
	s := testspec.Load(t, spec.BuiltinName)
	ints := rules.Ints
	pool := []rules.Value{
		rules.Tensor("i16_t", 1, 9, 6, 2), ints(2, 2), ints(4, 2), ints(1, 0, 0, 0), ints(1),
		rules.Tensor("i16_t", 1, 3, 3, 2),
	}
	for rule, want := range map[string]string{
		`require: stride_y <= 3 && stride_x <= 3`:                        "No {1}. (stride_y = 4, stride_x = 2)",
		`require: stride_y <= 3, name: stride, message: "is {stride_y}"`: "stride: is 4",
		`for: step in stride, require: step <= 3`:                        "No {1}. (stride_y = 4)",
		`for: "n in shape(input)", require: n <= 8`:                      "No {1}. (n = 9)",
		`if: "any(edge > 0 for edge in pad)", require: IH < MAX_RANK`:    "No {1}. (IH = 9, pad = [1,0,0,0])",
		`let: {area: IH * IW}, require: area < 9 || is_constant(input)`:  "No {1}. (area = 54, is_constant(input) = 0)",
		`let: {big: IH > 4}, if: big, unsupported: true`:                 "No {1}. (IH = 9)",
		`let: {hw: "shape(input)[1:3]"}, require: "hw == [2, 2]"`:        "No {1}. (shape(input) = [1,9,6,2])",
		`require: sum(pad) == 0`:                                         "No {1}. (sum(pad) = 1, pad = [1,0,0,0])",
		`types: {input: i8}`:                                             "No {1}. (type(input) = i16_t)",
		`unsupported: true`:                                              "No {1}.",

		`require: shape(input) == shape(output)`: "No {1}. (shape(input) = [1,9,6,2], shape(output) = [1,3,3,2])",
		`require: tensor_size(input) < 9`:        "No {1}. (tensor_size(input) = 108, shape(input) = [1,9,6,2])",
	} {
		p := withBackend(t, s, "format: 1\nname: X\ntarget: TOSA-1.0+INT+int16+8k\n"+
			`rules: [{operators: MAX_POOL2D, reason: "No {1}.", `+rule+"}]")
		var got []string
		operation := rules.Operation{Operator: p.Operator("MAX_POOL2D"), Args: pool}
		for _, v := range check.For(p, p.Backend().Target).Check(operation) {
			got = append(got, strings.TrimPrefix(v.Condition+": "+v.Message, ": "))
		}
		if strings.Join(got, "; ") != want {
			t.Errorf("%s: got %q, want %q", rule, got, want)
		}
	}
}
