package model

import (
	"errors"
	"io"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tosagen/tosagen/internal/dev/testenv"
	"github.com/tosagen/tosagen/internal/model/graph"
	"github.com/tosagen/tosagen/internal/model/report"
	"github.com/tosagen/tosagen/spec"
)

func example(t testing.TB, name string) string {
	return testenv.ReadFile(t, testenv.Root(t, "examples", "models", name))
}

func seeds(t testing.TB) []string {
	all := []string{example(t, "classifier.mlir"), example(t, "running-total.json")}
	for _, file := range ownModels(t) {
		model, _, _ := strings.Cut(string(file.Data), "//> ")
		all = append(all, model)
	}
	return all
}

// checkAnyFile wants a refusal, or a verdict that agrees with those on its own smallest targets. It reports whether
// there was a verdict.
func checkAnyFile(t *testing.T, c court, contents string) bool {
	result := c.try(contents, "")
	if err := report.WriteJSON(io.Discard, []report.Result{result}); err != nil {
		t.Fatal(err)
	}
	if result.Err != nil {
		if !errors.As(result.Err, new(*graph.Error)) {
			t.Fatalf("%q gives an error that is no refusal: %v", contents, result.Err)
		}
		return false
	}
	v := result.Verdict
	if v.Target == nil && v.Legal() != (len(v.Smallest) > 0) {
		t.Fatalf("%q gives\n%s", contents, text(result))
	}
	for _, target := range v.Smallest {
		if again := c.try(contents, target.String()); again.Err != nil || !again.Verdict.Legal() {
			t.Fatalf("%q fails on its smallest target:\n%s", contents, text(again))
		}
	}
	return true
}

func FuzzVerdict(f *testing.F) {
	for _, seed := range append(seeds(f), example(f, "running-total.tosa")) {
		f.Add(seed)
	}
	c := newCourt(f, spec.BuiltinName)
	f.Fuzz(func(t *testing.T, contents string) { checkAnyFile(t, court{t, c.spec, c.judge}, contents) })
}

// A word in place of another of its kind leaves a model readable, so that the judge meets it.
func TestSeededMutations(t *testing.T) {
	c, random, all := newCourt(t, spec.BuiltinName), rand.New(rand.NewPCG(1, 2)), seeds(t)
	extremes := []string{"0", "2147483648", "9223372036854775807", "!tosa.shape<0>", "tensor<*xi8>", "tensor<i1>"}
	corpus := strings.Join(slices.Concat(all, extremes), " ")
	verdicts := 0
	for _, kind := range []string{`\b\d+`, `tosa\.[a-z_]+ `, `%\w+`, `tensor<\S*?>|!tosa.shape<\d+>`, `"\w+"`} {
		pattern := regexp.MustCompile(kind)
		words := pattern.FindAllString(corpus, -1)
		for range 600 {
			model := all[random.IntN(len(all))]
			if own := pattern.FindAllString(model, -1); own != nil {
				old, other := own[random.IntN(len(own))], words[random.IntN(len(words))]
				if checkAnyFile(t, c, strings.Replace(model, old, other, random.IntN(4)-1)) {
					verdicts++
				}
			}
		}
	}
	whole := example(t, "running-total.tosa")
	for at := range len(whole) {
		if checkAnyFile(t, c, whole[:at]+string([]byte{whole[at] ^ 1<<random.IntN(8)})+whole[at+1:]) {
			verdicts++
		}
	}
	if verdicts < 2000 {
		t.Errorf("only %d of the mutants got a verdict", verdicts)
	}
}
