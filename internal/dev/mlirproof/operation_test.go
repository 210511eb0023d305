//go:build mlir

package mlirproof

import (
	"maps"
	"slices"
	"strings"

	"github.com/tosagen/tosagen/spec"
)

// value is an argument as the probe program reads it.
type value struct {
	Form     string
	Type     spec.Type
	Numbers  []int64 // a tensor's dimensions, or the values of anything else
	Constant bool
	Members  []value
}

// operation is one use of an operator.
type operation struct {
	op   *spec.Operator
	args []value
}

func (o operation) arg(name string) *value {
	return &o.args[slices.Index(o.op.Arguments, o.op.Argument(name))]
}

// knobs are sizes by the specification's names, and a few more: rank, first (a first dimension) and members.
type knobs map[string]int64

func (k knobs) get(name string, otherwise int64) int64 {
	if n, ok := k[name]; ok {
		return n
	}
	return otherwise
}

func ones(n int64) []int64 { return slices.Repeat([]int64{1}, int(n)) }

// build returns an operation that also meets the ERROR_IF conditions, which MLIR checks and the XML does not hold.
// So all that can be wrong with it is what the types and the knobs make wrong.
func build(op *spec.Operator, types []spec.Type, k knobs) operation {
	k = maps.Clone(k)
	if k == nil {
		k = knobs{}
	}
	deriveSizes(op, k)
	o := operation{op, make([]value, len(op.Arguments))}
	for i, arg := range op.Arguments {
		o.args[i] = plainValue(op, arg, typeOf(op, arg, types), k)
	}
	adjust(o, k)
	return o
}

func typeOf(op *spec.Operator, arg *spec.Argument, types []spec.Type) spec.Type {
	if i := slices.IndexFunc(op.Slots, func(s spec.Slot) bool { return s.Argument == arg }); i >= 0 {
		return types[i]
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

func plainValue(op *spec.Operator, arg *spec.Argument, t spec.Type, k knobs) value {
	dimensions, _ := op.Dimensions(arg)
	sizes := anyShape(k)
	if dimensions != nil {
		sizes = nil
		for _, d := range dimensions {
			sizes = append(sizes, evaluate(d, k))
		}
	}
	switch {
	case arg.Kind == spec.KindTensorList:
		return value{Form: "list", Members: slices.Repeat([]value{{Form: "tensor", Type: t, Numbers: sizes}}, int(k.get(arg.Name, 1)))}
	case arg.Kind == spec.KindShape && dimensions == nil:
		return value{Form: "ints", Numbers: sizes}
	case arg.Kind == spec.KindShape || arg.Category == spec.Attribute && dimensions != nil:
		numbers := make([]int64, sizes[0])
		for i, name := range arg.ValueNames() {
			if i < len(numbers) {
				numbers[i] = k.get(name, 0)
			}
		}
		return value{Form: "ints", Numbers: numbers}
	case arg.Kind == spec.KindTensor:
		return value{Form: "tensor", Type: t, Numbers: sizes, Constant: arg.Category == spec.Input && arg.ConstantIn != nil}
	case slices.Contains(op.Symbols, arg.Symbol()):
		return value{Form: "scalar", Type: t}
	case arg.Kind == spec.KindEnum:
		return value{Form: "ints", Numbers: []int64{k.get(arg.Name, 1)}}
	case arg.Optional:
		return value{}
	case arg.Kind == spec.KindScalar:
		return value{Form: "ints", Numbers: []int64{0}}
	}
	return value{Form: "opaque"}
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
		for _, name := range []string{"stride" + suffix, "dilation" + suffix, "scale" + suffix + "_n", "scale" + suffix + "_d"} {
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
			k[in], k[out] = k["scale"+suffix+"_d"]+1, k["scale"+suffix+"_n"]+1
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
func adjust(o operation, k knobs) {
	shape, output := anyShape(k), &o.args[len(o.args)-1]
	switch name := o.op.Name; {
	case name == "ARGMAX" && len(shape) > 0:
		output.Numbers = shape[1:]
	case strings.HasPrefix(name, "REDUCE_"):
		output.Numbers = ones(int64(len(shape)))
	case name == "CONCAT" && len(shape) > 0:
		output.Numbers[0] *= k.get("input1", 1)
	case name == "RESHAPE":
		o.arg("shape").Numbers = shape
	case name == "SLICE":
		o.arg("size").Numbers = shape
	case name == "TILE":
		o.arg("multiples").Numbers = ones(int64(len(shape)))
	case name == "TRANSPOSE":
		for i := range shape {
			o.arg("perms").Numbers[i] = int64(i)
		}
	case name == "TABLE":
		o.arg("table").Numbers = []int64{map[bool]int64{true: 513, false: 256}[o.args[0].Type == "i16_t"]}
	case name == "RESIZE" && o.args[0].Type != output.Type:
		o.arg("mode").Numbers[0] = 2
	case name == "RESCALE" && o.args[0].Type == "i48_t":
		o.arg("multiplier").Type = "i16_t"
	case name == "RESCALE":
		o.arg("scale32").Numbers[0] = 1
	case name == "COND_IF":
		o.args[0].Numbers = ones(int64(len(shape)))
	case name == "WHILE_LOOP":
		output.Members = o.args[0].Members
	case name == "VARIABLE":
		o.arg("var_shape").Numbers = []int64{max(1, int64(len(shape)))}
	}
}
