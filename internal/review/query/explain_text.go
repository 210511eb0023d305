package query

import (
	"fmt"
	"io"
	"strings"

	"github.com/tosagen/tosagen/internal/phrase"
)

// WriteText prints the answer for a terminal.
func (e *Explanation) WriteText(out io.Writer) error {
	question := e.Operator
	if len(e.terms) > 0 {
		question += " with " + strings.Join(namesOf(e.terms), " ")
	}
	switch {
	case e.Allowed && e.target == nil:
		fmt.Fprintf(out, "yes: %s exists, in %s\n", question, phrase.Count(len(e.Tuples), "tuple"))
		writeTuples(out, e.spec, e.op.Spec, e.Tuples)
	case e.Allowed:
		fmt.Fprintf(out, "yes: %s allows %s, in %s\n", e.who(), question, phrase.Count(len(e.Tuples), "tuple"))
		writeTuples(out, e.spec, e.op.Spec, e.Tuples)
		if e.Restrictions != nil {
			fmt.Fprintln(out, "An operation must also keep to these restrictions:")
		}
		if err := writeTable(out, restrictionRows(e.Restrictions)); err != nil {
			return err
		}
	case e.Unsupported != nil || e.isRefusedAnywhere:
		e.writeUnsupported(out, question)
	case len(e.Changes) > 0:
		e.writeNo(out, fmt.Sprintf("%s does not allow %s", e.who(), question))
		e.writeSmallestChanges(out)
	default:
		e.writeNo(out, "no target allows "+question)
		for _, c := range e.Broken {
			fmt.Fprintf(out, "  %s (condition %s)\n", oneLine(c.Argument+" "+c.Message), oneLine(c.Name))
		}
		if len(e.Nearest) > 0 {
			fmt.Fprintln(out, "The nearest tuples that exist:")
			writeTuples(out, e.spec, e.op.Spec, e.Nearest)
		}
	}
	for _, note := range e.Notes {
		fmt.Fprintf(out, "Note: %s.\n", oneLine(note))
	}
	return nil
}

func (e *Explanation) writeNo(out io.Writer, verdict string) {
	fmt.Fprintln(out, "no:", strings.Join(append([]string{verdict}, e.Reasons...), "; "))
}

func (e *Explanation) writeUnsupported(out io.Writer, question string) {
	e.writeNo(out, fmt.Sprintf("%s does not allow %s", e.who(), question))
	for _, reason := range e.Unsupported {
		fmt.Fprintf(out, "  unsupported: %s\n", reason)
	}
	if len(e.Nearest) > 0 {
		fmt.Fprintln(out, "The nearest tuples that it allows:")
		writeTuples(out, e.spec, e.op.Spec, e.Nearest)
	}
}

func (e *Explanation) writeSmallestChanges(out io.Writer) {
	smallest := e.Changes[0]
	fmt.Fprintf(out, "The smallest change that would:\n  %s\n", smallest)
	for _, change := range e.Changes[1:] {
		if change.size() == smallest.size() {
			fmt.Fprintf(out, "  or %s\n", change)
		}
	}
}

func (c targetChange) String() string {
	var steps []string
	if c.Version != "" {
		steps = append(steps, "move to version "+c.Version)
	}
	if len(c.Add) > 0 {
		steps = append(steps, "add "+strings.Join(c.Add, ", "))
	}
	return strings.Join(steps, " and ") + ": " + c.Target
}
