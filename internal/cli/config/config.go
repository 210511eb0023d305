// Package config reads tosagen.yaml. Keys may be added; any other change needs a new format number, and format 1
// must still be read.
package config

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tosagen/tosagen/internal/input/textfile"
	"github.com/tosagen/tosagen/internal/input/yamlfile"
	"github.com/tosagen/tosagen/internal/review/lint"
	"github.com/tosagen/tosagen/spec"
)

const format = 1

// FileName is the usual name of the file.
const FileName = "tosagen.yaml"

// Config is the whole file. Its paths are already joined with the file's folder.
type Config struct {
	XML, XSD string
	Outputs  []Output // each with the file's own exclude, names, conditions and backend added
	Lint     Lint
	Inputs   []string // the other files that it names outside its outputs, whether or not an output uses them
}

// Lint holds the settings of "tosagen lint".
type Lint struct {
	Against, Baseline string
	Pseudocode        string // a folder
	Conditions        string // a file or "builtin" to compare with the pseudocode; empty for no comparison
	Ignores           []Ignore
}

// Ignore silences a lint rule, for one operator or for all.
type Ignore struct {
	Rule     string
	Operator Word
}

// Word is a value that only the specification can check. Its place is zero if a flag gave it.
type Word struct {
	Text string
	Pos  spec.Pos
}

// Fault gives an error about the word its place, if it has one.
func (w Word) Fault(err error) error {
	if err == nil || w.Pos == (spec.Pos{}) {
		return err
	}
	return spec.Diagnostics{{Pos: w.Pos, Message: err.Error()}}
}

// DefaultXML returns the tosa.xml in a folder if there is one, and else the built-in specification's name.
func DefaultXML(dir string) string {
	path := filepath.Join(dir, "tosa.xml")
	if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) {
		return spec.BuiltinName
	}
	return path
}

// Load reads a file. If it can be read but is invalid, the error is of type spec.Diagnostics.
func Load(path string) (*Config, error) {
	data, err := textfile.Read(path)
	if err != nil {
		return nil, err
	}
	return Parse(spec.Source{Name: path, Data: data})
}

// Parse is [Load] for a file in memory.
func Parse(source spec.Source) (*Config, error) {
	r := reader{filepath.Dir(source.Name)}
	c := &Config{XML: DefaultXML(r.dir)}
	var common Output
	err := yamlfile.Read(source, format, yamlfile.Fields{
		"xml":        r.input(&c.XML),
		"xsd":        r.input(&c.XSD),
		"exclude":    words(&common.Exclude),
		"conditions": r.input(&common.Conditions),
		"backend":    r.path(&common.Backend),
		"names":      nameMaps(&common.Names),
		"lint":       func(n yamlfile.Node) { c.Lint = r.lint(n) },
		"outputs": func(n yamlfile.Node) {
			for _, item := range n.Items() {
				c.Outputs = append(c.Outputs, r.output(item))
			}
		},
	})
	for i := range c.Outputs {
		c.Outputs[i].inherit(common)
	}
	c.Inputs = slices.DeleteFunc([]string{common.Conditions, common.Backend, c.Lint.Against, c.Lint.Baseline},
		func(path string) bool { return path == "" || path == spec.BuiltinName })
	return c, err
}

// reader knows the folder that paths are relative to.
type reader struct{ dir string }

// join takes "\" for "/", so that one file serves on every system.
func (r reader) join(path string) string {
	path = filepath.FromSlash(strings.ReplaceAll(path, `\`, "/"))
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(r.dir, path)
}

func (r reader) path(into *string) func(yamlfile.Node) {
	return func(n yamlfile.Node) {
		*into = r.join(n.Text())
		if n.Text() == "" && !n.IsMissing() {
			n.Errorf("%s needs a path", n.Key)
		}
	}
}

// input reads a path or "builtin".
func (r reader) input(into *string) func(yamlfile.Node) {
	return func(n yamlfile.Node) {
		r.path(into)(n)
		if strings.EqualFold(n.Text(), spec.BuiltinName) {
			*into = spec.BuiltinName
		}
	}
}

// revision reads what input does, or a name for git, which is not joined with the folder.
func (r reader) revision(into *string) func(yamlfile.Node) {
	exists := func(path string) bool {
		info, err := os.Stat(path)
		return err == nil && !info.IsDir()
	}
	return func(n yamlfile.Node) {
		r.input(into)(n)
		name := n.Text()
		looksLikePath := strings.EqualFold(filepath.Ext(name), ".xml") && !strings.Contains(name, ":")
		isFile := looksLikePath || exists(*into) || exists(name)
		if *into != spec.BuiltinName && !isFile {
			*into = name
		}
	}
}

func (r reader) lint(n yamlfile.Node) Lint {
	var settings Lint
	n.Fields(yamlfile.Fields{
		"against":    r.revision(&settings.Against),
		"pseudocode": r.path(&settings.Pseudocode),
		"conditions": r.input(&settings.Conditions),
		"baseline":   r.path(&settings.Baseline),
		"ignore": func(n yamlfile.Node) {
			for _, item := range n.Items() {
				settings.Ignores = append(settings.Ignores, ignores(item)...)
			}
		},
	})
	return settings
}

func ignores(n yamlfile.Node) []Ignore {
	var rule string
	var operators []Word
	n.Require("rule", "reason")
	n.Fields(yamlfile.Fields{
		"operator": func(n yamlfile.Node) {
			// An empty list must not widen the ignore to every operator.
			words(&operators)(n)
			if operators == nil {
				n.Errorf("operator names none; leave the key out to ignore the rule everywhere")
			}
		},
		"rule": func(n yamlfile.Node) {
			rule = n.Text()
			if err := lint.CheckID(rule); err != nil {
				n.Errorf("%v", err)
			}
		},
		"reason": func(n yamlfile.Node) {
			if n.IsMissing() || strings.TrimSpace(n.Text()) == "" {
				n.Errorf("reason is empty; say why the findings are acceptable")
			}
		},
	})
	if operators == nil {
		return []Ignore{{Rule: rule}}
	}
	var list []Ignore
	for _, operator := range operators {
		list = append(list, Ignore{rule, operator})
	}
	return list
}

func words(into *[]Word) func(yamlfile.Node) {
	return func(n yamlfile.Node) {
		for _, item := range n.Items() {
			*into = append(*into, Word{item.Text(), item.Pos})
		}
	}
}
