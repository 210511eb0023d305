package testenv

import (
	"strings"
	"testing"
)

// Small returns the text of a small specification of our own, edited by pairs of old and new text.
func Small(t testing.TB, edits ...string) string {
	t.Helper()
	return Edit(t, ReadFile(t, Root(t, "testdata", "small.xml")), edits...)
}

// Edit replaces the first occurrence of each old text with the new text after it. The test fails if there is none.
func Edit(t testing.TB, text string, edits ...string) string {
	t.Helper()
	for i := 0; i < len(edits); i += 2 {
		if !strings.Contains(text, edits[i]) {
			t.Fatalf("nothing to edit: the text has no %q", edits[i])
		}
		text = strings.Replace(text, edits[i], edits[i+1], 1)
	}
	return text
}
