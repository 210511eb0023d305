// Package cli is the command line. Only it prints, and only it chooses exit codes.
package cli

import (
	"bufio"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/tosagen/tosagen/spec"
)

// The exit codes.
const (
	exitOK      = 0
	exitNo      = 1 // the input is invalid, something was found, or the answer is no
	exitTrouble = 2 // wrong usage, or a file that cannot be read or written
)

// errNo ends a command with exitNo after it has printed why.
var errNo = errors.New("the answer is no")

// noIf ends a command that has printed its answer.
func noIf(isNo bool) error {
	if isNo {
		return errNo
	}
	return nil
}

// errTrouble ends a command with exitTrouble after it has printed why.
var errTrouble = errors.New("a file cannot be read")

// Run runs one command line, without the program's name, and returns the exit code.
func Run(args []string, stdout, stderr io.Writer) int {
	// The buffer keeps the first failed write, so commands need not check each one.
	out := bufio.NewWriter(stdout)
	root := newRoot()
	root.SetArgs(append([]string{}, args...))
	root.SetOut(out)
	root.SetErr(stderr)
	checkBuiltinCommands(root)
	err := root.Execute()
	if flushErr := out.Flush(); flushErr != nil {
		err = flushErr
	}
	if err == nil {
		return exitOK
	}
	if errors.Is(err, errNo) {
		return exitNo
	}
	if errors.Is(err, errTrouble) {
		return exitTrouble
	}
	if _, ok := errors.AsType[spec.Diagnostics](err); ok {
		fmt.Fprintln(stderr, err)
		return exitNo
	}
	fmt.Fprintln(stderr, "tosagen:", err)
	return exitTrouble
}

func newRoot() *cobra.Command {
	root := &cobra.Command{
		Use:   "tosagen",
		Short: "Generate documents, tables and code from the TOSA specification",
		Long: `tosagen validates tosa.xml, resolves it into one model, and renders that model.
It reads ./tosa.xml if there is one, and otherwise its built-in specification.

Exit codes: 0 for success; 1 for invalid input, findings, stale files, breaking
changes or the answer no; 2 for wrong usage or a file that cannot be read or written.`,
		Example: `  tosagen adoc --outdir generated
  tosagen compliance --lang cpp -o TosaComplianceData.h.inc
  tosagen ops --target TOSA-1.0+INT`,
		Version:          toolVersion(),
		PersistentPreRun: warnOfEmptyFlags,
		SilenceErrors:    true,
		SilenceUsage:     true,
	}
	root.SetFlagErrorFunc(explainFlagError)
	addGroup(root, "Generate:", newAdocCommand(), newComplianceCommand(), newHTMLCommand(), newRenderCommand(),
		newTestsCommand(), newGenerateCommand(), newTemplatesCommand(), newConditionsCommand())
	addGroup(root, "Review:", newLintCommand(), newDiffCommand())
	addGroup(root, "Ask:", newValidateCommand(), newOpsCommand(), newShowCommand(), newExplainCommand())
	root.AddCommand(newVersionCommand())
	return root
}

func addGroup(root *cobra.Command, title string, commands ...*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: title, Title: title})
	for _, cmd := range commands {
		cmd.GroupID = title
		root.AddCommand(cmd)
	}
}
