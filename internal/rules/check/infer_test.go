package check_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/tosagen/tosagen/internal/dev/cases"
	"github.com/tosagen/tosagen/internal/dev/testenv"
	"github.com/tosagen/tosagen/internal/dev/testenv/testspec"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/internal/rules/check"
	"github.com/tosagen/tosagen/internal/rules/compile"
	"github.com/tosagen/tosagen/spec"
)

const unknown = rules.Unknown

type arguments = map[string]rules.Value

func programOf(t *testing.T, revision string) *rules.Program {
	return compile.New(testspec.Load(t, revision), compile.Options{Conditions: compile.BuiltinConditions()})
}

func describe(v rules.Value) string {
	numbers := func(list []int64) string {
		return strings.ReplaceAll(fmt.Sprint(list), fmt.Sprint(unknown), "?")
	}
	switch v.Form {
	case rules.FormTensor:
		return v.Type.Short() + numbers(v.Dimensions)
	case rules.FormUnranked:
		return v.Type.Short() + "*"
	case rules.FormInts, rules.FormShape:
		return numbers(v.Numbers)
	case rules.FormList:
		var members []string
		for _, member := range v.Members {
			members = append(members, describe(member))
		}
		return "(" + strings.Join(members, ", ") + ")"
	}
	return "unknown"
}

