// Package report prints the verdicts on models, for people and for programs.
package report

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/tosagen/tosagen/internal/model/graph"
	"github.com/tosagen/tosagen/internal/model/judge"
	"github.com/tosagen/tosagen/internal/model/partition"
	"github.com/tosagen/tosagen/internal/phrase"
	"github.com/tosagen/tosagen/spec"
)

// A Result is the outcome for one model: a verdict, or why there is none.
type Result struct {
	File    string
	Line    int // where the model starts, or 0 if it is the only one of its file
	Verdict *judge.Verdict
	Err     error

	Partition *partition.Partition // nil unless the verdict is for a device
}

// Refusal returns "file:line:col: why it cannot be read".
func (r Result) Refusal() string {
	place, cause := r.cause()
	return phrase.Printable(r.locate(place) + ": " + cause)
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

// name returns the file's name and, for one of its several models, the first line.
func (r Result) name() string {
	if r.Line > 0 {
		return fmt.Sprint(r.File, ":", r.Line)
	}
	return r.File
}

// locate returns "file:line:col" or, where there are no lines, the file and a name in it.
func (r Result) locate(p graph.Place) string {
	if p.Line > 0 {
		return fmt.Sprintf("%s:%d:%d", r.File, p.Line, p.Column)
	}
	if words := placeWords(p); words != "" {
		return r.File + ": " + words
	}
	return r.name()
}

// layerWords returns ` (layer "block_3/pool")`, or "" if the place has no layer.
func layerWords(p graph.Place) string {
	if p.Layer == "" {
		return ""
	}
	return fmt.Sprintf(" (layer %q)", p.Layer)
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
