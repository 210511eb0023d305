//go:build mlir

package mlirproof

import (
	"cmp"
	"strings"
	"testing"

	"github.com/tosagen/tosagen/internal/dev/testenv"
)

// graphDifference is a whole graph on which validate and MLIR 22 disagree, with a twin on which they agree.
type graphDifference struct {
	place        string // as in difference
	module, twin string
	target       string // if it is not the usual one
	isLegal      bool   // for validate
	mlirSays     string // if MLIR is the one that refuses
}

func function(parameters, body string) string {
	return "func.func @main(" + parameters + ") {\n" + body + "\nreturn\n}\n"
}

// nested returns so many COND_IFs inside each other.
func nested(depth int) string {
	operation := ""
	for level := depth; level > 0; level-- {
		own, inner := "%c"+strings.Repeat("i", level-1), "%c"+strings.Repeat("i", level)
		branch := func(body string) string { return "{\n^bb0(" + inner + ": tensor<i1>):\n" + body + yield + "}" }
		operation = `"tosa.cond_if"(` + own + ", " + own + ") (" + branch(operation) + ", " + branch("") +
			") : (tensor<i1>, tensor<i1>) -> ()\n"
	}
	return function("%c: tensor<i1>", operation)
}

const (
	yield     = `"tosa.yield"() : () -> ()` + "\n"
	constant  = `%one = "tosa.const"() <{values = dense<1.0> : tensor<2xf32>}> : () -> tensor<2xf32>` + "\n"
	magnitude = "%0 = tosa.abs %one : (tensor<2xf32>) -> tensor<2xf32>\n"
)

func branching(before, inside string) string {
	return function("%c: tensor<i1>",
		before+`"tosa.cond_if"(%c) ({`+"\n"+inside+magnitude+yield+"}, {"+yield+"}) : (tensor<i1>) -> ()")
}

func absOf(shape string) string {
	tensor := "tensor<" + shape + "xf32>"
	return function("%x: "+tensor, "%0 = tosa.abs %x : ("+tensor+") -> "+tensor)
}

func emptyShape(values string) string {
	return function("", "%0 = tosa.const_shape {values = "+values+"} : () -> !tosa.shape<0>")
}

var graphDifferences = []graphDifference{
	{
		place: "COND_IF.tosac, WHILE_LOOP.tosac", module: nested(6), twin: nested(5),
		isLegal: true, mlirSays: "MAX_NESTING",
	},
	{
		place: "operators.adoc, Operator Graphs", module: branching(constant, ""), twin: branching("", constant),
		isLegal: true, mlirSays: "isolated from above",
	},
	{
		place: "introduction.adoc, Tensor Definitions", module: absOf("?"), twin: absOf("2"), target: "TOSA-1.0+FP+8k",
		isLegal: true, mlirSays: "cannot be dynamic",
	},
	{
		place: "tosa.xml, <rank>", module: absOf("*"), twin: absOf("?"),
		isLegal: true, mlirSays: "unranked",
	},
	{
		place:  "introduction.adoc, Supported Number Formats",
		module: function("%unused: tensor<2xf64>", constant), twin: function("%unused: tensor<2xf32>", constant),
	},
}

func TestWholeGraphsAgainstMLIR(t *testing.T) {
	t.Parallel()
	p, opt := load(t, "builtin"), testenv.Program(t, "mlir-opt-22")
	v := newValidator(t, p)
	both := func(module, on string) (isLegal bool, theirs string) {
		target := parseTargets(t, p.Spec, cmp.Or(on, "TOSA-1.1+INT+FP+controlflow+variable+shape+8k"))[0]
		theirs = answers(t, opt, strictValidation(target), []string{module})[0].firstError()
		return v.violations(t, module, target) == nil, theirs
	}
	for _, d := range graphDifferences {
		isLegal, theirs := both(d.module, d.target)
		if isLegal != d.isLegal || (theirs == "") == isLegal || !strings.Contains(theirs, d.mlirSays) {
			t.Errorf("validate says %v, and MLIR %q, of\n%s", isLegal, theirs, d.module)
		}
		if isLegal, theirs := both(d.twin, d.target); !isLegal || theirs != "" {
			t.Errorf("validate says %v, and MLIR %q, of\n%s", isLegal, theirs, d.twin)
		}
	}
	// Here both depart from the letter of the specification, or keep to it, alike.
	for module, want := range map[string]bool{
		nested(7): false,
		"tosa.variable @v : tensor<1x1x1x1x1x1x1xf32>\n":                                                       false,
		function("%x: tensor<2xf32>", "%0 = tosa.dim %x {axis = 0 : i32} : (tensor<2xf32>) -> !tosa.shape<1>"): true,
		emptyShape("dense<1> : tensor<1xindex>"):                                                               true,
	} {
		if isLegal, theirs := both(module, ""); isLegal != want || (theirs == "") != want {
			t.Errorf("validate says %v, and MLIR %q, of\n%s", isLegal, theirs, module)
		}
	}
}
