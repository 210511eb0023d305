package compile

import (
	"maps"
	"slices"

	"github.com/tosagen/tosagen/internal/input/expr"
)

// simplifier rewrites written expressions for one operator. It is only for readers, and only for expressions that have
// been bound without an error.
type simplifier struct {
	*binder
	keepsUnknowns bool // if not set, it assumes that everything about an operation is known

	items []boundName           // the names of the loops around, the innermost last
	open  []expr.Loop           // the loops around that are not unrolled
	kept  map[string]*expr.Node // the definitions that keep their names, simplified
	plain map[string]*expr.Node // those that are written out
	busy  map[string]bool       // those that are being simplified, in which the name means something else
}

type boundName struct {
	name string
	item *expr.Node // nil if the loop is not unrolled
}

var trueNode, falseNode = nameNode("true"), nameNode("false")

func nameNode(name string) *expr.Node { return &expr.Node{Kind: expr.Name, Word: name, Text: name} }

func newSimplifier(b *binder, keepsUnknowns bool) *simplifier {
	own := b.newBinder() // summaries can be asked for at the same time
	maps.Copy(own.definitions, b.definitions)
	return &simplifier{
		binder: own, keepsUnknowns: keepsUnknowns,
		kept: map[string]*expr.Node{}, plain: map[string]*expr.Node{}, busy: map[string]bool{},
	}
}

func (s *simplifier) simplify(n *expr.Node) *expr.Node {
	switch n.Kind {
	case expr.Name:
		return s.simplifyName(n)
	case expr.Call, expr.List:
		return s.decide(s.simplifyItems(n))
	}
	simple := *n
	simple.Operands = nil
	for _, operand := range n.Operands {
		simple.Operands = append(simple.Operands, s.simplify(operand))
	}
	if n.Kind == expr.Binary && (n.Word == "&&" || n.Word == "||") {
		return connectNodes(n.Word, simple.Operands[0], simple.Operands[1])
	}
	if n.Kind == expr.Index {
		list, index := simple.Operands[0], simple.Operands[1]
		if isFixedList(list) && index.Kind == expr.Number && index.Number < int64(len(list.Operands)) {
			return list.Operands[index.Number]
		}
	}
	return s.decide(&simple)
}

func isFixedList(n *expr.Node) bool { return n.Kind == expr.List && n.Loops == nil }

// connectNodes joins two predicates with "&&" or "||".
func connectNodes(operator string, left, right *expr.Node) *expr.Node {
	neutral, decisive := trueNode, falseNode
	if operator == "||" {
		neutral, decisive = falseNode, trueNode
	}
	switch {
	case left == decisive || right == decisive:
		return decisive
	case left == neutral:
		return right
	case right == neutral:
		return left
	}
	return &expr.Node{Kind: expr.Binary, Word: operator, Operands: []*expr.Node{left, right}}
}

// decide returns true or false for a predicate that is the same for all of the operator's operations.
func (s *simplifier) decide(n *expr.Node) *expr.Node {
	isOpen := func(loop expr.Loop) bool { return n.Mentions(loop.Name) }
	if slices.ContainsFunc(s.open, isOpen) {
		return n
	}
	t := s.term(n)
	switch err := s.takeError(); {
	case err == nil && t.sort == sortPredicate && t.predicate == surelyTrue:
		return trueNode
	case err == nil && t.sort == sortPredicate && t.predicate == surelyFalse:
		return falseNode
	}
	return n
}

func (s *simplifier) simplifyName(n *expr.Node) *expr.Node {
	for _, bound := range slices.Backward(s.items) {
		switch {
		case bound.name != n.Word:
		case bound.item != nil:
			return bound.item
		default:
			return n
		}
	}
	if d := s.definitions[n.Word]; d != nil && !s.busy[n.Word] {
		return s.simplifyDefinition(d)
	}
	if t, ok := s.shapeName(n.Word); ok && s.op.Spec.Argument(n.Word) == nil {
		return callNode("shape", nameNode(t.expr.String())) // shape1 tells a reader little
	}
	return s.decide(n)
}

func callNode(function string, operands ...*expr.Node) *expr.Node {
	return &expr.Node{Kind: expr.Call, Word: function, Operands: operands}
}

// longestWrittenOut is the length of the longest definition that is written out where it is used.
const longestWrittenOut = 24

// simplifyDefinition writes out a list, a predicate and a short value, which are mostly there for the sake of other
// operators. Any other definition keeps its name.
func (s *simplifier) simplifyDefinition(d *definition) *expr.Node {
	if s.plain[d.name] == nil && s.kept[d.name] == nil {
		items, open := s.items, s.open
		s.items, s.open, s.busy[d.name] = nil, nil, true
		value := s.simplify(d.value)
		s.items, s.open, s.busy[d.name] = items, open, false
		isPredicate := s.name(d.name).sort == sortPredicate && len(value.String()) <= 2*longestWrittenOut
		if isFixedList(value) || isPredicate || len(value.String()) <= longestWrittenOut {
			s.plain[d.name] = value
		} else {
			s.kept[d.name] = value
		}
	}
	if value := s.plain[d.name]; value != nil {
		return value
	}
	return nameNode(d.name)
}

