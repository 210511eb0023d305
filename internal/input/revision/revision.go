// Package revision reads a file that is named by its path, by a git revision, or by both as "REV:path".
package revision

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/tosagen/tosagen/internal/input/textfile"
)

// File is a file or a folder, on disk or in a revision of the git repository around the working directory.
type File struct {
	InGit    bool
	Revision string // as the user wrote it; empty for git's index
	Path     string // in git, from the top of the repository, unless it starts with "./" or "../"
}

// String returns the name that reports show: "tosa.xml" or "v1.0.2:tosa.xml".
func (f File) String() string {
	if f.InGit {
		return f.Revision + ":" + f.Path
	}
	return f.Path
}

// Find returns the file that a name stands for. A file on disk wins over a revision. A revision with no path
// stands for the first of the usual paths that it holds, each tried from the working directory and then from the top.
func Find(name string, usualPaths ...string) (File, error) {
	info, statErr := os.Stat(name)
	if statErr == nil && !info.IsDir() {
		return File{Path: name}, nil
	}
	revision, inside, hasPath := split(name)
	if err := checkRevision(revision, hasPath); err != nil {
		if statErr == nil {
			return File{}, fmt.Errorf("%s is a folder; name a file in it", name)
		}
		return File{}, fmt.Errorf("%w; nor is it a git revision: %w", statErr, err)
	}
	if hasPath {
		return File{true, revision, inside}, nil
	}
	return findUsual(revision, usualPaths)
}

// split cuts at the first colon that is not within braces, as one is in "HEAD@{today 10:00}".
func split(name string) (revision, inside string, hasPath bool) {
	depth := 0
	for i, c := range name {
		switch {
		case c == '{':
			depth++
		case c == '}':
			depth--
		case c == ':' && depth == 0:
			return name[:i], name[i+1:], true
		}
	}
	return name, "", false
}

func checkRevision(revision string, hasPath bool) error {
	query := revision + "^{tree}"
	if revision == "" && hasPath {
		query = "HEAD^{tree}"
	}
	_, err := readObjects(query)
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("git does not know %q", revision)
	}
	return err
}

func findUsual(revision string, usualPaths []string) (File, error) {
	// What git prints here is the way from the top to the working directory. A bare repository has none.
	prefix, err := git("", "rev-parse", "--show-prefix")
	if err != nil {
		return File{}, err
	}
	here := strings.TrimSuffix(string(prefix), "\n")
	for _, usual := range usualPaths {
		usual = filepath.ToSlash(relative(usual))
		for _, inside := range []string{path.Join(here, usual), usual} {
			file := File{true, revision, inside}
			if usual == "" || !fs.ValidPath(inside) {
				continue
			}
			if _, err := lookUp([]string{file.String()}); !errors.Is(err, fs.ErrNotExist) {
				return file, nil
			}
		}
	}
	last := usualPaths[len(usualPaths)-1]
	return File{}, fmt.Errorf("revision %s has no %s; name the file as %[1]s:PATH", revision, last)
}

// relative returns the way from the working directory to a path, if there is one.
func relative(name string) string {
	here, _ := os.Getwd()
	if way, err := filepath.Rel(here, name); err == nil {
		return way
	}
	return name
}

// Beside returns what a path names from the file's folder, in the same revision.
func (f File) Beside(name string) File { return f.join("..", name) }

func (f File) join(names ...string) File {
	isFromHere := f.InGit && strings.HasPrefix(f.Path, "./")
	f.Path = filepath.Join(f.Path, filepath.Join(names...))
	if f.InGit {
		f.Path = filepath.ToSlash(f.Path)
	}
	if isFromHere {
		f.Path = "./" + f.Path
	}
	return f
}

// Read returns the file's bytes, as [textfile.Read] does. If there is no such file, the error is [fs.ErrNotExist].
func (f File) Read() ([]byte, error) {
	if !f.InGit {
		return textfile.Read(f.Path)
	}
	objects, err := readObjects(f.String())
	if err != nil {
		return nil, err
	}
	if objects[0].kind != "blob" {
		return nil, fmt.Errorf("%s is no file", f)
	}
	return objects[0].data, nil
}
