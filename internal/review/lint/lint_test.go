package lint_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tosagen/tosagen"
	"github.com/tosagen/tosagen/internal/dev/testenv"
	"github.com/tosagen/tosagen/internal/dev/testenv/testspec"
	"github.com/tosagen/tosagen/internal/review/lint"
	"github.com/tosagen/tosagen/internal/review/pseudocode"
	"github.com/tosagen/tosagen/spec"
)

const (
	words   = `<typesupport mode="words" in_out_t="i16_t" version_added="1.0">`
	byInt   = `<op_profile name="PRO-INT"/>`
	byInt16 = `<op_profile name="EXT-INT16"/>`
	flipArg = `<argument category="output" name="output" type="tensor_t" shape="shape"`
)

// accumulator returns the edits that let BLUR2D choose INT32 or FP32, and give its second row a type for that.
func accumulator(second string) []string {
	const output = `<argument category="output" name="output" type="tensor_t" shape="[N`
	return []string{
		output, `<argument category="attribute" name="acc_type" type="acc_type_t" shape="-" tensor-element-type="-">
			<description/></argument>` + output,
		`<type name="in_zp_t"/>`, `<type name="in_zp_t"/><type name="acc_t"/>`,
		`mode="bytes"`, `mode="bytes" acc_t="i32_t"`,
		`mode="mixed"`, `mode="mixed" acc_t="` + second + `"`,
		"</tosa>", `<enum name="acc_type_t" description="Sums"><enumval value="1" name="INT32" description="Whole"/>
			<enumval value="2" name="FP32" description="Real"/></enum></tosa>`,
	}
}

