package check_test

import (
	"testing"

	"github.com/tosagen/tosagen/internal/dev/cases"
	"github.com/tosagen/tosagen/internal/dev/testenv/testspec"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/internal/rules/check"
	"github.com/tosagen/tosagen/internal/rules/compile"
	"github.com/tosagen/tosagen/spec"
)

func TestAGroupIsAvailableToTheSameTargets(t *testing.T) {
	p := compile.New(testspec.Load(t, spec.BuiltinName), compile.Options{Conditions: compile.BuiltinConditions()})
	g := cases.New(p, 1)
	var operations []rules.Operation
	for _, op := range p.Operators() {
		for range 3 {
			legal, _ := g.Legal(op)
			for range 20 {
				operations = append(operations, legal.Operation, g.Near(legal).Operation)
			}
		}
	}
	firsts, groupOf := check.GroupByAvailability(operations)
	if len(firsts) > len(operations)/3 {
		t.Errorf("%d operations make %d groups", len(operations), len(firsts))
	}
	for _, target := range g.Targets {
		checker := check.For(p, target)
		for i, o := range operations {
			if first := firsts[groupOf[i]]; checker.IsAvailable(o) != checker.IsAvailable(first) {
				t.Fatalf("one group has\n%s\n%s", cases.Case{Target: target, Operation: o}.Line(),
					cases.Case{Target: target, Operation: first}.Line())
			}
		}
	}
}
