package cpp

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tosagen/tosagen/gen/internal/compliance"
	"github.com/tosagen/tosagen/gen/internal/compliance/released"
	"github.com/tosagen/tosagen/gen/internal/text"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/spec"
)

// This file is all that only the templates of f285ac2 and 099924f read. Those of 099924f run the assertions from a
// table. They can also take routines that are faster than it, and now get none.

// releasedView holds the members of Header and Layout that are in this file.
type releasedView struct {
	code    *Code
	formals []Formal
	places  map[*Layout][]int
	joint   map[*Layout]RuleList
}

// Formal is what the validator knows of an argument.
type Formal struct {
	Forms      compliance.Forms
	Slot       int      // its place among the operator's slots, or -1
	ScaleSlot  int      // the same for its scales
	EnumNumber int      // its enum's place in Tables.Enums, counted from 1; 0 for none
	ExistsFor  Range    // among Header.Choices; empty if it exists for every target
	Own        RuleList // the assertions that read only this argument
}

// RuleList is some assertions.
type RuleList struct {
	Node    int    // the place in Header.Code that runs them
	Routine string // always empty
}

// Choices returns the distinct choices of requirements, of signatures and of assertions.
func (h *Header) Choices() []compliance.Requirements {
	b := h.builder
	for _, layout := range h.Layouts {
		op := compliance.Lowered(layout.Operator)
		for _, arg := range op.Arguments {
			b.rangeOf(b.Offers(arg.ExistsFor))
		}
		for _, a := range op.Assertions {
			b.rangeOf(b.Offers(a.Needs))
		}
		rules.WalkWithVariables(op.Assertions, func(e *rules.Expr) { b.rangeOf(b.Offers(e.Offers)) })
	}
	return b.choices
}

// Code returns every assertion, as a table.
func (h *Header) Code() *Code { return h.builder.releasedView().code }

// Formals returns the distinct ones.
func (h *Header) Formals() []Formal { return h.builder.releasedView().formals }

// Bounds returns nothing, since only routines need bounds.
func (*Header) Bounds() []string { return nil }

// OperatorRoutines returns nothing.
func (*Header) OperatorRoutines() []*released.Routine { return nil }

// ArgumentRoutines returns nothing.
func (*Header) ArgumentRoutines() []*released.Routine { return nil }

// Formals returns a place in Header.Formals for each argument.
func (l *Layout) Formals() []int { return l.builder.releasedView().places[l] }

// Joint returns the assertions that are no argument's own.
func (l *Layout) Joint() RuleList { return l.builder.releasedView().joint[l] }

func (h *headerBuilder) releasedView() *releasedView {
	if h.released != nil {
		return h.released
	}
	view := &releasedView{code: newCode(), places: map[*Layout][]int{}, joint: map[*Layout]RuleList{}}
	h.released = view
	for _, layout := range h.header.Layouts {
		op := compliance.Lowered(layout.Operator)
		for _, arg := range op.Arguments {
			formal := Formal{
				Forms: compliance.FormsOf(arg), Slot: arg.Slot, ScaleSlot: arg.ScaleSlot,
				EnumNumber: h.enumNumber(arg.Enum), ExistsFor: h.rangeOf(h.Offers(arg.ExistsFor)),
				Own: RuleList{Node: encode(h, arg.Own, arg)},
			}
			if !slices.Contains(view.formals, formal) {
				view.formals = append(view.formals, formal)
			}
			view.places[layout] = append(view.places[layout], slices.Index(view.formals, formal))
		}
		view.joint[layout] = RuleList{Node: encode(h, op.Joint, nil)}
	}
	return view
}

func (h *headerBuilder) enumNumber(enum *spec.Enum) int { return 1 + slices.Index(h.Spec.Enums, enum) }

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
	n := &encoder{headerBuilder: h, Code: h.released.code, own: own}
	var nodes []int
	for _, a := range h.ForOldTemplates(assertions) {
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

func cppInteger(n int64) string {
	if n == rules.Unknown {
		return "unknown"
	}
	return strconv.FormatInt(n, 10)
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
