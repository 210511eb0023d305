package compare_test

import (
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/tosagen/tosagen/internal/dev/testenv"
	"github.com/tosagen/tosagen/internal/dev/testenv/testspec"
	"github.com/tosagen/tosagen/internal/review/compare"
	"github.com/tosagen/tosagen/internal/review/pseudocode"
	"github.com/tosagen/tosagen/internal/review/pseudocode/interpret"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/internal/rules/check"
	"github.com/tosagen/tosagen/internal/rules/compile"
	"github.com/tosagen/tosagen/internal/suite/search"
	"github.com/tosagen/tosagen/spec"
)

// mutant is a file with one small change in one ERROR_IF.
type mutant struct {
	line       int
	text, what string
}

var (
	errorIf = regexp.MustCompile(`(?m)^\s*(ERROR_IF\((?s:.*?)\))(;|\s*\n\s*(for|\n))`)
	// A comparison has spaces around it, and the brackets of a template have none.
	mutable      = regexp.MustCompile(`\s(<=?|>=?|[=!]=|&&|\|\|)\s|\b(\d+)\b`)
	replacements = map[string][]string{
		"<": {"<=", ">"}, "<=": {"<", "=="}, ">": {">=", "<"}, ">=": {">", "=="}, "==": {"!=", "<=", ">="},
		"!=": {"==", "<", ">"}, "&&": {"||"}, "||": {"&&"},
	}
)

// mutantsOf changes each comparison, number and connective of a file's ERROR_IFs in turn, and removes each ERROR_IF.
func mutantsOf(text string) []mutant {
	var mutants []mutant
	for _, statement := range errorIf.FindAllStringSubmatchIndex(text, -1) {
		start, end := statement[2], statement[3]
		add := func(from, to int, now string) {
			what := strings.Join(strings.Fields(text[start:from]+"«"+now+"»"+text[to:end]), " ")
			line := strings.Count(text[:start], "\n") + 1
			mutants = append(mutants, mutant{line, text[:from] + now + text[to:], what})
		}
		add(start, end, "{}")
		for _, match := range mutable.FindAllStringSubmatchIndex(text[start:end], -1) {
			from, to := start+max(match[2], match[4]), start+max(match[3], match[5])
			changes := replacements[text[from:to]]
			if n, err := strconv.Atoi(text[from:to]); err == nil {
				changes = []string{strconv.Itoa(n + 1), "(" + strconv.Itoa(n-1) + ")"}
			}
			for _, now := range changes {
				add(from, to, now)
			}
		}
	}
	return mutants
}

// mutationTest counts the mutants of a folder that get a new finding, and those that get none although they matter.
type mutationTest struct {
	*testing.T
	spec            *spec.Spec
	conditions      *compile.Conditions
	files           folder
	noticed, missed int
	harmless        int
}

func (m *mutationTest) run() {
	for _, path := range slices.Sorted(maps.Keys(m.files)) {
		mutants := mutantsOf(m.files[path])
		if mutants == nil {
			continue
		}
		original := m.partFor(path)
		known := compareWith(m, original.book(m, m.spec), m.conditions).Problems
		isNew := func(p pseudocode.Problem) bool {
			return !slices.ContainsFunc(known, func(k pseudocode.Problem) bool { return k.Subject == p.Subject })
		}
		for _, mutant := range mutants {
			mutated := maps.Clone(original)
			mutated[path] = mutant.text
			switch book := mutated.book(m, m.spec); {
			case slices.ContainsFunc(compareWith(m, book, m.conditions).Problems, isNew):
				m.noticed++
			case m.judgeDifferently(original.book(m, m.spec), book):
				m.missed++
				m.Logf("missed: %s:%d: %s", path, mutant.line, mutant.what)
			default:
				m.harmless++
				m.Logf("changes no verdict: %s:%d: %s", path, mutant.line, mutant.what)
			}
		}
	}
	m.Logf("%d mutants are noticed, %d are missed, and %d change no verdict", m.noticed, m.missed, m.harmless)
}

