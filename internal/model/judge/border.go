package judge

import (
	"fmt"
	"math/bits"
	"slices"

	"github.com/tosagen/tosagen/internal/model/graph"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/spec"
)

// This file checks a graph's border: its inputs and outputs.

// A borderUse says which operations take or give an input or output of an outermost graph.
type borderUse struct {
	byTOSA     bool // so the program checks its element type, its dimensions and its size
	byRankRule bool // as an argument whose rank the program checks too
	byForeign  bool
}

// A borderTensor is an input or output that must stay within the level, and for which no operation's rules say so.
type borderTensor struct {
	name  string // "the input %x"
	place graph.Place
	rank  int64
	// sizeBits is how many bits the count of its bytes takes at least, or 0 if an operation's rules bound that.
	sizeBits int64
	typ      graph.Type
}

func (b borderTensor) fits(most limits) bool { return b.excess(most) == "" }

// excess says which limit the tensor exceeds, or returns "".
func (b borderTensor) excess(most limits) string {
	switch {
	case b.rank > most.rank:
		return fmt.Sprintf("%s has rank %d, which exceeds MAX_RANK = %d", b.name, b.rank, most.rank)
	case b.sizeBits > most.log2Size:
		return fmt.Sprintf("%s, %s, takes more than the 2^%d - 1 bytes that MAX_LOG2_SIZE allows",
			b.name, b.typ, most.log2Size)
	}
	return ""
}

func (b borderTensor) violations(level, device limits) []Violation {
	if message := b.excess(level); message != "" {
		return []Violation{{Place: b.place, Rule: RuleGraph, Message: message}}
	}
	if message := b.excess(device); message != "" {
		return []Violation{{Place: b.place, Rule: rules.RuleBackend, Message: message}}
	}
	return nil
}

// outermostGraph walks a graph that no operation holds, and then checks the inputs and outputs that no operation of
// TOSA has been checked with. Those of a nested graph must match its operation's operands and results.
func (w *walker) outermostGraph(g *graph.Graph) {
	border := slices.Concat(g.Inputs, g.Outputs)
	w.outermost, w.borderUses = g, make(map[*graph.Value]*borderUse, len(border))
	for _, v := range border {
		w.borderUses[v] = &borderUse{}
	}
	sitesBefore, foreignBefore := len(w.sites), w.gaps.foreign.count
	w.graph(g, &scope{}, w.fixedInputs[g])
	isForeignGraph := len(w.sites) == sitesBefore && w.gaps.foreign.count > foreignBefore
	for i, v := range border {
		use := w.borderUses[v]
		if use == nil || isShape(v) || v.Type.Kind == graph.UnknownType {
			continue // it has been checked, or another rule reports it
		}
		delete(w.borderUses, v)
		if !use.byTOSA && (use.byForeign || isForeignGraph) {
			w.gaps.foreignBorder.add(g.Place)
			continue
		}
		role := "the input "
		if i >= len(g.Inputs) {
			role = "the output "
		}
		w.checkBorderTensor(g, role+nameOf(v), w.typeOf(v), *use)
	}
}

func (w *walker) checkBorderTensor(g *graph.Graph, name string, t graph.Type, use borderUse) {
	if use.byRankRule || use.byTOSA && !t.IsTensor() {
		return
	}
	border := borderTensor{name: name, place: g.Place, rank: int64(len(t.Dims)), typ: t}
	if !use.byTOSA {
		if fault := w.tensorFault(t); fault != "" {
			w.graphFault(g, "%s %s", name, fault)
			return
		}
		border.sizeBits = sizeBits(t.Dims, rules.FactsOf(w.spell(t.Element)).Bytes)
		if t.IsOpen() {
			w.gaps.openBorder.add(g.Place)
		}
	}
	w.borders = append(w.borders, border)
}

