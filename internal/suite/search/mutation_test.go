package search

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"go.yaml.in/yaml/v4"

	"github.com/tosagen/tosagen/internal/dev/testenv"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/internal/rules/check"
	"github.com/tosagen/tosagen/spec"
)

// A mutant is a file with one number moved by one, or one comparison made strict or lax.
type mutant struct {
	name      string // "rescale-shift require: 62 #1 to 63", for the first 62 under that key
	context   string // the changed expression
	text      string
	operators []string // those of its item; nil for all
}

// wordKeys hold words, or what lint is to know of the specification. A number in them is no bound.
var wordKeys = []string{
	"format", "name", "note", "message", "reason", "since", "until", "target", "operators",
	"departures", "implied", "written-for", "former-names",
}

var mutable = regexp.MustCompile(`\b\d+\b|[<>]=?`)

func replacements(token string) []string {
	if n, err := strconv.Atoi(token); err == nil {
		return []string{fmt.Sprint(n + 1), fmt.Sprint(n - 1)}
	}
	if strict, isLax := strings.CutSuffix(token, "="); isLax {
		return []string{strict}
	}
	return []string{token + "="}
}

func mutantsOf(t *testing.T, path string) []mutant {
	t.Helper()
	var file yaml.Node
	if err := yaml.Unmarshal([]byte(testenv.ReadFile(t, path)), &file); err != nil {
		t.Fatal(err)
	}
	var mutants []mutant
	counts := map[string]int{}
	mutate := func(scalar *yaml.Node, m mutant) {
		written := scalar.Value
		for _, at := range mutable.FindAllStringIndex(written, -1) {
			token := written[at[0]:at[1]]
			counts[m.name+token]++
			for _, replacement := range replacements(token) {
				scalar.Value = written[:at[0]] + replacement + written[at[1]:]
				text, err := yaml.Marshal(&file)
				if err != nil {
					t.Fatal(err)
				}
				name := fmt.Sprintf("%s: %s #%d to %s", m.name, token, counts[m.name+token], replacement)
				mutants = append(mutants, mutant{name, scalar.Value, string(text), m.operators})
			}
		}
		scalar.Value = written
	}
	eachExpression(file.Content[0], mutant{}, mutate)
	return mutants
}

// eachExpression visits the scalars under a node, each with the name of its rule or first operator, and of its key.
func eachExpression(node *yaml.Node, m mutant, visit func(*yaml.Node, mutant)) {
	switch node.Kind {
	case yaml.ScalarNode:
		visit(node, m)
	case yaml.SequenceNode:
		for _, item := range node.Content {
			eachExpression(item, m, visit)
		}
	case yaml.MappingNode:
		for pair := range slices.Chunk(node.Content, 2) {
			switch key, value := pair[0].Value, pair[1]; {
			case key == "operators" && value.Decode(&m.operators) == nil:
				m.name = m.operators[0]
			case key == "name" && m.name != "":
				m.name = value.Value
			case key == "operators":
				m.name = value.Value
			}
		}
		for pair := range slices.Chunk(node.Content, 2) {
			if inner := m; !slices.Contains(wordKeys, pair[0].Value) {
				if pair[1].Kind == yaml.ScalarNode {
					inner.name = strings.TrimSpace(m.name + " " + pair[0].Value)
				}
				eachExpression(pair[1], inner, visit)
			}
		}
	}
}

func (m mutant) touches(op *spec.Operator) bool {
	return m.operators == nil || slices.Contains(m.operators, op.Name)
}

// What a mutant changes of some tests.
const (
	nothing = iota
	words   // a message, or a later violation
	verdict
)

// effect judges tests again, by another program.
func (m mutant) effect(other *rules.Program, trials []trial) (effect int, witness Test) {
	for _, trial := range trials {
		checker := check.For(other, trial.target)
		for _, rule := range slices.Sorted(maps.Keys(trial.tests)) {
			for _, test := range trial.tests[rule] {
				if !m.touches(test.Operator.Spec) {
					continue
				}
				op := other.Operator(test.Operator.Spec.Name)
				got := checker.Check(rules.Operation{Operator: op, Args: test.Args})
				if (len(got) == 0) != test.Legal() {
					return verdict, test
				}
				isSame := func(a, b check.Violation) bool { return a.String() == b.String() }
				if !slices.EqualFunc(got, test.Violations, isSame) {
					effect, witness = words, test
				}
			}
		}
	}
	return effect, witness
}

