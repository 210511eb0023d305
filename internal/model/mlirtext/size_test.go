package mlirtext

import (
	"fmt"
	"strings"
	"testing"
)

// weightForms are the ways to write count weights: a start with the count, a text for each weight but the last, an end.
var weightForms = []struct{ name, start, each, end string }{
	{"hex", `tosa.const values(dense<"0x`, "7f", `7F"> : tensor<%dxi8>) : () -> ()`},
	{"list", "tosa.const values(dense<[", "-17, ", "1]> : tensor<%dxi8>) : () -> ()"},
	{"lists", "tosa.const values(dense<[", "[1.5e-01], ", "[1.0]]> : tensor<%dx1xf32>) : () -> ()"},
	{
		"resource", `{-# dialect_resources: {builtin: {r: "0x01000000`, "7F",
		`7F"}} #-} tosa.const values(dense_resource<r> : tensor<%dxi8>) : () -> ()`,
	},
	{"foreign", `a.b dense<"0x`, "7F", `"> tosa.const values(dense<1> : tensor<%dxi8>) : () -> ()`},
}

func TestWeightsAreNotKept(t *testing.T) {
	const count = 1 << 20
	for _, form := range weightForms {
		text := form.start + strings.Repeat(form.each, count-1) + fmt.Sprintf(form.end, count)
		size := allocated(func() {
			model := mustRead(t, text)
			weights := model.Globals[len(model.Globals)-1].Attributes[0].Constant
			if weights.Elided || weights.Stored != weights.Needed || !weights.Splat && weights.Stored != count {
				t.Errorf("%s: the weights are %+v", form.name, weights)
			}
		})
		if size > count/4 {
			t.Errorf("%s: %d weights allocate %d bytes", form.name, count, size)
		}
	}
}

func BenchmarkWeights(b *testing.B) {
	const count = 1 << 20
	for _, form := range weightForms {
		b.Run(form.name, func(b *testing.B) {
			benchmarkRead(b, form.start+strings.Repeat(form.each, count-1)+fmt.Sprintf(form.end, count))
		})
	}
}

func BenchmarkOperations(b *testing.B) {
	const layer = `    %%%[2]d = "tosa.const"() <{values = dense<-128> : tensor<1xi8>}> : () -> tensor<1xi8>
    %%%[3]d = tosa.avg_pool2d %%%[1]d, %%%[2]d, %%%[2]d {acc_type = i32, kernel = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, ` +
		`stride = array<i64: 1, 1>} : (T, tensor<1xi8>, tensor<1xi8>) -> T
    %%%[4]d = tosa.clamp %%%[3]d {max_val = 127 : i8, min_val = -128 : i8} : (T) -> T
    %%%[5]d = tosa.bitwise_and %%%[4]d, %%%[1]d : (T, T) -> T
`
	for _, count := range []int{20_000, 200_000} {
		var text strings.Builder
		text.WriteString("func.func @main(%0: T) {\n")
		for i := 0; i < count; i += 4 {
			fmt.Fprintf(&text, layer, i, i+1, i+2, i+3, i+4)
		}
		text.WriteString("return\n}\n")
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			benchmarkRead(b, strings.ReplaceAll(text.String(), "T", "tensor<1x48x48x16xi8>"))
		})
	}
}

func benchmarkRead(b *testing.B, text string) {
	b.SetBytes(int64(len(text)))
	b.ReportAllocs()
	for b.Loop() {
		if _, err := Read(strings.NewReader(text)); err != nil {
			b.Fatal(err)
		}
	}
}
