package report

import (
	"fmt"
	"io"
	"slices"

	"github.com/tosagen/tosagen/internal/model/judge"
)

type jsonTally struct {
	Operator string `json:"operator"`
	Failing  int    `json:"operations"`
	Total    int    `json:"of"`
}

// refused returns the operators of which a device cannot take some operation, the most often refused first.
func refused(v *judge.Verdict) []jsonTally {
	var list []jsonTally
	for _, tally := range v.Tallies {
		if tally.Failing > 0 {
			list = append(list, jsonTally(tally))
		}
	}
	slices.SortStableFunc(list, func(a, b jsonTally) int { return b.Failing - a.Failing })
	return list
}

func writeRefused(out io.Writer, v *judge.Verdict) {
	list, width := refused(v), 0
	for _, tally := range list {
		width = max(width, len(tally.Operator))
	}
	if list != nil {
		writeLine(out, v.Backend+" cannot take:")
	}
	for _, tally := range list {
		fmt.Fprintf(out, "  %-*s  %d of %d\n", width, tally.Operator, tally.Failing, tally.Total)
	}
}
