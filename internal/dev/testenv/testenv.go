// Package testenv gives tests what lies outside the repository: the corpus of upstream revisions and other
// programs. What is missing skips the test, or fails it when the environment variable TOSAGEN_STRICT is set.
package testenv

import (
	"bytes"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// Revisions are the corpus's folders, the oldest first.
var Revisions = []string{
	"v0.80.0", "v0.90.0", "0.100-132acad", "v1.0.2", "1.1-efc88a1", "1.1-2961168", "1.1-conv2d", "1.1-renamed",
}

// Versioned are the revisions whose rows have versions. They come with upstream's own output.
var Versioned = Revisions[3:]

// start is the package's folder, noted before any test changes the working directory.
var start, _ = os.Getwd()

// Missing skips the test for want of something, or fails it under TOSAGEN_STRICT.
func Missing(t testing.TB, format string, args ...any) {
	t.Helper()
	if os.Getenv("TOSAGEN_STRICT") != "" {
		t.Fatalf(format, args...)
	}
	t.Skipf(format, args...)
}

// RunsSlowTests reports whether TOSAGEN_SLOW is set, as it is in CI.
func RunsSlowTests() bool { return os.Getenv("TOSAGEN_SLOW") != "" }

// Slow skips a test that takes many seconds, unless [RunsSlowTests].
func Slow(t testing.TB) {
	t.Helper()
	if !RunsSlowTests() {
		t.Skip("is slow; set TOSAGEN_SLOW=1 to run it, as .ci/run does")
	}
}

// Root returns the absolute path of the repository, joined with elem.
func Root(t testing.TB, elem ...string) string {
	t.Helper()
	for dir := start; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return filepath.Join(append([]string{dir}, elem...)...)
		}
	}
	t.Fatalf("no go.mod above %s", start)
	return ""
}

// Corpus returns the absolute path of the corpus, joined with elem: $TOSAGEN_CORPUS, or else shared/corpus
// beside the repository.
func Corpus(t testing.TB, elem ...string) string {
	t.Helper()
	dir := os.Getenv("TOSAGEN_CORPUS")
	if dir == "" {
		dir = Root(t, "..", "shared", "corpus")
	}
	if _, err := os.Stat(dir); err != nil {
		Missing(t, "needs the corpus of upstream revisions; set TOSAGEN_CORPUS, for %s is not there", dir)
	}
	return filepath.Join(append([]string{dir}, elem...)...)
}

// EachRevision runs a subtest for each revision, so that a missing corpus skips only those that need it.
func EachRevision(t *testing.T, revisions []string, test func(t *testing.T, revision string)) {
	t.Helper()
	for _, revision := range revisions {
		t.Run(revision, func(t *testing.T) { test(t, revision) })
	}
}

// Program returns the path of the first of the named programs that is installed.
func Program(t testing.TB, names ...string) string {
	t.Helper()
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	Missing(t, "needs the program %s", names[0])
	return ""
}

// Run runs a program in dir and returns its standard output. The test fails if the program does.
func Run(t testing.TB, dir, program string, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), program, args...)
	var stderr bytes.Buffer
	cmd.Dir, cmd.Stderr = dir, &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s%s", cmd, err, out, &stderr)
	}
	return string(out)
}

// ReadFile returns a file's text.
func ReadFile(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// WriteFile writes a file, with its folders, and returns its path.
func WriteFile(t testing.TB, path, text string) string {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

// LLVM returns what llvm-config of release 22 prints for one flag, such as --includedir.
func LLVM(t testing.TB, flag string) string {
	t.Helper()
	return strings.TrimSpace(Run(t, "", Program(t, "llvm-config-22"), flag))
}

// MLIRFile returns the path of a file of MLIR 22's TOSA dialect, such as TosaOps.td.
func MLIRFile(t testing.TB, name string) string {
	t.Helper()
	path := filepath.Join(LLVM(t, "--includedir"), "mlir", "Dialect", "Tosa", "IR", name)
	if _, err := os.Stat(path); err != nil {
		Missing(t, "needs MLIR 22's headers: %v", err)
	}
	return path
}

// ReadTree returns the text of each regular file under a folder, by its path with "/".
func ReadTree(t testing.TB, dir string) map[string]string {
	t.Helper()
	files := map[string]string{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			files[name] = ReadFile(t, filepath.Join(dir, name))
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}
