package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/tosagen/tosagen/internal/dev/testenv"
)

// readersFolder returns a folder with the files that the manual and the help speak of.
func readersFolder(t *testing.T) string {
	t.Helper()
	dir := copyDir(t, testenv.Root(t, "examples", "templates"))
	npu := testenv.ReadFile(t, testenv.Root(t, "examples", "backend", "npu.yaml"))
	testenv.WriteFile(t, filepath.Join(dir, "npu.yaml"), npu)
	xml := testenv.ReadFile(t, testenv.Root(t, "tosa.xml"))
	testenv.WriteFile(t, filepath.Join(dir, "tosa.xml"), xml)
	testenv.WriteFile(t, filepath.Join(dir, "released", "tosa.xml"), testenv.Edit(t, xml, `in_t="i8_t"`, `in_t="i32_t"`))
	testenv.WriteFile(t, filepath.Join(dir, "tosagen.yaml"), testenv.Edit(t, testenv.ReadFile(t, filepath.Join(dir, "tosagen.yaml")), "builtin", "tosa.xml"))
	models := filepath.Join("examples", "models")
	if err := os.CopyFS(filepath.Join(dir, models), os.DirFS(testenv.Root(t, models))); err != nil {
		t.Fatal(err)
	}
	for _, table := range []string{"TosaComplianceData.h.inc", "IR/TosaComplianceData.h.inc"} {
		testenv.Run(t, dir, "tosagen", "compliance", "--lang", "cpp", "--xml", "released/tosa.xml", "-o", table)
	}
	return dir
}

func shell(t *testing.T, dir, line string) (string, int) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), testenv.Program(t, "sh"), "-c", line)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	return string(out), exitCode(err)
}

// runShown runs a line of the manual. It must exit 0, unless its comment says "exit 1".
func runShown(t *testing.T, dir, line string) string {
	t.Helper()
	line = strings.Replace(strings.TrimSpace(line), "go run ./cmd/tosagen", "tosagen", 1)
	switch {
	case strings.HasPrefix(line, "make "):
		line, dir = strings.Replace(line, "make", "make -n", 1), testenv.Root(t)
	case strings.HasPrefix(line, "g++ "):
		testenv.Program(t, "g++")
	case strings.Contains(line, "| dot "):
		testenv.Program(t, "dot")
	case strings.HasPrefix(line, "tosagen tests run ") && strings.Contains(line, "mlir-opt-22"):
		testenv.Slow(t)
		testenv.Program(t, "mlir-opt-22")
	case strings.HasPrefix(line, "go install "):
		t.Setenv("GOBIN", t.TempDir())
		dir = testenv.Root(t)
	}
	out, code := shell(t, dir, line)
	if _, want, _ := strings.Cut(line+"# exit 0", "# exit "); !strings.HasPrefix(want, strconv.Itoa(code)) {
		t.Errorf("%s: exit %d\n%.1000s", line, code, out)
	}
	return out
}

