// Package mlirproof holds only tests, under the build tag mlir. They put tosagen's output to MLIR 22 itself: the
// table to its validation pass, the TableGen records to mlir-tblgen, and the Go validator to mlir-opt's verdicts.
package mlirproof
