//go:build mlir

package mlirproof

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tosagen/tosagen/gen"
	"github.com/tosagen/tosagen/internal/dev/testenv"
	"github.com/tosagen/tosagen/internal/dev/testenv/testspec"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/internal/tuples/mlirtable"
	"github.com/tosagen/tosagen/spec"
)

var for22 = gen.MLIROptions{Release: "22", SkipUnknown: true}

func text(t testing.TB) func([]byte, error) string {
	return func(data []byte, err error) string {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return string(data)
	}
}

// link builds a program like mlir-opt whose validation pass is MLIR's, and whose sections are ours. In the folder that
// it returns, the program has the name of each table, and then uses that table.
func link(t *testing.T, tables map[string]string) string {
	t.Helper()
	dir, lib := t.TempDir(), testenv.LLVM(t, "--libdir")
	sections := text(t)(gen.MLIRSections(testspec.Load(t, "builtin"), gen.MLIRSectionsOptions{Release: "22"}))
	testenv.WriteFile(t, filepath.Join(dir, "TosaSpec.h.inc"), sections)
	var choice strings.Builder
	for name, table := range tables {
		fmt.Fprintf(&choice, "if (table == %q) {\n%s}\n", name, table)
		if err := os.Symlink("compare-sections", filepath.Join(dir, name)); err != nil {
			t.Fatal(err)
		}
	}
	testenv.WriteFile(t, filepath.Join(dir, "tables.inc"), choice.String())
	testenv.Run(t, dir, testenv.Program(t, "clang++-22"), "-std=c++17", "-O0", "-fno-rtti", "-Wall", "-Werror",
		"-I.", "-isystem", testenv.LLVM(t, "--includedir"),
		testenv.Root(t, "internal", "dev", "mlirproof", "testdata", "opt.cpp"),
		"-o", "compare-sections", "-Wl,--allow-multiple-definition",
		filepath.Join(lib, "libMLIRTosaTransforms.a"), "-L"+lib, "-Wl,-rpath,"+lib, "-lMLIR", "-lLLVM-22")
	return dir
}

// tableProof is MLIR's validator with several of our tables.
type tableProof struct {
	dir, stock string
	*rules.Program
	operations []rules.Operation // every signature of TOSA 1.0, and a near miss of each
}

const narrowTarget = "TOSA-1.0+INT+8k"

// excluded have each kind of availability in MLIR 22: profiles and extensions, profiles alone, and extensions alone.
var excluded = []string{"REVERSE", "LOGICAL_NOT", "FFT2D", "CONV2D", "VARIABLE"}

var removedCast = []spec.Type{"i8_t", "i32_t"}

func TestOurTableInMLIRsValidator(t *testing.T) {
	t.Parallel()
	released, cut := testspec.Load(t, "v1.0.2"), testspec.Load(t, "v1.0.2").Without("TANH")
	cast := cut.Operator("CAST")
	cast.Rows = slices.DeleteFunc(cast.Rows, func(row *spec.Row) bool {
		return slices.Equal(row.Tuples[0].Types, removedCast)
	})
	narrowing, excluding := for22, for22
	narrowing.Target, excluding.Exclude = parseTargets(t, released, narrowTarget)[0], excluded
	p := tableProof{stock: testenv.Program(t, "mlir-opt-22"), Program: load(t, "v1.0.2")}
	p.operations = typeCases(t, p.Program)
	p.dir = link(t, map[string]string{
		"released": text(t)(gen.MLIR(released, for22)),
		"builtin":  text(t)(gen.MLIR(testspec.Load(t, "builtin"), for22)),
		"updated":  update(t, released, operatorNames(released)...),
		"narrowed": text(t)(gen.MLIR(released, narrowing)),
		"excluded": text(t)(gen.MLIR(released, excluding)),
		"cut":      text(t)(gen.MLIR(cut, for22)),
	})
	t.Run("whole tables give the stock verdicts", p.testWholeTables)
	t.Run("a narrowed table gives every target those of its own", p.testNarrowedTable)
	t.Run("excluded operators are refused", p.testExcludedOperators)
	t.Run("a missing row is refused, and a missing operator is not", p.testCutTable)
	t.Run("the sections have MLIR's values", p.testSections)
}

