package gen

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/tosagen/tosagen/gen/internal/engine"
	"github.com/tosagen/tosagen/gen/internal/mlir"
	"github.com/tosagen/tosagen/spec"
)

// MLIROptions are the options of [MLIR] and [UpdateMLIR].
type MLIROptions struct {
	Options
	// Release is one of [MLIRReleases]. The default is "main".
	Release string
	// SkipUnknown leaves out, and reports to Warn, the tuples that need a name which the release lacks. Without it
	// they are an error.
	SkipUnknown bool
	// Exclude names operators that the table is to refuse. Taking one out of the specification would not do that,
	// since MLIR accepts any types for an operator that its table lacks.
	Exclude []string
}

// MLIR renders MLIR's TosaComplianceData.h.inc, laid out as clang-format would. An operator of which no tuple is left
// gets entries that refuse it. Warn hears of each operator that MLIR will not check.
func MLIR(s *spec.Spec, options MLIROptions) ([]byte, error) {
	// The other core is idle while the table is built.
	parse := sync.OnceValues(func() (*engine.Set, error) { return options.parse("mlir") })
	go func() { _, _ = parse() }()
	request, err := options.request(s)
	if err != nil {
		return nil, err
	}
	table, err := mlir.NewTable(request)
	if err != nil {
		return nil, err
	}
	set, err := parse()
	if err != nil {
		return nil, err
	}
	return engine.Execute(set, "table.h.inc.tmpl", table)
}

// UpdateMLIR returns an existing table in which some operators, such as "CONV2D", have the entries that [MLIR] would
// give them. Every other byte stays. Warn hears of what the LLVM tree must now declare.
func UpdateMLIR(s *spec.Spec, table spec.Source, operators []string, options MLIROptions) ([]byte, error) {
	request, err := options.request(s)
	if err != nil {
		return nil, err
	}
	return mlir.Update(request, table, operators)
}

func (o MLIROptions) request(s *spec.Spec) (mlir.Request, error) {
	r := mlir.Request{Whole: s, Excluded: o.Exclude, SkipUnknown: o.SkipUnknown, Warn: o.warn}
	for _, name := range o.Exclude {
		if s.Operator(name) == nil {
			return r, fmt.Errorf("specification %s has no operator %q to exclude", s.Release(), name)
		}
	}
	var err error
	if r.Release, err = o.mlirRelease(o.Release); err != nil {
		return r, err
	}
	r.Supported, err = o.narrowTypes(s.Without(o.Exclude...))
	return r, err
}

// MLIRSectionsOptions are the options of [MLIRSections].
type MLIRSectionsOptions struct {
	Options
	// Release is one of [MLIRReleases]. The default is "main".
	Release string
}

// MLIRSections renders what MLIR's C++ says of the specification beside the table, in sections that a macro chooses:
// GET_TYPE_INFOS, GET_MIN_VERSIONS, GET_COOPERATIVE_PROFILES and GET_LEVELS. A target changes nothing in them.
func MLIRSections(s *spec.Spec, options MLIRSectionsOptions) ([]byte, error) {
	release, err := options.mlirRelease(options.Release)
	if err != nil {
		return nil, err
	}
	sections, err := mlir.NewSections(s, release)
	if err != nil {
		return nil, err
	}
	return render(options.Options, "mlir/sections.h.inc.tmpl", sections)
}

// MLIRGlueOptions are the options of [MLIRGlue].
type MLIRGlueOptions struct {
	// CPPOptions are those with which the standalone header is made.
	CPPOptions
	// Include is the path by which the result includes that header. The default is "tosa.h".
	Include string
	// Release is the one of [MLIRReleases] whose names of types and helper operations count. The default, "main", also
	// serves the others.
	Release string
}

// MLIRGlue renders a C++17 header on top of that of [CPP], which checks an mlir::Operation.
func MLIRGlue(s *spec.Spec, options MLIRGlueOptions) ([]byte, error) {
	include := cmp.Or(options.Include, "tosa.h")
	if strings.ContainsAny(include, `"\`) || strings.ContainsFunc(include, unicode.IsControl) {
		return nil, fmt.Errorf("%q is no path that C++ can include", include)
	}
	release, err := options.mlirRelease(options.Release)
	if err != nil {
		return nil, err
	}
	header, err := options.header(s)
	if err != nil {
		return nil, err
	}
	glue := mlir.NewGlue(header.Tables, release, include)
	if backend := options.Backend.rules(); backend != nil {
		glue.DeviceNesting, _ = backend.Maximum(mlir.MaxNesting)
	}
	return render(options.Options, "glue/glue.h.tmpl", glue)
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
	file := "mlir/" + name + ".json"
	source, err := Options{}.builtinFile(file)
	if err != nil {
		return nil, err
	}
	builtin, err := mlir.ParseRelease(source.File, source.Data)
	override, isFork := o.Overrides[file]
	if err != nil || !isFork {
		return builtin, err
	}
	fork, err := mlir.ParseRelease(override.Name, override.Data)
	fork.Inherit(builtin)
	return fork, err
}
