package gen_test

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/tosagen/tosagen/gen"
	"github.com/tosagen/tosagen/internal/dev/cases"
	"github.com/tosagen/tosagen/internal/dev/testenv"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/spec"
)

// pythonProgram returns the path of an executable copy of a program in testdata, with a generated tosa.py beside it.
func pythonProgram(t testing.TB, name string, s *spec.Spec, options gen.Options) string {
	t.Helper()
	dir := t.TempDir()
	testenv.WriteFile(t, filepath.Join(dir, "tosa.py"), must(t)(gen.Python(s, gen.PythonOptions{Options: options})))
	source := testenv.ReadFile(t, testenv.Root(t, "gen", "testdata", name))
	path := testenv.WriteFile(t, filepath.Join(dir, name), "#!"+testenv.Python(t, "python3")+"\n"+source)
	if err := os.Chmod(path, 0o755); err != nil {
		t.Fatal(err)
	}
	return path
}

func pythonProbe(t testing.TB, s *spec.Spec, options gen.Options) string {
	t.Helper()
	return pythonProgram(t, "probe.py", s, options)
}

// runPython returns what a program prints, in a folder with a generated tosa.py.
func runPython(t *testing.T, s *spec.Spec, options gen.Options, program string) string {
	t.Helper()
	dir := filepath.Dir(pythonProbe(t, s, options))
	return testenv.Run(t, dir, testenv.Python(t, "python3"), "-X", "utf8", "-W", "error", "-c", program)
}

func TestPythonValidatorAgreesWithTheInterpreter(t *testing.T) {
	forEachValidatorSuite(t, func(t *testing.T, suite validatorSuite) {
		cases.Hold(t, pythonProbe(t, suite.spec, suite.options), suite.questions, suite.answers)
	})
}

func TestPythonLooksUpAsTheModelDoes(t *testing.T) {
	testenv.EachRevision(t, []string{spec.BuiltinName, "v0.80.0"}, func(t *testing.T, revision string) {
		t.Parallel()
		s := load(t, revision)
		newQuiz(s).put(t, pythonProbe(t, s, gen.Options{}))
	})
}

func TestSpellingsInPython(t *testing.T) {
	t.Parallel()
	s, q := load(t, spec.BuiltinName), &quiz{}
	for _, spelling := range testenv.TargetSpellings(t) {
		q.add("target "+spelling.Text, cmp.Or(spelling.Target, "invalid"))
	}
	names := slices.Concat(rules.TypeSpellings(s.Types())...)
	for _, name := range append(names, "f8E4M3FN", " FP16_T ", "uint8", "fp17", "t", "") {
		found, _ := rules.FindType(s.Types(), name)
		q.add("type "+name, cmp.Or(string(found), "invalid"))
	}
	q.put(t, pythonProbe(t, s, gen.Options{}))
}

// needNumPy is for use.py. The generated module needs none.
func needNumPy(t *testing.T) {
	t.Helper()
	if exec.CommandContext(t.Context(), testenv.Python(t, "python3"), "-c", "import numpy").Run() != nil {
		testenv.Missing(t, "needs NumPy; set TOSAGEN_PYTHON to an environment that has it")
	}
}

func TestPythonAsABackendUsesIt(t *testing.T) {
	t.Parallel()
	needNumPy(t)
	testenv.Run(t, "", pythonProgram(t, "use.py", load(t, spec.BuiltinName), gen.Options{}))
}

// oddWords would end a string, a docstring or a comment, or be read as a field or as an order to a tool.
const oddWords = `""" ''' {x} %s \N{ # type: ignore` + "\u202e \U0001F600" + ` \`

// oddSpecification has odd words wherever there are words, and Python's keywords for names.
func oddSpecification(t *testing.T) (*spec.Spec, gen.Options) {
	t.Helper()
	words := strings.ReplaceAll(oddWords, `"`, "&quot;") + "&#10;import nothing"
	s := small(t, "Wider activations", words, "Quantized networks", words, "Ways to extend an image", words,
		"Reflect", words, ">Video<", ">"+words+"<", "step_y * H", words, `"data-layout"`, `"`+words+`"`,
		`name="input_zp"`, `name="lambda"`, `name="edge"`, `name="self"`, `name="MIRROR"`, `name="None"`)
	conditions := `format: 1
conditions:
  - operators: [BLUR2D]
    let: {class: H + 1, range: W, c: N, values: step_x, i0: rank(lambda), Level: MAX_RANK}
    rules:
      - name: odd
        for: n in shape(input)
        require: n > class + range + c + values + i0 + Level
        if: N == N && (N < H && H <= W * 2 || N == 1 || N == 2) && may(!may(N > 7))
        argument: lambda
        message: ` + strconv.Quote(strings.NewReplacer("{", "{{", "}", "}}").Replace(oddWords)+" {class}")
	return s, gen.Options{Conditions: spec.Source{Name: "odd.yaml", Data: []byte(conditions)}}
}

