package tosafile

import (
	"cmp"
	"iter"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/tosagen/tosagen/internal/model/graph"
	"github.com/tosagen/tosagen/internal/phrase"
)

func (n *node) place() graph.Place { return graph.Place{Line: n.line, Column: n.column} }

func (n *node) has(f field) bool {
	return slices.ContainsFunc(n.members, func(member *node) bool { return member.key == f.name })
}

var kindNames = [...]string{
	scalarNode: "a single value", arrayNode: "a list", objectNode: "an object", blobNode: "a list of bytes",
}

// is reports whether the node is of a kind, and refuses the file if not.
func (n *node) is(kind nodeKind, f field) bool {
	if n.kind != kind {
		n.refuse(n.place(), "%s has %s where %s should be", f.name, kindNames[n.kind], kindNames[kind])
	}
	return n.err == nil
}

// member returns a field's value, or nil.
func (n *node) member(f field, kind nodeKind) *node {
	for _, member := range n.members {
		if member.key == f.name && member.is(kind, f) {
			return member
		}
	}
	return nil
}

// items returns the values of a field that is a list.
func (n *node) items(f field, kind nodeKind) []*node {
	list := n.member(f, arrayNode)
	if list == nil || slices.ContainsFunc(list.members, func(item *node) bool { return !item.is(kind, f) }) {
		return nil
	}
	return list.members
}

func (n *node) number(f field, width int) int64 {
	number, err := strconv.ParseInt(n.scalar, 10, 8*width)
	if err != nil {
		n.refuse(n.place(), "%s has %q where a whole number of %d bits should be", f.name, n.scalar, 8*width)
	}
	return number
}

func (n *node) integer(f field, width int, absent int64) int64 {
	if member := n.member(f, scalarNode); member != nil {
		return member.number(f, width)
	}
	return absent
}

func (n *node) boolean(f field, absent bool) bool {
	member := n.member(f, scalarNode)
	if member == nil {
		return absent
	}
	value, err := strconv.ParseBool(member.scalar)
	if err != nil {
		n.refuse(member.place(), "%s has %q where true or false should be", f.name, member.scalar)
	}
	return value
}

func (n *node) enum(f field, of *enum) string {
	member := n.member(f, scalarNode)
	if member == nil {
		return ""
	}
	number := int64(slices.Index(of.names, member.scalar))
	switch {
	case number < 0 && of == dataTypes && numberTypeName().MatchString(member.scalar):
		return member.scalar // of a newer schema; the revision decides whether TOSA has it
	case number < 0 && of == operators:
		number = int64(slices.Index(of.names, graph.OtherName(member.scalar)))
	}
	if of == attributeTables {
		number = attributeTableNumber(member.scalar)
	}
	if number < 0 || member.scalar == "" {
		var err error
		if number, err = strconv.ParseInt(member.scalar, 10, 64); err != nil {
			n.refuse(member.place(), "%s %q is not known%s", of.what, member.scalar, hint(member.scalar, of))
		}
	}
	return n.enumName(member.place(), of, number)
}

var numberTypeName = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(INT|MXINT|FP|BF)\d\d?(U?E\d+M\d+[A-Z]*)?$`)
})

func hint(name string, of *enum) string {
	if suggestion := phrase.Hint(name, of.names); suggestion != "" && of != attributeTables {
		return suggestion
	}
	return ": it is misspelled, from before TOSA 1.0, or needs a newer tosagen"
}

// attributeTableNumbers is keyed by a table's name in capitals.
var attributeTableNumbers = sync.OnceValue(func() map[string]int64 {
	numbers := map[string]int64{"NONE": 0}
	for number, name := range operators.names[1:] {
		for _, spelling := range []string{name, cmp.Or(graph.OtherName(name), name)} {
			numbers[strings.ReplaceAll(spelling, "_", "")+"ATTRIBUTE"] = int64(number + 1)
		}
	}
	return numbers
})

func attributeTableNumber(name string) int64 {
	if number, ok := attributeTableNumbers()[strings.ToUpper(name)]; ok {
		return number
	}
	return -1
}

func (n *node) text(f field) string {
	if member := n.member(f, scalarNode); member != nil {
		return member.scalar
	}
	return ""
}

func (n *node) texts(f field) []string {
	var texts []string
	for _, item := range n.items(f, scalarNode) {
		texts = append(texts, item.scalar)
	}
	return texts
}

func (n *node) int32s(f field) []int64 {
	items := n.items(f, scalarNode)
	if len(items) > graph.MaxRank {
		n.refuse(items[0].place(), "%s has more numbers than the limit of %d", f.name, graph.MaxRank)
	}
	numbers := make([]int64, len(items))
	for i, item := range items {
		numbers[i] = item.number(f, 4)
	}
	return numbers
}

func (n *node) bytes(f field, keep int64) blob {
	member := n.member(f, blobNode)
	switch {
	case member == nil:
		return blob{}
	case member.data.size > keep:
		return blob{size: member.data.size}
	}
	return *member.data
}

// outside gives no bytes, since flatc leaves behind what lies after a flatbuffer.
func (n *node) outside(_, size, _ int64) blob { return blob{size: size, elided: true} }

func (n *node) table(f field) table {
	if member := n.member(f, objectNode); member != nil {
		return member
	}
	return nil
}

func (n *node) tables(f field) iter.Seq[table] {
	return func(yield func(table) bool) {
		for _, item := range n.items(f, objectNode) {
			if n.err != nil || !yield(item) {
				return
			}
		}
	}
}

func (n *node) only(names []string) {
	for _, member := range n.members {
		if !slices.Contains(names, member.key) {
			n.refuse(member.place(), "the key %q is not known here%s", member.key, phrase.HintOrList(member.key, names))
		}
	}
}
