package report

import (
	"testing"

	"github.com/tosagen/tosagen/internal/model/partition"
)

func TestCrossingsOfUnknownSizeAreNotZeroBytes(t *testing.T) {
	known, unknown := partition.Crossing{Bytes: 8}, partition.Crossing{Bytes: partition.UnknownBytes}
	for want, crossings := range map[string][]partition.Crossing{
		"0 bytes":                       nil,
		"16 bytes":                      {known, known},
		"8 bytes and 1 of unknown size": {unknown, known},
		"size unknown":                  {unknown, unknown},
	} {
		p := &partition.Partition{Crossings: crossings}
		if got := totalWords(p, p.Totals()); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
