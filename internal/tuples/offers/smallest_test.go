package offers_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tosagen/tosagen/internal/tuples/offers"
	"github.com/tosagen/tosagen/spec"
)

func TestSmallestAgreesWithComparingEveryPair(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	some := func(names ...string) []string {
		return slices.DeleteFunc(names, func(string) bool { return random.IntN(2) == 0 })
	}
	versions := []spec.Version{{}, {Major: 1}, {Major: 1, Minor: 1}, {Major: 2}}
	for range 2000 {
		var list, want []spec.Offer
		for range random.IntN(12) {
			requires := spec.Alternative{Profiles: some("BI", "PRO-INT"), Extensions: some("EXT-A", "EXT-B", "EXT-C")}
			offer := spec.Offer{Version: versions[random.IntN(len(versions))], Requires: requires}
			list = append(list, offer)
			if !slices.ContainsFunc(want, func(kept spec.Offer) bool { return kept.Covers(offer) }) {
				want = append(slices.DeleteFunc(want, offer.Covers), offer)
			}
		}
		if got := offers.Smallest(list); fmt.Sprint(got) != fmt.Sprint(want) {
			t.Fatalf("of %v\n got %v\nwant %v", list, got, want)
		}
	}
}
