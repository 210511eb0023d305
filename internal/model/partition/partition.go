// Package partition estimates how a model splits between a device and its host. It takes each operation's violations
// from the judge, and knows nothing of the rules.
package partition

import (
	"github.com/tosagen/tosagen/internal/model/graph"
)

// A Partition is a model's operations in pieces, each of which can run as a whole. It holds nothing of the model.
type Partition struct {
	Nodes     []Node  // in the order of the file
	Pieces    []Piece // in an order in which they can run
	Edges     []Edge
	Crossings []Crossing // in the order of their first use
	Costs     []Cost     // the most operations first
}

// A Node is an operation. Constants go with their users, and are no nodes; nor are the declarations of variables.
type Node struct {
	Operator string
	Place    graph.Place
	Piece    int
	Reasons  []Reason // why it runs on the host; none if it runs on the device
}

// OnDevice reports whether the device runs the operation.
func (n *Node) OnDevice() bool { return len(n.Reasons) == 0 }

// A Reason is why an operation does not run on the device.
type Reason struct {
	Rule    Rule
	Message string // about this operation
}

// A Rule is the part of a reason that many operations can share.
type Rule struct {
	Kind string // such as types or backend
	Name string // of a condition or of a device's rule, if it has one
	Text string // what tells it from others of its kind, with nothing of one operation in it; may be empty
}

// The reasons that are no violations.
var (
	otherDialect = Reason{Rule{Kind: "dialect"}, "it is no operation of TOSA"}
	splitGraph   = Reason{Rule{Kind: "nested"}, "a graph in it has operations that run on the host"}
)

// A Piece is operations that run together, on one side. No path leaves a piece and comes back.
type Piece struct {
	Device bool
	Nodes  []int // in the order of the file
	// Within is the piece of the host whose operation runs this one, as a branch or the body of a loop, or -1.
	Within int
}

// An Edge is a node's use of what another gives.
type Edge struct {
	From, To int
	Crossing int // an index, or -1 if both nodes are on one side
}

// A Crossing is a tensor that one side gives and the other uses. The model's own inputs and outputs are none.
type Crossing struct {
	Name     string
	Type     string
	Bytes    int64 // or UnknownBytes
	From, To int   // the piece that gives it, and the first on the other side that uses it
}

// UnknownBytes is the size of a tensor whose shape or type is not known.
const UnknownBytes = -1

// A Cost is how many operations one rule keeps off the device.
type Cost struct {
	Reason              // with the message of the first operation
	Operators  []string // in the order of first use
	Operations int
	Alone      int // those of them that nothing else keeps off
}

// split splits a model. refusals has the reasons of each operation that the device does not take, and typeOf gives
// the most that is known of a value's type.
func split(
	m *graph.Model, refusals map[*graph.Operation][]Reason, typeOf func(*graph.Value) graph.Type,
) *Partition {
	w := newWalker(m, refusals)
	for _, g := range m.Graphs {
		w.graph(g, outermost)
	}
	for _, s := range w.outerScopes {
		w.formPieces(s, -1)
	}
	w.findCrossings(typeOf)
	w.Costs = costsOf(w.Nodes)
	return w.Partition
}

// Totals sums a partition up.
type Totals struct {
	DeviceOperations, DevicePieces int
	KnownBytes                     int64 // that cross
	UnknownSizes                   int   // crossings that KnownBytes leaves out
}

// Totals returns the sums over all pieces and crossings.
func (p *Partition) Totals() Totals {
	var t Totals
	for _, piece := range p.Pieces {
		if piece.Device {
			t.DevicePieces++
			t.DeviceOperations += len(piece.Nodes)
		}
	}
	for _, crossing := range p.Crossings {
		if sum := t.KnownBytes + crossing.Bytes; sum >= t.KnownBytes {
			t.KnownBytes = sum
		} else { // unknown, or more than 64 bits hold
			t.UnknownSizes++
		}
	}
	return t
}
