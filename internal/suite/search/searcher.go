package search

import (
	"cmp"
	"slices"

	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/internal/rules/check"
	"github.com/tosagen/tosagen/spec"
)

// A Searcher finds operations of one operator on one target. It is not safe for concurrent use.
type Searcher struct {
	program        *rules.Program
	target         *spec.Target
	op             *rules.Operator
	checker        *check.Checker
	constraints    []constraint
	signatures     []*rules.Signature // those that the target gets, the most ordinary first
	readsContents  []bool
	readByFormulas argumentSet // the inputs and attributes from which outputs follow
	ignoresDevice  bool
	// beyondFiles allows what a caller of a generated validator can pass, and no test's file should hold: unknown
	// values, the numbers of an output, and numbers that do not fit their type.
	beyondFiles bool

	// The operation that moves change, and take back.
	args        []rules.Value
	types       []spec.Type // of the slots
	changes     []change
	erased      []rules.Value // room for what infer passes on
	evaluator   *check.Evaluator
	attempt     *attempt
	checks      int  // how often a constraint was evaluated
	isInFormula bool // a move follows an output's formula, which may itself read the output

	starts     *starts
	legal      map[*rules.Signature]*operation
	lastVaried *operation
	freeTypes  []spec.Type
}

// An operation is what the search keeps of one. Its values are shared, and never changed.
type operation struct {
	args  []rules.Value
	types []spec.Type // of the slots
}

// A constraint is an assertion with its loops made part of the expression.
type constraint struct {
	*rules.Assertion
	holds *rules.Expr
	reads argumentSet
}

// An argumentSet has a bit for each argument. All from the 64th on share the last.
type argumentSet uint64

func onlyArgument(index int) argumentSet { return 1 << min(index, 63) }

// New returns the searcher of an operator. It keeps to the rules of the program's backend too.
func New(p *rules.Program, target *spec.Target, op *rules.Operator) *Searcher {
	return newSearcher(p, target, op, false)
}

// Conforming returns a searcher that keeps only to the specification, whatever the program's backend says.
func Conforming(p *rules.Program, target *spec.Target, op *rules.Operator) *Searcher {
	return newSearcher(p, target, op, true)
}

func newSearcher(p *rules.Program, target *spec.Target, op *rules.Operator, ignoresDevice bool) *Searcher {
	s := &Searcher{
		program: p, target: target, op: op, checker: check.For(p, target), ignoresDevice: ignoresDevice,
		readsContents: op.ReadsContents(), args: make([]rules.Value, len(op.Arguments)),
		legal: map[*rules.Signature]*operation{},
	}
	s.evaluator = s.checker.Evaluator(s.args)
	for _, a := range op.Assertions {
		if a.Rule != rules.RuleBackend || !ignoresDevice {
			holds := inLoops(rules.KindAll, a.Loops, plainest(a))
			s.constraints = append(s.constraints, constraint{a, holds, argumentsOf(holds)})
		}
	}
	s.readByFormulas = inputsOfFormulas(op)
	for _, signature := range op.Signatures {
		if signature.AllowedBy(target) {
			s.signatures = append(s.signatures, signature)
		}
	}
	slices.SortStableFunc(s.signatures, func(a, b *rules.Signature) int {
		return cmp.Or(s.oddness(a)-s.oddness(b), a.Tuples[0].Row.Pos.Compare(b.Tuples[0].Row.Pos))
	})
	return s
}

// plainest returns what an assertion asks, if possible without what the compiler adds for unknown dimensions. That is
// not possible if the compiler has replaced its loops too.
func plainest(a *rules.Assertion) *rules.Expr {
	if a.Plain == nil {
		return a.Holds
	}
	loops, hasItsLoops := slices.Clone(a.Loops), true
	a.Plain.Walk(func(e *rules.Expr) {
		if e.Kind == rules.KindIndex {
			hasItsLoops = hasItsLoops && slices.Contains(loops, e.Loop)
		} else if e.Loop != nil {
			loops = append(loops, e.Loop)
		}
	})
	if !hasItsLoops {
		return a.Holds
	}
	return a.Plain
}

func argumentsOf(e *rules.Expr) (read argumentSet) {
	walk(e, func(part *rules.Expr) {
		if part.Kind == rules.KindArgument {
			read |= onlyArgument(int(part.Number))
		}
	})
	return read
}

// oddness is low for a signature that most compilers have, so that a test of some bound does not fail by its types.
func (s *Searcher) oddness(signature *rules.Signature) int {
	oddness := 0
	if !s.supports(signature) {
		oddness += 4
	}
	needsNoExtension := func(offer spec.Offer) bool { return len(offer.Requires.Extensions) == 0 }
	if !slices.ContainsFunc(signature.Requires, needsNoExtension) {
		oddness += 2
	}
	if slices.ContainsFunc(signature.Types, func(t spec.Type) bool { return t.IsData() && !isOrdinary(t) }) {
		oddness++
	}
	return oddness
}

// isOrdinary reports whether a type has whole bytes, and no blocks.
func isOrdinary(t spec.Type) bool {
	facts := rules.FactsOf(t)
	return facts.BlockSize == 1 && facts.Bits == 8*facts.Bytes && facts.Bytes&(facts.Bytes-1) == 0
}

// supports reports whether the device leaves a signature that the target gets.
func (s *Searcher) supports(signature *rules.Signature) bool {
	return s.ignoresDevice || s.op.Supports(nil, signature.Signature)
}

// anyTypes returns the types for a tensor that no signature governs: those that the target has, ordinary ones first.
func (s *Searcher) anyTypes() []spec.Type {
	if s.freeTypes != nil {
		return s.freeTypes
	}
	has := map[spec.Type]bool{}
	for _, op := range s.program.Spec.Operators {
		for _, tuple := range op.Tuples() {
			if s.target.Allows(tuple) {
				for _, t := range tuple.Types {
					has[t] = true
				}
			}
		}
	}
	for _, ordinary := range []bool{true, false} {
		for _, t := range s.program.Types[1:] {
			if (has[t] || len(has) == 0) && isOrdinary(t) == ordinary {
				s.freeTypes = append(s.freeTypes, t)
			}
		}
	}
	return s.freeTypes
}

func (s *Searcher) meets(offers []spec.Offer) bool {
	return s.evaluator.MayHold(&rules.Expr{Kind: rules.KindMeets, Offers: offers})
}

func (s *Searcher) export(o *operation) rules.Operation {
	return rules.Operation{Operator: s.op, Args: slices.Clone(o.args)}
}

// load makes an operation the one that moves change.
func (s *Searcher) load(o *operation) {
	copy(s.args, o.args)
	s.types, s.changes = o.types, s.changes[:0]
}

func (s *Searcher) snapshot() *operation { return &operation{slices.Clone(s.args), s.types} }