// tensorFault says why a type is that of no tensor on any target, or returns "".
func (w *walker) tensorFault(t graph.Type) string {
	if !t.IsTensor() {
		return fmt.Sprintf("has the type %s, but TOSA has only tensors and shapes", t)
	}
	if fault := w.elementFault(t.Element); fault != "" {
		return fault
	}
	for axis, size := range t.Dims {
		if size < 1 && size != graph.Dynamic {
			return fmt.Sprintf("is %s, but dimension %d must be at least 1, or unknown", t, axis)
		}
	}
	if blockSize := t.Element.BlockSize(); blockSize > 0 && t.Kind == graph.TensorType {
		last := len(t.Dims) - 1
		if last < 0 || t.Dims[last] != graph.Dynamic && t.Dims[last]%blockSize != 0 {
			return fmt.Sprintf("is %s, but needs a last dimension that is a multiple of %d", t, blockSize)
		}
	}
	return ""
}

// sizeBits returns the bit length of a tensor's size in bytes, where an open dimension counts as 1.
func sizeBits(dims []int64, elementBytes int64) int64 {
	size := uint64(elementBytes)
	for _, dim := range dims {
		var overflow uint64
		if overflow, size = bits.Mul64(size, uint64(max(dim, 1))); overflow != 0 {
			return 65
		}
	}
	return int64(bits.Len64(size))
}

// noteUse records that a value stands for an argument of one of TOSA's operators.
func (w *walker) noteUse(v *graph.Value, arg *rules.Argument) {
	if use := w.borderUses[v]; use != nil && arg.Kind != spec.KindGraph {
		use.byTOSA = true
		use.byRankRule = use.byRankRule || arg.Ranks != nil || arg.Slot >= 0
	}
}

func (w *walker) noteForeignUses(values []*graph.Value) {
	for _, v := range values {
		if use := w.borderUses[v]; use != nil {
			use.byForeign = true
		}
	}
}

// checkBorder checks what holds for the inputs and outputs of every graph of TOSA, nested or not.
func (w *walker) checkBorder(g *graph.Graph) {
	for _, input := range g.Inputs {
		if isShape(input) {
			w.graphFault(g, "the input %s is a shape, but a graph takes only tensors", nameOf(input))
		}
	}
	mayGiveShapes := w.scope.depth == 0 && slices.ContainsFunc(g.Outputs, isShape) && hasOnlyShapes(g)
	if mayGiveShapes {
		w.gaps.shapeGraphs.add(g.Place)
	}
	for _, output := range g.Outputs {
		if isShape(output) && !mayGiveShapes {
			w.graphFault(g, "the output %s is a shape, but a graph gives only tensors", nameOf(output))
		}
		if d := w.definitions.of(output); d == nil {
			w.undefined = append(w.undefined, undefinedUse{output, -1, len(w.graphFaults)})
			w.graphFault(g, "the output %s", nameOf(output))
		} else if fault := w.checkScope(d, g.Place); fault != "" {
			w.graphFault(g, "the output %s %s", nameOf(output), fault)
		}
	}
}

func isShape(v *graph.Value) bool { return v.Type.Kind == graph.ShapeType }

// hasOnlyShapes reports whether a graph has no tensor at all. That is no network but a test of shape operators, which
// has nothing else to give, and which Arm's conformance tests count as legal.
func hasOnlyShapes(g *graph.Graph) bool {
	isOther := func(v *graph.Value) bool { return !isShape(v) }
	givesOther := func(op *graph.Operation) bool { return slices.ContainsFunc(op.Results, isOther) }
	return len(g.Inputs) == 0 && !slices.ContainsFunc(g.Operations, givesOther)
}

// outputsOf returns copies of a graph's outputs, with what has been inferred of their types.
func (w *walker) outputsOf(g *graph.Graph) []graph.Value {
	if g == nil {
		return nil
	}
	outputs := make([]graph.Value, len(g.Outputs))
	for i, v := range g.Outputs {
		t := w.typeOf(v)
		t.Dims = slices.Clone(t.Dims) // a reader's own may be part of a large allocation
		if t.IsTensor() && t.Element.Kind == graph.PlainElement {
			t.Element.Name = string(w.spell(t.Element))
		}
		outputs[i] = graph.Value{Name: v.Name, Type: t}
	}
	return outputs
}
