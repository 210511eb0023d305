package main

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/tosagen/tosagen/internal/dev/testenv"
)

const sample = `package sample

import (
	"os"
	"testing"
)

func TestPasses(t *testing.T) { t.Log("unseen") }
func TestWhole(t *testing.T)  { t.Log("unseen"); t.Skip("needs a thing") }
func TestParts(t *testing.T) {
	for range 2 {
		t.Run("", func(t *testing.T) { t.Skip("needs a thing") })
	}
}
func TestFails(t *testing.T)   { t.Error("went wrong") }
func TestCrashes(t *testing.T) { t.Log("last words"); os.Exit(3) }
`

func TestTheSummaryAndTheResult(t *testing.T) {
	dir := t.TempDir()
	testenv.WriteFile(t, filepath.Join(dir, "go.mod"), "module sample\ngo 1.22\n")
	testenv.WriteFile(t, filepath.Join(dir, "sample_test.go"), sample)
	t.Chdir(dir)
	t.Setenv("TOSAGEN_SLOW", "")
	for _, c := range []struct {
		args  string
		fails bool
		want  string
	}{
		{"-run=Passes", false, "\nNo test was skipped.\n"},
		{"-run=Whole|Parts", false, "\nSkipped:\n  3 tests: needs a thing\nSeeded tests took fewer cases"},
		{"-run=Fails", true, "went wrong"},
		{"-run=Crashes", true, "last words"},
		{"./nowhere", true, "nowhere"},
	} {
		var out strings.Builder
		err := run([]string{c.args}, &out)
		if (err != nil) != c.fails || !strings.Contains(out.String(), c.want) ||
			strings.Contains(out.String(), "unseen") {
			t.Errorf("%s: got %v and\n%s", c.args, err, &out)
		}
	}
}
