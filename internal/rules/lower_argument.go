package rules

import (
	"fmt"
	"slices"

	"github.com/tosagen/tosagen/internal/tuples/offers"
	"github.com/tosagen/tosagen/spec"
)

// lowerArgument adds what the XML says of one argument, but for its level limits.
func (l *lowering) lowerArgument(arg *Argument) {
	l.lowerType(arg)
	switch arg.Kind {
	case spec.KindTensor:
		l.lowerTensor(arg, arg.value(), nil)
	case spec.KindTensorList:
		members := arg.members()
		l.lowerTensor(arg, node(KindMember, arg.value(), members.index()), []*Loop{members})
	}
	l.lowerSameShape(arg)
	l.lowerDimensions(arg)
	l.lowerConstant(arg)
	l.lowerEnum(arg)
}

func (l *lowering) lowerType(arg *Argument) {
	fixed := l.typeLiteral(arg.fixedType())
	own := l.typeOf(arg, false)
	if fixed != nil {
		l.add(Assertion{
			Rule: RuleTypes, Argument: arg, Holds: comparison(KindEqual, own, fixed),
			Message: message("has the type %s, but must have "+fixed.Name, typePart(own)),
		})
	}
	hasOneType := arg.ScaleSlot < 0 && (arg.Slot >= 0 || fixed != nil)
	if arg.Kind == spec.KindTensorList && hasOneType {
		members := arg.members()
		member := node(KindTypeOf, node(KindMember, arg.value(), members.index()))
		l.add(Assertion{
			Rule: RuleTypes, Argument: arg, Loops: []*Loop{members}, Holds: comparison(KindEqual, member, own),
			Message: message("member %s has the type %s, but member 0 has %s",
				numberPart(members.index()), typePart(member), typePart(own)),
		})
	}
}

func (l *lowering) lowerTensor(arg *Argument, tensor *Expr, loops []*Loop) {
	axes := &Loop{"i", node(KindRank, tensor)}
	size := node(KindDimension, tensor, axes.index())
	positive := comparison(KindGreaterOrEqual, size, number(1))
	if arg.Category == spec.Attribute {
		// An empty list of numbers is no tensor with an empty dimension.
		positive = or(positive, fails(comparison(KindNotEqual, node(KindLength, tensor), number(0))))
	}
	l.add(Assertion{
		Rule: RuleShape, Argument: arg, Loops: append(slices.Clone(loops), axes), Holds: positive,
		Message: message("dimension %s is %s, but must be at least 1, or unknown",
			numberPart(axes.index()), numberPart(size)),
	})
	l.lowerSize(arg, tensor, loops)
	l.lowerRank(arg, tensor, loops)
}

// lowerSize bounds a tensor's bytes by tensor_size_t. That is signed from 1.0 on, and had one more bit before.
func (l *lowering) lowerSize(arg *Argument, tensor *Expr, loops []*Loop) {
	log2Size := number(63)
	if maximum := l.maximum("MAX_LOG2_SIZE"); maximum != nil {
		log2Size = arithmetic(KindMin, known(maximum, log2Size), log2Size).named(maximum.Name)
	}
	half := node(KindPow2, arithmetic(KindSubtract, log2Size, number(1)))
	bits := log2Size
	most := message("%s", numberPart(arithmetic(KindAdd, arithmetic(KindSubtract, half, number(1)), half)))
	if l.program.Spec.Version.Major == 0 {
		bits = arithmetic(KindAdd, log2Size, number(1))
		most = message("2^%s - 1", numberPart(bits))
	}
	l.add(Assertion{
		Rule: RuleSize, Argument: arg, Loops: loops,
		Holds: comparison(KindLessOrEqual, node(KindSizeBits, tensor), bits),
		Message: slices.Concat(
			message("%s of %s takes more than the ", shapePart(tensor), typePart(node(KindTypeOf, tensor))),
			most,
			message(" bytes that MAX_LOG2_SIZE = %s allows", numberPart(log2Size))),
	})
}

// atLevel stands before the level's name in a message.
const atLevel = " at level "

