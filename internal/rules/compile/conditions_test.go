package compile_test

import (
	"slices"
	"testing"

	"github.com/tosagen/tosagen/internal/dev/cases"
	"github.com/tosagen/tosagen/internal/dev/testenv"
	"github.com/tosagen/tosagen/internal/dev/testenv/testspec"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/internal/rules/check"
	"github.com/tosagen/tosagen/internal/rules/compile"
	"github.com/tosagen/tosagen/spec"
)

func load(t testing.TB, revision string) *rules.Program {
	t.Helper()
	return compile.New(testspec.Load(t, revision), compile.Options{Conditions: compile.BuiltinConditions()})
}

// caseCount returns how many seeded cases a test takes: all of them in CI, and else a tenth.
func caseCount(all int) int {
	if testenv.RunsSlowTests() {
		return all
	}
	return all / 10
}

// A legal operation passes every assertion of its operator, so only the failures have to be counted.
func TestEveryConditionHoldsOnALegalOperationAndFailsOnANearOne(t *testing.T) {
	testenv.Slow(t)
	p := load(t, spec.BuiltinName)
	g := cases.New(p, 1)
	names, assertions := map[string]bool{}, 0
	for _, op := range p.Operators() {
		unseen := slices.DeleteFunc(slices.Clone(op.Assertions), func(a *rules.Assertion) bool {
			return a.Condition == nil
		})
		assertions += len(unseen)
		note := func(c cases.Case) {
			for _, v := range check.For(p, c.Target).Check(c.Operation) {
				if i := slices.Index(unseen, v.Assertion); i >= 0 {
					names[v.Assertion.Condition.Name] = true
					unseen = slices.Delete(unseen, i, i+1)
				}
			}
		}
		for round := 0; round < 1000 && len(unseen) > 0; round++ {
			c, _ := g.Legal(op)
			if found := check.For(p, c.Target).Check(c.Operation); found != nil {
				t.Fatalf("%s\nis legal, but got %v", c.Line(), found)
			}
			if round%2 == 1 {
				c = g.Forget(c) // some conditions stand in for others where something is unknown
			}
			note(g.Near(c))
		}
		// Search finds what chance has not.
		for i := 0; i < len(g.Targets) && len(unseen) > 0; i++ {
			for _, c := range cases.AtBounds(p, g.Targets[i], op) {
				note(c)
			}
		}
		// Search gives no fraction to a whole type, and chance seldom does.
		for round := 0; round < 20_000 && len(unseen) > 0; round++ {
			c, _ := g.Legal(op)
			note(g.Near(c))
		}
		for _, a := range unseen {
			t.Errorf("%s: %s never fails: %s", op.Spec.Name, a.Condition.Name, a)
		}
	}
	for _, name := range compile.BuiltinConditions().Names() {
		if !names[name] {
			t.Errorf("the condition %s fails for no operator", name)
		}
	}
	t.Logf("%d conditions give %d assertions", len(names), assertions)
}

func TestLegalOperationsStayLegalWhenLessIsKnown(t *testing.T) {
	for _, revision := range append([]string{spec.BuiltinName}, testenv.Versioned...) {
		t.Run(revision, func(t *testing.T) {
			p := load(t, revision)
			g := cases.New(p, 2)
			for _, op := range p.Operators() {
				for range caseCount(40) {
					c, ok := g.Legal(op)
					if !ok {
						t.Fatalf("no target offers %s", op.Spec.Name)
					}
					for range 3 {
						if found := check.For(p, c.Target).Check(c.Operation); found != nil {
							t.Fatalf("%s\nis legal, but got %v", c.Line(), found)
						}
						c = g.Forget(c)
					}
				}
			}
		})
	}
}

// If an operation fails while a part of it is unknown, it must fail whatever that part is.
func TestUnknownCausesNoViolation(t *testing.T) {
	p := load(t, spec.BuiltinName)
	g := cases.New(p, 3)
	for _, c := range g.Many(caseCount(200)) {
		if check.For(p, c.Target).Check(c.Operation) != nil {
			continue
		}
		vague := g.Forget(c)
		if found := check.For(p, c.Target).Check(vague.Operation); found != nil {
			t.Errorf("%s\npasses, but\n%s\ngets %v", c.Line(), vague.Line(), found)
		}
	}
}

func TestEveryConditionBinds(t *testing.T) {
	// That revision limits an input that two operators do not have.
	want := map[string]int{"1.1-efc88a1": 4}
	for _, revision := range append([]string{spec.BuiltinName, "1.1-matmul"}, testenv.Versioned...) {
		t.Run(revision, func(t *testing.T) {
			if got := load(t, revision).Unchecked(); len(got) != want[revision] {
				t.Errorf("got %v", got)
			}
		})
	}
}
