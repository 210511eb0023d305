package diff_test

import (
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tosagen/tosagen/internal/dev/testenv"
	"github.com/tosagen/tosagen/internal/dev/testenv/testspec"
	"github.com/tosagen/tosagen/internal/review/diff"
	"github.com/tosagen/tosagen/internal/review/pseudocode"
	"github.com/tosagen/tosagen/spec"
)

// smallCode is pseudocode for the small specification: each file's path, and after "=" its text.
const smallCode = `operators/BLUR2D.tosac=
ERROR_IF(step_y < 1 || step_x < 1); // no standing still
ERROR_IF(!is_same<in_t,i8_t>() && input_zp != 0);
for_each(0 <= h < H) {
    REQUIRE(h < 100);
    halve<out_t>(W);
}
// more of BLUR2D
====operators/FLIP.tosac=
ERROR_IF(is_same<in_out_t,bool_t>() && rank(shape) == 0);
// more of FLIP
====library/halve.tosac=
int halve<T>(int n) {
    ERROR_IF(n % 2 != 0);
    // more of halve
    return n / 2;
}
// more functions
`

func revision(t *testing.T, s *spec.Spec, edits ...string) diff.Revision {
	t.Helper()
	folder := fstest.MapFS{}
	for file := range strings.SplitSeq(testenv.Edit(t, smallCode, edits...), "====") {
		path, code, _ := strings.Cut(file, "=")
		folder[path] = &fstest.MapFile{Data: []byte(code)}
	}
	code, err := pseudocode.Load(folder, "code")
	if err != nil {
		t.Fatal(err)
	}
	return diff.Revision{Spec: s, Pseudocode: code}
}

func statementLines(r *diff.Report) string {
	var all []string
	for i, line := range lines(r) {
		if kind := r.Changes[i].Kind; strings.HasPrefix(kind, "error-if-") || strings.HasPrefix(kind, "require-") {
			all = append(all, strings.Replace(line, ", with no effect on the old operators and types", ", harmless", 1))
		}
	}
	return strings.Join(all, "|")
}

