//go:build mlir

package mlirproof

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/tosagen/tosagen/internal/dev/cases"
	"github.com/tosagen/tosagen/internal/dev/testenv"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/internal/rules/check"
	"github.com/tosagen/tosagen/spec"
)

// result is both verdicts on one operation.
type result struct {
	cases.Case
	ours   []check.Violation
	theirs string
}

// ruleName returns the name of a violation's condition, or else of its rule.
func ruleName(v check.Violation) string { return cmp.Or(v.Condition, string(v.Rule)) }

func brokenRules(violations []check.Violation) []string {
	var names []string
	for _, v := range violations {
		names = append(names, ruleName(v))
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// violationsOf returns validate's verdict on the module around an operation, in which the constants count too.
func (v validator) violationsOf(t *testing.T, c cases.Case) []check.Violation {
	t.Helper()
	var found []check.Violation
	for _, own := range v.violations(t, moduleOf(c.Operation), c.Target) {
		found = append(found, check.Violation{
			Operator: own.Operator, Argument: own.Argument, Rule: own.Rule, Condition: own.Condition,
			Message: own.Message,
		})
	}
	return found
}

// compare asks validate and MLIR, which takes one target in a run.
func compare(t *testing.T, p *rules.Program, all []cases.Case) []result {
	t.Helper()
	var order []*spec.Target
	byTarget := map[*spec.Target][]rules.Operation{}
	for _, c := range all {
		if byTarget[c.Target] == nil {
			order = append(order, c.Target)
		}
		byTarget[c.Target] = append(byTarget[c.Target], c.Operation)
	}
	var results []result
	v := newValidator(t, p)
	for _, target := range order {
		theirs := verdicts(t, testenv.Program(t, "mlir-opt-22"), target, byTarget[target])
		for i, c := range on(target, byTarget[target]...) {
			results = append(results, result{c, v.violationsOf(t, c), theirs[i]})
		}
	}
	return results
}

// mlirWords are what MLIR's message holds when it refuses an operation by the same rule as we do.
var mlirWords = map[string]string{
	"level": "level check", "size": "tensor size (in bytes)", "variable-size": "tensor size (in bytes)",
	"constant": "compile time resolvable", "enum": "failed attribute check",
}

// agrees reports whether the verdicts are the same and, where MLIR's words tell, whether the reasons are.
func (r result) agrees() bool {
	if len(r.ours) == 0 || r.theirs == "" {
		return len(r.ours) == 0 && r.theirs == ""
	}
	// A message that names no operator would be about the syntax of our text.
	namesOperator := strings.Contains(r.theirs, "'tosa.") || r.theirs == silent
	return namesOperator && slices.ContainsFunc(r.ours, func(v check.Violation) bool {
		return strings.Contains(r.theirs, mlirWords[ruleName(v)])
	})
}

// tally is what the cases have shown.
type tally struct {
	cases, legal, illegal, explained int

	legalOperators map[string]bool
	confirmed      map[string]bool // rules for which MLIR refuses a case that breaks no other
	broken         map[string]bool // rules that any case breaks
	byDifference   []int
}

func (n *tally) add(t *testing.T, r result) {
	t.Helper()
	n.cases++
	broken := brokenRules(r.ours)
	for _, rule := range broken {
		n.broken[rule] = true
	}
	if r.agrees() && broken == nil {
		n.legal++
		n.legalOperators[r.Operator.Spec.Name] = true
		return
	}
	if r.agrees() {
		n.illegal++
		if len(broken) == 1 {
			n.confirmed[broken[0]] = true
		}
		return
	}
	kinds := explain(r)
	if kinds == nil {
		t.Errorf("on %s\nours: %v\nMLIR: %s\n%.900s", r.Target, r.ours, r.theirs, moduleOf(r.Operation))
		return
	}
	n.explained++
	for _, kind := range kinds {
		n.byDifference[kind]++
	}
}

// outOfReach are the conditions that no case here can break. The tests of the rule program break them.
var outOfReach = []string{
	// MLIR 22 has no block-scaled element type, and no BLOCK_SIZE_1.
	"whole-blocks", "real-blocks",
	// These stand in for others where something is unknown, and every case here is fully known.
	"slice-lengths", "same-size", "rank-by-count", "batch-of-output",
	"axis-count", "concat-pairs", "count-of-open-input", "count-of-open-output",
	"new-shape-fits-level",
	// The type of a result holds only a shape's length, and not its numbers.
	"result",
	// MLIR's numbers have types, and so fit them.
	"bound-fits-type", "multiplier-fits-type", "rescale-zero-point-fits-type", "table-fits-type", "zero-point-fits-type",
}

// rulesOf returns the names of the rules that the suites' operators have.
func rulesOf(suites []suite) []string {
	names := map[string]bool{}
	for _, s := range suites {
		for _, op := range s.operators {
			for _, assertion := range op.Assertions {
				names[cmp.Or(assertion.Name(), string(assertion.Rule))] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(names))
}

func TestTheRuleProgramAgainstMLIR(t *testing.T) {
	t.Parallel()
	n := tally{
		legalOperators: map[string]bool{}, confirmed: map[string]bool{}, broken: map[string]bool{},
		byDifference: make([]int, len(differences)),
	}
	suites := allSuites(t)
	for _, s := range suites {
		for _, r := range compare(t, s.Program, s.cases) {
			n.add(t, r)
		}
		for _, op := range s.operators {
			// A legal case passes every rule that its operator has.
			if !n.legalOperators[op.Spec.Name] {
				t.Errorf("no case of %s is legal for both", op.Spec.Name)
			}
		}
	}
	t.Logf("%d cases: %d legal for both, %d illegal for both, %d explained", n.cases, n.legal, n.illegal, n.explained)
	for i, d := range differences {
		t.Logf("%4d by %s: %s", n.byDifference[i], d.place, d.says)
		if n.byDifference[i] == 0 {
			t.Errorf("no case needs this explanation: %s", d.says)
		}
	}
	names := rulesOf(suites)
	for _, name := range names {
		if n.broken[name] == slices.Contains(outOfReach, name) {
			t.Errorf("whether a case breaks the rule %s is %v, which outOfReach contradicts", name, n.broken[name])
		}
	}
	unconfirmed := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return n.confirmed[name] })
	t.Logf("of %d rules, MLIR refuses a case that breaks only that one for all but %v", len(names), unconfirmed)
	for _, rule := range []string{"types", "rank", "shape", "level", "size", "constant", "enum"} {
		if !n.confirmed[rule] {
			t.Errorf("MLIR refuses no case that breaks the rule %s alone", rule)
		}
	}
}

func TestTheManualHasARowForEachDifference(t *testing.T) {
	// A row in which MLIR refuses what we accept says so in bold.
	var want []string
	for _, d := range differences {
		want = append(want, fmt.Sprint(d.place, d.adds != nil))
	}
	for _, d := range graphDifferences {
		want = append(want, fmt.Sprint(d.place, d.isLegal))
	}
	for _, d := range inferenceDifferences {
		want = append(want, fmt.Sprint(d.place, false))
	}
	_, section, _ := strings.Cut(testenv.ReadFile(t, testenv.Root(t, "docs", "mlir.md")), "\n## Where MLIR 22")
	var got []string
	for line := range strings.Lines(strings.ReplaceAll(section, "`", "")) {
		if cells := strings.Split(line, " | "); len(cells) == 3 && cells[0] != "| Place" {
			got = append(got,
				fmt.Sprint(strings.TrimPrefix(cells[0], "| "), strings.HasPrefix(cells[2], "**Refuses**")))
		}
	}
	if !slices.Equal(got, want) {
		t.Errorf("the rows of docs/mlir.md are\n%s\nand the tests have\n%s", strings.Join(got, "\n"),
			strings.Join(want, "\n"))
	}
}
