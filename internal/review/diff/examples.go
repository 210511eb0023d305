package diff

import (
	"fmt"
	"slices"

	"github.com/tosagen/tosagen/internal/review/compare"
	"github.com/tosagen/tosagen/internal/review/pseudocode/interpret"
)

// Example is an operation that the pseudocode of one side accepts, and that of the other refuses.
type Example struct {
	Operator  string `json:"operator"`
	Operation string `json:"operation"`
	Now       string `json:"now"` // "accepted" or "refused"
}

func newExample(d *compare.Difference) Example {
	if d.IsNowRefused {
		return Example{d.Operator, d.Operation, "refused"}
	}
	return Example{d.Operator, d.Operation, "accepted"}
}

func (e Example) detail() detail {
	label := "was refused, is now accepted"
	if e.Now == "refused" {
		label = "was accepted, is now refused"
	}
	return detail{label, []string{e.Operator + " " + e.Operation}}
}

// assignDifferences gives each edit the plainest operation that it now refuses, and the plainest that it now accepts.
// It returns the differences that no edited statement explains.
func assignDifferences(differences []*compare.Difference, edits []edit) []*compare.Difference {
	var unexplained []*compare.Difference
	for _, d := range differences {
		isExplained := false
		for i := range edits {
			if edits[i].explains(d) {
				edits[i].take(d)
				isExplained = true
			}
		}
		if !isExplained {
			unexplained = append(unexplained, d)
		}
	}
	return unexplained
}

// explains reports whether the edited statement refuses the operation, on the side that does.
func (e *edit) explains(d *compare.Difference) bool {
	refusing := e.old
	if d.IsNowRefused {
		refusing = e.new
	}
	isEdited := func(c *interpret.Check) bool { return c.Pos == refusing.Pos }
	return refusing != nil && slices.ContainsFunc(d.Checks, isEdited)
}

func (e *edit) take(d *compare.Difference) {
	hasSameDirection := func(other *compare.Difference) bool { return other.IsNowRefused == d.IsNowRefused }
	i := slices.IndexFunc(e.differences, hasSameDirection)
	switch {
	case i < 0:
		e.differences = append(e.differences, d)
	case d.IsPlainerThan(e.differences[i]):
		e.differences[i] = d
	}
}

// unchangedStatement reports a statement that judges otherwise because of other code: a helper or a variable.
func (c *comparison) unchangedStatement(d *compare.Difference) {
	check := d.Checks[0]
	class, kind, message := Breaking, "error-if-affected", "an unchanged ERROR_IF judges differently"
	switch {
	case check.IsResult:
		kind, message = "result-changed", "the numbers of the resulting shape changed"
	case check.IsRequire:
		class, kind, message = Editorial, "require-affected", "an unchanged REQUIRE judges differently"
	}
	change := c.about(d.Operator, check.Pos, d.Experimental).add(class, kind, "%s", message)
	change.isStatement, change.Examples = true, []Example{newExample(d)}
	if d.IsNowRefused {
		change.New = check.Text
	} else {
		change.Old = check.Text
	}
}

func doubtNotes(doubts []compare.OperatorDoubt) []string {
	var notes []string
	for _, doubt := range doubts {
		notes = append(notes, fmt.Sprintf("the pseudocode of %s cannot be run on one side: %s: %s",
			doubt.Operator, doubt.Pos, doubt.Doubt))
	}
	return notes
}
