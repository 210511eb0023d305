package cli

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tosagen/tosagen/internal/input/jsonfile"
	"github.com/tosagen/tosagen/internal/input/yamlfile"
)

// readData reads the files that --data names: JSON if the name says so, and else YAML.
func readData(paths map[string]string) (map[string]any, error) {
	data := map[string]any{}
	for _, name := range slices.Sorted(maps.Keys(paths)) {
		source, err := readSource(paths[name])
		if err != nil {
			return nil, err
		}
		read := yamlfile.ReadValue
		if strings.EqualFold(filepath.Ext(source.Name), ".json") {
			read = jsonfile.ReadValue
		}
		if data[name], err = read(source); err != nil {
			return nil, err
		}
	}
	return data, nil
}
