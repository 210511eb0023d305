// Package rules is the rule program: typed assertions about an operation, which package compile makes and package
// check runs.
//
// Ranks, shared dimensions, level limits, sizes, constants, enum values and ERROR_IF conditions all become an
// [Assertion]. The interpreter is the reference for what the program means. A generated validator spells the same
// program in its language, and adds only the forms of values and the look-up of types.
package rules

import (
	"slices"
	"sync"

	"github.com/tosagen/tosagen/internal/tuples/offers"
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

// Program is all the rules of one revision. It is safe for concurrent use.
type Program struct {
	Spec *spec.Spec
	// Types are "-" and then the data types by width. In an expression, a type is its place in this list.
	Types []spec.Type

	backend         *Backend
	onLargestTarget func() *Program
	unbound         func() []spec.Diagnostic
	typeNumbers     map[spec.Type]int64
	typeFacts       []TypeFacts
	operators       map[string]func() *Operator
}

// Source is what a compiler gives a program.
type Source struct {
	Backend *Backend // nil for none
	Lower   func(*Program, *spec.Operator) *Operator
	// OnLargestTarget is the program of the same device with every profile and extension; nil for no device.
	OnLargestTarget func() *Program
	Unbound         func() []spec.Diagnostic // the rules that belong to no operator of the revision
}

// NewProgram returns the program of a revision. An operator is lowered when it is first asked for.
func NewProgram(s *spec.Spec, source Source) *Program {
	p := &Program{
		Spec: s, backend: source.Backend, onLargestTarget: source.OnLargestTarget,
		unbound:     source.Unbound,
		typeNumbers: map[spec.Type]int64{}, operators: map[string]func() *Operator{},
	}
	p.Types = append([]spec.Type{spec.NoType}, slices.SortedFunc(slices.Values(s.Types()), spec.Type.Compare)...)
	for i, t := range p.Types {
		p.typeNumbers[t] = int64(i)
		p.typeFacts = append(p.typeFacts, FactsOf(t))
	}
	for _, op := range s.Operators {
		p.operators[op.Name] = sync.OnceValue(func() *Operator { return source.Lower(p, op) })
	}
	return p
}

// TypeNumber returns a type's place in Types, and whether the revision has the type.
func (p *Program) TypeNumber(t spec.Type) (number int64, ok bool) {
	number, ok = p.typeNumbers[t]
	return number, ok
}

// Facts returns the facts of the type with a number, and whether the revision has such a type.
func (p *Program) Facts(typeNumber int64) (TypeFacts, bool) {
	if typeNumber >= 0 && typeNumber < int64(len(p.typeFacts)) {
		return p.typeFacts[typeNumber], true
	}
	return TypeFacts{}, false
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
	unchecked := p.unbound()
	for _, op := range p.Operators() {
		for _, gap := range op.Unchecked {
			unchecked = append(unchecked, gap.Diagnostic)
		}
	}
	return unchecked
}

// Operator is the rules of one operator.
type Operator struct {
	Spec       *spec.Operator
	Arguments  []*Argument  // one for each of Spec's
	Signatures []*Signature // sorted by the numbers of their types
	// Assertions are in the order in which they are checked: each argument's Own, and then Joint.
	Assertions []*Assertion
	Joint      []*Assertion // those that are no argument's own
	Formulas   []*Formula   // give the outputs, in the order in which they run
	Unchecked  []Gap

	ByTarget      []*Assertion                   // those that read the target's version, profiles or extensions
	ForAnyTarget  []*Assertion                   // the others, but for the backend's
	RefusedTuples map[*spec.Tuple][]*Restriction // see Refusals
	// RefusedValues holds the enum values that a device takes in no operation, with the rules that refuse them.
	RefusedValues map[ArgumentValue][]*Restriction
	// Summary is nil for a program or a revision with no conditions.
	Summary     func() Summary
	OverMaximum *Restriction // why a backend's maxima leave nothing of it, or nil
	// LaterArguments are those that the conditions date, and that this revision does not give the operator.
	LaterArguments []string
}

// Gap is a rule of an operator that could not be lowered. Its Message is a whole sentence of the operator's name, What
// and Why.
type Gap struct {
	spec.Diagnostic
	What string // a noun phrase, such as "the condition axis"
	Why  string
}

// Signature is one choice of types for an operator's slots.
type Signature struct {
	*spec.Signature
	Requires    []spec.Offer // a target needs one of these
	TypeNumbers []int64      // of its types
}

// Largest returns the newest version with every profile and extension, at level none.
func (p *Program) Largest() *spec.Target {
	versions := p.Spec.Versions()
	largest := &spec.Target{Version: versions[len(versions)-1], Level: "none"}
	for _, profile := range p.Spec.Profiles {
		largest.Profiles = append(largest.Profiles, profile.Name)
	}
	for _, extension := range p.Spec.Extensions {
		largest.Extensions = append(largest.Extensions, extension.Name)
	}
	return largest
}

// Offers returns the least that a target needs to get the operator with any types.
func (op *Operator) Offers() []spec.Offer {
	var all []spec.Offer
	for _, signature := range op.Signatures {
		all = append(all, signature.Requires...)
	}
	return offers.Smallest(all)
}
