package text

import (
	"regexp"
	"strconv"
	"strings"
)

// A lookalike is a mark that formulas use, and that AsciiDoc would take for markup and drop.
type lookalike struct {
	mark string
	// harmIf matches a text in which the mark can take effect, as by having a partner. Where none does, the text
	// stays as it was typed. It is nil for a mark that always can.
	harmIf func() *regexp.Regexp
	// isFormula tells the mark from markup that is meant, by the text around it.
	isFormula func(before, after string) bool
}

var lookalikes = []lookalike{
	{"((", lazyRegexp(`\)\)`), always}, // an index term
	{"[[", lazyRegexp(`\]\]`), always}, // an anchor
	{"(C)", nil, always},               // ©
	{"(R)", nil, always},               // ®
	{"<=", nil, always},                // an arrow
	{"<-", nil, func(_, after string) bool { return startsOperand(after) }},
	// A cross-reference stands apart from the words around it.
	{"<<", lazyRegexp(`>>`), func(before, _ string) bool { return endsOperand(before) }},
	{">>", lazyRegexp(`<<`), func(before, after string) bool { return endsIn(before, " ") || startsOperand(after) }},
	{"++", lazyRegexp(`(?s)\+\+.*\+\+`), always},
	{"+", lazyRegexp(`(?s)\+.*\S\+(\W|$)`), opensByMistake},
	{"**", lazyRegexp(`(?s)\*\*.*\*`), betweenOperands},
	{"__", lazyRegexp(`(?s)__.*__`), betweenOperands},
	{"*", lazyRegexp(`(?s)\*.*\*`), isProductOrWildcard},
}

var (
	// +words+, which shows the words as they are.
	plainLiteral = lazyRegexp(`^[\w -]{0,80}\w\+($|[\s.,;:)` + "`])")
	// A superscript or a subscript, and the operand after it that shows it to be neither, as in x^2+y^2.
	scripts = map[string]func() *regexp.Regexp{
		"^": lazyRegexp(`\^[^\s^]+\^[\w(\[~]?`),
		"~": lazyRegexp(`~[^\s~]+~[\w(\[]?`),
	}
)

// escapeFormulas keeps every character of texts such as f((x+1)*(y+2)) and C++.
func escapeFormulas(s string) string {
	if !strings.ContainsAny(s, "(<>+*^~") && !strings.Contains(s, "[[") && !strings.Contains(s, "__") {
		return s
	}
	escaped := make([]bool, len(s))
	for _, l := range lookalikes {
		l.find(s, escaped)
	}
	for mark, script := range scripts {
		if !strings.Contains(s, mark) {
			continue
		}
		for _, at := range script().FindAllStringIndex(s, -1) {
			if first, last := at[0], at[1]-1; s[first] != s[last] {
				escaped[first], escaped[last-1] = true, true
			}
		}
	}
	var out strings.Builder
	for i := range len(s) {
		if escaped[i] {
			out.WriteString("&#" + strconv.Itoa(int(s[i])) + ";")
		} else {
			out.WriteByte(s[i])
		}
	}
	return out.String()
}

// find notes each byte of the marks that belong to a formula. One after a backslash is the writer's to deal with.
func (l lookalike) find(s string, escaped []bool) {
	if !strings.Contains(s, l.mark) {
		return
	}
	var starts []int
	for i := range len(s) {
		before := s[:i]
		if after, ok := strings.CutPrefix(s[i:], l.mark); ok && !endsIn(before, `\`) && l.isFormula(before, after) {
			starts = append(starts, i)
		}
	}
	if starts == nil || (l.harmIf != nil && !l.harmIf().MatchString(s)) {
		return
	}
	for _, start := range starts {
		for i := range len(l.mark) {
			escaped[start+i] = true
		}
	}
}

const wordBytes = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"

func endsIn(s, set string) bool     { return s != "" && strings.IndexByte(set, s[len(s)-1]) >= 0 }
func startsWith(s, set string) bool { return s != "" && strings.IndexByte(set, s[0]) >= 0 }

func endsOperand(s string) bool   { return endsIn(s, wordBytes+")]") || strings.HasSuffix(s, "++") }
func startsOperand(s string) bool { return startsWith(s, wordBytes+"([-~") }

func always(_, _ string) bool { return true }

func betweenOperands(before, after string) bool {
	if endsIn(before, " ") && startsWith(after, " ") {
		return true
	}
	return endsOperand(before) && startsOperand(after)
}

// A single "*" or "+" starts markup only if no letter stands before it, and no space after it.

func isProductOrWildcard(before, after string) bool {
	isProduct := endsOperand(before) && !endsIn(before, wordBytes) && startsOperand(after)
	isWildcard := endsIn(before, "[,") && startsWith(after, ",")
	return isProduct || isWildcard
}

func opensByMistake(before, after string) bool {
	if endsIn(before, wordBytes) || after == "" || startsWith(after, " \t\n") {
		return false
	}
	standsApart := before == "" || endsIn(before, " \t\n`")
	return !standsApart || !plainLiteral().MatchString(after)
}
