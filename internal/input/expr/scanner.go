package expr

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// scanner splits text into words, quoted strings and operators.
type scanner struct {
	text        string
	token       string // the one that comes next; "" at the end
	start       int    // of token
	previousEnd int    // of the one before it
}

var twoCharacterOperators = []string{"==", "!=", "<=", ">=", "&&", "||", "<<"}

// next moves on by one token, and returns the one that it leaves.
func (s *scanner) next() string {
	left := s.token
	s.previousEnd = s.start + len(left)
	rest := strings.TrimLeftFunc(s.text[s.previousEnd:], unicode.IsSpace)
	s.start, s.token = len(s.text)-len(rest), rest[:tokenLength(rest)]
	return left
}

func tokenLength(text string) int {
	if length := len(text) - len(strings.TrimLeftFunc(text, isWordCharacter)); length > 0 {
		return length
	}
	if len(text) >= 2 && slices.Contains(twoCharacterOperators, text[:2]) {
		return 2
	}
	if quoted, ok := strings.CutPrefix(text, `"`); ok && strings.Contains(quoted, `"`) {
		return strings.Index(quoted, `"`) + 2
	}
	_, length := utf8.DecodeRuneInString(text)
	return length
}

func (s *scanner) skipRest() { s.token, s.start, s.previousEnd = "", len(s.text), len(s.text) }

// since returns the text from an offset to the end of the last token that was read.
func (s *scanner) since(start int) string { return s.text[start:max(start, s.previousEnd)] }

func (s *scanner) atNumber() bool {
	return s.token != "" && strings.TrimLeft(s.token, "0123456789") == ""
}

func (s *scanner) atString() bool { return len(s.token) >= 2 && s.token[0] == '"' }

func (s *scanner) atName() bool { return s.token != "" && isLetter(rune(s.token[0])) }

func isLetter(c rune) bool { return ('a' <= c && c <= 'z') || ('A' <= c && c <= 'Z') }

func isWordCharacter(c rune) bool { return isLetter(c) || ('0' <= c && c <= '9') || c == '_' }
