package gen_test

import (
	"fmt"
	"html"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/tosagen/tosagen/gen"
	"github.com/tosagen/tosagen/internal/dev/cases"
	"github.com/tosagen/tosagen/internal/dev/testenv"
	"github.com/tosagen/tosagen/internal/dev/testenv/browser"
	"github.com/tosagen/tosagen/internal/model"
	"github.com/tosagen/tosagen/internal/model/judge"
	"github.com/tosagen/tosagen/internal/review/query"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/internal/rules/check"
	"github.com/tosagen/tosagen/internal/rules/compile"
	"github.com/tosagen/tosagen/spec"
)

func exampleSource(t testing.TB) spec.Source {
	t.Helper()
	text := testenv.ReadFile(t, testenv.Root(t, "examples", "backend", "npu.yaml"))
	return spec.Source{Name: "npu.yaml", Data: []byte(text)}
}

func parseBackend(t testing.TB, s *spec.Spec, source spec.Source) *gen.Backend {
	t.Helper()
	backend, err := gen.ParseBackend(s, source)
	if err != nil {
		t.Fatal(err)
	}
	return backend
}

func exampleBackend(t testing.TB, s *spec.Spec) *gen.Backend {
	t.Helper()
	return parseBackend(t, s, exampleSource(t))
}

func deviceProgram(t testing.TB, s *spec.Spec, source spec.Source) *rules.Program {
	t.Helper()
	backend, err := compile.ParseBackend(s, source)
	if err != nil {
		t.Fatal(err)
	}
	return compile.New(s, compile.Options{Conditions: compile.BuiltinConditions(), Backend: backend})
}

const deviceCaseCount = 700

// backendSuite asks of operations around each restriction, and of others of every operator, legal or not.
func backendSuite(t *testing.T) validatorSuite {
	t.Helper()
	s := load(t, spec.BuiltinName)
	p := deviceProgram(t, s, exampleSource(t))
	device := p.Backend().Target
	generator := cases.New(p, 1)
	generator.Edges = append([]int64{3, 4, 8, 9, 64, 65, 16384, 16385}, generator.Edges...)
	all := generator.Many(30)
	for _, c := range deviceCases(p, deviceCaseCount) {
		all = append(all, cases.Case{Operation: c.Operation})
	}
	suite := validatorSuite{spec: s, options: gen.Options{Backend: exampleBackend(t, s)}}
	ask := func(question, answer string) {
		suite.questions, suite.answers = append(suite.questions, question), append(suite.answers, answer)
	}
	var supported []cases.Case
	for i, c := range all {
		if c.Target == nil || i%4 != 0 {
			c.Target = device
		}
		found := checkOnDevice(p, c.Target, c.Operation)
		ask(c.Line(), cases.Answer(s, found))
		if i%5 == 0 {
			ask(c.NamesLine(), cases.NamesAnswer(found))
		}
		if i%3 == 0 && c.Target == device && isSupported(c.Operator, device) {
			supported = append(supported, c)
		}
	}
	questions, answers := cases.InferQuestions(t, p, supported)
	for i := range questions {
		ask(questions[i], answers[i])
	}
	return suite
}

func isSupported(op *rules.Operator, device *spec.Target) bool {
	return slices.ContainsFunc(op.Signatures, func(s *rules.Signature) bool { return op.Supports(device, s.Signature) })
}

// checkOnDevice says what a device's generated validator should: on any target it refuses what the device cannot do,
// and of an operator that the device lacks it holds only the forms, the types and the device's own rules.
func checkOnDevice(p *rules.Program, target *spec.Target, o rules.Operation) []check.Violation {
	device := p.Backend().Target
	found := check.For(p, target).Check(o)
	if !isSupported(o.Operator, device) {
		found = slices.DeleteFunc(found, func(v check.Violation) bool {
			return v.Assertion != nil && v.Assertion.Restriction == nil
		})
		if len(found) == 0 {
			const message = "the device does not support this operator"
			return []check.Violation{{Operator: o.Operator.Spec.Name, Rule: rules.RuleBackend, Message: message}}
		}
	}
	if len(found) > 0 || target.String() == device.String() {
		return found
	}
	found = checkOnDevice(p, device, o)
	for i := range found {
		found[i].Rule, found[i].Needs = rules.RuleBackend, nil
		found[i].Message += " (on the device's target, " + device.String() + ")"
	}
	return found
}

