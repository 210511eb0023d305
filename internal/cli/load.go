package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/tosagen/tosagen"
	"github.com/tosagen/tosagen/internal/input/xmltree"
	"github.com/tosagen/tosagen/internal/input/xsd"
	"github.com/tosagen/tosagen/internal/phrase"
	"github.com/tosagen/tosagen/spec"
)

// loadSpecFile is spec.Load, with the errors of [parseSpec].
func loadSpecFile(xmlPath, xsdPath string) (*spec.Spec, error) {
	if xmlPath == spec.BuiltinName {
		return spec.Load(xmlPath, xsdPath)
	}
	xml, err := readSource(xmlPath)
	if err != nil {
		return nil, err
	}
	if xsdPath == "" {
		beside := schemaBeside(xmlPath)
		if _, err := os.Stat(beside); !errors.Is(err, fs.ErrNotExist) {
			xsdPath = beside
		}
	}
	return parseSpec(xml, xsdPath)
}

func schemaBeside(xmlPath string) string { return filepath.Join(filepath.Dir(xmlPath), "tosa.xsd") }

// parseSpec loads XML that is already read. With no xsdPath it falls back on the built-in schema, and says so if
// the XML fails that.
func parseSpec(xml spec.Source, xsdPath string) (*spec.Spec, error) {
	var schema spec.Source
	if xsdPath != "" && xsdPath != spec.BuiltinName {
		var err error
		if schema, err = readSource(xsdPath); err != nil {
			return nil, err
		}
	}
	s, err := spec.Parse(xml, schema)
	if faults, ok := errors.AsType[spec.Diagnostics](err); ok && xsdPath == "" && failsBuiltinSchema(xml) {
		return nil, fallbackError{xml.Name, faults}
	}
	return s, err
}

func failsBuiltinSchema(xml spec.Source) bool {
	doc, _ := xmltree.Parse(xml.Data)
	if doc == nil {
		return false
	}
	schema, _ := xmltree.Parse(tosagen.XSD())
	_, problems := xsd.Validate(schema, doc)
	return len(problems) > 0
}

// fallbackError holds the faults of a file that fails a schema which nobody chose for it. They can be hundreds, and
// all come from the wrong schema.
type fallbackError struct {
	file   string
	faults spec.Diagnostics
}

func (e fallbackError) Unwrap() error { return e.faults }

func (e fallbackError) Error() string {
	const screenful = 20
	shown := e.faults[:min(len(e.faults), screenful)]
	text := fmt.Sprintf("%s: note: it has no tosa.xsd beside it, and fails the built-in schema; "+
		"if it is of another revision, give that one's schema with --xsd\n%v", e.file, shown)
	if rest := len(e.faults) - len(shown); rest > 0 {
		more := phrase.Count(rest, "more fault")
		text += fmt.Sprintf("\n%s: note: %s not shown; --xsd builtin shows all", e.file, more)
	}
	return text
}

// xmlText returns the text in which the places of an XML file are counted, or nil if it cannot be read again.
func xmlText(path string) []byte {
	if path == spec.BuiltinName {
		return tosagen.XML()
	}
	source, _ := readRegularSource(path)
	text, _ := xmltree.Text(source.Data)
	return text
}
