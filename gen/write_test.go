package gen_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/tosagen/tosagen/gen"
	"github.com/tosagen/tosagen/internal/dev/testenv"
)

const header = "// " + gen.Marker + "\n"

func files(dir string, namesAndTexts ...string) gen.Output {
	output := gen.Output{Dir: dir, Owns: []string{"*.adoc"}}
	for i := 0; i < len(namesAndTexts); i += 2 {
		output.Files = append(output.Files, gen.File{Path: namesAndTexts[i], Data: []byte(namesAndTexts[i+1])})
	}
	return output
}

func wantTree(t *testing.T, dir string, want map[string]string) {
	t.Helper()
	if diff := cmp.Diff(want, testenv.ReadTree(t, dir)); diff != "" {
		t.Error(diff)
	}
}

func TestWriteChangesOnlyWhatCheckReports(t *testing.T) {
	dir := t.TempDir()
	before := map[string]string{"same.adoc": "same", "stale.adoc": "old", "ours.adoc": header, "theirs.adoc": "mine\n" + header, "ours.txt": header}
	for name, text := range before {
		testenv.WriteFile(t, filepath.Join(dir, name), text)
	}
	long := time.Unix(1e9, 0)
	if err := os.Chtimes(filepath.Join(dir, "same.adoc"), long, long); err != nil {
		t.Fatal(err)
	}
	output := files(dir, "same.adoc", "same", "stale.adoc", "new", "a/b/new.adoc", "deep")
	differences, err := gen.Check(output)
	var got []string
	for _, d := range differences {
		got = append(got, fmt.Sprint(filepath.Base(d.Path), " ", d.State))
	}
	if want := "[stale.adoc stale new.adoc missing ours.adoc left over]"; err != nil || fmt.Sprint(got) != want {
		t.Errorf("got %v and %v, want %s", got, err, want)
	}
	wantTree(t, dir, before)

	if err := gen.Write(output); err != nil {
		t.Fatal(err)
	}
	wantTree(t, dir, map[string]string{"same.adoc": "same", "stale.adoc": "new", "a/b/new.adoc": "deep", "theirs.adoc": "mine\n" + header, "ours.txt": header})
	if info, err := os.Stat(filepath.Join(dir, "same.adoc")); err != nil || !info.ModTime().Equal(long) {
		t.Errorf("an unchanged file was touched: %v", err)
	}
}

func TestWriteRefusesBadPathsAndKeepsTheOldOutput(t *testing.T) {
	dir, outside := t.TempDir(), t.TempDir()
	testenv.WriteFile(t, filepath.Join(dir, "a"), "old")
	testenv.WriteFile(t, filepath.Join(dir, "file"), "old")
	if err := os.Symlink(outside, filepath.Join(dir, "link")); err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]string{
		"../x": "not a file inside", "/x": "not a file inside", `..\x`: "not a file inside", "": "not a file inside",
		"A": "two outputs", "./a": "two outputs", "a/b": "both a file and a folder",
		"link/x": "escapes", "link": "not a regular file", "file/x": "not a directory", strings.Repeat("n", 300): "too long",
	} {
		wantError(t, gen.Write(files(dir, "a", "new", path, "new")), want)
		wantTree(t, dir, map[string]string{"a": "old", "file": "old"})
	}
	wantTree(t, outside, map[string]string{})
}

func TestRunsAtOnceLeaveWholeFiles(t *testing.T) {
	dir := t.TempDir()
	texts := []string{strings.Repeat("a", 1<<18), strings.Repeat("b", 1<<17)}
	var runs sync.WaitGroup
	for _, text := range texts {
		runs.Go(func() {
			for range 30 {
				if err := gen.Write(files(dir, "x", text)); err != nil {
					t.Error(err)
				}
				if got, err := os.ReadFile(filepath.Join(dir, "x")); string(got) != texts[0] && string(got) != texts[1] {
					t.Errorf("read %d bytes, which no run wrote: %v", len(got), err)
				}
			}
		})
	}
	runs.Wait()
	if left := testenv.ReadTree(t, dir); len(left) != 1 {
		t.Errorf("%d files are left", len(left))
	}
}