// simplifyItems simplifies a call or a list.
func (s *simplifier) simplifyItems(n *expr.Node) *expr.Node {
	simple := &expr.Node{Kind: n.Kind, Word: n.Word}
	if n.Loops == nil {
		for _, operand := range n.Operands {
			simple.Operands = append(simple.Operands, s.simplify(operand))
		}
		return s.withoutUnknowns(simple)
	}
	// A comprehension is written out only if none of its loops is left.
	isFixed := true
	s.unroll(n.Loops, func(loops []expr.Loop) {
		isFixed = isFixed && loops == nil
		simple.Operands = append(simple.Operands, s.simplify(n.Operands[0]))
	})
	switch {
	case !isFixed:
		s.keep(n.Loops, nil, func(loops []expr.Loop) {
			simple.Operands, simple.Loops = []*expr.Node{s.simplify(n.Operands[0])}, loops
		})
		return simple
	case n.Word == "all":
		return connectAll("&&", trueNode, simple.Operands)
	case n.Word == "any":
		return connectAll("||", falseNode, simple.Operands)
	}
	return s.withoutUnknowns(simple)
}

func connectAll(operator string, neutral *expr.Node, predicates []*expr.Node) *expr.Node {
	for _, predicate := range predicates {
		neutral = connectNodes(operator, neutral, predicate)
	}
	return neutral
}

// withoutUnknowns removes the functions that only matter where something is unknown, and lists what a pattern names.
func (s *simplifier) withoutUnknowns(n *expr.Node) *expr.Node {
	if n.Kind != expr.Call || len(n.Operands) == 0 {
		return n
	}
	if s.keepsUnknowns && slices.Contains([]string{"is_unknown", "may", "known"}, n.Word) {
		return n
	}
	first := n.Operands[0]
	switch n.Word {
	case "is_unknown":
		return falseNode
	case "may", "known":
		return first
	case "named", "optional":
		list := &expr.Node{Kind: expr.List}
		for _, item := range s.term(n).items {
			list.Operands = append(list.Operands, nameNode(item.term.argument.Name))
		}
		return list
	case "rank", "tensor_size":
		if first.Kind == expr.Call && first.Word == "shape" {
			return callNode(n.Word, first.Operands[0])
		}
	}
	return n
}

// unroll calls visit for each item of the loops over fixed lists, with the other loops.
func (s *simplifier) unroll(written []expr.Loop, visit func(open []expr.Loop)) {
	s.unrollWithin(written, nil, visit)
}

func (s *simplifier) unrollWithin(written, open []expr.Loop, visit func([]expr.Loop)) {
	if len(written) == 0 {
		visit(open)
		return
	}
	first := written[0]
	items, isFixed := s.fixedNodes(s.simplify(first.Over))
	if !isFixed || first.Filter != nil {
		s.keep(written[:1], open, func(open []expr.Loop) { s.unrollWithin(written[1:], open, visit) })
		return
	}
	for _, item := range items {
		s.items = append(s.items, boundName{first.Name, item})
		s.unrollWithin(written[1:], open, visit)
		s.items = s.items[:len(s.items)-1]
	}
}

// keep calls visit once, within loops that are not unrolled.
func (s *simplifier) keep(written, open []expr.Loop, visit func([]expr.Loop)) {
	outerItems, outerOpen := s.items, s.open
	open = slices.Clone(open)
	for _, loop := range written {
		simple := expr.Loop{Name: loop.Name, Over: s.simplify(loop.Over)}
		s.items, s.open = append(s.items, boundName{name: loop.Name}), append(s.open, simple)
		if loop.Filter != nil {
			simple.Filter = s.simplify(loop.Filter)
		}
		open = append(open, simple)
	}
	visit(open)
	s.items, s.open = outerItems, outerOpen
}

// fixedNodes returns the items of a list in brackets, or the names of an argument's numbers, as stride_y and stride_x.
func (s *simplifier) fixedNodes(over *expr.Node) (items []*expr.Node, isFixed bool) {
	if isFixedList(over) {
		return over.Operands, true
	}
	isLoop := func(loop expr.Loop) bool { return loop.Name == over.Word }
	if over.Kind != expr.Name || slices.ContainsFunc(s.open, isLoop) {
		return nil, false
	}
	argument, _ := s.argumentName(over.Word)
	for _, name := range argument.valueNames() {
		items = append(items, nameNode(name))
	}
	return items, items != nil
}
