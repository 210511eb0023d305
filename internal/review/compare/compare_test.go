package compare_test

import (
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tosagen/tosagen/internal/dev/testenv"
	"github.com/tosagen/tosagen/internal/dev/testenv/testspec"
	"github.com/tosagen/tosagen/internal/review/compare"
	"github.com/tosagen/tosagen/internal/review/pseudocode"
	"github.com/tosagen/tosagen/internal/rules/compile"
	"github.com/tosagen/tosagen/spec"
)

const (
	blur    = "operators/BLUR2D.tosac"
	flip    = "operators/FLIP.tosac"
	helpers = "library/helpers.tosac"
)

// folder holds the text of each file of pseudocode, by its path.
type folder map[string]string

func readFolder(t testing.TB, dir string) folder {
	t.Helper()
	files := folder{}
	for path, text := range testenv.ReadTree(t, dir) {
		files[filepath.ToSlash(path)] = text
	}
	return files
}

func smallFolder(t testing.TB) folder { return readFolder(t, filepath.Join("testdata", "pseudocode")) }

func (f folder) edited(t testing.TB, path string, edits ...string) folder {
	t.Helper()
	f = maps.Clone(f)
	f[path] = testenv.Edit(t, f[path], edits...)
	return f
}

func (f folder) book(t testing.TB, s *spec.Spec) compare.Book {
	t.Helper()
	files := fstest.MapFS{}
	for path, text := range f {
		files[path] = &fstest.MapFile{Data: []byte(text)}
	}
	code, err := pseudocode.Load(files, "")
	if err != nil {
		t.Fatal(err)
	}
	return compare.Book{Spec: s, Code: code}
}

func smallConditions(t testing.TB, edits ...string) *compile.Conditions {
	t.Helper()
	text := testenv.Edit(t, testenv.ReadFile(t, filepath.Join("testdata", "conditions.yaml")), edits...)
	conditions, err := compile.ParseConditions(spec.Source{Name: "conditions.yaml", Data: []byte(text)})
	if err != nil {
		t.Fatal(err)
	}
	return conditions
}

