package compile

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/internal/tuples/offers"
	"github.com/tosagen/tosagen/spec"
)

// lowering makes the rules of one operator.
type lowering struct {
	program    *rules.Program
	op         *rules.Operator
	sizes      map[place]*rules.Expr // the variable of each named dimension, under every place that has it
	assertions []*rules.Assertion
	formulas   []*rules.Formula
	conditions *Conditions

	// A backend's rules must hold for what is left out too, so only their lowering has these.
	absentFlagsAreFalse  bool
	declared, declaredBy *rules.Argument // an optional tensor, and the enum that names its type even if it is absent
}

// newLowering resolves an operator's signatures, arguments and dimensions.
func newLowering(p *rules.Program, conditions *Conditions, source *spec.Operator) *lowering {
	l := &lowering{program: p, conditions: conditions, op: &rules.Operator{Spec: source}}
	l.sizes = map[place]*rules.Expr{}
	l.addSignatures()
	for i, arg := range source.Arguments {
		l.op.Arguments = append(l.op.Arguments, l.resolve(i, arg))
	}
	l.nameSizes()
	return l
}

func (options Options) lower(p *rules.Program, source *spec.Operator) *rules.Operator {
	l := newLowering(p, options.Conditions, source)
	for _, arg := range l.op.Arguments {
		arg.FormChecks = lowerForm(arg)
		l.lowerArgument(arg)
	}
	for _, arg := range l.op.Arguments {
		l.lowerLimits(arg)
		if arg.Category == spec.Output {
			l.lowerOutput(arg)
		}
	}
	l.bindConditions(options.Conditions)
	l.lowerBackend(options.Backend)
	l.arrange()
	l.arrangeFormulas()
	return l.op
}

func (l *lowering) addSignatures() {
	for _, source := range l.op.Spec.Signatures() {
		signature := &rules.Signature{Signature: source, Requires: source.Offers()}
		signature.TypeNumbers = make([]int64, len(source.Types))
		for i, t := range source.Types {
			signature.TypeNumbers[i], _ = l.program.TypeNumber(t)
		}
		l.op.Signatures = append(l.op.Signatures, signature)
	}
	slices.SortStableFunc(l.op.Signatures, func(a, b *rules.Signature) int {
		return slices.Compare(a.TypeNumbers, b.TypeNumbers)
	})
}

// resolve reads an argument's shape and limits, which nothing else has to parse again.
func (l *lowering) resolve(index int, source *spec.Argument) *rules.Argument {
	op := l.op.Spec
	slot := func(scale bool) int {
		return slices.IndexFunc(op.Slots, func(s spec.Slot) bool { return s.Argument == source && s.Scale == scale })
	}
	arg := &rules.Argument{Argument: source, Index: index, Slot: slot(false), ScaleSlot: slot(true)}
	if len(source.Requires) > 0 {
		arg.ExistsFor = offers.From(source.Requires)
	}
	arg.Ranks = l.conditions.rankOf(l.program.Spec, op, source)
	arg.Types = l.possibleTypes(arg)
	arg.Dimensions, arg.DimensionsError = op.Dimensions(source)
	for _, limit := range source.Limits {
		value, err := op.Resolve(source, limit.Value)
		arg.LevelLimits = append(arg.LevelLimits, rules.Limit{Limit: limit, Expr: value, Error: err})
	}
	return arg
}

func (l *lowering) possibleTypes(arg *rules.Argument) []spec.Type {
	if fixed := arg.FixedType(); fixed != "" {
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

// namedSize returns a dimension that is only a name, or nil for any other.
func namedSize(arg *rules.Argument, axis int) *rules.Expr {
	if arg.Dimensions[axis].Kind != spec.ExprDimension || arg.Kind == spec.KindTensorList {
		return nil
	}
	return node(rules.KindNamedSize, arg.Expr(), number(int64(axis)), number(int64(len(arg.Dimensions))))
}

// nameSizes makes one variable of all dimensions with one name, so that any of them can give its size.
func (l *lowering) nameSizes() {
	places := map[place][]*rules.Expr{}
	names := map[place]string{}
	for _, arg := range l.op.Arguments {
		for axis, dimension := range arg.Dimensions {
			if size := namedSize(arg, axis); size != nil {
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
			if namedSize(arg, axis) != nil {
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

func (l *lowering) argument(source *spec.Argument) *rules.Argument {
	return l.op.Arguments[slices.Index(l.op.Spec.Arguments, source)]
}

// add keeps an assertion about an argument, unless it can never fail.
func (l *lowering) add(a rules.Assertion) {
	if a.Pos == (spec.Pos{}) {
		a.Pos = a.Argument.Pos
	}
	if err := checkSize(&a); err != nil {
		l.unchecked(a.Pos, "a "+string(a.Rule)+" rule", err)
	} else if a.Holds != always {
		l.assertions = append(l.assertions, &a)
	}
}

func (l *lowering) unchecked(pos spec.Pos, what string, why error) {
	message := fmt.Sprintf("%s: %s is not checked: %v", l.op.Spec.Name, what, why)
	gap := rules.Gap{Diagnostic: spec.Diagnostic{Pos: pos, Message: message}, What: what, Why: why.Error()}
	l.op.Unchecked = append(l.op.Unchecked, gap)
}

func (l *lowering) arrange() {
	for _, a := range l.assertions {
		if isOwn(a) {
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
		case a.Rule == rules.RuleBackend: // the search for targets asks what a model needs, not what a device lacks
		case readsTarget(a):
			l.op.ByTarget = append(l.op.ByTarget, a)
		default:
			l.op.ForAnyTarget = append(l.op.ForAnyTarget, a)
		}
	}
}

// isOwn reports whether the assertion reads nothing of the operation but its own argument.
func isOwn(a *rules.Assertion) bool {
	if a.Argument == nil {
		return false
	}
	readsMore := false
	a.Walk(func(e *rules.Expr) {
		isAnotherArgument := e.Kind == rules.KindArgument && e.Number != int64(a.Argument.Index)
		readsMore = readsMore || isAnotherArgument || e.Kind == rules.KindVariable
	})
	return !readsMore
}

func readsTarget(a *rules.Assertion) bool {
	reads := false
	a.Walk(func(e *rules.Expr) { reads = reads || e.Kind == rules.KindMeets })
	return reads
}
