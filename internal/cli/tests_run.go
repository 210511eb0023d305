package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/tosagen/tosagen/internal/phrase"
	"github.com/tosagen/tosagen/internal/suite/index"
	"github.com/tosagen/tosagen/internal/suite/runner"
)

// suiteRun holds the flags of "tosagen tests run".
type suiteRun struct {
	jobs                            int
	timeout                         timeLimit
	format, baseline, writeBaseline string
}

func newTestsRunCommand() *cobra.Command {
	s := &suiteRun{format: "text", timeout: timeLimit(30 * time.Second)}
	cmd := &cobra.Command{
		Use:   "run DIR -- COMMAND {}",
		Short: "Put each test of a suite to a compiler, and report where it differs from the rules",
		Long: `Put each test of a suite to a compiler, and report where it differs from the rules.
The command runs once for each test, with no shell, and with the file's name in place of {}.
Its exit code 0 means accepted, and any other refused; a signal or a time-out is a crash.

Exit 0 if every test passes or fails as the baseline says; 1 if not, or if tests.json or the baseline
is invalid; and 2 if the tests cannot be run.`,
		Example: `  tosagen tests run suite -- npu-compile --check {}
  tosagen tests run suite --write-baseline known.json -- npu-compile --input={}
  tosagen tests run suite --baseline known.json --format junit -- npu-compile {} > report.xml`,
		Args: needFolderAndCommand,
		RunE: s.run,
	}
	flags := cmd.Flags()
	flags.IntVarP(&s.jobs, "jobs", "j", 0, "the `number` of tests to run at once (default one for each processor)")
	flags.Var(&s.timeout, "timeout", "the time limit of each test, such as 10s or 2m")
	flags.StringVar(&s.baseline, "baseline", "", "report only the failures that this `file` does not hold")
	flags.StringVar(&s.writeBaseline, "write-baseline", "",
		"write the failures to this `file` as a baseline, and exit 0")
	addChoice(cmd, &s.format, "format", "how to print the results", "text", "json", "junit")
	return cmd
}

func needFolderAndCommand(cmd *cobra.Command, args []string) error {
	if cmd.ArgsLenAtDash() != 1 || len(args) < 2 {
		return fmt.Errorf("%s takes a suite's folder, then --, and then a command; for example: %[1]s suite -- cc {}",
			cmd.CommandPath())
	}
	return nil
}

// timeLimit is a duration above zero, in which a bare number counts seconds.
type timeLimit time.Duration

func (t *timeLimit) String() string { return time.Duration(*t).String() }

func (t *timeLimit) Type() string { return "duration" }

func (t *timeLimit) Set(text string) error {
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		text += "s"
	}
	duration, err := time.ParseDuration(text)
	if err != nil || duration <= 0 {
		return errors.New("it must be a time above zero, such as 10s or 2m")
	}
	*t = timeLimit(duration)
	return nil
}

func (s *suiteRun) run(cmd *cobra.Command, args []string) error {
	dir, command := args[0], args[1:]
	if s.jobs < 0 {
		return errors.New("--jobs must be at least 1")
	}
	suite, err := readIndex(dir)
	if err != nil {
		return err
	}
	baseline, err := s.readBaseline()
	if err != nil {
		return err
	}
	results, err := s.runTests(cmd, dir, suite, command)
	if err != nil {
		return err
	}
	report := runner.Report{Suite: suite, Results: results}
	for _, note := range report.Notes() {
		fmt.Fprintln(cmd.ErrOrStderr(), "tosagen: note:", note)
	}
	if s.writeBaseline != "" {
		baseline = runner.NewBaseline(results)
	}
	if gone := baseline.Mark(results); gone > 0 {
		const note = "%s: note: it holds %s that did not happen; --write-baseline drops those\n"
		fmt.Fprintf(cmd.ErrOrStderr(), note, s.baseline, phrase.Count(gone, "failure"))
	}
	if err := s.write(cmd.OutOrStdout(), report); err != nil {
		return err
	}
	if s.writeBaseline != "" {
		return s.saveBaseline(cmd, dir, baseline, results)
	}
	return noIf(report.Failed())
}

func readIndex(dir string) (*index.Index, error) {
	source, err := readSource(filepath.Join(dir, index.FileName))
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return nil, fmt.Errorf("%w; give the --outdir of tosagen tests", err)
	} else if err != nil {
		return nil, err
	}
	return index.Parse(source)
}

func (s *suiteRun) readBaseline() (*runner.Baseline, error) {
	if s.baseline == "" || s.writeBaseline != "" {
		return runner.NewBaseline(nil), nil
	}
	source, err := readSource(s.baseline)
	if err != nil {
		return nil, err
	}
	return runner.ParseBaseline(source)
}

func (s *suiteRun) saveBaseline(cmd *cobra.Command, dir string, b *runner.Baseline, results []runner.Result) error {
	data, err := b.Encode()
	if err != nil {
		return err
	}
	var inputs inputFiles
	inputs.add(filepath.Join(dir, index.FileName))
	for _, result := range results {
		inputs.add(result.Path)
	}
	return deliver(cmd, false, inputs, fileOutput(s.writeBaseline, data))
}

// runTests passes an interrupt on, since the commands are in process groups of their own.
func (s *suiteRun) runTests(cmd *cobra.Command, dir string, suite *index.Index, command []string) (
	[]runner.Result, error,
) {
	ctx, stop := signal.NotifyContext(context.Background(),
		os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT)
	defer stop()
	options := runner.Options{Command: command, Jobs: s.jobs, Timeout: time.Duration(s.timeout)}
	if options.Jobs == 0 {
		options.Jobs = runtime.GOMAXPROCS(0)
	}
	if terminal, ok := cmd.ErrOrStderr().(*os.File); ok && isTerminal(terminal) {
		bar := &progress{out: terminal, total: len(suite.Tests)}
		defer bar.erase()
		options.Progress = bar.show
	}
	return runner.Run(ctx, dir, suite, options)
}

func (s *suiteRun) write(out io.Writer, report runner.Report) error {
	switch s.format {
	case "json":
		return report.WriteJSON(out)
	case "junit":
		return report.WriteJUnit(out)
	}
	report.WriteText(out)
	return nil
}

// progress is one line of a terminal, which only grows.
type progress struct {
	out          io.Writer
	total, width int
}

func (p *progress) show(done, failed int) {
	p.width, _ = fmt.Fprintf(p.out, "\r%d of %d tests run, %d failed", done, p.total, failed)
}

func (p *progress) erase() { fmt.Fprintf(p.out, "\r%s\r", strings.Repeat(" ", p.width)) }
