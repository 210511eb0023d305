// Package rules lowers a specification and its conditions into one program of typed assertions, and runs it.
//
// Ranks, shared dimensions, level limits, sizes, constants, enum values and ERROR_IF conditions all become an
// [Assertion]. The [Checker] is the reference for what the program means. A generated validator spells the same
// program in its language, and adds only the forms of values and the look-up of types.
package rules

import (
	"slices"
	"sync"

	"github.com/tosagen/tosagen/spec"
)

// Rule is a kind of check.
type Rule string

// The rules.
const (
	RuleTarget    Rule = "target"
	RuleArguments Rule = "arguments"
	RuleTypes     Rule = "types"
	RuleRank      Rule = "rank"
	RuleShape     Rule = "shape"
	RuleLevel     Rule = "level"
	RuleSize      Rule = "size"
	RuleConstant  Rule = "constant"
	RuleEnum      Rule = "enum"
	RuleCondition Rule = "condition"
	RuleBackend   Rule = "backend"
)

// Stage orders an operation's violations, so that causes come before what follows from them. Within a stage they stay
// in the order in which they were found.
func (r Rule) Stage() int {
	switch r {
	case RuleTarget, RuleArguments:
		return 0
	case RuleTypes:
		return 1
	case RuleSize, RuleRank, RuleShape:
		return 2
	case RuleLevel, RuleConstant, RuleEnum:
		return 3
	case RuleCondition:
		return 4
	}
	return 5
}

// Rules are all the rules.
var Rules = []Rule{
	RuleTarget, RuleArguments, RuleTypes, RuleRank, RuleShape, RuleLevel, RuleSize, RuleConstant, RuleEnum,
	RuleCondition, RuleBackend,
}

// Options are the sources of rules beside the XML.
type Options struct {
	Conditions *Conditions // nil for only what the XML says
	Backend    *Backend    // nil for none
}

// Program is all the rules of one revision. It is safe for concurrent use.
type Program struct {
	Spec *spec.Spec
	// Types are "-" and then the data types by width. In an expression, a type is its place in this list.
	Types []spec.Type

	options     Options
	typeNumbers map[spec.Type]int64
	typeFacts   []TypeFacts
	operators   map[string]func() *Operator
}

// New returns the program of a revision. An operator is lowered when it is first asked for.
func New(s *spec.Spec, options Options) *Program {
	p := &Program{
		Spec: s, options: options,
		typeNumbers: map[spec.Type]int64{}, operators: map[string]func() *Operator{},
	}
	p.Types = append([]spec.Type{spec.NoType}, slices.SortedFunc(slices.Values(s.Types()), spec.Type.Compare)...)
	for i, t := range p.Types {
		p.typeNumbers[t] = int64(i)
		p.typeFacts = append(p.typeFacts, FactsOf(t))
	}
	for _, op := range s.Operators {
		p.operators[op.Name] = sync.OnceValue(func() *Operator { return p.lower(op) })
	}
	return p
}

// Operator returns the rules of the operator with exactly this name, or nil.
func (p *Program) Operator(name string) *Operator {
	if lowered := p.operators[name]; lowered != nil {
		return lowered()
	}
	return nil
}

// Operators returns the rules of every operator, in the order of the file.
func (p *Program) Operators() []*Operator {
	all := make([]*Operator, len(p.Spec.Operators))
	for i, op := range p.Spec.Operators {
		all[i] = p.Operator(op.Name)
	}
	return all
}

// Unchecked returns every rule that could not be lowered, with the reason.
func (p *Program) Unchecked() []spec.Diagnostic {
	unchecked := p.options.Conditions.unbound(p.Spec)
	for _, op := range p.Operators() {
		unchecked = append(unchecked, op.Unchecked...)
	}
	return unchecked
}

// Operator is the rules of one operator.
type Operator struct {
	Model      *spec.Operator
	Arguments  []*Argument  // one for each of the model's
	Signatures []*Signature // sorted by the numbers of their types
	// Assertions are in the order in which they are checked: each argument's Own, and then Joint.
	Assertions []*Assertion
	Joint      []*Assertion // those that are no argument's own
	Unchecked  []spec.Diagnostic

	byTarget     []*Assertion // those that read the target's version, profiles or extensions
	forAnyTarget []*Assertion // the others, but for the backend's
	refusals     map[*spec.Tuple][]*Restriction
	result       []binding // how to compute the numbers of a shape operator's output; nil for other operators
}

