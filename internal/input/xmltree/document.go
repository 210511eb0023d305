// Package xmltree parses XML into an etree whose elements and attributes know their place in the file.
// It never opens a DTD or an entity.
package xmltree

import (
	"bytes"
	"iter"
	"slices"

	"github.com/beevik/etree"
)

// Pos is a place in a file. Both numbers start at 1; Column counts bytes of UTF-8.
type Pos struct{ Line, Column int }

// Problem is a fault at a place.
type Problem struct {
	Pos     Pos
	Message string
}

// Document is a well-formed XML file.
//
// Comments and processing instructions are gone. All of an element's text, CDATA included, is one piece that
// Element.Text returns; it is dropped where it is only the white space between child elements.
type Document struct {
	Root *etree.Element

	source []byte // UTF-8, with "\n" line ends
	starts map[*etree.Element]start
}

// start is the place of an element's "<".
type start struct{ offset, line, column int32 }

// Pos returns the place of el's start tag.
func (d *Document) Pos(el *etree.Element) Pos {
	s := d.starts[el]
	return Pos{int(s.line), int(s.column)}
}

// AttrPos returns the place of an attribute, named with its prefix if it has one, or el's own place if el lacks it.
func (d *Document) AttrPos(el *etree.Element, name string) Pos {
	return d.nthAttrPos(el, slices.IndexFunc(el.Attr, func(a etree.Attr) bool { return a.FullKey() == name }))
}

// nthAttrPos reads the start tag again, which spares storing a place for every attribute.
func (d *Document) nthAttrPos(el *etree.Element, n int) Pos {
	pos := d.Pos(el)
	if n < 0 {
		return pos
	}
	tag := d.source[d.starts[el].offset:]
	at := 1 + len(el.FullTag())
	for range n {
		at += bytes.IndexAny(tag[at:], `"'`)
		at += bytes.IndexByte(tag[at+1:], tag[at]) + 2
	}
	at = len(tag) - len(bytes.TrimLeft(tag[at:], whiteSpace))
	if lines := bytes.Count(tag[:at], []byte("\n")); lines > 0 {
		return Pos{pos.Line + lines, at - bytes.LastIndexByte(tag[:at], '\n')}
	}
	return Pos{pos.Line, pos.Column + at}
}

// Body returns the document for another parser: in UTF-8, on the same lines, and with nothing before the root
// element, so with no DOCTYPE that could make that parser open a file.
func (d *Document) Body() []byte {
	root := d.starts[d.Root]
	return append(bytes.Repeat([]byte("\n"), int(root.line)-1), d.source[root.offset:]...)
}

// Children yields el's child elements in order.
func Children(el *etree.Element) iter.Seq[*etree.Element] {
	return func(yield func(*etree.Element) bool) {
		for _, token := range el.Child {
			if child, ok := token.(*etree.Element); ok && !yield(child) {
				return
			}
		}
	}
}
