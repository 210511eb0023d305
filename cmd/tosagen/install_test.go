package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tosagen/tosagen/internal/dev/testenv"
	"github.com/tosagen/tosagen/internal/dev/testenv/testspec"
	"github.com/tosagen/tosagen/internal/review/query"
	"github.com/tosagen/tosagen/internal/rules/compile"
)

// exampleModule copies the example that has tosagen as a tool, and points it at this checkout.
func exampleModule(t *testing.T) string {
	t.Helper()
	t.Setenv("CGO_ENABLED", "0")
	dir := copyDir(t, testenv.Root(t, "examples", "go-generate"))
	testenv.Run(t, dir, "go", "mod", "edit", "-replace", "github.com/tosagen/tosagen="+testenv.Root(t))
	return dir
}

func TestGoGenerateInAnotherModule(t *testing.T) {
	dir := exampleModule(t)
	testenv.Run(t, dir, "go", "generate")
	testenv.Run(t, dir, "go", "vet", testenv.NoInlining, "./...")
	printed := testenv.Run(t, dir, "go", "run", testenv.NoInlining, ".")
	wantOutput(t, printed, "TOSA-1.0+INT has 55 operators\nint16 TRANSPOSE: true")
}

func TestGoGenerateWithUpstreamsRevisions(t *testing.T) {
	testenv.Slow(t)
	for revision, spelled := range map[string]string{"v0.80.0": "TOSA-0.80+BI", "v1.0.2": "TOSA-1.0+INT+int16", "1.1-renamed": "TOSA-1.1+FP+fp8e4m3fn"} {
		t.Run(revision, func(t *testing.T) {
			xml := testenv.Corpus(t, revision, "tosa.xml")
			dir := exampleModule(t)
			testenv.Run(t, dir, "go", "mod", "edit", "-module", "example")
			testenv.CopyProbe(t, dir)
			testenv.WriteFile(t, filepath.Join(dir, "tosa", "doc.go"), "package tosa\n\n//go:generate go tool tosagen compliance --lang go -o tosa.go --xml \""+xml+"\"\n")
			testenv.Run(t, dir, "go", "generate", "./tosa")
			testenv.Run(t, dir, "go", "vet", testenv.NoInlining, "./...")
			testenv.Run(t, dir, "go", "build", testenv.NoInlining, "-o", "probe.exe", ".")
			s := testspec.Load(t, revision)
			target, err := s.ParseTarget(spelled)
			if err != nil {
				t.Fatal(err)
			}
			listing := query.List(compile.New(s, compile.Options{}), target)
			wantOutput(t, testenv.Ask(t, filepath.Join(dir, "probe.exe"), []string{spelled})[0], fmt.Sprint(target, len(listing.Operators), listing.Tuples))
		})
	}
}

// copySource copies what it takes to build tosagen, and edits the files that are embedded.
func copySource(t *testing.T, edit func(string) string) string {
	t.Helper()
	dir := t.TempDir()
	for _, name := range []string{"cmd", "gen", "internal", "spec", "templates"} {
		for path, text := range testenv.ReadTree(t, testenv.Root(t, name)) {
			if name == "templates" {
				text = edit(text)
			}
			testenv.WriteFile(t, filepath.Join(dir, name, path), text)
		}
	}
	for _, name := range []string{
		"conditions.yaml", "embed.go", "go.mod", "go.sum", "tosa.xml", "tosa.xsd", "tosagen.yaml",
	} {
		testenv.WriteFile(t, filepath.Join(dir, name), edit(testenv.ReadFile(t, testenv.Root(t, name))))
	}
	return dir
}

var commitArgs = []string{"-c", "user.name=test", "-c", "user.email=test@example.invalid", "commit", "-qm", "Test"}

// publishLocally returns the URL of a git repository that holds this module, and makes the go command take all others
// from the module cache. Nothing reaches the network.
func publishLocally(t *testing.T) string {
	t.Helper()
	git, repository := testenv.Program(t, "git"), copySource(t, strings.Clone)
	cache := filepath.Join(strings.TrimSpace(testenv.Run(t, "", "go", "env", "GOMODCACHE")), "cache", "download")
	testenv.Run(t, testenv.Root(t), "go", "mod", "download")
	for name, value := range map[string]string{
		"GIT_CONFIG_GLOBAL": filepath.Join(t.TempDir(), "gitconfig"), "GIT_ALLOW_PROTOCOL": "file",
		// The same version every time lets Go use its build cache.
		"GIT_AUTHOR_DATE": "2020-01-01T00:00:00Z", "GIT_COMMITTER_DATE": "2020-01-01T00:00:00Z",
		"GOPROXY": "file://" + cache, "GOPRIVATE": "", "GONOPROXY": "", "GOSUMDB": "off",
		"GOFLAGS": "-modcacherw -trimpath", "GOBIN": t.TempDir(), "CGO_ENABLED": "0",
	} {
		t.Setenv(name, value)
	}
	testenv.Run(t, repository, git, "init", "-q")
	testenv.Run(t, repository, git, "add", ".")
	testenv.Run(t, repository, git, commitArgs...)
	return "file://" + repository
}

func TestACheckoutWithCRLFGivesTheSameOutput(t *testing.T) {
	testenv.Slow(t)
	t.Setenv("CGO_ENABLED", "0")
	dir := copySource(t, withCRLF)
	if err := os.CopyFS(filepath.Join(dir, "out"), os.DirFS(testenv.Root(t, "out"))); err != nil {
		t.Fatal(err)
	}
	wantOutput(t, testenv.Run(t, dir, "go", "run", "-trimpath", "./cmd/tosagen", "generate", "--check"), "")
}

func withCRLF(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\n", "\r\n")
}
