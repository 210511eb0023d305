package compile_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tosagen/tosagen"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/internal/rules/check"
	"github.com/tosagen/tosagen/internal/rules/compile"
	"github.com/tosagen/tosagen/spec"
)

func parseXML(t *testing.T, xml string) *spec.Spec {
	t.Helper()
	s, err := spec.Parse(spec.Source{Name: "tosa.xml", Data: []byte(xml)}, spec.Source{})
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// editOperator returns the built-in specification with the first of some text in an operator replaced.
func editOperator(t *testing.T, operator, old, replacement string) *spec.Spec {
	t.Helper()
	name := "<name>" + operator + "</name>"
	before, after, _ := strings.Cut(string(tosagen.XML()), name)
	return parseXML(t, before+name+strings.Replace(after, old, replacement, 1))
}

func TestOtherArgumentsShapesOrRanksAreReported(t *testing.T) {
	const flag = `<argument name="exact" category="attribute" type="bool_t" tensor-element-type="-" shape="-">` +
		`<description>New</description></argument>`
	for _, c := range []struct{ operator, old, replacement, want string }{
		{"GATHER", `shape="[N,W,C]"`, `shape="[N,W,D]"`, "has output=[N,W,D] in place of output=[N,W,C]"},
		{"ABS", `shape="shape"`, `shape="shape1"`,
			"has input1=shape1(0..MAX_RANK) in place of input1=shape(0..MAX_RANK)"},
		{"TILE", `<rank min="1"`, `<rank min="0"`, "has input1=shape1(0..MAX_RANK) in place of"},
		{"ADD", "<arguments>", "<arguments>" + flag, "were written for 2961168, and this revision adds exact"},
		{"GATHER", `shape="[N,W,C]"`, `shape="[N, W, C]"`, ""},
	} {
		s := editOperator(t, c.operator, c.old, c.replacement)
		gaps := compile.New(s, compile.Options{Conditions: compile.BuiltinConditions()}).Operator(c.operator).Unchecked
		if got := fmt.Sprint(gaps); !strings.Contains(got, c.want) || (c.want == "") != (gaps == nil) {
			t.Errorf("%s with %s: got %s, want %q", c.operator, c.replacement, got, c.want)
		}
	}
}

func TestAFileWithNoRecordsWasWrittenBeforeProductsHadAnyRank(t *testing.T) {
	s := load(t, spec.BuiltinName).Spec
	const items = "format: 1\nconditions:\n- operators: [MATMUL, ADD]\n- {operators: ADD, with: shap1}\n"
	p := withConditions(t, s, items)
	if got := fmt.Sprint(p.Operator("MATMUL").Unchecked); !strings.Contains(got, "in place of A=[N,H,C] B=[N,C,W]") {
		t.Errorf("MATMUL: got %s", got)
	}
	if gaps := p.Operator("ADD").Unchecked; len(gaps) != 1 || !strings.Contains(gaps[0].Why, `with "shap1"`) {
		t.Errorf("ADD: got %v", gaps)
	}
	p = withConditions(t, s, items+`written-for:
  ours:
    - operators: MATMUL
      arguments: A=A_shape(2..MAX_RANK) B=B_shape(2..MAX_RANK) A_zp=[1] B_zp=[1] output=output_shape(2..MAX_RANK)`)
	if gaps := p.Operator("MATMUL").Unchecked; gaps != nil {
		t.Errorf("with a record: got %v", gaps)
	}
}

func TestConditionsBindToRenamedPoolsWithNoBlockScaledOperators(t *testing.T) {
	xml := strings.ReplaceAll(string(tosagen.XML()), "POOL2D_ADAPTIVE", "POOL2D_V2")
	xml = regexp.MustCompile(`(?s)<operator>\s*<name>\w+_BLOCK_SCALED</name>.*?</operator>`).ReplaceAllString(xml, "")
	later := compile.New(parseXML(t, xml), compile.Options{Conditions: compile.BuiltinConditions()})
	if later.Unchecked() != nil || later.Operator("CONV2D_BLOCK_SCALED") != nil {
		t.Errorf("got %v", later.Unchecked())
	}
	builtin := load(t, spec.BuiltinName)
	for _, pool := range []string{"AVG_POOL2D", "MAX_POOL2D"} {
		got, want := later.Operator(pool+"_V2").Assertions, builtin.Operator(pool+"_ADAPTIVE").Assertions
		if fmt.Sprint(got) != fmt.Sprint(want) {
			t.Errorf("%s_V2: got %v, want %v", pool, got, want)
		}
	}
}

func TestTheFirstVersionThatAllowsAProduct(t *testing.T) {
	type dimensions = []int64
	tensor := func(shape dimensions) rules.Value {
		if shape == nil {
			return rules.Unranked("fp32_t")
		}
		return rules.Tensor("fp32_t", shape...)
	}
	zero := rules.Value{Form: rules.FormTensor, Constant: true, Type: "fp32_t", Dimensions: dimensions{1}}
	for _, c := range []struct {
		operator     string
		a, b, output dimensions
		now, before  string // with the built-in revision, and with 2961168; "" if no target allows it
	}{
		{"MATMUL", dimensions{2, 4, 5}, dimensions{2, 5, 6}, dimensions{2, 4, 6}, "1.0", "1.0"},
		{"MATMUL", dimensions{2, 4, 5}, dimensions{1, 5, 6}, dimensions{2, 4, 6}, "1.1", ""},
		{"MATMUL", dimensions{4, 5}, dimensions{5, 6}, dimensions{4, 6}, "1.1", ""},
		{"MATMUL", dimensions{7, 1, 4, 5}, dimensions{3, 5, 6}, dimensions{7, 3, 4, 6}, "1.1", ""},
		{"MATMUL", dimensions{unknown, 4, 5}, dimensions{1, 5, 6}, dimensions{3, 4, 6}, "1.1", ""},
		{"MATMUL", nil, dimensions{5, 6}, dimensions{4, 6}, "1.1", ""},
		{"MATMUL", nil, nil, dimensions{4, 6}, "1.1", ""},
		{"MATMUL", nil, dimensions{2, 5, 6}, dimensions{2, 4, 6}, "1.0", "1.0"},
		{"MATMUL", nil, dimensions{2, 5, 6}, dimensions{2, 4, 7}, "", ""},
		{"MATMUL", nil, dimensions{2, 5, 6}, dimensions{1, 4, 6}, "", ""},
		{"MATMUL", dimensions{1, 4, 5}, dimensions{1, 6, 7}, dimensions{1, 4, 7}, "", ""},
		{"MATMUL", dimensions{2, 4, 5}, dimensions{3, 5, 6}, dimensions{3, 4, 6}, "", ""},
		{"MATMUL", dimensions{2, 4, 5}, dimensions{5, 6}, dimensions{4, 6}, "", ""},
		{"MATMUL", dimensions{5}, dimensions{5, 6}, dimensions{1, 6}, "", ""},
		{"MATMUL_T", dimensions{2, 4, 5}, dimensions{1, 6, 5}, dimensions{2, 4, 6}, "1.1", "1.1"},
		{"MATMUL_T", dimensions{1, 4, 5}, dimensions{2, 6, 5}, dimensions{2, 4, 6}, "1.1", ""},
		{"MATMUL_T", dimensions{4, 5}, dimensions{5, 6}, dimensions{4, 6}, "", ""},
	} {
		for revision, want := range map[string]string{spec.BuiltinName: c.now, "1.1-2961168": c.before} {
			t.Run(revision, func(t *testing.T) {
				p := load(t, revision)
				args := []rules.Value{tensor(c.a), tensor(c.b), zero, zero, tensor(c.output)}
				got := ""
				for _, version := range slices.Backward(p.Spec.Versions()) {
					target := &spec.Target{Version: version, Profiles: []string{"PRO-FP"}}
					if check.For(p, target).Conforms(rules.Operation{Operator: p.Operator(c.operator), Args: args}) {
						got = version.String()
					}
				}
				if got != want {
					t.Errorf("%s of %v and %v into %v: got %q, want %q", c.operator, c.a, c.b, c.output, got, want)
				}
			})
		}
	}
}

func TestABackendKeepsTheNamesThatProductsHadAtRankThree(t *testing.T) {
	s := load(t, spec.BuiltinName).Spec
	tensor := func(dimensions ...int64) rules.Value { return rules.Tensor("fp32_t", dimensions...) }
	plain := map[string]rules.Value{"A": tensor(2, 4, 5), "B": tensor(2, 5, 6), "output": tensor(2, 4, 6)}
	batched := map[string]rules.Value{"A": tensor(7, 1, 4, 5), "B": tensor(3, 5, 6), "output": rules.Unranked("fp32_t")}
	open := map[string]rules.Value{"A": tensor(2, unknown, 5), "B": tensor(2, 5, 6), "output": tensor(2, unknown, 6)}
	transposed := map[string]rules.Value{"A": tensor(2, 4, 5), "B": tensor(1, 6, 5), "output": tensor(2, 4, 6)}
	for _, c := range []struct {
		operator string
		given    map[string]rules.Value
		sizes    map[string]int
	}{
		{"MATMUL", plain, map[string]int{"N": 2, "H": 4, "C": 5, "W": 6}},
		{"MATMUL", batched, map[string]int{"N": 21, "H": 4, "C": 5, "W": 6}},
		{"MATMUL", open, map[string]int{"N * H * W": 12}},
		{"MATMUL_T", transposed, map[string]int{"N": 2, "D + 1": 2, "H": 4, "C": 5, "W": 6}},
	} {
		for name, size := range c.sizes {
			for limit, want := range map[int]bool{size: false, size - 1: true} {
				rule := fmt.Sprintf("operators: %s, require: %s <= %d", c.operator, name, limit)
				p := withBackend(t, s, wideRule(rule))
				if got := refuses(p, c.operator, c.given); got != want {
					t.Errorf("%s %v with %s <= %d: refused is %v", c.operator, c.given, name, limit, got)
				}
			}
		}
	}
}
