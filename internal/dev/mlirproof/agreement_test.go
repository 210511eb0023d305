//go:build mlir

package mlirproof

import (
	"encoding/json"
	"math/big"
	"slices"
	"testing"

	"github.com/tosagen/tosagen/gen"
	"github.com/tosagen/tosagen/internal/dev/cases"
	"github.com/tosagen/tosagen/internal/dev/testenv"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/internal/rules/check"
	"github.com/tosagen/tosagen/internal/rules/compile"
	"github.com/tosagen/tosagen/spec"
)

// in returns a case as another program has it. An argument that only that program knows is left out.
func in(p *rules.Program, c cases.Case) cases.Case {
	moved := rules.Operation{Operator: p.Operator(c.Operator.Spec.Name)}
	for _, arg := range moved.Operator.Arguments {
		var v rules.Value
		if c.Operator.Spec.Argument(arg.Name) != nil {
			v = *argument(c.Operation, arg.Name)
		}
		moved.Args = append(moved.Args, v)
	}
	return cases.Case{Target: c.Target, Operation: moved}
}

func violationsOf(p *rules.Program, c cases.Case) []check.Violation {
	return check.For(p, c.Target).Check(in(p, c).Operation)
}

func generate(t *testing.T, s *spec.Spec, overrides map[string]spec.Source) string {
	t.Helper()
	source, err := gen.Go(s, gen.GoOptions{Options: gen.Options{Overrides: overrides}})
	if err != nil {
		t.Fatal(err)
	}
	return string(source)
}

func TestTheBuiltinSpecificationJudgesAsTheReleaseDoes(t *testing.T) {
	t.Parallel()
	released, builtin := releasedSuite(t), load(t, "builtin")
	for _, c := range released.cases {
		want, got := violationsOf(released.Program, c), violationsOf(builtin, c)
		// 1.1 has moved MATMUL's shapes from the XML to its conditions, so its rules have other names.
		hasMoved := c.Operator.Spec.Name == "MATMUL"
		if (got == nil) != (want == nil) || !hasMoved && !slices.Equal(brokenRules(got), brokenRules(want)) {
			t.Errorf("%s\nbuilt in: %v\n  v1.0.2: %v", c.Line(), got, want)
		}
	}
	t.Logf("%d cases compared", len(released.cases))
}

func TestTheGeneratedGoAnswersAsTheInterpreterDoes(t *testing.T) {
	t.Parallel()
	builtin := shapeSuite(t)
	builtin.cases = slices.Clone(builtin.cases)
	for _, c := range releasedSuite(t).cases {
		builtin.cases = append(builtin.cases, in(builtin.Program, c))
	}
	for _, s := range []suite{releasedSuite(t), builtin, blockSuite(t)} {
		// A probe reads a target from its spelling, and an invalid one has none.
		hasInvalidTarget := func(c cases.Case) bool { return s.Spec.CheckTarget(c.Target) != nil }
		valid := slices.DeleteFunc(slices.Clone(s.cases), hasInvalidTarget)
		questions, answers := cases.Questions(t, s.Program, valid)
		cases.Hold(t, testenv.BuildCaseProbe(t, generate(t, s.Spec, nil)), questions, answers)
		t.Logf("%s: %d cases compared", s.Spec.Release(), len(valid))
	}
}

// firstValue is an argument as the first release's API takes it, with no contents and no subgraphs.
type firstValue struct {
	Form     string
	Type     spec.Type
	Numbers  []int64 // a tensor's dimensions, or the values of anything else
	Constant bool
	Members  []firstValue
}

func firstValues(values []rules.Value) []firstValue {
	converted := make([]firstValue, len(values))
	for i, v := range values {
		switch v.Form {
		case rules.FormAbsent:
		case rules.FormTensor:
			converted[i] = firstValue{Form: "tensor", Type: v.Type, Numbers: v.Dimensions, Constant: v.Constant}
		case rules.FormScalar:
			converted[i] = firstValue{Form: "scalar", Type: v.Type}
		case rules.FormInts, rules.FormEnum:
			converted[i] = firstValue{Form: "ints", Numbers: v.Numbers}
		case rules.FormList:
			converted[i] = firstValue{Form: "list", Members: firstValues(v.Members)}
		default:
			converted[i] = firstValue{Form: "opaque"}
		}
	}
	return converted
}

