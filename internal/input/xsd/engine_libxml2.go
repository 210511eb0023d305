//go:build libxml2

package xsd

import (
	"errors"
	"strings"
	"sync"

	libxml2 "github.com/terminalstatic/go-xsd-validate"

	"github.com/tosagen/tosagen/internal/input/xmltree"
)

var engine = validateInLibxml2

var initLibxml2 = sync.OnceValue(libxml2.Init)

// validateInLibxml2 gives the library each file from its root element on, so that it sees no DOCTYPE. The binding
// has no columns, and no lines for a schema's faults.
func validateInLibxml2(schema, doc *xmltree.Document) (schemaProblems, docProblems []xmltree.Problem) {
	if err := initLibxml2(); err != nil {
		return atRoot(schema, err), nil
	}
	handler, err := libxml2.NewXsdHandlerMem(schema.Body(), libxml2.ParsErrVerbose)
	if err != nil {
		return atRoot(schema, err), nil
	}
	defer handler.Free()
	err = handler.ValidateMem(doc.Body(), libxml2.ParsErrVerbose)
	invalid, ok := errors.AsType[libxml2.ValidationError](err)
	switch {
	case ok:
	case err != nil && strings.Contains(err.Error(), " redefined"):
		// The library stops at a repeated attribute, which xmltree has already reported with its place.
		return nil, nil
	default:
		return nil, atRoot(doc, err)
	}
	for _, fault := range invalid.Errors {
		docProblems = append(docProblems, xmltree.Problem{Pos: xmltree.Pos{Line: fault.Line, Column: 1}, Message: oneLine(fault.Message)})
	}
	return nil, docProblems
}

func atRoot(doc *xmltree.Document, err error) []xmltree.Problem {
	if err == nil {
		return nil
	}
	return []xmltree.Problem{{Pos: doc.Pos(doc.Root), Message: oneLine(err.Error())}}
}

func oneLine(message string) string { return strings.Join(strings.Fields(message), " ") }
