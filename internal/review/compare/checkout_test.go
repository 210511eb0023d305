package compare_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/tosagen/tosagen/internal/dev/testenv"
	"github.com/tosagen/tosagen/internal/review/compare"
	"github.com/tosagen/tosagen/internal/review/pseudocode"
	"github.com/tosagen/tosagen/internal/rules/compile"
	"github.com/tosagen/tosagen/spec"
)

func checkout(t testing.TB) (compare.Book, folder) {
	t.Helper()
	dir := testenv.Checkout(t)
	s, err := spec.Load(filepath.Join(dir, "tosa.xml"), "")
	if err != nil {
		t.Fatal(err)
	}
	files := readFolder(t, filepath.Join(dir, "pseudocode"))
	book := files.book(t, s)
	if book.Chapters, err = pseudocode.LoadChapters(os.DirFS(dir), ""); err != nil {
		t.Fatal(err)
	}
	return book, files
}

func TestTheBuiltinConditionsAgreeWithTheCheckout(t *testing.T) {
	book, _ := checkout(t)
	report := compareWith(t, book, compile.BuiltinConditions())
	t.Log(report.Summary())
	if len(report.Problems) > 0 || len(report.ErrorIfs) < 100 {
		t.Errorf("\n%s", lines(report.Problems))
	}
}

// TestMutantsOfTheCheckout takes some minutes. With -v it lists the mutants that get no finding.
func TestMutantsOfTheCheckout(t *testing.T) {
	testenv.Slow(t)
	book, files := checkout(t)
	m := mutationTest{T: t, spec: book.Spec, conditions: compile.BuiltinConditions(), files: files}
	m.run()
	if m.noticed == 0 || 100*m.noticed < 95*(m.noticed+m.missed) {
		t.Errorf("%d mutants are noticed, and %d are missed", m.noticed, m.missed)
	}
}

// BenchmarkConditionsOfTheCheckout should take under 10 s on two cores.
func BenchmarkConditionsOfTheCheckout(b *testing.B) {
	book, _ := checkout(b)
	for b.Loop() {
		compareWith(b, book, compile.BuiltinConditions())
	}
}
