package revision

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os/exec"
	"strings"

	"github.com/tosagen/tosagen/internal/input/textfile"
)

// object is a file or a folder as git stores it.
type object struct {
	id, kind string // kind is "blob" or "tree"
	size     int
	data     []byte
}

// readObjects returns an object for each name. The names go to git's standard input, so none can be an option.
func readObjects(names ...string) ([]object, error) {
	objects, err := lookUp(names)
	if err != nil {
		return nil, err
	}
	var ids strings.Builder
	for _, object := range objects {
		ids.WriteString(object.id + "\n")
	}
	rest, err := git(ids.String(), "cat-file", "--batch")
	if err != nil {
		return nil, err
	}
	// Each object comes as a line about it, its bytes, and a line end.
	for i, object := range objects {
		_, rest, _ = bytes.Cut(rest, []byte("\n"))
		if len(rest) <= object.size {
			return nil, fmt.Errorf("git gave only a part of %s", names[i])
		}
		objects[i].data, rest = rest[:object.size], rest[object.size+1:]
	}
	return objects, nil
}

// lookUp returns the objects without their data, so that what is too large is never read.
func lookUp(names []string) ([]object, error) {
	var input strings.Builder
	for _, name := range names {
		if strings.ContainsAny(name, "\r\n") {
			return nil, fmt.Errorf("%q has a line break", name)
		}
		input.WriteString(name + "\n")
	}
	answer, err := git(input.String(), "cat-file", "--batch-check", "--follow-symlinks")
	if err != nil {
		return nil, err
	}
	lines := strings.Split(string(answer), "\n")
	objects := make([]object, len(names))
	size := 0
	for i, name := range names {
		found := &objects[i]
		if _, err := fmt.Sscanf(lines[i]+"\n", "%s %s %d\n", &found.id, &found.kind, &found.size); err != nil {
			return nil, fmt.Errorf("%s: %w", name, fs.ErrNotExist)
		}
		size += found.size
		if size > textfile.MaxSize {
			return nil, fmt.Errorf("%s: %w", name, textfile.ErrTooLarge)
		}
	}
	return objects, nil
}

// git runs the user's git in the working directory.
func git(input string, args ...string) ([]byte, error) {
	cmd := exec.CommandContext(context.Background(), "git", args...)
	cmd.Stdin = strings.NewReader(input)
	out, err := cmd.Output()
	if failed, ok := errors.AsType[*exec.ExitError](err); ok && len(failed.Stderr) > 0 {
		firstLine, _, _ := strings.Cut(string(failed.Stderr), "\n")
		return nil, errors.New(strings.TrimPrefix(firstLine, "fatal: "))
	}
	return out, err
}
