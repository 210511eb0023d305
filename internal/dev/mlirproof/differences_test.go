//go:build mlir

package mlirproof

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/internal/rules/check"
	"github.com/tosagen/tosagen/spec"
)

// difference is a kind of case in which MLIR 22 departs from the specification. It has one of the two functions.
type difference struct {
	place  string // what decides it, in Arm's repository: at v1.0.2, or at 2961168 for an operator of 1.1
	says   string
	misses func(result, check.Violation) bool // MLIR lets this violation pass
	adds   func(result) bool                  // MLIR refuses this legal operation
}

var differences = []difference{
	{
		place: `tosa.xml, <level name="none">`,
		says:  "level none has maxima too; MLIR checks none of them",
		misses: func(r result, v check.Violation) bool {
			isMaximum := v.Rule == rules.RuleLevel || v.Rule == rules.RuleSize ||
				strings.Contains(v.Message, "MAX_RANK")
			return r.Target.Level == "none" && isMaximum
		},
	},
	{
		place: "tosa.xml, <profile_supported>",
		says:  "an extension works only with the profiles that it lists; MLIR takes it beside any",
		misses: func(r result, v check.Violation) bool {
			return v.Rule == rules.RuleTarget && len(r.Target.Profiles) > 0
		},
	},
	{
		place: "tosa.xml, the arguments' shapes, such as [N,IH,IW,IC]",
		says:  "dimensions of one name are equal; MLIR leaves out the batch, the channels and the sides of a product",
		misses: func(r result, v check.Violation) bool {
			// MLIR compares the bias with the output's channels, and we compare it with the weight's.
			followsChannels := ruleName(v) == "bias" && r.breaks("shape")
			return r.isOf(looselyShaped...) && (namedDimension.MatchString(v.Message) || followsChannels)
		},
	},
	{
		place: `tosa.xml, shape="shape" on input and output`,
		says:  "IDENTITY, RESCALE and REVERSE keep their input's shape; MLIR does not compare the two",
		misses: func(r result, v check.Violation) bool {
			return r.isOf("IDENTITY", "RESCALE", "REVERSE") && strings.Contains(v.Message, "must have that of input")
		},
	},
	{
		place: "tosa.xml, PAD's padding",
		says:  "it has two numbers for each axis, and no <levellimit>; MLIR bounds their count by MAX_RANK",
		adds: func(r result) bool {
			return r.isOf("PAD") && strings.Contains(r.theirs, "failed shape type level check")
		},
	},
	{
		place: "tosa.xml, <levellimit> of the shape operators",
		says:  "MAX_SHAPE_LEN bounds their shapes; MLIR bounds them by MAX_RANK",
		adds: func(r result) bool {
			return r.Operator.Spec.Group == "shape" && strings.Contains(r.theirs, "failed shape type level check")
		},
	},
	{
		place: "tosa.xml, <levellimit> of strides and kernels",
		says:  "they are at most MAX_STRIDE and MAX_KERNEL; MLIR compares only their lowest 32 bits",
		misses: func(r result, v check.Violation) bool {
			isPast32Bits := func(n int64) bool { return n > math.MaxInt32 }
			hasOne := func(arg rules.Value) bool { return slices.ContainsFunc(arg.Numbers, isPast32Bits) }
			isWindow := strings.Contains(v.Message, "MAX_STRIDE") || strings.Contains(v.Message, "MAX_KERNEL")
			return isWindow && slices.ContainsFunc(r.Args, hasOne)
		},
	},
	{
		place: "tosa.xml, <level max_rank>",
		says:  "we hold a graph's inputs and outputs to it; MLIR does not, where only CUSTOM or a subgraph has them",
		misses: func(r result, v check.Violation) bool {
			return v.Operator == "" && strings.Contains(v.Message, "MAX_RANK") &&
				r.isOf("CUSTOM", "COND_IF", "WHILE_LOOP")
		},
	},
	{
		place:  "tosa.xml, the modes of RESIZE's rows",
		says:   "on integers, nearest keeps the type and bilinear widens it; MLIR takes either mode with any row",
		misses: conditions("RESIZE", "mode-fits-types"),
	},
	{
		place: "tosa.xml, <ctc> of SLICE_SHAPE",
		says:  "these inputs are constants, with no <ctc_remove>; MLIR lets dynamic lift that",
		misses: func(r result, v check.Violation) bool {
			// We know that a size is at least 1 even if it is no constant.
			isOfVariable := v.Rule == rules.RuleConstant || ruleName(v) == "shape-slice-end" && r.breaks("constant")
			return isOfVariable && r.isOf("SLICE_SHAPE") &&
				slices.Contains(r.Target.Extensions, "EXT-DYNAMIC")
		},
	},
	{
		place: "introduction.adoc, Tensors",
		says:  "a tensor's bytes fit tensor_size_t; MLIR has the same limit, but overflows at 2^63 bits",
		misses: func(r result, v check.Violation) bool {
			isSize := v.Rule == rules.RuleSize || ruleName(v) == "variable-size"
			return isSize && r.hasUncountableBits()
		},
	},
	{
		place: "introduction.adoc, Tensors",
		says:  "a shape's numbers are of tensor_size_t, whose range follows MAX_LOG2_SIZE; MLIR takes any",
		misses: func(_ result, v check.Violation) bool {
			return ruleName(v) == "shape-range" || ruleName(v) == "result-range"
		},
	},
	{
		place: "introduction.adoc, Tensors",
		says:  "every dimension is at least 1; MLIR does not ask it of a variable",
		misses: func(r result, v check.Violation) bool {
			return r.isOf("VARIABLE") && strings.Contains(v.Message, "must be at least 1")
		},
	},
	{
		place:  "MUL.tosac",
		says:   "the output has the shape that the inputs broadcast to; MLIR does not compare it",
		misses: conditions("MUL", "broadcast-output"),
	},
	{
		place: "SLICE.tosac",
		says: "the slice lies within the input, and its size is the output's shape; " +
			"MLIR reads neither start nor size",
		misses: conditions("SLICE", "slice-start", "slice-size", "slice-end", "slice-shape"),
	},
	{
		place: "TILE.tosac",
		says:  "each dimension is the input's times its multiple; MLIR does not compare them, and takes -1",
		misses: func(_ result, v check.Violation) bool {
			return ruleName(v) == "tiled-shape" || ruleName(v) == "multiples" && strings.Contains(v.Message, " is -1,")
		},
	},
	{
		place: "RESHAPE.tosac",
		says:  "shape is the output's shape, whose dimensions tensor_size requires to be positive; MLIR infers a -1",
		misses: func(_ result, v check.Violation) bool {
			return ruleName(v) == "new-shape-is-positive" && strings.Contains(v.Message, " is -1,")
		},
	},
	{
		place:  "scale_helpers.tosac",
		says:   "RESCALE's multipliers are not negative, and its shifts are from 2 to 62; MLIR reads neither",
		misses: conditions("RESCALE", "multiplier-sign", "rescale-shift"),
	},
	{
		place: "the REQUIREs of GATHER, SCATTER, INTDIV, POW and the shifts",
		says:  "they bound indices and operands, which we check in constants; MLIR does not read those",
		misses: func(_ result, v check.Violation) bool {
			return slices.Contains([]string{
				"index-range", "distinct-indices", "shift-amount", "divisor-is-not-zero", "quotient-fits-type",
				"finite-operands", "base-sign", "power-of-zero",
			}, ruleName(v))
		},
	},
	{
		place: "VARIABLE.tosac",
		says:  "an initial value has the variable's shape and type; MLIR does not look at it",
		misses: func(r result, v check.Violation) bool {
			isMismatched := r.breaks("initial-shape") || r.breaks("initial-type")
			return isMismatched && (v.Argument == "initial_value" || v.Rule == rules.RuleTypes)
		},
	},
	{
		place:  "CONCAT_SHAPE.tosac",
		says:   "neither the list nor a shape in it is empty; MLIR takes both",
		misses: conditions("CONCAT_SHAPE", "some-shapes", "no-empty-shape"),
	},
	{
		place: "SLICE_SHAPE.tosac",
		says:  "start + size is at most the input's length; MLIR's sum overflows 32 bits",
		misses: func(r result, v check.Violation) bool {
			if ruleName(v) != "shape-slice-end" {
				return false
			}
			start, size := argument(r.Operation, "start").Numbers, argument(r.Operation, "size").Numbers
			return len(start) == 1 && len(size) == 1 && start[0]+size[0] >= 1<<31
		},
	},
	{
		place: "the REQUIREs of DIV_*_SHAPE, MOD_SHAPE, EXP2_SHAPE and LOG2_*_SHAPE",
		says:  "they bound the numbers that go in; MLIR does not read them",
		misses: func(_ result, v check.Violation) bool {
			return slices.Contains([]string{"dividend", "divisor", "exponent", "logarithm"}, ruleName(v))
		},
	},
}

