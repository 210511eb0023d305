package xmltree

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/beevik/etree"
)

// Limits on a document, beside textfile.MaxSize.
const (
	maxDepth      = 64
	maxElements   = 500_000
	maxAttributes = 256
)

const whiteSpace = " \t\n\r"

// Parse returns the document and its faults. The document is nil if a fault ended the reading.
func Parse(data []byte) (*Document, []Problem) {
	source, problem := Text(data)
	if problem != nil {
		return nil, []Problem{*problem}
	}
	elements := min(bytes.Count(source, []byte("<"))*2/3, maxElements)
	p := &parser{
		doc:     &Document{source: source, starts: make(map[*etree.Element]start, elements)},
		decoder: newDecoder(source),
	}
	if err := p.run(); err != nil {
		return nil, append(p.problems, Problem{p.pos(), err.Error()})
	}
	return p.doc, p.problems
}

type parser struct {
	doc      *Document
	decoder  *xml.Decoder
	at       start // where the current token starts
	open     []openElement
	text     []byte // the text so far of each open element, the outermost first
	problems []Problem
}

type openElement struct {
	*etree.Element
	textStart int
}

func (p *parser) pos() Pos { return Pos{int(p.at.line), int(p.at.column)} }

func (p *parser) mark() {
	line, column := p.decoder.InputPos()
	// The decoder says column 0 after it has put a line break back.
	p.at = start{int32(p.decoder.InputOffset()), int32(line), int32(max(column, 1))}
}

func (p *parser) run() error {
	for {
		p.mark()
		token, err := p.decoder.RawToken()
		if err != nil {
			return p.finish(err)
		}
		switch token := token.(type) {
		case xml.StartElement:
			err = p.startElement(token)
		case xml.EndElement:
			err = p.endElement(token)
		case xml.CharData:
			err = p.charData(token)
		case xml.Directive:
			err = p.directive(token)
		case xml.ProcInst:
			if token.Target == "xml" && p.doc.Root != nil {
				err = errors.New("an XML declaration may stand only at the start of the file")
			}
		}
		if err != nil {
			return err
		}
	}
}

// finish explains why the decoder stopped; it returns nil at the end of a whole document.
func (p *parser) finish(err error) error {
	p.mark()
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		switch syntax.Msg {
		case "invalid UTF-8":
			return errors.New("invalid UTF-8: save the file as UTF-8, or name its encoding in the XML declaration")
		case "unexpected EOF":
			return errors.New("the file ends in the middle of a tag or a comment")
		}
		return errors.New("malformed XML: " + syntax.Msg)
	}
	switch {
	case !errors.Is(err, io.EOF):
		return err
	case len(p.open) > 0:
		el := p.open[len(p.open)-1]
		return fmt.Errorf("the file ends before <%s> of line %d is closed", el.FullTag(), p.doc.Pos(el.Element).Line)
	case p.doc.Root == nil:
		return errors.New("the file holds no XML element")
	}
	return nil
}

func (p *parser) startElement(token xml.StartElement) error {
	switch {
	case len(p.open) == maxDepth:
		return fmt.Errorf("elements nest deeper than the limit of %d levels", maxDepth)
	case len(p.doc.starts) == maxElements:
		return fmt.Errorf("the file has more elements than the limit of %d", maxElements)
	case len(token.Attr) > maxAttributes:
		return fmt.Errorf("<%s> has more attributes than the limit of %d", token.Name.Local, maxAttributes)
	case len(p.open) == 0 && p.doc.Root != nil:
		return fmt.Errorf("<%s> is a second root element", token.Name.Local)
	}
	token = p.normalized(token)
	el := &etree.Element{Space: token.Name.Space, Tag: token.Name.Local, Attr: make([]etree.Attr, len(token.Attr))}
	p.doc.starts[el] = p.at
	for i, attr := range token.Attr {
		el.Attr[i] = etree.Attr{Space: attr.Name.Space, Key: attr.Name.Local, Value: attr.Value}
		if slices.ContainsFunc(token.Attr[:i], func(earlier xml.Attr) bool { return earlier.Name == attr.Name }) {
			message := fmt.Sprintf("<%s> repeats the attribute %q", el.FullTag(), el.Attr[i].FullKey())
			p.problems = append(p.problems, Problem{p.doc.nthAttrPos(el, i), message})
		}
	}
	if len(p.open) == 0 {
		p.doc.Root = el
	} else {
		p.open[len(p.open)-1].AddChild(el)
	}
	p.open = append(p.open, openElement{el, len(p.text)})
	return nil
}

// normalized turns the line breaks and tabs in attributes into spaces, as XML asks and the decoder does not. One that
// is written as a reference, such as &#10;, stays. So the tag is changed as it was typed, and read again.
func (p *parser) normalized(token xml.StartElement) xml.StartElement {
	if !slices.ContainsFunc(token.Attr, func(a xml.Attr) bool { return strings.ContainsAny(a.Value, "\n\t") }) {
		return token
	}
	tag := p.doc.source[p.at.offset:p.decoder.InputOffset()]
	lines := bytes.Split(bytes.ReplaceAll(tag, []byte("\t"), []byte(" ")), []byte("\n"))
	for i, line := range lines {
		lines[i] = bytes.Trim(line, " ") // indentation goes with its line break
	}
	again, _ := newDecoder(bytes.Join(lines, []byte(" "))).RawToken() // it was well-formed, and only its spaces differ
	return again.(xml.StartElement)
}

func (p *parser) endElement(token xml.EndElement) error {
	if len(p.open) == 0 {
		return fmt.Errorf("</%s> closes nothing", token.Name.Local)
	}
	el := p.open[len(p.open)-1]
	if el.Space != token.Name.Space || el.Tag != token.Name.Local {
		return fmt.Errorf("</%s> does not close <%s> of line %d", token.Name.Local, el.FullTag(), p.doc.Pos(el.Element).Line)
	}
	if text := p.text[el.textStart:]; len(text) > 0 && (len(el.Child) == 0 || !isBlank(text)) {
		el.SetText(string(text))
	}
	p.open, p.text = p.open[:len(p.open)-1], p.text[:el.textStart]
	return nil
}

func (p *parser) charData(text []byte) error {
	if len(p.open) > 0 {
		p.text = append(p.text, text...)
	} else if !isBlank(text) {
		return errors.New("text stands outside the root element")
	}
	return nil
}

func isBlank(text []byte) bool {
	return !slices.ContainsFunc(text, func(c byte) bool { return c > ' ' })
}

// directive accepts a plain DOCTYPE. Declarations inside one would change the document's meaning unseen.
func (p *parser) directive(text []byte) error {
	switch {
	case p.doc.Root != nil || !bytes.HasPrefix(text, []byte("DOCTYPE")):
		return errors.New(`malformed XML: "<!" starts neither a comment, CDATA nor a DOCTYPE before the root element`)
	case bytes.Contains(text, []byte("<!ENTITY")) || bytes.Contains(text, []byte("<!ATTLIST")):
		return errors.New("the DOCTYPE declares entities or attributes, which are never read; write their values in place")
	}
	return nil
}
