package compile_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/spec"
)

func summaryLines(op *rules.Operator) []string {
	summary := op.Summary()
	lines := summary.Definitions
	for _, statement := range slices.Concat(summary.Outputs, summary.Conditions) {
		lines = append(lines, statement.Lines...)
	}
	return lines
}

func TestConditionsReadAsAPersonWouldWriteThem(t *testing.T) {
	p := load(t, spec.BuiltinName)
	for operator, wanted := range map[string][]string{
		"CONV2D": {
			"shape(output) = [N,OH,OW,OC]", "OH = span_y / stride_y + 1", "stride_x >= 1",
			"if type(weight_zp) != i8_t: weight_zp == 0",
			"span_y = IH - 1 + pad_top + pad_bottom - (KH - 1) * dilation_y",
		},
		"ADD":        {"rank(output) = common_rank"},
		"CAST":       {"shape(output) = shape(input)", "if input_unsigned: is_integer(in_t)"},
		"MAX_POOL2D": {"pad_top < kernel_y"},
		"REDUCE_SUM": {
			"0 <= axis < rank(input)", "for i in axes(output), if i != axis: shape(output)[i] = shape(input)[i]",
		},
		"DIM": {"output = [shape(input1)[axis]]"},
	} {
		lines := summaryLines(p.Operator(operator))
		for _, want := range wanted {
			if !slices.Contains(lines, want) {
				t.Errorf("%s lacks %q in\n%s", operator, want, strings.Join(lines, "\n"))
			}
		}
	}
	for _, op := range p.Operators() {
		for _, line := range summaryLines(op) {
			for _, word := range []string{"may(", "known(", "named(", "optional(", "position("} {
				if strings.Contains(line, word) {
					t.Errorf("%s shows %s", op.Spec.Name, line)
				}
			}
		}
	}
}

func TestAUsersRuleAboutUnknownValuesIsShown(t *testing.T) {
	p := withConditions(t, load(t, spec.BuiltinName).Spec, extendsHead+`
- operators: MAX_POOL2D
  rules:
  - {name: static-batch, require: "!is_unknown(N)", message: no}
  - {name: static-width, if: is_unknown(IW), require: "known(IH, 9) == 1", message: no}`)
	lines := summaryLines(p.Operator("MAX_POOL2D"))
	for _, want := range []string{"!is_unknown(N)", "if is_unknown(IW): known(IH, 9) == 1", "pad_top < kernel_y"} {
		if !slices.Contains(lines, want) {
			t.Errorf("%q is not in\n%s", want, strings.Join(lines, "\n"))
		}
	}
}
