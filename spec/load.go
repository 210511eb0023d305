package spec

import (
	"bytes"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"sync"

	"github.com/tosagen/tosagen"
	"github.com/tosagen/tosagen/internal/input/textfile"
	"github.com/tosagen/tosagen/internal/input/xmltree"
	"github.com/tosagen/tosagen/internal/input/xsd"
)

// BuiltinName stands for the built-in specification or schema wherever a path is expected.
const BuiltinName = "builtin"

// Source is the content of a file, and the name that positions show for it.
type Source struct {
	Name string
	Data []byte
}

// Load reads, validates and resolves a specification. Either path may be [BuiltinName]. An empty xsdPath means
// the tosa.xsd beside the XML if there is one, and else the built-in schema.
//
// If the files can be read but are invalid, the error is of type [Diagnostics].
func Load(xmlPath, xsdPath string) (*Spec, error) {
	xml := Source{BuiltinName, nil}
	var schema Source
	var err error
	if xmlPath == BuiltinName {
		xml.Data = builtinXML()
	} else if xml, err = readSource(xmlPath); err != nil {
		return nil, err
	}
	switch {
	case xsdPath == "" && xmlPath != BuiltinName:
		if schema, err = readSource(filepath.Join(filepath.Dir(xmlPath), "tosa.xsd")); errors.Is(err, fs.ErrNotExist) {
			schema, err = Source{}, nil
		}
	case xsdPath != "" && xsdPath != BuiltinName:
		schema, err = readSource(xsdPath)
	}
	if err != nil {
		return nil, err
	}
	return Parse(xml, schema)
}

func readSource(path string) (Source, error) {
	data, err := textfile.Read(path)
	return Source{path, data}, err
}

// Parse is [Load] for files in memory. The zero Source as schema means the built-in one.
func Parse(xml, schema Source) (*Spec, error) {
	if schema.Name == "" && schema.Data == nil {
		schema = Source{"builtin.xsd", tosagen.XSD()}
	}
	if isBuiltin(xml, schema) {
		s, faults := resolve(xml.Name, xmltree.ParseEmbedded(xml.Data), xmltree.ParseEmbedded(schema.Data))
		return s, faults.Err()
	}
	var schemaDoc *xmltree.Document
	var schemaProblems []xmltree.Problem
	schemaParsed := make(chan struct{})
	go func() {
		defer close(schemaParsed)
		schemaDoc, schemaProblems = xmltree.Parse(schema.Data)
	}()
	doc, problems := xmltree.Parse(xml.Data)
	<-schemaParsed
	faults := slices.Concat(diagnostics(schema.Name, schemaProblems), diagnostics(xml.Name, problems))
	if doc == nil || schemaDoc == nil {
		return nil, faults.Err()
	}

	validated := make(chan struct{})
	go func() {
		defer close(validated)
		schemaProblems, problems = xsd.Validate(schemaDoc, doc)
	}()
	s, unresolved := resolve(xml.Name, doc, schemaDoc)
	<-validated
	faults = slices.Concat(faults, diagnostics(schema.Name, schemaProblems), diagnostics(xml.Name, problems))

	// Where the schema has found a fault, the resolver would only say the same again.
	invalidLines := map[int]bool{}
	for _, problem := range problems {
		invalidLines[problem.Pos.Line] = true
	}
	for _, fault := range unresolved {
		if !invalidLines[fault.Pos.Line] {
			faults = append(faults, fault)
		}
	}
	if len(faults) > 0 {
		return nil, faults.Err()
	}
	return s, nil
}

// builtinXML is one copy, which nothing changes.
var builtinXML = sync.OnceValue(tosagen.XML)

// isBuiltin reports whether both files are the embedded ones, or copies of them. A test has validated those.
func isBuiltin(xml, schema Source) bool {
	return bytes.Equal(schema.Data, tosagen.XSD()) && bytes.Equal(xml.Data, builtinXML())
}

func diagnostics(file string, problems []xmltree.Problem) Diagnostics {
	var list Diagnostics
	for _, problem := range problems {
		list = append(list, Diagnostic{Pos{file, problem.Pos.Line, problem.Pos.Column}, problem.Message})
	}
	return list
}
