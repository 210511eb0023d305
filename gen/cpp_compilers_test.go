//go:build cpp

package gen_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/tosagen/tosagen/gen"
	"github.com/tosagen/tosagen/internal/dev/testenv"
	"github.com/tosagen/tosagen/spec"
)

var slowCPP = map[string]cppBuild{
	"g++":        {"g++", []string{"-O2"}},
	"clang++":    {"clang++-22", []string{"-O2", "-fno-exceptions", "-fno-rtti"}},
	"sanitizers": {"clang++-22", []string{"-fsanitize=address,undefined", "-fno-sanitize-recover=all"}},
}

func eachSlowCPP(t *testing.T, test func(*testing.T, cppBuild)) {
	t.Helper()
	for name, build := range slowCPP {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, build)
		})
	}
}

func TestCPPCompilersAgreeWithTheInterpreter(t *testing.T) {
	hold := func(t *testing.T, suite validatorSuite) {
		eachSlowCPP(t, func(t *testing.T, build cppBuild) { build.hold(t, suite) })
	}
	forEachValidatorSuite(t, hold)
	t.Run("odd words", func(t *testing.T) { hold(t, oddCPPSuite(t)) })
}

func TestCPPCompilersRunABackendsUse(t *testing.T) {
	eachSlowCPP(t, func(t *testing.T, build cppBuild) {
		dir := cppFolder(t, load(t, spec.BuiltinName), gen.Options{})
		testenv.Run(t, "", build.run(t, dir, "use.cpp", "use_check.cpp", "conv2d.cpp"))
	})
}

func TestCPPInOtherSurroundings(t *testing.T) {
	const warnings = "-Wshadow -Wconversion -Wsign-conversion -Wold-style-cast -Wcast-qual " +
		"-Wundef -Wimplicit-fallthrough"
	for name, build := range map[string]cppBuild{
		"Xlib.h":    {"g++", strings.Fields("-include X11/Xlib.h -include X11/Xutil.h")},
		"windows.h": {"x86_64-w64-mingw32-g++", strings.Fields("-include windows.h -include rpc.h")},
		"C++23":     {"g++", strings.Fields("-std=c++23 " + warnings)},
		"C++26": {
			"clang++-22", strings.Fields("-std=c++26 -Wglobal-constructors -Wcovered-switch-default " + warnings),
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			build.with("-fsyntax-only").run(t, cppFolder(t, load(t, spec.BuiltinName), gen.Options{}), "conv2d.cpp")
		})
	}
}

// <windows.h> defines min and max, unless MinGW's C++ library has come first.
func TestCPPLeavesMacrosAsTheyWere(t *testing.T) {
	dir := cppFolder(t, load(t, spec.BuiltinName), gen.Options{})
	source := testenv.WriteFile(t, filepath.Join(dir, "main.cpp"), `#include <cstdio>
#include <optional>
#include <string>
#include <vector>
#include <X11/Xlib.h>
#define min(a, b) no
#define max(a, b) no
#include "tosa.h"
static_assert(None == 0 && True == 1 && sizeof(Bool) == sizeof(int));`)
	plainCPP.with("-fsyntax-only").run(t, dir, source)
}

func TestCPPViewsTheShapesOfMLIR(t *testing.T) {
	testenv.MLIRFile(t, "TosaOps.td")
	dir := cppFolder(t, load(t, spec.BuiltinName), gen.Options{})
	source := cppProgram(t, dir, `#include "mlir/IR/BuiltinTypes.h"
static_assert(mlir::ShapedType::kDynamic == tosa::unknown);
bool isLegalAbs(const tosa::Target &target, mlir::RankedTensorType type) {
  llvm::SmallVector<tosa::Value> values(2, tosa::tensor(tosa::DataType::Int32, type.getShape()));
  return tosa::isLegal(target, tosa::Op::Abs, values);
}`)
	plainCPP.with("-fsyntax-only", "-isystem", testenv.LLVM(t, "--includedir")).run(t, dir, source)
}

func TestCPPSearchesManyChoicesUpToItsLimit(t *testing.T) {
	dir := cppFolder(t, freeChoices(t, 19), gen.Options{})
	const program = `int main() {
  const tosa::Value values[] = {tosa::tensor(tosa::DataType::Int8, {})};
  std::vector<tosa::Operation> picks;
  for (int i = 0; i < 19; ++i)
    picks.emplace_back(*tosa::parseOp("PICK" + std::to_string(i)), values);
  std::printf("%zu\n", tosa::smallestTargets({picks.data(), 14}).targets.size());
  std::puts(tosa::smallestTargets(picks).violations.at(0).message.c_str());
}`
	got := testenv.Run(t, "", slowCPP["g++"].run(t, dir, cppProgram(t, dir, program)))
	wantText(t, got, "16384\nthe smallest targets are not among the limit of 500000")
}

func TestCPPSaysThatItIsNarrowed(t *testing.T) {
	t.Parallel()
	s, q := small(t), &quiz{}
	q.add("check TOSA-1.0+INT+int16 FLIP 2 2 0 i16 0 0 0 0 2 0 i16 0 0 0 0",
		"FLIP input: types: (input=i16_t, output=i16_t) is offered to no target within TOSA-1.0+INT; "+
			"the nearest signature has input=bool_t, output=bool_t")
	q.put(t, plainCPP.run(t, cppFolder(t, s, gen.Options{Target: target(t, s, "TOSA-1.0+INT")}), "probe_check.cpp"))
}

// The validator needs nothing that the first release's templates lack, so an old copy works among the new ones.
func TestCPPTakesOldTemplatesUnderTheNewHeader(t *testing.T) {
	t.Parallel()
	suite := everyKindSuite(t)
	suite.options.Overrides = releasedTemplates(t, "cpp/*").Overrides
	delete(suite.options.Overrides, "cpp/header.h.tmpl")
	plainCPP.hold(t, suite)
}
