// Package engine runs templates, the built-in ones and users' alike, with one set of functions and limits.
package engine

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"strconv"
	"strings"
	"text/template"

	"github.com/tosagen/tosagen/internal/input/textfile"
	"github.com/tosagen/tosagen/internal/phrase"
	"github.com/tosagen/tosagen/spec"
)

// Source is the text of one template.
type Source struct {
	Name    string   // what other templates call it
	File    string   // what messages call it
	At      spec.Pos // in place of File, for a template that is one value in another file
	Data    []byte
	Trusted bool // built in, so it needs no count of its steps
}

// Set is some templates that can call each other. It is safe for concurrent use.
type Set struct {
	root    *template.Template
	sources map[string]Source // by template name
	budget  budget
}

// Parse reads templates into a set. A mistake in one is an error of type spec.Diagnostics.
func Parse(sources ...Source) (*Set, error) {
	set := &Set{root: template.New("").Option("missingkey=error").Funcs(functions()), sources: map[string]Source{}}
	untrusted, definers := map[string]bool{}, map[string]string{}
	var faults spec.Diagnostics
	for _, source := range sources {
		set.sources[source.Name], untrusted[source.Name] = source, !source.Trusted
		text, err := textfile.Decode(source.Data)
		if err == nil {
			_, err = set.root.New(source.Name).Parse(string(text))
		}
		if err != nil {
			faults = append(faults, set.locate(source.Name, err, nil))
		}
		// text/template would let the last definition win.
		for _, t := range set.root.Templates() {
			if t.Tree == nil {
				continue
			}
			if earlier, ok := definers[t.Name()]; ok && earlier != t.ParseName {
				place, _ := t.ErrorContext(t.Root)
				first := set.sources[earlier].File
				err := fmt.Errorf("template: %s: %q is already defined in %s", place, t.Name(), first)
				faults = append(faults, set.locate(source.Name, err, nil))
			}
			definers[t.Name()] = t.ParseName
		}
	}
	if len(faults) > 0 {
		return nil, faults.Err()
	}
	set.budget.watch(set.root, untrusted)
	return set, nil
}

// Execute runs one template. A mistake in it is an error of type spec.Diagnostics.
func Execute[Data any](set *Set, name string, data Data) ([]byte, error) {
	var out bytes.Buffer
	if err := set.root.ExecuteTemplate(set.budget.limit(&out), name, data); err != nil {
		return nil, spec.Diagnostics{set.locate(name, err, Members(reflect.TypeFor[Data]()))}
	}
	return out.Bytes(), nil
}

// locate takes the place out of one of text/template's messages, which is the only form in which it gives it.
func (set *Set) locate(name string, err error, members map[string][]string) spec.Diagnostic {
	source, pos, message := set.sources[name], spec.Pos{Line: 1, Column: 1}, err.Error()
	place := regexp.MustCompile(`(?s)^template: (.*?):(\d+)(?::(\d+))?: (?:executing ".*?" )?(.*)`)
	if match := place.FindStringSubmatch(message); match != nil {
		if named, ok := set.sources[match[1]]; ok {
			source = named
		}
		pos.Line, _ = strconv.Atoi(match[2])
		offset, _ := strconv.Atoi(match[3])
		pos.Column, message = offset+1, match[4]
	}
	pos.File = source.File
	if source.File == "" {
		pos = source.At
	}
	if whole, ok := errors.AsType[wholeMessage](err); ok {
		message = whole.Error()
	}
	return spec.Diagnostic{Pos: pos, Message: explain(message, members)}
}

// explain suggests the field or function that a misspelled name was meant to be.
func explain(message string, members map[string][]string) string {
	if match := regexp.MustCompile(`can't evaluate field (\w+) in type \*?(\S+)`).FindStringSubmatch(message); match != nil {
		hint := phrase.Hint(match[1], members[match[2]])
		return strings.Replace(message, "can't evaluate field", "there is no field", 1) + hint
	}
	if match := regexp.MustCompile(`function "(\w+)" not defined`).FindStringSubmatch(message); match != nil {
		return message + phrase.Hint(match[1], FunctionNames())
	}
	return strings.Replace(message, "runtime error: invalid memory address or nil pointer dereference", errNil.Error(), 1)
}
