package model

import (
	"encoding/binary"
	"fmt"
	"strings"
	"testing"

	"github.com/tosagen/tosagen/internal/model/graph"
	"github.com/tosagen/tosagen/spec"
)

// gatherForms returns a GATHER from 4 rows in each form that holds data. Its two rows of indices are 0, but the last.
func gatherForms(width int, last uint32) map[string]string {
	data := binary.LittleEndian.AppendUint32(make([]byte, 4*(2*width-1)), last)
	mlir := func(values, end string) string {
		return fmt.Sprintf(`!V = tensor<2x4x1xf32> !I = tensor<2x%dxi32>
			func.func @f(%%v: !V) {
			%%i = "tosa.const"() {values = %s : !I} : () -> !I
			%%0 = tosa.gather %%v, %%i : (!V, !I) -> tensor<2x%[1]dx1xf32>
			return } %[3]s`, width, values, end)
	}
	resource := fmt.Sprintf(`{-# dialect_resources: {builtin: {r: "0x04000000%x"}} #-}`, data)
	zeros := strings.Repeat("0, ", width-1)
	return map[string]string{
		"a list":     mlir(fmt.Sprintf("dense<[[%s0], [%[1]s%d]]>", zeros, last), ""),
		"hex":        mlir(fmt.Sprintf(`dense<"0x%x">`, data), ""),
		"a resource": mlir("dense_resource<r>", resource),
		"JSON": fmt.Sprintf(`{version: {_major: 1, _minor: 1}, regions: [{blocks: [{inputs: ["v"],
			tensors: [{name: "v", type: FP32, shape: [2, 4, 1]}, {name: "o", type: FP32, shape: [2, %d, 1]},
				{name: "i", type: INT32, shape: [2, %[1]d], data: %s}],
			operators: [{op: CONST, outputs: ["i"]}, {op: GATHER, inputs: ["v", "i"], outputs: ["o"]}]}]}]}`,
			width, strings.ReplaceAll(fmt.Sprintf("%d", data), " ", ",")),
	}
}

func TestConstantIndicesAreCheckedOrAreAGap(t *testing.T) {
	c := newCourt(t, spec.BuiltinName)
	for _, row := range []struct {
		width int
		last  uint32
		want  string
	}{
		{3, 3, "yes: 2 operations."},
		{3, 4, "GATHER indices: condition"},
		{graph.MaxVector / 2, 3, "yes: 2 operations."},
		{graph.MaxVector / 2, 4, "GATHER indices: condition"},
		{graph.MaxVector/2 + 1, 4, "not checked: the rules on numbers that are elided or too many, in 1 operation"},
	} {
		for form, model := range gatherForms(row.width, row.last) {
			if got := text(c.try(model, "")); !strings.Contains(got, row.want) {
				t.Errorf("%d indices as %s, the last %d, give no %q, but\n%s",
					2*row.width, form, row.last, row.want, got)
			}
		}
	}
}

func TestALongListGetsItsAnswer(t *testing.T) {
	const count = 10_000
	operands, types := strings.Repeat(", %x", count-1), strings.Repeat(", !T", count-1)
	model := "!T = tensor<2x?xi8> func.func @f(%x: !T) { %0 = tosa.concat %x" + operands +
		" {axis = 0 : i32} : (!T" + types + ") -> tensor<*xi8> return }"
	got := text(newCourt(t, spec.BuiltinName).try(model, ""))
	if !strings.Contains(got, "10000 exceeds MAX_TENSOR_LIST") {
		t.Error(got)
	}
}
