package bench

import (
	"path/filepath"
	"testing"

	"github.com/tosagen/tosagen/internal/dev/testenv"
)

// BenchmarkLintTimes checks the XML, the pseudocode and the chapters of a checkout. It should take under 100 ms.
func BenchmarkLintTimes(b *testing.B) {
	checkout, baseline := testenv.Checkout(b), filepath.Join(b.TempDir(), "baseline.json")
	lint := func(baselineFlag string) *process {
		xml, pseudocode := filepath.Join(checkout, "tosa.xml"), filepath.Join(checkout, "pseudocode")
		return &process{args: []string{build(b), "lint", xml, "--pseudocode", pseudocode, baselineFlag, baseline}}
	}
	lint("--write-baseline").run(b)
	inTurn(b, lint("--baseline"))
}
