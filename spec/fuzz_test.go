package spec_test

import (
	"errors"
	"regexp"
	"testing"

	"pgregory.net/rapid"

	"github.com/tosagen/tosagen/internal/dev/testenv"
	"github.com/tosagen/tosagen/spec"
)

// checkLoad wants either faults that all have a place, or a model whose tuples are whole.
func checkLoad(t rapid.TB, xml string, schema spec.Source) {
	s, err := parse(xml, schema)
	if err != nil {
		found, _ := errors.AsType[spec.Diagnostics](err)
		if len(found) == 0 || found[0].Pos.Line < 1 || found[0].Pos.Column < 1 {
			t.Fatalf("a fault with no place: %v", err)
		}
		return
	}
	for _, op := range s.Operators {
		for _, tuple := range op.Tuples() {
			if len(tuple.Types) != len(op.Symbols) {
				t.Fatalf("%s has the tuple %s for %s", op, tuple, op.Symbols)
			}
			for _, alternative := range tuple.Requires {
				if alternative.Deduce || len(alternative.Names()) == 0 {
					t.Fatalf("%s offers %s under %q", op, tuple, alternative)
				}
			}
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(testenv.Small(f))
	for _, fault := range faults {
		f.Add(testenv.Small(f, fault.old, fault.broken))
	}
	f.Fuzz(func(t *testing.T, xml string) {
		checkLoad(t, xml, spec.Source{})
		checkLoad(t, xml, anySchema)
	})
}

// Swapping words keeps the XML well-formed, and so reaches further than changing bytes does.
func TestSwappedWordsNeverBreakTheLoader(t *testing.T) {
	original, schema := testenv.Small(t), withBuiltinTypes(t)
	values := regexp.MustCompile(`"[^"]*"`).FindAllStringIndex(original, -1)[2:]
	rapid.Check(t, func(t *rapid.T) {
		to, from := rapid.SampledFrom(values).Draw(t, "to"), rapid.SampledFrom(values).Draw(t, "from")
		checkLoad(t, original[:to[0]]+original[from[0]:from[1]]+original[to[1]:], schema)
	})
}

func FuzzParseTarget(f *testing.F) {
	s := builtin(f)
	f.Add("TOSA-1.0+INT+int16+8k")
	f.Add("tosa_1.01.7+pro_fp+EXT-MX-COMMON+cf")
	f.Fuzz(func(t *testing.T, text string) {
		target, err := s.ParseTarget(text)
		if err != nil {
			return
		}
		if again, err := s.ParseTarget(target.String()); err != nil || again.String() != target.String() {
			t.Fatalf("%q reads as %s, and that as %v, %v", text, target, again, err)
		}
	})
}

func FuzzResolve(f *testing.F) {
	operators := builtin(f).Operators
	for i, op := range operators {
		for _, arg := range op.Arguments {
			for _, limit := range arg.Limits {
				f.Add(uint8(i), limit.Value+" + (2*1)")
			}
		}
	}
	f.Fuzz(func(t *testing.T, index uint8, text string) {
		op := operators[int(index)%len(operators)]
		e, err := op.Resolve(nil, text)
		if err != nil {
			return
		}
		if again, err := op.Resolve(nil, e.Text); err != nil || describe(again) != describe(e) {
			t.Fatalf("%q reads as %s, but its text %q does not: %v", text, describe(e), e.Text, err)
		}
	})
}
