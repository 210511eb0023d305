package spec_test

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tosagen/tosagen/internal/dev/testenv"
	"github.com/tosagen/tosagen/internal/dev/testenv/testspec"
	"github.com/tosagen/tosagen/spec"
)

// anySchema lets everything through, which shows what the loader catches by itself.
var anySchema = spec.Source{Name: "any.xsd", Data: []byte(
	`<xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema"><xs:element name="tosa"/></xs:schema>`)}

func parse(xml string, schema spec.Source) (*spec.Spec, error) {
	return spec.Parse(spec.Source{Name: "small.xml", Data: []byte(xml)}, schema)
}

var (
	corpus = testspec.Load
	small  = testspec.Small
)

func tuples(op *spec.Operator) []string {
	var lines []string
	for _, tuple := range op.Tuples() {
		lines = append(lines, fmt.Sprintf("%s: %s", tuple, tuple.Requires))
	}
	return lines
}

func TestRowsExpandInTheOrderOfTheTypes(t *testing.T) {
	want := []string{
		"i8_t, i32_t, i8_t: PRO-INT",
		"fp16_t, fp32_t, fp16_t: PRO-FP",
		"fp16_t, bf16_t, fp16_t: EXT-BF16 and PRO-FP",
		"bs32_fp8ue8m0_fp4e2m1_t, fp32_t, fp32_t: EXT-MX-COMMON and EXT-MX-FP4E2M1 and PRO-FP",
		"bs32_fp8ue8m0_fp4e2m1_t, bf16_t, fp32_t: EXT-BF16 and EXT-MX-COMMON and EXT-MX-FP4E2M1 and PRO-FP",
		"bs32_fp8ue8m0_mxint8_t, fp32_t, fp32_t: EXT-MX-COMMON and EXT-MX-INT8 and PRO-FP",
		"bs32_fp8ue8m0_mxint8_t, bf16_t, fp32_t: EXT-BF16 and EXT-MX-COMMON and EXT-MX-INT8 and PRO-FP",
	}
	if diff := cmp.Diff(want, tuples(small(t).Operator("BLUR2D"))); diff != "" {
		t.Error(diff)
	}
}

func TestAnEmptyAlternativeOffersATupleToNobody(t *testing.T) {
	s := small(t, `name="PRO-FP" and_name="DEDUCE-EXT"`, `name="DEDUCE-EXT"`)
	everything, err := s.ParseTarget("TOSA-1.1+INT+FP+bf16")
	if err != nil {
		t.Fatal(err)
	}
	mixed := s.Operator("BLUR2D").Rows[1].Tuples
	if everything.Allows(mixed[0]) || !everything.Allows(mixed[1]) {
		t.Errorf("want only the second of %q and %q allowed", mixed[0].Requires, mixed[1].Requires)
	}
}

func TestANewTypeTakesOnlyEditsToTheXMLAndItsSchema(t *testing.T) {
	dir := testenv.Corpus(t, "1.1-2961168")
	xml := testenv.Edit(t, testenv.ReadFile(t, filepath.Join(dir, "tosa.xml")),
		"</profile_extensions>", `<profile_extension name="EXT-FP64" description="Doubles" status="Experimental"/></profile_extensions>`,
		"</operator>", `<typesupport mode="d" in_t="fp64_t" out_t="i64_t" version_added="1.1"><op_profile name="DEDUCE-EXT"/></typesupport></operator>`)
	schema := testenv.Edit(t, testenv.ReadFile(t, filepath.Join(dir, "tosa.xsd")),
		`<xs:enumeration value="fp32_t"/>`, `<xs:enumeration value="fp32_t"/><xs:enumeration value="fp64_t"/>`)
	for _, schema := range []spec.Source{{Name: "tosa.xsd", Data: []byte(schema)}, {}} {
		s, err := parse(xml, schema)
		if err != nil {
			t.Fatal(err)
		}
		if got, want := tuples(s.Operators[0]), "fp64_t, i64_t: EXT-FP64 and EXT-INT64"; got[len(got)-1] != want {
			t.Errorf("got %q, want %q", got[len(got)-1], want)
		}
	}
}

