package cli

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tosagen/tosagen/internal/phrase"
)

// checkBuiltinCommands makes cobra's help and completion refuse an unknown name, where they would only print help.
// The root must have its output by now.
func checkBuiltinCommands(root *cobra.Command) {
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	for _, cmd := range root.Commands() {
		switch cmd.Name() {
		case "help":
			cmd.Args = needHelpTopic
		case "completion":
			cmd.Args = refuseSubcommand
			cmd.RunE = func(cmd *cobra.Command, _ []string) error { return cmd.Help() }
		}
	}
}

func needHelpTopic(cmd *cobra.Command, args []string) error {
	topic, rest, _ := cmd.Root().Find(args) // its only error is about the rest
	if !topic.HasSubCommands() {
		return nil
	}
	return refuseSubcommand(topic, rest)
}

// refuseSubcommand explains the words that are left when none of a command's subcommands matched.
func refuseSubcommand(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	var names []string
	for _, child := range cmd.Commands() {
		if !child.Hidden {
			names = append(names, child.Name())
		}
	}
	return fmt.Errorf("%s has no command %q%s", cmd.CommandPath(), args[0], phrase.HintOrList(args[0], names))
}

// onlyFlags is cobra.NoArgs for a command that has --xml.
func onlyFlags(cmd *cobra.Command, args []string) error {
	if len(args) > 0 && strings.EqualFold(filepath.Ext(args[0]), ".xml") {
		return fmt.Errorf("%s takes only flags; did you mean --xml %s?", cmd.CommandPath(), args[0])
	}
	return cobra.NoArgs(cmd, args)
}