// suitesFor returns what tosagen tests writes for the targets of some trials.
func suitesFor(p *rules.Program, trials []trial) []trial {
	var suites []trial
	for _, t := range trials {
		suites = append(suites, trial{t.target, boundTests{"": Find(p, t.target, nil).Tests}})
	}
	return suites
}

func TestTheSuiteNoticesEveryMovedBound(t *testing.T) {
	testenv.Slow(t)
	p, example := builtin(t), deviceAt(t, examplePath)
	harmless := map[string]bool{}
	for line := range strings.Lines(testenv.ReadFile(t, "testdata/harmless.txt")) {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			harmless[line] = true
		}
	}
	for _, file := range []original{
		{Program: p, path: conditionsPath, compile: withConditions, digested: trialsOfConditions(p)},
		{Program: example, path: examplePath, compile: withBackend, digested: trialsOfDevice(example)},
	} {
		file.tryMutants(t, harmless)
	}
	for name := range harmless {
		t.Errorf("harmless.txt lists %s, which is noticed or no longer there", name)
	}
}

// An original is a file as it is, with its tests.
type original struct {
	*rules.Program
	path     string
	compile  func(*spec.Spec, string) (*rules.Program, error)
	digested []trial
	suites   []trial
}

const changesNothing = "change nothing"

// tryMutants fails unless each mutant is noticed or harmless, and takes the harmless ones off their list.
func (o original) tryMutants(t *testing.T, harmless map[string]bool) {
	t.Helper()
	o.suites = suitesFor(o.Program, o.digested)
	var counting sync.Mutex
	counts := map[string]int{}
	var workers sync.WaitGroup
	for part := range slices.Chunk(mutantsOf(t, o.path), 100) {
		workers.Go(func() {
			for _, m := range part {
				outcome := o.outcome(t, m)
				counting.Lock()
				counts[outcome]++
				if outcome == changesNothing && !harmless[m.name] {
					t.Errorf("nothing notices %s\n%s", m.name, m.context)
				} else if outcome == changesNothing {
					delete(harmless, m.name)
				}
				counting.Unlock()
			}
		})
	}
	workers.Wait()
	for _, outcome := range slices.Sorted(maps.Keys(counts)) {
		t.Logf("%s: %d mutants %s", o.path, counts[outcome], outcome)
	}
}

func (o original) outcome(t *testing.T, m mutant) string {
	t.Helper()
	mutated, err := o.compile(o.Spec, m.text)
	if err != nil {
		return "are refused"
	}
	inSuite, _ := m.effect(mutated, o.suites)
	inDigest, _ := m.effect(mutated, o.digested)
	if inDigest == nothing && inSuite != nothing {
		t.Errorf("the digest misses %s\n%s", m.name, m.context)
	}
	if inSuite == verdict {
		return "change a verdict"
	}
	m.confirmSameVerdicts(t, o.Program, mutated, o.digested[0].target, false)
	if inDigest == verdict {
		return "change a verdict only beyond files"
	}
	m.confirmSameVerdicts(t, o.Program, mutated, o.digested[0].target, true)
	if inDigest == words {
		return "change a message or a later violation"
	}
	return changesNothing
}

// confirmSameVerdicts searches at the mutant's own bounds for a verdict that the tests of the unchanged file miss.
func (m mutant) confirmSameVerdicts(t *testing.T, p, mutated *rules.Program, target *spec.Target, beyondFiles bool) {
	t.Helper()
	i := slices.IndexFunc(mutated.Spec.Operators, m.touches)
	if i < 0 {
		return
	}
	first := mutated.Spec.Operators[i].Name
	own := []trial{{target, testsAtBounds(mutated, target, operators(mutated, first), beyondFiles)}}
	if effect, witness := m.effect(p, own); effect == verdict {
		t.Errorf("%s\n%s\nchanges no verdict of the suite, but that of %s", m.name, m.context, describe(witness.Args))
	}
}
