package pseudocode_test

import (
	"archive/zip"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tosagen/tosagen/internal/dev/testenv"
	"github.com/tosagen/tosagen/internal/review/pseudocode"
	"github.com/tosagen/tosagen/spec"
)

func problemsOf(t *testing.T, book fs.FS) []pseudocode.Problem {
	t.Helper()
	source := func(name string) spec.Source {
		data, err := fs.ReadFile(book, name)
		if err != nil {
			t.Fatal(err)
		}
		return spec.Source{Name: name, Data: data}
	}
	s, err := spec.Parse(source("tosa.xml"), source("tosa.xsd"))
	if err != nil {
		t.Fatal(err)
	}
	return problems(t, s, book)
}

func problemsAt(t *testing.T, revision string) []pseudocode.Problem {
	t.Helper()
	archive := filepath.Join(t.TempDir(), "revision.zip")
	testenv.Run(t, testenv.Checkout(t), testenv.Program(t, "git"), "archive", "-0", "-o", archive, revision)
	book, err := zip.OpenReader(archive)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = book.Close() }()
	return problemsOf(t, book)
}

func TestSlipsThatUpstreamMended(t *testing.T) {
	for commit, slip := range map[string]struct{ file, message string }{
		"75920b1": {"RFFT2D", `"input_real" is not defined`},
		"e61f89b": {"REDUCE_MIN", `"out" is not defined`},
		"43dafec": {"AVG_POOL2D", `"is_float" is no function`},
		"e6ee631": {"SIN", "no chapter includes this file"},
		"bd0a493": {"REVERSE", `"input" is not defined`},
		"d43c7ae": {"ARGMAX", `expected ";", at ":"`},
		"f73233b": {"CONCAT", "rank gets a comparison"},
		"fed8a68": {"CONV2D", `"{" is missing`},
		"de74d9a": {"VARIABLE_READ", `"uid" is not defined`},
		"06a16e2": {"CONV2D", "weight_t is never int8_t"},
		"f0bea62": {"RESIZE", `"NEAREST" is not defined`},
		"21f38d5": {"RESHAPE_BLOCK_SCALED", `"value1_shape" is not defined`},
	} {
		isSlip := func(p pseudocode.Problem) bool {
			return strings.HasSuffix(p.Pos.File, "/"+slip.file+".tosac") && strings.Contains(p.Message, slip.message)
		}
		before := slices.ContainsFunc(problemsAt(t, commit+"^"), isSlip)
		after := slices.ContainsFunc(problemsAt(t, commit), isSlip)
		if !before || after {
			t.Errorf("%s: %v is found before: %t, and after: %t", commit, slip, before, after)
		}
	}
}

func TestEveryCheckOfTheCheckoutIsRead(t *testing.T) {
	dir := filepath.Join(testenv.Checkout(t), "pseudocode")
	code, err := pseudocode.Load(os.DirFS(dir), dir)
	if err != nil {
		t.Fatal(err)
	}
	written, read := 0, 0
	for _, text := range testenv.ReadTree(t, dir) {
		for line := range strings.Lines(text) {
			line, _, _ = strings.Cut(line, "//")
			written += strings.Count(line, "ERROR_IF(") + strings.Count(line, "REQUIRE(")
		}
	}
	for _, routine := range code.Routines() {
		read += len(routine.Checks)
	}
	if read != written || read == 0 {
		t.Errorf("%d checks are read, of %d", read, written)
	}
}
