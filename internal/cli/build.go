package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tosagen/tosagen/gen"
	"github.com/tosagen/tosagen/internal/config"
	"github.com/tosagen/tosagen/internal/query"
	"github.com/tosagen/tosagen/spec"
)

// build renders outputs of one specification into memory, whether flags or tosagen.yaml describe them.
type build struct {
	cmd     *cobra.Command
	spec    *spec.Spec
	inputs  []string // files that no output may replace
	outputs []gen.Output
	edits   []*edit
}

// edit is a hand-written file with some of its regions replaced.
type edit struct {
	spec.Source
	regions []string
}

func newBuild(cmd *cobra.Command, s *spec.Spec, xml, xsd string) *build {
	b := &build{cmd: cmd, spec: s, inputs: []string{xsd}}
	if xml != spec.BuiltinName {
		b.inputs = append(b.inputs, xml, filepath.Join(filepath.Dir(xml), "tosa.xsd"))
	}
	return b
}

func isFolderOutput(o config.Output) bool {
	info, err := os.Stat(o.Template)
	return o.Command == "adoc" || err == nil && info.IsDir()
}

func (b *build) add(o config.Output) error {
	switch {
	case o.Path == "":
		return errors.New("this output cannot be printed; say where it goes")
	case isFolderOutput(o):
		output, err := b.renderFolder(o)
		output.Dir = o.Path
		b.outputs = append(b.outputs, output)
		return err
	case slices.ContainsFunc(append(b.inputs, o.Template), func(input string) bool { return sameFile(input, o.Path) }):
		return fmt.Errorf("%s is an input; choose another output", o.Path)
	}
	data, err := b.renderFile(o)
	if err != nil {
		return err
	}
	if o.Region != "" {
		return b.replaceRegion(o, data)
	}
	if have, err := readRegularSource(o.Path); err == nil && gen.HasRegions(have.Data) && !gen.HasRegions(data) {
		return fmt.Errorf("%s has marked regions, so it is written by hand; name the region to replace", o.Path)
	}
	b.outputs = append(b.outputs, fileOutput(o.Path, data))
	return nil
}

// readRegularSource does not wait on a pipe.
func readRegularSource(path string) (spec.Source, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return spec.Source{}, &fs.PathError{Op: "read", Path: path, Err: errors.New("it is not a regular file")}
	}
	return readSource(path)
}

func (b *build) replaceRegion(o config.Output, content []byte) error {
	i := slices.IndexFunc(b.edits, func(e *edit) bool { return sameFile(e.Name, o.Path) })
	if i < 0 {
		source, err := readRegularSource(o.Path)
		if err != nil {
			return err
		}
		i, b.edits = len(b.edits), append(b.edits, &edit{Source: source})
	}
	e := b.edits[i]
	if slices.Contains(e.regions, o.Region) {
		return fmt.Errorf("two outputs would be written to region %q of %s", o.Region, o.Path)
	}
	data, err := gen.ReplaceRegion(e.Source, o.Region, content)
	if err == nil {
		e.Data, e.regions = data, append(e.regions, o.Region)
	}
	return err
}

func (b *build) deliver(check bool) error {
	outputs := b.outputs
	for _, e := range b.edits {
		outputs = append(outputs, fileOutput(e.Name, e.Data))
	}
	return deliver(b.cmd, check, outputs...)
}

// prepare returns the specification less the excluded operators, and the options that every output takes.
func (b *build) prepare(o config.Output) (*spec.Spec, gen.Options, error) {
	options := gen.Options{Warn: func(d spec.Diagnostic) { fmt.Fprintf(b.cmd.ErrOrStderr(), "%s: warning: %s\n", d.Pos, d.Message) }}
	var err error
	if options.Overrides, err = readOverrides(o.Overrides); err != nil {
		return nil, options, err
	}
	if o.Target.Text != "" {
		if options.Target, err = b.spec.ParseTarget(o.Target.Text); err != nil {
			return nil, options, o.Target.Fault(err)
		}
	}
	s := b.spec
	for _, name := range o.Exclude {
		op, err := query.FindOperator(b.spec, name.Text)
		if err != nil {
			return nil, options, name.Fault(err)
		}
		s = s.Without(op.Name)
	}
	return s, options, nil
}

func (b *build) renderFolder(o config.Output) (gen.Output, error) {
	s, options, err := b.prepare(o)
	switch {
	case err != nil:
		return gen.Output{}, err
	case o.Command == "adoc":
		return gen.AsciiDoc(s, gen.AsciiDocOptions{Options: options, ComplianceMeta: o.Profile})
	case o.Region != "":
		return gen.Output{}, errors.New("a region takes one template, not a folder of them")
	}
	return gen.TemplateDir(s, o.Template, gen.TemplateOptions{Options: options, Values: o.Values, Names: o.Names})
}

func (b *build) renderFile(o config.Output) ([]byte, error) {
	s, options, err := b.prepare(o)
	switch {
	case err != nil:
		return nil, err
	case o.Command == "render":
		return renderTemplate(s, o, options)
	case o.Command == "html":
		return gen.HTML(s, gen.HTMLOptions{Options: options, Title: o.Title})
	case o.Lang == "go":
		return gen.Go(s, gen.GoOptions{Options: options, Package: o.Package})
	case o.Lang == "json":
		return gen.JSON(s, gen.JSONOptions{Options: options})
	case o.Lang == "tablegen":
		return gen.TableGen(s, gen.TableGenOptions{Options: options, Release: o.MLIR})
	case o.Standalone:
		return gen.CPP(s, gen.CPPOptions{Options: options, Namespace: o.Namespace})
	}
	return gen.MLIR(s, gen.MLIROptions{Options: options, Release: o.MLIR, SkipUnknown: o.SkipUnknown})
}

func renderTemplate(s *spec.Spec, o config.Output, options gen.Options) ([]byte, error) {
	template, err := readSource(o.Template)
	if err != nil {
		return nil, err
	}
	isGo := strings.HasSuffix(o.Path, ".go") || strings.HasSuffix(o.Template, ".go.tmpl")
	// A region is no whole Go file; it is formatted in its place.
	return gen.Template(s, template, gen.TemplateOptions{Options: options, Values: o.Values, Names: o.Names, FormatGo: isGo && o.Region == ""})
}
