package gen_test

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/tosagen/tosagen/gen"
	"github.com/tosagen/tosagen/gen/internal/text"
	"github.com/tosagen/tosagen/internal/dev/cases"
	"github.com/tosagen/tosagen/internal/dev/testenv"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/internal/rules/compile"
	"github.com/tosagen/tosagen/spec"
)

// cppBuild is a compiler, and the flags that it gets beside the strict ones.
type cppBuild struct {
	compiler string
	flags    []string
}

// plainCPP is quick to compile. cpp_compilers_test.go has the others.
var plainCPP = cppBuild{"g++", []string{"-fno-exceptions", "-fno-rtti"}}

func (b cppBuild) with(flags ...string) cppBuild {
	return cppBuild{b.compiler, slices.Concat(b.flags, flags)}
}

// arguments takes sources in testdata, and others by their absolute paths.
func (b cppBuild) arguments(t testing.TB, sources ...string) []string {
	t.Helper()
	args := append(strings.Fields("-std=c++17 -Wall -Wextra -Wpedantic -Werror -I. -o out"), b.flags...)
	for _, source := range sources {
		if !filepath.IsAbs(source) {
			source = testenv.Root(t, "gen", "testdata", source)
		}
		args = append(args, source)
	}
	return args
}

// run compiles in a folder that holds the header, and returns the path of the result.
func (b cppBuild) run(t testing.TB, dir string, sources ...string) string {
	t.Helper()
	testenv.Run(t, dir, testenv.Program(t, b.compiler), b.arguments(t, sources...)...)
	return filepath.Join(dir, "out")
}

// cppLookUpProbe returns a program that answers a quiz.
func cppLookUpProbe(t testing.TB, header string) string {
	t.Helper()
	dir := t.TempDir()
	testenv.WriteFile(t, filepath.Join(dir, "tosa.h"), header)
	return plainCPP.run(t, dir, "probe.cpp")
}

// cppFolder returns a folder with the header, and with the list of its enums that probe_check.cpp reads.
func cppFolder(t testing.TB, s *spec.Spec, options gen.Options) string {
	t.Helper()
	dir := t.TempDir()
	testenv.WriteFile(t, filepath.Join(dir, "tosa.h"), must(t)(gen.CPP(s, gen.CPPOptions{Options: options})))
	var enums strings.Builder
	for _, enum := range s.Enums {
		fmt.Fprintf(&enums, "ENUM(%q, %s)\n", enum.Name, text.Pascal(strings.TrimSuffix(enum.Name, "_t")))
	}
	testenv.WriteFile(t, filepath.Join(dir, "enums.inc"), enums.String())
	return dir
}

func cppProgram(t testing.TB, dir, program string) string {
	t.Helper()
	return testenv.WriteFile(t, filepath.Join(dir, "main.cpp"), "#include \"tosa.h\"\n"+program)
}

func (b cppBuild) hold(t *testing.T, suite validatorSuite) {
	t.Helper()
	cases.Hold(t, b.run(t, cppFolder(t, suite.spec, suite.options), "probe_check.cpp"), suite.questions, suite.answers)
}

func TestTheHeaderAgreesWithTheInterpreter(t *testing.T) { forEachValidatorSuite(t, plainCPP.hold) }

func TestTheHeaderAsABackendUsesIt(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	dir := cppFolder(t, load(t, spec.BuiltinName), gen.Options{})
	program := plainCPP.run(t, dir, "use.cpp", "use_check.cpp", "conv2d.cpp")
	testenv.Run(t, "", program)
	symbols := testenv.Run(t, "", testenv.Program(t, "nm"), program)
	constructors := regexp.MustCompile(`_GLOBAL__sub_I|__cxa_guard`)
	if !strings.Contains(symbols, "countViolations") || constructors.MatchString(symbols) {
		t.Error("the program has a static constructor, or lacks its functions")
	}
}

func TestTheHeaderRefusesWhatWouldDangle(t *testing.T) {
	t.Parallel()
	const declarations = `#include <array>
using namespace tosa;
struct Small { std::int64_t sizes[4]; const std::int64_t *data() const; std::size_t size() const; };
struct Kept { ~Kept(); const std::int64_t *data() const; std::size_t size() const; };
struct Word { char letters[32]; operator std::string_view() const; };
const std::vector<std::int64_t> constant();
const std::string constantName();
Inferred inferred();
Value x;
`
	mistakes := []string{
		`ints(std::vector<std::int64_t>{1})`, `ints(constant())`, `ints(std::array<std::int64_t, 1>{1})`,
		`ints(std::array<const std::int64_t, 1>{1})`, `ints(Small{})`, `ints(Kept{})`, `ints(std::vector<int>{1})`,
		`x.withInts(std::array<std::int8_t, 1>{1})`, `ints({1, 2, 3, 4, 5, 6, 7, 8, 9})`, `ints(0.5)`,
		`list({x, x})`, `graph(std::vector<Value>{x}, {})`, `Operation(Op::Flip, {x, x})`,
		`Operation(Op::Flip, std::vector<NamedValue>{})`,
		`NamedValue{std::string("input"), x}`, `NamedValue{constantName(), x}`, `NamedValue{Word{}, x}`,
		`inferred()[0].value()`, `inferred().begin()`,
	}
	program := declarations
	for i, mistake := range mistakes {
		program += fmt.Sprintf("auto mistake%d = %s;\n", i, mistake)
	}
	dir := cppFolder(t, small(t), gen.Options{})
	source := cppProgram(t, dir, program)
	cmd := exec.CommandContext(t.Context(), testenv.Program(t, "g++"), "-std=c++17", "-fsyntax-only", source)
	out, _ := cmd.CombinedOutput()
	firstLine := 2 + strings.Count(declarations, "\n")
	for i, mistake := range mistakes {
		if !strings.Contains(string(out), fmt.Sprintf("main.cpp:%d:", firstLine+i)) {
			t.Errorf("%s compiles", mistake)
		}
	}
	wantText(t, string(out), "a temporary container would be", "a temporary string would be", "at most 8 numbers")
	if misspelled := regexp.MustCompile(`.*(not declared|no member|not a member).*`).Find(out); misspelled != nil {
		t.Errorf("%s", misspelled)
	}
}

