package bench

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tosagen/tosagen/internal/dev/testenv"
)

// writeModel writes a file piece by piece, so that this process stays small.
func writeModel(b *testing.B, name string, write func(out io.Writer)) string {
	b.Helper()
	file, err := os.Create(filepath.Join(b.TempDir(), name))
	if err != nil {
		b.Fatal(err)
	}
	out := bufio.NewWriter(file)
	write(out)
	if err := errors.Join(out.Flush(), file.Close()); err != nil {
		b.Fatal(err)
	}
	return file.Name()
}

// layer is a quantized convolution with a ReLU, whose numbers are: its name, that of its input, and its width.
const layer = `
  %%w%[1]d = "tosa.const"() <{values = dense<"0x0102030405060708090A0B0C0D0E0F10"> : tensor<4x1x1x4xi8>}> : ` +
	`() -> tensor<4x1x1x4xi8>
  %%b%[1]d = "tosa.const"() <{values = dense<[%[1]d, -291, 2269, 15]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %%c%[1]d = tosa.conv2d %%x%[2]d, %%w%[1]d, %%b%[1]d, %%zero8, %%zero8 {acc_type = i32, ` +
	`dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, %[5]d>, stride = array<i64: 1, 1>} : ` +
	`(tensor<1x8x%[3]dx4xi8>, tensor<4x1x1x4xi8>, tensor<4xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x8x%[4]dx4xi32>
  %%r%[1]d = tosa.rescale %%c%[1]d, %%multiplier, %%shift, %%zero32, %%zero8 {input_unsigned = false, ` +
	`output_unsigned = false, per_channel = false, rounding_mode = DOUBLE_ROUND, scale32 = true} : ` +
	`(tensor<1x8x%[4]dx4xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<1x8x%[4]dx4xi8>
  %%x%[1]d = tosa.clamp %%r%[1]d {max_val = 127 : i8, min_val = 0 : i8} : ` +
	`(tensor<1x8x%[4]dx4xi8>) -> tensor<1x8x%[4]dx4xi8>`

// network writes a chain of layers. After each run of that many alike, the tensors grow, so that no verdict carries
// over.
func network(b *testing.B, operations, alike int) string {
	b.Helper()
	const operationsInLayer = 5
	return writeModel(b, "network.mlir", func(out io.Writer) {
		_, _ = io.WriteString(out, `func.func @main(%x0: tensor<1x8x8x4xi8>) {
  %zero8 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %zero32 = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %multiplier = "tosa.const"() <{values = dense<1073741824> : tensor<1xi32>}> : () -> tensor<1xi32>
  %shift = "tosa.const"() <{values = dense<35> : tensor<1xi8>}> : () -> tensor<1xi8>`)
		for i := range operations / operationsInLayer {
			before, after := 8+i/alike, 8+(i+1)/alike
			fmt.Fprintf(out, layer, i+1, i, before, after, after-before)
		}
		fmt.Fprint(out, "\n  return\n}\n")
	})
}

// eachNetwork runs a benchmark on layers that repeat as in a real network, and on the worst case, in which none does.
func eachNetwork(b *testing.B, run func(b *testing.B, alike int)) {
	b.Helper()
	b.Run("repeating", func(b *testing.B) { run(b, 40) })
	b.Run("distinct", func(b *testing.B) { run(b, 1) })
}

func validate(program, model string) *process {
	return &process{args: []string{program, "validate", model}}
}

func againstMLIR(b *testing.B, program, model string) {
	b.Helper()
	ours := validate(program, model)
	theirs := &process{args: []string{
		testenv.Program(b, "mlir-opt-22"), model, "-o", os.DevNull,
		"--tosa-attach-target=profiles=pro_int,pro_fp extensions=doubleround", "--tosa-validate",
	}}
	inTurn(b, ours, theirs)
	b.ReportMetric(median(theirs.millis), "mlir-ms")
	b.ReportMetric(median(theirs.millis)/median(ours.millis), "x-faster")
}

// It should be at least 2.5 times as fast.
func BenchmarkValidateMobileNet(b *testing.B) {
	againstMLIR(b, build(b), testenv.Models(b, "networks", "mobilenet-i8.mlir"))
}

