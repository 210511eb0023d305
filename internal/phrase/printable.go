package phrase

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// IsControl reports whether a terminal would obey a character, or reorder or break a line for it.
func IsControl(c rune) bool {
	return unicode.IsControl(c) || c > unicode.MaxLatin1 && unicode.In(c, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

// Printable returns a text as one line that a terminal only shows: control characters and bytes that are not UTF-8
// become escapes such as \x1b.
func Printable(text string) string {
	if utf8.ValidString(text) && !strings.ContainsFunc(text, IsControl) {
		return text
	}
	var shown strings.Builder
	for len(text) > 0 {
		c, size := utf8.DecodeRuneInString(text)
		character := text[:size]
		if IsControl(c) || !utf8.ValidString(character) {
			character = strings.Trim(strconv.QuoteToASCII(character), `"`)
		}
		shown.WriteString(character)
		text = text[size:]
	}
	return shown.String()
}
