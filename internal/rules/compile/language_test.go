package compile_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tosagen/tosagen/internal/dev/cases"
	"github.com/tosagen/tosagen/internal/dev/testenv/testspec"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/internal/rules/check"
	"github.com/tosagen/tosagen/internal/rules/compile"
	"github.com/tosagen/tosagen/spec"
)

const unknown = rules.Unknown

func withConditions(t testing.TB, s *spec.Spec, text string) *rules.Program {
	t.Helper()
	conditions, err := compile.ParseConditions(spec.Source{Name: "c.yaml", Data: []byte(text)})
	if err != nil {
		t.Fatal(err)
	}
	return compile.New(s, compile.Options{Conditions: conditions})
}

// blurRule returns a file with one rule, of the given lines, for the small specification's BLUR2D.
func blurRule(lines ...string) string {
	return "format: 1\nconditions:\n- operators: [FLIP]\n- operators: [BLUR2D]\n" +
		"  let: {area: H * W, endless: endless + 1, sizes: 'shape(output)[:1] + shape(input)[2:]'}\n" +
		"  rules:\n  - name: test\n    " + strings.Join(lines, "\n    ") + "\n"
}

// checkBlur checks an image of [2,?,6] bytes, with the steps 3 and 0, and returns the violations.
func checkBlur(t *testing.T, p *rules.Program, target string) string {
	t.Helper()
	zeroPoint := rules.Tensor("i8_t", 1)
	zeroPoint.Constant, zeroPoint.Numbers = true, []int64{-5}
	o := rules.Operation{Operator: p.Operator("BLUR2D"), Args: []rules.Value{
		rules.Tensor("i8_t", 2, unknown, 6), zeroPoint, rules.Ints(3, 0), rules.Ints(1),
		rules.Tensor("i32_t", 2, unknown, 4),
	}}
	parsed, err := p.Spec.ParseTarget(target)
	if err != nil {
		t.Fatal(err)
	}
	return cases.Answer(p.Spec, check.For(p, parsed).Check(o))
}

func TestWhatExpressionsMean(t *testing.T) {
	checkMeanings(t, map[string][]string{
		"true": {
			"1 + 2 * 3 == 7", "-7 / 2 == -3 && -7 % 2 == -1", "1 <= N < W", "step_y == step[0] && step[-1] == 0",
			"shape(input)[-1] == W", "rank(input) == length(step) + 1", "step == [3, 0]", "N in [1, 2]", "3 in step",
			"input_zp == -5", "in_t == i8_t && type(output) == i32", "bits(out_t) == 32",
			"edge == REPEAT", "given(edge)",
			"is_constant(input_zp) && !is_constant(input)", "is_integer(input) && !is_floating_point(in_t)",
			"H > 5 || N == 2", "may(H == 1)", "is_unknown(area)", "known(H, 9) == 9",
			"any(n == 6 for n in shape(input))",
			"all(rank(t) >= 1 for t in tensors)", "sum(step) == 3 && product(n + 1 for n in step) == 4",
			"max(N, W, 1) == 6 && min(step) == 0", "abs(input_zp) == 5", "if(N == 2, 4, 5) == 4",
			"if(H == 2, 4, 4) == 4",
			"pow2(W) == 64 && bit_length(-128) == 7", "power_of_two(N) && !power_of_two(W) && !power_of_two(step_x)",
			"MAX_KERNEL == 8192", "block_size(input) == 1", "(N == 2) == (W == 6)", "shape(input) != shape(output)",
			"step_x == 0 || W / step_x == 1",
		},
		"false":   {"H > 5 && N == 3", "all(n == 2 for n in shape(input))", "is_nan(input_zp)", "is_block_scale(in_t)"},
		"unknown": {"H == 3", "area < 0", "tensor_size(input) == 12", "step[2] == 1", "if(H == 2, 4, 5) == 4"},
		"fault": {
			"W / step_x == 1", "W % step_x != H", "pow2(62) * N > 0", "pow2(W * 20) > 0",
			"-9223372036854775805 - N < 0",
		},
	})
}

// checkMeanings tries each expression as it is and negated: one that is neither true nor false passes both ways, and a
// fault neither.
func checkMeanings(t *testing.T, meanings map[string][]string) {
	s := testspec.Small(t)
	for want, expressions := range meanings {
		for _, expression := range expressions {
			passes := func(text string) bool {
				p := withConditions(t, s, blurRule(fmt.Sprintf("require: %q", text), "message: no"))
				if unchecked := p.Unchecked(); unchecked != nil {
					t.Error(unchecked)
				}
				return checkBlur(t, p, "TOSA-1.0+INT+8k") == "ok"
			}
			outcomes := map[[2]bool]string{
				{true, false}: "true", {false, true}: "false", {true, true}: "unknown", {}: "fault",
			}
			if got := outcomes[[2]bool{passes(expression), passes("!(" + expression + ")")}]; got != want {
				t.Errorf("%s is %s, want %s", expression, got, want)
			}
		}
	}
}

