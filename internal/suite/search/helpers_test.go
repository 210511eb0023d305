package search

import (
	"fmt"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/tosagen/tosagen/internal/dev/testenv"
	"github.com/tosagen/tosagen/internal/dev/testenv/testspec"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/internal/rules/check"
	"github.com/tosagen/tosagen/internal/rules/compile"
	"github.com/tosagen/tosagen/spec"
)

const (
	conditionsPath  = "../../../conditions.yaml"
	examplePath     = "../../../examples/backend/npu.yaml"
	acceleratorPath = "testdata/microcontroller.yaml"
)

func TestMain(m *testing.M) {
	debug.SetGCPercent(800) // a search keeps little and drops much
	m.Run()
}

func builtin(t testing.TB) *rules.Program {
	t.Helper()
	return compile.New(testspec.Load(t, spec.BuiltinName), compile.Options{Conditions: compile.BuiltinConditions()})
}

func withConditions(s *spec.Spec, text string) (*rules.Program, error) {
	conditions, err := compile.ParseConditions(spec.Source{Name: "conditions.yaml", Data: []byte(text)})
	if err != nil {
		return nil, err
	}
	return compile.New(s, compile.Options{Conditions: conditions}), nil
}

func withBackend(s *spec.Spec, text string) (*rules.Program, error) {
	backend, err := compile.ParseBackend(s, spec.Source{Name: "device.yaml", Data: []byte(text)})
	if err != nil {
		return nil, err
	}
	return compile.New(s, compile.Options{Conditions: compile.BuiltinConditions(), Backend: backend}), nil
}

func device(t testing.TB, text string) *rules.Program {
	t.Helper()
	p, err := withBackend(testspec.Load(t, spec.BuiltinName), text)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func deviceAt(t testing.TB, path string) *rules.Program {
	t.Helper()
	return device(t, testenv.ReadFile(t, path))
}

// everything returns the target of a version at level 8K, with every profile and extension.
func everything(p *rules.Program, minor int) *spec.Target {
	target := p.Largest()
	target.Version.Minor, target.Level = minor, "8K"
	return target
}

func operators(p *rules.Program, names ...string) []*rules.Operator {
	var named []*rules.Operator
	for _, name := range names {
		named = append(named, p.Operator(name))
	}
	return named
}

// describe prints values as "i8[2 3] [1 1] {i8[2] i8[3]}", with "=" before the contents of a constant tensor.
func describe(values []rules.Value) string {
	var words []string
	for _, v := range values {
		word := v.Type.Short()
		switch v.Form {
		case rules.FormAbsent:
			word = "-"
		case rules.FormUnranked:
			word += "[*]"
		case rules.FormTensor:
			word += fmt.Sprint(v.Dimensions)
			if v.Constant {
				word += "="
			}
		case rules.FormList, rules.FormGraph:
			word = "{" + describe(v.Members) + "}"
		}
		if len(v.Reals) > 0 {
			word += fmt.Sprint(v.Reals)
		} else if len(v.Numbers) > 0 || v.Form == rules.FormInts {
			word += fmt.Sprint(v.Numbers)
		}
		words = append(words, word)
	}
	return strings.ReplaceAll(strings.Join(words, " "), fmt.Sprint(rules.Unknown), "?")
}

// broken names the rules of some violations, each once: "level" or "stride".
func broken(violations []check.Violation) string {
	var names []string
	for _, v := range violations {
		name := string(v.Rule)
		if v.Assertion != nil && v.Assertion.Condition != nil {
			name = v.Assertion.Name()
		}
		names = append(names, name)
	}
	return strings.Join(slices.Compact(names), " ")
}
