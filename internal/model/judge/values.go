package judge

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/tosagen/tosagen/internal/model/graph"
	"github.com/tosagen/tosagen/internal/phrase"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/spec"
)

// Both packages mark an open dimension alike, so dimensions pass from one to the other as they are. This line does not
// compile if they differ.
var _ = [1]struct{}{}[graph.Dynamic-rules.Unknown]

// value returns what the program is told of an operand, a result, or a nested graph's input or output.
func (b *binding) value(arg *rules.Argument, v *graph.Value) rules.Value {
	var d definition
	if known := b.definitionOf(v); known != nil && arg.Category == spec.Input {
		d = *known
	}
	switch v.Type.Kind {
	case graph.TensorType, graph.UnrankedType:
		tensor := b.tensor(arg, v.Type)
		tensor.Constant = d.constant
		if !d.constant && b.op.onlyMeasures(arg) {
			tensor.Constant, b.measures = true, true
		}
		if d.data != nil && b.op.readsContents[arg.Index] {
			tensor.Numbers, tensor.Reals = b.contents(d.data)
		}
		return tensor
	case graph.ShapeType:
		return b.shape(arg, v, d)
	case graph.OtherType:
		b.site.fault(rules.RuleTypes, arg.Name, "has the type %s, but TOSA has only tensors and shapes", v.Type)
	}
	b.unusable = true
	return rules.Value{}
}

func (b *binding) tensor(arg *rules.Argument, t graph.Type) rules.Value {
	element := b.elementType(arg, t.Element)
	if t.Kind == graph.UnrankedType {
		b.hasOpen = true
		return rules.Value{Form: rules.FormUnranked, Type: element}
	}
	b.hasOpen = b.hasOpen || slices.Contains(t.Dims, graph.Dynamic)
	return rules.Tensor(element, t.Dims...)
}

func (b *binding) shape(arg *rules.Argument, v *graph.Value, d definition) rules.Value {
	length := v.Type.Dims[0]
	if length < 0 || length > graph.MaxRank {
		b.site.fault(RuleGraph, arg.Name, "%s is a shape of %d numbers, which no tensor can have", nameOf(v), length)
		b.unusable = true
		return rules.Value{}
	}
	shape := rules.Ints(d.numbers...)
	if int64(len(d.numbers)) != length {
		shape.Numbers = unknowns(length)
	}
	if arg.Category == spec.Input {
		b.hasOpen = b.hasOpen || slices.Contains(shape.Numbers, rules.Unknown)
		if !d.constant {
			shape.Form, shape.Constant = rules.FormShape, false
		}
	}
	return shape
}

var unknownNumbers = slices.Repeat([]int64{rules.Unknown}, graph.MaxRank)

func unknowns(count int64) []int64 { return unknownNumbers[:count:count] }

// contents returns a constant's elements, or none if they are not known.
func (b *binding) contents(c *graph.Constant) ([]int64, []float64) {
	count, ok := graph.Count(c.Type.Dims)
	switch {
	case ok && int64(len(c.Ints)+len(c.Floats)) == count:
		return c.Ints, c.Floats
	case ok && c.Splat && count <= graph.MaxContents:
		return slices.Repeat(c.Ints, int(count)), slices.Repeat(c.Floats, int(count))
	case ok && c.Splat && len(c.Ints) == 1:
		if numbers := b.longSplat(c, count); numbers != nil {
			return numbers, nil
		}
	}
	b.unread = b.unread || c.Stored == c.Needed
	return nil, nil
}

// A splat is one number, many times.
type splat struct{ number, count int64 }

// longSplat writes a splat out once for all its users, or returns nil if a reader would not have kept so much.
func (w *walker) longSplat(c *graph.Constant, count int64) []int64 {
	key := splat{c.Ints[0], count}
	if w.splats[key] == nil && w.allowance.Keeps(c.Type) {
		w.splats[key] = slices.Repeat(c.Ints, int(count))
	}
	return w.splats[key]
}

// elementType returns the revision's name for an element type. For an unsigned or quantized one it reports the
// violation, and returns the type that should take its place, so that the other rules still apply.
func (b *binding) elementType(arg *rules.Argument, e graph.Element) spec.Type {
	t := b.typeOf(e)
	switch e.Kind {
	case graph.UnsignedElement:
		b.faultOnce(arg, "has the unsigned type "+e.Name+", but TOSA's integers have no sign; use "+t.Short()+
			", and set input_unsigned or output_unsigned on the RESCALE that converts it")
	case graph.QuantizedElement:
		b.faultOnce(arg, "has a quantized type, but TOSA has none; use the type that stores it, "+t.Short()+
			", and give zero points and scales as operands")
	case graph.OtherElement:
		if arg.ElementType == "" { // where there is one, the operator's signatures say more
			b.faultOnce(arg, "has the element type "+e.Name+", which TOSA does not have")
		}
	}
	return t
}

// faultOnce reports a fault of an element type, which a list could else repeat for each member.
func (b *binding) faultOnce(arg *rules.Argument, message string) {
	fault := b.site.violation(rules.RuleTypes, arg.Name, message)
	if faults := b.site.faults; len(faults) == 0 || faults[len(faults)-1] != fault {
		b.site.faults = append(b.site.faults, fault)
	}
}

