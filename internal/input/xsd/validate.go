package xsd

import (
	"maps"
	"slices"
	"strings"

	"github.com/beevik/etree"

	"github.com/tosagen/tosagen/internal/input/xmltree"
	"github.com/tosagen/tosagen/internal/phrase"
)

func validateInGo(schema, doc *xmltree.Document) (schemaProblems, docProblems []xmltree.Problem) {
	elements, problems := compile(schema)
	if len(problems) > 0 {
		return problems, nil
	}
	v := validator{report{doc: doc}, elements}
	if root := elements[doc.Root.FullTag()]; root != nil {
		v.element(doc.Root, root)
	} else {
		v.addf(doc.Root, "", "the schema has no element <%s>", doc.Root.FullTag())
	}
	return nil, v.problems
}

type validator struct {
	report
	topLevel map[string]*element
}

func (v *validator) element(el *etree.Element, e *element) {
	if namespace := el.SelectAttr("xmlns"); namespace != nil && namespace.Space == "" && namespace.Value != "" {
		v.addf(el, "xmlns", "<%s> is in the namespace %q, but the schema's elements are in none", el.Tag, namespace.Value)
		return
	}
	if e.untyped {
		v.untyped(el)
		return
	}
	v.attributes(el, e)
	switch text := el.Text(); {
	case e.text != nil && !e.text.accepts(text):
		v.addf(el, "", "<%s>: %s", el.Tag, e.text.explain(text))
	case e.text == nil && trim(text) != "":
		v.addf(el, "", "<%s> cannot hold text", el.Tag)
	case e.text == nil && e.content == nil && text != "":
		v.addf(el, "", "<%s> must be empty, without even white space; end its tag with />", el.Tag)
	}
	v.children(el, e)
}

// untyped checks only those descendants that the schema declares at its top level.
func (v *validator) untyped(el *etree.Element) {
	for child := range xmltree.Children(el) {
		if e := v.topLevel[child.FullTag()]; e != nil {
			v.element(child, e)
		} else {
			v.untyped(child)
		}
	}
}

func (v *validator) attributes(el *etree.Element, e *element) {
	for _, attr := range el.Attr {
		switch declared := e.attribute(attr.FullKey()); {
		case declared != nil:
			if !declared.value.accepts(attr.Value) {
				v.addf(el, attr.Key, "%s of <%s>: %s", attr.Key, el.Tag, declared.value.explain(attr.Value))
			}
		case e.anyAttribute || declaresNamespace(attr) || isSchemaHint(el, attr):
		default:
			var known []string
			for _, a := range e.attributes {
				known = append(known, a.name)
			}
			v.addf(el, attr.FullKey(), "the schema gives <%s> no attribute %q%s",
				el.Tag, attr.FullKey(), phrase.Hint(attr.Key, known))
		}
	}
	for _, a := range e.attributes {
		if a.required && !slices.ContainsFunc(el.Attr, func(attr etree.Attr) bool { return attr.Key == a.name && attr.Space == "" }) {
			v.addf(el, "", "<%s> lacks the attribute %q", el.Tag, a.name)
		}
	}
}

// isSchemaHint recognizes what editors add to find a document's schema.
func isSchemaHint(el *etree.Element, attr etree.Attr) bool {
	return (attr.Key == "schemaLocation" || attr.Key == "noNamespaceSchemaLocation") &&
		attr.Space != "" && namespaceOf(el, attr.Space) == instanceNamespace
}

// children reports every unknown child, and the first known one that is out of place.
func (v *validator) children(el *etree.Element, e *element) {
	m := matcher{children: make([]*etree.Element, 0, len(el.Child))}
	unknown := false
	for child := range xmltree.Children(el) {
		if declared := e.children[child.FullTag()]; declared != nil {
			m.children = append(m.children, child)
			v.element(child, declared)
			continue
		}
		unknown = true
		v.addf(child, "", "<%s> cannot hold <%s>%s",
			el.Tag, child.FullTag(), phrase.Hint(child.Tag, slices.Sorted(maps.Keys(e.children))))
	}
	if e.content == nil || unknown {
		return
	}
	if m.match(e.content) && m.next == len(m.children) {
		return
	}
	if name := e.content.needsLookahead(); name != "" {
		v.addf(el, "", "the built-in validator cannot judge <%s>, whose schema repeats a bounded run of <%s>; "+
			"build tosagen with -tags libxml2", el.Tag, name)
		return
	}
	m.next, m.explain = 0, true
	m.match(e.content)
	expected := "<" + strings.Join(m.expected, "> or <") + ">"
	switch {
	case m.next == len(m.children):
		v.addf(el, "", "<%s> ends where %s should follow", el.Tag, expected)
	case len(m.expected) == 0:
		v.addf(m.children[m.next], "", "<%s> is out of place: <%s> should end here", m.children[m.next].Tag, el.Tag)
	default:
		v.addf(m.children[m.next], "", "<%s> is out of place: the schema expects %s here", m.children[m.next].Tag, expected)
	}
}

// matcher walks an element's children. It never goes back, since a schema must leave no doubt which particle a
// child belongs to.
type matcher struct {
	children []*etree.Element
	next     int
	explain  bool
	expected []string // with explain, the names that were tried at next
}

func (m *matcher) match(p *particle) bool {
	for count := range p.max {
		start := m.next
		ok := m.matchOnce(p)
		if m.next == start {
			return ok || count >= p.min
		}
		if !ok {
			return false
		}
	}
	return true
}

func (m *matcher) matchOnce(p *particle) bool {
	switch {
	case p.name != "" && m.next < len(m.children) && m.children[m.next].Tag == p.name:
		m.next, m.expected = m.next+1, nil
		return true
	case p.name != "":
		if m.explain && !slices.Contains(m.expected, p.name) {
			m.expected = append(m.expected, p.name)
		}
		return false
	case !p.choice:
		return !slices.ContainsFunc(p.members, func(member *particle) bool { return !m.match(member) })
	}
	start, matchesNothing := m.next, false
	for _, member := range p.members {
		ok := m.match(member)
		if m.next > start {
			return ok
		}
		matchesNothing = matchesNothing || ok
	}
	return matchesNothing
}
