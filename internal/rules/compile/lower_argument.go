package compile

import (
	"fmt"
	"slices"

	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/internal/tuples/offers"
	"github.com/tosagen/tosagen/spec"
)

// lowerArgument adds what the XML says of one argument, but for its level limits.
func (l *lowering) lowerArgument(arg *rules.Argument) {
	l.lowerType(arg)
	switch arg.Kind {
	case spec.KindTensor:
		l.lowerTensor(arg, arg.Expr(), nil)
	case spec.KindTensorList:
		members := arg.MemberLoop()
		l.lowerTensor(arg, node(rules.KindMember, arg.Expr(), members.Index()), []*rules.Loop{members})
	}
	l.lowerSameShape(arg)
	l.lowerDimensions(arg)
	l.lowerConstant(arg)
	l.lowerEnum(arg)
	l.lowerDeclared(arg)
}

func (l *lowering) lowerType(arg *rules.Argument) {
	fixed := l.typeLiteral(arg.FixedType())
	own := l.typeOf(arg, false)
	if fixed != nil {
		l.add(rules.Assertion{
			Rule: rules.RuleTypes, Argument: arg, Holds: comparison(rules.KindEqual, own, fixed),
			Message: message("has the type %s, but must have "+fixed.Name, typePart(own)),
			Text:    "type is " + fixed.Name,
		})
	}
	hasOneType := arg.ScaleSlot < 0 && (arg.Slot >= 0 || fixed != nil)
	if arg.Kind == spec.KindTensorList && hasOneType {
		members := arg.MemberLoop()
		member := node(rules.KindTypeOf, node(rules.KindMember, arg.Expr(), members.Index()))
		l.add(rules.Assertion{
			Rule: rules.RuleTypes, Argument: arg, Loops: []*rules.Loop{members},
			Holds: comparison(rules.KindEqual, member, own),
			Message: message("member %s has the type %s, but member 0 has %s",
				numberPart(members.Index()), typePart(member), typePart(own)),
			Text: "members have one type",
		})
	}
}

func (l *lowering) lowerTensor(arg *rules.Argument, tensor *rules.Expr, loops []*rules.Loop) {
	axes := &rules.Loop{Name: "i", Count: node(rules.KindRank, tensor)}
	size := node(rules.KindDimension, tensor, axes.Index())
	positive := comparison(rules.KindGreaterOrEqual, size, number(1))
	positiveText := "dimensions are positive"
	if arg.Category == spec.Attribute {
		positiveText = "attribute's dimensions are positive"
		// An empty list of numbers is no tensor with an empty dimension.
		positive = or(positive, fails(comparison(rules.KindNotEqual, node(rules.KindLength, tensor), number(0))))
	}
	l.add(rules.Assertion{
		Rule: rules.RuleShape, Argument: arg, Loops: append(slices.Clone(loops), axes), Holds: positive,
		Message: message("dimension %s is %s, but must be at least 1, or unknown",
			numberPart(axes.Index()), numberPart(size)),
		Text: ofTensors(arg, positiveText),
	})
	l.lowerSize(arg, tensor, loops)
	l.lowerRank(arg, tensor, loops)
}

// ofTensors words a rule of a tensor for an argument that may be a list of them.
func ofTensors(arg *rules.Argument, text string) string {
	if arg.IsList() {
		return "each member's " + text
	}
	return text
}

// lowerSize bounds a tensor's bytes by tensor_size_t. That is signed from 1.0 on, and had one more bit before.
func (l *lowering) lowerSize(arg *rules.Argument, tensor *rules.Expr, loops []*rules.Loop) {
	log2Size := number(63)
	if maximum := l.maximum("MAX_LOG2_SIZE"); maximum != nil {
		log2Size = arithmetic(rules.KindMin, known(maximum, log2Size), log2Size).Named(maximum.Name)
	}
	half := node(rules.KindPow2, arithmetic(rules.KindSubtract, log2Size, number(1)))
	bits := log2Size
	most := message("%s", numberPart(arithmetic(rules.KindAdd, arithmetic(rules.KindSubtract, half, number(1)), half)))
	if l.program.Spec.Version.Major == 0 {
		bits = arithmetic(rules.KindAdd, log2Size, number(1))
		most = message("2^%s - 1", numberPart(bits))
	}
	l.add(rules.Assertion{
		Rule: rules.RuleSize, Argument: arg, Loops: loops, Text: ofTensors(arg, "size fits MAX_LOG2_SIZE"),
		Holds: comparison(rules.KindLessOrEqual, node(rules.KindSizeBits, tensor), bits),
		Message: slices.Concat(
			message("%s of %s takes more than the ", shapePart(tensor), typePart(node(rules.KindTypeOf, tensor))),
			most,
			message(" bytes that MAX_LOG2_SIZE = %s allows", numberPart(log2Size))),
	})
}

