package bench

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/tosagen/tosagen/internal/dev/testenv/testspec"
	"github.com/tosagen/tosagen/spec"
)

// everyExtension returns the target of a version that has all profiles and extensions.
func everyExtension(s *spec.Spec, version spec.Version) string {
	target := &spec.Target{Version: version, Level: "8K"}
	for _, profile := range s.Profiles {
		target.Profiles = append(target.Profiles, profile.Name)
	}
	for _, extension := range s.Extensions {
		target.Extensions = append(target.Extensions, extension.Name)
	}
	return target.String()
}

// On two cores, the suite of 1.0 should take under 5 s and 300 MB, and that of 1.1 under 20 s. Every run writes all
// its files into a new folder.
func BenchmarkTestSuite(b *testing.B) {
	const released = "TOSA-1.0+INT+FP+int16+int4+bf16+fp8e4m3+fp8e5m2+fft+variable+controlflow+dynamic" +
		"+doubleround+inexactround+8k"
	program, builtin := build(b), testspec.Load(b, spec.BuiltinName)
	for _, suite := range []struct{ name, target string }{
		{"1.0", released}, {"1.1", everyExtension(builtin, builtin.Version)},
	} {
		for _, form := range [][]string{{"--lang", "mlir", "--mlir", "main"}, {"--lang", "tosa"}} {
			b.Run(suite.name+"-"+form[1], func(b *testing.B) {
				dir := filepath.Join(b.TempDir(), "suite")
				args := []string{program, "tests", "--xml", "builtin", "--target", suite.target, "--outdir", dir}
				generate := &process{args: append(args, form...)}
				for b.Loop() {
					generate.run(b)
					if err := os.RemoveAll(dir); err != nil {
						b.Fatal(err)
					}
				}
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(median(generate.millis), "ms")
				b.ReportMetric(median(generate.mbs), "peak-MB")
			})
		}
	}
}
