// Package report prints the verdicts on models, for people and for programs.
package report

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/tosagen/tosagen/internal/model/graph"
	"github.com/tosagen/tosagen/internal/model/judge"
	"github.com/tosagen/tosagen/spec"
)

// A Result is the outcome for one file: a verdict, or why there is none.
type Result struct {
	File    string
	Verdict *judge.Verdict
	Err     error
}

// Refusal returns "file:line:col: why it cannot be read".
func (r Result) Refusal() string {
	place, cause := r.cause()
	return locate(r.File, place) + ": " + cause
}

// cause splits the error into its place and its words, which do not repeat the file's name.
func (r Result) cause() (graph.Place, string) {
	if refusal, ok := errors.AsType[*graph.Error](r.Err); ok {
		return graph.Place{Line: refusal.Line, Column: refusal.Column}, refusal.Message
	}
	if failure, ok := errors.AsType[*fs.PathError](r.Err); ok && failure.Path == r.File {
		return graph.Place{}, "cannot be read: " + failure.Err.Error()
	}
	return graph.Place{}, r.Err.Error()
}

// locate returns "file:line:col" or, where there are no lines, the file and a name in it.
func locate(file string, p graph.Place) string {
	if p.Line > 0 {
		return fmt.Sprintf("%s:%d:%d", file, p.Line, p.Column)
	}
	if words := placeWords(p); words != "" {
		return file + ": " + words
	}
	return file
}

// placeWords returns `line 3`, `tensor "x"`, `operation 3 of "main"`, `graph "main"`, or "" for no place.
func placeWords(p graph.Place) string {
	switch {
	case p.Line > 0:
		return fmt.Sprint("line ", p.Line)
	case p.Tensor != "":
		return fmt.Sprintf("tensor %q", p.Tensor)
	case p.Index > 0:
		return fmt.Sprintf("operation %d of %q", p.Index, p.Graph)
	case p.Graph != "":
		return fmt.Sprintf("graph %q", p.Graph)
	}
	return ""
}

// describe returns "CONV2D weight: level: …".
func describe(v judge.Violation) string {
	text := string(v.Rule) + ": " + v.Message
	if v.Operator == "" {
		return text
	}
	return strings.TrimSpace(v.Operator+" "+v.Argument) + ": " + text
}

func spellings(targets []*spec.Target) []string {
	names := make([]string, len(targets))
	for i, target := range targets {
		names[i] = target.String()
	}
	return names
}
