package yamlfile

import (
	"maps"
	"slices"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v4"

	"github.com/tosagen/tosagen/internal/phrase"
	"github.com/tosagen/tosagen/spec"
)

// Node is a value in a file. A method that finds another kind of value than it reads reports that, and returns nothing.
type Node struct {
	Key string   // the key that it stands under
	Pos spec.Pos // of that key, or of the value in a list

	file  *file
	value *yaml.Node // nil for none
}

// Errorf reports a fault at the node.
func (n Node) Errorf(format string, args ...any) { n.file.faults.Addf(n.Pos, format, args...) }

// ErrorfAt reports a fault at a place within the node.
func (n Node) ErrorfAt(pos spec.Pos, format string, args ...any) {
	n.file.faults.Addf(pos, format, args...)
}

// Faults counts those that were reported in the whole file so far.
func (n Node) Faults() int { return len(n.file.faults) }

// IsText reports whether there is a single value, which [Node.Text] returns without a fault.
func (n Node) IsText() bool { return n.is(yaml.ScalarNode) && !n.hasOwnTag() }

// IsMissing reports whether there is no value.
func (n Node) IsMissing() bool { return n.value == nil }

func (n Node) is(kind yaml.Kind) bool { return n.value != nil && n.value.Kind == kind }

var standardTags = []string{
	"", "!!str", "!!int", "!!float", "!!bool", "!!null", "!!timestamp", "!!binary", "!!merge",
	"!!seq", "!!map", "!!omap", "!!set",
}

// hasOwnTag reports whether the value starts with a "!" that is none of YAML's standard tags. We define no others,
// so it was meant as text, such as a negation.
func (n Node) hasOwnTag() bool { return n.value != nil && !slices.Contains(standardTags, n.value.Tag) }

const quoteTheTag = "put a value that starts with ! in quotes, or YAML takes its first word for a tag"

// Text returns a single value as it was typed, without its quotes.
func (n Node) Text() string {
	switch {
	case n.IsText():
		return n.value.Value
	case n.hasOwnTag():
		n.Errorf("%s: %s", n.Key, quoteTheTag)
	case n.IsMissing():
		n.Errorf("%s has no value", n.Key)
	default:
		n.Errorf("%s needs a single value; put one that starts with { or [ in quotes", n.Key)
	}
	return ""
}

// Bool reads true or false, in any of YAML's spellings.
func (n Node) Bool() bool {
	word := strings.ToLower(n.Text())
	yes := slices.Contains([]string{"true", "yes", "on"}, word)
	if !yes && !slices.Contains([]string{"false", "no", "off"}, word) {
		n.Errorf("%s needs true or false, not %q", n.Key, n.Text())
	}
	return yes
}

// Choice reads one of a few words, in any letter case.
func (n Node) Choice(allowed ...string) string {
	word := strings.ToLower(n.Text())
	if !slices.Contains(allowed, word) {
		n.Errorf("%s is %q, which is not one of %s%s",
			n.Key, n.Text(), strings.Join(allowed, ", "), phrase.Hint(word, allowed))
		return ""
	}
	return word
}

// Items returns the members of a list. Any other value counts as a list of one.
func (n Node) Items() []Node {
	switch {
	case n.IsMissing():
		return nil
	case !n.is(yaml.SequenceNode):
		return []Node{n}
	}
	var items []Node
	for _, value := range n.value.Content {
		at := value
		if value.Kind == yaml.MappingNode && len(value.Content) > 0 {
			at = value.Content[0]
		}
		items = append(items, n.file.node("an item of "+n.Key, n.file.pos(at), value))
	}
	return items
}

// Word is one name in a list.
type Word struct {
	Node
	Text string
}

// Words returns the names in a list. It takes them without brackets too, as in "operators: ADD, SUB".
func (n Node) Words() []Word {
	var words []Word
	for _, item := range n.Items() {
		isSeparator := func(r rune) bool { return r == ',' || unicode.IsSpace(r) }
		for _, text := range strings.FieldsFunc(item.Text(), isSeparator) {
			words = append(words, Word{item, text})
		}
	}
	return words
}

