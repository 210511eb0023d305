package text

import (
	"regexp"
	"strings"
	"sync"
)

// nothing is an AsciiDoc attribute that renders as no text. It breaks up what would be read as syntax.
const nothing = "{empty}"

func lazyRegexp(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

var (
	// References can set attributes, and {lt} gives a raw "<".
	attributeReference = lazyRegexp(`\{([\pL\pN_])`)
	// These pass HTML through, or name a file to take in.
	rawMacro  = lazyRegexp(`(pass|stem|latexmath|asciimath|image|icon):`)
	rawPluses = lazyRegexp(`\+{3,}`)
	// What would make a line a list, a title, a delimiter, a comment, an admonition or a directive.
	blockStart = lazyRegexp(`^([-=.:/+'|!,>\\\[•]|[*_#<` + "`" + `~"]([^\pL\pN<]|$)|<\d*>|<<<|\w+[.)]\s|[A-Z]+:\s|[\w-]+::)`)
	termEnd    = lazyRegexp(`([:;])([:;])(\s|$)`)
	// Before a "|", this would be read as the span, alignment or style of the next cell.
	cellSpecifier = lazyRegexp(`\s([\d.]+[*+])?[<^>.]*[a-z]?$`)
)

// AsciiDoc escapes words for the last cell of a table's row. Inline formatting and " +" at the end of a line stay;
// nothing can end the cell or the table, start a directive, or pass HTML through.
func AsciiDoc(s string) string {
	s = strings.ReplaceAll(escapeInline(s), "|", `\|`)
	if !strings.Contains(s, "\n") {
		return s
	}
	lines := strings.Split(s, "\n")
	for i := 1; i < len(lines); i++ {
		lines[i] = escapeLineStart(lines[i])
	}
	return strings.Join(lines, "\n")
}

// AsciiDocCell escapes words for any cell of a table.
func AsciiDocCell(s string) string {
	s = AsciiDoc(s)
	if rest, ok := strings.CutSuffix(s, `\`); ok {
		return rest + "&#92;"
	}
	if mayEndInSpecifier(s) && cellSpecifier().MatchString(s) {
		return s + nothing
	}
	return s
}

// mayEndInSpecifier spares nearly every cell the regular expression.
func mayEndInSpecifier(s string) bool {
	return len(s) >= 2 && strings.ContainsAny(s[len(s)-2:], " \t\n*+<^>.") && strings.ContainsAny(s, " \t\n")
}

// AsciiDocParagraph escapes words that stand as a paragraph or a title, on one line.
func AsciiDocParagraph(s string) string {
	s = escapeLineStart(escapeInline(strings.Join(strings.Fields(s), " ")))
	if strings.Contains(s, "::") || strings.Contains(s, ";;") {
		s = termEnd().ReplaceAllString(s, "$1"+nothing+"$2$3")
	}
	return s
}

func escapeLineStart(line string) string {
	first, _, _ := strings.Cut(line, " ")
	isPlainWord := strings.IndexFunc(first, func(r rune) bool { return r > 'z' || r < '0' || strings.ContainsRune(":<=>[\\_`", r) }) < 0
	if !isPlainWord && blockStart().MatchString(line) {
		return nothing + line
	}
	return line
}

func escapeInline(s string) string {
	s = escapeFormulas(s)
	if !strings.ContainsAny(s, `${+:"`) {
		return s
	}
	if strings.Contains(s, "{") {
		s = attributeReference().ReplaceAllString(s, "&#123;$1")
	}
	if strings.Contains(s, "+++") {
		s = rawPluses().ReplaceAllStringFunc(s, func(run string) string { return strings.Repeat("&#43;", len(run)) })
	}
	if strings.Contains(s, ":") && strings.Contains(s, "[") {
		s = rawMacro().ReplaceAllString(s, "$1&#58;")
	}
	// In a link or an attribute list, a quote would end the HTML attribute that it lands in.
	if strings.Contains(s, "[") || strings.Contains(s, "://") || strings.Contains(s, "<<") {
		s = strings.ReplaceAll(s, `"`, "&#34;")
	}
	// A backslash would turn the references above back into their letters.
	return strings.ReplaceAll(strings.ReplaceAll(s, "$$", "&#36;&#36;"), `\&#`, "&#92;&#")
}
