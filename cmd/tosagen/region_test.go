package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/tosagen/tosagen/internal/dev/testenv"
)

func marked(name, content string) string {
	return fmt.Sprintf("// tosagen:begin %s\n%s// tosagen:end %[1]s\nby hand\n", name, content)
}

func regionCommand(t *testing.T, dir, region, value string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), "tosagen", "render", "--template", "value.tmpl", "--set", "value="+value,
		"--region", region, "-o", "ops.h")
	cmd.Dir = dir
	return cmd
}

func regionFolder(t *testing.T) string {
	dir := t.TempDir()
	testenv.WriteFile(t, filepath.Join(dir, "tosa.xml"), testenv.Small(t))
	testenv.WriteFile(t, filepath.Join(dir, "value.tmpl"), "{{.Values.value}}")
	return dir
}

// A file that stays the same file keeps its owner too.
func TestRewritingARegionKeepsHardLinks(t *testing.T) {
	dir := regionFolder(t)
	path, link := testenv.WriteFile(t, filepath.Join(dir, "ops.h"), marked("a", "old\n")), filepath.Join(dir, "link.h")
	if err := os.Link(path, link); err != nil {
		t.Skip(err)
	}
	for _, value := range []string{"a longer line", "short"} {
		if out, err := regionCommand(t, dir, "a", value).CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, out)
		}
		if got, want := testenv.ReadFile(t, link), marked("a", value+"\n"); got != want {
			t.Errorf("the link holds %q, want %q", got, want)
		}
	}
}

func TestRunsOnDifferentRegionsKeepEachOthersWork(t *testing.T) {
	dir, regions := regionFolder(t), strings.Fields("a b c d e f")
	// A long file keeps each run busy between reading and writing.
	text := func(content string) string {
		all := strings.Repeat("by hand\n", 100_000)
		for _, region := range regions {
			all += marked(region, content)
		}
		return all
	}
	path := testenv.WriteFile(t, filepath.Join(dir, "ops.h"), text(""))
	for round := range 5 {
		value := strings.Repeat("x", 1+round%2*9)
		var runs sync.WaitGroup
		for _, region := range regions {
			runs.Go(func() {
				if out, err := regionCommand(t, dir, region, value).CombinedOutput(); err != nil {
					t.Errorf("%v: %s", err, out)
				}
			})
		}
		runs.Wait()
		if got := testenv.ReadFile(t, path); got != text(value+"\n") {
			t.Fatalf("round %d lost an update:\n%s", round, got[max(0, len(got)-400):])
		}
	}
}
