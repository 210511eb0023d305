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

// edit is a hand-written file, and new content for some of its regions.
//
// The file is rewritten in place, so that it keeps its owner and its hard links, and under a lock, so that runs on
// different regions of it keep each other's work.
type edit struct {
	path          string
	regions       []regionContent
	before, after []byte

	file *lockedfile.File // while it is locked for writing
}

type regionContent struct {
	name string
	data []byte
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

func (e *edit) replace(region regionContent) error {
	if slices.ContainsFunc(e.regions, func(r regionContent) bool { return r.name == region.name }) {
		return fmt.Errorf("two outputs would be written to region %q of %s", region.name, e.path)
	}
	data, err := gen.ReplaceRegion(spec.Source{Name: e.path, Data: e.after}, region.name, region.data)
	if err == nil {
		e.after = data
		e.regions = append(e.regions, region)
	}
	return err
}

// lock takes the file for this run alone, and replaces the regions again in what it holds by now.
func (e *edit) lock() (err error) {
	if e.file, err = lockedfile.OpenFile(e.path, os.O_RDWR, 0); err != nil {
		return err
	}
	if e.before, err = textfile.ReadFile(e.file.File); err != nil {
		return err
	}
	regions := e.regions
	e.after, e.regions = e.before, nil
	for _, region := range regions {
		if err := e.replace(region); err != nil {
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
