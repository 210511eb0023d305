package check

import (
	"math"
	"slices"
	"strings"

	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/spec"
)

// typing returns the number of each slot's type, or Unknown where any will do.
func (r *run) typing() []int64 {
	types := slices.Repeat([]int64{rules.Unknown}, len(r.op.Spec.Slots))
	for i, arg := range r.op.Arguments {
		v := &r.args[i]
		isList := arg.Kind == spec.KindTensorList && v.Member(0).HasType()
		if isList && arg.ScaleSlot >= 0 {
			types[arg.ScaleSlot] = max(r.typeOf(v.Member(1)), 0) // type 0 says that there are no scales
		}
		switch {
		case arg.Slot < 0:
		case isList:
			types[arg.Slot] = r.typeOf(v.Member(0))
		case v.HasType():
			types[arg.Slot] = r.typeOf(v)
		case arg.Enum != nil:
			if value := rules.EnumValue(arg.Enum, v.Element(0)); value != nil {
				types[arg.Slot], _ = r.program.TypeNumber(value.Type())
			}
		}
	}
	return types
}

// differingTypes counts the given types that a signature does not have.
func differingTypes(s *rules.Signature, types []int64) int {
	distance := 0
	for i, t := range types {
		if t != rules.Unknown && t != s.TypeNumbers[i] {
			distance++
		}
	}
	return distance
}

func (r *run) checkTypes() {
	types, candidates := r.typing(), r.op.Signatures
	byTypes := func(s *rules.Signature, types []int64) int { return slices.Compare(s.TypeNumbers, types) }
	if i, found := slices.BinarySearchFunc(candidates, types, byTypes); found {
		candidates = candidates[i : i+1]
	}
	var needs []spec.Offer
	for _, signature := range candidates {
		if differingTypes(signature, types) != 0 {
			continue
		}
		if r.meets(signature.Requires) {
			return
		}
		needs = append(needs, signature.Requires...)
	}
	if needs != nil {
		r.report(rules.RuleTypes, "", needs, r.typesText(types)+" "+r.Lacks(needs))
		return
	}
	r.reportNearest(types)
}

func (r *run) typesText(types []int64) string {
	var given []string
	for i, slot := range r.op.Spec.Slots {
		if types[i] != rules.Unknown {
			given = append(given, slot.Name+"="+r.typeName(types[i]))
		}
	}
	if given == nil {
		return "the operator"
	}
	return "(" + strings.Join(given, ", ") + ")"
}

func (r *run) distance(s *rules.Signature, types []int64) int {
	distance := 0
	for i, t := range types {
		if t != rules.Unknown {
			distance += r.distancesFrom(t)[s.TypeNumbers[i]]
		}
	}
	return distance
}

// distancesFrom returns the distance of each of the revision's types from a type. It keeps them for other signatures.
func (r *run) distancesFrom(typeNumber int64) []int {
	if r.distances[typeNumber] == nil {
		if r.distances == nil {
			r.distances = map[int64][]int{}
		}
		given := spec.Type(r.typeName(typeNumber))
		for _, wanted := range r.program.Types {
			r.distances[typeNumber] = append(r.distances[typeNumber], rules.TypeDistance(given, wanted))
		}
	}
	return r.distances[typeNumber]
}

// reportNearest names the signature that differs least, as [rules.TypeDistance] measures that.
func (r *run) reportNearest(types []int64) {
	var nearest *rules.Signature
	least := math.MaxInt
	for _, signature := range r.op.Signatures {
		distance := r.distance(signature, types)
		if distance < least && !r.meets(signature.Requires) {
			distance += rules.NotOfferedDistance
		}
		if distance < least && len(signature.Requires) > 0 {
			nearest, least = signature, distance
		}
	}
	message := r.typesText(types) + " is offered to no target"
	if nearest == nil {
		r.report(rules.RuleTypes, "", nil, message)
		return
	}
	var changes []string
	argument := ""
	for i, slot := range r.op.Spec.Slots {
		if types[i] == rules.Unknown || types[i] == nearest.TypeNumbers[i] {
			continue
		}
		if changes == nil {
			argument = slot.Argument.Name
		}
		changes = append(changes, slot.Name+"="+r.typeName(nearest.TypeNumbers[i]))
	}
	message += "; the nearest signature has " + strings.Join(changes, ", ")
	if !r.meets(nearest.Requires) {
		message += ", and " + r.Lacks(nearest.Requires)
	}
	r.report(rules.RuleTypes, argument, nil, message)
}
