package engine

import (
	"fmt"
	"io"
	"slices"
	"sync/atomic"
	"text/template"
	"text/template/parse"
	"time"
)

// Limits on one set of templates.
const (
	maxOutput  = 128 << 20 // bytes printed
	maxValue   = 16 << 20  // bytes in a text that a function returns
	maxBuilt   = 512 << 20 // bytes in all that functions return
	maxItems   = 1_000_000 // members of a list that a function returns
	maxSteps   = 2_000_000 // rounds of range, and calls of templates
	maxSeconds = 60        // for loops over the model's methods, whose cost the other limits do not see
	maxDepth   = 200       // templates that call each other
)

// wholeMessage is an error of a function that we put into the template, whose name would mean nothing to its writer.
type wholeMessage string

func (e wholeMessage) Error() string { return string(e) }

func pastLimit(what string, limit int, unit string) error {
	return wholeMessage(fmt.Sprintf("the template %s past the limit of %d %s", what, limit, unit))
}

// budget stops a template that would never end.
type budget struct {
	printed, built, steps, depth atomic.Int64
	start                        time.Time
}

type limitedWriter struct {
	out    io.Writer
	budget *budget
}

func (b *budget) limit(out io.Writer) io.Writer { return limitedWriter{out, b} }

func (w limitedWriter) Write(p []byte) (int, error) {
	if w.budget.printed.Add(int64(len(p))) > maxOutput {
		return 0, pastLimit("prints", maxOutput>>20, "MB")
	}
	return w.out.Write(p)
}

// watch makes the untrusted templates count their steps, for text/template has no way to interrupt one.
func (b *budget) watch(root *template.Template, untrusted map[string]bool) {
	watched := false
	for _, t := range root.Templates() {
		if t.Tree != nil && untrusted[t.ParseName] {
			watched = true
			body := t.Root
			instrument(t.Tree, body)
			body.Nodes = slices.Concat([]parse.Node{call(t.Tree, body, "_enter")}, body.Nodes, []parse.Node{call(t.Tree, body, "_leave")})
		}
	}
	if watched {
		b.start = time.Now()
		root.Funcs(b.userFunctions())
		root.Funcs(template.FuncMap{"_step": b.step, "_enter": b.enter, "_leave": b.leave, "_print": printable})
	}
}

func (b *budget) step() (string, error) {
	if b.steps.Add(1) > maxSteps {
		return "", pastLimit("runs", maxSteps, "rounds and calls")
	}
	if time.Since(b.start) > maxSeconds*time.Second {
		return "", pastLimit("runs", maxSeconds, "seconds")
	}
	return "", nil
}

func (b *budget) enter() (string, error) {
	if b.depth.Add(1) > maxDepth {
		return "", pastLimit("recurses", maxDepth, "levels")
	}
	return b.step()
}

func (b *budget) leave() string {
	b.depth.Add(-1)
	return ""
}

// instrument puts a call of _step at the start of every range under list, and pipes all that is printed through _print.
func instrument(tree *parse.Tree, list *parse.ListNode) {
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
		instrument(tree, branch.List)
		instrument(tree, branch.ElseList)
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