// The generated validators are held to the interpreter on these same operations.
func TestValidateAndExplainAgreeAroundEachRestriction(t *testing.T) {
	t.Parallel()
	p := deviceProgram(t, load(t, spec.BuiltinName), exampleSource(t))
	device := p.Backend().Target
	j, err := judge.New(p)
	if err != nil {
		t.Fatal(err)
	}
	refusals, supported := map[string]int{}, map[string]int{}
	for _, c := range deviceCases(p, deviceCaseCount) {
		want := slices.Concat(c.byQuestion, c.bySizes)
		var checked, validated []string
		for _, v := range check.For(p, device).Check(c.Operation) {
			checked = append(checked, string(v.Rule)+": "+v.Message)
		}
		for _, v := range judgeText(t, j, c.mlir(), device).Violations {
			validated = append(validated, string(v.Rule)+": "+v.Message)
		}
		if !slices.Equal(validated, checked) || !saysJust(checked, want) {
			t.Errorf("%s\nvalidate says %q\nthe check says %q\nwant %q", c.mlir(), validated, checked, want)
		}
		e, err := query.Explain(p, c.Operator.Spec, c.question, device)
		if err != nil || e.Allowed != (c.byQuestion == nil) || len(e.Unsupported) != len(c.byQuestion) {
			t.Errorf("%s %s: explain gives %+v and %v, want %q", c.Operator.Spec, c.question, e, err, c.byQuestion)
		}
		for _, words := range want {
			refusals[words]++
		}
		if want == nil {
			supported[c.Operator.Spec.Name]++
		}
	}
	if want := len(p.Backend().Restrictions) + len(p.Backend().Maxima); len(refusals) != want || len(supported) != 8 {
		t.Errorf("the cases break %v, and pass for %v; want all %d restrictions, and 8 operators",
			refusals, supported, want)
	}
}

func wideDevice(t testing.TB) spec.Source {
	t.Helper()
	return spec.Source{Name: "wide.yaml", Data: []byte(testenv.ReadFile(t, "testdata/wide-device.yaml"))}
}

func TestTheTablesListWhatExplainAllowsAndTheCheckTakes(t *testing.T) {
	t.Parallel()
	s := load(t, spec.BuiltinName)
	p := deviceProgram(t, s, wideDevice(t))
	device, options := p.Backend().Target, gen.Options{Backend: parseBackend(t, s, wideDevice(t))}
	generator := cases.New(p, 1)
	generator.Targets = []*spec.Target{device}
	for _, op := range p.Operators() {
		listed := 0
		for _, signature := range op.Signatures {
			if op.Supports(device, signature.Signature) {
				listed++
			}
		}
		e, err := query.Explain(p, op.Spec, nil, device)
		if err != nil || e.Allowed != (listed > 0) || e.Allowed && len(e.Tuples) != listed {
			t.Errorf("%s: %d tuples are listed, but explain gives %d and %v", op.Spec, listed, len(e.Tuples), err)
		}
		if c, ok := generator.Legal(op); ok && listed == 0 && check.For(p, device).Check(c.Operation) == nil {
			t.Errorf("no tuple is listed, but the check takes %s", c.Line())
		}
	}
	template := spec.Source{Name: "t", Data: []byte(`{{range (operator "RESIZE" .Spec).Signatures}}{{.Types}}{{end}}`)}
	wantText(t, must(t)(gen.Template(s, template, gen.TemplateOptions{Options: options})), "[i8_t i8_t][i16_t i16_t]")
	wantText(t, must(t)(gen.Markdown(s, gen.MarkdownOptions{Options: options})),
		"| RESIZE | `input=output={i8 i16 fp8", "`elem(x)` is fp32")
}

func judgeText(t *testing.T, j *judge.Judge, text string, target *spec.Target) *judge.Verdict {
	t.Helper()
	file, err := os.Open(testenv.WriteFile(t, filepath.Join(t.TempDir(), "model.mlir"), text))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	part := model.Read(file)[0]
	if part.Err != nil {
		t.Fatalf("%v\n%s", part.Err, text)
	}
	verdict, err := j.Model(part.Model, target)
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	return verdict
}

// saysJust reports whether all messages are the backend's, each has some of the words, and no words are left over.
func saysJust(messages, words []string) bool {
	said := map[string]bool{}
	for _, message := range messages {
		i := slices.IndexFunc(words, func(w string) bool { return strings.Contains(message, w) })
		if i < 0 || !strings.HasPrefix(message, "backend: ") {
			return false
		}
		said[words[i]] = true
	}
	return len(said) == len(words)
}

