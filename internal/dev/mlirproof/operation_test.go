//go:build mlir

package mlirproof

import (
	"maps"
	"slices"
	"strings"

	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/spec"
)

func argument(o rules.Operation, name string) *rules.Value {
	return &o.Args[slices.IndexFunc(o.Operator.Arguments, func(arg *rules.Argument) bool { return arg.Name == name })]
}

// knobs are sizes by the specification's names, and a few more: rank, first (a first dimension), a list's name for
// its length, padding for the first number of PAD's, and uninitialized for a VARIABLE with no initial value.
type knobs map[string]int64

func (k knobs) get(name string, otherwise int64) int64 {
	if n, ok := k[name]; ok {
		return n
	}
	return otherwise
}

func ones(n int64) []int64 { return slices.Repeat([]int64{1}, int(n)) }

// build returns an operation of chosen types and sizes. All that can be wrong with it is what the types and the knobs
// make wrong, since its other sizes follow from them.
func build(op *rules.Operator, types []spec.Type, k knobs) rules.Operation {
	k = maps.Clone(k)
	if k == nil {
		k = knobs{}
	}
	deriveSizes(op.Spec, k)
	o := rules.Operation{Operator: op}
	for _, arg := range op.Arguments {
		o.Args = append(o.Args, plainValue(arg, typeOf(arg, types), k))
	}
	adjust(o, k)
	return o
}

func typeOf(arg *rules.Argument, types []spec.Type) spec.Type {
	if arg.Slot >= 0 {
		return types[arg.Slot]
	}
	if t := spec.Type(arg.ElementType); t.Bits() > 0 {
		return t
	}
	return "i32_t"
}

func anyShape(k knobs) []int64 {
	shape := ones(k.get("rank", 2))
	if len(shape) > 0 {
		shape[0] = k.get("first", 3)
	}
	return shape
}

func plainValue(arg *rules.Argument, t spec.Type, k knobs) rules.Value {
	sizes := anyShape(k)
	if arg.Dimensions != nil {
		sizes = nil
		for _, d := range arg.Dimensions {
			sizes = append(sizes, evaluate(d, k))
		}
	}
	switch {
	case arg.Kind == spec.KindTensorList:
		return rules.List(slices.Repeat([]rules.Value{rules.Tensor(t, sizes...)}, int(k.get(arg.Name, 1)))...)
	case arg.Kind == spec.KindShape && arg.Dimensions == nil:
		return rules.Ints(sizes...)
	case arg.Kind == spec.KindShape || arg.Category == spec.Attribute && arg.Dimensions != nil:
		numbers := make([]int64, sizes[0])
		for i, name := range arg.ValueNames() {
			if i < len(numbers) {
				numbers[i] = k.get(name, 0)
			}
		}
		return rules.Ints(numbers...)
	case arg.Kind == spec.KindTensor && arg.Category == spec.Input && arg.ConstantIn != nil:
		return withZero(rules.Value{Form: rules.FormTensor, Constant: true, Type: t, Dimensions: sizes})
	case arg.Kind == spec.KindTensor:
		return rules.Tensor(t, sizes...)
	case arg.Slot >= 0 && arg.Enum != nil:
		return rules.Value{Form: rules.FormScalar, Type: t}
	case arg.Slot >= 0:
		return withZero(rules.Value{Form: rules.FormScalar, Type: t})
	case arg.Kind == spec.KindEnum:
		return rules.Ints(k.get(arg.Name, 1))
	case arg.Optional:
		return rules.Value{}
	case arg.Kind == spec.KindScalar:
		return rules.Ints(0)
	}
	return rules.Value{Form: rules.FormOpaque}
}

func withZero(v rules.Value) rules.Value {
	if isFloating(v.Type) {
		v.Reals = []float64{0}
	} else {
		v.Numbers = []int64{0}
	}
	return v
}

func evaluate(e *spec.Expr, k knobs) int64 {
	switch e.Kind {
	case spec.ExprNumber:
		return e.Number
	case spec.ExprRank:
		return k.get("rank", 2)
	case spec.ExprAdd:
		return evaluate(e.Left, k) + evaluate(e.Right, k)
	case spec.ExprMultiply:
		return evaluate(e.Left, k) * evaluate(e.Right, k)
	case spec.ExprDivide:
		return evaluate(e.Left, k) / evaluate(e.Right, k)
	}
	return k.get(e.Text, 2)
}

