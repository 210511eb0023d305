package mlirtext

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strconv"
	"unicode/utf8"

	"github.com/tosagen/tosagen/internal/model/graph"
)

const (
	bufferSize = 64 << 10
	// lookahead is how much of the file is in view at the start of a token, and so the longest name or number.
	lookahead = 4096
	// maxText is the longest string that is kept. Longer ones are data.
	maxText = lookahead
)

// A scanner moves a window over the file. The slices that it returns are valid until its next call.
type scanner struct {
	source  *splitter
	buffer  []byte
	next    int   // the index in buffer of the first unread byte
	refill  int   // from this index on, less than lookahead is in view
	dropped int64 // how many bytes came before buffer
	drained bool

	line      int
	lineStart int64
	text      []byte // the last string
}

// A failure carries an error from deep in the grammar to Read, as a panic.
type failure struct{ err error }

func newScanner(source *splitter) scanner {
	return scanner{source: source, buffer: make([]byte, 0, bufferSize), line: 1}
}

// restarted returns the scanner of the next part, once this one has passed over all of its own.
func (s *scanner) restarted() scanner {
	return scanner{source: s.source, buffer: s.buffer[:0], line: s.line}
}

// skipRest passes over what is left of the part, and counts its lines.
func (s *scanner) skipRest() {
	for s.skipLine(); len(s.fill()) > 0; s.skipLine() {
		s.endLine()
	}
}

// Classes of bytes.
const (
	letter    = 1 << iota // starts a word
	wordByte              // continues a word
	nameByte              // follows %, ^, # or !
	digit                 // decimal
	hexDigit              // in either case
	structure             // matters while a bracket's contents are passed over
	endsRun               // matters in a string
)

var classes = func() (table [256]uint8) {
	mark := func(class uint8, members string) {
		for _, c := range []byte(members) {
			table[c] |= class
		}
	}
	mark(letter|wordByte|nameByte, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_")
	mark(digit|hexDigit|wordByte|nameByte, "0123456789")
	mark(hexDigit, "abcdefABCDEF")
	mark(wordByte|nameByte, "$.")
	mark(nameByte, "-")
	mark(structure, "()[]{}<>\"/-\r\n\x00")
	mark(endsRun, "\"\\\r\n")
	return table
}()

func is(c byte, class uint8) bool { return classes[c]&class != 0 }

// span returns how many bytes at the start of text are of the class.
func span(text []byte, class uint8) int {
	for i, c := range text {
		if !is(c, class) {
			return i
		}
	}
	return len(text)
}

// spanUntil returns how many bytes at the start of text are not of the class.
func spanUntil(text []byte, class uint8) int {
	for i, c := range text {
		if is(c, class) {
			return i
		}
	}
	return len(text)
}

func hasPrefix(text []byte, prefix string) bool {
	return len(text) >= len(prefix) && string(text[:len(prefix)]) == prefix
}

// fill brings at least lookahead bytes into view, or the rest of the file, and returns all that is in view.
func (s *scanner) fill() []byte {
	if s.next < s.refill || s.drained {
		return s.buffer[s.next:]
	}
	kept := copy(s.buffer[:bufferSize], s.buffer[s.next:])
	s.dropped += int64(s.next)
	added, err := io.ReadAtLeast(s.source, s.buffer[kept:bufferSize], lookahead+1-kept)
	s.buffer, s.next = s.buffer[:kept+added], 0
	s.refill = len(s.buffer) - lookahead
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		s.drained, s.refill = true, len(s.buffer)
	} else if err != nil {
		panic(failure{err})
	}
	return s.buffer
}

// peek passes over white space and comments, and returns the next byte, or 0 at the end of the file.
func (s *scanner) peek() byte {
	if s.next < s.refill && s.buffer[s.next] > ' ' && s.buffer[s.next] != '/' {
		return s.buffer[s.next]
	}
	return s.skipSpace()
}

func (s *scanner) skipSpace() byte {
	for {
		if s.next >= s.refill && len(s.fill()) == 0 {
			return 0
		}
		c := s.buffer[s.next]
		switch {
		case c > ' ' && c != '/':
			return c
		case c == ' ' || c == '\t' || c == '\f' || c == '\v':
			s.next++
		case c == '\n' || c == '\r':
			s.endLine()
		case hasPrefix(s.buffer[s.next:], "//"):
			s.skipLine()
		case c == '/':
			return c
		default:
			s.refuse(s.place(), "the byte %#02x is not text, so the file is corrupt or is not MLIR", c)
		}
	}
}

func (s *scanner) endLine() {
	if hasPrefix(s.buffer[s.next:], "\r\n") {
		s.next++
	}
	s.next++
	s.line++
	s.lineStart = s.offset()
}

// skipLine passes over the rest of the line, but not over its end.
func (s *scanner) skipLine() {
	for text := s.fill(); len(text) > 0; text = s.fill() {
		if end := bytes.IndexAny(text, "\r\n"); end >= 0 {
			s.next += end
			return
		}
		s.next += len(text)
	}
}

// ahead returns the text from the next token on, as far as it is always in view.
func (s *scanner) ahead() []byte {
	s.peek()
	return s.buffer[s.next:min(s.next+lookahead, len(s.buffer))]
}

// aheadThrough returns the text from the next token through the first c, or nothing if that is longer than limit.
func (s *scanner) aheadThrough(c byte, limit int) []byte {
	text := s.ahead()
	return text[:bytes.IndexByte(text[:min(len(text), limit)], c)+1]
}

// touching reports whether c comes next, with no space before it.
func (s *scanner) touching(c byte) bool {
	text := s.fill()
	return len(text) > 0 && text[0] == c
}

func (s *scanner) offset() int64 { return s.dropped + int64(s.next) }