// The expected shapes are worked out from the specification's formulas.
func TestInfer(t *testing.T) {
	p := programOf(t, spec.BuiltinName)
	ints := rules.Ints
	i8 := func(dimensions ...int64) rules.Value { return rules.Tensor("i8_t", dimensions...) }
	i32 := func(dimensions ...int64) rules.Value { return rules.Tensor("i32_t", dimensions...) }
	one := func(t spec.Type, n int64) rules.Value {
		v := rules.Tensor(t, 1)
		v.Constant, v.Numbers = true, []int64{n}
		return v
	}
	pool := func(input, output rules.Value) arguments {
		return arguments{
			"input": input, "kernel": ints(2, 2), "stride": ints(2, 2), "pad": ints(0, 0, 0, 0), "nan_mode": ints(1),
			"output": output,
		}
	}
	resize := func(mode int64) arguments {
		return arguments{
			"input": i8(1, 3, 5, 2), "scale": ints(2, 1, 4, 2), "offset": ints(0, 0), "border": ints(1, 0),
			"mode": ints(mode),
		}
	}
	branch := func(outputs ...rules.Value) rules.Value { return rules.Graph(nil, outputs) }
	var leftOut rules.Value
	for _, c := range []struct {
		operator string
		given    arguments
		want     string
	}{
		{"MAX_POOL2D", pool(i8(unknown, 8, 8, 3), leftOut), "i8[? 4 4 3]"},
		{"MAX_POOL2D", pool(i8(unknown, 8, unknown, 3), rules.Tensor("", 2, unknown, unknown, 3)), "i8[2 4 ? 3]"},
		{"MAX_POOL2D", pool(rules.Unranked("i8_t"), leftOut), "i8[? ? ? ?]"},
		{"MAX_POOL2D", pool(i8(1, 8, 8, 3), i8(1, 5, unknown, 3)),
			"OH is 5, but input, kernel, padding and stride give 4"},
		{"MAX_POOL2D", pool(i8(1, 8, 9, 3), leftOut),
			"the width leaves a span of 7, which stride_x = 2 does not divide"},
		{"CONV2D", arguments{
			"input": i8(1, 2, 9, 3), "weight": i8(4, 3, 3, 3), "bias": i32(4), "input_zp": one("i8_t", 0),
			"weight_zp": one("i8_t", 0), "pad": ints(0, 0, 0, 0), "stride": ints(1, 1), "dilation": ints(1, 1),
			"acc_type": {Form: rules.FormScalar, Type: "i32_t"},
		}, "OH is ?, but input, kernel, padding and stride give 0"},
		{"DEPTHWISE_CONV2D", arguments{
			"input": i8(1, 3, 3, unknown), "weight": i8(3, 3, unknown, 2), "bias": i32(6), "input_zp": one("i8_t", 0),
			"weight_zp": one("i8_t", 0), "pad": ints(0, 0, 0, 0), "stride": ints(1, 1), "dilation": ints(1, 1),
			"acc_type": {Form: rules.FormScalar, Type: "i32_t"},
		}, "i32[1 1 1 6]"},
		{"ADD", arguments{"input1": i32(unknown, unknown, 1, 5), "input2": i32(3, 1, 1, unknown)}, "i32[3 ? 1 5]"},
		{"GREATER", arguments{"input1": rules.Unranked("i32_t"), "input2": i32(3, 1)}, "bool[3 ?]"},
		{"ARGMAX", arguments{"input": i8(2, 3, 4), "axis": ints(1), "nan_mode": ints(1),
			"output": rules.Unranked("i32_t")},
			"i32[2 4]"},
		{"REDUCE_SUM", arguments{"input": i32(2, unknown, unknown), "axis": ints(1)}, "i32[2 1 ?]"},
		{"CONCAT", arguments{"input1": rules.List(i8(2, unknown), i8(3, 7)), "axis": ints(0)}, "i8[5 7]"},
		{"CONCAT", arguments{"input1": rules.List(rules.Unranked("i8_t"), i8(3, 7)), "axis": ints(0)}, "i8[? 7]"},
		{"PAD", arguments{"input1": i8(2, unknown), "padding": ints(1, 2, 3, 4), "pad_const": one("i8_t", 0)},
			"i8[5 ?]"},
		{"SLICE", arguments{"input1": rules.Unranked("i8_t"), "start": ints(0, 0), "size": ints(2, 3)}, "i8[2 3]"},
		{"TRANSPOSE", arguments{"input1": i8(2, unknown, 4), "perms": ints(2, 0, 1)}, "i8[4 2 ?]"},
		{"RESHAPE", arguments{"input1": i8(unknown, 6), "shape": ints(2, 3, 4)}, "i8[2 3 4]"},
		{"RESIZE", resize(1), "i8[1 6 9 2]"},
		{"RESIZE", resize(2), "i32[1 6 9 2]"},
		{"RFFT2D", arguments{"input_real": rules.Tensor("fp32_t", 1, 4, 8)}, "fp32[1 4 5] fp32[1 4 5]"},
		{"CAST", arguments{"input": i8(2), "output": rules.Unranked("i16_t")}, "i16[2]"},
		{"CAST", arguments{"input": rules.Tensor("bool_t", 2)}, "needs a type; give i8_t, i16_t or i32_t"},
		{"CAST", arguments{"input": rules.Tensor("i4_t", 2)}, "(input=i4_t) is offered to no target"},
		{"COND_IF", arguments{
			"condition": rules.Tensor("bool_t"), "input_list": rules.List(),
			"then_graph": branch(i8(2, unknown), i32()), "else_graph": branch(i8(unknown, 3), i32()),
		}, "(i8[2 3], i32[])"},
	} {
		target, err := p.Spec.ParseTarget("TOSA-1.0+INT+FP+fft+controlflow")
		if err != nil {
			t.Fatal(err)
		}
		o := rules.Operation{Operator: p.Operator(c.operator)}
		for _, arg := range o.Operator.Arguments {
			o.Args = append(o.Args, c.given[arg.Name])
		}
		before := fmt.Sprint(o.Args)
		completed, violations := check.For(p, target).Infer(o)
		var got []string
		for _, violation := range violations {
			message, _, _ := strings.Cut(violation.Message, "; the nearest")
			got = append(got, message)
		}
		for i, arg := range o.Operator.Arguments {
			if arg.Category == spec.Output && violations == nil {
				got = append(got, describe(completed.Args[i]))
			}
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s: got %q, want %q", c.operator, got, c.want)
		}
		if fmt.Sprint(o.Args) != before {
			t.Errorf("%s: the given operation was changed", c.operator)
		}
	}
}