// mistakes holds edits of the small specification, and the one finding that each must give.
var mistakes = []struct {
	rule, message string
	edits         []string
}{
	{"argument-order", "BLUR2D: step is an input, but stands after the attribute input_zp",
		[]string{`"input" name="input_zp"`, `"attribute" name="input_zp"`, `"attribute" name="step"`, `"input" name="step"`}},
	{"several-categories", "BLUR2D: step is both an input and an attribute", []string{`"attribute" name="step"`, `"input(PRO-FP)|attribute(PRO-INT)" name="step"`}},
	{"scalar-tensor-attribute", "FLIP: axis is a tensor attribute of rank 0; give it the type i32_t", []string{flipArg,
		`<argument category="attribute" name="axis" type="tensor_t" shape="-" tensor-element-type="i32_t"><description/><rank min="0" max="0"/></argument>` + flipArg}},
	{"misplaced-rank", "BLUR2D: edge has a rank, but its type is edge_mode_t", []string{"border</description>", `border</description><rank min="0" max="0"/>`}},
	{"shape-rank", "BLUR2D: input has the shape [N,H,W], of 3 dimensions, but the rank 4", []string{`min="3" max="3"`, `min="4" max="4"`}},
	{"shape-rank", "FLIP: output has the rank 0 to MAX_RANK, but input, which has the same shape, has 1 to MAX_RANK", []string{`min="0"`, `min="1"`}},
	{"shape-name", `BLUR2D: output has the shape [N,H,IW/2 + 1]: "IW" is no argument`, []string{"W/2", "IW/2"}},
	{"element-type", `BLUR2D: input_zp has the type inzp_t, which is not concrete, no enum and not among the operator's <types>; did you mean "in_zp_t"?`,
		[]string{`-type="in_zp_t"`, `-type="inzp_t"`}},
	{"unknown-enum-value", "BLUR2D: edge has a description that names WRAP, which is no value of edge_mode_t", []string{"What lies past the border", "REPEAT or WRAP"}},
	{"limit-name", `BLUR2D: limit "stepy * H <= MAX_KERNEL": "stepy" is no argument`, []string{"step_y * H", "stepy * H"}},
	{"limit-name", `BLUR2D: limit "step_y * H <= MAX_KERNAL": level none has no MAX_KERNAL; did you mean "MAX_KERNEL"?`, []string{`"MAX_KERNEL"`, `"MAX_KERNAL"`}},
	{"limit-list", `FLIP: limit "tensor_list_shape(more) <= MAX_KERNEL": it compares a list with a number`, []string{flipArg,
		`<argument category="input" name="more" type="tensor_list_t" shape="-" tensor-element-type="-"><description/>
		<levellimit value="tensor_list_shape(more)" limit="MAX_KERNEL"/></argument>` + flipArg}},
	{"unbounded-rank", "FLIP: no level limit bounds the rank of input or output", []string{`<levellimit value="rank(shape)" limit="MAX_RANK"/>`, ""}},
	{"unbounded-rank", "FLIP: no level limit bounds the rank of input or output", []string{`limit="MAX_RANK"`, `limit="MAX_KERNEL"`}},
	{"unbounded-list", "FLIP: more is a list whose length no level limit bounds", []string{flipArg,
		`<argument category="input" name="more" type="tensor_list_t" shape="-" tensor-element-type="-"><description/></argument>` + flipArg}},
	{"missing-type", `BLUR2D: row "bytes" gives no value for in_zp_t`, []string{` in_zp_t="i8_t"`, ""}},
	{"undeclared-type", `FLIP: row "words" sets acc_t, which is not among`, []string{`in_out_t="i16_t"`, `in_out_t="i16_t" acc_t="i32_t"`}},
	{"duplicate-tuple", `FLIP: row "words" repeats (in_out_t=bool); see row "truth" on line 97`,
		[]string{`"i16_t"`, `"bool_t"`, byInt16, `<op_profile name="PRO-INT"/>`}},
	{"duplicate-alternative", `FLIP: row "words" has the alternative EXT-INT16, though PRO-INT is enough`, []string{byInt16, byInt16 + `<op_profile name="PRO-INT"/>`}},
	{"type-extension", `FLIP: row "truth" uses fp8ue8m0_t without requiring EXT-MX-COMMON`,
		[]string{`"bool_t"`, `"fp8ue8m0_t"`, "<op_profile name=\"PRO-INT\"/>\n          <op_profile name=\"PRO-FP\"/>", `<op_profile name="EXT-MX-INT8"/>`,
			words, `<typesupport mode="bytes" in_out_t="i8_t" version_added="1.0"><op_profile name="PRO-INT"/></typesupport>` + words}},
	{"type-extension", `FLIP: row "truth" uses bf16_t without requiring EXT-BF16`, []string{`"bool_t"`, `"bf16_t"`}},
	{"unoffered-tuple", `BLUR2D: row "mixed" offers (in_t=fp16, out_t=fp32, in_zp_t=fp16) to nobody`, []string{`"PRO-FP" and_name="DEDUCE-EXT"`, `"DEDUCE-EXT"`}},
	{"duplicate-alternative", `FLIP: row "words" repeats the alternative EXT-INT16`, []string{byInt16, byInt16 + byInt16}},
	{"impossible-alternative", `FLIP: row "words" has the alternative EXT-INT16 and PRO-FP, but EXT-INT16 works only with PRO-INT`,
		[]string{byInt16, `<op_profile name="PRO-FP" and_name="EXT-INT16"/>`}},
	{"impossible-alternative",
		`BLUR2D: row "mixed" has the alternative DEDUCE-EXT and PRO-FP, which deduces EXT-INT16 ` +
			`for (in_t=fp16, out_t=i16, in_zp_t=fp16) and 2 more`,
		[]string{`"fp32_t bf16_t"`, `"fp32_t bf16_t i16_t"`}},
	{"float-in-integer-profile", `FLIP: row "truth" offers (in_out_t=fp32) under PRO-INT alone`,
		[]string{`"bool_t"`, `"fp32_t"`}},
	{"duplicate-mode", `FLIP: row "words" has the same label and requirement as the row on line 101`,
		[]string{words, `<typesupport mode="words" in_out_t="i8_t" version_added="1.0">` + byInt + `</typesupport>` +
			words, byInt16, byInt}},
	{"accumulator-type", `BLUR2D: row "mixed" gives acc_t the type fp16_t, which no value of acc_type_t names`,
		accumulator("fp16_t")},
	{"level-maximum", "level 8K has a MAX_RANK of 33, above the 32 of level none",
		[]string{`max_rank="6"`, `max_rank="33"`}},
	{"missing-extension", `FLIP: row "truth" does not require EXT-DYNAMIC, as all other rows do`, []string{words,
		`<typesupport mode="bytes" in_out_t="i8_t" version_added="1.0"><op_profile name="EXT-DYNAMIC"/></typesupport>` + words,
		byInt16, `<op_profile name="EXT-INT16" and_name="EXT-DYNAMIC"/>`}},
	{"missing-version", `FLIP: row "words" has no version_added`, []string{`"i16_t" version_added="1.0"`, `"i16_t"`}},
	{"future-version", `BLUR2D: row "mixed" has version_added 1.2, but the specification is 1.1.0 draft`, []string{`version_added="1.1"`, `version_added="1.2"`}},
	{"backdated-tuple", `BLUR2D: row "mixed" claims version 1.0 for (in_t=fp16, out_t=fp32, in_zp_t=fp16) and 5 more tuples`, []string{`version_added="1.1"`, `version_added="1.0"`}},
	{"unused-declaration", "nothing uses the extension EXT-DYNAMIC", []string{`<ctc_remove><op_profile name="EXT-DYNAMIC"/></ctc_remove>`, ""}},
}

