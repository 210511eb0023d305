package graph

import "strings"

// MaxLayerNames is how many names an operation keeps of the layers that were fused into it.
const MaxLayerNames = 4

// IsLayerName reports whether a name in a location is that of a layer. TensorFlow also puts the kind of operation
// there, as in "Conv2D:".
func IsLayerName(name string) bool { return name != "" && !strings.HasSuffix(name, ":") }

// JoinLayerNames returns the Layer of a [Place].
func JoinLayerNames(names []string) string { return strings.Join(names, "; ") }
