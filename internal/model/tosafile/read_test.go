package tosafile

import (
	"bytes"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tosagen/tosagen/internal/dev/testenv"
	"github.com/tosagen/tosagen/internal/model/graph"
)

func example(t testing.TB, suffix string) string {
	t.Helper()
	return testenv.ReadFile(t, testenv.Root(t, "examples", "models", "running-total"+suffix))
}

func readBytes(data []byte) (*graph.Model, error) {
	return Read(bytes.NewReader(data), int64(len(data)))
}

func readText(text string) (*graph.Model, error) { return ReadJSON(strings.NewReader(text)) }

// outline prints all of a model but its lines and columns, or the error.
func outline(m *graph.Model, err error) string {
	if err != nil {
		return err.Error()
	}
	var out strings.Builder
	for _, op := range m.Globals {
		outlineOperation(&out, op)
	}
	for _, g := range m.Graphs {
		outlineGraph(&out, g)
	}
	return out.String()
}

func outlineValues(values []*graph.Value) string {
	var words []string
	for _, v := range values {
		words = append(words, v.Name+":"+v.Type.String())
	}
	return "(" + strings.Join(words, " ") + ")"
}

func outlineGraph(out *strings.Builder, g *graph.Graph) {
	fmt.Fprintf(out, "%s%s%s {\n", g.Name, outlineValues(g.Inputs), strings.Join(g.Faults, "; "))
	for _, op := range g.Operations {
		outlineOperation(out, op)
	}
	fmt.Fprintf(out, "} %s\n", outlineValues(g.Outputs))
}

func outlineOperation(out *strings.Builder, op *graph.Operation) {
	fmt.Fprintf(out, "%s%s -> %s", op.Operator, outlineValues(op.Operands), outlineValues(op.Results))
	for _, a := range op.Attributes {
		fmt.Fprintf(out, " %s=%s", a.Name, outlineAttribute(a))
	}
	fmt.Fprintln(out, strings.Join(op.Faults, "; "))
	for _, g := range op.Graphs {
		if g != nil {
			outlineGraph(out, g)
		}
	}
}

func outlineAttribute(a graph.Attribute) string {
	switch c := a.Constant; a.Kind {
	case graph.IntAttribute, graph.BoolAttribute:
		return fmt.Sprint(a.Int)
	case graph.FloatAttribute:
		return fmt.Sprint(a.Float)
	case graph.IntsAttribute:
		return fmt.Sprint(a.Ints)
	case graph.ConstantAttribute:
		data := fmt.Sprintf("%v%v %d/%d", c.Ints, c.Floats, c.Stored, c.Needed)
		if c.NeededScales > 0 {
			data += fmt.Sprintf(" with %d/%d scales", c.Scales, c.NeededScales)
		}
		return data
	}
	return a.Text + a.Element.Name
}

func TestBothFormsOfTheExample(t *testing.T) {
	const want = `VARIABLE() -> () name=total var_shape=[4] type=fp16_t initial_value=[][0 0 0 0] 8/8
main(samples:fp16_t[2,2] reset:bool_t[]) {
CONST_SHAPE() -> (row:shape_t[1]) values=[4][] 8/8
CONST() -> (zeros:fp16_t[4]) values=[][0 0 0 0] 8/8
RESHAPE(samples:fp16_t[2,2] row:shape_t[1]) -> (flat:fp16_t[4])
CLAMP(flat:fp16_t[4]) -> (bounded:fp16_t[4]) nan_mode=IGNORE min_val=-1 max_val=1
COND_IF(reset:bool_t[] bounded:fp16_t[4]) -> (next:fp16_t[4])
restart(unused:fp16_t[4]) {
} (zeros:fp16_t[4])
add(step:fp16_t[4]) {
VARIABLE_READ() -> (earlier:fp16_t[4]) name=total
ADD(earlier:fp16_t[4] step:fp16_t[4]) -> (sum:fp16_t[4])
} (sum:fp16_t[4])
VARIABLE_WRITE(next:fp16_t[4]) -> () name=total
} (next:fp16_t[4])
`
	for _, got := range []string{
		outline(readBytes([]byte(example(t, ".tosa")))), outline(readText(example(t, ".json"))),
	} {
		if diff := cmp.Diff(want, got); diff != "" {
			t.Error(diff)
		}
	}
}

