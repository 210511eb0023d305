package testenv

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// CopyProbe puts the probe program into a module called example, which has a generated package in tosa/.
func CopyProbe(t testing.TB, dir string) {
	t.Helper()
	copyProgram(t, dir, "testenv", "main.go")
}

// copyProgram takes some files of the probe in one of the folders of internal/dev.
func copyProgram(t testing.TB, dir, owner string, files ...string) {
	t.Helper()
	for _, name := range files {
		source := ReadFile(t, Root(t, "internal", "dev", owner, "probe", name))
		WriteFile(t, filepath.Join(dir, name), Edit(t, source, "github.com/tosagen/tosagen/out/tosa", "example/tosa"))
	}
}

// BuildProbe vets and compiles the probe program with a generated package, and returns its path.
// It uses only the API of the first release.
func BuildProbe(t testing.TB, generated string) string {
	t.Helper()
	return buildProgram(t, generated, "testenv", "main.go")
}

// BuildCaseProbe is BuildProbe for the program that answers the questions of package cases.
func BuildCaseProbe(t testing.TB, generated string) string {
	t.Helper()
	return buildProgram(t, generated, "cases", "main.go", "newer.go")
}

// BuildReleasedCaseProbe is BuildCaseProbe for a package that has only the API of 099924f.
func BuildReleasedCaseProbe(t testing.TB, generated string) string {
	t.Helper()
	return buildProgram(t, generated, "cases", "main.go")
}

// NoInlining is a flag of the go command that makes a generated package compile five times as fast.
const NoInlining = "-gcflags=./...=-l"

func buildProgram(t testing.TB, generated, owner string, files ...string) string {
	t.Helper()
	dir := t.TempDir()
	// The oldest Go that the generated code is documented to need.
	WriteFile(t, filepath.Join(dir, "go.mod"), "module example\n\ngo 1.21\n")
	WriteFile(t, filepath.Join(dir, "tosa", "tosa.go"), generated)
	copyProgram(t, dir, owner, files...)
	Run(t, dir, "go", "vet", NoInlining, "./...")
	Run(t, dir, "go", "build", NoInlining, "-o", "probe.exe", ".")
	return filepath.Join(dir, "probe.exe")
}

// Ask gives a program one question on each line, and returns the line that answers each.
func Ask(t testing.TB, program string, questions []string) []string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), program)
	cmd.Stdin, cmd.Stderr = strings.NewReader(strings.Join(questions, "\n")+"\n"), os.Stderr
	out, err := cmd.Output()
	answers := strings.Split(strings.TrimSuffix(string(out), "\n"), "\n")
	if err != nil || len(answers) != len(questions) {
		t.Fatalf("%s gave %d answers to %d questions: %v", program, len(answers), len(questions), err)
	}
	return answers
}
