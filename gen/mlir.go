package gen

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/tosagen/tosagen/gen/internal/engine"
	"github.com/tosagen/tosagen/gen/internal/mlir"
	"github.com/tosagen/tosagen/spec"
)

// MLIROptions are the options of [MLIR].
type MLIROptions struct {
	Options
	// Release is one of [MLIRReleases]. The default is "main".
	Release string
	// SkipUnknown leaves out, and reports to Warn, the tuples that need a name which the release lacks. Without it
	// they are an error.
	SkipUnknown bool
}

// MLIR renders MLIR's TosaComplianceData.h.inc, laid out as clang-format would.
func MLIR(s *spec.Spec, options MLIROptions) ([]byte, error) {
	// The other core is idle while the table is built.
	parse := sync.OnceValues(func() (*engine.Set, error) { return options.parse("mlir") })
	go func() { _, _ = parse() }()
	release, err := options.mlirRelease(options.Release)
	if err != nil {
		return nil, err
	}
	var skipped func(spec.Diagnostic)
	if options.SkipUnknown {
		skipped = options.warn
	}
	if s, err = options.narrowTypes(s); err != nil {
		return nil, err
	}
	table, err := mlir.NewTable(s, release, skipped)
	if err != nil {
		return nil, err
	}
	set, err := parse()
	if err != nil {
		return nil, err
	}
	return engine.Execute(set, "table.h.inc.tmpl", table)
}

func complianceMeta(s *spec.Spec, set *engine.Set) ([]byte, error) {
	table, err := mlir.NewMeta(s)
	if err != nil {
		return nil, err
	}
	return engine.Execute(set, "compliance.meta.tmpl", table)
}

// TableGenOptions are the options of [TableGen].
type TableGenOptions struct {
	Options
	// Release is the one of [MLIRReleases] whose enum numbers are kept. The default is "main".
	Release string
}

// TableGen renders the enums of profiles, extensions, levels and versions for MLIR's TOSA dialect, those that
// operators' arguments take, and each operator's availability.
func TableGen(s *spec.Spec, options TableGenOptions) ([]byte, error) {
	release, err := options.mlirRelease(options.Release)
	if err != nil {
		return nil, err
	}
	if s, err = options.narrowTypes(s); err != nil {
		return nil, err
	}
	records, err := mlir.NewRecords(s, release)
	if err != nil {
		return nil, err
	}
	return render(options.Options, "tablegen/records.td.tmpl", records)
}

// MLIRReleases returns the releases that [MLIR] and [TableGen] can write for. Each has a file in templates.FS, such
// as "mlir/22.json", that says what it knows, and that a fork can override.
func MLIRReleases() []string {
	var releases []string
	for _, file := range builtinNames("mlir/*.json") {
		releases = append(releases, strings.TrimSuffix(strings.TrimPrefix(file, "mlir/"), ".json"))
	}
	return releases
}

func (o Options) mlirRelease(name string) (*mlir.Release, error) {
	name = cmp.Or(name, "main")
	if known := MLIRReleases(); !slices.Contains(known, name) {
		return nil, fmt.Errorf("MLIR release %q is not one of %s", name, strings.Join(known, ", "))
	}
	source, err := o.builtinFile("mlir/" + name + ".json")
	if err != nil {
		return nil, err
	}
	return mlir.ParseRelease(source.File, source.Data)
}