// Entries returns the values of a mapping, with those that "<<" merges in.
func (n Node) Entries() []Node { return n.entries(0) }

func (n Node) entries(depth int) []Node {
	if !n.is(yaml.MappingNode) || depth > maxDepth {
		if n.value != nil {
			n.Errorf(`%s needs lines of the form "key: value"`, n.Key)
		}
		return nil
	}
	own, merged := make([]Node, 0, len(n.value.Content)/2), []Node(nil)
	for pair := range slices.Chunk(n.value.Content, 2) {
		key := n.file.node("a key", n.file.pos(pair[0]), pair[0])
		entry := n.file.node(key.Text(), key.Pos, pair[1])
		if pair[0].Tag != "!!merge" {
			own = append(own, entry)
			continue
		}
		for _, source := range entry.Items() {
			merged = append(merged, source.entries(depth+1)...)
		}
	}
	if merged == nil {
		return own
	}
	seen := map[string]bool{}
	return slices.DeleteFunc(append(own, merged...), func(entry Node) bool {
		repeated := seen[entry.Key]
		seen[entry.Key] = true
		return repeated
	})
}

// Get returns one value of a mapping, which may be missing.
func (n Node) Get(key string) Node {
	entry, _ := n.find(key)
	return entry
}

func (n Node) find(key string) (entry Node, found bool) {
	missing := Node{file: n.file, Key: key, Pos: n.Pos}
	if n.is(yaml.MappingNode) && !slices.ContainsFunc(n.value.Content, isIndirect) {
		for pair := range slices.Chunk(n.value.Content, 2) {
			if pair[0].Value == key {
				return n.file.node(key, n.file.pos(pair[0]), pair[1]), true
			}
		}
		return missing, false
	}
	for _, entry := range n.Entries() {
		if entry.Key == key {
			return entry, true
		}
	}
	return missing, false
}

func isIndirect(value *yaml.Node) bool { return value.Kind == yaml.AliasNode || value.Tag == "!!merge" }

// Fields reads a mapping, and reports the keys that fields lacks.
func (n Node) Fields(fields Fields) {
	for _, entry := range n.Entries() {
		if read := fields[entry.Key]; read != nil {
			entry.reportSwallowedItem(n)
			read(entry)
			continue
		}
		entry.Errorf("the key %q is unknown%s",
			entry.Key, phrase.HintOrList(entry.Key, slices.Sorted(maps.Keys(fields))))
	}
}

// reportSwallowedItem reports an item like "- name: x" in a block of text, if it shares a key with the mapping around
// the text. It is the next item of that mapping's list, indented too far, although YAML takes it for more of the text.
func (n Node) reportSwallowedItem(mapping Node) {
	if !n.is(yaml.ScalarNode) || n.value.Style&(yaml.LiteralStyle|yaml.FoldedStyle) == 0 {
		return
	}
	item := spec.Pos{File: n.Pos.File}
	for number := n.Pos.Line + 1; number <= len(n.file.lines); number++ {
		text := strings.TrimSpace(n.file.line(number))
		column := len(indentOf(n.file.line(number))) + 1
		if text != "" && column <= n.Pos.Column {
			return
		}
		key, _, hasKey := strings.Cut(strings.TrimLeft(text, "-{ "), ":")
		if hasKey && strings.HasPrefix(text, "- ") {
			item.Line, item.Column = number, column
		}
		if hasKey && item.Line > 0 && !mapping.Get(key).IsMissing() {
			n.ErrorfAt(item, "this item is indented so far that YAML joins it to the text of %s; "+
				"align it with the item above", n.Key)
			return
		}
	}
}

// Require reports each of the keys that the mapping lacks.
func (n Node) Require(keys ...string) {
	for _, key := range keys {
		if _, found := n.find(key); !found {
			n.Errorf("%s lacks the key %q", n.Key, key)
		}
	}
}

// Text returns a reader that stores a single value.
func Text(into *string) func(Node) { return func(n Node) { *into = n.Text() } }

// Bool returns a reader that stores true or false.
func Bool(into *bool) func(Node) { return func(n Node) { *into = n.Bool() } }
