package rules_test

import (
	"math"
	"testing"

	"github.com/tosagen/tosagen/internal/rules"
)

func TestWhatIsAskedOfContents(t *testing.T) {
	const unknown = rules.Unknown
	reals := func(numbers ...float64) rules.Value { return rules.Value{Reals: numbers} }
	for _, c := range []struct {
		value                            rules.Value
		isWhole, leastSign, repeatInTwos int64
	}{
		{rules.Tensor("i8_t", 4), unknown, unknown, unknown},
		{rules.Ints(unknown, unknown), unknown, unknown, -1},
		{rules.Ints(4, 1, 1, 4), 1, 1, -1},
		{rules.Ints(4, 0, 4, 4), 1, 0, 3},
		{rules.Ints(unknown, -3), unknown, -1, -1},
		{reals(-128), 1, -1, unknown},
		{reals(0.5, math.Copysign(0, -1)), 0, 0, unknown},
		{reals(1e30, math.NaN()), 1, rules.SignNotFinite, unknown},
		{reals(math.Inf(1)), 0, rules.SignNotFinite, unknown},
	} {
		got := [3]int64{c.value.IsWhole(), c.value.LeastSign(), c.value.Repeat(2)}
		if want := [3]int64{c.isWhole, c.leastSign, c.repeatInTwos}; got != want {
			t.Errorf("%v %v: got %v, want %v", c.value.Numbers, c.value.Reals, got, want)
		}
	}
}
