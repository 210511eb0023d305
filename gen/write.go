package gen

import (
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path"
)

// Write brings the disk up to date with the outputs. It leaves unchanged files untouched, creates missing folders,
// removes left-over files, and never writes outside an output's folder. In a hand-written file that has marked
// regions, it refuses to change anything but those.
//
// It first writes every changed file under a temporary name, and renames them only when all are whole. So a full
// disk or a read-only folder leaves the earlier output as it was, and no reader ever sees half a file.
func Write(outputs ...Output) error {
	differences, err := Check(outputs...)
	if err != nil {
		return err
	}
	w := writer{roots: map[string]*os.Root{}, staged: map[string]stagedFile{}}
	defer w.close()
	for _, d := range differences {
		if err := w.stage(d); err != nil {
			return pathError("write", d.Path, err)
		}
	}
	for _, d := range differences {
		if err := w.commit(d); err != nil {
			return pathError("write", d.Path, err)
		}
	}
	return nil
}

type writer struct {
	roots  map[string]*os.Root   // by folder
	staged map[string]stagedFile // by the path that each is to replace
}

type stagedFile struct {
	root *os.Root
	name string
}

func (w writer) root(dir string) (*os.Root, error) {
	if root := w.roots[dir]; root != nil {
		return root, nil
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(dir)
	if err == nil {
		w.roots[dir] = root
	}
	return root, err
}

func (w writer) stage(d Difference) error {
	root, err := w.root(d.dir)
	if err != nil || d.State == LeftOver {
		return err
	}
	if err := root.MkdirAll(path.Dir(d.name), 0o777); err != nil {
		return err
	}
	name := path.Join(path.Dir(d.name), fmt.Sprintf(".tosagen-%016x.tmp", rand.Uint64()))
	file, err := root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	w.staged[d.Path] = stagedFile{root, name}
	_, err = file.Write(d.Want)
	if err == nil && d.State == Stale {
		err = file.Chmod(d.mode)
	}
	return errors.Join(err, file.Close())
}

func (w writer) commit(d Difference) error {
	root := w.roots[d.dir]
	if d.State == LeftOver {
		// Another run may have been quicker.
		if err := root.Remove(d.name); !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		return nil
	}
	err := root.Rename(w.staged[d.Path].name, d.name)
	if err == nil {
		delete(w.staged, d.Path)
	}
	return err
}

// close cleans up after a failure, whose own error is the one worth reporting.
func (w writer) close() {
	for _, file := range w.staged {
		_ = file.root.Remove(file.name)
	}
	for _, root := range w.roots {
		_ = root.Close()
	}
}
