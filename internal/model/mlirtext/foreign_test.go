package mlirtext

import (
	"fmt"
	"strings"
	"testing"
)

// Whatever a foreign operation looks like, it is one operation, it defines its result, and the next one is read.
func TestForeignOperationsEnd(t *testing.T) {
	for _, operation := range []string{
		"a.b",
		"a.b %x : !T to tensor<?xf32>",
		"a.b %x,\n%c\n: !T,\ntensor<i1>\n-> !T",
		"a.b\nins(%x : !T)\nouts(%x : !T) -> !T",
		"a.b %x {k = {l = [1, 2]}, unit} : !T{%c}",
		"a.b {c.d} {} {c.d = \"} tosa.abs\"} {k: 1} // tosa.abs }",
		"a.b %x < %x, 1 > 2 -> 3",
		"a.b #c.d<tosa.abs, (d) -> (d)> @e::@f !g.h<\ni.j>",
		"a.b ^bb1(%x : !T),\n^bb2",
		"a.b\n^bb1(%x : !T)",
		"a.b kind =\nc.d",
		`a.b "tosa.abs"(%x : !T) loc(fused<"x">["a":1:2])`,
		`a.b wraps "c.d"(%x) : (!T) -> !T`,
		`"a.b"(%x)[^bb1] <[1]> {k = dense<"text"> : tensor<!c.d>} : (!T) -> !T`,
		"call @g(%x) : (!T) -> !T",
		"tosa.apply_scale %x, %x, %x {rounding_mode = SINGLE_ROUND} : (!T, !T, !T) -> !T",
	} {
		name := strings.Trim(strings.FieldsFunc(operation, func(r rune) bool { return r <= ' ' || r == '(' })[0], `"`)
		name = strings.Replace(name, "call", "func.call", 1)
		for next, want := range map[string]string{
			"\n%1 = tosa.abs %0 : (!T) -> !T":                     "ABS (v2:fp32_t[2]) -> (v3:fp32_t[2])",
			"\n%1, %2:1 = // why\ntosa.abs %0 : (!T) -> (!T, !T)": "ABS (v2:fp32_t[2]) -> (v3:fp32_t[2] v4:fp32_t[2])",
			"\n\"tosa.abs\"(%0) : (!T) -> ()":                     "ABS (v2:fp32_t[2]) -> ()",
			"\nc.d %0":                                            "c.d",
		} {
			t.Run(operation+next, func(t *testing.T) {
				wantDump(t, function("%0 = "+operation+next), fmt.Sprintf("%s  %s\n  %s", functionDump, name, want))
			})
		}
	}
}

func TestForeignRegions(t *testing.T) {
	wantSnippets(t, []snippet{
		{"on one line", "%0 = a.b %x : !T %1 = c.d %0 tosa.abs %1 : (!T) -> ()",
			"a.b\nc.d\nABS (v2:fp32_t[2]) -> ()"},
		{"names before several regions", `
			%r:2 = a.while(%i = %x) : !T
			cond {
				tosa.abs %i : (!T) -> ()
				yield %i
			} do ({
			^bb0(%i: tensor<i8>):
				"tosa.abs"(%i) : (tensor<i8>) -> ()
			})
			tosa.abs %r#1 : (!T) -> ()
			tosa.abs %i : (!T) -> ()`,
			`a.while
			  region
			    ABS (v2:fp32_t[2]) -> ()
			    yield
			  region
			    ABS (v3:i8_t[]) -> ()
			ABS (v4:fp32_t[2]) -> ()
			ABS (v5?:fp32_t[2]) -> ()`},
		{"an argument hides an outer name", "a.b(%c) = (%c: !T) { tosa.add %c, %x : (!T, !T) -> () }",
			"a.b\n  region\n    ADD (v2:fp32_t[2] v0) -> ()"},
		{"one bare operation", "a.b {\nc.d\n}", "a.b\n  region\n    c.d"},
		{"several blocks", "a.b { c.br ^next\n^next(%n: !T):\ntosa.abs %n : (!T) -> () }",
			"a.b\n  region\n    c.br\n    ABS (v2:fp32_t[2]) -> ()"},
	})
}

func TestForeignOperationsAtTheTop(t *testing.T) {
	wantDump(t, `
		util.global @g = dense<[1, 2]> : tensor<2xi8>
		!T = tensor<2xi8>
		util.func public @f(%a: !T) -> !T {
			%0 = tosa.const values(dense_resource<r> : !T) : () -> !T
			%1 = tosa.add %a, %0 : (!T, !T) -> !T
			util.return %1 : !T
		}
		{-# dialect_resources: {builtin: {r: "0x010000000102"}} #-}`, `
		util.global
		util.func
		  region
		    CONST () values=i8_t[2]{1,2} -> (v0:i8_t[2])
		    ADD (v1:i8_t[2] v0) -> (v2:i8_t[2])
		    util.return`)
}
