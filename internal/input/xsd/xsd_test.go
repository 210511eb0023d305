package xsd

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tosagen/tosagen"
	"github.com/tosagen/tosagen/internal/dev/testenv"
	"github.com/tosagen/tosagen/internal/input/xmltree"
)

func parse(t testing.TB, text string) *xmltree.Document {
	t.Helper()
	doc, problems := xmltree.Parse([]byte(text))
	if len(problems) > 0 {
		t.Fatalf("%v in\n%s", problems, text)
	}
	return doc
}

func schemaOf(body string) string {
	return `<xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema">` + body + `</xs:schema>`
}

var sample = schemaOf(`
<xs:simpleType name="colour"><xs:restriction base="xs:string">
  <xs:enumeration value="red"/><xs:enumeration value="green"/></xs:restriction></xs:simpleType>
<xs:simpleType name="size"><xs:union memberTypes="xs:integer">
  <xs:simpleType><xs:restriction base="xs:string"><xs:pattern value="MAX.*"/></xs:restriction></xs:simpleType></xs:union></xs:simpleType>
<xs:element name="leaf"><xs:complexType><xs:attribute name="n" type="xs:int" use="required"/></xs:complexType></xs:element>
<xs:element name="r"><xs:complexType>
  <xs:sequence>
    <xs:element name="first" type="colour"/>
    <xs:choice minOccurs="0" maxOccurs="2"><xs:element ref="leaf"/><xs:element name="any"/></xs:choice>
  </xs:sequence>
  <xs:attribute name="size" type="size"/><xs:attribute name="on" type="xs:boolean"/>
  <xs:attribute name="colours"><xs:simpleType><xs:list itemType="colour"/></xs:simpleType></xs:attribute>
</xs:complexType></xs:element>`)

// samples hold a document, and the Go engine's message for it.
var samples = [][2]string{
	{`<r size="MAX - 1" on="1" colours=" red  green"><first>red</first><any x="y">z<b/></any><leaf n="+7"/></r>`, ""},
	{`<r xmlns:s="http://www.w3.org/2001/XMLSchema-instance" s:noNamespaceSchemaLocation="x.xsd"><first>red</first></r>`, ""},
	{`<q/>`, "1:1: the schema has no element <q>"},
	{`<r xmlns="urn:x"/>`, `1:4: <r> is in the namespace "urn:x"`},
	{`<r/>`, "1:1: <r> ends where <first> should follow"},
	{`<r><first>gren</first></r>`, `1:4: <first>: "gren" is no valid colour; did you mean "green"?`},
	{`<r><first> red</first></r>`, `1:4: <first>: " red" is no valid colour; remove the white space around it`},
	{`<r><any/><first>red</first></r>`, "1:4: <any> is out of place: the schema expects <first> here"},
	{`<r><first>red</first><any/><any/><any/></r>`, "1:34: <any> is out of place: <r> should end here"},
	{`<r><frist/></r>`, `1:4: <r> cannot hold <frist>; did you mean "first"?`},
	{`<r>x<first>red</first></r>`, "1:1: <r> cannot hold text"},
	{`<r><first>red</first><leaf n="1"> </leaf></r>`, "1:22: <leaf> must be empty"},
	{`<r><first>red</first><any><b><leaf/></b></any></r>`, `1:30: <leaf> lacks the attribute "n"`},
	{`<r><first>red</first><leaf n="2147483648"/></r>`, `1:28: n of <leaf>: "2147483648" is no valid 32-bit whole number`},
	{`<r size="MIN"><first>red</first></r>`, `1:4: size of <r>: "MIN" is no valid size`},
	{`<r colours="red blue"><first>red</first></r>`, `1:4: colours of <r>: "blue" is no valid colour; the schema allows red, green`},
	{`<r sise="1"><first>red</first></r>`, `1:4: the schema gives <r> no attribute "sise"; did you mean "size"?`},
}

func describe(problems []xmltree.Problem) string {
	var lines []string
	for _, p := range problems {
		lines = append(lines, fmt.Sprintf("%d:%d: %s", p.Pos.Line, p.Pos.Column, p.Message))
	}
	return strings.Join(lines, "\n")
}

func TestSamples(t *testing.T) {
	schema := parse(t, sample)
	for _, c := range samples {
		bad, problems := validateInGo(schema, parse(t, c[0]))
		if got := describe(problems); len(bad) > 0 || !strings.HasPrefix(got, c[1]) || len(problems) != min(len(c[1]), 1) {
			t.Errorf("%s:\n got %v %s\nwant %s", c[0], bad, got, c[1])
		}
		if _, chosen := Validate(schema, parse(t, c[0])); (len(chosen) == 0) != (c[1] == "") {
			t.Errorf("%s: this build's engine says %v", c[0], chosen)
		}
	}
}