func (p tableProof) testWholeTables(t *testing.T) {
	accepted, rejected := map[string]int{}, map[string]int{}
	for i, target := range parseTargets(t, p.Spec, targets...) {
		theirs := verdicts(t, p.stock, target, p.operations)
		// These two take turns, since they differ from the first only in what 1.1 adds, or not at all.
		for _, table := range []string{"released", []string{"updated", "builtin"}[i%2]} {
			p.wantSame(t, verdicts(t, filepath.Join(p.dir, table), target, p.operations), theirs,
				table+" on "+target.String())
		}
		for i, o := range p.operations {
			if theirs[i] == "" {
				accepted[o.Operator.Spec.Name]++
			} else {
				rejected[o.Operator.Spec.Name]++
			}
		}
	}
	t.Logf("%d verdicts compared", 2*len(targets)*len(p.operations))
	for _, name := range []string{"CONST_SHAPE", "COND_IF", "VARIABLE", "CONV2D", "CAST"} {
		// Every profile has CONST_SHAPE.
		if accepted[name] == 0 || rejected[name] == 0 && name != "CONST_SHAPE" {
			t.Errorf("%s is accepted %d times and rejected %d times", name, accepted[name], rejected[name])
		}
	}
}

func (p tableProof) wantSame(t *testing.T, ours, theirs []string, what string) {
	t.Helper()
	for i, o := range p.operations {
		if (ours[i] == "") != (theirs[i] == "") || ours[i] == crashed && theirs[i] != crashed {
			t.Errorf("%s\nours: %s\nstock: %s\n%s", what, ours[i], theirs[i], moduleOf(o))
		}
	}
}

// The larger target leaves out what the table has no say in: operators without typed arguments, and attributes' values.
func (p tableProof) testNarrowedTable(t *testing.T) {
	both := parseTargets(t, p.Spec, narrowTarget, "TOSA-1.0+INT+FP+int16+int4+bf16+fp8e4m3+fp8e5m2+fft+variable+8k")
	theirs := verdicts(t, p.stock, both[0], p.operations)
	for _, target := range both {
		p.wantSame(t, verdicts(t, filepath.Join(p.dir, "narrowed"), target, p.operations), theirs, target.String())
	}
}

func (p tableProof) testExcludedOperators(t *testing.T) {
	target := parseTargets(t, p.Spec, targets[len(targets)-1])[0]
	want := verdicts(t, p.stock, target, p.operations)
	for i, o := range p.operations {
		// A variable is declared before it is read or written.
		if slices.Contains(excluded, o.Operator.Spec.Name) || o.Operator.Spec.Group == "variable" {
			want[i] = "excluded"
		}
	}
	p.wantSame(t, verdicts(t, filepath.Join(p.dir, "excluded"), target, p.operations), want, "excluded")
}

func (p tableProof) testCutTable(t *testing.T) {
	cast, tanh := p.Operator("CAST"), p.Operator("TANH")
	fromBytes := retyped(legal(t, p.Program, cast, cast.Signatures[0]), 0, removedCast[0])
	operations := []rules.Operation{
		retyped(fromBytes, 1, removedCast[1]), retyped(fromBytes, 1, "i16_t"),
		retyped(legal(t, p.Program, tanh, tanh.Signatures[0]), 0, "i8_t"),
	}
	target := parseTargets(t, p.Spec, "TOSA-1.0+INT+FP+bf16")[0]
	stock, ours := verdicts(t, p.stock, target, operations), verdicts(t, filepath.Join(p.dir, "cut"), target,
		operations)
	if stock[0] != "" || !strings.Contains(ours[0], "(i8,i32)") || ours[1] != "" {
		t.Errorf("stock says %q, and ours %q", stock, ours)
	}
	// This is why a dropped operator gets entries that refuse it.
	if stock[2] == "" || ours[2] != "" {
		t.Errorf("on an operator that the table lacks, stock says %q, and ours %q", stock[2], ours[2])
	}
}

