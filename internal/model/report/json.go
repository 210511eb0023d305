package report

import (
	"fmt"
	"io"
	"strings"

	"github.com/tosagen/tosagen/internal/input/jsonfile"
	"github.com/tosagen/tosagen/internal/model/graph"
	"github.com/tosagen/tosagen/internal/phrase"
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
		Line            int             `json:"line,omitempty"`
		Verdict         string          `json:"verdict"`
		Complete        bool            `json:"complete"`
		Error           string          `json:"error,omitempty"`
		Target          string          `json:"target,omitempty"`
		Operations      int             `json:"operations"`
		SmallestTargets []string        `json:"smallestTargets"`
		SmallestForRest []string        `json:"smallestTargetsForRest,omitempty"`
		Violations      []jsonViolation `json:"violations"`
		Unchecked       []string        `json:"unchecked"`
		Outputs         []jsonOutput    `json:"outputs"`
		Backend         string          `json:"backend,omitempty"`
		Unsupported     []jsonTally     `json:"unsupported,omitempty"`
		Partition       *jsonPartition  `json:"partition,omitempty"`
	}
	jsonViolation struct {
		Operator  string `json:"operator"`
		Argument  string `json:"argument,omitempty"`
		Rule      string `json:"rule"`
		Condition string `json:"condition,omitempty"`
		Message   string `json:"message"`
		jsonPlace
	}
	jsonPlace struct {
		Line   int    `json:"line,omitempty"`
		Column int    `json:"column,omitempty"`
		Graph  string `json:"graph,omitempty"`
		Index  int    `json:"operation,omitempty"`
		Tensor string `json:"tensor,omitempty"`
		Layer  string `json:"layer,omitempty"`
	}
	// jsonOutput has null for a type, a shape or a dimension that is not known.
	jsonOutput struct {
		Name  string   `json:"name"`
		Type  *string  `json:"type"`
		Shape []*int64 `json:"shape"`
	}
)

// WriteJSON prints every result, with no violation folded.
func WriteJSON(out io.Writer, results []Result) error {
	report := jsonReport{Format: jsonFormat}
	for _, r := range results {
		report.Models = append(report.Models, r.json())
	}
	var text strings.Builder
	if err := jsonfile.Encode(&text, report); err != nil {
		return err
	}
	_, err := io.WriteString(out, escapeControls(text.String()))
	return err
}

// escapeControls escapes the control characters that JSON allows in a string. Names keep their value so.
func escapeControls(encoded string) string {
	var escaped strings.Builder
	for _, c := range encoded {
		if c != '\n' && phrase.IsControl(c) {
			fmt.Fprintf(&escaped, `\u%04x`, c)
		} else {
			escaped.WriteRune(c)
		}
	}
	return escaped.String()
}

func (r Result) json() jsonModel {
	m := jsonModel{
		File: r.File, Line: r.Line,
		SmallestTargets: []string{}, Violations: []jsonViolation{}, Unchecked: []string{}, Outputs: []jsonOutput{},
	}
	if r.Err != nil {
		m.Verdict, m.Error = "unreadable", r.Refusal()
		return m
	}
	v := r.Verdict
	m.Verdict, m.Complete, m.Operations = "illegal", v.Complete(), v.Operations
	m.SmallestTargets, m.SmallestForRest = spellings(v.Smallest), spellings(v.SmallestForRest)
	if v.Legal() {
		m.Verdict = "legal"
	}
	if v.Target != nil {
		m.Target = v.Target.String()
	}
	for _, found := range v.Violations {
		m.Violations = append(m.Violations, jsonViolation{
			Operator: found.Operator, Argument: found.Argument, Rule: string(found.Rule), Condition: found.Condition,
			Message: phrase.Printable(found.Message), jsonPlace: jsonPlace(found.Place),
		})
	}
	for _, gap := range v.Gaps {
		m.Unchecked = append(m.Unchecked, phrase.Printable(gap.Text))
	}
	for _, output := range v.Outputs {
		m.Outputs = append(m.Outputs, newJSONOutput(output))
	}
	m.Backend, m.Unsupported, m.Partition = v.Backend, refused(v), newJSONPartition(r.Partition)
	return m
}

func newJSONOutput(v graph.Value) jsonOutput {
	output := jsonOutput{Name: v.Name}
	switch v.Type.Kind {
	case graph.UnknownType:
		return output
	case graph.ShapeType:
		output.Type = new("shape_t")
	default:
		output.Type = new(phrase.Printable(v.Type.Element.Name))
	}
	if v.Type.Kind == graph.TensorType || v.Type.Kind == graph.ShapeType {
		output.Shape = make([]*int64, len(v.Type.Dims))
		for axis, size := range v.Type.Dims {
			if size != graph.Dynamic {
				output.Shape[axis] = &size
			}
		}
	}
	return output
}
