package testenv

import (
	"archive/tar"
	"compress/gzip"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// Models returns the path of the folder of real models, which lies beside the corpus, joined with elem.
func Models(t testing.TB, elem ...string) string {
	t.Helper()
	dir := Corpus(t, "..", "models")
	if _, err := os.Stat(dir); err != nil {
		Missing(t, "needs the models beside the corpus, but %s is not there", dir)
	}
	return filepath.Join(append([]string{dir}, elem...)...)
}

// Conformance returns the contents of each file in the archive of small graphs, by its name.
func Conformance(t testing.TB) map[string]string {
	t.Helper()
	unzipped, err := gzip.NewReader(strings.NewReader(ReadFile(t, Models(t, "conformance.tar.gz"))))
	if err != nil {
		t.Fatal(err)
	}
	files := map[string]string{}
	for archive := tar.NewReader(unzipped); ; {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return files
		}
		contents, readErr := io.ReadAll(archive)
		if err := errors.Join(err, readErr); err != nil {
			t.Fatal(err)
		}
		files[header.Name] = string(contents)
	}
}
