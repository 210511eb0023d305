package xsd

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/beevik/etree"

	"github.com/tosagen/tosagen/internal/input/xmltree"
)

// element is what a schema allows in an element.
type element struct {
	untyped      bool // anything at all
	attributes   []attribute
	anyAttribute bool
	text         *simpleType // for an element that holds a value
	content      *particle   // for an element that holds elements
	children     map[string]*element
}

type attribute struct {
	name     string
	value    *simpleType
	required bool
}

// particle is a child element, a sequence or a choice.
type particle struct {
	name     string // empty for a sequence or a choice
	members  []*particle
	choice   bool
	min, max int
}

// compiler turns a schema's tree into elements and simple types.
type compiler struct {
	report
	elements     map[string]*element
	typeElements map[string]*etree.Element
	types        map[string]*simpleType // nil for a type that is being compiled
	typeDepth    int
}

// compile returns the schema's top-level elements.
func compile(schema *xmltree.Document) (map[string]*element, []xmltree.Problem) {
	c := &compiler{report{doc: schema}, map[string]*element{}, map[string]*etree.Element{}, map[string]*simpleType{}, 0}
	if root := schema.Root; root.Tag != "schema" || namespaceOf(root, root.Space) != schemaNamespace {
		c.addf(root, "", "this is no XML schema: its root is not <schema> in the namespace %s", schemaNamespace)
		return nil, c.problems
	}
	declarations := c.parts(schema.Root, "version elementFormDefault attributeFormDefault", "element", "simpleType")
	for _, el := range declarations {
		name := c.name(el)
		repeatsElement := el.Tag == "element" && c.elements[name] != nil
		repeatsType := el.Tag == "simpleType" && c.typeElements[name] != nil
		if repeatsElement || repeatsType {
			c.addf(el, "name", "%s %q is declared twice", el.Tag, name)
		}
		if el.Tag == "element" {
			c.elements[name] = &element{}
		} else {
			c.typeElements[name] = el
		}
	}
	for _, el := range declarations {
		if name := value(el, "name"); el.Tag == "element" {
			c.element(el, "name type", c.elements[name])
		} else {
			c.namedType(el, "name", name)
		}
	}
	return c.elements, c.problems
}

func value(el *etree.Element, attr string) string { return trim(el.SelectAttrValue(attr, "")) }

func (c *compiler) name(el *etree.Element) string {
	if value(el, "name") == "" {
		c.addf(el, "", "<%s> has no name", el.FullTag())
	}
	return value(el, "name")
}

func (c *compiler) unsupported(el *etree.Element, attr, construct string) {
	c.addf(el, attr, "the built-in validator does not support %s; build tosagen with -tags libxml2", construct)
}

// parts returns el's children, and reports any child or attribute that is not among those named.
func (c *compiler) parts(el *etree.Element, attrs string, children ...string) []*etree.Element {
	for _, attr := range el.Attr {
		if attr.Space == "" && !declaresNamespace(attr) && attr.Key != "id" && !slices.Contains(strings.Fields(attrs), attr.Key) {
			c.unsupported(el, attr.Key, "the attribute "+attr.Key+" on this <"+el.FullTag()+">")
		}
	}
	if trim(el.Text()) != "" {
		c.addf(el, "", "<%s> cannot hold text", el.FullTag())
	}
	var parts []*etree.Element
	for child := range xmltree.Children(el) {
		switch {
		case child.Space == el.Space && child.Tag == "annotation":
		case child.Space == el.Space && slices.Contains(children, child.Tag):
			parts = append(parts, child)
		default:
			c.unsupported(child, "", "<"+child.FullTag()+"> in this <"+el.FullTag()+">")
		}
	}
	return parts
}

// onePart is parts for an element that holds at most one thing.
func (c *compiler) onePart(el *etree.Element, attrs string, children ...string) *etree.Element {
	parts := c.parts(el, attrs, children...)
	if len(parts) == 0 {
		return nil
	}
	if len(parts) > 1 {
		c.addf(parts[1], "", "<%s> has more than one definition", el.FullTag())
	}
	return parts[0]
}

