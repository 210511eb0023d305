package phrase

import (
	"strconv"
	"strings"
)

// Count returns "1 tuple", "2 tuples" or "2 entries".
func Count(count int, noun string) string {
	if stem, ok := strings.CutSuffix(noun, "y"); ok && count != 1 {
		noun = stem + "ie"
	}
	if count != 1 {
		noun += "s"
	}
	return strconv.Itoa(count) + " " + noun
}
