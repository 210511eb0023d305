package revision

import (
	"fmt"
	"io/fs"
	"os"
	"strings"
	"testing/fstest"
)

// Folder opens a folder. Of one in git, only the files whose names have the suffix are read.
func (f File) Folder(suffix string) (fs.FS, error) {
	if !f.InGit {
		return os.DirFS(f.Path), nil
	}
	all, err := f.listGitFolder()
	if err != nil {
		return nil, err
	}
	var paths, names []string
	for _, inside := range all {
		if strings.HasSuffix(inside, suffix) {
			paths = append(paths, inside)
			names = append(names, f.join(inside).String())
		}
	}
	objects, err := readObjects(names...)
	if err != nil {
		return nil, err
	}
	folder := fstest.MapFS{} // the standard library's file system in memory
	for i, object := range objects {
		folder[paths[i]] = &fstest.MapFile{Data: object.data}
	}
	return folder, nil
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
