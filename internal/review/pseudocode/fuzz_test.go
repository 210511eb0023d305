package pseudocode_test

import (
	"maps"
	"strings"
	"testing"

	"github.com/tosagen/tosagen/internal/dev/testenv"
	"github.com/tosagen/tosagen/internal/dev/testenv/testspec"
	"github.com/tosagen/tosagen/internal/review/pseudocode"
)

func checksOf(t *testing.T, text string) (checks []pseudocode.Check, faults int) {
	t.Helper()
	code, err := pseudocode.Load(folder(map[string]string{"operators/FLIP.tosac": text}), "")
	if err != nil {
		t.Fatal(err)
	}
	for _, routine := range code.Routines() {
		checks = append(checks, routine.Checks...)
	}
	return checks, len(code.Files[0].Faults)
}

func FuzzPseudocode(f *testing.F) {
	book, s := testenv.ReadTree(f, "testdata/book"), testspec.Small(f)
	for _, file := range []string{blur, flip, bell, cells, chapter} {
		for paragraph := range strings.SplitSeq(book[file], "\n\n") {
			f.Add(paragraph)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		files := folder(map[string]string{flip: text, cells: text, chapter: text})
		for _, p := range problems(t, s, files) {
			if p.Pos.Line < 1 || p.Pos.Column < 1 || p.Message == "" {
				t.Errorf("%+v lacks its place or its message", p)
			}
		}
		checks, faults := checksOf(t, text)
		if faults > 0 {
			return
		}
		for _, check := range checks {
			again, faults := checksOf(t, check.Text+";")
			if faults > 0 || len(again) == 0 || again[0].Text != check.Text {
				t.Errorf("%q does not read back as itself", check.Text)
			}
		}
	})
}

func TestLimits(t *testing.T) {
	book := testenv.ReadTree(t, "testdata/book")
	for text, want := range map[string]string{
		"x = " + strings.Repeat("(", 100_000):     "limit of 200 levels",
		"x = 1" + strings.Repeat(" + 1", 100_000): "limit of 200 levels",
		strings.Repeat("{", 100_000):              "limit of 200 levels",
		strings.Repeat("f(a b c);\n", 10_000):     "limit of 50 syntax errors",
	} {
		files := maps.Clone(book)
		files[flip] = text
		found := describe(problems(t, testspec.Small(t), folder(files)))
		if !strings.Contains(found, want) || strings.Count(found, "\n") > 60 {
			t.Errorf("%.20s… gives no short answer with %q:\n%.2000s", text, want, found)
		}
	}
	half := strings.Repeat(" ", 1<<19+1)
	_, err := pseudocode.Load(folder(map[string]string{"operators/A.tosac": half, "operators/B.tosac": half}), "code")
	const want = "code/operators/B.tosac:1:1: with this file, the folder is larger than the limit of 1 MB"
	if err == nil || err.Error() != want {
		t.Errorf("got %v", err)
	}
}