// partFor returns the library with one operator's file, or for a file of the library with a few operators that use it.
func (m *mutationTest) partFor(path string) folder {
	const mostUsers = 3
	kept := []string{path}
	for _, code := range m.compile(m.files.book(m, m.spec)).Operators() {
		isInFile := func(c *interpret.Check) bool { return c.Pos.File == path && c.Operator == "" && !c.IsRequire }
		if len(kept) <= mostUsers && slices.ContainsFunc(code.Checks(), isInFile) {
			kept = append(kept, code.Start.File)
		}
	}
	part := maps.Clone(m.files)
	maps.DeleteFunc(part, func(path, _ string) bool {
		return strings.HasPrefix(path, "operators/") && !slices.Contains(kept, path)
	})
	return part
}

func (m *mutationTest) compile(b compare.Book) *interpret.Program {
	revision := compile.New(b.Spec, compile.Options{Conditions: m.conditions})
	return interpret.Compile(b.Code, revision, interpret.Options{})
}

// judgeDifferently tells whether a mutant matters. It tries random operations, and so shares no aim with lint.
func (m *mutationTest) judgeDifferently(original, mutated compare.Book) bool {
	const operations = 5000
	old := m.compile(original)
	now := interpret.Compile(mutated.Code, old.Rules, interpret.Options{})
	for _, code := range old.Operators() {
		op, target := code.Rules, old.Rules.Largest()
		was, is, checker := code.On(target), now.Operator(op.Spec.Name).On(target), check.For(old.Rules, target)
		next := randomOperations(old.Rules, op)
		for range operations {
			o := next()
			differs := (was.Run(o).Verdict == interpret.Refused) != (is.Run(o).Verdict == interpret.Refused)
			if differs && !slices.ContainsFunc(checker.Check(o), isOfXML) {
				return true
			}
		}
	}
	return false
}

func isOfXML(v check.Violation) bool { return v.Rule != rules.RuleCondition }

// randomOperations returns generated tests with up to three numbers changed, and half of the time with their outputs
// inferred again.
func randomOperations(p *rules.Program, op *rules.Operator) func() rules.Operation {
	random, checker := rand.New(rand.NewPCG(1, 2)), check.For(p, p.Largest())
	tests := search.New(p, p.Largest(), op).Suite().Tests
	return func() rules.Operation {
		o := rules.Operation{Operator: op, Args: slices.Clone(tests[random.IntN(len(tests))].Args)}
		for range random.IntN(4) {
			i := random.IntN(len(o.Args))
			if arg := op.Arguments[i]; arg.Enum == nil {
				o.Args[i] = nudged(random, o.Args[i], arg.IsFlag())
			}
		}
		if inferred, ok := compare.WithInferredOutputs(checker, o); ok && random.IntN(2) == 0 {
			return inferred
		}
		return o
	}
}

func nudged(random *rand.Rand, v rules.Value, isFlag bool) rules.Value {
	nudge := func(numbers []int64) []int64 {
		numbers = slices.Clone(numbers)
		n := &numbers[random.IntN(len(numbers))]
		switch step := []int64{-2, -1, 1, 2, -32, 32}[random.IntN(6)]; {
		case isFlag:
			*n = 1 - *n
		case *n < 1<<40 && *n > -1<<40:
			*n += step
		}
		return numbers
	}
	switch {
	case len(v.Members) > 0:
		v.Members = slices.Clone(v.Members)
		member := &v.Members[random.IntN(len(v.Members))]
		*member = nudged(random, *member, false)
	case len(v.Numbers) > 0:
		v.Numbers = nudge(v.Numbers)
	case len(v.Dimensions) > 0 && len(v.Reals) == 0:
		v.Dimensions = nudge(v.Dimensions)
	}
	return v
}

func TestMutantsOfTheSmallFiles(t *testing.T) {
	testenv.Slow(t)
	m := mutationTest{T: t, spec: testspec.Small(t), conditions: smallConditions(t), files: smallFolder(t)}
	m.run()
	if m.missed > 0 || m.noticed < 40 {
		t.Errorf("%d mutants are noticed, and %d are missed", m.noticed, m.missed)
	}
}
