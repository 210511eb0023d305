package gen_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/tosagen/tosagen/gen"
	"github.com/tosagen/tosagen/internal/dev/cases"
	"github.com/tosagen/tosagen/internal/dev/testenv"
	"github.com/tosagen/tosagen/internal/rules/compile"
	"github.com/tosagen/tosagen/spec"
)

// ruleWriter writes rules for TRANSPOSE that mean nothing. They repeat their parts, nest loops and shadow names, since
// that is where a language could put a local in the wrong place.
type ruleWriter struct {
	random          *rand.Rand
	numbers, truths []string // those that are in scope
}

func (w ruleWriter) with(number string) ruleWriter {
	w.numbers = append(slices.Clone(w.numbers), number, number, number)
	return w
}

// loop returns "name in list", and the writer for its body. Its names are those that generated code has uses for.
func (w ruleWriter) loop() (string, ruleWriter) {
	name := oneOf(w.random, "i", "count", "value", "c", "range", "total")
	list := oneOf(w.random, "shape(input1)", "shape(output)", "perms", "axes(input1)", "shape(input1)[1:]", "tail",
		"broadcast(shape(input1), tail)")
	return name + " in " + list, w.with(name)
}

func (w ruleWriter) number(depth int) string {
	if depth == 0 {
		return oneOf(w.random, w.numbers...)
	}
	a, b := w.number(depth-1), w.number(w.random.IntN(depth))
	switch w.random.IntN(8) {
	case 0:
		return fmt.Sprintf("if(%s, %s, %s)", w.truth(depth-1), a, b)
	case 1:
		return fmt.Sprintf("%s(%s, %s)", oneOf(w.random, "min", "max", "known"), a, b)
	case 2:
		loop, body := w.loop()
		return fmt.Sprintf("%s(%s for %s)", oneOf(w.random, "sum", "product"), body.number(depth-1), loop)
	case 3:
		return fmt.Sprintf("shape(input1)[%s]", a)
	case 4:
		return fmt.Sprintf("(%s * %[1]s - %s / %[1]s)", a, b)
	case 5:
		return fmt.Sprintf("if(%s == 1, 7, if(%[1]s == 2, 0, 3))", b)
	}
	return fmt.Sprintf("(%s %s %s)", a, oneOf(w.random, "+", "-", "*", "/", "%"), b)
}

func (w ruleWriter) truth(depth int) string {
	choice := w.random.IntN(9)
	switch {
	case depth == 0 && choice < 2 && w.truths != nil:
		return oneOf(w.random, w.truths...)
	case depth == 0 || choice < 2:
		comparison := oneOf(w.random, "==", "!=", "<", "<=", ">", ">=")
		return fmt.Sprint(w.number(depth), " ", comparison, " ", w.number(depth/2))
	case choice == 2:
		return fmt.Sprintf("%s(%s)", oneOf(w.random, "!", "may", "!may"), w.truth(depth-1))
	case choice == 3:
		return fmt.Sprintf("is_unknown(%s)", w.number(depth-1))
	case choice < 6:
		loop, body := w.loop()
		filter := oneOf(w.random, "", " if "+body.truth(0))
		return fmt.Sprintf("%s(%s for %s%s)", oneOf(w.random, "all", "any"), body.truth(depth-1), loop, filter)
	}
	return fmt.Sprintf("(%s %s %s)", w.truth(depth-1), oneOf(w.random, "&&", "||"), w.truth(depth-1))
}

func randomRules(seed uint64, count int) string {
	w := ruleWriter{
		random:  rand.New(rand.NewPCG(seed, seed)),
		numbers: strings.Fields("0 1 2 rank(input1) perms[0] shape(input1)[0] shape(output)[-1] MAX_RANK"),
	}
	var file strings.Builder
	file.WriteString("format: 1\nconditions:\n- operators: [TRANSPOSE]\n  let:\n    tail: shape(output)[1:]\n")
	for _, name := range []string{"values", "needs", "name", "holds"} {
		fmt.Fprintf(&file, "    %s: %q\n    is_%[1]s: %[3]q\n", name, w.number(1), w.truth(1))
		w.numbers, w.truths = append(w.numbers, name), append(w.truths, "is_"+name)
	}
	file.WriteString("  rules:\n")
	for i := range count {
		fmt.Fprintf(&file, "  - name: rule-%d\n", i)
		body, loops := w, make([]string, i%3)
		for j := range loops {
			loops[j], body = body.loop()
		}
		if len(loops) > 0 {
			fmt.Fprintf(&file, "    for: %q\n", strings.Join(loops, ", "))
		}
		fmt.Fprintf(&file, "    if: %q\n    require: %q\n", body.truth(1), body.truth(3))
		fmt.Fprintf(&file, "    message: \"{%s} and {%s}\"\n", body.number(2), body.number(0))
	}
	return file.String()
}

func randomRulesSuite(t *testing.T, seed uint64) validatorSuite {
	t.Helper()
	const count = 60
	source := spec.Source{Name: "random.yaml", Data: []byte(randomRules(seed, count))}
	conditions, err := compile.ParseConditions(source)
	if err != nil {
		t.Fatal(err)
	}
	s := load(t, spec.BuiltinName)
	for _, op := range s.Operators {
		if op.Name != "TRANSPOSE" {
			s = s.Without(op.Name)
		}
	}
	p := compile.New(s, compile.Options{Conditions: conditions})
	if unchecked := p.Unchecked(); len(unchecked) > count/2 { // some are past the limits on loops and terms
		t.Fatalf("%d rules are not checked: %v", len(unchecked), unchecked[0])
	}
	suite := validatorSuite{spec: s, options: gen.Options{Conditions: source}}
	suite.questions, suite.answers = cases.Questions(t, p, cases.New(p, seed).Many(200))
	if broken := strings.Count(strings.Join(suite.answers, ""), ": condition: "); broken < len(suite.answers) {
		t.Fatalf("only %d rules are broken in %d answers", broken, len(suite.answers))
	}
	return suite
}

func TestRandomRulesMeanTheSameInEveryLanguage(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	for seed := range uint64(3) {
		suite := randomRulesSuite(t, seed)
		probes := []string{
			testenv.BuildCaseProbe(t, must(t)(gen.Go(suite.spec, gen.GoOptions{Options: suite.options}))),
			pythonProbe(t, suite.spec, suite.options),
		}
		if seed == 0 {
			probes = append(probes, plainCPP.run(t, cppFolder(t, suite.spec, suite.options), "probe_check.cpp"))
		}
		for _, probe := range probes {
			cases.Hold(t, probe, suite.questions, suite.answers)
		}
	}
}
