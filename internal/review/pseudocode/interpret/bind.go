package interpret

import (
	"slices"

	"github.com/tosagen/tosagen/internal/review/pseudocode"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/spec"
)

// binding fills a slot of the operator's frame from the operation, before a run.
type binding struct {
	slot  int
	value expr
}

// bind returns an expression that reads a name from the operation, or nil if the XML does not define the name.
func (c *compiler) bind(e *pseudocode.Expr) expr {
	op, name := c.operator.Rules, e.Text
	if i := slices.Index(op.Spec.Symbols, name); i >= 0 {
		return func(m *machine) value { return m.symbols[i] }
	}
	if declared := op.Spec.Argument(name); declared != nil {
		arg := op.Arguments[slices.Index(op.Spec.Arguments, declared)]
		return func(m *machine) value { return m.argument(arg, &m.args[arg.Index]) }
	}
	lacking := c.doubt(e, "is not in this operation")
	for _, arg := range op.Arguments {
		if i := slices.Index(arg.ShapeNames(), name); i >= 0 {
			return bindShape(arg, i, lacking)
		}
	}
	if resolved, err := op.Spec.Resolve(nil, name); err == nil && resolved.Argument != nil {
		return bindNumber(resolved, slices.Index(op.Spec.Arguments, resolved.Argument), lacking)
	}
	return bindDescribed(op, name, lacking)
}

// bindShape binds the name of a tensor's shape, of all the shapes in a list, or of the shape of one member.
func bindShape(arg *rules.Argument, member int, lacking value) expr {
	open := value{kind: openShapeKind}
	if arg.Ranks != nil && !arg.Ranks.Min.FromMaxRank {
		open.number = int64(arg.Ranks.Min.Value)
	}
	isOfMember := len(arg.ShapeNames()) > 1
	return func(m *machine) value {
		v := &m.args[arg.Index]
		switch {
		case v.Form == rules.FormOpaque && arg.IsList():
			return data
		case isOfMember:
			v = v.Member(int64(member))
		case arg.IsList():
			return m.mapMembers(v.Members, (*machine).shapeOf)
		}
		switch v.Form {
		case rules.FormAbsent:
			return lacking
		case rules.FormTensor, rules.FormInts, rules.FormShape:
			return m.shapeOf(v)
		}
		return open
	}
}

// bindNumber binds a dimension such as KH, or a listed value such as stride_y.
func bindNumber(e *spec.Expr, argument int, lacking value) expr {
	return func(m *machine) value {
		v := &m.args[argument]
		if e.Kind == spec.ExprDimension {
			return dimensionOf(v, e.Index, lacking)
		}
		if v.Form == rules.FormInts && e.Index >= len(v.Numbers) {
			return lacking
		}
		return numberOf(v.Element(int64(e.Index)))
	}
}

// bindDescribed binds a dimension that only the description of a list names.
func bindDescribed(op *rules.Operator, name string, lacking value) expr {
	for _, arg := range op.Arguments {
		for member, dimensions := range pseudocode.DescribedShapes(arg.Argument) {
			if axis := slices.Index(dimensions, name); axis >= 0 && arg.IsList() {
				return func(m *machine) value {
					return dimensionOf(m.args[arg.Index].Member(int64(member)), axis, lacking)
				}
			}
		}
	}
	return nil
}

func dimensionOf(v *rules.Value, axis int, lacking value) value {
	if v.Form == rules.FormTensor && axis >= len(v.Dimensions) {
		return lacking
	}
	return sizeOf(v.Dimension(int64(axis)))
}

// argument converts an argument of the operation to a value of the pseudocode.
func (m *machine) argument(arg *rules.Argument, v *rules.Value) value {
	switch {
	case v.Form == rules.FormAbsent && arg.IsFlag():
		return boolean(false)
	case v.Form == rules.FormOpaque && arg.Kind == spec.KindTensor && !arg.Optional:
		return m.refer(v)
	case v.Form == rules.FormOpaque:
		return data
	case v.Form == rules.FormList && arg.Kind == spec.KindShapeList:
		return m.mapMembers(v.Members, (*machine).numbersOf)
	case v.Form == rules.FormList:
		return m.mapMembers(v.Members, (*machine).refer)
	case v.Form == rules.FormAbsent:
		return null
	case isShapeResult(arg):
		return m.unwritten(v)
	case arg.Kind == spec.KindShape:
		return m.numbersOf(v)
	case arg.Enum != nil && v.HasType():
		return data
	case arg.Kind != spec.KindTensor && (v.Form == rules.FormInts || v.Form == rules.FormEnum):
		return numberOf(v.Element(0))
	}
	return m.refer(v)
}

// refer returns a value that stands for a tensor, a scalar or a graph of the operation.
func (m *machine) refer(v *rules.Value) value {
	m.arguments = append(m.arguments, v)
	return value{argumentKind, int64(len(m.arguments) - 1)}
}

func (m *machine) numbersOf(shape *rules.Value) value {
	if shape.Form == rules.FormOpaque {
		return data
	}
	return m.listOf(shape.Numbers, numberOf)
}

func (m *machine) shapeOf(v *rules.Value) value {
	switch v.Form {
	case rules.FormTensor:
		return m.listOf(v.Dimensions, sizeOf)
	case rules.FormInts, rules.FormShape:
		return m.listOf([]int64{int64(len(v.Numbers))}, integer)
	}
	return value{kind: openShapeKind}
}

func (m *machine) mapMembers(members []rules.Value, convert func(*machine, *rules.Value) value) value {
	list, converted := m.newList(len(members))
	for i := range members {
		converted[i] = convert(m, &members[i])
	}
	return list
}
