package search

import (
	"cmp"
	"crypto/sha256"
	"flag"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/tosagen/tosagen/internal/dev/testenv"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/spec"
)

var update = flag.Bool("update", false, "rewrite "+digestPath)

const (
	digestPath   = "testdata/bounds.txt"
	digestHeader = `# The tests at the bounds of conditions.yaml and of the example device. "make bounds" refreshes it.
# Each line has a rule, its legal and illegal tests, and a hash of those with their violations.
`
)

// boundTests are tests by the rule at whose bounds they lie.
type boundTests map[string][]Test

// testsAtBounds returns the tests of the rules that are written in a file: the backend's if the program has one, and
// else the conditions. It passes over an assertion that an earlier operator has, word for word.
func testsAtBounds(p *rules.Program, target *spec.Target, operators []*rules.Operator, beyondFiles bool) boundTests {
	tests, seen := boundTests{}, map[string]bool{}
	for _, op := range operators {
		s := New(p, target, op)
		s.beyondFiles = beyondFiles
		written := slices.DeleteFunc(slices.Clone(s.constraints), func(c constraint) bool {
			isWritten := c.Condition != nil
			if p.Backend() != nil {
				isWritten = c.Rule == rules.RuleBackend
			}
			return !isWritten || seen[wording(c)]
		})
		if len(written) == 0 || s.findStarts().basic == nil {
			continue
		}
		c := s.newCollector()
		c.addStarts()
		tests["(no bound)"] = append(tests["(no bound)"], c.suite.Tests...)
		for _, constraint := range written {
			seen[wording(constraint)] = true
			before := len(c.suite.Tests)
			c.addAssertion(constraint)
			name := constraint.Name()
			if p.Backend() != nil {
				name = "(device) " + cmp.Or(name, "maxima")
			}
			tests[name] = append(tests[name], c.suite.Tests[before:]...)
		}
	}
	return tests
}

// wording returns an assertion with all that its names stand for, and the line that it comes from.
func wording(c constraint) string {
	var text strings.Builder
	fmt.Fprint(&text, c.Pos)
	walk(c.holds, func(e *rules.Expr) {
		if e.Kind != rules.KindArgument {
			fmt.Fprint(&text, e.Kind, e.Number)
		}
	})
	return text.String()
}

// hasDatedRule reports whether an operator has a condition that holds only for some versions.
func hasDatedRule(op *rules.Operator) bool {
	return slices.ContainsFunc(op.ByTarget, func(a *rules.Assertion) bool { return a.Condition != nil })
}

// A trial is some tests, and the target for which they were found.
type trial struct {
	target *spec.Target
	tests  boundTests
}

func trialsOfConditions(p *rules.Program) []trial {
	newest, oldest := everything(p, p.Spec.Version.Minor), everything(p, 0)
	dated := slices.DeleteFunc(p.Operators(), func(op *rules.Operator) bool { return !hasDatedRule(op) })
	return []trial{
		{newest, testsAtBounds(p, newest, p.Operators(), true)}, {oldest, testsAtBounds(p, oldest, dated, true)},
	}
}

func trialsOfDevice(p *rules.Program) []trial {
	return []trial{{p.Backend().Target, testsAtBounds(p, p.Backend().Target, p.Operators(), false)}}
}

func digest(trials []trial) string {
	all := boundTests{}
	for _, trial := range trials {
		for rule, tests := range trial.tests {
			all[rule] = append(all[rule], tests...)
		}
	}
	text := digestHeader
	for _, rule := range slices.Sorted(maps.Keys(all)) {
		hash, legal := sha256.New(), 0
		for _, test := range all[rule] {
			fmt.Fprintln(hash, describe(test.Args), test.Violations)
			legal += int(rules.Flag(test.Legal()))
		}
		if len(all[rule]) > 0 {
			text += fmt.Sprintf("%s %d %d %x\n", rule, legal, len(all[rule])-legal, hash.Sum(nil)[:4])
		}
	}
	return text
}

// A bound that moves by a slip changes the tests at it. TestTheSuiteNoticesEveryMovedBound shows that of each.
func TestBoundsAreThoseOfTheDigest(t *testing.T) {
	t.Parallel()
	got := digest(append(trialsOfConditions(builtin(t)), trialsOfDevice(deviceAt(t, examplePath))...))
	if *update {
		if err := os.WriteFile(digestPath, []byte(got), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	want := testenv.ReadFile(t, digestPath)
	if got == want {
		return
	}
	onlyIn := func(text, other string) string {
		lines := slices.Collect(strings.Lines(text))
		isShared := func(line string) bool { return strings.Contains(other, line) }
		return strings.Join(slices.DeleteFunc(lines, isShared), "")
	}
	t.Errorf("the tests at some bounds have changed, from\n%sto\n%sIf that is meant, run make bounds.",
		onlyIn(want, got), onlyIn(got, want))
}
