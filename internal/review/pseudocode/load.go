// Package pseudocode reads the C-like pseudocode of the TOSA specification, and checks it against the XML.
//
// The language has no grammar and is never compiled, so reading never fails: a slip becomes a [Fault], and the text
// around it is still understood.
package pseudocode

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/tosagen/tosagen/internal/input/textfile"
	"github.com/tosagen/tosagen/spec"
)

const (
	extension       = ".tosac"
	operatorsFolder = "operators"
	maxSize         = 1 << 20 // of all the files that one call reads
)

// Code is a folder of pseudocode.
type Code struct {
	Files []*File // sorted by path
}

// File is one file of pseudocode.
type File struct {
	Name       string  // for messages: pseudocode/operators/ADD.tosac
	Path       string  // within the folder: operators/ADD.tosac
	Faults     []Fault // in the order of the file
	Statements []*Statement
}

// Fault is a syntax error.
type Fault struct {
	Pos       spec.Pos
	Statement string // the start of the statement without its layout, which outlasts edits elsewhere
	Message   string
}

// Operator returns the name of the operator that the file is named after, or "" if it is not in operators/.
func (f *File) Operator() string {
	if folder, name := path.Split(f.Path); folder == operatorsFolder+"/" {
		return strings.TrimSuffix(name, extension)
	}
	return ""
}

// IsLibrary reports whether every operator may use what the file defines.
func (f *File) IsLibrary() bool { return !strings.HasPrefix(f.Path, operatorsFolder+"/") }

func (f *File) start() spec.Pos { return spec.Pos{File: f.Name, Line: 1, Column: 1} }

// Load reads every .tosac file in a folder and below. In places and errors, name and "/" stand before a file's path.
func Load(folder fs.FS, name string) (*Code, error) {
	code, r := &Code{}, &reader{folder: folder, name: name, repairsLeft: maxRepairs}
	err := fs.WalkDir(folder, ".", func(file string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return r.named(file, err)
		case entry.IsDir() || path.Ext(file) != extension || strings.HasPrefix(entry.Name(), "."):
			return nil
		}
		text, err := r.read(file)
		code.Files = append(code.Files, r.parse(file, text))
		return err
	})
	if err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(code.Files, func(f *File) bool { return f.Operator() != "" }) {
		return nil, fmt.Errorf("%s: the folder has no operators/NAME.tosac", name)
	}
	return code, nil
}

// reader reads the files of one folder, within the limit.
type reader struct {
	folder      fs.FS
	name        string
	size        int
	repairsLeft int
}

func (r *reader) parse(file, text string) *File {
	f := &File{Name: r.nameOf(file), Path: file}
	f.Statements = f.nest(f.clauses(scan(text), &r.repairsLeft))
	slices.SortStableFunc(f.Faults, func(a, b Fault) int { return a.Pos.Compare(b.Pos) })
	return f
}

func (r *reader) nameOf(file string) string { return path.Join(r.name, file) }

func (r *reader) named(file string, err error) error {
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		return &fs.PathError{Op: "open", Path: r.nameOf(file), Err: cause.Err}
	}
	return err
}

func (r *reader) read(file string) (string, error) {
	opened, err := r.folder.Open(file)
	if err != nil {
		return "", r.named(file, err)
	}
	defer func() { _ = opened.Close() }()
	data, err := io.ReadAll(io.LimitReader(opened, maxSize+1))
	if err != nil {
		return "", r.named(file, err)
	}
	r.size += len(data)
	if r.size > maxSize {
		message := fmt.Sprintf("with this file, the folder is larger than the limit of %d MB", maxSize>>20)
		return "", spec.Diagnostics{{Pos: spec.Pos{File: r.nameOf(file), Line: 1, Column: 1}, Message: message}}
	}
	text, err := textfile.Decode(data)
	return string(text), err
}
