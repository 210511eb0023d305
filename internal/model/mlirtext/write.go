package mlirtext

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tosagen/tosagen/internal/model/graph"
)

// A Release is a release of MLIR, by what it lacks of the newest dialect.
type Release struct {
	Name string
	// lacks holds operations, attributes as operation.name, values of enums, and blockScaledType.
	lacks []string
	// microscaling, if it is set, is the release's single name for all the extensions whose names start with mx.
	microscaling string
}

// Extension returns the release's name for an extension, such as mx_common.
func (r Release) Extension(name string) string {
	if r.microscaling != "" && strings.HasPrefix(name, "mx") {
		return r.microscaling
	}
	return name
}

const blockScaledType = "!tosa.block_scaled"

// Releases are those for which [Write] can write, the oldest first.
var Releases = []Release{
	{Name: "22", microscaling: "mxfp", lacks: []string{
		"tosa.argmin", "tosa.assert_equal_shape", "tosa.avg_pool2d_adaptive", "tosa.conv2d_block_scaled",
		"tosa.matmul_t", "tosa.max_pool2d_adaptive", "tosa.reshape_block_scaled", "tosa.row_gather",
		"tosa.row_gather_block_scaled", "tosa.avg_pool2d_v2", "tosa.max_pool2d_v2",
		"tosa.cast.input_unsigned", "BLOCK_SIZE_1", blockScaledType,
	}},
	{Name: "main"},
}

// ReleaseNames returns the names of [Releases].
func ReleaseNames() []string {
	names := make([]string, len(Releases))
	for i, release := range Releases {
		names[i] = release.Name
	}
	return names
}

// Write returns a model as text. TOSA's operations are in the generic form, which every release reads alike. An error
// says what the release has no way to write.
func Write(model *graph.Model, release Release) ([]byte, error) {
	w := &writer{release: release, elementWords: map[graph.Element]string{}}
	for _, op := range model.Globals {
		w.operation(op)
	}
	for _, g := range model.Graphs {
		w.function(g)
	}
	return w.text.Bytes(), w.err
}

type writer struct {
	release        Release
	text           bytes.Buffer
	depth          int
	values, graphs graph.Names
	elementWords   map[graph.Element]string
	err            error // the first
}

func (w *writer) cannot(format string, args ...any) {
	if w.err == nil {
		w.err = fmt.Errorf("MLIR %s has no way to write "+format, append([]any{w.release.Name}, args...)...)
	}
}

func (w *writer) require(feature string) {
	if slices.Contains(w.release.lacks, feature) {
		w.cannot("%s", feature)
	}
}

// line writes one line. It stops indenting at some depth, or else spaces would be most of a deeply nested model.
func (w *writer) line(parts ...string) {
	const deepest = 8
	w.text.WriteString(strings.Repeat("  ", min(w.depth, deepest)))
	for _, part := range parts {
		w.text.WriteString(part)
	}
	w.text.WriteByte('\n')
}

func list[T any](items []T, spell func(T) string) string {
	words := make([]string, len(items))
	for i, item := range items {
		words[i] = spell(item)
	}
	return strings.Join(words, ", ")
}

func (w *writer) name(v *graph.Value) string { return "%" + w.values.Of(v) }

func (w *writer) typeOf(v *graph.Value) string { return w.valueType(v.Type) }

func (w *writer) parameter(v *graph.Value) string { return w.name(v) + ": " + w.typeOf(v) }

func (w *writer) resultTypes(results []*graph.Value) string {
	if len(results) == 1 {
		return w.typeOf(results[0])
	}
	return "(" + list(results, w.typeOf) + ")"
}

func (w *writer) function(g *graph.Graph) {
	name := w.graphs.New(cmp.Or(g.Name, "main"))
	w.line("func.func @", name, "(", list(g.Inputs, w.parameter), ") -> ", w.resultTypes(g.Outputs), " {")
	w.body(g, "func.return")
	w.line("}")
}

func (w *writer) body(g *graph.Graph, terminator string) {
	w.depth++
	for _, op := range g.Operations {
		w.operation(op)
	}
	if len(g.Outputs) > 0 {
		w.line(terminator, " ", list(g.Outputs, w.name), " : ", list(g.Outputs, w.typeOf))
	} else { // releases differ in whether the custom form then has a colon
		w.line(quote(terminator), "() : () -> ()")
	}
	w.depth--
}

func (w *writer) operation(op *graph.Operation) {
	if op.Foreign {
		w.cannot("%s, of which only the name was kept", op.Operator)
	}
	spelling := dialectPrefix + strings.ToLower(op.Operator)
	w.require(spelling)
	start := quote(spelling) + "(" + list(op.Operands, w.name) + ")" + w.properties(op, spelling)
	if len(op.Results) > 0 {
		start = list(op.Results, w.name) + " = " + start
	}
	signature := " : (" + list(op.Operands, w.typeOf) + ") -> " + w.resultTypes(op.Results)
	if len(op.Graphs) == 0 {
		w.line(start, signature)
		return
	}
	opening := start + " ({"
	for _, g := range op.Graphs {
		w.line(opening)
		w.region(g)
		opening = "}, {"
	}
	w.line("})", signature)
}

func (w *writer) region(g *graph.Graph) {
	if g == nil || w.depth > graph.MaxNesting {
		w.cannot("a graph that is missing, or that runs itself")
		return
	}
	if len(g.Inputs) > 0 {
		w.line("^bb0(", list(g.Inputs, w.parameter), "):")
	}
	w.body(g, "tosa.yield")
}

func (w *writer) properties(op *graph.Operation, spelling string) string {
	var entries []string
	for _, attribute := range op.Attributes {
		qualified := spelling + "." + attribute.Name
		isUnset := attribute.Kind == graph.BoolAttribute && attribute.Int == 0
		if isUnset && slices.Contains(w.release.lacks, qualified) {
			continue
		}
		w.require(qualified)
		key := attribute.Name
		if op.Operator == graph.Variable && key == "name" {
			key = "sym_name"
		}
		entries = append(entries, key+" = "+w.attribute(attribute))
	}
	if entries == nil {
		return ""
	}
	return " <{" + strings.Join(entries, ", ") + "}>"
}

func quote(text string) string {
	var quoted strings.Builder
	for _, c := range []byte(text) {
		if c < ' ' || c > '~' || c == '"' || c == '\\' {
			fmt.Fprintf(&quoted, `\%02X`, c)
		} else {
			quoted.WriteByte(c)
		}
	}
	return `"` + quoted.String() + `"`
}
