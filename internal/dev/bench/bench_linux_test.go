package bench

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/tosagen/tosagen/internal/dev/testenv"
)

// process is one command line, with what its runs have cost.
type process struct {
	args        []string
	refused     bool // it is to exit 1, and name a limit
	millis, mbs []float64
}

func (p *process) run(b *testing.B) {
	b.Helper()
	cmd := exec.Command(p.args[0], p.args[1:]...)
	var stderr strings.Builder
	cmd.Stderr = &stderr
	start := time.Now()
	err := cmd.Run()
	p.millis = append(p.millis, time.Since(start).Seconds()*1000)
	if p.refused != (err != nil) || p.refused && !strings.Contains(stderr.String(), "limit of") {
		b.Fatalf("%s: %v: %.300s", cmd, err, &stderr)
	}
	// Linux counts this process's own peak too, so the inputs here are built in as little memory as can be.
	p.mbs = append(p.mbs, float64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)/1024)
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

// inTurn runs the processes one after the other, again and again, so that all meet the same noise. Their first
// runs, which write the output, do not count.
func inTurn(b *testing.B, processes ...*process) {
	b.Helper()
	for _, p := range processes {
		p.run(b)
		p.millis, p.mbs = nil, nil
	}
	for b.Loop() {
		for _, p := range processes {
			p.run(b)
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(processes[0].millis), "ms")
	b.ReportMetric(slices.Max(processes[0].mbs), "peak-MB")
}

func build(b *testing.B) string {
	b.Helper()
	b.Setenv("CGO_ENABLED", "0")
	program := filepath.Join(b.TempDir(), "tosagen")
	testenv.Run(b, testenv.Root(b), "go", "build", "-trimpath", "-o", program, "./cmd/tosagen")
	return program
}

// eachJob runs a benchmark for each of the two main jobs. job returns its process for an XML file.
func eachJob(b *testing.B, run func(b *testing.B, job func(xml string) *process)) {
	b.Helper()
	program, xsd := build(b), testenv.Corpus(b, "1.1-2961168", "tosa.xsd")
	for _, args := range [][]string{{"adoc", "--profile", "--outdir"}, {"compliance", "--lang", "cpp", "-o"}} {
		b.Run(args[0], func(b *testing.B) {
			run(b, func(xml string) *process {
				return &process{args: slices.Concat([]string{program}, args, []string{filepath.Join(b.TempDir(), "out"), "--xml", xml, "--xsd", xsd})}
			})
		})
	}
}

func upstream(b *testing.B) string { return testenv.Corpus(b, "1.1-2961168", "tosa.xml") }

func BenchmarkAgainstXmllint(b *testing.B) {
	eachJob(b, func(b *testing.B, job func(string) *process) {
		ours := job(upstream(b))
		yardstick := &process{args: []string{testenv.Program(b, "xmllint"), "--noout", "--schema", strings.TrimSuffix(upstream(b), "xml") + "xsd", upstream(b)}}
		inTurn(b, ours, yardstick)
		b.ReportMetric(median(yardstick.millis), "xmllint-ms")
		b.ReportMetric(median(ours.millis)/median(yardstick.millis), "x-xmllint")
	})
}

// withOperators writes upstream's file with other operators. The schema lets an operator have any name.
func withOperators(b *testing.B, replace func(operators string) string) string {
	b.Helper()
	head, rest, _ := strings.Cut(testenv.ReadFile(b, upstream(b)), "<operators>")
	operators, tail, _ := strings.Cut(rest, "</operators>")
	return testenv.WriteFile(b, filepath.Join(b.TempDir(), "tosa.xml"), head+"<operators>"+replace(operators)+"</operators>"+tail)
}

func BenchmarkTenTimesTheOperators(b *testing.B) {
	eachJob(b, func(b *testing.B, job func(string) *process) {
		once, tenfold := job(upstream(b)), job(withOperators(b, func(operators string) string {
			var all strings.Builder
			for i := range 10 {
				all.WriteString(strings.ReplaceAll(operators, "</name>", fmt.Sprintf("_%d</name>", i)))
			}
			return all.String()
		}))
		inTurn(b, tenfold, once)
		b.ReportMetric(median(tenfold.millis)/median(once.millis), "x-time")
		b.ReportMetric(median(tenfold.mbs)/median(once.mbs), "x-memory")
	})
}

// withTuples writes a file whose one row stands for 10 to the power of width tuples, of which no two are alike.
func withTuples(b *testing.B, width int) string {
	b.Helper()
	var arguments, types, bindings string
	for _, symbol := range []string{"in_t", "weight_t", "out_t", "in_zp_t", "weight_zp_t", "acc_t"}[:width] {
		arguments += fmt.Sprintf(`<argument category="input" name="%s" type="tensor_t" shape="[1]" tensor-element-type="%s">`+
			`<description>One</description><rank min="1" max="1"/></argument>`, strings.TrimSuffix(symbol, "_t"), symbol)
		types, bindings = types+`<type name="`+symbol+`"/>`, bindings+`<type_bind type="`+symbol+`" set="S"/>`
	}
	return withOperators(b, func(operators string) string {
		return regexp.MustCompile(`<operatorgroup [^>]*>`).FindString(operators) + `<operator><name>WIDE</name><arguments>` + arguments +
			`</arguments><types>` + types + `</types><typesupport mode="all" version_added="1.1"><op_profile name="PRO-FP" and_name="DEDUCE-EXT"/>` +
			`<type_set name="S" values="bool_t i4_t i8_t i16_t i32_t i64_t fp16_t bf16_t fp32_t fp8e4m3_t"/>` + bindings + `</typesupport></operator></operatorgroup>`
	})
}

func Benchmark100000Tuples(b *testing.B) {
	eachJob(b, func(b *testing.B, job func(string) *process) { inTurn(b, job(withTuples(b, 5))) })
}

func BenchmarkRefusal(b *testing.B) {
	program := build(b)
	shell := func(script string) string {
		dir := b.TempDir()
		testenv.Run(b, dir, "sh", "-c", "{ "+script+"; } >tosa.xml")
		return filepath.Join(dir, "tosa.xml")
	}
	for _, input := range [][2]string{
		{"size", shell(`echo '<tosa>'; yes '<enum/>' | head -c 100000000`)},
		{"depth", shell(`yes '<a>' | head -c 30000000`)},
		{"elements", shell(`echo '<tosa>'; yes '<a b="c"/>' | head -c 30000000`)},
		{"tuples", withTuples(b, 6)},
	} {
		b.Run(input[0], func(b *testing.B) {
			inTurn(b, &process{args: []string{program, "adoc", "--outdir", b.TempDir(), "--xml", input[1]}, refused: true})
		})
	}
}
