package cli

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tosagen/tosagen/gen"
	"github.com/tosagen/tosagen/internal/phrase"
	"github.com/tosagen/tosagen/templates"
)

func newTemplatesCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "templates",
		Short: "List or export the built-in templates, for use with --override",
		Example: `  tosagen templates
  tosagen templates export adoc/operator.adoc.tmpl -o my-templates`,
		Args: cobra.NoArgs,
		Run: func(cmd *cobra.Command, _ []string) {
			fmt.Fprintln(cmd.OutOrStdout(), strings.Join(builtinTemplates(), "\n"))
		},
	}
	cmd.AddCommand(newExportCommand())
	return cmd
}

func builtinTemplates() []string {
	names, _ := fs.Glob(templates.FS, "*/*") // the pattern is well-formed
	return names
}

func newExportCommand() *cobra.Command {
	var dir string
	var check, force bool
	cmd := &cobra.Command{
		Use:   "export [NAME]...",
		Short: "Copy built-in templates into a folder: all, or those of the named files and folders",
		Example: `  tosagen templates export adoc -o my-templates
  tosagen adoc --override my-templates`,
		ValidArgsFunction: cobra.FixedCompletions(builtinTemplates(), cobra.ShellCompDirectiveNoFileComp),
		RunE: func(cmd *cobra.Command, names []string) error {
			files, err := exportedFiles(names)
			if err != nil {
				return err
			}
			output := gen.Output{Dir: dir, Files: files}
			differences, err := gen.Check(output)
			if err != nil {
				return err
			}
			for _, d := range differences {
				if d.State == gen.Stale && !force && !check {
					return fmt.Errorf("%s differs from the built-in template; --force replaces it", d.Path)
				}
			}
			return deliver(cmd, check, nil, output)
		},
	}
	cmd.Flags().StringVarP(&dir, "output", "o", "tosagen-templates", "the `folder` to write into")
	cmd.Flags().BoolVar(&force, "force", false, "replace templates that were edited")
	addCheckFlag(cmd, &check)
	return cmd
}

func exportedFiles(wanted []string) ([]gen.File, error) {
	all := builtinTemplates()
	matches := func(want, name string) bool { return strings.HasPrefix(name+"/", strings.TrimSuffix(want, "/")+"/") }
	for _, want := range wanted {
		if !slices.ContainsFunc(all, func(name string) bool { return matches(want, name) }) {
			return nil, fmt.Errorf("there is no built-in template %q%s", want, phrase.Hint(want, all))
		}
	}
	var files []gen.File
	for _, name := range all {
		if len(wanted) == 0 || slices.ContainsFunc(wanted, func(want string) bool { return matches(want, name) }) {
			data, err := templates.FS.ReadFile(name)
			if err != nil {
				return nil, err
			}
			files = append(files, gen.File{Path: name, Data: data})
		}
	}
	return files, nil
}
