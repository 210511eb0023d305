package mlirtext

import (
	"bufio"
	"bytes"
	"errors"
	"io"
)

// separator starts a line that parts two models, as for mlir-opt --split-input-file. A longer row of dashes is a
// comment like any other.
const separator = "// -----"

// IsSeparator reports whether a text starts with the line that parts two models.
func IsSeparator(text []byte) bool {
	return hasPrefix(text, separator) && !hasPrefix(text[len(separator):], "-")
}

// maxParts is the most parts of one file, empty ones included.
const maxParts = 100_000

// A splitter gives the text one part at a time. A separator's line is the first of its part.
type splitter struct {
	source      *bufio.Reader
	midLine     bool // the current line has had more than blanks
	atSeparator bool // the part has ended, and another follows
	opening     bool // the next bytes are the separator that starts this part
}

func newSplitter(source io.Reader) *splitter {
	return &splitter{source: bufio.NewReaderSize(source, bufferSize)}
}

// Read gives io.EOF at the end of each part.
func (s *splitter) Read(into []byte) (int, error) {
	if s.atSeparator {
		return 0, io.EOF
	}
	// A separator is known only with the byte after it, so the last bytes in view wait for more.
	text, err := s.source.Peek(max(s.source.Buffered(), len(separator)+1))
	if err != nil && (len(text) == 0 || !errors.Is(err, io.EOF)) {
		return 0, err
	}
	text, _ = s.source.Peek(s.source.Buffered())
	length := len(text)
	if err == nil {
		length -= len(separator)
	}
	length = min(length, len(into))
	if at := s.findSeparator(text, length); at >= 0 {
		length, s.atSeparator = at, true
	}
	s.midLine, s.opening = s.isMidLine(text[:length]), false
	copy(into, text[:length])
	return s.source.Discard(length)
}

// findSeparator returns the index of the first separator that starts before limit, or -1.
func (s *splitter) findSeparator(text []byte, limit int) int {
	for from := 0; from < limit; from++ {
		distance := bytes.Index(text[from:], []byte(separator))
		if from += distance; distance < 0 || from >= limit {
			break
		}
		isOwn := from == 0 && s.opening
		if !isOwn && !s.isMidLine(text[:from]) && IsSeparator(text[from:]) {
			return from
		}
	}
	return -1
}

// isMidLine reports whether the current line has more than blanks once text has been read.
func (s *splitter) isMidLine(text []byte) bool {
	text = bytes.TrimRight(text, " \t")
	if len(text) == 0 {
		return s.midLine
	}
	last := text[len(text)-1]
	return last != '\n' && last != '\r'
}

// nextPart goes on after the end of a part, and reports whether there is another.
func (s *splitter) nextPart() bool {
	s.opening, s.atSeparator = s.atSeparator, false
	return s.opening
}
