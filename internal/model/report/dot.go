package report

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/tosagen/tosagen/internal/model/partition"
	"github.com/tosagen/tosagen/internal/phrase"
)

// WriteDot draws the pieces of a model in Graphviz's language, with the reasons on each operation that falls off the
// device, and the size on each tensor that crosses.
func WriteDot(out io.Writer, r Result) {
	p := r.Partition
	title := dotLabel(`\n`, r.name()+" on "+r.Verdict.Backend, "device: "+deviceShare(p, p.Totals()), estimateNote)
	fmt.Fprintf(out, "digraph {\n  label=%s\n  labelloc=t\n  node [shape=box, style=filled, fillcolor=white]\n", title)
	for i, piece := range p.Pieces {
		heading, colour := fmt.Sprintf("piece %d: %s", i, sideOf(piece)), "mistyrose"
		if piece.Device {
			colour = "lightcyan"
		}
		if piece.Within >= 0 {
			heading += fmt.Sprint(", run by piece ", piece.Within)
		}
		fmt.Fprintf(out, "  subgraph cluster_%d {\n    label=%q\n    labeljust=l\n    bgcolor=%s\n", i, heading, colour)
		for _, n := range piece.Nodes {
			fmt.Fprintf(out, "    n%d [label=%s]\n", n, nodeLabel(&p.Nodes[n]))
		}
		fmt.Fprintln(out, "  }")
	}
	for _, edge := range slices.Compact(slices.Clone(p.Edges)) {
		fmt.Fprintf(out, "  n%d -> n%d", edge.From, edge.To)
		if edge.Crossing >= 0 {
			crossing := p.Crossings[edge.Crossing]
			label := dotLabel(`\n`, crossing.Name, crossing.Type, byteWords(crossing.Bytes))
			fmt.Fprintf(out, " [label=%s, penwidth=2]", label)
		}
		fmt.Fprintln(out)
	}
	fmt.Fprintln(out, "}")
}

func nodeLabel(node *partition.Node) string {
	place := node.Place.Layer
	if place == "" {
		place = placeWords(node.Place)
	}
	lines := []string{node.Operator, place}
	for _, reason := range node.Reasons {
		lines = append(lines, ruleWords(reason.Rule)+": "+reason.Message)
	}
	return dotLabel(`\l`, lines...)
}

// dotEscapes keeps Graphviz from reading an escape, such as \N for the node's name, or an entity into a text.
var dotEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;")

// dotLabel returns lines of any text as a quoted string, each with an ending that aligns it. Graphviz refuses a string
// of more than 16 KB, so long lines and many lines are cut short.
func dotLabel(ending string, lines ...string) string {
	const longest, most = 240, 12
	if len(lines) > most {
		lines = append(lines[:most-1:most-1], "…")
	}
	var label strings.Builder
	for _, line := range lines {
		letters := []rune(phrase.Printable(line))
		if len(letters) > longest {
			letters = append(letters[:longest], '…')
		}
		label.WriteString(dotEscapes.Replace(string(letters)) + ending)
	}
	return `"` + label.String() + `"`
}
