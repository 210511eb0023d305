package yamlfile

import (
	"github.com/goccy/go-yaml/ast"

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
func (n Node) IsCollection() bool {
	switch n.value.(type) {
	case *ast.SequenceNode, ast.MapNode:
		return true
	}
	return false
}

// Value returns a value of any shape, for a template, in the types of [jsonfile.ReadValue]. What JSON would not take
// for a number, such as 010, is text.
func (n Node) Value() any { return n.valueAt(0) }

func (n Node) valueAt(depth int) any {
	if depth > maxDepth {
		n.Errorf("values nest deeper than the limit of %d levels", maxDepth)
		return nil
	}
	if n.IsMissing() {
		return nil
	}
	if n.hasOwnTag() || n.tag == "!!str" {
		return n.Text()
	}
	switch value := n.value.(type) {
	case *ast.SequenceNode:
		items := []any{}
		for _, item := range n.Items() {
			items = append(items, item.valueAt(depth+1))
		}
		return items
	case ast.MapNode:
		entries := map[string]any{}
		for _, entry := range n.Entries() {
			entries[entry.Key] = entry.valueAt(depth + 1)
		}
		return entries
	case *ast.BoolNode:
		return value.Value
	case *ast.IntegerNode, *ast.FloatNode:
		return jsonfile.Number(n.Text())
	}
	return n.Text()
}
