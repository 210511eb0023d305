package rules

import (
	"slices"

	"github.com/tosagen/tosagen/spec"
)

// Backend is a device: a target, less what its file takes away.
type Backend struct {
	Name         string
	Target       *spec.Target
	Maxima       []spec.Maximum // those that the file gives, each at most that of the target's level
	Level        *spec.Level    // the target's, with those maxima
	Restrictions []*Restriction
	Warnings     spec.Diagnostics
	Pos          spec.Pos // of the file's start
}

// Restriction is one rule of a backend file. It gives each of its operators an assertion for each item of its loops.
type Restriction struct {
	Number int    // its place among the device's rules, inherited ones first, from 1; 0 for what the maxima say
	Name   string // empty if the file gives none
	Reason string
	Text   string // the rule much as it is written: "if pad_top > 0: kernel_y <= 8", or "A is i8 or i16"
	Pos    spec.Pos
	// IsOfTypes is set if the rule only takes operators or types away, so that a table of types can hold it.
	IsOfTypes bool
}

// String returns the rule much as it is written.
func (r *Restriction) String() string { return r.Text }

// Maximum returns the value that the file itself gives a maximum.
func (b *Backend) Maximum(name string) (value int64, ok bool) {
	if i := slices.IndexFunc(b.Maxima, func(m spec.Maximum) bool { return m.Name == name }); i >= 0 {
		return b.Maxima[i].Value, true
	}
	return 0, false
}

// Backend returns the device that the program is for, or nil.
func (p *Program) Backend() *Backend { return p.backend }

// OnLargestTarget returns the program of a device as it would be with every profile and extension.
func (p *Program) OnLargestTarget() *Program { return p.onLargestTarget() }

// ArgumentValue is a value of the enum that an argument takes.
type ArgumentValue struct {
	Argument int // its index
	Value    int64
}

// InOrder sorts rules as their files have them, and drops the repeats.
func InOrder(restrictions []*Restriction) []*Restriction {
	slices.SortFunc(restrictions, func(a, b *Restriction) int { return a.Number - b.Number })
	return slices.Compact(restrictions)
}

// Refusals returns the backend's rules that no operation with a tuple's types can meet.
func (op *Operator) Refusals(tuple *spec.Tuple) []*Restriction { return op.RefusedTuples[tuple] }

// Supports reports whether a target gets a signature, and the backend does not refuse its types. A nil target gets all.
func (op *Operator) Supports(target *spec.Target, signature *spec.Signature) bool {
	return (target == nil || signature.AllowedBy(target)) && op.Refusals(signature.Tuples[0]) == nil
}

// Restrictions returns the backend's rules that some operation of the operator can break.
func (op *Operator) Restrictions() []*Restriction {
	var rules []*Restriction
	if op.OverMaximum != nil {
		rules = append(rules, op.OverMaximum)
	}
	for _, a := range op.Assertions {
		if a.Restriction != nil {
			rules = append(rules, a.Restriction)
		}
	}
	return InOrder(rules)
}

// Narrow returns the part of the specification that a target gets, less the tuples that the backend refuses.
func (p *Program) Narrow(target *spec.Target) *spec.Spec {
	if p.Backend() == nil {
		return p.Spec.Narrow(target)
	}
	refused := map[*spec.Tuple]bool{}
	for _, op := range p.Operators() {
		for tuple := range op.RefusedTuples {
			refused[tuple] = true
		}
	}
	return p.Spec.Filter(func(tuple *spec.Tuple) bool { return target.Allows(tuple) && !refused[tuple] })
}
