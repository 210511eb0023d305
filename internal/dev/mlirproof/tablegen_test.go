//go:build mlir

package mlirproof

import (
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tosagen/tosagen/gen"
	"github.com/tosagen/tosagen/internal/dev/testenv"
	"github.com/tosagen/tosagen/internal/dev/testenv/testspec"
)

const dialectDir = "mlir/Dialect/Tosa/IR"

func records(t *testing.T, revision string) string {
	t.Helper()
	text, err := gen.TableGen(testspec.Load(t, revision), gen.TableGenOptions{Release: "22"})
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// tblgen looks for included files beside the given one's tree before it looks among MLIR's.
func tblgen(t *testing.T, tree, action, file string) string {
	t.Helper()
	return testenv.Run(t, tree, testenv.Program(t, "mlir-tblgen-22"), action, "-I.", "-I", testenv.LLVM(t, "--includedir"), file)
}

// enumNumbers returns the number of each name, such as Profile::pro_int, in generated C++.
func enumNumbers(declarations string) map[string]string {
	numbers := map[string]string{}
	enums := regexp.MustCompile(`(?s)enum class (Profile|Extension|Level|SpecificationVersion) : \w+ \{(.*?)\}`)
	for _, enum := range enums.FindAllStringSubmatch(declarations, -1) {
		for _, value := range regexp.MustCompile(`(\w+) = (\d+)`).FindAllStringSubmatch(enum[2], -1) {
			numbers[enum[1]+"::"+value[1]] = value[2]
		}
	}
	return numbers
}

func TestEnumsKeepMLIRsNumbers(t *testing.T) {
	shipped := enumNumbers(testenv.ReadFile(t, testenv.MLIRFile(t, "TosaEnums.h.inc")))
	if len(shipped) != 22 {
		t.Fatalf("MLIR 22 has %v", shipped)
	}
	for revision, added := range map[string]map[string]string{
		"v1.0.2": nil, "1.1-efc88a1": nil,
		"builtin": {
			"Extension::mx_common": "15", "Extension::mx_fp4e2m1": "16", "Extension::mx_fp6e2m3": "17", "Extension::mx_fp6e3m2": "18",
			"Extension::mx_fp8e4m3": "19", "Extension::mx_fp8e5m2": "20", "Extension::mx_int8": "21", "Extension::mxfp_conv": "22",
		},
	} {
		dir, want := t.TempDir(), maps.Clone(shipped)
		maps.Copy(want, added)
		testenv.WriteFile(t, filepath.Join(dir, "records.td"), records(t, revision))
		if d := cmp.Diff(want, enumNumbers(tblgen(t, dir, "-gen-enum-decls", "records.td"))); d != "" {
			t.Errorf("%s: %s", revision, d)
		}
	}
}

// adopt edits a copy of the dialect's TableGen files as docs/mlir.md says, and returns the root of that tree.
func adopt(t *testing.T, records string) string {
	t.Helper()
	tree := t.TempDir()
	edit := func(name string, change func(string) string) {
		testenv.WriteFile(t, filepath.Join(tree, dialectDir, name), change(testenv.ReadFile(t, testenv.MLIRFile(t, name))))
	}
	testenv.WriteFile(t, filepath.Join(tree, dialectDir, "TosaSpec.td"), records)
	edit("TosaOpBase.td", func(text string) string {
		text = regexp.MustCompile(`(?s)def Tosa_NONE .*?"TOSA extension array attribute">;`).ReplaceAllString(text, "")
		return regexp.MustCompile(`(?s)def Tosa_LVL_NONE .*?Tosa_V_1_1_DRAFT\]>;`).ReplaceAllString(text, `include "`+dialectDir+`/TosaSpec.td"`)
	})
	names := map[string]string{}
	for _, match := range regexp.MustCompile(`def (\w+) : Tosa_OpAvailability<"(\w+)"`).FindAllStringSubmatch(records, -1) {
		names[match[2]] = match[1]
	}
	lists := regexp.MustCompile(`(?s)list<Availability> availability = \[.*?\];`)
	definition := regexp.MustCompile(`(?ms)^def Tosa_\w+\s*:\s*\w+<"(\w+)".*?^\}`)
	for _, name := range []string{"TosaOps.td", "TosaShapeOps.td", "TosaUtilOps.td"} {
		edit(name, func(text string) string {
			return definition.ReplaceAllStringFunc(text, func(body string) string {
				record := names[definition.FindStringSubmatch(body)[1]]
				if record == "" {
					return body
				}
				return strings.TrimSuffix(lists.ReplaceAllString(body, ""), "}") + "let availability = " + record + ".value;\n}"
			})
		})
	}
	return tree
}

// availability returns the profiles and extensions of each operator's class in generated C++.
func availability(t *testing.T, tree string) map[string][]string {
	t.Helper()
	file := filepath.Join(tree, dialectDir, "TosaOps.td")
	lists := map[string][]string{}
	methods := regexp.MustCompile(`(?ms)(\w+)Op::get(?:Profiles|Extensions)\(\) \{(.*?)^\}`)
	for _, method := range methods.FindAllStringSubmatch(tblgen(t, tree, "-gen-tosa-avail-impls", file), -1) {
		lists[method[1]] = append(lists[method[1]], regexp.MustCompile(`(?:Profile|Extension)::\w+`).FindAllString(method[2], -1)...)
	}
	return lists
}

// drifts are the ways in which MLIR 22's hand-written availability differs from the revision nearest to it.
var drifts = []struct {
	fact           string
	operators      string
	onlyMLIR, ours []string
}{
	{
		"the rows of the shape operators name only EXT-SHAPE; MLIR adds the profiles that it works with",
		"AddShape SubShape MulShape DivCeilShape DivFloorShape ModShape MinShape MaxShape ConcatShape SliceShape Exp2Shape Log2CeilShape Log2FloorShape",
		[]string{"Profile::pro_fp", "Profile::pro_int"}, nil,
	},
	{
		"the rows of the block-scaled operators name only extensions; MLIR adds the profile that EXT-MXFP works with",
		"CastFromBlockScaled CastToBlockScaled MatmulTBlockScaled", []string{"Profile::pro_fp"}, nil,
	},
	{
		"DIM has rows for the types of five more extensions, which MLIR's own table has too; its record inherits the shape operators' list",
		"Dim", nil, []string{"Extension::bf16", "Extension::fp8e4m3", "Extension::fp8e5m2", "Extension::int64", "Extension::mxfp"},
	},
}

func TestAvailabilityInTheDialectsOwnFiles(t *testing.T) {
	tree := adopt(t, records(t, "1.1-efc88a1"))
	ours, theirs := availability(t, tree), availability(t, testenv.LLVM(t, "--includedir"))
	if len(ours) != len(theirs) || len(ours) < 92 {
		t.Fatalf("we have %d operators, and MLIR %d", len(ours), len(theirs))
	}
	only := func(a, b []string) []string {
		return slices.Sorted(slices.Values(slices.DeleteFunc(slices.Clone(a), func(name string) bool { return slices.Contains(b, name) })))
	}
	for op := range theirs {
		var want [2][]string
		for _, drift := range drifts {
			if slices.Contains(strings.Fields(drift.operators), op) {
				want = [2][]string{drift.onlyMLIR, drift.ours}
				t.Logf("%s: %s", op, drift.fact)
			}
		}
		if d := cmp.Diff(want, [2][]string{only(theirs[op], ours[op]), only(ours[op], theirs[op])}); d != "" {
			t.Errorf("%s, only in MLIR and only in ours: %s", op, d)
		}
	}

	base := filepath.Join(dialectDir, "TosaOps.td")
	want := enumNumbers(testenv.ReadFile(t, testenv.MLIRFile(t, "TosaEnums.h.inc")))
	if d := cmp.Diff(want, enumNumbers(tblgen(t, tree, "-gen-enum-decls", base))); d != "" {
		t.Error(d)
	}
	if !strings.Contains(tblgen(t, tree, "-gen-attrdef-decls", base), "Extension::int64,") {
		t.Error("the attribute has no list of all extensions")
	}
}