// A spelling is the revision's name for an element type.
type spelling struct {
	element graph.Element
	name    spec.Type
}

// typeOf remembers the first types that it meets. A model has so few that a list is quicker than a map.
func (j *Judge) typeOf(e graph.Element) spec.Type {
	const mostKept = 32
	for i := range j.types {
		if j.types[i].element == e {
			return j.types[i].name
		}
	}
	name := j.respell(e)
	if len(j.types) < mostKept {
		j.types = append(j.types, spelling{e, name})
	}
	return name
}

var storageWidth = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[iu](\d+)`) })

func (j *Judge) respell(e graph.Element) spec.Type {
	if e.Kind == graph.UnsignedElement || e.Kind == graph.QuantizedElement {
		if storage := storageWidth().FindStringSubmatch(e.Name); storage != nil {
			return spec.Type("i" + storage[1] + "_t")
		}
	}
	// Some revisions add "fn" to the names of the floating-point types that have no infinity.
	finite := spec.Type(strings.TrimSuffix(e.Name, "_t") + "fn_t")
	if !slices.Contains(j.program.Types, spec.Type(e.Name)) && slices.Contains(j.program.Types, finite) {
		return finite
	}
	return spec.Type(e.Name)
}

var opaque = rules.Value{Form: rules.FormOpaque, Constant: true}

func (b *binding) attribute(arg *rules.Argument, a *graph.Attribute) rules.Value {
	isElement := arg.Kind == spec.KindScalar && arg.Slot >= 0
	isNumber := a.Kind == graph.IntAttribute || a.Kind == graph.BoolAttribute
	switch {
	case isElement && (isNumber || a.Kind == graph.FloatAttribute):
		return b.element(arg, a)
	case isNumber:
		return rules.Ints(a.Int)
	case a.Kind == graph.IntsAttribute:
		return rules.Ints(a.Ints...)
	case a.Kind == graph.ConstantAttribute:
		return b.constant(arg, a.Constant)
	case a.Kind == graph.ElementAttribute && arg.Enum != nil:
		return b.typeChoice(arg, a.Element)
	case a.Kind == graph.TextAttribute && arg.Enum != nil:
		return b.enumChoice(arg, a.Text)
	case arg.Kind == spec.KindString:
	case a.Kind == graph.OpaqueAttribute:
		b.unread = true
	default:
		b.site.fault(rules.RuleArguments, arg.Name, "has the wrong form; it takes %s", arg.Takes())
	}
	return opaque
}

// element returns a number whose type is one of the operator's, such as a bound of CLAMP.
func (b *binding) element(arg *rules.Argument, a *graph.Attribute) rules.Value {
	v := opaque
	if a.Element.Name != "" {
		v.Form, v.Type = rules.FormScalar, b.elementType(arg, a.Element)
	}
	if a.Kind == graph.FloatAttribute {
		v.Reals = []float64{a.Float}
	} else {
		v.Numbers = []int64{a.Int}
	}
	return v
}

func (b *binding) typeChoice(arg *rules.Argument, e graph.Element) rules.Value {
	t := b.elementType(arg, e)
	if arg.Accepts(rules.FormScalar) {
		return rules.Value{Form: rules.FormScalar, Constant: true, Type: t}
	}
	for _, value := range arg.Enum.Values {
		if value.Type() == t {
			return b.enumChoice(arg, value.Name)
		}
	}
	return b.enumChoice(arg, string(t))
}

func (b *binding) enumChoice(arg *rules.Argument, name string) rules.Value {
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

func (b *binding) constant(arg *rules.Argument, c *graph.Constant) rules.Value {
	if c.Elided {
		b.gaps.elided++
	}
	count, countable := graph.Count(c.Type.Dims)
	switch {
	case c.Type.Kind == graph.UnknownType || c.Type.Kind == graph.OtherType:
		b.unread = true
		return opaque
	case c.Type.Kind == graph.UnrankedType || slices.Contains(c.Type.Dims, graph.Dynamic):
		b.site.fault(RuleGraph, arg.Name, "has the type %s, but a constant's shape must be known", c.Type)
	case c.Stored != c.Needed:
		stored := phrase.Count(int(c.Stored), cmp.Or(c.Unit, "element"))
		b.site.fault(RuleGraph, arg.Name, "the data has %s, but %s takes %d", stored, c.Type, c.Needed)
	}
	if arg.Kind == spec.KindTensor && arg.Slot >= 0 && c.Type.Kind != graph.ShapeType {
		tensor := b.tensor(arg, c.Type)
		tensor.Constant = true
		return tensor
	}
	// What is left takes a list of whole numbers.
	_, isFloat := c.Type.Element.Float(0)
	if len(c.Type.Dims) > 1 || isFloat || arg.Kind == spec.KindTensor && arg.Slot >= 0 {
		b.site.fault(rules.RuleArguments, arg.Name, "has the type %s, but it takes %s", c.Type, arg.Takes())
		return opaque
	}
	if numbers, _ := b.contents(c); len(numbers) > 0 || countable && count == 0 {
		return rules.Ints(numbers...)
	}
	if countable && count <= graph.MaxRank {
		return rules.Ints(unknowns(count)...)
	}
	return opaque
}
