//go:build mlir

package mlirproof

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/tosagen/tosagen/gen"
	"github.com/tosagen/tosagen/internal/dev/testenv"
	"github.com/tosagen/tosagen/internal/dev/testenv/testspec"
	"github.com/tosagen/tosagen/spec"
)

type violation struct{ Rule, Argument, Message string }

// result is both verdicts on one operation.
type result struct {
	operation
	target *spec.Target
	ours   []violation
	theirs string
}

// ask returns the generated package's verdicts. As in MLIR, the constants that feed an operation count too.
func ask(t *testing.T, probe string, target *spec.Target, operations []operation) [][]violation {
	t.Helper()
	var questions []string
	var owners []int
	add := func(owner int, op string, args ...value) {
		line, err := json.Marshal(map[string]any{"Target": target.String(), "Op": op, "Args": args})
		if err != nil {
			t.Fatal(err)
		}
		questions, owners = append(questions, string(line)), append(owners, owner)
	}
	for i, o := range operations {
		add(i, o.op.Name, o.args...)
		for _, v := range newProgram(o).constants {
			add(i, map[string]string{"tensor": "CONST", "ints": "CONST_SHAPE"}[v.Form], v, v)
		}
	}
	all := make([][]violation, len(operations))
	for i, answer := range testenv.Ask(t, probe, questions) {
		var found []violation
		if err := json.Unmarshal([]byte(answer), &found); err != nil {
			t.Fatal(err)
		}
		all[owners[i]] = append(all[owners[i]], found...)
	}
	return all
}

// mlirWords are what MLIR's message holds when it rejects an operation for the same reason as we do.
var mlirWords = map[string][]string{
	"level": {"failed level check"}, "size": {"failed level check"}, "constant": {"compile time resolvable"},
	"enum": {"failed attribute check"}, "target": {"requires any of"},
}

// agrees reports whether the verdicts are the same and, where MLIR's words tell, whether the reasons are.
func (r result) agrees() bool {
	if len(r.ours) == 0 || r.theirs == "" {
		return len(r.ours) == 0 && r.theirs == ""
	}
	return slices.ContainsFunc(r.ours, func(v violation) bool {
		words := mlirWords[v.Rule]
		// A message that names no operator would be about the program's syntax.
		return words == nil && strings.Contains(r.theirs, "'tosa.") || slices.ContainsFunc(words, func(w string) bool { return strings.Contains(r.theirs, w) })
	})
}

func TestTheGeneratedValidatorAgainstMLIR(t *testing.T) {
	opt, s := testenv.Program(t, "mlir-opt-22"), testspec.Load(t, "v1.0.2")
	source, err := gen.Go(s, gen.GoOptions{})
	if err != nil {
		t.Fatal(err)
	}
	probe, random := testenv.BuildProbe(t, string(source)), rand.New(rand.NewPCG(5, 5))
	var results []result
	compare := func(target *spec.Target, operations []operation) {
		ours, theirs := ask(t, probe, target, operations), verdicts(t, opt, target, operations)
		for i, o := range operations {
			results = append(results, result{o, target, ours[i], theirs[i]})
		}
	}
	for _, text := range targets {
		target := parseTarget(t, s, text)
		compare(target, append(typeCases(s, random), ruleCases(s, target, random)...))
	}
	add := s.Operator("ADD")
	for _, extension := range s.Extensions {
		for _, profile := range s.Profiles {
			compare(&spec.Target{Version: s.Version, Profiles: []string{profile.Name}, Extensions: []string{extension.Name}, Level: "8K"},
				[]operation{build(add, add.Signatures()[0].Types, nil)})
		}
	}
	compare(&spec.Target{Version: s.Version, Level: "8K"}, []operation{build(add, add.Signatures()[0].Types, nil)})
	report(t, s, results)
}

func parseTarget(t *testing.T, s *spec.Spec, text string) *spec.Target {
	t.Helper()
	target, err := s.ParseTarget(text)
	if err != nil {
		t.Fatal(err)
	}
	return target
}

func report(t *testing.T, s *spec.Spec, results []result) {
	t.Helper()
	rejected, accepted, explained := map[string]int{}, map[string]int{}, make([]int, len(disagreements))
	legal, unexplained := 0, 0
	for _, r := range results {
		switch kind := slices.IndexFunc(disagreements, func(d disagreement) bool { return d.covers(r) }); {
		case r.agrees() && r.theirs == "":
			legal++
			accepted[r.op.Name]++
		case r.agrees():
			if !slices.ContainsFunc(r.ours, func(v violation) bool { return v.Rule != r.ours[0].Rule }) {
				rejected[r.ours[0].Rule]++
			}
		case kind >= 0:
			explained[kind]++
		default:
			unexplained++
			t.Errorf("%s on %s\nours: %v\nMLIR: %s\n%.600s", r.op, r.target, r.ours, r.theirs, r.text("f"))
		}
	}
	fmt.Printf("%d cases, %d unexplained\n%d legal for both; illegal for both, by the only rule broken: %v\n", len(results), unexplained, legal, rejected)
	for i, d := range disagreements {
		fmt.Printf("%5d explained: %s\n", explained[i], d.fact)
		if explained[i] == 0 {
			t.Errorf("no case needs this explanation: %s", d.fact)
		}
	}
	// A legal case of an operator passes every rule that the operator has.
	for _, op := range s.Operators {
		if accepted[op.Name] == 0 {
			t.Errorf("no legal case of %s", op)
		}
	}
	for _, rule := range []string{"target", "types", "rank", "shape", "level", "size", "constant", "enum"} {
		if rejected[rule] == 0 {
			t.Errorf("no case fails by the rule %s alone", rule)
		}
	}
	if len(results) < 5000 {
		t.Error("fewer than 5,000 cases")
	}
}
