package lint

import (
	"io"
	"net/url"
	"path/filepath"
	"slices"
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
		Results []sarifResult `json:"results"`
	}
	sarifRule struct {
		ID            string    `json:"id"`
		Description   sarifText `json:"shortDescription"`
		Configuration struct {
			Level Severity `json:"level"`
		} `json:"defaultConfiguration"`
	}
	sarifResult struct {
		RuleID    string          `json:"ruleId"`
		RuleIndex int             `json:"ruleIndex"`
		Level     Severity        `json:"level"`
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
				Column int `json:"startColumn"`
			} `json:"region"`
		} `json:"physicalLocation"`
	}
	sarifText struct {
		Text string `json:"text"`
	}
)

func writeSARIF(out io.Writer, findings []Finding) error {
	run := sarifRun{Results: []sarifResult{}}
	run.Tool.Driver.Name = "tosagen"
	rules := slices.Concat(Rules, []*Rule{invalid})
	for _, rule := range rules {
		described := sarifRule{ID: rule.ID, Description: sarifText{rule.Purpose}}
		described.Configuration.Level = rule.Severity
		run.Tool.Driver.Rules = append(run.Tool.Driver.Rules, described)
	}
	// In a SARIF message, square brackets make a link.
	plain := strings.NewReplacer("[", `\[`, "]", `\]`).Replace
	for _, f := range findings {
		var at sarifLocation
		at.Physical.Artifact.URI = fileURI(f.Pos.File)
		at.Physical.Region.Line, at.Physical.Region.Column = f.Pos.Line, f.Pos.Column
		run.Results = append(run.Results, sarifResult{f.Rule.ID, slices.Index(rules, f.Rule), f.Rule.Severity, sarifText{plain(f.text())}, []sarifLocation{at}})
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
