package lint

import (
	"fmt"
	"io"
	"strings"

	"github.com/tosagen/tosagen/internal/input/jsonfile"
	"github.com/tosagen/tosagen/internal/review/findings"
)

// Formats are the names that [Write] takes.
var Formats = []string{"text", "json", "github", "sarif"}

// Write prints the findings in one of the [Formats]. text is that of [findings.Report].
func Write(out io.Writer, format string, found []Finding, text func(file string) []byte) error {
	switch format {
	case "json":
		return writeJSON(out, found)
	case "github":
		return newReport(found, text).WriteGitHub(out)
	case "sarif":
		return newReport(found, text).WriteSARIF(out)
	}
	for _, f := range found {
		if _, err := fmt.Fprintln(out, f); err != nil {
			return err
		}
	}
	return nil
}

// String returns "file:line:col: severity: OPERATOR: message [rule]".
func (f Finding) String() string {
	return fmt.Sprintf("%s: %s: %s [%s]", f.Pos, f.Rule.Severity, f.text(), f.Rule.ID)
}

func (f Finding) text() string {
	message := strings.Join(strings.Fields(f.Message), " ")
	if f.Operator == "" {
		return message
	}
	return f.Operator + ": " + message
}

func newReport(found []Finding, text func(file string) []byte) findings.Report {
	describe := func(rule *Rule, help string) findings.Rule {
		return findings.Rule{ID: rule.ID, Severity: string(rule.Severity), Purpose: rule.Purpose, Help: help}
	}
	report := findings.Report{Text: text}
	for _, rule := range Rules {
		help := fmt.Sprintf("Correct the file, or accept the finding with --ignore %s or --write-baseline.", rule.ID)
		report.Rules = append(report.Rules, describe(rule, help))
	}
	report.Rules = append(report.Rules, describe(invalid, "Correct the file; no other rule runs until it loads."))
	for _, f := range found {
		report.Findings = append(report.Findings, findings.Finding{Rule: f.Rule.ID, Pos: f.Pos, Message: f.text()})
	}
	return report
}

func writeJSON(out io.Writer, findings []Finding) error {
	type finding struct {
		File     string   `json:"file"`
		Line     int      `json:"line"`
		Column   int      `json:"column"`
		Severity Severity `json:"severity"`
		baselineKey
		Message string `json:"message"`
	}
	report := struct {
		Format   int       `json:"format"`
		Findings []finding `json:"findings"`
	}{1, []finding{}}
	for _, f := range findings {
		report.Findings = append(report.Findings,
			finding{f.Pos.File, f.Pos.Line, f.Pos.Column, f.Rule.Severity, f.key(), f.Message})
	}
	return jsonfile.Encode(out, report)
}
