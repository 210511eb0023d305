package diff

import (
	"fmt"
	"io"
	"regexp"
	"strings"

	"github.com/tosagen/tosagen/internal/input/jsonfile"
	"github.com/tosagen/tosagen/internal/tuples/offers"
	"github.com/tosagen/tosagen/spec"
)

// Formats are the names that [Report.Write] takes.
var Formats = []string{"text", "markdown", "json"}

// Write prints the report in one of the [Formats]. JSON always lists every tuple.
func (r *Report) Write(out io.Writer, format string, listAll bool) error {
	var text strings.Builder
	switch format {
	case "json":
		return r.writeJSON(out)
	case "markdown":
		r.writeMarkdown(&text, listAll)
	default:
		r.writeText(&text, listAll)
	}
	_, err := io.WriteString(out, text.String())
	return err
}

func (r *Report) heading() string {
	heading := r.Old + " -> " + r.New
	if r.Target != nil {
		heading += ", for " + r.Target.String()
	}
	return heading
}

func (r *Report) writeText(out *strings.Builder, listAll bool) {
	fmt.Fprintf(out, "%s\n%s\n", r.heading(), strings.Join(r.summary(), "\n"))
	for _, note := range r.Notes {
		fmt.Fprintf(out, "Note: %s.\n", note)
	}
	for _, section := range r.sections(listAll) {
		fmt.Fprintf(out, "\n%s\n", section.title)
		for _, item := range section.items {
			fmt.Fprintf(out, "  %s: %s\n", item.subject, item.message)
			for _, line := range item.details {
				fmt.Fprintf(out, "    %s\n", line)
			}
		}
	}
}

// markdownSyntax is what could start markup, a link, a mention or an emoji. "_" inside a word starts nothing.
var markdownSyntax = regexp.MustCompile("[\\\\`*\\[\\]<>&|~#@$!]|\\b_|_\\b|:\\S")

func escapeMarkdown(text string) string {
	return markdownSyntax.ReplaceAllString(strings.Join(strings.Fields(text), " "), `\$0`)
}

func (r *Report) writeMarkdown(out *strings.Builder, listAll bool) {
	fmt.Fprintf(out, "## %s\n\n%s\n", escapeMarkdown(r.heading()), strings.Join(r.summary(), " "))
	for _, note := range r.Notes {
		fmt.Fprintf(out, "\nNote: %s.\n", escapeMarkdown(note))
	}
	for _, section := range r.sections(listAll) {
		fmt.Fprintf(out, "\n### %s\n\n", section.title)
		for _, item := range section.items {
			fmt.Fprintf(out, "- **%s**: %s\n", escapeMarkdown(item.subject), escapeMarkdown(item.message))
			// Details hold only checked names, and none stands alone on its line, so nothing can end the block.
			if item.details != nil {
				fmt.Fprintf(out, "  ```\n  %s\n  ```\n", strings.Join(item.details, "\n  "))
			}
		}
	}
}

type jsonTuple struct {
	Types []spec.Type   `json:"types"`
	Old   []offers.JSON `json:"old"`
	New   []offers.JSON `json:"new"`
}

type jsonChange struct {
	Class        Class       `json:"class"`
	Experimental bool        `json:"experimental"`
	Kind         string      `json:"kind"`
	Subject      string      `json:"subject"`
	Message      string      `json:"message"`
	File         string      `json:"file,omitempty"`
	Line         int         `json:"line,omitempty"`
	Columns      []string    `json:"columns,omitempty"`
	Tuples       []jsonTuple `json:"tuples,omitempty"`
}

func (r *Report) writeJSON(out io.Writer) error {
	report := struct {
		Format  int          `json:"format"`
		Old     string       `json:"old"`
		New     string       `json:"new"`
		Target  string       `json:"target,omitempty"`
		Fails   bool         `json:"fails"`
		Summary totals       `json:"summary"`
		Notes   []string     `json:"notes,omitempty"`
		Changes []jsonChange `json:"changes"`
	}{Format: 1, Old: r.Old, New: r.New, Fails: r.Fails(), Summary: r.totals(), Notes: r.Notes, Changes: []jsonChange{}}
	if r.Target != nil {
		report.Target = r.Target.String()
	}
	for _, c := range r.Changes {
		change := jsonChange{c.Class, c.Experimental, c.Kind, c.Subject, c.Message, c.Pos.File, c.Pos.Line, c.Columns, nil}
		for _, tuple := range c.Tuples {
			change.Tuples = append(change.Tuples, jsonTuple{append([]spec.Type{}, tuple.Types...), offers.ToJSON(tuple.Old), offers.ToJSON(tuple.New)})
		}
		report.Changes = append(report.Changes, change)
	}
	return jsonfile.Encode(out, report)
}