func (c *compiler) element(el *etree.Element, attrs string, e *element) {
	switch definition := c.onePart(el, attrs, "complexType", "simpleType"); {
	case definition == nil && value(el, "type") == "":
		e.untyped = true
	case definition != nil && definition.Tag == "complexType" && value(el, "type") == "":
		c.complexType(e, c.parts(definition, "", "sequence", "choice", "simpleContent", "attribute", "anyAttribute"))
	default:
		e.text = c.typeOf(el, "type", definition)
	}
}

func (c *compiler) complexType(e *element, parts []*etree.Element) {
	for i, el := range parts {
		switch {
		case el.Tag == "attribute":
			c.attribute(el, e)
		case el.Tag == "anyAttribute":
			c.parts(el, "processContents")
			e.anyAttribute = true
			if value(el, "processContents") != "skip" {
				c.unsupported(el, "", `<anyAttribute> without processContents="skip"`)
			}
		case i > 0:
			c.addf(el, "", "<%s> must come first in its type", el.FullTag())
		case el.Tag == "simpleContent":
			if extension := c.onePart(el, "", "extension"); extension != nil {
				e.text = c.typeOf(extension, "base", nil)
				c.complexType(e, c.parts(extension, "base", "attribute", "anyAttribute"))
			}
		default:
			e.children = map[string]*element{}
			e.content = c.particle(el, e)
		}
	}
}

func (c *compiler) attribute(el *etree.Element, e *element) {
	a := attribute{c.name(el), c.typeOf(el, "type", c.onePart(el, "name type use", "simpleType")), value(el, "use") == "required"}
	if use := value(el, "use"); use != "" && use != "optional" && use != "required" {
		c.unsupported(el, "use", "use="+strconv.Quote(use))
	}
	if e.attribute(a.name) != nil {
		c.addf(el, "name", "attribute %q is declared twice", a.name)
	}
	e.attributes = append(e.attributes, a)
}

func (e *element) attribute(name string) *attribute {
	for i := range e.attributes {
		if e.attributes[i].name == name {
			return &e.attributes[i]
		}
	}
	return nil
}

func (c *compiler) particle(el *etree.Element, parent *element) *particle {
	p := &particle{choice: el.Tag == "choice", min: c.occurs(el, "minOccurs"), max: c.occurs(el, "maxOccurs")}
	if p.min > p.max {
		c.addf(el, "", "minOccurs is greater than maxOccurs")
	}
	switch {
	case el.Tag != "element":
		// Matching is greedy, which is exact only if no group has to be split to reach its minimum.
		if p.min > 1 {
			c.unsupported(el, "minOccurs", "a minOccurs above 1 on a <"+el.FullTag()+">")
		}
		for _, member := range c.parts(el, "minOccurs maxOccurs", "element", "sequence", "choice") {
			p.members = append(p.members, c.particle(member, parent))
		}
	case value(el, "ref") != "":
		c.parts(el, "ref minOccurs maxOccurs")
		p.name = value(el, "ref")
		parent.children[p.name] = c.elements[p.name]
		if c.elements[p.name] == nil {
			c.addf(el, "ref", "element %q is not declared", p.name)
		}
	default:
		p.name = c.name(el)
		parent.children[p.name] = &element{}
		c.element(el, "name type minOccurs maxOccurs", parent.children[p.name])
	}
	return p
}

func (c *compiler) occurs(el *etree.Element, attr string) int {
	text := trim(el.SelectAttrValue(attr, "1"))
	if text == "unbounded" && attr == "maxOccurs" {
		return math.MaxInt
	}
	n, err := strconv.ParseUint(text, 10, 31)
	if err != nil {
		c.addf(el, attr, "%s is %q, which is no count", attr, text)
		return 1
	}
	return int(n)
}
