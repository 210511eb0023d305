package tosafile

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"slices"
	"strconv"

	"github.com/tosagen/tosagen/internal/model/graph"
)

// A jsonParser reads flatc's JSON as a stream. encoding/json would keep the weights, and refuse flatc's bare keys.
type jsonParser struct {
	refusal
	in           *bufio.Reader
	next         int // the byte at line and column, or endOfFile
	line, column int
	word         []byte
	nodes, kept  int // counts of values, and of the bytes in them
}

const (
	endOfFile    = -1
	maxJSONDepth = 16       // twice that of the schema
	maxKept      = 16 << 20 // past this, only small data is kept
	maxJSONNodes = 50 * graph.MaxOperations
)

// A node is a JSON value. It is a table if it is an object.
type node struct {
	*refusal
	kind         nodeKind
	line, column int
	key          string  // under which its object holds it
	scalar       string  // a string's text, or a number or a bare word as it is written
	members      []*node // of an object or an array
	data         *blob
}

type nodeKind uint8

const (
	scalarNode nodeKind = iota
	arrayNode
	objectNode
	blobNode
)

// blobKeys are the fields that hold bytes.
var blobKeys = []string{tensorValues.data.name, tensorScales.data.name, "min_val", "max_val", "implementation_attrs"}

func newJSONParser(r io.Reader) *jsonParser {
	p := &jsonParser{in: bufio.NewReaderSize(r, 64<<10), line: 1}
	p.advance()
	return p
}

func (p *jsonParser) advance() {
	if p.next == '\n' {
		p.line, p.column = p.line+1, 0
	}
	p.column++
	b, err := p.in.ReadByte()
	p.next = int(b)
	if err != nil {
		p.next = endOfFile
		if p.err == nil && !errors.Is(err, io.EOF) {
			p.err = err
		}
	}
}

func (p *jsonParser) here() graph.Place { return graph.Place{Line: p.line, Column: p.column} }

// peek returns the next byte that is neither a space nor in a comment.
func (p *jsonParser) peek() int {
	for {
		switch p.next {
		case ' ', '\t', '\r', '\n':
			p.advance()
		case '/':
			if p.advance(); p.next != '/' {
				p.expected("a comment that starts with //")
			}
			for p.next != '\n' && p.next != endOfFile {
				p.advance()
			}
		default:
			return p.next
		}
	}
}

func (p *jsonParser) take(b int) bool {
	found := p.peek() == b
	if found {
		p.advance()
	}
	return found
}

func (p *jsonParser) expected(what string) {
	if p.next == endOfFile {
		p.refuse(p.here(), "the JSON is cut short: it ends where %s should follow; copy or write it again", what)
	} else {
		p.refuse(p.here(), "the JSON has %q where %s should be", rune(p.next), what)
	}
}

func (p *jsonParser) document() *node {
	if p.peek() != '{' {
		p.expected("{")
	}
	root := p.value("", 0)
	if p.peek() != endOfFile {
		p.expected("the end of the file")
	}
	return root
}

func (p *jsonParser) value(key string, depth int) *node {
	opener := p.peek()
	n := &node{refusal: &p.refusal, key: key, line: p.line, column: p.column}
	p.nodes++
	switch {
	case depth > maxJSONDepth:
		p.refuse(p.here(), "the JSON is nested deeper than a TOSA graph can be")
	case p.nodes > maxJSONNodes:
		p.refuse(p.here(), "the JSON has more values than the limit of %d", maxJSONNodes)
	case opener == '{':
		n.kind = objectNode
		p.list('}', func() { p.member(n, depth) })
	case opener == '[' && slices.Contains(blobKeys, key):
		n.kind, n.data = blobNode, p.blob()
	case opener == '[':
		n.kind = arrayNode
		p.list(']', func() { n.members = append(n.members, p.value("", depth+1)) })
	default:
		n.scalar = p.scalar("a value")
	}
	return n
}

// list reads from an opening bracket to the closing one. As in flatc, a comma may follow the last item.
func (p *jsonParser) list(closer int, item func()) {
	p.advance()
	for p.err == nil && !p.take(closer) {
		item()
		if !p.take(',') && p.next != closer {
			p.expected("a comma or " + string(rune(closer)))
		}
	}
}

// maxKeys is more than any table of the schema has, and keeps the search for a key short.
const maxKeys = 64

func (p *jsonParser) member(object *node, depth int) {
	at := p.here()
	key := p.scalar("a key")
	if !p.take(':') {
		p.expected("a colon")
	}
	if object.has(field{name: key}) {
		p.refuse(at, "the key %q stands twice in one object; remove one", key)
	}
	if len(object.members) == maxKeys {
		p.refuse(at, "the JSON has an object with more keys than a TOSA graph can have")
	}
	if value := p.value(key, depth+1); value.kind != scalarNode || value.scalar != "null" || key == tensorName.name {
		object.members = append(object.members, value)
	}
}

func (p *jsonParser) blob() *blob {
	b, keep := &blob{}, int64(largeBlob)
	if p.kept > maxKept {
		keep = smallBlob
	}
	p.list(']', func() {
		at := p.here()
		number, err := strconv.ParseUint(string(p.bareWord("a byte")), 0, 8)
		if err != nil {
			p.refuse(at, "%s is no byte; write a number from 0 to 255", p.word)
		}
		if b.size++; b.size <= keep {
			b.content = append(b.content, byte(number))
		}
	})
	if b.size > keep {
		b.content = nil
	}
	p.kept += len(b.content)
	return b
}

func (p *jsonParser) scalar(what string) string {
	if p.peek() == '"' {
		return p.quoted()
	}
	return string(p.bareWord(what))
}

func (p *jsonParser) bareWord(what string) []byte {
	p.word = p.word[:0]
	for isWordByte(p.next) && p.err == nil {
		p.keep()
	}
	if len(p.word) == 0 {
		p.expected(what)
	}
	return p.word
}

func isWordByte(b int) bool {
	isLetter := 'a' <= b && b <= 'z' || 'A' <= b && b <= 'Z'
	return '0' <= b && b <= '9' || isLetter || b == '_' || b == '-' || b == '+' || b == '.'
}

// keep adds the next byte to the word.
func (p *jsonParser) keep() {
	if len(p.word) == maxText {
		p.refuse(p.here(), "a name is longer than the limit of %d bytes", maxText)
	}
	p.word = append(p.word, byte(p.next))
	p.advance()
}

func (p *jsonParser) quoted() string {
	at := p.here()
	p.word = p.word[:0]
	for p.keep(); p.next != '"'; p.keep() {
		if p.next == '\\' {
			p.keep()
		}
		if p.next == endOfFile || p.next == '\n' || p.err != nil {
			p.expected("a closing quote")
			return ""
		}
	}
	p.keep()
	if bytes.IndexByte(p.word, '\\') < 0 {
		return string(p.word[1 : len(p.word)-1])
	}
	var text string
	if err := json.Unmarshal(p.word, &text); err != nil {
		p.refuse(at, "the JSON has a string with an %v", err)
	}
	return text
}