// document returns a file whose one block has these members.
func document(members string) string {
	return `{version: {_major: 1, _minor: 0, _draft: false}, regions: [{name: "r", blocks: [{name: "b", ` +
		members + `}]}]}`
}

// everyOperator returns an operation for each operator of a schema, whose attributes all differ.
func everyOperator(schema fbs) string {
	var operations []string
	for i, table := range schema["Attribute"] {
		var members []string
		names, types := schema.slots(table)
		for slot, name := range names {
			value := map[string]string{
				"int32": fmt.Sprint(-1 - slot), "bool": fmt.Sprint(slot%2 == 0), "string": `"é\n` + name + `"`,
				"[int32]": fmt.Sprintf("[%d, -7]", slot), "[ubyte]": fmt.Sprintf("[%d, 255]", slot),
			}[types[slot]]
			if value == "" {
				value, _, _ = strings.Cut(schema[types[slot]][len(schema[types[slot]])-1], "=")
			}
			members = append(members, name+": "+value)
		}
		operations = append(operations, fmt.Sprintf(`{op: %s, attribute_type: %s, attribute: {%s}, inputs: ["x"]}`,
			schema["Op"][i+1], table, strings.Join(members, ", ")))
	}
	return document(`tensors: [{name: "x", type: INT16}], operators: [` + strings.Join(operations, ",\n") + `]`)
}

func TestFlatcsFormsGiveOneModel(t *testing.T) {
	eachSchema(t, func(t *testing.T, schema string) {
		flatc := testenv.Program(t, "flatc")
		for _, text := range []string{everyOperator(readSchema(t, schema)), example(t, ".json")} {
			model, err := readText(text)
			if err != nil {
				t.Fatal(err)
			}
			dir, want := t.TempDir(), outline(model, nil)
			testenv.Run(t, dir, flatc, "--binary", schema, testenv.WriteFile(t, filepath.Join(dir, "m.json"), text))
			forms := []string{outline(readBytes([]byte(testenv.ReadFile(t, filepath.Join(dir, "m.tosa")))))}
			for _, flag := range []string{"--strict-json", "--defaults-json", "--natural-utf8"} {
				testenv.Run(t, dir, flatc, "--json", flag, "--raw-binary", schema, "--", "m.tosa")
				forms = append(forms, outline(readText(testenv.ReadFile(t, filepath.Join(dir, "m.json")))))
			}
			for i, got := range forms {
				if diff := cmp.Diff(want, got); diff != "" {
					t.Errorf("form %d: %s", i, diff)
				}
			}
		}
	})
}

func TestAFieldOfANewerSchemaIsNoted(t *testing.T) {
	flatc, schema := testenv.Program(t, "flatc"), testenv.ReadFile(t, testenv.Models(t, "schema", "tosa_1.1.fbs"))
	tables := regexp.MustCompile(`(table (AbsAttribute|TosaOperator) \{[^}]*)\}`)
	longer := tables.ReplaceAllString(schema, "$1 added: int; }")
	for fields, want := range map[string]string{
		"attribute: {}":           "",
		"attribute: {added: 1}":   "a newer schema",
		"attribute: {}, added: 1": "a newer schema",
	} {
		dir, text := t.TempDir(), document("operators: [{op: ABS, attribute_type: AbsAttribute, "+fields+"}]")
		testenv.Run(t, dir, flatc, "--binary", testenv.WriteFile(t, filepath.Join(dir, "longer.fbs"), longer),
			testenv.WriteFile(t, filepath.Join(dir, "m.json"), text))
		m, err := readBytes([]byte(testenv.ReadFile(t, filepath.Join(dir, "m.tosa"))))
		if err != nil || m.NewerFormat != want {
			t.Errorf("%s gives %+v, %v; want %q", fields, m, err, want)
		}
	}
}