// deriveSizes chooses the sizes of input and output that fit a window's kernel, stride, padding and dilation.
func deriveSizes(op *spec.Operator, k knobs) {
	for _, axis := range [][4]string{{"H", "y", "top", "bottom"}, {"W", "x", "left", "right"}, {"D", "d", "d0", "d1"}} {
		in, out, suffix := "I"+axis[0], "O"+axis[0], "_"+axis[1]
		for _, name := range []string{
			"stride" + suffix, "dilation" + suffix, "scale" + suffix + "_n", "scale" + suffix + "_d",
		} {
			k[name] = k.get(name, 1)
		}
		pad := k["pad_"+axis[2]] + k["pad_"+axis[3]] + k["out_pad_"+axis[2]] + k["out_pad_"+axis[3]]
		k["kernel"+suffix] = k.get("kernel"+suffix, pad+1)
		window, stride := (k.get("K"+axis[0], 2)-1)*k["dilation"+suffix]+1, k["stride"+suffix]
		if op.Argument("kernel") != nil {
			window = k["kernel"+suffix]
		}
		switch op.Name {
		case "RESIZE":
			numerator, denominator := k["scale"+suffix+"_n"], k["scale"+suffix+"_d"]
			k[in] = k.get(in, denominator+1)
			k[out] = ((k[in]-1)*numerator-k["offset"+suffix]+k["border"+suffix])/max(denominator, 1) + 1
		case "TRANSPOSE_CONV2D":
			k[in], k[out] = 2, stride+pad+window
		default:
			k[out] = 2 + pad
			k[in] = (k[out]-1)*stride + window - pad
		}
	}
	k["BC"], k["NC"] = 1, 1
	if strings.HasSuffix(op.Name, "FFT2D") {
		k["W"] = k.get("W", 4)
	}
}

// adjust sets what follows from an operator's pseudocode.
func adjust(o rules.Operation, k knobs) {
	shape, input, output := anyShape(k), &o.Args[0], &o.Args[len(o.Args)-1]
	switch name := o.Operator.Spec.Name; {
	case name == "ARGMAX" && len(shape) > 0:
		output.Dimensions = shape[1:]
	case strings.HasPrefix(name, "REDUCE_"):
		output.Dimensions = ones(int64(len(shape)))
	case name == "CONCAT" && len(shape) > 0:
		output.Dimensions[0] *= k.get("input1", 1)
	case name == "RESHAPE":
		argument(o, "shape").Numbers = shape
	case name == "SLICE":
		argument(o, "size").Numbers = shape
	case name == "TILE":
		argument(o, "multiples").Numbers = ones(int64(len(shape)))
	case name == "TRANSPOSE":
		for i := range shape {
			argument(o, "perms").Numbers[i] = int64(i)
		}
	case name == "TABLE":
		argument(o, "table").Dimensions = []int64{map[bool]int64{true: 513, false: 256}[input.Type == "i16_t"]}
	case name == "RESIZE" && input.Type != output.Type:
		argument(o, "mode").Numbers[0] = 2
	case name == "RESCALE":
		adjustRescale(o)
	case name == "COND_IF":
		input.Dimensions = ones(int64(len(shape)))
		branch := rules.Graph(argument(o, "input_list").Members, output.Members)
		*argument(o, "then_graph"), *argument(o, "else_graph") = branch, branch
	case name == "WHILE_LOOP":
		output.Members = input.Members
		*argument(o, "cond_graph") = rules.Graph(input.Members, []rules.Value{rules.Tensor("bool_t")})
		*argument(o, "body_graph") = rules.Graph(input.Members, input.Members)
	case name == "VARIABLE":
		*argument(o, "var_shape") = rules.Ints(shape...)
		for _, v := range o.Operator.Spec.Argument("type").Enum.Values {
			if v.Type() == argument(o, "initial_value").Type {
				*argument(o, "type") = rules.Ints(v.Value)
			}
		}
		if k["uninitialized"] != 0 {
			*argument(o, "initial_value") = rules.Value{}
		}
	case name == "PAD" && k["padding"] != 0:
		argument(o, "padding").Numbers[0] = k["padding"]
		output.Dimensions[0] += k["padding"]
	}
}

func adjustRescale(o rules.Operation) {
	argument(o, "shift").Numbers[0] = 2
	if o.Args[0].Type == "i48_t" {
		argument(o, "multiplier").Type = "i16_t"
	} else {
		argument(o, "scale32").Numbers[0] = 1
	}
}
