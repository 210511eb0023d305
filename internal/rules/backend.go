package rules

import (
	"slices"
	"strings"

	"github.com/tosagen/tosagen/internal/input/expr"
	"github.com/tosagen/tosagen/spec"
)

// Backend is a device: a target, less what its file takes away. It holds names, so a program binds it by name.
type Backend struct {
	Name         string
	Target       *spec.Target
	Maxima       []spec.Maximum // those that the file gives, each at most that of the target's level
	Level        *spec.Level    // the target's, with those maxima
	Restrictions []*Restriction
	Warnings     spec.Diagnostics
	Pos          spec.Pos // of the file's start
}

// Restriction is one rule of a backend file. It gives each of its operators at most one assertion.
type Restriction struct {
	Reason string
	Pos    spec.Pos

	operators   []string // with groups and exceptions worked out, and only those that the target gets
	definitions []*definition
	loops       []expr.Loop
	guard       *expr.Node // nil for none
	require     *expr.Node // nil for none
	types       []*typeChoice
	unsupported bool
	places      map[string]spec.Pos // of its keys
	// coversAnyType is set if it chooses the types of an argument that no signature has, such as COND_IF's lists.
	coversAnyType bool
}

// typeChoice is the types that a device takes for an argument, a symbolic type or a word such as "tensors".
type typeChoice struct {
	subject string
	types   []spec.Type
	pos     spec.Pos
	places  []spec.Pos // one for each of types
}

// Maximum returns the value that the file itself gives a maximum.
func (b *Backend) Maximum(name string) (value int64, ok bool) {
	if i := slices.IndexFunc(b.Maxima, func(m spec.Maximum) bool { return m.Name == name }); i >= 0 {
		return b.Maxima[i].Value, true
	}
	return 0, false
}

// String returns the rule much as it was written: "if pad_top > 0: kernel_y <= 8", or "A is i8 or i16".
func (r *Restriction) String() string {
	var scope, demands []string
	for _, loop := range r.loops {
		scope = append(scope, "for "+loop.Name+" in "+loop.Over.Text)
	}
	if r.guard != nil {
		scope = append(scope, "if "+r.guard.Text)
	}
	if r.unsupported {
		demands = append(demands, "unsupported")
	}
	for _, choice := range r.types {
		demands = append(demands, choice.String())
	}
	if r.require != nil {
		demands = append(demands, r.require.Text)
	}
	text := strings.Join(demands, "; ")
	if scope != nil {
		text = strings.Join(scope, ", ") + ": " + text
	}
	for _, d := range r.definitions {
		text += ", where " + d.name + " = " + d.value.Text
	}
	return text
}

func (c *typeChoice) String() string {
	verb := " is "
	if collections[c.subject] != nil {
		verb = " are "
	}
	return c.subject + verb + strings.Join(shortNames(c.types), " or ")
}

// Backend returns the device that the program is for, or nil.
func (p *Program) Backend() *Backend { return p.options.Backend }

// Refusals returns the backend's rules that no operation with a tuple's types can meet.
func (op *Operator) Refusals(tuple *spec.Tuple) []*Restriction { return op.refusals[tuple] }

// Supports reports whether a target gets a signature, and the backend does not refuse its types. A nil target gets all.
func (op *Operator) Supports(target *spec.Target, signature *spec.Signature) bool {
	return (target == nil || signature.AllowedBy(target)) && op.Refusals(signature.Tuples[0]) == nil
}

// Restrictions returns the backend's rules that some operation of the operator can break.
func (op *Operator) Restrictions() []*Restriction {
	var rules []*Restriction
	if op.overMaximum != nil {
		rules = append(rules, op.overMaximum)
	}
	for _, a := range op.Assertions {
		if a.Restriction != nil {
			rules = append(rules, a.Restriction)
		}
	}
	return slices.SortedFunc(slices.Values(rules), func(a, b *Restriction) int { return a.Pos.Compare(b.Pos) })
}

// IsOfTypes reports whether the rule only takes operators or types away, so that a table of types can hold it.
func (r *Restriction) IsOfTypes() bool { return r.guard == nil && r.require == nil && !r.coversAnyType }

// Narrow returns the part of the specification that a target gets, less the tuples that the backend refuses.
func (p *Program) Narrow(target *spec.Target) *spec.Spec {
	if p.Backend() == nil {
		return p.Spec.Narrow(target)
	}
	refused := map[*spec.Tuple]bool{}
	for _, op := range p.Operators() {
		for tuple := range op.refusals {
			refused[tuple] = true
		}
	}
	return p.Spec.Filter(func(tuple *spec.Tuple) bool { return target.Allows(tuple) && !refused[tuple] })
}
