package gen_test

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tosagen/tosagen/gen"
	"github.com/tosagen/tosagen/internal/dev/testenv"
	"github.com/tosagen/tosagen/spec"
)

// quiz holds questions for the probe programs, with the model's answers.
type quiz struct {
	spec               *spec.Spec
	random             *rand.Rand
	questions, answers []string
}

func (q *quiz) add(question, answer string) {
	q.questions, q.answers = append(q.questions, question), append(q.answers, answer)
}

// randomTarget is often not valid.
func (q *quiz) randomTarget() string {
	versions, share := q.spec.Versions(), q.random.Float64()
	text := "TOSA-" + versions[q.random.IntN(len(versions))].String()
	for _, p := range q.spec.Profiles {
		if q.random.IntN(3) > 0 {
			text += "+" + p.Name
		}
	}
	for _, e := range q.spec.Extensions {
		if q.random.Float64() < share {
			text += "+" + spec.ShortName(e.Name)
		}
	}
	return text + "+" + q.spec.Levels[q.random.IntN(len(q.spec.Levels))].Name
}

// addTarget returns nil for a target that is not valid.
func (q *quiz) addTarget(text string) *spec.Target {
	target, err := q.spec.ParseTarget(text)
	if err != nil {
		q.add(text, "invalid")
		return nil
	}
	narrowed, signatures := q.spec.Narrow(target), 0
	for _, op := range narrowed.Operators {
		signatures += len(op.Signatures())
	}
	q.add(text, fmt.Sprint(target, len(narrowed.Operators), signatures))
	return target
}

func (q *quiz) addTypes(target *spec.Target, op *spec.Operator, signatures []*spec.Signature, types []spec.Type) {
	answer := "0"
	if i := slices.IndexFunc(signatures, func(s *spec.Signature) bool { return slices.Equal(s.Types, types) }); i >= 0 {
		if signatures[i].AllowedBy(target) {
			answer = "1"
		}
		for _, offer := range signatures[i].Offers() {
			answer += fmt.Sprintf(" (%s;%s;%s)", offer.Version, declared(q.spec.Profiles, offer.Requires.Profiles), declared(q.spec.Extensions, offer.Requires.Extensions))
		}
	}
	q.add(fmt.Sprint(target, " ", op, " ", strings.Trim(fmt.Sprint(types), "[]")), answer)
}

// declared joins names in the order of their declarations.
func declared[T fmt.Stringer](all []T, names []string) string {
	var ordered []string
	for _, item := range all {
		if slices.Contains(names, item.String()) {
			ordered = append(ordered, item.String())
		}
	}
	return strings.Join(ordered, "|")
}

// newQuiz asks for every signature and a near miss of it, on each of 4 valid targets, or 24 with the slow tests.
func newQuiz(s *spec.Spec) *quiz {
	q, types := &quiz{spec: s, random: rand.New(rand.NewPCG(3, 3))}, s.Types()
	for _, text := range strings.Fields(`tosa-1.00+pro_int+CF+var 1.0.2+FP+8K+8k TOSA_1.1+fp+EXT-MX-COMMON TOSA-1.0 TOSA-1+INT TOSA-1.0+
		TOSA-1.0+INT+ TOSA-1.0++INT TOSA-1.0+INT+8k+none TOSA-1.0.+INT TOSA-1.0.1.1+INT TOSA-9.0+INT TOSA-1.0+FP+int4 + x`) {
		q.addTarget(text)
	}
	targets := 4
	if testenv.RunsSlowTests() {
		targets = 24
	}
	for valid := 0; valid < targets; {
		target := q.addTarget(q.randomTarget())
		if target == nil {
			continue
		}
		valid++
		for _, op := range s.Operators {
			signatures := op.Signatures()
			for _, signature := range signatures {
				q.addTypes(target, op, signatures, signature.Types)
				miss := append(slices.Clone(signature.Types), types[0])
				if i := q.random.IntN(len(miss)); i < len(signature.Types) {
					miss[i], miss = types[q.random.IntN(len(types))], miss[:len(miss)-1]
				}
				q.addTypes(target, op, signatures, miss)
			}
		}
	}
	return q
}

func (q *quiz) put(t *testing.T, program string) {
	t.Helper()
	wrong := 0
	for i, got := range testenv.Ask(t, program, q.questions) {
		if got != q.answers[i] {
			t.Errorf("%s:\n got %s\nwant %s", q.questions[i], got, q.answers[i])
			if wrong++; wrong == 5 {
				return
			}
		}
	}
}

func TestGoAndCPPAgreeWithTheModel(t *testing.T) {
	testenv.Slow(t)
	for _, revision := range []string{"builtin", "v0.80.0", "v0.90.0", "v1.0.2", "1.1-efc88a1", "1.1-renamed"} {
		t.Run(revision, func(t *testing.T) {
			t.Parallel()
			if revision != spec.BuiltinName {
				testenv.Slow(t)
			}
			s := load(t, revision)
			q := newQuiz(s)
			if s.Version.Major == 1 {
				q.add("TOSA-1.0+INT", "TOSA-1.0+INT 55 130")
				q.add("TOSA-1.0+INT+int16", "TOSA-1.0+INT+int16 55 148")
				q.add("TOSA-1.0+FP", "TOSA-1.0+FP 60 150")
			}
			t.Run("Go", func(t *testing.T) { q.put(t, testenv.BuildProbe(t, must(t)(gen.Go(s, gen.GoOptions{})))) })
			t.Run("C++", func(t *testing.T) { q.put(t, cppLookUpProbe(t, must(t)(gen.CPP(s, gen.CPPOptions{})))) })
		})
	}
}

