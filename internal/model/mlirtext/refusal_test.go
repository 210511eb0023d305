package mlirtext

import (
	"errors"
	"strings"
	"testing"

	"github.com/tosagen/tosagen/internal/model/graph"
)

func wantRefusal(t *testing.T, text, want string) {
	t.Helper()
	_, err := readFirst(strings.NewReader(text))
	var refusal *graph.Error
	if !errors.As(err, &refusal) || !strings.Contains(err.Error(), want) {
		t.Errorf("%.200q\ngives %v; want %s", text, err, want)
	}
}

func constant(values string) string {
	return function(`%0 = "tosa.const"() {values = ` + values + "} : () -> !T")
}

func TestCorruptText(t *testing.T) {
	const target = "module attributes {tosa.target_env = #tosa.target_env<"
	for _, c := range []struct{ text, want string }{
		{"Dear reader, this is prose.", `1:1: MLIR text needs an operation here, but has "Dear"`},
		{"hello\n", `1:1: MLIR text needs an operation here, but has "hello"`},
		{function(`"a.\1B"() : () -> ()`), `"a.\x1b" is no name of an operation`},
		{"<?xml version", `1:1: MLIR text needs an operation here, but has "<"`},
		{"module {\x00}", "1:9: the byte 0x00 is not text"},
		{function("%0 =\u00a0tosa.abs"), `3:5: MLIR text needs an operation here, but has "\u00a0"`},
		{function("%0 = tosa.abs %x -> !T"), `3:18: MLIR text needs ":" here, but has "-"`},
		{function("%0 = tosa.abs %x : (!T) -> !U"), "3:28: the alias !U is used before it is defined"},
		{function("%0 = tosa.abs %x : (!T) -> tensor<2xfloat>"), `3:37: MLIR has no type "float"`},
		{function("%0 = tosa.abs %x : (!T) -> tensor<99999999999999999999xi8>"), "a dimension does not fit"},
		{function("%0 = tosa.abs %x : (!T, !T) -> !T"), "3:6: the numbers of operands (1) and of their types (2)"},
		{function("%0:2 = tosa.abs %x : (!T) -> !T"), "the numbers of results (2) and of their types (1)"},
		{function("%0:0 = tosa.abs %x : (!T) -> ()"), "a name cannot stand for 0 results"},
		{function("%0:999999 = a.b"), "more values than its text can describe"},
		{function("tosa.abs %x {a = 1, a = 2} : (!T) -> !T"), `the attribute "a" twice`},
		{function("tosa.abs %x {a = \"open\n\"} : (!T) -> !T"), "3:23: the line ends inside a string"},
		{function(`tosa.abs %x {a = "\q"} : (!T) -> !T`), "unknown escape"},
		{function("tosa.variable @v = 1"), "initial value must be a tensor"},
		{function("a.b (]"), `needs ")" here, but has "]"`},
		{function("a.b )"), `")" closes nothing`},
		{"return\nmodule {}", "func.return stands outside every function"},
		{constant("#weights"), "the alias #weights is used before it is defined"},
		{constant("dense<256> : tensor<i8>"), "does not fit its type, i8_t"},
		{constant("dense<-129> : tensor<i8>"), "does not fit its type, i8_t"},
		{constant("dense<-1> : tensor<ui8>"), "does not fit its type, ui8"},
		{constant("dense<1.5> : tensor<i8>"), "does not fit its type, i8_t"},
		{constant("dense<0x10000> : tensor<f16>"), "does not fit its type, fp16_t"},
		{constant("dense<99999999999999999999> : tensor<i8>"), "does not fit its type, i8_t"},
		{constant(`dense<["one"]> : tensor<1xi8>`), "does not fit its type, i8_t"},
		{constant("dense<true> : tensor<i8>"), "does not fit its type, i8_t"},
		{constant("dense<false> : tensor<f32>"), "does not fit its type, fp32_t"},
		{constant("dense<[[1], [2]]> : tensor<1x2xi8>"), "have the shape [2 1], but their type has [1 2]"},
		{constant("dense<[1, 2,]> : tensor<2xi8>"), "needs a number"},
		{constant("dense<[[1], [2, 3, 4]]> : tensor<2x2xi8>"), "differ in length or depth"},
		{constant("dense<[[1], 2]> : tensor<2x1xi8>"), "differ in length or depth"},
		{constant(`dense<"0x123"> : tensor<2xi8>`), "odd number of hex digits"},
		{constant(`dense<"0x12G4"> : tensor<2xi8>`), "3:42: the data of this constant has something other"},
		{`{-# dialect_resources: {builtin: {r: "0x01"}} #-} module {}`, "lacks the 4 bytes"},
		{"module {} loc(#loc1)\n#loc = loc(unknown)\n", "1:15: the location #loc1 is never defined"},
		{"module attributes {tosa.target_env = 1} {}", "is not written as #tosa.target_env"},
		{target + "speed = 1>} {}", `the unknown part "speed"`},
		{target + "level = none>} {}\n" + target + `level = "8k">} {}`, "another target than the one on line 1"},
	} {
		wantRefusal(t, c.text, c.want)
	}
}

