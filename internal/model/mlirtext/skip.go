package mlirtext

import (
	"strconv"

	"github.com/tosagen/tosagen/internal/model/graph"
)

// maxBrackets is how deep brackets may nest. A constant has one for each dimension.
const maxBrackets = 2 * graph.MaxRank

// closerOf returns the bracket that closes c, or 0.
func closerOf(c byte) byte {
	switch c {
	case '(':
		return ')'
	case '[':
		return ']'
	case '{':
		return '}'
	case '<':
		return '>'
	}
	return 0
}

// skipGroup passes over a bracket with its contents, if that bracket comes next.
func (s *scanner) skipGroup(opener byte) {
	if s.accept(opener) {
		s.skipThrough(closerOf(opener))
	}
}

// skipThrough passes over the rest of an open bracket, which holds no operations.
func (s *scanner) skipThrough(closer byte) {
	open := append(make([]byte, 0, 32), closer)
	for len(open) > 0 {
		s.next += spanUntil(s.fill(), structure)
		text := s.ahead()
		if len(text) == 0 {
			s.cutShort()
		}
		c, innermost := text[0], open[len(open)-1]
		switch {
		case c == '"':
			s.quoted()
			continue
		case hasPrefix(text, "->") || hasPrefix(text, "<="):
			s.next++
		case c == innermost:
			open = open[:len(open)-1]
		case closerOf(c) != 0:
			open = append(open, closerOf(c))
			s.limitBrackets(len(open))
		case c == ')' || c == ']' || c == '}':
			s.expected(strconv.Quote(string(innermost)))
		}
		s.next++
	}
}

func (s *scanner) limitBrackets(depth int) {
	if depth > maxBrackets {
		s.refuse(s.place(), "brackets nest deeper than the limit of %d", maxBrackets)
	}
}

// skipValue passes over an attribute of any dialect, up to the comma or bracket that follows it.
func (s *scanner) skipValue() {
	for {
		switch c := s.peek(); {
		case c == 0 || c == ',' || c == ')' || c == ']' || c == '}':
			return
		case c == '"':
			s.quoted()
		case closerOf(c) != 0:
			s.skipGroup(c)
		default:
			s.next++
		}
	}
}

// more reports whether a list has another item, and reads the comma before it or the bracket that ends the list.
// It drives a loop: for i := 0; s.more(i, ')'); i++.
func (s *scanner) more(index int, closer byte) bool {
	if s.accept(closer) {
		return false
	}
	if index > 0 && !s.accept(',') {
		s.expected(`"," or ` + strconv.Quote(string(closer)))
	}
	return true
}
