package diff_test

import (
	"html"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/tosagen/tosagen/internal/dev/testenv"
	"github.com/tosagen/tosagen/internal/dev/testenv/testspec"
)

// body returns a text report from its first section on.
func body(report string) string {
	_, sections, _ := strings.Cut(report, "\n\n")
	return sections
}

func wantAll(t *testing.T, report string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(report, part) {
			t.Errorf("the report lacks %q:\n%s", part, report)
		}
	}
}

func TestAChangedRequirementIsOneEntry(t *testing.T) {
	const row = `name="PRO-FP" and_name="DEDUCE-EXT"`
	onlyScaled := []string{"fp16_t bs32_fp8ue8m0_set_t fp16_t", "bs32_fp8ue8m0_set_t"}
	const tuples = "      input=bs32_fp8ue8m0_* input_zp=fp32 output={bf16 fp32}\n"
	for _, c := range []struct{ old, now, want string }{
		{row, row + ` and_name2="EXT-DYNAMIC"`, "fewer targets (experimental)\n    now also needs EXT-DYNAMIC:\n"},
		{row + ` and_name2="EXT-DYNAMIC"`, row, "more targets (experimental)\n    no longer needs EXT-DYNAMIC:\n"},
		{
			row + ` and_name2="EXT-DYNAMIC"`, row + ` and_name2="EXT-INT16"`,
			"other targets (experimental)\n    needs EXT-INT16 in place of EXT-DYNAMIC:\n",
		},
		{row, `name="PRO-FP"`, "more targets\n    was DEDUCE-EXT and PRO-FP (1.1), now PRO-FP (1.1):\n"},
	} {
		before, after := testspec.Small(t, append(onlyScaled, row, c.old)...),
			testspec.Small(t, append(onlyScaled, row, c.now)...)
		report := text(t, specs(before, after, nil), "text")
		_, got, _ := strings.Cut(body(report), "\n")
		if want := "  BLUR2D: offers 4 tuples to " + c.want + tuples; got != want || strings.Contains(report, " lost") {
			t.Errorf("got:\n%s\nwant only:\n%s", report, want)
		}
	}
}

func TestANewOperatorShowsWhatItOffers(t *testing.T) {
	after := testspec.Small(t)
	report := specs(after.Without("BLUR2D"), after, nil)
	const arguments = "inputs: input in_t[N,H,W], input_zp in_zp_t[1]; " +
		"attributes: step i32_t[2], edge edge_mode_t (optional); outputs: output out_t[N,H,W/2 + 1]"
	wantAll(t, text(t, report, "text"), "BLUR2D: new operator\n    "+arguments,
		"PRO-INT (1.0):\n      input=input_zp=i8 output=i32\n")
	wantAll(t, text(t, report, "markdown"), arguments, "`input=input_zp=i8 output=i32`",
		"Quantized networks\n\n- New operators: BLUR2D\n")
	wantAll(t, text(t, report, "json"), `"elementType": "edge_mode_t"`)
}

func TestRespelledTypesTakeALineEach(t *testing.T) {
	before, after := testspec.Load(t, "1.1-2961168"), testspec.Load(t, "1.1-renamed")
	report := specs(before, after, nil)
	out := text(t, report, "text")
	wantAll(t, out, "no tuple changes",
		"type fp4e2m1: is now spelled fp4e2m1fn, and EXT-MX-FP4E2M1 is EXT-MX-FP4E2M1FN")
	if strings.Count(out, "is now spelled") != 4 || strings.Count(out, "\n") > 13 || report.Fails() {
		t.Errorf("got:\n%s", out)
	}
	for _, spelled := range []*struct{ side, target string }{{"1.1-2961168", "TOSA-1.0+FP+fp8e4m3"},
		{"1.1-renamed", "TOSA-1.0+FP+fp8e4m3fn"}} {
		if got := lines(specs(before, after,
			target(t, testspec.Load(t, spelled.side), spelled.target))); len(got) != 2 {
			t.Errorf("%s: got %q, want the type and its extension", spelled.target, got)
		}
	}
}

