package testenv

import "testing"

// outcome notes how Missing would end a test.
type outcome struct {
	testing.TB
	failed, skipped bool
}

func (o *outcome) Fatalf(string, ...any) { o.failed = true }
func (o *outcome) Skipf(string, ...any)  { o.skipped = true }

func TestOnlyOurOwnVariableMakesWhatIsMissingAFailure(t *testing.T) {
	t.Setenv("CI", "true")
	for strict, wantFailure := range map[string]bool{"": false, "1": true} {
		t.Setenv("TOSAGEN_STRICT", strict)
		got := &outcome{TB: t}
		if Missing(got, "needs a thing"); got.failed != wantFailure || !got.failed && !got.skipped {
			t.Errorf("TOSAGEN_STRICT=%s: failed %v, skipped %v", strict, got.failed, got.skipped)
		}
	}
}