// atLevel stands before the level's name in a message.
const atLevel = " at level "

func (l *lowering) lowerRank(arg *rules.Argument, tensor *rules.Expr, loops []*rules.Loop) {
	ranks := arg.Ranks
	if ranks == nil {
		return
	}
	rank := node(rules.KindRank, tensor)
	add := func(holds *rules.Expr, format string, parts ...rules.Part) {
		parts = append([]rules.Part{numberPart(rank)}, parts...)
		text := message("has rank %s, but "+format, parts...)
		l.add(rules.Assertion{
			Rule: rules.RuleRank, Argument: arg, Loops: loops, Holds: holds, Message: text, Pos: ranks.Pos,
			Text: ofTensors(arg, "rank is "+ranks.String()),
		})
	}
	low, high := l.rankBound(ranks.Min), l.rankBound(ranks.Max)
	if ranks.Min == ranks.Max {
		holds := comparison(rules.KindEqual, rank, low)
		if ranks.Max == (spec.RankBound{}) {
			// Before 1.0 a single number was a tensor of rank 0.
			isOneNumber := comparison(rules.KindEqual, known(node(rules.KindLength, tensor), number(0)), number(1))
			holds = or(holds, isOneNumber)
		}
		add(holds, "needs rank %s", numberPart(low))
		return
	}
	if ranks.Min != (spec.RankBound{}) {
		add(comparison(rules.KindGreaterOrEqual, rank, low), "needs at least %s", numberPart(low))
	}
	holds := comparison(rules.KindLessOrEqual, rank, high)
	if ranks.Max.FromMaxRank {
		add(holds, "MAX_RANK"+atLevel+"%s allows at most %s", rules.Part{Kind: rules.PartLevel}, numberPart(high))
	} else {
		add(holds, "allows at most %s", numberPart(high))
	}
}

func (l *lowering) rankBound(bound spec.RankBound) *rules.Expr {
	maximum := l.maximum("MAX_RANK")
	switch {
	case !bound.FromMaxRank:
		return number(int64(bound.Value))
	case maximum == nil:
		return number(rules.Unknown)
	case bound.Value == 0:
		return maximum
	}
	return arithmetic(rules.KindAdd, maximum, number(int64(bound.Value))).Named(bound.String())
}

// lowerSameShape compares a tensor with each earlier one whose shape has the same name, up to the first conflict.
func (l *lowering) lowerSameShape(arg *rules.Argument) {
	if arg.Kind != spec.KindTensor || arg.ShapeNames() == nil {
		return
	}
	conflictsAlready := never
	for _, earlier := range l.op.Arguments[:arg.Index] {
		if earlier.Kind != spec.KindTensor || earlier.Shape != arg.Shape {
			continue
		}
		same := dimensionsOf(arg.Expr()).equals(dimensionsOf(earlier.Expr())).mayHold
		l.add(rules.Assertion{
			Rule: rules.RuleShape, Argument: arg, Holds: or(same, conflictsAlready),
			Message: message("has the shape %s, but must have that of "+earlier.Name+", %s",
				shapePart(arg.Expr()), shapePart(earlier.Expr())),
			Text: "shape is the same as for " + earlier.Name,
		})
		conflictsAlready = or(conflictsAlready, fails(same))
	}
}

func (l *lowering) lowerDimensions(arg *rules.Argument) {
	if arg.DimensionsError != nil {
		l.unchecked(arg.Pos, "the shape of "+arg.Name, arg.DimensionsError)
	}
	if arg.Dimensions == nil || arg.IsList() {
		return
	}
	count := len(arg.Dimensions)
	rank := node(rules.KindRank, arg.Expr())
	hasRank := comparison(rules.KindEqual, rank, number(int64(count)))
	exactly := spec.RankBound{Value: count}
	rankSaysSo := arg.Rank != nil && arg.Rank.Min == exactly && arg.Rank.Max == exactly
	if arg.Kind == spec.KindTensor && !rankSaysSo {
		l.add(rules.Assertion{
			Rule: rules.RuleRank, Argument: arg, Holds: hasRank, Text: "shape is " + arg.Shape,
			Message: append(message("has rank %s, but its shape must be ", numberPart(rank)), textPart(arg.Shape)),
		})
	}
	for axis, dimension := range arg.Dimensions {
		if namedSize(arg, axis) != nil {
			l.lowerNamedSize(arg, axis)
			continue
		}
		var loops []*rules.Loop
		want := l.number(dimension, &loops)
		fits := comparison(rules.KindEqual, node(rules.KindDimension, arg.Expr(), number(int64(axis))), want)
		l.add(rules.Assertion{
			Rule: rules.RuleShape, Argument: arg, Loops: loops, Holds: or(fits, fails(hasRank)),
			Message: message("has the shape %s, but dimension %s of %s is %s", shapePart(arg.Expr()),
				textPart(fmt.Sprint(axis)), textPart(arg.Shape),
				rules.Part{Kind: rules.PartNumber, Text: dimension.Text, Expr: want}),
			Text: "shape is " + arg.Shape,
		})
	}
}

