//go:build mlir

package mlirproof

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"testing"

	"github.com/tosagen/tosagen/internal/dev/cases"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/spec"
)

var targets = []string{
	"TOSA-1.0+INT+8k", "TOSA-1.0+FP", "TOSA-1.0+INT+int16+int4+doubleround+variable",
	"TOSA-1.0+FP+bf16+fp8e4m3+fft+controlflow+8k",
	"TOSA-1.0+INT+FP+fp8e5m2+dynamic+inexactround+variable+controlflow+8k",
	"TOSA-1.0+INT+FP+int16+int4+bf16+fp8e4m3+fp8e5m2+fft+variable+controlflow+doubleround+inexactround+dynamic",
}

// typeCases returns every signature, and for each a near miss.
func typeCases(p *rules.Program, random *rand.Rand) []rules.Operation {
	var all []rules.Operation
	types := p.Spec.Types()
	for _, lowered := range p.Operators() {
		op := lowered.Spec
		for _, signature := range op.Signatures() {
			all = append(all, build(lowered, signature.Types, nil))
			if len(op.Slots) == 0 {
				continue
			}
			// All arguments of one symbolic type change together, or MLIR's verifiers would answer before its table.
			miss := slices.Clone(signature.Types)
			symbol, other := op.Slots[random.IntN(len(op.Slots))].Symbol, types[random.IntN(len(types))]
			for i, slot := range op.Slots {
				if slot.Symbol == symbol {
					miss[i] = other
				}
			}
			all = append(all, build(lowered, miss, nil))
		}
	}
	return all
}

// ruleCases returns, for types that the target allows, operations on both sides of each other rule.
func ruleCases(p *rules.Program, target *spec.Target, random *rand.Rand) []rules.Operation {
	var all []rules.Operation
	s := p.Spec
	level := s.Level(target.Level)
	for _, op := range s.Narrow(target).Operators {
		signatures := op.Signatures()
		with := func(k knobs) rules.Operation {
			return build(p.Operator(op.Name), signatures[random.IntN(len(signatures))].Types, k)
		}
		if slices.ContainsFunc(op.Arguments, func(a *spec.Argument) bool { return a.ShapeNames() != nil }) {
			maxRank := level.Maximum("MAX_RANK").Value
			for _, rank := range []int64{0, 1, maxRank, maxRank + 1} {
				all = append(all, with(knobs{"rank": rank}))
			}
			for _, first := range []int64{1<<30 - 1, 1 << 30, 1<<31 - 1, 1 << 31, 1<<32 - 1, 1 << 32} {
				all = append(all, with(knobs{"first": first}))
			}
		}
		for i, arg := range op.Arguments {
			for _, k := range argumentKnobs(s, arg) {
				all = append(all, with(k))
			}
			for _, change := range changes {
				if o := with(nil); change(arg, &o.Args[i]) {
					all = append(all, o)
				}
			}
		}
	}
	return all
}

