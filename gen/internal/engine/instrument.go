package engine

import (
	"slices"
	"text/template/parse"
)

// instrument makes a template report its calls and rounds, for text/template has no way to interrupt one.
func instrument(tree *parse.Tree) {
	body := tree.Root
	instrumentList(tree, body)
	enter, leave := call(tree, body, "_enter"), call(tree, body, "_leave")
	body.Nodes = slices.Concat([]parse.Node{enter}, body.Nodes, []parse.Node{leave})
}

// instrumentList puts a call of _step at the start of every range, and pipes all that is printed through _print.
func instrumentList(tree *parse.Tree, list *parse.ListNode) {
	if list == nil {
		return
	}
	for _, node := range list.Nodes {
		var branch *parse.BranchNode
		switch node := node.(type) {
		case *parse.ActionNode:
			if len(node.Pipe.Decl) == 0 {
				node.Pipe.Cmds = append(node.Pipe.Cmds, call(tree, node, "_print").Pipe.Cmds...)
			}
			continue
		case *parse.IfNode:
			branch = &node.BranchNode
		case *parse.WithNode:
			branch = &node.BranchNode
		case *parse.RangeNode:
			branch = &node.BranchNode
		default:
			continue
		}
		instrumentList(tree, branch.List)
		instrumentList(tree, branch.ElseList)
		if branch.NodeType == parse.NodeRange {
			branch.List.Nodes = slices.Insert(branch.List.Nodes, 0, parse.Node(call(tree, node, "_step")))
		}
	}
}

// call returns the action {{function}}, at another node's place.
func call(tree *parse.Tree, at parse.Node, function string) *parse.ActionNode {
	pos := at.Position()
	name := parse.NewIdentifier(function).SetTree(tree).SetPos(pos)
	command := &parse.CommandNode{NodeType: parse.NodeCommand, Pos: pos, Args: []parse.Node{name}}
	pipe := &parse.PipeNode{NodeType: parse.NodePipe, Pos: pos, Cmds: []*parse.CommandNode{command}}
	return &parse.ActionNode{NodeType: parse.NodeAction, Pos: pos, Pipe: pipe}
}
