package graph

import (
	"strings"

	"github.com/tosagen/tosagen/spec"
)

// MXFP is MLIR 22's one extension for all microscaling types, which later revisions of the specification split up.
const MXFP = "mxfp"

// MXFPParts returns the short names of the extensions that [MXFP] stands for in the target that a model declares.
func MXFPParts(s *spec.Spec) []string {
	if s.Extension("EXT-MXFP") != nil {
		return []string{MXFP}
	}
	var parts []string
	for _, extension := range s.Extensions {
		if strings.HasPrefix(extension.Name, "EXT-MX-") {
			parts = append(parts, spec.ShortName(extension.Name))
		}
	}
	return parts
}