func TestEachKindOfEditedStatement(t *testing.T) {
	const blur, flip, halve = "// more of BLUR2D", "// more of FLIP", "// more of halve"
	small := testspec.Small(t)
	wider := testspec.Small(t, `<typesupport mode="words"`,
		`<typesupport mode="m" in_out_t="i32_t" version_added="1.1"><op_profile name="PRO-INT"/></typesupport>`+
			`<typesupport mode="words"`)
	flagged := func(optional string) *spec.Spec {
		return testspec.Small(t, `<argument category="output"`,
			`<argument category="attribute" name="fast" type="bool_t" shape="-"
			tensor-element-type="-" optional="`+optional+`"><description/></argument><argument category="output"`)
	}
	for _, c := range []struct {
		after *spec.Spec
		edits []string
		want  string
	}{
		{small, []string{"step_y < 1 ||", "step_y<1 /* or */\n\t||", "no standing still", "ERROR_IF(a)"}, ""},
		{small, []string{"ERROR_IF(step_y < 1 || step_x < 1);",
			"for_each(0 <= n < N) { ERROR_IF(step_y < 1 || step_x < 1); }"}, ""},
		{small, []string{"step_x < 1", "step_x < 2"}, "breaking BLUR2D: ERROR_IF changed"},
		{small, []string{"ERROR_IF(step_y", "if (N > 1) ERROR_IF(step_y"}, "breaking BLUR2D: ERROR_IF changed"},
		{small, []string{"ERROR_IF(step_y < 1 || step_x < 1);", ""}, "breaking BLUR2D: ERROR_IF removed"},
		{small, []string{blur, "ERROR_IF(N > 7);"}, "breaking BLUR2D: ERROR_IF added"},
		{small, []string{blur, "ERROR_IF(N is odd or so);"}, "breaking BLUR2D: ERROR_IF added"},
		{small, []string{"h < 100", "h < 50"}, "editorial BLUR2D: REQUIRE changed"},
		{small, []string{"0 <= h < H", "0 <= h <= H"}, "editorial BLUR2D: REQUIRE changed"},
		{small, []string{"is_same<in_t,i8_t>()", "(is_same<in_t,int8_t>)"},
			"editorial BLUR2D: ERROR_IF changed only in its spelling"},
		{small, []string{"1 || step_x", "1); ERROR_IF(step_x"},
			"additive BLUR2D: ERROR_IF changed, harmless|additive BLUR2D: ERROR_IF added, harmless"},
		{small, []string{blur, "ERROR_IF(is_block_scale<in_t>() && W < 32);"},
			"experimental breaking BLUR2D: ERROR_IF added"},
		{small, []string{blur, "ERROR_IF(is_floating_point<in_t>() && W < 32);"}, "breaking BLUR2D: ERROR_IF added"},

		// Only what can fire for the old types breaks.
		{wider, []string{flip, "ERROR_IF(is_same<in_out_t,i32_t>() && rank(shape) > 4);"},
			"additive FLIP: ERROR_IF added, harmless"},
		{wider, []string{flip, "ERROR_IF(is_same<in_out_t,i32_t>() || rank(shape) > 4);"},
			"breaking FLIP: ERROR_IF added"},
		{wider, []string{flip, "ERROR_IF(!is_same<in_out_t,i32_t>() && rank(shape) > 4);"},
			"breaking FLIP: ERROR_IF added"},
		{wider, []string{flip, "ERROR_IF(is_integer<in_out_t>() && rank(shape) > 4);"},
			"breaking FLIP: ERROR_IF added"},
		{wider, []string{flip, "ERROR_IF(in_out_t == i32_t && rank(shape) > 4);"},
			"additive FLIP: ERROR_IF added, harmless"},
		{wider, []string{flip, "ERROR_IF(in_out_t != i32_t && rank(shape) > 4);"}, "breaking FLIP: ERROR_IF added"},
		{wider, []string{flip, "ERROR_IF(input1 == input2);"}, "breaking FLIP: ERROR_IF added"},
		{wider, []string{flip, "ERROR_IF(is_wide<in_out_t>());"}, "breaking FLIP: ERROR_IF added"},
		{wider, []string{flip, "if (is_same<in_out_t,i32_t>()) { ERROR_IF(rank(shape) > 4); }"},
			"additive FLIP: ERROR_IF added, harmless"},
		{wider, []string{flip, "if (is_same<in_out_t,i32_t>()) { } else { ERROR_IF(rank(shape) > 4); }"},
			"breaking FLIP: ERROR_IF added"},
		{wider, []string{"is_same<in_out_t,bool_t>()", "(is_same<in_out_t,bool_t>() || is_same<in_out_t,i32_t>())"},
			"additive FLIP: ERROR_IF changed, harmless"},
		{flagged("true"), []string{blur, "ERROR_IF(fast && N > 1);"}, "additive BLUR2D: ERROR_IF added, harmless"},
		{flagged("true"), []string{blur, "ERROR_IF(!fast && N > 1);"}, "breaking BLUR2D: ERROR_IF added"},
		{flagged("false"), []string{blur, "ERROR_IF(fast && N > 1);"}, "breaking BLUR2D: ERROR_IF added"},

		// A function counts for the operators that call it, with the types that they pass.
		{small, []string{"n % 2", "n % 4"}, "breaking function halve: ERROR_IF changed"},
		{small, []string{halve, "ERROR_IF(is_same<T,i32_t>()); halve<T>(n);"},
			"breaking function halve: ERROR_IF added"},
		{small, []string{halve, "ERROR_IF(is_block_scale<T>());"}, "additive function halve: ERROR_IF added, harmless"},
		{small, []string{"// more functions", "void odd(int n) { ERROR_IF(n == 2); }", flip, "odd(1);"},
			"breaking function odd: ERROR_IF added"},
		{
			wider, []string{"// more functions", "void odd(int n) { ERROR_IF(n == 2); }", flip,
				"if (is_same<in_out_t,i32_t>()) odd(1);"},
			"additive function odd: ERROR_IF added, harmless",
		},

		{testspec.Small(t, ">FLIP<", ">FLOP<"), []string{"FLIP.tosac", "FLOP.tosac"}, ""},
		{testspec.Small(t, ">FLIP<", ">SORT<", "Any", "One"), []string{"FLIP.tosac", "SORT.tosac"},
			"additive SORT: ERROR_IF added with the operator|editorial FLIP: ERROR_IF removed with the operator"},
	} {
		if got := statementLines(diff.Revisions(revision(t, small), revision(t, c.after, c.edits...),
			nil)); got != c.want {
			t.Errorf("%q:\n got %s\nwant %s", c.edits, got, c.want)
		}
	}
}

