package mlirtext

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tosagen/tosagen/internal/model/graph"
)

// A dumper writes what a model means, and leaves out what depends on its form: names, places and the order of
// attributes. Values are numbered by identity, and one that is not yet defined has a question mark.
type dumper struct {
	strings.Builder
	numbers map[*graph.Value]int
	defined map[*graph.Value]bool
}

func dump(model *graph.Model) string {
	d := dumper{numbers: map[*graph.Value]int{}, defined: map[*graph.Value]bool{}}
	if model.Target != "" {
		d.line("", "target", model.Target)
	}
	for _, operation := range model.Globals {
		d.operation("", operation)
	}
	for _, function := range model.Graphs {
		d.graph("", function, false)
	}
	return d.String()
}

func (d *dumper) line(indent string, words ...string) {
	words = slices.DeleteFunc(words, func(word string) bool { return word == "" })
	d.WriteString(indent + strings.Join(words, " ") + "\n")
}

func (d *dumper) define(values []*graph.Value) {
	for _, value := range values {
		d.defined[value] = true
	}
}

// values spells values, each with its type where it first appears.
func (d *dumper) values(values []*graph.Value) string {
	var words []string
	for _, value := range values {
		number, seen := d.numbers[value]
		if !seen {
			number = len(d.numbers)
			d.numbers[value] = number
		}
		word := fmt.Sprintf("v%d", number)
		if !d.defined[value] {
			word += "?"
		}
		if !seen {
			kinds := [...]string{"", "(unsigned)", "(quantized)", "(other)"}
			word += ":" + value.Type.String() + kinds[value.Type.Element.Kind]
		}
		words = append(words, word)
	}
	return "(" + strings.Join(words, " ") + ")"
}

func (d *dumper) graph(indent string, g *graph.Graph, foreign bool) {
	d.define(g.Inputs)
	if foreign { // its custom form may not say what it takes
		d.line(indent, "region")
	} else {
		d.line(indent, "graph", g.Name, d.values(g.Inputs))
	}
	for _, operation := range g.Operations {
		d.operation(indent+"  ", operation)
	}
	if len(g.Outputs) > 0 {
		d.line(indent+"  ", "gives", d.values(g.Outputs))
	}
	for _, fault := range g.Faults {
		d.line(indent+"  ", "fault:", fault)
	}
}

func (d *dumper) operation(indent string, o *graph.Operation) {
	words := []string{o.Operator}
	if !o.Foreign {
		words = append(words, d.values(o.Operands))
		for _, attribute := range o.Attributes {
			words = append(words, attribute.Name+"="+spell(attribute))
		}
		slices.Sort(words[2:])
	}
	d.define(o.Results)
	if !o.Foreign {
		words = append(words, "->", d.values(o.Results))
	}
	d.line(indent, words...)
	for _, fault := range o.Faults {
		d.line(indent+"  ", "fault:", fault)
	}
	for _, nested := range o.Graphs {
		d.graph(indent+"  ", nested, o.Foreign)
	}
}

func spell(a graph.Attribute) string {
	switch a.Kind {
	case graph.IntAttribute:
		return strings.TrimSuffix(fmt.Sprint(a.Int, ":", a.Element.Name), ":")
	case graph.FloatAttribute:
		return strings.TrimSuffix(fmt.Sprint(a.Float, ":", a.Element.Name), ":")
	case graph.BoolAttribute:
		return fmt.Sprint(a.Int == 1)
	case graph.IntsAttribute:
		return graph.Type{Kind: graph.TensorType, Dims: a.Ints}.String()
	case graph.TextAttribute:
		return fmt.Sprintf("%q", a.Text)
	case graph.ElementAttribute:
		return a.Element.Name
	case graph.ConstantAttribute:
		return spellConstant(a.Constant)
	}
	return "opaque"
}

func spellConstant(c *graph.Constant) string {
	var numbers []string
	for _, number := range c.Ints {
		numbers = append(numbers, fmt.Sprint(number))
	}
	for _, number := range c.Floats {
		numbers = append(numbers, fmt.Sprint(number))
	}
	count, _ := graph.Count(c.Type.Dims)
	contents := strings.Join(numbers, ",")
	switch {
	case c.Elided:
		contents = "elided"
	case c.Stored != c.Needed:
		contents = fmt.Sprintf("%d of %d %ss", c.Stored, c.Needed, c.Unit)
	case len(numbers) == 0:
	case c.Splat || int64(len(numbers)) == count && len(slices.Compact(numbers)) == 1:
		contents = "all " + numbers[0]
	}
	return c.Type.String() + "{" + contents + "}"
}

// readFirst returns the first part of a text.
func readFirst(source io.Reader) (*graph.Model, error) {
	first := Read(source)[0]
	return first.Model, first.Err
}

func mustRead(t testing.TB, text string) *graph.Model {
	t.Helper()
	model, err := readFirst(strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return model
}

// wantDump compares a model with its expected dump, which may be indented with tabs.
func wantDump(t testing.TB, text, want string) {
	t.Helper()
	want = strings.TrimSpace(strings.ReplaceAll(want, "\t", ""))
	if diff := cmp.Diff(want, strings.TrimSpace(dump(mustRead(t, text)))); diff != "" {
		t.Errorf("the model differs (-want +got):\n%s", diff)
	}
}
