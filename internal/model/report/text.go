package report

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/tosagen/tosagen/internal/model/judge"
	"github.com/tosagen/tosagen/internal/phrase"
)

// WriteText prints one verdict. Among several, each summary starts with its file's name.
func WriteText(out io.Writer, r Result, isOneOfSeveral bool) {
	v := r.Verdict
	writeViolations(out, r)
	if isOneOfSeveral {
		fmt.Fprintf(out, "%s: ", r.File)
	}
	fmt.Fprintln(out, answer(v)+smallest(v))
	writeReasons(out, v.Reasons)
	for _, gap := range v.Unchecked {
		fmt.Fprintln(out, "  not checked:", gap)
	}
	writeRefused(out, v)
}

// writeViolations prints those that differ only in their place once, at the first.
func writeViolations(out io.Writer, r Result) {
	texts := make([]string, len(r.Verdict.Violations))
	counts := map[string]int{}
	for i, violation := range r.Verdict.Violations {
		texts[i] = describe(violation)
		counts[texts[i]]++
	}
	for i, text := range texts {
		if count := counts[text]; count > 0 {
			fmt.Fprintf(out, "%s: %s", locate(r.File, r.Verdict.Violations[i].Place), text)
			if count > 1 {
				fmt.Fprintf(out, " (and %d more like it)", count-1)
			}
			fmt.Fprintln(out)
			delete(counts, text)
		}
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
	case v.Legal():
		return "yes: " + operations + on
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
	case v.Hopeless == 0:
		return text
	case v.Failing == 1:
		return text + "; no target allows it"
	}
	return fmt.Sprintf("%s; no target allows %d of them", text, v.Hopeless)
}

func smallest(v *judge.Verdict) string {
	switch names := spellings(v.Smallest); len(names) {
	case 0:
		return ""
	case 1:
		return ". Smallest target: " + names[0]
	default:
		return ". Smallest targets: " + strings.Join(names, " or ")
	}
}

func writeReasons(out io.Writer, reasons []judge.Reason) {
	width := 0
	for _, reason := range reasons {
		width = max(width, len(reason.Part))
	}
	for _, reason := range reasons {
		fmt.Fprintf(out, "  %-*s  %s\n", width, reason.Part, reasonText(reason))
	}
}

func reasonText(r judge.Reason) string {
	const mostShown = 5
	if r.Count == 0 {
		return "an extension works only beside it"
	}
	operators := strings.Join(r.Operators[:min(len(r.Operators), mostShown)], ", ")
	if len(r.Operators) > mostShown {
		operators += ", …"
	}
	at := "first at"
	if r.Count == 1 {
		at = "at"
	}
	return fmt.Sprintf("%s: %s (%s %s)", phrase.Count(r.Count, "operation"), operators, at, placeWords(r.First))
}
