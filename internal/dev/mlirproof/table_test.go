//go:build mlir

package mlirproof

import (
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tosagen/tosagen/gen"
	"github.com/tosagen/tosagen/internal/dev/testenv"
	"github.com/tosagen/tosagen/internal/dev/testenv/testspec"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/internal/rules/compile"
	"github.com/tosagen/tosagen/spec"
)

// link returns a program like mlir-opt whose validation pass is MLIR's, and whose table is ours.
func link(t *testing.T, s *spec.Spec) string {
	t.Helper()
	table, err := gen.MLIR(s, gen.MLIROptions{Release: "22", SkipUnknown: true})
	if err != nil {
		t.Fatal(err)
	}
	dir, lib := t.TempDir(), testenv.LLVM(t, "--libdir")
	testenv.WriteFile(t, filepath.Join(dir, "table.h.inc"), string(table))
	testenv.Run(t, dir, testenv.Program(t, "g++"), "-std=c++17", "-O0", "-fno-rtti", "-I.", "-isystem", testenv.LLVM(t, "--includedir"),
		testenv.Root(t, "internal", "dev", "mlirproof", "testdata", "opt.cpp"),
		"-o", "opt", "-Wl,--allow-multiple-definition",
		filepath.Join(lib, "libMLIRTosaTransforms.a"), "-L"+lib, "-Wl,-rpath,"+lib, "-lMLIR", "-lLLVM-22")
	return filepath.Join(dir, "opt")
}

func TestOurTableInMLIRsValidator(t *testing.T) {
	stock, released := testenv.Program(t, "mlir-opt-22"), testspec.Load(t, "v1.0.2")
	operations := typeCases(compile.New(released, compile.Options{}), rand.New(rand.NewPCG(4, 4)))
	for _, revision := range []string{"v1.0.2", "builtin"} {
		t.Run(revision, func(t *testing.T) {
			t.Parallel()
			opt := link(t, testspec.Load(t, revision))
			accepted, rejected := map[string]int{}, map[string]int{}
			for _, target := range parseTargets(t, released, targets...) {
				ours, theirs := verdicts(t, opt, target, operations), verdicts(t, stock, target, operations)
				for i, o := range operations {
					switch {
					case (ours[i] == "") != (theirs[i] == ""):
						t.Errorf("%s on %s\nours: %s\nstock: %s\n%s",
							o.Operator.Spec, target, ours[i], theirs[i], mlirText(o, "f"))
					case ours[i] == "":
						accepted[o.Operator.Spec.Name]++
					default:
						rejected[o.Operator.Spec.Name]++
					}
				}
			}
			t.Logf("%d verdicts compared", len(targets)*len(operations))
			for _, name := range []string{"CONST_SHAPE", "COND_IF", "VARIABLE", "CONV2D", "CAST"} {
				// Every profile has CONST_SHAPE.
				if accepted[name] == 0 || rejected[name] == 0 && name != "CONST_SHAPE" {
					t.Errorf("%s is accepted %d times and rejected %d times", name, accepted[name], rejected[name])
				}
			}
		})
	}
}

func TestANarrowedTableGivesItsTargetTheSameVerdicts(t *testing.T) {
	t.Parallel()
	s := testspec.Load(t, "v1.0.2")
	target := parseTargets(t, s, "TOSA-1.0+INT+8k")[0]
	operations := typeCases(compile.New(s, compile.Options{}), rand.New(rand.NewPCG(4, 4)))
	ours, theirs := verdicts(t, link(t, s.Narrow(target)), target, operations), verdicts(t, testenv.Program(t, "mlir-opt-22"), target, operations)
	for i, o := range operations {
		if (ours[i] == "") != (theirs[i] == "") {
			t.Errorf("ours: %s\nstock: %s\n%s", ours[i], theirs[i], mlirText(o, "f"))
		}
	}
}

func TestATableWithoutARowRejectsIt(t *testing.T) {
	t.Parallel()
	whole, cut := testspec.Load(t, "v1.0.2"), testspec.Load(t, "v1.0.2").Without("TANH")
	cast, removed := cut.Operator("CAST"), []spec.Type{"i8_t", "i32_t"}
	cast.Rows = slices.DeleteFunc(cast.Rows, func(row *spec.Row) bool { return slices.Equal(row.Tuples[0].Types, removed) })
	p := compile.New(whole, compile.Options{})
	operations := []rules.Operation{
		build(p.Operator("CAST"), removed, nil), build(p.Operator("CAST"), []spec.Type{"i8_t", "i16_t"}, nil),
		build(p.Operator("TANH"), []spec.Type{"i8_t", "i8_t"}, nil),
	}
	target := parseTargets(t, whole, "TOSA-1.0+INT+FP+bf16")[0]
	stock, ours := verdicts(t, testenv.Program(t, "mlir-opt-22"), target, operations), verdicts(t, link(t, cut), target, operations)
	if stock[0] != "" || !strings.Contains(ours[0], "(i8,i32)") || ours[1] != "" {
		t.Errorf("stock says %q, and ours %q", stock, ours)
	}
	// This is why gen.MLIR warns of an operator that is left with no tuple.
	if stock[2] == "" || ours[2] != "" {
		t.Errorf("on an operator that the table lacks, stock says %q, and ours %q", stock[2], ours[2])
	}
}
