package model

import (
	"fmt"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/tosagen/tosagen/internal/dev/testenv"
	"github.com/tosagen/tosagen/internal/dev/testenv/testspec"
	"github.com/tosagen/tosagen/internal/model/graph"
	"github.com/tosagen/tosagen/internal/model/judge"
	"github.com/tosagen/tosagen/internal/model/report"
	"github.com/tosagen/tosagen/internal/model/tosafile"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/internal/rules/compile"
	"github.com/tosagen/tosagen/spec"
)

// A court reads and judges models by one revision.
type court struct {
	testing.TB
	spec  *spec.Spec
	judge *judge.Judge
}

func newCourt(t testing.TB, revision string) court {
	t.Helper()
	return courtOf(t, testspec.Load(t, revision))
}

func courtOf(t testing.TB, s *spec.Spec) court {
	t.Helper()
	j, err := judge.New(compile.New(s, compile.Options{Conditions: compile.BuiltinConditions()}))
	if err != nil {
		t.Fatal(err)
	}
	return court{t, s, j}
}

// readString returns the first model in a file's contents.
func readString(contents string) (*graph.Model, error) {
	if tosafile.IsFlatbuffer([]byte(contents)) {
		return tosafile.Read(strings.NewReader(contents), int64(len(contents)))
	}
	first := readText(strings.NewReader(contents))[0]
	return first.Model, first.Err
}

// try judges the contents of a file on a target, which may be "". A comment "shapes: …" stands for --input-shape.
func (c court) try(contents, target string) (result report.Result) {
	var parsed *spec.Target
	if target != "" {
		var err error
		if parsed, err = c.spec.ParseTarget(target); err != nil {
			c.Fatal(err)
		}
	}
	var shapes []judge.InputShape
	for written := range strings.FieldsSeq(comment(contents, "shapes")) {
		if shape, err := judge.ParseInputShape(written); err == nil { // a mutation can spoil one
			shapes = append(shapes, shape)
		}
	}
	var m *graph.Model
	if m, result.Err = readString(contents); result.Err == nil {
		result.Verdict, result.Err = c.judge.Model(m, parsed, shapes...)
	}
	return result
}

// text returns what the command would print, without the file's name.
func text(result report.Result) string {
	var out strings.Builder
	if result.Err != nil {
		fmt.Fprintln(&out, result.Refusal())
	} else {
		report.WriteText(&out, result, false)
	}
	return regexp.MustCompile(`(?m)^:`).ReplaceAllString(out.String(), "")
}

// comment returns the rest of a model's first line that starts with "// key: ", or "".
func comment(model, key string) string {
	_, rest, _ := strings.Cut(model, "// "+key+": ")
	value, _, _ := strings.Cut(rest, "\n")
	return value
}

func ownModels(t testing.TB) (files []txtar.File) {
	paths, _ := filepath.Glob(filepath.Join("testdata", "*.txtar"))
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		files = append(files, archive.Files...)
	}
	if len(files) == 0 {
		t.Fatal("testdata has no models")
	}
	return files
}

func TestReports(t *testing.T) {
	c := newCourt(t, spec.BuiltinName)
	for _, file := range ownModels(t) {
		t.Run(file.Name, func(t *testing.T) {
			model, want, _ := strings.Cut(string(file.Data), "//> ")
			got := text(c.try(model, comment(model, "target")))
			if diff := cmp.Diff(strings.ReplaceAll(want, "//> ", ""), got); diff != "" {
				t.Errorf("-want +got:\n%s", diff)
			}
		})
	}
}

func nested(depth int) string {
	const (
		start = "\"tosa.cond_if\"(%c) ({ tosa.yield }, {\n"
		end   = "tosa.yield }) : (tensor<i1>) -> ()\n"
	)
	return "func.func @f() {\n%c = arith.constant dense<true> : tensor<i1>\n" +
		strings.Repeat(start, depth) + strings.Repeat(end, depth) + "return }"
}

func TestNesting(t *testing.T) {
	const target = "TOSA-1.0+INT+controlflow"
	c := newCourt(t, spec.BuiltinName)
	for _, row := range []struct {
		depth        int
		target, want string
	}{
		{6, target + "+8k", "yes: 7 operations"},
		{7, target + "+8k", "9:1: COND_IF: graph: it nests graphs 7 deep, which exceeds MAX_NESTING = 6\nno: 1 of 8"},
		{7, "", "level none   1 operation: COND_IF (at line 9)"},
		{256, target, "yes: 257 operations"},
		{257, "", "no: no target allows 1 of 258 operations"},
		{graph.MaxNesting + 1, "", "nest deeper than the limit of 1000"},
	} {
		if got := text(c.try(nested(row.depth), row.target)); !strings.Contains(got, row.want) {
			t.Errorf("depth %d on %q gives no %q, but\n%s", row.depth, row.target, row.want, got)
		}
	}
}

