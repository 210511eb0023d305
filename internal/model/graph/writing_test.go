package graph

import (
	"math"
	"slices"
	"testing"
)

func TestFloatBitsUndoesFloat(t *testing.T) {
	for name := range floatFormats {
		e := Element{Name: name}
		for pattern := uint64(0); pattern < 1<<e.Bits(); pattern += 1 + pattern/512 {
			number, _ := e.Float(pattern)
			got, isExact := e.FloatBits(number, e.Bits())
			if !isExact || got != pattern && !math.IsNaN(number) {
				t.Fatalf("%g in %s has the bits %#x, and not %#x", number, name, pattern, got)
			}
		}
	}
}

func TestFloatBitsRefusesToRound(t *testing.T) {
	for name, number := range map[string]float64{
		"fp32_t": 0.1, "fp16_t": 65505, "fp8e4m3_t": math.Inf(1), "fp4e2m1_t": math.NaN(), "fp8ue8m0_t": 0, "i8_t": 0,
	} {
		e := Element{Name: name}
		if pattern, isExact := e.FloatBits(number, e.Bits()); isExact {
			t.Errorf("%g in %s gets the bits %#x", number, name, pattern)
		}
	}
}

func TestNamesAreUniqueAndPlain(t *testing.T) {
	var names Names
	var got []string
	for _, wanted := range []string{"in", "in_1", "in", "in", "%0", "", "a/b:c"} {
		got = append(got, names.New(wanted))
	}
	if want := []string{"in", "in_1", "in_2", "in_3", "v0", "v", "a_b_c"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
