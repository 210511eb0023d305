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

// IsOfChoices reports whether a rule is one by which the specification refuses some flags and enum values.
func IsOfChoices(r Rule) bool { return r == RuleCondition || r == RuleEnum || r == RuleArguments }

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
	overMaximum  *Restriction // why a backend's maxima leave nothing of it, or nil
	result       []binding    // how to compute the numbers of a shape operator's output; nil for other operators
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
	// A backend's rules must hold for what is left out too, so only their arguments have these.
	isFalseIfAbsent bool
	typedBy         *Argument // the enum that names its type, even if it is absent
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
