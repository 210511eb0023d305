package mlir

const columnLimit = 80

// node is a name, or a braced list of C++.
type node struct {
	name    string // empty for a list
	members []node
	width   int // on one line
}

func name(text string) node { return node{name: text, width: len(text)} }

func list(members ...node) node {
	width := len("{}") + len(", ")*max(len(members)-1, 0)
	for i := range members {
		width += members[i].width
	}
	return node{members: members, width: width}
}

func (n *node) appendFlat(out []byte) []byte {
	if n.name != "" {
		return append(out, n.name...)
	}
	out = append(out, '{')
	for i := range n.members {
		if i > 0 {
			out = append(out, ", "...)
		}
		out = n.members[i].appendFlat(out)
	}
	return append(out, '}')
}

// appendFormatted lays a node out as clang-format's LLVM style does. It starts at a column counted from 0, and
// trailing is the number of braces and commas that must follow it on its last line.
func (n *node) appendFormatted(out []byte, column, trailing int) []byte {
	if n.name != "" || column+n.width+trailing <= columnLimit {
		return n.appendFlat(out)
	}
	holdsLists := false
	for i := range n.members {
		holdsLists = holdsLists || n.members[i].name == ""
	}
	out = append(out, '{')
	indent := column + 1
	column = indent
	for i := range n.members {
		member, after := &n.members[i], len(",")
		if i == len(n.members)-1 {
			after = len("}") + trailing
		}
		switch {
		case i == 0:
		case holdsLists || column+len(", ")+member.width+after > columnLimit:
			out = append(out, ",\n"...)
			column = indent
			for range indent {
				out = append(out, ' ')
			}
		default:
			out = append(out, ", "...)
			column += len(", ")
		}
		out = member.appendFormatted(out, column, after)
		column += member.width
	}
	return append(out, '}')
}
