// Package phrase holds the parts that messages share: suggestions for misspelled names, and counted nouns.
package phrase

import (
	"fmt"
	"strings"
)

// longestName bounds the quadratic comparison; no real name comes near it.
const longestName = 80

// Nearest returns the candidate closest to name, ignoring letter case, or "" if none is close.
func Nearest(name string, candidates []string) string {
	isNumber := strings.Trim(name, "0123456789") == "" // 23 is no slip for 21
	if isNumber || len(name) > longestName {
		return ""
	}
	name = strings.ToLower(name)
	best, bestDistance := "", max(1, (len(name)+1)/3)+1
	for _, candidate := range candidates {
		if gap := len(candidate) - len(name); max(gap, -gap) >= bestDistance {
			continue
		}
		if d := distance(name, strings.ToLower(candidate)); d < bestDistance {
			best, bestDistance = candidate, d
		}
	}
	if best != "" || len(name) < 3 {
		return best
	}
	for _, candidate := range candidates {
		if strings.Contains(strings.ToLower(candidate), name) && (best == "" || len(candidate) < len(best)) {
			best = candidate
		}
	}
	return best
}

// Hint returns `; did you mean "X"?` for the end of a message, or "" if no candidate is close.
func Hint(name string, candidates []string) string {
	if nearest := Nearest(name, candidates); nearest != "" {
		return fmt.Sprintf("; did you mean %q?", nearest)
	}
	return ""
}

// HintOrList is [Hint], but lists the candidates if none is close.
func HintOrList(name string, candidates []string) string {
	if hint := Hint(name, candidates); hint != "" || len(candidates) == 0 {
		return hint
	}
	return "; there are " + strings.Join(candidates, ", ")
}

// distance counts the insertions, deletions, replacements and swaps of neighbours that turn a into b.
func distance(a, b string) int {
	older, previous, current := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range previous {
		previous[j] = j
	}
	for i := 1; i <= len(a); i++ {
		current[0] = i
		for j := 1; j <= len(b); j++ {
			replace := previous[j-1]
			if a[i-1] != b[j-1] {
				replace++
			}
			current[j] = min(replace, previous[j]+1, current[j-1]+1)
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				current[j] = min(current[j], older[j-2]+1)
			}
		}
		older, previous, current = previous, current, older
	}
	return previous[len(b)]
}
