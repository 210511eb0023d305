package cli

import (
	"fmt"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/tosagen/tosagen/internal/phrase"
	"github.com/tosagen/tosagen/spec"
)

func newVersionCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "version",
		Short:   "Print the versions of tosagen and of its built-in specification",
		Example: "  tosagen version",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			s, err := spec.Load(spec.BuiltinName, "")
			if err == nil {
				fmt.Fprintf(cmd.OutOrStdout(), "tosagen %s\nbuilt-in specification: TOSA %s, an unofficial restatement with %s\n",
					toolVersion(), s.Release(), phrase.Count(len(s.Operators), "operator"))
			}
			return err
		},
	}
}

// toolVersion is what the Go toolchain stamps: a tag, or a commit's time and hash.
func toolVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