func TestATargetNarrowsTheMaps(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	s := load(t, "builtin")
	options := gen.Options{Target: target(t, s, "TOSA-1.0+INT")}
	q := &quiz{}
	q.add("TOSA-1.1+INT+FP+int16", "TOSA-1.1+INT+FP+int16 55 130")
	q.add("TOSA-1.0+FP ADD i32 i32 i32", "1 (1.0;PRO-INT;) (1.0;PRO-FP;)")
	q.add("TOSA-1.0+FP SIN fp32 fp32", "0")
	q.put(t, testenv.BuildProbe(t, must(t)(gen.Go(s, gen.GoOptions{Options: options}))))
	q.put(t, cppLookUpProbe(t, must(t)(gen.CPP(s, gen.CPPOptions{Options: options}))))
}

func TestWordsAndOddSpecificationsStillCompile(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	const words = `*/ &quot;&#x202e;&#xfeff; ??/&#10;func x() {} \`
	hostile := testenv.Small(t, "Wider activations", words, "Quantized networks", words, "Ways to extend an image", words, "Reflect", words,
		">Video<", ">"+words+"<", "step_y * H", words, "[N,H,W]", "["+words+"]", `"data-layout"`, `"`+words+`"`)
	bare := regexp.MustCompile(`(?s)<profile_extension .*</profile_extension>| max_\w+="\d+"|<enum .*</enum>|<operatorgroup name="tensor">.*?</operatorgroup>`).
		ReplaceAllString(testenv.Small(t, `<op_profile name="EXT-INT16"`, `<op_profile name="PRO-FP"`), "")
	for _, xml := range []string{hostile, bare} {
		s, q := parse(t, xml), &quiz{}
		q.add("TOSA-1.0+INT FLIP bool bool", "1 (1.0;PRO-INT;) (1.0;PRO-FP;)")
		var warnings []spec.Diagnostic
		source := must(t)(gen.Go(s, gen.GoOptions{Options: gen.Options{Warn: func(d spec.Diagnostic) { warnings = append(warnings, d) }}}))
		if len(warnings) == 0 || !strings.Contains(warnings[0].Message, "is not checked") {
			t.Errorf("got the warnings %v", warnings)
		}
		comment, _, _ := strings.Cut(source, "\npackage ")
		wantText(t, comment, "could not be resolved", "the limit ")
		q.put(t, testenv.BuildProbe(t, source))
		q.put(t, cppLookUpProbe(t, must(t)(gen.CPP(s, gen.CPPOptions{}))))
	}
}

func TestTheGoPackageDoesNoWorkAtInit(t *testing.T) {
	testenv.Slow(t)
	symbols := testenv.Run(t, "", "go", "tool", "nm", testenv.BuildProbe(t, must(t)(gen.Go(load(t, "builtin"), gen.GoOptions{}))))
	if !strings.Contains(symbols, "example/tosa.ParseTarget") || strings.Contains(symbols, "example/tosa.init") {
		t.Error("the package has an init function, or is missing")
	}
}

func TestANameThatWouldClashIsRefused(t *testing.T) {
	_, err := gen.Go(small(t, "<name>FLIP", "<name>BLUR_2D"), gen.GoOptions{})
	wantError(t, err, "small.xml:81:7: BLUR_2D would be called OpBlur2D in generated code, and so would BLUR2D")
	_, err = gen.CPP(small(t, `<enum name="edge_mode_t"`, `<enum name="span_t"`), gen.CPPOptions{})
	wantError(t, err, "span_t would be called Span")

	// Whatever the package exports, an enum of that name is refused and does not break the build.
	file, err := parser.ParseFile(token.NewFileSet(), "", must(t)(gen.Go(small(t), gen.GoOptions{})), parser.SkipObjectResolution)
	if err != nil {
		t.Fatal(err)
	}
	var names []*ast.Ident
	for _, declaration := range file.Decls {
		ast.Inspect(declaration, func(node ast.Node) bool {
			switch node := node.(type) {
			case *ast.FuncDecl:
				if node.Recv == nil {
					names = append(names, node.Name)
				}
			case *ast.TypeSpec:
				names = append(names, node.Name)
			case *ast.ValueSpec:
				names = append(names, node.Names...)
			}
			return node == declaration && !isFunction(declaration)
		})
	}
	for _, name := range names {
		if !name.IsExported() {
			if name.Name != "_" && !strings.HasPrefix(name.Name, "tosa") {
				t.Errorf("%s lacks the prefix that keeps it apart from the names of a user's package", name)
			}
		} else if regexp.MustCompile(`^([A-Z][a-z]+)+$`).MatchString(name.Name) {
			enum := `<enum name="` + name.Name + `_t" description=""><enumval name="X" value="1"/></enum></tosa>`
			_, err := gen.Go(small(t, "</tosa>", enum), gen.GoOptions{})
			wantError(t, err, "would be called "+name.Name)
		}
	}
}

func isFunction(declaration ast.Decl) bool {
	_, ok := declaration.(*ast.FuncDecl)
	return ok
}

func TestRowsThatLackATypeAreRefused(t *testing.T) {
	s := small(t, ` out_t="i32_t"`, "")
	_, goErr := gen.Go(s, gen.GoOptions{})
	_, cppErr := gen.CPP(s, gen.CPPOptions{})
	_, mlirErr := gen.MLIR(s, gen.MLIROptions{})
	for _, err := range []error{goErr, cppErr, mlirErr} {
		wantError(t, err, `small.xml:67:9: BLUR2D: row "bytes" gives no value for out_t`)
	}
}
