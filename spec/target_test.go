package spec_test

import (
	"fmt"
	"strings"
	"testing"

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
	for text, want := range map[string]string{
		"TOSA-1.0+INT+int16+8k":              "TOSA-1.0+INT+int16+8k",
		"tosa-1.00.2+8K+EXT-INT16+pro_int":   "TOSA-1.0+INT+int16+8k",
		"  TOSA-1.1 + PRO-FP + int + none\t": "TOSA-1.1+INT+FP",
		"TOSA-1.1+FP+EXT-MX-COMMON+cf+var":   "TOSA-1.1+FP+variable+controlflow+mx_common",
		"TOSA-1.1+FP+mx-common+mx_common":    "TOSA-1.1+FP+mx_common",
	} {
		if got, err := s.ParseTarget(text); err != nil || got.String() != want {
			t.Errorf("%s: got %v, %v; want %s", text, got, err, want)
		}
	}
	for text, want := range map[string]string{
		"":                     "must start with a version",
		"INT":                  "must start with a version",
		"TOSA-1.0":             "names no profile; add +INT or +FP",
		"TOSA-1.0+":            `"" is no profile, extension or level`,
		"TOSA-1.0+FP+int4":     "EXT-INT4 works only with PRO-INT; add +INT or leave out +int4",
		"TOSA-1.0+INT+int61":   `did you mean "int`,
		"TOSA-1.0+INT+8k+none": "more than one level",
		"TOSA-1.2+INT":         "does not describe version 1.2; use 1.0 or 1.1",
		"TOSA-2.0+INT":         "does not describe version 2.0",
	} {
		if _, err := s.ParseTarget(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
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