func TestARepeatedRunIsNeverCalledInvalidByMistake(t *testing.T) {
	const run = `<xs:element name="a" minOccurs="2" maxOccurs="3"/>`
	for _, c := range []struct{ members, children, want string }{
		{run, "<a/><a/><a/><a/><a/>", ""},
		{run, "<a/><a/><a/><a/>", "1:1: the built-in validator cannot judge <r>"},
		{`<xs:choice>` + run + `</xs:choice><xs:element name="b" minOccurs="0"/>`,
			"<a/><a/><a/><a/>", "1:1: the built-in validator cannot"},
		{run + `<xs:element name="b"/>`, "<a/><a/><a/><a/>", "1:16: <a> is out of place"},
	} {
		schema := schemaOf(`<xs:element name="r"><xs:complexType><xs:sequence maxOccurs="2">` + c.members +
			`</xs:sequence></xs:complexType></xs:element>`)
		bad, problems := validateInGo(parse(t, schema), parse(t, "<r>"+c.children+"</r>"))
		if got := describe(problems); len(bad) > 0 || !strings.HasPrefix(got, c.want) || (got == "") != (c.want == "") {
			t.Errorf("%s in %s: got %v %q, want %q", c.children, c.members, bad, got, c.want)
		}
	}
}

func TestFaultySchemas(t *testing.T) {
	restriction := func(facet string) string {
		return `<xs:simpleType name="t"><xs:restriction base="xs:string">` + facet + `</xs:restriction></xs:simpleType>`
	}
	for body, want := range map[string]string{
		`<xs:group name="g"/>`: "does not support <xs:group> in this <xs:schema>; build tosagen with -tags libxml2",
		`<xs:element name="r"><xs:complexType mixed="true"/></xs:element>`: "does not support the attribute mixed",
		`<xs:element name="r" type="xs:date"/>`:                            "does not support the type xs:date",
		`<xs:element name="r" type="t"/>`:                                  `type "t" is not declared`,
		`<xs:element name="r"/><xs:element name="r"/>`:                     `element "r" is declared twice`,
		`<xs:simpleType name="t"><xs:list itemType="t"/></xs:simpleType>`:  `type "t" is defined by itself`,
		restriction(`<xs:maxLength value="1"/>`):                           "does not support <xs:maxLength>",
		restriction(`<xs:pattern value="\i\c*"/>`):                         "does not support the pattern",
		restriction(`<xs:pattern value="^a$"/>`):                           "does not support the pattern",
	} {
		if bad, _ := validateInGo(parse(t, schemaOf(body)), parse(t, "<r/>")); !strings.Contains(describe(bad), want) {
			t.Errorf("%s:\n got %s\nwant %s", body, describe(bad), want)
		}
	}
}

func TestNoEngineOpensAnotherFile(t *testing.T) {
	other := testenv.WriteFile(t, filepath.Join(t.TempDir(), "other.xsd"), schemaOf(`<xs:element name="r"/>`))
	for _, tag := range []string{"include", "import", "redefine"} {
		bad, _ := Validate(parse(t, schemaOf(fmt.Sprintf(`<xs:%s schemaLocation=%q/>`, tag, other))), parse(t, "<r/>"))
		if !strings.Contains(describe(bad), "never opened") {
			t.Errorf("%s: got %v", tag, bad)
		}
	}
	// Were the DTD read, it would be found malformed.
	doctype := fmt.Sprintf("<!DOCTYPE r SYSTEM %q>", testenv.WriteFile(t, filepath.Join(t.TempDir(), "r.dtd"), "<!BROKEN"))
	if bad, problems := Validate(parse(t, doctype+schemaOf(`<xs:element name="r"/>`)), parse(t, doctype+"<r/>")); len(bad)+len(problems) > 0 {
		t.Errorf("got %v and %v", bad, problems)
	}
}

func TestXmllintAcceptsOurFilesWithUpstreams(t *testing.T) {
	xmllint := testenv.Program(t, "xmllint")
	validate := func(t *testing.T, schema, xml string) {
		testenv.Run(t, "", xmllint, "--noout", "--schema", schema, xml)
	}
	ourSchema, ourXML := testenv.Root(t, "tosa.xsd"), testenv.Root(t, "tosa.xml")
	validate(t, ourSchema, ourXML)
	t.Run("upstream's schema", func(t *testing.T) { validate(t, testenv.Corpus(t, "1.1-conv2d", "tosa.xsd"), ourXML) })
	testenv.EachRevision(t, testenv.Versioned, func(t *testing.T, revision string) {
		validate(t, ourSchema, testenv.Corpus(t, revision, "tosa.xml"))
	})
}

func FuzzValidate(f *testing.F) {
	f.Add(string(tosagen.XSD()), testenv.Small(f))
	for _, c := range samples {
		f.Add(sample, c[0])
	}
	f.Fuzz(func(t *testing.T, schemaText, docText string) {
		schema, _ := xmltree.Parse([]byte(schemaText))
		doc, _ := xmltree.Parse([]byte(docText))
		if schema == nil || doc == nil {
			return
		}
		bad, problems := validateInGo(schema, doc)
		for _, p := range append(bad, problems...) {
			if p.Pos.Line < 1 || p.Pos.Column < 1 || p.Message == "" {
				t.Errorf("a problem with no place or message: %v", p)
			}
		}
	})
}
