package interpret_test

import (
	"fmt"
	"math"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tosagen/tosagen/internal/dev/testenv/testspec"
	"github.com/tosagen/tosagen/internal/review/pseudocode"
	"github.com/tosagen/tosagen/internal/review/pseudocode/interpret"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/internal/rules/compile"
	"github.com/tosagen/tosagen/spec"
)

const library = `
int32_t LIMIT = 2 * 8;
enum side_t = { near_side, far_side };
int32_t told_in_words(int32_t n);
T peek<T>(T *cells, int32_t at) { REQUIRE(at >= 0); return cells[at]; }
int32_t twice(int32_t n, int32_t more = 0) { return 2 * n + more; }
shape_t zeroed(shape_t s) { s[0] = 0; return s; }
int32_t factorial(int32_t n) { if (n <= 1) return 1; return n * factorial(n - 1); }
int32_t sign(int32_t n) { if (n < 0) { return -1; } return 1; }
int32_t width<T>() { return 1; }
int32_t width<block_scale_t<>>() { return 32; }
int32_t pick<A>(int32_t n) { return 1; }
int32_t pick<A, B>(int32_t n) { return 2; }
bool_t is_byte(any_t *cells) { return is_same<any_t, i8_t>(); }
void positive(int32_t n) { ERROR_IF(n <= 0); }
int32_t both(int32_t n) { return both(n + 1) + both(n + 2); }
`

func compileCode(t testing.TB, revision *rules.Program, operator, text string) *interpret.Operator {
	t.Helper()
	code, err := pseudocode.Load(fstest.MapFS{
		"operators/" + operator + ".tosac": {Data: []byte(text)}, "library/all.tosac": {Data: []byte(library)},
	}, "")
	if err != nil {
		t.Fatal(err)
	}
	return interpret.Compile(code, revision, interpret.Options{}).Operator(operator)
}

func constant(t spec.Type, numbers ...int64) rules.Value {
	v := rules.Tensor(t, int64(len(numbers)))
	v.Constant, v.Numbers = true, numbers
	return v
}

// blur has N = 2, H = 1000, W = 6, input_zp = -128, step = [3, 4] and edge = MIRROR.
func blur(revision *rules.Program) rules.Operation {
	return rules.Operation{Operator: revision.Operator("BLUR2D"), Args: []rules.Value{
		rules.Tensor("i8_t", 2, 1000, 6), constant("i8_t", -128), rules.Ints(3, 4), rules.Ints(2),
		rules.Tensor("i32_t", 2, 1000, 4),
	}}
}

func verdict(t *testing.T, revision *rules.Program, o rules.Operation, text string) string {
	t.Helper()
	result := compileCode(t, revision, o.Operator.Spec.Name, text).On(revision.Largest()).Run(o)
	switch result.Verdict {
	case interpret.Refused:
		return fmt.Sprint("refused at ", result.Fired[0].Pos.Line)
	case interpret.Undecided:
		return fmt.Sprintf("undecided at %d: %s", result.Doubt.Pos.Line, result.Doubt)
	}
	return "accepted"
}