func (l *lowering) lowerRank(arg *Argument, tensor *Expr, loops []*Loop) {
	ranks := arg.Ranks
	if ranks == nil {
		return
	}
	rank := node(KindRank, tensor)
	add := func(holds *Expr, format string, parts ...Part) {
		parts = append([]Part{numberPart(rank)}, parts...)
		text := message("has rank %s, but "+format, parts...)
		l.add(Assertion{Rule: RuleRank, Argument: arg, Loops: loops, Holds: holds, Message: text, Pos: ranks.Pos})
	}
	low, high := l.rankBound(ranks.Min), l.rankBound(ranks.Max)
	if ranks.Min == ranks.Max {
		holds := comparison(KindEqual, rank, low)
		if ranks.Max == (spec.RankBound{}) {
			// Before 1.0 a single number was a tensor of rank 0.
			isOneNumber := comparison(KindEqual, known(node(KindLength, tensor), number(0)), number(1))
			holds = or(holds, isOneNumber)
		}
		add(holds, "needs rank %s", numberPart(low))
		return
	}
	if ranks.Min != (spec.RankBound{}) {
		add(comparison(KindGreaterOrEqual, rank, low), "needs at least %s", numberPart(low))
	}
	holds := comparison(KindLessOrEqual, rank, high)
	if ranks.Max.FromMaxRank {
		add(holds, "MAX_RANK"+atLevel+"%s allows at most %s", Part{Kind: PartLevel}, numberPart(high))
	} else {
		add(holds, "allows at most %s", numberPart(high))
	}
}

func (l *lowering) rankBound(bound spec.RankBound) *Expr {
	maximum := l.maximum("MAX_RANK")
	switch {
	case !bound.FromMaxRank:
		return number(int64(bound.Value))
	case maximum == nil:
		return number(Unknown)
	case bound.Value == 0:
		return maximum
	}
	return arithmetic(KindAdd, maximum, number(int64(bound.Value))).named(bound.String())
}

// lowerSameShape compares a tensor with each earlier one whose shape has the same name, up to the first conflict.
func (l *lowering) lowerSameShape(arg *Argument) {
	if arg.Kind != spec.KindTensor || arg.ShapeNames() == nil {
		return
	}
	conflictsAlready := never
	for _, earlier := range l.op.Arguments[:arg.Index] {
		if earlier.Kind != spec.KindTensor || earlier.Shape != arg.Shape {
			continue
		}
		same := dimensionsOf(arg.value()).equals(dimensionsOf(earlier.value())).mayHold
		l.add(Assertion{
			Rule: RuleShape, Argument: arg, Holds: or(same, conflictsAlready),
			Message: message("has the shape %s, but must have that of "+earlier.Name+", %s",
				shapePart(arg.value()), shapePart(earlier.value())),
		})
		conflictsAlready = or(conflictsAlready, fails(same))
	}
}

func (l *lowering) lowerDimensions(arg *Argument) {
	if arg.DimensionsError != nil {
		l.unchecked(arg.Pos, "the shape of "+arg.Name, arg.DimensionsError)
	}
	if arg.Dimensions == nil || arg.isList() {
		return
	}
	count := len(arg.Dimensions)
	rank := node(KindRank, arg.value())
	hasRank := comparison(KindEqual, rank, number(int64(count)))
	exactly := spec.RankBound{Value: count}
	rankSaysSo := arg.Rank != nil && arg.Rank.Min == exactly && arg.Rank.Max == exactly
	if arg.Kind == spec.KindTensor && !rankSaysSo {
		l.add(Assertion{
			Rule: RuleRank, Argument: arg, Holds: hasRank,
			Message: append(message("has rank %s, but its shape must be ", numberPart(rank)), textPart(arg.Shape)),
		})
	}
	for axis, dimension := range arg.Dimensions {
		if arg.namedSize(axis) != nil {
			l.lowerNamedSize(arg, axis)
			continue
		}
		var loops []*Loop
		want := l.number(dimension, &loops)
		fits := comparison(KindEqual, node(KindDimension, arg.value(), number(int64(axis))), want)
		l.add(Assertion{
			Rule: RuleShape, Argument: arg, Loops: loops, Holds: or(fits, fails(hasRank)),
			Message: message("has the shape %s, but dimension %s of %s is %s", shapePart(arg.value()),
				textPart(fmt.Sprint(axis)), textPart(arg.Shape),
				Part{Kind: PartNumber, Text: dimension.Text, Expr: want}),
		})
	}
}