func TestOperationsThatAreJudgedDifferently(t *testing.T) {
	const variable = "int width = W + 2; ERROR_IF(halve<in_t>(width) > 20);"
	small := testspec.Small(t)
	withVariable := func(edits ...string) diff.Revision {
		return revision(t, small, append([]string{"// more of BLUR2D", variable}, edits...)...)
	}
	const unchanged = `BLUR2D: an unchanged ERROR_IF judges differently\s+ERROR_IF\(halve<in_t>\(width\) > 20\)\s+`
	for _, c := range []struct{ old, now, want string }{
		{"step_x < 1", "step_x < 2", `was accepted, is now refused:\s+BLUR2D input=.* step=\[\d+,1\]`},
		{"step_x < 1", "step_x < 0", `was refused, is now accepted:\s+BLUR2D input=.* step=\[\d+,0\]`},
		{"step_x < 1", "1 > step_x", `\)\s+no operation was found that the two sides judge differently\n`},
		{"W + 2", "W + 4", unchanged + `was accepted, is now refused:\s+BLUR2D input=\w+\[\d+,\d+,38\]`},
		{"return n / 2", "return n / 2 - 1", unchanged + `was refused, is now accepted:\s+BLUR2D input=\w+\[\d+,\d+,40\]`},
		{"// more of FLIP", "halve<in_out_t>(rank(shape));", `FLIP: an unchanged ERROR_IF judges differently`},
	} {
		report := diff.Revisions(withVariable(), withVariable(c.old, c.now), nil)
		if got := text(t, report, "text"); !report.Fails() || !regexp.MustCompile(c.want).MatchString(got) {
			t.Errorf("%s: want exit 1 and %s in:\n%s", c.now, c.want, got)
		}
	}
	if report := diff.Revisions(withVariable(), withVariable("W + 2", "2 + W"), nil); len(report.Changes) > 0 {
		t.Errorf("a variable that means the same:\n%s", text(t, report, "text"))
	}
	wantAll(t, text(t, diff.Revisions(withVariable(), withVariable("W + 2", "X + 2"), nil), "text"),
		"the pseudocode of BLUR2D cannot be run on one side", "X is not defined")
}

func TestStatementsAreQuoted(t *testing.T) {
	small := testspec.Small(t)
	after := revision(t, small, "ERROR_IF(step_y < 1", "if(N>1)\nERROR_IF(step_y<2 // two\n")
	wantAll(t, text(t, diff.Revisions(revision(t, small), after, nil), "text"), `
  BLUR2D: ERROR_IF changed
    was:
      ERROR_IF(step_y < 1 || step_x < 1)
    now:
      if (N > 1) ERROR_IF(step_y < 2 || step_x < 1)
`)
}

func TestAStatementBreaksOnlyTheTargetsForWhichItFires(t *testing.T) {
	small := testspec.Small(t)
	before, after := revision(t, small), revision(t, small, "// more of FLIP", "ERROR_IF(is_same<in_out_t,i16_t>());")
	for spelled, want := range map[string]bool{"TOSA-1.0+INT": false, "TOSA-1.0+INT+int16": true} {
		if got := diff.Revisions(before, after, target(t, small, spelled)).Fails(); got != want {
			t.Errorf("%s: Fails is %v", spelled, got)
		}
	}
}
