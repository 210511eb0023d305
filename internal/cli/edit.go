package cli

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/rogpeppe/go-internal/lockedfile"

	"github.com/tosagen/tosagen/gen"
	"github.com/tosagen/tosagen/internal/input/textfile"
	"github.com/tosagen/tosagen/spec"
)

// edit is a hand-written file, and new content for some of its parts.
//
// The file is rewritten in place, so that it keeps its owner and its hard links, and under a lock, so that runs on
// different parts of it keep each other's work.
type edit struct {
	path          string
	changes       []change
	before, after []byte

	file *lockedfile.File // while it is locked for writing
}

// change rewrites some parts of a file.
type change struct {
	parts []string // as messages name them: region "operators"
	apply func(spec.Source) ([]byte, error)
}

func regionChange(name string, content []byte) change {
	apply := func(file spec.Source) ([]byte, error) { return gen.ReplaceRegion(file, name, content) }
	return change{[]string{fmt.Sprintf("region %q", name)}, apply}
}

func newEdit(path string) (*edit, error) {
	if err := needRegular(path); err != nil {
		return nil, err
	}
	file, err := lockedfile.Open(path)
	if err != nil {
		return nil, err
	}
	data, err := textfile.ReadFile(file.File)
	return &edit{path: path, before: data, after: data}, errors.Join(err, file.Close())
}

func (e *edit) replace(c change) error {
	for _, part := range c.parts {
		if slices.ContainsFunc(e.changes, func(earlier change) bool { return slices.Contains(earlier.parts, part) }) {
			return fmt.Errorf("two outputs would be written to %s of %s", part, e.path)
		}
	}
	data, err := c.apply(spec.Source{Name: e.path, Data: e.after})
	if err == nil {
		e.after = data
		e.changes = append(e.changes, c)
	}
	return err
}

// lock takes the file for this run alone, and makes the changes again in what it holds by now.
func (e *edit) lock() (err error) {
	if e.file, err = lockedfile.OpenFile(e.path, os.O_RDWR, 0); err != nil {
		return err
	}
	if e.before, err = textfile.ReadFile(e.file.File); err != nil {
		return err
	}
	changes := e.changes
	e.after, e.changes = e.before, nil
	for _, c := range changes {
		if err := e.replace(c); err != nil {
			return err
		}
	}
	return nil
}

// overwrite writes what makes the file longer first, so that a full disk stops it before any old byte has changed.
func (e *edit) overwrite(old, data []byte) error {
	shared := min(len(old), len(data))
	if _, err := e.file.WriteAt(data[shared:], int64(shared)); err != nil {
		return err
	}
	if _, err := e.file.WriteAt(data[:shared], 0); err != nil {
		return err
	}
	return e.file.Truncate(int64(len(data)))
}

// undo puts the old bytes back. The error that called for it is the one worth reporting.
func (e *edit) undo() {
	_, _ = e.file.WriteAt(e.before, 0)
	_ = e.file.Truncate(int64(len(e.before)))
}

// writeWithEdits writes the edits and the outputs, all or none.
func writeWithEdits(edits []*edit, outputs []gen.Output) (err error) {
	edits = slices.DeleteFunc(slices.Clone(edits), func(e *edit) bool { return bytes.Equal(e.before, e.after) })
	// All runs lock in one order, or two could wait for each other.
	slices.SortFunc(edits, func(a, b *edit) int { return cmp.Compare(realPath(a.path), realPath(b.path)) })
	defer func() {
		for _, e := range edits {
			if e.file != nil {
				err = cmp.Or(err, e.file.Close())
			}
		}
	}()
	for _, e := range edits {
		if err := e.lock(); err != nil {
			return err
		}
	}
	return uninterrupted(func() error { return writeLocked(edits, outputs) })
}

func writeLocked(edits []*edit, outputs []gen.Output) error {
	if len(edits) == 0 {
		return gen.Write(outputs...)
	}
	e := edits[0]
	err := e.overwrite(e.before, e.after)
	if err == nil {
		err = writeLocked(edits[1:], outputs)
	}
	if err != nil {
		e.undo()
	}
	return err
}

func realPath(path string) string {
	absolute, _ := filepath.Abs(path)
	resolved, _ := filepath.EvalSymlinks(absolute)
	return resolved
}
