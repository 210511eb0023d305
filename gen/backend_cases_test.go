package gen_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/spec"
)

// deviceCase is an operation that the example's target allows, near one of the device's restrictions.
type deviceCase struct {
	rules.Operation
	question []string // what explain can be told of it
	// The words of each message that the device must give, as worked out here from the example's file.
	byQuestion, bySizes []string
}

type deviceCaseMaker struct {
	program *rules.Program
	random  *rand.Rand
}

func oneOf[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

// around returns a number just below a limit, at it, or just above it.
func (m deviceCaseMaker) around(limit int64) int64 { return limit - 1 + m.random.Int64N(3) }

func (m deviceCaseMaker) of(operator string, args ...rules.Value) deviceCase {
	op := m.program.Operator(operator)
	question := []string{op.Arguments[0].Name + "=" + args[0].Type.Short()}
	return deviceCase{Operation: rules.Operation{Operator: op, Args: args}, question: question}
}

func zeroOf(t spec.Type) rules.Value {
	return rules.Value{Form: rules.FormTensor, Constant: true, Type: t, Dimensions: []int64{1}, Numbers: []int64{0}}
}

func typeValue(t spec.Type) rules.Value { return rules.Value{Form: rules.FormScalar, Type: t} }

func when(applies bool, words string) []string {
	if applies {
		return []string{words}
	}
	return nil
}

func deviceCases(p *rules.Program, count int) []deviceCase {
	m := deviceCaseMaker{p, rand.New(rand.NewPCG(16, 16))}
	recipes := []func() deviceCase{m.gather, m.matmul, m.pool, m.reduction, m.convolution, m.resize, m.plain}
	var all []deviceCase
	for i := range count {
		all = append(all, recipes[i%len(recipes)]())
	}
	return all
}

func (m deviceCaseMaker) gather() deviceCase {
	t := oneOf[spec.Type](m.random, "i8_t", "i16_t", "i32_t")
	c := m.of("GATHER", rules.Tensor(t, 1, 5, 2), rules.Tensor("i32_t", 1, 3), rules.Tensor(t, 1, 3, 2))
	c.byQuestion = []string{"no indexed memory"}
	return c
}

func (m deviceCaseMaker) matmul() deviceCase {
	types := oneOf(m.random, [2]spec.Type{"i8_t", "i32_t"}, [2]spec.Type{"i16_t", "i48_t"})
	in, out := types[0], types[1]
	c := m.of("MATMUL",
		rules.Tensor(in, 1, 2, 3), rules.Tensor(in, 1, 3, 4), zeroOf(in), zeroOf(in), rules.Tensor(out, 1, 2, 4))
	c.byQuestion = when(in != "i8_t", "takes bytes")
	return c
}

func (m deviceCaseMaker) pool() deviceCase {
	t := oneOf[spec.Type](m.random, "i8_t", "i16_t")
	kernel, stride, pad := m.around(oneOf[int64](m.random, 8, 64)), m.around(3), m.random.Int64N(2)
	input, output := rules.Tensor(t, 1, 2, kernel+stride-pad, 1), rules.Tensor(t, 1, 2, 2, 1)
	window := []rules.Value{rules.Ints(1, kernel), rules.Ints(1, stride), rules.Ints(0, 0, pad, 0)}
	c := m.of("MAX_POOL2D", slices.Concat([]rules.Value{input}, window, []rules.Value{rules.Ints(1), output})...)
	isAverage := m.random.IntN(2) == 0
	if isAverage {
		inputs, rest := []rules.Value{input, zeroOf(t), zeroOf(t)}, []rules.Value{typeValue("i32_t"), output}
		c = m.of("AVG_POOL2D", slices.Concat(inputs, window, rest)...)
	}
	c.bySizes = slices.Concat(
		when(kernel > 64, "kernel_x = 65 exceeds MAX_KERNEL = 64"),
		when(stride > 3, "three rows"),
		when(isAverage && pad > 0 && kernel > 8, "padded window"))
	return c
}

func (m deviceCaseMaker) reduction() deviceCase {
	operator, t := "REDUCE_MAX", oneOf[spec.Type](m.random, "i8_t", "i16_t", "i32_t", "bool_t")
	attributes := []rules.Value{rules.Ints(0), rules.Ints(1)}
	if t == "bool_t" {
		operator, attributes = "REDUCE_ANY", attributes[:1]
	} else if t == "i32_t" && m.random.IntN(2) == 0 {
		operator, attributes = "REDUCE_SUM", attributes[:1]
	}
	input, output := []rules.Value{rules.Tensor(t, 4, 2)}, []rules.Value{rules.Tensor(t, 1, 2)}
	c := m.of(operator, slices.Concat(input, attributes, output)...)
	c.byQuestion = when(operator != "REDUCE_SUM" && t != "i8_t" && t != "i16_t", "comparators")
	return c
}

func (m deviceCaseMaker) convolution() deviceCase {
	height, width := m.around(16), int64(16)
	weight := rules.Tensor("i8_t", 2, height, width, 1)
	weight.Constant = m.random.IntN(4) > 0
	c := m.of("CONV2D",
		rules.Tensor("i8_t", 1, height, width, 1), weight, rules.Tensor("i32_t", 2), zeroOf("i8_t"), zeroOf("i8_t"),
		rules.Ints(0, 0, 0, 0), rules.Ints(1, 1), rules.Ints(1, 1), typeValue("i32_t"), rules.Ints(0),
		rules.Tensor("i32_t", 1, 1, 1, 2))
	c.bySizes = when(!weight.Constant || height*width > 256, "one bank")
	return c
}

func (m deviceCaseMaker) resize() deviceCase {
	mode, number, output := "NEAREST_NEIGHBOR", int64(1), spec.Type("i8_t")
	if m.random.IntN(2) == 0 {
		mode, number, output = "BILINEAR", 2, "i32_t"
	}
	c := m.of("RESIZE", rules.Tensor("i8_t", 1, 2, 2, 1), rules.Ints(2, 1, 2, 1), rules.Ints(0, 0), rules.Ints(0, 0),
		rules.Ints(number), rules.Tensor(output, 1, 3, 3, 1))
	c.question = append(c.question, "mode="+mode)
	c.byQuestion = when(mode == "BILINEAR", "repeats pixels")
	return c
}

func (m deviceCaseMaker) plain() deviceCase {
	shape := slices.Repeat([]int64{1}, int(m.around(4)))
	shape[m.random.IntN(len(shape))] = m.around(16384)
	c := m.of("ABS", rules.Tensor("i32_t", shape...), rules.Tensor("i32_t", shape...))
	c.bySizes = slices.Concat(when(len(shape) > 4, "MAX_RANK"), when(slices.Max(shape) > 16384, "14 bits"))
	return c
}

// mlir returns a function that holds the operation and its constants.
func (c deviceCase) mlir() string {
	var parameters, body, operands, operandTypes, attributes []string
	for i, arg := range c.Operator.Arguments[:len(c.Args)-1] {
		v, name := c.Args[i], "%"+arg.Name
		if arg.Category == spec.Attribute {
			attributes = append(attributes, arg.Name+" = "+mlirAttribute(arg, v))
			continue
		}
		t := mlirType(v)
		operands, operandTypes = append(operands, name), append(operandTypes, t)
		switch {
		case arg.Kind == spec.KindShape:
			values := fmt.Sprintf("dense<[%s]> : tensor<%dxindex>", joinNumbers(v.Numbers, ", "), len(v.Numbers))
			body = append(body, fmt.Sprintf("%s = tosa.const_shape {values = %s} : () -> %s", name, values, t))
		case v.Constant:
			body = append(body, fmt.Sprintf(`%s = "tosa.const"() {values = dense<0> : %s} : () -> %[2]s`, name, t))
		default:
			parameters = append(parameters, name+": "+t)
		}
	}
	result := mlirType(c.Args[len(c.Args)-1])
	body = append(body, fmt.Sprintf("%%r = tosa.%s %s {%s} : (%s) -> %s", strings.ToLower(c.Operator.Spec.Name),
		strings.Join(operands, ", "), strings.Join(attributes, ", "), strings.Join(operandTypes, ", "), result))
	return fmt.Sprintf("func.func @main(%s) -> %s {\n%s\nreturn %%r : %[2]s\n}\n",
		strings.Join(parameters, ", "), result, strings.Join(body, "\n"))
}

func joinNumbers(numbers []int64, separator string) string {
	return strings.Join(strings.Fields(strings.Trim(fmt.Sprint(numbers), "[]")), separator)
}

func mlirType(v rules.Value) string {
	if v.Form == rules.FormInts {
		return fmt.Sprintf("!tosa.shape<%d>", len(v.Numbers))
	}
	return "tensor<" + joinNumbers(v.Dimensions, "x") + "x" + strings.Replace(v.Type.Short(), "bool", "i1", 1) + ">"
}

func mlirAttribute(arg *rules.Argument, v rules.Value) string {
	switch {
	case v.Form == rules.FormScalar:
		return v.Type.Short()
	case arg.Enum != nil:
		isIt := func(value *spec.EnumValue) bool { return value.Value == v.Numbers[0] }
		return arg.Enum.Values[slices.IndexFunc(arg.Enum.Values, isIt)].Name
	case arg.ElementType == "bool_t":
		return fmt.Sprint(v.Numbers[0] != 0)
	case arg.Kind == spec.KindScalar:
		return fmt.Sprint(v.Numbers[0], " : i32")
	}
	return "array<i64: " + joinNumbers(v.Numbers, ", ") + ">"
}
