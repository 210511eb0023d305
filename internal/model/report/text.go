package report

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/tosagen/tosagen/internal/model/judge"
	"github.com/tosagen/tosagen/internal/phrase"
)

// WriteText prints one verdict. Among several, each summary starts with its model's name.
func WriteText(out io.Writer, r Result, isOneOfSeveral bool) {
	v := r.Verdict
	writeViolations(out, r)
	summary, reasons := answer(v), v.Reasons
	if v.Backend == "" {
		summary += smallest(v)
	} else {
		reasons = nil // a device's target is not for its users to choose
	}
	if isOneOfSeveral {
		summary = r.name() + ": " + summary
	}
	writeLine(out, summary)
	writeReasons(out, reasons)
	for _, gap := range v.Gaps {
		writeLine(out, "  not checked: "+gap.Text)
	}
	writeRefused(out, v)
	writePartition(out, r.Partition)
}

// writeLine prints a line that may quote a model, whose text a terminal must not obey.
func writeLine(out io.Writer, line string) { fmt.Fprintln(out, phrase.Printable(line)) }

// writeViolations prints those that differ only in their place once, at the first.
func writeViolations(out io.Writer, r Result) {
	texts := make([]string, len(r.Verdict.Violations))
	counts := map[string]int{}
	for i, violation := range r.Verdict.Violations {
		texts[i] = describe(violation)
		counts[texts[i]]++
	}
	for i, text := range texts {
		count := counts[text]
		if count == 0 {
			continue
		}
		delete(counts, text)
		place := r.Verdict.Violations[i].Place
		line := r.locate(place) + ": " + text + layerWords(place)
		if count > 1 {
			line += fmt.Sprintf(" (and %d more like it)", count-1)
		}
		writeLine(out, line)
	}
}

func answer(v *judge.Verdict) string {
	operations, on := phrase.Count(v.Operations, "operation"), ""
	if v.Target != nil {
		on = " on " + cmp.Or(v.Backend, v.Target.String())
	}
	if v.Declared {
		on += ", which the model declares"
	}
	switch {
	case v.Legal() && v.Complete():
		return "yes: " + operations + on
	case v.Legal():
		return "yes: " + operations + on + ", but the check is partial"
	case v.Failing == 0 && len(v.Smallest) > 0:
		return "no: an input or output of the graph is too large" + on
	case v.Failing == 0:
		return "no: the graph breaks its own rules, on any target"
	case v.Target == nil:
		return fmt.Sprintf("no: no target allows %d of %s", v.Failing, operations)
	}
	verb := "fail"
	if v.Failing == 1 {
		verb = "fails"
	}
	text := fmt.Sprintf("no: %d of %s %s%s", v.Failing, operations, verb, on)
	switch {
	case v.NeverLegal == 0:
		return text
	case v.Failing == 1:
		return text + "; no target allows it"
	}
	return fmt.Sprintf("%s; no target allows %d of them", text, v.NeverLegal)
}

func smallest(v *judge.Verdict) string {
	targets, scope := v.Smallest, ""
	if len(targets) == 0 {
		targets, scope = v.SmallestForRest, " for the rest"
	}
	switch names := spellings(targets); len(names) {
	case 0:
		return ""
	case 1:
		return ". Smallest target" + scope + ": " + names[0]
	default:
		return ". Smallest targets" + scope + ": " + strings.Join(names, " or ")
	}
}

func writeReasons(out io.Writer, reasons []judge.Reason) {
	width := 0
	for _, reason := range reasons {
		width = max(width, len(reason.Part))
	}
	for _, reason := range reasons {
		writeLine(out, fmt.Sprintf("  %-*s  %s", width, reason.Part, reasonText(reason)))
	}
}

func reasonText(r judge.Reason) string {
	const mostShown = 5
	switch {
	case r.Tensor != "":
		return fmt.Sprintf("%s (at %s)", r.Tensor, placeWords(r.First))
	case r.Count == 0:
		return "an extension of the target requires this profile"
	}
	operators := strings.Join(r.Operators[:min(len(r.Operators), mostShown)], ", ")
	if len(r.Operators) > mostShown {
		operators += ", …"
	}
	at := "first at"
	if r.Count == 1 {
		at = "at"
	}
	place := placeWords(r.First)
	if r.First.Layer != "" {
		place += fmt.Sprintf(", layer %q", r.First.Layer)
	}
	return fmt.Sprintf("%s: %s (%s %s)", phrase.Count(r.Count, "operation"), operators, at, place)
}
