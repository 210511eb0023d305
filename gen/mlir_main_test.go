package gen_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/tosagen/tosagen/gen"
	"github.com/tosagen/tosagen/internal/dev/testenv"
	"github.com/tosagen/tosagen/internal/tuples/mlirtable"
	"github.com/tosagen/tosagen/internal/tuples/offers"
	"github.com/tosagen/tosagen/spec"
)

// No test can build LLVM's main branch. This file restates what its TosaProfileCompliance.cpp does at 007f1e96.

// mainPicks are the operators of which main collects chosen arguments. Of any other it takes all operands and results.
var mainPicks = map[string]string{
	"AVG_POOL2D AVG_POOL2D_ADAPTIVE":                  "input input_zp output_zp acc_type output",
	"CONV2D CONV3D DEPTHWISE_CONV2D TRANSPOSE_CONV2D": "input weight bias input_zp weight_zp acc_type output",
	"CONV2D_BLOCK_SCALED":                             "input_data input_scale weight_data weight_scale bias output",
	"CONCAT RESHAPE SLICE TILE TRANSPOSE":             "input1 output",
	"MAX_POOL2D_ADAPTIVE RESIZE":                      "input output",
	"GATHER ROW_GATHER":                               "values indices output",
	"ROW_GATHER_BLOCK_SCALED":                         "values indices row_count output",
	"SCATTER":                                         "values_in indices input values_out",
	"MUL":                                             "input1 input2 output",
	"PAD":                                             "input1 pad_const output",
	"SELECT":                                          "input2 input3 output",
	"RESCALE":                                         "input input_zp output_zp output",
	"VARIABLE":                                        "initial_value",
	"DIM":                                             "input1",
}

// mainCollects returns the types that main finds in an operation with a signature.
func mainCollects(op *spec.Operator, signature *spec.Signature) []spec.Type {
	var picked []string
	for operators, arguments := range mainPicks {
		if slices.Contains(strings.Fields(operators), op.Name) {
			picked = strings.Fields(arguments)
		}
	}
	var types []spec.Type
	for _, arg := range op.Arguments {
		if picked == nil && arg.Category == spec.Attribute || picked != nil && !slices.Contains(picked, arg.Name) {
			continue
		}
		before := len(types)
		for i, slot := range op.Slots {
			if slot.Argument == arg && signature.Types[i] != spec.NoType {
				types = append(types, signature.Types[i])
			}
		}
		if len(types) == before {
			types = append(types, spec.Type(arg.ElementType))
		}
	}
	return types
}

// mainAccepts is the verdict of strict validation: each map that has the types must offer them, and one must have them.
func mainAccepts(table *mlirtable.Table, op *spec.Operator, types []spec.Type, target *spec.Target) bool {
	name := mlirtable.OperatorName(op.Name)
	if table.Groups(name) == nil {
		return true
	}
	has := func(names []string, spell func(string) string) func(string) bool {
		return func(name string) bool {
			return slices.ContainsFunc(names, func(own string) bool { return spell(own) == name })
		}
	}
	inProfiles, byProfiles := lookUpOnMain(mlirtable.Find(table.Profiles, name), types, target.Version,
		has(target.Profiles, mlirtable.ProfileName))
	inExtensions, byExtensions := lookUpOnMain(mlirtable.Find(table.Extensions, name), types, target.Version,
		has(target.Extensions, mlirtable.ExtensionName))
	return (inProfiles || inExtensions) && inProfiles == byProfiles && inExtensions == byExtensions
}

func lookUpOnMain(key *mlirtable.Operator, types []spec.Type, v spec.Version, has func(string) bool) (found, met bool) {
	if key == nil {
		return false, false
	}
	for _, group := range key.Groups {
		isMet := slices.ContainsFunc(group.Names, has)
		if group.All {
			isMet = !slices.ContainsFunc(group.Names, func(name string) bool { return !has(name) })
		}
		if len(group.Entries) == 0 {
			found, met = true, met || isMet
		}
		for _, entry := range group.Entries {
			if slices.Equal(entry.Types, types) {
				found, met = true, met || isMet && v.Includes(entry.Version)
			}
		}
	}
	return found, met
}

