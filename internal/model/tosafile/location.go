package tosafile

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/tosagen/tosagen/internal/model/graph"
)

// quotedInLocation matches a string in one of MLIR's locations, with the colon that follows a file's name.
var quotedInLocation = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`"((?:[^"\\]|\\.)*)"(:?)`) })

// layerName returns the name of the layer in an operator's location, or "". Converters that are built on MLIR store
// its loc(…), and others a name or JSON of their own.
func layerName(location string) string {
	const longestName = 4096
	switch {
	case strings.HasPrefix(location, "{") || len(location) > longestName:
		return ""
	case !strings.HasPrefix(location, "loc("):
		return location
	}
	var names []string
	for _, match := range quotedInLocation().FindAllStringSubmatch(location, -1) {
		name, isFile := match[1], match[2] != ""
		if !isFile && graph.IsLayerName(name) && len(names) < graph.MaxLayerNames && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return graph.JoinLayerNames(names)
}
