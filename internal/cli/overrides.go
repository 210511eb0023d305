package cli

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/tosagen/tosagen/spec"
)

// readOverrides reads what --override names: NAME=FILE, or a folder of such files.
func readOverrides(values []string) (map[string]spec.Source, error) {
	overrides := map[string]spec.Source{}
	for _, value := range values {
		files, err := overrideFiles(value)
		if err != nil {
			return nil, err
		}
		for name, file := range files {
			if overrides[name], err = readSource(file); err != nil {
				return nil, err
			}
		}
	}
	return overrides, nil
}

func overrideFiles(value string) (map[string]string, error) {
	if name, file, ok := strings.Cut(value, "="); ok {
		return map[string]string{name: file}, nil
	}
	names, err := fs.Glob(os.DirFS(value), "[^.]*/[^.]*")
	if err != nil || len(names) == 0 {
		return nil, fmt.Errorf("--override %s is neither NAME=FILE nor a folder that holds templates such as adoc/operator.adoc.tmpl", value)
	}
	files := map[string]string{}
	for _, name := range names {
		files[name] = filepath.Join(value, name)
	}
	return files, nil
}
