// Package plural counts things in messages.
package plural

import (
	"strconv"
	"strings"
)

// Of returns "1 tuple", "2 tuples" or "2 entries".
func Of(count int, noun string) string {
	if stem, ok := strings.CutSuffix(noun, "y"); ok && count != 1 {
		noun = stem + "ie"
	}
	if count != 1 {
		noun += "s"
	}
	return strconv.Itoa(count) + " " + noun
}
