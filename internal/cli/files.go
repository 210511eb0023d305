package cli

import (
	"errors"
	"io/fs"
	"os"

	"github.com/tosagen/tosagen/internal/input/textfile"
	"github.com/tosagen/tosagen/spec"
)

func readSource(path string) (spec.Source, error) {
	data, err := textfile.Read(path)
	return spec.Source{Name: path, Data: data}, err
}

// needRegular refuses what could not be read twice, or would have to be waited for, such as a pipe.
func needRegular(path string) error {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return &fs.PathError{Op: "read", Path: path, Err: errors.New("it is not a regular file")}
	}
	return nil
}

func readRegularSource(path string) (spec.Source, error) {
	if err := needRegular(path); err != nil {
		return spec.Source{}, err
	}
	return readSource(path)
}

// stdinPath stands for standard input on the command line, and stdinName in messages.
const (
	stdinPath = "-"
	stdinName = "<stdin>"
)

// isStdinTerminal lets a command refuse to wait at a terminal, where it would also hang the shell's completion.
func isStdinTerminal() bool { return isTerminal(os.Stdin) }

func isTerminal(file *os.File) bool {
	info, err := file.Stat()
	return err == nil && info.Mode()&fs.ModeCharDevice != 0
}

func readStdin() (spec.Source, error) {
	if isStdinTerminal() {
		return spec.Source{}, errors.New(`"-" stands for standard input, but nothing is piped into it`)
	}
	data, err := textfile.ReadFile(os.Stdin)
	return spec.Source{Name: stdinName, Data: data}, err
}
