package mlirtext

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/tosagen/tosagen/internal/dev/testenv"
	"github.com/tosagen/tosagen/internal/model/graph"
)

func forms(t testing.TB) string { return testenv.ReadFile(t, "testdata/forms.mlir") }

// function puts operations into a function whose inputs are v0 and v1. T stands for the type of %x.
func function(operations string) string {
	return "!T = tensor<2xf32>\nfunc.func @f(%x: !T, %c: tensor<i1>) {\n" + operations + "\nreturn\n}\n"
}

const functionDump = "graph f (v0:fp32_t[2] v1:bool_t[])\n"

// A snippet is some operations, and their dump.
type snippet struct{ name, text, want string }

func wantSnippets(t *testing.T, snippets []snippet) {
	for _, s := range snippets {
		t.Run(s.name, func(t *testing.T) {
			lines := strings.Split(strings.ReplaceAll(s.want, "\t", ""), "\n")
			wantDump(t, function(s.text), functionDump+"  "+strings.Join(lines, "\n  "))
		})
	}
}

func TestForms(t *testing.T) {
	wantDump(t, forms(t), testenv.ReadFile(t, "testdata/forms.txt"))
}

func TestEveryReleaseSpellsAttributes(t *testing.T) {
	for _, operation := range []string{
		`tosa.max_pool2d %x {kernel = array<i64: 2, 3>, nan_mode = "IGNORE"}`,
		`tosa.max_pool2d %x {kernel = array<i64: 2, 3>, nan_mode = IGNORE}`,
		`tosa.max_pool2d %x kernel([2, 3]) nan_mode<IGNORE> {note.unit}`,
		`tosa.max_pool2d %x kernel([2, 3]) nan_mode<"IGNORE">`,
		`tosa.max_pool2d %x <{kernel = [2 : i64, 3], nan_mode = #tosa.nan_mode<IGNORE> : i32}>`,
		`"tosa.max_pool2d" (%x) <{kernel = array<i64: 2, 3>}> {"nan_mode" = #tosa<nan_mode<IGNORE>>}`,
		"tosa.max_pool2d // why\n%x{kernel=array < i32 : 0x2,3 >,nan_mode=#tosa.nan_mode<IGNORE>,a.b=#c<[\">\"]>}",
	} {
		wantDump(t, function("%0 = "+operation+" : (!T) -> (tensor< 2 x f32 >)"),
			functionDump+`  MAX_POOL2D (v0) kernel=[2,3] nan_mode="IGNORE" -> (v2:fp32_t[2])`)
	}
}