// askFirstRelease returns the rules that each case breaks for the validator that the first release's templates make.
func askFirstRelease(t *testing.T, s suite) [][]string {
	t.Helper()
	overrides := map[string]spec.Source{}
	for name, text := range testenv.ReadTree(t, testenv.Root(t, "gen", "testdata", "released", "go")) {
		overrides["go/"+name] = spec.Source{Name: name, Data: []byte(text)}
	}
	var questions []string
	for _, c := range s.cases {
		line, err := json.Marshal(struct {
			Target, Op string
			Args       []firstValue
		}{c.Target.String(), c.Operator.Spec.Name, firstValues(c.Args)})
		if err != nil {
			t.Fatal(err)
		}
		questions = append(questions, string(line))
	}
	var broken [][]string
	for _, answer := range testenv.Ask(t, testenv.BuildProbe(t, generate(t, s.Spec, overrides)), questions) {
		var found []check.Violation
		if err := json.Unmarshal([]byte(answer), &found); err != nil {
			t.Fatal(err)
		}
		broken = append(broken, brokenRules(withoutSequels(found)))
	}
	return broken
}

// withoutSequels drops what is said of the shape of a tensor whose rank is wrong. The first release stopped there.
func withoutSequels(found []check.Violation) []check.Violation {
	hasWrongRank := map[string]bool{}
	for _, v := range found {
		if v.Rule == rules.RuleRank {
			hasWrongRank[v.Argument] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(found), func(v check.Violation) bool {
		return v.Rule == rules.RuleShape && hasWrongRank[v.Argument]
	})
}

// sizeBits returns the number of binary digits in the bytes of the largest tensor.
func sizeBits(values []rules.Value) int64 {
	var most int64
	for _, v := range values {
		if v.Form == rules.FormTensor {
			size := big.NewInt(rules.FactsOf(v.Type).Bytes)
			for _, n := range v.Dimensions {
				size.Mul(size, big.NewInt(max(n, 1)))
			}
			most = max(most, int64(size.BitLen()))
		}
		most = max(most, sizeBits(v.Members))
	}
	return most
}

// withoutDeclarations drops what is said of the rank and the type of a VARIABLE that has no initial value.
func withoutDeclarations(c cases.Case, found []check.Violation) []check.Violation {
	if c.Operator.Spec.Name != "VARIABLE" || argument(c.Operation, "initial_value").Form != rules.FormAbsent {
		return found
	}
	return slices.DeleteFunc(slices.Clone(found), func(v check.Violation) bool {
		return v.Rule == rules.RuleRank && v.Argument == "var_shape" || v.Rule == rules.RuleTypes && v.Argument == "type"
	})
}

// The first release let a tensor have twice the bytes that the specification allows, and a variable with no initial
// value have any rank and type. Nothing else may differ.
func TestWithoutConditionsTheInterpreterJudgesAsTheFirstRelease(t *testing.T) {
	t.Parallel()
	s := releasedSuite(t)
	plain, corrected := compile.New(s.Spec, compile.Options{}), 0
	for i, want := range askFirstRelease(t, s) {
		c := s.cases[i]
		found := violationsOf(plain, c)
		got := brokenRules(withoutSequels(withoutDeclarations(c, found)))
		isJustTooLarge := sizeBits(c.Args) == s.Spec.Level(c.Target.Level).Maximum("MAX_LOG2_SIZE").Value+1
		if slices.Contains(got, "target") {
			got = []string{"target"} // the probe goes no further
		} else if isJustTooLarge && !slices.Contains(want, "size") {
			want = append(want, "size")
			slices.Sort(want)
			corrected++
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s\ngot %v, want the rules %v", c.Line(), found, want)
		}
	}
	t.Logf("%d cases compared, of which %d break the corrected size limit", len(s.cases), corrected)
	if corrected == 0 {
		t.Error("no case lies between the two size limits")
	}
}
