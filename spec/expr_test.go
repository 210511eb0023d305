package spec_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tosagen/tosagen/spec"
)

func describe(e *spec.Expr) string {
	switch {
	case e.Left != nil:
		return fmt.Sprintf("(%s %s %s)", describe(e.Left), e.Kind, describe(e.Right))
	case e.Kind == spec.ExprNumber:
		return fmt.Sprint(e.Number)
	case e.Kind == spec.ExprSymbol:
		return fmt.Sprint("symbol ", e.Index)
	case e.BareList:
		return "bare list " + e.Argument.Name
	}
	return fmt.Sprintf("%s %s %d", e.Kind, e.Argument, e.Index)
}

func TestResolve(t *testing.T) {
	s := builtin(t)
	for _, test := range []struct{ op, text, want string }{
		{"CONV2D", "dilation_x * KW", "(value dilation 1 * dimension weight 2)"},
		{"CONV2D", "1 + IC/2 - (N - 3)*4", "((1 + (dimension input 3 / 2)) - ((dimension input 0 - 3) * 4))"},
		{"RESIZE", "scale_y_n/scale_y_d", "(value scale 0 / value scale 1)"},
		{"TABLE", "TABLE_SIZE", "symbol 3"},
		{"RESHAPE", "rank(shape)", "rank output 0"},
		{"CONCAT", "rank(shapes1)", "rank input1 -1"},
		{"CONCAT", "length(tensor_list_shape(input1))", "length input1 0"},
		{"CONCAT", "tensor_list_shape(input1)", "bare list input1"},
		{"ADD_SHAPE", "length(input2)", "length input2 0"},
		{"ADD_SHAPE", "input2", "bare list input2"},
		{"DIM", "length(shape)", "rank input1 0"},
		{"ROW_GATHER", "W*row_count", "(dimension indices 1 * value row_count 0)"},
		{"RESHAPE_BLOCK_SCALED", "rank(scale_shape2)", "rank output 1"},
		{"CAST_TO_BLOCK_SCALED", "rank(input_data)", "rank input_data 0"},
		{"CONV2D", "stride_z", `"stride_z" is no argument, shape, dimension or listed value of CONV2D; did you mean "stride_y"?`},
		{"CONV2D", "rnak(input)", `"rnak" is no function; did you mean "rank"?`},
		{"CONV2D", "rank(local_bound)", "local_bound is a bool_t, which has no rank"},
		{"CONV2D", "KH *", `"KH *" ends where a name or a number should follow`},
		{"CONV2D", "KH KW", `"KH KW" has "KW" where an operator should stand`},
		{"CONV2D", strings.Repeat("(", 300), "the expression is longer than the limit of 256 characters"},
	} {
		e, err := s.Operator(test.op).Resolve(nil, test.text)
		got := fmt.Sprint(err)
		if err == nil {
			got = describe(e)
		}
		if got != test.want {
			t.Errorf("%s, %.30s: got %s, want %s", test.op, test.text, got, test.want)
		}
	}
}

func TestEveryBuiltinLimitAndShapeResolves(t *testing.T) {
	for _, op := range builtin(t).Operators {
		for _, arg := range op.Arguments {
			if _, err := op.Dimensions(arg); err != nil {
				t.Errorf("%s: %v", arg.Pos, err)
			}
			for _, limit := range arg.Limits {
				if e, err := op.Resolve(arg, limit.Value); err != nil || e.BareList {
					t.Errorf("%s: %s: %v", limit.Pos, limit, err)
				}
			}
		}
	}
}
