package runner

import (
	"bytes"
	"context"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/tosagen/tosagen/internal/dev/testenv"
	"github.com/tosagen/tosagen/internal/suite/index"
	"github.com/tosagen/tosagen/spec"
)

const compilerFlag = "-act-as-compiler="

// TestMain lets the test's own program stand for a compiler, which does what the file that it is given says.
func TestMain(m *testing.M) {
	if path, ok := strings.CutPrefix(os.Args[len(os.Args)-1], compilerFlag); ok {
		os.Exit(compile(path))
	}
	os.Exit(m.Run())
}

func compile(path string) int {
	order, err := os.ReadFile(path)
	switch {
	case err != nil || strings.HasPrefix(path, "-"):
		fmt.Fprintln(os.Stderr, "unknown flag or file:", path)
		return 2
	case string(order) == "refuse":
		fmt.Fprintf(os.Stderr, "%s:3:1: error: \x1b[2Jno <such> thing\n%s", path, strings.Repeat("more\n", 100_000))
		return 1
	case string(order) == "warn, then refuse":
		fmt.Fprintln(os.Stderr, "warning: the licence ends soon")
		fmt.Println("Compiler 2.0\nERROR: too large")
		return 1
	case string(order) == "die behind a shell":
		return 139
	case string(order) == "die":
		self, _ := os.FindProcess(os.Getpid())
		_ = self.Kill()
		time.Sleep(time.Minute)
	case string(order) == "hang in a child":
		// The child holds a pipe open for as long as it lives.
		_ = exec.Command("sh", "-c", `exec sleep 60 > "$0"`, path+".fifo").Run()
	}
	return 0
}

type fakeTest struct {
	name    string
	verdict index.Verdict
	order   string
}

func fakeSuite(t *testing.T, dir string, tests ...fakeTest) *index.Index {
	t.Helper()
	suite := index.New(index.MLIR, "TOSA-1.0+INT", "")
	for _, fake := range tests {
		operator, _, _ := strings.Cut(fake.name, ".")
		test := index.Test{Name: fake.name, File: fake.name, Operator: strings.ToUpper(operator), Verdict: fake.verdict}
		if fake.verdict == index.Illegal {
			test.Rule, test.Message = "level", "it is too large"
		}
		testenv.WriteFile(t, filepath.Join(dir, test.File), fake.order)
		suite.Tests = append(suite.Tests, test)
	}
	return suite
}

func fakeCompiler(t *testing.T) Options {
	t.Helper()
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	return Options{Command: []string{self, compilerFlag + Placeholder}, Jobs: 2, Timeout: time.Minute}
}

func needSignals(t *testing.T) {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("needs signals")
	}
}

func mixedReport(t *testing.T) Report {
	t.Helper()
	needSignals(t)
	options := fakeCompiler(t)
	t.Chdir(t.TempDir())
	suite := fakeSuite(t, "suite",
		fakeTest{"add.good", index.Legal, "accept"},
		fakeTest{"add.bad", index.Illegal, "refuse"},
		fakeTest{"add.missed", index.Illegal, "accept"},
		fakeTest{"add.missed-too", index.Illegal, "accept"},
		fakeTest{"mul.missed", index.Illegal, "accept"},
		fakeTest{"mul.shy", index.Legal, "refuse"},
		fakeTest{"mul.fatal", index.Illegal, "die"},
	)
	var last [2]int
	options.Progress = func(done, failed int) { last = [2]int{done, failed} }
	results, err := Run(t.Context(), "suite", suite, options)
	if err != nil || last != [2]int{7, 5} {
		t.Fatalf("the run ends with %v, after the progress %v", err, last)
	}
	return Report{suite, results}
}

func TestReports(t *testing.T) {
	report := mixedReport(t)
	t.Run("text groups by operator and rule", func(t *testing.T) {
		var out strings.Builder
		report.WriteText(&out)
		want := `wrongly accepted: 3 tests
  ADD, level: 2 tests; try suite/add.missed
    it is too large
  MUL, level: 1 test; try suite/mul.missed
    it is too large
wrongly refused: 1 test
  MUL, legal: 1 test; try suite/mul.shy
    3:1: error: [2Jno <such> thing
crashed: 1 test
  MUL, level: 1 test; try suite/mul.fatal
    signal: killed
no: 2 of 7 tests pass on TOSA-1.0+INT; 3 wrongly accepted, 1 wrongly refused, 1 crashed
`
		if diff := cmp.Diff(want, out.String()); diff != "" {
			t.Error(diff)
		}
	})
	t.Run("JSON keeps only the start of the output", func(t *testing.T) {
		var out bytes.Buffer
		var got jsonReport
		if err := errors.Join(report.WriteJSON(&out), json.Unmarshal(out.Bytes(), &got)); err != nil {
			t.Fatal(err)
		}
		if got.Totals != (totals{7, 2, 3, 1, 1, 0}) || len(got.Failures) != 5 {
			t.Fatalf("the report is %+v", got)
		}
		if refused := got.Failures[3]; refused.Status != "exit status 1" || len(refused.Output) > maxOutput {
			t.Errorf("the refusal has the status %q and %d bytes", refused.Status, len(refused.Output))
		}
	})
	t.Run("JUnit is well-formed in spite of control characters", func(t *testing.T) {
		var out bytes.Buffer
		var got junitReport
		if err := errors.Join(report.WriteJUnit(&out), xml.Unmarshal(out.Bytes(), &got)); err != nil {
			t.Fatal(err)
		}
		if got.junitCounts != (junitCounts{7, 4, 1, 0}) || len(got.Suites) != 2 {
			t.Fatalf("the report is %+v", got)
		}
		if cases := got.Suites[1].Cases; cases[1].Failure.Type != WronglyRefused || cases[2].Error.Type != Crashed {
			t.Errorf("MUL has the cases %+v", cases)
		}
	})
	t.Run("a baseline excuses a test only for the same failure", func(t *testing.T) {
		data, err := NewBaseline(report.Results).Encode()
		baseline, parseErr := ParseBaseline(spec.Source{Name: "known.json", Data: data})
		if err := errors.Join(err, parseErr); err != nil {
			t.Fatal(err)
		}
		if gone := baseline.Mark(report.Results); gone != 0 || report.Failed() {
			t.Errorf("with its own baseline the run fails, or %d failures are gone", gone)
		}
		report.Results[2].Outcome, report.Results[3].Outcome = Crashed, Passed
		if gone := baseline.Mark(report.Results); gone != 2 || totalsOf(report.Results) != (totals{7, 3, 0, 0, 1, 3}) {
			t.Errorf("%d failures are gone, and the totals are %+v", gone, totalsOf(report.Results))
		}
	})
}

