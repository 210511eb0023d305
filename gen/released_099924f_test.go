package gen_test

import (
	"archive/zip"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tosagen/tosagen/gen"
	"github.com/tosagen/tosagen/internal/dev/cases"
	"github.com/tosagen/tosagen/internal/dev/testenv"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/internal/rules/check"
	"github.com/tosagen/tosagen/internal/rules/compile"
	"github.com/tosagen/tosagen/spec"
)

// exportedFolder is all the templates of 099924f, as a user has exported them, and the warnings that they get.
type exportedFolder struct {
	gen.Options
	warnings []string
}

func secondReleaseTemplates(t *testing.T) *exportedFolder {
	t.Helper()
	archive, err := zip.OpenReader("testdata/released-099924f.zip")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = archive.Close() }() // it was only read
	folder := &exportedFolder{}
	folder.Overrides = map[string]spec.Source{}
	folder.Warn = func(d spec.Diagnostic) { folder.warnings = append(folder.warnings, d.Message) }
	names, _ := fs.Glob(archive, "*/*")
	for _, name := range names {
		folder.Overrides[name] = spec.Source{Name: name, Data: []byte(must(t)(fs.ReadFile(archive, name)))}
	}
	return folder
}

// The advice of 099924f differs in two ways: in the nearest signature with the argument that it names, and in giving a
// device's reasons beside types that the target lacks.
var (
	nearestSignature = regexp.MustCompile(
		`( \w+)?(: types: \([^|]*\) is offered to no target); the nearest[^|]*?( \||$)`)
	lacksTypes = regexp.MustCompile(`: types: (\(|the operator)`)
)

func withoutAdvice(answer string) string {
	violations := strings.Split(nearestSignature.ReplaceAllString(answer, "$2$3"), " | ")
	return strings.Join(slices.DeleteFunc(violations, func(violation string) bool {
		return strings.Contains(violation, ": backend: ") && lacksTypes.MatchString(answer)
	}), " | ")
}

// hold fails unless a probe finds what the interpreter does, but for the rules that were said to be left out.
func (f *exportedFolder) hold(t *testing.T, probe string, p *rules.Program) {
	t.Helper()
	isLeftOut := func(v check.Violation) bool {
		return slices.Contains(f.warnings, `the rule "`+v.Condition+`" is not checked: the templates are too old for it`)
	}
	var questions, answers []string
	for _, c := range cases.New(p, 1).Many(20) {
		if p.Backend() != nil {
			c.Target = p.Backend().Target
		}
		questions = append(questions, c.Line())
		violations := slices.DeleteFunc(check.For(p, c.Target).Check(c.Operation), isLeftOut)
		answers = append(answers, cases.Answer(p.Spec, violations))
	}
	wantText(t, strings.Join(answers, "\n"), ": arguments: ", ": types: ", ": rank: ", ": shape: ", "but input, kernel")
	for i, got := range testenv.Ask(t, probe, questions) {
		if withoutAdvice(got) != withoutAdvice(answers[i]) {
			t.Fatalf("%s\n got %s\nwant %s", questions[i], got, answers[i])
		}
	}
}

func TestTheSecondReleasesValidatorsStillCheck(t *testing.T) {
	t.Parallel()
	s := load(t, spec.BuiltinName)
	probes := map[string]func(*testing.T, gen.Options) string{
		"Go": func(t *testing.T, options gen.Options) string {
			testenv.Slow(t)
			return testenv.BuildReleasedCaseProbe(t, must(t)(gen.Go(s, gen.GoOptions{Options: options})))
		},
		"Python": func(t *testing.T, options gen.Options) string { return pythonProbe(t, s, options) },
		"C++": func(t *testing.T, options gen.Options) string {
			testenv.Slow(t)
			return plainCPP.with("-DRELEASED_API").run(t, cppFolder(t, s, options), "probe_check.cpp")
		},
	}
	for language, probe := range probes {
		t.Run(language, func(t *testing.T) {
			t.Parallel()
			folder := secondReleaseTemplates(t)
			program := compile.New(s, compile.Options{Conditions: compile.BuiltinConditions()})
			folder.hold(t, probe(t, folder.Options), program)
		})
		t.Run(language+" for a device", func(t *testing.T) {
			testenv.Slow(t)
			t.Parallel()
			folder := secondReleaseTemplates(t)
			folder.Backend = exampleBackend(t, s)
			folder.hold(t, probe(t, folder.Options), deviceProgram(t, s, exampleSource(t)))
		})
	}
}

