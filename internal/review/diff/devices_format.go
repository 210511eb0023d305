package diff

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/tosagen/tosagen/internal/phrase"
)

// Write prints the report in one of the [Formats].
func (r *DeviceReport) Write(out io.Writer, format string) error {
	if format == "json" {
		return r.writeJSON(out)
	}
	m := map[string]markup{"markdown": markdown, "asciidoc": asciiDoc, "text": plainText}[format]
	var text strings.Builder
	fmt.Fprintf(&text, "%s%s\n", m.title, m.text(r.Old+" -> "+r.New))
	for _, note := range r.Notes {
		fmt.Fprintf(&text, "\nNote: %s.", m.text(note))
	}
	if r.Notes != nil {
		text.WriteString("\n")
	}
	if r.Changes == nil {
		text.WriteString("\nThey take the same types, and no operation at a bound of either tells them apart.\n")
	}
	r.writeSection(&text, m, Breaking, "No longer accepted")
	r.writeSection(&text, m, Additive, "Newly accepted")
	_, err := io.WriteString(out, text.String())
	return err
}

var plainText = markup{bullets: [3]string{"  ", "    "}, text: phrase.OneLine, code: phrase.OneLine}

// writeSection gives the operators that share a change one entry. Of a rule it shows the first example.
func (r *DeviceReport) writeSection(out *strings.Builder, m markup, class Class, title string) {
	var entries []DeviceChange
	var operators [][]string
	for _, c := range r.Changes {
		if c.Class != class {
			continue
		}
		i := slices.IndexFunc(entries, func(e DeviceChange) bool {
			return e.Message == c.Message && (c.Kind == "rule" || slices.Equal(e.Examples, c.Examples))
		})
		if i < 0 {
			i, entries, operators = len(entries), append(entries, c), append(operators, nil)
		}
		operators[i] = append(operators[i], c.Operator)
	}
	if entries != nil {
		fmt.Fprintf(out, "\n%s%s\n\n", m.heading, title)
	}
	for i, e := range entries {
		fmt.Fprintf(out, "%s%s\n", m.bullets[0], m.text(strings.Join(operators[i], ", ")+": "+e.Message))
		for _, example := range e.Examples {
			fmt.Fprintf(out, "%s%s\n", m.bullets[1], m.code(example))
		}
	}
}

func (r *DeviceReport) writeJSON(out io.Writer) error {
	encoder := json.NewEncoder(out)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(struct {
		Format  int            `json:"format"`
		Old     string         `json:"old"`
		New     string         `json:"new"`
		Fails   bool           `json:"fails"`
		Notes   []string       `json:"notes,omitempty"`
		Changes []DeviceChange `json:"changes"`
	}{1, r.Old, r.New, r.Fails(), r.Notes, append([]DeviceChange{}, r.Changes...)})
}
