package diff_test

import (
	"io"
	"testing"
	"time"

	"github.com/tosagen/tosagen/internal/dev/testenv/testspec"
)

// BenchmarkReleaseNotes reports how many times as long the notes take as the loading of both sides.
func BenchmarkReleaseNotes(b *testing.B) {
	var loading, comparing time.Duration
	for b.Loop() {
		start := time.Now()
		before, after := testspec.Load(b, "v1.0.2"), testspec.Load(b, "1.1-2961168")
		loaded := time.Now()
		if err := specs(before, after, nil).Write(io.Discard, "markdown", false); err != nil {
			b.Fatal(err)
		}
		loading, comparing = loading+loaded.Sub(start), comparing+time.Since(loaded)
	}
	b.ReportMetric(float64(comparing)/float64(loading), "x-loading")
}
