package lint

import (
	"bytes"
	"cmp"
	"maps"
	"slices"

	"github.com/tosagen/tosagen/internal/input/jsonfile"
	"github.com/tosagen/tosagen/spec"
)

const baselineFormat = 1

// Baseline counts the findings that a team has accepted for now. It holds neither lines nor messages, so it
// outlasts edits to the file and changes of wording.
type Baseline map[baselineKey]int

type baselineKey struct {
	Rule     string `json:"rule"`
	Operator string `json:"operator"`
	Subject  string `json:"subject"`
}

type baselineEntry struct {
	baselineKey
	Count int `json:"count"`
}

type baselineFile struct {
	Format   int             `json:"format"`
	Findings []baselineEntry `json:"findings"`
}

func (f Finding) key() baselineKey { return baselineKey{f.Rule.ID, f.Operator, f.Subject} }

// NewBaseline accepts the findings.
func NewBaseline(findings []Finding) Baseline {
	baseline := Baseline{}
	for _, f := range findings {
		baseline[f.key()]++
	}
	return baseline
}

// ParseBaseline reads what [Baseline.Encode] wrote. Its error is of type spec.Diagnostics.
func ParseBaseline(source spec.Source) (Baseline, error) {
	var file baselineFile
	err := jsonfile.Decode(source, baselineFormat, &file)
	baseline := Baseline{}
	for _, entry := range file.Findings {
		baseline[entry.baselineKey] += max(entry.Count, 1)
	}
	return baseline, err
}

// Encode returns the baseline as a file.
func (b Baseline) Encode() ([]byte, error) {
	file := baselineFile{Format: baselineFormat, Findings: []baselineEntry{}}
	for _, key := range slices.SortedFunc(maps.Keys(b), func(x, y baselineKey) int {
		return cmp.Or(cmp.Compare(x.Operator, y.Operator), cmp.Compare(x.Rule, y.Rule), cmp.Compare(x.Subject, y.Subject))
	}) {
		file.Findings = append(file.Findings, baselineEntry{key, b[key]})
	}
	var out bytes.Buffer
	err := jsonfile.Encode(&out, file)
	return out.Bytes(), err
}

// Subtract returns the findings that the baseline does not hold, and the number of its own that are gone.
func (b Baseline) Subtract(findings []Finding) (fresh []Finding, gone int) {
	left := maps.Clone(b)
	for _, f := range findings {
		if left[f.key()] > 0 {
			left[f.key()]--
		} else {
			fresh = append(fresh, f)
		}
	}
	for _, count := range left {
		gone += count
	}
	return fresh, gone
}