// Argument is what the rules know of an argument.
type Argument struct {
	*spec.Argument
	Index     int             // its place among the operator's arguments
	Slot      int             // its place among the operator's slots, or -1
	ScaleSlot int             // the same for its scales
	ExistsFor []spec.Offer    // who has the argument at all; empty for everyone
	Ranks     *spec.RankRange // those of the XML, unless the conditions correct them; nil for any
	Since     spec.Version    // where the conditions say that older targets may not set it; else zero
	// Own are the assertions that read only this argument, so that generated code can share them among operators.
	Own []*Assertion

	Dimensions      []*spec.Expr // of a shape such as [N,H,W]; nil for any other, or if DimensionsError is set
	DimensionsError error
	LevelLimits     []Limit // one for each of the model's Limits

	types []spec.Type // those that the signatures give it
}

// Limit is a level limit with its names resolved.
type Limit struct {
	*spec.Limit
	Expr  *spec.Expr // nil if Error is set
	Error error
}

// Signature is one choice of types for an operator's slots.
type Signature struct {
	*spec.Signature
	Requires []spec.Offer // a target needs one of these

	numbers []int64 // of its types
}

// Assertion is one thing that must hold for an operation.
type Assertion struct {
	Rule     Rule
	Argument *Argument // whom a violation names; nil for the whole operation
	// Loops, the outermost first, say for what Holds must be true. Only the first failure is reported, and a loop
	// whose count is unknown has no rounds.
	Loops       []*Loop
	Holds       *Expr        // a truth
	Message     []Part       // may use the loops' indices
	Needs       []spec.Offer // a target that met one of these would be rid of the violation
	Condition   *Condition   // where it was written; nil for what the XML says
	Restriction *Restriction // the same for a backend's rule; nil for what its maxima say
	Pos         spec.Pos
}

// PartKind says how a [Part] of a message is printed.
type PartKind string

// The kinds of part.
const (
	PartText    PartKind = "text"    // Text
	PartNumber  PartKind = "number"  // the number Expr, or "?"
	PartType    PartKind = "type"    // the name of the type Expr, or "?"
	PartEnum    PartKind = "enum"    // the name of Enum's value with the number Expr, or else as PartNumber
	PartContent PartKind = "content" // the one number that the value Expr holds; a real one as by C's %g, or "nan"
	PartShape   PartKind = "shape"   // the dimensions of the value Expr, as "[1,?,3]", or "?" if it has no rank
	PartNumbers PartKind = "numbers" // the numbers that the value Expr holds, likewise
	PartLacks   PartKind = "lacks"   // what the target lacks of the assertion's Needs: "requires doubleround"
	PartLevel   PartKind = "level"   // the name of the target's level
)

// Part is a piece of a message. If a PartNumber is a fault, the whole message is instead the first such part's Text
// and " overflows 64 bits" or " divides by zero".
type Part struct {
	Kind PartKind
	Text string // for a part with an Expr, how that was written
	Expr *Expr
	Enum *spec.Enum
}

// walk visits every expression in the assertion, but not the definitions of variables.
func (a *Assertion) walk(visit func(*Expr)) {
	for _, loop := range a.Loops {
		loop.Count.walk(visit)
	}
	a.Holds.walk(visit)
	for _, part := range a.Message {
		if part.Expr != nil {
			part.Expr.walk(visit)
		}
	}
}

// isOwn reports whether the assertion reads nothing of the operation but its own argument.
func (a *Assertion) isOwn() bool {
	own := a.Argument != nil
	a.walk(func(e *Expr) {
		own = own && e.Kind != KindVariable && (e.Kind != KindArgument || e.Number == int64(a.Argument.Index))
	})
	return own
}

func (a *Assertion) readsTarget() bool {
	reads := false
	a.walk(func(e *Expr) { reads = reads || e.Kind == KindMeets })
	return reads
}

// Variables returns the variables that some assertions use, each after those that it uses itself.
func Variables(assertions []*Assertion) []*Variable {
	var used []*Variable
	seen := map[*Variable]bool{}
	var note func(*Expr)
	note = func(e *Expr) {
		if e.Kind == KindVariable && !seen[e.Variable] {
			seen[e.Variable] = true
			e.Variable.Value.walk(note)
			used = append(used, e.Variable)
		}
	}
	for _, a := range assertions {
		a.walk(note)
	}
	return used
}
