package runner

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/tosagen/tosagen/internal/input/jsonfile"
	"github.com/tosagen/tosagen/spec"
)

const baselineFormat = 1

// Baseline holds the failures that a team has accepted for now. It has neither paths nor messages, so it outlasts a
// move of the suite and a change of wording.
type Baseline struct {
	Format   int            `json:"format"`
	Failures []knownFailure `json:"failures"`
}

type knownFailure struct {
	Name    string  `json:"name"`
	Outcome Outcome `json:"outcome"`
}

// NewBaseline accepts the failures among some results.
func NewBaseline(results []Result) *Baseline {
	b := &Baseline{Format: baselineFormat, Failures: []knownFailure{}}
	for _, result := range results {
		if result.Outcome != Passed {
			b.Failures = append(b.Failures, knownFailure{result.Name, result.Outcome})
		}
	}
	slices.SortFunc(b.Failures, func(x, y knownFailure) int { return cmp.Compare(x.Name, y.Name) })
	return b
}

// ParseBaseline reads what [Baseline.Encode] wrote. Its error is of type spec.Diagnostics.
func ParseBaseline(source spec.Source) (*Baseline, error) {
	var b Baseline
	if err := jsonfile.Decode(source, baselineFormat, &b); err != nil {
		return nil, err
	}
	var faults spec.Diagnostics
	for _, known := range b.Failures {
		if !slices.Contains(failures, known.Outcome) {
			faults.Addf(spec.Pos{File: source.Name, Line: 1, Column: 1},
				"test %q has the outcome %q; it must be one of %q", known.Name, known.Outcome, failures)
		}
	}
	return &b, faults.Err()
}

// Encode returns the baseline as a file.
func (b *Baseline) Encode() ([]byte, error) {
	var out bytes.Buffer
	err := jsonfile.Encode(&out, b)
	return out.Bytes(), err
}

// Mark sets Known on each result that fails in the way that the baseline says. It returns how many of the baseline's
// failures did not happen.
func (b *Baseline) Mark(results []Result) (gone int) {
	expected := map[knownFailure]bool{}
	for _, known := range b.Failures {
		expected[known] = true
	}
	for i := range results {
		failure := knownFailure{results[i].Name, results[i].Outcome}
		results[i].Known = expected[failure]
		delete(expected, failure)
	}
	return len(expected)
}
