package bench

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tosagen/tosagen/internal/dev/testenv"
)

// withWays writes a small file in which WIDE has many ways to get its tuples. Each row stands for tuples of its own,
// and no alternative implies another.
func withWays(b *testing.B, rows, alternatives int, sets bool) string {
	b.Helper()
	types := strings.Fields("bool_t i4_t i8_t i16_t i32_t i48_t i64_t fp16_t bf16_t fp32_t")
	var extensions, arguments, symbols, bindings, body strings.Builder
	for i := range 48 {
		fmt.Fprintf(&extensions, `<profile_extension name="EXT-E%d" description="d" status="Complete">`+
			`<profile_supported>PRO-INT</profile_supported>`+
			`<profile_supported>PRO-FP</profile_supported></profile_extension>`, i)
	}
	for i := range 3 {
		fmt.Fprintf(&arguments, `<argument category="input" name="a%d" type="tensor_t" shape="shape" `+
			`tensor-element-type="t%[1]d_t"><description>One</description>`+
			`<rank min="0" max="MAX_RANK"/></argument>`, i)
		fmt.Fprintf(&symbols, `<type name="t%d_t"/>`, i)
		fmt.Fprintf(&bindings, `<type_bind type="t%d_t" set="S"/>`, i)
	}
	for row := range rows {
		body.WriteString(`<typesupport mode="m" version_added="1.0"`)
		if !sets {
			fmt.Fprintf(&body, ` t0_t="%s" t1_t="%s" t2_t="%s"`, types[row%10], types[row/10%10], types[row/100%10])
		}
		body.WriteString(">")
		for i := range alternatives {
			n := row*alternatives + i
			fmt.Fprintf(&body, `<op_profile name="EXT-E%d" and_name="EXT-E%d" and_name2="EXT-E%d"/>`,
				n%16, 16+n/16%16, 32+n/256%16)
		}
		if sets {
			fmt.Fprintf(&body, `<type_set name="S" values="%s"/>%s`, strings.Join(types, " "), &bindings)
		}
		body.WriteString("</typesupport>")
	}
	operator := fmt.Sprintf("<operator><name>WIDE</name><arguments>%s</arguments><types>%s</types>%s</operator>",
		&arguments, &symbols, &body)
	xml := testenv.Small(b, "</profile_extensions>", extensions.String()+"</profile_extensions>",
		"</operatorgroup>", operator+"</operatorgroup>")
	return testenv.WriteFile(b, filepath.Join(b.TempDir(), "tosa.xml"), xml)
}

// Each command is to answer within 2 s and 500 MB.
func BenchmarkManyWaysToGetTuples(b *testing.B) {
	program := build(b)
	files := [][2]string{{"alternatives", withWays(b, 1, 64, true)}, {"rows", withWays(b, 1000, 4, false)}}
	for _, file := range files {
		for _, args := range [][]string{
			{"ops"}, {"show", "WIDE"}, {"explain", "WIDE"}, {"html"},
			{"adoc", "--outdir", b.TempDir()}, {"compliance", "--lang", "go"},
		} {
			b.Run(file[0]+"/"+args[0], func(b *testing.B) {
				inTurn(b, &process{args: slices.Concat([]string{program}, args, []string{"--xml", file[1]})})
			})
		}
	}
}
