package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/tosagen/tosagen/internal/dev/testenv"
)

func copyDir(t *testing.T, from string) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(from)); err != nil {
		t.Fatal(err)
	}
	return dir
}

func wantOutput(t *testing.T, got, want string) {
	t.Helper()
	if strings.TrimSpace(got) != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTheCommittedOutputIsCurrent(t *testing.T) {
	cmd := exec.CommandContext(t.Context(), "tosagen", "generate", "--check")
	cmd.Dir = testenv.Root(t)
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Errorf("run make: %v\n%.2000s", err, out)
	}
}

func TestOutputIsTheSameEverywhere(t *testing.T) {
	var trees []map[string]string
	for _, place := range [][2]string{{"UTC", "C"}, {"Pacific/Kiritimati", "tr_TR.UTF-8"}} {
		t.Setenv("TZ", place[0])
		t.Setenv("LC_ALL", place[1])
		dir := copyDir(t, testenv.Root(t, "examples", "templates"))
		testenv.WriteFile(t, filepath.Join(dir, "all", "tosa.xml"), testenv.ReadFile(t, testenv.Root(t, "tosa.xml")))
		all := testenv.WriteFile(t, filepath.Join(dir, "all", "tosagen.yaml"), testenv.ReadFile(t, testenv.Root(t, "tosagen.yaml")))
		testenv.Run(t, dir, "tosagen", "generate")
		testenv.Run(t, "", "tosagen", "generate", "--config", all)
		trees = append(trees, testenv.ReadTree(t, dir))
	}
	if diff := cmp.Diff(trees[0], trees[1]); diff != "" || len(trees[0]) < 150 {
		t.Errorf("%d files:\n%.2000s", len(trees[0]), diff)
	}
}

func TestTheExampleTemplates(t *testing.T) {
	source := testenv.Root(t, "examples", "templates")
	for name, text := range testenv.ReadTree(t, source) {
		if strings.HasSuffix(name, ".tmpl") && strings.Count(text, "\n") >= 30 {
			t.Errorf("%s is not under 30 lines", name)
		}
	}
	dir := copyDir(t, source)
	testenv.Run(t, dir, "tosagen", "generate")
	wantOutput(t, testenv.ReadFile(t, filepath.Join(source, "ops.h")), strings.TrimSpace(testenv.ReadFile(t, filepath.Join(dir, "ops.h"))))

	t.Run("C++", func(t *testing.T) {
		testenv.WriteFile(t, filepath.Join(dir, "main.cpp"), "#include <cstdio>\n#include \"ops.h\"\n"+
			`int main() { std::printf("%d %d", int(Op::kConv2D), int(Op::kCount)); }`)
		testenv.Run(t, dir, testenv.Program(t, "g++"), "-Wall", "-Werror", "-o", "ops", "main.cpp")
		wantOutput(t, testenv.Run(t, dir, filepath.Join(dir, "ops")), "3 55")
	})
	t.Run("JSON", func(t *testing.T) {
		var operands map[string][]map[string]string
		err := json.Unmarshal([]byte(testenv.ReadFile(t, filepath.Join(dir, "generated", "operands.json"))), &operands)
		want := []map[string]string{{"name": "input1", "category": "input"}, {"name": "output", "category": "output"}}
		if err != nil || len(operands) != 100 || !cmp.Equal(operands["ABS"], want) {
			t.Errorf("got %d operators, with ABS %v: %v", len(operands), operands["ABS"], err)
		}
	})
	t.Run("Python", func(t *testing.T) {
		const program = "from casts import CAST_PAIRS as p; print(len(p), ('int8', 'float16') in p, ('bool', 'float32') in p)"
		wantOutput(t, testenv.Run(t, filepath.Join(dir, "generated"), testenv.Program(t, "python3"), "-c", program), "26 True False")
	})
	t.Run("Go", func(t *testing.T) {
		module := filepath.Join(dir, "generated")
		testenv.WriteFile(t, filepath.Join(module, "go.mod"), "module example\n\ngo 1.21\n")
		testenv.WriteFile(t, filepath.Join(module, "main.go"),
			"package main\nimport (\"fmt\"; \"example/kernels\")\nfunc main() { fmt.Println(len(kernels.Kernels), kernels.Kernels[\"ARGMAX\"]) }\n")
		wantOutput(t, testenv.Run(t, module, "go", "run", "."), "54 [i8_t, i32_t]")
	})
}

func TestAReadOnlyFolderIsExit2(t *testing.T) {
	dir := t.TempDir()
	if err := os.Chmod(dir, 0o555); err != nil {
		t.Fatal(err)
	}
	if os.WriteFile(filepath.Join(dir, "probe"), nil, 0o666) == nil {
		// Permissions do not bind this user, but nobody can create files here.
		dir = "/proc/self"
		if _, err := os.Stat(dir); err != nil {
			t.Skip("no folder is read-only for this user")
		}
	}
	out, err := exec.CommandContext(t.Context(), "tosagen", "adoc", "--outdir", dir).CombinedOutput()
	if exitCode(err) != 2 || !strings.Contains(string(out), "version.adoc") {
		t.Errorf("got %v: %s", err, out)
	}
}

// The interrupts come later and later, until one comes too late. None may leave a mix of old and new files.
func TestAnInterruptLeavesTheOldOutputOrTheNew(t *testing.T) {
	small := testenv.WriteFile(t, filepath.Join(t.TempDir(), "small.xml"), testenv.Small(t))
	dir := t.TempDir()
	testenv.Run(t, "", "tosagen", "adoc", "--outdir", dir)
	after := testenv.ReadTree(t, dir)
	for delay := time.Millisecond; ; delay += delay/4 + time.Millisecond {
		testenv.Run(t, "", "tosagen", "adoc", "--outdir", dir, "--xml", small)
		before := testenv.ReadTree(t, dir)
		cmd := exec.CommandContext(t.Context(), "tosagen", "adoc", "--outdir", dir)
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		time.Sleep(delay)
		_ = cmd.Process.Signal(os.Interrupt) // it may have ended
		err := cmd.Wait()
		if got := testenv.ReadTree(t, dir); !cmp.Equal(got, after) && (err == nil || !cmp.Equal(got, before)) {
			t.Fatalf("an interrupt after %v left %d files, with %v", delay, len(got), err)
		}
		if err == nil {
			return
		}
	}
}
