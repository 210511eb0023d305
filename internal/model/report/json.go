package report

import (
	"io"

	"github.com/tosagen/tosagen/internal/input/jsonfile"
)

// jsonFormat changes only if a key goes, or changes its meaning.
const jsonFormat = 1

type (
	jsonReport struct {
		Format int         `json:"format"`
		Models []jsonModel `json:"models"`
	}
	jsonModel struct {
		File            string          `json:"file"`
		Verdict         string          `json:"verdict"`
		Error           string          `json:"error,omitempty"`
		Target          string          `json:"target,omitempty"`
		Operations      int             `json:"operations"`
		SmallestTargets []string        `json:"smallestTargets"`
		Violations      []jsonViolation `json:"violations"`
		Unchecked       []string        `json:"unchecked"`
		Backend         string          `json:"backend,omitempty"`
		Unsupported     []jsonTally     `json:"unsupported,omitempty"`
	}
	jsonViolation struct {
		Operator string `json:"operator"`
		Argument string `json:"argument,omitempty"`
		Rule     string `json:"rule"`
		Message  string `json:"message"`
		jsonPlace
	}
	jsonPlace struct {
		Line   int    `json:"line,omitempty"`
		Column int    `json:"column,omitempty"`
		Graph  string `json:"graph,omitempty"`
		Index  int    `json:"operation,omitempty"`
		Tensor string `json:"tensor,omitempty"`
	}
)

// WriteJSON prints every result, with no violation folded.
func WriteJSON(out io.Writer, results []Result) error {
	report := jsonReport{Format: jsonFormat}
	for _, r := range results {
		report.Models = append(report.Models, r.json())
	}
	return jsonfile.Encode(out, report)
}

func (r Result) json() jsonModel {
	m := jsonModel{File: r.File, SmallestTargets: []string{}, Violations: []jsonViolation{}, Unchecked: []string{}}
	if r.Err != nil {
		m.Verdict, m.Error = "unreadable", r.Refusal()
		return m
	}
	v := r.Verdict
	m.Verdict, m.Operations, m.SmallestTargets = "illegal", v.Operations, spellings(v.Smallest)
	if v.Legal() {
		m.Verdict = "legal"
	}
	if v.Target != nil {
		m.Target = v.Target.String()
	}
	for _, found := range v.Violations {
		m.Violations = append(m.Violations,
			jsonViolation{found.Operator, found.Argument, string(found.Rule), found.Message, jsonPlace(found.Place)})
	}
	m.Backend, m.Unsupported = v.Backend, refused(v)
	m.Unchecked = append(m.Unchecked, v.Unchecked...)
	return m
}
