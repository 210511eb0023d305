package compile_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/tosagen/tosagen/internal/dev/cases"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/internal/rules/check"
	"github.com/tosagen/tosagen/internal/rules/compile"
	"github.com/tosagen/tosagen/internal/rules/tree"
	"github.com/tosagen/tosagen/spec"
)

// fuzzedOperators have every kind of argument between them.
var fuzzedOperators = []string{"MAX_POOL2D", "CONCAT", "CLAMP", "RESHAPE", "COND_IF", "CONCAT_SHAPE", "VARIABLE"}

// expressionTrial puts any text wherever users write expressions. It must be refused, or run with no panic.
type expressionTrial struct {
	spec  *spec.Spec
	cases map[string][]cases.Case
}

func newExpressionTrial(t testing.TB) expressionTrial {
	whole := load(t, spec.BuiltinName).Spec
	kept := map[*spec.Tuple]bool{}
	for _, name := range fuzzedOperators {
		for _, tuple := range whole.Operator(name).Tuples() {
			kept[tuple] = true
		}
	}
	few := whole.Filter(func(tuple *spec.Tuple) bool { return kept[tuple] })
	trial := expressionTrial{few, map[string][]cases.Case{}}
	for _, c := range cases.New(compile.New(trial.spec, compile.Options{}), 1).Many(4) {
		trial.cases[c.Operator.Spec.Name] = append(trial.cases[c.Operator.Spec.Name], c)
	}
	return trial
}

// run reports whether the text was taken as a backend's rule.
func (trial expressionTrial) run(operator, text string) bool {
	var options compile.Options
	options.Backend, _ = parseBackend(trial.spec, fmt.Sprintf(
		"format: 1\nname: N\ntarget: 1.1+INT+FP+controlflow+variable+shape\n"+
			"rules: [{operators: %s, require: %q, reason: x}]", operator, text))
	options.Conditions, _ = compile.ParseConditions(spec.Source{Name: "c.yaml", Data: fmt.Appendf(nil,
		"format: 1\nconditions: [{operators: %s, let: {result: %q}, rules: [{name: a, require: %[2]q, message: x}, "+
			"{name: b, for: %q, require: 'false', argument: x, message: '{x}'}, "+
			"{name: c, require: 'false', message: %q}]}]",
		operator, text, "x in "+text, "{"+text+"}")})
	p := compile.New(trial.spec, options)
	op := p.Operator(operator)
	tree.Of(op)
	op.ReadsContents()
	for _, c := range trial.cases[operator] {
		o := rules.Operation{Operator: op, Args: c.Args}
		check.For(p, c.Target).Check(o)
		check.For(p, c.Target).Infer(o)
	}
	return options.Backend != nil
}

func FuzzExpressions(f *testing.F) {
	trial := newExpressionTrial(f)
	f.Add(uint8(0), "all(n > kernel_y for t in tensors, n in shape(t)) || nan_mode in [IGNORE]")
	f.Add(uint8(4), "rank(inputs(then_graph)[0]) == if(given(condition), 1, -2)")
	f.Fuzz(func(_ *testing.T, operator uint8, text string) {
		trial.run(fuzzedOperators[int(operator)%len(fuzzedOperators)], text)
	})
}

// Random bytes seldom parse, so this builds expressions that do, most of them of the wrong sorts.
func TestWellFormedNonsenseIsRefusedOrRuns(t *testing.T) {
	t.Parallel()
	trial, random := newExpressionTrial(t), rand.New(rand.NewPCG(5, 5))
	functions := strings.Fields(`rank shape length axes indices tensor_size type bits block_size is_block_scale abs pow2
		is_floating_point is_integer is_nan is_constant given inputs outputs bit_length power_of_two may is_unknown
		named optional position name all any sum product min max known`)
	forms := []string{
		"F(X)", "F(X)", "F(X)", "F(X, X)", "F(X for v in X)", "[X for v in X]", "if(X, X, X)", "X[X]", "[X, X]", "[]",
		"!X", "-X", "(X == X)", "(X < X)", "(X && X)", "(X / X)", "(X in X)",
	}
	taken := 0
	for i := range caseCount(3000) {
		operator := fuzzedOperators[i%len(fuzzedOperators)]
		names := strings.Fields(`0 1 v v true tensors shapes i8 in_out_t shape MAX_RANK IGNORE N "*" nothing`)
		for _, arg := range trial.spec.Operator(operator).Arguments {
			names = append(names, arg.Name, arg.Name)
		}
		text := []string{"X", "X == X", "F(X) < 2"}[i%3]
		for depth := 0; strings.ContainsAny(text, "XF"); depth++ {
			next := strings.ToLower(names[random.IntN(len(names))])
			if depth < 3 && random.IntN(3) > 0 {
				next = forms[random.IntN(len(forms))]
			}
			text = strings.Replace(text, "X", next, 1)
			text = strings.Replace(text, "F", functions[random.IntN(len(functions))], 1)
		}
		if trial.run(operator, strings.NewReplacer("max_rank", "MAX_RANK", "ignore", "IGNORE").Replace(text)) {
			taken++
		}
	}
	if taken < caseCount(30) {
		t.Errorf("only %d expressions were valid", taken)
	}
}
