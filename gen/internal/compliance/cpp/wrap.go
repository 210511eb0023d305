package cpp

import (
	"strings"

	"github.com/tosagen/tosagen/gen/internal/text"
)

const (
	lineWidth    = 120
	continuation = "    " // indents the rest of a line that was broken
)

// Wrap breaks a line of code, or a comment, so that no part is wider than 120 columns.
func (*Header) Wrap(line string) string { return strings.Join(wrap(line), "\n") }

func wrap(line string) []string {
	if len(line) <= lineWidth {
		return []string{line}
	}
	rest := strings.TrimLeft(line, " ")
	indent := line[:len(line)-len(rest)]
	code, comment := cutComment(rest)
	if comment == "" {
		return wrapCode(indent, code)
	}
	marker, words, _ := strings.Cut(comment, " ")
	lines := wrapComment(indent+marker+" ", words)
	if code == "" {
		return lines
	}
	return append(lines, wrapCode(indent, strings.TrimRight(code, " "))...)
}

func cutComment(line string) (code, comment string) {
	for _, place := range placesIn(line) {
		if !place.isInString && strings.HasPrefix(line[place.offset:], "//") {
			return line[:place.offset], line[place.offset:]
		}
	}
	return line, ""
}

// wrapComment returns the lines of a comment, each with a prefix.
func wrapComment(prefix, words string) []string {
	room := lineWidth - len(prefix) - 1 // text.Comment may add a full stop
	var lines []string
	for words = text.Comment(words); len(words) > room; {
		end := strings.LastIndexByte(words[:room+1], ' ')
		if end <= 0 {
			end = len(strings.ToValidUTF8(words[:room], "")) // one long word is cut between two characters
		}
		lines = append(lines, prefix+text.Comment(words[:end]))
		words = strings.TrimLeft(words[end:], " ")
	}
	return append(lines, prefix+words)
}

func wrapCode(indent, code string) []string {
	var lines []string
	for margin := indent; ; margin = indent + continuation {
		room := lineWidth - len(margin)
		end, isInString := bestBreak(code, room)
		if len(code) <= room || end == 0 {
			return append(lines, margin+code)
		}
		if isInString {
			lines, code = append(lines, margin+code[:end]+`"`), `"`+code[end:]
		} else {
			lines, code = append(lines, margin+strings.TrimRight(code[:end], " ")), code[end:]
		}
	}
}

// bestBreak returns where to end a line: within the fewest brackets, and there as late as possible. It breaks a string
// only if nothing else helps, and returns 0 if nothing does.
func bestBreak(code string, room int) (offset int, isInString bool) {
	const opening, inString, inWord = 1, 1000, 2000
	least := 0
	for _, place := range placesIn(code) {
		before, cost := code[:place.offset], 2*place.depth
		switch {
		case len(strings.TrimRight(before, " ")) > room || place.isInString && place.offset >= room:
			continue
		case place.isInString && len(before) < 2:
			continue
		case place.isInString && strings.HasSuffix(before, " "):
			cost = inString
		case place.isInString:
			cost = inWord
		case strings.HasSuffix(before, "("):
			cost += 2 + opening
		case !endsWithSeparator(before):
			continue
		}
		if offset == 0 || cost <= least {
			offset, isInString, least = place.offset, place.isInString, cost
		}
	}
	return offset, isInString
}

func endsWithSeparator(code string) bool {
	for _, separator := range []string{", ", " && ", " || ", " | "} {
		if strings.HasSuffix(code, separator) {
			return true
		}
	}
	return false
}

// place is a place in a line of code that is in no escape sequence.
type place struct {
	offset     int
	depth      int // of brackets
	isInString bool
}

func placesIn(code string) []place {
	places := make([]place, 0, len(code))
	for at := (place{}); at.offset < len(code); at.offset++ {
		places = append(places, at)
		switch c := code[at.offset]; {
		case c == '"':
			at.isInString = !at.isInString
		case c == '\\' && at.offset+1 < len(code):
			if at.offset++; code[at.offset] >= '0' && code[at.offset] <= '7' {
				at.offset += 2 // text.QuoteCPP writes three digits
			}
		case at.isInString:
		case c == '(' || c == '{':
			at.depth++
		case c == ')' || c == '}':
			at.depth--
		}
	}
	return places
}