func bareSpecification(t *testing.T) *spec.Spec {
	t.Helper()
	optional := regexp.MustCompile(`(?s)<profile_extension .*</profile_extension>| max_\w+="\d+"|<enum .*</enum>|` +
		`<operatorgroup name="tensor">.*?</operatorgroup>`)
	xml := testenv.Small(t, `<op_profile name="EXT-INT16"`, `<op_profile name="PRO-FP"`)
	return parse(t, optional.ReplaceAllString(xml, ""))
}

func TestWordsStayTextInPython(t *testing.T) {
	t.Parallel()
	s, options := oddSpecification(t)
	const program = `import tosa
x, zero = tosa.tensor("i8", 1, 4, 2), tosa.tensor("i8", 1).const(0)
target = tosa.parse_target("TOSA-1.0+INT")
output = tosa.unranked_tensor("i32")
found = target.check(tosa.Op.BLUR2D, input=x, lambda_=zero, step=(1, 1), self="repeat", output=output)
print(*found, tosa.Op.FLIP.group, sep="|", end="")`
	got := runPython(t, s, options, program)
	if want := "BLUR2D lambda: condition: " + oddWords + " 5|" + s.Operator("FLIP").Group; got != want {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func TestPythonPassesMypyAndRuff(t *testing.T) {
	t.Parallel()
	builtin, everyKind := load(t, spec.BuiltinName), everyKindSuite(t)
	odd, oddOptions := oddSpecification(t)
	dir := filepath.Dir(pythonProgram(t, "use.py", builtin, gen.Options{}))
	write := func(name string, s *spec.Spec, options gen.Options) {
		testenv.WriteFile(t, filepath.Join(dir, name), must(t)(gen.Python(s, gen.PythonOptions{Options: options})))
	}
	write("every_kind.py", everyKind.spec, everyKind.options)
	write("odd.py", odd, oddOptions)
	write("bare.py", bareSpecification(t), gen.Options{})
	write("narrow.py", small(t), gen.Options{Target: target(t, small(t), "TOSA-1.0+FP")})
	write("device.py", builtin, gen.Options{Backend: exampleBackend(t, builtin)})
	modules := []string{"tosa.py", "every_kind.py", "odd.py", "bare.py", "narrow.py", "device.py"}

	t.Run("mypy", func(t *testing.T) {
		testenv.Slow(t)
		needNumPy(t)
		testenv.Run(t, dir, testenv.Python(t, "mypy"), "--strict", "--python-version", "3.10", ".")
	})
	t.Run("ruff", func(t *testing.T) {
		if os.Getenv("TOSAGEN_PYTHON") == "" { // even under TOSAGEN_STRICT, since Debian has no ruff
			t.Skip("needs ruff; set TOSAGEN_PYTHON to an environment that has it")
		}
		ruff := testenv.Python(t, "ruff")
		testenv.Run(t, dir, ruff, append([]string{"check", "--isolated", "--target-version", "py310"}, modules...)...)
		testenv.Run(t, dir, ruff, "format", "--isolated", "--diff", "tosa.py")
	})
}

func TestNarrowAndBareModulesRun(t *testing.T) {
	t.Parallel()
	s, q := small(t), &quiz{}
	q.add("TOSA-1.0+INT FLIP bool bool", "1 (1.0;PRO-INT;) (1.0;PRO-FP;)")
	q.put(t, pythonProbe(t, bareSpecification(t), gen.Options{}))
	q.add("TOSA-1.0+INT+int16 FLIP i16 i16", "0")
	q.put(t, pythonProbe(t, s, gen.Options{Target: target(t, s, "TOSA-1.0+INT")}))
}

// Whatever name the module uses, an enum of that name is refused and does not take its place.
func TestANameThatWouldClashInPythonIsRefused(t *testing.T) {
	t.Parallel()
	const program = `import ast, pathlib
tree = ast.parse(pathlib.Path("tosa.py").read_text())
print(*{node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}, "None", "True")`
	names := runPython(t, small(t), gen.Options{}, program)
	for _, name := range regexp.MustCompile(`\b([A-Z][a-z]+)+\b`).FindAllString(names, -1) {
		enum := `<enum name="` + name + `_t" description=""><enumval name="X" value="1"/></enum></tosa>`
		_, err := gen.Python(small(t, "</tosa>", enum), gen.PythonOptions{})
		wantError(t, err, "would be called "+name)
	}
}

func TestARuleTooDeepForPythonIsRefused(t *testing.T) {
	t.Parallel()
	options := func(let, require string) gen.Options {
		const file = "format: 1\nconditions:\n- operators: all\n  let: {part: %s}\n  rules:\n" +
			"  - {name: deep, require: \"%s > 0\", message: deep}"
		return gen.Options{Conditions: spec.Source{Name: "deep.yaml", Data: fmt.Appendf(nil, file, let, require)}}
	}
	more := strings.Repeat(" + MAX_RANK", 80)
	choices := strings.Repeat("H<1||(W<1&&(", 80) + "N>1" + strings.Repeat("))", 80)
	_, err := gen.Python(small(t), gen.PythonOptions{Options: options("1", "if("+choices+",1,2)")})
	wantError(t, err, "deep.yaml:6:", "split it up")

	// A number is computed in steps, however deep it is.
	q := &quiz{}
	q.add("target TOSA-1.0+INT", "TOSA-1.0+INT")
	q.put(t, pythonProbe(t, small(t), options("1"+more, "part"+more+more)))
}

// freeChoices has operators PICK0, PICK1 and so on, each of which needs either of two extensions of its own.
func freeChoices(t *testing.T, count int) *spec.Spec {
	t.Helper()
	const extension = `<profile_extension name="EXT-%c%d" description="" status="Complete">
		<profile_supported>PRO-INT</profile_supported></profile_extension>`
	const operator = `<operator><name>PICK%d</name><arguments>
		<argument category="output" name="output" type="tensor_t" shape="-" tensor-element-type="out_t">
		<description>Any</description></argument></arguments><types><type name="out_t"/></types>
		<typesupport mode="bytes" out_t="i8_t" version_added="1.1">
		<op_profile name="EXT-A%[1]d"/><op_profile name="EXT-B%[1]d"/></typesupport></operator>`
	var extensions, operators string
	for i := range count {
		extensions += fmt.Sprintf(extension, 'A', i) + fmt.Sprintf(extension, 'B', i)
		operators += fmt.Sprintf(operator, i)
	}
	return small(t, "</profile_extensions>", extensions+"</profile_extensions>",
		"</operatorgroup>", operators+"</operatorgroup>")
}

func TestPythonSearchesManyChoicesUpToItsLimit(t *testing.T) {
	t.Parallel()
	s := freeChoices(t, 16)
	const program = `import tosa
picks = [tosa.Operation(op, output=tosa.tensor("i8")) for op in tosa.Op if op.startswith("PICK")]
print(len(tosa.smallest_targets(picks[:8])))
try:
    tosa.smallest_targets(picks)
except tosa.NoTargetError as error:
    print(error)`
	got := runPython(t, s, gen.Options{}, program)
	wantText(t, got, "256\nthe smallest targets are not among the limit of 20000")
}

// benchmarkPython reports the nanoseconds that bench.py prints for one of its jobs, as the median of its runs.
func benchmarkPython(b *testing.B, job string) {
	b.Setenv("PYTHONDONTWRITEBYTECODE", "")
	program := pythonProgram(b, "bench.py", load(b, spec.BuiltinName), gen.Options{})
	testenv.Run(b, "", program, job) // caches the bytecode
	reportMedian(b, program, job)
}

// reportMedian reports the median of the nanoseconds that a program prints.
func reportMedian(b *testing.B, program string, args ...string) {
	reportMedianAs(b, "ns/op", program, args...)
}

func reportMedianAs(b *testing.B, unit, program string, args ...string) {
	var times []float64
	for b.Loop() {
		time, err := strconv.ParseFloat(strings.TrimSpace(testenv.Run(b, "", program, args...)), 64)
		if err != nil {
			b.Fatal(err)
		}
		times = append(times, time)
	}
	slices.Sort(times)
	b.ReportMetric(times[len(times)/2], unit)
}

func BenchmarkPythonImport(b *testing.B) { benchmarkPython(b, "import") }

// BenchmarkPythonInferConv2D runs inference and the check in turn. Their ratio should be at most 2.
func BenchmarkPythonInferConv2D(b *testing.B) {
	reportMedianAs(b, "infer/check", pythonProgram(b, "bench.py", load(b, spec.BuiltinName), gen.Options{}), "infer")
}

func BenchmarkPythonLegalConv2D(b *testing.B) { benchmarkPython(b, "conv2d") }
