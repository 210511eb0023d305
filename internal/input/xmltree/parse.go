package xmltree

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/beevik/etree"
	"golang.org/x/text/encoding/htmlindex"

	"github.com/tosagen/tosagen/internal/input/textfile"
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
	source, err := textfile.Decode(data)
	if err != nil {
		return nil, []Problem{{Pos{1, 1}, err.Error()}}
	}
	elements := min(bytes.Count(source, []byte("<"))*2/3, maxElements)
	p := &parser{
		doc:     &Document{source: source, starts: make(map[*etree.Element]start, elements)},
		decoder: xml.NewDecoder(bytes.NewReader(source)),
		hasMark: len(data) > 0 && data[0] >= utf8.RuneSelf,
	}
	p.decoder.CharsetReader = p.switchCharset
	if err := p.run(); err != nil {
		return nil, append(p.problems, Problem{p.pos(), err.Error()})
	}
	return p.doc, p.problems
}

type parser struct {
	doc      *Document
	decoder  *xml.Decoder
	hasMark  bool  // a byte order mark has settled the encoding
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
	el := &etree.Element{Space: token.Name.Space, Tag: token.Name.Local, Attr: make([]etree.Attr, len(token.Attr))}
	p.doc.starts[el] = p.at
	for i, attr := range token.Attr {
		el.Attr[i] = etree.Attr{Space: attr.Name.Space, Key: attr.Name.Local, Value: attributeValue(attr.Value)}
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

// attributeValue turns line breaks and tabs into spaces, as XML asks and the decoder does not. The indentation
// around a line break goes with it.
func attributeValue(value string) string {
	if !strings.ContainsAny(value, "\n\r\t") {
		return value
	}
	lines := strings.Split(strings.NewReplacer("\t", " ", "\r", " ").Replace(value), "\n")
	for i := 1; i < len(lines); i++ {
		lines[i-1], lines[i] = strings.TrimRight(lines[i-1], " "), strings.TrimLeft(lines[i], " ")
	}
	return strings.Join(lines, " ")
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

// switchCharset decodes the rest of the file from the encoding that its declaration names.
func (p *parser) switchCharset(label string, rest io.Reader) (io.Reader, error) {
	// A declaration that we could read is not in UTF-16 any more, whatever it says.
	if p.hasMark || strings.HasPrefix(strings.ToLower(label), "utf-16") {
		return rest, nil
	}
	charset, err := htmlindex.Get(label)
	if err != nil {
		return nil, err
	}
	read := p.decoder.InputOffset()
	decoded, err := charset.NewDecoder().Bytes(p.doc.source[read:])
	p.doc.source = slices.Concat(p.doc.source[:read], decoded)
	return bytes.NewReader(decoded), err
}
