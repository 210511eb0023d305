package model

import (
	"maps"
	"slices"
	"testing"

	"github.com/tosagen/tosagen/internal/dev/testenv"
	"github.com/tosagen/tosagen/internal/model/graph"
	"github.com/tosagen/tosagen/spec"
)

// An eraser makes a tensor's shape unknown.
type eraser func(t graph.Type) graph.Type

func eraseRank(t graph.Type) graph.Type {
	return graph.Type{Kind: graph.UnrankedType, Element: t.Element}
}

func eraseDimensions(t graph.Type) graph.Type {
	t.Dims = slices.Repeat([]int64{graph.Dynamic}, len(t.Dims))
	return t
}

// eraseResults erases the shapes of all results, and of nested graphs' inputs, and keeps what they were in stated.
func eraseResults(g *graph.Graph, erase eraser, stated map[*graph.Value]graph.Type) {
	eraseAll := func(values []*graph.Value) {
		for _, v := range values {
			if _, isErased := stated[v]; !isErased && v.Type.IsTensor() {
				stated[v], v.Type = v.Type, erase(v.Type)
			}
		}
	}
	for _, op := range g.Operations {
		eraseAll(op.Results)
		for _, nested := range op.Graphs {
			eraseAll(nested.Inputs)
			eraseResults(nested, erase, stated)
		}
	}
}

// checkInference wants a legal model to get every erased shape back, and with it the same answer. It reports whether
// the model is legal.
func checkInference(t *testing.T, c court, name, contents string, erase eraser) bool {
	m, err := readString(contents)
	if err != nil {
		return false
	}
	want, err := c.judge.Model(m, nil)
	if err != nil || !want.Legal() {
		return false
	}
	stated := map[*graph.Value]graph.Type{}
	for _, g := range m.Graphs {
		eraseResults(g, erase, stated)
	}
	got, err := c.judge.Model(m, nil)
	if err != nil {
		t.Fatalf("%s: %v", name, err)
	}
	for v, wantType := range stated {
		if gotType := got.Detail.TypeOf(v); !gotType.Equal(wantType) {
			t.Errorf("%s: %s is inferred as %s; want %s", name, v.Name, gotType, wantType)
		}
	}
	isSame := func(a, b *spec.Target) bool { return a.String() == b.String() }
	if !slices.Equal(got.Gaps, want.Gaps) || !slices.EqualFunc(got.Smallest, want.Smallest, isSame) {
		t.Errorf("%s: once erased it needs %v, with %v and the gaps %v", name, got.Smallest, got.Violations, got.Gaps)
	}
	return true
}

func TestErasedShapesOfTheExamplesComeBack(t *testing.T) {
	c := newCourt(t, spec.BuiltinName)
	for _, name := range []string{"classifier.mlir", "running-total.tosa"} {
		for _, erase := range []eraser{eraseRank, eraseDimensions} {
			if !checkInference(t, c, name, example(t, name), erase) {
				t.Errorf("%s is not legal", name)
			}
		}
	}
}

func TestErasedShapesOfRealModelsComeBack(t *testing.T) {
	files := testenv.Conformance(t)
	for _, path := range slices.Concat(realFiles(t, "networks/*"), realFiles(t, "arm/*")) {
		files[path] = testenv.ReadFile(t, path)
	}
	run := func(t *testing.T, c court, erase eraser) {
		legal := 0
		for _, name := range slices.Sorted(maps.Keys(files)) {
			if checkInference(t, c, name, files[name], erase) {
				legal++
			}
		}
		if legal < 1000 {
			t.Errorf("only %d models are legal", legal)
		}
	}
	t.Run("ranks", func(t *testing.T) { run(t, newCourt(t, spec.BuiltinName), eraseRank) })
	t.Run("dimensions", func(t *testing.T) {
		testenv.Slow(t)
		run(t, newCourt(t, "v1.0.2"), eraseDimensions)
	})
}