func compareWith(t testing.TB, b compare.Book, conditions *compile.Conditions) *compare.Report {
	t.Helper()
	report, err := compare.WithConditions(b, conditions)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func lines(problems []pseudocode.Problem) string {
	var text strings.Builder
	for _, p := range problems {
		fmt.Fprintf(&text, "%s:%d %s: %s\n", filepath.Base(p.Pos.File), p.Pos.Line, p.Operator, p.Message)
	}
	return text.String()
}

// wantLine wants a line that starts as the pattern does, or no line for "".
func wantLine(t *testing.T, name any, got, pattern string) {
	t.Helper()
	if (pattern == "") != (got == "") || !regexp.MustCompile("(?m)^"+pattern).MatchString(got) {
		t.Errorf("%q: want %q, got:\n%s", name, pattern, got)
	}
}

func TestCodeThatAgrees(t *testing.T) {
	report := compareWith(t, smallFolder(t).book(t, testspec.Small(t)), smallConditions(t))
	if summary := report.Summary(); len(report.Problems) > 0 || !strings.Contains(summary, ": 9 agree, 0 are") {
		t.Errorf("%s\n%s", summary, lines(report.Problems))
	}
}

func TestEachKindOfEdit(t *testing.T) {
	const vast = "ERROR_IF(is_vast);"
	for _, c := range []struct{ path, old, now, want string }{
		{blur, "step_x < 1", "step_x < 2", `BLUR2D.tosac:1 BLUR2D: only the pseudocode refuses .* step=\[\d,1\]`},
		{blur, "step_y < 1", "step_y < 0", `BLUR2D.tosac:1 BLUR2D: only the conditions .* step=\[0,.*\(rule step\)`},
		{blur, ">= 10", "> 10", `BLUR2D.tosac:2 BLUR2D: only the conditions refuse .* is 10`},
		{blur, ">= 10", ">= 10 && N != 17", `BLUR2D.tosac:2 BLUR2D: only the conditions refuse input=\w+\[17,`},
		{blur, "ERROR_IF(max", "if (H != 23) ERROR_IF(max", `BLUR2D.tosac:2 BLUR2D: only the conditions .*\[\d+,23,`},
		{blur, "&& input_zp", "&& !is_same<out_t, bf16_t>() && input_zp", `BLUR2D.tosac:3 .* only the cond.*=bf16`},
		{blur, vast, "", `BLUR2D.tosac:\d+ BLUR2D: only the conditions refuse .*\(rule area\)`},
		{blur, vast, vast + "ERROR_IF(N == 41 && H > 77);", `BLUR2D.tosac:7 .* only the pseudocode .*\[41,78,`},
		{blur, vast, vast + "ERROR_IF(input_zp == -77);", `BLUR2D.tosac:7 .* only the pseudocode .*\{-77\}`},
		{blur, vast, vast + "REQUIRE(H != 19);", `BLUR2D.tosac:7 .* only the pseudocode .*REQUIRE`},
		{blur, vast, vast + "ERROR_IF(H == 5 && !EXT-BF16);", `BLUR2D.tosac:7 .* refuses .*, without EXT-BF16`},
		{blur, "margin = 3", "margin = 4", `helpers.tosac:8 BLUR2D: only the pseudocode refuses`},
		{blur, "> 4999", "> 4999 || N == 33", `BLUR2D.tosac:7 BLUR2D: only the pseudocode refuses input=\w+\[33,`},
		{blur, "edge == MIRROR", "edge == REPEAT", `BLUR2D.tosac:11 BLUR2D: only the pseudocode .*edge=REPEAT`},
		{helpers, "<T, i8_t>", "<T, fp16_t>", `BLUR2D.tosac:3 BLUR2D: only the pseudocode refuses input=i8`},
		{helpers, "!= 0", "> 1", `helpers.tosac:8 BLUR2D: only the conditions refuse .*\(rule whole-steps\)`},
		{helpers, "256", "255", `FLIP.tosac:3 FLIP: only the pseudocode refuses .*,300`},
		{flip, "axis = 1", "axis = 0", `FLIP.tosac:3 FLIP: only the pseudocode refuses input=\w+\[301`},

		// What cannot fire, or cannot be run, is no agreement.
		{blur, vast, vast + "ERROR_IF(N > 5 && N < 3);", `BLUR2D.tosac:7 BLUR2D: no operation was found that makes`},
		{helpers, "T peek", "void idle(int n) { ERROR_IF(n > 1); } T peek", `helpers.tosac:12 : no operation was found`},
		{blur, "cell = 0;", "ERROR_IF(N > 1);", `BLUR2D.tosac:15 .* does not decide .* depends on a tensor's data`},
		{blur, "step_x < 1", "step_z < 1", `BLUR2D.tosac:1 BLUR2D: the pseudocode does not decide .*step_z is not defined`},
		{blur, vast, vast + "\nthe image must be square", `BLUR2D.tosac:8 .* does not decide .* is prose`},
		{blur, vast, vast + "while (N > 40) { margin++; }", `BLUR2D.tosac:7 BLUR2D: while\(N>40\) does not end`},

		// These mean the same.
		{blur, "step_y < 1 || step_x < 1", "!(step_y > 0 && 1 <= step_x)", ""},
		{blur, "W + margin", "margin + 2 * W - W", ""},
	} {
		book := smallFolder(t).edited(t, c.path, c.old, c.now).book(t, testspec.Small(t))
		report := compareWith(t, book, smallConditions(t))
		wantLine(t, c.now, lines(report.Problems), c.want)
	}
}

func TestAnEditOfTheConditions(t *testing.T) {
	book := smallFolder(t).book(t, testspec.Small(t))
	for _, c := range []struct{ old, now, want string }{
		{"side <= 9", "side <= 10", `BLUR2D.tosac:2 BLUR2D: only the pseudocode refuses`},
		{"< 5000", "< 4000", `BLUR2D.tosac:7 BLUR2D: only the conditions refuse`},
		{"require: input_zp == 0", "require: N >= 1", `BLUR2D.tosac:3 BLUR2D: only the pseudocode refuses`},
	} {
		wantLine(t, c.now, lines(compareWith(t, book, smallConditions(t, c.old, c.now)).Problems), c.want)
	}
}

func TestACheckThatNamesTheOtherAxis(t *testing.T) {
	const vast, area = "ERROR_IF(is_vast);", "- name: area"
	conditions := smallConditions(t, area, "- {name: low, require: input_zp >= -9 * step_x, message: x}\n      "+area)
	for step, want := range map[string]string{"step_x": "", "step_y": `BLUR2D.tosac:7 BLUR2D: only the `} {
		code := smallFolder(t).edited(t, blur, vast, vast+"ERROR_IF(input_zp < -9 * "+step+");")
		wantLine(t, step, lines(compareWith(t, code.book(t, testspec.Small(t)), conditions).Problems), want)
	}
}

func TestAnImpliedRuleIsQuietOnlyWhereItsMarkSays(t *testing.T) {
	const mark, finding = "- rules: [batch]", `.* only the conditions refuse .*\(rule batch\)`
	book := smallFolder(t).book(t, testspec.Small(t))
	for now, want := range map[string]string{
		"- rules: [area]":                         finding,
		"- {rules: [batch], operators: [FLIP]}":   finding,
		"- {rules: [batch], operators: [BLUR2D]}": "",
		"- {rules: [batch], argument: step}":      finding,
		"- {rules: [batch], if: N > 64}":          "",
		"- {rules: [batch], if: N > 65}":          finding,
	} {
		wantLine(t, now, lines(compareWith(t, book, smallConditions(t, mark, now)).Problems), want)
	}
}

func TestARequireOfAHelperStandsForARuleOnlyIfMarked(t *testing.T) {
	const finding = `helpers.tosac:8 BLUR2D: only the conditions refuse .*\(rule whole-steps\)`
	small := testspec.Small(t)
	marked := smallConditions(t, "implied:", "implied:\n  - {rules: whole-steps, by: REQUIRE}")
	required := smallFolder(t).edited(t, helpers, "ERROR_IF(whole % parts != 0)", "REQUIRE(whole % parts == 0)")
	relaxed := required.edited(t, helpers, "== 0", "<= 1")
	unmarked := compareWith(t, required.book(t, small), smallConditions(t))
	wantLine(t, "no mark", lines(unmarked.Problems), finding+"; only")
	wantLine(t, "a mark", lines(compareWith(t, required.book(t, small), marked).Problems), "")
	wantLine(t, "relaxed", lines(compareWith(t, relaxed.book(t, small), marked).Problems), finding)
}

func TestMarksAreInheritedButForReplacedRules(t *testing.T) {
	const text = `{format: 1, extends: builtin, implied: [{rules: mine}],
conditions: [{operators: SCATTER, rules: [{name: scatter-once, require: W < K, message: x}]}]}`
	extended, err := compile.ParseConditions(spec.Source{Name: "mine.yaml", Data: []byte(text)})
	if err != nil {
		t.Fatal(err)
	}
	for rule, want := range map[string]bool{"mine": true, "kept-axes": true, "scatter-once": false} {
		marksRule := func(implied compile.Implied) bool { return implied.Rule == rule }
		if got := slices.ContainsFunc(extended.Marks().Implied, marksRule); got != want {
			t.Errorf("%s is implied: %t", rule, got)
		}
	}
	if len(extended.Marks().Departures) == 0 {
		t.Error("no departure is inherited")
	}
}

func TestADepartureIsQuietOnlyForItsStatement(t *testing.T) {
	small := testspec.Small(t)
	mistaken := smallFolder(t).edited(t, flip, "rank(shape) == 0", "rank(shape) != 0")
	found := lines(compareWith(t, mistaken.book(t, small), smallConditions(t)).Problems)
	digest := regexp.MustCompile(`\(statement (\w+)\)`).FindStringSubmatch(found)
	if digest == nil {
		t.Fatalf("no finding names the statement:\n%s", found)
	}
	marked := func(keys string) *compile.Conditions {
		return smallConditions(t, "implied:", "departures: [{statement: "+digest[1]+", note: x, "+keys+"}]\nimplied:")
	}
	const meant = "meant: rank(shape) < 1"
	for name, c := range map[string]struct {
		code       folder
		keys, want string
	}{
		"as marked":         {mistaken, meant, ""},
		"another layout":    {mistaken.edited(t, flip, "(shape) != 0", "( shape )!=0 /* so */"), meant, ""},
		"mended":            {smallFolder(t), meant, ""},
		"edited":            {mistaken.edited(t, flip, "!= 0", "!= 1"), meant, "FLIP.tosac:1 FLIP: only the pseudocode"},
		"its neighbour":     {mistaken.edited(t, flip, "44", "43"), meant, "FLIP.tosac:3 FLIP: only the pseudocode"},
		"under an if":       {mistaken.edited(t, flip, "ERROR_IF", "if (false) ERROR_IF"), meant, ".* only the conditions"},
		"another operator":  {mistaken, meant + ", operators: [BLUR2D]", "FLIP.tosac:1 FLIP: only the pseudocode"},
		"a wrong meaning":   {mistaken, "meant: rank(shape) < 2", "FLIP.tosac:1 FLIP: only the pseudocode"},
		"no meaning at all": {mistaken, "operators: [FLIP]", "FLIP.tosac:1 FLIP: only the pseudocode"},
	} {
		wantLine(t, name, lines(compareWith(t, c.code.book(t, small), marked(c.keys)).Problems), c.want)
	}
	_, err := compare.WithConditions(mistaken.book(t, small), marked("meant: rank(shape"))
	wantLine(t, "a bad meaning", fmt.Sprint(err), `conditions.yaml:\d+:\d+: this is no expression .* expected "\)"`)
}

func TestTuplesThatNoOperationCanHave(t *testing.T) {
	const vast = "ERROR_IF(is_vast);"
	for added, want := range map[string]string{
		"":                                     "",
		"ERROR_IF(is_block_scale<in_t>());":    `BLUR2D.tosac:7 BLUR2D: .* refuses every operation of \d+ tuples, .* row "mixed"`,
		"ERROR_IF(is_byte<in_t>() && N >= 1);": `.* of 1 tuple, such as \(in_t=i8_t, out_t=i32_t, in_zp_t=i8_t\)`,
		"ERROR_IF(is_byte<in_t>() && N >= 2);": "",
		"ERROR_IF(edge == REPEAT);":            "",
		"ERROR_IF(edge == REPEAT); ERROR_IF(edge == MIRROR);": ".* refuses every operation",
		"ERROR_IF(!PRO-INT);": "",
		"for_each(0 <= n < N) { ERROR_IF(is_byte<in_t>()); }":         ".* refuses every operation of 1 tuple",
		"for_each(1 <= n < N) { ERROR_IF(is_byte<in_t>()); }":         "",
		"for (int32_t i = 0; i < H; i--) { }":                         `BLUR2D.tosac:7 BLUR2D: for\(.* does not end`,
		"while (is_same<out_t, bf16_t>()) { }":                        `BLUR2D.tosac:7 BLUR2D: while\(.* does not end`,
		"\nint32_t deep(int32_t n) { return deep(n + 1); }\ndeep(0);": `BLUR2D.tosac:8 BLUR2D: deep\(n \+ 1\) does not end`,
	} {
		book := smallFolder(t).edited(t, blur, vast, vast+added).book(t, testspec.Small(t))
		wantLine(t, added, lines(compare.WithRows(book)), want)
	}
}
