package graph

import (
	"math"
	"testing"
)

func TestFloat(t *testing.T) {
	for _, c := range []struct {
		element string
		bits    uint64
		want    float64
	}{
		{"fp32_t", 0xbfc00000, -1.5},
		{"fp16_t", 0x7bff, 65504},
		{"fp16_t", 0x0001, 0x1p-24},
		{"fp16_t", 0xfc00, math.Inf(-1)},
		{"fp16_t", 0x7e00, math.NaN()},
		{"bf16_t", 0xc040, -3},
		{"fp8e5m2_t", 0x7b, 57344},
		{"fp8e4m3_t", 0x7e, 448},
		{"fp8e4m3_t", 0x7f, math.NaN()},
		{"fp6e2m3_t", 0x1f, 7.5},
		{"fp6e3m2_t", 0x3f, -28},
		{"fp4e2m1_t", 0x7, 6},
		{"fp8ue8m0_t", 128, 2},
	} {
		got, ok := Element{Name: c.element}.Float(c.bits)
		if !ok || got != c.want && (!math.IsNaN(got) || !math.IsNaN(c.want)) {
			t.Errorf("%s %#x is %v, %v; want %v", c.element, c.bits, got, ok, c.want)
		}
	}
	if _, ok := (Element{Name: "i8_t"}).Float(1); ok {
		t.Error("i8_t is taken for a floating-point type")
	}
}

func TestCount(t *testing.T) {
	if count, ok := Count([]int64{2, 3, 4}); !ok || count != 24 {
		t.Errorf("2x3x4 has %d elements, %v", count, ok)
	}
	for _, dims := range [][]int64{{2, Dynamic}, {-1}, {1 << 40, 1 << 40}} {
		if count, ok := Count(dims); ok {
			t.Errorf("%v has %d elements", dims, count)
		}
	}
}
