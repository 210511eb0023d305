package gen_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/tosagen/tosagen/gen"
	"github.com/tosagen/tosagen/internal/dev/testenv"
	"github.com/tosagen/tosagen/spec"
)

func TestTableGenForMainHasMainsNumbers(t *testing.T) {
	// A specification that lacks a name must not move the others.
	for _, s := range []*spec.Spec{load(t, "builtin"), small(t)} {
		wantText(t, must(t)(gen.TableGen(s, gen.TableGenOptions{})),
			`<"mxfp_conv", 14>`, `<"shape", 15>`, `<"mx_common", 16>`, `<"mx_int8", 22>`,
			`def Tosa_RESIZE_BILINEAR : I32EnumAttrCase<"BILINEAR", 2>`, `def Tosa_BLOCK_SIZE_1 :`,
			"def Tosa_BlockShape :")
	}
}

func TestTableGenNamesANewEnumOnlyForMain(t *testing.T) {
	for release, want := range map[string]bool{"main": true, "22": false, "21": false} {
		text := must(t)(gen.TableGen(small(t), gen.TableGenOptions{Release: release}))
		if got := strings.Contains(text, `def Tosa_EDGE_MODE_MIRROR : I32EnumAttrCase<"MIRROR", 2>`); got != want {
			t.Errorf("%s: got %v", release, got)
		}
	}
	if text := must(t)(gen.TableGen(load(t, "builtin"), gen.TableGenOptions{})); strings.Contains(text, "AccType") {
		t.Error("acc_type is a type in MLIR, and no enum")
	}
}

func TestTableGenMergesAnEnumWithTheReleases(t *testing.T) {
	// MLIR has NEAREST_NEIGHBOR as 1, and BILINEAR as 2.
	for want, values := range map[string][]*spec.EnumValue{
		"NEAREST_NEIGHBOR=1 BILINEAR=2 BICUBIC=7": {{Name: "BICUBIC", Value: 7}},
		"NEAREST=1 BILINEAR=2":                    {{Name: "NEAREST", Value: 1}, {Name: "BILINEAR", Value: 2}},
		"NEAREST_NEIGHBOR=1 BILINEAR=2 AREA=3": {
			{Name: "NEAREST_NEIGHBOR", Value: 0}, {Name: "AREA", Value: 1}, {Name: "BILINEAR", Value: 2},
		},
	} {
		s := small(t)
		s.Enums = append(s.Enums, &spec.Enum{Name: "resize_mode_t", Values: values})
		text := must(t)(gen.TableGen(s, gen.TableGenOptions{}))
		var got []string
		for _, match := range regexp.MustCompile(`def Tosa_RESIZE_.*"(\w+)", (\d+)>`).FindAllStringSubmatch(text, -1) {
			got = append(got, match[1]+"="+match[2])
		}
		if strings.Join(got, " ") != want {
			t.Errorf("got %v, want %s", got, want)
		}
	}
}

func TestTableGenTakesTheFilesThatUsersExported(t *testing.T) {
	exported := func(name string) spec.Source {
		return spec.Source{
			Name: name, Data: []byte(testenv.ReadFile(t, testenv.Root(t, "gen", "testdata", "mlir-format1", name))),
		}
	}
	render := func(overrides map[string]spec.Source) string {
		text := must(t)(gen.TableGen(load(t, "builtin"),
			gen.TableGenOptions{Options: gen.Options{Overrides: overrides}}))
		if strings.Contains(text, "Tosa_ResizeModeAttr") {
			t.Error("the records have an enum that they did not have")
		}
		return text
	}
	const availability = `def Tosa_Conv2DAvailability : Tosa_OpAvailability<"conv2d", [`
	wantText(t, render(map[string]spec.Source{"mlir/main.json": exported("main.json")}), `<"shape", 14>`, availability)
	wantText(t, render(map[string]spec.Source{"tablegen/records.td.tmpl": exported("records.td.tmpl")}),
		`<"shape", 15>`, availability)
}

func TestMLIRsFilesRefuseNamesThatCppWouldNotTake(t *testing.T) {
	anySchema := spec.Source{Name: "any.xsd", Data: []byte(
		`<xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema"><xs:element name="tosa"/></xs:schema>`)}
	xml := testenv.Small(t, " bs32_fp8ue8m0_set_t", "", `name="none"`, `name="any"`)
	for _, c := range []struct {
		old, new, want string
		inTable        bool
	}{
		{"PRO-INT", "do", `do would be called "do"`, true},
		{"EXT-INT16", "EXT-", `EXT- would be called ""`, true},
		{"EXT-INT16", "EXT-16", `EXT-16 would be called "16"`, true},
		{"EXT-INT16", "EXT-NONE", "EXT-NONE would be called Extension::none", true},
		{"EXT-DYNAMIC", "EXT-CLASS", `EXT-CLASS would be called "class"`, false},
		{`name="8K"`, `name="auto"`, `auto would be called "auto"`, false},
		{"MIRROR", "NULL", `NULL of edge_mode_t would be called "NULL"`, false},
	} {
		s, err := spec.Parse(spec.Source{Name: "small.xml", Data: []byte(strings.ReplaceAll(xml, c.old, c.new))},
			anySchema)
		if err != nil {
			t.Fatal(err)
		}
		_, err = gen.TableGen(s, gen.TableGenOptions{})
		wantError(t, err, c.want)
		if _, err = gen.MLIR(s, gen.MLIROptions{}); c.inTable {
			wantError(t, err, c.want)
		} else if err != nil {
			t.Errorf("the table does not hold %s, yet: %v", c.new, err)
		}
	}
}
