package gen_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/tosagen/tosagen/gen"
	"github.com/tosagen/tosagen/internal/rules/compile"
	"github.com/tosagen/tosagen/spec"
)

// goAndPython returns both validators, by language.
func goAndPython(t *testing.T, s *spec.Spec, options gen.Options) map[string]string {
	t.Helper()
	return map[string]string{
		"Go":     must(t)(gen.Go(s, gen.GoOptions{Options: options})),
		"Python": must(t)(gen.Python(s, gen.PythonOptions{Options: options})),
	}
}

func wantShortLines(t *testing.T, language, source string) {
	t.Helper()
	for line := range strings.Lines(source) {
		if utf8.RuneCountInString(strings.ReplaceAll(line, "\t", "    ")) > 120+len("\n") {
			t.Errorf("%s has a line past 120 columns:\n%s", language, line)
			return
		}
	}
}

func TestGoAndPythonCanBeRead(t *testing.T) {
	t.Parallel()
	s := load(t, spec.BuiltinName)
	program := compile.New(s, compile.Options{Conditions: compile.BuiltinConditions()})
	continued := regexp.MustCompile(`\n\s*(//|#) \.\.\. `)
	numbered := regexp.MustCompile(`(?m)^(func \(c \*tosaChecker\) |def )\w*[aA]rgument_?\d+\(`)
	for language, source := range goAndPython(t, s, gen.Options{}) {
		wantShortLines(t, language, source)
		if name := numbered.FindString(source); name != "" {
			t.Errorf("%s has a function that only a number tells from others: %s", language, name)
		}
		comments := continued.ReplaceAllString(source, " ")
		for _, op := range program.Operators() {
			for _, a := range op.Assertions {
				if a.Written() == "" || !strings.Contains(comments, a.Written()+"\n") {
					t.Fatalf("%s does not say the rule %q of %s: %s", language, a.Written(), op.Spec.Name, a)
				}
				if a.Name() != "" && !strings.Contains(comments, "["+a.Name()+"] "+a.Written()) {
					t.Fatalf("%s does not name the rule %s", language, a.Name())
				}
			}
		}
	}
}

func TestLetsStepsAndMappings(t *testing.T) {
	t.Parallel()
	const file = `format: 1
conditions:
  - operators: [BLUR2D]
    let:
      area: H * W
      is_wide: W > 8 && H > 2
    rules:
      - name: widths
        if: is_wide
        require: area <= if(N == 1, 100, if(N == 2, 50, if(N == 4, 25, 10)))
        message: too large
      - name: long
        require: %s > 0
        message: %s`
	long := strings.Repeat("(step_y * H - step_x * W) * N + ", 8) + "1"
	conditions := spec.Source{Name: "mine.yaml", Data: fmt.Appendf(nil, file, long, strings.Repeat("many words ", 30))}
	sources := goAndPython(t, small(t), gen.Options{Conditions: conditions})
	wantText(t, sources["Go"], "area := h.times(w)", "notIsWide := ",
		"= tosaMapping{\n\t{1, 100},\n\t{2, 50},\n\t{4, 25},\n}")
	wantText(t, sources["Python"], "area = _multiply(h, w)", "not_is_wide = ",
		"= {\n    1: 100,\n    2: 50,\n    4: 25,\n}")
	for language, source := range sources {
		wantShortLines(t, language, source)
	}
}

func TestOtherValidatorsHaveShortLinesToo(t *testing.T) {
	t.Parallel()
	everyKind := everyKindSuite(t)
	for language, source := range goAndPython(t, everyKind.spec, everyKind.options) {
		wantShortLines(t, language, source)
	}
}

func TestADevicesValidatorIsShorterAndOfOneMind(t *testing.T) {
	t.Parallel()
	s := load(t, spec.BuiltinName)
	options := gen.Options{Backend: exampleBackend(t, s)}
	whole := goAndPython(t, s, gen.Options{})
	for language, source := range goAndPython(t, s, options) {
		wantShortLines(t, language, source)
		if strings.Count(source, "\n") >= strings.Count(whole[language], "\n") || len(source) >= len(whole[language]) {
			t.Errorf("in %s the device has %d lines and %d bytes, and the whole specification %d and %d", language,
				strings.Count(source, "\n"), len(source), strings.Count(whole[language], "\n"), len(whole[language]))
		}
	}

	const want = "ADD: backend: (input1=fp32_t, input2=fp32_t, output=fp32_t) requires FP " +
		"(on the device's target, TOSA-1.0+INT+int16+8k)\nfalse\nno target\nTRANSPOSE: types: " +
		"(input1=fp32_t, output=fp32_t) requires FP\n"
	const program = `from tosa import *
x, other = tensor("fp32", 4), parse_target("TOSA-1.0+INT+FP")
add = Operation(Op.ADD, input1=x, input2=x, output=x)
print(*other.check(add), str(other.allows(Op.ADD, "fp32", "fp32", "fp32")).lower(), sep="\n")
try:
    print(smallest_targets([add]))
except NoTargetError:
    print("no target")
print(*BACKEND.check(Op.TRANSPOSE, input1=x, perms=[0], output=x), sep="\n")`
	if got := runPython(t, s, options, program); got != want {
		t.Errorf("Python prints\n%s\nwant\n%s", got, want)
	}
}

// A flag that is left out is not given, though it counts as false.
func TestAFlagThatIsLeftOutIsNotGiven(t *testing.T) {
	t.Parallel()
	s := load(t, spec.BuiltinName)
	for _, op := range s.Operators {
		if op.Name != "RFFT2D" {
			s = s.Without(op.Name)
		}
	}
	const file = "format: 1\nconditions:\n- operators: [RFFT2D]\n  rules:\n" +
		"  - {name: said, require: given(local_bound), message: say it}"
	options := gen.Options{Conditions: spec.Source{Name: "given.yaml", Data: []byte(file)}}
	const goMain = `
func main() {
	x, y := UnrankedTensor(TypeFP32), Target{Version: Version1_0, Profiles: ProfileFP, Extensions: ExtFFT}
	for _, flag := range []Value{{}, Ints(0)} {
		fmt.Println(y.Check(Operation{Op: OpRFFT2D, Args: []Value{x, flag, x, x}}) == nil)
	}
}`
	const program = `from tosa import *
x, target = unranked_tensor("fp32"), parse_target("TOSA-1.0+FP+fft")
for flag in [None, False]:
    print(str(not target.check(Op.RFFT2D, input_real=x, local_bound=flag, output_real=x, output_imag=x)).lower())`
	if got := runGo(t, s, options, goMain) + runPython(t, s, options, program); got != "false\ntrue\nfalse\ntrue\n" {
		t.Errorf("got %q", got)
	}
}