func TestADeviceWithNoRulesIsItsTarget(t *testing.T) {
	t.Parallel()
	s := load(t, spec.BuiltinName)
	plain := compile.New(s, compile.Options{Conditions: compile.BuiltinConditions()})
	all := cases.New(plain, 2).Many(20)
	for _, spelled := range []string{"TOSA-1.0+INT+8k", "TOSA-1.1+INT+FP+bf16+controlflow"} {
		source := spec.Source{Name: "bare.yaml", Data: []byte("format: 1\nname: Bare\ntarget: " + spelled)}
		device, own := deviceProgram(t, s, source), target(t, s, spelled)
		for _, c := range all {
			o := rules.Operation{Operator: device.Operator(c.Operator.Spec.Name), Args: c.Args}
			got := cases.Answer(s, check.For(device, device.Backend().Target).Check(o))
			if want := cases.Answer(s, check.For(plain, own).Check(c.Operation)); got != want {
				t.Fatalf("%s\n got %s\nwant %s", c.Line(), got, want)
			}
		}
		table := func(options gen.Options) string { return must(t)(gen.MLIR(s, gen.MLIROptions{Options: options})) }
		if table(gen.Options{Backend: parseBackend(t, s, source)}) != table(gen.Options{Target: own}) {
			t.Errorf("MLIR's table for %s differs from that of its device", spelled)
		}
	}
}

// oddReason would end a string, a comment, an element or a cell, or be read as a field or as markup.
const oddReason = `"a" 'b' \n {N} %s */ ??/ </script><b>|x| ` + "`y` *z* [l](u) é \\"

func oddBackend(t *testing.T, s *spec.Spec) *gen.Backend {
	t.Helper()
	text := testenv.Edit(t, string(exampleSource(t).Data), "Example NPU", strconv.Quote(oddReason),
		"There is no indexed memory access.", strconv.Quote(oddReason),
		"stride_y <= 3 && stride_x <= 3", "stride_y <= 3 || stride_x <= 3")
	return parseBackend(t, s, spec.Source{Name: "odd.yaml", Data: []byte(text)})
}

func TestADeviceIsOneCallInEachLanguage(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	s := load(t, spec.BuiltinName)
	options := gen.Options{Backend: oddBackend(t, s)}
	want := strings.Join([]string{oddReason, "TOSA-1.0+INT+int16+8k", "GATHER: backend: " + oddReason, "1", "50\n"},
		"\n")

	const goMain = `
func main() {
	x := Tensor(TypeInt8, 1, 1, 1)
	fmt.Println(BackendName)
	fmt.Println(Backend)
	fmt.Println(Backend.Check(Operation{Op: OpGather, Args: []Value{x, Tensor(TypeInt32, 1, 1), x}}))
	fmt.Println(len(Backend.Signatures(OpMatmul)))
	fmt.Println(len(Backend.Ops()))
}`
	if got := runGo(t, s, options, goMain); got != want {
		t.Errorf("Go prints\n%s\nwant\n%s", got, want)
	}
	const program = `from tosa import *
x = tensor("i8", 1, 1, 1)
found = BACKEND.check(Op.GATHER, values=x, indices=tensor("i32", 1, 1), output=x)
print(BACKEND_NAME, BACKEND, *found, len(BACKEND.signatures(Op.MATMUL)), len(BACKEND.ops()), sep="\n")`
	if got := runPython(t, s, options, program); got != want {
		t.Errorf("Python prints\n%s\nwant\n%s", got, want)
	}
	if got := testenv.Run(t, "", plainCPP.run(t, cppFolder(t, s, options), "device.cpp")); got != want {
		t.Errorf("C++ prints\n%s\nwant\n%s", got, want)
	}
}

func TestReasonsStayTextInMarkdown(t *testing.T) {
	t.Parallel()
	s := load(t, spec.BuiltinName)
	text := must(t)(gen.Markdown(s, gen.MarkdownOptions{Options: gen.Options{Backend: oddBackend(t, s)}}))
	path := testenv.WriteFile(t, filepath.Join(t.TempDir(), "table.md"), text)
	page := testenv.Run(t, "", testenv.Program(t, "cmark-gfm"), "--unsafe", "-e", "table", "-e", "autolink", path)
	escaped := strings.NewReplacer("&#34;", "&quot;", "&#39;", "'").Replace(html.EscapeString(oddReason))
	wantText(t, page, "<h1>"+escaped+": TOSA operator support</h1>", "<td>GATHER</td>\n<td>"+escaped+"</td>",
		"The line buffer holds three rows. (<code>stride_y &lt;= 3 || stride_x &lt;= 3</code>)<br>",
		"<td>MATMUL</td>\n<td><code>A=B=A_zp=B_zp=i8 output=i32</code></td>", "<td>ERF</td>\n<td>It requires FP.</td>")
}

