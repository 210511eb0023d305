package compare

import (
	"fmt"
	"slices"

	"github.com/tosagen/tosagen/internal/phrase"
	"github.com/tosagen/tosagen/internal/review/pseudocode"
	"github.com/tosagen/tosagen/internal/review/pseudocode/interpret"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/internal/rules/check"
	"github.com/tosagen/tosagen/internal/rules/compile"
	"github.com/tosagen/tosagen/spec"
)

// Status is what the comparison with the conditions has shown of one ERROR_IF.
type Status uint8

// The statuses. Where operators differ on an ERROR_IF that they share, the later one counts.
const (
	NeverFires Status = iota // no case made it fire
	Agrees                   // it fired, and the conditions refused each case in which it did
	Departs                  // a departure says what it is taken to mean
	Undecided
	Differs
)

// Report is the outcome of the comparison with the conditions.
type Report struct {
	Problems []pseudocode.Problem
	ErrorIfs []ErrorIf      // in the order of the files
	Cases    int            // how many operations were tried
	Program  *rules.Program // the rules that were compared
}

// Summary says how many ERROR_IFs have each status.
func (r *Report) Summary() string {
	var counts [Differs + 1]int
	for _, statement := range r.ErrorIfs {
		counts[statement.Status]++
	}
	return fmt.Sprintf("ran %s on %s: %d agree, %d are departures, %d differ, %d are undecided, %d never fire",
		phrase.Count(len(r.ErrorIfs), "ERROR_IF"), phrase.Count(r.Cases, "operation"),
		counts[Agrees], counts[Departs], counts[Differs], counts[Undecided], counts[NeverFires])
}

// ErrorIf is one statement, however many operators run it.
type ErrorIf struct {
	*interpret.Check
	Status Status
}

// WithConditions runs the pseudocode and the conditions on the same operations, and reports where they disagree. Its
// error is of type spec.Diagnostics.
func WithConditions(b Book, conditions *compile.Conditions) (*Report, error) {
	marks, err := parseMarks(conditions.Marks())
	if err != nil {
		return nil, err
	}
	revision := compile.New(b.Spec, compile.Options{Conditions: conditions})
	p := interpret.Compile(b.Code, revision, interpret.Options{Chapters: b.Chapters, Correct: marks.correct})
	var trials []*trial
	for _, code := range p.Operators() {
		trials = append(trials, newTrial(revision, code, marks.excusesOf(p, code.Rules)))
	}
	report := &Report{Problems: slices.Concat(inParallel(trials, (*trial).run)...), Program: revision}
	report.summarize(p.Checks, trials, marks)
	return report, nil
}

// summarize gives each ERROR_IF its status, and reports those that never fired.
func (r *Report) summarize(checks []*interpret.Check, trials []*trial, marks *marks) {
	statuses := map[spec.Pos]Status{}
	for check := range marks.corrected {
		statuses[check.Pos] = Departs
	}
	for _, t := range trials {
		r.Cases += t.cases
		for check, status := range t.statuses {
			statuses[check.Pos] = max(statuses[check.Pos], status)
		}
	}
	checks = slices.DeleteFunc(slices.Clone(checks), func(c *interpret.Check) bool { return c.IsRequire })
	slices.SortStableFunc(checks, func(a, b *interpret.Check) int { return a.Pos.Compare(b.Pos) })
	for _, check := range slices.CompactFunc(checks, func(a, b *interpret.Check) bool { return a.Pos == b.Pos }) {
		r.ErrorIfs = append(r.ErrorIfs, ErrorIf{check, statuses[check.Pos]})
		if statuses[check.Pos] == NeverFires {
			r.Problems = append(r.Problems, pseudocode.Problem{
				Kind: pseudocode.ConditionDiffers, Pos: check.Pos, Operator: check.Operator,
				Subject: "never fires: " + check.Text,
				Message: fmt.Sprintf("no operation was found that makes %s fire%s", check, digestOf(check)),
			})
		}
	}
}

// digestOf returns the end of a message, which tells how a departure would name the check.
func digestOf(c *interpret.Check) string { return " (statement " + c.Digest() + ")" }

// trial is the comparison of one operator.
type trial struct {
	program *rules.Program
	code    *interpret.Operator
	excuses []excuse

	target namedTarget
	runner *interpret.Runner

	cases         int
	legal         rules.Operation // the first case that the conditions accept
	statuses      map[*interpret.Check]Status
	counterparts  counterparts
	disagreements []*disagreement
	hasEnded      bool // true after a run without end
}

// disagreement is the smallest case of one kind.
type disagreement struct {
	subject   string
	operation rules.Operation
	target    namedTarget
	result    interpret.Result
	violation *check.Violation // nil if the conditions accept the operation
}

func newTrial(p *rules.Program, code *interpret.Operator, excuses []excuse) *trial {
	return &trial{
		program: p, code: code, excuses: excuses,
		statuses: map[*interpret.Check]Status{}, counterparts: counterparts{},
	}
}

func (t *trial) run() []pseudocode.Problem {
	op := t.code.Rules
	for _, t.target = range targetsFor(t.program, slices.Concat(t.code.TargetNames(), namesNeededBy(op))) {
		t.runner = t.code.On(t.target.Target)
		e, s := explore(t.program, t.target.Target, op, t.judge), subject{code: t.code, runner: t.runner}
		e.aimAt(s)
		for _, c := range t.code.Checks() {
			if !c.IsRequire && t.statuses[c] == NeverFires {
				e.aimPastXML(s, c)
			}
		}
	}
	if t.hasEnded { // its checks were not tried, which is not to say that they cannot fire
		for _, c := range t.code.Checks() {
			t.note(c, Undecided)
		}
	}
	problems := make([]pseudocode.Problem, len(t.disagreements))
	for i, d := range t.disagreements {
		problems[i] = t.problem(d)
	}
	return problems
}