func TestDialectBeforeOnePointZero(t *testing.T) {
	for operation, evidence := range map[string]string{
		`"tosa.const"() {value = dense<1.0> : !T} : () -> !T`: `tosa.const with the attribute "value" is the form`,
		"tosa.tile %x {multiples = [2]} : (!T) -> !T":         `tosa.tile with the attribute "multiples" is the form`,
		"tosa.mul %x, %x {shift = 0 : i8} : (!T, !T) -> !T":   `tosa.mul with the attribute "shift" is the form`,
		"tosa.conv2d %x, %x, %x : (!T, !T, !T) -> !T":         "tosa.conv2d with 3 operands is the form",
		"tosa.pad %x, %x : (!T, !T) -> !T":                    "tosa.pad with 2 operands is the form",
		"tosa.negate %x : (!T) -> !T":                         "tosa.negate with 1 operand is the form",
		"tosa.variable.read @v : !T":                          "tosa.variable.read is an operation",
	} {
		wantRefusal(t, function(operation), "3:1: "+evidence+" of the dialect before TOSA 1.0; export the model again")
	}
}

// A file may be cut at any byte. Only the resources can go unnoticed, since MLIR elides them by leaving them out.
func TestCutAnywhere(t *testing.T) {
	text := strings.TrimSpace(forms(t))
	moduleEnd := strings.LastIndex(text, "\n"+resourcesStart)
	for length := strings.Index(text, "\nmodule") + 2; length < len(text) && !t.Failed(); length++ {
		if length != moduleEnd && length != moduleEnd+1 {
			wantRefusal(t, text[:length], "the file was cut short; copy or export it again")
		}
	}
	for _, text := range []string{"func.fu", "func.func @f() -> i1", "module {} lo", "#a = loc(\"b\":1"} {
		wantRefusal(t, text, "the file was cut short")
	}
}

func TestLimits(t *testing.T) {
	nest := func(depth int, opening, middle, closing string) string {
		return strings.Repeat(opening, depth) + middle + strings.Repeat(closing, depth)
	}
	regions := func(depth int) string {
		return "module {" + function(nest(depth, "tosa.cond_if %c {", "tosa.abs %x : (tensor<2xf32>) -> ()", "}")) + "}"
	}
	inline := strings.NewReplacer("!T = tensor<2xf32>", "", "!T", "tensor<2xf32>").Replace
	ranked := func(rank int) string { return "tensor<" + strings.Repeat("1x", rank) + "i8>" }
	mustRead(t, inline(regions(graph.MaxNesting)))
	mustRead(t, constant("dense<"+nest(graph.MaxRank, "[", "1", "]")+"> : "+ranked(graph.MaxRank)))

	const many = 1 << 20
	var attributes strings.Builder
	for i := range maxAttributes + 1 {
		attributes.WriteString(" " + strings.Repeat("a", i+1) + "(1)")
	}
	for _, c := range []struct{ text, want string }{
		{inline(regions(graph.MaxNesting + 1)), "nest deeper than the limit of 1000"},
		{nest(many, "module {", "", "}"), "nest deeper than the limit of 1000"},
		{"!a = " + nest(many, "tensor<", "i8", ">"), "nest deeper than the limit of 1000"},
		{"!a = " + nest(many, "(", "", ") -> ()"), "nest deeper than the limit of 1000"},
		{"a.b " + nest(many, "[", "", "]"), "nest deeper than the limit of 1000"},
		{"#a = " + nest(many, "[", "", "]"), "brackets nest deeper than the limit of 2000"},
		{"#a = dense<" + nest(many, "[", "", "]"), "brackets nest deeper than the limit of 2000"},
		{"!a = " + ranked(graph.MaxRank+1), "more dimensions than the limit of 1000"},
		{"%" + strings.Repeat("a", many) + " = a.b", "longer than the limit of 4095 bytes"},
		{function("tosa.abs %x" + attributes.String()), "more attributes than the limit of 100"},
		{strings.Repeat("module {}\n", graph.MaxOperations+1), "1000001:1: the file has more operations"},
	} {
		wantRefusal(t, c.text, c.want)
	}
}