// runBlock tries out a fenced block, as far as its language allows. In shown output, "…" stands for any text.
func runBlock(t *testing.T, dir, language, text string) {
	t.Helper()
	switch language {
	case "sh":
		if strings.Contains(text, "$TOSAGEN_URL") {
			runInstallation(t, text)
			return
		}
		for line := range strings.Lines(strings.TrimSpace(text)) {
			runShown(t, dir, line)
		}
	case "console":
		for _, step := range strings.Split("\n"+text, "\n$ ")[1:] {
			line, shown, _ := strings.Cut(step, "\n")
			pattern := strings.ReplaceAll(regexp.QuoteMeta(strings.TrimSpace(shown)), "…", ".*")
			if out := runShown(t, dir, line); !regexp.MustCompile(`(?s)^` + pattern + `\n?$`).MatchString(out) {
				t.Errorf("%s does not print what is shown, but:\n%.2000s", line, out)
			}
		}
	case "make":
		testenv.WriteFile(t, filepath.Join(dir, "Makefile"), text)
		testenv.Run(t, dir, testenv.Program(t, "make"))
	case "cmake":
		runCMake(t, dir, text)
	case "go":
		compileGo(t, text)
	case "cpp":
		testenv.WriteFile(t, filepath.Join(dir, "main.cpp"), text)
		testenv.Run(t, dir, testenv.Program(t, "g++"), "-std=c++17", "-fsyntax-only", "main.cpp")
	case "python":
		testenv.Run(t, dir, testenv.Python(t, "python3"), "-c", text)
	case "pycon":
		testenv.WriteFile(t, filepath.Join(dir, "shown.txt"), text)
		testenv.Run(t, dir, testenv.Python(t, "python3"), "-m", "doctest", "shown.txt")
	case "yaml":
		switch {
		case strings.HasPrefix(text, "# "): // names the file that the next commands read
			name, _, _ := strings.Cut(strings.TrimPrefix(text, "# "), "\n")
			testenv.WriteFile(t, filepath.Join(dir, name), text)
		case strings.Contains(text, "\ntemplates:"):
			testenv.WriteFile(t, filepath.Join(dir, "kernels", "manifest.yaml"), text)
			testenv.Run(t, dir, "tosagen", "generate")
		case strings.HasPrefix(text, "rules:"):
			runBackend(t, dir, "format: 1\nname: Shown\ntarget: TOSA-1.0+INT+int16+8k\n"+text)
		case strings.HasPrefix(text, "format: 1\nname:"):
			runBackend(t, dir, text)
		case strings.Contains(text, "\nconditions:\n"):
			testenv.WriteFile(t, filepath.Join(dir, "shown.yaml"), text)
			out := runShown(t, dir, "tosagen compliance --lang go --conditions shown.yaml -o shown.go")
			if strings.Contains(out, "shown.yaml:") {
				t.Errorf("a condition does not bind:\n%.2000s", out)
			}
		case strings.HasPrefix(text, "format:"):
			testenv.WriteFile(t, filepath.Join(dir, "tosagen.yaml"), text)
			testenv.Run(t, dir, "tosagen", "generate")
		case strings.Contains(text, "entry: tosagen generate"): // TestTheEditorsHook runs the hook of lint
			runPreCommit(t, dir, text)
		}
	}
}

func runBackend(t *testing.T, dir, text string) {
	t.Helper()
	testenv.WriteFile(t, filepath.Join(dir, "shown.yaml"), text)
	if out := runShown(t, dir, "tosagen ops --backend shown.yaml >/dev/null"); out != "" {
		t.Errorf("the backend is suspect:\n%s", out)
	}
}

func TestTheManual(t *testing.T) {
	pages, _ := filepath.Glob(testenv.Root(t, "docs", "*.md"))
	for _, page := range append(pages, testenv.Root(t, "README.md")) {
		t.Run(filepath.Base(page), func(t *testing.T) {
			text := strings.ReplaceAll(testenv.ReadFile(t, page), "\r\n", "\n")
			for _, link := range regexp.MustCompile(`\]\(([^):#]+)[#)]`).FindAllStringSubmatch(text, -1) {
				if _, err := os.Stat(filepath.Join(filepath.Dir(page), link[1])); err != nil {
					t.Errorf("a link is dead: %v", err)
				}
			}
			dir := readersFolder(t)
			for _, block := range regexp.MustCompile("(?s)```(\\w+)\n(.*?) *```").FindAllStringSubmatch(text, -1) {
				t.Run(block[1], func(t *testing.T) { runBlock(t, dir, block[1], block[2]) })
			}
		})
	}
}

func TestTheExamplesInTheHelp(t *testing.T) {
	testenv.Slow(t)
	for _, command := range []string{"", "adoc", "compliance", "html", "render", "generate", "templates", "templates export", "lint", "diff", "ops", "show", "explain", "version"} {
		dir := readersFolder(t)
		testenv.WriteFile(t, filepath.Join(dir, "tools", "tosagen.yaml"), "format: 1\noutputs: [{command: html, output: page.html}]")
		help, _ := shell(t, dir, "tosagen "+command+" --help")
		_, examples, _ := strings.Cut(help, "\nExamples:\n")
		examples, _, _ = strings.Cut(examples, "\n\n")
		if examples == "" {
			t.Errorf("tosagen %s has no example", command)
		}
		for line := range strings.Lines(examples) {
			// Some examples are questions whose answer is no. None is wrong usage or invalid input.
			if out, code := shell(t, dir, "exec >/dev/null; "+line); code > 1 || code == 1 && out != "" {
				t.Errorf("%s: exit %d\n%.500s", line, code, out)
			}
		}
	}
}
