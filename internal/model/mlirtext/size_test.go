package mlirtext

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tosagen/tosagen/internal/dev/testenv"
)

// A weightForm is a way to write weights: a start, a text for each but the last, and an end. N is their number.
type weightForm struct{ name, start, each, end string }

var weightForms = []weightForm{
	{"hex", `tosa.const values(dense<"0x`, "7f", `7F"> : tensor<Nxi8>) : () -> ()`},
	{"list", "tosa.const values(dense<[", "-17, ", "1]> : tensor<Nxi8>) : () -> ()"},
	{"lists", "tosa.const values(dense<[", "[1.5e-01], ", "[1.0]]> : tensor<Nx1xf32>) : () -> ()"},
	{"foreign", `tosa.const values(dense<1> : tensor<Nxi8>) : () -> () a.b dense<"0x`, "7F", `">`},
	{
		"resource", `tosa.const values(dense_resource<r> : tensor<Nxi8>) : () -> ()
		{-# dialect_resources: {builtin: {r: "0x01000000`, "7F", `7F"}} #-}`,
	},
}

func (f weightForm) text(count int) string {
	return strings.ReplaceAll(f.start+strings.Repeat(f.each, count-1)+f.end, "N", fmt.Sprint(count))
}

func TestWeightsAreNotKept(t *testing.T) {
	const few, many = 1 << 17, 1 << 20
	for _, form := range weightForms {
		cost := func(count int) uint64 {
			text := form.text(count)
			return testenv.Allocated(func() {
				model := mustRead(t, text)
				weights := model.Globals[0].Attributes[0].Constant
				counted := weights.Splat || weights.Stored == int64(count)
				if weights.Elided || weights.Stored != weights.Needed || !counted {
					t.Errorf("%s: the weights are %+v", form.name, weights)
				}
			})
		}
		if small, large := cost(few), cost(many); large > small+many/16 {
			t.Errorf("%s: %d weights allocate %d bytes, and %d weights %d", form.name, few, small, many, large)
		}
	}
}

func BenchmarkWeights(b *testing.B) {
	for _, form := range weightForms {
		b.Run(form.name, func(b *testing.B) { benchmarkRead(b, form.text(1<<20)) })
	}
}

func BenchmarkOperations(b *testing.B) {
	const layer = `    %%%[2]d = "tosa.const"() <{values = dense<-128> : tensor<1xi8>}> : () -> tensor<1xi8>
    %%%[3]d = tosa.avg_pool2d %%%[1]d, %%%[2]d, %%%[2]d {acc_type = i32, kernel = array<i64: 1, 1>, ` +
		`pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (T, tensor<1xi8>, tensor<1xi8>) -> T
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
		if _, err := readFirst(strings.NewReader(text)); err != nil {
			b.Fatal(err)
		}
	}
}
