package bench

import (
	"path/filepath"
	"testing"

	"github.com/tosagen/tosagen/internal/dev/testenv"
)

// BenchmarkLintTimes checks the XML, the pseudocode and the chapters of a checkout. It should take under 1 s.
func BenchmarkLintTimes(b *testing.B) { benchmarkLint(b) }

// BenchmarkLintConditionsTimes also compares the built-in conditions with the pseudocode. It should take under 10 s.
func BenchmarkLintConditionsTimes(b *testing.B) { benchmarkLint(b, "--conditions", "builtin") }

func benchmarkLint(b *testing.B, flags ...string) {
	b.Helper()
	checkout, baseline := testenv.Checkout(b), filepath.Join(b.TempDir(), "baseline.json")
	lint := func(baselineFlag string) *process {
		xml, pseudocode := filepath.Join(checkout, "tosa.xml"), filepath.Join(checkout, "pseudocode")
		args := []string{build(b), "lint", xml, "--pseudocode", pseudocode, baselineFlag, baseline}
		return &process{args: append(args, flags...)}
	}
	lint("--write-baseline").run(b)
	inTurn(b, lint("--baseline"))
}
