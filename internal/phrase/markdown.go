package phrase

import (
	"regexp"
	"strings"
	"unicode"
)

// markdownSyntax is what could start markup, a link, a mention or an emoji. "_" inside a word starts nothing.
var markdownSyntax = regexp.MustCompile("[\\\\`*\\[\\]<>&|~#@$!]|\\b_|_\\b|:[[:word:]/+-]")

// MarkdownText returns one line that Markdown shows as it is.
func MarkdownText(text string) string { return markdownSyntax.ReplaceAllString(OneLine(text), `\$0`) }

// MarkdownCode returns one line as a code span.
func MarkdownCode(text string) string {
	if !strings.Contains(text, "`") {
		return "`" + OneLine(text) + "`"
	}
	fence := strings.Repeat("`", strings.Count(text, "`")+1)
	return fence + " " + OneLine(text) + " " + fence
}

// OneLine joins a text's lines, and drops the control characters that a terminal would obey.
func OneLine(text string) string {
	isGap := func(c rune) bool { return unicode.IsSpace(c) || unicode.IsControl(c) }
	return strings.Join(strings.FieldsFunc(text, isGap), " ")
}
