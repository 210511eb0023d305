//go:build mlir

package mlirproof

import (
	"fmt"
	"maps"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tosagen/tosagen/gen"
	"github.com/tosagen/tosagen/internal/dev/testenv"
	"github.com/tosagen/tosagen/internal/dev/testenv/testspec"
	"github.com/tosagen/tosagen/internal/model/judge"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/internal/rules/compile"
	"github.com/tosagen/tosagen/internal/suite/index"
	"github.com/tosagen/tosagen/spec"

	tests "github.com/tosagen/tosagen/internal/suite"
)

// buildPlugin builds the example as the manual says, and returns the flag that loads it.
func buildPlugin(t testing.TB, buildType string) string {
	t.Helper()
	dir, cmake := t.TempDir(), testenv.Program(t, "cmake")
	testenv.Run(t, dir, cmake, "-S", testenv.Root(t, "examples", "mlir-pass"), "-B", ".",
		"-DCMAKE_BUILD_TYPE="+buildType)
	testenv.Run(t, dir, cmake, "--build", ".")
	return "--load-pass-plugin=" + filepath.Join(dir, "TosaCheck.so")
}

func checkPipeline(target string) string {
	return "--pass-pipeline=builtin.module(tosa-check{target=" + target + "})"
}

// generatedTests returns the text of each test that "tosagen tests --lang mlir --mlir 22" writes.
func generatedTests(t *testing.T, p *rules.Program, target *spec.Target) []string {
	t.Helper()
	generated, err := tests.Generate(p, tests.Options{
		Target: target, Operators: operatorNames(p.Spec), Language: index.MLIR, MLIR: release22,
	})
	if err != nil {
		t.Fatal(err)
	}
	var modules []string
	for _, file := range generated.Files {
		modules = append(modules, string(file.Data))
	}
	return modules
}

type pluginProof struct {
	opt, load string
	*rules.Program
	validator
}

func TestThePlugin(t *testing.T) {
	t.Parallel()
	p := pluginProof{opt: testenv.Program(t, "mlir-opt-22"), load: buildPlugin(t, "None"), Program: load(t, "builtin")}
	p.validator = newValidator(t, p.Program)
	t.Run("conformance graphs", p.testConformance)
	t.Run("generated tests", p.testGenerated)
	t.Run("networks", p.testNetworks)
	t.Run("whole graphs", p.testGraphs)
	t.Run("targets", p.testTargets)
}

var ownError = regexp.MustCompile(`^[A-Z][A-Z0-9_]*( \w+)?: [a-z]+: `)

// ranPass reports whether MLIR has read a module, so that the answer is that of the pass.
func (a answer) ranPass() bool { return a.errors == nil || ownError.MatchString(a.errors[0]) }

// pluginTally counts the modules on which the pass has given validate's verdict.
type pluginTally struct{ legal, illegal, leftToValidate, unread int }

// hold puts modules to the pass and to validate, and returns the pass's answers. It asks a second time, without MLIR's
// verifier, about those that the verifier refuses: a compiler can call the glue on an operation that it has just built.
func (p pluginProof) hold(t *testing.T, target *spec.Target, modules []string, n *pluginTally) []answer {
	t.Helper()
	flags := []string{p.load, checkPipeline(target.String())}
	all := answers(t, p.opt, flags, modules)
	var unverified []string
	for i, a := range all {
		if a.ranPass() {
			p.compare(t, target, modules[i], a, n)
		} else {
			unverified = append(unverified, modules[i])
		}
	}
	flags = append(flags, "--mlir-very-unsafe-disable-verifier-on-parsing", "--verify-each=false",
		"--mlir-print-op-generic")
	for i, a := range answers(t, p.opt, flags, unverified) {
		switch {
		case a.ranPass():
			p.compare(t, target, unverified[i], a, n)
		case a.firstError() == crashed:
			t.Errorf("the pass crashes on\n%.2000s", unverified[i])
		default:
			n.unread++
		}
	}
	return all
}

// compare wants the same words, too, wherever no rule of the graph is broken.
func (p pluginProof) compare(t *testing.T, target *spec.Target, module string, a answer, n *pluginTally) {
	t.Helper()
	var want []string
	breaksGraph, breaksOwn := false, false
	for _, v := range p.violations(t, module, target) {
		breaksGraph = breaksGraph || v.Rule == judge.RuleGraph || v.Operator == ""
		breaksOwn = breaksOwn || !isLeftToValidate(v)
		want = append(want, fmt.Sprintf("%s: %s: %s", strings.TrimSpace(v.Operator+" "+v.Argument), v.Rule, v.Message))
	}
	isSameWords := slices.Equal(slices.Sorted(slices.Values(a.errors)), slices.Sorted(slices.Values(want)))
	switch {
	case want != nil && !breaksOwn && a.errors == nil:
		n.leftToValidate++
	case (want == nil) != (a.errors == nil) || !breaksGraph && !isSameWords:
		t.Errorf("on %s\nthe pass: %q\nvalidate: %q\n%.1500s", target, a.errors, want, module)
	case want == nil:
		n.legal++
	default:
		n.illegal++
	}
}

