package judge

import (
	"cmp"
	"slices"

	"github.com/tosagen/tosagen/internal/model/graph"
	"github.com/tosagen/tosagen/internal/phrase"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/spec"
)

// opaque is an attribute that is given, but of which the rules are told nothing.
var opaque = rules.Value{Form: rules.FormOpaque, Constant: true}

// attribute returns what the program is told of an attribute, and reports one of the wrong form.
func (b *binding) attribute(arg *rules.Argument, a *graph.Attribute) rules.Value {
	v, fits := b.attributeOfForm(arg, a)
	if fits {
		return v
	}
	// A reader that could not decode an attribute has said why.
	if a.Kind != graph.OpaqueAttribute || !b.site.hasFaults() {
		b.site.fault(rules.RuleArguments, arg.Name, "has the wrong form; it takes %s", takes(arg))
	}
	return opaque
}

// attributeOfForm reports false if an attribute does not have the form that its argument takes.
func (b *binding) attributeOfForm(arg *rules.Argument, a *graph.Attribute) (rules.Value, bool) {
	switch {
	case arg.Kind == spec.KindString:
		return opaque, a.Kind == graph.TextAttribute || a.Kind == graph.OpaqueAttribute
	case arg.Enum != nil:
		return b.choice(arg, a)
	case arg.Kind == spec.KindScalar && arg.Slot >= 0:
		return b.element(arg, a)
	case isFlag(arg):
		isNumber := a.Kind == graph.BoolAttribute || a.Kind == graph.IntAttribute
		return rules.Ints(a.Int), isNumber && (a.Int == 0 || a.Int == 1)
	case arg.Kind == spec.KindScalar && a.Kind == graph.FloatAttribute:
		return rules.Value{Form: rules.FormOpaque, Constant: true, Reals: []float64{a.Float}},
			graph.Element{Name: arg.Type}.IsFloat()
	case arg.Kind == spec.KindScalar:
		return rules.Ints(a.Int), a.Kind == graph.IntAttribute
	case a.Kind == graph.ConstantAttribute:
		return b.constant(arg, a.Constant), true
	case takesData(arg) && a.Kind == graph.OpaqueAttribute:
		b.gaps.elided.add(b.site.op.Place)
		return opaque, true
	}
	// A variable's shape is a list of numbers too.
	b.hasOpenOperand = b.hasOpenOperand || slices.Contains(a.Ints, graph.Dynamic)
	return rules.Ints(a.Ints...), a.Kind == graph.IntsAttribute && !takesData(arg)
}

func isFlag(arg *rules.Argument) bool { return arg.Kind == spec.KindScalar && arg.Type == "bool_t" }

// takesData reports whether an attribute is a tensor of one of the operator's types, and no list of whole numbers.
func takesData(arg *rules.Argument) bool { return arg.Kind == spec.KindTensor && arg.Slot >= 0 }

func takes(arg *rules.Argument) string {
	switch {
	case isFlag(arg):
		return "true or false"
	case arg.Kind == spec.KindScalar && arg.Slot < 0 && !(graph.Element{Name: arg.Type}).IsFloat():
		return "one whole number"
	}
	return arg.Takes()
}

// element returns a number whose type is one of the operator's, such as a bound of CLAMP. If the file gives the number
// no type, the program checks that it fits the operator's.
func (b *binding) element(arg *rules.Argument, a *graph.Attribute) (rules.Value, bool) {
	v, stated := opaque, a.Element
	switch a.Kind {
	case graph.FloatAttribute:
		v.Reals = []float64{a.Float}
	case graph.IntAttribute:
		v.Numbers = []int64{a.Int}
	case graph.BoolAttribute:
		v.Numbers, stated = []int64{a.Int}, graph.Element{Name: "bool_t"}
	default:
		return v, false
	}
	if stated.Name != "" {
		v.Form, v.Type = rules.FormScalar, b.elementType(arg, stated)
	}
	return v, true
}

// choice returns a value of an enum, which a file gives by its name or, as for acc_type, as a type.
func (b *binding) choice(arg *rules.Argument, a *graph.Attribute) (rules.Value, bool) {
	switch a.Kind {
	case graph.TextAttribute:
		return b.enumValue(arg, a.Text), true
	case graph.ElementAttribute:
		return b.typeChoice(arg, a.Element), true
	}
	return opaque, false
}

func (b *binding) typeChoice(arg *rules.Argument, e graph.Element) rules.Value {
	t := b.elementType(arg, e)
	if arg.Accepts(rules.FormScalar) {
		return rules.Value{Form: rules.FormScalar, Constant: true, Type: t}
	}
	for _, value := range arg.Enum.Values {
		if value.Type() == t {
			return b.enumValue(arg, value.Name)
		}
	}
	return b.enumValue(arg, string(t))
}

func (b *binding) enumValue(arg *rules.Argument, name string) rules.Value {
	for _, value := range arg.Enum.Values {
		if value.Name == name {
			return rules.Value{Form: rules.FormEnum, Constant: true, Enum: arg.Enum, Numbers: []int64{value.Value}}
		}
	}
	var names []string
	for _, value := range arg.Enum.Values {
		names = append(names, value.Name)
	}
	b.site.fault(rules.RuleEnum, arg.Name, "%q is no value of %s%s", name, arg.Enum.Name,
		phrase.HintOrList(name, names))
	return opaque
}

// constant returns an attribute that is written as a tensor's data.
func (b *binding) constant(arg *rules.Argument, c *graph.Constant) rules.Value {
	if c.Elided {
		b.gaps.elided.add(b.site.op.Place)
	}
	if c.Type.Kind == graph.UnknownType {
		b.unread = true
		return opaque
	}
	b.checkData(arg, c)
	if takesData(arg) && c.Type.IsTensor() {
		tensor := b.tensor(arg, c.Type)
		tensor.Constant = true
		return tensor
	}
	isWholeNumbers := c.Type.Kind != graph.OtherType && len(c.Type.Dims) <= 1 && !c.Type.Element.IsFloat()
	if takesData(arg) || !isWholeNumbers {
		b.site.fault(rules.RuleArguments, arg.Name, "has the type %s, but it takes %s", c.Type, arg.Takes())
		return opaque
	}
	count, isCounted := graph.Count(c.Type.Dims)
	if numbers, _ := b.contents(c); len(numbers) > 0 || isCounted && count == 0 {
		return rules.Ints(numbers...)
	}
	if isCounted && count <= graph.MaxRank {
		return rules.Ints(unknowns(count)...)
	}
	return opaque
}

// checkData checks that a constant has as much data, and as many scales, as its type takes.
func (b *binding) checkData(arg *rules.Argument, c *graph.Constant) {
	if c.Type.IsOpen() {
		b.site.fault(RuleGraph, arg.Name, "has the type %s, but a constant's shape must be known", c.Type)
		return
	}
	if c.Stored != c.Needed {
		stored := phrase.Count(int(c.Stored), cmp.Or(c.Unit, "element"))
		b.site.fault(RuleGraph, arg.Name, "the data has %s, but %s takes %d", stored, c.Type, c.Needed)
	}
	if c.Scales != c.NeededScales {
		b.site.fault(RuleGraph, arg.Name, "the data has %s, but %s takes %d, one for each block",
			phrase.Count(int(c.Scales), "scale"), c.Type, c.NeededScales)
	}
}
