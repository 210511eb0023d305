package yamlfile

import (
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/tosagen/tosagen/internal/input/jsonfile"
	"github.com/tosagen/tosagen/spec"
)

// ReadValue reads a file of any shape, as [Node.Value] does. Its error is of type spec.Diagnostics.
func ReadValue(source spec.Source) (any, error) {
	f := &file{name: source.Name}
	value := f.parse(source.Data).Value()
	return value, f.faults.Err()
}

// IsCollection reports whether the value is a list or a mapping.
func (n Node) IsCollection() bool { return n.is(yaml.SequenceNode) || n.is(yaml.MappingNode) }

// Value returns a value of any shape, for a template, in the types of [jsonfile.ReadValue]. What JSON would not take
// for a number, such as 010, is text.
func (n Node) Value() any { return n.valueAt(0) }

func (n Node) valueAt(depth int) any {
	if depth > maxDepth {
		n.Errorf("%v", errTooDeep)
		return nil
	}
	if n.IsMissing() {
		return nil
	}
	switch {
	case n.hasOwnTag():
	case n.is(yaml.SequenceNode):
		items := []any{}
		for _, item := range n.Items() {
			items = append(items, item.valueAt(depth+1))
		}
		return items
	case n.is(yaml.MappingNode):
		entries := map[string]any{}
		for _, entry := range n.Entries() {
			entries[entry.Key] = entry.valueAt(depth + 1)
		}
		return entries
	case n.value.Tag == "!!bool":
		return strings.EqualFold(n.Text(), "true")
	case n.value.Tag == "!!int" || n.value.Tag == "!!float":
		return jsonfile.Number(n.Text())
	}
	return n.Text()
}