// lowerNamedSize compares a dimension with the first earlier one of its name whose size is known.
func (l *lowering) lowerNamedSize(arg *rules.Argument, axis int) {
	size, name := namedSize(arg, axis), arg.Dimensions[axis].Text
	anotherCameFirst := never
	for _, earlier := range l.op.Arguments[:arg.Index+1] {
		for i, dimension := range earlier.Dimensions {
			if earlier == arg && i == axis {
				return
			}
			other := namedSize(earlier, i)
			if other == nil || placeOf(dimension) != placeOf(arg.Dimensions[axis]) {
				continue
			}
			l.add(rules.Assertion{
				Rule: rules.RuleShape, Argument: arg, Text: name + " is the same as for " + earlier.Name,
				Holds: or(comparison(rules.KindEqual, size, other), anotherCameFirst),
				Message: message("%s = %s, but "+earlier.Name+" has %s = %s",
					textPart(name), numberPart(size), textPart(name), numberPart(other)),
			})
			// A named size is positive, so only an unknown one may be 0.
			anotherCameFirst = or(anotherCameFirst, fails(comparison(rules.KindEqual, other, number(0))))
		}
	}
}

func (l *lowering) lowerConstant(arg *rules.Argument) {
	// On an output, the rule says what the operator gives, not what it needs.
	if arg.Category != spec.Input || len(arg.ConstantIn) == 0 || l.onlyMeasures(arg) {
		return
	}
	lifted := offers.From(arg.LiftedBy)
	text, where := message("must be a compile-time constant"), "in "+arg.ConstantIn.String()
	if len(lifted) > 0 {
		text = message("must be a compile-time constant; anything else %s", rules.Part{Kind: rules.PartLacks})
		where += ", without " + arg.LiftedBy.String()
	}
	holds := or(
		isSet(node(rules.KindConstant, arg.Expr())).mayHold,
		isSet(node(rules.KindGiven, arg.Expr())).mayFail,
		fails(meets(offers.From(arg.ConstantIn))),
		meets(lifted))
	l.add(rules.Assertion{
		Rule: rules.RuleConstant, Argument: arg, Holds: holds, Message: text, Needs: lifted,
		Text: "is constant (" + where + ")",
	})
}

func (l *lowering) lowerEnum(arg *rules.Argument) {
	if arg.Enum == nil {
		return
	}
	var isAValue []*rules.Expr
	for _, value := range arg.Enum.Values {
		is := l.isEnumValue(arg, value)
		isAValue = append(isAValue, is.mayHold)
		if needs := offers.From(arg.Enum.Requires(value)); len(needs) > 0 {
			l.add(rules.Assertion{
				Rule: rules.RuleEnum, Argument: arg, Holds: or(is.mayFail, meets(needs)), Needs: needs,
				Message: message(value.Name+" %s", rules.Part{Kind: rules.PartLacks}), Pos: value.Pos,
				Text: value.Name + " needs " + arg.Enum.Requires(value).String(),
			})
		}
	}
	l.add(rules.Assertion{
		Rule: rules.RuleEnum, Argument: arg, Holds: or(isAValue...), Text: "number is in " + arg.Enum.Name,
		Message: message("%s is no value of "+arg.Enum.Name, numberPart(l.content(arg))),
	})
}

func (l *lowering) lowerLimits(arg *rules.Argument) {
	for _, limit := range arg.LevelLimits {
		maximum, err := l.maximum(limit.Maximum), limit.Error
		if err == nil && maximum == nil {
			err = fmt.Errorf("no level sets %s", limit.Maximum)
		}
		if err != nil {
			l.unchecked(limit.Pos, "the limit "+limit.String(), err)
			continue
		}
		var loops []*rules.Loop
		value := l.number(limit.Expr, &loops)
		written := limit.Expr.Text
		l.add(rules.Assertion{
			Rule: rules.RuleLevel, Argument: arg, Loops: loops, Pos: limit.Pos, Text: limit.String(),
			Holds: comparison(rules.KindLessOrEqual, value, maximum),
			Message: message("%s = %s exceeds %s = %s",
				textPart(written), rules.Part{Kind: rules.PartNumber, Text: written, Expr: value},
				textPart(limit.Maximum), numberPart(maximum)),
		})
	}
}