func TestEachRuleFindsItsMistakeAndNoOtherDoes(t *testing.T) {
	clean := testspec.Small(t)
	if findings := lint.Run(clean, clean); len(findings) > 0 {
		t.Fatalf("the clean file has findings: %v", findings)
	}
	schema := spec.Source{Name: "lax.xsd", Data: regexp.MustCompile(`("version_added".*) use="required"`).ReplaceAll(tosagen.XSD(), []byte("$1"))}
	untested := lint.IDs()
	for _, mistake := range mistakes {
		t.Run(mistake.rule, func(t *testing.T) {
			edited, err := spec.Parse(spec.Source{Name: "small.xml", Data: []byte(testenv.Small(t, mistake.edits...))}, schema)
			if err != nil {
				t.Fatal(err)
			}
			released := clean
			if mistake.rule != "backdated-tuple" {
				released = nil
			}
			findings := lint.Run(edited, released)
			if len(findings) != 1 || findings[0].Rule.ID != mistake.rule || !strings.Contains(findings[0].String(), ": "+mistake.message) {
				t.Errorf("got %q, want only %q", findings, mistake.message)
			}
		})
		untested = slices.DeleteFunc(untested, func(id string) bool { return id == mistake.rule })
	}
	for kind := pseudocode.BadSyntax; kind <= pseudocode.ConditionDiffers; kind++ {
		findings := lint.Run(clean, nil, pseudocode.Problem{Kind: kind})
		if len(findings) != 1 || !slices.Contains(untested, findings[0].Rule.ID) {
			t.Fatalf("a problem of kind %d gives %v, and not the finding of a rule of its own", kind, findings)
		}
		untested = slices.DeleteFunc(untested, func(id string) bool { return id == findings[0].Rule.ID })
	}
	if len(untested) > 0 {
		t.Errorf("no mistake for %v", untested)
	}
}

