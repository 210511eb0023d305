package rules

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/tosagen/tosagen/internal/tuples/offers"
	"github.com/tosagen/tosagen/spec"
)

// lowering makes the rules of one operator.
type lowering struct {
	program    *Program
	op         *Operator
	sizes      map[place]*Expr // the variable of each named dimension, under every place that has it
	assertions []*Assertion
}

// newLowering resolves an operator's signatures, arguments and dimensions.
func (p *Program) newLowering(model *spec.Operator) *lowering {
	l := &lowering{program: p, op: &Operator{Model: model}, sizes: map[place]*Expr{}}
	l.addSignatures()
	for i, arg := range model.Arguments {
		l.op.Arguments = append(l.op.Arguments, l.resolve(i, arg))
	}
	l.nameSizes()
	return l
}

func (p *Program) lower(model *spec.Operator) *Operator {
	l := p.newLowering(model)
	for _, arg := range l.op.Arguments {
		l.lowerArgument(arg)
	}
	for _, arg := range l.op.Arguments {
		l.lowerLimits(arg)
	}
	l.bindConditions(p.options.Conditions)
	l.lowerBackend(p.options.Backend)
	l.arrange()
	return l.op
}

func (l *lowering) addSignatures() {
	for _, model := range l.op.Model.Signatures() {
		signature := &Signature{Signature: model, Requires: model.Offers(), numbers: make([]int64, len(model.Types))}
		for i, t := range model.Types {
			signature.numbers[i] = l.program.typeNumbers[t]
		}
		l.op.Signatures = append(l.op.Signatures, signature)
	}
	slices.SortStableFunc(l.op.Signatures, func(a, b *Signature) int { return slices.Compare(a.numbers, b.numbers) })
}

// resolve reads an argument's shape and limits, which nothing else has to parse again.
func (l *lowering) resolve(index int, model *spec.Argument) *Argument {
	op := l.op.Model
	slot := func(scale bool) int {
		return slices.IndexFunc(op.Slots, func(s spec.Slot) bool { return s.Argument == model && s.Scale == scale })
	}
	arg := &Argument{Argument: model, Index: index, Slot: slot(false), ScaleSlot: slot(true)}
	if len(model.Requires) > 0 {
		arg.ExistsFor = offers.From(model.Requires)
	}
	arg.Ranks = l.program.options.Conditions.rankOf(l.program.Spec, op, model)
	arg.types = l.possibleTypes(arg)
	arg.Dimensions, arg.DimensionsError = op.Dimensions(model)
	for _, limit := range model.Limits {
		value, err := op.Resolve(model, limit.Value)
		arg.LevelLimits = append(arg.LevelLimits, Limit{limit, value, err})
	}
	return arg
}

func (l *lowering) possibleTypes(arg *Argument) []spec.Type {
	if fixed := arg.fixedType(); fixed != "" {
		return []spec.Type{fixed}
	}
	if arg.Slot < 0 {
		return l.program.Types[1:]
	}
	var types []spec.Type
	for _, signature := range l.op.Signatures {
		for _, slot := range []int{arg.Slot, arg.ScaleSlot} {
			if slot >= 0 && !slices.Contains(types, signature.Types[slot]) {
				types = append(types, signature.Types[slot])
			}
		}
	}
	return types
}

// fixedType returns the argument's type if that never varies, or "".
func (arg *Argument) fixedType() spec.Type {
	if t := spec.Type(arg.ElementType); arg.Slot < 0 && t.Bits() > 0 {
		return t
	}
	return ""
}

func (arg *Argument) value() *Expr {
	return &Expr{Kind: KindArgument, Name: arg.Name, Number: int64(arg.Index)}
}

// namedSize returns a dimension that is only a name, or nil for any other.
func (arg *Argument) namedSize(axis int) *Expr {
	if arg.Dimensions[axis].Kind != spec.ExprDimension || arg.Kind == spec.KindTensorList {
		return nil
	}
	return node(KindNamedSize, arg.value(), number(int64(axis)), number(int64(len(arg.Dimensions))))
}

// nameSizes makes one variable of all dimensions with one name, so that any of them can give its size.
func (l *lowering) nameSizes() {
	places := map[place][]*Expr{}
	names := map[place]string{}
	for _, arg := range l.op.Arguments {
		for axis, dimension := range arg.Dimensions {
			if size := arg.namedSize(axis); size != nil {
				first := placeOf(dimension)
				places[first] = append(places[first], size)
				names[first] = cmp.Or(names[first], dimension.Text)
			}
		}
	}
	for first, sizes := range places {
		l.sizes[first] = variable(names[first], known(sizes...))
	}
	for _, arg := range l.op.Arguments {
		for axis, dimension := range arg.Dimensions {
			if arg.namedSize(axis) != nil {
				l.sizes[place{arg.Argument, axis}] = l.sizes[placeOf(dimension)]
			}
		}
	}
}

// place is one dimension of one argument.
type place struct {
	argument *spec.Argument
	axis     int
}

func placeOf(dimension *spec.Expr) place { return place{dimension.Argument, dimension.Index} }

func (l *lowering) argument(model *spec.Argument) *Argument {
	return l.op.Arguments[slices.Index(l.op.Model.Arguments, model)]
}

func (arg *Argument) isList() bool {
	return arg.Kind == spec.KindTensorList || arg.Kind == spec.KindShapeList
}

// add keeps an assertion about an argument, unless it can never fail.
func (l *lowering) add(a Assertion) {
	if a.Pos == (spec.Pos{}) {
		a.Pos = a.Argument.Pos
	}
	if err := a.checkSize(); err != nil {
		l.unchecked(a.Pos, "a "+string(a.Rule)+" rule", err)
	} else if a.Holds != always {
		l.assertions = append(l.assertions, &a)
	}
}

func (l *lowering) unchecked(pos spec.Pos, what string, why error) {
	message := fmt.Sprintf("%s: %s is not checked: %v", l.op.Model.Name, what, why)
	l.op.Unchecked = append(l.op.Unchecked, spec.Diagnostic{Pos: pos, Message: message})
}

func (l *lowering) arrange() {
	for _, a := range l.assertions {
		if a.isOwn() {
			a.Argument.Own = append(a.Argument.Own, a)
		} else {
			l.op.Joint = append(l.op.Joint, a)
		}
	}
	for _, arg := range l.op.Arguments {
		l.op.Assertions = append(l.op.Assertions, arg.Own...)
	}
	l.op.Assertions = append(l.op.Assertions, l.op.Joint...)
	for _, a := range l.op.Assertions {
		switch {
		case a.Rule == RuleBackend: // the search for targets asks what a model needs, and not what a device lacks
		case a.readsTarget():
			l.op.byTarget = append(l.op.byTarget, a)
		default:
			l.op.forAnyTarget = append(l.op.forAnyTarget, a)
		}
	}
}
