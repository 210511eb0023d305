package compile

import (
	"slices"

	"github.com/tosagen/tosagen/internal/input/expr"
	"github.com/tosagen/tosagen/internal/rules"
)

// maxValuesShown keeps a violation to a line or two.
const maxValuesShown = 12

// itemMessage returns what a violation says for one item of the rule's loops: the rule's own message, or else its
// reason and the values that it read.
func (b *restrictionBinder) itemMessage(types []term) []rules.Part {
	if b.rule.message != nil {
		return b.message(b.rule.message, nil)
	}
	values := &valuesRead{binder: b.binder}
	for _, t := range types {
		values.add(t.expr.String(), t)
	}
	for _, written := range []*expr.Node{b.rule.require, b.rule.guard} {
		if written != nil {
			values.gather(written, nil)
		}
	}
	parts := []rules.Part{textPart(b.rule.Reason)}
	separator := " ("
	for i, part := range values.parts {
		parts = appendPart(appendPart(parts, textPart(separator+values.labels[i]+" = ")), part)
		separator = ", "
	}
	if values.parts != nil {
		parts = appendPart(parts, textPart(")"))
	}
	return parts
}

// valuesRead gathers the values in a rule that depend on the operation.
type valuesRead struct {
	*binder
	labels []string
	parts  []rules.Part
}

// arithmeticFunctions give nothing that their operands do not show.
var arithmeticFunctions = []string{"abs", "min", "max", "pow2", "if", "known", "broadcast"}

// gather adds the values in an expression. Those that use the name of an open loop have no single value.
func (v *valuesRead) gather(n *expr.Node, open []string) {
	isComputed := n.Kind == expr.Call && slices.Contains(arithmeticFunctions, n.Word)
	isValue := n.Kind == expr.Name || n.Kind == expr.Index || (n.Kind == expr.Call && !isComputed)
	if isValue && !n.Mentions(open...) && v.addWritten(n) && !isTotal(n) {
		return
	}
	if n.Kind == expr.Call && n.Word == "tensor_size" {
		n = callNode("shape", n.Operands...)
		if !n.Mentions(open...) {
			v.addWritten(n)
		}
		return
	}
	if n.Kind == expr.Call && (n.Word == "axes" || n.Word == "indices") {
		return
	}
	if n.Loops == nil {
		for _, operand := range n.Operands {
			v.gather(operand, open)
		}
		return
	}
	for _, loop := range n.Loops {
		v.gather(loop.Over, open)
		open = append(slices.Clone(open), loop.Name)
	}
	v.gather(n.Operands[0], open)
}

// isTotal is true of a call whose value can be unknown and yet too large, so that only its operands show the cause.
func isTotal(n *expr.Node) bool {
	return n.Kind == expr.Call && (n.Word == "tensor_size" || n.Word == "product" || n.Word == "sum")
}

// addWritten reports whether the expression is one that a message can print.
func (v *valuesRead) addWritten(n *expr.Node) bool {
	t := v.term(n)
	label := n.String()
	if i := slices.IndexFunc(v.locals, func(l local) bool { return l.name == n.Word }); i >= 0 && n.Kind == expr.Name {
		label = itemLabel(v.locals[i])
	}
	isDefined := n.Kind == expr.Name && v.definitions[n.Word] != nil
	asksOfArgument := n.Kind == expr.Call && (n.Word == "is_constant" || n.Word == "given")
	switch {
	case t.sort == sortPredicate && asksOfArgument:
		t = numberTerm(t.predicate.choose(number(1), number(0)))
	case (t.sort == sortPredicate || t.sort == sortList) && isDefined:
		v.gatherDefinition(v.definitions[n.Word])
		return true
	case t.sort == sortValue && !t.holdsOneNumber() && !isShortRow(t):
		if t.isTensor() && n.Kind == expr.Name {
			v.add("type("+label+")", v.typeTerm(t)) // as in "is_integer(input)"
		}
		return true
	case t.sort != sortNumber && t.sort != sortType && t.sort != sortShape && t.sort != sortValue:
		return false
	}
	v.add(label, t)
	return true
}

// itemLabel prefers the name of an item, such as pad_top, to that of its loop.
func itemLabel(l local) string {
	if name, err := expr.Parse(l.term.name); err == nil && name.Kind == expr.Name {
		return name.Word
	}
	return l.name
}

// isShortRow is true of an attribute or a shape, and false of a tensor of data such as a bias.
func isShortRow(t term) bool {
	return t.isRow() && !t.isList() && !t.argument.CarriesData()
}

func (v *valuesRead) gatherDefinition(d *definition) {
	locals := v.locals
	v.locals = nil
	delete(v.definitions, d.name) // within itself, its name means something else
	v.gather(d.value, nil)
	v.locals, v.definitions[d.name] = locals, d
}

func (v *valuesRead) add(label string, t term) {
	isFixed := t.expr.IsLiteral() || t.expr.Kind == rules.KindMaximum
	if !isFixed && !slices.Contains(v.labels, label) && len(v.labels) < maxValuesShown {
		t.name = label
		v.labels, v.parts = append(v.labels, label), append(v.parts, v.partOf(t))
	}
}
