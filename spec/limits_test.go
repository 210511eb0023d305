package spec_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tosagen/tosagen/internal/dev/testenv"
	"github.com/tosagen/tosagen/spec"
)

// numbered repeats a format for the numbers from 1 to n.
func numbered(format string, n int) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, format, i+1)
	}
	return text.String()
}

// Each file loads at its limit, and is refused one step past it.
func TestLimitsOnGrowth(t *testing.T) {
	const alternative = `<op_profile name="PRO-INT"/>`
	const words = `<typesupport mode="words"`
	row := func(dataType, version string) string {
		const format = `<typesupport mode="m" in_out_t="%s" version_added="%s">%s</typesupport>`
		return fmt.Sprintf(format, dataType, version, alternative)
	}
	before := func(old string, text func(n int) string) func(int) []string {
		return func(n int) []string { return []string{old, text(n) + old} }
	}
	repeat := func(text string) func(int) string { return func(n int) string { return strings.Repeat(text, n) } }
	for _, c := range []struct {
		most  int
		edits func(n int) []string
		want  string
	}{
		{63, before(alternative+"\n", repeat(alternative)), "<typesupport> has more alternatives than the limit of 64"},
		{63, before("</ctc>", repeat(alternative)), "<ctc> has more alternatives than the limit of 64"},
		{63, before("</ctc_remove>", repeat(alternative)), "<ctc_remove> has more alternatives than the limit of 64"},
		{63, before(words, repeat(row("i16_t", "1.0"))),
			"FLIP, the tuple (i16_t, i16_t) has more alternatives than the limit of 64"},
		{255, before("<levellimit", repeat(`<levellimit value="H" limit="MAX_KERNEL"/>`)),
			"BLUR2D has more level checks than the limit of 256"},
		{251, before(`bytes" in_t`, repeat("é")), "the mode is longer than the limit of 256 characters"},
		{61, before("N,H,W]", repeat("N,")), "the shape of input has more dimensions than the limit of 64"},
		{62, before(words, func(n int) string {
			return numbered(row("i8_t", "2.%d"), n)
		}), "more versions than the limit of 64"},
		{7, func(n int) []string {
			const profile = `<profile profile="p" name="PRO-P%d" status="Complete" description="d"/>`
			const extension = `<profile_extension name="EXT-E%d" description="d" status="Complete">` +
				`<profile_supported>PRO-INT</profile_supported>` +
				`<profile_supported>PRO-P%[1]d</profile_supported></profile_extension>`
			return []string{"</profiles>", numbered(profile, n) + "</profiles>",
				"</profile_extensions>", numbered(extension, n) + "</profile_extensions>"}
		}, "with EXT-E8, the extensions leave more choices of profiles than the limit of 256"},
		{59, func(n int) []string {
			// With seven more types, the row has 3^8 = 6,561 tuples.
			return []string{"<types>", "<types>" + numbered(`<type name="t%d_t"/>`, 7),
				`values="fp32_t bf16_t"`, `values="fp32_t"`,
				"<type_set", strings.Repeat(alternative, n) + "<type_set",
				"<type_bind", numbered(`<type_bind type="t%d_t" set="IN"/>`, 7) + "<type_bind"}
		}, "more alternatives, counted for each tuple, than the limit of 400000"},
	} {
		if _, err := parse(testenv.Small(t, c.edits(c.most)...), spec.Source{}); err != nil {
			t.Errorf("at the limit: %.300v", err)
		}
		_, err := parse(testenv.Small(t, c.edits(c.most+1)...), spec.Source{})
		if err == nil || !strings.Contains(err.Error(), c.want) || strings.Contains(err.Error(), "\n") {
			t.Errorf("got %.300v, want only %s", err, c.want)
		}
	}
}
