package findings

import (
	"io"
	"net/url"
	"path/filepath"
	"strings"

	"github.com/tosagen/tosagen/internal/input/jsonfile"
)

// The part of SARIF 2.1.0 that code scanners read.
type (
	sarifLog struct {
		Version string     `json:"version"`
		Runs    []sarifRun `json:"runs"`
	}
	sarifRun struct {
		Tool struct {
			Driver struct {
				Name  string      `json:"name"`
				Rules []sarifRule `json:"rules"`
			} `json:"driver"`
		} `json:"tool"`
		ColumnKind string        `json:"columnKind"`
		Results    []sarifResult `json:"results"`
	}
	sarifRule struct {
		ID            string    `json:"id"`
		Short         sarifText `json:"shortDescription"`
		Full          sarifText `json:"fullDescription"`
		Help          sarifText `json:"help"`
		Configuration struct {
			Level string `json:"level"`
		} `json:"defaultConfiguration"`
	}
	sarifResult struct {
		RuleID    string          `json:"ruleId"`
		RuleIndex int             `json:"ruleIndex"`
		Level     string          `json:"level"`
		Message   sarifText       `json:"message"`
		Locations []sarifLocation `json:"locations"`
	}
	sarifLocation struct {
		Physical struct {
			Artifact struct {
				URI string `json:"uri"`
			} `json:"artifactLocation"`
			Region struct {
				Line   int `json:"startLine"`
				Column int `json:"startColumn,omitzero"`
			} `json:"region,omitzero"`
		} `json:"physicalLocation"`
	}
	sarifText struct {
		Text string `json:"text"`
	}
)

// In a SARIF message, square brackets make a link, and braces a placeholder.
var sarifEscapes = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`, "{", "{{", "}", "}}")

func plainText(text string) sarifText { return sarifText{sarifEscapes.Replace(text)} }

// WriteSARIF prints the report as a log of SARIF 2.1.0.
func (r Report) WriteSARIF(out io.Writer) error {
	results, err := r.resolve()
	if err != nil {
		return err
	}
	run := sarifRun{ColumnKind: "unicodeCodePoints", Results: []sarifResult{}}
	run.Tool.Driver.Name = "tosagen"
	for _, rule := range r.Rules {
		purpose, help := plainText(rule.Purpose), plainText(strings.TrimSpace(rule.Purpose+" "+rule.Help))
		described := sarifRule{ID: rule.ID, Short: purpose, Full: purpose, Help: help}
		described.Configuration.Level = rule.Severity
		run.Tool.Driver.Rules = append(run.Tool.Driver.Rules, described)
	}
	for _, f := range results {
		var at sarifLocation
		at.Physical.Artifact.URI = fileURI(f.Pos.File)
		at.Physical.Region.Line, at.Physical.Region.Column = f.Pos.Line, f.character
		run.Results = append(run.Results, sarifResult{
			RuleID: f.Rule, RuleIndex: f.ruleIndex, Level: r.Rules[f.ruleIndex].Severity,
			Message: plainText(f.Message), Locations: []sarifLocation{at},
		})
	}
	return jsonfile.Encode(out, sarifLog{"2.1.0", []sarifRun{run}})
}

func fileURI(path string) string {
	uri := url.URL{Path: filepath.ToSlash(filepath.Clean(path))}
	if filepath.IsAbs(path) {
		uri.Scheme, uri.Path = "file", "/"+strings.TrimPrefix(uri.Path, "/")
	}
	return uri.String()
}
