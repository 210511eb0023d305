// Package yamlfile reads users' YAML files key by key, so that every fault is reported at once and with its place,
// and a value such as 1.10 stays the text that was typed.
package yamlfile

import (
	"strconv"

	"github.com/tosagen/tosagen/spec"
)

// Fields maps each key that a mapping may have to what reads its value.
type Fields map[string]func(Node)

// Read reads a file that has the given fields and the key "format". Its error is of type spec.Diagnostics.
func Read(source spec.Source, format int, fields Fields) error {
	return ReadWith(source, format, func(Node) Fields { return fields })
}

// ReadWith is [Read] for a file whose fields depend on a first look at the whole of it.
func ReadWith(source spec.Source, format int, fieldsOf func(root Node) Fields) error {
	f := &file{name: source.Name}
	root := f.parse(source.Data)
	if f.faults != nil {
		return f.faults.Err()
	}
	// The format comes first, since a newer one may have keys that are unknown here.
	switch given := root.Get("format"); {
	case f.faults != nil:
	case given.IsMissing():
		root.Errorf(`the file does not say its format; start it with "format: %d"`, format)
	case given.Text() != strconv.Itoa(format):
		given.Errorf("format is %q, and this tosagen reads format %d", given.Text(), format)
	default:
		fields := fieldsOf(root)
		fields["format"] = func(Node) {}
		root.Fields(fields)
	}
	return f.faults.Err()
}
