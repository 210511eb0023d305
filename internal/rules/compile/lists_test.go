package compile_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tosagen/tosagen/internal/dev/cases"
	"github.com/tosagen/tosagen/internal/dev/testenv/testspec"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/internal/rules/check"
	"github.com/tosagen/tosagen/internal/rules/compile"
	"github.com/tosagen/tosagen/spec"
)

// The input is [2,?,6], the output [2,?,4], and the steps are 3 and 0.
func TestWhatListsMean(t *testing.T) {
	checkMeanings(t, map[string][]string{
		"true": {
			"shape(input)[:1] == [2]", "shape(input)[-1:] == [6]", "length(shape(input)[1:]) == 2",
			"length(shape(input)[N:1]) == 0", "length(shape(input)[-9:99]) == 3", "shape(input)[N:][0] == 6",
			"step[1:] == [0]", "[1, 2, 3, 4][1:-1] == [2, 3]", "[1, 2, 3][N] == 3", "[1, 2, 3][-1] == 3",
			"step + shape(input)[2:] + [N] == [3, 0, 6, 2]", "(shape(input) + shape(output))[5] == 4",
			"(shape(input) + step)[-2] == 3", "product(shape(input)[:1] + shape(output)[2:]) == 8",
			"[n for n in step if n > 0] == [3]", "sum(n for n in step + [5, 7] if n != 5) == 10",
			"[i for i in axes(input) if i != 1] == [0, 2]", "length([t for t in tensors if rank(t) == 3]) == 2",
			"all(n >= 3 for n in step if n != 0)", "!any(n == 0 for n in step if n > 0)",
			"[i * 10 + j for i in axes(input), j in axes(input) if j < i] == [10, 20, 21]",
			"broadcast([5, 1, 1], [W, 1], [N]) == [5, 6, 2]", "broadcast(shape(input), [7, 1])[1] == 7",
			"broadcast(H, 3) == 3 && broadcast(1, N) == 2", "can_broadcast(shape(input), [1, 6])",
			"all(a == b || a != b for a in sizes, b in sizes)", "any(a != b for a in sizes, b in sizes)",
		},
		"false": {"can_broadcast(shape(input), shape(output))", "can_broadcast(N, 1, W)", "shape(input)[1:] == [6]"},
		"unknown": {
			"shape(input)[1:] == [3, 6]", "length(shape(input)[H:]) == 1", "[1, 2, 3][W] == 1", "broadcast(H, 1) == 1",
			"sum(n for n in shape(input) if n > 2) == 6", "can_broadcast(shape(input), [3, 6])",
			"length(shape(input)[W / step_x:]) == 1",
		},
	})
}

// batchedProduct has leading dimensions of any rank, which are aligned from the right and broadcast.
const batchedProduct = `
format: 1
conditions:
  - operators: [ADD]
    let:
      batch1: shape(input1)[:-2]
      batch2: shape(input2)[:-2]
    rules:
      - name: batches
        require: can_broadcast(batch1, batch2)
        message: the batches differ
      - name: product-shape
        if: may(can_broadcast(batch1, batch2))
        output: shape(output)
        equals: broadcast(batch1, batch2) + [shape(input1)[-2], shape(input2)[-1]]
`

func TestOneRuleGivesAnOutputAndItsCheck(t *testing.T) {
	p := withConditions(t, testspec.Load(t, spec.BuiltinName), batchedProduct)
	checker := check.For(p, p.Largest())
	for _, c := range []struct {
		a, b, output []int64
		want         string
	}{
		{[]int64{4, 5}, []int64{5, 6}, nil, "[4 6]"},
		{[]int64{7, 1, 4, 5}, []int64{3, 5, 6}, nil, "[7 3 4 6]"},
		{[]int64{unknown, 4, 5}, []int64{2, 3, 5, 6}, nil, "[2 3 4 6]"},
		{[]int64{2, 4, 5}, []int64{3, 5, 6}, nil, "ADD: condition: the batches differ"},
		{[]int64{2, 4, 5}, []int64{5, 6}, []int64{4, 6},
			"ADD output: condition: has rank 2, but the inputs give rank 3"},
		{[]int64{2, 4, 5}, []int64{5, 6}, []int64{2, 4, 5},
			"ADD output: condition: dimension 2 is 5, but the inputs give 6"},
	} {
		args := []rules.Value{rules.Tensor("i32_t", c.a...), rules.Tensor("i32_t", c.b...), {}}
		if c.output != nil {
			args[2] = rules.Tensor("i32_t", c.output...)
		}
		completed, violations := checker.Infer(rules.Operation{Operator: p.Operator("ADD"), Args: args})
		got := fmt.Sprint(completed.Args[2].Dimensions)
		if violations != nil {
			got = cases.Answer(p.Spec, violations)
		}
		if got != c.want {
			t.Errorf("%v by %v: got %s, want %s", c.a, c.b, got, c.want)
		}
	}
}

func TestFaultsInRulesAboutOutputs(t *testing.T) {
	s := testspec.Small(t)
	for want, lines := range map[string][]string{
		"shape(input)[0] is no output":             {"output: shape(input)[0]", "equals: 1"},
		"shape(output) is a shape, where a number": {"output: rank(output)", "equals: shape(output)"},
		"only one of shape(input) and 1 is a list": {"output: shape(output)", "equals: shape(input) + 1"},
		"a message cannot print the list shape(input)[": {
			"output: shape(output)", "equals: shape(input)[1:]", "message: a {expected}",
		},
	} {
		p := withConditions(t, s, blurRule(lines...))
		if got := fmt.Sprint(p.Unchecked()); !strings.Contains(got, want) {
			t.Errorf("%q: got %s, want %s", lines, got, want)
		}
	}
	both := blurRule("output: rank(output)", "equals: 3", "require: N == 1")
	if _, err := compile.ParseConditions(spec.Source{Name: "c.yaml", Data: []byte(both)}); err == nil {
		t.Error("a rule may have both an output and a requirement")
	}
}
