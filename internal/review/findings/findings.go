// Package findings writes what a command has found in the formats that other programs show: annotations of GitHub
// Actions, and SARIF.
package findings

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/tosagen/tosagen/spec"
)

// Rule describes a kind of finding.
type Rule struct {
	ID       string
	Severity string // error or warning
	Purpose  string // one sentence that says what should hold
	Help     string // what to do about a finding
}

// Finding is one breach of a rule.
type Finding struct {
	Rule    string   // the ID of one of the report's rules
	Pos     spec.Pos // with line 0 if the file has no lines
	Message string
}

// Report is the result of one run.
type Report struct {
	Rules    []Rule
	Findings []Finding
	// Text returns the UTF-8 in which a file's places are counted, or nil. Both formats count characters where a
	// place counts bytes. It may be nil if no finding has a line.
	Text func(file string) []byte
}

// WriteGitHub prints a workflow command of GitHub Actions for each finding.
func (r Report) WriteGitHub(out io.Writer) error {
	data := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A").Replace
	property := strings.NewReplacer(":", "%3A", ",", "%2C").Replace
	results, err := r.resolve()
	if err != nil {
		return err
	}
	for _, f := range results {
		place := "file=" + property(data(filepath.ToSlash(f.Pos.File)))
		if f.Pos.Line > 0 {
			place += fmt.Sprintf(",line=%d,col=%d", f.Pos.Line, cmp.Or(f.character, f.Pos.Column))
		}
		severity := r.Rules[f.ruleIndex].Severity
		if _, err := fmt.Fprintf(out, "::%s %s,title=%s::%s\n", severity, place, f.Rule, data(f.Message)); err != nil {
			return err
		}
	}
	return nil
}

// result is a finding with what it refers to looked up.
type result struct {
	Finding
	ruleIndex int
	character int // the column in code points, or 0 if the file's text is not at hand
}

func (r Report) resolve() ([]result, error) {
	ruleIndexes := map[string]int{}
	for i, rule := range r.Rules {
		ruleIndexes[rule.ID] = i
	}
	cursors := map[string]*cursor{}
	results := make([]result, len(r.Findings))
	for i, f := range r.Findings {
		ruleIndex, ok := ruleIndexes[f.Rule]
		if !ok {
			return nil, fmt.Errorf("the rule %q of a finding is not described", f.Rule)
		}
		results[i] = result{Finding: f, ruleIndex: ruleIndex}
		if f.Pos.Line == 0 {
			continue
		}
		if cursors[f.Pos.File] == nil {
			cursors[f.Pos.File] = &cursor{lines: bytes.Split(r.Text(f.Pos.File), []byte("\n"))}
		}
		results[i].character = cursors[f.Pos.File].character(f.Pos)
	}
	return results, nil
}

// cursor counts on from the last place, since a whole file can be one line with many findings.
type cursor struct {
	lines                   [][]byte
	line, bytes, characters int // the line of the last place, and what stands before it there
}

// character returns a place's column in code points, or 0 if the text has no such place.
func (c *cursor) character(pos spec.Pos) int {
	offset := pos.Column - 1
	if pos.Line > len(c.lines) || offset < 0 || offset > len(c.lines[pos.Line-1]) {
		return 0
	}
	if pos.Line != c.line || offset < c.bytes {
		c.line, c.bytes, c.characters = pos.Line, 0, 0
	}
	c.characters += utf8.RuneCount(c.lines[pos.Line-1][c.bytes:offset])
	c.bytes = offset
	return c.characters + 1
}