func TestConstants(t *testing.T) {
	for _, c := range [][2]string{
		{`type: INT4, shape: [3], data: [143, 7]`, "i4_t[3]) values=[-1 -8 7][] 2/2"},
		{`type: INT48, shape: [2], data: [254, 255, 255, 255, 255, 255, 0, 0, 0, 0, 0, 1]`,
			"=[-2 1099511627776][] 12/12"},
		{`type: BOOL, shape: [2], data: [255, 0]`, "=[1 0][] 2/2"},
		{`type: BF16, shape: [], data: [192, 63, 0, 0, 0, 0, 0, 0]`, "=[][1.5] 2/2"},
		{`type: INT8, shape: [1], data: [1, 0, 0, 0, 0, 0, 0, 0, 0]`, "=[][] 9/1"},
		{`type: INT32, shape: [2], data: [1, 0, 0, 0]`, "=[][] 4/8"},
		{`type: INT32, shape: [2]`, "=[][] 0/8"},
		{`type: SHAPE, shape: [1], data: [255, 255, 255, 255, 255, 255, 255, 255]`, "shape_t[1]) values=[-1][] 8/8"},
		{`type: INT8, shape: [300], data: [` + strings.Repeat("3,", 300) + `]`, " 3 3][] 300/300"},
		{`type: INT8, shape: [2, 150], data: [` + strings.Repeat("3,", 300) + `]`, "=[][] 300/300"},
		{`type: INT8, shape: [1000, 1000], offset: 4096, size: 1000000`, "=[][] 1000000/1000000"},
		{`type: FP6E2M3, shape: [4], data: [8, 196, 125]`, "=[][1 2 6 7.5] 3/3"},
		{`type: FP4E2M1, shape: [32], data: [` + strings.Repeat("1,", 32) + `]`, "=[][] 32/16"},
		{`type: FP64, shape: [1], data: [0, 0, 0, 0, 0, 0, 248, 63]`, "fp64_t[1]) values=[][1.5] 8/8"},
		{`type: FP6E2M3, shape: [32], data: [` + strings.Repeat("1,", 32) + `]`, "=[][] 32/24"},
		{`type: MXINT8, shape: [64], scale_type: FP8UE8M0, block_shape: BLOCK_SHAPE_32, scale_data: [1]`,
			"bs32_fp8ue8m0_mxint8_t[64]) values=[][] 0/64 with 1/2 scales"},
	} {
		got := outline(readText(document(`operators: [{op: CONST, outputs: ["c"]}], tensors: [{name: "c", ` +
			c[0] + `}]`)))
		if !strings.Contains(got, c[1]) {
			t.Errorf("%.60s gives no %q, but\n%s", c[0], c[1], got)
		}
	}
}

func TestEveryWayToUseAVariable(t *testing.T) {
	const tensors = `tensors: [{name: "v", type: INT8, variable: true, variable_name: "state"}, ` +
		`{name: "x", type: INT8}], `
	const (
		declared = "VARIABLE() -> () name=state var_shape=[] type=i8_t\n"
		read     = "VARIABLE_READ() -> (x:i8_t[]) name=state\n"
		written  = "VARIABLE_WRITE(x:i8_t[]) -> () name=state\n"
	)
	for _, c := range [][2]string{
		{`{op: IDENTITY, attribute_type: VariableReadAttribute, inputs: ["v"], outputs: ["x"]}`, read},
		{`{op: IDENTITY, attribute_type: VariableWriteAttribute, inputs: ["x"], outputs: ["v"]}`, written},
		{`{op: IDENTITY, inputs: ["v"], outputs: ["x"]}`, read},
		{`{op: VARIABLE, outputs: ["v"]}, {op: VARIABLE_READ, inputs: ["v"], outputs: ["x"]}`, read},
		{`{op: VARIABLE, outputs: ["v"]}, {op: VARIABLE, outputs: ["v"]}`, declared},
		{`{op: ABS, inputs: ["v"], outputs: ["v"]}`, "VARIABLE_READ() -> (v:i8_t[]) name=state\n" +
			"ABS(v:i8_t[]) -> (v:i8_t[])\nVARIABLE_WRITE(v:i8_t[]) -> () name=state\n"},
	} {
		got := outline(readText(document(tensors + "operators: [" + c[0] + "]")))
		if diff := cmp.Diff(declared+"b() {\n"+c[1]+"} ()\n", got); diff != "" {
			t.Errorf("%s: %s", c[0], diff)
		}
	}
}

