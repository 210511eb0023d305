// Package lint finds what is suspect in a specification that loads.
package lint

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/tosagen/tosagen/internal/review/pseudocode"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/internal/rules/compile"
	"github.com/tosagen/tosagen/internal/tuples/align"
	"github.com/tosagen/tosagen/spec"
)

// Severity says how bad a finding is. Findings of either severity fail a run.
type Severity string

// The severities.
const (
	Error   Severity = "error"   // generated tables or checks are wrong or incomplete
	Warning Severity = "warning" // the file says something needless, or against convention
)

// Rule is one check.
type Rule struct {
	ID       string
	Severity Severity
	Purpose  string
	check    func(*pass)
}

// Finding is one breach of a rule.
type Finding struct {
	Rule     *Rule
	Pos      spec.Pos
	Operator string // empty for a declaration
	// Subject names the argument, row or declaration. Baselines store it, so it holds no line and never changes.
	Subject string
	Message string
}

// pass is one rule's run.
type pass struct {
	spec     *spec.Spec
	program  *rules.Program
	released *spec.Spec // in the names of spec; nil unless one is given
	problems []pseudocode.Problem
	op       *spec.Operator // the one being checked, or nil
	rule     *Rule
	findings []Finding

	extensions map[spec.Type][]string // see extensionsOf
}

// Run returns the findings of all rules, in the order of the files. released may be nil. The problems are those of
// the specification's pseudocode, if it has been read.
func Run(s, released *spec.Spec, problems ...pseudocode.Problem) []Finding {
	p := &pass{
		spec: s, program: compile.New(s, compile.Options{}), problems: problems, extensions: map[spec.Type][]string{},
	}
	if released != nil {
		p.released, _ = align.Respell(released, s)
	}
	for _, rule := range Rules {
		p.rule, p.op = rule, nil
		rule.check(p)
	}
	slices.SortStableFunc(p.findings, func(a, b Finding) int { return cmp.Or(a.Pos.Compare(b.Pos), cmp.Compare(a.Rule.ID, b.Rule.ID)) })
	return slices.Compact(p.findings)
}

// invalid is no check, and cannot be ignored: it stands for what keeps a file from loading.
var invalid = &Rule{ID: "invalid", Severity: Error, Purpose: "The file is well-formed, fits its schema and resolves."}

// Invalid returns the faults of a file that does not load as findings.
func Invalid(faults spec.Diagnostics) []Finding {
	findings := make([]Finding, len(faults))
	for i, fault := range faults {
		findings[i] = Finding{Rule: invalid, Pos: fault.Pos, Message: fault.Message}
	}
	return findings
}

// arguments returns those of the operator that is being checked, with their shapes and limits resolved.
func (p *pass) arguments() []*rules.Argument { return p.program.Operator(p.op.Name).Arguments }

func (p *pass) report(pos spec.Pos, subject, format string, args ...any) {
	finding := Finding{Rule: p.rule, Pos: pos, Subject: subject, Message: fmt.Sprintf(format, args...)}
	if p.op != nil {
		finding.Operator = p.op.Name
	}
	p.findings = append(p.findings, finding)
}

func (p *pass) reportArgument(arg *rules.Argument, format string, args ...any) {
	p.report(arg.Pos, arg.Name, "%s %s", arg.Name, fmt.Sprintf(format, args...))
}

func (p *pass) reportRow(row *spec.Row, format string, args ...any) {
	p.report(row.Pos, row.Mode, "row %q %s", row.Mode, fmt.Sprintf(format, args...))
}

func inPseudocode(kind pseudocode.ProblemKind) func(*pass) {
	return func(p *pass) {
		for _, found := range p.problems {
			if found.Kind == kind {
				p.findings = append(p.findings,
					Finding{p.rule, found.Pos, found.Operator, found.Subject, found.Message})
			}
		}
	}
}

func eachOperator(check func(*pass)) func(*pass) {
	return func(p *pass) {
		for _, p.op = range p.spec.Operators {
			check(p)
		}
		p.op = nil
	}
}

func eachArgument(check func(*pass, *rules.Argument)) func(*pass) {
	return eachOperator(func(p *pass) {
		for _, arg := range p.arguments() {
			check(p, arg)
		}
	})
}

func eachLimit(check func(*pass, *rules.Argument, rules.Limit)) func(*pass) {
	return eachArgument(func(p *pass, arg *rules.Argument) {
		for _, limit := range arg.LevelLimits {
			check(p, arg, limit)
		}
	})
}

func eachRow(check func(*pass, *spec.Row)) func(*pass) {
	return eachOperator(func(p *pass) {
		for _, row := range p.op.Rows {
			if !row.Implicit {
				check(p, row)
			}
		}
	})
}
