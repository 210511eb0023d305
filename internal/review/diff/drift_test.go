package diff_test

import (
	"slices"
	"testing"

	"github.com/tosagen/tosagen/gen"
	"github.com/tosagen/tosagen/internal/dev/testenv"
	"github.com/tosagen/tosagen/internal/dev/testenv/testspec"
	"github.com/tosagen/tosagen/internal/review/diff"
	"github.com/tosagen/tosagen/internal/tuples/mlirtable"
	"github.com/tosagen/tosagen/spec"
)

func drift(t *testing.T, table string, s *spec.Spec, target *spec.Target) *diff.Report {
	t.Helper()
	parsed, err := mlirtable.Parse(spec.Source{Name: "table", Data: []byte(table)})
	if err != nil {
		t.Fatal(err)
	}
	report, err := diff.Tables(diff.Side{Name: "table", Table: parsed}, diff.Side{Name: "xml", Spec: s}, target)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func TestTheDriftOfMLIR22(t *testing.T) {
	report := drift(t, testenv.ReadFile(t, testenv.MLIRFile(t, "TosaComplianceData.h.inc")), testspec.Load(t, "1.1-efc88a1"), nil)
	want := []string{
		"drift tosa.argmax: the profile map gains 2 entries", "drift tosa.gather: the profile map gains 6 entries",
		"drift tosa.scatter: the profile map gains 5 entries", "drift tosa.dim: the profile map gains 6 entries",
	}
	if got := lines(report); !slices.Equal(got, want) || !report.Fails() || len(report.Notes) != 1 {
		t.Errorf("got %q, with the notes %q", got, report.Notes)
	}
}

func TestDriftForATargetNamesTheEntriesThatDiffer(t *testing.T) {
	s := testspec.Load(t, "1.1-efc88a1")
	report := drift(t, testenv.ReadFile(t, testenv.MLIRFile(t, "TosaComplianceData.h.inc")), s, target(t, s, "TOSA-1.1+FP+int64"))
	want := []string{
		"drift tosa.argmax: the profile map gains 2 entries", "drift tosa.gather: the profile map gains 6 entries",
		"drift tosa.scatter: the profile map gains 5 entries",
	}
	if got := lines(report); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestATableOfAnyStyleDriftsOnlyWhenEdited(t *testing.T) {
	s := testspec.Load(t, "v1.0.2")
	for _, release := range gen.MLIRReleases() {
		for _, target := range []*spec.Target{nil, target(t, s, "TOSA-1.0+INT+int16+variable")} {
			table, err := gen.MLIR(s, gen.MLIROptions{Options: gen.Options{Target: target}, Release: release})
			if err != nil {
				t.Fatal(err)
			}
			if report := drift(t, string(table), s, target); report.Fails() {
				t.Errorf("%s, %v: %q", release, target, lines(report))
			}
			want := []string{"drift tosa.argmax: the profile map loses 1 entry", "drift tosa.argmax: the profile map gains 1 entry"}
			if got := lines(drift(t, testenv.Edit(t, string(table), "{i8T, i32T}", "{i8T, i48T}"), s, target)); !slices.Equal(got, want) {
				t.Errorf("%s, %v: got %q", release, target, got)
			}
		}
	}
}
