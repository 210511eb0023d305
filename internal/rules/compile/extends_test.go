package compile_test

import (
	"strings"
	"testing"

	"github.com/tosagen/tosagen/internal/dev/testenv/testspec"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/internal/rules/compile"
	"github.com/tosagen/tosagen/spec"
)

const extendsHead = "format: 1\nextends: builtin\nconditions:\n"

// paddedPool pools [1,4,4,1] by a kernel of 2, with 2 rows of padding at the top, which is one too many.
func paddedPool(t *testing.T, p *rules.Program, operator string) string {
	t.Helper()
	zeroPoint := rules.Value{Form: rules.FormTensor, Constant: true, Type: "i8_t", Dimensions: []int64{1}}
	given := map[string]rules.Value{
		"input": rules.Tensor("i8_t", 1, 4, 4, 1), "output": rules.Tensor("i8_t", 1, 3, 2, 1),
		"kernel": rules.Ints(2, 2), "stride": rules.Ints(2, 2), "pad": rules.Ints(2, 0, 0, 0),
		"nan_mode": rules.Opaque, "acc_type": rules.Opaque, "input_zp": zeroPoint, "output_zp": zeroPoint,
	}
	var args []rules.Value
	for _, arg := range p.Operator(operator).Arguments {
		args = append(args, given[arg.Name])
	}
	return violationsOf(t, p, "TOSA-1.0+INT", operator, args...)
}

func TestAFileAddsReplacesAndRemovesBuiltinRules(t *testing.T) {
	s := testspec.Load(t, spec.BuiltinName)
	const builtin = "_POOL2D pad: condition: pad_top is 2, but must be less than kernel_y = 2"
	for items, want := range map[string]string{
		"": "MAX" + builtin,
		"rules: [{name: tall, require: span_y > 9, message: 'only {span_y}'}]": "MAX" + builtin +
			"\nMAX_POOL2D: condition: only 4",
		"rules: [{name: pad-within-kernel, require: pad_top <= 1, message: ours}]": "MAX_POOL2D: condition: ours",
		"rules: [{name: pad-within-kernel, require: pad_top <= 2, message: ours}]": "",
		// The built-in rules keep their own span_y.
		"let: {span_y: 7}, rules: [{name: ours, require: span_y == 7, message: ours}]": "MAX" + builtin,
	} {
		p := withConditions(t, s, extendsHead+"- {operators: MAX_POOL2D, "+items+"}")
		if got := paddedPool(t, p, "MAX_POOL2D"); got != want || p.Operator("MAX_POOL2D").Unchecked != nil {
			t.Errorf("%s: got %q and %v, want %q", items, got, p.Operator("MAX_POOL2D").Unchecked, want)
		}
		if got := paddedPool(t, p, "AVG_POOL2D"); got != "AVG"+builtin {
			t.Errorf("%s: the other operator gets %q", items, got)
		}
	}
	p := withConditions(t, s, extendsHead+"remove: [pad-within-kernel]")
	if got := paddedPool(t, p, "AVG_POOL2D") + paddedPool(t, p, "MAX_POOL2D"); got != "" || p.Unchecked() != nil {
		t.Errorf("removed: got %q and %v", got, p.Unchecked())
	}
}

func TestFaultsInAFileThatExtends(t *testing.T) {
	for text, want := range map[string]string{
		"format: 1\nextends: other.yaml": `2:1: extends is "other.yaml", which is not one of`,
		"format: 1\nremove: padding":     `2:1: there is no rule to remove; start the file with "extends: builtin"`,
		extendsHead + "remove: [paddin]": `4:10: the built-in conditions have no rule "paddin"; did you mean "padding"?`,

		blurRule("since: 1.1", "until: 1.0", "require: N > 1", "message: no"): "holds for no version",
	} {
		_, err := compile.ParseConditions(spec.Source{Name: "c.yaml", Data: []byte(text)})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", text, err, want)
		}
	}
}

func TestARuleHoldsUntilItsLastVersion(t *testing.T) {
	s := testspec.Small(t)
	for _, c := range []struct{ until, target, want string }{
		{"1.0", "TOSA-1.0+INT", "BLUR2D: condition: no; anything else requires version 1.1 (target is 1.0) (1.1;;)"},
		{"1.0", "TOSA-1.1+INT", "ok"},
		{"1.1", "TOSA-1.1+INT", "BLUR2D: condition: no"},
		{"0.80", "TOSA-1.0+INT", "ok"},
	} {
		p := withConditions(t, s, blurRule("until: "+c.until, "require: N == 1", "message: no"))
		if got := checkBlur(t, p, c.target); got != c.want {
			t.Errorf("until %s on %s: got %s, want %s", c.until, c.target, got, c.want)
		}
	}
}
