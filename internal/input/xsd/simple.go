package xsd

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/beevik/etree"

	"github.com/tosagen/tosagen/internal/phrase"
)

// simpleType is a set of values. Each field that is set narrows it.
type simpleType struct {
	name     string // for messages
	builtin  func(string) bool
	base     *simpleType
	values   []string
	patterns []*regexp.Regexp // one must match
	members  []*simpleType    // one must accept
	item     *simpleType      // must accept each word
	size     int              // how many types a check can visit
}

// maxTypeSize bounds the work for one value, which nested unions would otherwise double at each level.
const maxTypeSize = 256

var builtins = map[string]*simpleType{
	"string": {name: "text"},
	"int": {name: "32-bit whole number", builtin: func(text string) bool {
		// libxml2 allows no white space around this type, though the standard does. What passes here must pass there.
		_, err := strconv.ParseInt(text, 10, 32)
		return err == nil
	}},
	"integer": {name: "whole number", builtin: func(text string) bool {
		digits := trim(text)
		if strings.HasPrefix(digits, "+") || strings.HasPrefix(digits, "-") {
			digits = digits[1:]
		}
		return digits != "" && strings.Trim(digits, "0123456789") == ""
	}},
	"boolean": {name: "truth value (true, false, 1 or 0)", builtin: func(text string) bool {
		return slices.Contains([]string{"true", "false", "1", "0"}, trim(text))
	}},
}

func (t *simpleType) accepts(text string) bool {
	if t.item != nil {
		for word := range strings.FieldsFuncSeq(text, isSpace) {
			if !t.item.accepts(word) {
				return false
			}
		}
	}
	return (t.builtin == nil || t.builtin(text)) &&
		(t.base == nil || t.base.accepts(text)) &&
		(t.values == nil || slices.Contains(t.values, text)) &&
		(t.patterns == nil || slices.ContainsFunc(t.patterns, func(p *regexp.Regexp) bool { return p.MatchString(text) })) &&
		(t.members == nil || slices.ContainsFunc(t.members, func(m *simpleType) bool { return m.accepts(text) }))
}

// explain says why the type does not accept a value.
func (t *simpleType) explain(text string) string {
	if t.item != nil {
		words := strings.FieldsFunc(text, isSpace)
		return t.item.explain(words[slices.IndexFunc(words, func(word string) bool { return !t.item.accepts(word) })])
	}
	known := t.enumerated()
	hint := phrase.Hint(trim(text), known)
	switch {
	case t.accepts(trim(text)):
		hint = "; remove the white space around it"
	case hint == "" && len(t.values) > 0 && len(t.values) <= 8:
		hint = "; the schema allows " + strings.Join(known, ", ")
	}
	return strconv.Quote(text) + " is no valid " + t.name + hint
}

func (t *simpleType) enumerated() []string {
	known := slices.Clone(t.values)
	for _, member := range t.members {
		known = append(known, member.enumerated()...)
	}
	return known
}

func (t *simpleType) isText() bool {
	return t.builtin == nil && t.item == nil && t.members == nil && (t.base == nil || t.base.isText())
}

// typeOf returns the type that an attribute of el names, or that el defines in place.
func (c *compiler) typeOf(el *etree.Element, attr string, definition *etree.Element) *simpleType {
	switch name := value(el, attr); {
	case name != "" && definition != nil:
		c.addf(el, attr, "<%s> both names a type and defines one", el.FullTag())
	case name != "":
		return c.lookUp(el, attr, name)
	case definition != nil:
		return c.simpleType(definition, "")
	case el.Tag != "attribute":
		c.addf(el, "", "<%s> has no %s", el.FullTag(), attr)
	}
	return builtins["string"]
}

func (c *compiler) lookUp(el *etree.Element, attr, qualified string) *simpleType {
	prefix, name, ok := strings.Cut(qualified, ":")
	if !ok {
		prefix, name = "", qualified
	}
	if namespaceOf(el, prefix) != schemaNamespace {
		return c.namedType(el, attr, qualified)
	}
	if builtins[name] == nil {
		c.unsupported(el, attr, "the type "+qualified)
		return builtins["string"]
	}
	return builtins[name]
}

func (c *compiler) namedType(user *etree.Element, attr, name string) *simpleType {
	t, started := c.types[name]
	switch {
	case t != nil:
		return t
	case started:
		c.addf(user, attr, "type %q is defined by itself", name)
	case c.typeElements[name] == nil:
		c.addf(user, attr, "type %q is not declared", name)
	case c.typeDepth == maxTypeSize:
		c.unsupported(user, attr, "so long a chain of types")
	default:
		c.types[name] = nil
		c.typeDepth++
		t = c.simpleType(c.typeElements[name], "name")
		c.typeDepth--
		t.name, c.types[name] = name, t
		return t
	}
	return builtins["string"]
}

func (c *compiler) simpleType(el *etree.Element, attrs string) *simpleType {
	t := &simpleType{name: "value"}
	switch definition := c.onePart(el, attrs, "restriction", "union", "list"); {
	case definition == nil:
		c.addf(el, "", "<%s> has no restriction, union or list", el.FullTag())
	case definition.Tag == "restriction":
		c.restriction(definition, t)
	case definition.Tag == "list":
		t.item = c.typeOf(definition, "itemType", c.onePart(definition, "itemType", "simpleType"))
		t.size = t.item.size + 1
	default:
		for name := range strings.FieldsSeq(value(definition, "memberTypes")) {
			t.members = append(t.members, c.lookUp(definition, "memberTypes", name))
		}
		for _, member := range c.parts(definition, "memberTypes", "simpleType") {
			t.members = append(t.members, c.simpleType(member, ""))
		}
		if t.members == nil {
			c.addf(definition, "", "<%s> has no members", definition.FullTag())
		}
		for _, member := range t.members {
			t.size += member.size + 1
		}
	}
	if t.size > maxTypeSize {
		c.unsupported(el, "", "a type that is made of more than "+strconv.Itoa(maxTypeSize)+" others")
		t.size = 0
	}
	return t
}

func (c *compiler) restriction(el *etree.Element, t *simpleType) {
	t.base = c.typeOf(el, "base", nil)
	t.size = t.base.size + 1
	for _, facet := range c.parts(el, "base", "enumeration", "pattern") {
		c.parts(facet, "value")
		switch text := facet.SelectAttr("value"); {
		case text == nil:
			c.addf(facet, "", "<%s> has no value", facet.FullTag())
		case !t.base.isText():
			c.unsupported(facet, "", "<"+facet.FullTag()+"> on anything but a string")
		case facet.Tag == "enumeration":
			t.values = append(t.values, text.Value)
		default:
			t.patterns = append(t.patterns, c.pattern(facet, text.Value))
		}
	}
}

// pattern accepts the part of the schema's regular expressions that means the same in Go's.
func (c *compiler) pattern(el *etree.Element, text string) *regexp.Regexp {
	differs := regexp.MustCompile(`\\[^-.\\?*+{}()\[\]|]|\$|(^|[^\[])\^|-\[|\(\?|\[:|[*+?}]\?`)
	_, err := regexp.Compile(text)
	if err != nil || differs.MatchString(text) {
		c.unsupported(el, "value", "the pattern "+strconv.Quote(text))
		return nil
	}
	pattern, _ := regexp.Compile(`^(?:` + text + `)$`)
	return pattern
}
