package mlirtable_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/tosagen/tosagen/internal/dev/testenv"
	"github.com/tosagen/tosagen/internal/tuples/mlirtable"
	"github.com/tosagen/tosagen/spec"
)

const sample = "\ufeff// A comment\r\n" + `extensionComplianceMap = {
  {"tosa.a", {{{Extension::z, Extension::y}, {{i8T, i32T}, {i8T, i32T,},}, allOf}, /* more */ {{Extension::y, Extension::z}, {}}}},
};
profileComplianceMap = {{"tosa.b", {{{Profile::p}, {{{fp16T}, SpecificationVersion::V_1_1_DRAFT}}}}}};`

func parse(text string) (*mlirtable.Table, error) {
	return mlirtable.Parse(spec.Source{Name: "t.h.inc", Data: []byte(text)})
}

func TestParseReadsEveryStyle(t *testing.T) {
	table, err := parse(sample)
	if err != nil {
		t.Fatal(err)
	}
	want := "[{tosa.b profile P [fp16_t] 1.1} {tosa.a extension EXT-Y and EXT-Z [i8_t i32_t] } " +
		"{tosa.a extension EXT-Y or EXT-Z [] }]"
	if got := fmt.Sprint(table.Facts()); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestParseGivesThePlaceOfAFault(t *testing.T) {
	for _, c := range [][3]string{
		{"allOf", "oneOf", `3:76: the table has "oneOf" where anyOf or allOf should stand`},
		{"{i8T,", "{i8,", `3:48: the table has "i8" where a type such as fp16T should stand`},
		{"V_1_1_DRAFT", "V_1", `5:85: the table has "V_1" where a version such as V_1_0 should stand`},
		{"Profile::p", "Extension::p", `5:39: the table has "Extension" where "Profile" should stand`},
		{"}}}}}};", "}}}", `5:99: the table ends where "}" should follow`},
		{"}}}}}};", `}}}}}, {"tosa.b", {}}};`, `5:104: the map already has "tosa.b", and C++ would drop this entry in silence`},
		{"}}}}}};", "}}}}}}; x", `5:104: the table has "x" where the end of the file should stand`},
	} {
		if _, err := parse(testenv.Edit(t, sample, c[0], c[1])); fmt.Sprint(err) != "t.h.inc:"+c[2] {
			t.Errorf("got %v, want %s", err, c[2])
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(sample)
	f.Fuzz(func(t *testing.T, text string) {
		table, err := parse(text)
		if faults, _ := errors.AsType[spec.Diagnostics](err); err == nil {
			table.Facts()
		} else if len(faults) != 1 || faults[0].Pos.Line < 1 || faults[0].Pos.Column < 1 {
			t.Errorf("want one fault with its place, got %v", err)
		}
	})
}

func TestANameIsNeverTakenForAConjunction(t *testing.T) {
	table, err := parse(`profileComplianceMap = {};
		extensionComplianceMap = {{"tosa.a", {{{Extension::a, Extension::or, Extension::z}, {}, allOf}}}};`)
	if err != nil {
		t.Fatal(err)
	}
	offers := table.Facts()[0].Offers()
	if len(offers) != 1 || fmt.Sprint(offers[0].Requires.Extensions) != "[EXT-A EXT-OR EXT-Z]" {
		t.Errorf("got %v", offers)
	}
}
