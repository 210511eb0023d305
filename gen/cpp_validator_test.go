package gen_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tosagen/tosagen/gen"
	"github.com/tosagen/tosagen/gen/internal/text"
	"github.com/tosagen/tosagen/internal/dev/cases"
	"github.com/tosagen/tosagen/internal/dev/testenv"
	"github.com/tosagen/tosagen/spec"
)

// cppBuild is a compiler, and the flags that it gets beside strictCPP.
type cppBuild struct {
	compiler string
	flags    []string
}

// run compiles files of testdata in a folder that holds their headers, and returns the path of the result.
func (b cppBuild) run(t testing.TB, dir string, sources ...string) string {
	t.Helper()
	args := slices.Concat(strictCPP, b.flags, []string{"-I.", "-o", "out"})
	for _, source := range sources {
		args = append(args, testenv.Root(t, "gen", "testdata", source))
	}
	testenv.Run(t, dir, testenv.Program(t, b.compiler), args...)
	return filepath.Join(dir, "out")
}

// cppFolder returns a folder with the header, and with the list of its enums that probe_check.cpp reads.
func cppFolder(t testing.TB, s *spec.Spec, options gen.Options) string {
	t.Helper()
	dir := t.TempDir()
	testenv.WriteFile(t, filepath.Join(dir, "tosa.h"), must(t)(gen.CPP(s, gen.CPPOptions{Options: options})))
	var enums strings.Builder
	for _, enum := range s.Enums {
		fmt.Fprintf(&enums, "ENUM(%q, %s)\n", enum.Name, text.Pascal(strings.TrimSuffix(enum.Name, "_t")))
	}
	testenv.WriteFile(t, filepath.Join(dir, "enums.inc"), enums.String())
	return dir
}

func TestCPPValidatorAgreesWithTheInterpreter(t *testing.T) {
	forEachValidatorSuite(t, func(t *testing.T, suite validatorSuite) {
		dir := cppFolder(t, suite.spec, suite.options)
		for name, build := range cppBuilds {
			t.Run(name, func(t *testing.T) {
				cases.Hold(t, build.run(t, dir, "probe_check.cpp"), suite.questions, suite.answers)
			})
		}
	})
}

var cppBuilds = map[string]cppBuild{"g++": {"g++", []string{"-fno-exceptions", "-fno-rtti"}}}
