package xmltree_test

import (
	"fmt"
	"testing"

	"github.com/beevik/etree"
	"github.com/google/go-cmp/cmp"

	"github.com/tosagen/tosagen"
	"github.com/tosagen/tosagen/internal/input/xmltree"
	"github.com/tosagen/tosagen/internal/input/xsd"
)

func outline(doc *xmltree.Document, el *etree.Element) []string {
	lines := []string{fmt.Sprintf("%v <%s> %q", doc.Pos(el), el.FullTag(), el.Text())}
	for _, attr := range el.Attr {
		lines = append(lines, fmt.Sprintf("%v %s=%q", doc.AttrPos(el, attr.FullKey()), attr.FullKey(), attr.Value))
	}
	for child := range xmltree.Children(el) {
		lines = append(lines, outline(doc, child)...)
	}
	return append(lines, "end")
}

// Loading checks neither the form nor the validity of the embedded files, so this test does.
func TestTheEmbeddedFilesNeedNoChecks(t *testing.T) {
	var docs []*xmltree.Document
	for _, data := range [][]byte{tosagen.XSD(), tosagen.XML()} {
		checked, problems := xmltree.Parse(data)
		if problems != nil {
			t.Fatal(problems)
		}
		quick := xmltree.ParseEmbedded(data)
		if diff := cmp.Diff(outline(checked, checked.Root), outline(quick, quick.Root)); diff != "" {
			t.Errorf("ParseEmbedded differs; keep each attribute on one line, in double quotes and with no '>':\n%s",
				diff)
		}
		docs = append(docs, checked)
	}
	if inSchema, inXML := xsd.Validate(docs[0], docs[1]); inSchema != nil || inXML != nil {
		t.Error(inSchema, inXML)
	}
}
