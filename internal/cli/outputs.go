package cli

import (
	"errors"
	"os"
	"strings"

	"github.com/tosagen/tosagen/gen"
	"github.com/tosagen/tosagen/internal/cli/config"
)

// outputKind is a command and, for compliance, one of config.Languages.
type outputKind struct{ command, lang string }

// renderer makes an output as one file or as a folder. One that can do both follows the template that it is given.
type renderer struct {
	file   func(request) ([]byte, error)
	folder func(request) (gen.Output, error)
}

// renderers holds every kind of output.
var renderers = map[outputKind]renderer{
	{"adoc", ""}:               {folder: renderAdoc},
	{"compliance", "cpp"}:      {file: renderCPP},
	{"compliance", "go"}:       {file: renderGo},
	{"compliance", "json"}:     {file: renderJSON},
	{"compliance", "python"}:   {file: renderPython},
	{"compliance", "markdown"}: {file: renderMarkdown},
	{"compliance", "tablegen"}: {file: renderTableGen},
	{"html", ""}:               {file: renderHTML},
	{"tests", ""}:              {folder: renderTests},
	{"render", ""}:             {file: renderTemplate, folder: renderTemplateFolder},
}

func rendererOf(o config.Output) renderer {
	if o.Command != "compliance" {
		return renderers[outputKind{command: o.Command}]
	}
	return renderers[outputKind{o.Command, o.Lang}]
}

func isFolderOutput(o config.Output) bool {
	if rendererOf(o).file == nil {
		return true
	}
	info, err := os.Stat(o.Template)
	return err == nil && info.IsDir()
}

func renderAdoc(r request) (gen.Output, error) {
	return gen.AsciiDoc(r.spec, gen.AsciiDocOptions{Options: r.options, ComplianceMeta: r.Profile})
}

func renderCPP(r request) ([]byte, error) {
	switch {
	case r.Standalone:
		return gen.CPP(r.spec, gen.CPPOptions{Options: r.options, Namespace: r.Namespace})
	case r.Glue != "":
		header := gen.CPPOptions{Options: r.options, Namespace: r.Namespace}
		return gen.MLIRGlue(r.spec, gen.MLIRGlueOptions{CPPOptions: header, Include: r.Glue, Release: r.MLIR})
	case r.Sections:
		return gen.MLIRSections(r.whole, gen.MLIRSectionsOptions{Options: r.options, Release: r.MLIR})
	}
	return gen.MLIR(r.whole, r.tableOptions())
}

func renderGo(r request) ([]byte, error) {
	return gen.Go(r.spec, gen.GoOptions{Options: r.options, Package: r.Package})
}

func renderJSON(r request) ([]byte, error) {
	return gen.JSON(r.spec, gen.JSONOptions{Options: r.options})
}

func renderPython(r request) ([]byte, error) {
	return gen.Python(r.spec, gen.PythonOptions{Options: r.options})
}

func renderMarkdown(r request) ([]byte, error) {
	return gen.Markdown(r.spec, gen.MarkdownOptions{Options: r.options})
}

func renderTableGen(r request) ([]byte, error) {
	return gen.TableGen(r.spec, gen.TableGenOptions{Options: r.options, Release: r.MLIR})
}

func renderHTML(r request) ([]byte, error) {
	return gen.HTML(r.spec, gen.HTMLOptions{Options: r.options, Title: r.Title})
}

func (r request) templateOptions() gen.TemplateOptions {
	return gen.TemplateOptions{
		Options: r.options, Values: r.Values, Collections: r.Collections, Data: r.data, Names: r.Names,
	}
}

func renderTemplate(r request) ([]byte, error) {
	template, err := readSource(r.Template)
	if err != nil {
		return nil, err
	}
	options := r.templateOptions()
	isGo := strings.HasSuffix(r.Path, ".go") || strings.HasSuffix(r.Template, ".go.tmpl")
	// A region is no whole Go file; it is formatted in its place.
	options.FormatGo = isGo && r.Region == ""
	return gen.Template(r.spec, template, options)
}

func renderTemplateFolder(r request) (gen.Output, error) {
	if r.Region != "" {
		return gen.Output{}, errors.New("a region takes one template, not a folder of them")
	}
	return gen.TemplateDir(r.spec, r.Template, r.templateOptions())
}