// lowerNamedSize compares a dimension with the first earlier one of its name whose size is known.
func (l *lowering) lowerNamedSize(arg *Argument, axis int) {
	size, name := arg.namedSize(axis), arg.Dimensions[axis].Text
	anotherCameFirst := never
	for _, earlier := range l.op.Arguments[:arg.Index+1] {
		for i, dimension := range earlier.Dimensions {
			if earlier == arg && i == axis {
				return
			}
			other := earlier.namedSize(i)
			if other == nil || placeOf(dimension) != placeOf(arg.Dimensions[axis]) {
				continue
			}
			l.add(Assertion{
				Rule: RuleShape, Argument: arg, Holds: or(comparison(KindEqual, size, other), anotherCameFirst),
				Message: message("%s = %s, but "+earlier.Name+" has %s = %s",
					textPart(name), numberPart(size), textPart(name), numberPart(other)),
			})
			// A named size is positive, so only an unknown one may be 0.
			anotherCameFirst = or(anotherCameFirst, fails(comparison(KindEqual, other, number(0))))
		}
	}
}

func (l *lowering) lowerConstant(arg *Argument) {
	// On an output, the rule says what the operator gives, not what it needs.
	if arg.Category != spec.Input || len(arg.ConstantIn) == 0 {
		return
	}
	lifted := offers.From(arg.LiftedBy)
	text := message("must be a compile-time constant")
	if len(lifted) > 0 {
		text = message("must be a compile-time constant; anything else %s", Part{Kind: PartLacks})
	}
	holds := or(
		isSet(node(KindConstant, arg.value())).mayHold,
		isSet(node(KindGiven, arg.value())).mayFail,
		fails(meets(offers.From(arg.ConstantIn))),
		meets(lifted))
	l.add(Assertion{Rule: RuleConstant, Argument: arg, Holds: holds, Message: text, Needs: lifted})
}

func (l *lowering) lowerEnum(arg *Argument) {
	if arg.Enum == nil {
		return
	}
	var isAValue []*Expr
	for _, value := range arg.Enum.Values {
		is := arg.isEnumValue(value)
		isAValue = append(isAValue, is.mayHold)
		if needs := offers.From(arg.Enum.Requires(value)); len(needs) > 0 {
			l.add(Assertion{
				Rule: RuleEnum, Argument: arg, Holds: or(is.mayFail, meets(needs)), Needs: needs,
				Message: message(value.Name+" %s", Part{Kind: PartLacks}), Pos: value.Pos,
			})
		}
	}
	l.add(Assertion{
		Rule: RuleEnum, Argument: arg, Holds: or(isAValue...),
		Message: message("%s is no value of "+arg.Enum.Name, numberPart(arg.content())),
	})
}

func (l *lowering) lowerLimits(arg *Argument) {
	for _, limit := range arg.LevelLimits {
		maximum, err := l.maximum(limit.Maximum), limit.Error
		if err == nil && maximum == nil {
			err = fmt.Errorf("no level sets %s", limit.Maximum)
		}
		if err != nil {
			l.unchecked(limit.Pos, "the limit "+limit.String(), err)
			continue
		}
		var loops []*Loop
		value := l.number(limit.Expr, &loops)
		written := limit.Expr.Text
		l.add(Assertion{
			Rule: RuleLevel, Argument: arg, Loops: loops, Holds: comparison(KindLessOrEqual, value, maximum),
			Pos: limit.Pos,
			Message: message("%s = %s exceeds %s = %s",
				textPart(written), Part{Kind: PartNumber, Text: written, Expr: value},
				textPart(limit.Maximum), numberPart(maximum)),
		})
	}
}
