package bench

import (
	"testing"

	"github.com/tosagen/tosagen/internal/dev/testenv"
)

// It should take at most 1.5 times the time. Both runs refuse every RESCALE, so the device gets 4,001 pieces. The time
// of the device's own rules counts as that of splitting.
func BenchmarkValidateAndSplit20000Operations(b *testing.B) {
	program, device := build(b), testenv.Root(b, "examples", "backend", "npu.yaml")
	eachNetwork(b, func(b *testing.B, alike int) {
		model := network(b, 20_000, alike)
		refusing := func(flag, value string) *process {
			const wantNo = `"$@"; [ $? = 1 ]`
			return &process{args: []string{"sh", "-c", wantNo, "sh", program, "validate", model, flag, value}}
		}
		split, whole := refusing("--backend", device), refusing("--target", "TOSA-1.0+INT+int16+8k")
		inTurn(b, split, whole)
		b.ReportMetric(median(split.millis)/median(whole.millis), "x-time")
	})
}