// targetsAbout returns every valid target that is made of the extensions which a signature needs.
func targetsAbout(s *spec.Spec, signature *spec.Signature) []*spec.Target {
	var names []string
	for _, tuple := range signature.Tuples {
		for _, alternative := range tuple.Requires {
			names = append(names, alternative.Extensions...)
		}
	}
	slices.Sort(names)
	choices := [][]string{nil}
	for _, name := range slices.Compact(names) {
		for _, choice := range choices {
			choices = append(choices, append(slices.Clone(choice), name))
		}
	}
	var targets []*spec.Target
	for _, profiles := range [][]string{{"PRO-INT"}, {"PRO-FP"}, {"PRO-FP", "PRO-INT"}} {
		for _, extensions := range choices {
			lacksProfile := func(name string) bool {
				supported := s.Extension(name).Profiles
				return !slices.ContainsFunc(profiles, func(p string) bool { return slices.Contains(supported, p) })
			}
			if slices.ContainsFunc(extensions, lacksProfile) {
				continue
			}
			for _, version := range []spec.Version{{Major: 1}, s.Version} {
				targets = append(targets,
					&spec.Target{Version: version, Profiles: profiles, Extensions: extensions, Level: "8K"})
			}
		}
	}
	return targets
}

func parseTable(t *testing.T, text string) *mlirtable.Table {
	t.Helper()
	parsed, err := mlirtable.Parse(spec.Source{Name: "table", Data: []byte(text)})
	if err != nil {
		t.Fatal(err)
	}
	return parsed
}

func TestMainFindsEverySignatureInItsTable(t *testing.T) {
	testenv.Slow(t)
	s := load(t, "builtin")
	var warnings spec.Diagnostics
	options := gen.Options{Warn: func(d spec.Diagnostic) { warnings = append(warnings, d) }}
	table := parseTable(t, must(t)(gen.MLIR(s, gen.MLIROptions{Options: options})))
	wantError(t, warnings, "does not collect the types of tosa.reshape_block_scaled, so it is left out")
	if len(warnings) != 1 || table.Groups("tosa.reshape_block_scaled") != nil {
		t.Errorf("the warnings are %v", warnings)
	}
	var wrong []string
	since := offers.Since(s)
	for _, op := range s.Without("RESHAPE_BLOCK_SCALED").Operators {
		for _, signature := range op.Signatures() {
			types := mainCollects(op, signature)
			for _, target := range targetsAbout(s, signature) {
				// Main refuses a target with an extension that is newer than it.
				isNewer := func(name string) bool { return !target.Version.Includes(since[name]) }
				if slices.ContainsFunc(target.Extensions, isNewer) {
					continue
				}
				if got, want := mainAccepts(table, op, types, target), signature.AllowedBy(target); got != want {
					wrong = append(wrong, fmt.Sprintf("%s %v on %s: %v", op.Name, types, target, got))
				}
			}
		}
	}
	// As with Arm's generator, a tuple whose extensions follow from its types is only in the extension map. Here that
	// loses the profile, since int64 works with both. docs/mlir.md says so.
	want := []string{
		"ROW_GATHER [fp16_t i64_t fp16_t] on TOSA-1.1+INT+int64+8k: true",
		"ROW_GATHER [fp32_t i64_t fp32_t] on TOSA-1.1+INT+int64+8k: true",
	}
	if !slices.Equal(wrong, want) {
		t.Errorf("main's wrong verdicts are\n%s", strings.Join(wrong, "\n"))
	}
}

