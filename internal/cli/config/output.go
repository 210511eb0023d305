package config

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tosagen/tosagen/gen"
	"github.com/tosagen/tosagen/internal/input/yamlfile"
	"github.com/tosagen/tosagen/spec"
)

// Output is one run of a command that renders. Flags and the file's keys fill it alike, under the same names.
type Output struct {
	Command   string // adoc, compliance, html, render or tests
	Path      string // a file, or a folder for adoc, for tests and for a folder of templates
	Target    Word
	Backend   string // a file, in place of Target
	Exclude   []Word
	Overrides []Override
	Pos       spec.Pos // zero if flags gave it

	Profile bool // adoc

	Conditions string // a file; not for adoc

	Lang, MLIR, Package, Namespace string // compliance
	Standalone, SkipUnknown        bool
	Glue                           string // the name by which to include the standalone header
	Sections                       bool
	Update                         []Word // operators; nil for a whole table

	Title string // html

	Operators []Word // tests, which also has Lang and MLIR

	Template, Region string // render
	Values           map[string]string
	Collections      map[string]any    // the values of "set" that are lists or maps
	Data             map[string]string // the path of each data file, by its name
	Names            map[string]map[string]string
}

// Override is a file that replaces the built-in template of that name or, with no name, a folder of such files.
type Override struct{ Name, Path string }

// ParseOverride reads NAME=FILE, or a folder. A name is known by its ending, for a path may hold "=" too.
func ParseOverride(text string) Override {
	if name, path, ok := strings.Cut(text, "="); ok && IsTemplateName(name) {
		return Override{name, path}
	}
	return Override{Path: text}
}

// IsTemplateName reports whether a name ends as those of the built-in templates and their data do.
func IsTemplateName(name string) bool {
	return strings.HasSuffix(name, ".tmpl") || strings.HasSuffix(name, ".json")
}

// Languages are the values of Output.Lang.
var Languages = []string{"cpp", "go", "json", "markdown", "python", "tablegen"}

func (r reader) output(n yamlfile.Node) Output {
	o := Output{Pos: n.Pos}
	commands := []string{"adoc", "compliance", "html", "render", "tests"}
	command := n.Get("command")
	if command.IsMissing() {
		n.Errorf(`%s needs the key "command", with one of %s`, n.Key, strings.Join(commands, ", "))
		return o
	}
	o.Command = command.Choice(commands...)
	fields := yamlfile.Fields{
		"command":  func(yamlfile.Node) {},
		"output":   r.path(&o.Path),
		"target":   func(n yamlfile.Node) { o.Target = Word{n.Text(), n.Pos} },
		"backend":  r.path(&o.Backend),
		"exclude":  words(&o.Exclude),
		"override": r.overrides(&o.Overrides),
	}
	if o.Command != "adoc" {
		fields["conditions"] = r.input(&o.Conditions)
	}
	switch o.Command {
	case "adoc":
		n.Require("outdir")
		delete(fields, "output")
		fields["outdir"], fields["profile"] = r.path(&o.Path), yamlfile.Bool(&o.Profile)
	case "compliance":
		n.Require("lang", "output")
		fields["lang"] = func(n yamlfile.Node) { o.Lang = n.Choice(Languages...) }
		fields["mlir"] = func(n yamlfile.Node) { o.MLIR = n.Choice(gen.MLIRReleases()...) }
		fields["package"], fields["namespace"] = yamlfile.Text(&o.Package), yamlfile.Text(&o.Namespace)
		fields["standalone"], fields["skip-unknown"] = yamlfile.Bool(&o.Standalone), yamlfile.Bool(&o.SkipUnknown)
		fields["sections"], fields["glue"] = yamlfile.Bool(&o.Sections), yamlfile.Text(&o.Glue)
		fields["update"] = func(n yamlfile.Node) {
			o.Update = []Word{}
			words(&o.Update)(n)
		}
	case "html":
		n.Require("output")
		fields["title"] = yamlfile.Text(&o.Title)
	case "render":
		n.Require("template", "output")
		delete(fields, "override")
		fields["template"], fields["region"] = r.path(&o.Template), yamlfile.Text(&o.Region)
		fields["set"], fields["data"], fields["names"] = o.readSet, r.paths(&o.Data), nameMaps(&o.Names)
	case "tests":
		r.testsFields(n, &o, fields)
	default:
		return o
	}
	n.Fields(fields)
	if o.Backend != "" && o.Target.Text != "" {
		n.Errorf(`%s has both "target" and "backend"; the backend's file names its target, so give one`, n.Key)
	}
	if err := o.CheckCompliance(""); o.Command == "compliance" && o.Lang != "" && err != nil {
		n.Errorf("%v", err)
	}
	if err := o.CheckTests(""); o.Command == "tests" && err != nil {
		n.Errorf("%v", err)
	}
	return o
}

