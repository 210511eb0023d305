package cli

import (
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/rogpeppe/go-internal/diff"
	"github.com/spf13/cobra"

	"github.com/tosagen/tosagen/gen"
	"github.com/tosagen/tosagen/internal/phrase"
)

func addCheckFlag(cmd *cobra.Command, check *bool) {
	cmd.Flags().BoolVar(check, "check", false, "write nothing; show each stale, missing or left-over file, and exit 1 if there is one")
}

// fileOutput follows a link, since the user named this very file.
func fileOutput(path string, data []byte) gen.Output {
	if info, err := os.Lstat(path); err == nil && info.Mode()&os.ModeSymlink != 0 && !isStream(path) {
		if target, err := filepath.EvalSymlinks(path); err == nil {
			path = target
		}
	}
	dir, name := filepath.Split(path)
	return gen.Output{Dir: filepath.Clean(dir), Files: []gen.File{{Path: name, Data: data}}}
}

// deliver writes the outputs, all or none, or with check reports how the disk differs from them.
func deliver(cmd *cobra.Command, check bool, inputs inputFiles, outputs ...gen.Output) error {
	if err := inputs.guard(outputs); err != nil {
		return err
	}
	if check {
		return reportDifferences(cmd, outputs)
	}
	return write(cmd, outputs, nil)
}

// write feeds streams last, since what they were given cannot be taken back.
func write(cmd *cobra.Command, outputs []gen.Output, edits []*edit) error {
	files := slices.DeleteFunc(slices.Clone(outputs), func(output gen.Output) bool {
		_, ok := streamPath(output)
		return ok
	})
	if err := writeWithEdits(edits, files); err != nil {
		return err
	}
	for _, output := range outputs {
		if path, ok := streamPath(output); ok {
			if err := writeStream(cmd, path, output.Files[0].Data); err != nil {
				return err
			}
		}
	}
	return nil
}

func reportDifferences(cmd *cobra.Command, outputs []gen.Output) error {
	differences, err := gen.Check(outputs...)
	if err != nil || len(differences) == 0 {
		return err
	}
	out := cmd.OutOrStdout()
	for _, d := range differences {
		fmt.Fprintf(out, "%s: %s\n", d.Path, d.State)
	}
	const mostDiffs = 200 // a test suite has thousands of files
	for i, d := range differences {
		if i == mostDiffs {
			fmt.Fprintf(out, "\nno diff is shown for %s\n", phrase.Count(len(differences)-i, "more file"))
			break
		}
		if slices.Contains(d.Have, 0) || slices.Contains(d.Want, 0) {
			continue // no text
		}
		if strings.ReplaceAll(string(d.Have), "\r\n", "\n") == string(d.Want) && d.State == gen.Stale {
			fmt.Fprintf(out, "\n%s differs only in that its lines end in CRLF\n", d.Path)
			continue
		}
		fmt.Fprintf(out, "\n%s", diff.Diff(d.Path, d.Have, d.Path+" (generated)", d.Want))
	}
	return errNo
}

// uninterrupted holds an interrupt back for the moment that writing takes, so that it leaves neither a
// temporary file nor a mix of old and new files.
func uninterrupted(write func() error) error {
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, os.Interrupt, syscall.SIGTERM)
	err := write()
	signal.Stop(interrupts)
	if err == nil && len(interrupts) > 0 {
		return errors.New("interrupted, after the output was written in full")
	}
	return err
}