func TestSyntax(t *testing.T) {
	wantSnippets(t, []snippet{
		{"attributes that stand alone", `
			%0 = tosa.const values(dense<[1, 2]> : tensor<2xi8>) : () -> tensor<2xi8>
			%1 = tosa.clamp %0 min_val(-128 : i8) max_val(5 : i8) : (tensor<2xi8>) -> tensor<2xi8>
			%2 = tosa.conv3d %x, %x, %x, %x, %x acc_type(f16) local_bound(true) : (!T, !T, !T, !T, !T) -> !T
			%3 = tosa.custom %x operator_name("a\n") axis(-1) : (!T) -> !T`,
			`CONST () values=i8_t[2]{1,2} -> (v2:i8_t[2])
			CLAMP (v2) max_val=5:i8_t min_val=-128:i8_t nan_mode="PROPAGATE" -> (v3:i8_t[2])
			CONV3D (v0 v0 v0 v0 v0) acc_type=fp16_t local_bound=true -> (v4:fp32_t[2])
			CUSTOM (v0) axis=-1 operator_name="a\n" -> (v5:fp32_t[2])`},
		{"results", `
			%re, %im = tosa.rfft2d %x : (!T) -> (!T, !T)
			%both:2 = tosa.fft2d %im, %re {inverse = 1 : i1} : (!T, !T) -> (!T, !T)
			tosa.cast %both#1 : (!T) -> !T
			tosa.new_operator %both, %both#2 : (!T, !T) -> ()`,
			`RFFT2D (v0) local_bound=false -> (v2:fp32_t[2] v3:fp32_t[2])
			FFT2D (v3 v2) inverse=true local_bound=false -> (v4:fp32_t[2] v5:fp32_t[2])
			CAST (v5) input_unsigned=false -> (v6:fp32_t[2])
			NEW_OPERATOR (v4 v7?:fp32_t[2]) -> ()`},
		{"attributes of no use", `
			tosa.abs %x {a = [[1], "b"], b = {c = 1}, c = unit, d, e = array<f32: 1.0>,
				f = #tosa.conv_quant<input_zp = 1>,
				g = affine_set<(d) : (d >= 0, d <= 5)>, h = 99999999999999999999 : i128, i = array<i64>} : (!T) -> !T`,
			`ABS (v0) a=opaque b=opaque c=opaque d=opaque e=opaque f=opaque g=opaque h=opaque i=[] -> (v2:fp32_t[2])`},
		{"leftovers of the old dialect", `
			%0 = tosa.mul %x, %x, %x {shift = 0 : i8} : (!T, !T, !T) -> !T
			%1 = tosa.mul %x, %x : (!T, !T) -> !T`,
			`MUL (v0 v0 v0) shift=0:i8_t -> (v2:fp32_t[2])
			MUL (v0 v0) -> (v3:fp32_t[2])`},
		{"a shape of no length", `
			%0 = tosa.const_shape {values = dense<1> : tensor<1xindex>} : () -> !tosa.shape<0>
			%1 = tosa.const_shape {values = dense<1> : tensor<1xindex>} : () -> !tosa.shape<1>`,
			`CONST_SHAPE () values=index[0]{} -> (v2:shape_t[0])
			CONST_SHAPE () values=index[1]{all 1} -> (v3:shape_t[1])`},
		{"an operation after the end", "return\ntosa.abs %x : (!T) -> ()\n^next:",
			"ABS (v0) -> ()\n  fault: it stands after the end of its graph"},
		{"cond_if of MLIR 21", `
			%0 = tosa.cond_if %c -> (!T) { tosa.yield %x : !T } else { tosa.yield %x : !T }
			tosa.cond_if %c {
			} else {
			}`,
			`COND_IF (v1) -> (v2:fp32_t[2])
			  graph ()
			    gives (v0)
			  graph ()
			    gives (v0)
			COND_IF (v1) -> ()
			  graph ()
			  graph ()`},
		{"cond_if with no results", "tosa.cond_if %c : tensor<i1> -> () {\ntosa.yield  : \n} else { tosa.yield }",
			`COND_IF (v1) -> ()
			  graph ()
			  graph ()`},
		{"variables in generic form", `
			"tosa.variable"() <{name = "a", type = i32, var_shape = dense<2> : tensor<3xindex>}> : () -> ()
			"tosa.variable"() <{sym_name = "b", type = f32, var_shape = dense<[-1, 4]> : tensor<2xindex>}> : () -> ()
			"tosa.variable"() <{sym_name = "c", type = i1, var_shape = dense<> : tensor<0xindex>}> : () -> ()
			%0 = "tosa.variable_read"() {name = @a} : () -> !T`,
			`VARIABLE () name="a" type=i32_t var_shape=[2,2,2] -> ()
			VARIABLE () name="b" type=fp32_t var_shape=[?,4] -> ()
			VARIABLE () name="c" type=bool_t var_shape=[] -> ()
			VARIABLE_READ () name="a" -> (v2:fp32_t[2])`},
	})
}

func TestTypes(t *testing.T) {
	for written, want := range map[string]string{
		"tensor<0x0xbf16>":                          "bf16_t[0,0]",
		"tensor<?x*xf8E5M2>":                        "",
		"tensor<*xf6E2M3FN>":                        "fp6e2m3_t[*]",
		"tensor<f6E3M2FN, #a.b<(d) -> (d)>>":        "fp6e3m2_t[]",
		"tensor<2x!tosa.mxint8>":                    "mxint8_t[2]",
		"tensor<2xi64>":                             "i64_t[2]",
		"tensor<2xui16>":                            "ui16[2](unsigned)",
		"tensor<2xsi8>":                             "si8[2](other)",
		"tensor<2xi7>":                              "i7_t[2]",
		"tensor<2xf64>":                             "fp64_t[2]",
		"tensor<2xf8E4M3FNUZ>":                      "fp8e4m3fnuz_t[2]",
		"tensor<2xf8E4M3>":                          "f8E4M3[2](other)",
		"tensor<2xf8E3M4>":                          "fp8e3m4_t[2]",
		"tensor<2x!tosa.mxint4>":                    "mxint4_t[2]",
		"tensor<2xcomplex<f32>>":                    "complex<f32>[2](other)",
		"tensor<2x!quant.uniform<u8<1:9>:f32, 1.>>": "!quant.uniform<u8>[2](quantized)",
		"!tosa.shape<0>":                            "shape_t[0]",
		"!tosa<shape<3>>":                           "shape_t[3]",
		"memref<?xf32, strided<[1]>>":               "memref<?xf32, strided<[1]>>(other)",
		"i32":                                       "i32(other)",

		"tensor<32x!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f4E2M1FN>>":            "bs32_fp8ue8m0_fp4e2m1_t[32]",
		"tensor<32x!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:!tosa.mxint8, {2.0}>>": "bs32_fp8ue8m0_mxint8_t[32]",
	} {
		// Twice, since the second may come from the cache.
		text := fmt.Sprintf("func.func @f(%%a: %s, %%b: %[1]s) { return }", written)
		if want == "" {
			wantRefusal(t, text, `needs a type here, but has "*"`)
		} else {
			wantDump(t, text, fmt.Sprintf("graph f (v0:%s v1:%[1]s)", want))
		}
	}
}

