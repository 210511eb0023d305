package revision

import (
	"fmt"
	"io/fs"
	"os"
	"strings"
)

// Content is one file of a folder.
type Content struct {
	Name   string // as reports show it
	Inside string // the path from the folder, with "/"
	Data   []byte
}

// ReadFolder returns the files at any depth of a folder whose names have a suffix.
func (f File) ReadFolder(suffix string) ([]Content, error) {
	if f.InGit {
		return f.readGitFolder(suffix)
	}
	if _, err := os.Stat(f.Path); err != nil {
		return nil, err
	}
	var contents []Content
	err := fs.WalkDir(os.DirFS(f.Path), ".", func(inside string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || !strings.HasSuffix(inside, suffix) {
			return err
		}
		file := f.join(inside)
		data, err := file.Read()
		contents = append(contents, Content{file.String(), inside, data})
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", f, err)
	}
	return contents, nil
}

func (f File) readGitFolder(suffix string) ([]Content, error) {
	insides, err := f.listGitFolder()
	if err != nil {
		return nil, err
	}
	var contents []Content
	var names []string
	for _, inside := range insides {
		if strings.HasSuffix(inside, suffix) {
			name := f.join(inside).String()
			contents, names = append(contents, Content{Name: name, Inside: inside}), append(names, name)
		}
	}
	objects, err := readObjects(names...)
	if err != nil {
		return nil, err
	}
	for i, object := range objects {
		contents[i].Data = object.data
	}
	return contents, nil
}

func (f File) listGitFolder() ([]string, error) {
	if f.Revision == "" {
		return nil, fmt.Errorf("%s: git's index has no folders; name a commit", f)
	}
	folder := f
	if folder.Path == "." {
		folder.Path = ""
	}
	objects, err := readObjects(folder.String())
	if err != nil {
		return nil, err
	}
	if objects[0].kind != "tree" {
		return nil, fmt.Errorf("%s is no folder", f)
	}
	listing, err := git("", "ls-tree", "-r", "-z", "--name-only", "--full-tree", objects[0].id)
	return strings.Split(string(listing), "\x00"), err
}
