package compile_test

import (
	"strings"
	"testing"

	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/internal/rules/check"
	"github.com/tosagen/tosagen/spec"
)

// violationsOf returns an operation's violations, one to a line.
func violationsOf(t *testing.T, p *rules.Program, target, operator string, args ...rules.Value) string {
	t.Helper()
	parsed, err := p.Spec.ParseTarget(target)
	if err != nil {
		t.Fatal(err)
	}
	var lines []string
	for _, v := range check.For(p, parsed).Check(rules.Operation{Operator: p.Operator(operator), Args: args}) {
		lines = append(lines, v.String())
	}
	return strings.Join(lines, "\n")
}

func TestAVariableWithNoInitialValueHasItsTypeAndRankChecked(t *testing.T) {
	p := load(t, spec.BuiltinName)
	for _, c := range []struct {
		target, element string
		rank            int
		want            string
	}{
		{"TOSA-1.0+INT+variable+8k", "INT8", 6, ""},
		{"TOSA-1.0+INT+variable", "INT8", 7, ""},
		{"TOSA-1.0+INT+variable+8k", "INT8", 7,
			"VARIABLE var_shape: rank: declares rank 7, but MAX_RANK at level 8K allows at most 6"},
		{"TOSA-1.0+INT+variable", "FP32", 1, "VARIABLE type: types: fp32_t requires FP"},
		{"TOSA-1.0+INT+variable", "INT32", 1, "VARIABLE type: types: i32_t is offered to no target"},
		{"TOSA-1.0+INT", "INT8", 1, "VARIABLE: types: the operator requires variable"},
	} {
		var element rules.Value
		for _, value := range p.Operator("VARIABLE").Spec.Argument("type").Enum.Values {
			if value.Name == c.element {
				element = rules.Ints(value.Value)
			}
		}
		shape := rules.Ints(1, 1, 1, 1, 1, 1, 1)
		shape.Numbers = shape.Numbers[:c.rank]
		if got := violationsOf(t, p, c.target, "VARIABLE", rules.Opaque, shape, element, rules.Value{}); got != c.want {
			t.Errorf("%s of rank %d on %s: got %q, want %q", c.element, c.rank, c.target, got, c.want)
		}
	}
}

func TestDimMeasuresATensorThatIsNoConstant(t *testing.T) {
	p := load(t, spec.BuiltinName)
	got := violationsOf(t, p, "TOSA-1.1+INT+shape", "DIM", rules.Tensor("i8_t", 5, 7), rules.Ints(1), rules.Ints(7))
	if got != "" {
		t.Error(got)
	}
}
