package runner

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/tosagen/tosagen/internal/input/jsonfile"
	"github.com/tosagen/tosagen/internal/phrase"
	"github.com/tosagen/tosagen/internal/suite/index"
)

// failures are the outcomes that fail a run, in the order in which they are reported.
var failures = []Outcome{WronglyAccepted, WronglyRefused, Crashed}

func (o Outcome) words() string { return strings.ReplaceAll(string(o), "-", " ") }

// Report is a suite after its run.
type Report struct {
	Suite   *index.Index
	Results []Result
}

// Failed reports whether a test failed in a way that no baseline holds.
func (r Report) Failed() bool { return slices.ContainsFunc(r.Results, Result.isNewFailure) }

func (r Result) isNewFailure() bool { return r.Outcome != Passed && !r.Known }

// totals counts each test once: a known failure is in Known alone.
type totals struct {
	Tests           int `json:"tests"`
	Passed          int `json:"passed"`
	WronglyAccepted int `json:"wronglyAccepted"`
	WronglyRefused  int `json:"wronglyRefused"`
	Crashed         int `json:"crashed"`
	Known           int `json:"known"`
}

func totalsOf(results []Result) totals {
	t := totals{Tests: len(results)}
	for _, result := range results {
		switch {
		case result.Known:
			t.Known++
		case result.Outcome == Passed:
			t.Passed++
		case result.Outcome == WronglyAccepted:
			t.WronglyAccepted++
		case result.Outcome == WronglyRefused:
			t.WronglyRefused++
		default:
			t.Crashed++
		}
	}
	return t
}

// groupBy groups the results by a key. The groups are in the order of their first results.
func groupBy[Key comparable](results []Result, keyOf func(Result) Key) [][]Result {
	var groups [][]Result
	places := map[Key]int{}
	for _, result := range results {
		key := keyOf(result)
		if _, ok := places[key]; !ok {
			places[key], groups = len(groups), append(groups, nil)
		}
		groups[places[key]] = append(groups[places[key]], result)
	}
	return groups
}

// WriteText lists the new failures by operator and rule, each group with a file to try, and then the totals.
func (r Report) WriteText(out io.Writer) {
	for _, outcome := range failures {
		isOther := func(result Result) bool { return result.Outcome != outcome || result.Known }
		if failed := slices.DeleteFunc(slices.Clone(r.Results), isOther); len(failed) > 0 {
			fmt.Fprintf(out, "%s: %s\n", outcome.words(), phrase.Count(len(failed), "test"))
			writeGroups(out, failed)
		}
	}
	t := totalsOf(r.Results)
	answer := "yes"
	if r.Failed() {
		answer = "no"
	}
	fmt.Fprintf(out, "%s: %d of %s pass on %s", answer, t.Passed, phrase.Count(t.Tests, "test"),
		phrase.OneLine(cmp.Or(r.Suite.Backend, r.Suite.Target)))
	if r.Failed() {
		fmt.Fprintf(out, "; %d wrongly accepted, %d wrongly refused, %d crashed",
			t.WronglyAccepted, t.WronglyRefused, t.Crashed)
	}
	if t.Known > 0 {
		fmt.Fprintf(out, "; %s", phrase.Count(t.Known, "known failure"))
	}
	fmt.Fprintln(out)
}

func writeGroups(out io.Writer, failed []Result) {
	type key struct{ operator, rule string }
	for _, group := range groupBy(failed, func(r Result) key { return key{r.Operator, r.ruleName()} }) {
		first := group[0]
		heading := fmt.Sprintf("%s, %s: %s; try %s",
			first.Operator, first.ruleName(), phrase.Count(len(group), "test"), first.Path)
		fmt.Fprintf(out, "  %s\n    %s\n", phrase.OneLine(heading), phrase.OneLine(first.cause()))
	}
}

// ruleName returns "level", "condition slice-end", or "legal" for a test that breaks none.
func (r Result) ruleName() string {
	return cmp.Or(strings.TrimSpace(r.Rule+" "+r.Condition), string(r.Verdict))
}

// cause says in one line what went wrong: the rule that the command missed, or what the command said.
func (r Result) cause() string {
	switch {
	case r.Outcome == WronglyAccepted:
		return r.Message
	case r.Outcome == Crashed || r.Output == "":
		return r.Status
	}
	const longest = 200
	line := strings.TrimSpace(strings.TrimPrefix(firstError(r.Output), r.Path+":"))
	if letters := []rune(line); len(letters) > longest {
		return string(letters[:longest]) + "…"
	}
	return line
}

// firstError returns the first line that speaks of an error, since a banner or a warning may come before it. Failing
// that, it returns the first line.
func firstError(output string) string {
	lines := strings.Split(output, "\n")
	isError := func(line string) bool { return strings.Contains(strings.ToLower(line), "error") }
	return lines[max(slices.IndexFunc(lines, isError), 0)]
}

// Notes returns the signs that the command is set up wrongly, so that its answers may not be the compiler's.
func (r Report) Notes() []string {
	var notes []string
	if r.refusedEverything() {
		notes = append(notes, "the command accepted no file; try it on one by hand")
	}
	if first := slices.IndexFunc(r.Results, Result.mayHideCrash); first >= 0 {
		const note = "%s ends with %s, which counts as refused, but is how a shell reports a crash; " +
			"if the command is a script, let it exec the compiler"
		notes = append(notes, phrase.OneLine(fmt.Sprintf(note, r.Results[first].Path, r.Results[first].Status)))
	}
	return notes
}

// mayHideCrash reports whether the exit code is a shell's for a child that a signal has killed.
func (r Result) mayHideCrash() bool {
	const signalBase, lastSignal = 128, 31
	return r.exitCode > signalBase && r.exitCode <= signalBase+lastSignal
}

// refusedEverything reports whether the command accepted no test, though some are legal.
func (r Report) refusedEverything() bool {
	wasRefused := func(result Result) bool { return result.Outcome == WronglyRefused }
	wasAccepted := func(result Result) bool {
		return result.Outcome == WronglyAccepted || result.Outcome == Passed && result.Verdict == index.Legal
	}
	return slices.ContainsFunc(r.Results, wasRefused) && !slices.ContainsFunc(r.Results, wasAccepted)
}

const reportFormat = 1

type jsonReport struct {
	Format   int           `json:"format"`
	Target   string        `json:"target"`
	Backend  string        `json:"backend,omitempty"`
	Totals   totals        `json:"totals"`
	Failures []jsonFailure `json:"failures"`
}

type jsonFailure struct {
	index.Test
	Outcome Outcome `json:"outcome"`
	Known   bool    `json:"known"`
	Status  string  `json:"status"`
	Output  string  `json:"output"`
}

// WriteJSON writes the totals and every failure, known or not.
func (r Report) WriteJSON(out io.Writer) error {
	report := jsonReport{reportFormat, r.Suite.Target, r.Suite.Backend, totalsOf(r.Results), []jsonFailure{}}
	for _, result := range r.Results {
		if result.Outcome != Passed {
			failure := jsonFailure{result.Test, result.Outcome, result.Known, result.Status, result.Output}
			report.Failures = append(report.Failures, failure)
		}
	}
	return jsonfile.Encode(out, report)
}
