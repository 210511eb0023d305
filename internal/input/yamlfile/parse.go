package yamlfile

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"
	"go.yaml.in/yaml/v4/plugin/loaderlimits"

	"github.com/tosagen/tosagen/internal/input/textfile"
	"github.com/tosagen/tosagen/spec"
)

// Limits on a file.
const (
	maxSize   = 256 << 10
	maxDepth  = 64
	maxValues = 200_000 // counted with aliases replaced
)

var errTooDeep = fmt.Errorf("values nest deeper than the limit of %d levels", maxDepth)

type file struct {
	name   string
	lines  []string
	values int
	faults spec.Diagnostics
}

func (f *file) parse(data []byte) Node {
	root := Node{file: f, Key: "the file", Pos: spec.Pos{File: f.name, Line: 1, Column: 1}}
	text, err := textfile.Decode(data)
	switch {
	case len(data) > maxSize:
		root.Errorf("the file is larger than the limit of %d KB", maxSize>>10)
	case err != nil || !utf8.Valid(text) || slices.Contains(text, 0):
		root.Errorf("the file is not valid UTF-8; save it as UTF-8")
	}
	if f.faults != nil {
		return root
	}
	f.lines = strings.Split(string(text), "\n")
	limits := loaderlimits.New(loaderlimits.DepthFunc(checkDepth))
	documents, err := loadLeniently(string(text), yaml.WithPlugin(limits))
	if err != nil {
		f.reportMalformed(err)
		return root
	}
	for _, document := range documents {
		body := f.node(root.Key, root.Pos, document.Content[0])
		if body.IsMissing() {
			continue
		}
		if !root.IsMissing() {
			f.faults.Addf(f.pos(body.value), "the file holds a second YAML document")
			break
		}
		root = body
		f.check(root.value)
	}
	return root
}

func checkDepth(depth int, _ *yaml.DepthContext) error {
	if depth > maxDepth {
		return errTooDeep
	}
	return nil
}

// startsWithTag reports whether a line has a value that starts with "!".
func startsWithTag(line string) bool {
	return regexp.MustCompile(`(^\s*|[:-]\s+|[\[,]\s*|&\w+\s+)!`).MatchString(line)
}

// reportMalformed reports the library's error, and the likely cause where a reader could not see or guess it.
func (f *file) reportMalformed(err error) {
	syntax, ok := errors.AsType[*yaml.LoadError](err)
	if !ok {
		syntax = &yaml.LoadError{Message: err.Error()}
	}
	pos := spec.Pos{File: f.name, Line: max(syntax.Mark.Line, 1), Column: max(syntax.Mark.Column, 1)}
	line, above := f.line(pos.Line), f.line(pos.Line-1)
	message := syntax.Message
	switch {
	case startsWithTag(line):
		message = quoteTheTag
	case strings.Contains(above+line, "\u00a0"):
		message += "; replace the no-break space with a plain one"
	case strings.Contains(indentOf(line), "\t"):
		message += "; indent with spaces, not tabs"
	case strings.HasPrefix(message, "mapping values are not allowed"):
		message += `; indent the line like its neighbours, or put a value that holds ": " in quotes`
	}
	f.faults.Addf(pos, "malformed YAML: %s", message)
}

// check reports what the library lets pass in a tree of nodes, although it loses a part of the file.
func (f *file) check(value *yaml.Node) {
	keys := map[string]bool{}
	for i, child := range value.Content {
		isKey := value.Kind == yaml.MappingNode && i%2 == 0
		if isKey && child.Kind == yaml.ScalarNode {
			if keys[child.Value] {
				f.faults.Addf(f.pos(child), "malformed YAML: mapping key %q already defined", child.Value)
			}
			keys[child.Value] = true
		}
		if value.Kind == yaml.SequenceNode && f.swallowsNextItem(child) {
			f.faults.Addf(f.pos(child), "the next item is indented further than this one, so YAML joins the two; "+
				"align them, or put a value of several lines in quotes")
		}
		f.check(child)
	}
}

// swallowsNextItem reports whether an item of a list is text without quotes that goes on in a line like "- b".
func (f *file) swallowsNextItem(item *yaml.Node) bool {
	if item.Kind != yaml.ScalarNode || item.Style != 0 || !strings.Contains(item.Value, "- ") {
		return false
	}
	for number := item.Line + 1; number <= len(f.lines); number++ {
		if next := strings.TrimSpace(f.line(number)); next != "" {
			isFurtherIn := len(indentOf(f.line(number))) > len(indentOf(f.line(item.Line)))
			return isFurtherIn && strings.HasPrefix(next, "- ") && strings.Contains(item.Value, next)
		}
	}
	return false
}

// line returns the line with this number, or "" outside the file.
func (f *file) line(number int) string {
	if number < 1 || number > len(f.lines) {
		return ""
	}
	return f.lines[number-1]
}

func indentOf(line string) string { return strings.TrimSuffix(line, strings.TrimLeft(line, " \t")) }

func (f *file) pos(value *yaml.Node) spec.Pos {
	return spec.Pos{File: f.name, Line: value.Line, Column: value.Column}
}

// node looks through an alias, and counts the value towards maxValues.
func (f *file) node(key string, pos spec.Pos, value *yaml.Node) Node {
	n := Node{file: f, Key: key, Pos: pos}
	if f.values++; f.values > maxValues {
		f.faults = nil
		n.Errorf("with its aliases replaced, the file has more values than the limit of %d", maxValues)
		return n
	}
	if value.Kind == yaml.AliasNode {
		value = value.Alias
	}
	if value.Tag != "!!null" {
		n.value = value
	}
	return n
}