func TestTheJudgeLeavesAModelAsItIs(t *testing.T) {
	c := newCourt(t, spec.BuiltinName)
	for _, file := range ownModels(t) {
		judged, err := readString(string(file.Data))
		if err != nil {
			continue
		}
		_, _ = c.judge.Model(judged, nil)
		if fresh, _ := readString(string(file.Data)); !reflect.DeepEqual(fresh, judged) {
			t.Errorf("%s has been changed", file.Name)
		}
	}
}

// The judge passes dimensions from a model to the rules, and back, as they are.
func TestAnOpenDimensionIsAnUnknownNumber(t *testing.T) {
	if graph.Dynamic != rules.Unknown {
		t.Errorf("an open dimension is %d, but an unknown number %d", graph.Dynamic, rules.Unknown)
	}
}

func TestViolationsAreThoseOfTheVerdict(t *testing.T) {
	c := newCourt(t, spec.BuiltinName)
	for _, file := range ownModels(t) {
		m, err := readString(string(file.Data))
		if err != nil {
			continue
		}
		got, gotErr := c.judge.Violations(m, nil)
		verdict, wantErr := c.judge.Model(m, nil)
		if (gotErr == nil) != (wantErr == nil) || wantErr == nil && !slices.Equal(got, verdict.Violations) {
			t.Errorf("%s has the violations %v, %v", file.Name, got, gotErr)
		}
	}
}

// Long models are checked in parts, and operations that no rule can tell apart only once.
func TestOneFaultAmongManyOperations(t *testing.T) {
	const (
		count = 600
		legal = "tosa.abs %%x%[1]d : (tensor<%[1]dxf32>) -> tensor<%[1]dxf32>\n"
	)
	var inputs, lines []string
	for i := 1; i <= count; i++ {
		inputs = append(inputs, fmt.Sprintf("%%x%[1]d: tensor<%[1]dxf32>", i))
		lines = append(lines, fmt.Sprintf(legal, i))
	}
	c := newCourt(t, spec.BuiltinName)
	for _, at := range []int{0, count / 2, count} {
		for _, odd := range [][2]string{
			{"tosa.abs %x1 : (tensor<1xf32>) -> tensor<2xf32>\n", "%d:1: ABS output: shape"},
			{"tosa.cast %x1 : (tensor<1xf32>) -> tensor<1xbf16>\n", "bf16  1 operation: CAST (at line %d)"},
		} {
			body := strings.Join(slices.Insert(slices.Clone(lines), at, odd[0]), "")
			got := text(c.try("func.func @f("+strings.Join(inputs, ", ")+") {\n"+body+"return }", ""))
			if want := fmt.Sprintf(odd[1], at+2); !strings.Contains(got, want) {
				t.Errorf("got no %q, but\n%s", want, got)
			}
		}
	}
}

func TestAShortTextCannotAskForMuchMemory(t *testing.T) {
	const count = 300
	var rescales strings.Builder
	for i := range count {
		fmt.Fprintf(&rescales, `tosa.rescale %%x, %%m, %%s, %%z, %%z {input_unsigned = false, output_unsigned = false,
			per_channel = true, rounding_mode = SINGLE_ROUND, scale32 = true}
			: (!X, tensor<8192xi32>, tensor<8192xi8>, !Z, !Z) -> tensor<%dx8192xi8>`+"\n", i+1)
	}
	concat := func(more int) string {
		return `%s = tosa.const_shape {values = dense<1> : tensor<1000xindex>} : () -> !S tosa.concat_shape %s` +
			strings.Repeat(", %s", more) + " : (!S" + strings.Repeat(", !S", more) + ") -> !S"
	}
	c := newCourt(t, spec.BuiltinName)
	for _, row := range [][2]string{
		{`%m = arith.constant dense<1> : tensor<8192xi32>
		  %s = arith.constant dense<1> : tensor<8192xi8>
		  %z = arith.constant dense<0> : !Z ` + rescales.String(), "RESCALE shift: condition: number 0 is 1"},
		{concat(999), "but the operator gives 1000000"},
		{concat(4000), "more values than the limit of 4000000"},
	} {
		const aliases = "!X = tensor<?x8192xi8> !Z = tensor<1xi8> !S = !tosa.shape<1000> "
		model := aliases + "func.func @f(%x: !X) {" + row[0] + " return }"
		var got string
		size := testenv.Allocated(func() { got = text(c.try(model, "")) })
		if size > 25<<20 || !strings.Contains(got, row[1]) {
			t.Errorf("%d bytes were allocated for\n%.500s", size, got)
		}
	}
}