func reportOn(t *testing.T, tests ...fakeTest) Report {
	t.Helper()
	dir := t.TempDir()
	suite := fakeSuite(t, dir, tests...)
	results, err := Run(t.Context(), dir, suite, fakeCompiler(t))
	if err != nil {
		t.Fatal(err)
	}
	return Report{suite, results}
}

func TestARefusalShowsItsErrorFromEitherStream(t *testing.T) {
	refused := reportOn(t, fakeTest{"add", index.Legal, "warn, then refuse"}).Results[0]
	if refused.cause() != "ERROR: too large" || !strings.HasPrefix(refused.Output, "warning: ") {
		t.Errorf("the cause is %q, of the output %q", refused.cause(), refused.Output)
	}
}

func TestACrashBehindAShellGetsANote(t *testing.T) {
	legal := fakeTest{"add.good", index.Legal, "accept"}
	if notes := reportOn(t, legal, fakeTest{"add.bad", index.Illegal, "refuse"}).Notes(); notes != nil {
		t.Errorf("a plain refusal gets the notes %q", notes)
	}
	notes := reportOn(t, legal, fakeTest{"add.bad", index.Illegal, "die behind a shell"}).Notes()
	if len(notes) != 1 || !strings.Contains(notes[0], "add.bad ends with exit status 139") {
		t.Errorf("the notes are %q", notes)
	}
}

func TestABaselineOfFormatOneIsRead(t *testing.T) {
	for text, want := range map[string]string{
		`{"format": 1, "failures": [{"name": "a", "outcome": "wrongly-refused"}]}`: "",
		`{"format": 1, "failures": [{"name": "a", "outcome": "refused"}]}`:         `has the outcome "refused"`,
		`{"format": 2}`: "format is 2",
	} {
		_, err := ParseBaseline(spec.Source{Name: "known.json", Data: []byte(text)})
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v", text, err)
		}
	}
}

func TestAFilesNameIsOneArgumentAndNoFlag(t *testing.T) {
	options := fakeCompiler(t)
	t.Chdir(t.TempDir())
	for _, dir := range []string{"-o", "a b; $HOME {}", "."} {
		results, err := Run(t.Context(), dir, fakeSuite(t, dir, fakeTest{"-add", index.Legal, "accept"}), options)
		if err != nil || results[0].Outcome != Passed {
			t.Errorf("in %q: %v, %+v", dir, err, results)
		}
	}
}

func TestTheTimeLimitAndAnInterruptKillChildrenToo(t *testing.T) {
	needSignals(t)
	for _, isInterrupted := range []bool{false, true} {
		dir, options := t.TempDir(), fakeCompiler(t)
		suite := fakeSuite(t, dir, fakeTest{"add", index.Legal, "hang in a child"})
		fifo := filepath.Join(dir, "add.fifo")
		testenv.Run(t, "", testenv.Program(t, "mkfifo"), fifo)
		ctx, interrupt := context.WithCancel(t.Context())
		childIsGone := make(chan struct{})
		go func() {
			pipe, _ := os.Open(fifo)
			if isInterrupted {
				interrupt()
			}
			_, _ = pipe.Read(make([]byte, 1))
			_ = pipe.Close()
			close(childIsGone)
		}()
		if !isInterrupted {
			options.Timeout = 2 * time.Second
		}
		results, err := Run(ctx, dir, suite, options)
		if isInterrupted != errors.Is(err, context.Canceled) || err == nil && results[0].Status != "no answer in 2s" {
			t.Errorf("interrupted %t: %v, %+v", isInterrupted, err, results)
		}
		select {
		case <-childIsGone:
		case <-time.After(30 * time.Second):
			t.Errorf("interrupted %t: the compiler's child lives on", isInterrupted)
		}
		interrupt()
	}
}

func TestWhatWouldPassForARefusalIsAnError(t *testing.T) {
	for want, spoil := range map[string]func(*index.Index, *Options){
		"cannot start the command": func(_ *index.Index, o *Options) { o.Command[0] += "-missing" },
		"have no {}":               func(_ *index.Index, o *Options) { o.Command = o.Command[:1] },
		"is one word":              func(_ *index.Index, o *Options) { o.Command = []string{"cc -c {}"} },
		"write the suite again":    func(x *index.Index, _ *Options) { x.Tests[0].File = "gone" },
		"run lit on them":          func(x *index.Index, _ *Options) { x.Language = index.Lit },
		"lists no tests":           func(x *index.Index, _ *Options) { x.Tests = nil },
	} {
		dir, options := t.TempDir(), fakeCompiler(t)
		suite := fakeSuite(t, dir, fakeTest{"add", index.Illegal, "refuse"})
		spoil(suite, &options)
		if _, err := Run(t.Context(), dir, suite, options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want an error with %q, got %v", want, err)
		}
	}
}