func TestMinusOneIsOpenOnlyWhereADimensionCanBe(t *testing.T) {
	const tensors = `tensors: [{name: "x", type: INT8, shape: [-1]}], outputs: ["x"]`
	for _, c := range [][2]string{
		{document(tensors), "x:i8_t[-1]"},
		{document(tensors + `, inputs: ["x"]`), "x:i8_t[?]"},
		{strings.Replace(document(tensors), "_minor: 0", "_minor: 1", 1), "x:i8_t[?]"},
	} {
		if got := outline(readText(c[0])); !strings.Contains(got, c[1]) {
			t.Errorf("%s gives\n%s", c[0], got)
		}
	}
}

func TestRefusals(t *testing.T) {
	operation := func(members string) string { return document("operators: [{" + members + "}]") }
	draft := func(text string) string { return strings.Replace(text, ", _draft: false", "", 1) }
	var nested strings.Builder
	for i := range graph.MaxNesting + 2 {
		fmt.Fprintf(&nested,
			`operators: [{op: COND_IF, attribute_type: CondIfAttribute, attribute: {then_graph: "%d"}}]},`+
				`{name: "%[1]d",`, i)
	}
	for _, c := range [][2]string{
		{`{}`, "1:1: the file has no version"},
		{`{"compilerOptions": {}}`, `1:21: the key "compilerOptions" is not known here`},
		{`{version: {}}`, "as in schemas before TOSA 1.0"},
		{`{version: {_major: 0, _minor: 80}}`, "TOSA 0.80, from before 1.0; convert the model again"},
		{`{version: {_major: 2, _minor: 0}}`, "TOSA 2.0, which needs a newer tosagen"},
		{`{version: {_major: 1, _minor: 1}, compatibility: {features: 8}}`,
			"a feature of the format that needs a newer"},
		{`{version: {_major: 1.5}}`, `_major has "1.5" where a whole number of 32 bits should be`},
		{`{version: [1]}`, "version has a list where an object should be"},
		{`{version: {}, version: {}}`, `the key "version" stands twice`},
		{`{version: {}} {}`, `1:15: the JSON has '{' where the end of the file should be`},
		{"{version:\n{_major: 1", "2:11: the JSON is cut short"},
		{`{regions: ` + strings.Repeat("[", 100), "nested deeper than a TOSA graph can be"},
		{operation(`op: 200`), "operator number 200 is not known"},
		{operation(`op: CONV2`), `operator "CONV2" is not known; did you mean "CONV2D"?`},
		{operation(`inputs: []`), "operator number 0"},
		{operation(`op: ADD, attribute_type: SubAttribute`),
			"corrupt: an operation has the number of ADD and the attributes of SUB"},
		{draft(operation(`op: CONV2D, attribute_type: AvgPool2dAttribute`)), "from before the release of TOSA 1.0"},
		{draft(operation(`op: RESIZE`)), "from before the release of TOSA 1.0"},
		{operation(`op: CONCAT, attribute: {axis: 1}`), "no attribute_type"},
		{operation(`op: CONCAT, attribute_type: ConcatAttribute, attribute: {axes: 1}`), `did you mean "axis"?`},
		{operation(`op: RESIZE, attribute_type: ResizeAttribute, attribute: {mode: 3}`),
			"resize mode number 3 is not known"},
		{document(`tensors: [{type: 99}]`), "element type number 99 is not known"},
		{document(`tensors: [{data: [256]}]`), "256 is no byte"},
		{document(`tensors: [{shape: [` + strings.Repeat("1,", 1001) + `]}]`), "the limit of 1000"},
		{document(nested.String()), "nested deeper than the limit of 1000"},
	} {
		if _, err := readText(c[0]); err == nil || !strings.Contains(err.Error(), c[1]) {
			t.Errorf("%.150s: got %v, want %q", c[0], err, c[1])
		}
	}
}

func TestLayerNames(t *testing.T) {
	for location, want := range map[string]string{
		`loc(unknown)`:      "",
		`loc("f.py":1:2)`:   "",
		`{"debug_info": 1}`: "",
		`block_3/pool`:      "block_3/pool",
		`loc(fused["Conv2D:", "a/b"("f.py":1:2), "c"])`: "a/b; c",
	} {
		m, err := readText(document(fmt.Sprintf(`operators: [{op: ABS, location: {text: %q}}]`, location)))
		if err != nil {
			t.Fatal(err)
		}
		if got := m.Graphs[0].Operations[0].Place.Layer; got != want {
			t.Errorf("%s names %q; want %q", location, got, want)
		}
	}
}