func TestADevicesHeaderHasOneAnswer(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	s := load(t, spec.BuiltinName)
	for _, op := range s.Operators {
		if !slices.Contains([]string{"ADD", "TABLE", "FFT2D", "ABS"}, op.Name) {
			s = s.Without(op.Name)
		}
	}
	const device = `format: 1
name: Device
target: TOSA-1.0+INT+FP+fft+8k
rules:
  - {operators: [ADD], types: {input1: [i32]}, name: whole, reason: No floats.}
  - {operators: [ADD], for: n in elements(input2), require: n < 100, name: small, reason: Small constants.}
  - {operators: [ABS], if: "6 / (shape(input1)[0] - 2) > 0", unsupported: true, name: third, reason: No third.}
  - {operators: [FFT2D], require: "!given(local_bound)", name: unbound, reason: No bound.}
  - operators: [TABLE]
    for: a in table, b in table, c in table, d in table
    require: a + b + c + d < 1000
    reason: Small sums.`
	backend := parseBackend(t, s, spec.Source{Name: "device.yaml", Data: []byte(device)})
	testenv.Run(t, "", plainCPP.run(t, cppFolder(t, s, gen.Options{Backend: backend}), "use_device.cpp"))
}

// oddCPPWords would end a string or a comment, or be read as a trigraph, an escape or a field.
const oddCPPWords = `"a" */ ??/ ??= {x} %s %n \x41 é` + "\u202e\x001 \\"

// oddCPPSuite has odd words wherever there are words, C++'s keywords for names, and a rule that nests very deep.
func oddCPPSuite(t *testing.T) validatorSuite {
	t.Helper()
	words := strings.NewReplacer(`"`, "&quot;", "\x00", "").Replace(oddCPPWords)
	s := small(t, "Wider activations", words, "Ways to extend an image", words, "step_y * H", words,
		`name="input_zp"`, `name="int"`, `name="edge"`, `name="this"`, `name="MIRROR"`, `name="None"`)
	message := strconv.Quote(strings.NewReplacer("{", "{{", "}", "}}").Replace(oddCPPWords) + " {class}")
	conditions := `format: 1
conditions:
  - operators: [BLUR2D]
    let: {class: H + 1, c: N, values: step_x, i0: W, Class: MAX_RANK}
    rules:
      - {name: odd, for: n in shape(input), require: n > class + c + values + i0 + Class, message: ` + message + `}
  - operators: [FLIP]
    let: {r: rank(output)}
    rules:
      - {name: deep, require: rank(input)` + strings.Repeat(" + r", 300) + ` < 301, message: too deep}`
	source := spec.Source{Name: "odd.yaml", Data: []byte(conditions)}
	suite := validatorSuite{spec: s, options: gen.Options{Conditions: source}}
	parsed, err := compile.ParseConditions(source)
	if err != nil {
		t.Fatal(err)
	}
	p := compile.New(s, compile.Options{Conditions: parsed})
	x, integer := rules.Tensor("i8_t", 1, 4, 2), target(t, s, "TOSA-1.0+INT+8k")
	blur := rules.Operation{Operator: p.Operator("BLUR2D"), Args: []rules.Value{x, {}, rules.Ints(1, 1), {}, x}}
	flip := rules.Operation{Operator: p.Operator("FLIP"), Args: []rules.Value{x, x}}
	all := []cases.Case{{Target: integer, Operation: blur}, {Target: integer, Operation: flip}}
	suite.questions, suite.answers = cases.Questions(t, p, all)
	wantText(t, strings.Join(suite.answers, "\n"), "BLUR2D int: arguments:", oddCPPWords+" 5", "too deep")
	return suite
}

func TestWordsStayTextInTheHeader(t *testing.T) {
	t.Parallel()
	plainCPP.hold(t, oddCPPSuite(t))
}

// Whatever word the header has, an enum of that name is refused or does no harm.
func TestANameThatWouldClashInTheHeaderIsRefused(t *testing.T) {
	t.Parallel()
	header := must(t)(gen.CPP(small(t), gen.CPPOptions{}))
	code := regexp.MustCompile(`//.*|::\w+|".*"`).ReplaceAllString(header, "")
	names := regexp.MustCompile(`\b([A-Z][a-z]+)+\b`).FindAllString(code, -1)
	var enums string
	for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
		enum := `<enum name="` + name + `_t" description=""><enumval name="X" value="1"/></enum>`
		if _, err := gen.CPP(small(t, "</tosa>", enum+"</tosa>"), gen.CPPOptions{}); err == nil {
			enums += enum
		}
	}
	wantText(t, enums, `"Checker_t"`)
	dir := cppFolder(t, small(t, "</tosa>", enums+"</tosa>"), gen.Options{})
	plainCPP.with("-fsyntax-only").run(t, dir, "probe_check.cpp")
}
