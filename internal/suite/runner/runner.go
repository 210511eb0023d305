// Package runner puts each test of a suite to a user's compiler, and reports where the compiler and the rules differ.
package runner

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/tosagen/tosagen/internal/suite/index"
)

// Placeholder stands for a test's file among a command's arguments.
const Placeholder = "{}"

// Options say how to run a suite.
type Options struct {
	Command  []string // the program and its arguments, with Placeholder in at least one
	Jobs     int
	Timeout  time.Duration          // for each test
	Progress func(done, failed int) // called after each test, never twice at once; may be nil
}

// Outcome is what became of a test. Baselines and JSON store these words.
type Outcome string

// The outcomes.
const (
	Passed          Outcome = "passed"
	WronglyAccepted Outcome = "wrongly-accepted"
	WronglyRefused  Outcome = "wrongly-refused"
	Crashed         Outcome = "crashed"
)

// Result is one test after its run.
type Result struct {
	index.Test
	Path    string // as the command got it
	Outcome Outcome
	Status  string // how the command ended: "exit status 1", "signal: segmentation fault", "no answer in 30s"
	Output  string // the start of what the command printed, if the test failed
	Known   bool   // a baseline holds this failure

	exitCode int
}

// Run runs every test of the suite in a folder, and returns the results in the order of the index. An error means
// that some test could not be put to the command, so that there is no answer.
func Run(ctx context.Context, dir string, suite *index.Index, options Options) ([]Result, error) {
	results, err := prepare(dir, suite, options.Command)
	if err != nil {
		return nil, err
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	queue := make(chan *Result, len(results))
	for i := range results {
		queue <- &results[i]
	}
	close(queue)
	count := counter{report: options.Progress}
	var workers sync.WaitGroup
	for range min(options.Jobs, len(results)) {
		workers.Go(func() {
			for result := range queue {
				if err := result.run(ctx, options); err != nil {
					stop(err)
					return
				}
				count.add(result)
			}
		})
	}
	workers.Wait()
	return results, context.Cause(ctx)
}

// prepare refuses what would make every answer meaningless, as when a missing file is taken for a refused one.
func prepare(dir string, suite *index.Index, command []string) ([]Result, error) {
	hasPlaceholder := func(argument string) bool { return strings.Contains(argument, Placeholder) }
	switch {
	case len(command) == 1 && hasPlaceholder(command[0]):
		return nil, fmt.Errorf("the command %q is one word; give the program and each argument as words of their "+
			"own, since no shell splits them", command[0])
	case !slices.ContainsFunc(command[1:], hasPlaceholder):
		return nil, errors.New("the command's arguments have no " + Placeholder + "; put it where the file goes")
	case suite.Language == index.Lit:
		return nil, fmt.Errorf("%s holds files for LLVM's lit, each with many tests; "+
			"run lit on them, or write the suite with --lang mlir", dir)
	case len(suite.Tests) == 0:
		return nil, fmt.Errorf("%s lists no tests", filepath.Join(dir, index.FileName))
	}
	results := make([]Result, len(suite.Tests))
	for i, test := range suite.Tests {
		results[i] = Result{Test: test, Path: plainPath(filepath.Join(dir, test.File))}
		if _, err := os.Stat(results[i].Path); err != nil {
			return nil, fmt.Errorf("%w; write the suite again", err)
		}
	}
	return results, nil
}

// plainPath keeps a program from taking a path for a flag, or for a file of flags.
func plainPath(path string) string {
	if strings.ContainsAny(path[:1], "-+@") {
		return "." + string(filepath.Separator) + path
	}
	return path
}

func (r *Result) run(ctx context.Context, options Options) error {
	arguments := slices.Clone(options.Command[1:])
	for i, argument := range arguments {
		arguments[i] = strings.ReplaceAll(argument, Placeholder, r.Path)
	}
	end, err := execute(ctx, options.Timeout, options.Command[0], arguments)
	if err != nil {
		return err
	}
	r.Status, r.Output, r.exitCode = end.status, end.output, end.exitCode
	switch accepted := end.exitCode == 0; {
	case end.crashed:
		r.Outcome = Crashed
	case accepted && r.Verdict == index.Illegal:
		r.Outcome = WronglyAccepted
	case !accepted && r.Verdict == index.Legal:
		r.Outcome = WronglyRefused
	default:
		r.Outcome, r.Output = Passed, ""
	}
	return nil
}

type counter struct {
	lock         sync.Mutex
	done, failed int
	report       func(done, failed int)
}

func (c *counter) add(result *Result) {
	c.lock.Lock()
	defer c.lock.Unlock()
	c.done++
	if result.Outcome != Passed {
		c.failed++
	}
	if c.report != nil {
		c.report(c.done, c.failed)
	}
}