func TestShapeOperatorsAreComputed(t *testing.T) {
	p := programOf(t, spec.BuiltinName)
	ints := rules.Ints
	one := func(n int64) rules.Value {
		return rules.Value{Form: rules.FormTensor, Type: "i32_t", Dimensions: []int64{1}, Numbers: []int64{n}}
	}
	for _, c := range []struct {
		op     string
		inputs []rules.Value
		want   string
	}{
		{"CONST_SHAPE", []rules.Value{ints(3, -4)}, "[3 -4]"},
		{"DIM", []rules.Value{rules.Tensor("i8_t", 5, 7), ints(1)}, "[7]"},
		{"ADD_SHAPE", []rules.Value{ints(1, unknown, math.MaxInt64), ints(2, 2, 1)}, "[3 ? ?]"},
		{"SUB_SHAPE", []rules.Value{ints(1), ints(3)}, "[-2]"},
		{"MUL_SHAPE", []rules.Value{ints(4), ints(3)}, "[12]"},
		{"DIV_FLOOR_SHAPE", []rules.Value{ints(7, 6, 1), ints(2, 2, 0)}, "[3 3 ?]"},
		{"DIV_CEIL_SHAPE", []rules.Value{ints(7, 6, 0), ints(2, 2, 5)}, "[4 3 0]"},
		{"MOD_SHAPE", []rules.Value{ints(7), ints(4)}, "[3]"},
		{"MAX_SHAPE", []rules.Value{ints(7, 1), ints(4, 2)}, "[7 2]"},
		{"MIN_SHAPE", []rules.Value{ints(7, 1), ints(4, 2)}, "[4 1]"},
		{"EXP2_SHAPE", []rules.Value{ints(0, 5)}, "[1 32]"},
		{"LOG2_FLOOR_SHAPE", []rules.Value{ints(1, 8, 9)}, "[0 3 3]"},
		{"LOG2_CEIL_SHAPE", []rules.Value{ints(1, 8, 9)}, "[0 3 4]"},
		{"CONCAT_SHAPE", []rules.Value{rules.List(ints(1, 2), ints(3), ints(4, 5))}, "[1 2 3 4 5]"},
		{"CONCAT_SHAPE", []rules.Value{rules.List(ints(1, 2), rules.Opaque)}, "unknown"},
		{"SLICE_SHAPE", []rules.Value{ints(4, 5, 6, 7), one(1), one(2)}, "[5 6]"},
		{"SLICE_SHAPE", []rules.Value{ints(4, 5, 6, 7), one(1), one(1 << 40)}, "unknown"},
	} {
		o := rules.Operation{Operator: p.Operator(c.op), Args: append(c.inputs, rules.Value{})}
		completed := check.For(p, p.Largest()).Complete(o)
		if got := describe(completed.Args[len(c.inputs)]); got != c.want {
			t.Errorf("%s: got %s, want %s", c.op, got, c.want)
		}
	}
}

// tensorsOf returns an output's tensors, which can be changed in place.
func tensorsOf(output *rules.Value) []*rules.Value {
	if output.HasType() {
		return []*rules.Value{output}
	}
	var members []*rules.Value
	for i := range output.Members {
		members = append(members, &output.Members[i])
	}
	return members
}

// withoutShapes returns a copy of an operation whose outputs have only their types.
func withoutShapes(o rules.Operation) rules.Operation {
	o.Args = slices.Clone(o.Args)
	for i, arg := range o.Operator.Arguments {
		if arg.Category == spec.Output {
			o.Args[i].Members = slices.Clone(o.Args[i].Members)
			for _, tensor := range tensorsOf(&o.Args[i]) {
				*tensor = rules.Unranked(tensor.Type)
			}
		}
	}
	return o
}

func TestInferredShapesAreTheOnlyLegalOnes(t *testing.T) {
	leavesShapesFree := []string{"CUSTOM", "VARIABLE_READ"}
	testenv.EachRevision(t, []string{spec.BuiltinName, "v1.0.2"}, func(t *testing.T, revision string) {
		p := programOf(t, revision)
		g := cases.New(p, 4)
		for _, op := range p.Operators() {
			for round := 0; round < 10 && !slices.Contains(leavesShapesFree, op.Spec.Name); round++ {
				c, _ := g.Legal(op)
				checker := check.For(p, c.Target)
				got, violations := checker.Infer(withoutShapes(c.Operation))
				if violations != nil {
					t.Fatalf("%s\ngets %v", c.Line(), violations)
				}
				for i, arg := range op.Arguments {
					if arg.Category == spec.Output {
						compareOutput(t, checker, got, &got.Args[i], &c.Args[i])
					}
				}
			}
		}
	})
}

func compareOutput(t *testing.T, checker *check.Checker, o rules.Operation, got, want *rules.Value) {
	t.Helper()
	wanted := tensorsOf(want)
	for i, tensor := range tensorsOf(got) {
		if describe(*tensor) != describe(*wanted[i]) {
			t.Fatalf("%s: got %s, want %s", o.Operator.Spec.Name, describe(*tensor), describe(*wanted[i]))
		}
		for axis := range tensor.Dimensions {
			tensor.Dimensions[axis] *= 2
			if checker.Check(o) == nil {
				t.Errorf("%s: %s passes too", o.Operator.Spec.Name, describe(*tensor))
			}
			tensor.Dimensions[axis] /= 2
		}
	}
}
