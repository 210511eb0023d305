package runner

import (
	"encoding/xml"
	"fmt"
	"io"
	"strings"
)

type junitCounts struct {
	Tests    int `xml:"tests,attr"`
	Failures int `xml:"failures,attr"`
	Errors   int `xml:"errors,attr"`
	Skipped  int `xml:"skipped,attr"`
}

type junitReport struct {
	XMLName xml.Name `xml:"testsuites"`
	Name    string   `xml:"name,attr"`
	junitCounts
	Suites []junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	Name string `xml:"name,attr"`
	junitCounts
	Cases []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	File    string        `xml:"file,attr"`
	Failure *junitProblem `xml:"failure"`
	Error   *junitProblem `xml:"error"`
	Skipped *junitProblem `xml:"skipped"`
}

type junitProblem struct {
	Message string  `xml:"message,attr"`
	Type    Outcome `xml:"type,attr,omitempty"`
	Text    string  `xml:",chardata"`
}

// WriteJUnit writes a test suite for each operator. A wrong answer is a failure, a crash is an error, and a known
// failure is skipped.
func (r Report) WriteJUnit(out io.Writer) error {
	report := junitReport{Name: r.Suite.Target, junitCounts: junitCountsOf(r.Results)}
	for _, results := range groupBy(r.Results, func(result Result) string { return result.Operator }) {
		suite := junitSuite{Name: results[0].Operator, junitCounts: junitCountsOf(results)}
		for _, result := range results {
			suite.Cases = append(suite.Cases, junitCaseOf(result))
		}
		report.Suites = append(report.Suites, suite)
	}
	text, err := xml.MarshalIndent(report, "", "  ")
	if err == nil {
		_, err = fmt.Fprintf(out, "%s%s\n", xml.Header, text)
	}
	return err
}

func junitCountsOf(results []Result) junitCounts {
	t := totalsOf(results)
	return junitCounts{t.Tests, t.WronglyAccepted + t.WronglyRefused, t.Crashed, t.Known}
}

func junitCaseOf(r Result) junitCase {
	c := junitCase{Name: r.Name, Class: r.Operator, File: r.Path}
	if r.Outcome == Passed {
		return c
	}
	problem := &junitProblem{
		Message: r.Outcome.words() + ": " + r.cause(), Type: r.Outcome,
		Text: strings.TrimSpace(r.Path + ": " + r.Status + "\n" + r.Output),
	}
	switch {
	case r.Known:
		c.Skipped = &junitProblem{Message: "known failure: " + problem.Message}
	case r.Outcome == Crashed:
		c.Error = problem
	default:
		c.Failure = problem
	}
	return c
}
