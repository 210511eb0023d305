//go:build mlir

package mlirproof

// disagreement is a kind of case in which MLIR 22 and the XML differ, with the fact that decides it.
type disagreement struct {
	fact   string
	covers func(result) bool
}

var disagreements = []disagreement{}
