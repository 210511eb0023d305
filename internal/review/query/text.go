package query

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/tosagen/tosagen/internal/phrase"
)

// abridge lists as many words as fit in a column, and counts the rest.
func abridge(words []string) string {
	const width = 46
	text := strings.Join(words, ", ")
	for kept := min(len(words)-1, width); len(text) > width && kept > 0; kept-- {
		text = fmt.Sprintf("%s, %d more", strings.Join(words[:kept], ", "), len(words)-kept)
	}
	return text
}

func writeTable(out io.Writer, rows [][]string) error {
	var aligned strings.Builder
	table := tabwriter.NewWriter(&aligned, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		fmt.Fprintln(table, strings.Join(row, "\t"))
	}
	err := table.Flush()
	for line := range strings.Lines(aligned.String()) {
		fmt.Fprintln(out, strings.TrimRight(line, " \n"))
	}
	return err
}

// oneLine also drops the control characters that a terminal would obey.
func oneLine(text string) string { return phrase.OneLine(text) }