// argumentKnobs returns values about the lowest, and sizes at and past each limit of level 8K.
func argumentKnobs(s *spec.Spec, arg *spec.Argument) []knobs {
	var all []knobs
	for _, name := range arg.ValueNames() {
		all = append(all, knobs{name: 0}, knobs{name: -1}, knobs{name: -2})
	}
	for _, limit := range arg.Limits {
		most := s.Level("8K").Maximum(limit.Maximum).Value
		names := regexp.MustCompile(`\w+`).FindAllString(limit.Value, -1)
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
var changes = []func(*spec.Argument, *rules.Value) bool{
	// An input that is no constant.
	func(_ *spec.Argument, v *rules.Value) bool {
		applies := v.Constant && v.Form == rules.FormTensor
		v.Constant, v.Numbers, v.Reals = false, nil, nil
		return applies
	},
	// Another first dimension, where other arguments share it or it is fixed.
	func(arg *spec.Argument, v *rules.Value) bool {
		if v.Form != rules.FormTensor || !regexp.MustCompile(`^\[(N|1|TABLE_SIZE)\b`).MatchString(arg.Shape) {
			return false
		}
		v.Dimensions[0]++
		return true
	},
	// The same for the output of an operator that keeps its input's shape.
	func(arg *spec.Argument, v *rules.Value) bool {
		if arg.Category != spec.Output || arg.Shape != "shape" || arg.Limits != nil || v.Dimensions[0] == 1 {
			return false
		}
		v.Dimensions[0]++
		return true
	},
	// One dimension more than a fixed rank, or one value more than a fixed length.
	func(arg *spec.Argument, v *rules.Value) bool {
		if v.Form == rules.FormTensor {
			v.Dimensions = append(v.Dimensions, 1)
		} else {
			v.Numbers = append(v.Numbers, 1)
		}
		return regexp.MustCompile(`^\[`).MatchString(arg.Shape)
	},
	// Another type where it is fixed.
	func(arg *spec.Argument, v *rules.Value) bool {
		v.Type = "i16_t"
		return v.Form == rules.FormTensor && spec.Type(arg.ElementType).Bits() > 0
	},
}

// enumCases returns every value of each enum whose values need an extension, with every signature.
func enumCases(p *rules.Program) []rules.Operation {
	var all []rules.Operation
	for _, op := range p.Operators() {
		for _, arg := range op.Arguments {
			needsMore := func(v *spec.EnumValue) bool { return len(arg.Enum.Requires(v)) > 0 }
			if arg.Enum == nil || !slices.ContainsFunc(arg.Enum.Values, needsMore) {
				continue
			}
			for _, signature := range op.Signatures {
				for _, v := range arg.Enum.Values {
					all = append(all, build(op, signature.Types, knobs{arg.Name: v.Value}))
				}
			}
		}
	}
	return all
}

// edges are sizes on both sides of the conditions that no single change of a legal operation breaks alone.
var edges = map[string][]knobs{
	"PAD": {{"padding": 1}, {"padding": -1}},
	"VARIABLE": {
		{"uninitialized": 1}, {"uninitialized": 1, "rank": 6}, {"uninitialized": 1, "rank": 7},
		{"uninitialized": 1, "first": 1<<29 - 1}, {"uninitialized": 1, "first": 1<<31 - 1},
		{"uninitialized": 1, "first": 1 << 31},
	},
	"SCATTER": {{"W": 3, "K": 3}, {"W": 4, "K": 3}},
	"RESIZE":  slices.Concat(resizeEdges("IH", "y"), resizeEdges("IW", "x")),
	"MATMUL_T_BLOCK_SCALED": {
		{"block_size": 32, "C": 32, "N": 3, "D": 1}, {"block_size": 32, "C": 32, "N": 3, "D": 2},
		{"block_size": 32, "C": 32, "N": 3, "D": 3},
	},
}

func resizeEdges(size, axis string) []knobs {
	numerator, denominator, offset, border := "scale_"+axis+"_n", "scale_"+axis+"_d", "offset_"+axis, "border_"+axis
	return []knobs{
		{size: 16383}, {size: 16384}, {size: 8192, numerator: 2}, {size: 5462, numerator: 3},
		{numerator: 2048, denominator: 2047}, {numerator: 2049, denominator: 2047},
		{denominator: 15}, {denominator: 16},
		{offset: -1}, {offset: -2}, {size: 40, offset: 15}, {size: 40, offset: 16},
		{border: 0}, {border: 1}, {size: 40, border: -16}, {size: 40, border: -17},
	}
}

func edgeCases(p *rules.Program, target *spec.Target) []rules.Operation {
	var all []rules.Operation
	for _, op := range p.Spec.Narrow(target).Operators {
		for _, k := range edges[op.Name] {
			all = append(all, build(p.Operator(op.Name), op.Signatures()[0].Types, k))
		}
	}
	return all
}

// targetCases returns each extension beside each profile and beside none, with operations that any target may have.
func targetCases(p *rules.Program) []cases.Case {
	var all []cases.Case
	s := p.Spec
	for _, extension := range s.Extensions {
		for _, profiles := range [][]string{nil, {"PRO-INT"}, {"PRO-FP"}} {
			target := &spec.Target{Version: s.Version, Profiles: profiles, Level: "8K"}
			target.Extensions = []string{extension.Name}
			for _, name := range []string{"ADD", "SUB", "INTDIV", "LOGICAL_NOT", "REDUCE_ANY"} {
				op := p.Operator(name)
				all = append(all, on(target, build(op, op.Spec.Signatures()[0].Types, nil))...)
			}
		}
	}
	return all
}

func on(target *spec.Target, operations ...rules.Operation) []cases.Case {
	all := make([]cases.Case, len(operations))
	for i, o := range operations {
		all[i] = cases.Case{Target: target, Operation: o}
	}
	return all
}

// tableCases returns the cases of what the XML itself says: types, ranks, shapes, limits, constants and targets.
func tableCases(t *testing.T, p *rules.Program) []cases.Case {
	t.Helper()
	all, random := targetCases(p), rand.New(rand.NewPCG(5, 5))
	for _, target := range parseTargets(t, p.Spec, targets...) {
		operations := slices.Concat(
			typeCases(p, random), ruleCases(p, target, random), enumCases(p), edgeCases(p, target))
		all = append(all, on(target, operations...)...)
	}
	return slices.DeleteFunc(all, func(c cases.Case) bool { return slices.ContainsFunc(c.Args, hasNegativeDimension) })
}

func parseTargets(t *testing.T, s *spec.Spec, texts ...string) []*spec.Target {
	t.Helper()
	var parsed []*spec.Target
	for _, text := range texts {
		target, err := s.ParseTarget(text)
		if err != nil {
			t.Fatal(err)
		}
		parsed = append(parsed, target)
	}
	return parsed
}
