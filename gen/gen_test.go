package gen_test

import (
	"strings"
	"testing"

	"github.com/tosagen/tosagen/internal/dev/testenv/testspec"
	"github.com/tosagen/tosagen/spec"
)

// must fails the test on an error: must(t)(gen.Go(…)).
func must(t testing.TB) func([]byte, error) string {
	return func(data []byte, err error) string {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return string(data)
	}
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("got %v, want an error with %q", err, part)
		}
	}
}

func wantText(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("there is no %q in:\n%.3000s", part, text)
		}
	}
}

func target(t testing.TB, s *spec.Spec, text string) *spec.Target {
	t.Helper()
	target, err := s.ParseTarget(text)
	if err != nil {
		t.Fatal(err)
	}
	return target
}

var (
	load  = testspec.Load
	small = testspec.Small
	parse = testspec.Parse
)
