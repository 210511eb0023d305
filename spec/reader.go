package spec

import (
	"slices"
	"strconv"
	"strings"

	"github.com/beevik/etree"

	"github.com/tosagen/tosagen/internal/input/xmltree"
	"github.com/tosagen/tosagen/internal/phrase"
)

// maxNameLength keeps an operator's name usable as a file name.
const maxNameLength = 128

// reader takes values out of XML elements and collects their faults. It trusts no schema, since users bring their own.
type reader struct {
	file   string
	doc    *xmltree.Document
	faults Diagnostics
}

func (r *reader) pos(el *etree.Element) Pos {
	pos := r.doc.Pos(el)
	return Pos{r.file, pos.Line, pos.Column}
}

// errorf reports a fault at an attribute, or at the element if attr is "".
func (r *reader) errorf(el *etree.Element, attr, format string, args ...any) {
	pos := r.doc.AttrPos(el, attr)
	r.faults.Addf(Pos{r.file, pos.Line, pos.Column}, format, args...)
}

// expect reports the attributes and children of el that have none of the given names, so that a notation which is
// newer than this program is never dropped in silence.
func (r *reader) expect(el *etree.Element, attrs []string, children ...string) {
	for _, attr := range el.Attr {
		if !slices.Contains(attrs, attr.Key) && !isNamespaced(attr) {
			r.errorf(el, attr.Key, "<%s> has the attribute %q, whose meaning is unknown%s",
				el.Tag, attr.Key, phrase.Hint(attr.Key, attrs))
		}
	}
	r.expectChildren(el, children...)
}

func (r *reader) expectChildren(el *etree.Element, children ...string) {
	for child := range xmltree.Children(el) {
		if !slices.Contains(children, child.Tag) {
			r.errorf(child, "", "<%s> holds <%s>, whose meaning is unknown%s",
				el.Tag, child.Tag, phrase.Hint(child.Tag, children))
		}
	}
}

func isNamespaced(attr etree.Attr) bool { return attr.Space != "" || attr.Key == "xmlns" }

// each calls read for every child with this tag.
func each(parent *etree.Element, tag string, read func(*etree.Element)) {
	for el := range xmltree.Children(parent) {
		if el.Tag == tag {
			read(el)
		}
	}
}

// eachIn calls read for every item in the parent's lists, such as each <level> in <levels>.
func (r *reader) eachIn(parent *etree.Element, list, item string, read func(*etree.Element)) {
	each(parent, list, func(el *etree.Element) {
		r.expect(el, nil, item)
		each(el, item, read)
	})
}

// single returns the one child with this tag, or nil.
func (r *reader) single(parent *etree.Element, tag string) *etree.Element {
	var found *etree.Element
	each(parent, tag, func(el *etree.Element) {
		if found != nil {
			r.errorf(el, "", "<%s> has more than one <%s>", parent.Tag, tag)
			return
		}
		found = el
	})
	return found
}

// attribute returns an attribute's value without the space around it, or "".
func attribute(el *etree.Element, name string) string {
	for i := range el.Attr {
		if attr := &el.Attr[i]; attr.Key == name && attr.Space == "" {
			return strings.TrimSpace(attr.Value)
		}
	}
	return ""
}

// oneLine returns an element's text as if it stood in an attribute.
func oneLine(el *etree.Element) string { return strings.Join(strings.Fields(el.Text()), " ") }

// unlessDash turns the "-" that stands for nothing into "".
func unlessDash(text string) string {
	if text == "-" {
		return ""
	}
	return text
}

func (r *reader) text(el *etree.Element) string {
	r.expect(el, nil)
	return strings.TrimSpace(el.Text())
}

func (r *reader) integer(el *etree.Element, attr string) int64 {
	n, err := strconv.ParseInt(attribute(el, attr), 10, 64)
	if err != nil {
		r.errorf(el, attr, "<%s> needs a whole number as %s, not %q", el.Tag, attr, attribute(el, attr))
	}
	return n
}

func (r *reader) boolean(el *etree.Element, attr string) bool {
	value := attribute(el, attr)
	if !slices.Contains([]string{"", "true", "1", "false", "0"}, value) {
		r.errorf(el, attr, "<%s> needs true or false as %s, not %q", el.Tag, attr, value)
	}
	return value == "true" || value == "1"
}

// identifier returns an attribute that will become a name in files and programs.
func (r *reader) identifier(el *etree.Element, attr, what string) string {
	name := attribute(el, attr)
	r.checkName(el, attr, what, name, isIdentifier(name))
	return name
}

// label returns a name that may also hold "-" or start with a digit, such as EXT-BF16 or 8K.
func (r *reader) label(el *etree.Element, what string) string {
	name := attribute(el, "name")
	r.checkName(el, "name", what, name, isWord(strings.ReplaceAll(name, "-", "_")) && name[0] != '-' && name[0] != '_')
	return name
}

func (r *reader) checkName(el *etree.Element, attr, what, name string, valid bool) {
	switch {
	case name == "":
		r.errorf(el, attr, "the %s has no name", what)
	case len(name) > maxNameLength:
		r.errorf(el, attr, "the %s's name is longer than the limit of %d characters", what, maxNameLength)
	case !valid:
		r.errorf(el, attr, "%s %q is no identifier; use letters, digits and _, and start with a letter", what, name)
	}
}

// scope holds the names that are declared in one place, with their lines.
type scope map[string]int

// declare reports a name that is already there. Names that differ only in letter case count as one, because they
// would meet in file names, generated code and targets.
func (r *reader) declare(names scope, el *etree.Element, what, name string) {
	key := strings.ToLower(name)
	if line, ok := names[key]; ok && name != "" {
		r.errorf(el, "name", "%s %q is already declared on line %d", what, name, line)
		return
	}
	names[key] = r.doc.Pos(el).Line
}
