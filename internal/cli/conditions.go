package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/tosagen/tosagen"
	"github.com/tosagen/tosagen/gen"
)

func newConditionsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "conditions",
		Short: "Export the built-in conditions, to read them or to start a file for --conditions",
		Long: `The conditions are the rules that stand in the specification's pseudocode, and not in tosa.xml.
To add, replace or remove a few, write a file that extends them:

  format: 1
  extends: builtin
  remove: [image-size]
  conditions:
    - operators: [MAX_POOL2D]
      rules:
        - name: square-kernel
          require: kernel_y == kernel_x
          message: the kernel is {kernel}, but must be square`,
		Example: `  tosagen conditions export
  tosagen validate model.mlir --conditions mine.yaml`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(newExportConditionsCommand())
	return cmd
}

func newExportConditionsCommand() *cobra.Command {
	var path string
	var check, force bool
	cmd := &cobra.Command{
		Use:   "export",
		Short: "Print the built-in conditions, or copy them into a file",
		Example: `  tosagen conditions export
  tosagen conditions export -o conditions.yaml`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return exportConditions(cmd, path, check, force) },
	}
	cmd.Flags().StringVarP(&path, "output", "o", "", "the `file` to write, in place of standard output")
	cmd.Flags().BoolVar(&force, "force", false, "replace a file that was edited")
	addCheckFlag(cmd, &check)
	return cmd
}

func exportConditions(cmd *cobra.Command, path string, check, force bool) error {
	if path == "" || path == "-" {
		if check {
			return errors.New("--check needs the file to compare with; name it with --output")
		}
		_, err := cmd.OutOrStdout().Write(tosagen.Conditions())
		return err
	}
	output := fileOutput(path, tosagen.Conditions())
	if !check && !force && !isStream(path) {
		differences, err := gen.Check(output)
		if err != nil {
			return err
		}
		if len(differences) > 0 && differences[0].State == gen.Stale {
			return fmt.Errorf("%s differs from the built-in conditions; --force replaces it", path)
		}
	}
	return deliver(cmd, check, nil, output)
}