// TestValues holds each condition to be true after its statements, and so its negation to be false.
func TestValues(t *testing.T) {
	revision := compile.New(testspec.Small(t), compile.Options{})
	for line := range strings.Lines(strings.TrimSpace(`
		N == 2 && H == 1000 && step_y == 3 && step[1] == 4 && step == [3, 4] && length(step) == 2
		edge == MIRROR && PRO-INT && EXT-BF16 && MAX_RANK == 32 && LIMIT == 16 && far_side == 1
		rank(input) == 3 && shape(output) == [2, 1000, 4] && shape(input)[-1] == 6 && shape(input)[0:1] == [2, 1000]
		input_zp == -128 && input_zp == 128 && input_zp != 127 && input_zp < 0 && peek(input_zp, 0) == -128
		-7 / 2 == -3 && -7 % 2 == -1 && 1 << 11 == 2048 && 9 >> 1 == 4 && (6 & 3) == 2 && 2 ** 5 == 32 && ~0 == -1
		1 / 2.0 == 0.5 && 0x10 == 16 && NaN != NaN && !(NaN <= 1) && is_a_NaN(NaN) && !is_finite(-INFINITY)
		(1 << 62) * 2 > maximum_s<i64_t>() && -(1 << 62) * 4 < minimum_s<i64_t>() && maximum_u<i8_t>() == 255
		0 <= N < 3 && !(3 <= 4 < 2) && (N > 1 ? 5 : 6) == 5 && max(1, 7, 3) == 7 && min([4, 2]) == 2 && sum(step) == 7
		static_cast<i8_t>(200) == -56 && static_cast<uint8_t>(-1) == 255 && zero_extend<i32_t>(input_zp) == 128
		is_same<in_t, i8_t> && in_t != out_t && !is_same<in_t, int8_t>() && is_byte(input) && !is_byte(output)
		is_block_scale<bs32_fp8ue8m0_mxint8_t>() && get_scale_t<bs32_fp8ue8m0_mxint8_t>() == fp8ue8m0_t
		width<in_t>() == 1 && width<bs32_fp8ue8m0_mxint8_t>() == 32 && pick<in_t>(0) == 1 && pick<in_t, out_t>(0) == 2
		twice(4) == 8 && twice(4, more = 1) == 9 && factorial(5) == 120 && power_of_two(64) && !power_of_two(0)
		flatten([1], [], [2, 3]) == [1, 2, 3] && [1, 2] != [1] && [[1], [2]] != [[1], [3]]
		peek(input, 0) > 0 || true
		!(peek(input, 0) > 0 && false)
		shape_t a = [1, 2]; shape_t b = a; b[0] = 5; shape_t c = zeroed(a); => a == [1, 2] && b[0] == 5 && c[0] == 0
		shape_t a; a.append(3); shape_t b = a; b.append(4); shape_t c(2); => a == [3] && b == [3, 4] && c == [0, 0]
		bool_t seen[2, 3]; seen[1, 2] = true; => seen[1, 2] && !seen[0, 2]
		int32_t n = 1; { int32_t n = 5; n++; } int32_t m = n++; n *= 3; => n == 6 && m == 1
		int32_t n = 0; for (int32_t i = 9; i > 0; i -= 2) { if (i == 7) continue; if (i < 3) break; n += i; } => n == 17
		int32_t n = 0; for (int32_t i = 0; i < 6; i++) { i++; n++; } => n == 3
		int32_t n = 0; for_each(0 < i <= H) { n += i; } => n == 500500
		int32_t n = 0; for_each(s in step) { n += s; } for_each_data_position(s in step) { n += s; } => n == 14
		int32_t n = 0; int32_t m = 40; while (m >>= 1) { n++; } do { n += 10; } while (n < 0); => n == 15
		int32_t n = 0; switch (edge) { case REPEAT: n = 1; case MIRROR: n += 2; default: n += 4; break; } => n == 6
		using wide_t = N > 1 ? out_t : in_t; => is_same<wide_t, i32_t>()
	`)) {
		statements, condition, ok := strings.Cut(strings.TrimSpace(line), " => ")
		if !ok {
			statements, condition = "", statements
		}
		for check, want := range map[string]string{"ERROR_IF(%s);": "refused at 1", "ERROR_IF(!(%s));": "accepted"} {
			text := statements + " " + fmt.Sprintf(check, condition)
			if got := verdict(t, revision, blur(revision), text); got != want {
				t.Errorf("%s\n got %s\nwant %s", text, got, want)
			}
		}
	}
}

