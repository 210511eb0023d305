package fold

import (
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/tosagen/tosagen/internal/dev/testenv/testspec"
	"github.com/tosagen/tosagen/spec"
)

func expand(product Product) [][]spec.Type {
	tuples := [][]spec.Type{nil}
	for _, cell := range product {
		var longer [][]spec.Type
		for _, tuple := range tuples {
			choices := cell.Types
			if choices == nil && cell.Element {
				choices = []spec.Type{tuple[cell.Follows].AccessElement()}
			} else if choices == nil {
				choices = []spec.Type{tuple[cell.Follows]}
			}
			for _, t := range choices {
				longer = append(longer, append(slices.Clone(tuple), t))
			}
		}
		tuples = longer
	}
	return tuples
}

func TestProductsStandForExactlyTheirTuples(t *testing.T) {
	printer := NewPrinter(testspec.Small(t))
	rapid.Check(t, func(t *rapid.T) {
		width := rapid.IntRange(0, 4).Draw(t, "width")
		types := rapid.SampledFrom([]spec.Type{"i8_t", "fp32_t", "bs32_fp8ue8m0_mxint8_t"})
		tuples := rapid.SliceOfDistinct(rapid.SliceOfN(types, width, width), func(tuple []spec.Type) string { return fmt.Sprint(tuple) }).Draw(t, "tuples")
		var back [][]spec.Type
		for _, product := range Products(tuples) {
			back = append(back, expand(product)...)
			if text := printer.Format([]string{"a", "b", "c", "d"}, product); width > 0 && len(slices.DeleteFunc([]byte(text), func(c byte) bool { return c != '=' })) != width {
				t.Fatalf("%q does not name each of %d columns once", text, width)
			}
		}
		slices.SortFunc(back, slices.Compare)
		slices.SortFunc(tuples, slices.Compare)
		if !slices.EqualFunc(back, tuples, slices.Equal) {
			t.Fatalf("got %v", back)
		}
	})
}

func TestFormat(t *testing.T) {
	s := testspec.Small(t)
	var tuples [][]spec.Type
	for _, tuple := range s.Operator("BLUR2D").Rows[1].Tuples {
		tuples = append(tuples, append(slices.Clone(tuple.Types), tuple.Types[1]))
	}
	products := Products(tuples)
	const want = "in={fp16 bs32_fp8ue8m0_*} out=acc={bf16 fp32} zp=elem(in)"
	if got := NewPrinter(s).Format([]string{"in", "out", "zp", "acc"}, products[0]); len(products) != 1 || got != want {
		t.Errorf("got %d products, the first %q; want only %q", len(products), got, want)
	}
}
