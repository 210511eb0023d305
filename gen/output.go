package gen

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
)

// Output is some files, and the folder that they belong in.
type Output struct {
	Dir   string
	Files []File
	// Owns holds patterns of [path.Match], relative to Dir. A file that matches one, has [Marker] in its first line,
	// has no marked regions, and is in no Output, is left over from an earlier run.
	Owns []string

	marker string // stands for Marker in the output of a folder of templates
}

// State says how a file on disk differs from what was rendered.
type State string

// The ways in which a file can be out of date.
const (
	Stale    State = "stale"
	Missing  State = "missing"
	LeftOver State = "left over"
)

// Difference is a file that [Write] would change.
type Difference struct {
	Path  string // the output's folder, joined with the file's path
	State State
	Have  []byte // what is on disk; nil if the file is missing
	Want  []byte // what was rendered; nil if the file is left over

	dir, name string
	mode      fs.FileMode
}

// Check compares the outputs with the disk, and changes nothing.
func Check(outputs ...Output) ([]Difference, error) {
	rendered, err := claimPaths(outputs)
	if err != nil {
		return nil, err
	}
	var differences []Difference
	for _, output := range outputs {
		found, err := output.compare(rendered)
		if err != nil {
			return nil, err
		}
		differences = append(differences, found...)
	}
	return differences, nil
}

// pathKey is the same for two paths that would be one file on a disk that ignores letter case.
func pathKey(absoluteDir, name string) string {
	return strings.ToLower(filepath.Join(absoluteDir, filepath.FromSlash(name)))
}

// realDir returns the absolute path of a folder that need not exist yet, with no links in it.
func realDir(dir string) (string, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return "", err
	}
	if resolved, err := filepath.EvalSymlinks(dir); err == nil || dir == filepath.Dir(dir) {
		return resolved, err
	}
	parent, err := realDir(filepath.Dir(dir))
	return filepath.Join(parent, filepath.Base(dir)), err
}

// claimPaths returns the key of every rendered file. It refuses paths that leave their folder or collide.
func claimPaths(outputs []Output) (map[string]bool, error) {
	claimed := map[string]bool{}
	for _, output := range outputs {
		dir, err := realDir(output.Dir)
		if err != nil {
			return nil, err
		}
		for _, file := range output.Files {
			if !isLocal(file.Path) {
				return nil, fmt.Errorf("%q is not a file inside the output folder %s", file.Path, output.Dir)
			}
			key := pathKey(dir, file.Path)
			if claimed[key] {
				return nil, fmt.Errorf("two outputs would be written to %s", filepath.Join(output.Dir, file.Path))
			}
			claimed[key] = true
		}
	}
	for key := range claimed {
		for dir := filepath.Dir(key); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
			if claimed[dir] {
				return nil, fmt.Errorf("%s would be both a file and a folder", filepath.Base(dir))
			}
		}
	}
	return claimed, nil
}

func isLocal(name string) bool {
	return filepath.IsLocal(name) && path.Clean(name) != "." && !strings.HasSuffix(name, "/") && !strings.Contains(name, `\`)
}

func (o Output) difference(name string, state State, have, want []byte) Difference {
	return Difference{Path: filepath.Join(o.Dir, name), State: state, Have: have, Want: want, dir: filepath.Clean(o.Dir), name: name}
}

// compare reads through an os.Root, so that no link can lead out of the folder.
func (o Output) compare(rendered map[string]bool) ([]Difference, error) {
	var differences []Difference
	root, err := os.OpenRoot(filepath.Clean(o.Dir))
	if errors.Is(err, fs.ErrNotExist) {
		for _, file := range o.Files {
			differences = append(differences, o.difference(file.Path, Missing, nil, file.Data))
		}
		return differences, nil
	} else if err != nil {
		return nil, err
	}
	defer func() { _ = root.Close() }()

	for _, file := range o.Files {
		switch have, mode, err := readRegular(root, file.Path); {
		case errors.Is(err, fs.ErrNotExist):
			differences = append(differences, o.difference(file.Path, Missing, nil, file.Data))
		case err != nil:
			return nil, pathError("read", filepath.Join(o.Dir, file.Path), err)
		case bytes.Equal(have, file.Data):
		case losesHandWriting(have, file.Data):
			return nil, fmt.Errorf("%s has marked regions, so it is written by hand; name the region to replace", filepath.Join(o.Dir, file.Path))
		default:
			stale := o.difference(file.Path, Stale, have, file.Data)
			stale.mode = mode
			differences = append(differences, stale)
		}
	}
	leftOver, err := o.leftOver(root, rendered)
	return append(differences, leftOver...), err
}

var errNotRegular = errors.New("it is a link, a folder or a device, not a regular file")

func readRegular(root *os.Root, name string) ([]byte, fs.FileMode, error) {
	info, err := root.Lstat(name)
	if err != nil {
		return nil, 0, err
	}
	if !info.Mode().IsRegular() {
		return nil, 0, errNotRegular
	}
	data, err := root.ReadFile(name)
	return data, info.Mode().Perm(), err
}

// leftOver adds what it finds to rendered, so that two outputs in one folder do not both report a file.
func (o Output) leftOver(root *os.Root, rendered map[string]bool) ([]Difference, error) {
	dir, err := realDir(o.Dir)
	if err != nil {
		return nil, err
	}
	var differences []Difference
	spellings := map[string]string{}
	for _, file := range o.Files {
		spellings[strings.ToLower(file.Path)] = file.Path
	}
	for _, pattern := range o.Owns {
		names, err := fs.Glob(root.FS(), pattern)
		if err != nil {
			return nil, err
		}
		for _, name := range names {
			if rendered[pathKey(dir, name)] && !renamedByCase(root, name, spellings[strings.ToLower(name)]) {
				continue
			}
			// What cannot be read cannot be shown to be ours, so it stays.
			if have, ok := o.readIfMarked(root, name); ok {
				rendered[pathKey(dir, name)] = true
				differences = append(differences, o.difference(name, LeftOver, have, nil))
			}
		}
	}
	return differences, nil
}

// renamedByCase reports whether name is another file than the rendered one whose name differs only in letter case.
func renamedByCase(root *os.Root, name, rendered string) bool {
	if rendered == "" || rendered == name {
		return false
	}
	old, oldErr := root.Lstat(name)
	renamed, renamedErr := root.Lstat(rendered)
	return oldErr == nil && (renamedErr != nil || !os.SameFile(old, renamed))
}

// readIfMarked reads no more than the start of a file that is not ours.
func (o Output) readIfMarked(root *os.Root, name string) ([]byte, bool) {
	if info, err := root.Lstat(name); err != nil || !info.Mode().IsRegular() {
		return nil, false
	}
	file, err := root.Open(name)
	if err != nil {
		return nil, false
	}
	defer func() { _ = file.Close() }()
	reader := bufio.NewReader(file)
	if start, _ := reader.Peek(reader.Size()); !firstLineHas(start, cmp.Or(o.marker, Marker)) {
		return nil, false
	}
	data, err := io.ReadAll(reader)
	_, hasRegions := outsideRegions(data)
	return data, err == nil && !hasRegions
}

func firstLineHas(data []byte, text string) bool {
	firstLine, _, _ := bytes.Cut(data, []byte("\n"))
	return bytes.Contains(firstLine, []byte(text))
}

// pathError names the file as the user knows it, in place of a temporary or root-relative name.
func pathError(op, name string, err error) error {
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err
	}
	return &fs.PathError{Op: op, Path: name, Err: err}
}
