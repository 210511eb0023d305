package cli

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/tosagen/tosagen/internal/cli/config"
	"github.com/tosagen/tosagen/spec"
)

// readOverrides reads what --override names: NAME=FILE, or a folder of such files.
func readOverrides(values []config.Override) (map[string]spec.Source, error) {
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

func overrideFiles(value config.Override) (map[string]string, error) {
	if value.Name != "" {
		return map[string]string{value.Name: value.Path}, nil
	}
	names, err := fs.Glob(os.DirFS(value.Path), "[^.]*/[^.]*")
	names = slices.DeleteFunc(names, func(name string) bool { return !config.IsTemplateName(name) })
	if err != nil || len(names) == 0 {
		return nil, fmt.Errorf("--override %s is neither NAME=FILE nor a folder that holds templates such as adoc/operator.adoc.tmpl", value.Path)
	}
	files := map[string]string{}
	for _, name := range names {
		files[name] = filepath.Join(value.Path, name)
	}
	return files, nil
}