var (
	looselyShaped = []string{
		"AVG_POOL2D", "MAX_POOL2D", "CONV2D", "CONV3D", "DEPTHWISE_CONV2D", "TRANSPOSE_CONV2D", "MATMUL", "RESIZE",
	}
	namedDimension = regexp.MustCompile(`^\w+ = \d+, but \w+ has |dimension 3 of \[N,OH,OW,C\*M\]`)
)

func conditions(operator string, names ...string) func(result, check.Violation) bool {
	return func(r result, v check.Violation) bool { return r.isOf(operator) && slices.Contains(names, ruleName(v)) }
}

func (r result) isOf(operators ...string) bool {
	return slices.Contains(operators, r.Operator.Spec.Name)
}

func (r result) breaks(rule string) bool { return slices.Contains(brokenRules(r.ours), rule) }

func (r result) hasUncountableBits() bool {
	values := r.Args
	if r.isOf("VARIABLE") {
		values = []rules.Value{declared(r.Operation)}
	}
	return sizeBits(values)+3 > 63
}

// declared returns the tensor that a VARIABLE declares.
func declared(o rules.Operation) rules.Value {
	values := o.Operator.Spec.Argument("type").Enum.Values
	chosen := slices.IndexFunc(values, func(v *spec.EnumValue) bool {
		return v.Value == argument(o, "type").Numbers[0]
	})
	return rules.Tensor(values[chosen].Type(), argument(o, "var_shape").Numbers...)
}

// explain returns the differences that account for a result, by their index, or nil if any part of it is left over.
func explain(r result) []int {
	var kinds []int
	if len(r.ours) == 0 {
		adds := func(d difference) bool { return d.adds != nil && d.adds(r) }
		kinds = append(kinds, slices.IndexFunc(differences, adds))
	} else if r.theirs == "" {
		for _, v := range r.ours {
			misses := func(d difference) bool { return d.misses != nil && d.misses(r, v) }
			kinds = append(kinds, slices.IndexFunc(differences, misses))
		}
	}
	if slices.Contains(kinds, -1) {
		return nil
	}
	slices.Sort(kinds)
	return slices.Compact(kinds)
}
