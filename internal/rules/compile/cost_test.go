package compile_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/tosagen/tosagen/internal/dev/testenv/testspec"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/spec"
)

// At a quadratic cost this test would take many minutes.
func TestAVastConcatIsRefusedByItsLevel(t *testing.T) {
	p := load(t, spec.BuiltinName)
	for _, member := range []rules.Value{rules.Tensor("i8_t", 1, 2), rules.Tensor("i8_t", 1, unknown)} {
		inputs := rules.List(slices.Repeat([]rules.Value{member}, 100_000)...)
		got := violationsOf(t, p, "TOSA-1.0+INT", "CONCAT", inputs, rules.Ints(0), rules.Unranked("i8_t"))
		if strings.Contains(got, "\n") || !strings.Contains(got, "exceeds MAX_TENSOR_LIST_SIZE = 256") {
			t.Errorf("got %s", got)
		}
	}
}

func TestARuleWithTooManyRoundsNamesTheLimit(t *testing.T) {
	s := testspec.Load(t, spec.BuiltinName)
	table := rules.Tensor("i8_t", 256)
	table.Constant, table.Numbers = true, slices.Repeat([]int64{3}, 256)
	const tooMany = "cannot be checked: its loops take more rounds than the limit of 5000000"
	for rule, want := range map[string]string{
		"for: 'a in table, b in table', require: a + b < 7":                                       "",
		"for: 'a in table, b in table', require: a + b < 6":                                       "No.",
		"for: 'a in table, b in table, c in table, d in table', require: a + b + c + d < 1000":    tooMany,
		"for: 'a in table, b in table', require: 'sum(c + d for c in table, d in table) > a + b'": tooMany,
		"for: 'a in table, b in table[a:], c in table[b:], d in table[c:]', require: d < 9":       tooMany,
	} {
		for _, p := range []*rules.Program{
			withBackend(t, s, wideRule("operators: TABLE, "+rule)),
			withConditions(t, s, extendsHead+"- {operators: TABLE, rules: [{name: ours, message: No., "+rule+"}]}"),
		} {
			x := rules.Tensor("i8_t", 4)
			got := violationsOf(t, p, "TOSA-1.1+INT", "TABLE", x, table, x)
			got = strings.TrimSuffix(got, " (a = 3, b = 3)") // a backend's rule adds what it read
			if !strings.HasSuffix(got, want) || (want == "") != (got == "") || strings.Contains(got, "\n") {
				t.Errorf("%s: got %q, want %q", rule, got, want)
			}
		}
	}
}

func TestAnUnknownDimensionIsAtLeastOneInABackend(t *testing.T) {
	s := testspec.Load(t, spec.BuiltinName)
	x := rules.Tensor("i8_t", unknown, 300, 2)
	for expression, isRefused := range map[string]bool{
		"tensor_size(input1) <= 599":                        true,
		"tensor_size(input1) <= 600":                        false,
		"600 > tensor_size(input1) * bits(input1) / 8":      true,
		"sum(shape(input1)) < 303":                          true,
		"sum(shape(input1)) < 304":                          false,
		"shape(input1)[0] * shape(input1)[1] == 299":        true,
		"shape(input1)[0] * shape(input1)[1] == 900":        false,
		"shape(input1)[0] * shape(input1)[1] != 300":        false,
		"max(shape(input1)[0], shape(input1)[1]) <= 299":    true,
		"tensor_size(input1) + tensor_size(output) <= 599":  true,
		"shape(input1)[1] - shape(input1)[0] <= 5":          false,
		"shape(input1)[1] / shape(input1)[0] <= 5":          false,
		"shape(input1)[0] * (shape(input1)[2] - 5) <= -9":   false,
		"shape(input1)[4] * shape(input1)[1] <= 5":          false,
		"tensor_size(input1) >= 1000":                       false,
		"is_unknown(shape(input1)[0] * shape(input1)[1])":   false,
		"!(tensor_size(input1) > 599) || rank(input1) == 1": true,
	} {
		p := withBackend(t, s, wideRule(fmt.Sprintf("operators: IDENTITY, require: %q", expression)))
		given := map[string]rules.Value{"input1": x, "output": rules.Unranked("i8_t")}
		if got := refuses(p, "IDENTITY", given); got != isRefused {
			t.Errorf("%s: refused is %v", expression, got)
		}
	}
}

func TestARuleWhoseGuardFaultsDoesNotApply(t *testing.T) {
	small, s := testspec.Small(t), testspec.Load(t, spec.BuiltinName)
	for guard, applies := range map[string]bool{
		"W / (N - 2) == 1": false, "W % (N - 2) != 1": false, "!(W / (N - 2) > 1)": false, "pow2(62) * N > 0": false,
		"N == 2 || W / (N - 2) == 1": true, "H == 2 || W / (N - 2) == 1": false, "W / N == 3": true,
	} {
		p := withConditions(t, small, blurRule(fmt.Sprintf("if: %q", guard), "require: W == 1", "message: no"))
		if got := checkBlur(t, p, "TOSA-1.0+INT") != "ok"; got != applies {
			t.Errorf("the condition with %s: applies is %v", guard, got)
		}
		guard = strings.ReplaceAll(guard, "H", "K")
		p = withBackend(t, s, wideRule(fmt.Sprintf("operators: GATHER, if: %q, unsupported: true", guard)))
		given := map[string]rules.Value{"indices": rules.Tensor("i32_t", 2, 6)}
		if got := refuses(p, "GATHER", given); got != applies {
			t.Errorf("the backend's rule with %s: applies is %v", guard, got)
		}
	}
}
