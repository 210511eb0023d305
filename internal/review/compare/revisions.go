package compare

import (
	"cmp"
	"slices"

	"github.com/tosagen/tosagen/internal/review/pseudocode/interpret"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/internal/rules/check"
	"github.com/tosagen/tosagen/internal/tuples/align"
	"github.com/tosagen/tosagen/internal/tuples/offers"
	"github.com/tosagen/tosagen/spec"
)

// Difference is an operation that the XML of two revisions allows, and that the pseudocode of only one refuses.
type Difference struct {
	Operator     string // its new name
	Operation    string // in words, with the old names
	IsNowRefused bool   // false if it was refused, and is now accepted
	// Checks refuse it, on the side that does. No other difference of the operator has the same first check.
	Checks       []*interpret.Check
	Experimental bool // true if only experimental extensions have its types

	isIllegal bool // by the built-in conditions
	size      float64
}

// IsPlainerThan reports whether a difference makes the better example: one of stable types, legal but for the change,
// and small.
func (d *Difference) IsPlainerThan(other *Difference) bool {
	return cmp.Or(
		cmp.Compare(rules.Flag(d.Experimental), rules.Flag(other.Experimental)),
		cmp.Compare(rules.Flag(d.isIllegal), rules.Flag(other.isIllegal)),
		cmp.Compare(d.size, other.size),
	) < 0
}

// Changes is what running the pseudocode of two revisions shows.
type Changes struct {
	Differences []*Difference
	// Doubts has, for each operator, the first reason why only one side left an operation undecided.
	Doubts []OperatorDoubt
}

// OperatorDoubt is a doubt, and the operator that met it.
type OperatorDoubt struct {
	Operator string
	interpret.Doubt
}

// Revisions runs the operators whose code, or whose helpers' code, differs. The target has the old names, and may be
// nil for any.
func Revisions(before, after Book, respellings []align.Respelling, target *spec.Target) Changes {
	old, now := before.compileUnmarked(), after.compileUnmarked()
	newNames := map[string]string{}
	for _, r := range respellings {
		newNames[r.Old] = r.New
	}
	var pairs []*pair
	for _, was := range old.Operators() {
		name := was.Rules.Spec.Name
		if is := now.Operator(cmp.Or(newNames[name], name)); is != nil && was.Fingerprint() != is.Fingerprint() {
			pairs = append(pairs, &pair{
				old: side{program: old.Rules, code: was}, new: side{program: now.Rules, code: is}, newNames: newNames,
			})
		}
	}
	var all Changes
	for _, changes := range inParallel(pairs, func(p *pair) Changes { return p.run(respellings, target) }) {
		all.Differences = append(all.Differences, changes.Differences...)
		all.Doubts = append(all.Doubts, changes.Doubts...)
	}
	return all
}

// side is one revision's version of an operator, on the target at hand.
type side struct {
	program *rules.Program
	code    *interpret.Operator
	runner  *interpret.Runner
}

// pair is the comparison of one operator.
type pair struct {
	old, new   side
	newNames   map[string]string
	target     namedTarget
	newChecker *check.Checker
	Changes
}

func (p *pair) run(respellings []align.Respelling, only *spec.Target) Changes {
	targets := []namedTarget{{Target: only}}
	if only == nil {
		targets = targetsFor(p.old.program, slices.Concat(p.old.code.TargetNames(), p.new.code.TargetNames()))
	}
	for _, p.target = range targets {
		newTarget := align.RespellTarget(p.target.Target, respellings)
		p.old.runner, p.new.runner = p.old.code.On(p.target.Target), p.new.code.On(newTarget)
		// Whether a target keeps a tuple is for the comparison of rows to say.
		largest := p.new.program.Largest()
		largest.Level = newTarget.Level
		p.newChecker = check.For(p.new.program, largest)
		e := explore(p.old.program, p.target.Target, p.old.code.Rules, p.judge)
		e.aimAt(subject{code: p.old.code, runner: p.old.runner})
		e.aimAt(subject{code: p.new.code, runner: p.new.runner, adapt: p.translate})
	}
	return p.Changes
}

// translate returns an old operation as the new revision takes it. It leaves out the arguments that are new.
func (p *pair) translate(o rules.Operation) rules.Operation {
	op := p.new.code.Rules
	translated := rules.Operation{Operator: op, Args: make([]rules.Value, len(op.Arguments))}
	for i, arg := range op.Arguments {
		hasName := func(old *rules.Argument) bool { return old.Name == arg.Name }
		if from := slices.IndexFunc(o.Operator.Arguments, hasName); from >= 0 {
			translated.Args[i] = p.respell(o.Args[from])
			if o.Args[from].Enum != nil && arg.Enum != nil {
				translated.Args[i].Enum = arg.Enum
			}
		}
	}
	return translated
}

func (p *pair) respell(v rules.Value) rules.Value {
	v.Type = cmp.Or(spec.Type(p.newNames[string(v.Type)]), v.Type)
	v.Members = slices.Clone(v.Members)
	for i, member := range v.Members {
		v.Members[i] = p.respell(member)
	}
	return v
}

func (p *pair) judge(o rules.Operation, violations []check.Violation) bool {
	if breaksXML(violations) {
		return true
	}
	translated := p.translate(o)
	was, is := p.old.runner.Run(o), p.new.runner.Run(translated)
	if was.Verdict != is.Verdict && !breaksXML(p.newChecker.Check(translated)) {
		p.note(o, violations, was, is)
	}
	return isLarge(o) || (!isEndless(was) && !isEndless(is))
}

// note takes an operation on which the verdicts differ.
func (p *pair) note(o rules.Operation, violations []check.Violation, was, is interpret.Result) {
	name := p.new.code.Rules.Spec.Name
	for _, result := range []interpret.Result{was, is} {
		if result.Verdict == interpret.Undecided {
			if p.Doubts == nil && !isBeyondRun(o, result.Doubt) {
				p.Doubts = []OperatorDoubt{{name, result.Doubt}}
			}
			return
		}
	}
	isNowRefused := is.Verdict == interpret.Refused
	p.add(&Difference{
		Operator: name, Operation: describe(o) + p.target.phrase, IsNowRefused: isNowRefused,
		Checks:       slices.Concat(was.Fired, is.Fired),
		Experimental: offers.Experimental(p.old.program.Spec, offersOf(o)),
		isIllegal:    len(violations) > 1 || (isNowRefused && len(violations) > 0), size: sizeOf(o.Args),
	})
}

func (p *pair) add(d *Difference) {
	i := slices.IndexFunc(p.Differences, func(earlier *Difference) bool { return earlier.Checks[0] == d.Checks[0] })
	switch {
	case i < 0:
		p.Differences = append(p.Differences, d)
	case d.IsPlainerThan(p.Differences[i]):
		p.Differences[i] = d
	}
}

// offersOf returns what a target needs to get an operation's types.
func offersOf(o rules.Operation) []spec.Offer {
	if signature := interpret.SignatureOf(o); signature != nil {
		return signature.Requires
	}
	return o.Operator.Offers()
}