func TestMessagesLoopsAndNeeds(t *testing.T) {
	s := testspec.Small(t)
	for _, c := range []struct {
		lines        []string
		target, want string
	}{
		{[]string{"for: n in step", "require: n >= 1", `message: "{name(n)} is {n} in {step} {{so}}"`},
			"TOSA-1.0+INT", "BLUR2D step: condition: step_x is 0 in [3,0] {so}"},
		{[]string{
			"for: t in tensors, i in axes(t)", "require: shape(t)[i] < 2", "message: axis {i} of {shape(t)} {type(t)}",
		},
			"TOSA-1.0+INT",
			"BLUR2D input: condition: axis 0 of [2,?,6] i8_t | BLUR2D output: condition: axis 0 of [2,?,4] i32_t"},
		{[]string{"require: W / step_x == 1", "argument: output", "message: it is {W / step_x}"},
			"TOSA-1.0+INT", "BLUR2D output: condition: W / step_x divides by zero"},
		{[]string{"if: N == 2", "needs: EXT-DYNAMIC", "message: an edge of {edge}"},
			"TOSA-1.0+INT", "BLUR2D: condition: an edge of REPEAT requires dynamic (;;EXT-DYNAMIC)"},
		{[]string{"if: N == 2", "needs: EXT-DYNAMIC", "message: no"}, "TOSA-1.0+INT+dynamic", "ok"},
		{[]string{"if: H == 2", "require: 'false'", "message: no"}, "TOSA-1.0+INT", "ok"},
		{[]string{"since: 1.1", "require: N == 1", "message: no"}, "TOSA-1.0+INT", "ok"},
		{[]string{"since: 1.1", "require: N == 1", "message: no"}, "TOSA-1.1+INT", "BLUR2D: condition: no"},
		{[]string{"since: 1.2", "require: future == 1", "message: no"}, "TOSA-1.1+INT", "ok"},
	} {
		p := withConditions(t, s, blurRule(c.lines...))
		if got := checkBlur(t, p, c.target); got != c.want || p.Unchecked() != nil {
			t.Errorf("%q: got %s and %v, want %s", c.lines, got, p.Unchecked(), c.want)
		}
	}
}

func TestAListThatDoublesIsRefusedQuickly(t *testing.T) {
	s := testspec.Load(t, spec.BuiltinName)
	for _, doubled := range []string{"[X, X]", "X + X", "broadcast(X, X)", "broadcast(X, [2])"} {
		lets := "a0: shape(input1)"
		for i := range 40 {
			lets += fmt.Sprintf(", a%d: %q", i+1, strings.ReplaceAll(doubled, "X", fmt.Sprint("a", i)))
		}
		p := withConditions(t, s, extendsHead+
			"- {operators: ABS, let: {"+lets+"}, rules: [{name: a, require: length(a40) == 3, message: no}]}")
		if got := fmt.Sprint(p.Operator("ABS").Unchecked); !strings.Contains(got, "larger than the limit") {
			t.Errorf("%s: got %s", doubled, got)
		}
	}
}

