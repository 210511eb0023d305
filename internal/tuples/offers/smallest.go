package offers

import (
	"slices"

	"github.com/tosagen/tosagen/spec"
)

// Smallest drops the offers that repeat, or only ask more than, another. The others keep their order.
func Smallest(list []spec.Offer) []spec.Offer {
	if len(list) < 2 {
		return append([]spec.Offer(nil), list...)
	}
	root := &trie{}
	var distinct []spec.Offer
	for _, offer := range list {
		if root.add(sortedNames(offer), offer.Version) {
			distinct = append(distinct, offer)
		}
	}
	return slices.DeleteFunc(distinct, func(offer spec.Offer) bool {
		// One of those that cover an offer is the offer itself.
		return root.covering(sortedNames(offer), offer.Version, 2) > 1
	})
}

func sortedNames(offer spec.Offer) []string {
	names := slices.Concat(offer.Requires.Extensions, offer.Requires.Profiles)
	slices.Sort(names)
	return slices.Compact(names)
}

// trie holds offers by their sorted names, so that those which cover an offer are found without a look at the rest.
type trie struct {
	versions []spec.Version // of the offers whose names end here
	next     map[string]*trie
}

// add reports whether the offer is new.
func (t *trie) add(names []string, version spec.Version) bool {
	for _, name := range names {
		if t.next == nil {
			t.next = map[string]*trie{}
		}
		if t.next[name] == nil {
			t.next[name] = &trie{}
		}
		t = t.next[name]
	}
	if slices.Contains(t.versions, version) {
		return false
	}
	t.versions = append(t.versions, version)
	return true
}

// covering counts the offers that a target with these names and this version takes. It stops once it has enough.
func (t *trie) covering(names []string, version spec.Version, enough int) int {
	count := 0
	for _, added := range t.versions {
		if version.Includes(added) {
			count++
		}
	}
	for i, name := range names {
		if next := t.next[name]; next != nil && count < enough {
			count += next.covering(names[i+1:], version, enough-count)
		}
	}
	return count
}
