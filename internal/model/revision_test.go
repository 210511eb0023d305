package model

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/tosagen/tosagen/internal/dev/testenv"
	"github.com/tosagen/tosagen/internal/dev/testenv/testspec"
	"github.com/tosagen/tosagen/spec"
)

// oneOperation returns the JSON of a model in which an operator takes one tensor to another of the same type.
func oneOperation(operator, dataType string) string {
	return fmt.Sprintf(`{version: {_major: 1, _minor: 1}, regions: [{blocks: [{inputs: ["x"], outputs: ["y"],
		tensors: [{name: "x", type: %[2]s}, {name: "y", type: %[2]s}],
		operators: [{op: %[1]s, inputs: ["x"], outputs: ["y"]}]}]}]}`, operator, dataType)
}

func TestTheRevisionDecidesWhichTypesThereAre(t *testing.T) {
	const abs = `func.func @f(%%x: tensor<2x%[1]s>, %%unused: tensor<%[1]s>) {
		%%0 = tosa.abs %%x : (tensor<2x%[1]s>) -> tensor<2x%[1]s> return }`
	models := map[string][]string{
		"fp64_t":    {fmt.Sprintf(abs, "f64"), oneOperation("ABS", "FP64")},
		"i2_t":      {fmt.Sprintf(abs, "i2"), oneOperation("ABS", "INT2")},
		"fp8e3m4_t": {fmt.Sprintf(abs, "f8E3M4"), oneOperation("ABS", "FP8E3M4")},
		"mxint4_t":  {fmt.Sprintf(abs, "!tosa.mxint4")},
		"u8_t":      {fmt.Sprintf(abs, "ui8")},
	}
	var rows, values string
	for name := range models {
		rows += fmt.Sprintf(`<typesupport mode="%[1]s" version_added="1.1" in_out_t="%[1]s">`+
			`<op_profile name="PRO-FP"/></typesupport>`, name)
		values += fmt.Sprintf(`<xs:enumeration value="%s"/>`, name)
	}
	before, after, _ := strings.Cut(testenv.ReadFile(t, testenv.Root(t, "tosa.xml")), "<name>ABS</name>")
	xml := before + "<name>ABS</name>" + strings.Replace(after, "</operator>", rows+"</operator>", 1)
	const known = `<xs:enumeration value="fp32_t"/>`
	schema := testenv.Edit(t, testenv.ReadFile(t, testenv.Root(t, "tosa.xsd")), known, known+values)
	newer, err := spec.Parse(
		spec.Source{Name: "newer.xml", Data: []byte(xml)}, spec.Source{Name: "newer.xsd", Data: []byte(schema)})
	if err != nil {
		t.Fatal(err)
	}
	with, without := courtOf(t, newer), newCourt(t, spec.BuiltinName)
	for name, texts := range models {
		for _, model := range texts {
			const yes = "yes: 1 operation. Smallest target: TOSA-1.1+FP"
			if got := text(with.try(model, "")); !strings.HasPrefix(got, yes) {
				t.Errorf("with %s:\n%s", name, got)
			}
			if got := text(without.try(model, "")); !strings.Contains(got, "no: no target allows 1 of 1") {
				t.Errorf("without %s:\n%s", name, got)
			}
		}
	}
}

func TestAnOperatorIsKnownByItsOldAndItsNewName(t *testing.T) {
	const pool = `!S = !tosa.shape<2> !T = tensor<1x4x4x1xf32>
		func.func @f(%%x: !T) {
		%%one = tosa.const_shape {values = dense<1> : tensor<2xindex>} : () -> !S
		%%pad = tosa.const_shape {values = dense<0> : tensor<4xindex>} : () -> !tosa.shape<4>
		%%0 = tosa.%s %%x, %%one, %%one, %%pad : (!T, !S, !S, !tosa.shape<4>) -> !T return }`
	xml := testenv.ReadFile(t, testenv.Root(t, "tosa.xml"))
	for name, c := range map[string]court{
		"MAX_POOL2D_ADAPTIVE": newCourt(t, spec.BuiltinName),
		"MAX_POOL2D_V2":       courtOf(t, testspec.Parse(t, strings.ReplaceAll(xml, "POOL2D_ADAPTIVE", "POOL2D_V2"))),
	} {
		for _, written := range []string{"MAX_POOL2D_ADAPTIVE", "MAX_POOL2D_V2"} {
			got := text(c.try(fmt.Sprintf(pool, strings.ToLower(written)), ""))
			if !strings.HasPrefix(got, "yes: 3 operations") || !strings.Contains(got, name) {
				t.Errorf("%s in MLIR, where the revision has %s:\n%s", written, name, got)
			}
			got = text(c.try(oneOperation(written, "FP32"), ""))
			if !strings.Contains(got, name+": graph: it has 1 operand, but must have 4") {
				t.Errorf("%s in JSON, where the revision has %s:\n%s", written, name, got)
			}
		}
	}
}

func TestAnOperatorThatHasChangedSinceItsConditionsIsAGap(t *testing.T) {
	const model = `func.func @f(%x: tensor<2xf32>) {
		%0 = tosa.reverse %x {axis = 0 : i32} : (tensor<2xf32>) -> tensor<2xf32> return }`
	before, after, _ := strings.Cut(testenv.ReadFile(t, testenv.Root(t, "tosa.xml")), "<name>REVERSE</name>")
	// The output no longer shares the input's shape, as if the pseudocode now gave it.
	output := regexp.MustCompile(`name="output".* shape="(\w+)"`).FindStringSubmatchIndex(after)
	xml := before + "<name>REVERSE</name>" + after[:output[2]] + "other" + after[output[3]:]
	got := text(courtOf(t, testspec.Parse(t, xml)).try(model, ""))
	if !strings.Contains(got, "but the check is partial") || !strings.Contains(got, "not checked: for REVERSE, ") {
		t.Error(got)
	}
}