// isLeftToValidate holds for the rules that docs/mlir.md says the glue does not have.
func isLeftToValidate(v judge.Violation) bool {
	return v.Operator == "" || v.Rule == judge.RuleGraph && strings.HasPrefix(v.Message, "the variable")
}

func (p pluginProof) testConformance(t *testing.T) {
	files := testenv.Conformance(t)
	lines := strings.Split(strings.TrimSpace(files["index.tsv"]), "\n")
	type graph struct {
		text            string
		isLegal, isMiss bool // by Arm's label; and whether MLIR's own pass accepts it against that
	}
	byTarget := map[string][]graph{}
	for _, line := range lines[1:] {
		field := func(name string) string {
			return strings.Split(line, "\t")[slices.Index(strings.Split(lines[0], "\t"), name)]
		}
		if text, ok := files[field("name")+".mlir"]; ok {
			extensions := strings.FieldsFunc(field("extensions"), func(c rune) bool { return c == ',' || c == '-' })
			target := strings.Join(slices.Concat([]string{"TOSA-1.0+INT+FP"}, extensions, []string{"8k"}), "+")
			isLegal := field("verdict") == "legal"
			byTarget[target] = append(byTarget[target],
				graph{text + "\n", isLegal, !isLegal && field("mlir22") == "legal"})
		}
	}
	var n pluginTally
	caught := 0
	for _, target := range slices.Sorted(maps.Keys(byTarget)) {
		graphs, modules := byTarget[target], []string(nil)
		for _, g := range graphs {
			modules = append(modules, g.text)
		}
		for i, a := range p.hold(t, parseTargets(t, p.Spec, target)[0], modules, &n) {
			if (a.errors == nil) != graphs[i].isLegal {
				t.Errorf("against Arm's label, the pass says %q of\n%.1500s", a.errors, modules[i])
			}
			if graphs[i].isMiss && a.ranPass() {
				caught++
			}
		}
	}
	t.Logf("%+v; the pass refuses %d that MLIR's own accepts", n, caught)
	if n.legal < 500 || n.illegal < 500 || caught == 0 {
		t.Error("too few graphs were compared")
	}
}

func (p pluginProof) testGenerated(t *testing.T) {
	largest := p.Largest()
	largest = &spec.Target{Version: largest.Version, Profiles: largest.Profiles, Extensions: largest.Extensions,
		Level: "8K"}
	for _, target := range append(parseTargets(t, p.Spec, "TOSA-1.0+INT"), largest) {
		var n pluginTally
		p.hold(t, target, generatedTests(t, p.Program, target), &n)
		t.Logf("%s: %+v", target, n)
		if n.legal < 300 || n.illegal < 300 || n.unread > n.illegal/10 {
			t.Error("too few tests were compared")
		}
	}
}

func (p pluginProof) testNetworks(t *testing.T) {
	var modules []string
	for _, name := range []string{"keywords-i8", "keywords-fp32.resource", "mobilenet-i8", "resnet-i8.elided"} {
		modules = append(modules, testenv.ReadFile(t, testenv.Models(t, "networks", name+".mlir")))
	}
	var n pluginTally
	for _, target := range parseTargets(t, p.Spec, "TOSA-1.0+INT+FP+doubleround", "TOSA-1.0+INT+8k") {
		p.hold(t, target, modules, &n)
	}
	if want := (pluginTally{legal: 3, illegal: 5}); n != want {
		t.Errorf("got %+v", n)
	}
}

const graphsFile = "testdata/graphs.mlir"

// wholeGraphs returns the parts of graphsFile without their expectations. The first two are not for validate, which
// takes one target for a file, and puts a violation of a graph's outputs at the graph.
func wholeGraphs(t *testing.T) []string {
	t.Helper()
	return strings.Split(strings.ReplaceAll(testenv.ReadFile(t, graphsFile), "expected-error", ""), separator)[2:]
}

// Each expected error is a violation for validate too, on the same line.
func (p pluginProof) testGraphs(t *testing.T) {
	const pipeline = "--pass-pipeline=builtin.module(tosa-check)"
	testenv.Run(t, "", p.opt, p.load, pipeline, "--split-input-file", "--verify-diagnostics", graphsFile)
	modules := wholeGraphs(t)
	for i, a := range answers(t, p.opt, []string{p.load, pipeline}, modules) {
		want := linesOf(p.violations(t, modules[i], p.Largest()))
		if got := slices.Compact(slices.Sorted(slices.Values(a.lines))); !slices.Equal(got, want) {
			t.Errorf("the pass has errors on the lines %v, and validate on %v of\n%s", got, want, modules[i])
		}
	}
}

