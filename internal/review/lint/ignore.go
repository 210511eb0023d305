package lint

import (
	"fmt"
	"slices"

	"github.com/tosagen/tosagen/internal/phrase"
)

// Ignore silences a rule, for one operator or for all.
type Ignore struct {
	Rule     string
	Operator string // the exact name; empty for all
}

// CheckID returns an error if no rule has this ID.
func CheckID(id string) error {
	if slices.Contains(IDs(), id) {
		return nil
	}
	return fmt.Errorf("%q is no lint rule%s", id, phrase.HintOrList(id, IDs()))
}

// Without returns the findings that none of the ignores silences.
func Without(findings []Finding, ignores []Ignore) []Finding {
	return slices.DeleteFunc(slices.Clone(findings), func(f Finding) bool {
		return slices.Contains(ignores, Ignore{f.Rule.ID, ""}) || slices.Contains(ignores, Ignore{f.Rule.ID, f.Operator})
	})
}
