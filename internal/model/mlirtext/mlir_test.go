package mlirtext

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tosagen/tosagen/internal/dev/testenv"
	"github.com/tosagen/tosagen/internal/model/tosafile"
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
	paths, err := filepath.Glob(testenv.Models(t, "*", "*.mlir"))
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
	var joined strings.Builder
	for name, text := range testenv.Conformance(t) {
		if strings.HasSuffix(name, ".mlir") {
			joined.WriteString("module {\n" + text + "}\n")
		}
	}
	models = append(models, joined.String())
	// Many of them are illegal on purpose.
	wantSameAsPrinted(t, models,
		"--mlir-very-unsafe-disable-verifier-on-parsing", "--verify-each=false", "--mlir-print-assume-verified")
}

func TestSameAsTheFlatbuffer(t *testing.T) {
	// Only MLIR gives an axis or a shape's numbers a type, and only a flatbuffer names nested graphs.
	ofOneFormat := regexp.MustCompile(`(axis=-?\d+):i32_t|(values=)(?:index|shape_t)|( graph) \w+`)
	compared := 0
	files := testenv.Conformance(t)
	for name, text := range files {
		stem, isText := strings.CutSuffix(name, ".mlir")
		if !isText || strings.Contains(text, "while_loop") { // the text repeats the outer constants inside each loop
			continue
		}
		binary := strings.NewReader(files[stem+".tosa"])
		twin, err := tosafile.Read(binary, binary.Size())
		if err != nil {
			t.Fatalf("%s: %v", stem, err)
		}
		want := ofOneFormat.ReplaceAllString(dump(twin), "$1$2$3")
		got := ofOneFormat.ReplaceAllString(dump(mustRead(t, text)), "$1$2$3")
		if got != want {
			t.Errorf("%s differs (-flatbuffer +text):\n%s", stem, cmp.Diff(want, got))
		}
		compared++
	}
	if compared == 0 {
		t.Error("no graph comes in both formats")
	}
}
