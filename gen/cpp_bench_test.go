package gen_test

import (
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/tosagen/tosagen/gen"
	"github.com/tosagen/tosagen/internal/dev/testenv"
	"github.com/tosagen/tosagen/spec"
)

var benchedCPP = []cppBuild{{"g++", []string{"-O2"}}, {"clang++-22", []string{"-O2"}}}

func BenchmarkCompileTheHeader(b *testing.B) {
	dir := cppFolder(b, load(b, spec.BuiltinName), gen.Options{})
	for _, build := range benchedCPP {
		for _, source := range []string{"use.cpp", "conv2d.cpp"} {
			b.Run(build.compiler+"/"+source, func(b *testing.B) {
				var object string
				for b.Loop() {
					object = build.with("-c").run(b, dir, source)
				}
				b.ReportMetric(float64(len(must(b)(os.ReadFile(object))))/1000, "KB-object")
			})
		}
	}
}

func BenchmarkCPPLegalConv2D(b *testing.B) {
	dir := cppFolder(b, load(b, spec.BuiltinName), gen.Options{})
	for _, build := range benchedCPP {
		b.Run(build.compiler, func(b *testing.B) {
			reportMedian(b, build.run(b, dir, "bench_conv2d.cpp", "conv2d.cpp"))
		})
	}
}

// BenchmarkCPPInferConv2D runs inference and the check in turn. Their ratio should be at most 2.
func BenchmarkCPPInferConv2D(b *testing.B) {
	dir := cppFolder(b, load(b, spec.BuiltinName), gen.Options{})
	for _, build := range benchedCPP {
		b.Run(build.compiler, func(b *testing.B) {
			reportMedianAs(b, "infer/check", build.run(b, dir, "bench_infer.cpp", "conv2d.cpp"))
		})
	}
}

// BenchmarkCPPAgainstBaseline compiles and runs the check of a CONV2D in turn with that of the header which the binary
// in TOSAGEN_BASELINE generates.
func BenchmarkCPPAgainstBaseline(b *testing.B) {
	baseline := os.Getenv("TOSAGEN_BASELINE")
	if baseline == "" {
		b.Skip("set TOSAGEN_BASELINE to another build of tosagen")
	}
	ours, theirs := cppFolder(b, load(b, spec.BuiltinName), gen.Options{}), b.TempDir()
	testenv.Run(b, theirs, baseline, "compliance", "--lang", "cpp", "--standalone", "-o", "tosa.h")
	for _, build := range benchedCPP {
		b.Run(build.compiler+"/compile", func(b *testing.B) {
			reportMedianRatio(b, ours, theirs, func(dir string) float64 {
				args := build.with("-c").arguments(b, "conv2d.cpp")
				cmd := exec.CommandContext(b.Context(), testenv.Program(b, build.compiler), args...)
				if cmd.Dir = dir; cmd.Run() != nil {
					b.Fatal("the header does not compile")
				}
				return cmd.ProcessState.UserTime().Seconds()
			})
		})
		b.Run(build.compiler+"/check", func(b *testing.B) {
			sources := []string{"bench_conv2d.cpp", "conv2d.cpp"}
			ourProgram, theirProgram := build.run(b, ours, sources...), build.run(b, theirs, sources...)
			reportMedianRatio(b, ourProgram, theirProgram, func(program string) float64 {
				time, err := strconv.ParseFloat(strings.TrimSpace(testenv.Run(b, "", program)), 64)
				if err != nil {
					b.Fatal(err)
				}
				return time
			})
		})
	}
}

func reportMedianRatio(b *testing.B, ours, theirs string, measure func(string) float64) {
	var ratios []float64
	for b.Loop() {
		ratios = append(ratios, measure(ours)/measure(theirs))
	}
	slices.Sort(ratios)
	b.ReportMetric(ratios[len(ratios)/2], "ours/baseline")
}
