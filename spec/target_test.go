package spec_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tosagen/tosagen/internal/dev/testenv"
	"github.com/tosagen/tosagen/spec"
)

func builtin(t testing.TB) *spec.Spec {
	t.Helper()
	s, err := spec.Load(spec.BuiltinName, "")
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestParseTarget(t *testing.T) {
	s := builtin(t)
	for _, spelling := range testenv.TargetSpellings(t) {
		got, err := s.ParseTarget(spelling.Text)
		if spelling.Target == "" {
			if err == nil || !strings.Contains(err.Error(), spelling.Error) {
				t.Errorf("%q: got %v, want the error %s", spelling.Text, err, spelling.Error)
			}
		} else if err != nil || got.String() != spelling.Target {
			t.Errorf("%q: got %v, %v; want %s", spelling.Text, got, err, spelling.Target)
		}
	}
}

func TestWhatTargetsGet(t *testing.T) {
	for _, revision := range []string{spec.BuiltinName, "v1.0.2", "1.1-2961168"} {
		t.Run(revision, func(t *testing.T) {
			s := builtin(t)
			if revision != spec.BuiltinName {
				s = corpus(t, revision)
			}
			for text, want := range map[string][2]int{"TOSA-1.0+INT": {55, 130}, "TOSA-1.0+INT+int16": {55, 148}, "TOSA-1.0+FP": {60, 150}} {
				target, err := s.ParseTarget(text)
				if err != nil {
					t.Fatal(err)
				}
				narrowed := s.Narrow(target)
				got := [2]int{len(narrowed.Operators), 0}
				for _, op := range narrowed.Operators {
					got[1] += len(op.Signatures())
				}
				if got != want {
					t.Errorf("%s gets %v operators and tuples, want %v", text, got, want)
				}
			}
		})
	}
}

func TestOffersLeaveOutWhatOnlyAsksMore(t *testing.T) {
	s := small(t, `<typesupport mode="words"`, `
	  <typesupport mode="later" in_out_t="i16_t" version_added="1.1"><op_profile name="EXT-INT16"/><op_profile name="PRO-FP"/></typesupport>
	  <typesupport mode="more" in_out_t="i16_t" version_added="1.0"><op_profile name="EXT-INT16" and_name="EXT-DYNAMIC"/></typesupport>
	  <typesupport mode="words"`)
	if got, want := fmt.Sprint(s.Operator("FLIP").Signatures()[1].Offers()), "[PRO-FP (1.1) EXT-INT16 (1.0)]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestWithoutLeavesTheOriginalWhole(t *testing.T) {
	s := small(t)
	less := s.Without("FLIP")
	if got, want := fmt.Sprint(less.Operators, less.Groups, s.Operators), "[BLUR2D] [tensor] [BLUR2D FLIP]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
