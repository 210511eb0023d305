package cli

import (
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/rogpeppe/go-internal/diff"
	"github.com/spf13/cobra"

	"github.com/tosagen/tosagen/gen"
	"github.com/tosagen/tosagen/spec"
)

// job holds the flags that every command has which renders something: what to read, and what to do with the result.
type job struct {
	input
	file      string
	check     bool
	overrides []string
}

func (j *job) addFlags(cmd *cobra.Command) {
	j.input.addFlags(cmd)
	addCheckFlag(cmd, &j.check)
}

func addCheckFlag(cmd *cobra.Command, check *bool) {
	cmd.Flags().BoolVar(check, "check", false, "write nothing; show each stale, missing or left-over file, and exit 1 if there is one")
}

// addBuiltinFlags adds the flags of a command that renders built-in templates.
func (j *job) addBuiltinFlags(cmd *cobra.Command) {
	j.addFlags(cmd)
	cmd.Flags().StringArrayVar(&j.overrides, "override", nil, "replace built-in templates: `NAME=FILE`, or a folder laid out as \"tosagen templates\" exports it")
}

func (j *job) addFileFlag(cmd *cobra.Command) {
	cmd.Flags().StringVarP(&j.file, "output", "o", "", "the `file` to write (default standard output)")
}

// prepare loads the specification, and returns it with the options that every output takes.
func (j *job) prepare(cmd *cobra.Command) (*spec.Spec, gen.Options, error) {
	overrides, err := readOverrides("", j.overrides)
	if err != nil {
		return nil, gen.Options{}, err
	}
	s, target, err := j.load()
	return s, gen.Options{Target: target, Overrides: overrides, Warn: warner(cmd)}, err
}

func warner(cmd *cobra.Command) func(spec.Diagnostic) {
	return func(d spec.Diagnostic) { fmt.Fprintf(cmd.ErrOrStderr(), "%s: warning: %s\n", d.Pos, d.Message) }
}

// deliverFile writes or checks one rendered file, or prints it.
func (j *job) deliverFile(cmd *cobra.Command, data []byte) error {
	if j.file == "" || j.file == "-" {
		if j.check {
			return errors.New("--check needs the file to compare with; give it with -o")
		}
		_, err := cmd.OutOrStdout().Write(data)
		return err
	}
	if info, err := os.Stat(j.file); err == nil {
		if source, err := os.Stat(j.xmlPath()); err == nil && os.SameFile(info, source) {
			return fmt.Errorf("%s is the specification itself; choose another output", j.file)
		}
		// A device or a pipe, such as /dev/null, is written to and never replaced.
		if !info.Mode().IsRegular() && !info.IsDir() && !j.check {
			return os.WriteFile(j.file, data, 0o666)
		}
	}
	return deliver(cmd, j.check, fileOutput(j.file, data))
}

// fileOutput follows a link, since the user named this very file.
func fileOutput(path string, data []byte) gen.Output {
	if info, err := os.Lstat(path); err == nil && info.Mode()&os.ModeSymlink != 0 {
		if target, err := filepath.EvalSymlinks(path); err == nil {
			path = target
		}
	}
	dir, name := filepath.Split(path)
	return gen.Output{Dir: filepath.Clean(dir), Files: []gen.File{{Path: name, Data: data}}}
}

// deliver writes the outputs, all or none, or with check reports how the disk differs from them.
func deliver(cmd *cobra.Command, check bool, outputs ...gen.Output) error {
	if !check {
		return writeUninterrupted(outputs)
	}
	differences, err := gen.Check(outputs...)
	if err != nil || len(differences) == 0 {
		return err
	}
	out := cmd.OutOrStdout()
	for _, d := range differences {
		fmt.Fprintf(out, "%s: %s\n", d.Path, d.State)
	}
	for _, d := range differences {
		if strings.ReplaceAll(string(d.Have), "\r\n", "\n") == string(d.Want) && d.State == gen.Stale {
			fmt.Fprintf(out, "\n%s differs only in that its lines end in CRLF\n", d.Path)
			continue
		}
		fmt.Fprintf(out, "\n%s", diff.Diff(d.Path, d.Have, d.Path+" (generated)", d.Want))
	}
	return errNo
}

// writeUninterrupted holds an interrupt back for the moment that writing takes, so that it leaves neither a
// temporary file nor a mix of old and new files.
func writeUninterrupted(outputs []gen.Output) error {
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, os.Interrupt, syscall.SIGTERM)
	err := gen.Write(outputs...)
	signal.Stop(interrupts)
	if err == nil && len(interrupts) > 0 {
		return errors.New("interrupted, after the output was written in full")
	}
	return err
}
