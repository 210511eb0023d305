package gen_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/tosagen/tosagen/gen"
	"github.com/tosagen/tosagen/internal/dev/cases"
	"github.com/tosagen/tosagen/internal/dev/testenv"
	"github.com/tosagen/tosagen/spec"
)

// pythonTool returns a program of $TOSAGEN_PYTHON, an environment with Python 3.10, mypy, ruff and NumPy. Without
// one, it takes the system's.
func pythonTool(t testing.TB, name string) string {
	t.Helper()
	if prefix := os.Getenv("TOSAGEN_PYTHON"); prefix != "" {
		name = filepath.Join(prefix, "bin", name)
	}
	return testenv.Program(t, name)
}

// pythonFolder returns a folder that holds a generated module as tosa.py, and a program of testdata beside it.
func pythonFolder(t testing.TB, module, program string) string {
	t.Helper()
	dir := t.TempDir()
	testenv.WriteFile(t, filepath.Join(dir, "tosa.py"), module)
	source := testenv.ReadFile(t, testenv.Root(t, "gen", "testdata", program))
	path := testenv.WriteFile(t, filepath.Join(dir, program), "#!"+pythonTool(t, "python3")+"\n"+source)
	if err := os.Chmod(path, 0o755); err != nil {
		t.Fatal(err)
	}
	return dir
}

func pythonProbe(t testing.TB, s *spec.Spec, options gen.Options) string {
	t.Helper()
	module := must(t)(gen.Python(s, gen.PythonOptions{Options: options}))
	return filepath.Join(pythonFolder(t, module, "probe.py"), "probe.py")
}

func TestPythonValidatorAgreesWithTheInterpreter(t *testing.T) {
	for _, revision := range validatorRevisions {
		t.Run(revision, func(t *testing.T) {
			t.Parallel()
			s := load(t, revision)
			probe := pythonProbe(t, s, gen.Options{})
			questions, answers := validatorCases(t, s, revision)
			cases.Hold(t, probe, questions, answers)
		})
	}
}
