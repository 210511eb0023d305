package pseudocode

import (
	"strings"
	"unicode/utf8"
)

type tokenKind uint8

const (
	endToken tokenKind = iota
	wordToken
	literalToken
	markToken // punctuation, an operator, or a character that the language does not have
)

type token struct {
	kind         tokenKind
	startsLine   bool
	glued        bool // true if nothing stands between it and the token before
	line, column int
	indent       int // of its line
	text         string
}

const tabWidth = 4

// longMarks lacks ">>", which may also end two lists of types. Of two marks with the same start, the longer is first.
var longMarks = strings.Fields("<<= >>= ... << <= >= == != && || ++ -- += -= *= /= %= &= |= ^= -> :: **")

// scan splits text into tokens, without comments. The last is an endToken.
func scan(text string) []token {
	tokens := make([]token, 0, len(text)/6)
	next := token{startsLine: true, line: 1}
	lineStart := 0
	for at := 0; at < len(text); {
		kind, length := measure(text[at:])
		piece := text[at : at+length]
		switch {
		case kind != endToken:
			next.kind, next.text, next.column = kind, piece, at-lineStart+1
			tokens = append(tokens, next)
			next.startsLine = false
		case strings.Contains(piece, "\n"):
			lineStart = at + strings.LastIndexByte(piece, '\n') + 1
			next = token{startsLine: true, line: next.line + strings.Count(piece, "\n")}
		case next.startsLine && piece == "\t":
			next.indent += tabWidth
		case next.startsLine:
			next.indent += length
		}
		next.glued = kind != endToken
		at += length
	}
	return append(tokens, token{startsLine: true, line: next.line, column: len(text) - lineStart + 1})
}

// measure returns the kind and the length of what text starts with. Space and comments are of kind endToken.
func measure(text string) (tokenKind, int) {
	switch c := text[0]; {
	case c == ' ' || c == '\t' || c == '\n' || c == '\f' || strings.HasPrefix(text, "\\\n"):
		return endToken, 1
	case strings.HasPrefix(text, "//"):
		comment, _, _ := strings.Cut(text, "\n")
		return endToken, len(comment)
	case strings.HasPrefix(text, "/*"):
		if comment, _, closed := strings.Cut(text[2:], "*/"); closed {
			return endToken, len(comment) + len("/**/")
		}
		return markToken, len(text)
	case isDigit(c), c == '.' && len(text) > 1 && isDigit(text[1]):
		return literalToken, numberLength(text)
	case isWordByte(c):
		return wordToken, wordLength(text)
	case c == '"':
		if end := strings.IndexAny(text[1:], "\"\n"); end >= 0 && text[end+1] == '"' {
			return literalToken, end + 2
		}
	}
	for _, mark := range longMarks {
		if mark[0] == text[0] && strings.HasPrefix(text, mark) {
			return markToken, len(mark)
		}
	}
	_, length := utf8.DecodeRuneInString(text)
	return markToken, length
}

// wordLength takes the name of a profile or an extension, such as PRO-INT, for one word.
func wordLength(text string) int {
	hasDashes := strings.HasPrefix(text, "PRO-") || strings.HasPrefix(text, "EXT-")
	n := 0
	for n < len(text) && (isWordByte(text[n]) || (hasDashes && text[n] == '-')) {
		n++
	}
	return n
}

func numberLength(text string) int {
	isHex := strings.HasPrefix(text, "0x")
	for n := 1; n < len(text); n++ {
		signsExponent := !isHex && (text[n] == '-' || text[n] == '+') && (text[n-1] == 'e' || text[n-1] == 'E')
		if !isWordByte(text[n]) && text[n] != '.' && !signsExponent {
			return n
		}
	}
	return len(text)
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isWordByte(c byte) bool {
	return ('a' <= c && c <= 'z') || ('A' <= c && c <= 'Z') || isDigit(c) || c == '_'
}

func (t token) isName() bool {
	switch t.text {
	case "if", "else", "for", "while", "do", "switch", "case", "default", "return", "break", "continue", "using", "new":
		return false
	}
	return t.kind == wordToken
}

func needSpace(before, after token) bool {
	areWords := before.kind != markToken && after.kind != markToken
	return areWords || before.text == ","
}

// spell joins tokens with a space only where two words meet or a comma ends, so that layout makes no difference.
func spell(tokens []token) string {
	var text strings.Builder
	for i, t := range tokens {
		if i > 0 && needSpace(tokens[i-1], t) {
			text.WriteByte(' ')
		}
		text.WriteString(t.text)
	}
	return text.String()
}
