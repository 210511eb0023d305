package expr

import (
	"slices"
	"strconv"
	"strings"
)

// How tightly the parts of an expression bind.
const (
	orLevel = iota
	andLevel
	relationLevel
	sumLevel
	productLevel
	unaryLevel
	operandLevel
)

var binaryLevels = map[string]int{
	"||": orLevel, "&&": andLevel, "+": sumLevel, "-": sumLevel, "*": productLevel, "/": productLevel, "%": productLevel,
}

// String writes the expression from its parts, with the parentheses that it needs. Unlike Text, it is right for a node
// that was put together or changed.
func (n *Node) String() string {
	switch n.Kind {
	case Number:
		return strconv.FormatInt(n.Number, 10)
	case String:
		return `"` + n.Word + `"`
	case Unary:
		return n.Word + n.Operands[0].within(unaryLevel)
	case Binary:
		return n.binaryText()
	case Index:
		return n.Operands[0].within(operandLevel) + "[" + n.Operands[1].String() + "]"
	case Slice:
		return n.Operands[0].within(operandLevel) + "[" + n.Operands[1].String() + ":" + n.Operands[2].String() + "]"
	case Call:
		return n.Word + "(" + n.itemsText() + ")"
	case List:
		return "[" + n.itemsText() + "]"
	}
	return n.Word
}

// String returns "n in pad if n > 0".
func (l Loop) String() string {
	text := l.Name + " in " + l.Over.within(sumLevel)
	if l.Filter != nil {
		text += " if " + l.Filter.String()
	}
	return text
}

func (n *Node) level() int {
	switch {
	case n.Kind == Unary:
		return unaryLevel
	case n.Kind != Binary:
		return operandLevel
	case slices.Contains(relations, n.Word):
		return relationLevel
	}
	return binaryLevels[n.Word]
}

// within puts the expression in parentheses if it binds less tightly than a level.
func (n *Node) within(level int) string {
	if n.level() < level {
		return "(" + n.String() + ")"
	}
	return n.String()
}

func (n *Node) binaryText() string {
	left, right := n.Operands[0], n.Operands[1]
	if n.isChain() {
		return left.String() + " " + right.Word + " " + right.Operands[1].within(sumLevel)
	}
	leftLevel, rightLevel := n.level(), n.level()+1
	switch {
	case n.level() == relationLevel:
		leftLevel = sumLevel
	case n.Word == "&&":
		rightLevel = andLevel
	case n.Word == "||":
		// Few readers know that && binds more tightly.
		return left.withinOr() + " || " + right.withinOr()
	}
	return left.within(leftLevel) + " " + n.Word + " " + right.within(rightLevel)
}

func (n *Node) withinOr() string {
	if n.level() == andLevel && !n.isChain() {
		return "(" + n.String() + ")"
	}
	return n.String()
}

// isChain reports whether the node is "a <= b && b < c", which reads better as "a <= b < c".
func (n *Node) isChain() bool {
	if n.Kind != Binary || n.Word != "&&" {
		return false
	}
	ascends := func(n *Node) bool { return n.Kind == Binary && (n.Word == "<" || n.Word == "<=") }
	left, right := n.Operands[0], n.Operands[1]
	return ascends(left) && ascends(right) && left.Operands[1].String() == right.Operands[0].String()
}

func (n *Node) itemsText() string {
	var items, loops []string
	for _, operand := range n.Operands {
		items = append(items, operand.String())
	}
	for _, loop := range n.Loops {
		loops = append(loops, loop.String())
	}
	if loops == nil {
		return strings.Join(items, ", ")
	}
	return strings.Join(items, ", ") + " for " + strings.Join(loops, ", ")
}

// Conjuncts returns the parts of "a && b && c". A chain such as "a <= b < c" is one part.
func (n *Node) Conjuncts() []*Node {
	if n.Kind != Binary || n.Word != "&&" || n.isChain() {
		return []*Node{n}
	}
	return append(n.Operands[0].Conjuncts(), n.Operands[1].Conjuncts()...)
}

// Children returns the node's operands, and the expressions of its loops.
func (n *Node) Children() []*Node {
	children := slices.Clone(n.Operands)
	for _, loop := range n.Loops {
		children = append(children, loop.Over)
		if loop.Filter != nil {
			children = append(children, loop.Filter)
		}
	}
	return children
}

// Mentions reports whether one of some names stands in the expression.
func (n *Node) Mentions(names ...string) bool {
	if n.Kind == Name {
		return slices.Contains(names, n.Word)
	}
	return slices.ContainsFunc(n.Children(), func(child *Node) bool { return child.Mentions(names...) })
}
