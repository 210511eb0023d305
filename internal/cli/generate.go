package cli

import (
	"errors"
	"fmt"
	"io/fs"

	"github.com/spf13/cobra"

	"github.com/tosagen/tosagen/internal/cli/config"
	"github.com/tosagen/tosagen/internal/rules/compile"
	"github.com/tosagen/tosagen/spec"
)

func newGenerateCommand() *cobra.Command {
	var path string
	var check bool
	cmd := &cobra.Command{
		Use:   "generate",
		Short: "Write every output that tosagen.yaml lists, or none",
		Long: `Load the specification once, render every output that tosagen.yaml lists, and write all or none.
An output's keys are the flags of its command, and paths are relative to the file:

  format: 1
  xml: tosa.xml
  outputs:
    - command: adoc
      outdir: generated
    - command: compliance
      lang: go
      output: tosa/tosa.go`,
		Example: `  tosagen generate
  tosagen generate --config tools/tosagen.yaml --check`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return generate(cmd, path, check) },
	}
	cmd.Flags().StringVar(&path, "config", config.FileName, "the `file` that lists the outputs")
	addCheckFlag(cmd, &check)
	return cmd
}

func generate(cmd *cobra.Command, path string, check bool) error {
	c, err := config.Load(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("%w; tosagen generate --help shows what it holds", err)
	case err != nil:
		return err
	case len(c.Outputs) == 0:
		return spec.Diagnostics{{Pos: spec.Pos{File: path, Line: 1, Column: 1}, Message: "the file lists no outputs"}}
	}
	s, err := loadSpecFile(c.XML, c.XSD)
	if err != nil {
		return err
	}
	b := newBuild(cmd, s, c.XML, c.XSD)
	b.inputs.add(path)
	for _, input := range c.Inputs {
		b.inputs.add(compile.BackendFiles(input)...) // of any other file, that is the file itself
	}
	var faults spec.Diagnostics
	for _, output := range c.Outputs {
		err := b.add(output)
		if found, ok := errors.AsType[spec.Diagnostics](err); ok {
			faults = append(faults, found...)
		} else if _, ok := errors.AsType[*fs.PathError](err); ok {
			return fmt.Errorf("%s: %w", output.Pos, err)
		} else if err != nil {
			faults.Addf(output.Pos, "%v", err)
		}
	}
	if faults != nil {
		return faults.Err()
	}
	return b.deliver(check)
}
