// Package xsd validates a document against an XML schema.
//
// The default engine is plain Go, and knows the few constructs that TOSA's schemas use. The build tag libxml2
// replaces it with that library, which knows them all. Neither ever opens a file or a socket.
package xsd

import (
	"fmt"
	"slices"
	"strings"

	"github.com/beevik/etree"

	"github.com/tosagen/tosagen/internal/input/xmltree"
)

const (
	schemaNamespace   = "http://www.w3.org/2001/XMLSchema"
	instanceNamespace = "http://www.w3.org/2001/XMLSchema-instance"
)

// Validate returns the faults of the schema or, if it has none, those of the document.
func Validate(schema, doc *xmltree.Document) (schemaProblems, docProblems []xmltree.Problem) {
	found := report{doc: schema}
	found.otherFiles(schema.Root)
	if len(found.problems) > 0 {
		return found.problems, nil
	}
	return engine(schema, doc)
}

// report collects the faults of one file.
type report struct {
	doc      *xmltree.Document
	problems []xmltree.Problem
}

// addf reports a fault at an attribute, or at the element if attr is "".
func (r *report) addf(el *etree.Element, attr, format string, args ...any) {
	r.problems = append(r.problems, xmltree.Problem{Pos: r.doc.AttrPos(el, attr), Message: fmt.Sprintf(format, args...)})
}

// otherFiles reports what would make libxml2 read something that the user did not name.
func (r *report) otherFiles(el *etree.Element) {
	if slices.Contains([]string{"include", "import", "redefine", "override"}, el.Tag) {
		r.addf(el, "", "<%s> names another file, which is never opened; put its content into this schema", el.FullTag())
	}
	for child := range xmltree.Children(el) {
		r.otherFiles(child)
	}
}

// namespaceOf returns the namespace that a prefix has at an element, or "".
func namespaceOf(el *etree.Element, prefix string) string {
	for ; el != nil; el = el.Parent() {
		for _, attr := range el.Attr {
			declaresPrefix := attr.Space == "xmlns" && attr.Key == prefix
			if declaresPrefix || (prefix == "" && declaresDefaultNamespace(attr)) {
				return attr.Value
			}
		}
	}
	return ""
}

func declaresNamespace(attr etree.Attr) bool {
	return attr.Space == "xmlns" || declaresDefaultNamespace(attr)
}

func declaresDefaultNamespace(attr etree.Attr) bool { return attr.Space == "" && attr.Key == "xmlns" }

func isSpace(c rune) bool { return c == ' ' || c == '\t' || c == '\n' || c == '\r' }

func trim(text string) string { return strings.TrimFunc(text, isSpace) }
