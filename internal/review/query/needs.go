package query

import (
	"strings"

	"github.com/tosagen/tosagen/spec"
)

// lacks reports whether there is a target, and something that it needs and does not have. An empty list asks nothing.
func lacks(target *spec.Target, needs []spec.Offer) bool {
	return len(needs) > 0 && len(takenBy(target, needs)) == 0
}

// spellNeeds returns "version 1.1 and EXT-INT16 or EXT-INT4".
func spellNeeds(needs []spec.Offer) string {
	alternatives := make([]string, len(needs))
	for i, offer := range needs {
		parts := offer.Requires.Names()
		if !offer.Version.IsZero() {
			parts = append([]string{"version " + offer.Version.String()}, parts...)
		}
		alternatives[i] = strings.Join(parts, " and ")
	}
	return strings.Join(alternatives, " or ")
}