func (p tableProof) testSections(t *testing.T) {
	// MLIR 22 has 15 extensions, 3 profiles and 2 levels.
	said := testenv.Run(t, "", filepath.Join(p.dir, "compare-sections"))
	if strings.Count(said, " same\n") != 2*15+3+2*2 {
		t.Error(said)
	}
	accepts := func(opt string, target *spec.Target) bool {
		cmd := exec.CommandContext(t.Context(), opt, attachTarget(target), "--tosa-validate")
		cmd.Stdin = strings.NewReader(moduleOf(p.operations[0]))
		return cmd.Run() == nil
	}
	refused := 0
	for _, extension := range []string{"EXT-INT16", "EXT-DYNAMIC", "EXT-MXFP", "EXT-INT64", "EXT-SHAPE"} {
		for _, version := range []spec.Version{{Major: 1}, {Major: 1, Minor: 1}} {
			target := &spec.Target{Version: version, Profiles: []string{"PRO-INT", "PRO-FP"}, Level: "8K"}
			target.Extensions = []string{extension}
			theirs := accepts(p.stock, target)
			if accepts(filepath.Join(p.dir, "builtin"), target) != theirs {
				t.Errorf("stock MLIR says %v of %s", theirs, target)
			}
			if !theirs {
				refused++
			}
		}
	}
	if refused != 3 {
		t.Errorf("%d targets have an extension that is newer than they are", refused)
	}
}

func operatorNames(s *spec.Spec) []string {
	var names []string
	for _, op := range s.Operators {
		names = append(names, op.Name)
	}
	return names
}

func shippedTable(t *testing.T) string {
	t.Helper()
	return testenv.ReadFile(t, testenv.MLIRFile(t, "TosaComplianceData.h.inc"))
}

// update returns MLIR 22's own table with some operators from a specification.
func update(t *testing.T, s *spec.Spec, operators ...string) string {
	t.Helper()
	return text(t)(gen.UpdateMLIR(s, spec.Source{Name: "shipped", Data: []byte(shippedTable(t))}, operators, for22))
}

// withoutLinesOf drops an operator's lines from a table that clang-format has laid out, and a map's closing brace.
func withoutLinesOf(table, operator string) string {
	var kept strings.Builder
	isInside := false
	for line := range strings.Lines(table) {
		if !strings.HasPrefix(line, "     ") {
			isInside = strings.HasPrefix(line, `    {"`+mlirtable.OperatorName(operator)+`",`)
		}
		if !isInside && line != "};\n" {
			kept.WriteString(line)
		}
	}
	return kept.String()
}

func TestUpdatingMLIRsOwnTable(t *testing.T) {
	t.Parallel()
	shipped, clangFormat := shippedTable(t), testenv.Program(t, "clang-format-22")
	wantFormatted := func(table, what string) {
		path := testenv.WriteFile(t, filepath.Join(t.TempDir(), "t.h.inc"), table)
		if testenv.Run(t, "", clangFormat, "--style=LLVM", path) != table {
			t.Errorf("clang-format changes the table after an update of %s", what)
		}
	}
	facts := func(table string) []mlirtable.Fact {
		parsed, err := mlirtable.Parse(spec.Source{Name: "table", Data: []byte(table)})
		if err != nil {
			t.Fatal(err)
		}
		return parsed.Facts()
	}
	for _, revision := range []string{"1.1-efc88a1", "builtin"} {
		s, changed := testspec.Load(t, revision), 0
		for _, name := range operatorNames(s) {
			table := update(t, s, name)
			if withoutLinesOf(table, name) != withoutLinesOf(shipped, name) {
				t.Errorf("an update of %s to %s changes other lines", name, revision)
			}
			if table != shipped {
				changed++
			}
			// These are first in both maps, last in one, and new to one.
			if slices.Contains([]string{"ARGMAX", "DIM", "VARIABLE_READ", "ROW_GATHER"}, name) {
				wantFormatted(table, name)
			}
		}
		t.Logf("%s changes %d operators", revision, changed)
		all := update(t, s, operatorNames(s)...)
		wantFormatted(all, "all operators")
		got, want := facts(all), facts(text(t)(gen.MLIR(s, for22)))
		if changed == 0 || len(got) != len(want) || mlirtable.Without(got, want) != nil {
			t.Errorf("%s: %d entries for %d; only in the updated table: %v",
				revision, len(got), len(want), mlirtable.Without(got, want))
		}
	}
}
