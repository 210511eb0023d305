package diff_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/tosagen/tosagen/gen"
	"github.com/tosagen/tosagen/internal/dev/testenv"
	"github.com/tosagen/tosagen/internal/dev/testenv/testspec"
	"github.com/tosagen/tosagen/spec"
)

func TestUpdatingTheOperatorsThatDifferEndsTheDrift(t *testing.T) {
	older, newer := testspec.Load(t, "builtin").Without("ROW_GATHER_BLOCK_SCALED"), testspec.Load(t,
		"builtin").Without("TANH")
	table, err := gen.MLIR(older, gen.MLIROptions{})
	if err != nil {
		t.Fatal(err)
	}
	outdated := drift(t, string(table), newer, nil).Outdated
	if !slices.Equal(outdated, []string{"ROW_GATHER_BLOCK_SCALED", "TANH"}) {
		t.Fatalf("got %q", outdated)
	}
	if table, err = gen.UpdateMLIR(newer, spec.Source{Name: "table", Data: table}, outdated,
		gen.MLIROptions{}); err != nil {
		t.Fatal(err)
	}
	report := drift(t, string(table), newer, nil)
	if report.Fails() || len(report.Notes) != 1 ||
		!strings.Contains(report.Notes[0], "tosa.reshape_block_scaled was not compared") {
		t.Errorf("got %q, with the notes %q", lines(report), report.Notes)
	}
}

func TestArmsTableHasNoDriftButANoteForMain(t *testing.T) {
	table := testenv.ReadFile(t, testenv.Corpus(t, "1.1-2961168", "TosaComplianceData.h.inc"))
	report := drift(t, table, testspec.Load(t, "1.1-2961168"), nil)
	if report.Fails() || len(report.Notes) != 2 ||
		!strings.Contains(report.Notes[1], "cannot look up tosa.row_gather_block_scaled") {
		t.Errorf("got %q, with the notes %q", lines(report), report.Notes)
	}
}