func TestVerdicts(t *testing.T) {
	const onData = "undecided at 1: ERROR_IF("
	revision := compile.New(testspec.Small(t), compile.Options{})
	for text, want := range map[string]string{
		"// all is left open":                     "accepted",
		"ERROR_IF(N > 2);\nERROR_IF(N > 1);":      "refused at 2",
		"REQUIRE(N > 2);":                         "refused at 1",
		"positive(N - 2);":                        "refused at 15",
		"ERROR_IF(nobody);\nERROR_IF(N == 2);":    "refused at 2",
		"ERROR_IF(N == 2)\nERROR_IF(N == 3);":     "refused at 1",
		"REQUIRE(input[0] > 0); peek(input, -1);": "accepted",

		// A loop over data is entered at its first and its last position.
		"for_each(0 <= n < N, 0 <= y < H) { ERROR_IF(n == 0 && y == 0); }":              "refused at 1",
		"for_each_data_position(at in shape(input)) { ERROR_IF(at == [1, 999, 5]); }":   "refused at 1",
		"int n = 0; for_each(0 <= y < H) { n += 1; peek(input, y); } ERROR_IF(n == 2);": onData,
		"for (int64_t i = 0; i < 1 << 60; i++) { ERROR_IF(i < 0); }":                    "accepted",

		// Data decides nothing.
		"ERROR_IF(input[0] > 0);":                                             onData,
		"if (input[0] > 0) { ERROR_IF(N == 2); }":                             onData,
		"if (input[0] > 0) { ERROR_IF(N == 3); REQUIRE(N == 3); }":            "accepted",
		"if (input[0] > 0) { } ERROR_IF(N == 2);":                             "refused at 1",
		"int n = 0; if (input[0] > 0) { n = 1; } ERROR_IF(n == 1);":           onData,
		"if (input[0] > 0) { return; } ERROR_IF(N == 2);":                     onData,
		"ERROR_IF(sign(input[0]) == 1);":                                      onData,
		"sign(input[0]); factorial(input[0]); ERROR_IF(N == 2);":              "refused at 1",
		"while (true) { if (input[0] > 0) break; } ERROR_IF(N == 2);":         "refused at 1",
		"for_each(0 <= i < 3) { if (input[i] > 0) break; ERROR_IF(i == 2); }": onData,
		"switch (input[0]) { case 1: ERROR_IF(N == 2); break; }":              onData,
		"shape_t s = [1, 1]; s[input[0]] = 2; ERROR_IF(s[0] == 1);":           onData,

		// A slip is no agreement, unless nothing depends on it.
		"int n = nobody; ERROR_IF(N == 3);":  "accepted",
		"int n = nobody;\nERROR_IF(n == 3);": "undecided at 1: nobody is not defined",
		"REQUIRE(nobody > 0);":               "undecided at 1: nobody is not defined",
		"ERROR_IF(step[2] < 0);":             "undecided at 1: step[2] lies outside",
		"ERROR_IF(N % (N - 2) != 0);":        "undecided at 1: N % (N - 2) divides by zero",
		"ERROR_IF(in_t == 3);":               "undecided at 1: in_t == 3 compares values of different kinds",
		"ERROR_IF(told_in_words(N) > 1);":    "undecided at 1: told_in_words is described only in words",
		"ERROR_IF(twice(1, 2, 3) > 9);":      "undecided at 1: twice(1, 2, 3) does not fit",
		"ERROR_IF(N > 5, H);":                "undecided at 1: ERROR_IF(N > 5, H) needs one argument",
		"ERROR_IF((N > 5);":                  "undecided at 1: ERROR_IF((N>5) has a syntax error",
		"ERROR_IF(N is odd or so);":          "undecided at 1",
		"EROR_IF(N > 5);":                    "undecided at 1: EROR_IF is called, but has no code",
		"N > 5;":                             "undecided at 1",
		"\nall sizes must be even":           "undecided at 2: all sizes must be even has a syntax error, or is prose",
		"if (N > 5) {\n    ERROR_IF(N > 6);": "undecided at 1",

		"while (N > 1) { }":                    "undecided at 1: while(N>1) does not end",
		"shape_t s; for (;;) { s = [s, s]; }":  "undecided at 1: for(;;) does not end",
		"shape_t s; for (;;) { s.append(1); }": "undecided at 1: for(;;) does not end",
		"both(0);":                             "undecided at 16: both(n + 1) does not end",
		"if (input[0] > 0) { both(0); }":       "undecided at 16: both(n + 1) does not end",
	} {
		if got := verdict(t, revision, blur(revision), text); !strings.HasPrefix(got, want) {
			t.Errorf("%s\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestARunnerHasALimitForAllItsRuns(t *testing.T) {
	revision := compile.New(testspec.Small(t), compile.Options{})
	// Code that is long counts for many steps, even where little of it is run.
	long := "if (N > 5) {" + strings.Repeat("ERROR_IF(N + H + W + N + H > 5);", 20_000) + "}"
	runner := compileCode(t, revision, "BLUR2D", long).On(revision.Largest())
	first := runner.Run(blur(revision))
	last := first
	for range 100_000 {
		last = runner.Run(blur(revision))
	}
	if first.Verdict != interpret.Accepted || !strings.Contains(fmt.Sprint(last.Doubt), "more than the limit") {
		t.Errorf("first %v, last %v", first.Verdict, last.Verdict)
	}
}

func TestEveryNumberOfASmallConstantIsRead(t *testing.T) {
	const text = "for_each_data_position(at in shape) { REQUIRE(peek(input, at[0]) != 0); }"
	revision := compile.New(testspec.Small(t), compile.Options{})
	for want, input := range map[string]rules.Value{
		"accepted": constant("i16_t", 1, 1, 1, 1, 1), "refused at 1": constant("i16_t", 1, 1, 0, 1, 1),
	} {
		args := []rules.Value{input, rules.Tensor("i16_t", 5)}
		flip := rules.Operation{Operator: revision.Operator("FLIP"), Args: args}
		if got := verdict(t, revision, flip, text); got != want {
			t.Errorf("%v: %s", input.Numbers, got)
		}
	}
}

func TestAResultingShapeMustBeTheOneThatIsComputed(t *testing.T) {
	const text = "for_each(0 <= i < length(input1)) {\n output[i] = input2[i] + input1[i]; }"
	revision := compile.New(testspec.Load(t, "builtin"), compile.Options{})
	for _, output := range [][]int64{{4, 6}, {4, 7}, {4}, {4, 6, 0}} {
		want := "refused at 2"
		if fmt.Sprint(output) == "[4 6]" {
			want = "accepted"
		}
		args := []rules.Value{rules.Ints(1, 2), rules.Ints(3, 4), rules.Ints(output...)}
		sum := rules.Operation{Operator: revision.Operator("ADD_SHAPE"), Args: args}
		if got := verdict(t, revision, sum, text); got != want {
			t.Errorf("%v: %s", output, got)
		}
	}
}

func TestDistances(t *testing.T) {
	revision := compile.New(testspec.Small(t), compile.Options{})
	for text, want := range map[string]float64{
		"ERROR_IF(N == 2);":                                  0,
		"ERROR_IF(N > 10);":                                  9,
		"ERROR_IF(N > 10 || W < 4);":                         3,
		"if (W == 8) { ERROR_IF(N >= 10 && H != 1000); }":    2 + 8 + 1,
		"bool_t is_wide = W > 100; ERROR_IF(is_wide);":       95,
		"REQUIRE(step_y <= 7);":                              5,
		"positive(W);":                                       6,
		"ERROR_IF(input[0] > 0);":                            interpret.Undecidable,
		"for_each(0 <= i < N - 2) { ERROR_IF(step_x > 0); }": math.Inf(1),
	} {
		code := compileCode(t, revision, "BLUR2D", text)
		if got := code.On(revision.Largest()).Distance(code.Aims(code.Checks()[0])[0], blur(revision)); got != want {
			t.Errorf("%s: %v, want %v", text, got, want)
		}
	}
}

func FuzzRun(f *testing.F) {
	f.Add("shape_t s(N); for_each(0 <= i < N, 0 <= j < H) { s[i] = twice(j); ERROR_IF(s[0:i] != [1]); }")
	f.Add("int n = 0; do { switch (n++) { case 1: continue; default: REQUIRE(width<in_t>() > n); } } while (n < 3);")
	revision := compile.New(testspec.Small(f), compile.Options{})
	f.Fuzz(func(t *testing.T, text string) {
		code := compileCode(t, revision, "BLUR2D", text)
		runner := code.On(revision.Largest())
		first := runner.Run(blur(revision))
		for _, check := range code.Checks() {
			for _, aim := range code.Aims(check) {
				runner.Distance(aim, blur(revision))
			}
		}
		if again := runner.Run(blur(revision)); again.Verdict != first.Verdict {
			t.Errorf("the verdict was %d, and then %d", first.Verdict, again.Verdict)
		}
	})
}
