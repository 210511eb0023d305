package gen_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tosagen/tosagen/gen"
	"github.com/tosagen/tosagen/internal/dev/testenv"
	"github.com/tosagen/tosagen/internal/tuples/mlirtable"
	"github.com/tosagen/tosagen/spec"
	"github.com/tosagen/tosagen/templates"
)

func table(t *testing.T, revision, release string) string {
	t.Helper()
	return must(t)(gen.MLIR(load(t, revision), gen.MLIROptions{Release: release, SkipUnknown: revision == "builtin"}))
}

func entries(t *testing.T, text string) []mlirtable.Fact {
	t.Helper()
	parsed, err := mlirtable.Parse(spec.Source{Name: "table", Data: []byte(text)})
	if err != nil {
		t.Fatal(err)
	}
	return parsed.Facts()
}

var without = mlirtable.Without

// Arm's generator does not know how main collects the types of two operators, so here the release's file forgets it.
func TestTheTableIsUpstreamsBelowOurHeader(t *testing.T) {
	likeArm := testenv.Edit(t, must(t)(templates.FS.ReadFile("mlir/main.json")),
		`"tosa.row_gather_block_scaled": [`, `"tosa.none": [`, `["tosa.reshape_block_scaled"]`, `[]`)
	overrides := map[string]spec.Source{"mlir/main.json": {Name: "arm.json", Data: []byte(likeArm)}}
	testenv.EachRevision(t, testenv.Versioned, func(t *testing.T, revision string) {
		want := testenv.ReadFile(t, testenv.Corpus(t, revision, "TosaComplianceData.h.inc"))
		got := must(t)(gen.MLIR(load(t, revision), gen.MLIROptions{Options: gen.Options{Overrides: overrides}}))
		if lines := strings.SplitAfterN(got, "\n", 3); lines[0] != header || lines[2] != want {
			t.Errorf("%s differs", revision)
		}
	})
	// The corpus has no table of the built-in revision, whose tuples differ in three operators from the nearest.
	unchanged := func(text string) []mlirtable.Fact {
		return slices.DeleteFunc(entries(t, text), func(f mlirtable.Fact) bool {
			return slices.Contains([]string{"tosa.argmin", "tosa.conv3d", "tosa.transpose_conv2d"}, f.Operator)
		})
	}
	want := unchanged(testenv.ReadFile(t, testenv.Corpus(t, "1.1-conv2d", "TosaComplianceData.h.inc")))
	got := unchanged(must(t)(gen.MLIR(load(t, "builtin"), gen.MLIROptions{Options: gen.Options{Overrides: overrides}})))
	if differing := append(without(got, want), without(want, got)...); differing != nil {
		t.Errorf("the built-in revision differs in %v", differing)
	}
}

func TestReleaseTablesHaveTheEntriesThatMLIRShips(t *testing.T) {
	shipped := entries(t, testenv.ReadFile(t, testenv.MLIRFile(t, "TosaComplianceData.h.inc")))
	released := slices.DeleteFunc(slices.Clone(shipped), func(f mlirtable.Fact) bool { return f.Version != spec.Version{Major: 1} })
	if ours := entries(t, table(t, "v1.0.2", "22")); len(ours) != 394 || len(released) != 394 || len(without(ours, released)) > 0 {
		t.Errorf("22 has %d entries, MLIR %d; only ours: %v", len(ours), len(released), without(ours, released))
	}

	ours := entries(t, table(t, "1.1-efc88a1", "22"))
	extra := map[string]int{}
	for _, fact := range without(ours, shipped) {
		extra[string(fact.Map)+" "+fact.Operator]++
	}
	if len(shipped) != 511 || len(ours) != 511+19 || len(without(shipped, ours)) > 0 || len(extra) != 4 ||
		extra["profile tosa.argmax"]+extra["profile tosa.dim"]+extra["profile tosa.gather"]+extra["profile tosa.scatter"] != 19 {
		t.Errorf("MLIR has %d entries, we have %d, with %v", len(shipped), len(ours), extra)
	}

	for i := range released {
		released[i].Version = spec.Version{}
	}
	// All that 1.1 adds is unknown to 21, even a tuple of old types.
	for _, revision := range []string{"v1.0.2", "builtin"} {
		if ours := entries(t, table(t, revision, "21")); len(ours) != 394 || len(without(ours, released)) > 0 {
			t.Errorf("21 has %d entries for %s; only ours: %v", len(ours), revision, without(ours, released))
		}
	}
}