func linesOf(violations []judge.Violation) []int {
	var lines []int
	for _, v := range violations {
		if !isLeftToValidate(v) {
			lines = append(lines, v.Place.Line)
		}
	}
	slices.Sort(lines)
	return slices.Compact(lines)
}

func (p pluginProof) testTargets(t *testing.T) {
	const module = `func.func @f(%x: tensor<2xf32>) { %0 = tosa.tanh %x : (tensor<2xf32>) -> tensor<2xf32>  return }`
	const microscaling = "specification_version=1.1.draft profiles=pro_fp extensions=mxfp"
	attach := func(options string) string { return "tosa-attach-target{" + options + "}," }
	for passes, want := range map[string]string{
		"tosa-check": "",
		"func.func(tosa-check{target=TOSA-1.0+INT})":                       "requires FP",
		attach("profiles=pro_int") + "func.func(tosa-check)":               "requires FP",
		attach("profiles=pro_int") + "tosa-check{target=TOSA-1.0+FP}":      "",
		attach("profiles=pro_fp extensions=none,bf16") + "tosa-check":      "",
		attach("profiles=pro_fp extensions=int16 level=8k") + "tosa-check": "+pro_fp+int16+8k is no valid target",
		attach("profiles=pro_fp extensions=int64") + "tosa-check":          "",
		attach("profiles=pro_fp extensions=int64") + "tosa-validate":       "not compatible with the target version",
		attach(microscaling) + "tosa-check":                                "",
		"tosa-check{target=TOSA-1.0+ITN}":                                  "TOSA-1.0+ITN is no valid target",
	} {
		cmd := exec.CommandContext(t.Context(), p.opt, p.load, "--pass-pipeline=builtin.module("+passes+")")
		cmd.Stdin = strings.NewReader(module)
		if said, err := cmd.CombinedOutput(); (err == nil) != (want == "") || !strings.Contains(string(said), want) {
			t.Errorf("%s: %v: %s", passes, err, said)
		}
	}
}

func TestIsSupportedAnswersAsValidateDoes(t *testing.T) {
	t.Parallel()
	s, dir := testspec.Load(t, "builtin"), t.TempDir()
	file := testenv.Root(t, "examples", "backend", "npu.yaml")
	source := spec.Source{Name: file, Data: []byte(testenv.ReadFile(t, file))}
	backend, err := gen.ParseBackend(s, source)
	if err != nil {
		t.Fatal(err)
	}
	options := gen.CPPOptions{Options: gen.Options{Backend: backend}, Namespace: "acme::npu"}
	testenv.WriteFile(t, filepath.Join(dir, "npu", "rules.h"), text(t)(gen.CPP(s, options)))
	glue := text(t)(gen.MLIRGlue(s, gen.MLIRGlueOptions{CPPOptions: options, Include: "npu/rules.h", Release: "22"}))
	testenv.WriteFile(t, filepath.Join(dir, "tosa_mlir.h"), glue)
	testenv.Run(t, dir, testenv.Program(t, "clang++-22"), "-std=c++17", "-shared", "-fPIC", "-fno-rtti",
		"-fno-exceptions",
		"-Wall", "-Wextra", "-Werror", "-I.", "-isystem", testenv.LLVM(t, "--includedir"), "-o", "supported.so",
		testenv.Root(t, "internal", "dev", "mlirproof", "testdata", "supported.cpp"))

	device, err := compile.ParseBackend(s, source)
	if err != nil {
		t.Fatal(err)
	}
	p := compile.New(s, compile.Options{Conditions: compile.BuiltinConditions(), Backend: device})
	modules := append(generatedTests(t, p, device.Target),
		testenv.ReadFile(t, testenv.Models(t, "networks", "mobilenet-i8.mlir")))
	modules = append(modules, wholeGraphs(t)...)
	flags := []string{"--load-pass-plugin=" + filepath.Join(dir, "supported.so"),
		"--pass-pipeline=builtin.module(supported)"}
	v, byDevice := newValidator(t, p), 0
	for i, a := range answers(t, testenv.Program(t, "mlir-opt-22"), flags, modules) {
		if a.errors != nil && a.errors[0] != "unsupported" {
			continue // MLIR's verifier has answered
		}
		found := v.violations(t, modules[i], device.Target)
		if got := slices.Compact(slices.Sorted(slices.Values(a.lines))); !slices.Equal(got, linesOf(found)) {
			t.Errorf("the lines %v are not supported, and validate says %v of\n%.1500s", got, found, modules[i])
		}
		if len(found) > 0 && found[0].Rule == rules.RuleBackend {
			byDevice++
		}
	}
	t.Logf("%d modules, of which the device's own rules refuse %d", len(modules), byDevice)
	if byDevice == 0 {
		t.Error("no rule of the device was broken")
	}
}