func TestOrdinarySpellings(t *testing.T) {
	s := small(t,
		`draft="true"`, `draft="1"`,
		"<description>The images</description>", "<description/>",
		"Subtracted first", "Sub<!-- c -->tracted <![CDATA[<first>]]>",
		`mode="bytes"`, "mode=\"signed\n      bytes\"",
		`and_name="DEDUCE-EXT"`, `and_name2="DEDUCE-EXT"`,
		"<name>FLIP</name>", "<name>\n  FLIP\n</name>")
	blur := s.Operator("BLUR2D")
	got := fmt.Sprintf("%s|%s|%s|%s|%s|%s", s.Release(), blur.Arguments[0].Description, blur.Arguments[1].Description,
		blur.Rows[0].Mode, blur.Rows[1].Requires, s.Operators[1].Name)
	if want := "1.1.0 draft||Subtracted <first>|signed bytes|DEDUCE-EXT and PRO-FP|FLIP"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestTheOldestNotation(t *testing.T) {
	s, err := parse(`<tosa><version major="0" minor="70" patch="0" draft="true"/>
	  <profiles><profile name="BI">Small</profile><profile name="MT">Large</profile></profiles>
	  <operators><operatorgroup name="g">
	    <operator><name>A</name>
	      <arguments><argument category="input(MT)|attribute(BI)" name="x" type="in_t*" shape="-"/></arguments>
	      <types><type name="in_t"/></types>
	      <typesupport mode="all" in_t="i8_t"/><typesupport mode="some" in_t="fp32_t"><profile name="MT"/></typesupport>
	    </operator>
	    <operator><name>B</name></operator>
	  </operatorgroup></operators></tosa>`, anySchema)
	if err != nil {
		t.Fatal(err)
	}
	x := s.Operators[0].Arguments[0]
	got := fmt.Sprint(s.Profiles[0].Title, " ", x.Kind, " ", x.ElementType, x.Categories, tuples(s.Operators[0]), tuples(s.Operators[1]))
	if want := "Small tensor in_t[input(MT) attribute(BI)] [i8_t: BI or MT fp32_t: MT] [: BI or MT]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

var faults = []struct{ old, broken, want string }{
	{"<name>FLIP", "<name>BLUR2D", `82:9: operator "BLUR2D" is already declared on line 37`},
	{"<name>FLIP", "<name>blur2d", `82:9: operator "blur2d" is already declared on line 37`},
	{"<name>FLIP", "<name>../../X", `82:9: operator "../../X" is no identifier`},
	{`name="step"`, `name="input"`, `50:42: argument "input" is already declared on line 39`},
	{`name="step"`, `name="a b"`, `50:42: argument "a b" is no identifier`},
	{`name="MIRROR"`, `name="REPEAT"`, `109:24: enum value "REPEAT" is already declared on line 108`},
	{`value="2"`, `value="1"`, `109:24: enum number "1" is already declared on line 108`},
	{`mode="bytes"`, `mode="bytes" mode="x"`, `67:35: <typesupport> repeats the attribute "mode"`},
	{`in_t="i8_t"`, `in_t="fp61_t"`, `67:35: type "fp61_t" is unknown; did you mean "fp16_t"?`},
	{`in_t="i8_t"`, `in_t="bs32_fp8ue8m0_set_t"`, "67:35: bs32_fp8ue8m0_set_t is a set of types"},
	{"bs32_fp8ue8m0_set_t", "bs16_fp8ue8m0_set_t", `72:31: "bs16_fp8ue8m0_set_t" stands for no known type`},
	{`values="fp32_t bf16_t"`, `values=""`, "73:32: type set OUT is empty"},
	{`values="fp32_t bf16_t"`, `values="fp8e5m2_t"`, "70:9: BLUR2D: DEDUCE-EXT cannot give the extension for fp8e5m2_t; declare EXT-FP8E5M2"},
	{`set="OUT"`, `set="OUTS"`, `74:35: this row declares no type set "OUTS"; did you mean "OUT"?`},
	{`type="out_t" set`, `type="ou_t" set`, `74:22: BLUR2D declares no type "ou_t"; did you mean "out_t"?`},
	{`mode="mixed"`, `mode="mixed" out_t="i8_t"`, "74:22: this row gives out_t a value twice"},
	{`type="in_t" set="IN"`, `type="in_t" set="IN" same_as="in_zp_t"`, "76:11: the bindings form a cycle: in_zp_t -> in_t -> in_zp_t"},
	{`set="OUT"`, `set="OUT" same_as="in_t"`, "70:9: BLUR2D: out_t is the same as in_t, but its set OUT lacks fp16_t"},
	{`<type_bind type="in_t" set="IN"/>`, "", "70:9: BLUR2D: in_zp_t follows in_t, to which this row gives no value"},
	{`<op_profile name="EXT-INT16"`, `<op_profile name="EXT-INT61"`, `102:23: profile or extension "EXT-INT61" is not declared; did you mean "EXT-INT16"?`},
	{`extension="EXT-INT16"`, `extension="EXT-BF61"`, `109:60: extension "EXT-BF61" is not declared; did you mean "EXT-BF16"?`},
	{">PRO-INT<", ">PRO-IN<", `11:7: profile "PRO-IN" is not declared; did you mean "PRO-INT"?`},
	{`version_added="1.0"`, `version_added="1"`, `67:76: version "1" is not major.minor`},
	{`version_added="1.0"`, `version_added="1.0.2"`, `67:76: version "1.0.2" is not major.minor`},
	{`max="MAX_RANK"`, `max="MAX_RANK7"`, `87:27: rank "MAX_RANK7" is neither`},
	{`category="input"`, `category="inptu"`, `39:21: category "inptu" is not input, attribute or output; did you mean "input"?`},
	{`and_name=`, `and_name3=`, `71:37: <op_profile> has the attribute "and_name3", whose meaning is unknown`},
	{"<types>", "<note/><types>", "62:9: <operator> holds <note>, whose meaning is unknown"},
	{"</tosa>", "", "the file ends before <tosa> of line 3 is closed"},
}

func TestEachFaultGetsItsPlace(t *testing.T) {
	for _, fault := range faults {
		xml := testenv.Small(t, fault.old, fault.broken)
		_, err := parse(xml, spec.Source{})
		builtin, _ := errors.AsType[spec.Diagnostics](err)
		if len(builtin) != 1 {
			t.Errorf("%s: want one fault under the built-in schema, got %v", fault.broken, err)
			continue
		}
		// The schema may say it first, in its own words, but it is the same line.
		if _, err = parse(xml, withBuiltinTypes(t)); err == nil || !strings.Contains(err.Error(), fault.want) ||
			!strings.Contains(err.Error(), fmt.Sprintf("small.xml:%d:", builtin[0].Pos.Line)) {
			t.Errorf("%s:\n got %v\n and %v\nwant %s", fault.broken, err, builtin, fault.want)
		}
	}
}

// withBuiltinTypes returns a schema that checks nothing, but lists the usual types.
func withBuiltinTypes(t *testing.T) spec.Source {
	t.Helper()
	var list strings.Builder
	for _, name := range []string{"fp16_t", "bs32_fp8ue8m0_fp4e2m1_t", "bs32_fp8ue8m0_mxint8_t"} {
		fmt.Fprintf(&list, `<xs:enumeration value=%q/>`, name)
	}
	return spec.Source{Name: "any.xsd", Data: []byte(testenv.Edit(t, string(anySchema.Data),
		"</xs:schema>", `<xs:simpleType name="t"><xs:restriction base="xs:string">`+list.String()+"</xs:restriction></xs:simpleType></xs:schema>"))}
}

func TestEveryFaultComesAtOnce(t *testing.T) {
	_, err := parse(testenv.Small(t, `draft="true"`, `draft="perhaps"`, `mode="bytes"`, `mode="a" mode="b"`,
		`set="OUT"`, `set="OUTS"`, "<name>FLIP", "<name>BLUR2D"), spec.Source{})
	found, _ := errors.AsType[spec.Diagnostics](err)
	var lines []int
	for _, fault := range found {
		lines = append(lines, fault.Pos.Line)
	}
	if !slices.Equal(lines, []int{4, 67, 74, 82}) {
		t.Errorf("got %v", err)
	}
}

func TestTuplesAreCountedBeforeTheyAreExpanded(t *testing.T) {
	var types, binds strings.Builder
	for i := range 29 {
		fmt.Fprintf(&types, `<type name="t%d_t"/>`, i)
		fmt.Fprintf(&binds, `<type_bind type="t%d_t" set="IN"/>`, i)
	}
	_, err := parse(testenv.Small(t, "<types>", "<types>"+types.String(), "<type_bind", binds.String()+"<type_bind"), spec.Source{})
	if want := "small.xml:70:9: with this row of BLUR2D, the file has more tuples than the limit of 200000"; err == nil || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
}

func TestLoadTakesTheSchemaBesideTheXML(t *testing.T) {
	dir := t.TempDir()
	xml := testenv.WriteFile(t, filepath.Join(dir, "spec.xml"), testenv.Small(t))
	if _, err := spec.Load(xml, ""); err != nil {
		t.Errorf("with no schema beside it: %v", err)
	}
	testenv.WriteFile(t, filepath.Join(dir, "tosa.xsd"), "<broken")
	if _, err := spec.Load(xml, ""); err == nil || !strings.Contains(err.Error(), "tosa.xsd:1:8: ") {
		t.Errorf("with a broken schema beside it: %v", err)
	}
	if _, err := spec.Load(xml, spec.BuiltinName); err != nil {
		t.Errorf("with the built-in schema by name: %v", err)
	}
	if _, err := spec.Load(xml, filepath.Join(dir, "missing.xsd")); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("with a missing schema: %v", err)
	}
}

func TestCorpusCounts(t *testing.T) {
	for revision, want := range map[string]string{
		"v1.0.2":      "75 operators, 389 tuples",
		"1.1-2961168": "100 operators, 1982 tuples, 603 rows, 1955 distinct",
	} {
		t.Run(revision, func(t *testing.T) {
			s := corpus(t, revision)
			var rows, all, distinct int
			for _, op := range s.Operators {
				rows, all, distinct = rows+len(op.Rows), all+len(op.Tuples()), distinct+len(op.Signatures())
			}
			got := fmt.Sprintf("%d operators, %d tuples, %d rows, %d distinct", len(s.Operators), all, rows, distinct)
			if !strings.HasPrefix(got, want) {
				t.Errorf("%s has %s, want %s", revision, got, want)
			}
		})
	}
}

func TestTheBuiltinSchemaGivesTheSameTuplesAsUpstreams(t *testing.T) {
	testenv.EachRevision(t, testenv.Versioned, func(t *testing.T, revision string) {
		ours, err := spec.Load(testenv.Corpus(t, revision, "tosa.xml"), spec.BuiltinName)
		if err != nil {
			t.Fatal(err)
		}
		for i, op := range corpus(t, revision).Operators {
			if diff := cmp.Diff(tuples(op), tuples(ours.Operators[i])); diff != "" {
				t.Errorf("%s, %s: %s", revision, op, diff)
			}
		}
	})
}

func TestAnExpressionPastItsLimitIsRefused(t *testing.T) {
	for _, expression := range []string{"step_y * H", "W/2 + 1"} {
		padded := func(length int) string { return strings.Repeat(" ", length-len(expression)-2) + expression }
		if _, err := parse(testenv.Small(t, expression, "1+"+padded(256)), spec.Source{}); err != nil {
			t.Errorf("at the limit: %v", err)
		}
		_, err := parse(testenv.Small(t, expression, "1+"+padded(257)), spec.Source{})
		if err == nil || !strings.Contains(err.Error(), "longer than the limit of 256 characters") {
			t.Errorf("past the limit, with %s: got %v", expression, err)
		}
	}
}