func TestJSONAndTemplatesCarryTheDevice(t *testing.T) {
	t.Parallel()
	s := load(t, spec.BuiltinName)
	options := gen.Options{Backend: exampleBackend(t, s)}
	text := must(t)(gen.JSON(s, gen.JSONOptions{Options: options}))
	if err := closedSchema(t).Validate(decodeJSON(t, text)); err != nil {
		t.Errorf("%.2000v", err)
	}
	wantText(t, text, `"backend": {"name":"Example NPU"`, `"MAX_KERNEL":64`, `"rule":"backend"`,
		`{"operator":"GATHER","reasons":["There is no indexed memory access."]}`)
	if strings.Contains(text, `"name": "GATHER"`) {
		t.Error("GATHER is still among the operators")
	}
	template := spec.Source{Name: "t", Data: []byte(`{{.Backend.Name}} {{.Target}} {{.Backend.Maxima.MAX_RANK}} ` +
		`{{len .Spec.Operators}} {{len (operator "MATMUL" .Spec).Tuples}}` +
		`{{range (.Rules "MAX_POOL2D").Conditions}}{{if eq .Rule "backend"}} | {{.Text}}{{end}}{{end}} | `)}
	// An excluded operator may be one that the device's file names.
	got := must(t)(gen.Template(s.Without("GATHER", "ADD"), template, gen.TemplateOptions{Options: options}))
	wantText(t, got, "Example NPU TOSA-1.0+INT+int16+8k 4 49 1 | ", " | stride_y <= 3 && stride_x <= 3 | ")
}

func TestPageAndTableGiveTheSameReason(t *testing.T) {
	s := load(t, spec.BuiltinName)
	text := string(exampleSource(t).Data) + "  - {operators: GATHER, types: {values: i8}, reason: Only bytes.}\n"
	options := gen.Options{Backend: parseBackend(t, s, spec.Source{Name: "b.yaml", Data: []byte(text)})}
	const reason = "There is no indexed memory access."
	wantText(t, must(t)(gen.Markdown(s, gen.MarkdownOptions{Options: options})), "| GATHER | "+reason+" |")
	page := startBrowser(t)
	page.Open(writePage(t, s, gen.HTMLOptions{Options: options}), "")
	if got := textOf(page, "[data-op=GATHER] td[colspan]"); got != "unsupported: "+reason {
		t.Errorf("the page reads %q", got)
	}
}

func TestPageOfADevice(t *testing.T) {
	testenv.Slow(t)
	s := load(t, spec.BuiltinName)
	page, path := startBrowser(t), writePage(t, s, gen.HTMLOptions{Options: gen.Options{Backend: oddBackend(t, s)}})
	page.Open(path, "target=TOSA-1.1+FP")
	wantText(t, textOf(page, "header, #summary"), oddReason+": TOSA operator support",
		"TOSA-1.0+INT+int16+8k", "50 of 101 operators")
	wantText(t, textOf(page, "#maxima"), "MAX_KERNEL\u00a064")
	wantText(t, textOf(page, `[data-op=GATHER]`), "unsupported: "+oddReason)
	wantText(t, textOf(page, `[data-op=ERF]`), "unsupported: It needs +FP, which the device does not have.")
	wantText(t, textOf(page, `[data-op=MATMUL] .count`), "1 of", "†")
	for dataType, want := range map[string]string{
		"i16": "is unsupported on " + oddReason + ". The multiplier takes bytes.", "fp32": "It needs +FP", "i8": "Yes",
	} {
		cell := fmt.Sprintf("[data-op=MATMUL] [data-type=%s]", dataType)
		if got := textOf(page, cell); got != map[bool]string{true: "✓", false: "unsupported"}[want == "Yes"] {
			t.Errorf("%s reads %q", cell, got)
		}
		click(page, cell)
		wantText(t, textOf(page, "#answer"), want)
		wantText(t, textOf(page, "#restrictions"), "A is i8; B is i8", "The multiplier takes bytes.")
		click(page, "#close")
	}
	page.Resize(375, 760)
	page.Open(path, "")
	const overhang = `document.querySelector("[data-op=CONV3D] td[colspan] > span").getBoundingClientRect().right -
		byId("matrix").parentElement.getBoundingClientRect().right`
	if pixels := browser.Eval[float64](page, overhang); pixels > 0 {
		t.Errorf("on a phone, %v pixels of a reason are cut off", pixels)
	}
	page.Open(path, "op=MATMUL")
	wantText(t, textOf(page, "#tuples"), "1 tuple: The multiplier takes bytes.")
	if browser.Eval[bool](page, `byId("controls").checkVisibility()`) {
		t.Error("the page lets the target be changed")
	}
}
