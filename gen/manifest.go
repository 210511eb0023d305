package gen

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tosagen/tosagen/gen/internal/engine"
	"github.com/tosagen/tosagen/internal/input/textfile"
	"github.com/tosagen/tosagen/internal/input/yamlfile"
	"github.com/tosagen/tosagen/internal/phrase"
	"github.com/tosagen/tosagen/spec"
)

const (
	manifestName   = "manifest.yaml"
	manifestFormat = 1
)

// manifestEntry is one template of a folder, and the name of what it makes.
type manifestEntry struct {
	template    string
	output      string // itself a template
	outputPos   spec.Pos
	perOperator bool
}

// TemplateDir renders a folder of users' templates, as its manifest.yaml says. Every file in it whose name ends in
// ".tmpl" can call the others by their paths. Set the result's Dir, and give it to [Write] or [Check].
//
// A file beside the results counts as left over if its first line holds this folder's TemplateData.Header.
func TemplateDir(s *spec.Spec, dir string, options TemplateOptions) (Output, error) {
	sources, err := readTemplates(dir)
	if err != nil {
		return Output{}, err
	}
	entries, name, err := readManifest(dir, sources)
	if err != nil {
		return Output{}, err
	}
	for _, entry := range entries {
		sources = append(sources, engine.Source{Name: entry.outputTemplate(), At: entry.outputPos, Data: []byte(entry.output)})
	}
	set, err := engine.Parse(sources...)
	if err != nil {
		return Output{}, err
	}
	data, err := options.data(s, name)
	if err != nil {
		return Output{}, err
	}
	output, owners := Output{marker: data.Header}, map[string]string{}
	for _, entry := range entries {
		operators, first := []*spec.Operator{nil}, len(output.Files)
		if entry.perOperator {
			operators = data.Spec.Operators
		}
		for _, op := range operators {
			data.Operator = op
			file, err := entry.render(set, dir, data)
			if err != nil {
				return Output{}, err
			}
			key := strings.ToLower(file.Path)
			if earlier, taken := owners[key]; taken {
				return Output{}, entry.fault("%s and %s would both be written to %s", earlier, entry.describe(data), file.Path)
			}
			owners[key] = entry.describe(data)
			output.Files = append(output.Files, file)
		}
		output.Owns = append(output.Owns, patterns(output.Files[first:])...)
	}
	return output, nil
}

func readTemplates(dir string) ([]engine.Source, error) {
	var sources []engine.Source
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		// Editors keep their own copies under names that start with a dot.
		if err != nil || entry.IsDir() || path.Ext(name) != ".tmpl" || strings.HasPrefix(entry.Name(), ".") {
			return err
		}
		file := filepath.Join(dir, name)
		data, err := textfile.Read(file)
		sources = append(sources, engine.Source{Name: name, File: file, Data: data})
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("templates in %s: %w", dir, err)
	}
	return sources, nil
}

// readManifest also returns the name for the header.
func readManifest(dir string, sources []engine.Source) (entries []manifestEntry, name string, err error) {
	file := filepath.Join(dir, manifestName)
	data, err := textfile.Read(file)
	if err != nil {
		return nil, "", fmt.Errorf("a folder of templates needs a manifest: %w", err)
	}
	var templates []string
	for _, source := range sources {
		templates = append(templates, source.Name)
	}
	err = yamlfile.Read(spec.Source{Name: file, Data: data}, manifestFormat, yamlfile.Fields{
		"name": yamlfile.Text(&name),
		"templates": func(n yamlfile.Node) {
			for _, item := range n.Items() {
				entries = append(entries, readManifestEntry(item, templates))
			}
		},
	})
	var faults spec.Diagnostics
	switch start := (spec.Pos{File: file, Line: 1, Column: 1}); {
	case err != nil:
		return nil, "", err
	case entries == nil:
		faults.Addf(start, "the manifest lists no templates")
	case strings.TrimSpace(name) == "":
		faults.Addf(start, `the manifest needs a "name", which tells the files of this folder from those of others`)
	}
	return entries, name, faults.Err()
}

func readManifestEntry(n yamlfile.Node, templates []string) manifestEntry {
	var entry manifestEntry
	n.Require("template", "output")
	n.Fields(yamlfile.Fields{
		"template": func(n yamlfile.Node) {
			entry.template = path.Clean(n.Text())
			if !slices.Contains(templates, entry.template) {
				n.Errorf("the folder has no template %q, with a name that ends in .tmpl%s",
					n.Text(), phrase.Hint(n.Text(), templates))
			}
		},
		"output": func(n yamlfile.Node) { entry.output, entry.outputPos = n.Text(), n.Pos },
		"each":   func(n yamlfile.Node) { entry.perOperator = n.Choice("operator") != "" },
	})
	return entry
}

func (e manifestEntry) outputTemplate() string {
	return fmt.Sprintf("output at line %d, column %d", e.outputPos.Line, e.outputPos.Column)
}

func (e manifestEntry) fault(format string, args ...any) error {
	return spec.Diagnostics{{Pos: e.outputPos, Message: fmt.Sprintf(format, args...)}}
}

func (e manifestEntry) describe(data templateRoot) string {
	if e.perOperator {
		return e.template + " for " + data.Operator.Name
	}
	return e.template
}

// patterns match every file that lies as deep as one of these, under the folder that they share. A file of an operator
// that is gone lies there too, whatever template gave its name.
func patterns(files []File) []string {
	var shared, all []string
	for i, file := range files {
		folders := strings.Split(file.Path, "/")
		folders = folders[:len(folders)-1]
		if i == 0 {
			shared = folders
		}
		for len(shared) > len(folders) || !slices.Equal(shared, folders[:len(shared)]) {
			shared = shared[:len(shared)-1]
		}
	}
	prefix := strings.NewReplacer("*", `\*`, "?", `\?`, "[", `\[`).Replace(path.Join(shared...))
	for _, file := range files {
		depth := strings.Count(file.Path, "/") + 1 - len(shared)
		pattern := path.Join(prefix, strings.Repeat("*/", depth))
		if !slices.Contains(all, pattern) {
			all = append(all, pattern)
		}
	}
	return all
}

func (e manifestEntry) render(set *engine.Set, dir string, data templateRoot) (File, error) {
	name, err := engine.Execute(set, e.outputTemplate(), data)
	if err != nil {
		return File{}, err
	}
	file := File{Path: strings.TrimSpace(string(name))}
	if !isLocal(file.Path) {
		return File{}, e.fault("%.200q is not a file inside the output folder", file.Path)
	}
	file.Path = path.Clean(file.Path)
	if file.Data, err = engine.Execute(set, e.template, data); err == nil && path.Ext(file.Path) == ".go" {
		file.Data, err = formatGo(filepath.Join(dir, e.template), file.Data)
	}
	return file, err
}
