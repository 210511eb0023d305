package compare

import (
	"slices"

	"github.com/tosagen/tosagen/internal/review/pseudocode"
	"github.com/tosagen/tosagen/internal/review/pseudocode/interpret"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/internal/rules/check"
	"github.com/tosagen/tosagen/internal/rules/compile"
	"github.com/tosagen/tosagen/spec"
)

// marks are those of a conditions file, with their expressions parsed.
type marks struct {
	compile.Marks
	parsed    map[compile.Snippet]*pseudocode.Expr
	corrected map[*interpret.Check]bool
}

// parseMarks returns an error of type spec.Diagnostics.
func parseMarks(written compile.Marks) (*marks, error) {
	m := &marks{written, map[compile.Snippet]*pseudocode.Expr{}, map[*interpret.Check]bool{}}
	var snippets []compile.Snippet
	for _, departure := range m.Departures {
		snippets = append(snippets, departure.Meant)
	}
	for _, implied := range m.Implied {
		snippets = append(snippets, implied.If)
	}
	var faults spec.Diagnostics
	for _, snippet := range snippets {
		if snippet == (compile.Snippet{}) {
			continue
		}
		var err error
		if m.parsed[snippet], err = pseudocode.ParseExpr(snippet.Text, snippet.Pos); err != nil {
			faults.Addf(snippet.Pos, "this is no expression of the pseudocode: %v", err)
		}
	}
	if faults != nil {
		return nil, faults
	}
	return m, nil
}

// correct returns what a check is taken to mean, or nil if it means what it says. The last departure that names it
// wins.
func (m *marks) correct(c *interpret.Check) *pseudocode.Expr {
	digest := c.Digest()
	for _, departure := range slices.Backward(m.Departures) {
		if departure.Statement == digest && departure.Covers(c.Operator) {
			m.corrected[c] = true
			return m.parsed[departure.Meant]
		}
	}
	return nil
}

// excuse lets some violations of one operator go without an ERROR_IF.
type excuse struct {
	compile.Implied
	when *interpret.Operator // refuses the operations that it is for; nil if it is for all
}

func (m *marks) excusesOf(p *interpret.Program, op *rules.Operator) []excuse {
	var excuses []excuse
	for _, implied := range m.Implied {
		hasRule := slices.ContainsFunc(op.Assertions, func(a *rules.Assertion) bool { return a.Name() == implied.Rule })
		if !hasRule || !implied.Covers(op.Spec.Name) {
			continue
		}
		e := excuse{Implied: implied}
		if condition := m.parsed[implied.If]; condition != nil {
			e.when = p.Question(op, condition)
		}
		excuses = append(excuses, e)
	}
	return excuses
}

func (e excuse) covers(v check.Violation, d *disagreement) bool {
	if v.Assertion.Name() != e.Rule || (e.Argument != "" && e.Argument != v.Argument) {
		return false
	}
	if e.ByRequire && d.result.Verdict != interpret.Refused {
		return false
	}
	return e.when == nil || e.when.On(d.target.Target).Run(d.operation).Verdict == interpret.Refused
}
