package lint

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/tosagen/tosagen/internal/input/jsonfile"
)

// Formats are the names that [Write] takes.
var Formats = []string{"text", "json", "github", "sarif"}

// Write prints the findings in one of the [Formats].
func Write(out io.Writer, format string, findings []Finding) error {
	switch format {
	case "json":
		return writeJSON(out, findings)
	case "sarif":
		return writeSARIF(out, findings)
	}
	line := Finding.String
	if format == "github" {
		line = Finding.annotation
	}
	for _, f := range findings {
		if _, err := fmt.Fprintln(out, line(f)); err != nil {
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

// annotation returns a workflow command of GitHub Actions.
func (f Finding) annotation() string {
	data := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A").Replace
	file := strings.NewReplacer(":", "%3A", ",", "%2C").Replace(data(filepath.ToSlash(f.Pos.File)))
	return fmt.Sprintf("::%s file=%s,line=%d,col=%d,title=%s::%s", f.Rule.Severity, file, f.Pos.Line, f.Pos.Column, f.Rule.ID, data(f.text()))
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
		report.Findings = append(report.Findings, finding{f.Pos.File, f.Pos.Line, f.Pos.Column, f.Rule.Severity, f.key(), f.Message})
	}
	return jsonfile.Encode(out, report)
}
