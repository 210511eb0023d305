package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/tosagen/tosagen/internal/dev/testenv"
)

// editor works in a git repository with the small specification, its pseudocode and its chapters.
type editor struct {
	*testing.T
	dir string
}

func newEditor(t *testing.T) editor {
	t.Helper()
	testenv.Program(t, "git")
	t.Setenv("GIT_CONFIG_GLOBAL", testenv.WriteFile(t, filepath.Join(t.TempDir(), "gitconfig"),
		"[user]\nname = test\nemail = test@example.com\n"))
	e := editor{t, copyDir(t, testenv.Root(t, "internal", "review", "pseudocode", "testdata", "book"))}
	e.write("tosa.xml", testenv.Small(t))
	e.run(0, "git init -q && git add . && git commit -qm release && git tag v1.0.2")
	return e
}

func (e editor) write(name, text string) { testenv.WriteFile(e, filepath.Join(e.dir, name), text) }

func (e editor) edit(name string, edits ...string) {
	e.Helper()
	e.write(name, testenv.Edit(e, testenv.ReadFile(e, filepath.Join(e.dir, name)), edits...))
}

// run wants a line of the shell to end with a code, and to print each of some texts.
func (e editor) run(code int, line string, texts ...string) {
	e.Helper()
	out, got := shell(e.T, e.dir, line)
	if got != code {
		e.Fatalf("%s: exit %d, want %d\n%s", line, got, code, out)
	}
	for _, text := range texts {
		if !strings.Contains(out, text) {
			e.Errorf("%s does not print %q, but:\n%s", line, text, out)
		}
	}
}

const flipCode = "pseudocode/operators/FLIP.tosac"

func TestLintOfPseudocode(t *testing.T) {
	e := newEditor(t)
	const lint = "tosagen lint --pseudocode pseudocode"
	e.run(0, lint)
	e.edit(flipCode, "(input, index)", "/* é */ (inputs, index)", "poke<", "poke<in_out_t>(input, index, 0); poke<")
	e.edit("pseudocode/library/cells.tosac", "at[0] >> 1;", "at[0] >> 1")
	e.run(0, "tosagen lint")
	e.run(1, lint+"/",
		`pseudocode/library/cells.tosac:35:28: error: ";" is missing [pseudocode-syntax]`,
		flipCode+`:6:41: error: FLIP: "inputs" is not defined; did you mean "input"? [pseudocode-name]`)
	e.run(1, lint+" --format github", "::error file="+flipCode+",line=6,")
	e.run(1, lint+" --format sarif", `"uri": "`+flipCode+`"`, `"startColumn": 40`)
	e.run(1, lint+" --format json", `"subject": "inputs"`)
	e.run(0, lint+" --ignore pseudocode-syntax --ignore pseudocode-name:flip")
	e.run(1, lint+" --ignore pseudocode-syntax --ignore pseudocode-name:blur2d")

	// A baseline outlasts moved lines, and serves from any folder.
	e.run(2, lint+" --write-baseline "+flipCode, "input")
	e.run(2, lint+" --write-baseline chapters/helpers.adoc", "input")
	e.run(0, lint+" --write-baseline baseline.json")
	e.edit(flipCode, "depth", "\n\ndepth")
	e.edit("pseudocode/library/cells.tosac", "at[0] >> 1", "at[0]>>1", "/*", "\n/*")
	e.run(0, "cd pseudocode && tosagen lint ../tosa.xml --pseudocode . --baseline ../baseline.json")
	e.edit(flipCode, "mirrored, in", "mirror, in")
	e.run(1, lint+" --baseline baseline.json", `"mirror" is not defined`)

	e.run(2, "tosagen lint --pseudocode nowhere", "nowhere")
	e.run(2, "tosagen lint --pseudocode chapters", "chapters: the folder has no operators/NAME.tosac")
	e.run(1, "rm -r chapters book.adoc && "+lint, "note: no chapters")
}

func TestLintAgainstARevision(t *testing.T) {
	e := newEditor(t)
	e.edit("tosa.xml", `version_added="1.1"`, `version_added="1.0"`)
	e.run(1, "tosagen lint --against v1.0.2", "backdated-tuple")
	e.run(1, "tosagen lint --against v1.0.2:tosa.xml", "backdated-tuple")
	e.run(2, "tosagen lint --against v9", `git does not know "v9"`)
	e.write("tools/tosagen.yaml", "format: 1\nxml: ../tosa.xml\nlint: {against: v1.0.2}")
	e.run(1, "tosagen lint --config tools/tosagen.yaml", "backdated-tuple")
	e.write("tools/tosagen.yaml", "format: 1\nxml: ../tosa.xml\nlint: {against: tosa.xml}")
	e.run(2, "tosagen lint --config tools/tosagen.yaml", filepath.Join("tools", "tosa.xml"))
}

// recipe returns the block of docs/genspec.md that starts with a key.
func recipe(t *testing.T, key string) string {
	t.Helper()
	page := strings.ReplaceAll(testenv.ReadFile(t, testenv.Root(t, "docs", "genspec.md")), "\r\n", "\n")
	_, rest, found := strings.Cut(page, "```yaml\n"+key)
	if !found {
		t.Fatalf("no recipe starts with %s", key)
	}
	block, _, _ := strings.Cut(rest, "```")
	return key + block
}

func newConfiguredEditor(t *testing.T) editor {
	t.Helper()
	e := newEditor(t)
	e.write("tosagen.yaml", recipe(t, "format:"))
	e.run(0, "tosagen lint --write-baseline lint-baseline.json && git add . && git commit -qm lint")
	return e
}

func TestTheEditorsHook(t *testing.T) {
	testenv.Program(t, "pre-commit")
	t.Setenv("PRE_COMMIT_HOME", t.TempDir())
	e := newConfiguredEditor(t)
	e.write(".pre-commit-config.yaml", recipe(t, "repos:"))
	e.run(0, "pre-commit install && git add . && git commit -qm hook", "Passed")
	e.run(1, "git rm -q "+flipCode+" && git commit -qm deletion", "missing-pseudocode")
}

func TestThePullRequestWorkflow(t *testing.T) {
	e := newConfiguredEditor(t)
	summary := filepath.Join(t.TempDir(), "summary.md")
	t.Setenv("GITHUB_STEP_SUMMARY", summary)
	t.Setenv("GITHUB_BASE_REF", "main")
	e.run(0, "git update-ref refs/remotes/origin/main HEAD")
	steps := regexp.MustCompile(`run: (tosagen .*)`).FindAllStringSubmatch(recipe(t, "on:"), -1)
	if len(steps) != 2 {
		t.Fatalf("the workflow runs tosagen %d times", len(steps))
	}
	lint, diff := steps[0][1], steps[1][1]
	e.run(0, lint+" && "+diff)

	e.edit("pseudocode/operators/BLUR2D.tosac", "step_y < 1", "step_z < 1")
	e.run(0, "git commit -qam slip")
	e.run(1, lint, "::error file=pseudocode/operators/BLUR2D.tosac,line=3,")
	e.run(1, diff)
	if text, err := os.ReadFile(summary); err != nil || !strings.Contains(string(text), "step_z") {
		t.Errorf("the summary lacks the changed condition: %v\n%s", err, text)
	}
}
