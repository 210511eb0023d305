package cli

import "github.com/spf13/cobra"

func queryCommands() []*cobra.Command { return nil }
