package mlirtext

import (
	"archive/tar"
	"compress/gzip"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tosagen/tosagen/internal/dev/testenv"
)

const splitMarker = "// -----\n"

// printings are the ways in which mlir-opt can print a model without losing any of it.
var printings = [][]string{
	{},
	{"--mlir-print-op-generic", "--mlir-print-elementsattrs-with-hex-if-larger=0"},
	{"--mlir-print-debuginfo", "--mlir-print-elementsattrs-with-hex-if-larger=-1", "--mlir-print-value-users"},
	{"--mlir-print-op-generic", "--mlir-print-debuginfo", "--mlir-print-unique-ssa-ids"},
}

// wantSameAsPrinted has MLIR print models in every way, and requires the same graphs of what it prints.
func wantSameAsPrinted(t *testing.T, models []string, flags ...string) {
	program := testenv.Program(t, "mlir-opt-22")
	dir := t.TempDir()
	testenv.WriteFile(t, filepath.Join(dir, "models.mlir"), strings.Join(models, "\n"+splitMarker))
	var want []string
	for _, model := range models {
		want = append(want, dump(mustRead(t, model)))
	}
	for _, printing := range printings {
		arguments := append(append([]string{"models.mlir", "--split-input-file"}, flags...), printing...)
		printed := strings.Split(testenv.Run(t, dir, program, arguments...), splitMarker)
		if len(printed) != len(models) {
			t.Fatalf("%v: MLIR printed %d of %d models", printing, len(printed), len(models))
		}
		for i, text := range printed {
			if diff := cmp.Diff(want[i], dump(mustRead(t, text))); diff != "" {
				t.Fatalf("%v: model %d differs (-written +printed):\n%s", printing, i, diff)
			}
		}
	}
}

func TestFormsAsMLIRPrintsThem(t *testing.T) {
	wantSameAsPrinted(t, []string{forms(t)})
}

func TestRealModelsAsMLIRPrintsThem(t *testing.T) {
	paths, err := filepath.Glob(testenv.Corpus(t, "..", "models", "*", "*.mlir"))
	if err != nil || len(paths) == 0 {
		testenv.Missing(t, "needs the models beside the corpus: %v", err)
	}
	var models []string
	for _, path := range paths {
		if text := testenv.ReadFile(t, path); strings.Contains(path, "before-1.0") {
			wantRefusal(t, text, "before TOSA 1.0")
		} else {
			models = append(models, text)
		}
	}
	// As one model, since MLIR starts afresh for each.
	models = append(models, "module {\n"+strings.Join(conformanceGraphs(t), "}\nmodule {\n")+"}\n")
	// Many of them are illegal on purpose.
	wantSameAsPrinted(t, models,
		"--mlir-very-unsafe-disable-verifier-on-parsing", "--verify-each=false", "--mlir-print-assume-verified")
}

func conformanceGraphs(t *testing.T) (models []string) {
	file, err := os.Open(testenv.Corpus(t, "..", "models", "conformance.tar.gz"))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	unzipped, err := gzip.NewReader(file)
	if err != nil {
		t.Fatal(err)
	}
	for archive := tar.NewReader(unzipped); ; {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return models
		}
		text, readErr := io.ReadAll(archive)
		if err := errors.Join(err, readErr); err != nil {
			t.Fatal(err)
		}
		if strings.HasSuffix(header.Name, ".mlir") {
			models = append(models, string(text))
		}
	}
}
