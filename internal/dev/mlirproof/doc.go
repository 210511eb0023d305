// Package mlirproof holds only tests, under the build tag mlir. They put tosagen's output to MLIR 22 itself: the table
// and the sections to its validation pass, the TableGen records to mlir-tblgen, the rules and inference to mlir-opt's
// answers, and the glue into a plugin.
package mlirproof