func TestClangFormatChangesNothing(t *testing.T) {
	testenv.Slow(t)
	clangFormat := testenv.Program(t, "clang-format-22")
	wantFormatted := func(t *testing.T, text string) {
		t.Helper()
		path := testenv.WriteFile(t, filepath.Join(t.TempDir(), "t.h.inc"), text)
		if testenv.Run(t, "", clangFormat, "--style=LLVM", path) != text {
			t.Error("clang-format changes the table")
		}
	}
	s := load(t, "builtin")
	wantFormatted(t, must(t)(gen.MLIR(s, gen.MLIROptions{Options: gen.Options{Target: target(t, s, "TOSA-1.0+INT")}})))
	wantFormatted(t, must(t)(gen.MLIR(small(t), gen.MLIROptions{})))
	for _, c := range [][2]string{{"v1.0.2", "21"}, {"v1.0.2", "22"}, {"1.1-efc88a1", "22"}, {"builtin", "22"}, {"builtin", "main"}} {
		t.Run(fmt.Sprint(c), func(t *testing.T) { wantFormatted(t, table(t, c[0], c[1])) })
	}
}

func TestRowsThatTheTableCannotHoldAreRefused(t *testing.T) {
	const words = `<op_profile name="EXT-INT16"/>`
	for requirement, want := range map[string]string{
		words + `<op_profile name="EXT-BF16"/>`:          "a choice between extensions",
		words + `<op_profile name="PRO-FP"/>`:            "a choice between extensions",
		`<op_profile name="PRO-INT" and_name="PRO-FP"/>`: "several profiles at once",
	} {
		_, err := gen.MLIR(small(t, words, requirement), gen.MLIROptions{})
		wantError(t, err, `small.xml:101:9: FLIP: MLIR's table cannot express row "words"`, want)
	}
	testenv.EachRevision(t, testenv.Revisions[:3], func(t *testing.T, revision string) {
		_, err := gen.MLIR(load(t, revision), gen.MLIROptions{})
		wantError(t, err, "no row of specification", "has version_added")
	})
}

func TestNamesThatAReleaseLacks(t *testing.T) {
	s, options := small(t), gen.MLIROptions{Release: "22"}
	_, err := gen.MLIR(s, options)
	wantError(t, err, `small.xml:70:9: BLUR2D: row "mixed" needs Extension::mx_common, Extension::mx_fp4e2m1, bs32_fp8ue8m0_fp4e2m1T`, "--skip-unknown")

	var warnings spec.Diagnostics
	options.SkipUnknown, options.Warn = true, func(d spec.Diagnostic) { warnings = append(warnings, d) }
	if got := len(entries(t, must(t)(gen.MLIR(s, options)))); got != 5 {
		t.Errorf("%d entries are left", got)
	}
	wantError(t, warnings, "left out 4 tuples of 1 row, for MLIR 22 lacks")
	must(t)(gen.MLIR(load(t, "builtin"), options))
	wantError(t, warnings, "no tuple is left of tosa.conv2d_block_scaled, ")

	// A fork says what it knows.
	known := testenv.Edit(t, must(t)(templates.FS.ReadFile("mlir/22.json")), `"shape"`, `"shape", "mx_common", "mx_int8", "mx_fp4e2m1"`,
		`"boolT"`, `"boolT", "bs32_fp8ue8m0_fp4e2m1T", "bs32_fp8ue8m0_mxint8T"`)
	options.SkipUnknown, options.Overrides = false, map[string]spec.Source{"mlir/22.json": {Name: "fork.json", Data: []byte(known)}}
	wantText(t, must(t)(gen.MLIR(s, options)), "Extension::mx_int8")
	options.Overrides["mlir/22.json"] = spec.Source{Name: "fork.json", Data: []byte(`{"format": 2}`)}
	_, err = gen.MLIR(s, options)
	wantError(t, err, "fork.json:1:1: format is 2")
}

func TestOperatorsKeepAKeyInTheExtensionMapOfOlderReleases(t *testing.T) {
	const key = `{"tosa.bitwise_and", {{{Extension::none}, {}}}}`
	for _, c := range []struct {
		revision, release string
		want              bool
	}{{"v1.0.2", "22", true}, {"v1.0.2", "21", false}, {"v1.0.2", "main", false}, {"1.1-efc88a1", "22", false}} {
		if got := strings.Contains(table(t, c.revision, c.release), key); got != c.want {
			t.Errorf("%v: got %v", c, got)
		}
	}
}
