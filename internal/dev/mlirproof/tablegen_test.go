//go:build mlir

package mlirproof

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tosagen/tosagen/gen"
	"github.com/tosagen/tosagen/internal/dev/testenv"
	"github.com/tosagen/tosagen/internal/dev/testenv/testspec"
)

func records(t *testing.T, revision, release string) string {
	t.Helper()
	text, err := gen.TableGen(testspec.Load(t, revision), gen.TableGenOptions{Release: release})
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// enumNumbers returns the number of each name, such as Profile::pro_int, in generated C++.
func enumNumbers(declarations string) map[string]string {
	numbers := map[string]string{}
	enums := regexp.MustCompile(`(?s)enum class (\w+) : \w+ \{(.*?)\}`)
	for _, enum := range enums.FindAllStringSubmatch(declarations, -1) {
		for _, value := range regexp.MustCompile(`(\w+) = (\d+)`).FindAllStringSubmatch(enum[2], -1) {
			numbers[enum[1]+"::"+value[1]] = value[2]
		}
	}
	return numbers
}

// shippedEnums returns the numbers in MLIR 22's own header, and some more.
func shippedEnums(t *testing.T, more map[string]string) map[string]string {
	t.Helper()
	numbers := enumNumbers(testenv.ReadFile(t, testenv.MLIRFile(t, "TosaEnums.h.inc")))
	if len(numbers) != 30 {
		t.Fatalf("MLIR 22 has %v", numbers)
	}
	maps.Copy(numbers, more)
	return numbers
}

func TestEnumsKeepMLIRsNumbers(t *testing.T) {
	for revision, added := range map[string]map[string]string{
		"v1.0.2": nil, "1.1-efc88a1": nil,
		"builtin": {
			"Extension::mx_common": "15", "Extension::mx_fp4e2m1": "16",
			"Extension::mx_fp6e2m3": "17", "Extension::mx_fp6e3m2": "18",
			"Extension::mx_fp8e4m3": "19", "Extension::mx_fp8e5m2": "20",
			"Extension::mx_int8": "21", "Extension::mxfp_conv": "22",
			"BlockSize::BLOCK_SIZE_1": "1",
		},
	} {
		alone := mlir22(t).withFile(t, "TosaSpec.td", records(t, revision, "22"))
		got := enumNumbers(alone.tblgen(t, "-gen-enum-decls", "TosaSpec.td"))
		if d := cmp.Diff(shippedEnums(t, added), got); d != "" {
			t.Errorf("%s: %s", revision, d)
		}
	}
}

// mainEnums are the numbers in which TosaOpBase.td of llvm-project 008957b differs from that of MLIR 22.
var mainEnums = map[string]string{
	"Extension::mxfp_conv": "14", "Extension::shape": "15", "Extension::mx_common": "16", "Extension::mx_fp4e2m1": "17",
	"Extension::mx_fp6e2m3": "18", "Extension::mx_fp6e3m2": "19", "Extension::mx_fp8e4m3": "20",
	"Extension::mx_fp8e5m2": "21", "Extension::mx_int8": "22",
	"BlockSize::BLOCK_SIZE_1": "1", "BlockShape::BLOCK_SHAPE_32": "32",
}

func TestTheRecordsFitATreeWithoutAvailability(t *testing.T) {
	for _, revision := range []string{"builtin", "v1.0.2"} {
		tree := mlir22(t).withoutAvailability(t).withFile(t, "TosaSpec.td", records(t, revision, "main"))
		tree.replace(t, "TosaOpBase.td", `def Tosa_NONE .*?Tosa_V_1_1_DRAFT\]>;`,
			"#define TOSA_SPEC_NO_AVAILABILITY\n#define TOSA_SPEC_ARGUMENT_ENUMS\n"+includeRecords)
		tree.replace(t, "TosaOpBase.td", argumentEnums, "")
		got := enumNumbers(tree.tblgen(t, "-gen-enum-decls", "TosaOps.td"))
		if d := cmp.Diff(shippedEnums(t, mainEnums), got); d != "" {
			t.Errorf("%s: %s", revision, d)
		}
		attributes := tree.tblgen(t, "-gen-attrdef-decls", "TosaOps.td")
		for _, want := range []string{"getBlockSizeValue(", "getBlockShapeValue(", `"block_shape"`, `"nan_mode"`} {
			if !strings.Contains(attributes, want) {
				t.Errorf("%s: the attributes lack %s", revision, want)
			}
		}
	}
}

func TestArgumentEnumsGiveTheCodeThatMLIRShips(t *testing.T) {
	tree := mlir22(t).withFile(t, "TosaSpec.td", records(t, "1.1-efc88a1", "22"))
	tree.replace(t, "TosaOpBase.td", profilesAndExtensions, "")
	tree.replace(t, "TosaOpBase.td", levelsAndVersions, "#define TOSA_SPEC_ARGUMENT_ENUMS\n"+includeRecords)
	tree.replace(t, "TosaOpBase.td", argumentEnums, "")
	// Each attribute's class, and the name that it has in IR.
	mnemonics := regexp.MustCompile(`class \w+Attr :|name = "tosa\.\w+"`)
	ours := mnemonics.FindAllString(tree.tblgen(t, "-gen-attrdef-decls", "TosaOps.td"), -1)
	theirs := mnemonics.FindAllString(mlir22(t).tblgen(t, "-gen-attrdef-decls", "TosaOps.td"), -1)
	slices.Sort(ours)
	slices.Sort(theirs)
	if d := cmp.Diff(theirs, ours); d != "" || !slices.Contains(ours, `name = "tosa.resize_mode"`) {
		t.Errorf("got %q: %s", ours, d)
	}
}

// The default release must go on fitting a tree that has the classes and defines no macro.
func TestTheRecordsOfMainFitATreeWithAvailability(t *testing.T) {
	tree := mlir22(t).adopt(t, records(t, "builtin", "main"))
	if got := availability(t, tree)["Conv2D"]; !slices.Contains(got, "Extension::mx_common") {
		t.Errorf("CONV2D has %v", got)
	}
}

func TestTheRecordsFitMLIR21(t *testing.T) {
	stock := mlir21(t)
	tree := mlir21(t).withFile(t, "TosaSpec.td", records(t, "v1.0.2", "21"))
	tree.replace(t, "TosaOpBase.td", `def Tosa_NONE .*?"TOSA profile array attribute">;`, "")
	tree.replace(t, "TosaOpBase.td", `def QueryProfileInterface`, includeRecords+"\n$0")
	tree.useAvailabilityRecords(t)

	want := enumNumbers(stock.tblgen(t, "-gen-enum-decls", "TosaOps.td"))
	maps.Copy(want, map[string]string{"Level::none": "0", "Level::eightK": "1", "SpecificationVersion::V_1_0": "0"})
	if d := cmp.Diff(want, enumNumbers(tree.tblgen(t, "-gen-enum-decls", "TosaOps.td"))); d != "" {
		t.Error(d)
	}
	ours, theirs := availability(t, tree), availability(t, stock)
	if d := cmp.Diff(theirs, ours); d != "" || len(ours) < 75 {
		t.Errorf("%d operators: %s", len(ours), d)
	}
}

// availability returns the profiles and extensions of each operator's class in generated C++.
func availability(t *testing.T, tree dialect) map[string][]string {
	t.Helper()
	lists := map[string][]string{}
	methods := regexp.MustCompile(`(?ms)(\w+)Op::get(?:Profiles|Extensions)\(\) \{(.*?)^\}`)
	for _, method := range methods.FindAllStringSubmatch(tree.tblgen(t, "-gen-tosa-avail-impls", "TosaOps.td"), -1) {
		lists[method[1]] = append(lists[method[1]],
			regexp.MustCompile(`(?:Profile|Extension)::\w+`).FindAllString(method[2], -1)...)
		slices.Sort(lists[method[1]])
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
		"AddShape SubShape MulShape DivCeilShape DivFloorShape ModShape MinShape MaxShape " +
			"ConcatShape SliceShape Exp2Shape Log2CeilShape Log2FloorShape",
		[]string{"Profile::pro_fp", "Profile::pro_int"}, nil,
	},
	{
		"the rows of the block-scaled operators name only extensions; MLIR adds the profile that EXT-MXFP works with",
		"CastFromBlockScaled CastToBlockScaled MatmulTBlockScaled", []string{"Profile::pro_fp"}, nil,
	},
	{
		"DIM has rows for the types of five more extensions, which MLIR's own table has too; " +
			"its record inherits the shape operators' list",
		"Dim", nil,
		[]string{"Extension::bf16", "Extension::fp8e4m3", "Extension::fp8e5m2", "Extension::int64", "Extension::mxfp"},
	},
}

func TestAvailabilityInTheDialectsOwnFiles(t *testing.T) {
	tree := mlir22(t).adopt(t, records(t, "1.1-efc88a1", "22"))
	ours, theirs := availability(t, tree), availability(t, mlir22(t))
	if len(ours) != len(theirs) || len(ours) < 92 {
		t.Fatalf("we have %d operators, and MLIR %d", len(ours), len(theirs))
	}
	only := func(a, b []string) []string {
		return slices.Sorted(slices.Values(slices.DeleteFunc(slices.Clone(a), func(name string) bool {
			return slices.Contains(b, name)
		})))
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

	if d := cmp.Diff(shippedEnums(t, nil), enumNumbers(tree.tblgen(t, "-gen-enum-decls", "TosaOps.td"))); d != "" {
		t.Error(d)
	}
	if !strings.Contains(tree.tblgen(t, "-gen-attrdef-decls", "TosaOps.td"), "Extension::int64,") {
		t.Error("the attribute has no list of all extensions")
	}
}
