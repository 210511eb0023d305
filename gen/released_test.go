package gen_test

import (
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/tosagen/tosagen/gen"
	"github.com/tosagen/tosagen/internal/dev/testenv"
	"github.com/tosagen/tosagen/spec"
)

// releasedTemplates returns those of the first release's templates that match a pattern, as users have exported them.
func releasedTemplates(t *testing.T, pattern string) gen.Options {
	t.Helper()
	overrides := map[string]spec.Source{}
	for name, text := range testenv.ReadTree(t, "testdata/released") {
		if matches, _ := path.Match(pattern, name); matches {
			overrides[name] = spec.Source{Name: name, Data: []byte(text)}
		}
	}
	if len(overrides) == 0 {
		t.Fatalf("no template matches %s", pattern)
	}
	return gen.Options{Overrides: overrides}
}

func TestTheFirstReleasesTemplatesStillWork(t *testing.T) {
	t.Parallel()
	s, options := load(t, spec.BuiltinName), releasedTemplates(t, "*/*")
	t.Run("Go", func(t *testing.T) {
		probe := testenv.BuildProbe(t, must(t)(gen.Go(s, gen.GoOptions{Options: options})))
		newQuiz(s).put(t, probe)
		const pool = `{"Target": "TOSA-1.0+INT+8k", "Op": "MAX_POOL2D", "Args": [` +
			`{"Form": "tensor", "Type": "i8", "Numbers": [1, 8, 8, 3]}, {"Form": "ints", "Numbers": [9000, 1]}, ` +
			`{"Form": "opaque"}, {"Form": "opaque"}, {"Form": "opaque"}, {"Form": "tensor", "Type": "i8", "Numbers": [1, 8, 8, 4]}]}`
		wantText(t, testenv.Ask(t, probe, []string{pool})[0], "C = 4, but input has C = 3",
			"kernel_y = 9000 exceeds MAX_KERNEL")
	})
	t.Run("C++", func(t *testing.T) {
		newQuiz(s).put(t, cppLookUpProbe(t, must(t)(gen.CPP(s, gen.CPPOptions{Options: options}))))
	})
	t.Run("JSON", func(t *testing.T) {
		text := must(t)(gen.JSON(s, gen.JSONOptions{Options: options}))
		if err := closedSchema(t).Validate(decodeJSON(t, text)); err != nil {
			t.Errorf("%.2000v", err)
		}
	})
	t.Run("the others", func(t *testing.T) {
		table := must(t)(gen.MLIR(s, gen.MLIROptions{Options: options}))
		if table != testenv.ReadFile(t, testenv.Root(t, "out", "mlir", "TosaComplianceData.h.inc")) {
			t.Error("MLIR's table differs")
		}
		wantText(t, must(t)(gen.TableGen(s, gen.TableGenOptions{Options: options})), "Tosa_EXT_BF16")
		wantText(t, must(t)(gen.HTML(s, gen.HTMLOptions{Options: options})), "CONV2D")
		documents, err := gen.AsciiDoc(s, gen.AsciiDocOptions{Options: options})
		if err != nil {
			t.Fatal(err)
		}
		for _, file := range documents.Files {
			if string(file.Data) != testenv.ReadFile(t, testenv.Root(t, "out", "adoc", file.Path)) {
				t.Errorf("%s differs", file.Path)
			}
		}
	})
}

// These hold no part of the validator's machinery, so an old copy works among the new templates.
func TestSomeOldGoTemplatesWorkAlone(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	options := releasedTemplates(t, "go/*")
	alone := strings.Fields("package.go.tmpl constants.tmpl enums.tmpl target.tmpl")
	for name := range options.Overrides {
		if !slices.Contains(alone, path.Base(name)) {
			delete(options.Overrides, name)
		}
	}
	probe := testenv.BuildProbe(t, must(t)(gen.Go(load(t, spec.BuiltinName), gen.GoOptions{Options: options})))
	const add = `{"Target": "TOSA-1.0+INT", "Op": "ADD", "Args": [{"Form": "tensor", "Type": "i32", "Numbers": [2]}, ` +
		`{"Form": "tensor", "Type": "i32", "Numbers": [3]}, {"Form": "tensor", "Type": "i32", "Numbers": [3]}]}`
	wantText(t, testenv.Ask(t, probe, []string{add})[0], `"Rule":"condition"`)
}