func TestWhatDoesNotBindIsReported(t *testing.T) {
	s := testspec.Small(t)
	nested := "N"
	for range 30 {
		nested = "if(" + nested + " == 1, 1, W)"
	}
	for expression, want := range map[string]string{
		"step_z == 1":        `"step_z" is no name that BLUR2D has; did you mean "step_y"?`,
		"rnak(input) == 1":   `"rnak" is no function; did you mean "rank"?`,
		"rank(input, N) > 1": "rank takes one argument",
		"N":                  "N is a number, where a true or false value should stand",
		"input[0] == 1":      "input is a tensor, where a row of numbers should stand; ask for shape(input)",
		"in_t < 3":           "in_t is a type, where a number should stand",
		"in_t == i48_t":      `"i48_t" is no name`,
		"endless == 1":       `"endless" is no name`,
		`all(named("*_zq"))`: `no argument of BLUR2D has a name like "*_zq"`,
		"[N, W][2] == 1":     "needs a fixed index from 0 to 1",
		"[N][1:][0] == 1":    "is an empty list",
		nested + " == 1":     "larger than the limit of 5000 terms",

		"max(n for n in shape(input)) == 1": "has a length that depends on the operation",

		"all(a == 1 for a in axes(input)" + strings.Repeat(", b in axes(input)", 4) + ")": "deeper than the limit of 4",
		"all(a == 1" + " for a in step" + strings.Repeat(", b in step", 40) + ")":         "larger than the limit",
	} {
		got := fmt.Sprint(withConditions(t, s,
			blurRule(fmt.Sprintf("require: %q", expression), "message: no")).Unchecked())
		if !strings.HasPrefix(got, "[c.yaml:7:5: BLUR2D: the condition test is not checked: ") ||
			!strings.Contains(got, want) {
			t.Errorf("%.60s: got %s, want %s", expression, got, want)
		}
	}
	got := fmt.Sprint(withConditions(t, s, "format: 1\nconditions:\n- operators: BLUR2D, FLIPP, CONV2D").Unchecked())
	want := `[c.yaml:3:3: the conditions of FLIPP are not checked: it is no operator; did you mean "FLIP"? ` +
		"small.xml:81:7: FLIP: any ERROR_IF condition is not checked: " +
		"the conditions in c.yaml do not name the operator]"
	if got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestFaultsInTheFileHaveTheirPlace(t *testing.T) {
	rule := func(lines ...string) string { return blurRule(append(lines, "message: no")...) }
	for _, c := range []struct{ text, want string }{
		{rule("require: N = 1"),
			`c.yaml:8:5: require: "N = 1" has "=" where an operator should stand; compare with "=="`},
		{rule("require: N > 1 and W > 1"), `write "&&"`},
		{rule("require: (N > 1"), `ends where ")" should follow`},
		{blurRule("require: N > 1", "message: it is {N"), "c.yaml:9:5: message: the message has a { that no } closes"},
		{rule("for: step", "require: N > 1"), `c.yaml:8:5: for: "step" ends where "in" should follow`},
		{rule("since: one", "require: N > 1"), `"one" is not major.minor`},
		{rule(), `lacks the key "require"`},
		{rule("requires: N > 1"), `did you mean "require"?`},
		{"format: 2\n", "this tosagen reads format 1"},
		{rule("require: N > 1") + "  - {name: test, require: N > 2, message: no}", `has the name "test" too`},
		{rule("require: " + strings.Repeat("(", 3000)), "limit of 2000 characters"},
	} {
		_, err := compile.ParseConditions(spec.Source{Name: "c.yaml", Data: []byte(c.text)})
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %.300v, want %s", err, c.want)
		}
	}
}

// From 1.0 on the bytes must fit a signed tensor_size_t. Before, the type had one more bit.
func TestTheSizeLimitFollowsTheRevision(t *testing.T) {
	for version, firstTooLarge := range map[string]int64{
		`major="1" minor="1"`: 1 << 31, `major="0" minor="80"`: 1 << 32,
	} {
		p := compile.New(testspec.Small(t, `major="1" minor="1"`, version), compile.Options{})
		target := &spec.Target{Version: spec.Version{Major: 1}, Profiles: []string{"PRO-INT"}, Level: "8K"}
		checker := check.For(p, target)
		for size, want := range map[int64]int{firstTooLarge - 1: 0, firstTooLarge: 2} {
			x := rules.Tensor("bool_t", size)
			found := checker.Check(rules.Operation{Operator: p.Operator("FLIP"), Args: []rules.Value{x, x}})
			if len(found) != want || want > 0 && found[0].Rule != rules.RuleSize {
				t.Errorf("%s, %d bytes: got %v", version, size, found)
			}
		}
	}
}

func FuzzConditions(f *testing.F) {
	f.Add("t in tensors, i in axes(t)", "shape(t)[i] % 2 == 0 || step[i] in [1, N]", "{name(t)} {shape(t)} {in_t}")
	f.Add("n in step", `if(edge == MIRROR, n, -area) < sum(rank(t) for t in named("*put"))`, "{n} {step} {edge}")
	s := testspec.Small(f)
	f.Fuzz(func(t *testing.T, loops, require, message string) {
		text := blurRule(fmt.Sprintf("for: %q", loops), fmt.Sprintf("require: %q", require),
			fmt.Sprintf("message: %q", message))
		conditions, err := compile.ParseConditions(spec.Source{Name: "c.yaml", Data: []byte(text)})
		if err != nil {
			return
		}
		p := compile.New(s, compile.Options{Conditions: conditions})
		if got := checkBlur(t, p, "TOSA-1.0+INT"); got != "ok" && p.Unchecked() != nil {
			t.Errorf("a rule that is not checked gives %s", got)
		}
		for _, a := range p.Operator("BLUR2D").Assertions {
			_ = a.String()
		}
	})
}
