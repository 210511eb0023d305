// Command runtests is "go test" with the given arguments, which ends by saying what was skipped, and why.
package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"

	"github.com/tosagen/tosagen/internal/phrase"
)

func main() {
	if err := run(os.Args[1:], os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "go test:", err)
		os.Exit(1)
	}
}

func run(args []string, out io.Writer) error {
	cmd := exec.Command("go", append([]string{"test", "-json"}, args...)...)
	cmd.Stderr = os.Stderr
	events, err := cmd.StdoutPipe()
	if err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	r := report{out: out, printed: map[test]string{}, skipped: map[string]int{}}
	for reader := bufio.NewReader(events); err == nil; {
		var line []byte
		line, err = reader.ReadBytes('\n')
		r.read(line)
	}
	r.summarize(os.Getenv("TOSAGEN_SLOW") != "")
	return cmd.Wait()
}

// test names a test, or with no Test its package.
type test struct{ Package, Test string }

type report struct {
	out     io.Writer
	printed map[test]string // by each test that is still running
	skipped map[string]int  // how many tests, by reason
}

var (
	// The lines that only "go test -v" prints.
	verboseLine = regexp.MustCompile(`^(=== [A-Z]+ |PASS\n)`)
	loggedLine  = regexp.MustCompile(`(?m)^\s+\w+\.go:\d+: (.+)$`)
)

// read takes one line of "go doc test2json".
func (r report) read(line []byte) {
	var event struct {
		test
		Action, Output string
	}
	if json.Unmarshal(line, &event) != nil {
		fmt.Fprintf(r.out, "%s", line)
		return
	}
	switch {
	case verboseLine.MatchString(event.Output):
	case event.Test == "":
		if event.Action == "fail" {
			r.printUnfinished(event.Package)
		}
		fmt.Fprint(r.out, event.Output)
	case event.Action == "output":
		r.printed[event.test] += event.Output
	case event.Action == "fail":
		fmt.Fprint(r.out, r.printed[event.test])
		delete(r.printed, event.test)
	case event.Action == "skip":
		r.skipped[lastLogged(r.printed[event.test])]++
		delete(r.printed, event.test)
	case event.Action == "pass":
		delete(r.printed, event.test)
	}
}

// printUnfinished shows the output of the tests that a crash or a timeout has cut short.
func (r report) printUnfinished(pkg string) {
	for t, text := range r.printed {
		if t.Package == pkg {
			fmt.Fprint(r.out, text)
		}
	}
}

func lastLogged(output string) string {
	output, _, _ = strings.Cut(output, " testscript.go:") // a script's transcript follows its reason
	lines := loggedLine.FindAllStringSubmatch(output, -1)
	if lines == nil {
		return "no reason is given"
	}
	return lines[len(lines)-1][1]
}

// summarize prints a line for each reason to skip. "go test -v" names the tests.
func (r report) summarize(tookAllCases bool) {
	if len(r.skipped) == 0 {
		fmt.Fprintln(r.out, "\nNo test was skipped.")
	} else {
		fmt.Fprintln(r.out, "\nSkipped:")
	}
	for _, reason := range slices.Sorted(maps.Keys(r.skipped)) {
		fmt.Fprintf(r.out, "  %s: %s\n", phrase.Count(r.skipped[reason], "test"), reason)
	}
	if !tookAllCases {
		fmt.Fprintln(r.out, "Seeded tests took fewer cases than they do with TOSAGEN_SLOW=1.")
	}
}
