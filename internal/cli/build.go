package cli

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/tosagen/tosagen/gen"
	"github.com/tosagen/tosagen/internal/cli/config"
	"github.com/tosagen/tosagen/internal/input/textfile"
	"github.com/tosagen/tosagen/spec"
)

// build renders outputs of one specification into memory, whether flags or tosagen.yaml describe them.
type build struct {
	cmd     *cobra.Command
	spec    *spec.Spec
	inputs  inputFiles
	outputs []gen.Output
	claimed map[string]bool // the path of each of their files
	edits   []*edit

	backends map[string]*gen.Backend // by path
}

func newBuild(cmd *cobra.Command, s *spec.Spec, xml, xsd string) *build {
	b := &build{cmd: cmd, spec: s, claimed: map[string]bool{}, backends: map[string]*gen.Backend{}}
	b.inputs.addSpec(xml, xsd)
	return b
}

func (b *build) add(o config.Output) error {
	switch {
	case o.Path == "":
		return errors.New("this output cannot be printed; say where it goes")
	case o.Update != nil:
		r, err := b.prepare(o)
		if err != nil {
			return err
		}
		return b.edit(o.Path, tableChange(r))
	case isFolderOutput(o):
		output, err := b.renderFolder(o)
		if err != nil {
			return err
		}
		output.Dir = o.Path
		return b.claim(output)
	}
	data, err := b.renderFile(o)
	if err != nil {
		return err
	}
	if o.Region != "" {
		return b.edit(o.Path, regionChange(o.Region, data))
	}
	return b.claim(fileOutput(o.Path, data))
}

// claim adds an output. gen finds every collision too, but cannot say which output is at fault.
func (b *build) claim(output gen.Output) error {
	for _, file := range output.Files {
		path := filepath.Join(output.Dir, file.Path)
		if b.claimed[path] {
			return fmt.Errorf("two outputs would be written to %s", path)
		}
		b.claimed[path] = true
	}
	b.outputs = append(b.outputs, output)
	return nil
}

func (b *build) edit(path string, c change) error {
	i := slices.IndexFunc(b.edits, func(e *edit) bool { return textfile.Same(e.path, path) })
	if i < 0 {
		e, err := newEdit(path)
		if err != nil {
			return err
		}
		i = len(b.edits)
		b.edits = append(b.edits, e)
	}
	return b.edits[i].replace(c)
}

func (b *build) deliver(check bool) error {
	whole := b.outputs
	for _, e := range b.edits {
		if err := b.claim(fileOutput(e.path, e.after)); err != nil {
			return err
		}
	}
	if err := b.inputs.guard(b.outputs); err != nil {
		return err
	}
	if check {
		return reportDifferences(b.cmd, b.outputs)
	}
	return write(b.cmd, whole, b.edits)
}

func (b *build) renderFolder(o config.Output) (gen.Output, error) {
	r, err := b.prepare(o)
	if err != nil {
		return gen.Output{}, err
	}
	return rendererOf(o).folder(r)
}

func (b *build) renderFile(o config.Output) ([]byte, error) {
	r, err := b.prepare(o)
	if err != nil {
		return nil, err
	}
	return rendererOf(o).file(r)
}
