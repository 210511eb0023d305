//go:build mlir

package mlirproof

import (
	"math/rand/v2"
	"regexp"
	"slices"

	"github.com/tosagen/tosagen/spec"
)

var targets = []string{
	"TOSA-1.0+INT+8k", "TOSA-1.0+FP", "TOSA-1.0+INT+int16+int4+doubleround+variable", "TOSA-1.0+FP+bf16+fp8e4m3+fft+controlflow+8k",
	"TOSA-1.0+INT+FP+fp8e5m2+dynamic+inexactround+variable+controlflow+8k",
	"TOSA-1.0+INT+FP+int16+int4+bf16+fp8e4m3+fp8e5m2+fft+variable+controlflow+doubleround+inexactround+dynamic",
}

// typeCases returns every signature, and for each a near miss.
func typeCases(s *spec.Spec, random *rand.Rand) []operation {
	var cases []operation
	types := s.Types()
	for _, op := range s.Operators {
		for _, signature := range op.Signatures() {
			cases = append(cases, build(op, signature.Types, nil))
			if len(op.Slots) == 0 {
				continue
			}
			// All arguments of one symbolic type change together, or MLIR's verifiers would answer before its table.
			miss, symbol, other := slices.Clone(signature.Types), op.Slots[random.IntN(len(op.Slots))].Symbol, types[random.IntN(len(types))]
			for i, slot := range op.Slots {
				if slot.Symbol == symbol {
					miss[i] = other
				}
			}
			cases = append(cases, build(op, miss, nil))
		}
	}
	return cases
}

// ruleCases returns, for types that the target allows, operations on both sides of each other rule.
func ruleCases(s *spec.Spec, target *spec.Target, random *rand.Rand) []operation {
	var cases []operation
	level := s.Level(target.Level)
	for _, op := range s.Narrow(target).Operators {
		signatures := op.Signatures()
		with := func(k knobs) operation { return build(op, signatures[random.IntN(len(signatures))].Types, k) }
		if slices.ContainsFunc(op.Arguments, func(a *spec.Argument) bool { return a.ShapeNames() != nil }) {
			maxRank := level.Maximum("MAX_RANK").Value
			for _, rank := range []int64{0, 1, maxRank, maxRank + 1} {
				cases = append(cases, with(knobs{"rank": rank}))
			}
			for _, first := range []int64{1<<30 - 1, 1 << 30, 1<<31 - 1, 1 << 31, 1<<32 - 1, 1 << 32} {
				cases = append(cases, with(knobs{"first": first}))
			}
		}
		for i, arg := range op.Arguments {
			for _, k := range argumentKnobs(s, arg) {
				cases = append(cases, with(k))
			}
			for _, change := range changes {
				if o := with(nil); change(arg, &o.args[i]) {
					cases = append(cases, o)
				}
			}
		}
	}
	return cases
}

// argumentKnobs returns each enum value, and sizes at and past each limit of level 8K.
func argumentKnobs(s *spec.Spec, arg *spec.Argument) []knobs {
	var all []knobs
	if arg.Enum != nil && arg.Enum.Name == "rounding_mode_t" {
		for _, v := range arg.Enum.Values {
			all = append(all, knobs{arg.Name: v.Value})
		}
	}
	for _, limit := range arg.Limits {
		most, names := s.Level("8K").Maximum(limit.Maximum).Value, regexp.MustCompile(`\w+`).FindAllString(limit.Value, -1)
		switch {
		case names[0] == "rank":
		case names[0] == "tensor_list_shape":
			all = append(all, knobs{arg.Name: most}, knobs{arg.Name: most + 1})
		case limit.Maximum == "MAX_SCALE":
			all = append(all, knobs{names[0]: 2*most + 1, names[1]: 2}, knobs{names[0]: most + 1})
		case len(names) == 2:
			all = append(all, knobs{names[0]: most / 4, names[1]: 4}, knobs{names[0]: most/4 + 1, names[1]: 4})
		case len(names[0]) == 1: // a transform's side is a power of two
			all = append(all, knobs{names[0]: most}, knobs{names[0]: 2 * most})
		default:
			all = append(all, knobs{names[0]: most - 1}, knobs{names[0]: most}, knobs{names[0]: most + 1})
		}
	}
	return all
}

// changes each spoil one argument, and report whether they apply to it.
var changes = []func(*spec.Argument, *value) bool{
	// An input that is no constant.
	func(_ *spec.Argument, v *value) bool {
		applies := v.Constant
		v.Constant = false
		return applies
	},
	// Another first dimension, where other arguments share it or it is fixed.
	func(arg *spec.Argument, v *value) bool {
		if v.Form != "tensor" || !regexp.MustCompile(`^\[(N|1|TABLE_SIZE)\b`).MatchString(arg.Shape) {
			return false
		}
		v.Numbers[0]++
		return true
	},
	// The same for the output of an operator that keeps its input's shape.
	func(arg *spec.Argument, v *value) bool {
		if arg.Category != spec.Output || arg.Shape != "shape" || arg.Limits != nil || v.Numbers[0] == 1 {
			return false
		}
		v.Numbers[0]++
		return true
	},
	// One dimension more than a fixed rank, or one value more than a fixed length.
	func(arg *spec.Argument, v *value) bool {
		v.Numbers = append(v.Numbers, 1)
		return regexp.MustCompile(`^\[`).MatchString(arg.Shape)
	},
	// Another type where it is fixed.
	func(arg *spec.Argument, v *value) bool {
		v.Type = "i16_t"
		return v.Form == "tensor" && spec.Type(arg.ElementType).Bits() > 0
	},
}
