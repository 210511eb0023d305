// Package index is tests.json, the list of a suite's tests. Keys may be added; any other change needs a new format
// number, and format 1 must still be read.
package index

import (
	"bytes"
	"path/filepath"

	"github.com/tosagen/tosagen/internal/input/jsonfile"
	"github.com/tosagen/tosagen/spec"
)

const format = 1

// FileName is the name of the index in a suite's folder.
const FileName = "tests.json"

// Language is the form of a suite's files.
type Language string

// The languages.
const (
	MLIR Language = "mlir" // a file of MLIR text for each test
	TOSA Language = "tosa" // a flatbuffer for each test
	Lit  Language = "lit"  // a file for each operator, for LLVM's lit
)

// Languages are the names of all languages.
var Languages = []string{string(MLIR), string(TOSA), string(Lit)}

// Verdict is what the rules say of a test.
type Verdict string

// The verdicts.
const (
	Legal   Verdict = "legal"
	Illegal Verdict = "illegal"
)

// Index is the whole file.
type Index struct {
	Format   int       `json:"format"`
	Language Language  `json:"lang"`
	Target   string    `json:"target"`
	Backend  string    `json:"backend,omitempty"` // the device's name
	Missing  []Missing `json:"missing"`
	Tests    []Test    `json:"tests"`
}

// Test is one small graph, and what a compiler should say of it.
type Test struct {
	Name     string  `json:"name"`
	File     string  `json:"file"` // relative to the index
	Operator string  `json:"operator"`
	Verdict  Verdict `json:"verdict"`
	// The rest is the violation of an illegal test. Condition is the name of a condition or of a device's rule.
	Rule      string `json:"rule,omitempty"`
	Condition string `json:"condition,omitempty"`
	Message   string `json:"message,omitempty"`
}

// Missing is a test that the suite would hold, if it could be found and written.
type Missing struct {
	Name     string `json:"name"`
	Operator string `json:"operator"`
	Reason   string `json:"reason"`
}

// New returns an index with no tests.
func New(language Language, target, backend string) *Index {
	return &Index{
		Format: format, Language: language, Target: target, Backend: backend, Missing: []Missing{}, Tests: []Test{},
	}
}

// Encode returns the index as a file.
func (x *Index) Encode() ([]byte, error) {
	var out bytes.Buffer
	err := jsonfile.Encode(&out, x)
	return out.Bytes(), err
}

// Parse reads what [Index.Encode] wrote, which users may have trimmed or added to. Its error is of type
// spec.Diagnostics.
func Parse(source spec.Source) (*Index, error) {
	var x Index
	if err := jsonfile.Decode(source, format, &x); err != nil {
		return nil, err
	}
	var faults spec.Diagnostics
	start := spec.Pos{File: source.Name, Line: 1, Column: 1}
	seen := map[string]bool{}
	for _, test := range x.Tests {
		switch {
		case seen[test.Name]:
			faults.Addf(start, "two tests have the name %q", test.Name)
		case test.Verdict != Legal && test.Verdict != Illegal:
			faults.Addf(start, "test %q has the verdict %q; it must be legal or illegal", test.Name, test.Verdict)
		case !filepath.IsLocal(test.File):
			faults.Addf(start, "test %q has the file %q, which is not inside the suite's folder", test.Name, test.File)
		}
		seen[test.Name] = true
	}
	return &x, faults.Err()
}
