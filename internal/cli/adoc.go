package cli

import "github.com/spf13/cobra"

func newAdocCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "adoc",
		Short: "Write the AsciiDoc tables that the specification's chapters include",
		Example: `  tosagen adoc --outdir generated --profile
  tosagen adoc --outdir generated --check`,
	}
	j := newJob(cmd)
	j.addOverrideFlag(cmd)
	cmd.Flags().StringVar(&j.Path, "outdir", "generated", "the `folder` to write into")
	cmd.Flags().BoolVar(&j.Profile, "profile", false, "also write compliance.meta, MLIR's table before formatting")
	return cmd
}