// These hold no part of the validator's machinery, so old copies work among today's templates.
func TestSomeOfTheSecondReleasesTemplatesWorkAlone(t *testing.T) {
	t.Parallel()
	alone := strings.Fields(`go/package.go.tmpl go/constants.tmpl go/enums.tmpl go/target.tmpl go/smallest.tmpl
		python/module.py.tmpl python/names.tmpl python/parse.tmpl python/smallest.tmpl`)
	folder, s := secondReleaseTemplates(t), small(t)
	maps.DeleteFunc(folder.Overrides, func(name string, _ spec.Source) bool { return !slices.Contains(alone, name) })
	const goMain = `
func main() {
	outputs, err := Target{Version: Version1_0, Profiles: ProfileInt}.Infer(
		Operation{Op: OpFlip, Args: []Value{Tensor(TypeBool, 3), {}}})
	fmt.Println(outputs[0].Type(), err)
}`
	const program = `import tosa
print(tosa.parse_target("TOSA-1.0+INT").infer(tosa.Op.FLIP, input=tosa.tensor("bool", 3))[0].data_type)`
	got := runGo(t, s, folder.Options, goMain) + runPython(t, s, folder.Options, program)
	if got != "bool_t <nil>\nbool_t\n" {
		t.Errorf("got %q", got)
	}
}

func TestOldTemplatesAreToldWhatTheyLack(t *testing.T) {
	t.Parallel()
	const file = `format: 1
conditions:
  - operators: [FLIP]
  - operators: [BLUR2D]
    rules:
      - {name: older, require: H > 1, message: of the older kinds}
      - {name: newer, require: is_whole(input_zp), message: of a newer kind}`
	conditions := spec.Source{Name: "mine.yaml", Data: []byte(file)}
	folder := secondReleaseTemplates(t)
	folder.Conditions = conditions
	for language, source := range goAndPython(t, small(t), folder.Options) {
		if !strings.Contains(source, "of the older kinds") || strings.Contains(source, "of a newer kind") {
			t.Errorf("%s has the wrong rules", language)
		}
	}
	wantText(t, strings.Join(folder.warnings, "\n"), "earlier release", "lacks infer", `"newer" is not checked`)

	var warnings []string
	first := releasedTemplates(t, "go/*")
	first.Warn = func(d spec.Diagnostic) { warnings = append(warnings, d.String()) }
	must(t)(gen.Go(small(t), gen.GoOptions{Options: first}))
	wantText(t, strings.Join(warnings, "\n"), "go/package.go.tmpl:1:1", "lacks the conditions")

	today := gen.Options{Conditions: conditions, Warn: func(d spec.Diagnostic) { t.Error(d) }}
	goAndPython(t, small(t), today)
}

func TestTheSecondReleasesOtherTemplatesStillWork(t *testing.T) {
	t.Parallel()
	s, options := load(t, spec.BuiltinName), secondReleaseTemplates(t).Options
	wantText(t, must(t)(gen.MLIR(s, gen.MLIROptions{Options: options})), `"tosa.conv2d"`)
	wantText(t, must(t)(gen.TableGen(s, gen.TableGenOptions{Options: options})), "Tosa_EXT_BF16")
	wantText(t, must(t)(gen.HTML(s, gen.HTMLOptions{Options: options})), "CONV2D")
	model := must(t)(gen.JSON(s, gen.JSONOptions{Options: options}))
	if err := closedSchema(t).Validate(decodeJSON(t, model)); err != nil {
		t.Errorf("%.2000v", err)
	}
	if _, err := gen.AsciiDoc(s, gen.AsciiDocOptions{Options: options}); err != nil {
		t.Error(err)
	}
	options.Backend = exampleBackend(t, s)
	wantText(t, must(t)(gen.Markdown(s, gen.MarkdownOptions{Options: options})), "GATHER")
}