func TestReleaseNotesGroupByProfileAndExtension(t *testing.T) {
	const row = `<typesupport mode="words"`
	gain := func(t, since, needs string) string {
		return `<typesupport mode="m" in_out_t="` + t + `" version_added="` + since +
			`"><op_profile ` + needs + `/></typesupport>`
	}
	after := testspec.Small(t, row, gain("fp32_t", "1.1", `name="PRO-FP"`)+gain("fp16_t", "1.0", `name="PRO-FP"`)+
		gain("bf16_t", "1.1", `name="EXT-BF16" and_name="PRO-FP"`)+gain("i8_t", "1.1",
		`name="EXT-DYNAMIC" and_name="PRO-INT"`)+row)
	_, got, _ := strings.Cut(text(t, specs(testspec.Small(t), after, nil), "markdown"), "\n### ")
	want := strings.ReplaceAll(`PRO-FP: Networks à la IEEE

- **FLIP**
  - 'all=fp32'
  - since 1.0: 'all=fp16'

### EXT-BF16: Brain floats (experimental)

- **FLIP**: 'all=bf16'

### EXT-DYNAMIC: Fewer constants (experimental)

- **FLIP**, with PRO-INT: 'all=i8'
`, "'", "`")
	if got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

func TestReleaseNotesJoinOperatorsThatGainTheSame(t *testing.T) {
	out := text(t, specs(testspec.Load(t, "v1.0.2"), testspec.Load(t, "1.1-2961168"), nil), "markdown")
	if !regexp.MustCompile(`(?m)^- \*\*ADD\*\*(, \*\*\w+\*\*){28}: .all=i64.$`).MatchString(out) || strings.Count(out,
		"\n") > 240 {
		t.Errorf("got:\n%s", out)
	}
}

func TestMarkdownKeepsTextAsText(t *testing.T) {
	after := testspec.Small(t, "step_y * H", "&lt;b>[x](y) @all *a* _b_", ">FLIP<", ">SORT<", "Any", "One", `"shape"`,
		"\"[`a`]\"")
	wantAll(t, text(t, specs(testspec.Small(t), after, nil), "markdown"),
		`\<b\>\[x\](y) \@all \*a\* \_b\_ \<= MAX_KERNEL`, "``` inputs: input in_out_t[`a`];")
}

func TestAsciiDoctorShowsEveryLetter(t *testing.T) {
	asciidoctor := testenv.Program(t, "asciidoctor")
	texts := []string{
		"<b>*a* _b_ `c` #d# ^e^ ~f~", "{lt}x{set:a:b}", "+++<i>+++ pass:[<i>] $$<i>$$", `a\] b] c\`, "(C) (TM)",
		"a -- b ... c",
		"a:: b;; c", "f((x)) 1<<n, a>>b", "C++ and C++", "http://a.example[b] a@b.example", "it's <= -> &amp;", "a +",
	}
	var document strings.Builder
	for _, words := range texts {
		escaped := html.EscapeString(words)
		after := testspec.Small(t, "step_y * H", escaped, ">FLIP<", ">SORT<", "Any", "One", `"shape"`,
			`"[(`+escaped+`)]"`, "Wider activations", escaped)
		document.WriteString(text(t, specs(testspec.Small(t), after, nil), "asciidoc") + "\n")
	}
	path := testenv.WriteFile(t, filepath.Join(t.TempDir(), "notes.adoc"), document.String())
	page := testenv.Run(t, "", asciidoctor, "--failure-level=WARN", "--embedded", "-o", "-", path)
	page = html.UnescapeString(regexp.MustCompile(`</?(code|strong)>`).ReplaceAllString(page, ""))
	for _, words := range texts {
		wantAll(t, page, words+" <= MAX_KERNEL", "inputs: input in_out_t[("+words+")];", "EXT-INT16: "+words)
	}
}