// place returns where the first unread byte stands. Columns count bytes, as in MLIR's own messages.
func (s *scanner) place() graph.Place {
	return graph.Place{Line: s.line, Column: int(s.offset()-s.lineStart) + 1}
}

// tokenPlace returns where the next token starts.
func (s *scanner) tokenPlace() graph.Place {
	s.peek()
	return s.place()
}

func (s *scanner) accept(c byte) bool {
	if s.peek() != c {
		return false
	}
	s.next++
	return true
}

func (s *scanner) expect(c byte) {
	if !s.accept(c) {
		s.expected(strconv.Quote(string(c)))
	}
}

// acceptMark reads punctuation of several bytes, such as ->.
func (s *scanner) acceptMark(mark string) bool {
	if !hasPrefix(s.ahead(), mark) {
		return false
	}
	s.next += len(mark)
	return true
}

func (s *scanner) expectMark(mark string) {
	if !s.acceptMark(mark) {
		s.expected(strconv.Quote(mark))
	}
}

// acceptWord reads a keyword, unless it is only the start of a longer word.
func (s *scanner) acceptWord(word string) bool {
	text := s.ahead()
	if !hasPrefix(text, word) || len(text) > len(word) && is(text[len(word)], wordByte) {
		return false
	}
	s.next += len(word)
	return true
}

// take reads a token that ahead has shown.
func (s *scanner) take(length int) []byte {
	if length >= lookahead {
		s.refuse(s.place(), "a name or number is longer than the limit of %d bytes", lookahead-1)
	}
	s.next += length
	return s.buffer[s.next-length : s.next]
}

// word reads a keyword or a dotted name. If there is none, the error says what was wanted.
func (s *scanner) word(wanted string) []byte {
	if !is(s.peek(), letter) {
		s.expected(wanted)
	}
	return s.take(span(s.ahead(), wordByte))
}

// name reads a name with its first mark: %0, ^bb0, #loc or !tosa.shape.
func (s *scanner) name() []byte {
	length := nameLength(s.ahead())
	if length == 1 {
		s.next++
		s.expected("a name")
	}
	return s.take(length)
}

func nameLength(text []byte) int {
	length := 1 + span(text[1:], nameByte)
	if length > 1 && hasPrefix(text[length-1:], "->") {
		return length - 1
	}
	return length
}

// wordOrString reads a key or an enum's value, which may be quoted.
func (s *scanner) wordOrString(wanted string) []byte {
	if s.peek() != '"' {
		return s.word(wanted)
	}
	place := s.place()
	text, whole := s.quoted()
	if !whole {
		s.refuse(place, "a name or number is longer than the limit of %d bytes", lookahead-1)
	}
	return text
}

// symbol reads @name or @"name", and returns the name.
func (s *scanner) symbol() string {
	s.expect('@')
	return string(s.wordOrString("a symbol's name"))
}

// quoted reads a string of any length. It returns the text if it is shorter than maxText, and says whether it is.
func (s *scanner) quoted() (text []byte, whole bool) {
	s.expect('"')
	return s.restOfString()
}

func (s *scanner) restOfString() (text []byte, whole bool) {
	s.text = s.text[:0]
	for {
		view := s.fill()
		run := spanUntil(view, endsRun)
		switch {
		case run > 0:
			s.keep(view[:run])
			s.next += run
		case hasPrefix(view, `"`):
			s.next++
			return s.text, len(s.text) < maxText
		case hasPrefix(view, `\`):
			s.escape(view)
		default:
			s.fail(s.place(), "the line ends inside a string")
		}
	}
}

func (s *scanner) keep(text []byte) {
	s.text = append(s.text, text[:min(len(text), maxText-len(s.text))]...)
}

var escapes = map[byte]byte{'"': '"', '\\': '\\', 'n': '\n', 't': '\t'}

// escape reads a backslash with a letter, a mark or two hex digits.
func (s *scanner) escape(text []byte) {
	if len(text) < 3 {
		s.cutShort()
	}
	if is(text[1], hexDigit) && is(text[2], hexDigit) {
		s.keep([]byte{hexValue(text[1])<<4 | hexValue(text[2])})
		s.next += 3
		return
	}
	c, known := escapes[text[1]]
	if !known {
		s.fail(s.place(), "a string has the unknown escape %q", text[:2])
	}
	s.keep([]byte{c})
	s.next += 2
}

func hexValue(c byte) byte {
	if c <= '9' {
		return c - '0'
	}
	return c&^0x20 - 'A' + 10
}

// refuse ends the reading with an error.
func (s *scanner) refuse(place graph.Place, format string, args ...any) {
	panic(failure{&graph.Error{Line: place.Line, Column: place.Column, Message: fmt.Sprintf(format, args...)}})
}

// fail refuses text that is not MLIR. If no whole token follows, the cause is that the file was cut.
func (s *scanner) fail(place graph.Place, format string, args ...any) {
	rest := bytes.Trim(s.fill(), `{#/+"`) // what is left of a mark, a comment, an exponent or a string
	if s.drained && span(rest, nameByte) == len(rest) {
		s.cutShort()
	}
	s.refuse(place, format+"; correct the text, or export the model again", args...)
}

func (s *scanner) cutShort() {
	if s.source.atSeparator {
		s.refuse(s.place(), "this line of %q ends a model in the middle; move it, or complete the text before it",
			separator)
	}
	s.refuse(s.place(), "the text stops in the middle, so the file was cut short; copy or export it again")
}

func (s *scanner) expected(wanted string) {
	text := s.ahead()
	length := min(span(text, wordByte), 40)
	if length == 0 {
		_, length = utf8.DecodeRune(text)
	}
	s.fail(s.place(), "MLIR text needs %s here, but has %+q", wanted, text[:length])
}
