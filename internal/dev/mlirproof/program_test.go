//go:build mlir

package mlirproof

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/internal/tuples/mlirtable"
	"github.com/tosagen/tosagen/spec"
)

var mlirTypes = map[spec.Type]string{
	"bool_t": "i1", "fp16_t": "f16", "fp32_t": "f32", "fp8e4m3_t": "f8E4M3FN", "fp8e5m2_t": "f8E5M2",
	"fp4e2m1_t": "f4E2M1FN", "fp6e2m3_t": "f6E2M3FN", "fp6e3m2_t": "f6E3M2FN", "fp8ue8m0_t": "f8E8M0FNU",
	"mxint8_t": "!tosa.mxint8",
}

var enumKeywords = map[string]string{
	"nan_propagation_mode_t": "nan_mode", "resize_mode_t": "resize_mode", "rounding_mode_t": "rounding_mode",
	"block_size_t": "block_size",
}

// nanBits are a NaN of the types that CLAMP takes. MLIR has no word for it.
var nanBits = map[spec.Type]string{"fp16_t": "0x7E00", "bf16_t": "0x7FC0", "fp32_t": "0x7FC00000"}

func elementType(t spec.Type) string { return cmp.Or(mlirTypes[t], t.Short()) }

func join(parts []string) string { return strings.Join(parts, ", ") }

func commas(numbers []int64) string {
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(numbers), "[]"), " ", ", ")
}

func isShape(v rules.Value) bool { return v.Form == rules.FormInts || v.Form == rules.FormShape }

func mlirType(v rules.Value) string {
	if isShape(v) {
		return fmt.Sprintf("!tosa.shape<%d>", len(v.Numbers))
	}
	text := "tensor<"
	for _, n := range v.Dimensions {
		text += strconv.FormatInt(n, 10) + "x"
	}
	return text + elementType(v.Type) + ">"
}

func mlirTypesOf(values []rules.Value) []string {
	var types []string
	for _, v := range values {
		types = append(types, mlirType(v))
	}
	return types
}

// content returns the numbers of a constant, or zero for all if none is given.
func content(v rules.Value) string {
	switch {
	case len(v.Reals) > 0 && math.IsNaN(v.Reals[0]):
		return nanBits[v.Type]
	case len(v.Reals) > 0:
		return fmt.Sprintf("%.2f", v.Reals[0])
	case len(v.Numbers) > 1:
		return "[" + commas(v.Numbers) + "]"
	case len(v.Numbers) == 1:
		return commas(v.Numbers)
	case isFloating(v.Type):
		return "1.0"
	}
	return "0"
}

func dense(v rules.Value) string {
	if isShape(v) {
		return fmt.Sprintf("dense<[%s]> : tensor<%dxindex>", commas(v.Numbers), len(v.Numbers))
	}
	return fmt.Sprintf("dense<%s> : %s", content(v), mlirType(v))
}

func enumValue(enum *spec.Enum, number int64) *spec.EnumValue {
	if i := slices.IndexFunc(enum.Values, func(e *spec.EnumValue) bool { return e.Value == number }); i >= 0 {
		return enum.Values[i]
	}
	return nil
}

func attribute(arg *rules.Argument, v rules.Value) string {
	switch {
	case arg.Name == "acc_type" && v.Form == rules.FormScalar:
		return elementType(v.Type)
	case arg.Name == "acc_type":
		return elementType(enumValue(arg.Enum, v.Numbers[0]).Type())
	case v.Form == rules.FormScalar:
		return content(v) + " : " + elementType(v.Type)
	case arg.Kind == spec.KindEnum:
		return fmt.Sprintf("#tosa.%s<%s>", enumKeywords[arg.Enum.Name], enumValue(arg.Enum, v.Numbers[0]))
	case arg.Type == "bool_t":
		return strconv.FormatBool(v.Numbers[0] == 1)
	case arg.Kind == spec.KindScalar:
		return commas(v.Numbers) + " : i32"
	case arg.Kind == spec.KindString:
		return `"x"`
	case arg.Name == "values":
		return dense(v)
	case arg.Name == "perms":
		return array("i32", v.Numbers)
	}
	return array("i64", v.Numbers)
}

func array(element string, numbers []int64) string {
	if len(numbers) == 0 {
		return "array<" + element + ">"
	}
	return "array<" + element + ": " + commas(numbers) + ">"
}

// program is an operation as MLIR's text, and the constants that feed it.
type program struct {
	parameters, body, operands, operandTypes, regions, results, attributes []string
	constants                                                              []rules.Value
}

