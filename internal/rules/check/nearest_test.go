package check_test

import (
	"strings"
	"testing"

	"github.com/tosagen/tosagen/internal/dev/testenv/testspec"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/internal/rules/check"
	"github.com/tosagen/tosagen/internal/rules/compile"
	"github.com/tosagen/tosagen/spec"
)

func TestTheNearestSignatureHasTheSameKindOfNumberAndTheNearestWidth(t *testing.T) {
	p := compile.New(testspec.Load(t, spec.BuiltinName), compile.Options{})
	for _, c := range []struct {
		target, operator string
		input, output    spec.Type
		want             string
	}{
		{"TOSA-1.0+INT+FP", "IDENTITY", "fp64_t", "fp64_t", "input1=fp32_t, output=fp32_t"},
		{"TOSA-1.0+INT", "ABS", "fp64_t", "fp64_t", "input1=fp32_t, output=fp32_t, and requires FP"},
		{"TOSA-1.0+INT+FP", "ABS", "i16_t", "i16_t", "input1=i32_t, output=i32_t"},
		{"TOSA-1.0+FP", "ABS", "fp8e4m3_t", "fp8e4m3_t", "input1=fp16_t, output=fp16_t"},
		{"TOSA-1.0+INT+FP+fp8e4m3", "IDENTITY", "si8_t", "si8_t", "input1=i8_t, output=i8_t"},
		{"TOSA-1.0+INT+FP", "CAST", "i64_t", "i8_t", "input=i32_t"},
		{"TOSA-1.0+INT+FP", "CAST", "i64_t", "fp32_t", "input=i32_t"},
		{"TOSA-1.0+INT+FP", "CAST", "fp64_t", "i8_t", "input=fp32_t"},
		{"TOSA-1.0+INT", "BITWISE_NOT", "fp16_t", "fp16_t", "input1=i16_t, output=i16_t"},
	} {
		target, err := p.Spec.ParseTarget(c.target)
		if err != nil {
			t.Fatal(err)
		}
		op := p.Operator(c.operator)
		args := make([]rules.Value, len(op.Arguments))
		args[0], args[len(args)-1] = rules.Tensor(c.input, 2), rules.Tensor(c.output, 2)
		found := check.For(p, target).Check(rules.Operation{Operator: op, Args: args})
		if len(found) != 1 || !strings.HasSuffix(found[0].Message, "the nearest signature has "+c.want) {
			t.Errorf("%s of %s on %s: got %v, want %s", c.operator, c.input, c.target, found, c.want)
		}
	}
}
