package text

import (
	"fmt"
	"strings"
	"unicode"
)

// QuoteCPP returns a C++ string literal. It uses octal escapes, which unlike \x end after three digits, and
// escapes "?" so that no trigraph can form.
func QuoteCPP(s string) string {
	var out strings.Builder
	out.WriteByte('"')
	for i := range len(s) {
		switch c := s[i]; {
		case c == '"' || c == '\\' || c == '?':
			out.WriteByte('\\')
			out.WriteByte(c)
		case c == '\n':
			out.WriteString(`\n`)
		case c < ' ' || c > '~':
			fmt.Fprintf(&out, `\%03o`, c)
		default:
			out.WriteByte(c)
		}
	}
	out.WriteByte('"')
	return out.String()
}

// Comment returns words that are safe after "// " in Go, C++ and TableGen: on one line, with no invisible
// characters, and with no backslash at the end to carry the comment into the next line.
func Comment(s string) string {
	s = oneLine(s)
	if strings.HasSuffix(s, `\`) || strings.HasSuffix(s, "??/") {
		s += "."
	}
	return s
}

// QuoteTableGen returns a TableGen string literal, on one line.
func QuoteTableGen(s string) string {
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(oneLine(s)) + `"`
}

func oneLine(s string) string {
	return strings.Join(strings.FieldsFunc(s, func(r rune) bool { return unicode.IsSpace(r) || !unicode.IsGraphic(r) }), " ")
}
