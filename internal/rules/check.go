package rules

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tosagen/tosagen/spec"
)

// Violation is one reason why an operation is not legal on a target.
type Violation struct {
	Operator  string // empty for RuleTarget
	Argument  string // empty if it concerns the whole operation
	Rule      Rule
	Message   string
	Needs     []spec.Offer // a target that also met one of these would be rid of it; empty if none would
	Assertion *Assertion   // nil for the target, the forms of arguments and the look-up of types
}

// String returns words such as "CONV2D weight: level: dilation_y * KH = 16384 exceeds MAX_KERNEL = 8192".
func (v Violation) String() string {
	text := string(v.Rule) + ": " + v.Message
	if v.Operator == "" {
		return text
	}
	return strings.TrimSpace(v.Operator+" "+v.Argument) + ": " + text
}

// Checker runs a program for one target. It is safe for concurrent use.
type Checker struct {
	program   *Program
	target    *spec.Target
	levelName string
	level     *spec.Level // nil if the revision does not declare it
}

// For returns the checker of a target whose names the revision declares.
func (p *Program) For(target *spec.Target) *Checker {
	name := cmp.Or(target.Level, "none")
	return &Checker{program: p, target: target, levelName: name, level: p.Spec.Level(name)}
}

func (c *Checker) maximum(name string) int64 {
	if c.level != nil {
		if maximum := c.level.Maximum(name); maximum != nil {
			return maximum.Value
		}
	}
	return Unknown
}

// Check returns every violation of an operation, after those of the target itself.
func (c *Checker) Check(o Operation) []Violation {
	return append(c.targetViolations(), c.check(o, o.Operator.Assertions)...)
}

// Conforms reports whether the specification allows an operation on the target, whatever a backend says.
func (c *Checker) Conforms(o Operation) bool {
	return !slices.ContainsFunc(c.Check(o), func(v Violation) bool { return v.Rule != RuleBackend })
}

// run is one check of one operation.
type run struct {
	evaluator
	op    *Operator
	found []Violation
}

func (c *Checker) check(o Operation, assertions []*Assertion) []Violation {
	r := &run{evaluator: evaluator{Checker: c, args: o.Args}, op: o.Operator}
	if !r.checkCount() {
		return r.found
	}
	for i, arg := range r.op.Arguments {
		r.checkForm(arg, &o.Args[i])
	}
	r.checkTypes()
	r.checkAssertions(assertions)
	slices.SortStableFunc(r.found, func(a, b Violation) int { return a.Rule.Stage() - b.Rule.Stage() })
	return r.found
}

func (r *run) checkAssertions(assertions []*Assertion) {
	for _, a := range assertions {
		r.whileAll(a.Loops, func() bool { return r.checkRound(a) })
	}
}

func (r *run) checkRound(a *Assertion) bool {
	if r.truth(a.Holds) {
		return true
	}
	argument := ""
	if a.Argument != nil {
		argument = a.Argument.Name
	}
	r.found = append(r.found, Violation{r.op.Model.Name, argument, a.Rule, r.message(a), a.Needs, a})
	return false
}

func (r *run) report(rule Rule, argument string, needs []spec.Offer, message string) {
	r.found = append(r.found, Violation{r.op.Model.Name, argument, rule, message, needs, nil})
}
