// Package check is the interpreter of the rule program, and the reference for what the program means.
package check

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/spec"
)

// Violation is one reason why an operation is not legal on a target.
type Violation struct {
	Operator  string // empty for RuleTarget
	Argument  string // empty if it concerns the whole operation
	Rule      rules.Rule
	Condition string // the name of the condition or of the backend's rule; empty for any other rule
	Message   string
	Needs     []spec.Offer     // a target that also met one of these would be rid of it; empty if none would
	Assertion *rules.Assertion // nil for the target, the forms of arguments and the look-up of types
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
	program   *rules.Program
	target    *spec.Target
	levelName string
	level     *spec.Level // nil if the revision does not declare it
}

// For returns the checker of a target whose names the revision declares.
func For(p *rules.Program, target *spec.Target) *Checker {
	name := cmp.Or(target.Level, "none")
	return &Checker{program: p, target: target, levelName: name, level: p.Spec.Level(name)}
}

// Maximum returns a maximum of the target's level, or Unknown if the level has none of that name.
func (c *Checker) Maximum(name string) int64 {
	if c.level != nil {
		if maximum := c.level.Maximum(name); maximum != nil {
			return maximum.Value
		}
	}
	return rules.Unknown
}

// Check returns every violation of an operation, after those of the target itself.
func (c *Checker) Check(o rules.Operation) []Violation {
	return append(c.targetViolations(), c.check(o, o.Operator.Assertions)...)
}

// Conforms reports whether the specification allows an operation on the target, whatever a backend says.
func (c *Checker) Conforms(o rules.Operation) bool {
	return !slices.ContainsFunc(c.Check(o), func(v Violation) bool { return v.Rule != rules.RuleBackend })
}

// CheckAssertions returns the violations of an operator's assertions, whatever the arguments' forms and types.
func (c *Checker) CheckAssertions(o rules.Operation) []Violation {
	r := &run{evaluator: evaluator{Checker: c, args: o.Args}, op: o.Operator}
	r.checkAssertions(o.Operator.Assertions)
	return r.found
}

// Holds reports whether one assertion may hold for some arguments.
func (c *Checker) Holds(a *rules.Assertion, args []rules.Value) bool {
	ev := &evaluator{Checker: c, args: args}
	return ev.whileAll(a.Loops, func() bool { return ev.mayHold(a.Holds) })
}

// run is one check of one operation.
type run struct {
	evaluator
	op    *rules.Operator
	found []Violation
	room  [12]computedVariable // for the evaluator; a convolution needs about as many

	distances map[int64][]int // see distancesFrom
}

func (c *Checker) check(o rules.Operation, assertions []*rules.Assertion) []Violation {
	r := &run{evaluator: evaluator{Checker: c, args: o.Args}, op: o.Operator}
	if !r.checkCount() {
		return r.found
	}
	for _, arg := range r.op.Arguments {
		r.checkForm(arg)
	}
	withoutTypes := len(r.found)
	r.checkTypes()
	targetLacksTypes := len(r.found) > withoutTypes
	r.checkAssertions(assertions)
	if targetLacksTypes { // then a device's reasons are beside the point
		r.found = slices.DeleteFunc(r.found, func(v Violation) bool { return v.Rule == rules.RuleBackend })
	}
	slices.SortStableFunc(r.found, func(a, b Violation) int { return a.Rule.Stage() - b.Rule.Stage() })
	return r.found
}

func (r *run) checkAssertions(assertions []*rules.Assertion) {
	r.computed = r.room[:0]
	for _, a := range assertions {
		r.whileAll(a.Loops, func() bool { return r.checkRound(a) })
	}
}

func (r *run) checkRound(a *rules.Assertion) bool {
	if r.mayHold(a.Holds) {
		return true
	}
	argument := ""
	if a.Argument != nil {
		argument = a.Argument.Name
	}
	r.found = append(r.found, Violation{
		Operator: r.op.Spec.Name, Argument: argument, Rule: a.Rule, Condition: a.Name(),
		Message: r.message(a), Needs: a.Needs, Assertion: a,
	})
	return false
}

func (r *run) report(rule rules.Rule, argument string, needs []spec.Offer, message string) {
	r.found = append(r.found, Violation{
		Operator: r.op.Spec.Name, Argument: argument, Rule: rule, Message: message, Needs: needs,
	})
}
