package diff

import (
	"slices"
	"strings"

	"github.com/tosagen/tosagen/internal/tuples/offers"
)

// groupBy keeps the order of first appearance, among the groups and within each.
func groupBy[T any, K comparable](items []T, key func(T) K) [][]T {
	var groups [][]T
	places := map[K]int{}
	for _, item := range items {
		k := key(item)
		if _, ok := places[k]; !ok {
			places[k] = len(groups)
			groups = append(groups, nil)
		}
		groups[places[k]] = append(groups[places[k]], item)
	}
	return groups
}

// allSame returns the text that every tuple gives, or "" if they differ.
func allSame(tuples []Tuple, text func(Tuple) string) string {
	first := text(tuples[0])
	if slices.ContainsFunc(tuples[1:], func(t Tuple) bool { return text(t) != first }) {
		return ""
	}
	return first
}

func without(names, others []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return slices.Contains(others, name) })
}

// history says who gets or loses a tuple; of one that both sides have, who had it and who has it.
func (t Tuple) history() string {
	if len(t.Old) == 0 || len(t.New) == 0 {
		return offers.Format(t.Offers)
	}
	return "was " + offers.Format(t.Old) + ", now " + offers.Format(t.New)
}

// amendment says which names a tuple's only alternative gained or lost. It is "" for any other change.
func (t Tuple) amendment() string {
	if len(t.Old) != 1 || len(t.New) != 1 || t.Old[0].Version != t.New[0].Version {
		return ""
	}
	old, now := t.Old[0].Requires.Names(), t.New[0].Requires.Names()
	added, dropped := strings.Join(without(now, old), " and "), strings.Join(without(old, now), " and ")
	switch {
	case dropped == "":
		return "now also needs " + added
	case added == "":
		return "no longer needs " + dropped
	}
	return "needs " + added + " in place of " + dropped
}