func TestConstants(t *testing.T) {
	const resources = `{-# external_resources: {a: {b: true}}, dialect_resources: {other: {two: "x"},
		builtin: {two: "0x080000000102", "a b": "0x01000000F1"}} #-}`
	list := func(count int, separator string) string { return "[" + strings.Repeat("-1"+separator, count-1) + "2]" }
	kept := func(count int) string { return "{" + strings.Repeat("-1,", count-1) + "2}" }
	for written, want := range map[string]string{
		"dense<> : tensor<0x3xi8>":                          "i8_t[0,3]{}",
		"dense<[[], []]> : tensor<2x0xi8>":                  "i8_t[2,0]{}",
		"dense<[255, -128, 0x80]> : tensor<3xi8>":           "i8_t[3]{-1,-128,-128}",
		"dense<[255, 0]> : tensor<2xui8>":                   "ui8[2]{255,0}",
		"dense<[1, -0.0, 2., 1e3]> : tensor<4xf32>":         "fp32_t[4]{1,-0,2,1000}",
		"dense<-9223372036854775808> : tensor<i64>":         "i64_t[]{all -9223372036854775808}",
		"dense<[1, 2]> : tensor<3xi8>":                      "i8_t[3]{2 of 3 elements}",
		"dense<[1]> : tensor<3xi8>":                         "i8_t[3]{1 of 3 elements}",
		"dense<[[1, 2], [3]]> : tensor<2x2xi8>":             "i8_t[2,2]{3 of 4 elements}",
		"dense<[(1, 2)]> : tensor<1xcomplex<i8>>":           "complex<i8>[1]{}",
		`dense<["0x00", "0x7F"]> : tensor<2x!tosa.mxint8>`:  "mxint8_t[2]{}",
		`dense<"0x007f"> : tensor<2x!tosa.mxint8>`:          "mxint8_t[2]{0,127}",
		"dense<tensor<2x!tosa.mxint8> : [1 : i8, -2 : i8]>": "mxint8_t[2]{1,-2}",
		`dense<"0x003C"> : tensor<999xf16>`:                 "fp16_t[999]{all 1}",
		`dense<"0x010203"> : tensor<2xi16>`:                 "i16_t[2]{3 of 4 bytes}",
		`dense<"0x02"> : tensor<3xi1>`:                      "bool_t[3]{0,1,0}",
		`dense<"0x000100"> : tensor<3xi1>`:                  "bool_t[3]{0,1,0}",
		`dense<"0xFF"> : tensor<19xi1>`:                     "bool_t[19]{all 1}",
		"dense_resource<two> : tensor<2xi8>":                "i8_t[2]{1,2}",
		"dense_resource<two> : tensor<2xi16>":               "i16_t[2]{2 of 4 bytes}",
		`dense_resource<"a b"> : tensor<2xi4>`:              "i4_t[2]{1,-1}",
		"dense_resource<gone> : tensor<2xi8>":               "i8_t[2]{elided}",
		"sparse<[[0]], [1]> : tensor<2xi8>":                 "i8_t[2]{elided}",
		`#flow.parameter.named<"a"::"b"> : tensor<2xi8>`:    "i8_t[2]{elided}",

		"dense<[" + list(256, ", ") + "]> : tensor<1x256xi8>":               "i8_t[1,256]" + kept(256),
		"dense<[" + list(257, ", ") + "]> : tensor<1x257xi8>":               "i8_t[1,257]" + kept(257),
		"dense<[" + list(257, ", ") + "]> : tensor<1x257xf32>":              "fp32_t[1,257]{}",
		`dense<"0x` + strings.Repeat("FF", 300) + `"> : tensor<2x150xi8>`:   "i8_t[2,150]{}",
		"dense<" + list(257, ", ") + "> : tensor<257xf32>":                  "fp32_t[257]{}",
		"dense<" + list(8192, ", ") + "> : tensor<8192xi8>":                 "i8_t[8192]" + kept(8192),
		"dense<" + list(8193, ", ") + "> : tensor<8193xi8>":                 "i8_t[8193]{}",
		`dense<"0x` + strings.Repeat("FF", 8191) + `02"> : tensor<8192xi8>`: "i8_t[8192]" + kept(8192),
		`dense<"0x` + strings.Repeat("FF", 8192) + `02"> : tensor<8193xi8>`: "i8_t[8193]{}",
		"dense<" + list(50000, ", ") + "> : tensor<50001xi8>":               "i8_t[50001]{50000 of 50001 elements}",
		"dense<" + list(50000, " ,\n") + "> : tensor<50001xi8>":             "i8_t[50001]{50000 of 50001 elements}",
	} {
		model := mustRead(t, `"tosa.const"() {values = `+written+"} : () -> tensor<i8>\n"+resources)
		if got := spell(model.Globals[0].Attributes[0]); got != want {
			t.Errorf("%.80s is %s; want %s", written, got, want)
		}
	}
}

