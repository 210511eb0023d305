//go:build mlir

package mlirproof

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/tosagen/tosagen/internal/dev/cases"
	"github.com/tosagen/tosagen/internal/dev/testenv"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/spec"
)

// result is both verdicts on one operation.
type result struct {
	cases.Case
	ours   []rules.Violation
	theirs string
}

// ruleName returns the name of a violation's condition, or else of its rule.
func ruleName(v rules.Violation) string {
	if v.Assertion != nil && v.Assertion.Condition != nil {
		return v.Assertion.Condition.Name
	}
	return string(v.Rule)
}

func brokenRules(violations []rules.Violation) []string {
	var names []string
	for _, v := range violations {
		names = append(names, ruleName(v))
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// judge returns the interpreter's verdict. As in MLIR, the constants that feed an operation count too.
func judge(p *rules.Program, c cases.Case) []rules.Violation {
	checker := p.For(c.Target)
	found := checker.Check(c.Operation)
	for _, v := range newProgram(c.Operation).constants {
		source := p.Operator("CONST")
		if isShape(v) {
			source = p.Operator("CONST_SHAPE")
		}
		found = append(found, checker.Check(rules.Operation{Operator: source, Args: []rules.Value{v, v}})...)
	}
	return found
}

// compare asks the interpreter and MLIR, which takes one target in a run.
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
	for _, target := range order {
		theirs := verdicts(t, testenv.Program(t, "mlir-opt-22"), target, byTarget[target])
		for i, c := range on(target, byTarget[target]...) {
			results = append(results, result{c, judge(p, c), theirs[i]})
		}
	}
	return results
}

func TestDump(t *testing.T) {
	f, _ := os.Create("/tmp/mlir-dump.tsv")
	defer f.Close()
	for _, s := range allSuites(t) {
		for _, r := range compare(t, s.Program, s.cases) {
			fmt.Fprintf(f, "%s\t%s\t%s\t%s\t%v\t%s\n", r.Operator.Model.Name, r.Target, strings.Join(brokenRules(r.ours), ","), r.theirs, r.ours, strings.ReplaceAll(mlirText(r.Operation, "f"), "\n", " "))
		}
	}
}
