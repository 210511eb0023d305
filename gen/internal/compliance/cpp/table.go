package cpp

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tosagen/tosagen/gen/internal/compliance"
	"github.com/tosagen/tosagen/gen/internal/text"
	"github.com/tosagen/tosagen/internal/rules"
)

// Code is assertions as one array of small whole numbers, which the header's evaluator runs. A node is a step and then
// its operands, which evaluate.tmpl lists. Most of them are the places of earlier nodes. Equal nodes are stored once.
type Code struct {
	Nodes    []CodeNode
	Greatest int      // no word of the array is greater
	Literals []string // the numbers that nodes refer to, as source code
	Texts    []string // the words of messages
	Depth    int      // the most loops that are open at once

	size     int
	places   map[string]int // of each node
	literals map[string]int
	texts    map[string]int
}

// CodeNode is a node of a Code.
type CodeNode struct {
	Place int
	Words string // source code
}

func newCode() *Code {
	return &Code{places: map[string]int{}, literals: map[string]int{}, texts: map[string]int{}}
}

// node returns the place of a node.
func (c *Code) node(step string, operands ...int) int {
	words := []string{step + "Step"}
	for _, operand := range operands {
		words = append(words, strconv.Itoa(operand))
		c.Greatest = max(c.Greatest, operand)
	}
	code := strings.Join(words, ", ")
	if _, ok := c.places[code]; !ok {
		c.places[code] = c.size
		c.Nodes = append(c.Nodes, CodeNode{c.size, code})
		c.size += len(words)
	}
	return c.places[code]
}

// list returns the place of a node that takes any number of others.
func (c *Code) list(step string, items []int) int {
	return c.node(step, slices.Insert(items, 0, len(items))...)
}

func intern(list *[]string, places map[string]int, item string) int {
	if _, ok := places[item]; !ok {
		places[item] = len(*list)
		*list = append(*list, item)
	}
	return places[item]
}

// encoder adds one list of assertions to the header's Code.
type encoder struct {
	*headerBuilder
	*Code
	own   *rules.Argument // the argument whose assertions these are, or nil
	loops []*rules.Loop   // those that are open, the innermost last
}

// encode returns the place of a node that runs all of the assertions.
func encode(h *headerBuilder, assertions []*rules.Assertion, own *rules.Argument) int {
	n := &encoder{headerBuilder: h, Code: h.header.Code, own: own}
	var nodes []int
	for _, a := range assertions {
		nodes = append(nodes, n.assertion(a, a.Loops))
	}
	return n.list("each", nodes)
}

// assertion writes each loop as an "all", which ends at the first failure too.
func (n *encoder) assertion(a *rules.Assertion, loops []*rules.Loop) int {
	if len(loops) > 0 {
		return n.loop(rules.KindAll, loops[0], func() int { return n.assertion(a, loops[1:]) })
	}
	argument := 0
	if a.Argument != nil {
		argument = 1 + n.argument(a.Argument.Index)
	}
	var parts []int
	for _, part := range a.Message {
		parts = append(parts, n.part(part))
	}
	rule, needs := slices.Index(n.AllRules, a.Rule), n.rangeOf(n.Offers(a.Needs))
	return n.node("assert", n.expression(a.Holds), rule, argument, needs.First, needs.Count, n.list("each", parts))
}

// argument counts from the argument whose assertions these are, so that others can share them.
func (n *encoder) argument(place int) int {
	if n.own != nil {
		return place - n.own.Index
	}
	return place
}

func (n *encoder) loop(kind rules.Kind, loop *rules.Loop, body func() int) int {
	count, depth := n.expression(loop.Count), len(n.loops)
	n.loops = append(n.loops, loop)
	n.Depth = max(n.Depth, len(n.loops))
	node := n.node(string(kind), count, body(), depth)
	n.loops = n.loops[:depth]
	return node
}

func (n *encoder) part(part rules.Part) int {
	step := fmt.Sprint("write", text.Pascal(string(part.Kind)))
	switch {
	case part.Kind == rules.PartText:
		return n.node(step, intern(&n.Texts, n.texts, part.Text), len(part.Text))
	case part.Kind == rules.PartNumber && part.Expr.CanFault():
		written := n.part(rules.Part{Kind: rules.PartText, Text: part.Text})
		return n.node("writeResult", n.expression(part.Expr), written)
	case part.Kind == rules.PartEnum:
		return n.node(step, n.expression(part.Expr), n.enumNumber(part.Enum))
	case part.Expr != nil:
		return n.node(step, n.expression(part.Expr))
	}
	return n.node(step)
}

func (n *encoder) expression(e *rules.Expr) int {
	step := string(e.Kind)
	switch e.Kind {
	case rules.KindArgument:
		return n.node(step, n.argument(int(e.Number)))
	case rules.KindNumber, rules.KindType:
		return n.node("number", intern(&n.Literals, n.literals, cppInteger(e.Number)))
	case rules.KindVariable:
		return n.expression(e.Variable.Value)
	case rules.KindIndex:
		return n.node(step, e.Loop.DepthIn(n.loops))
	case rules.KindMaximum:
		return n.node(step, slices.Index(n.Maxima, n.Maximum(e.Name)))
	case rules.KindMeets:
		choice := n.rangeOf(n.Offers(e.Offers))
		return n.node(step, choice.First, choice.Count)
	case rules.KindAll, rules.KindAny, rules.KindSum, rules.KindProduct:
		return n.loop(e.Kind, e.Loop, func() int { return n.expression(e.Operands[0]) })
	}
	var operands []int
	for _, operand := range e.Operands {
		operands = append(operands, n.expression(operand))
	}
	if compliance.IsConnective(e) {
		return n.list(step, operands)
	}
	return n.node(step, operands...)
}