func (p *program) addInput(v rules.Value) {
	name := fmt.Sprintf("%%v%d", len(p.operands))
	p.operands, p.operandTypes = append(p.operands, name), append(p.operandTypes, mlirType(v))
	if !v.Constant {
		p.parameters = append(p.parameters, name+": "+mlirType(v))
		return
	}
	op := "tosa.const"
	if isShape(v) {
		op = "tosa.const_shape"
	}
	p.constants = append(p.constants, v)
	p.body = append(p.body, fmt.Sprintf(`%s = %q() <{values = %s}> : () -> %s`, name, op, dense(v), mlirType(v)))
}

func newProgram(o rules.Operation) *program {
	p := &program{}
	for i, arg := range o.Operator.Arguments {
		values := o.Args[i : i+1]
		if o.Args[i].Form == rules.FormList {
			values = o.Args[i].Members
		}
		for _, v := range values {
			switch {
			case arg.Category == spec.Input:
				p.addInput(v)
			case arg.Category == spec.Output:
				p.results = append(p.results, mlirType(v))
			case v.Form == rules.FormGraph:
				p.regions = append(p.regions, region(v.Members[0].Members, v.Members[1].Members))
			case v.Form != rules.FormAbsent && o.Operator.Spec.Group != "variable":
				p.attributes = append(p.attributes, arg.Name+" = "+attribute(arg, v))
			}
		}
	}
	return p
}

// region returns a block with a subgraph's signature. Its outputs come from an operation that TOSA does not judge.
func region(inputs, outputs []rules.Value) string {
	var arguments, body, yielded []string
	for i, v := range inputs {
		arguments = append(arguments, fmt.Sprintf("%%a%d: %s", i, mlirType(v)))
	}
	for i, v := range outputs {
		body = append(body, fmt.Sprintf("%%r%d = builtin.unrealized_conversion_cast to %s", i, mlirType(v)))
		yielded = append(yielded, fmt.Sprintf("%%r%d", i))
	}
	body = append(body, fmt.Sprintf(`"tosa.yield"(%s) : (%s) -> ()`, join(yielded), join(mlirTypesOf(outputs))))
	return fmt.Sprintf("{ ^bb0(%s):\n%s }", join(arguments), strings.Join(body, "\n"))
}

// declaration returns the variable that an operator of that group declares, reads or writes.
func declaration(o rules.Operation) string {
	if o.Operator.Spec.Name != "VARIABLE" {
		tensor := slices.IndexFunc(o.Args, func(v rules.Value) bool { return v.Form == rules.FormTensor })
		return "tosa.variable @state : " + mlirType(o.Args[tensor])
	}
	attributes := []string{
		`sym_name = "state"`,
		"var_shape = " + dense(*argument(o, "var_shape")),
		"type = " + elementType(declared(o).Type),
	}
	if initial := *argument(o, "initial_value"); initial.Form != rules.FormAbsent {
		attributes = append(attributes, "initial_value = "+dense(initial))
	}
	return fmt.Sprintf(`"tosa.variable"() {%s} : () -> ()`, join(attributes))
}

// declared returns the tensor that a VARIABLE declares.
func declared(o rules.Operation) rules.Value {
	element := enumValue(o.Operator.Spec.Argument("type").Enum, argument(o, "type").Numbers[0]).Type()
	return rules.Tensor(element, argument(o, "var_shape").Numbers...)
}

// mlirText returns a module with the operation in a function of the given name.
func mlirText(o rules.Operation, function string) string {
	p, global, regions := newProgram(o), "", ""
	if p.regions != nil {
		regions = "(" + join(p.regions) + ")"
	}
	operation := fmt.Sprintf(`%q(%s) %s {%s} : (%s) -> (%s)`, mlirtable.OperatorName(o.Operator.Spec.Name),
		join(p.operands), regions, join(p.attributes), join(p.operandTypes), join(p.results))
	switch o.Operator.Spec.Name {
	case "VARIABLE":
		global, operation = declaration(o), ""
	case "VARIABLE_WRITE":
		global, operation = declaration(o), "tosa.variable_write @state, %v0 : "+p.operandTypes[0]
	case "VARIABLE_READ":
		global, operation = declaration(o), "tosa.variable_read @state : "+p.results[0]
	}
	return fmt.Sprintf("%s\nfunc.func @%s(%s) {\n%s\n%s\nreturn\n}\n",
		global, function, join(p.parameters), strings.Join(p.body, "\n"), operation)
}