// namesNeededBy returns the profiles and extensions that an operator's conditions ask of a target.
func namesNeededBy(op *rules.Operator) []string {
	var names []string
	for _, a := range op.Assertions {
		for _, offer := range a.Needs {
			if a.Rule == rules.RuleCondition {
				names = slices.Concat(names, offer.Requires.Profiles, offer.Requires.Extensions)
			}
		}
	}
	return names
}

func (t *trial) note(c *interpret.Check, status Status) { t.statuses[c] = max(t.statuses[c], status) }

// judge runs the pseudocode on one case, and compares the verdict with the violations that the conditions give.
func (t *trial) judge(o rules.Operation, violations []check.Violation) bool {
	t.cases++
	if t.legal.Args == nil && len(violations) == 0 {
		t.legal = o
	}
	result := t.runner.Run(o)
	for _, c := range result.Fired {
		t.note(c, Agrees)
	}
	t.counterparts.add(result.Fired, violations)
	switch d := (disagreement{operation: o, target: t.target, result: result}); {
	case breaksXML(violations):
	case result.Verdict == interpret.Refused:
		t.compareRefusal(d, violations)
	default:
		t.compareNonRefusal(d, violations)
	}
	return !t.hasEnded
}

func (t *trial) compareNonRefusal(d disagreement, violations []check.Violation) {
	d.violation = t.firstUnexcused(&d, violations)
	result := d.result
	switch doubt := result.Doubt; {
	case len(violations) > 0 && d.violation == nil:
	case result.Verdict == interpret.Undecided && isBeyondRun(d.operation, doubt):
	case d.violation != nil && !isEndless(result):
		t.add(d, "only the conditions: "+d.violation.Assertion.Name())
	case result.Verdict == interpret.Accepted:
	case doubt.Check != nil:
		t.note(doubt.Check, Undecided)
		t.add(d, "undecided: "+doubt.Check.Text)
	default:
		t.hasEnded = doubt.Cause == interpret.Endless
		t.add(d, "undecided: "+doubt.Subject())
	}
}

func (t *trial) compareRefusal(d disagreement, violations []check.Violation) {
	// That a helper's result is unpredictable does not yet say that the operation is an error.
	isStated := func(c *interpret.Check) bool { return !c.IsRequire || c.Operator != "" }
	cause := d.result.Fired[0]
	switch {
	case len(violations) == 0:
		t.note(cause, Differs)
		t.add(d, "only the pseudocode: "+cause.Text)
	case !slices.ContainsFunc(d.result.Fired, isStated):
		if d.violation = t.firstUnexcused(&d, violations); d.violation != nil {
			t.add(d, "only the conditions: "+d.violation.Assertion.Name())
		}
	}
}

func (t *trial) firstUnexcused(d *disagreement, violations []check.Violation) *check.Violation {
	for i, v := range violations {
		if !slices.ContainsFunc(t.excuses, func(e excuse) bool { return e.covers(v, d) }) {
			return &violations[i]
		}
	}
	return nil
}

// add keeps the smallest case for each subject.
func (t *trial) add(d disagreement, subject string) {
	d.subject = subject
	i := slices.IndexFunc(t.disagreements, func(earlier *disagreement) bool { return earlier.subject == subject })
	switch {
	case i < 0:
		t.disagreements = append(t.disagreements, &d)
	case d.target == t.disagreements[i].target && sizeOf(d.operation.Args) < sizeOf(t.disagreements[i].operation.Args):
		t.disagreements[i] = &d
	}
}

func (t *trial) problem(d *disagreement) pseudocode.Problem {
	if isEndless(d.result) {
		return endlessRun(t.code.Rules, d.result.Doubt)
	}
	p := pseudocode.Problem{Kind: pseudocode.ConditionDiffers, Operator: t.code.Rules.Spec.Name, Subject: d.subject}
	example := describe(d.operation) + d.target.phrase
	switch {
	case d.violation != nil:
		p.Pos, p.Message = t.code.Start, fmt.Sprintf("only the conditions refuse %s: %s", example, describeViolation(d))
		if d.result.Verdict == interpret.Undecided {
			p.Pos = d.result.Doubt.Pos
		}
		if counterpart := t.counterpartOf(d); counterpart != nil {
			t.note(counterpart, Differs)
			p.Pos = counterpart.Pos
		}
	case d.result.Verdict == interpret.Refused:
		cause := d.result.Fired[0]
		p.Pos = cause.Pos
		p.Message = fmt.Sprintf("only the pseudocode refuses %s: %s%s", example, cause, digestOf(cause))
	default:
		doubt := d.result.Doubt
		p.Pos, p.Message = doubt.Pos, fmt.Sprintf("the pseudocode does not decide %s: %s", example, doubt)
		if doubt.Check != nil {
			p.Pos = doubt.Check.Pos
			p.Message += digestOf(doubt.Check)
		}
	}
	return p
}

// describeViolation says why the conditions refuse a case, and what the pseudocode does in place of that.
func describeViolation(d *disagreement) string {
	v := d.violation
	text := fmt.Sprintf("%s (rule %s)", v.Message, v.Assertion.Name())
	if v.Argument != "" {
		text = v.Argument + ": " + text
	}
	switch d.result.Verdict {
	case interpret.Refused:
		text += fmt.Sprintf("; only the REQUIRE at %s fails", d.result.Fired[0].Pos)
	case interpret.Undecided:
		text += fmt.Sprintf("; the pseudocode does not decide, since %s", d.result.Doubt)
	}
	return text
}
