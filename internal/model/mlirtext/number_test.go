package mlirtext

import (
	"bytes"
	"math"
	"testing"
)

// Every number of a narrow type rounds to itself, and one between two neighbours to the nearer or the even one.
func TestRounding(t *testing.T) {
	for _, name := range []string{"f16", "bf16", "f8E4M3FN", "f8E5M2", "f6E2M3FN", "f6E3M2FN", "f4E2M1FN"} {
		element, _ := scalarNamed(name)
		format := encodingOf(element)
		step := uint64(max(1, 1<<format.width>>10) | 1)
		for pattern := uint64(0); pattern+1 < 1<<(format.width-1); pattern += step {
			low, high := format.floatOfBits(pattern), format.floatOfBits(pattern+1)
			if math.IsNaN(high) || math.IsInf(high, 0) {
				break
			}
			middle, even := (low+high)/2, []float64{low, high}[pattern%2]
			for number, want := range map[float64]float64{
				low: low, math.Nextafter(middle, low): low, middle: even, math.Nextafter(middle, high): high,
			} {
				if got := format.round(number); got != want {
					t.Fatalf("%v in %s is %v; want %v", number, name, got, want)
				}
			}
		}
	}
}

func TestHexSpanStopsAtEveryOtherByte(t *testing.T) {
	for c := range 256 {
		for at := range 20 {
			text := bytes.Repeat([]byte("09afAF"), 4)
			text[at] = byte(c)
			if got, want := hexSpan(text), span(text, hexDigit); got != want {
				t.Fatalf("%q starts with %d hex digits; want %d", text, got, want)
			}
		}
	}
}
