package gen_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/tosagen/tosagen/gen"
	"github.com/tosagen/tosagen/gen/internal/text"
	"github.com/tosagen/tosagen/internal/dev/testenv"
	"github.com/tosagen/tosagen/internal/rules/compile"
	"github.com/tosagen/tosagen/spec"
)

func builtinHeader(t *testing.T) string {
	t.Helper()
	return testenv.ReadFile(t, testenv.Root(t, "out", "cpp", "tosa.h"))
}

func TestTheHeadersLinesFit120Columns(t *testing.T) {
	t.Parallel()
	s, odd, everyKind := load(t, spec.BuiltinName), oddCPPSuite(t), everyKindSuite(t)
	generate := func(s *spec.Spec, options gen.Options) string {
		return must(t)(gen.CPP(s, gen.CPPOptions{Options: options}))
	}
	long := strings.Repeat("long words ", 30) + strings.Repeat("é", 150)
	for name, header := range map[string]string{
		"built-in":   builtinHeader(t),
		"device":     generate(s, gen.Options{Backend: exampleBackend(t, s)}),
		"odd words":  generate(odd.spec, odd.options),
		"every kind": generate(everyKind.spec, everyKind.options),
		"long words": generate(small(t, "Wider activations", long, "Ways to extend an image", long), gen.Options{}),
	} {
		for line := range strings.SplitSeq(header, "\n") {
			if utf8.RuneCountInString(line) > 120 || !utf8.ValidString(line) {
				t.Errorf("%s: %s", name, line)
			}
		}
	}
}

func TestEachRuleStandsAboveItsCheckInTheHeader(t *testing.T) {
	t.Parallel()
	header := builtinHeader(t)
	comments := regexp.MustCompile(`\n *// `).ReplaceAllString(header, " ")
	p := compile.New(load(t, spec.BuiltinName), compile.Options{Conditions: compile.BuiltinConditions()})
	isSeen := map[string]bool{}
	for _, op := range p.Operators() {
		for _, a := range op.Assertions {
			label := a.Name()
			if label == "" {
				label = string(a.Rule)
			}
			heading := text.Comment("[" + label + "] " + a.Written())
			if !isSeen[heading] && !strings.Contains(comments, heading) {
				t.Errorf("%s: no comment says %s", op.Spec.Name, heading)
			}
			isSeen[heading] = true
		}
	}
	wantText(t, header, "span_y % stride_y == 0\nTOSAGEN_CALLED inline void checkExactHeight(",
		"const Number spanY = ih - 1 + padTop + padBottom - (kh - 1) * dilationY;",
		"const bool hasAxis = 0 <= axisValue && axisValue < inputRank;", "{2 /* INT8 */, DataType::Int8},")
	if numbered := regexp.MustCompile(`void (check|infer)\w*(Argument|Holds)\d+\(`).FindString(header); numbered != "" {
		t.Errorf("%s says nothing of what it checks", numbered)
	}
}

// submatches returns what the one group of a pattern matches.
func submatches(pattern, text string) []string {
	var found []string
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		found = append(found, match[1])
	}
	return found
}

// A let may have the name of anything in the header. Its local hides no variable, and no function that a rule calls.
func TestALetHidesNothingInTheHeader(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	header := regexp.MustCompile(`//.*|".*"`).ReplaceAllString(builtinHeader(t), "")
	_, routines, _ := strings.Cut(header, "void checkPresence(")
	routines, _, _ = strings.Cut(routines, "operatorChecks")
	functions := slices.DeleteFunc(submatches(`[ ({!]([a-z]\w*)\(`, routines), func(name string) bool {
		return strings.HasPrefix(name, "check") || strings.Contains(routines, "const auto "+name+" ")
	})
	variables := submatches(`(?m)^(?:inline constexpr [^=\n]*?|\} )\b([a-z]\w*)(?:\[.*\])?(?: = |\{|;)`, header)
	functions = append(functions, "checkSize", "checker", "values", "i", "int")
	names := slices.Compact(slices.Sorted(slices.Values(slices.Concat(functions, variables))))
	if !slices.Contains(variables, "typeFacts") || !slices.Contains(functions, "shapeOf") {
		t.Fatal(names)
	}
	var lets, uses []string
	for _, name := range names {
		// The mark keeps a name apart from the language's own, and is no part of the local's.
		lets, uses = append(lets, fmt.Sprintf("%s_: rank(input) + %d", name, len(lets))), append(uses, name+"_")
	}
	conditions := `format: 1
conditions:
  - operators: [FLIP]
    let: {` + strings.Join(lets, ", ") + `}
    rules:
      - {name: size, for: n in shape(input), require: n < ` + strings.Join(uses, " + ") + `, message: "{shape(input)}"}`
	options := gen.Options{Conditions: spec.Source{Name: "names.yaml", Data: []byte(conditions)}}
	generated := must(t)(gen.CPP(small(t), gen.CPPOptions{Options: options}))
	wantText(t, generated, "const Number theUnknown = ")
	for _, name := range functions {
		if strings.Contains(generated, "const Number "+name+" = input.rank") {
			t.Errorf("a local is called %s", name)
		}
	}
	dir := cppFolder(t, small(t), options)
	plainCPP.with("-fsyntax-only", "-Wshadow").run(t, dir, cppProgram(t, dir, ""))
}
