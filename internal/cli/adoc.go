package cli

import (
	"github.com/spf13/cobra"

	"github.com/tosagen/tosagen/gen"
)

func newAdocCommand() *cobra.Command {
	var j job
	var outdir string
	var profile bool
	cmd := &cobra.Command{
		Use:   "adoc",
		Short: "Write the AsciiDoc tables that the specification's chapters include",
		Example: `  tosagen adoc --xml tosa.xml --outdir generated --profile
  tosagen adoc --outdir generated --check`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			s, options, err := j.prepare(cmd)
			if err != nil {
				return err
			}
			output, err := gen.AsciiDoc(s, gen.AsciiDocOptions{Options: options, ComplianceMeta: profile})
			if err != nil {
				return err
			}
			output.Dir = outdir
			return deliver(cmd, j.check, output)
		},
	}
	j.addBuiltinFlags(cmd)
	j.addTargetFlag(cmd, "document only what this `target` gets")
	cmd.Flags().StringVar(&outdir, "outdir", "generated", "the `folder` to write into")
	cmd.Flags().BoolVar(&profile, "profile", false, "also write compliance.meta, MLIR's table before formatting")
	return cmd
}
