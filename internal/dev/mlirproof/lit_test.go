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

func writeLitSuite(t *testing.T, revision string, target func(*spec.Spec) *spec.Target) gen.Output {
	t.Helper()
	s := testspec.Load(t, revision)
	output, err := gen.Tests(s, gen.TestsOptions{Options: gen.Options{Target: target(s)}, Language: "lit"})
	if output.Dir = t.TempDir(); err == nil {
		err = gen.Write(output)
	}
	if err != nil {
		t.Fatal(err)
	}
	return output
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

func TestLitPassesEveryOperatorThatHasNoKnownDifference(t *testing.T) {
	dir := writeLitSuite(t, "v1.0.2", func(s *spec.Spec) *spec.Target {
		return &spec.Target{Version: s.Version, Profiles: []string{"PRO-INT"}, Level: "8K"}
	}).Dir
	// These two are spoiled, to show that lit sees an error that is missing, and one that is not expected.
	for name, edit := range map[string][]string{
		"abs.mlir": {"// expected-error@+1 {{}}", ""},
		"clz.mlir": {"  %output = ", "  // expected-error@+1 {{}}\n  %output = "},
	} {
		path := filepath.Join(dir, name)
		testenv.WriteFile(t, path, testenv.Edit(t, testenv.ReadFile(t, path), edit...))
	}
	want := []string{
		"abs", "avg_pool2d", "clz", "const_shape", "conv2d", "conv3d", "depthwise_conv2d", "identity", "matmul",
		"max_pool2d", "mul", "pad", "rescale", "resize", "reverse", "slice", "tile", "transpose_conv2d",
	}
	failing, total := failsInLit(t, dir)
	if diff := cmp.Diff(want, failing); diff != "" || total != 75 {
		t.Errorf("lit ran %d files, and other files fail than those with a known difference:\n%s", total, diff)
	}
}

func TestMLIR22ParsesAllThatIsWrittenForItAndLacksTheRest(t *testing.T) {
	output := writeLitSuite(t, spec.BuiltinName, func(s *spec.Spec) *spec.Target {
		target := &spec.Target{Version: s.Version, Profiles: []string{"PRO-INT", "PRO-FP"}, Level: "8K"}
		for _, extension := range s.Extensions {
			target.Extensions = append(target.Extensions, extension.Name)
		}
		return target
	})
	var texts []string
	for _, file := range output.Files[1:] {
		texts = append(texts, string(file.Data))
	}
	all := testenv.WriteFile(t, filepath.Join(output.Dir, "all"), strings.Join(texts, "// -----\n"))
	attach := regexp.MustCompile(`--tosa-attach-target="([^"]*)"`).FindStringSubmatch(texts[0])[1]
	testenv.Run(t, output.Dir, testenv.Program(t, "mlir-opt-22"), all, "-o", "out", "--split-input-file",
		"--mlir-very-unsafe-disable-verifier-on-parsing", "--verify-each=false", "--mlir-print-op-generic",
		"--mlir-disable-threading", "--tosa-attach-target="+attach)

	suite, err := index.Parse(spec.Source{Data: output.Files[0].Data})
	if err != nil {
		t.Fatal(err)
	}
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
