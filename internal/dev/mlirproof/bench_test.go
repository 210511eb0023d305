//go:build mlir

package mlirproof

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/tosagen/tosagen/internal/dev/testenv"
)

// network returns 20,000 operations: convolutions with their constants, each followed by a CLAMP and an ADD.
func network(batch string) string {
	const block = `
  %w$ = "tosa.const"() <{values = dense<0.5> : tensor<8x3x3x8xf32>}> : () -> tensor<8x3x3x8xf32>
  %b$ = "tosa.const"() <{values = dense<$.0> : tensor<8xf32>}> : () -> tensor<8xf32>
  %c$ = tosa.conv2d %x$, %w$, %b$, %zero, %zero {acc_type = f32, dilation = array<i64: 1, 1>,
      pad = array<i64: 1, 1, 1, 1>, stride = array<i64: 1, 1>}
      : (IMAGE, tensor<8x3x3x8xf32>, tensor<8xf32>, tensor<1xf32>, tensor<1xf32>) -> IMAGE
  %r$ = tosa.clamp %c$ {min_val = 0.0 : f32, max_val = 6.0 : f32} : (IMAGE) -> IMAGE
  %xNEXT = tosa.add %r$, %x$ : (IMAGE, IMAGE) -> IMAGE`
	const blocks = 20_000 / 5
	var text strings.Builder
	text.WriteString(`module attributes {tosa.target_env = #tosa.target_env<specification_version = "1.1.draft",
    level = "8k", profiles = [pro_fp], extensions = [bf16]>} {
func.func @main(%x0: IMAGE) -> IMAGE {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>`)
	for i := range blocks {
		text.WriteString(strings.NewReplacer("$", strconv.Itoa(i), "NEXT", strconv.Itoa(i+1)).Replace(block))
	}
	fmt.Fprintf(&text, "\n  return %%x%d : IMAGE\n}\n}\n", blocks)
	return strings.ReplaceAll(text.String(), "IMAGE", "tensor<"+batch+"x16x16x8xf32>")
}

// BenchmarkPlugin runs both passes in one process, and reads their times from MLIR's own timers. Ours should take no
// longer than --tosa-validate, even without the checks of strict-op-spec-alignment.
func BenchmarkPlugin(b *testing.B) {
	opt, load := testenv.Program(b, "mlir-opt-22"), buildPlugin(b, "Release")
	timers := regexp.MustCompile(`(?m)^ *([\d.]+) \(.*\) +(?:TosaValidation|\S*(?:.anonymous namespace.::)?TosaCheck)$`)
	for name, batch := range map[string]string{"static": "1", "dynamic": "?"} {
		b.Run(name, func(b *testing.B) {
			model := testenv.WriteFile(b, filepath.Join(b.TempDir(), "model.mlir"), network(batch))
			var millis [2][]float64
			for b.Loop() {
				said, err := exec.CommandContext(b.Context(), opt, load, model, "-o", filepath.Join(b.TempDir(), "out"),
					"--pass-pipeline=builtin.module(tosa-check,tosa-validate)", "--verify-each=false",
					"--mlir-disable-threading", "--mlir-timing").CombinedOutput()
				times := timers.FindAllStringSubmatch(string(said), -1)
				if err != nil || len(times) != len(millis) {
					b.Fatalf("%v: %.2000s", err, said)
				}
				for i, match := range times {
					seconds, _ := strconv.ParseFloat(match[1], 64)
					millis[i] = append(millis[i], 1000*seconds)
				}
			}
			median := func(all []float64) float64 { return slices.Sorted(slices.Values(all))[len(all)/2] }
			b.ReportMetric(median(millis[0]), "tosa-check-ms")
			b.ReportMetric(median(millis[1]), "tosa-validate-ms")
			b.ReportMetric(median(millis[0])/median(millis[1]), "x-tosa-validate")
		})
	}
}