// It should be at least 8 times as fast.
func BenchmarkValidate20000Operations(b *testing.B) {
	program := build(b)
	eachNetwork(b, func(b *testing.B, alike int) { againstMLIR(b, program, network(b, 20_000, alike)) })
}

// BenchmarkValidateAgainstBaseline runs in turn with the binary that TOSAGEN_BASELINE names, such as the last release.
// On these models, whose shapes are all known, it should take at most 1.1 times the time.
func BenchmarkValidateAgainstBaseline(b *testing.B) {
	baseline := os.Getenv("TOSAGEN_BASELINE")
	if baseline == "" {
		b.Skip("set TOSAGEN_BASELINE to another build of tosagen")
	}
	program := build(b)
	compare := func(b *testing.B, model string) {
		b.Helper()
		ours, theirs := validate(program, model), validate(baseline, model)
		inTurn(b, ours, theirs)
		b.ReportMetric(median(theirs.millis), "baseline-ms")
		b.ReportMetric(median(ours.millis)/median(theirs.millis), "x-baseline")
	}
	for _, name := range []string{"mobilenet-i8.mlir", "mobilenet-i8.tosa"} {
		b.Run(name, func(b *testing.B) { compare(b, testenv.Models(b, "networks", name)) })
	}
	eachNetwork(b, func(b *testing.B, alike int) { compare(b, network(b, 20_000, alike)) })
}

// It should take at most 11 times the time.
func BenchmarkValidateTenfold(b *testing.B) {
	program := build(b)
	eachNetwork(b, func(b *testing.B, alike int) {
		tenfold, once := validate(program, network(b, 200_000, alike)), validate(program, network(b, 20_000, alike))
		inTurn(b, tenfold, once)
		b.ReportMetric(median(tenfold.millis)/median(once.millis), "x-time")
	})
}

const gigabyte = 1 << 30

// withWeights writes a file that has a gigabyte of weights, each spelled alike, between a start and an end.
func withWeights(b *testing.B, start, weight, end string) string {
	b.Helper()
	const inChunk = 1 << 16
	return writeModel(b, "weights", func(out io.Writer) {
		fmt.Fprint(out, start)
		chunk := strings.Repeat(weight, inChunk)
		for range gigabyte / inChunk {
			fmt.Fprint(out, chunk)
		}
		fmt.Fprint(out, end)
	})
}

// flatbufferStart returns a flatbuffer whose one constant claims the gigabyte that follows.
func flatbufferStart(b *testing.B) string {
	b.Helper()
	dir := b.TempDir()
	source := testenv.WriteFile(b, filepath.Join(dir, "m.json"), `{version: {_major: 1, _minor: 0, _draft: false},
		regions: [{blocks: [{operators: [{op: CONST, outputs: ["w"]}],
		tensors: [{name: "w", type: INT8, shape: [32768, 32768], data: [68, 65, 84, 65]}]}]}]}`)
	testenv.Run(b, dir, testenv.Program(b, "flatc"), "--binary", testenv.Models(b, "schema", "tosa_1.0.fbs"), source)
	vector := func(length uint32) string { return string(binary.LittleEndian.AppendUint32(nil, length)) + "DATA" }
	return testenv.Edit(b, testenv.ReadFile(b, filepath.Join(dir, "m.tosa")), vector(4), vector(gigabyte))
}

// Each should take under 100 MB, and the flatbuffer under 0.2 s.
func BenchmarkValidateGigabyte(b *testing.B) {
	const (
		constant = `%w = "tosa.const"() <{values = `
		types    = ` : tensor<32768x32768xi8>}> : () -> tensor<32768x32768xi8>`
		resource = `{-# dialect_resources: {builtin: {w: "0x01000000`
	)
	program := build(b)
	for _, form := range []struct{ name, start, weight, end string }{
		{"tosa", flatbufferStart(b), "\x7f", ""},
		{"hex", constant + `dense<"0x`, "7F", `">` + types},
		{"resource", constant + "dense_resource<w>" + types + resource, "7F", `"}} #-}`},
	} {
		b.Run(form.name, func(b *testing.B) {
			inTurn(b, validate(program, withWeights(b, form.start, form.weight, form.end)))
		})
	}
}
