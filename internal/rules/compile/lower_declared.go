package compile

import (
	"slices"

	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/spec"
)

// lowerDeclared holds a tensor that an operator only declares, as VARIABLE does, to the types and ranks that the XML
// states for its optional contents. If the contents are given, their own rules say the same.
func (l *lowering) lowerDeclared(contents *rules.Argument) {
	tensor, enum := declaredTensor(l.op)
	if contents != tensor {
		return
	}
	isGiven := isSet(node(rules.KindGiven, contents.Expr())).mayHold
	l.lowerDeclaredType(enum, isGiven)
	i := slices.IndexFunc(l.op.Arguments, collections["shapes"])
	if i < 0 || contents.Ranks == nil {
		return
	}
	shape := l.op.Arguments[i]
	rank, most := node(rules.KindDimension, shape.Expr(), number(0)), l.rankBound(contents.Ranks.Max)
	l.add(rules.Assertion{
		Rule: rules.RuleRank, Argument: shape, Holds: or(comparison(rules.KindLessOrEqual, rank, most), isGiven),
		Message: message("declares rank %s, but "+contents.Ranks.Max.String()+atLevel+"%s allows at most %s",
			numberPart(rank), rules.Part{Kind: rules.PartLevel}, numberPart(most)),
		Text: "length is at most " + contents.Ranks.Max.String(), Pos: contents.Ranks.Pos,
	})
}

func (l *lowering) lowerDeclaredType(enum *rules.Argument, isGiven *rules.Expr) {
	// The look-up of types reports a target that lacks the whole operator.
	excused := or(isGiven, fails(meets(l.op.Offers())))
	for _, value := range enum.Enum.Values {
		var needs []spec.Offer
		for _, signature := range l.op.Signatures {
			if signature.Types[0] == value.Type() {
				needs = append(needs, signature.Requires...)
			}
		}
		l.add(rules.Assertion{
			Rule: rules.RuleTypes, Argument: enum, Needs: needs,
			Holds:   or(l.isEnumValue(enum, value).mayFail, meets(needs), excused),
			Message: message(string(value.Type())+" %s", rules.Part{Kind: rules.PartLacks}),
			Text:    value.Name + " is offered to the target",
		})
	}
}

// onlyMeasures reports whether the operator makes a shape of a tensor's dimensions, as DIM does. Where the XML asks for
// a constant there, it is the dimensions that must be known: with the elements too, no network could use the operator.
func (l *lowering) onlyMeasures(arg *rules.Argument) bool {
	isShapeOutput := func(arg *rules.Argument) bool { return arg.Category == spec.Output && arg.Kind == spec.KindShape }
	return arg.Kind == spec.KindTensor && arg.Slot >= 0 && slices.ContainsFunc(l.op.Arguments, isShapeOutput)
}
