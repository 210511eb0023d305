package mlir

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/tosagen/tosagen/internal/tuples/mlirtable"
	"github.com/tosagen/tosagen/spec"
)

var (
	integerName = regexp.MustCompile(`^i\d+$`)
	floatName   = regexp.MustCompile(`^fp(\d+)(e\d+m\d+[a-z]*)?$`)
	blockName   = regexp.MustCompile(`^bs(\d+)_([^_]+)_(.+)$`)
)

// blockParts returns 32, fp8ue8m0_t and fp4e2m1_t for bs32_fp8ue8m0_fp4e2m1_t.
func blockParts(t spec.Type) (size string, scale, value spec.Type, isBlockScaled bool) {
	parts := blockName.FindStringSubmatch(t.Short())
	if parts == nil {
		return "", "", "", false
	}
	return parts[1], spec.Type(parts[2] + "_t"), spec.Type(parts[3] + "_t"), true
}

// spelling returns a type as MLIR prints it, such as f8E4M3FN, or "" if nothing says how.
func (r *Release) spelling(t spec.Type) string {
	if listed := r.Spellings[mlirtable.TypeName(t)]; listed != "" || integerName.MatchString(t.Short()) {
		return cmp.Or(listed, t.Short())
	}
	if parts := floatName.FindStringSubmatch(t.Short()); parts != nil {
		return "f" + parts[1] + strings.ToUpper(parts[2])
	}
	if size, scale, value, ok := blockParts(t); ok && r.spelling(scale) != "" && r.spelling(value) != "" {
		return "!tosa.block_scaled<BLOCK_SHAPE_" + size + ":" + r.spelling(scale) + ":" + r.spelling(value) + ">"
	}
	return ""
}

// class returns the C++ class of a type that is not block-scaled, such as Float8E4M3FNType, or "".
func (r *Release) class(t spec.Type) string {
	spelling := r.spelling(t)
	if integerName.MatchString(spelling) {
		return "mlir::IntegerType"
	}
	for _, family := range [][2]string{{"f", "mlir::Float"}, {"bf", "mlir::BFloat"}, {"!tosa.", "mlir::tosa::"}} {
		if rest, ok := strings.CutPrefix(spelling, family[0]); ok {
			return family[1] + rest + "Type"
		}
	}
	return ""
}
