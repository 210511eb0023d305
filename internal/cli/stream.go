package cli

import (
	"errors"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/tosagen/tosagen/gen"
)

// isStream reports whether a path is a device, a pipe, or an open descriptor such as /dev/stdout. Those are written
// to, and never replaced.
func isStream(path string) bool {
	info, err := os.Stat(path)
	if err != nil || info.IsDir() {
		return false
	}
	return !info.Mode().IsRegular() || leadsToDescriptor(path)
}

// leadsToDescriptor follows one link at a time, since the last one leads on to the file that the shell has opened.
// The path must exist, so that its links end.
func leadsToDescriptor(path string) bool {
	for {
		dir, _ := filepath.Split(path)
		dir, _ = filepath.EvalSymlinks(dir + ".")
		dir, _ = filepath.Abs(dir)
		for _, pattern := range []string{"/dev/fd", "/proc/*/fd", "/proc/*/task/*/fd"} {
			if matched, _ := filepath.Match(pattern, dir); matched {
				return true
			}
		}
		target, err := os.Readlink(path)
		if err != nil {
			return false
		}
		if !filepath.IsAbs(target) {
			target = dir + string(filepath.Separator) + target
		}
		path = target
	}
}

// streamPath returns the path of an output of one file, if that is a stream.
func streamPath(output gen.Output) (string, bool) {
	if len(output.Files) != 1 || output.Owns != nil {
		return "", false
	}
	path := filepath.Join(output.Dir, output.Files[0].Path)
	return path, isStream(path)
}

// writeStream keeps what the stream already holds.
func writeStream(cmd *cobra.Command, path string, data []byte) error {
	// Opening one of our own streams again would write at another offset than the shell's.
	for _, own := range []struct {
		file *os.File
		out  io.Writer
	}{{os.Stdout, cmd.OutOrStdout()}, {os.Stderr, cmd.ErrOrStderr()}} {
		ownInfo, _ := own.file.Stat()
		if info, err := os.Stat(path); err == nil && os.SameFile(info, ownInfo) {
			_, err := own.out.Write(data)
			return err
		}
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	return errors.Join(err, file.Close())
}
