package cli

import (
	"errors"
	"io/fs"

	"github.com/tosagen/tosagen/internal/input/revision"
	"github.com/tosagen/tosagen/internal/input/textfile"
	"github.com/tosagen/tosagen/spec"
)

// loadRevision loads a file, "builtin", a git revision or REV:path. A revision with no path stands for its own
// version of likePath, which may be empty, or else of tosa.xml.
func loadRevision(name, xsd, likePath string) (*spec.Spec, error) {
	if name == spec.BuiltinName {
		return spec.Load(name, xsd)
	}
	file, source, err := readRevision(name, likePath)
	if err != nil {
		return nil, err
	}
	return parseRevision(file, source, xsd)
}

func readRevision(name, likePath string) (revision.File, spec.Source, error) {
	if name == stdinPath {
		source, err := readStdin()
		return revision.File{}, source, err
	}
	file, err := revision.Find(name, likePath, "tosa.xml")
	if err != nil {
		return file, spec.Source{}, err
	}
	source, err := readFrom(file)
	return file, source, err
}

// readFrom reports a file that is too large as invalid input, as loading it from disk does.
func readFrom(file revision.File) (spec.Source, error) {
	data, err := file.Read()
	if errors.Is(err, textfile.ErrTooLarge) {
		start := spec.Pos{File: file.String(), Line: 1, Column: 1}
		err = spec.Diagnostics{{Pos: start, Message: textfile.ErrTooLarge.Error()}}
	}
	return spec.Source{Name: file.String(), Data: data}, err
}

// parseRevision takes the schema that xsd names, or else the one beside the file, in the same revision.
func parseRevision(file revision.File, source spec.Source, xsd string) (*spec.Spec, error) {
	if xsd != "" || source.Name == stdinName {
		return parseSpec(source, xsd)
	}
	schema, err := readFrom(file.Beside("tosa.xsd"))
	if errors.Is(err, fs.ErrNotExist) {
		return parseSpec(source, "")
	}
	if err != nil {
		return nil, err
	}
	return spec.Parse(source, schema)
}
