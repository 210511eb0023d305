package gen

import (
	"github.com/tosagen/tosagen/gen/internal/engine"
	"github.com/tosagen/tosagen/gen/internal/mlir"
	"github.com/tosagen/tosagen/spec"
)

// MLIROptions are the options of [MLIR].
type MLIROptions struct {
	Options
	Release     string
	SkipUnknown bool
}

// MLIR renders MLIR's TosaComplianceData.h.inc, laid out as clang-format would.
func MLIR(s *spec.Spec, options MLIROptions) ([]byte, error) {
	table, err := mlir.NewTable(options.narrow(s), mlir.Style{MarkDraft: true})
	if err != nil {
		return nil, err
	}
	return render(options.Options, "mlir/table.h.inc.tmpl", table)
}

func complianceMeta(s *spec.Spec, set *engine.Set) ([]byte, error) {
	table, err := mlir.NewTable(s, mlir.Style{})
	if err != nil {
		return nil, err
	}
	return engine.Execute(set, "compliance.meta.tmpl", table)
}

// MLIRReleases returns the releases that MLIR and TableGen can write for.
func MLIRReleases() []string { return []string{"main"} }
