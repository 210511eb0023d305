package phrase

import "testing"

func TestPrintable(t *testing.T) {
	for text, want := range map[string]string{
		`größe "a\b" …`:      `größe "a\b" …`,
		"a\x1b[2Jb\x7f":      `a\x1b[2Jb\x7f`,
		"one\r\ntwo":         `one\r\ntwo`,
		"\u009b\x9b\u202eé�": `\u009b\x9b\u202eé�`,
	} {
		if got := Printable(text); got != want {
			t.Errorf("%q is shown as %s; want %s", text, got, want)
		}
	}
}
