package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/tosagen/tosagen/internal/phrase"
)

// choice is the value of a flag that takes one of a few words, in any letter case.
type choice struct {
	value   *string
	allowed []string
}

// addChoice adds such a flag. What value holds now is the default.
func addChoice(cmd *cobra.Command, value *string, name, usage string, allowed ...string) {
	cmd.Flags().Var(choice{value, allowed}, name, usage)
	complete(cmd, name, cobra.FixedCompletions(allowed, cobra.ShellCompDirectiveNoFileComp))
}

func (c choice) String() string { return *c.value }

func (c choice) Type() string { return strings.Join(c.allowed, "|") }

func (c choice) Set(word string) error {
	word = strings.ToLower(word)
	if !slices.Contains(c.allowed, word) {
		return fmt.Errorf("it is not one of %s%s", strings.Join(c.allowed, ", "), phrase.Hint(word, c.allowed))
	}
	*c.value = word
	return nil
}

// complete sets the shell completion of a flag that cmd has.
func complete(cmd *cobra.Command, flag string, complete cobra.CompletionFunc) {
	if err := cmd.RegisterFlagCompletionFunc(flag, complete); err != nil {
		panic(err)
	}
}

func explainFlagError(cmd *cobra.Command, err error) error {
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		var flags []string
		cmd.Flags().VisitAll(func(flag *pflag.Flag) { flags = append(flags, "--"+flag.Name) })
		if hint := phrase.Hint("--"+unknown.GetSpecifiedName(), flags); hint != "" {
			return fmt.Errorf("%w%s", err, hint)
		}
		return fmt.Errorf("%w; see %s --help", err, cmd.CommandPath())
	}
	if invalid, ok := errors.AsType[*pflag.InvalidValueError](err); ok && invalid.GetFlag().Name == "mlir" {
		return fmt.Errorf("%w; for another release, edit a copy of the nearest one's mlir/*.json: see docs/mlir.md",
			err)
	}
	return err
}

// needArgs says what the command takes, where cobra would only count.
func needArgs(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) < least || len(args) > most {
			return fmt.Errorf("%s takes %s, and got %s; see %[1]s --help",
				cmd.CommandPath(), strings.TrimPrefix(cmd.Use, cmd.Name()+" "), phrase.Count(len(args), "argument"))
		}
		return nil
	}
}