func (r reader) overrides(into *[]Override) func(yamlfile.Node) {
	return func(n yamlfile.Node) {
		for _, item := range n.Items() {
			override := ParseOverride(item.Text())
			*into = append(*into, Override{override.Name, r.join(override.Path)})
		}
	}
}

func (o *Output) readSet(n yamlfile.Node) {
	o.Values = map[string]string{}
	for _, entry := range n.Entries() {
		if !entry.IsCollection() {
			o.Values[entry.Key] = entry.Text()
			continue
		}
		if o.Collections == nil {
			o.Collections = map[string]any{}
		}
		o.Collections[entry.Key] = entry.Value()
	}
}

func (r reader) paths(into *map[string]string) func(yamlfile.Node) {
	return func(n yamlfile.Node) {
		*into = map[string]string{}
		for _, entry := range n.Entries() {
			var path string
			r.path(&path)(entry)
			(*into)[entry.Key] = path
		}
	}
}

func texts(n yamlfile.Node) map[string]string {
	values := map[string]string{}
	for _, entry := range n.Entries() {
		values[entry.Key] = entry.Text()
	}
	return values
}

func nameMaps(into *map[string]map[string]string) func(yamlfile.Node) {
	return func(n yamlfile.Node) {
		*into = map[string]map[string]string{}
		for _, entry := range n.Entries() {
			(*into)[entry.Key] = texts(entry)
		}
	}
}

// inherit adds what the file says for all outputs. The output's own name map replaces one of the same name.
func (o *Output) inherit(common Output) {
	o.Exclude = slices.Concat(common.Exclude, o.Exclude)
	o.Conditions = cmp.Or(o.Conditions, common.Conditions)
	if o.Target.Text == "" {
		o.Backend = cmp.Or(o.Backend, common.Backend)
	}
	names := map[string]map[string]string{}
	maps.Copy(names, common.Names)
	maps.Copy(names, o.Names)
	o.Names = names
}

// CheckCompliance refuses an option of "compliance" that would have no effect. dashes is what stands before an
// option's name in messages.
func (o *Output) CheckCompliance(dashes string) error {
	if o.Lang == "" {
		return errors.New(dashes + "lang is missing; it is one of " + strings.Join(Languages, ", "))
	}
	// An empty list, as from a shell variable that is not set, must not rewrite the whole table.
	if o.Update != nil && len(o.Update) == 0 {
		return errors.New(dashes + "update names no operator")
	}
	forMLIR := o.Lang == "cpp" && !o.Standalone
	forDialect := forMLIR && o.Glue == ""
	forTable := forDialect && !o.Sections
	holdsRules := !forDialect && o.Lang != "tablegen" && o.Lang != "markdown"
	for _, option := range []struct {
		name, needs  string
		set, applies bool
	}{
		{"standalone", "cpp", o.Standalone, o.Lang == "cpp"},
		{"namespace", "the standalone cpp header", o.Namespace != "", o.Standalone || o.Glue != ""},
		{"package", "go", o.Package != "", o.Lang == "go"},
		{"mlir", "MLIR's cpp table and tablegen", o.MLIR != "", forMLIR || o.Lang == "tablegen"},
		{"conditions", "a validator and json", o.Conditions != "", holdsRules},
		{"skip-unknown", "MLIR's cpp table", o.SkipUnknown, forTable},
		{"update", "MLIR's cpp table", o.Update != nil, forTable},
		{"glue", "cpp without " + dashes + "standalone", o.Glue != "", forMLIR},
		{"sections", "cpp without " + dashes + "standalone or " + dashes + "glue", o.Sections, forDialect},
	} {
		if option.set && !option.applies {
			return fmt.Errorf("%s%s is only for %s", dashes, option.name, option.needs)
		}
	}
	return nil
}