func TestNames(t *testing.T) {
	wantSnippets(t, []snippet{
		{"used before its definition", "%0 = tosa.abs %1 : (!T) -> !T\n%1 = tosa.abs %x : (!T) -> !T",
			"ABS (v2?:fp32_t[2]) -> (v3:fp32_t[2])\nABS (v0) -> (v2)"},
		{"defined twice", "%0 = tosa.abs %x : (!T) -> !T\n%0 = tosa.abs %x : (!T) -> !T",
			"ABS (v0) -> (v2:fp32_t[2])\nABS (v0) -> (v2)"},
		{"numbers are only names", "%01 = tosa.abs %x : (!T) -> !T\n%9999999999 = tosa.add %1, %01 : (!T, !T) -> !T",
			"ABS (v0) -> (v2:fp32_t[2])\nADD (v3?:fp32_t[2] v2) -> (v4:fp32_t[2])"},
		{"used with another type", "%0 = tosa.abs %x : (tensor<3xf32>) -> !T",
			"ABS (v0) -> (v2:fp32_t[2])\n  fault: %x is used as fp32_t[3], but defined as fp32_t[2]"},
		{"a region's names end with it", `
			tosa.cond_if %c { %x = tosa.abs %x : (!T) -> !T  %0 = tosa.abs %x : (!T) -> !T }
			tosa.add %x, %0 : (!T, !T) -> !T`,
			`COND_IF (v1) -> ()
			  graph ()
			    ABS (v0) -> (v2:fp32_t[2])
			    ABS (v2) -> (v3:fp32_t[2])
			ADD (v0 v4?:fp32_t[2]) -> (v5:fp32_t[2])`},
	})
}

func TestFunctionFaults(t *testing.T) {
	for text, want := range map[string]string{
		"-> tensor<i8> { return %a : tensor<i1> }": "its output %a is bool_t[], but its signature has i8_t[]",
		"-> tensor<i1> { return }":                 "its number of outputs is 0, but its signature has 1",
		"{ return\nreturn }":                       "it ends a second time on line 2",
		"{ tosa.yield }":                           "tosa.yield on line 1 cannot end it",
		"{ }":                                      "it does not end with a return",
		"{ other.return }":                         "",
		"{ cf.br ^b(%a : tensor<i1>)\n^b(%b: tensor<i1>): return }": "",
	} {
		model := mustRead(t, "func.func @f(%a: tensor<i1>) "+text)
		if got := strings.Join(model.Graphs[0].Faults, "; "); got != want {
			t.Errorf("%s has the faults %q; want %q", text, got, want)
		}
	}
}

func TestModulesKeepTheirVariables(t *testing.T) {
	wantDump(t, "module { tosa.variable @v : tensor<i8> }\nmodule { tosa.variable_read @v : tensor<i8> }", `
		VARIABLE () name="v" type=i8_t var_shape=[] -> ()
		VARIABLE_READ () name="v (of the module at 2:1)" -> (v0:i8_t[])`)
}

