package xmltree

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/tosagen/tosagen/internal/input/textfile"
)

func TestEveryWayToSaveAFileGivesTheSameTree(t *testing.T) {
	const body = "\n<a x='é'\n   y=\"one\n     two\"><b>caf<!-- c --><![CDATA[é <]]>\n&amp;</b></a>\n"
	declared := func(encoding string) string { return `<?xml version="1.0" encoding="` + encoding + `"?>` + body }
	encode := func(data string, err error) string {
		if err != nil {
			t.Fatal(err)
		}
		return data
	}
	utf16 := func(order unicode.Endianness, text string) string {
		return encode(unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text))
	}
	for name, data := range map[string]string{
		"plain":                     body,
		"doctype":                   `<!DOCTYPE a SYSTEM "missing.dtd">` + body,
		"bom":                       "\ufeff" + declared("UTF-8"),
		"crlf":                      strings.ReplaceAll(body, "\n", "\r\n"),
		"cr":                        strings.ReplaceAll(body, "\n", "\r"),
		"utf-16le":                  utf16(unicode.LittleEndian, declared("UTF-16")),
		"utf-16be that says utf-8":  utf16(unicode.BigEndian, declared("UTF-8")),
		"utf-8 that says utf-16":    declared("utf-16"),
		"bom before a stale latin1": "\ufeff" + declared("ISO-8859-1"),
		"latin1 with spaces": encode(charmap.ISO8859_1.NewEncoder().String(
			"<?xml version = '1.0' encoding = 'ISO-8859-1' ?>" + body)),
		"latin1": encode(charmap.ISO8859_1.NewEncoder().String(declared("ISO-8859-1"))),
	} {
		doc, problems := Parse([]byte(data))
		if len(problems) > 0 {
			t.Errorf("%s: %v", name, problems)
			continue
		}
		b := doc.Root.SelectElement("b")
		got := fmt.Sprintf("%q %q %q %v %v", doc.Root.Attr[0].Value, doc.Root.Attr[1].Value, b.Text(), doc.AttrPos(doc.Root, "y"), doc.Pos(b))
		if want := `"é" "one two" "café <\n&" {3 4} {4 11}`; got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}

func TestFaults(t *testing.T) {
	for _, test := range []struct{ xml, want string }{
		{"", "{1 1} the file holds no XML element"},
		{"<a>\n <b>", "{2 5} the file ends before <b> of line 2 is closed"},
		{"<a>\n <b c=\"", "{2 8} the file ends in the middle"},
		{"<a>\n<b></a>", "{2 4} </a> does not close <b> of line 2"},
		{"</a>", "{1 1} </a> closes nothing"},
		{"<a/>\n<b/>", "{2 1} <b> is a second root element"},
		{"<a/>text", "text stands outside the root element"},
		{"<a x='1' y=\"'\"\n  x='2'/>", `{2 3} <a> repeats the attribute "x"`},
		{"<a>&nbsp;</a>", "malformed XML: invalid character entity &nbsp;"},
		{"<a>\xe9</a>", "save the file as UTF-8"},
		{`<?xml version="1.0" encoding="klingon"?><a/>`, "klingon"},
		{`<?xml version="1.0" encoding = "klingon"?><a/>`, "klingon"},
		{"<?xml version='1.0' encoding='US-ASCII'?>\n<a>é</a>", "{2 4} this character is not in US-ASCII"},
		{"<?xml version='1.0' encoding='Shift_JIS'?>\n<a>\xff</a>", "{2 4} this character is not in SHIFT_JIS"},
		{`<!DOCTYPE a [<!ENTITY e SYSTEM "secret">]><a/>`, "declares entities"},
		{strings.Repeat("<a>", maxDepth+1), "{1 193} elements nest deeper than the limit of 64 levels"},
		{"<a>&\n</a>", "{1 1} malformed XML"},
		{"<a>" + strings.Repeat("<b/>", maxElements), "more elements than the limit of 500000"},
		{"<a" + strings.Repeat(" b=''", maxAttributes+1) + "/>", "more attributes than the limit of 256"},
		{strings.Repeat(" ", textfile.MaxSize+1), "larger than the limit of 32 MB"},
	} {
		_, problems := Parse([]byte(test.xml))
		if len(problems) != 1 || !strings.Contains(fmt.Sprint(problems[0].Pos, " ", problems[0].Message), test.want) {
			t.Errorf("%.40q: got %v, want %q", test.xml, problems, test.want)
		}
	}
}

func TestNestingUpToTheLimitIsFine(t *testing.T) {
	if _, problems := Parse([]byte(strings.Repeat("<a>", maxDepth) + strings.Repeat("</a>", maxDepth))); problems != nil {
		t.Error(problems)
	}
}

func TestAttributeValues(t *testing.T) {
	for xml, want := range map[string]string{
		`<a x="1&#10;2&#9;3&#xD;4"/>`:                              "1\n2\t3\r4",
		"<a\nx='1&#10; 2 \n\t3\t4'\n/>":                            "1\n 2 3 4",
		`<?xml version="1.0" encoding="US-ASCII"?><a x="&#233;"/>`: "é",
		// These two bytes would be one letter in UTF-8.
		"<?xml version='1.0' encoding = 'ISO-8859-1'?><a x='\xc3\xa9'/>": "Ã©",
	} {
		doc, problems := Parse([]byte(xml))
		if problems != nil {
			t.Fatalf("%q: %v", xml, problems)
		}
		if got := doc.Root.Attr[0].Value; got != want {
			t.Errorf("%q: got %q, want %q", xml, got, want)
		}
	}
}

// docs/limits.md lists these.
func TestIllFormedFilesThatTheDecoderLetsThrough(t *testing.T) {
	for _, xml := range []string{
		`<a x="1"y="2"/>`, "\n<!-- first --><?xml version='1.0'?><a/>", `<?xml encoding="UTF-8" colour="red"?><a/>`,
		"<a><!-- \x01\xff --><?pi \x01?></a>", "<a>&#xD800;</a>", "<!DOCTYPE><!DOCTYPE b nonsense><a/>",
		"<![CDATA[ ]]><a/>&#32;",
	} {
		if _, problems := Parse([]byte(xml)); problems != nil {
			t.Errorf("%q is refused now, so take it out of the manual: %v", xml, problems)
		}
	}
}