func TestMainRefusesWhatATableDrops(t *testing.T) {
	s := load(t, "builtin")
	narrow := target(t, s, "TOSA-1.0+INT")
	options := gen.MLIROptions{Options: gen.Options{Target: narrow}, Exclude: []string{"REVERSE", "CUSTOM"}}
	table := parseTable(t, must(t)(gen.MLIR(s, options)))
	for _, op := range s.Operators {
		for _, signature := range op.Signatures() {
			isKept := signature.AllowedBy(narrow) && !slices.Contains(options.Exclude, op.Name)
			for _, target := range targetsAbout(s, signature) {
				if !isKept && mainAccepts(table, op, mainCollects(op, signature), target) {
					t.Errorf("%s %v is accepted on %s", op.Name, signature.Types, target)
				}
			}
		}
	}
	// Main's message reads a tuple of the operation's length, and any tuple makes it collect the operation's types.
	for name, want := range map[string]int{"tosa.sigmoid": 2, "tosa.reverse": 2, "tosa.reshape_block_scaled": 0} {
		for _, group := range table.Groups(name) {
			if got := slices.Concat(group.Entries, []mlirtable.Entry{{}})[0].Types; len(got) != want {
				t.Errorf("%s is refused with %v", name, got)
			}
		}
	}
}

func TestOperatorsThatStayUncheckedAreNamed(t *testing.T) {
	var warnings spec.Diagnostics
	options := gen.MLIROptions{Release: "22", Exclude: []string{"COND_IF"}}
	options.Warn = func(d spec.Diagnostic) { warnings = append(warnings, d) }
	must(t)(gen.MLIR(load(t, "v1.0.2"), options))
	wantError(t, warnings, "MLIR 22 takes tosa.cond_if as before",
		"MLIR 22 will accept any types for 4 operators that this specification lacks: tosa.cast_from_block_scaled, ")
}

func TestSectionsKeepWhatOnlyTheReleaseHas(t *testing.T) {
	sections := func(s *spec.Spec, release string) string {
		return must(t)(gen.MLIRSections(s, gen.MLIRSectionsOptions{Release: release}))
	}
	// The facts that main.json has from TargetEnv.cpp at 1da5b49a stand in for all that v1.0.2 lacks.
	switches := func(text string) string {
		return text[strings.Index(text, "#ifdef GET_MIN_VERSIONS"):strings.Index(text, "#ifdef GET_LEVELS")]
	}
	newest, released := sections(load(t, "1.1-conv2d"), "main"), sections(load(t, "v1.0.2"), "main")
	if switches(newest) != switches(released) {
		t.Errorf("the specification gives\n%s\nand main has\n%s", switches(newest), switches(released))
	}
	wantText(t, newest, "case Extension::mxfp:", "/*MAX_TENSOR_LIST_SIZE=*/64,\n    /*MAX_SHAPE_LEN=*/16,")
	wantText(t, released, "bs32_fp8ue8m0_mxint8T", "/*MAX_SHAPE_LEN=*/2147483647,")
	text := sections(load(t, "builtin"), "21")
	if strings.Contains(text, "getMinVersion") || strings.Contains(text, "i64T") {
		t.Errorf("MLIR 21 gets\n%s", text)
	}
}

func TestSectionsDeclareNewTypesByTheirNames(t *testing.T) {
	withType := func(name string) *spec.Spec {
		xml := strings.ReplaceAll(testenv.ReadFile(t, testenv.Root(t, "tosa.xml")), "i48_t", name)
		xsd := strings.ReplaceAll(testenv.ReadFile(t, testenv.Root(t, "tosa.xsd")), "i48_t", name)
		s, err := spec.Parse(spec.Source{Name: "tosa.xml", Data: []byte(xml)},
			spec.Source{Name: "xsd", Data: []byte(xsd)})
		if err != nil {
			t.Fatal(err)
		}
		return s
	}
	wantText(t, must(t)(gen.MLIRSections(withType("fp64_t"), gen.MLIRSectionsOptions{})),
		"TypeInfo fp64T = {mlir::Float64Type::getTypeID(), 64};")
	_, err := gen.MLIRSections(withType("posit16_t"), gen.MLIRSectionsOptions{})
	wantError(t, err, `MLIR's name for posit16T is not known; add it to "spellings"`)
}
