package offers_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/tosagen/tosagen/internal/dev/testenv"
	"github.com/tosagen/tosagen/internal/dev/testenv/testspec"
	"github.com/tosagen/tosagen/internal/tuples/offers"
)

func TestTargetWarnings(t *testing.T) {
	s := testspec.Load(t, "builtin")
	for _, spelling := range testenv.TargetSpellings(t) {
		target, err := s.ParseTarget(spelling.Text)
		if err != nil {
			continue
		}
		got := strings.Join(offers.TargetWarnings(s, target), "\n")
		if (got == "") != (spelling.Warning == "") || !strings.Contains(got, spelling.Warning) {
			t.Errorf("%q: got the warnings %q, want %q", spelling.Text, got, spelling.Warning)
		}
	}
}

func TestTheNewExtensionsAreThoseThatTheReleaseLacks(t *testing.T) {
	released := testspec.Load(t, "v1.0.2")
	revisions := slices.Concat(testenv.Versioned[:4], []string{"builtin"})
	testenv.EachRevision(t, revisions, func(t *testing.T, revision string) {
		s := testspec.Load(t, revision)
		since := offers.Since(s)
		for _, extension := range s.Extensions {
			isNew := since[extension.Name].Compare(released.Version) > 0
			if isNew != (released.Extension(extension.Name) == nil) {
				t.Errorf("%s: %s counts from %s", revision, extension, since[extension.Name])
			}
		}
	})
}
