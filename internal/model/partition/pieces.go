package partition

import (
	"cmp"
	"slices"

	"github.com/tosagen/tosagen/internal/model/graph"
)

// The two sides take turns, and in its turn a side runs all that it can. Each turn, or phase, is a piece. No order
// has fewer pieces than that, given the side that begins.

// phases are the earliest phase of a node, for each side that might begin.
type phases struct{ hostFirst, deviceFirst int }

func firstPhases(onDevice bool) phases {
	if onDevice {
		return phases{hostFirst: 1}
	}
	return phases{deviceFirst: 1}
}

func (p *phases) follow(earlier phases, changesSide bool) {
	if changesSide {
		earlier.hostFirst++
		earlier.deviceFirst++
	}
	p.hostFirst, p.deviceFirst = max(p.hostFirst, earlier.hostFirst), max(p.deviceFirst, earlier.deviceFirst)
}

// turns returns the nodes of each phase that has any.
func (w *walker) turns(s *scope, phaseOf func(phases) int) [][]int {
	var turns [][]int
	for _, n := range s.nodes {
		phase := phaseOf(w.steps[n].phases)
		for len(turns) <= phase {
			turns = append(turns, nil)
		}
		turns[phase] = append(turns[phase], n)
	}
	return slices.DeleteFunc(turns, func(nodes []int) bool { return nodes == nil })
}

// bestTurns has the fewest pieces on the device, and then the fewest in all.
func (w *walker) bestTurns(s *scope) [][]int {
	devicePieces := func(turns [][]int) (count int) {
		for _, nodes := range turns {
			if w.Nodes[nodes[0]].OnDevice() {
				count++
			}
		}
		return count
	}
	candidates := [][][]int{
		w.turns(s, func(p phases) int { return p.deviceFirst }),
		w.turns(s, func(p phases) int { return p.hostFirst }),
	}
	return slices.MinFunc(candidates, func(a, b [][]int) int {
		return cmp.Or(devicePieces(a)-devicePieces(b), len(a)-len(b))
	})
}

// formPieces splits a graph. The graphs of an operation on the device stay with it; those of an operation on the host
// are split in their turn.
func (w *walker) formPieces(s *scope, within int) {
	for _, nodes := range w.bestTurns(s) {
		piece, device := len(w.Pieces), w.Nodes[nodes[0]].OnDevice()
		w.Pieces = append(w.Pieces, Piece{Device: device, Within: within, Nodes: make([]int, 0, len(nodes))})
		w.fill(piece, nodes)
	}
}

func (w *walker) fill(piece int, nodes []int) {
	for _, n := range nodes {
		w.Nodes[n].Piece, w.Pieces[piece].Nodes = piece, append(w.Pieces[piece].Nodes, n)
		for _, inner := range w.steps[n].inner {
			if w.Pieces[piece].Device {
				w.fill(piece, inner.nodes)
			} else {
				w.formPieces(inner, piece)
			}
		}
	}
}

func (w *walker) findCrossings(typeOf func(*graph.Value) graph.Type) {
	known := map[*graph.Value]int{}
	for i := range w.Edges {
		edge, value := &w.Edges[i], w.carried[i]
		from, to := &w.Nodes[edge.From], &w.Nodes[edge.To]
		if edge.Crossing = -1; from.OnDevice() == to.OnDevice() {
			continue
		}
		at, isKnown := known[value]
		if !isKnown {
			at, known[value] = len(w.Crossings), len(w.Crossings)
			t := typeOf(value)
			w.Crossings = append(w.Crossings, Crossing{value.Name, t.String(), bytesOf(t), from.Piece, to.Piece})
		}
		edge.Crossing, w.Crossings[at].To = at, min(w.Crossings[at].To, to.Piece)
	}
}

// bytesOf counts an element in whole bytes, as the specification does, and adds a byte for each scale.
func bytesOf(t graph.Type) int64 {
	const shapeNumberBytes, widest = 8, 128
	count, isKnown := graph.Count(t.Dims)
	bits := int64(t.Element.Bits())
	switch {
	case isKnown && t.Kind == graph.ShapeType:
		return count * shapeNumberBytes
	case !isKnown || t.Kind != graph.TensorType || bits == 0 || bits > widest:
		return UnknownBytes
	case t.Element.BlockSize() > 0:
		return count*((bits+7)/8) + count/t.Element.BlockSize()
	}
	return count * ((bits + 7) / 8)
}

func costsOf(nodes []Node) []Cost {
	var costs []Cost
	places := map[Rule]int{}
	for _, node := range nodes {
		for i, reason := range node.Reasons {
			hasRule := func(other Reason) bool { return other.Rule == reason.Rule }
			hasAnother := func(other Reason) bool { return other.Rule != reason.Rule }
			if slices.ContainsFunc(node.Reasons[:i], hasRule) {
				continue
			}
			if _, ok := places[reason.Rule]; !ok {
				places[reason.Rule], costs = len(costs), append(costs, Cost{Reason: reason})
			}
			cost := &costs[places[reason.Rule]]
			cost.Operations++
			if !slices.ContainsFunc(node.Reasons, hasAnother) {
				cost.Alone++
			}
			if !slices.Contains(cost.Operators, node.Operator) {
				cost.Operators = append(cost.Operators, node.Operator)
			}
		}
	}
	slices.SortStableFunc(costs, func(a, b Cost) int { return cmp.Or(b.Operations-a.Operations, b.Alone-a.Alone) })
	return costs
}
