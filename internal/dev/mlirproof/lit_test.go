//go:build mlir

package mlirproof

import (
	"encoding/json"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tosagen/tosagen/gen"
	"github.com/tosagen/tosagen/internal/dev/testenv"
	"github.com/tosagen/tosagen/internal/dev/testenv/testspec"
	"github.com/tosagen/tosagen/internal/suite/index"
	"github.com/tosagen/tosagen/spec"
)

func writeLitSuite(t *testing.T, s *spec.Spec, target *spec.Target, operators []string) (gen.Output, *index.Index) {
	t.Helper()
	options := gen.TestsOptions{Options: gen.Options{Target: target}, Language: "lit", Operators: operators}
	output, err := gen.Tests(s, options)
	if output.Dir = t.TempDir(); err == nil {
		err = gen.Write(output)
	}
	if err != nil {
		t.Fatal(err)
	}
	suite, err := index.Parse(spec.Source{Data: output.Files[0].Data})
	if err != nil {
		t.Fatal(err)
	}
	return output, suite
}

// failsInLit runs LLVM's lit with the configuration that the manual gives, and returns the files that fail.
func failsInLit(t *testing.T, dir string) (failing []string, total int) {
	t.Helper()
	manual := testenv.ReadFile(t, testenv.Root(t, "docs", "tests.md"))
	testenv.WriteFile(t, filepath.Join(dir, "lit.cfg.py"), regexp.MustCompile("import lit[^`]*").FindString(manual))
	lit := testenv.Program(t, filepath.Join(testenv.LLVM(t, "--bindir"), "lit"))
	reportPath := filepath.Join(t.TempDir(), "report.json")
	out, _ := exec.CommandContext(t.Context(), lit, "--quiet", "-o", reportPath, dir).CombinedOutput()
	var report struct{ Tests []struct{ Name, Code string } }
	if err := json.Unmarshal([]byte(testenv.ReadFile(t, reportPath)), &report); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	for _, test := range report.Tests {
		if test.Code != "PASS" {
			failing = append(failing, strings.TrimSuffix(strings.TrimPrefix(test.Name, "tosa :: "), ".mlir"))
		}
	}
	slices.Sort(failing)
	return failing, len(report.Tests)
}

// A file must fail in lit if and only if MLIR answers one of its tests wrongly. Other tests hold those answers to the
// known differences.
func TestLitPassesAFileIfMLIRGivesEveryVerdictInIt(t *testing.T) {
	s := testspec.Load(t, "v1.0.2")
	target, err := s.ParseTarget("TOSA-1.0+INT+variable+8k")
	if err != nil {
		t.Fatal(err)
	}
	output, suite := writeLitSuite(t, s, target, []string{
		"ADD", "ARGMAX", "CAST", "CLAMP", "CONCAT", "COND_IF", "CONST", "CUSTOM", "NEGATE", "PAD", "RESHAPE", "TABLE",
		"TILE", "VARIABLE_READ",
	})
	var modules, want []string
	for _, file := range output.Files[1:] {
		plain := strings.ReplaceAll(string(file.Data), "// expected-error", "//")
		modules = append(modules, strings.Split(plain, "// -----\n")...)
	}
	for i, a := range answers(t, testenv.Program(t, "mlir-opt-22"), strictValidation(target), modules) {
		if test := suite.Tests[i]; (a.errors == nil) != (test.Verdict == index.Legal) {
			want = append(want, strings.ToLower(test.Operator))
		}
	}
	slices.Sort(want)
	failing, total := failsInLit(t, output.Dir)
	if diff := cmp.Diff(slices.Compact(want), failing); diff != "" {
		t.Error(diff)
	}
	// MLIR refuses a legal PAD, and accepts an illegal TILE.
	if !slices.Contains(failing, "pad") || !slices.Contains(failing, "tile") || total-len(failing) < 10 {
		t.Errorf("of %d files, these fail: %v", total, failing)
	}
}

func TestMLIR22ParsesAllThatIsWrittenForItAndLacksTheRest(t *testing.T) {
	s := testspec.Load(t, spec.BuiltinName)
	target := &spec.Target{Version: s.Version, Profiles: []string{"PRO-INT", "PRO-FP"}, Level: "8K"}
	for _, extension := range s.Extensions {
		target.Extensions = append(target.Extensions, extension.Name)
	}
	output, suite := writeLitSuite(t, s, target, nil)
	var texts []string
	for _, file := range output.Files[1:] {
		texts = append(texts, string(file.Data))
	}
	all := testenv.WriteFile(t, filepath.Join(output.Dir, "all"), strings.Join(texts, "// -----\n"))
	attach := regexp.MustCompile(`--tosa-attach-target="([^"]*)"`).FindStringSubmatch(texts[0])[1]
	testenv.Run(t, output.Dir, testenv.Program(t, "mlir-opt-22"), all, "-o", "out", "--split-input-file",
		"--mlir-very-unsafe-disable-verifier-on-parsing", "--verify-each=false", "--mlir-print-op-generic",
		"--mlir-disable-threading", "--tosa-attach-target="+attach)

	dialect := testenv.ReadFile(t, testenv.MLIRFile(t, "TosaOps.td")) +
		testenv.ReadFile(t, testenv.MLIRFile(t, "TosaShapeOps.td"))
	lacked := 0
	for _, missing := range suite.Missing {
		if _, operator, ok := strings.Cut(missing.Reason, "has no way to write tosa."); ok {
			if lacked++; strings.Contains(dialect, `<"`+operator+`"`) {
				t.Fatalf("%s is missing, though MLIR 22 has the operator", missing.Name)
			}
		}
	}
	if lacked == 0 {
		t.Error("no operator is left out for MLIR 22")
	}
}
