package diff_test

import (
	"strings"
	"testing"

	"github.com/tosagen/tosagen/internal/dev/testenv/testspec"
	"github.com/tosagen/tosagen/internal/review/diff"
)

func TestARankRangeThatWidens(t *testing.T) {
	const fixed, shape = `<rank min="3" max="3"/>`, `shape="[N,H,W]"`
	const limit = `<levellimit value="step_y * H" limit="MAX_KERNEL"/>`
	const output, rankLimit = `shape="[N,H,W/2 + 1]"`, `<levellimit value="rank(input)" limit="MAX_RANK"/>`
	withRanks := func(low, high, limits, outputShape string) diff.Revision {
		return diff.Revision{Spec: testspec.Small(t, fixed, `<rank min="`+low+`" max="`+high+`"/>`,
			shape, `shape="from"`, output, `shape="`+outputShape+`"`, limit, limits)}
	}
	for name, c := range map[string]struct {
		after  diff.Revision
		breaks bool
	}{
		"wider":                  {withRanks("2", "5", "", "to"), false},
		"up to a checked bound":  {withRanks("2", "MAX_RANK", rankLimit, "to"), false},
		"moved":                  {withRanks("4", "MAX_RANK", "", "to"), true},
		"below 3 at level 8K":    {withRanks("0", "MAX_RANK - 4", "", "to"), true},
		"with a stricter output": {withRanks("2", "5", "", "from"), true},
	} {
		if report := diff.Revisions(withRanks("3", "3", "", "to"), c.after, nil); report.Fails() != c.breaks {
			t.Errorf("%s:\n%s", name, text(t, report, "text"))
		}
	}
}

func TestRowsThatNameTheirExtensionsAreShownSo(t *testing.T) {
	before, after := testspec.Load(t, "1.1-conv2d"), testspec.Load(t, "1.1-matmul")
	report := diff.Revisions(diff.Revision{Spec: before}, diff.Revision{Spec: after}, nil)
	got := text(t, report, "text")
	wantAll(t, got, "EXT-FP8E4M3 and EXT-INT64 (1.1):")
	if report.Fails() || strings.Contains(got, "DEDUCE-EXT") {
		t.Error(got)
	}
}
