package diff

import (
	"fmt"
	"io"
	"strings"

	"github.com/tosagen/tosagen/internal/phrase"
)

// Formats are the names that [Report.Write] takes.
var Formats = []string{"text", "markdown", "asciidoc", "json"}

// Write prints the report in one of the [Formats]. JSON always lists every tuple.
func (r *Report) Write(out io.Writer, format string, listAll bool) error {
	var text strings.Builder
	switch format {
	case "json":
		return r.writeJSON(out)
	case "markdown":
		r.writeDocument(&text, markdown, listAll)
	case "asciidoc":
		r.writeDocument(&text, asciiDoc, listAll)
	default:
		r.writeText(&text, listAll)
	}
	if r.Outdated != nil {
		advice := "To bring the table up to date, give compliance --update " + strings.Join(r.Outdated, ",")
		escape := map[string]func(string) string{"markdown": markdown.text, "asciidoc": asciiDoc.text}[format]
		if escape == nil {
			escape = phrase.OneLine
		}
		fmt.Fprintf(&text, "\n%s\n", escape(advice))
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
		if section.entries != nil {
			fmt.Fprintf(out, "\n%s\n", section.title)
		}
		for _, e := range section.entries {
			fmt.Fprintf(out, "  %s: %s\n", strings.Join(e.subjects, ", "), phrase.OneLine(e.message))
			for _, d := range e.details {
				indent := "    "
				if d.label != "" && d.lines == nil {
					fmt.Fprintf(out, "%s%s\n", indent, d.label)
				} else if d.label != "" {
					fmt.Fprintf(out, "%s%s:\n", indent, d.label)
					indent += "  "
				}
				for _, line := range d.lines {
					fmt.Fprintf(out, "%s%s\n", indent, phrase.OneLine(line))
				}
			}
		}
	}
}
