package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/tosagen/tosagen/gen"
	"github.com/tosagen/tosagen/internal/cli/config"
	"github.com/tosagen/tosagen/internal/review/query"
	"github.com/tosagen/tosagen/spec"
)

// prepare returns the specification less the excluded operators, and the options that every output takes.
func (b *build) prepare(o config.Output) (*spec.Spec, gen.Options, error) {
	options := gen.Options{Warn: func(d spec.Diagnostic) { fmt.Fprintf(b.cmd.ErrOrStderr(), "%s: warning: %s\n", d.Pos, d.Message) }}
	var err error
	if options.Overrides, err = readOverrides(o.Overrides); err != nil {
		return nil, options, err
	}
	for _, override := range options.Overrides {
		b.inputs = append(b.inputs, override.Name)
	}
	b.inputs = append(b.inputs, templateFiles(o.Template)...)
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

// templateFiles returns a template, or the templates and the manifest of a folder. Rendering reports what cannot be read.
func templateFiles(path string) []string {
	if path == "" {
		return nil
	}
	files := []string{path, filepath.Join(path, "manifest.yaml")}
	_ = fs.WalkDir(os.DirFS(path), ".", func(name string, _ fs.DirEntry, err error) error {
		if filepath.Ext(name) == ".tmpl" {
			files = append(files, filepath.Join(path, name))
		}
		return err
	})
	return files
}
