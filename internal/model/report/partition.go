package report

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/tosagen/tosagen/internal/model/partition"
	"github.com/tosagen/tosagen/internal/phrase"
)

// estimateNote goes with every partition that people read.
const estimateNote = "an estimate of what a partitioner would do; constants are not counted"

// mostListed is how many crossings, rules or operators the text names.
const mostListed = 5

func writePartition(out io.Writer, p *partition.Partition) {
	if p == nil || len(p.Nodes) == 0 {
		return
	}
	totals := p.Totals()
	fmt.Fprintf(out, "How it splits (%s):\n  device    %s\n", estimateNote, deviceShare(p, totals))
	if totals.DeviceOperations == len(p.Nodes) {
		return
	}
	onHost := phrase.Count(len(p.Nodes)-totals.DeviceOperations, "operation")
	fmt.Fprintf(out, "  host      %s, in %s\n", onHost, phrase.Count(len(p.Pieces)-totals.DevicePieces, "piece"))
	writeCrossings(out, p, totals)
	fmt.Fprintln(out, "The rules that cost most:")
	for _, cost := range p.Costs[:min(len(p.Costs), mostListed)] {
		writeLine(out, "  "+costWords(cost))
	}
	if rest := len(p.Costs) - mostListed; rest > 0 {
		fmt.Fprintf(out, "  and %s\n", phrase.Count(rest, "more rule"))
	}
}

// deviceShare returns "88 of 92 operations (95%), in 2 pieces". Only all of them are 100%.
func deviceShare(p *partition.Partition, totals partition.Totals) string {
	return fmt.Sprintf("%d of %s (%d%%), in %s", totals.DeviceOperations, phrase.Count(len(p.Nodes), "operation"),
		100*totals.DeviceOperations/max(len(p.Nodes), 1), phrase.Count(totals.DevicePieces, "piece"))
}

func writeCrossings(out io.Writer, p *partition.Partition, totals partition.Totals) {
	fmt.Fprintf(out, "  crossing  %s, %s\n", phrase.Count(len(p.Crossings), "tensor"), totalWords(p, totals))
	largest := slices.Clone(p.Crossings)
	slices.SortStableFunc(largest, func(a, b partition.Crossing) int { return cmp.Compare(b.Bytes, a.Bytes) })
	for _, crossing := range largest[:min(len(largest), mostListed)] {
		writeLine(out, fmt.Sprintf("    to the %-6s  %s  %s  %s",
			sideOf(p.Pieces[crossing.To]), crossing.Name, crossing.Type, byteWords(crossing.Bytes)))
	}
	if rest := len(largest) - mostListed; rest > 0 {
		fmt.Fprintf(out, "    and %d more\n", rest)
	}
}

// totalWords returns the size of all crossings: "64 bytes", "64 bytes and 2 of unknown size" or "size unknown".
func totalWords(p *partition.Partition, totals partition.Totals) string {
	switch totals.UnknownSizes {
	case 0:
		return byteWords(totals.KnownBytes)
	case len(p.Crossings):
		return byteWords(partition.UnknownBytes)
	}
	return fmt.Sprintf("%s and %d of unknown size", byteWords(totals.KnownBytes), totals.UnknownSizes)
}

func sideOf(piece partition.Piece) string {
	if piece.Device {
		return "device"
	}
	return "host"
}

func byteWords(count int64) string {
	switch count {
	case partition.UnknownBytes:
		return "size unknown"
	case 1:
		return "1 byte"
	}
	return fmt.Sprint(count, " bytes")
}

// costWords returns "3 operations (CAST, SIGMOID), 2 by this rule alone: types: requires FP".
func costWords(cost partition.Cost) string {
	operators := strings.Join(cost.Operators[:min(len(cost.Operators), mostListed)], ", ")
	if len(cost.Operators) > mostListed {
		operators += ", …"
	}
	text := fmt.Sprintf("%s (%s)", phrase.Count(cost.Operations, "operation"), operators)
	if cost.Alone < cost.Operations {
		text += fmt.Sprintf(", %d by this rule alone", cost.Alone)
	}
	return text + ": " + ruleWords(cost.Rule) + ": " + cmp.Or(cost.Rule.Text, cost.Message)
}

func ruleWords(rule partition.Rule) string { return strings.TrimSpace(rule.Kind + " " + rule.Name) }

type (
	jsonPartition struct {
		Operations       int            `json:"operations"`
		DeviceOperations int            `json:"deviceOperations"`
		Pieces           []jsonPiece    `json:"pieces"`
		Crossings        []jsonCrossing `json:"crossings"`
		Rules            []jsonCost     `json:"rules"`
	}
	jsonPiece struct {
		Device     bool      `json:"device"`
		Operations int       `json:"operations"`
		Within     *int      `json:"within,omitempty"`
		First      jsonPlace `json:"first"`
	}
	jsonCrossing struct {
		Tensor string `json:"tensor"`
		Type   string `json:"type"`
		Bytes  *int64 `json:"bytes"`
		From   int    `json:"from"`
		To     int    `json:"to"`
	}
	jsonCost struct {
		Rule       string   `json:"rule"`
		Condition  string   `json:"condition,omitempty"`
		Reason     string   `json:"reason"`
		Operators  []string `json:"operators"`
		Operations int      `json:"operations"`
		Alone      int      `json:"alone"`
	}
)

func newJSONPartition(p *partition.Partition) *jsonPartition {
	if p == nil {
		return nil
	}
	j := &jsonPartition{len(p.Nodes), p.Totals().DeviceOperations, []jsonPiece{}, []jsonCrossing{}, []jsonCost{}}
	for _, piece := range p.Pieces {
		entry := jsonPiece{Device: piece.Device, Operations: len(piece.Nodes)}
		entry.First = jsonPlace(p.Nodes[piece.Nodes[0]].Place)
		if piece.Within >= 0 {
			entry.Within = &piece.Within
		}
		j.Pieces = append(j.Pieces, entry)
	}
	for _, crossing := range p.Crossings {
		entry := jsonCrossing{Tensor: crossing.Name, Type: crossing.Type, From: crossing.From, To: crossing.To}
		if crossing.Bytes != partition.UnknownBytes {
			entry.Bytes = &crossing.Bytes
		}
		j.Crossings = append(j.Crossings, entry)
	}
	for _, cost := range p.Costs {
		reason := phrase.Printable(cmp.Or(cost.Rule.Text, cost.Message))
		j.Rules = append(j.Rules,
			jsonCost{cost.Rule.Kind, cost.Rule.Name, reason, cost.Operators, cost.Operations, cost.Alone})
	}
	return j
}
