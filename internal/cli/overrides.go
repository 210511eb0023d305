package cli

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/tosagen/tosagen/internal/textfile"
	"github.com/tosagen/tosagen/spec"
)

// readOverrides reads what --override names: NAME=FILE, or a folder of such files. Paths are relative to base.
func readOverrides(base string, values []string) (map[string]spec.Source, error) {
	overrides := map[string]spec.Source{}
	for _, value := range values {
		files, err := overrideFiles(base, value)
		if err != nil {
			return nil, err
		}
		for name, file := range files {
			data, err := textfile.Read(file)
			if err != nil {
				return nil, err
			}
			overrides[name] = spec.Source{Name: file, Data: data}
		}
	}
	return overrides, nil
}

func overrideFiles(base, value string) (map[string]string, error) {
	if name, file, ok := strings.Cut(value, "="); ok {
		return map[string]string{name: relativeTo(base, file)}, nil
	}
	dir := relativeTo(base, value)
	names, err := fs.Glob(os.DirFS(dir), "[^.]*/[^.]*")
	if err != nil || len(names) == 0 {
		return nil, fmt.Errorf("--override %s is neither NAME=FILE nor a folder that holds templates such as adoc/operator.adoc.tmpl", value)
	}
	files := map[string]string{}
	for _, name := range names {
		files[name] = filepath.Join(dir, name)
	}
	return files, nil
}

func relativeTo(base, path string) string {
	if base == "" || filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(base, path)
}