// Tests of MLIR stand in one file, and each may define the same names.
func TestAliasesAndResourcesDefinedAgain(t *testing.T) {
	const part = `
		!e = %s
		#v = %d
		tosa.const {values = dense_resource<r> : tensor<1xi8>} : () -> tensor<1x!e>
		tosa.a {v = #v} : () -> ()
		{-# dialect_resources: {builtin: {r: "0x010000000%[2]d"}} #-}`
	wantDump(t, fmt.Sprintf(part, "i8", 1)+fmt.Sprintf(part, "i4", 2), `
		CONST () values=i8_t[1]{all 1} -> (v0:i8_t[1])
		A () v=1 -> ()
		CONST () values=i8_t[1]{all 2} -> (v1:i4_t[1])
		A () v=2 -> ()`)
}

func TestPlacesAndNames(t *testing.T) {
	const target = "#tosa.target_env<level = 8k, profiles = [none]>"
	model := mustRead(t, "\uFEFFmodule attributes {tosa.target_env = "+target+"} {\r\n"+
		"\tfunc.func @f() {\r  %r:2 = \"tosa.a\"() ({\n}) : () -> (i1, i1)\nreturn } }")
	operation := model.Graphs[0].Operations[0]
	got := []graph.Place{model.TargetPlace, model.Graphs[0].Place, operation.Place, operation.Graphs[0].Place}
	want := []graph.Place{{Line: 1, Column: 38}, {Line: 2, Column: 2}, {Line: 3, Column: 10}, {Line: 3, Column: 22}}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("the places differ (-want +got):\n%s", diff)
	}
	if name := operation.Results[1].Name; name != "%r#1" || model.Target != "TOSA-1.0+8k" {
		t.Errorf("the second result is %s, and the target %s", name, model.Target)
	}
}

func TestSavedAndPipedInAnyWay(t *testing.T) {
	text := forms(t)
	want := mustRead(t, text)
	// With text to come and one byte to each read, the window moves under every token.
	padded := text + strings.Repeat(" ", 2*lookahead)
	for name, source := range map[string]io.Reader{
		"byte order mark": strings.NewReader("\uFEFF" + text),
		"CRLF":            strings.NewReader(strings.ReplaceAll(text, "\n", "\r\n")),
		"CR":              strings.NewReader(strings.ReplaceAll(text, "\n", "\r")),
		"no last newline": strings.NewReader(strings.TrimSpace(text)),
		"long comment":    strings.NewReader("//" + strings.Repeat("é", bufferSize) + text),
		"byte by byte":    iotest.OneByteReader(strings.NewReader(strings.ReplaceAll(padded, "\n", "\r\n"))),
		"EOF with data":   iotest.DataErrReader(strings.NewReader(padded)),
	} {
		got, err := readFirst(source)
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if diff := cmp.Diff(want, got, cmpopts.EquateNaNs()); diff != "" {
			t.Errorf("%s: the model differs (-want +got):\n%s", name, diff)
		}
	}
}

func TestErrorOfTheSource(t *testing.T) {
	broken := errors.New("the disk failed")
	if _, err := readFirst(io.MultiReader(strings.NewReader(forms(t)), iotest.ErrReader(broken))); !errors.Is(err, broken) {
		t.Errorf("the error is %v", err)
	}
}

func TestLayerNames(t *testing.T) {
	const aliases = `
		#file = loc("f.py":1:2)
		#named = loc("a"(#file))
		#both = loc(fused[#named, #later])
		#later = loc("b")
		#circle = loc(fused[#circle, "c"])`
	for written, want := range map[string]string{
		`unknown`:                           "",
		`"f.py":1:2 to 3:4`:                 "",
		`#file`:                             "",
		`#npu.place<"x">`:                   "",
		`"a/b"`:                             "a/b",
		`"outer"("inner"("f.py":1:2))`:      "outer",
		`"Conv2D:"("inner")`:                "inner",
		`#named`:                            "a",
		`#both`:                             "a; b",
		`#circle`:                           "c",
		`fused<{k = [1]}>["a", #named]`:     "a",
		`fused["a", "b", "c", "d", "e"]`:    "a; b; c; d",
		`fused[]`:                           "",
		`callsite(#later at #named)`:        "b",
		`callsite("f.py":1:2 at #named)`:    "a",
		`callsite(unknown at fused[#both])`: "a; b",
	} {
		model := mustRead(t, `"tosa.a"() : () -> () loc(`+written+")"+aliases)
		if got := model.Globals[0].Place.Layer; got != want {
			t.Errorf("loc(%s) names %q; want %q", written, got, want)
		}
	}
}
