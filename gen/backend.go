package gen

import (
	"slices"

	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/internal/rules/compile"
	"github.com/tosagen/tosagen/spec"
)

// Backend is a device: a target, less what a backend file takes away.
type Backend struct{ parsed *compile.Backend }

// ParseBackend reads a backend file and checks it against a specification. The result serves for that one, and for
// any part of it. The error is of type spec.Diagnostics, and holds every fault.
func ParseBackend(s *spec.Spec, source spec.Source) (*Backend, error) {
	parsed, err := compile.ParseBackend(s, source)
	if err != nil {
		return nil, err
	}
	return &Backend{parsed}, nil
}

// Target returns the target that the device narrows.
func (b *Backend) Target() *spec.Target { return b.parsed.Target }

// Warnings returns what is suspect in the file, though valid.
func (b *Backend) Warnings() []spec.Diagnostic { return b.parsed.Warnings }

func (b *Backend) rules() *compile.Backend {
	if b == nil {
		return nil
	}
	return b.parsed
}

// narrowTypes is narrow for an output that holds only operators and types.
func (o Options) narrowTypes(s *spec.Spec) (*spec.Spec, error) {
	if backend := o.Backend.rules(); backend != nil {
		isOfMore := func(r *rules.Restriction) bool { return !r.IsOfTypes }
		if backend.Maxima != nil || slices.ContainsFunc(backend.Restrictions, isOfMore) {
			const message = "this output holds only operators and types, " +
				"so it leaves out the device's other restrictions"
			o.warn(spec.Diagnostic{Pos: backend.Pos, Message: message})
		}
	}
	return o.narrow(s, o.lazyProgram(s))
}
