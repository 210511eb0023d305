package digest

import (
	"cmp"
	"math"
	"slices"

	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/spec"
)

// DeviceBound returns the most that a device's rules allow in any operation for the value of a level limit, if that is
// less than the limit's maximum. It sees the rules that compare just that value with a number.
func DeviceBound(p *rules.Program, op *rules.Operator, limit *spec.Limit) (bound int64, ok bool) {
	if p.Backend() == nil {
		return 0, false
	}
	bound = math.MaxInt64
	if maximum := p.Backend().Level.Maximum(limit.Maximum); maximum != nil {
		bound = maximum.Value
	}
	for _, a := range op.Assertions {
		if a.Restriction == nil || a.Loops != nil {
			continue
		}
		written := cmp.Or(a.Plain, a.Holds)
		demands := []*rules.Expr{written}
		if written.Kind == rules.KindAnd {
			demands = written.Operands
		}
		for _, demand := range demands {
			if most := upperBound(demand, limit.Value); most < bound {
				bound, ok = most, true
			}
		}
	}
	return bound, ok
}

// upperBound returns the most that a demand allows for a value, or the largest number if it says no such thing.
func upperBound(demand *rules.Expr, value string) int64 {
	if !demand.IsComparison() {
		return math.MaxInt64
	}
	kind, subject, number := demand.Kind, demand.Operands[0], demand.Operands[1]
	if subject.IsLiteral() {
		kind, subject, number = kind.Mirrored(), number, subject
	}
	switch {
	case number.Kind != rules.KindNumber || !rules.IsNumber(number.Number) || subject.String() != value:
	case kind == rules.KindLess:
		return number.Number - 1
	case kind == rules.KindLessOrEqual || kind == rules.KindEqual:
		return number.Number
	}
	return math.MaxInt64
}

// WhyRefused returns the reasons for which a device takes an enum's value in no operation, or nil.
func WhyRefused(op *rules.Operator, arg *rules.Argument, value *spec.EnumValue) []string {
	var reasons []string
	for _, rule := range op.RefusedValues[rules.ArgumentValue{Argument: arg.Index, Value: value.Value}] {
		reasons = append(reasons, rule.Reason)
	}
	return slices.Compact(reasons)
}