func TestWhatIsNoMistake(t *testing.T) {
	for name, edits := range map[string][]string{
		"one tuple under two profiles": {"<op_profile name=\"PRO-INT\"/>\n          <op_profile name=\"PRO-FP\"/>",
			`<op_profile name="PRO-INT"/></typesupport><typesupport mode="again" in_out_t="bool_t" version_added="1.0"><op_profile name="PRO-FP"/>`},
		"i16_t in a profile":                         {byInt16, `<op_profile name="PRO-INT"/>`},
		"an extension beside an enum value":          {"What lies past the border", "MIRROR and EXT-MIRRORS"},
		"an accumulator that the enum has":           accumulator("fp32_t"),
		"a label under another requirement":          {`mode="words"`, `mode="truth"`},
		"mul_t":                                      {`-type="i32_t"`, `-type="mul_t"`},
		"the profile that an extension needs anyway": {byInt16, `<op_profile name="PRO-INT" and_name="EXT-INT16"/>`},
	} {
		edited := testspec.Small(t, edits...)
		released := edited
		if strings.Contains(name, "anyway") {
			edited = testspec.Small(t)
		}
		if findings := lint.Run(edited, released); len(findings) > 0 {
			t.Errorf("%s: %v", name, findings)
		}
	}
}

func TestEveryFindingOnTheCorpus(t *testing.T) {
	const unbounded = "REDUCE_ALL REDUCE_ANY REDUCE_MAX REDUCE_MIN REDUCE_PRODUCT REDUCE_SUM CONST IDENTITY"
	const lists = "CONCAT CUSTOM CUSTOM COND_IF COND_IF WHILE_LOOP WHILE_LOOP"
	released := testspec.Load(t, "v1.0.2")
	for revision, want := range map[string]map[string]string{
		"v1.0.2": {"limit-list": lists, "unbounded-rank": unbounded, "unknown-enum-value": "RESIZE"},
		"1.1-efc88a1": {
			"limit-list": lists, "unbounded-rank": unbounded, "type-extension": "CAST_TO_BLOCK_SCALED:3285", "unbounded-list": "CONCAT_SHAPE",
			"limit-name": "DIV_CEIL_SHAPE DIV_CEIL_SHAPE DIV_FLOOR_SHAPE DIV_FLOOR_SHAPE",
		},
		"1.1-2961168": {
			"unbounded-rank": unbounded, "type-extension": "CAST_TO_BLOCK_SCALED:4076", "unoffered-tuple": "TRANSPOSE_CONV2D",
			"duplicate-tuple": "CONV2D CONV2D CONV3D CONV3D TRANSPOSE_CONV2D", "unused-declaration": "block_shape_t",
			"impossible-alternative": "ROW_GATHER",
		},
	} {
		got := map[string]string{}
		for _, f := range lint.Run(testspec.Load(t, revision), released) {
			name := f.Operator
			if name == "" {
				name = f.Subject
			} else if f.Rule.ID == "type-extension" {
				name += fmt.Sprint(":", f.Pos.Line)
			}
			got[f.Rule.ID] = strings.TrimSpace(got[f.Rule.ID] + " " + name)
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", revision, diff)
		}
	}
}

func TestARespelledOperatorIsNotBackdated(t *testing.T) {
	if findings := lint.Run(testspec.Small(t, "<name>FLIP", "<name>FLIP_ALL"), testspec.Small(t)); len(findings) > 0 {
		t.Error(findings)
	}
}

func TestRespelledTypesAreNotBackdated(t *testing.T) {
	for _, f := range lint.Run(testspec.Load(t, "1.1-renamed"), testspec.Load(t, "v1.0.2")) {
		if f.Rule.ID == "backdated-tuple" {
			t.Error(f)
		}
	}
}

func TestTheManualHasEachRuleWithAnExample(t *testing.T) {
	manual := testenv.ReadFile(t, testenv.Root(t, "docs", "lint.md"))
	for _, rule := range lint.Rules {
		_, rest, found := strings.Cut(manual, fmt.Sprintf("| `%s` | %s | %s | ", rule.ID, rule.Severity, strings.ReplaceAll(rule.Purpose, "<", `\<`)))
		if example, _, _ := strings.Cut(rest, "\n"); !found || !strings.Contains(example, "`") {
			t.Errorf("the manual has no row for %s with its severity, its purpose and an example", rule.ID)
		}
	}
}
